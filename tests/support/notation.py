"""What must hold for any text at all, shared by the property tests and the fuzzer."""

import re
from contextlib import suppress

from bot.ui.kit.text import MESSAGE_LENGTH, length
from bot.ui.kit.wording import every_die, markdown, words
from rules.core.engine import run
from rules.core.game import RollRequest
from rules.core.model import Event
from rules.core.play import Actor
from rules.core.rolls.moves import Roll, odds_of
from rules.core.rolls.notation import NotationRolled
from rules.core.table import State, Table
from rules.dice import RecordedDice
from rules.games import DEFAULT_GAME
from rules.notation.notes import described_roll, inline_roll
from rules.notation.typed import is_arithmetic, tidied
from rules.refusal import Refusal
from tests.support.dice import SeededDice

import bot.ui.screens.results  # isort: skip # noqa: F401 (registers words)

PIECES = (
    *("d", "D", "d6", "d20", "1d20", "4d6", "5d10", "d%", "dF", "0", "1", "2", "3", "10", "999"),
    *("k", "kh", "kl", "dl", "dh", "!", "e", "r", "rr", "ro", "t", "x", "adv", "dis", " vs "),
    *("+", "-", "*", "/", "(", ")", ">=", "<", "=", ";", ",", "&", "#", " ", " ", " hit"),
    *(
        "{",
        "}",
        "{1d8,",
        "1d6}",
        "[",
        "]",
        "[fire]",
        "(Hit) ",
        "Hit: ",
        "/r ",
        "3#",
        "6 ",
        " ! ",
        "//",
    ),
    *("!!", "ie", "eo", "ir", "mi", "ma", "f", "pl", "5d", " i"),
    *("max(", "min(", "floor(", "ceil(", "round(", "/2)", "(2)", "(1-1)"),
    *("\u2212", "×", "≥", "²", "٣", "\u200b", "\u212a", "\u017f", "\u0130", "1000000"),
)
_WORKED_OUT = re.compile(r"\) ?d", re.IGNORECASE)
_EMPTY = State(DEFAULT_GAME, gm=0)


def check_roll(request):
    """It is refused with no die rolled, or gives a result that can be stored and shown."""
    dice = RecordedDice(SeededDice(request.what.encode(errors="replace")))
    try:
        (event,) = run(Roll(request=request), _EMPTY, Actor(1, 1), dice).events
    except Refusal:
        assert not dice.rolled
        return None
    if isinstance(event, NotationRolled):
        assert event.dice + event.extra_dice == len(dice.rolled) <= 2000
        # A number of dice that is worked out may come to none.
        assert (
            dice.rolled or is_arithmetic(request.what) or _WORKED_OUT.search(tidied(request.what))
        )
    assert Event.restore(event.stored()) == event
    for text in (markdown(words(event)), markdown(every_die(event))):
        assert max(map(length, text.split("\n"))) <= MESSAGE_LENGTH
    return event


def check_any_text(text, **options):
    """Also, where there are odds, they add up to 1 and allow what was rolled."""
    request = RollRequest(what=text, **options)
    event = check_roll(request)
    with suppress(Refusal):
        spread = odds_of(Table(_EMPTY), 1, "", request).spread
        assert not spread or sum(spread.values()) == 1
        if isinstance(event, NotationRolled) and not event.cut_off:
            assert all(throw.total in spread for throw in event.rolls[0].throws)
    return event


def check_any_deed(text):
    """Parting a roll from its words is refused, or leaves nothing longer than it was given."""
    with suppress(Refusal):
        roll, _ = inline_roll(text) or described_roll(text, bare=True)
        assert len(roll) <= max(len(text), len(tidied(text)))
