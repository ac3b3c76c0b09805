"""How much a file may hold. Each is far above real use, and is stated in the manual."""

from rules.refusal import Refusal

KB, MB = 1024, 1024**2
# A bot may attach 10 MB.
CAMPAIGN_BYTES, CHARACTER_BYTES = 8 * MB, 256 * KB
DEEPEST = 32
MOST_DOCUMENTS, MOST_LOGGED = 5000, 20_000
MOST_LINES, LONGEST_LINE = 300, 2000

LONGEST_TEXT = 4000
HIGHEST_ID = 10**6
# Room for money, and for a time in seconds.
HIGHEST_NUMBER = 10**12
# What the database holds, which takes in Discord's ids.
HIGHEST_STORED = 2**63 - 1
# In Unix seconds. Much later, and it is no longer a date.
LATEST_TIME = 10**11


def in_units(size: int) -> str:
    return f"{size // MB} MB" if size >= MB else f"{size // KB} KB"


def require_size(size: int, most: int) -> None:
    if size > most:
        raise Refusal(
            f"That file is over {in_units(most)}, which is the most that this command reads. "
            "Check that it is the right file."
        )
