"""Turns in a fight, from the campaign's initiative and actions."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, Self

from pydantic import Field

from rules.core.character import Character
from rules.core.choices import Blank, Choice
from rules.core.combat import lineup
from rules.core.hooks.turn_rules import Footwork, Offer, TurnRules, modifier_dial, usual_yards
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.rolls.notation import NotationRoll
from rules.core.sides import are_foes, opposes_party
from rules.core.table import Table
from rules.core.turn_state import Action, TurnFight
from rules.core.turns.choosing import others
from rules.freeform.attempts import attempt_at
from rules.freeform.definition import ActionRule, called, definition_of
from rules.freeform.fighting import actions, health
from rules.freeform.fighting.actions import Plan
from rules.freeform.rolls import effects_on, modified_by
from rules.freeform.sheet import Sheet
from rules.freeform.terms import worked_out
from rules.freeform.values import Values
from rules.names import fold
from rules.refusal import Refusal
from rules.text import quoted

Fighter = Character[Sheet]
ATTACK, HEAL, DEED = "attack", "heal", "act"
USUAL_MOVE, FARTHEST_MOVE = 10, 100
_EDGES = {"none": "No advantage", "adv": "Advantage", "dis": "Disadvantage"}


class Deed(Action):
    # That of one of the campaign's actions, which may since have changed or gone.
    name: GameText = ""
    modifier: int = Field(default=0, ge=-99, le=99)
    edge: Literal["none", "adv", "dis"] = "none"

    def thrifty(self) -> Self:
        return self.model_copy(update={"modifier": 0, "edge": "none"})


class Battle(TurnFight[Deed]):
    initiative: dict[int, int] = Field(default_factory=dict)


class InitiativeRolled(Event, stored="freeform.InitiativeRolled"):
    # The highest first.
    rolls: tuple[tuple[CharacterName, NotationRoll], ...]


def _values(table: Table[Sheet], person: Fighter) -> Values:
    return Values(definition_of(table), person.sheet)


def _begin_round(play: Play[Sheet], battle: Battle) -> None:
    """Once a fight for each. With a tie, or no initiative, the party goes first."""
    table, rolled = play.table, []
    members = lineup.members(table, battle)
    if formula := definition_of(table).fight.initiative:
        for person in (each for each in members if each.id not in battle.initiative):
            play.rolls_for(person)
            roll = actions.rolled_or_none(play.dice, _values(table, person), formula)
            battle.initiative[person.id] = roll.throws[0].total if roll else 0
            rolled += [(person, roll)] if roll else []
        play.rolls_for(None)
    members.sort(key=lambda each: (-battle.initiative.get(each.id, 0), opposes_party(each)))
    battle.order = [each.id for each in members]
    if rolled:
        rolled.sort(key=lambda each: battle.order.index(each[0].id))
        play.tell(InitiativeRolled(rolls=tuple((person.name, roll) for person, roll in rolled)))


def _kind(rule: ActionRule) -> str:
    return HEAL if rule.heals else ATTACK if rule.takes_target else DEED


def _rule(table: Table[Sheet], deed: Deed) -> ActionRule | None:
    rule = called(deed.name, definition_of(table).actions)
    return rule if rule and _kind(rule) == deed.kind else None


def gist(rule: ActionRule) -> str:
    against = rule.against and f", against {rule.against}"
    damage = rule.damage and rule.damage + " damage" * (not rule.heals)
    reach = {None: "", 0: "close"}.get(rule.reach, f"{rule.reach} yards")
    return " · ".join(filter(None, [rule.roll + against, damage, reach]))


def _offers(table: Table[Sheet], battle: Battle, person: Fighter) -> list[Offer[Deed]]:
    return [
        Offer(
            rule.name,
            Deed(kind=_kind(rule), name=rule.name),
            gist(rule),
            plain_attack=rule.hurts,
            variant=fold(rule.name),
        )
        for rule in _best_first(table, person)
    ]


def _own_numbers_in(values: Values, roll: str) -> int:
    with suppress(Refusal):
        terms = attempt_at(values, roll, target=values).filled.terms
        own = (each.value for each in terms if each.name and not each.is_theirs)
        return sum(each for each in own if isinstance(each, int))
    return 0


def _best_first(table: Table[Sheet], person: Fighter) -> list[ActionRule]:
    """Attacks lead, and of those the one with the best roll, so that an archer shoots unasked."""
    values = _values(table, person)

    def worth(rule: ActionRule) -> tuple[bool, int]:
        return rule.hurts, _own_numbers_in(values, rule.roll) if rule.hurts and rule.roll else 0

    return sorted(values.rules.actions, key=worth, reverse=True)


def _targets(table: Table[Sheet], battle: Battle, person: Fighter, deed: Deed) -> list[int]:
    if deed.kind != HEAL:
        return others(table, battle, person) * (deed.kind == ATTACK)
    friends = [each for each in lineup.members(table, battle) if not are_foes(each, person)]
    return [e.id for e in sorted(friends, key=lambda e: -health.damage_taken(table, e.sheet))]


def plan_for(table: Table[Sheet], person: Fighter, deed: Deed) -> Plan:
    if (rule := _rule(table, deed)) is None:
        raise Refusal(f"The GM has changed or removed the action {quoted(deed.name)}. Pick again.")
    other = None
    if rule.takes_target:
        if deed.target is None or (deed.target == person.id and not rule.heals):
            raise Refusal(f"{rule.name} needs a target.")
        other = _values(table, table.character(deed.target))
    helps = [*effects_on(person), *modified_by(deed.modifier)]
    return actions.planned(
        rule, _values(table, person), other, helps, deed.edge * (deed.edge != "none")
    )


def _check(table: Table[Sheet], battle: Battle, person: Fighter, deed: Deed) -> str:
    plan_for(table, person, deed)
    return ""


def _describe(table: Table[Sheet], battle: Battle, person: Fighter, deed: Deed) -> str:
    parts = [
        f"{deed.modifier:+}" * bool(deed.modifier),
        _EDGES[deed.edge].lower() * (deed.edge != "none"),
    ]
    details = ", ".join(filter(None, parts))
    target = f" → {table.character(deed.target).name}" if deed.target else ""
    return f"{deed.name}{target}" + (details and f" ({details})")


def _perform(play: Play[Sheet], battle: Battle, person: Fighter, deed: Deed) -> None:
    plan = plan_for(play.table, person, deed)
    target = play.table.character(deed.target) if plan.other and deed.target else None
    actions.perform(play, plan, person, target)


def _dials(table: Table[Sheet], battle: Battle, person: Fighter, deed: Deed) -> Sequence[Blank]:
    if not ((rule := _rule(table, deed)) and rule.roll):
        return []
    dials = [modifier_dial(deed.modifier)]
    with suppress(Refusal):
        # Only a roll of one die can have it.
        values = _values(table, person)
        attempt_at(values, f"{rule.roll} adv", target=values)
        dials.append(Blank("edge", "Advantage", [Choice(*e) for e in _EDGES.items()], deed.edge))
    return dials


def yards_a_turn(values: Values) -> int:
    if isinstance(yards := worked_out(values.filled(values.rules.fight.move).text), str):
        raise Refusal("A move must be a number of yards, with no dice in it.")
    return min(max(yards, 0), FARTHEST_MOVE)


def _yards(table: Table[Sheet], battle: Battle, person: Fighter, deed: Deed) -> float:
    if definition_of(table).fight.move:
        with suppress(Refusal):
            return usual_yards(deed, yards_a_turn(_values(table, person)))
    return usual_yards(deed, USUAL_MOVE)


def _reach(table: Table[Sheet], battle: Battle, person: Fighter, deed: Deed) -> float:
    rule = _rule(table, deed)
    return float("inf") if rule is None or rule.reach is None else rule.reach


def _leave(battle: Battle, gone: int) -> None:
    battle.initiative.pop(gone, None)


TURNS = TurnRules[Sheet, Battle, Deed](
    fight=Battle,
    action=Deed,
    offers=_offers,
    targets=_targets,
    check=_check,
    describe=_describe,
    perform=_perform,
    begin_round=_begin_round,
    dials=_dials,
    footwork=Footwork(yards=_yards, reach=_reach),
    is_attack=lambda deed: deed.kind == ATTACK,
    leave=_leave,
)
