"""What a game supplies for its sheets to be listed, edited and built."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pydantic import Field

from rules.core.character import Character, SheetT, Template
from rules.core.choices import Blank, Choice
from rules.core.hooks.file_rules import FileRules
from rules.core.marks import CharacterName, LooseFields, OwnerId
from rules.core.model import Document, Model

if TYPE_CHECKING:
    from rules.core.play import Play
    from rules.core.table import Table

WorkT = TypeVar("WorkT", bound=Model)


@dataclass(frozen=True)
class SheetField(Generic[SheetT]):
    """Something on a sheet that can be typed in."""

    # Code, posted buttons and waiting approvals go by it. To reword a field, give it a `label`.
    key: str
    # In the words that `write` reads.
    read: Callable[[SheetT], str]
    write: Callable[[SheetT, str], None]
    aliases: Sequence[str] = ()
    gm_only: bool = False
    # Whether it holds `items`, so that one can be added or taken away without retyping the rest.
    is_list: bool = False
    # For telling of an edit, where that says more than `read`.
    shown: Callable[[SheetT], str] | None = None
    label: str = ""
    # Whether it holds any words, so that an import takes `5/5` or `+1` just as it is.
    is_text: bool = False

    @property
    def title(self) -> str:
        return self.label or self.key


Fields = Mapping[str, SheetField[SheetT]]
# A field's value before and after, in words.
Edited = tuple[str, str]


@dataclass(frozen=True)
class Page:
    """A step of the builder. Its blanks to type in, five at most, share one form."""

    title: str
    blanks: Sequence[Blank] = ()
    # Things to do, such as rolling. Each reaches `fill` as a key with no value.
    buttons: Sequence[Choice] = ()
    hint: str = ""
    # What must be done before going on.
    missing: str = ""
    # For a game whose screen tells its pages apart.
    key: str = ""
    # Posted buttons hold a page's number, so one that doesn't apply keeps its place.
    skipped: bool = False
    # The label of the button that opens its form, and small print for that form.
    form_label: str = ""
    footnote: str = ""


class SheetDraft(Document):
    """A character in the builder. It is stored, so that closing the builder rolls nothing again."""

    kind: ClassVar[str] = "draft"

    user: OwnerId
    name: CharacterName
    page: int = 0
    # The game's own model of a sheet in the making.
    work: LooseFields = Field(default_factory=dict)

    @property
    def key(self) -> str:
        return str(self.user)


@dataclass(frozen=True)
class BuilderRules(Generic[SheetT, WorkT]):
    """The work is a sheet in the making."""

    work: type[WorkT]
    begin: Callable[[Play[SheetT]], WorkT]
    pages: Callable[[Table[SheetT], WorkT], Sequence[Page]]
    # Takes the answers to a menu or a form, by their blanks' keys, or refuses them.
    fill: Callable[[Play[SheetT], WorkT, Mapping[str, str]], None]
    finish: Callable[[Play[SheetT], WorkT], SheetT]
    # A subclass, in a game whose stored drafts need upgrading.
    draft: type[SheetDraft] = SheetDraft


@dataclass(frozen=True)
class SheetRules(Generic[SheetT]):
    sheet: type[SheetT]
    character: type[Character[SheetT]]
    heroes: Mapping[str, Template[SheetT]]
    fields: Callable[[Table[SheetT]], Fields[SheetT]]
    builder: BuilderRules[SheetT, Any]
    # A home-made NPC, from its stats and its gear as typed.
    read_stat_block: Callable[[Table[SheetT], str, str], SheetT]

    foes: Mapping[str, Template[SheetT]] = field(default_factory=dict)
    # In a game whose campaigns have ready heroes of their own. They take the place of `heroes`.
    heroes_of: Callable[[Table[SheetT]], Mapping[str, Template[SheetT]]] | None = None
    unhurt: Callable[[Table[SheetT], SheetT], SheetT] = lambda table, sheet: sheet
    # Wraps `fields.change`, in a game with rules of its own on who may change what.
    edit: Callable[[Play[SheetT], Character[SheetT], SheetField[SheetT], str], Edited] | None = None
    files: FileRules[SheetT] = field(default_factory=FileRules)
