"""What follows a campaign's import: characters go to their players, fights and maps to channels."""

from typing import Any, ClassVar

from rules.core import roster
from rules.core.approvals import Request
from rules.core.character import Character
from rules.core.combat import lineup
from rules.core.combat.standing_orders import Orders
from rules.core.fight import Fight
from rules.core.maps import figures
from rules.core.maps.field import field_in
from rules.core.maps.moves import MapOpened
from rules.core.maps.state import Board, Ground
from rules.core.marks import CharacterName, Mark, UserId, fields_marked
from rules.core.model import Event, Numbered
from rules.core.play import Move, Play
from rules.core.registry import models_of
from rules.core.scenes import upkeep as scene_upkeep
from rules.core.scenes.bot_gm import ByAPlayer
from rules.core.scenes.running import Running, running_in
from rules.core.table import Table
from rules.core.time_off import Loan
from rules.core.transfer.campaigns import ELSEWHERE
from rules.core.transfer.characters import retired_called
from rules.refusal import Refusal
from rules.text import listed


class CharactersGiven(Event, stored="core.CharactersGiven"):
    names: tuple[CharacterName, ...]
    owner: UserId
    # The one whom they now play.
    active: CharacterName


class FightBrought(Event, stored="core.FightBrought"):
    round: int
    names: tuple[CharacterName, ...]


class AdventureBrought(Event, stored="core.AdventureBrought"):
    pass


def _pass_on(table: Table[Any], character: Character[Any], owner: int) -> None:
    """A player's secrets stay theirs, even if the GM takes the character to look."""
    for arrangement in (table.get(Orders, character.id), table.get(Loan, character.id)):
        if arrangement:
            table.drop(arrangement)
    for fight in table.fights:
        if character.id in fight.members:
            fight.forget_sealed(character.id)
    for request in table.all(Request):
        if request.character == character.id:
            request.user = owner
    character.owner, character.active = owner, False


class GiveCharacter(Move, stored="core.GiveCharacter"):
    gm_only: ClassVar[str] = "give a character to someone"

    character: CharacterName
    member: UserId
    is_bot: bool = False

    @property
    def may_name_retired(self) -> str:
        return self.character

    def _meant(self, table: Table[Any], user: int) -> list[Character[Any]]:
        meant = retired_called(table, user, self.character)
        meant = meant or roster.find_several(self.character, table.characters)
        if npcs := [each.name for each in meant if each.is_npc]:
            raise Refusal(f"The GM plays every NPC, so {listed(npcs)} can't be given away.")
        if all(each.owner == self.member for each in meant):
            raise Refusal(f"{meant[0].name} is theirs already. /character use makes them active.")
        return [each for each in meant if each.owner != self.member]

    def apply(self, play: Play[Any]) -> None:
        if self.is_bot:
            raise Refusal("A bot can't play a character. Choose a person.")
        table = play.table
        given = self._meant(table, play.actor.user)
        for character in given:
            _pass_on(table, character, self.member)
        playable = [each for each in given if not each.retired]
        if playable and not roster.active(table, self.member):
            fighting = [each for each in playable if lineup.fight_of(table, each)]
            roster.activate(table, (fighting or playable)[0])
        active = roster.active(table, self.member)
        names = tuple(each.name for each in given)
        play.tell(
            CharactersGiven(names=names, owner=self.member, active=active.name if active else "")
        )


def waiting_fights(table: Table[Any]) -> list[Fight]:
    """Those that were imported, and have no channel yet."""
    return [fight for fight in table.fights if fight.channel in ELSEWHERE and not fight.brief]


def fights_elsewhere(table: Table[Any], here: int) -> list[Fight]:
    """Nothing tells the rules that a channel is gone, so the GM may bring any of them here."""
    return [fight for fight in table.fights if fight.channel != here and not fight.brief]


