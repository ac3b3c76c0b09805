"""A campaign's state, and the working copy that a move changes."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast

from pydantic import ConfigDict

from rules.core.character import Character, SheetT
from rules.core.fight import Fight, Prompt
from rules.core.game import Game
from rules.core.members import NOBODY, BotGm, CoGm
from rules.core.model import Damaged, Document, Numbered
from rules.core.settings import FIXED_FOR_THE_BOT, Settings
from rules.core.time_off import Absence, Loan

D = TypeVar("D", bound=Document)
N = TypeVar("N", bound=Numbered)
S = TypeVar("S", bound=Settings)
T = TypeVar("T")

# A document's kind and key.
Address = tuple[str, str]
# New JSON by address; None deletes.
Changes = Mapping[Address, str | None]
Opened = Mapping[Address, Document | None]

# Enough for a few of the biggest fights at once. Each holds on to a sheet's JSON, of a kilobyte.
_GLANCES_KEPT = 1024


@dataclass(frozen=True)
class State:
    game: Game[Any]
    gm: int
    last_id: int = 0
    documents: Mapping[Address, str] = field(default_factory=dict)

    def changed(self, changes: Changes) -> "State":
        merged = {**self.documents, **changes}
        return replace(self, documents={at: body for at, body in merged.items() if body})


class _Status(Document):
    """Only this much of a stored character, which is far quicker to read than its sheet."""

    model_config = ConfigDict(extra="ignore")

    retired: bool = False


class Table(Generic[SheetT]):
    """Parses documents as they are asked for. Changing them leaves the `State` untouched."""

    def __init__(self, state: State, opened: Opened | None = None) -> None:
        self._state = state
        self._stored = state.documents
        self._open: dict[Address, Document | None] = dict(opened or {})
        # Reading an old document is no change to it, or it would stand in the way of an undo.
        self._upgraded: dict[Address, str] = {}
        self._defaults: dict[type[Settings], Settings] = {}
        self._everyone: list[Character[SheetT]] | None = None
        self._by_id: dict[int, Character[SheetT]] = {}
        self._listed: dict[str, list[int]] = {}
        self._glanced: dict[tuple[object, str], dict[int, Any]] = {}
        # What each fight was asking when it was opened.
        self.asked: dict[int, Prompt | None] = {}
        # How often a character has been asked for, which is most of the work in a big fight.
        self.looks = 0
        self.game: Game[SheetT] = state.game
        # Whose campaign it is.
        self.head_gm = state.gm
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
            self._set(address, document := model.read(self._stored[address]))
            if model.upgrades:
                self._upgraded[address] = document.model_dump_json()
            if isinstance(document, Fight):
                self.asked[document.id] = document.prompt
        # In quotes, or the union would be built on every call.
        return cast("D | None", self._open.get(address))

    def _ids(self, kind: str) -> list[int]:
        if kind not in self._listed:
            keys = {key for each, key in (*self._stored, *self._open) if each == kind}
            if not all(map(str.isdecimal, keys)):
                raise Damaged
            self._listed[kind] = sorted(map(int, keys))
        return self._listed[kind]

    def all(self, model: type[N]) -> list[N]:
        """Every document of a kind, oldest first."""
        return [document for id_ in self._ids(model.kind) if (document := self.get(model, id_))]

    def put(self, document: D) -> D:
        self._set((document.kind, document.key), document)
        return document

    def drop(self, document: Document) -> None:
        self._set((document.kind, document.key), None)

    def keep_newest(self, model: type[N], count: int) -> None:
        """For what nobody has to clear away, and so would pile up."""
        for document in self.all(model)[:-count]:
            self.drop(document)

    def _set(self, address: Address, document: Document | None) -> None:
        if address not in self._open and address not in self._stored:
            self._listed.pop(address[0], None)
        if address[0] == Character.kind:
            self._everyone = None
            self._by_id.pop(int(address[1]), None)
        self._open[address] = document

    def _changed(self) -> Iterator[tuple[Address, str | None]]:
        bodies = ((at, doc.model_dump_json() if doc else None) for at, doc in self._open.items())
        return (
            (at, body)
            for at, body in bodies
            if body != self._upgraded.get(at, self._stored.get(at))
        )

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
        """As they are played, which with the bot as GM is not quite as they are set."""
        rules = self.settings(self.game.settings)
        return rules.model_copy(update=FIXED_FOR_THE_BOT) if self.is_bot_run else rules

    def emptied(self) -> "Table[SheetT]":
        """Another with the same house rules, and nothing on it."""
        rules = self.settings(self.game.settings)
        return Table(State(self.game, self.gm), {(Settings.kind, ""): rules})

    def _unless_left_retired(self, character_id: int) -> Character[SheetT] | None:
        address = (Character.kind, str(character_id))
        # A search of the text spares nearly everyone from being parsed twice.
        may_be = address not in self._open and '"retired":true' in self._stored[address]
        if may_be and _Status.read(self._stored[address]).retired:
            return None
        return self.get(self.game.sheets.character, character_id)

    @property
    def characters(self) -> list[Character[SheetT]]:
        """Everyone in play. An import has thousands of the retired, which are left unopened."""
        if self._everyone is None:
            found = map(self._unless_left_retired, self._ids(Character.kind))
            self._everyone = list(filter(None, found))
        return [each for each in self._everyone if not each.retired]

    def character(self, character_id: int) -> Character[SheetT]:
        self.looks += 1
        if (character := self._by_id.get(character_id)) is None:
            if (character := self.get(self.game.sheets.character, character_id)) is None:
                raise KeyError(character_id)
            self._by_id[character_id] = character
        return character

    def glance(
        self, ids: Collection[int], view: Callable[["Table[SheetT]", Character[SheetT]], T]
    ) -> dict[int, T]:
        """What `view` makes of each character, without opening those that it has seen before.

        This spares each move of a big fight the reading of every sheet. `view` must be a lasting
        function of the character and the house rules alone, and give something immutable.
        """
        rules = self.house_rules.model_dump_json()
        opened = {int(key) for kind, key in self._open if kind == Character.kind}
        seen = self._glanced.setdefault((view, rules), {})
        for id_ in set(ids).difference(seen, opened):
            seen[id_] = _viewed(view, self.game, rules, self._stored[Character.kind, str(id_)])
        return {i: view(self, self.character(i)) if i in opened else seen[i] for i in ids}

    @property
    def fights(self) -> list[Fight]:
        return self.all(self.game.fights.fight)

    @property
    def is_bot_run(self) -> bool:
        address = (BotGm.kind, "")
        return bool(self._open.get(address, address in self._stored))

    @property
    def gm(self) -> int:
        """Whom to ask or name. `is_gm` says who has the rights."""
        return NOBODY if self.is_bot_run else self.head_gm

    def manages(self, user: int) -> bool:
        """Whether they may change the settings and say who plays, which shows them no secret."""
        return self.is_head_gm(user) or self.is_gm(user)

    def is_gm(self, user: int) -> bool:
        """Whether they have the GM's rights, which is not the same as playing the NPCs."""
        if self.is_bot_run:
            return user == NOBODY
        return self.is_head_gm(user) or self.get(CoGm, user) is not None

    def is_head_gm(self, user: int) -> bool:
        """Whether the campaign is theirs: only they can delete it or change its GMs."""
        return user == self.head_gm

    @property
    def npc_player(self) -> int:
        """The user who is asked and pinged for the NPCs."""
        return self.gm

    def controller(self, character: Character[SheetT]) -> int:
        """The user who answers for a character."""
        loan = self.get(Loan, character.id)
        return loan.user if loan else character.owner or self.npc_player

    def plays(self, user: int, character: Character[SheetT]) -> bool:
        """An owner keeps their say over a character on loan, and co-GMs share the NPCs."""
        if character.is_npc:
            return self.is_gm(user)
        return user in (character.owner, self.controller(character))

    def may_go_away(self, user: int) -> bool:
        """Play can't go on without whoever plays the NPCs."""
        return user != self.gm

    def is_away(self, user: int) -> bool:
        return self.may_go_away(user) and self.get(Absence, user) is not None


@lru_cache(maxsize=_GLANCES_KEPT)
def _viewed(view: Callable[..., Any], game: Game[Any], house_rules: str, character: str) -> Any:
    table: Table[Any] = Table(State(game, gm=0, documents={(Settings.kind, ""): house_rules}))
    return view(table, game.sheets.character.read(character))
