"""How a report tells a round: a turn's move, its deed, and what came of it."""

from collections.abc import Sequence

from bot.ui.kit.text import bold, escape
from bot.ui.kit.wording import (
    Fate,
    Trivia,
    actor,
    among,
    as_following_on,
    fates,
    follows_on,
    gear_words,
    in_paragraph,
    in_short,
    joins,
    order_words,
    sentences,
    trivia,
)
from rules.core.model import Event
from rules.one_bullet.combat import blasts
from rules.one_bullet.combat.gunfire import Fired
from rules.one_bullet.combat.moving import Moved
from rules.one_bullet.combat.shots import BLASTS
from rules.one_bullet.combat.wounds import LifeChanged
from rules.one_bullet.fight import Happened, News
from rules.one_bullet.pools import FORCED, Checked
from rules.one_bullet.stars import Roll
from rules.one_bullet.turn_rules import InitiativeRolled
from rules.text import counted, listed

Events = Sequence[Event]

_TWISTS = {"moon": "A moon offers a good twist", "skull": "A skull threatens a bad twist", None: ""}
# What is done to someone, or comes of a roll, rather than a turn of their own.
_AFTERMATH: tuple[News, ...] = (
    *("drops", "falls prone", "stunned", "ignites", "protected", "escapes", "doused", "gassed"),
    *("planted", "safe"),
)
# Each with its topic, and how it leaves them.
_STATES: dict[News, tuple[str, str]] = {
    "drops": ("hands", "dropped a weapon"),
    "picks up": ("hands", ""),
    "falls prone": ("legs", "fell prone"),
    "stunned": ("senses", "is **stunned**"),
    "loses the turn": ("senses", "lost a turn to the stun"),
    "gassed": ("senses", "has **passed out** in the gas"),
    "ignites": ("fire", "is **on fire**"),
    "burns": ("fire", "is **on fire**, with one turn left to put it out"),
    "doused": ("fire", "is no longer on fire"),
    "stays down": ("pin", "was pinned"),
}
_OUT = {"defeated": "down", "critical": "in a critical state"}
_STANCES = {"standing": "stands up", "crouched": "crouches", "prone": "lies flat"}
_STANDING = ("unhurt", "wounded", "badly wounded")
# What each kind of order tries, and how it fails.
_DEEDS = {
    "melee": ("🔪", "goes for {} with a knife", "and misses"),
    "shoot": ("🔪", "lunges at {} with the bayonet", "and misses"),
    "taser": ("⚡", "goes for {} with a taser", "and misses"),
    "cuff": ("🔗", "grapples with {}", "but can't get the cuffs on"),
    "douse": ("💧", "beats at the flames on {}", "but they burn on"),
    "aid": ("🩹", "gives first aid to {}", "but it doesn't help"),
    "plant": ("💣", "tries to plant a charge", "but fumbles it"),
}

as_following_on(LifeChanged, blasts.Burst)


@follows_on.register
def _is_aftermath(event: Happened) -> bool:
    return event.what in _AFTERMATH or event.what == "cuffed"


@follows_on.register
def _is_a_reaction(event: Checked) -> bool:
    return event.deed == FORCED and event.task == "reaction"


@actor.register
def _whose_turn(event: Fired | Moved) -> str:
    return event.name


@actor.register
def _whose_news(event: Happened) -> str:
    return "" if event.what in _AFTERMATH else event.name


@actor.register
def _whose_roll(event: Checked) -> str:
    return "" if follows_on(event) else event.name


@joins.register
def _hurt_by_it(event: LifeChanged, paragraph: Events) -> bool:
    """Gas takes its toll as a turn begins, whoever acted last."""
    marks = (each.mark.name for fired in among(paragraph, Fired) for each in fired.results)
    caught = (name for burst in among(paragraph, blasts.Burst) for name in burst.caught)
    return event.damage is not None or event.name in (*marks, *caught, actor(paragraph[0]))


@in_short.register
def _initiative(event: InitiativeRolled) -> str:
    return order_words(name for name, _ in event.rolls)


