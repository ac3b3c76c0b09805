"""A scene's kit, in a game whose gear is just names in a sheet's fields."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from rules.core.character import Character
from rules.core.characters import fields
from rules.core.characters.moves import SheetEdited
from rules.core.hooks.sheet_rules import SheetField
from rules.core.play import Play
from rules.core.table import Table
from rules.names import fold


@dataclass(frozen=True)
class ListedGear:
    """Its methods are an `AdventureRules`'s hooks."""

    # The names that each field takes, by its key.
    names: Mapping[str, Collection[str]]

    def _field_for(self, table: Table[Any], item: str) -> SheetField[Any] | None:
        keys = (key for key, names in self.names.items() if fold(item) in map(fold, names))
        return table.game.sheets.fields(table).get(next(keys, ""))

    def equip(self, play: Play[Any], person: Character[Any], item: str, clips: int) -> bool:
        if field := self._field_for(play.table, item):
            before, after = fields.edit(play, person, field.key, "+" * field.is_list + item)
            edited = SheetEdited(name=person.name, field=field.title, before=before, after=after)
            play.tell_of_sheet(person, edited)
        return field is not None

    def wants(self, table: Table[Any], person: Character[Any], item: str) -> bool:
        """If they have nothing of its kind."""
        field = self._field_for(table, item)
        return field is not None and not fields.items(field.read(person.sheet))
