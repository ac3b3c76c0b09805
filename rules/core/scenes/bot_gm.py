"""The bot as GM: what it does next, and the presses that begin and repeat its adventure."""

from typing import Any, ClassVar

from rules.core import prompts, roster
from rules.core.campaign.settings import ChangeSetting
from rules.core.character import Character
from rules.core.characters.moves import CharacterCreated
from rules.core.combat import lineup, pace
from rules.core.combat.moves import Joined
from rules.core.fight import LULL, Fight
from rules.core.members import BotGm
from rules.core.model import Event
from rules.core.play import NOBODY, Move, Play
from rules.core.scenes import flow, library, moves, recovery
from rules.core.scenes.running import Running, Trail, able_party, is_deserted, running_in
from rules.core.scenes.script import Prose
from rules.core.scenes.trials import TrialStands, trial_in
from rules.core.scenes.votes import VoteStands, vote_in
from rules.core.sides import opposes_party
from rules.core.story.posts import PostChanged, Said, Whispered
from rules.core.table import Table
from rules.refusal import Refusal

MOST_IN_A_ROW = 12
_DEADLINES = {"live": "10 minutes", "post": "1 day"}


class Invited(Event, stored="core.Invited"):
    # Of the game's own adventure. A GM's is not named before it begins.
    title: Prose
    blurb: Prose
    has_own: bool


def invitation(table: Table[Any], has_own: bool) -> Invited:
    book = library.book_of(table.game)
    return Invited(title=book.title * bool(book.scenes), blurb=book.blurb, has_own=has_own)


def _latecomers(table: Table[Any], fight: Fight) -> list[Character[Any]]:
    """Those made since it began. Someone who has run from it is not dragged back."""
    return [e for e in able_party(table) if e.id > fight.id and e.id not in fight.joined_late]


def _is_lost(table: Table[Any], fight: Fight) -> bool:
    return not any(each.id in fight.members for each in able_party(table))


def _awaits_the_bot(table: Table[Any], fight: Fight) -> bool:
    if not fight.prompt or prompts.awaited_users(table, fight.prompt) == [NOBODY]:
        return True
    return not fight.brief and (_is_lost(table, fight) or bool(_latecomers(table, fight)))


class RunFight(Move, stored="core.RunFight"):
    gm_only: ClassVar[str] = "run a fight"

    fight: int

    def apply(self, play: Play[Any]) -> None:
        table = play.table
        if (fight := table.get(table.game.fights.fight, self.fight)) is None:
            return
        prompt = fight.prompt
        if fight.brief and prompt and not prompt.who:
            # An attack outside a fight is allowed on foes alone.
            is_fair = sum(not opposes_party(e) for e in lineup.members(table, fight)) < 2
            pace.answer(play, fight, prompt, prompt.choices[0 if is_fair else -1])
        elif not fight.brief and (late := _latecomers(table, fight)):
            fight.joined_late += [each.id for each in late]
            for person in (late := [each for each in late if not lineup.fight_of(table, each)]):
                lineup.enlist(play, fight, person, surprised=False)
            play.events += [Joined(names=(each.name,), surprised=False) for each in late]
        elif not fight.brief and (_is_lost(table, fight) or (prompt and prompt.kind == LULL)):
            lineup.finish(play, fight)
        elif prompt:
            pace.answer_for_them(play, fight)


class ReadOn(Move, stored="core.ReadOn"):
    gm_only: ClassVar[str] = "start the next scene"
    shelved: ClassVar[tuple[str, ...]] = library.TO_OPEN

    def apply(self, play: Play[Any]) -> None:
        if not flow.go_on(play) and (scene := running_in(play.table, play.actor.channel)):
            moves.read_on(play, scene)


class Invite(Move, stored="core.Invite"):
    gm_only: ClassVar[str] = "offer an adventure"
    aside: ClassVar[bool] = True
    shelved: ClassVar[tuple[str, ...]] = (library.PreparedScene.kind,)

    def apply(self, play: Play[Any]) -> None:
        has_own = library.has_own(play.table)
        play.table.put(BotGm(invited=True, has_own=has_own))
        play.tell(invitation(play.table, has_own))


def is_gathering(table: Table[Any]) -> bool:
    """Whether no adventure is under way."""
    return all(each.stage == "over" for each in table.all(Running))


def _is_due(table: Table[Any], scene: Running) -> bool:
    is_after_fight = scene.stage == "fight" and scene.waits_on not in [e.id for e in table.fights]
    return (scene.stage == "next" or is_after_fight) and not lineup.fight_in(table, scene.channel)


