"""The skills and gear that a campaign knows: the book's, and its own."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

from pydantic import Field

from rules.core.marks import GameText
from rules.core.model import Document
from rules.core.table import Table
from rules.core.visibility import has_public_sheet, may_see_prep
from rules.heavy_ordnance.state.items import AT_HAND, ITEMS, Item
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.heavy_ordnance.state.stats import NAMED_ATTRIBUTES, SKILLS, Skill
from rules.names import Named


class Homebrew(Document):
    kind: ClassVar[str] = "homebrew"

    skills: dict[GameText, Skill] = Field(default_factory=dict)
    items: dict[GameText, Item] = Field(default_factory=dict)
    # The items that only the GM knows of.
    hidden_items: list[GameText] = Field(default_factory=list, exclude_if=lambda names: not names)

    @property
    def key(self) -> str:
        return ""

    def in_public(self) -> Self:
        items = {name: item for name, item in self.items.items() if name not in self.hidden_items}
        return self.model_copy(update={"items": items, "hidden_items": []})

    def exported(self, user: int, table: Table[Any]) -> Self | None:
        if may_see_prep(table, user):
            return self
        # An empty record would tell that something is hidden.
        seen = self.in_public()
        return seen if seen.skills or seen.items else None

    def reveal(self, names: Collection[str]) -> None:
        self.hidden_items = [name for name in self.hidden_items if name not in names]


@dataclass(frozen=True)
class Rulebook:
    skills: dict[str, Skill]
    # All that can be carried.
    items: dict[str, Item]

    @cached_property
    def named_skills(self) -> list[Named[str]]:
        return [Named(name, name, skill.aliases) for name, skill in self.skills.items()]

    @cached_property
    def named_stats(self) -> list[Named[str]]:
        return NAMED_ATTRIBUTES + self.named_skills

    @cached_property
    def starred(self) -> list[Named[str]]:
        return [skill for skill in self.named_skills if self.skills[skill.name].starred]


BOOK = Rulebook(SKILLS, {name: item for name, item in ITEMS.items() if name not in AT_HAND})


def homebrew_for(table: Table[Sheet], viewer: int) -> Homebrew:
    own = table.get(Homebrew, "") or Homebrew()
    return own if may_see_prep(table, viewer) else own.in_public()


def rulebook(table: Table[Sheet], viewer: int | None = None) -> Rulebook:
    """With no viewer, only what everyone may know of."""
    if (own := table.get(Homebrew, "")) is None:
        return BOOK
    own = own.in_public() if viewer is None else homebrew_for(table, viewer)
    return Rulebook(BOOK.skills | own.skills, BOOK.items | own.items)


def is_hidden(table: Table[Sheet], item: str) -> bool:
    own = table.get(Homebrew, "")
    return own is not None and item in own.hidden_items


def reveal_given(table: Table[Sheet], person: Person, items: Collection[str]) -> None:
    """What is on a sheet that everyone can read is no secret any more."""
    if has_public_sheet(person) and (own := table.get(Homebrew, "")):
        own.reveal(items)
