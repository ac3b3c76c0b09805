"""Plain dice notation as a roll at the table, and its odds."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pydantic import Field

from rules.core.character import Character
from rules.core.game import RollRequest
from rules.core.marks import CharacterName, GameText, MixedText, UserText
from rules.core.model import Event, Value
from rules.core.odds import Odds
from rules.core.play import Play
from rules.core.rolls.own_terms import is_sum_of_pools, read_by
from rules.core.table import Table
from rules.notation.chances import average_of, chance_to_meet, spread_of
from rules.notation.reading import check_dice, read
from rules.notation.rolling import Die, Roller
from rules.notation.spelling import explained, spelled
from rules.notation.tree import Expression, Target
from rules.notation.typed import comment_apart, heading_apart, is_arithmetic, is_notation, tidied
from rules.refusal import Refusal


class Throw(Value):
    total: int
    working: tuple[tuple[Die, ...] | GameText, ...]
    # None if the total was compared with nothing.
    passed: bool | None = None
    # What such a total is called, for a roll with bands of results.
    band: UserText = Field(default="", exclude_if=lambda band: not band)


class NotationRoll(Value):
    notation: GameText
    # Each of its rules, in words.
    meaning: tuple[GameText, ...]
    counts_successes: bool
    note: UserText
    # One for each repeat.
    throws: tuple[Throw, ...]


class NotationRolled(Event, stored="core.NotationRolled"):
    character: int | None
    name: CharacterName
    rolls: tuple[NotationRoll, ...]
    # Those asked for, and those added by explosions and re-rolls.
    dice: int
    extra_dice: int = 0
    cut_off: bool = False
    note: UserText = ""
    hint: MixedText = ""


def _without_comment(request: RollRequest) -> RollRequest:
    return request.model_copy(update={"what": comment_apart(tidied(request.what))[0]})


def _without_label(request: RollRequest) -> RollRequest:
    return request.model_copy(update={"what": heading_apart(request.what)[1]})


def _as_the_game_sees(request: RollRequest) -> RollRequest:
    return _without_label(_without_comment(request))


def is_plain_notation(table: Table[Any], request: RollRequest) -> bool:
    rules = table.game.rolls
    if is_arithmetic(request.what):
        return not (rules.bare_pool and is_sum_of_pools(_as_the_game_sees(request).what))
    if not is_notation(request.what):
        return False
    # What looks like a label may be the game's own too: `(strength) d6`.
    bare = _without_comment(request)
    return not (rules.claims(_without_label(bare)) or rules.claims(bare))


def _hint(table: Table[Any], request: RollRequest, expressions: Sequence[Expression]) -> str:
    habit = next((each.hint for each in expressions if each.hint), "")
    return f"{habit} {table.game.rolls.hint(_as_the_game_sees(request))}".strip()


def notation_in(table: Table[Any], request: RollRequest) -> Sequence[Expression]:
    """Empty if the request is for the game's own reader."""
    if not is_plain_notation(table, request):
        return ()
    if request.split:
        raise Refusal("Only a pool can be split. Leave out split, and put ; between the rolls.")
    return read(request.what, request.difficulty, request.modifier)


def _dice_in(expressions: Sequence[Expression]) -> int:
    return sum(each.dice for each in expressions)


def _pool_dice(table: Table[Any], roller: Character[Any], request: RollRequest) -> int:
    return read_by(partial(table.game.rolls.dice, table, roller), table, request)


def check_for(rollers: Sequence[Character[Any]], table: Table[Any], request: RollRequest) -> None:
    """A group shares one command's dice, so refuse before the first of them rolls."""
    if expressions := notation_in(table, request):
        check_dice(len(rollers) * _dice_in(expressions))
    elif len(rollers) > 1:
        check_dice(sum(_pool_dice(table, each, request) for each in rollers))


def _written_out(expressions: Sequence[Expression]) -> str:
    return "; ".join(f"{spelled(each)} {each.comment}".strip() for each in expressions)


def written_in(table: Table[Any], request: RollRequest) -> RollRequest:
    """For showing: notation as it was understood, its difficulty and modifier included."""
    if not (expressions := notation_in(table, request)):
        return request
    understood = {"what": _written_out(expressions), "difficulty": None, "modifier": 0}
    return request.model_copy(update=understood)


def thrown(roller: Roller, expression: Expression) -> NotationRoll:
    target = expression.target
    throws = (roller.roll(expression.node) for _ in range(expression.repeats))
    return NotationRoll(
        notation=spelled(expression),
        meaning=explained(expression),
        counts_successes=expression.counts_successes,
        note=expression.comment,
        throws=tuple(
            Throw(
                total=total, working=tuple(steps), passed=target.met_by(total) if target else None
            )
            for total, steps in throws
        ),
    )


def roll(
    play: Play[Any],
    character: Character[Any] | None,
    request: RollRequest,
    expressions: Sequence[Expression],
) -> NotationRolled:
    """The limits on dice are shared with the notation that this move has already told of."""
    earlier = [e for e in (*play.events, *play.private_events) if isinstance(e, NotationRolled)]
    check_dice(_dice_in(expressions) + sum(each.dice for each in earlier))
    roller = Roller(play.dice, extra_dice=(spent := sum(each.extra_dice for each in earlier)))
    rolls = tuple(thrown(roller, each) for each in expressions)
    return NotationRolled(
        character=character.id if character else None,
        name=character.name if character else "",
        rolls=rolls,
        dice=_dice_in(expressions),
        extra_dice=roller.extra_dice - spent,
        cut_off=roller.cut_off,
        note=request.note,
        hint=_hint(play.table, request, expressions),
    )


def odds(
    table: Table[Any],
    character: Character[Any] | None,
    request: RollRequest,
    expressions: Sequence[Expression],
) -> Odds:
    expression, *others = expressions
    if others:
        raise Refusal("I can't work out the odds of several rolls at once. Ask for one at a time.")
    spread, target = spread_of(expression.node), expression.target
    chances = []
    if target:
        chances.append(("Success", chance_to_meet(target, expression, spread)))
    elif expression.counts_successes:
        chances.append(("At least one success", chance_to_meet(Target("≥", 1), expression, spread)))
    average = average_of(expression, spread)
    notes = [
        ", ".join(explained(expression)).capitalize(),
        f"Average {float(average):.2f}".rstrip("0").rstrip(".").replace("-", "−"),
        f"These are the odds of each of the {expression.repeats} rolls" * (expression.repeats > 1),
        _hint(table, request, expressions).rstrip("."),
    ]
    unit = "successes" if expression.counts_successes else "total"
    note = " ".join(f"{each}." for each in notes if each)
    who = f"{character.name} · " if character else ""
    return Odds(who + _written_out(expressions), chances, spread, unit, note)
