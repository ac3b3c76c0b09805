"""What a combatant could do, and what they do when nobody chooses for them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, cast

from rules.core import tactics
from rules.core.character import Character
from rules.core.combat import standing_orders
from rules.core.game import RollRequest
from rules.core.hooks.truce import LOST
from rules.core.hooks.turn_rules import Offer, TurnRules
from rules.core.maps import routes
from rules.core.maps.routes import STAY
from rules.core.rolls.moves import check_roll
from rules.core.sides import are_foes, is_bystander, same_side
from rules.core.table import Table
from rules.core.turn_state import COMMON, READY, Action, TurnFight
from rules.core.turns import footwork
from rules.core.turns.footwork import Steps, ruling_map, steps_of
from rules.refusal import Refusal

Turns = TurnFight[Any]
Person = Character[Any]

_CROWD = 12
# With nobody in reach, how many of the nearest foes are worth looking for a line of fire to.
_STALKED = 3


def rules_of(table: Table[Any]) -> TurnRules[Any, Any, Any]:
    if table.game.fights.turns is None:
        raise Refusal("That is for another game. /turn shows what you can do here.")
    return table.game.fights.turns


def is_common(action: Action) -> bool:
    return action.kind in COMMON


def waiting(table: Table[Any]) -> Action:
    return cast(Action, rules_of(table).action())


def targets(table: Table[Any], fight: Turns, person: Person, action: Action) -> list[int]:
    """Leaves out those whom the party has lost sight of."""
    found = [] if is_common(action) else list(rules_of(table).targets(table, fight, person, action))
    if found and (survey := ruling_map(table, fight)):
        return [each for each in found if survey.knows_of(person, table.character(each))]
    return found


def is_in_reach(table: Table[Any], fight: Turns, person: Person, action: Action) -> bool:
    """Of its target, once they have moved. With no map everyone is."""
    steps = steps_of(table, fight, person, action)
    return steps is None or steps.to_the_deed() is not None


def has_anyone_in_reach(table: Table[Any], fight: Turns, person: Person, action: Action) -> bool:
    """Or needs nobody. An attack that can reach only friends does not count."""
    if is_common(action) or not ruling_map(table, fight):
        return True
    if not (everyone := rules_of(table).targets(table, fight, person, action)):
        return True
    meant = targets(table, fight, person, action)
    if is_attack(table, action) and person.id not in everyone:
        meant = [each for each in meant if not same_side(table.character(each), person)]
    return any(is_in_reach(table, fight, person, action.at(each)) for each in meant)


def check(table: Table[Any], fight: Turns, person: Person, action: Action) -> str:
    """Refuses what can't be done, and returns any warning."""
    if action.target is not None and action.target not in fight.members:
        raise Refusal("That target is out of the fight. Pick another.")
    if action.roll:
        check_roll(table, person, RollRequest(what=action.roll))
    if is_common(action):
        return ""
    if steps := steps_of(table, fight, person, action):
        steps.require_reach()
    return rules_of(table).check(table, fight, person, action)


def check_choice(table: Table[Any], fight: Turns, person: Person, action: Action) -> str:
    """As `check`, for an action that a person is choosing now."""
    if steps := steps_of(table, fight, person, action):
        steps.require_goal()
    return check(table, fight, person, action)


def is_possible(table: Table[Any], fight: Turns, person: Person, action: Action) -> bool:
    with suppress(Refusal):
        check(table, fight, person, action)
        return True
    return False


def describe(
    table: Table[Any], fight: Turns, person: Person, action: Action, viewer: int | None = None
) -> str:
    """With no viewer it is fit for everyone."""
    deed = _deed(table, fight, person, action)
    if action.goal in ("", STAY) or (survey := ruling_map(table, fight)) is None:
        return deed or "stay put"
    move = f"move {routes.describe(survey, person, action.goal, viewer)}".strip()
    return move if deed in ("", "wait") else f"{move}{' ' if deed[0] == '(' else ', then '}{deed}"


