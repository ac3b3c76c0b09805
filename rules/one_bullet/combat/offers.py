"""What a combatant's gear and situation let them do, and to whom."""

from collections.abc import Callable
from dataclasses import replace

from rules.core.hooks.turn_rules import Offer
from rules.core.sides import are_foes, is_bystander, same_side
from rules.core.table import Table
from rules.one_bullet.combat import blasts, carrying, moving
from rules.one_bullet.combat.shots import BLASTS, GUNFIRE, Shot, has_shield_up, standing_shot
from rules.one_bullet.fight import CARRY, Firefight, Order, standing
from rules.one_bullet.gear import GEAR, BodyPart
from rules.one_bullet.ground import SQUARE_YARDS, STRIDE
from rules.one_bullet.sheet import HouseRules, Sheet, Soldier
from rules.one_bullet.terrain import Terrain, terrain_of

_AT_ANYONE = (*GUNFIRE, *BLASTS, "melee", "taser", "cuff", "dazzle", "bipod")
_MILDEST: tuple[BodyPart, ...] = ("torso", "leg", "arm", "head")
_CARRIES_OFFERED = 3
Offers = list[Offer[Order]]


def _offer(when: object, label: str, kind: str, hint: str, variant: str = "") -> Offers:
    return [Offer(label, Order(kind=kind), hint, variant=variant)] if when else []


def _has_main(fight: Firefight, person: Soldier) -> bool:
    in_hand = "main" not in fight.position(person).dropped and not has_shield_up(fight, person)
    return bool(person.sheet.loadout.weapon) and in_hand


def _mildest_part(shot: Shot, foe: Soldier) -> BodyPart | None:
    """Of those that could be hit."""
    return next((each for each in _MILDEST if shot.at_the(each).chance(foe)), None)


