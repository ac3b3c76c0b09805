"""Playing a scene out: its rolls, its fight, a breather, and on to what comes next."""

from dataclasses import replace
from typing import Any

from rules.core import roster
from rules.core.combat import lineup
from rules.core.combat.lineup import is_able
from rules.core.combat.moves import Joined, start_fight
from rules.core.fight import Fight
from rules.core.game import RollRequest
from rules.core.marks import UserId
from rules.core.model import Event
from rules.core.play import Actor, Play
from rules.core.rolls.moves import rolled
from rules.core.scenes import awards, kits, library, recovery, staging, trials, votes
from rules.core.scenes.running import Running, Trail, able_party, running_in
from rules.core.scenes.script import MOST_ROUNDS, Choice, Name, Prose
from rules.core.sides import is_bystander, opposes_party, side_of
from rules.core.story import cues
from rules.core.table import Table
from rules.core.visibility import is_public
from rules.refusal import Refusal
from rules.text import quoted

_PRESS_ON = "Press on"


class SceneBegan(Event, stored="core.SceneBegan"):
    title: Name
    text: Prose
    # Whose words these are, and those of the scene's other events. The game's have none.
    author: UserId | None = None


class ForTheGm(Event, stored="core.ForTheGm"):
    scene: int
    notes: Prose
    # The title of the next scene, if this one has nothing to wait for.
    following: Prose = ""
    is_last: bool = False


class TrialEnded(Event, stored="core.TrialEnded"):
    name: Name
    passed: bool
    text: Prose


class Worsted(Event, stored="core.Worsted"):
    retreats: bool


class OverToTheGm(Event, stored="core.OverToTheGm"):
    scene: int
    gm: UserId


class Stuck(Event, stored="core.Stuck"):
    title: Name


class TheEnd(Event, stored="core.TheEnd"):
    scene: int
    won: bool
    by_bot: bool


def open_scene(play: Play[Any], trail: Trail, name: str) -> Running:
    """In place of any that is here. The caller has dealt with a fight that is in the way."""
    table, channel = play.table, play.actor.channel
    play.revealed = True
    if not play.by_gm:
        # A player's press can open one, but it is the GM's doing, and its secrets are not theirs.
        play = replace(play, actor=replace(play.actor, user=table.gm), private_events=[])
    adventure = library.adventure_of(table, trail.own)
    if (script := adventure.scenes.get(name)) is None:
        raise Refusal(f"The scene {quoted(name)} has not been written. /scene list shows the rest.")
    saved = (e.writer for e in table.all(library.PreparedScene) if trail.own and e.name == name)
    scene = Running(
        id=table.new_id(),
        channel=channel,
        name=name,
        script=script,
        writer=next(saved, None),
        trail=trail.model_copy(update={"visited": list(dict.fromkeys([*trail.visited, name]))}),
    )
    if script.fight or script.rolls:
        scene.trail.tested_in = name
    if last := running_in(table, channel):
        scene.npcs = staging.dismiss(table, last, keeps_allies=bool(trail.visited))
        staging.stop_asking(table, channel)
        table.drop(last)
    table.put(scene)
    cues.close(play)
    play.tell(SceneBegan(title=script.title, text=script.text, author=scene.writer))
    for handout in script.handouts:
        staging.hand_out(play, handout, scene.writer)
    staging.lay_map(play, adventure, scene, last)
    for group in script.npcs:
        staging.bring_on(play, adventure, scene, group)
    if script.kit and not script.prize:
        kits.offer(play, script.kit)
    if script.awards and not table.is_bot_run:
        offered = tuple((each.reason, each.points) for each in script.awards)
        play.tell(awards.AwardsOffered(scene=scene.id, awards=offered))
    _next_step(play, scene)
    return scene


class _AverageDice:
    def roll(self, sides: int) -> int:
        return sides // 2 + 1


def rehearse(table: Table[Any], channel: int, trail: Trail, name: str) -> Table[Any]:
    """Opens a scene on a copy of the table, which it gives, or refuses as opening it would."""
    play: Play[Any] = Play(Table(table.snapshot()), Actor(table.gm, channel), _AverageDice())
    open_scene(play, trail, name)
    return play.table


