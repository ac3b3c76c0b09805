"""The further menus of a turn's draft, and an order in words."""

from fractions import Fraction

from rules.core.choices import Blank, Choice
from rules.core.sides import are_foes
from rules.core.table import Table
from rules.one_bullet import ground, pools
from rules.one_bullet.combat import blasts, legality, moving
from rules.one_bullet.combat.shots import BLASTS, GUNFIRE, Shot, has_shield_up
from rules.one_bullet.fight import HOLD_FIRE, WEAVE, Firefight, Order, standing
from rules.one_bullet.gear import BODY_PARTS
from rules.one_bullet.loadout import NOTHING
from rules.one_bullet.sheet import WHEN_I_SAY, Sheet, Soldier
from rules.text import counted, listed

MOST_PLACES, MOST_POWER_OFFERED = 22, 8
_RANGED = (*GUNFIRE, *BLASTS)
_ROLLED = (*_RANGED, "melee", "taser", "cuff", "douse", "plant")
_HITS = {
    "torso": "3 damage",
    "head": "takes them out",
    "arm": "1 damage, drops the weapon",
    "leg": "1 damage, falls prone",
}
_TICKS = {
    "crouch": ("Crouch", "1 harder to hit, and low cover hides all of you"),
    "stand": ("Stand up", ""),
    "dash": ("Break cover, even if pinned", "Under suppression that means a hit to the torso"),
    "through": ("Shoot through the cover", "It costs dice in place of difficulty"),
    "behind": ("From behind the shield", "If the GM agrees that you see their back"),
    "bayonet": ("Bayonet first", "A melee attack; the shot is then 1 harder"),
    "detonate": ("Then set off my C4", ""),
    "danger": ("Danger close", "Go ahead even if the blast catches your own side"),
    "harder": ("GM's call: 1 harder", ""),
    "easier": ("GM's call: 1 easier", ""),
}
_AXES = (
    Choice("across", "Beam across the map", "Left and right"),
    Choice("along", "Beam along the map", "Up and down"),
)
_DOING = {
    "shoot": "shoot {}",
    "area": "area fire at {}",
    "suppress": "suppress {}",
    "grenade": "throw at {}",
    "launcher": "launch a grenade at {}",
    "rocket": "fire the rocket at {}",
    "melee": "knife {}",
    "taser": "tase {}",
    "cuff": "handcuff {}",
    "dazzle": "dazzle {}",
    "aid": "first aid for {}",
    "douse": "put out the flames on {}",
    "drag": "drag {}",
    "bipod": "mount the bipod facing {}",
    "aim": "take aim",
    "load": "load a rocket",
    "unload": "unload the rocket",
    "sling": "sling the shield",
    "raise": "raise the shield",
    "pick up": "pick up the weapon",
}


def places(table: Table[Sheet], fight: Firefight, start: str, verb: str) -> list[Choice]:
    """The named places, and wherever else someone stands, nearest first."""
    squares: dict[str, list[str]] = {square: [] for square in fight.spots}
    for each in standing(table, fight):
        squares.setdefault(fight.square(each), []).append(each.name)
    choices = []
    for square in sorted(list(squares)[:MOST_PLACES], key=lambda s: ground.distance(start, s)):
        spot, away = fight.spot(square), ground.distance(start, square)
        hint = [
            counted(away, "square") if away else "here",
            f"{spot.cover} cover".replace("none", "no"),
            "raised" * bool(spot.height),
            listed(squares[square], most=3),
        ]
        label = f"{verb} {fight.place_name(square)}"
        choices.append(Choice(square, label, " · ".join(filter(None, hint))))
    return choices


def _whole_percent(chance: Fraction) -> str:
    return f"{min(max(round(chance * 100), 1), 99 + (chance == 1))}%" if chance else "Cannot hit"


def _part_dial(shot: Shot, target: Soldier) -> Blank:
    choices = []
    for part in BODY_PARTS:
        chance = shot.at_the(part).chance(target)
        choices.append(Choice(part, f"At the {part}", f"{_whole_percent(chance)} · {_HITS[part]}"))
    return Blank("part", "Body part", choices, shot.order.part)


def _aiming(table: Table[Sheet], shot: Shot, target: Soldier) -> list[Blank]:
    fight, order, start = shot.fight, shot.order, shot.stand.square
    if order.kind in BLASTS:
        where = [
            Choice(NOTHING, "Land it on the target"),
            *places(table, fight, start, "Land it on"),
        ]
        return [Blank("square", "Where it lands", where, order.square or NOTHING)]
    if order.kind == "suppress":
        cover = [
            c for c in places(table, fight, start, "Also") if fight.spot(c.value).cover != "none"
        ]
        more = Blank("also", "More cover to pin", cover, ",".join(order.also), shot.weapon.pins - 1)
        return [more] * (shot.weapon.pins > 1 and bool(cover))
    foes = [e for e in standing(table, fight) if are_foes(e, shot.shooter)][:MOST_PLACES]
    second = [
        Choice(NOTHING, "Second attack: the same target"),
        *(Choice(str(foe.id), f"Second attack: {foe.name}") for foe in foes),
        Choice(str(HOLD_FIRE), "No second attack"),
    ]
    chosen = NOTHING if order.second is None else str(order.second)
    return [
        *([_part_dial(shot, target)] if order.kind == "shoot" else []),
        *[Blank("second", "Second attack", second, chosen)] * (shot.weapon.attacks > 1),
    ]


