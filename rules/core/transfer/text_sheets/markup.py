"""A line's words, without its Markdown or BBCode."""

import re

from rules.text import one_line

_TAGS = "b|i|u|colou?r|size|font|center|centre|left|right|quote|code|spoiler|url|list|ul|ol|table"
_BBCODE = re.compile(rf"\[/?(?:{_TAGS}|indent|hr|h\d)(?:=[^\[\]]*)?\]|\[/(?:li|\*)\]", re.I)
# The colours of a Discord code block.
_ANSI = re.compile(r"\x1b\[[\d;]*m")
_BBCODE_BULLET = re.compile(r"\[(?:\*|li)\]", re.I)
_BBCODE_ROW = re.compile(r"\[/?tr\]|\[/t[dh]\]", re.I)
_BBCODE_CELL = re.compile(r"\[t[dh]\]", re.I)
_ALWAYS_MARKS = re.compile(r"^```\w*$|\*\*|`|^(?:>+|-#) ")
_EMPHASIS = re.compile(r"(?<![\w*])(\*|_{1,3})([^\s*_](?:[^*_]*[^\s*_])?)\1(?![\w*])")
_SPOILER = re.compile(r"(?<!\S)\|\|([^|]+)\|\|(?!\S)")
_ESCAPE = re.compile(r"\\([-*_#.+>])")
# A dash before a digit is a minus sign.
_BULLET = re.compile(r"(?:[-–—*+]|\d{1,2}[.)]) |[•◦▪‣·] ?|[-*](?=[^\W\d])")
_HEADING = re.compile(r"#+ |\[h\d\]", re.I)
_STRUCK = re.compile(r"~~[^~]+~~|\[s\][^\[]+\[/s\]", re.I)


def without_tags(line: str) -> str:
    """BBCode's lists and rows become Markdown's. Tabs are kept."""
    line = _ANSI.sub("", line)
    line = _BBCODE_CELL.sub("|", _BBCODE_ROW.sub("", _BBCODE.sub("", line)))
    return _SPOILER.sub(r"\1", _BBCODE_BULLET.sub("- ", line))


def _unmarked(text: str) -> str:
    text = _ALWAYS_MARKS.sub("", _ESCAPE.sub(r"\1", one_line(without_tags(text))))
    # Twice, for one kind inside the other.
    return _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text)).strip()


def is_bullet(line: str) -> bool:
    return bool(_BULLET.match(_unmarked(line)))


def is_heading(line: str) -> bool:
    return bool(_HEADING.match(line.strip()))


def struck_out(line: str) -> list[str]:
    return [re.sub(r"~~|\[/?[sS]\]", "", each) for each in _STRUCK.findall(line)]


def tidy(text: str) -> str:
    text = one_line(_unmarked(_STRUCK.sub("", text)))
    mark = _HEADING.match(text) or _BULLET.match(text)
    return text[mark.end() :].strip() if mark else text


def has_words(text: str) -> bool:
    return any(letter.isalnum() for letter in text)