def next_move(table: Table[Any], here: int) -> tuple[int, Move] | None:
    """With its channel."""
    if (bot := table.get(BotGm, "")) is None or is_deserted(table):
        return None
    if fight := next((each for each in table.fights if _awaits_the_bot(table, each)), None):
        return fight.channel, RunFight(fight=fight.id)
    if scene := next((each for each in table.all(Running) if _is_due(table, each)), None):
        return scene.channel, ReadOn()
    is_time = is_gathering(table) and not (bot.invited or table.fights)
    return (here, Invite()) if is_time else None


def after_a_move(play: Play[Any]) -> None:
    if not (play.events and play.table.is_bot_run):
        return
    is_new = isinstance(first := play.events[0], CharacterCreated) and not first.instead_of
    if is_new and len(roster.players(play.table)) == 2 and not is_gathering(play.table):
        keep_time(play)
    _remind(play)


def _remind(play: Play[Any]) -> None:
    """Ends a result with the way on, so that the newest message has it. A post is left alone."""
    table, channel, told = play.table, play.actor.channel, play.events
    says_it = (TrialStands, VoteStands, Invited, flow.TheEnd, Said, PostChanged, Whispered)
    if any(isinstance(each, says_it) for each in told):
        return
    if (bot := table.get(BotGm, "")) is None or any(e.channel == channel for e in table.fights):
        return
    if asking := trial_in(table, channel) or vote_in(table, channel):
        play.tell(asking.stands(table))
    elif bot.invited and not table.all(Running) and isinstance(told[0], CharacterCreated):
        play.tell(invitation(table, bot.has_own).model_copy(update={"blurb": ""}))


def require_bot(table: Table[Any]) -> None:
    if not table.is_bot_run:
        raise Refusal("A person is the GM here, so that is up to them.")


class ByAPlayer(Move, stored=None):
    def apply(self, play: Play[Any]) -> None:
        require_bot(play.table)
        if not any(play.table.plays(play.actor.user, e) for e in roster.party(play.table)):
            raise Refusal(roster.NO_CHARACTER)
        self.press(play)

    def press(self, play: Play[Any]) -> None:
        raise NotImplementedError


class GoOn(ByAPlayer, stored="core.GoOn"):
    """The bot makes only so many moves in a row. Any move sets it going again."""

    aside: ClassVar[bool] = True

    def press(self, play: Play[Any]) -> None:
        if next_move(play.table, play.actor.channel) is None:
            raise Refusal("I am waiting for the party. /turn shows what for.")


def keep_time(play: Play[Any]) -> None:
    """A group gets a deadline if it has none, so that one silent player can't stop it."""
    rules = play.table.house_rules
    if rules.deadline == "off" and len(roster.players(play.table)) > 1:
        ChangeSetting(setting="deadline", value=_DEADLINES[rules.pace]).apply(play)


def _begin(play: Play[Any], trail: Trail, name: str) -> None:
    table = play.table
    for scene in table.all(Running):
        if scene.stage != "over" and scene.channel == play.actor.channel:
            raise Refusal("The adventure is under way. /turn shows what happens now.")
        if scene.stage != "over":
            raise Refusal("The adventure is under way. Use /turn in", channel=scene.channel)
    if lineup.fight_in(table, play.actor.channel):
        raise Refusal("A fight is still on here. /turn has its buttons.")
    if any(each.is_the_end for each in table.all(Running)) or not able_party(table):
        recovery.start_afresh(table)
    keep_time(play)
    table.put(BotGm(invited=True, has_own=library.has_own(table)))
    flow.open_scene(play, trail, name)


class Begin(ByAPlayer, stored="core.Begin"):
    shelved: ClassVar[tuple[str, ...]] = library.TO_OPEN

    own: bool = False

    def press(self, play: Play[Any]) -> None:
        adventure = library.adventure_of(play.table, self.own)
        if not adventure.scenes:
            raise Refusal("There is no such adventure here. /scene import brings one in.")
        _begin(play, Trail(own=self.own, rests=adventure.rests), adventure.first)


class TryAgain(ByAPlayer, stored="core.TryAgain"):
    """The last scene that had a roll or a fight, with everyone as good as new."""

    shelved: ClassVar[tuple[str, ...]] = library.TO_OPEN

    scene: int

    def press(self, play: Play[Any]) -> None:
        scene = moves.current(play, self.scene)
        # So that its map is laid afresh.
        scene.name = scene.trail.tested_in or scene.name
        _begin(play, scene.trail, scene.name)
