"""The orders that a figure can be given, as the draft offers them and as they are typed."""

from collections.abc import Iterator
from typing import Any

from rules.chain_reaction import arms, ground, scenario
from rules.chain_reaction.combat import acting, activation, legality
from rules.chain_reaction.combat.battlefield import Battlefield
from rules.chain_reaction.fight import (
    ENTER,
    GATHER,
    HIDE,
    HOLD,
    MELEE,
    MOVE,
    RELOAD,
    SHOOT,
    Order,
    Skirmish,
)
from rules.chain_reaction.gear import WEAPONS
from rules.chain_reaction.sheet import Figure, Sheet
from rules.core.choices import Blank, Choice
from rules.core.hooks.turn_rules import Offer, TurnRules
from rules.core.marks import CharacterName, GameText
from rules.core.play import Play
from rules.core.sides import is_bystander, opposes_party
from rules.core.table import Table
from rules.core.turns.acting import Act, find_combatant
from rules.core.turns.choosing import is_possible
from rules.names import Named, find
from rules.text import within

_ADVANCE = Offer(
    "Move and fire", Order(kind=MOVE), "Towards the enemy, or where you choose", readies=True
)
_GAITS = (
    Choice("walk", "Walk, and fire at will", "One section"),
    Choice(
        "run", "Run, and fire at will", "A test may give two sections. Harder to hit, and to aim"
    ),
    Choice("sneak", "Walk, and hold fire", "They still react to the enemy"),
)
_HANDS = (Choice("False", "Both hands"), Choice("True", "One hand"))


def section_name(fight: Skirmish, section: int) -> str:
    return f"{section} ({ground.COMPASS[section]}, {fight.terrain[section - 1]})"


def _attacks(field: Battlefield, figure: Figure) -> Iterator[Offer[Order]]:
    sheet, stance = figure.sheet, field.stance(figure)
    guns = sorted(arms.guns(field.table, sheet), key=lambda gun: (gun.snaps, -gun.targets))
    for gun in [] if field.opponent(figure) else guns:
        if not arms.hindrance(field.table, sheet, stance, gun):
            thrown = gun.weapon.kind == "thrown"
            hint = f'{gun.range}", Targets {gun.targets}, Impact {gun.impact}'
            yield Offer(
                f"Throw: {gun.name}" if thrown else f"Shoot: {gun.label}",
                Order(kind=SHOOT, weapon=gun.key),
                hint + " (stand-in)" * gun.stand_in,
                plain_attack=not thrown,
                variant=gun.key,
            )
    weapon, impact = next(iter(arms.melee_weapons(sheet, stance).items()))
    yield Offer("Charge", Order(kind=MELEE), f"{weapon}, Impact {impact}", plain_attack=True)


def _offers(table: Table[Sheet], fight: Skirmish, figure: Figure) -> list[Offer[Order]]:
    field = Battlefield(table, fight)
    if not field.section(figure):
        entrances = [
            Offer(
                f"Enter by {section_name(fight, each)}",
                Order(kind=ENTER, to=each),
                readies=True,
                variant=str(each),
            )
            for each in ground.ENTRANCES
        ]
        return [_ADVANCE] if fight.entrance else entrances
    reload = Offer("Reload", Order(kind=RELOAD), "Or clear a misfire", readies=True)
    gather = Offer("Pick up thrown weapons", Order(kind=GATHER))
    return [
        *(_attacks(field, figure) if field.foes(figure) or field.side("bystander") else ()),
        *[reload] * legality.needs_reloading(field, figure),
        _ADVANCE,
        Offer("Hold and fire", Order(kind=HOLD), "At the nearest foe in reach when the time comes"),
        *[gather] * legality.can_gather(field, figure),
        Offer("Take cover", Order(kind=HIDE), "Duck out of sight, or in the open lie flat"),
    ]


def _targets(table: Table[Sheet], fight: Skirmish, figure: Figure, order: Order) -> list[int]:
    field = Battlefield(table, fight)
    if order.kind not in (SHOOT, MELEE):
        return []
    if locked := field.opponent(figure):
        return [locked.id]
    return [each.id for each in (*field.foes(figure), *field.side("bystander"))]


