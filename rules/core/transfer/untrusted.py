"""Reading JSON that anyone may have written."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from rules.core.transfer.limits import DEEPEST, HIGHEST_NUMBER, LONGEST_TEXT
from rules.refusal import Refusal
from rules.text import one_line, paragraphs, quoted

M = TypeVar("M", bound=BaseModel)

_TOO_DEEP = f"That file is nested over {DEEPEST} levels deep, which no export is. Export it again."


class BadFile(Refusal):
    def __init__(self, fault: str) -> None:
        super().__init__(f"That file can't be imported. {fault} Mend that, or export it again.")
        self.fault = fault


def require(sound: object, fault: str) -> None:
    if not sound:
        raise BadFile(fault)


@contextmanager
def checking(what: str) -> Iterator[None]:
    """Says which part of the file a refusal by the rules is about."""
    try:
        yield
    except BadFile:
        raise
    except Refusal as refusal:
        raise BadFile(f"In {what}: {refusal}") from None


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BadFile(f"It gives {quoted(key)} twice in one place.")
        found[key] = value
    return found


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return paragraphs(text) if "\n" in text else one_line(text)


def _cleaned(value: Any, depth: int) -> Any:
    """Without the control codes that nothing typed into Discord can bring in."""
    if depth > DEEPEST:
        raise Refusal(_TOO_DEEP)
    if isinstance(value, dict):
        return {_printable(key): _cleaned(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each, depth + 1) for each in value]
    require(not isinstance(value, float) or math.isfinite(value), "A number in it is endless.")
    return _printable(value) if isinstance(value, str) else value


def parsed(text: str) -> Any:
    try:
        return _cleaned(json.loads(text, object_pairs_hook=_once_each), 0)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadFile(f"Its JSON breaks off or goes wrong at {where}.") from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError:
        raise BadFile("A number in it is far too long.") from None


def validated(model: type[M], value: object, what: str) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        place = quoted(".".join(map(str, first["loc"]))) if first["loc"] else "the whole"
        fault = {
            "missing": "is missing",
            "extra_forbidden": "is unknown, and may be from a newer Heropool",
        }.get(first["type"], "has a value that doesn't belong there")
        raise BadFile(f"In {what}, {place} {fault}.") from None
    except LookupError as error:
        # A model may look a name up in its game's tables.
        raise BadFile(f"In {what}, {quoted(str(error.args[0]))} is unknown.") from None


def parts(value: Any) -> Iterator[Any]:
    """A value and all that is inside it, a mapping's keys included."""
    waiting = [value]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, str | int | None):
            continue
        if isinstance(part, dict):
            waiting += [*part, *part.values()]
        elif isinstance(part, list | tuple | set | frozenset):
            waiting += part
        elif isinstance(part, BaseModel):
            waiting += vars(part).values()


def require_bounded(value: object, what: str, highest: int = HIGHEST_NUMBER) -> None:
    """For a model that has been read, since reading turns "99" into 99."""
    for part in parts(value):
        if isinstance(part, int | float) and abs(part) > highest:
            raise BadFile(f"In {what}, a number is over {highest:,}.")
        if isinstance(part, str) and len(part) > LONGEST_TEXT:
            raise BadFile(f"In {what}, a text is over {LONGEST_TEXT:,} characters long.")