def brief_the_gm(play: Play[Any], scene: Running) -> None:
    """Only for a move of the GM's own, as it is the answer to whoever made the move."""
    # They have the button for the next scene in this answer.
    play.events[:] = [each for each in play.events if not isinstance(each, OverToTheGm)]
    following = library.adventure_of(play.table, scene.trail.own).scenes.get(scene.leads_to)
    title = following.title if following else ""
    notes, is_last = scene.script.notes, not any(scene.script.links())
    play.whisper(ForTheGm(scene=scene.id, notes=notes, following=title, is_last=is_last))


def _next_step(play: Play[Any], scene: Running) -> None:
    script = scene.script
    if scene.step < len(script.rolls):
        scene.stage, scene.waits_on = "roll", trials.call_for(play, script.rolls[scene.step]).id
        scene.step += 1
    elif script.fight:
        _begin_fight(play, scene)
    else:
        _conclude(play, scene, script.failure if not scene.passed else "")


def _begin_fight(play: Play[Any], scene: Running) -> None:
    table, script = play.table, scene.script
    free = {each.id for each in lineup.could_join(table)}
    cast = [e for e in staging.cast_of(table, scene) if e.id in free and is_public(e)]
    cast = [each for each in cast if not is_bystander(each)]
    everyone = [*(each for each in roster.party(table) if each.id in free), *cast]
    side = {"party": "ally", "foes": "foe"}.get(script.surprised)
    if fight := lineup.fight_in(table, scene.channel):
        for npc in cast:
            lineup.enlist(play, fight, npc, side_of(npc) == side)
        if cast:
            play.tell(Joined(names=tuple(each.name for each in cast), surprised=side == "foe"))
    elif any(map(opposes_party, cast)):
        fight = start_fight(play, everyone, [each for each in everyone if side_of(each) == side])
    else:
        scene.passed = True
        _conclude(play, scene, "")
        return
    fight.timid += scene.timid
    fight.unarmed = script.unarmed
    # No fight of the bot's may go on for ever.
    if rounds := script.lasts or MOST_ROUNDS * table.is_bot_run:
        fight.last_round = fight.round + rounds - 1
    scene.stage, scene.waits_on = "fight", fight.id


def _after_fight(play: Play[Any], scene: Running, fight: Fight | None) -> None:
    """With no fight, it was ended from another channel."""
    table, script = play.table, scene.script
    standing, left = able_party(table), lineup.members(table, fight) if fight else []
    is_stalemate = bool(fight and fight.round == fight.last_round and not script.lasts)
    holds = any(each in left for each in standing) and not is_stalemate
    is_contested = any(opposes_party(each) and is_able(table, each) for each in left)
    survives = not all(map(table.game.care.is_dead, roster.party(table)))
    # Its allies can win for a party that is out cold.
    scene.passed = survives and (holds or not is_contested) and bool(standing or fight)
    way_out = (script.flight if standing else "") or script.failure
    if scene.passed:
        _conclude(play, scene, "", after_fight=True)
    elif way_out and survives:
        play.tell(Worsted(retreats=bool(standing)))
        _conclude(play, scene, way_out, after_fight=True)
    else:
        end(play, scene)


def _conclude(play: Play[Any], scene: Running, way_out: str, after_fight: bool = False) -> None:
    table, script = play.table, scene.script
    scene.leads_to = way_out or script.next
    if script.kit and script.prize and scene.passed:
        kits.offer(play, script.kit)
    if table.is_bot_run and scene.passed:
        for number, award in enumerate(script.awards):
            is_earned = not award.judged and award.after in ("", *scene.trail.visited)
            if is_earned and number not in scene.awarded:
                scene.awarded.append(number)
                awards.give(play, award)
    needs_a_breather = (
        after_fight and table.is_bot_run and (recovery.hurt(table) or _has_dead(table))
    )
    if needs_a_breather and (scene.leads_to or script.choices):
        scene.stage, scene.waits_on = "breather", votes.call_for(play, respite(table, scene)).id
    else:
        _onward(play, scene)


def _has_dead(table: Table[Any]) -> bool:
    return any(map(table.game.care.is_dead, roster.party(table)))


def respite(table: Table[Any], scene: Running) -> list[str]:
    """A deadline picks the first. The last is to go on without a rest."""
    rests = scene.trail.rests
    if not (scene.script.rest and rests > 0 and recovery.hurt(table)):
        return [_PRESS_ON]
    return [f"Rest ({rests} left)", _PRESS_ON]


