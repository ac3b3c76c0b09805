"""Creating, choosing, editing and retiring characters."""

from collections.abc import Mapping
from typing import Any, ClassVar

from rules.core import hiding, roster
from rules.core.approvals import Approvable
from rules.core.character import Character, SheetT, Template
from rules.core.characters import fields
from rules.core.combat import lineup
from rules.core.marks import CharacterName, GameText, MixedText, UserId
from rules.core.members import Admitted
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.names import Named, find, fold
from rules.refusal import Refusal

NAME_FIELD = "Name"


class CharacterCreated(Event, stored="core.CharacterCreated"):
    character: int
    name: CharacterName
    owner: UserId
    template: GameText = ""
    # The id and name of whom they played until now.
    instead_of: tuple[int, CharacterName] | None = None


class CharacterChosen(Event, stored="core.CharacterChosen"):
    name: CharacterName
    owner: UserId


class CharacterRetired(Event, stored="core.CharacterRetired"):
    name: CharacterName


class SheetEdited(Event, stored="core.SheetEdited"):
    name: CharacterName
    field: GameText
    before: MixedText
    after: MixedText


def named_templates(templates: Mapping[str, Template[SheetT]]) -> list[Named[Template[SheetT]]]:
    return [Named(key, template, (template.title,)) for key, template in templates.items()]


def ready_heroes(table: Table[SheetT]) -> Mapping[str, Template[SheetT]]:
    rules = table.game.sheets
    return rules.heroes_of(table) if rules.heroes_of else rules.heroes


def editable_fields(table: Table[Any]) -> list[Named[str]]:
    """Each one's key, by its names."""
    own = fields.by_name(table.game.sheets.fields(table))
    return [Named(NAME_FIELD, NAME_FIELD), *(Named(e.name, e.value.key, e.aliases) for e in own)]


def own_characters(table: Table[SheetT], user: int) -> list[Character[SheetT]]:
    """A user's characters, the retired last."""
    return sorted(roster.owned(table, user), key=lambda each: each.retired)


def take_up(play: Play[SheetT], character: Character[SheetT]) -> tuple[int, str] | None:
    """Makes a new character the actor's active one. Gives the id and name of the one before."""
    before = roster.active(play.table, play.actor.user)
    character.owner = play.actor.user
    roster.activate(play.table, character)
    return (before.id, before.name) if before else None


def welcome(play: Play[SheetT], name: str, sheet: SheetT, template: str = "") -> None:
    character = roster.enrol(play.table, name, sheet)
    before = take_up(play, character)
    play.tell(
        CharacterCreated(
            character=character.id,
            name=character.name,
            owner=play.actor.user,
            template=template,
            instead_of=before,
        )
    )


class CreateCharacter(Move, stored="core.CreateCharacter"):
    joins: ClassVar[bool] = True

    name: CharacterName
    template: GameText

    def apply(self, play: Play[Any]) -> None:
        template = find(self.template, named_templates(ready_heroes(play.table)), "template")
        welcome(play, self.name, template.sheet, template.title)


class UseCharacter(Move, stored="core.UseCharacter"):
    """Switch to another of your characters, or bring one out of retirement."""

    joins: ClassVar[bool] = True

    # A name as typed, or an id from a menu.
    character: CharacterName | int

    @property
    def may_name_retired(self) -> str | int:
        return self.character

    def apply(self, play: Play[Any]) -> None:
        own = own_characters(play.table, play.actor.user)
        if not own:
            raise Refusal(roster.NO_CHARACTER)
        # Of two with one name, the one still in play is meant.
        distinct = {fold(each.name): each for each in reversed(own)}.values()
        picked = next((each for each in own if each.id == self.character), None)
        character = picked or find(
            str(self.character), roster.by_name(distinct), "character of yours"
        )
        if character.retired:
            roster.require_room(play.table)
            roster.free_name(play.table, character.name)
            character.retired = False
            hiding.give_way(play.table, [character])
        roster.activate(play.table, character)
        play.tell(CharacterChosen(name=character.name, owner=play.actor.user))


class RetireCharacter(Move, stored="core.RetireCharacter"):
    character: CharacterName = ""

    def apply(self, play: Play[Any]) -> None:
        character = roster.find_own(play.table, play.actor.user, self.character)
        if character.is_npc:
            raise Refusal(f"{character.name} is an NPC. Use /npc remove.")
        if not (play.by_gm or play.actor.user == character.owner):
            raise Refusal(
                f"{character.name} is only lent to you. Their own player can retire them."
            )
        if fight := lineup.fight_of(play.table, character):
            raise Refusal(
                f"{character.name} is in a fight. The GM can /combat remove them first, in",
                channel=fight.channel,
            )
        lineup.cancel_brief_fights(play.table, character)
        character.retired, character.active = True, False
        if character.owner and play.table.house_rules.joining != "open":
            # They need not ask again to make the next one.
            play.table.put(Admitted(id=character.owner))
        play.tell(CharacterRetired(name=character.name))


class EditCharacter(Approvable, stored="core.EditCharacter"):
    field: GameText
    value: MixedText

    def apply(self, play: Play[Any]) -> None:
        meant = roster.find_own_or_several(play.table, play.actor.user, self.character)
        field = find(self.field, editable_fields(play.table), "field")
        if field == NAME_FIELD and len(meant) > 1:
            raise Refusal("No two characters can share a name. Rename them one at a time.")
        for character in meant:
            self._edit(play, character, field)

    def _edit(self, play: Play[Any], character: Character[Any], field: str) -> None:
        name = character.name
        if field != NAME_FIELD:
            before, after = fields.edit(play, character, field, self.value)
            field = play.table.game.sheets.fields(play.table)[field].title
        else:
            roster.rename(play.table, character, self.value)
            before, after = name, character.name
        play.tell_of_sheet(
            character, SheetEdited(name=name, field=field, before=before, after=after)
        )
