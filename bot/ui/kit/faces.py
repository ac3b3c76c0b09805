"""The dice of a roll of notation, with its arithmetic: `[6 5 ~~1~~] + 2`."""

from bot.ui.kit.text import number
from rules.core.rolls.notation import Throw
from rules.notation.rolling import Die, Step

# Each ends with what joins it to the next.
_MARKS = {
    "kept": "{} ",
    "success": "{}✓ ",
    "failure": "{}✗ ",
    "dropped": "~~{}~~ ",
    "re-rolled": "~~{}~~↻ ",
    "replaced": "~~{}~~→",
    "part": "{}=",
}


def _die(die: Die) -> str:
    mark = "{}+" if die.fate == "part" and die.exploded else _MARKS[die.fate]
    return mark.format(number(die.face) + "!" * die.exploded)


def _step(step: Step, most: int | None) -> str:
    if isinstance(step, str):
        return step
    shown = step[:most]
    rest = f"… {len(step) - len(shown)} more" * (len(shown) < len(step))
    return f"[{''.join([*map(_die, shown), rest]).strip()}]"


def faces(throw: Throw, most: int | None = None) -> str:
    """With `most` dice shown of each handful."""
    return "".join(_step(step, most) for step in throw.working)
