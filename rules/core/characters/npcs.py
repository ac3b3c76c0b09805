"""Adding, revealing and removing NPCs, and changing their sides."""

from itertools import islice
from typing import Any, ClassVar, Self, get_args

from pydantic import Field

from rules.core import hiding, roster
from rules.core.character import Character, SheetT, Side, Template
from rules.core.characters.moves import named_templates
from rules.core.combat import lineup
from rules.core.combat.standing_orders import Orders
from rules.core.hooks.truce import Truce, call_off
from rules.core.marks import CharacterName, LooseFields, MixedText
from rules.core.model import Event, Numbered
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.core.visibility import is_public, may_see_prep
from rules.names import Named, exact_matches, find, fold, valid_name
from rules.refusal import Refusal
from rules.text import listed, quoted, within

MOST_AT_ONCE = 50
MOST_TEMPLATES = 100


class SavedTemplate(Numbered):
    kind: ClassVar[str] = "template"

    name: MixedText
    sheet: LooseFields
    # As an adventure's file gives them. Its copies are called by `name`, if by nothing else.
    copy_name: MixedText = Field(default="", exclude_if=lambda name: not name)
    unique: bool = Field(default=False, exclude_if=lambda unique: not unique)

    def exported(self, user: int, table: Table[Any]) -> Self | None:
        return self if may_see_prep(table, user) else None


class StatBlockMade(Event, stored="core.StatBlockMade"):
    character: int
    name: CharacterName


class TemplateSaved(Event, stored="core.TemplateSaved"):
    name: MixedText
    kept: bool


class NpcsAdded(Event, stored="core.NpcsAdded"):
    names: tuple[CharacterName, ...]
    hidden: bool = False
    side: Side = "foe"


class SideChanged(Event, stored="core.SideChanged"):
    names: tuple[CharacterName, ...]
    side: Side


class AttacksCalledOff(Event, stored="core.AttacksCalledOff"):
    # The attackers.
    names: tuple[CharacterName, ...]


class NpcsRemoved(Event, stored="core.NpcsRemoved"):
    names: tuple[CharacterName, ...]


def npcs(table: Table[SheetT]) -> list[Character[SheetT]]:
    return [each for each in table.characters if each.is_npc]


def foes(table: Table[SheetT]) -> dict[str, Template[SheetT]]:
    """The game's stat blocks, then the campaign's own."""
    saved = {
        each.name: Template[Any](
            title=each.name,
            blurb="Home-made",
            copy_name=each.copy_name or each.name,
            unique=each.unique,
            sheet=table.game.sheets.sheet.model_validate(each.sheet),
        )
        for each in table.all(SavedTemplate)
    }
    return {**table.game.sheets.foes, **saved}


def add_npcs(
    play: Play[SheetT],
    template: Template[SheetT],
    count: int,
    named: str = "",
    hidden: bool = False,
    side: Side = "foe",
) -> list[Character[SheetT]]:
    table = play.table
    within(count, 1, MOST_AT_ONCE, "The count")
    name = valid_name(named or template.copy_name)
    known = table.characters if hidden else roster.public(table)
    group = next((each.group for each in known if fold(each.group) == fold(name)), "")
    one_off = count == 1 and (named or template.unique) and not group
    names = [name]
    if not one_off or any(fold(each.name) == fold(name) for each in known):
        group = group or name
        names = list(islice(hiding.numbered(group, known), count))
    unseen = [(each, each.name) for each in table.characters if not is_public(each)]
    added = [roster.enrol(table, each, template.sheet) for each in names]
    if play.by_gm and (changed := tuple((was, e.name) for e, was in unseen if e.name != was)):
        play.whisper(hiding.HiddenRenamed(names=changed))
    for npc in added:
        npc.group, npc.channel, npc.hidden, npc.side = group, play.actor.channel, hidden, side
    return added


def _announce(play: Play[Any], added: list[Character[Any]]) -> None:
    public = is_public(added[0])
    names = tuple(each.name for each in added)
    event = NpcsAdded(names=names, hidden=not public, side=added[0].side)
    (play.tell if public else play.whisper)(event)


class AddNpcs(Move, stored="core.AddNpcs"):
    gm_only: ClassVar[str] = "add NPCs"

    template: MixedText
    count: int = 1
    name: CharacterName = ""
    hidden: bool = False
    side: Side = "foe"

    def apply(self, play: Play[Any]) -> None:
        template = find(self.template, named_templates(foes(play.table)), "NPC template")
        _announce(play, add_npcs(play, template, self.count, self.name, self.hidden, self.side))


class CreateNpcs(Move, stored="core.CreateNpcs"):
    gm_only: ClassVar[str] = "create NPCs"

    name: CharacterName
    stats: MixedText
    gear: MixedText = ""
    count: int = 1
    hidden: bool = False
    side: Side = "foe"

    def apply(self, play: Play[Any]) -> None:
        sheet = play.table.game.sheets.read_stat_block(play.table, self.stats, self.gear)
        template = Template[Any](title="", blurb="", sheet=sheet)
        added = add_npcs(play, template, self.count, self.name, self.hidden, self.side)
        _announce(play, added)
        # Answered in private, as a public reply would show the stats that were typed.
        play.whisper(StatBlockMade(character=added[0].id, name=added[0].name))