@in_short.register
def _moved(event: Moved) -> str:
    name, place = bold(event.name), escape(event.place)
    if event.placed:
        return f"📍 {name} is at {place}."
    if not event.moving:
        return f"📍 {name} {_STANCES[event.stance]}."
    ending = f" and {_STANCES[event.stance]}" * (event.stance != "standing")
    return f"🏃 {name} {f'runs to {place}' if place else 'keeps moving'}{ending}."


def _is_told_with_the_blow(blow: Events, hurt: Events) -> bool:
    """Whether these two, one event each, are an attack on one person and its damage."""
    if not any((each.damage or 0) > 0 for each in among(hurt, LifeChanged)):
        return False
    stabs = any(each.deed in ("melee", "shoot", "taser") for each in among(blow, Checked))
    shots = (each for each in among(blow, Fired) if each.how not in BLASTS)
    return stabs or any(len(each.results) == 1 and each.results[0].hit for each in shots)


def _for_damage(event: Event, after: Events) -> str:
    if not _is_told_with_the_blow([event], after[:1]):
        return ""
    return f" for **{among(after, LifeChanged)[0].damage} damage**"


def _with_a_twist(text: str, roll: Roll, after: Events) -> str:
    """Where there is a wound to tell, the twist comes after that."""
    return sentences([text, "" if among(after[:1], LifeChanged) else _TWISTS[roll.twist]])


def _outcome(event: Fired) -> str:
    first = event.results[0]
    struck = escape(listed(each.mark.name for each in event.results if each.hit))
    if event.how == "suppress":
        return (
            f"and pins {'it' if len(event.results) == 1 else struck}"
            if struck
            else "but pins nobody"
        )
    if event.how in BLASTS:
        return "" if first.hit else "but it goes wide"
    if len(event.results) > 1 and struck:
        return f"and hits {struck}"
    return f"and hits the {first.mark.part or 'torso'}" if first.hit else "and misses"


@in_paragraph.register
def _fired(event: Fired, before: Events, after: Events) -> str:
    weapon, target = gear_words(event.weapon), escape(event.results[0].mark.name)
    deed = {
        "shoot": f"shoots at {target} with the {weapon}",
        "area": f"sprays {target} with the {weapon}",
        "suppress": f"lays suppressing fire on {target}",
        "launcher": f"launches a grenade at {target}",
        "rocket": f"fires a rocket at {target}",
    }.get(event.how, f"throws the {weapon} at {target}")
    mark = "💣" if event.how in BLASTS else "🔫"
    outcome = _outcome(event) + _for_damage(event, after)
    told = ", ".join(filter(None, [f"{mark} {bold(event.name)} {deed}", outcome]))
    if first := among(before, Fired):
        another = first[0].results[0].mark.name != event.results[0].mark.name
        told = f"A second attack{f', at {target},' * another} {outcome.removeprefix('and ')}"
    return _with_a_twist(told, event.roll, after)


@trivia.register
def _missed(event: Fired, after: Events) -> Trivia | None:
    more = after or event.roll.twist or any(each.hit for each in event.results)
    plain = event.how in ("shoot", "area") and not more
    return Trivia(event.name, missed=event.results[0].mark.name) if plain else None


def _forced(event: Checked, passed: bool) -> str:
    name = escape(event.name)
    if event.task == "stamina":
        return f"☣️ {bold(event.name)} holds their breath in the gas" * passed
    if event.need is None:
        return f"🛡️ {name} spends Power to defend"
    return f"💨 {name} {'dives clear' if event.need > 1 else 'looks away in time'}" * passed