def _extras(table: Table[Sheet], shot: Shot, target: Soldier | None) -> Blank:
    fight, person, order = shot.fight, shot.shooter, shot.order
    moves, stance = bool(moving.route(table, fight, person, order)), fight.position(person).stance
    victim = target if order.kind in ("shoot", "area") else None
    cover = fight.spot(fight.square(victim)).cover if victim else "none"
    shown = {
        "crouch": stance != "crouched" or moves or order.move == WEAVE,
        "stand": stance != "standing" and not moves,
        "dash": moves and fight.spot(fight.square(person)).cover != "none",
        "through": cover in ("low", "high"),
        "behind": victim is not None and has_shield_up(fight, victim),
        "bayonet": order.kind == "shoot" and shot.fitted("bayonet"),
        "detonate": bool(blasts.c4_of(fight, person)),
        "danger": order.kind in BLASTS or "detonate" in order.extras,
        "harder": order.kind in _RANGED,
        "easier": order.kind in _RANGED,
    }
    shown["dash"] = shown["dash"] or bool(moves and moving.pinned_by(table, fight, person))
    ticks = [
        Choice(key, *words) for key, words in _TICKS.items() if shown[key] or key in order.extras
    ]
    for index, trait in enumerate(person.sheet.traits if order.kind in (*_ROLLED, "aid") else []):
        if trait.covers == (WHEN_I_SAY if order.kind in _RANGED else ""):
            ticks.append(Choice(pools.trait_tick(index), f"Trait: {trait.name}", "If it applies"))
    title = f"Extras: {ticks[0].label.lower()}…"
    return Blank("extras", title, ticks, ",".join(order.extras), most=len(ticks) + 1)


def _cost_of_moving(shot: Shot) -> str:
    if shot.weapon.heavy:
        return ", but this gun can't fire on the move"
    unsteady = shot.order.kind in _RANGED and shot.order.kind != "suppress" and not shot.is_steady
    return ", and this shot is 1 harder" * unsteady


def dials(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> list[Blank]:
    shot = legality.shot_of(table, fight, person, order)
    target = (
        table.character(order.target) if order.target and order.target in fight.members else None
    )
    moves = [
        Choice(NOTHING, "Run up to them" if order.kind in moving.HANDS_ON else "Stay put"),
        Choice(WEAVE, "Keep moving, on the spot", f"1 harder to hit{_cost_of_moving(shot)}"),
        *places(table, fight, fight.square(person), "Head for"),
    ]
    most = min(max(person.sheet.power, order.power), MOST_POWER_OFFERED) * (order.kind in _ROLLED)
    power = [
        Choice(str(n), f"Spend {n} Power: +{counted(n, 'star')}" if n else "Spend no Power")
        for n in range(most + 1)
    ]
    return [
        *(_aiming(table, shot, target) if target and order.kind in _RANGED else []),
        *[Blank("axis", "Beam", _AXES, order.axis)]
        * (order.kind == "plant" and person.sheet.loadout.grenade == "mine"),
        *[Blank("move", "Move", moves, order.move or NOTHING)]
        * (order.kind not in ("aim", "bipod")),
        *[Blank("power", "Power", power, str(order.power))] * bool(most),
        _extras(table, shot, target),
    ]


def describe(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> str:
    whom = table.character(order.target).name if order.target else "nobody"
    if order.square and order.kind in BLASTS:
        whom = fight.place_name(order.square)
    gun = "Pistol" if order.gun == "pistol" else person.sheet.loadout.gun.name
    details = [
        gun * (order.kind in GUNFIRE),
        blasts.name_of(person.sheet.loadout.grenade) * (order.kind in ("grenade", "plant")),
        order.part * (order.kind == "shoot"),
        *(f"and {fight.place_name(each)}" for each in order.also),
        f"{order.power} Power" * bool(order.power),
        f"difficulty {order.modifier:+}" * bool(order.modifier),
        *(words[0].lower() for key, words in _TICKS.items() if key in order.extras),
    ]
    move = "keep moving" if order.move == WEAVE else ""
    move = move or (order.move and f"head for {fight.place_name(order.move)}")
    deed = "" if order.kind == "move" else _DOING.get(order.kind, order.kind).format(whom)
    doing = ", then ".join(filter(None, [move, deed])) or "stay put"
    return f"{doing} ({', '.join(filter(None, details))})" if any(details) else doing