def _deed(table: Table[Any], fight: Turns, person: Person, action: Action) -> str:
    if action.kind in READY:
        return action.kind
    if is_common(action):
        return f"{action.what or 'wait'}{action.roll and f' (roll {action.roll})'}"
    if action.target is not None and action.target not in fight.members:
        return f"{action.kind}, with the target gone"
    return rules_of(table).describe(table, fight, person, action)


def is_attack(table: Table[Any], action: Action) -> bool:
    return not is_common(action) and rules_of(table).is_attack(action)


def called_off(table: Table[Any], action: Action, spared: Callable[[int], bool]) -> Action:
    """Without the targets who are to be spared."""
    action = cast(Action, rules_of(table).sparing(action, spared))
    lost = action.target and is_attack(table, action) and spared(action.target)
    return action.at(LOST) if lost else action


def _foes(table: Table[Any], fight: Turns, person: Person, action: Action) -> list[int]:
    candidates = targets(table, fight, person, action)
    foes = [each for each in candidates if are_foes(table.character(each), person)]
    if not foes or (survey := ruling_map(table, fight)) is None:
        return foes
    # Nobody gives up their place while there is a foe in reach of it.
    start = survey.at(person.id)
    foes.sort(key=lambda each: start.distance(survey.at(each)))
    still = Steps(survey, fight, person, action.at(None).heading(action.goal or STAY))
    stand, reach = still.way().end, still.reach
    at_hand = [
        e for e in foes if reach is None or survey.reaches(person, stand, survey.at(e), reach)
    ]
    return at_hand or foes[:_STALKED]


def reachable_foes(table: Table[Any], fight: Turns, person: Person, action: Action) -> list[int]:
    foes = _foes(table, fight, person, action)
    return [each for each in foes if is_possible(table, fight, person, action.at(each))]


def foe_for(
    table: Table[Any], fight: Turns, person: Person, action: Action, turn: int
) -> int | None:
    """The `turn`th foe that the action can reach, counting round."""
    if len(foes := _foes(table, fight, person, action)) > (
        0 if ruling_map(table, fight) else _CROWD
    ):
        # Trying every foe for every attacker would take seconds.
        start = turn % len(foes)
        in_order = (*foes[start:], *foes[:start])
        return next((e for e in in_order if is_possible(table, fight, person, action.at(e))), None)
    foes = reachable_foes(table, fight, person, action)
    return foes[turn % len(foes)] if foes else None


def against(table: Table[Any], fight: Turns, person: Person, action: Action, foe: int) -> Action:
    """For a foe that was picked for them."""
    return cast(Action, rules_of(table).adapted(table, fight, person, action.at(foe)))


def aimed(table: Table[Any], fight: Turns, person: Person, action: Action, turn: int = 0) -> Action:
    """Keeps its target while that will do; else takes the `turn`th foe, counting round."""
    candidates = targets(table, fight, person, action)
    if not candidates:
        return action.at(None)
    if action.target in candidates and is_possible(table, fight, person, action):
        return action
    if foe := foe_for(table, fight, person, action, turn):
        return action.at(foe)
    # Nobody will do. The draft says why of the likeliest, or has the person pick.
    if is_attack(table, action):
        # What can be aimed at oneself can be aimed at the ground.
        ground = person.id if fight.board and person.id in candidates else None
        return action.at(next(iter(_foes(table, fight, person, action)), ground))
    return action.at(next((e for e in candidates if not is_bystander(table.character(e))), None))


def offers(table: Table[Any], fight: Turns, person: Person) -> list[Offer[Any]]:
    own = rules_of(table).offers(table, fight, person)
    wait = Offer("Wait", waiting(table), "Do nothing this round")
    if (steps := steps_of(table, fight, person, wait.action)) is None:
        return [*own, wait]
    if steps.squares:
        wait = Offer("Move, or wait", wait.action, "Pick where in the Move menu")
    return [*own, *_readiness(table, fight, person), wait]


