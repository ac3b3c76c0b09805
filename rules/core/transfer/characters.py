"""Exporting a character, and importing one: read, show, ask, and only then save."""

from collections.abc import Sequence
from typing import Any, ClassVar

from pydantic import Field

from rules.core import approvals, roster
from rules.core.approvals import Approvable
from rules.core.character import Character, SheetT, Side
from rules.core.characters.moves import take_up
from rules.core.marks import CharacterName, LooseFields, MixedText, OwnerId, UserId
from rules.core.model import Event, Numbered, Value
from rules.core.play import Actor, Move, Play
from rules.core.story.items import check_items
from rules.core.story.voices import valid_portrait
from rules.core.table import Table
from rules.core.transfer import formats, sheets
from rules.core.transfer.formats import CharacterFile
from rules.core.transfer.text_sheets.claims import Page
from rules.core.transfer.text_sheets.reading import read_pages
from rules.core.transfer.untrusted import checking, require
from rules.names import Named, exact_matches, fold, valid_name
from rules.refusal import Refusal
from rules.text import quoted

# On one character, and on all in a file.
MOST_REMARKS, MOST_REMARKS_IN_ALL = 100, 500


class Newcomer(Value):
    """A character who has been read in."""

    # Text need not give one.
    name: CharacterName
    sheet: LooseFields
    npc: bool = False
    side: Side = "foe"
    portrait: MixedText = ""
    items: dict[MixedText, int] = Field(default_factory=dict)
    remarks: tuple[MixedText, ...] = ()

    def as_character(self, table: Table[SheetT], user: int) -> Character[SheetT]:
        """To look at or to try out: they are not put on the table."""
        sheet = sheets.read_sheet(table, self.sheet, self.npc)
        return table.game.sheets.character(
            id=table.last_id + 1,
            name=self.name or "No name yet",
            sheet=sheet,
            owner=None if self.npc else user,
        )


class PendingImport(Numbered):
    """Stored, so that the Save button outlives a restart."""

    kind: ClassVar[str] = "import"

    user: OwnerId
    newcomer: Newcomer
    # Everyone in a file that holds more than one, and which of them has been picked.
    several: tuple[Newcomer, ...] = ()
    picked: int | None = None

    @property
    def awaits_pick(self) -> bool:
        return bool(self.several) and self.picked is None


class CharacterImported(Event, stored="core.CharacterImported"):
    character: int
    name: CharacterName
    # None for an NPC.
    owner: UserId | None
    # The id and name of whom they played until now.
    instead_of: tuple[int, CharacterName] | None = None


class ImportOffered(Event, stored="core.ImportOffered"):
    request: int
    # What is on the sheet that only the GM could have put there.
    gm_only: tuple[MixedText, ...] = ()


def retired(table: Table[SheetT], user: int) -> list[Character[SheetT]]:
    """Those whom a user may name, unless someone in play has the name now."""
    everyone = table.all(table.game.sheets.character)
    own = [each for each in everyone if each.retired and (each.owner == user or table.is_gm(user))]
    taken = {fold(each.name) for each in roster.public(table)}
    return [each for each in own if fold(each.name) not in taken]


def retired_called(table: Table[SheetT], user: int, typed: str) -> list[Character[SheetT]]:
    found: list[Named[Character[SheetT]]] = roster.by_name(retired(table, user))
    return [each.value for each in exact_matches(typed, found)][-1:]


def export_character(table: Table[Any], user: int, typed: str) -> CharacterFile:
    (character,) = retired_called(table, user, typed) or [roster.find_own(table, user, typed)]
    return CharacterFile(
        format=formats.FORMAT,
        game=table.game.key,
        name=character.name,
        npc=character.is_npc,
        side=character.side,
        portrait=character.portrait,
        items=character.items,
        sheet=character.sheet.model_dump(mode="json"),
    )


def _from_export(table: Table[Any], user: int, text: str) -> Newcomer:
    file = formats.read_file(text, CharacterFile)
    if file.game != table.game.key:
        raise Refusal(
            f"That character is for the game {quoted(file.game)}, and this campaign plays "
            f"{table.game.title}. Import them in a campaign of their own game."
        )
    if file.npc and not table.is_gm(user):
        raise Refusal("That file holds an NPC, which only the GM can import. Send it to them.")
    require(file.npc or file.side == "foe", "A player's character has no side.")
    with checking("the name"):
        name = valid_name(file.name)
    with checking("the portrait"):
        portrait = valid_portrait(file.portrait)
    with checking("the items"):
        check_items(file.items)
    sheet = sheets.read_sheet(table, file.sheet, file.npc).model_dump(mode="json")
    return Newcomer(
        name=name, sheet=sheet, npc=file.npc, side=file.side, portrait=portrait, items=file.items
    )


