"""A campaign's state, and the working copy that a move changes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar, cast

from rules.core.character import Character, SheetT
from rules.core.fight import Fight
from rules.core.game import Game
from rules.core.model import Document, Numbered
from rules.core.settings import Settings
from rules.core.spells import Absence, Loan

D = TypeVar("D", bound=Document)
N = TypeVar("N", bound=Numbered)
S = TypeVar("S", bound=Settings)

# A document's kind and key.
Address = tuple[str, str]
# New JSON by address; None deletes.
Changes = Mapping[Address, str | None]
Opened = Mapping[Address, Document | None]


@dataclass(frozen=True)
class State:
    game: Game[Any]
    gm: int
    last_id: int = 0
    documents: Mapping[Address, str] = field(default_factory=dict)

    def changed(self, changes: Changes) -> "State":
        merged = {**self.documents, **changes}
        return replace(self, documents={at: body for at, body in merged.items() if body})


class Table(Generic[SheetT]):
    """Parses documents as they are asked for. Changing them leaves the `State` untouched."""

    def __init__(self, state: State, opened: Opened | None = None) -> None:
        self._state = state
        self._stored = state.documents
        self._open: dict[Address, Document | None] = dict(opened or {})
        self._defaults: dict[type[Settings], Settings] = {}
        self.game: Game[SheetT] = state.game
        self.gm = state.gm
        self.last_id = state.last_id

    @property
    def opened(self) -> Opened:
        return self._open

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def get(self, model: type[D], key: int | str) -> D | None:
        address = (model.kind, str(key))
        if address not in self._open and address in self._stored:
            self._open[address] = model.model_validate_json(self._stored[address])
        # In quotes, or the union would be built on every call.
        return cast("D | None", self._open.get(address))

    def all(self, model: type[N]) -> list[N]:
        """Every document of a kind, oldest first."""
        ids = {int(key) for kind, key in (*self._stored, *self._open) if kind == model.kind}
        return [document for id_ in sorted(ids) if (document := self.get(model, id_))]

    def put(self, document: D) -> D:
        self._open[document.kind, document.key] = document
        return document

    def drop(self, document: Document) -> None:
        self._open[document.kind, document.key] = None

    def _changed(self) -> Iterator[tuple[Address, str | None]]:
        bodies = ((at, doc.model_dump_json() if doc else None) for at, doc in self._open.items())
        return ((at, body) for at, body in bodies if body != self._stored.get(at))

    def changes(self) -> Changes:
        return dict(self._changed())

    @property
    def is_changed(self) -> bool:
        return any(self._changed())

    def snapshot(self) -> State:
        return replace(self._state.changed(self.changes()), last_id=self.last_id)

    def settings(self, model: type[S]) -> S:
        if (found := self.get(model, "") or self._defaults.get(model)) is None:
            found = self._defaults[model] = model()
        return cast("S", found)

    @property
    def house_rules(self) -> Settings:
        return self.settings(self.game.settings)

    @property
    def characters(self) -> list[Character[SheetT]]:
        """Everyone in play: the retired are left out."""
        return [each for each in self.all(self.game.sheets.character) if not each.retired]

    def character(self, character_id: int) -> Character[SheetT]:
        character = self.get(self.game.sheets.character, character_id)
        if character is None:
            raise KeyError(character_id)
        return character

    @property
    def fights(self) -> list[Fight]:
        return self.all(self.game.fights.fight)

    def controller(self, character: Character[SheetT]) -> int:
        """The user who answers for a character."""
        loan = self.get(Loan, character.id)
        return loan.user if loan else character.owner or self.gm

    def plays(self, user: int, character: Character[SheetT]) -> bool:
        """An owner keeps their say over a character on loan."""
        return user in (character.owner, self.controller(character))

    def is_away(self, user: int) -> bool:
        return user != self.gm and self.get(Absence, user) is not None
