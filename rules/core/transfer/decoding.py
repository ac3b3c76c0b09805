"""A file's bytes as text, however an editor saved them."""

import codecs

from rules.refusal import Refusal

# The marks of UTF-32 go first, as one of them starts like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = "That is not a text file. Save it as plain text, or use a file that Heropool exported."
_DOCUMENTS = (b"%PDF", b"{\\rtf")
# What some old Windows programs end a file with.
_END_MARK = "\x1a"


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Unmarked UTF-16 shows by the zero that goes with each plain letter.
    head = data[:200]
    for half, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if half.count(0) * 2 > len(half):
            return (encoding,)
    return "utf-8", "cp1252"


def text_of(data: bytes) -> str:
    for encoding in () if data.startswith(_DOCUMENTS) else _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").rstrip(_END_MARK)
    raise Refusal(_NOT_TEXT)
