"""Plain dice in words: what was understood, the total, then the dice."""

from textwrap import wrap

from bot.ui.kit.faces import faces
from bot.ui.kit.text import MESSAGE_LENGTH, clip, dotted, escape, length, number
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import (
    Aside,
    Faces,
    Wording,
    Working,
    buttons,
    every_die,
    every_die_button,
    in_short,
    markdown,
    sentences,
    words,
)
from rules.core.rolls.notation import NotationRoll, NotationRolled, Throw
from rules.notation.limits import MOST_EXTRA_DICE
from rules.text import listed

# A result may follow a line of its own, such as the one that reveals it.
_ROOM = MESSAGE_LENGTH - 100
# The dice to show of each handful, tried in turn until the message fits.
_SHORTENINGS = (200, 100, 50, 20, 10, 5, 2, 0)


def _result(roll: NotationRoll, throw: Throw) -> str:
    unit = (" success" if throw.total == 1 else " successes") * roll.counts_successes
    verdict = {None: "", True: " (success)", False: " (failure)"}[throw.passed]
    if throw.band:
        return f"**{number(throw.total)}{unit}: {escape(throw.band)}**"
    return f"**{number(throw.total)}{unit}**{verdict}"


def _throw_rows(roll: NotationRoll, throw: Throw, most: int | None) -> Wording:
    result = _result(roll, throw)
    working = "" if most == 0 else faces(throw, most)
    if len(roll.throws) > 1:
        return wrap(dotted([result, working]), _ROOM)
    return [*wrap(result, _ROOM), *map(Faces, wrap(working, _ROOM))]


def _wording(event: NotationRolled, most: int | None) -> Wording:
    rows: list[Wording] = []
    for index, roll in enumerate(event.rolls):
        who, note = ("", "") if index else (event.name, event.note)
        rows.append(f"🎲 {dotted([escape(who), roll.notation, escape(roll.note), escape(note)])}")
        rows += [_throw_rows(roll, throw, most) for throw in roll.throws]
        rows.append(Working(", ".join(roll.meaning).capitalize()) if roll.meaning else "")
    cut_off = f"Cut off: the limit is {MOST_EXTRA_DICE:,} dice from explosions and re-rolls."
    left_out = Aside("Shortened to fit. The totals count every die.")
    hint = Aside(escape(event.hint)) if event.hint else ""
    return [*rows, cut_off * event.cut_off, "" if most is None else left_out, hint]


@every_die.register
def _in_full(event: NotationRolled) -> Wording:
    return _wording(event, None)


@words.register
def _rolled(event: NotationRolled) -> Wording:
    for most in (None, *_SHORTENINGS):
        if length(markdown(wording := _wording(event, most))) <= _ROOM:
            break
    return wording


@buttons.register
def _more_button(event: NotationRolled, entry: int) -> list[Button]:
    return [every_die_button(entry)] * (length(markdown(_in_full(event))) > _ROOM)


@in_short.register
def _in_short(event: NotationRolled) -> str:
    def told(roll: NotationRoll) -> str:
        notes = listed(escape(e.replace(" · ", ", ")) for e in (roll.note, event.note) if e)
        results = listed(_result(roll, throw) for throw in roll.throws)
        return f"{clip(roll.notation, 100)}{notes and f' ({notes})'}: {results}"

    who = f"{escape(event.name)} rolls " if event.name else ""
    return sentences([f"🎲 {who}{'; '.join(map(told, event.rolls))}"])