def _declares(table: Table[Sheet], fight: Skirmish, figure: Figure) -> bool:
    by_bot = opposes_party(figure) and Battlefield(table, fight).bot_plays_the_enemy
    return not (by_bot or is_bystander(figure))


def _where(fight: Skirmish, order: Order) -> Blank:
    unset = Choice("0", "Move: towards the enemy" if order.kind == MOVE else "Move: stay here")
    goals = [Choice(str(s), f"Move: towards {section_name(fight, s)}") for s in ground.SECTIONS]
    return Blank("to", "Where to", [unset, *goals], str(order.to))


def _shot_dials(field: Battlefield, figure: Figure, order: Order) -> Iterator[Blank]:
    gun = acting.gun_for(field, figure, order)
    for target in field.figures([order.target]):
        others = [e for e in field.foes(figure) if acting.is_beside(field, target, e)]
        choices = [Choice(str(e.id), f"Also at {e.name}") for e in others if e is not target]
        if gun and gun.targets > 1 and choices:
            ticked = ",".join(map(str, order.also))
            yield Blank("also", "Spread the dice", choices, ticked, most=max(gun.targets - 1, 2))
    if gun and gun.weapon.hands == "two or snap" and not figure.sheet.has_shield:
        yield Blank("one_hand", "Hands", _HANDS, str(order.one_hand))


def _dials(table: Table[Sheet], fight: Skirmish, figure: Figure, order: Order) -> list[Blank]:
    field, dials = Battlefield(table, fight), []
    if not field.section(figure) or field.opponent(figure):
        return []
    if order.kind in (MOVE, SHOOT):
        dials.append(_where(fight, order))
    if order.kind == MOVE:
        dials.append(Blank("gait", "How", _GAITS, order.gait))
    if order.kind == SHOOT:
        dials += _shot_dials(field, figure, order)
    if figure.sheet.has_shield and order.kind in (MOVE, HOLD):
        ways = [Choice(each, f"Shield to the {each}") for each in ground.FACINGS]
        dials.append(Blank("facing", "Turn the shield", ways, order.facing or ""))
    return dials


TURNS = TurnRules[Sheet, Skirmish, Order](
    fight=Skirmish,
    action=Order,
    offers=_offers,
    targets=_targets,
    check=legality.check,
    describe=legality.describe,
    perform=acting.begin,
    begin_round=activation.begin_round,
    dials=_dials,
    set_up=scenario.set_up,
    up_next=activation.up_next,
    declares=_declares,
    has_two_sides=scenario.has_two_sides,
    leave=Skirmish.forget,
    pending=scenario.keep_up,
)


class March(Act, stored="chain_reaction.March"):
    section: int
    run: bool = False

    def action_for(self, play: Play[Any], fight: Skirmish, figure: Figure) -> Order:
        section = within(self.section, ground.SECTIONS[0], ground.SECTIONS[-1], "A section")
        return Order(kind=MOVE, to=section, gait="run" if self.run else "walk")


def ways_to_attack(table: Table[Sheet], sheet: Sheet) -> list[Named[Order]]:
    """A weapon that can be thrown is used in melee, unless it is named as thrown."""
    guns = arms.guns(table, sheet)
    blows = [*(name for name in sheet.weapons if WEAPONS[name].melee), arms.UNARMED]
    return [
        *(Named(gun.label, Order(kind=SHOOT, weapon=gun.key)) for gun in guns),
        *(Named(name, Order(kind=MELEE, weapon=name)) for name in blows),
    ]


class MakeAttack(Act, stored="chain_reaction.MakeAttack"):
    target: CharacterName
    weapon: GameText = ""
    one_hand: bool = False

    def action_for(self, play: Play[Any], fight: Skirmish, figure: Figure) -> Order:
        table, field = play.table, Battlefield(play.table, fight)
        target = find_combatant(play, fight, self.target)
        if self.weapon:
            ways = ways_to_attack(table, figure.sheet)
            order = find(self.weapon, ways, f"weapon of {figure.name}'s")
        else:
            plain = [o.action.at(target.id) for o in _attacks(field, figure) if o.plain_attack]
            order = next((o for o in plain if is_possible(table, fight, figure, o)), plain[0])
        return order.model_copy(update={"target": target.id, "one_hand": self.one_hand})