def choices_of(scene: Running) -> list[Choice]:
    return [e for e in scene.script.choices if not (e.once and e.to in scene.trail.visited)]


def _onward(play: Play[Any], scene: Running) -> None:
    choices = [] if scene.leads_to else choices_of(scene)
    if len(choices) == 1 and not (choices[0].roll or play.table.is_bot_run):
        # That is no choice, and a person sets the pace.
        scene.leads_to = choices[0].to
    if scene.leads_to:
        _lead_on(play, scene)
    elif choices:
        vote = votes.call_for(play, [each.label for each in choices], scene.script.snap)
        scene.stage, scene.waits_on = "choose", vote.id
    else:
        # They have tried every choice, and none led on.
        scene.passed = scene.passed and not scene.script.choices
        end(play, scene)


def _lead_on(play: Play[Any], scene: Running) -> None:
    scene.stage = "next"
    if not play.table.is_bot_run:
        play.tell(OverToTheGm(scene=scene.id, gm=play.table.gm))


def end(play: Play[Any], scene: Running) -> None:
    """Under a person, a scene that leads nowhere is just over, and the story may not be."""
    scene.stage, by_bot = "over", play.table.is_bot_run
    if by_bot or (scene.script.ending and scene.passed):
        scene.is_the_end = True
        play.tell(TheEnd(scene=scene.id, won=scene.is_won, by_bot=by_bot))


def _take_choice(play: Play[Any], scene: Running, vote: votes.Vote, choice: Choice) -> None:
    table = play.table
    scene.leads_to, scene.trail.successes = choice.to, 0
    if choice.roll:
        request = RollRequest(what=choice.roll, note=choice.label, called=True)
        party = (*vote.backers(table, vote.chosen), *roster.party(table))
        if roller := next((e for e in party if trials.can_roll(table, e, choice.roll)), None):
            play.rolls_for(roller)
            play.tell(result := rolled(play, roller, request))
            scene.trail.successes = trials.successes_of(table, result)
        if scene.trail.successes < 1 and able_party(table):
            scene.leads_to = choice.failure or choice.to
    _lead_on(play, scene)


def _after_trial(play: Play[Any], scene: Running, trial: trials.Trial | None) -> None:
    check = scene.script.rolls[scene.step - 1]
    # With no party, as when a GM tries a scene out, it does not go against them.
    scene.passed = not trial or not roster.party(play.table) or trial.progress >= trial.goal
    text = check.passed if scene.passed else check.failed
    play.tell(TrialEnded(name=check.name, passed=scene.passed, text=text))
    play.revealed = True
    _next_step(play, scene)


def _after_vote(play: Play[Any], scene: Running, vote: votes.Vote, chosen: int) -> None:
    if scene.stage == "choose":
        _take_choice(play, scene, vote, choices_of(scene)[chosen])
        return
    if chosen == len(vote.options) - 1:
        recovery.bring_round(play)
    else:
        scene.trail.rests -= 1
        recovery.rest(play)
    _onward(play, scene)


def _go_on(play: Play[Any], scene: Running) -> bool:
    """Takes the next step, if what the scene was waiting on is over."""
    table, awaited = play.table, scene.waits_on
    if scene.stage == "fight" and not table.get(table.game.fights.fight, awaited):
        _after_fight(play, scene, next((e for e in play.ended if e.id == awaited), None))
    elif scene.stage == "roll":
        if trial := table.get(trials.Trial, awaited):
            trial.go_on(play)
            if not trial.closed:
                return False
        staging.stop_asking(table, scene.channel)
        _after_trial(play, scene, trial)
    elif scene.stage in ("breather", "choose"):
        if vote := table.get(votes.Vote, awaited):
            vote.go_on(play)
            if vote.chosen is None:
                return False
        staging.stop_asking(table, scene.channel)
        if vote and vote.chosen is not None:
            _after_vote(play, scene, vote, vote.chosen)
        else:
            _onward(play, scene)
    else:
        return False
    return True


def go_on(play: Play[Any]) -> bool:
    """After any move. Gives whether the scene here has moved on."""
    scene, moved = running_in(play.table, play.actor.channel), False
    while scene and _go_on(play, scene):
        moved = True
    return moved
