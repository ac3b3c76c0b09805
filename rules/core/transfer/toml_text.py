"""TOML that people write: its syntax, and what is wrong with a shape, in plain words."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

import tomli_w
from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails, to_jsonable_python

from rules.core.transfer.formats import is_json
from rules.core.transfer.limits import DEEPEST
from rules.names import did_you_mean
from rules.refusal import Refusal
from rules.text import listed, one_line, paragraphs, quoted

_FENCE = re.compile(r"\A\s*```(?:toml)?[ \t]*$|^```\s*\Z", re.IGNORECASE | re.MULTILINE)
_WHERE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_TOO_DEEP = f"That file is nested over {DEEPEST} levels deep, which is more than any needs."

_INNER_QUOTE = 'If a text has a quotation mark inside it, use triple quotes: """Say "hi" now""".'
# What a line may hold, by tomllib's words for what is wrong with it, and what to say instead.
_SLIPS = (
    ("Expected newline", r"""= *(?:"[^"]*"[^"]*"|'[^']*'[^']*')""", _INNER_QUOTE),
    ("Unclosed", r"""^(?:[^"]*"[^"]*")+?(?:[^\s,\]}]|[^"]*"[^"]*$)|\w'\w[^"']*'""", _INNER_QUOTE),
    ("", "(?:^|[=,.[{])\\s*[“”„‘’]", 'It has curly quotes. Retype them as straight ones: ".'),
    ("", "[\u00a0\u202f\u200b\u3000]", "It has an invisible or no-break space. Retype its spaces."),
    ("twice|overwrite|Duplicate|redefine", "", "That name or key is given twice. Keep one."),
    ("Unescaped|hex value", "", "In quotes, write a backslash twice."),
    ("Unterminated", "", "A text's quotes are never closed."),
    ("Illegal character '.n'", "", 'Close its quotes. A text of several lines takes three: """.'),
    (
        "Expected '='",
        r"^\s*\w+[ '’]\w[^=:]*=",
        'A key with spaces goes in quotes: "Two words" = 1.',
    ),
    ("Expected '='", "", 'A line is key = value, as in title = "The gate". A comment starts #.'),
    ("Expected ']", "", "A heading is like [part.name]. A name with spaces goes in quotes."),
    ("Invalid value", "", "Put a text in quotes, and write true and false in small letters."),
    ("Unclosed|initial character", "", "A comma or bracket is amiss. Keep a { } on one line."),
)
_WANTED = {
    "string": "a text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "tuple": "a list in [ ]",
    "list": "a list in [ ]",
    "dict": "a table of keys",
    "model": "a table of keys",
}
_WRONG = {
    "missing": "It is missing.",
    "string_too_short": "It is empty.",
    "string_too_long": "It can be {max_length:,} characters at most.",
    "too_short": "It needs at least {min_length}.",
    "too_long": "It can have {max_length:,} at most.",
    "greater_than_equal": "The least is {ge:,}.",
    "less_than_equal": "The most is {le:,}.",
    "literal_error": "It must be {expected}.",
}


def _syntax_error(text: str, error: tomllib.TOMLDecodeError) -> Refusal:
    found = _WHERE.search(said := str(error))
    number = int(found[1]) if found and found[1] else 0
    line = text.split("\n")[number - 1] if number else ""
    slips = (why for words, held, why in _SLIPS if re.search(words, said) and re.search(held, line))
    why = next(slips, f"{one_line(_WHERE.sub('', said))[:100]}.")
    where = f"at line {number}, {quoted(line)}" if number else "by its end"
    return Refusal(f"That file's TOML goes wrong {where}. {why}")


def _cleaned(value: Any, key: str = "", depth: int = 0) -> Any:
    """Without control codes, or the line ends around a text. A plan's indents are its squares."""
    if depth > DEEPEST:
        raise Refusal(_TOO_DEEP)
    if isinstance(value, dict):
        return {name: _cleaned(each, name, depth + 1) for name, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each, "", depth + 1) for each in value]
    return paragraphs(value) if isinstance(value, str) and key != "plan" else value


def parsed(text: str, what: str, newest: int) -> dict[str, Any]:
    """Less its `format`, which can be up to `newest`. `what` is like "an adventure"."""
    if is_json(text[:200]):
        raise Refusal(
            f"That file is JSON, and {what} is TOML. For one of Heropool's other exports, "
            "use /campaign import or /character import."
        )
    text = _FENCE.sub(lambda fence: "\n" * fence[0].count("\n"), re.sub("\r\n?", "\n", text))
    try:
        fields: dict[str, Any] = _cleaned(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(text, error) from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError:
        raise Refusal("A number in that file is far too long.") from None
    if type(version := fields.pop("format", newest)) is not int or version < 1:
        raise Refusal(f"That file's format is no whole number. Write format = {newest}, unquoted.")
    if version > newest:
        raise Refusal(
            f"That file is from a newer Heropool, and this one reads format {newest}. "
            "Ask whoever hosts this bot to upgrade it."
        )
    return fields


def _models_in(hint: Any) -> Iterator[type[BaseModel]]:
    if isinstance(hint, type(BaseModel)):
        yield hint
    for each in get_args(hint):
        yield from _models_in(each)


def _unknown_key(model: type[BaseModel], path: tuple[int | str, ...]) -> str:
    inner = model
    for part in path[:-1]:
        field = inner.model_fields.get(str(part))
        inner = next(_models_in(field.annotation), inner) if field else inner
    if inner is not model and path[-1] in model.model_fields:
        return (
            f"It belongs to the table above. Move it up, before the first {quoted(str(path[0]))}."
        )
    known = inner.model_fields
    hint = did_you_mean(str(path[-1]), known) or f" There can be {listed(known, 'or', most=25)}."
    return f"There is no such key.{hint}"


def _wrong(model: type[BaseModel], error: ErrorDetails) -> str:
    kind = error["type"]
    if kind == "extra_forbidden":
        return _unknown_key(model, error["loc"])
    if kind in _WRONG:
        return _WRONG[kind].format(**error.get("ctx", {}))
    wanted = _WANTED.get(kind.partition("_")[0]) if kind.endswith(("_type", "_parsing")) else ""
    return f"It must be {wanted}." if wanted else "That value doesn't belong there."


def misshapen(model: type[BaseModel], error: ValidationError) -> Iterator[tuple[str, str]]:
    """Each key, such as `npcs 2, count`, with what is wrong there."""
    errors = error.errors(include_url=False, include_input=False)
    for each in errors:
        path = each["loc"]
        # A list whose entries are at fault is reported as too short besides.
        if not any(path == e["loc"][: len(path)] != e["loc"] for e in errors[:100]):
            key = "".join(f" {e + 1}" if isinstance(e, int) else f", {e}" for e in path)
            yield key.lstrip(", "), _wrong(model, each)


def _goes_without_saying(field: FieldInfo, value: object) -> bool:
    """But not a lone literal, which tells the members of a union apart."""
    is_tag = get_origin(field.annotation) is Literal and len(get_args(field.annotation)) == 1
    return not is_tag and value == field.get_default(call_default_factory=True)


def lean(value: Any) -> Any:
    """As plain data, without the defaults."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        return {key: lean(e) for key, e in value if not _goes_without_saying(fields[key], e)}
    if isinstance(value, dict):
        return {str(key): lean(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(lean, value))
    return to_jsonable_python(value)


def written(fields: dict[str, Any], version: int) -> str:
    return tomli_w.dumps({"format": version} | fields, multiline_strings=True, indent=2)
