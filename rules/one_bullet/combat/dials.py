"""The further menus of a turn's draft, and an order in words."""

from fractions import Fraction

from rules.core.choices import Blank, Choice
from rules.core.maps.routes import STAY
from rules.core.sides import are_foes
from rules.core.table import Table
from rules.one_bullet import ground, pools
from rules.one_bullet.combat import blasts, carrying, moving
from rules.one_bullet.combat.shots import BLASTS, GUNFIRE, Shot, has_shield_up
from rules.one_bullet.fight import CARRY, HANDS_ON, HOLD_FIRE, WEAVE, Firefight, Order, standing
from rules.one_bullet.gear import BODY_PARTS
from rules.one_bullet.loadout import NOTHING
from rules.one_bullet.sheet import WHEN_I_SAY, Sheet, Soldier
from rules.one_bullet.terrain import Terrain, terrain_of
from rules.one_bullet.terrain.on_map import WALL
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
    WEAVE: ("Keep moving, on the spot", "1 harder to hit, and most shots are 1 harder"),
    "dash": ("Break cover, even if pinned", "Under suppression that means a hit to the torso"),
    "through": ("Shoot through the cover", "It costs dice in place of difficulty"),
    "behind": ("From behind the shield", "If the GM agrees that you see their back"),
    "bayonet": ("Bayonet first", "A melee attack; the shot then needs 1 more star"),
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
    "carry": "carry {} to safety",
    "bipod": "mount the bipod facing {}",
    "aim": "take aim",
    "load": "load a rocket",
    "unload": "unload the rocket",
    "sling": "sling the shield",
    "raise": "raise the shield",
    "pick up": "pick up the weapon",
}


def places(terrain: Terrain, person: Soldier, start: str, verb: str) -> list[Choice]:
    """Those in a clear line, nearest first: the named ones, and wherever else someone is."""
    squares: dict[str, list[str]] = {square: [] for square in terrain.places(person)}
    for each in (*standing(terrain.table, terrain.fight), *terrain.fallen()):
        if terrain.knows_of(person, each):
            squares.setdefault(terrain.square(each), []).append(each.name)
    choices, open_ = [], [each for each in squares if terrain.is_clear(start, each)]
    for square in sorted(open_[:MOST_PLACES], key=lambda each: ground.distance(start, each)):
        hint = [
            terrain.apart(start, square) if square != start else "here",
            f"{terrain.shelter(start, square).cover} cover".replace("none", "no"),
            "raised" * bool(terrain.spot(square).height),
            listed(squares[square], most=3),
        ]
        spot = terrain.spot(square)
        label = f"{verb} {square if spot.name == square else f'{spot.name} ({square})'}"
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
    terrain, person, order, start = shot.terrain, shot.shooter, shot.order, shot.start
    if order.kind in BLASTS:
        where = [
            Choice(NOTHING, "Land it on the target"),
            *places(terrain, person, start, "Land it on"),
        ]
        return [Blank("square", "Where it lands", where, order.square or NOTHING)]
    if order.kind == "suppress":
        cover = [
            each
            for each in places(terrain, person, start, "Also")
            if terrain.shelter(start, each.value).cover != "none"
        ]
        more = Blank("also", "More cover to pin", cover, ",".join(order.also), shot.weapon.pins - 1)
        return [more] * (shot.weapon.pins > 1 and bool(cover))
    foes = [e for e in standing(table, shot.fight) if are_foes(e, person)] * (
        shot.weapon.attacks > 1
    )
    foes = [e for e in foes if terrain.knows_of(person, e) and shot.sees(e)][:MOST_PLACES]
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


