"""A scene's keys as the text of a form's boxes, and back again."""

import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from rules.core.model import Value
from rules.core.scenes.script import Award, Check, Choice, Handout, Npcs, Script, Stock
from rules.names import valid_name
from rules.refusal import Refusal
from rules.text import PROSE_LENGTH, long_text, one_line, plain, whole_number

V = TypeVar("V", bound=Value)

CHANGED = "That has been changed since. /scene edit shows the scene as it is now."


class Part(NamedTuple):
    """One of a scene's lists."""

    model: type[Value]
    # What the things in it are called.
    plural: str


PARTS = {
    "handouts": Part(Handout, "handouts"),
    "npcs": Part(Npcs, "groups of NPCs"),
    "kit": Part(Stock, "kinds of kit"),
    "rolls": Part(Check, "rolls and tasks"),
    "awards": Part(Award, "awards"),
    "choices": Part(Choice, "choices"),
}
# The keys, of a scene or a choice, that name another scene.
LINKS = ("next", "failure", "flight", "to")
_CALLED = {
    "monster": "The template",
    "at": "The list of places",
    "ways": "The list of rolls",
    "goal": "The number of successes",
    "tries": "The number of tries",
    "clips": "The number of clips",
    "points": "The number of points",
    "to": "The name of the scene that it leads to",
    "next": "The name of the next scene",
    "failure": "The name of the scene after a failure",
}
_BOUNDS = {
    "missing": "can't be empty",
    "too_short": "can't be empty",
    "string_too_short": "can't be empty",
    "string_too_long": "can be {max_length} characters at most",
    "too_long": "can hold {max_length} at most",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "can be {le:,} at most",
}


def part_called(key: str) -> Part:
    if key not in PARTS:
        raise Refusal(CHANGED)
    return PARTS[key]


def _limit(model: type[Value], key: str) -> int:
    limits = (getattr(each, "max_length", 0) for each in model.model_fields[key].metadata)
    return max(limits, default=0)


def most_of(part: str) -> int:
    return _limit(Script, part)


def require_room(script: Script, part: str, more: int = 1) -> None:
    if len(getattr(script, part)) + more > most_of(part):
        most = f"{most_of(part)} {part_called(part).plural}"
        raise Refusal(f"A scene holds {most} at most. Remove one, or go on in another scene.")


def is_prose(model: type[Value], key: str) -> bool:
    return _limit(model, key) == PROSE_LENGTH


def tag_of(place: int, item: Value) -> str:
    """What a button holds for one of a list, so that an old card can't change its neighbour."""
    return f"{place}.{zlib.crc32(item.model_dump_json().encode()):x}"


def place_of(script: Script, part: str, tag: str) -> int:
    part_called(part)
    for place, item in enumerate(getattr(script, part)):
        if tag_of(place, item) == tag:
            return place
    raise Refusal(CHANGED)


def shown(item: Value, key: str) -> str:
    value = getattr(item, key)
    if key == "ways":
        return "\n".join(f"{e.label}: {e.roll}" if e.label else e.roll for e in value)
    return ", ".join(value) if key == "at" else str(value)


def _called(key: str) -> str:
    return _CALLED.get(key, f"The {key}")


def _way(row: str) -> dict[str, str]:
    label, _, roll = row.rpartition(":")
    if not plain(roll):
        raise Refusal("Each line is a roll, perhaps after a label and a colon. One has no roll.")
    return {"roll": plain(roll), "label": one_line(label)}


def _read(model: type[Value], key: str, typed: str) -> Any:
    field = model.model_fields[key]
    if key == "ways":
        return [_way(row) for row in typed.splitlines() if plain(row)]
    if key == "at":
        return [plain(each) for each in typed.split(",") if plain(each)]
    if field.annotation is int:
        return whole_number(typed, _called(key)) if plain(typed) else field.default
    if is_prose(model, key):
        return long_text(typed, "A box")
    if field.is_required() and not one_line(typed):
        raise Refusal(f"{_called(key)} can't be empty.")
    # These become the names of characters, notes and items, which have a rule of their own.
    is_a_name = (model, key) in ((Npcs, "name"), (Handout, "title"), (Stock, "item"))
    return valid_name(typed) if is_a_name and one_line(typed) else one_line(typed)


def filled(model: type[V], old: V | None, typed: Mapping[str, str]) -> V:
    """Every key that has no box, or whose box is as it was shown, stays as it is."""
    if not set(typed) <= set(model.model_fields):
        raise Refusal(CHANGED)
    new = {k: _read(model, k, e) for k, e in typed.items() if not (old and shown(old, k) == e)}
    try:
        return model.model_validate({**dict(old or {}), **new})
    except ValidationError as error:
        first = error.errors()[0]
        key = next(each for each in reversed(first["loc"]) if isinstance(each, str))
        why = _BOUNDS.get(first["type"], "can't be that").format(**first.get("ctx", {}))
        raise Refusal(f"{_called(key)} {why}.") from None
