"""The bases of everything that is stored as JSON."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

if TYPE_CHECKING:
    from rules.core.table import Table

# The kind of document that holds a character still being built.
DRAFT = "draft"


class Model(BaseModel):
    """Part of a move's working copy, which the move may change."""

    model_config = ConfigDict(extra="forbid")


class Value(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Document(Model):
    """One stored row of game state, and the unit that undo restores."""

    kind: ClassVar[str]
    version: int = 1

    @property
    def key(self) -> str:
        raise NotImplementedError

    def exported(self, user: int, table: "Table[Any]") -> Self | None:
        """As much of it as this user may export. One with a `user` field is that user's alone."""
        return self if getattr(self, "user", user) == user else None


class Numbered(Document):
    """A document whose id comes from `Table.new_id`, and so is never used again."""

    id: int

    @property
    def key(self) -> str:
        return str(self.id)


def stored_name(cls: type) -> str:
    """How the log names a move or an event, such as `heavy_ordnance.Rolled`."""
    return f"{cls.__module__.split('.')[1]}.{cls.__name__}"


class Event(Value):
    """Something that happened. Logs keep its class name and fields, so both are a stored format."""

    _by_name: ClassVar[dict[str, type["Event"]]] = {}

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if Event._by_name.setdefault(stored_name(cls), cls) is not cls:
            raise TypeError(f"Two events are called {stored_name(cls)}")

    def stored(self) -> dict[str, Any]:
        return {"event": stored_name(type(self)), **self.model_dump(mode="json")}

    @staticmethod
    def restore(stored: dict[str, Any]) -> "Event":
        fields = dict(stored)
        return Event._by_name[fields.pop("event")].model_validate(fields)
