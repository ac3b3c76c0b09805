"""What each attribute and skill is for (Appendices A and B), for /help."""

from rules.heavy_ordnance.state.stats import AVERAGED_ATTRIBUTES, SKILLS

# What it measures, and what 1 to 5 dice of it look like.
_ATTRIBUTES = {
    "Well Being": (
        "health and build, which set your hit points",
        "always off sick · average · sporty · a professional athlete · a statue come to life",
    ),
    "Strength": (
        "lifting, shoving and punching",
        "can lift a lunchbox · opens jars · moves pianos · bends bars · world champion",
    ),
    "Agility": (
        "balance, and control of your whole body",
        "trips on flat floors · good on the monkey bars · backflips · Olympic · a ninja",
    ),
    "Wits": (
        "imagination, humour and a quick tongue",
        "misses the joke · has a comeback · class poet · could do it for a living · a legend",
    ),
    "Willpower": (
        "nerve under pressure",
        "dreads quizzes · copes · cool, until things get weird · daredevil · stares down demons",
    ),
    "IQ": (
        "reasoning, quickly and well",
        "copies homework · passes algebra · top of the class · a professor · a walking computer",
    ),
    "Perception": (
        "noticing what matters",
        "walks past it · spots a bluff · a detective · misses only what is hidden · not even that",
    ),
    "Endurance": (
        "keeping going when tired, hungry or hurt",
        "winded by stairs · lasts through gym · runs marathons · outlasts a horse · unstoppable",
    ),
    "Dexterity": (
        "fine work with your hands, aiming included",
        "drops things · types well · arcade champion · mends watches · juggles knives",
    ),
}

_SKILLS = {
    "Acting": "passing for someone else",
    "Biology": "how living things work",
    "Bureaucracy": "hurrying officials along",
    "Carpentry": "building in wood",
    "Chemistry": "mixing things, safely or not",
    "Climb": "fences, ropes and drainpipes",
    "Computer Operation": "using software and games",
    "Computer Programming": "writing software",
    "Deception": "telling lies",
    "Dodge/Dive": "getting out of the way",
    "Drive": "cars, trucks and school buses",
    "Electronics": "designing and wiring circuits",
    "Etiquette": "manners, by kind of company",
    "Explosives": "making and defusing bombs",
    "Finance": "making money honestly",
    "First Aid": "treating wounds",
    "Gambling": "winning games of chance",
    "Gymnastics": "stunts and tumbles",
    "Hand to Hand": "punches and kicks",
    "Heavy Machinery": "diggers and cranes",
    "Heavy Weapons": "launchers and artillery",
    "History": "the past, by period or place",
    "Intimidation": "scaring people into it",
    "Law": "courts and what they allow",
    "Leadership": "getting others to follow",
    "Linguistics": "languages, one by one",
    "Lockpick": "doing without the key",
    "Mathematics": "sums, and worse",
    "Mechanics": "working and mending machines",
    "Melee": "blades, clubs and furniture",
    "Observation": "spotting clues",
    "Philosophy": "wondering why",
    "Photography": "taking a good picture",
    "Physics": "forces, and how things fall",
    "Pilot": "anything that flies",
    "Pistol": "handguns",
    "Play Instrument": "music, by instrument",
    "Research": "looking things up",
    "Ride Cycle": "motorbikes",
    "Rifle": "long guns, SMGs and machine guns",
    "Running": "covering ground fast",
    "Sail": "boats of any kind",
    "Smithy": "working metal",
    "Social Science": "how societies are run",
    "Stealth": "going unnoticed",
    "Streetwise": "shady deals and who makes them",
    "Survival": "living outdoors, by climate",
    "Swim": "staying afloat",
    "Throw": "grenades, rocks and bows",
    "Track": "following a trail",
    "Writing": "putting it clearly on paper",
}


def _attribute(name: str) -> str:
    meaning, levels = _ATTRIBUTES[name]
    parents = AVERAGED_ATTRIBUTES.get(name)
    average = f" The average of {' and '.join(parents)}." if parents else ""
    return f"**{name}:** {meaning}.{average}\n-# {levels}"


def _skills_of(attribute: str) -> str:
    rows = [
        f"- {name}{' ★' * skill.starred}: {_SKILLS[name]}"
        for name, skill in SKILLS.items()
        if skill.attribute == attribute
    ]
    return "\n".join([f"**With {attribute}**", *rows]) if rows else ""


ATTRIBUTES_HELP = "\n".join(
    ["Under each is what 1, 2, 3, 4 and 5 dice look like.", *map(_attribute, _ATTRIBUTES)]
)
SKILLS_HELP = "\n".join(
    [
        "Each is under its usual attribute, though a roll can name another. ★ takes sub-skills. "
        "If none fits, the GM adds one with `/homebrew skill`.",
        *filter(None, map(_skills_of, _ATTRIBUTES)),
    ]
)