def adapted(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> Order:
    if order.kind != "shoot":
        return order
    shot = moving.shot_after(terrain_of(table, fight), person, order)
    foe = table.character(order.target or 0)
    return order if shot.chance(foe) else shot.at_the(_mildest_part(shot, foe) or order.part).order


def _past_the_armour(
    table: Table[Sheet], fight: Firefight, person: Soldier, order: Order
) -> Offers:
    """A shot that can hit the nearest foe, and is no deadlier than it must be."""
    foes = [each for each in standing(table, fight) if are_foes(each, person)]
    shot = standing_shot(terrain_of(table, fight), person, order)
    shot = replace(shot, stand=shot.stand.model_copy(update={"motion": "still"}))
    if foe := next(filter(shot.sees, shot.terrain.nearest_first(shot.start, foes)), None):
        part = _mildest_part(shot, foe)
        if part and part != "torso":
            aimed, hint = shot.at_the(part).order, "The nearest foe's torso is too well guarded"
            return [Offer(f"Shoot at the {part}", aimed, hint, variant=part)]
    return []


def _gunfire(table: Table[Sheet], fight: Firefight, person: Soldier, advice: bool) -> Offers:
    kit, position = person.sheet.loadout, fight.position(person)
    has_main = _has_main(fight, person)
    has_pistol = position.dropped.count("pistol") <= kit.has("spare")
    main = Order(kind="shoot", gun="main")
    pistol = main.model_copy(update={"gun": "pistol"})
    best, gun = (main, kit.gun) if has_main else (pistol, GEAR.pistol)
    armed = has_main or has_pistol
    sprays = gun.area_fire or table.settings(HouseRules).area_fire == "any gun"
    area, suppress = (best.model_copy(update={"kind": kind}) for kind in ("area", "suppress"))
    return [
        *(_past_the_armour(table, fight, person, best) if armed and advice else []),
        *[Offer("Shoot", main, f"{gun.name}: {gun.blurb}", plain_attack=True)] * has_main,
        *[Offer("Area fire", area, "At the torso of the target, and one more foe for each star")]
        * (armed and sprays),
        *[Offer("Suppress", suppress, "Nobody behind the target's cover can fire")] * armed,
        *[Offer("Shoot the pistol", pistol, "No bonuses or penalties", True, variant="pistol")]
        * has_pistol,
    ]


def _weapons(table: Table[Sheet], fight: Firefight, person: Soldier, advice: bool) -> Offers:
    sheet, kit, position = person.sheet, person.sheet.loadout, fight.position(person)
    has_main, grenade = _has_main(fight, person), GEAR.grenades.get(kit.grenade)
    planted = grenade is not None and grenade.planted
    return [
        *_gunfire(table, fight, person, advice),
        *_offer(
            has_main and (kit.gun.aims or kit.has("dot")) and not position.aimed,
            "Take aim",
            "aim",
            "An extra die for your next shot, unless you move",
        ),
        *_offer(
            has_main and kit.has("bipod"),
            "Mount the bipod",
            "bipod",
            "An extra die in the target's direction, until you move",
        ),
        *_offer(
            sheet.left("grenade"),
            f"{'Plant' if planted else 'Throw'}: {blasts.name_of(kit.grenade)}",
            "plant" if planted else "grenade",
            f"{sheet.left('grenade')} left. {grenade and grenade.blurb}",
            variant=kit.grenade,
        ),
        *_offer(
            has_main and sheet.left("launcher"),
            "Launch a grenade",
            "launcher",
            f"{sheet.left('launcher')} left. 3 damage to all in a 3×3",
        ),
        *_offer(sheet.left("rocket"), "Load a rocket", "load", f"{sheet.left('rocket')} left"),
        Offer("Knife", Order(kind="melee"), "Run up and roll Might: 1 damage a star", True),
        *_offer(kit.has("taser"), "Taser", "taser", "As the knife, but it only knocks out"),
    ]


def _carries(terrain: Terrain, person: Soldier) -> Offers:
    found = []
    for each in carrying.casualties(terrain, person)[:_CARRIES_OFFERED]:
        order = Order(kind=CARRY, load=each.id)
        hint = "Getting to them takes this turn"
        if carrying.load_of(terrain, person, order):
            hint = f"{carrying.CARRY_YARDS} yards a turn, to {carrying.where_is_safe(terrain)}"
        found.append(Offer(f"Carry {each.name} to safety", order, hint, variant=str(each.id)))
    return found


def offers(table: Table[Sheet], fight: Firefight, person: Soldier, advice: bool = True) -> Offers:
    """The `advice` on where to aim is slow to work out, and adds no kind of action."""
    sheet, kit, position = person.sheet, person.sheet.loadout, fight.position(person)
    everyone = [fight.position(each) for each in standing(table, fight)]
    loaded, shielded = position.rocket_loaded and sheet.left("rocket"), has_shield_up(fight, person)
    douse = ("Put out the flames", "douse", "Yours or another's: a reaction roll")
    pick_up = Offer("Pick up your weapon", Order(kind="pick up"), "Takes the turn", readies=True)
    terrain = terrain_of(table, fight)
    stride = f"{STRIDE * SQUARE_YARDS} yards" if terrain.has_paths else f"{STRIDE} squares"
    move = Offer("Move", Order(kind="move"), f"Up to {stride}, or just crouch or stand")
    # With no attack to suggest, a draft starts on the first thing that they can do.
    is_pinned = advice and moving.pinned_by(terrain, person) is not None
    return [
        *_offer(position.burning, *douse),
        *[move] * is_pinned,
        *_carries(terrain, person),
        *_offer(loaded, "Fire the rocket", "rocket", "Destroys everything in a 3×3, loudly"),
        *_offer(loaded, "Unload the rocket", "unload", "Frees your hands for other weapons"),
        *([] if loaded else _weapons(table, fight, person, advice)),
        *[move] * (not is_pinned),
        *[pick_up] * bool(position.dropped),
        *_offer(kit.has("aid") and sheet.power, "First aid", "aid", GEAR.items["aid"].blurb),
        *_offer(kit.has("cuffs"), "Handcuff", "cuff", "A Might roll, unless prone or stunned"),
        *_offer(
            fight.dark and kit.has("torch", "light"), "Dazzle", "dazzle", "Your light may stun"
        ),
        *_offer(not position.burning and any(each.burning for each in everyone), *douse),
        *_offer(any(each.gassed for each in everyone), "Drag", "drag", "Pull someone from the gas"),
        *_offer(shielded, "Sling the shield", "sling", "Frees your main weapon"),
        *_offer(kit.has("shield") and not shielded, "Raise the shield", "raise", "Pistol only"),
    ]


def targets(table: Table[Sheet], fight: Firefight, person: Soldier, order: Order) -> list[int]:
    terrain = terrain_of(table, fight)
    everyone = terrain.nearest_first(terrain.square(person), standing(table, fight))
    rest = [each for each in everyone if each is not person]
    foes = [each.id for each in rest if are_foes(each, person)]
    friends = [each.id for each in rest if same_side(each, person)]
    others = [e.id for e in rest if is_bystander(e) or is_bystander(person)]
    if order.kind in _AT_ANYONE:
        return [*foes, *friends, *others, *[person.id] * (order.kind in BLASTS)]
    if order.kind == "aid":
        return [*sorted(friends, key=lambda each: -table.character(each).sheet.injury), *others]
    ailing = {
        "douse": [each.id for each in everyone if fight.position(each).burning],
        "drag": [each.id for each in rest if fight.position(each).gassed],
    }
    in_order = (person.id, *friends, *others, *foes)
    return [each for each in in_order if each in ailing.get(order.kind, [])]


def takes_a_target(order: Order) -> bool:
    return order.kind in (*_AT_ANYONE, "aid", "douse", "drag")


def is_attack(order: Order) -> bool:
    return order.kind in _AT_ANYONE


def sparing(order: Order, spared: Callable[[int], bool]) -> Order:
    """An SMG's second attack then follows its first."""
    if order.second and spared(order.second):
        return order.model_copy(update={"second": None})
    return order