def _readiness(table: Table[Any], fight: Turns, person: Person) -> list[Offer[Any]]:
    """On a map, for someone with nobody to attack yet. The likeliest comes first."""
    if (survey := ruling_map(table, fight)) is None:
        return []
    close_in, watch = (rules_of(table).action(kind=each) for each in READY)
    return [
        *[Offer("Close in", close_in, "Head for the nearest foe, and attack as soon as you can")]
        * bool(footwork.known_foes(survey, fight, person)),
        Offer("Keep watch", watch, "Make any move, then attack if a foe is in reach"),
    ]


def best_attack(
    table: Table[Any], fight: Turns, person: Person, turn: int, goal: str = ""
) -> Action | None:
    """The likeliest of which there is nothing to warn, or else the likeliest."""
    first = None
    for offer in rules_of(table).offers(table, fight, person):
        action = offer.action.heading(goal)
        if offer.plain_attack and (foe := foe_for(table, fight, person, action, turn)):
            attack = against(table, fight, person, action, foe)
            if not check(table, fight, person, attack):
                return attack
            first = first or attack
    return first


def _lasting_goal(steps: Steps) -> str:
    """Going through a door again would be going back."""
    with suppress(Refusal):
        steps.require_goal()
        return "" if footwork.is_for_a_door(steps.action.goal) else steps.action.goal
    return ""


def repeated(table: Table[Any], fight: Turns, person: Person, turn: int = 0) -> Action | None:
    """Last round's action, at a new foe if need be, and never an attack on anyone else."""
    if (last := fight.last.get(person.id)) is None:
        return None

    def spared(target: int) -> bool:
        return target in fight.members and not are_foes(table.character(target), person)

    again = called_off(table, last, spared)
    if steps := steps_of(table, fight, person, again):
        again = again.heading(_lasting_goal(steps))
    if is_possible(table, fight, person, again):
        return again
    foe = foe_for(table, fight, person, again, turn)
    return against(table, fight, person, again, foe) if foe else None


def suggestion(table: Table[Any], fight: Turns, person: Person, turn: int = 0) -> Action:
    if attack := best_attack(table, fight, person, turn):
        return attack
    if ready := _readiness(table, fight, person):
        return cast(Action, ready[0].action)
    untargeted: Iterator[Action] = (
        offer.action
        for offer in offers(table, fight, person)
        if not targets(table, fight, person, offer.action)
        and is_possible(table, fight, person, offer.action)
    )
    return next(untargeted)


def _under_cover(table: Table[Any], fight: Turns, person: Person, action: Action) -> Action:
    """The bot's NPCs shoot or make ready from cover, if that is within their move."""
    if is_common(action) or not tactics.is_up_to_the_bot(table, person, standing_orders.ACTION):
        return action
    steps = steps_of(table, fight, person, action)
    if not steps or steps.goal or steps.reach == 0:
        return action
    covered = action.heading(routes.COVER)
    if tactics.has_cover_to_take(steps.map, person, steps.squares, action.target):
        with suppress(Refusal):
            return action if check(table, fight, person, covered) else covered
    return action


def standing_action(table: Table[Any], fight: Turns, person: Person, turn: int) -> Action:
    wanted = standing_orders.order(table, person.id, standing_orders.ACTION)
    if wanted == standing_orders.REPEAT:
        return repeated(table, fight, person, turn) or waiting(table)
    if wanted == standing_orders.ATTACK and not is_bystander(person):
        if attack := best_attack(table, fight, person, turn):
            return _under_cover(table, fight, person, attack)
        readying = (
            offer.action
            for offer in rules_of(table).offers(table, fight, person)
            if offer.readies and is_possible(table, fight, person, offer.action)
        )
        ready = (offer.action for offer in _readiness(table, fight, person))
        return _under_cover(table, fight, person, next(chain(readying, ready), waiting(table)))
    return waiting(table)


def attackers(fight: Turns, character: int) -> list[int]:
    aims = {**fight.last, **fight.declared}
    return [each for each, action in aims.items() if action.target == character]


def others(table: Table[Any], fight: Turns, person: Person) -> list[int]:
    """Everyone else in the fight, foes first."""
    rest = [each for each in fight.members if each != person.id]
    return sorted(rest, key=lambda each: not are_foes(table.character(each), person))
