"""A sheet's editable fields, listed once for /character edit, builders and typed stat blocks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rules.core.character import Character, SheetT
from rules.core.play import Play
from rules.core.table import Table
from rules.names import Named, find, find_word, fold
from rules.refusal import Refusal
from rules.text import NOTE_LENGTH, adjusted, quoted, short_text, within

_STAT = re.compile(r"(?P<name>[^:=]+?)\s*(?:[:=]\s*(?P<text>.+)|\s(?P<number>[+\-−]?\d+))")


@dataclass(frozen=True)
class SheetField(Generic[SheetT]):
    title: str
    # In the words that `write` reads.
    read: Callable[[SheetT], str]
    write: Callable[[SheetT, str], None]
    aliases: Sequence[str] = ()
    gm_only: bool = False


@dataclass(frozen=True)
class NamedField(Named[str]):
    """Lets an import read the field, to check its bounds and who may set it."""

    field: SheetField[Any] | None = None


def _field(
    title: str, attribute: str, parse: Callable[[Any, str], object], **options: Any
) -> SheetField[Any]:
    def write(sheet: object, typed: str) -> None:
        setattr(sheet, attribute, parse(getattr(sheet, attribute), typed))

    return SheetField(title, lambda sheet: str(getattr(sheet, attribute)), write, **options)


def number(title: str, attribute: str, low: int, high: int, **options: Any) -> SheetField[Any]:
    def parse(current: int, typed: str) -> int:
        # Where a number can be negative, a minus sign sets it.
        start = 0 if low < 0 and "+" not in typed else current
        return within(adjusted(start, typed, title), low, high, title)

    return _field(title, attribute, parse, **options)


def text(title: str, attribute: str, limit: int = NOTE_LENGTH, **options: Any) -> SheetField[Any]:
    def parse(current: str, typed: str) -> str:
        return "" if fold(typed) == "none" else short_text(typed, title, limit)

    return _field(title, attribute, parse, **options)


def choice(title: str, attribute: str, words: Sequence[str], **options: Any) -> SheetField[Any]:
    return _field(title, attribute, lambda _, typed: find_word(typed, words, title), **options)


def items(typed: str) -> list[str]:
    """A list as typed, with commas, semicolons or line ends between. `none` is the empty one."""
    parts = [part.strip() for part in re.split(r"[,;\n]", typed) if fold(part)]
    return [] if fold(typed) == "none" else parts


@dataclass(frozen=True)
class SheetFields(Generic[SheetT]):
    """`named` and `edit` fit `SheetRules`."""

    every: Sequence[SheetField[SheetT]]

    def called(self, typed: str) -> SheetField[SheetT]:
        return find(typed, [Named(each.title, each, each.aliases) for each in self.every], "field")

    def named(self, table: Table[SheetT]) -> list[Named[str]]:
        return [NamedField(each.title, each.title, each.aliases, each) for each in self.every]

    def edit(
        self, play: Play[SheetT], character: Character[SheetT], title: str, typed: str
    ) -> tuple[str, str]:
        field = self.called(title)
        if field.gm_only and not play.by_gm:
            raise Refusal(f"Only the GM can change {field.title}. Ask them.")
        before = field.read(character.sheet)
        field.write(character.sheet, typed)
        return before, field.read(character.sheet)

    def read_stats(self, sheet: SheetT, typed: str) -> None:
        """Reads `agility 3, armour: leather` onto a sheet. Within a value, `/` stands for `,`."""
        for part in items(typed):
            if not (stat := _STAT.fullmatch(part)):
                example = self.every[0].title.lower()
                raise Refusal(f"I can't read {quoted(part)}. Write each like: {example} 3")
            value = stat["number"].lstrip("+") if stat["number"] else stat["text"]
            self.called(stat["name"]).write(sheet, value.replace("/", ","))
