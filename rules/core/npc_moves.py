"""Adding, revealing and removing NPCs."""

from collections.abc import Iterator
from itertools import count, islice
from typing import Any, ClassVar

from rules.core import fights, roster
from rules.core.character import Character, SheetT
from rules.core.character_moves import named_templates
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.names import find, fold, valid_name
from rules.refusal import Refusal
from rules.text import within

MOST_AT_ONCE = 50


class NpcsAdded(Event):
    names: tuple[str, ...]
    hidden: bool = False


class NpcsRemoved(Event):
    names: tuple[str, ...]


def npcs(table: Table[SheetT]) -> list[Character[SheetT]]:
    return [each for each in table.characters if each.is_npc]


def _numbered(table: Table[Any], name: str) -> Iterator[str]:
    taken = {fold(each.name) for each in table.characters}
    return (copy for number in count(1) if fold(copy := f"{name} {number}") not in taken)


class AddNpcs(Move):
    gm_only: ClassVar[str] = "add NPCs"

    template: str
    count: int = 1
    name: str = ""
    hidden: bool = False

    def apply(self, play: Play[Any]) -> None:
        table = play.table
        template = find(self.template, named_templates(table.game.sheets.foes), "NPC template")
        within(self.count, 1, MOST_AT_ONCE, "The count")
        name = valid_name(self.name or template.copy_name)
        group = next((each.group for each in npcs(table) if fold(each.group) == fold(name)), "")
        one_off = self.count == 1 and (self.name or template.unique) and not group
        names = [name]
        if not one_off or roster.is_taken(table, name):
            group = group or name
            names = list(islice(_numbered(table, group), self.count))
        for each in names:
            npc = roster.enrol(table, each, template.sheet)
            npc.group, npc.channel, npc.hidden = group, play.actor.channel, self.hidden
        added = NpcsAdded(names=tuple(names), hidden=self.hidden)
        (play.whisper if self.hidden else play.tell)(added)


class RevealNpcs(Move):
    gm_only: ClassVar[str] = "reveal NPCs"

    who: str

    def apply(self, play: Play[Any]) -> None:
        hidden = [each for each in roster.find_several(self.who, npcs(play.table)) if each.hidden]
        if not hidden:
            raise Refusal("Nobody of that name is hidden. /npc list shows who is.")
        for npc in hidden:
            npc.hidden = False
        play.tell(NpcsAdded(names=tuple(each.name for each in hidden)))


class RemoveNpcs(Move):
    gm_only: ClassVar[str] = "remove NPCs"

    who: str

    def apply(self, play: Play[Any]) -> None:
        going = roster.find_several(self.who, npcs(play.table))
        for npc in going:
            fights.require_not_elsewhere(play, npc)
            fights.cancel_brief_fights(play.table, npc)
            if fight := fights.fight_of(play.table, npc):
                fights.withdraw(play.table, fight, npc)
            play.table.drop(npc)
        for hidden, say in ((False, play.tell), (True, play.whisper)):
            if names := tuple(each.name for each in going if each.hidden == hidden):
                say(NpcsRemoved(names=names))
