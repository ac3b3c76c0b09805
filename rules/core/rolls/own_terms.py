"""A roll that is the game's own: parted from its note, and refused in the right words."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from rules.core.game import RollRequest
from rules.core.table import Table
from rules.notation.notes import note_apart
from rules.refusal import Refusal
from rules.text import plain, quoted

T = TypeVar("T")

_SUM = re.compile(r"[-+ \d]+")
_SIDED_DIE = re.compile(r"(?<![^\W\d])d(?:\d|%|f\b|\()|\ddf|\)d", re.IGNORECASE)
_POOL = re.compile(r"\d+ ?d(?:ice)?(?![^\W\d])", re.IGNORECASE)
_FIGURES = r"(?:[-+& \d]|(?<=\d) ?d(?:ice)?|versus|vs\.?|v|against)"
_ONLY_POOLS = re.compile(rf"{_FIGURES}+", re.IGNORECASE)
_NO_NAME = re.compile(r"(?=.*[\dd])[\W\ddk]+|\d*d[a-z]?[!<>].*|\d+d[a-z]", re.IGNORECASE)
# Dice Maiden's short names for other games' rolls.
_ALIAS = re.compile(
    r"(?:\d+(?:cod|wod|wh|yz|hs)\w{0,2}|(?:sr|sp|ex|ed|dd|snm|cod|i?e)\d\w*|dndstats)(?!\w)",
    re.IGNORECASE,
)


def is_sum_of_pools(text: str) -> bool:
    return bool(_SUM.fullmatch(text))


def sum_hint(request: RollRequest) -> str:
    """For a game in which `1+1` is two dice."""
    text = plain(request.what)
    if request.difficulty is None and is_sum_of_pools(text) and re.search(r"\d ?[-+]", text):
        return f"That is a pool of dice, not a sum. For the arithmetic, type ({text})."
    return ""


def _looks_like_dice(table: Table[Any], request: RollRequest) -> bool:
    """And not like any that the game itself rolls, of which its own refusal says more."""
    rules, text = table.game.rolls, request.what
    if rules.claims(request) or (rules.bare_pool and _ONLY_POOLS.fullmatch(text)):
        return False
    if _SIDED_DIE.search(text) or _NO_NAME.fullmatch(text) or _ALIAS.match(text):
        return True
    terms = (each.strip() for each in text.split("+"))
    if rules.bare_pool:
        return any(_POOL.match(term) and not _ONLY_POOLS.fullmatch(term) for term in terms)
    return any(map(_POOL.match, terms))


def _not_dice(table: Table[Any], text: str) -> Refusal:
    pool = table.game.rolls.bare_pool
    return Refusal(
        f"I can't read {quoted(text)} as dice. Plain dice come first, have sides, and take only "
        "numbers, as in 2d6+3 or 4d6k3. Put any words after #."
        + f" Such dice are not a pool, which looks like {pool}."
        * bool(pool)
    )


def read_by(reader: Callable[[RollRequest], T], table: Table[Any], request: RollRequest) -> T:
    """The whole text is tried first, as a name on a sheet may hold anything: `3D Printing`."""
    try:
        return reader(request)
    except Refusal as refusal:
        trouble = refusal
    roll, note = note_apart(request.what, bare=bool(table.game.rolls.bare_pool))
    note = " · ".join(filter(None, [request.note, note]))
    bare = request.model_copy(update={"what": roll, "note": note})
    if roll and roll != request.what:
        try:
            return reader(bare)
        except Refusal as refusal:
            trouble = refusal
    raise _not_dice(table, roll) if _looks_like_dice(table, bare) else trouble
