"""Taking a person out of a campaign for good, and leaving it playable for the rest."""

from collections.abc import Collection, Iterator
from typing import Any, ClassVar

from pydantic import Field

from rules.core.approvals import Request
from rules.core.character import Character
from rules.core.combat import lineup
from rules.core.combat.standing_orders import Orders
from rules.core.game import Game
from rules.core.maps import upkeep
from rules.core.marks import GameText, Mark, UserId
from rules.core.mending.redaction import SOMEONE, without_id, without_name
from rules.core.model import Document, Event
from rules.core.play import FORGOTTEN, Move, Play
from rules.core.registry import models_of
from rules.core.rolls.moves import Call
from rules.core.roster import owned
from rules.core.scenes import upkeep as scene_upkeep
from rules.core.table import Table
from rules.core.time_off import Loan


class PersonForgotten(Event, stored="core.PersonForgotten"):
    characters: int
    was_gm: bool


def _documents(table: Table[Any], *only: str) -> Iterator[Document]:
    models, stored = models_of(table.game), table.snapshot().documents
    opened = (table.get(models[kind], key) for kind, key in stored if kind in only or not only)
    return (each for each in opened if each)


def _is_theirs(document: Document, user: int, characters: Collection[int]) -> bool:
    if isinstance(document, Orders | Loan) and document.id in characters:
        return True
    return user == document.written_by or user in document.held(Mark.OWNER).values()


def documents_of(table: Table[Any], user: int) -> list[Document]:
    """Their characters, and their drafts, orders, requests and the like."""
    characters = owned(table, user)
    ids = {each.id for each in characters}
    return [*characters, *(each for each in _documents(table) if _is_theirs(each, user, ids))]


def stand_in(game: Game[Any], character_id: int) -> Character[Any]:
    """Takes the place of a character that is gone, as others may hold its id."""
    sheet = next(iter(game.sheets.heroes.values())).sheet.model_copy(deep=True)
    return game.sheets.character(
        id=character_id, name=SOMEONE, sheet=sheet, owner=FORGOTTEN, retired=True
    )


def _blank(table: Table[Any], character: Character[Any]) -> None:
    if fight := lineup.fight_of(table, character):
        lineup.withdraw(table, fight, character)
    for fight in table.fights:
        if fight.brief and character.id in fight.members:
            table.drop(fight)
        else:
            fields = without_name(fight.model_dump(mode="json"), type(fight), character.name)
            table.put(type(fight).model_validate(fields))
    upkeep.take_off_every_map(table, character.id)
    table.put(stand_in(table.game, character.id))


def blank_retired(table: Table[Any], ids: Collection[int]) -> None:
    """With their orders and the like. Also ahead of `Forget`, for too many for one move."""
    for character in map(table.character, ids):
        _blank(table, character)
    for document in _documents(table, Orders.kind, Loan.kind, Call.kind, Request.kind):
        if _is_theirs(document, FORGOTTEN, ids) or _cannot_go_on(document, set(ids)):
            table.drop(document)


def _cannot_go_on(document: Document, characters: set[int]) -> bool:
    """A call or request that needs one of the characters."""
    if isinstance(document, Call):
        document.who = [each for each in document.who if each not in characters]
        return not document.who
    return isinstance(document, Request) and document.character in characters


class Forget(Move, stored="core.Forget"):
    aside: ClassVar[bool] = True

    # Kept out of the log.
    user: UserId = Field(exclude=True)
    was_gm: bool = False
    # The keys of those that they uploaded.
    pictures: tuple[GameText, ...] = Field(default=(), exclude=True)

    def apply(self, play: Play[Any]) -> None:
        table = play.table
        characters = owned(table, self.user)
        ids = {each.id for each in characters}
        for character in characters:
            _blank(table, character)
        upkeep.do_without(table, self.pictures)
        scene_upkeep.do_without(table, self.pictures)
        scene_upkeep.forget(table, self.user)
        for document in _documents(table):
            if _is_theirs(document, self.user, ids) or _cannot_go_on(document, ids):
                table.drop(document)
            elif str(self.user) in document.model_dump_json():
                fields = without_id(document.model_dump(mode="json"), type(document), self.user)
                table.put(type(document).model_validate(fields))
        scene_upkeep.set_right(table)
        # Under the bot they only had the settings, and the game goes on.
        was_gm = self.was_gm and not table.is_bot_run
        in_play = sum(not each.retired for each in characters)
        if in_play or was_gm:
            play.tell(PersonForgotten(characters=in_play, was_gm=was_gm))
