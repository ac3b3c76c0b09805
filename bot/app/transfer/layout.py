"""The bytes of an export."""

import json
from collections.abc import Collection, Iterable, Sequence
from itertools import islice

from bot.app.transfer.attachments import CAMPAIGN_BYTES, in_units
from rules.core.model import Value
from rules.core.transfer.campaigns import counted_records
from rules.core.transfer.formats import CampaignFile, CharacterFile, FiledEntry, FiledPicture
from rules.core.transfer.limits import MOST_DOCUMENTS, MOST_LOGGED
from rules.refusal import Refusal


def character_bytes(file: CharacterFile) -> bytes:
    return file.model_dump_json(indent=2).encode() + b"\n"


def _laid_out(file: CampaignFile, **lists: Sequence[bytes]) -> bytes:
    """A line for each document, move and picture: short, and still easy to search."""
    head = file.model_dump(exclude=set(lists))
    rows = [
        f'"{key}": {json.dumps(value, ensure_ascii=False)}'.encode() for key, value in head.items()
    ]
    rows += [b'"%s": [\n%s\n]' % (key.encode(), b",\n".join(items)) for key, items in lists.items()]
    return b"{\n%s\n}\n" % b",\n".join(rows)


def _size(rows: Iterable[bytes]) -> int:
    return sum(len(row) + len(b",\n") for row in rows)


def _fitting(items: Iterable[Value], room: int) -> list[bytes]:
    kept = []
    for each in items:
        row = each.model_dump_json(exclude_defaults=True).encode()
        if (room := room - _size([row])) < 0:
            break
        kept.append(row)
    return kept


def campaign_bytes(
    file: CampaignFile,
    newest_first: Iterable[FiledEntry],
    logged: int,
    pictures: Sequence[FiledPicture] = (),
    needed: Collection[str] = (),
) -> tuple[bytes, int, int]:
    """With the newest moves that fit. Also gives how many moves and pictures it holds.

    Pictures are sure of a quarter of the room, and have whatever the log does not need. Those
    that are `needed` must be first in the list, and are sure of their room.
    """
    documents = [each.model_dump_json().encode() for each in file.documents]
    file = file.model_copy(update={"log_left_out": logged})
    bare = _laid_out(file, documents=documents, log=[], pictures=[])
    if (room := CAMPAIGN_BYTES - len(bare)) < 0 or counted_records(file) > MOST_DOCUMENTS:
        raise Refusal(
            f"An export holds {in_units(CAMPAIGN_BYTES)} and {MOST_DOCUMENTS:,} records at most, "
            "and this campaign is bigger. /npc remove and /note delete make room."
        )
    first = _fitting((each for each in pictures if each.key in needed), room)
    reserved = max(_size(first), _size(_fitting(pictures, room // 4)))
    log = _fitting(islice(newest_first, MOST_LOGGED), room - reserved)
    shown = _fitting(pictures, room - _size(log))
    file = file.model_copy(update={"log_left_out": logged - len(log)})
    return _laid_out(file, documents=documents, log=log[::-1], pictures=shown), len(log), len(shown)
