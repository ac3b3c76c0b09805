"""The bases of everything that is stored as JSON."""

import json
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from rules.core.marks import Mark, Tagged, fields_marked

if TYPE_CHECKING:
    from rules.core.table import Table

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]
# What reading JSON of the wrong shape can raise.
UNREADABLE = (AttributeError, LookupError, TypeError, ValueError)


class Damaged(ValueError):
    """A stored record can't be read. It is no `Refusal`, which the rules might catch."""


class Model(BaseModel):
    """Part of a move's working copy, which the move may change."""

    # Built at first use, as a bot never meets most of the games' models.
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Value(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Document(Model):
    """One stored row of game state, and the unit that undo restores."""

    kind: ClassVar[str]
    # For each older version, what makes its JSON the next one's. Undo steps and exports hold old
    # versions too, so these run on reading and never as a migration.
    upgrades: ClassVar[Mapping[int, Upgrade]] = {}

    version: int = 1

    @classmethod
    def upgraded(cls, body: dict[str, Any]) -> dict[str, Any]:
        while (version := body.get("version", 1)) in cls.upgrades:
            body = cls.upgrades[version](body) | {"version": version + 1}
        return body

    @classmethod
    def read(cls, body: str) -> Self:
        try:
            if cls.upgrades:
                return cls.model_validate(cls.upgraded(json.loads(body)))
            return cls.model_validate_json(body)
        except UNREADABLE as error:
            raise Damaged from error

    @property
    def key(self) -> str:
        raise NotImplementedError

    @property
    def written_by(self) -> int | None:
        """The user with whom it is forgotten, though it is not theirs alone."""
        return None

    def held(self, *marks: Mark) -> dict[str, Any]:
        """Its own fields that have one of these marks, and are not None."""
        values = ((name, getattr(self, name)) for name in fields_marked(type(self), *marks))
        return {name: value for name, value in values if value is not None}

    def exported(self, user: int, table: "Table[Any]") -> Self | None:
        """As much of it as this user may export. One with an `OwnerId` is its owner's alone."""
        return self if set(self.held(Mark.OWNER).values()) <= {user} else None


class Numbered(Document):
    """A document whose id comes from `Table.new_id`, and so is never used again."""

    id: int

    @property
    def key(self) -> str:
        return str(self.id)


class Logged(Value):
    """A move or an event. The log keeps its fields, under the name that it gives as `stored=`.

    So its class can be moved or renamed, but not that name or a field. A base class gives None.
    """

    stored_name: ClassVar[str]
    _by_name: ClassVar[dict[str, type["Logged"]]] = {}

    def __init_subclass__(cls, stored: str | None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if stored:
            cls.stored_name = stored
            if Logged._by_name.setdefault(stored, cls) is not cls:
                raise TypeError(f"Two classes are stored as {stored}")

    @classmethod
    def stored_as(cls, name: str) -> type[Self]:
        if not issubclass(found := Logged._by_name[name], cls):
            raise KeyError(name)
        return found

    @staticmethod
    def hint_for(name: object) -> Any:
        """The type to walk its JSON by. An old or imported log can name one that has gone."""
        return Logged._by_name.get(str(name), Any)


class Event(Logged, stored=None):
    """Something that happened."""

    def stored(self) -> dict[str, Any]:
        return {"event": self.stored_name, **self.model_dump(mode="json")}

    @staticmethod
    def restore(stored: dict[str, Any]) -> "Event":
        fields = dict(stored)
        return Event.stored_as(fields.pop("event")).model_validate(fields)


# What `Event.stored` gives.
StoredEvent = Annotated[dict[str, Any], Tagged("event", Logged.hint_for)]