def maps_elsewhere(table: Table[Any], here: int) -> list[tuple[Board, Ground]]:
    """Those with no fight on them. The others come with their fights."""
    taken = {here, *(fight.channel for fight in fights_elsewhere(table, here))}
    free = (each for each in table.all(Board) if each.channel not in taken)
    return [(each, ground) for each in free if (ground := table.get(Ground, each.id))]


def waiting_maps(table: Table[Any], here: int) -> list[tuple[Board, Ground]]:
    """Those that were imported by themselves, and have no channel yet."""
    return [each for each in maps_elsewhere(table, here) if each[0].channel in ELSEWHERE]


def _require_room_for_map(table: Table[Any], old: int, new: int) -> None:
    if field_in(table, old) and field_in(table, new):
        raise Refusal("A map is out here already. Put it away with /map close, or use a thread.")


def _require_room_for_scene(table: Table[Any], old: int, new: int) -> None:
    if running_in(table, old) and (here := running_in(table, new)) and here.is_unfinished:
        raise Refusal("A scene is being played here already. Finish it, or use a thread.")


def change_channel(table: Table[Any], old: int, new: int) -> None:
    """For all that a channel holds: its fight, map, scene, NPCs, calls and tasks.

    A map stays behind if the new channel has one, and so does a scene if that has one unfinished.
    """
    staying: list[type[Numbered]] = [Board] * any(e.channel == new for e in table.all(Board))
    if old != new and running_in(table, old) and (here := running_in(table, new)):
        if here.is_unfinished:
            staying += scene_upkeep.IN_PLAY
        else:
            scene_upkeep.stop(table, new)
    for model in models_of(table.game).values():
        if (
            issubclass(model, Numbered)
            and fields_marked(model, Mark.CHANNEL)
            and model not in staying
        ):
            for document in table.all(model):
                for name, channel in document.held(Mark.CHANNEL).items():
                    setattr(document, name, new if channel == old else channel)
    figures.take_stock(table, new)


class BringFight(Move, stored="core.BringFight"):
    gm_only: ClassVar[str] = "bring a fight here"

    fight: int

    def apply(self, play: Play[Any]) -> None:
        table, here = play.table, play.actor.channel
        fight = next((e for e in fights_elsewhere(table, here) if e.id == self.fight), None)
        if fight is None:
            raise Refusal("That fight is here already, or is over.")
        if lineup.fight_in(table, here):
            raise Refusal("A fight is already on here. Open GM tools from /turn in a thread.")
        _require_room_for_map(table, fight.channel, here)
        _require_room_for_scene(table, fight.channel, here)
        change_channel(table, fight.channel, here)
        names = tuple(each.name for each in lineup.members(table, fight))
        play.tell(FightBrought(round=fight.round, names=names))


class BringMap(Move, stored="core.BringMap"):
    gm_only: ClassVar[str] = "bring a map here"

    board: int

    def apply(self, play: Play[Any]) -> None:
        table, here = play.table, play.actor.channel
        for board, ground in maps_elsewhere(table, here):
            if board.id == self.board:
                _require_room_for_map(table, board.channel, here)
                _require_room_for_scene(table, board.channel, here)
                change_channel(table, board.channel, here)
                play.tell(MapOpened(name=ground.floor.name))
                return
        raise Refusal("That map is here already, has a fight on it, or has been put away.")


def adventure_elsewhere(table: Table[Any], here: int) -> Running | None:
    return next((e for e in table.all(Running) if e.stage != "over" and e.channel != here), None)


class BringAdventure(ByAPlayer, stored="core.BringAdventure"):
    """Its channel may be gone, and with the bot as GM there is nobody else to fetch it."""

    def press(self, play: Play[Any]) -> None:
        table, here = play.table, play.actor.channel
        scene, own = adventure_elsewhere(table, here), running_in(table, here)
        if scene is None or lineup.fight_in(table, here) or (own and own.stage != "over"):
            raise Refusal("There is no adventure to bring here. /turn shows what happens now.")
        _require_room_for_map(table, scene.channel, here)
        change_channel(table, scene.channel, here)
        play.tell(AdventureBrought())
