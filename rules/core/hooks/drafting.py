"""A user's private draft of what their characters do, as each round engine must supply it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, Self

from pydantic import Field

from rules.core.character import Character, Side
from rules.core.fight import Fight
from rules.core.marks import ChannelId, OwnerId
from rules.core.model import Document
from rules.core.sides import are_foes, side_of

if TYPE_CHECKING:
    from rules.core.play import Play
    from rules.core.table import Table


class FightDraft(Document):
    """Submitting leaves this as it is, so undoing the declaration finds the draft again."""

    user: OwnerId
    channel: ChannelId
    prompt: int
    # Whom the menus change; with none, everyone.
    focus: list[int] = Field(default_factory=list)
    # Who was on each side at the last edit. A change of side can't reach other people's drafts.
    sides: dict[Side, list[int]] = Field(default_factory=dict)

    @property
    def key(self) -> str:
        return f"{self.channel}/{self.user}"

    @classmethod
    def stored_for(cls, table: Table[Any], user: int, channel: int, prompt: int) -> Self | None:
        stored = table.get(cls, cls(user=user, channel=channel, prompt=prompt).key)
        return stored if stored and stored.prompt == prompt else None

    @classmethod
    def as_edited(cls, table: Table[Any], user: int, channel: int, prompt: int) -> Self:
        """Empty if the user has not touched this prompt's draft."""
        stored = cls.stored_for(table, user, channel, prompt)
        return stored or cls(user=user, channel=channel, prompt=prompt)


class Drafting(ABC):
    """The draft as edited, with what is declared, or else a suggestion, for the rest.

    A `turn` is a character's place among those being changed, so that each picks another foe.
    """

    table: Table[Any]
    fight: Fight
    draft: FightDraft
    # Those whom the user may choose for now.
    people: list[Character[Any]]

    @property
    def focused(self) -> list[Character[Any]]:
        return [each for each in self.people if each.id in self.draft.focus] or self.people

    def note_sides(self) -> None:
        self.draft.sides = {}
        for each in map(self.table.character, self.fight.members):
            self.draft.sides.setdefault(side_of(each), []).append(each.id)

    def is_spared(self, person: Character[Any], target: int) -> bool:
        """Whether a change of side since the draft was edited has left the target no foe."""
        if target == person.id or target not in self.fight.members:
            return False
        pair = person, self.table.character(target)
        before = self.draft.sides.items()
        changed = any(e.id in ids and side != side_of(e) for e in pair for side, ids in before)
        return changed and not are_foes(*pair)

    def is_meant_for(self, person: Character[Any], target: int) -> bool:
        """The GM may be changing foes and allies together, and a target is for their foes alone."""
        if target not in self.fight.members:
            return True
        other = self.table.character(target)
        return are_foes(person, other) or not any(are_foes(e, other) for e in self.focused)

    def one_of_each_side(self) -> list[Character[Any]]:
        """Of those being changed."""
        firsts: dict[Side, Character[Any]] = {}
        for person in self.focused:
            firsts.setdefault(side_of(person), person)
        return list(firsts.values())

    @abstractmethod
    def aimed_at(self, person: Character[Any]) -> Collection[int]:
        """The targets that the Target menu would replace."""

    @abstractmethod
    def targets(self) -> Sequence[int]:
        """What that menu offers, the likeliest first."""

    @abstractmethod
    def choose(self, person: Character[Any], offer: str, turn: int) -> None:
        """Takes a line of the Action menu, by its key."""

    @abstractmethod
    def aim(self, person: Character[Any], target: int) -> None: ...

    @abstractmethod
    def set_dial(self, person: Character[Any], key: str, value: str, turn: int) -> None:
        """Takes the choice from any further menu."""

    @abstractmethod
    def do_something_else(self, person: Character[Any], what: str, roll: str) -> None: ...

    @abstractmethod
    def spread_targets(self) -> None: ...

    @abstractmethod
    def keep(self) -> None:
        """Puts the draft on the table."""

    @abstractmethod
    def submit(self, play: Play[Any]) -> None: ...

    @abstractmethod
    def repeat(self, play: Play[Any]) -> None:
        """Submits last round's actions instead."""