class SaveTemplate(Move, stored="core.SaveTemplate"):
    """Keep an NPC's sheet, unhurt, to add more like it. The same name again replaces it."""

    gm_only: ClassVar[str] = "save an NPC template"

    character: CharacterName
    name: MixedText = ""

    def apply(self, play: Play[Any]) -> None:
        table = play.table
        npc = find(self.character, roster.by_name(npcs(table)), "NPC")
        name = valid_name(self.name or npc.group or npc.name)
        if exact_matches(name, named_templates(table.game.sheets.foes)):
            raise Refusal(f"{quoted(name)} is one of the game's own. Give it another name.")
        for each in table.all(SavedTemplate):
            if fold(each.name) == fold(name):
                table.drop(each)
        within(
            len(table.all(SavedTemplate)) + 1, 1, MOST_TEMPLATES, "The number of saved templates"
        )
        sheet = table.game.sheets.unhurt(table, npc.sheet).model_dump(mode="json")
        table.put(SavedTemplate(id=table.new_id(), name=name, sheet=sheet))
        play.whisper(TemplateSaved(name=name, kept=True))


class ForgetTemplate(Move, stored="core.ForgetTemplate"):
    gm_only: ClassVar[str] = "forget an NPC template"

    template: MixedText

    def apply(self, play: Play[Any]) -> None:
        saved = [Named(each.name, each) for each in play.table.all(SavedTemplate)]
        play.table.drop(template := find(self.template, saved, "saved template"))
        play.whisper(TemplateSaved(name=template.name, kept=False))


class RevealNpcs(Move, stored="core.RevealNpcs"):
    gm_only: ClassVar[str] = "reveal NPCs"

    who: CharacterName | int

    def apply(self, play: Play[Any]) -> None:
        hidden = [each for each in _meant(play.table, self.who) if not is_public(each)]
        if not hidden:
            raise Refusal("Nobody of that name is hidden. /npc list shows who is.")
        revealed = hiding.reveal(play.table, hidden)
        if revealed and revealed.renamed:
            play.whisper(revealed)
        for side in get_args(Side):
            if alike := [each for each in hidden if each.side == side]:
                _announce(play, alike)


def picked(table: Table[SheetT], npc: int, whole_group: bool) -> list[Character[SheetT]]:
    """The NPC that a menu or a button names, alone or with the other copies."""
    everyone = npcs(table)
    if not (one := next((each for each in everyone if each.id == npc), None)):
        raise Refusal("That NPC is gone. /npc list shows who is here.")
    return [e for e in everyone if e.group == one.group] if whole_group and one.group else [one]


def _meant(
    table: Table[SheetT], who: str | int, whole_group: bool = False
) -> list[Character[SheetT]]:
    if isinstance(who, int):
        return picked(table, who, whole_group)
    return roster.find_several(who, npcs(table))


class SetSide(Move, stored="core.SetSide"):
    gm_only: ClassVar[str] = "change an NPC's side"

    # Names as typed, or an id from a button.
    who: CharacterName | int
    side: Side
    # With an id, for every copy of that NPC too.
    whole_group: bool = False

    def apply(self, play: Play[Any]) -> None:
        table = play.table
        meant = _meant(table, self.who, self.whole_group)
        if not (changing := [each for each in meant if each.side != self.side]):
            who = listed((each.name for each in meant), most=4)
            raise Refusal(f"That is the side of {who} already. /npc list shows everyone's.")
        for npc in changing:
            lineup.require_not_elsewhere(play, npc)
            lineup.require_no_attack_elsewhere(play, npc)
            npc.side = self.side
        for public, say in ((True, play.tell), (False, play.whisper)):
            if names := tuple(each.name for each in changing if is_public(each) == public):
                say(SideChanged(names=names, side=self.side))
        truce = Truce(table, {each.id for each in changing})
        if stopped := [each for fight in table.fights for each in call_off(fight, truce)]:
            play.tell(AttacksCalledOff(names=tuple(table.character(e).name for e in stopped)))


class RemoveNpcs(Move, stored="core.RemoveNpcs"):
    gm_only: ClassVar[str] = "remove NPCs"

    who: CharacterName | int

    def apply(self, play: Play[Any]) -> None:
        going = _meant(play.table, self.who)
        for npc in going:
            lineup.require_not_elsewhere(play, npc)
            lineup.cancel_brief_fights(play.table, npc)
            if fight := lineup.fight_of(play.table, npc):
                lineup.withdraw(play.table, fight, npc)
            play.table.drop(npc)
            if standing := play.table.get(Orders, npc.id):
                play.table.drop(standing)
        for public, say in ((True, play.tell), (False, play.whisper)):
            if names := tuple(each.name for each in going if is_public(each) == public):
                say(NpcsRemoved(names=names))
