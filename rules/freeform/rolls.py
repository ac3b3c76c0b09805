"""Rolls at the table, their odds, and what to offer for one."""

from dataclasses import replace
from fractions import Fraction

from rules.core import roster
from rules.core.character import Character
from rules.core.game import RollRequest
from rules.core.odds import Odds
from rules.core.play import Play
from rules.core.rolls import notation
from rules.core.rolls.notation import NotationRolled
from rules.core.rolls.sheet_terms import complete_terms
from rules.core.table import Table
from rules.freeform.attempts import Attempt, attempt_at
from rules.freeform.bands import band_of, ranges
from rules.freeform.definition import called, definition_of
from rules.freeform.sheet import Sheet
from rules.freeform.terms import Term, has_words
from rules.freeform.values import Values
from rules.names import fold
from rules.refusal import Refusal


def claims(request: RollRequest) -> bool:
    return has_words(request.what)


def effects_on(person: Character[Sheet] | None) -> list[Term]:
    effects = person.effects if person else []
    return [Term(e.name, e.dice - e.difficulty) for e in effects if e.dice != e.difficulty]


def modified_by(modifier: int) -> list[Term]:
    return [Term("modifier", modifier)] * bool(modifier)


def read_request(
    table: Table[Sheet], person: Character[Sheet] | None, request: RollRequest
) -> Attempt:
    if request.split:
        raise Refusal("This game has no split pools. Leave out split.")
    values = Values(rules := definition_of(table), person.sheet if person else Sheet())
    helps, effects = modified_by(request.modifier), effects_on(person)
    action = (
        None
        if called(request.what, [*rules.fields, *rules.rolls])
        else called(request.what, rules.actions)
    )
    typed = action.roll if action and action.roll else request.what
    attempt = attempt_at(values, typed, helps, effects=effects, loosely=True)
    if person is None and any(each.name and each not in helps for each in attempt.filled.terms):
        raise Refusal(f"That needs a sheet. {roster.NO_CHARACTER}")
    return attempt if request.difficulty is None else attempt.against(request.difficulty)


def roll(
    play: Play[Sheet], person: Character[Sheet] | None, request: RollRequest
) -> NotationRolled:
    attempt = read_request(play.table, person, request)
    event = notation.roll(play, person, request, attempt.expressions)
    return event.model_copy(update={"rolls": (attempt.judged(event.rolls[0]), *event.rolls[1:])})


def dice_in(table: Table[Sheet], person: Character[Sheet], request: RollRequest) -> int:
    return sum(each.dice for each in read_request(table, person, request).expressions)


def odds(table: Table[Sheet], person: Character[Sheet] | None, request: RollRequest) -> Odds:
    attempt = read_request(table, person, request)
    found = notation.odds(table, person, request, attempt.expressions)
    if not (bands := attempt.bands):
        return found
    totals = found.spread.items()
    chances = [
        (
            f"{band.label} ({words})",
            sum((c for n, c in totals if band_of(n, bands) is band), Fraction()),
        )
        for words, band in ranges(bands)
    ]
    success = (f"{bands[1].least} or more", 1 - chances[0][1])
    return replace(found, chances=[success, *reversed(chances)])


def rollable(table: Table[Sheet]) -> list[str]:
    """Whatever can be rolled by its name alone."""
    rules = definition_of(table)
    kinds = ("dice", "number") if rules.usual_roll else ("dice",)
    fields = (each for each in rules.fields if each.kind in kinds)
    return [each.name for each in (*fields, *rules.rolls)]


def suggest(table: Table[Sheet], person: Character[Sheet] | None, typed: str) -> list[str]:
    rules = definition_of(table)
    if not fold(typed):
        return rollable(table)
    fields = (each for each in rules.fields if each.kind != "text")
    return complete_terms(typed, (e.name for e in (*fields, *rules.rolls * ("+" not in typed))))