def _extras(shot: Shot, target: Soldier | None) -> Blank:
    terrain, fight, person, order = shot.terrain, shot.fight, shot.shooter, shot.order
    moves, stance = bool(moving.route(terrain, person, order)), fight.position(person).stance
    here = terrain.square(person)
    victim = target if order.kind in ("shoot", "area") else None
    shelter = shot.shelter(victim) if victim and terrain.knows_of(person, victim) else None
    shown = {
        "crouch": stance != "crouched" or moves or order.weaves,
        "stand": stance != "standing" and not moves,
        # The grid's Move menu has it.
        WEAVE: terrain.has_paths and not moves and order.kind not in moving.KEEPING_STILL,
        "dash": moves and (terrain.has_paths or terrain.spot(here).cover != "none"),
        "through": shelter is not None and shelter is not WALL and shelter.cover in ("low", "high"),
        "behind": victim is not None and has_shield_up(fight, victim),
        "bayonet": order.kind == "shoot" and shot.fitted("bayonet"),
        "detonate": bool(blasts.c4_of(fight, person)),
        "danger": order.kind in BLASTS or "detonate" in order.extras,
        "harder": order.kind in _RANGED,
        "easier": order.kind in _RANGED,
    }
    shown["dash"] = shown["dash"] or bool(moves and moving.pinned_by(terrain, person))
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


def _grid_moves(shot: Shot) -> list[Blank]:
    terrain, person, order = shot.terrain, shot.shooter, shot.order
    if terrain.has_paths or order.kind in moving.KEEPING_STILL:
        return []
    usual = carrying.RUN_UP if order.kind in (*HANDS_ON, CARRY) else "Stay put"
    if carrying.load_of(terrain, person, order):
        usual = "To the nearest edge"
    moves = [
        Choice(NOTHING, usual),
        Choice(WEAVE, "Keep moving, on the spot", f"1 harder to hit{_cost_of_moving(shot)}"),
        *places(terrain, person, terrain.square(person), "Head for"),
    ]
    return [Blank("move", "Move", moves, order.move or NOTHING)]


def dials(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> list[Blank]:
    shot = moving.shot_after(terrain_of(table, fight), person, order)
    target = (
        table.character(order.target) if order.target and order.target in fight.members else None
    )
    if target and not shot.terrain.knows_of(person, target):
        target = None
    most = min(max(person.sheet.power, order.power), MOST_POWER_OFFERED) * (order.kind in _ROLLED)
    power = [
        Choice(str(n), f"Spend {n} Power: +{counted(n, 'star')}" if n else "Spend no Power")
        for n in range(most + 1)
    ]
    return [
        *(_aiming(table, shot, target) if target and order.kind in _RANGED else []),
        *[Blank("axis", "Beam", _AXES, order.axis)]
        * (order.kind == "plant" and person.sheet.loadout.grenade == "mine"),
        *_grid_moves(shot),
        *[Blank("power", "Power", power, str(order.power))] * bool(most),
        _extras(shot, target),
    ]


def describe(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> str:
    terrain = terrain_of(table, fight)
    whom = table.character(order.target).name if order.target else "nobody"
    if order.kind == CARRY:
        whom = next((each.name for each in terrain.fallen() if each.id == order.load), "nobody")
    if order.square and order.kind in BLASTS:
        whom = terrain.place_name(order.square, person)
    gun = "Pistol" if order.gun == "pistol" else person.sheet.loadout.gun.name
    details = [
        gun * (order.kind in GUNFIRE),
        blasts.name_of(person.sheet.loadout.grenade) * (order.kind in ("grenade", "plant")),
        order.part * (order.kind == "shoot"),
        *(f"and {terrain.place_name(each, person)}" for each in order.also),
        f"{order.power} Power" * bool(order.power),
        f"difficulty {order.modifier:+}" * bool(order.modifier),
        *(words[0].lower() for key, words in _TICKS.items() if key in order.extras),
    ]
    move = "keep moving" if order.move == WEAVE else ""
    move = move or (order.move and f"head for {terrain.place_name(order.move)}")
    deed = "" if order.kind == "move" else _DOING.get(order.kind, order.kind).format(whom)
    doing = ", then ".join(filter(None, [move, deed])) or "stay put" * (order.goal in ("", STAY))
    return f"{doing} ({', '.join(filter(None, details))})".lstrip() if any(details) else doing
