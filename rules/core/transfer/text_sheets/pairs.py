"""The fields and values in one line, such as `Name: Robin, Muscle 3 Agility 2`."""

import re
from collections.abc import Iterator
from itertools import islice

from rules.core.characters.moves import NAME_FIELD
from rules.core.hooks.file_rules import Said, Statement
from rules.core.transfer.text_sheets.labels import NOTES, Labels, bare, starts_with_number
from rules.core.transfer.text_sheets.markup import has_words
from rules.text import quoted

# Where a value may start: after a colon, or at a number. Brackets are passed over.
_VALUE_STARTS = re.compile(
    r"(?P<colon> ?[:=\uff1a] ?)"
    r"|(?<=[^\s\d,;|/])(?: [-–—] | ?\.{2,} ?| )(?=\$?[+\-−]?\d|\([+\-−]?\d+\))"
    r"|(?P<brackets>\([^()]*\))"
)
_SEPARATOR = re.compile(r"[,;|•·]| [/–—-] | and ")
_NUMBER = re.compile(r"\(?\$?[+\-−]?\d[\d./]*\)?(?: ?(?:d|pips?)\b)?(?: ?\([^()]*\))?", re.I)
_NUMBER_FIRST = re.compile(r"([+\-−]?\d+) (\D+)")
_EDGES = " ,;|•·_"
_TRAILING = re.compile(r"(?: [/–—-]| and)$")
_LONGEST_LABEL, _MOST_IN_A_LINE = 4, 100


def _value(text: str) -> str:
    return _TRAILING.sub("", text.strip(_EDGES))


def _known_ending(labels: Labels, text: str) -> int | None:
    starts = [word.start() for word in re.finditer(r"[^\s,;|]+", text)][-_LONGEST_LABEL:]
    return next((at for at in starts if text[at].isalpha() and labels.key(text[at:])), None)


def _label_in_list(labels: Labels, text: str, colon: bool, after: str) -> int | None:
    """A list's own entries have numbers and colons too."""
    if (at := _known_ending(labels, text)) is None or not has_words(text[:at]):
        return None
    if not colon:
        return at if _SEPARATOR.search(text[max(at - 3, 0) : at]) else None
    is_entry = labels.is_number(labels.key(text[at:])) and after[:1].isalpha()
    return None if is_entry else at


def _next_label(labels: Labels, key: str, text: str, colon: bool, after: str) -> int | None:
    """Where the next field's name starts, in the text since this field's."""
    if labels.is_list(key):
        return _label_in_list(labels, text, colon, after)
    known, number = _known_ending(labels, text), _NUMBER.match(text)
    separated = max((each.end() for each in _SEPARATOR.finditer(text)), default=0)
    if number and (labels.is_number(key) or not key):
        at = max(number.end(), separated)
        return at if has_words(text[at:]) and (colon or text[at] != "d") else None
    if separated and (colon or known is not None) and has_words(text[separated:]):
        return separated
    if known is not None and (labels.key(text[known:]) != key or (colon and key != NAME_FIELD)):
        return known if colon or known else None
    if not colon:
        return None
    # A label that is no field's, as in `Name: Robin Player: Bo` or `Player Name: Bo`.
    before = text[:known].rstrip()
    return before.rfind(" ") + 1 if " " in before else None


def _is_plain(labels: Labels, key: str, value: str) -> bool:
    """Whether a field with no colon can follow this value, and be no part of it."""
    ended = starts_with_number(value) or value.rstrip().endswith(tuple(",;|/"))
    return ended and not labels.is_list(key)


def _without_group(labels: Labels, line: str) -> str:
    first, rest = [*re.split(r" ?[:=\uff1a] ?| ", line, maxsplit=1), ""][:2]
    return rest if labels.is_group(first) else line


def _opening(labels: Labels, text: str) -> tuple[str, str]:
    """What comes before the first label, and that label."""
    *before, last = _SEPARATOR.split(text)
    if before and labels.key(last) and not labels.key(text):
        return text[: -len(last)], last
    return "", text


def _with_colons(labels: Labels, line: str) -> str:
    """`Name - Robin` has neither a colon nor a number to go by, and `3 Might` is back to front."""
    label, *rest = re.split(r" [-–—] ", line, maxsplit=1)
    if rest and labels.key(label) and not re.search("[:=\uff1a]", label):
        return f"{label}: {rest[0]}"
    swapped = [_NUMBER_FIRST.fullmatch(each.strip()) for each in _SEPARATOR.split(line)]
    if all(each and labels.key(each[2]) for each in swapped):
        return ", ".join(f"{each[2]}: {each[1]}" for each in swapped if each)
    return line


def pairs(labels: Labels, line: str) -> Iterator[Said]:
    """Nothing, if no field has a value in it."""
    line = _with_colons(labels, _without_group(labels, line))
    label, start = None, 0
    for mark in islice(_VALUE_STARTS.finditer(line), _MOST_IN_A_LINE):
        text, colon = line[start : mark.start()], bool(mark["colon"])
        if mark["brackets"]:
            continue
        if label is None:
            before, label = _opening(labels, text)
            yield from [f"Left out {quoted(_value(before))}."] * has_words(before)
            start = mark.end()
            continue
        key = labels.key(label)
        if key == NOTES:
            if colon and _known_ending(labels, text) is not None:
                yield f"Took all the rest of the line as {NOTES}, though it names a field."
                break
        elif (at := _next_label(labels, key, text, colon, line[mark.end() :])) is not None:
            following = bare(text[at:])
            if not labels.is_group(label):
                yield Statement(bare(label), _value(text[:at]))
            if key and not (colon or _is_plain(labels, key, text[:at])):
                yield f"Took {quoted(following)} as a field, and no part of {labels.title(key)}."
            label, start = following, mark.end()
    if label is not None:
        yield Statement(bare(label), _value(line[start:]))
