"""Something else: words, a roll, or both, as in `Tip it over [[str vs 7]]`."""

from contextlib import suppress

from rules.heavy_ordnance.rolling.terms import looks_like_a_roll, read_pool
from rules.heavy_ordnance.state.rulebook import Rulebook
from rules.heavy_ordnance.state.sheet import Person
from rules.notation.notes import Noted, described_roll, inline_roll
from rules.refusal import Refusal


def described(book: Rulebook, what: str, person: Person) -> Noted | None:
    """None for words alone, and for a roll alone."""
    if inline := inline_roll(what):
        return inline
    # A name on the sheet may look like a label or a note.
    with suppress(Refusal):
        if looks_like_a_roll(book, what, person) and read_pool(book, what, person):
            return None
    stunt = described_roll(what, bare=True)
    is_a_roll = all(looks_like_a_roll(book, each.strip(), person) for each in stunt.roll.split("&"))
    return stunt if stunt.note and stunt.roll and is_a_roll else None


def written(roll: str, deed: str) -> str:
    return f"{deed} [[{roll}]]".strip()
