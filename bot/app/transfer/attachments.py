"""How big an attached file may be, and its bytes as text."""

from math import inf

from charset_normalizer import from_bytes

from rules.refusal import Refusal

KB, MB = 1024, 1024**2
# A bot may attach 10 MB.
CAMPAIGN_BYTES, CHARACTER_BYTES = 8 * MB, 256 * KB
ADVENTURE_BYTES, RULES_BYTES = 8 * MB, 512 * KB

# ASCII is part of UTF-8, but the library settles early on UTF-8 only once it has tried both.
_ENCODINGS = [
    *("ascii", "utf_8", "cp1252"),
    *("utf_16", "utf_16_le", "utf_16_be"),
    *("utf_32", "utf_32_le", "utf_32_be"),
]
# Enough to tell UTF-16 from the rest. With more, a user's words could sway the choice: in a short
# sheet, a Russian name looks like wrongly decoded text.
_BYTES_JUDGED = 16
_DOCUMENTS = (b"%PDF", b"{\\rtf")
# What some old Windows programs end a file with.
_END_MARK = "\x1a"


def in_units(size: int) -> str:
    return f"{size // MB} MB" if size >= MB else f"{size // KB} KB"


def require_size(size: int, most: int) -> None:
    if size > most:
        raise Refusal(
            f"That file is over {in_units(most)}, which is the most that this command reads. "
            "Check that it is the right file."
        )


def decoded(data: bytes) -> str:
    match = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=_BYTES_JUDGED,
        # A name full of emoji looks like noise, and is still text.
        threshold=inf,
        # Or a note that says "coding: cp1252" would be believed.
        preemptive_behaviour=False,
    ).best()
    if match is None or data.startswith(_DOCUMENTS) or "\0" in str(match):
        raise Refusal(
            "That is not a text file. Save it as plain text, or use a file that Heropool exported."
        )
    return str(match).lstrip("\ufeff").rstrip(_END_MARK)