def read_characters(table: Table[Any], actor: Actor, pages: Sequence[Page]) -> list[Newcomer]:
    """One or more, from an export, lines of text or a spreadsheet's tabs. It changes nothing."""
    if pages and not pages[0].tab and formats.is_json(pages[0].text):
        return [_from_export(table, actor.user, pages[0].text)]
    found = [
        Newcomer(name=each.name, sheet=each.sheet.model_dump(mode="json"), remarks=tuple(remarks))
        for each, remarks in read_pages(table, actor, pages)
    ]
    worst = max((each.remarks for each in found), key=len)
    if len(worst) > MOST_REMARKS or sum(len(each.remarks) for each in found) > MOST_REMARKS_IN_ALL:
        raise Refusal(f"Most of that is no sheet. Send the sheet alone.\n{worst[0]}")
    return found


def pending_of(table: Table[Any], user: int) -> list[PendingImport]:
    """One at most, unless an undo has brought an older one back."""
    return [each for each in table.all(PendingImport) if each.user == user]


def pending(table: Table[Any], user: int, import_id: int) -> PendingImport:
    found = table.get(PendingImport, import_id)
    if found is None or found.user != user:
        raise Refusal("That import is over. /character import starts another.")
    return found


def awaits_gm(table: Table[Any], user: int, newcomer: Newcomer) -> list[str] | None:
    """None if it can be saved at once, else the parts that only the GM may set, if any."""
    if table.is_gm(user):
        return None
    parts = sheets.gm_only_parts(table, newcomer.as_character(table, user).sheet)
    return parts if parts or table.settings(table.game.settings).strict == "on" else None


class _Drafting(Move, stored=None):
    edits_draft: ClassVar[bool] = True


class OfferImport(_Drafting, stored="core.OfferImport"):
    joins: ClassVar[bool] = True

    newcomer: Newcomer
    # The rest of those in the file.
    others: tuple[Newcomer, ...] = ()

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, play.actor.user
        for earlier in pending_of(table, user):
            table.drop(earlier)
        several = (self.newcomer, *self.others) if self.others else ()
        table.put(
            PendingImport(id=table.new_id(), user=user, newcomer=self.newcomer, several=several)
        )


class PickImport(_Drafting, stored="core.PickImport"):
    id: int
    index: int

    def apply(self, play: Play[Any]) -> None:
        waiting = pending(play.table, play.actor.user, self.id)
        if not 0 <= self.index < len(waiting.several):
            raise Refusal("That file has no such character. Pick one from the menu.")
        waiting.newcomer, waiting.picked = waiting.several[self.index], self.index


class RenameImport(_Drafting, stored="core.RenameImport"):
    id: int
    name: CharacterName

    def apply(self, play: Play[Any]) -> None:
        waiting = pending(play.table, play.actor.user, self.id)
        name = roster.free_name(play.table, self.name)
        waiting.newcomer = waiting.newcomer.model_copy(update={"name": name})


class CancelImport(_Drafting, stored="core.CancelImport"):
    id: int

    def apply(self, play: Play[Any]) -> None:
        play.table.drop(pending(play.table, play.actor.user, self.id))


class AdmitCharacter(Approvable, stored="core.AdmitCharacter"):
    makes_character: ClassVar[bool] = True

    newcomer: Newcomer

    def apply(self, play: Play[Any]) -> None:
        table, npc = play.table, self.newcomer.npc
        if npc and not play.by_gm:
            raise Refusal("Only the GM can import an NPC. Send them the file.")
        sheet = sheets.read_sheet(table, self.newcomer.sheet, npc)
        character = roster.enrol(table, self.newcomer.name, sheet)
        character.portrait = valid_portrait(self.newcomer.portrait)
        check_items(self.newcomer.items)
        character.items = dict(self.newcomer.items)
        if npc:
            character.channel, character.side = play.actor.channel, self.newcomer.side
        before = None if npc else take_up(play, character)
        play.tell(
            CharacterImported(
                character=character.id,
                name=character.name,
                owner=character.owner,
                instead_of=before,
            )
        )


class SaveImport(Move, stored="core.SaveImport"):
    joins: ClassVar[bool] = True

    id: int

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, play.actor.user
        table.drop(waiting := pending(table, user, self.id))
        if waiting.awaits_pick:
            raise Refusal("That file holds several characters. Pick one first.")
        if not waiting.newcomer.name:
            raise Refusal("The character has no name yet. Press Name first.")
        admit = AdmitCharacter(newcomer=waiting.newcomer.model_copy(update={"remarks": ()}))
        if (gm_only := awaits_gm(table, user, waiting.newcomer)) is None:
            admit.apply(play)
            return
        request = approvals.ask(play, admit)
        play.tell(approvals.ApprovalAsked(says=tuple(request.says)))
        play.tell(ImportOffered(request=request.id, gm_only=tuple(gm_only)))


def offered(table: Table[SheetT], request_id: int) -> Character[SheetT]:
    """Someone who awaits the GM's approval."""
    request = table.get(approvals.Request, request_id)
    if request is None or not isinstance(move := request.restored(), AdmitCharacter):
        raise Refusal("The GM has ruled on that import. /character list shows who is here.")
    return move.newcomer.as_character(table, request.user)