@in_paragraph.register
def _checked(event: Checked, before: Events, after: Events) -> str:
    passed = event.roll.stars >= (1 if event.need is None else event.need)
    if event.deed == FORCED:
        told = _forced(event, passed)
        return told and _with_a_twist(told, event.roll, after)
    if event.deed == "plant" and passed:
        return _with_a_twist(f"💣 {bold(event.name)} plants a charge", event.roll, after)
    if event.deed in _DEEDS:
        mark, deed, failure = _DEEDS[event.deed]
        whom = "themselves" if event.target == event.name else escape(event.target)
        told = f"{mark} {bold(event.name)} {deed.format(whom)}{f', {failure}' * (not passed)}"
        told += (damage := _for_damage(event, after)) and f", and hits{damage}"
        return _with_a_twist(told, event.roll, after)
    result = f"**{'succeeds' if passed else 'fails'}**"
    if event.need is None:
        result = f"gets **{counted(event.roll.stars, 'star')}**"
    note = f" ({escape(event.note)})" * bool(event.note)
    who = f"{escape(event.name)} rolls" if event.name else "Someone rolls"
    return _with_a_twist(f"🎲 {who} {escape(event.task)}{note}, and {result}", event.roll, after)


@in_paragraph.register
def _burst(event: blasts.Burst, before: Events, after: Events) -> str:
    place, caught = escape(event.place), escape(listed(event.caught)) or "nobody"
    thrown = bool(before) and isinstance(before[-1], Fired)
    it = "It" if thrown else f"The {gear_words(blasts.name_of(event.kind))}"
    what = {
        "smoke": f"💨 Smoke billows around {place}",
        "gas": f"☣️ Gas spreads around {place}",
        "gas fire": f"🔥 The gas around {place} bursts into flame",
    }.get(event.kind, f"💥 {it} goes off at {place}")
    wrecked = f"No cover is left at {escape(listed(event.wrecked))}" * bool(event.wrecked)
    return sentences([f"{what}, catching {caught}", wrecked])


def _side_effect(event: Event, name: str) -> str:
    """Of a hit to an arm or a leg."""
    if not (isinstance(event, Happened) and event.name == name):
        return ""
    effects = {"drops": f"drops the {gear_words(event.detail)}", "falls prone": "falls prone"}
    return effects.get(event.what, "")


def _life_words(event: LifeChanged, before: Events, after: Events) -> str:
    name, damage = escape(event.name), event.damage
    if damage is not None and damage <= 0:
        return f"🩹 {name} {f'regains **{-damage} Life**' if damage else 'is seen to'}."
    if damage is None or event.state not in _STANDING:
        return f"💥 **{name} is {escape(_OUT.get(event.state, event.state))}.**"
    takes = f"takes **{damage} damage**" * (not _is_told_with_the_blow(before[-1:], [event]))
    also = _side_effect(after[0], event.name) if after else ""
    also = also or "is badly wounded" * (event.state == "badly wounded")
    return f"💥 {name} {listed(filter(None, [takes, also]))}." * bool(takes or also)


@in_paragraph.register
def _life_changed(event: LifeChanged, before: Events, after: Events) -> str:
    rolls = (each.roll for each in before[-1:] if isinstance(each, Fired | Checked))
    return sentences([_life_words(event, before, after), *(_TWISTS[each.twist] for each in rolls)])


@in_paragraph.register
def _happened(event: Happened, before: Events, after: Events) -> str:
    if among(before[-1:], LifeChanged) and _side_effect(event, event.name):
        return ""
    return "" if event.what == "planted" and before else in_short(event)


@fates.register
def _life_left(event: LifeChanged) -> list[Fate]:
    is_out = event.state not in _STANDING
    state = "has {} of {} Life left".format(*event.life) if event.life else ""
    if is_out:
        state = f"is {bold(_OUT.get(event.state, event.state))}"
    damage = max(event.damage or 0, 0)
    return [Fate(event.name, bool(event.life), damage, state=state, topic="life", is_out=is_out)]


@fates.register
def _ailment(event: Happened) -> list[Fate]:
    if event.what == "cuffed":
        return [Fate(event.detail, state="is **handcuffed**", is_out=True)]
    if event.what == "safe":
        return [Fate(event.name, not event.npc, gain="was carried to **safety**")]
    topic, state = _STATES.get(event.what, ("", ""))
    return [Fate(event.name, not event.npc, state=state, topic=topic)] * bool(topic)
