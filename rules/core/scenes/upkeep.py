"""A campaign's scenes through an import, a repair, a move, or a person's being forgotten."""

from collections.abc import Collection
from typing import Any

from rules.core.maps.plans import read_plan
from rules.core.maps.upkeep import require_playable
from rules.core.members import BotGm
from rules.core.model import Document
from rules.core.play import Actor, Play
from rules.core.scenes import flow, staging, trials, votes
from rules.core.scenes.library import Cover, PreparedMap, PreparedScene
from rules.core.scenes.running import Running, running_in
from rules.core.scenes.script import MOST_RESTS, MOST_SCENES, MOST_TRIES, Check, Script
from rules.core.scenes.succession import Succession
from rules.core.scenes.writing import checking
from rules.core.table import Table
from rules.dice import ScriptedDice
from rules.refusal import Refusal
from rules.text import within

# What a channel has while a scene is played in it.
IN_PLAY = (Running, trials.Trial, votes.Vote)


def _check_script(name: str, script: Script) -> None:
    """What it names may be missing, as a GM can write the rest later."""
    for text in (name, *(text for _, text in checking.names_in(script))):
        checking.check_name(text)


def _check_running(scene: Running) -> None:
    script, trail = scene.script, scene.trail
    _check_script(scene.name, script)
    within(scene.step, int(scene.stage == "roll"), len(script.rolls), "Its number of rolls so far")
    within(trail.rests, 0, MOST_RESTS, "Its number of rests")
    # Scenes may have been deleted, and others written, on the way.
    within(len(trail.visited), 0, 10 * MOST_SCENES, "Its number of earlier scenes")
    has_stage = {
        "fight": script.fight,
        "breather": script.fight,
        "choose": flow.choices_of(scene),
        "next": scene.leads_to,
    }
    if not has_stage.get(scene.stage, True):
        raise Refusal("It has got to a part that it doesn't have.")
    if not set(scene.awarded) <= set(range(len(script.awards))):
        raise Refusal("It has given an award that it doesn't have.")


def _check_trial(trial: trials.Trial) -> None:
    try:
        Check(name=trial.name, ways=trial.ways, goal=trial.goal)
    except ValueError:
        raise Refusal("It is no roll that a scene could call for.") from None
    checking.check_name(trial.name)
    within(trial.progress, 0, 10**6, "Its progress")
    for left in trial.tries.values():
        within(left, 0, MOST_TRIES, "The number of tries")


def _check_vote(vote: votes.Vote) -> None:
    within(len(vote.options), 1, 5, "The number of choices")
    for label in vote.options:
        checking.check_name(label)
    if not {*vote.votes.values(), vote.chosen or 0} <= set(range(len(vote.options))):
        raise Refusal("A vote is for a choice that it doesn't have.")


def require_sound(document: Document) -> None:
    """All that reading one of these leaves unchecked. Any other kind passes."""
    if isinstance(document, PreparedScene):
        _check_script(document.name, document.script)
    elif isinstance(document, PreparedMap):
        drawn = document.map
        checking.check_name(document.name)
        require_playable(drawn.floor or read_plan(drawn.plan, drawn.name or document.name))
    elif isinstance(document, Cover):
        checking.check_name(document.title)
        within(document.rests, 0, MOST_RESTS, "The number of rests")
    elif isinstance(document, Running):
        _check_running(document)
    elif isinstance(document, trials.Trial):
        _check_trial(document)
    elif isinstance(document, votes.Vote):
        _check_vote(document)


def stop(table: Table[Any], channel: int) -> None:
    """Its NPCs, map and fight stay."""
    staging.stop_asking(table, channel)
    if scene := running_in(table, channel):
        table.drop(scene)


def _asking_of(table: Table[Any], scene: Running) -> trials.Trial | votes.Vote | None:
    """What it waits on, asked afresh if that is lost or doesn't fit it."""
    play: Play[Any] = Play(table, Actor(table.gm, scene.channel), ScriptedDice([]))
    if scene.stage == "roll":
        trial = table.get(trials.Trial, scene.waits_on)
        if trial and trial.channel == scene.channel:
            return trial
        return trials.call_for(play, scene.script.rolls[scene.step - 1])
    vote = table.get(votes.Vote, scene.waits_on)
    vote = vote if vote and vote.channel == scene.channel else None
    if scene.stage == "choose":
        labels = tuple(each.label for each in flow.choices_of(scene))
        if vote and vote.options == labels:
            return vote
        return votes.call_for(play, labels, scene.script.snap)
    if scene.stage == "breather":
        return vote or votes.call_for(play, flow.respite(table, scene))
    return None


def _fit(table: Table[Any], scene: Running) -> trials.Trial | votes.Vote | None:
    ids = {each.id for each in table.characters}
    scene.npcs = [each for each in scene.npcs if each in ids]
    scene.timid = [each for each in scene.timid if each in ids]
    if any(each.id == scene.waits_on and each.channel != scene.channel for each in table.fights):
        scene.waits_on = 0
    if asking := _asking_of(table, scene):
        scene.waits_on = asking.id
    if isinstance(asking, votes.Vote):
        asking.votes = {who: vote for who, vote in asking.votes.items() if who in ids}
    elif asking:
        asking.tries = {who: left for who, left in asking.tries.items() if who in ids}
        # Or it would wait for ever, as a newcomer has no try at it.
        asking.closed = asking.closed or not asking.tries
    return asking


def set_right(table: Table[Any]) -> None:
    """Leaves one scene to a channel, each with what it waits on, and nobody in it who is gone."""
    newest = {each.channel: each for each in table.all(Running)}
    kept = [*newest.values(), *(_fit(table, each) for each in newest.values())]
    for model in IN_PLAY:
        for document in table.all(model):
            if not any(document is each for each in kept):
                table.drop(document)


def forget(table: Table[Any], user: int) -> None:
    """Ahead of the dropping of what they wrote."""
    for vote in table.all(Succession):
        if vote.candidate == user:
            table.drop(vote)
    wrote = any(each.writer == user for each in (*table.all(PreparedScene), *table.all(Running)))
    if wrote and table.is_bot_run:
        # So that it offers the party whatever is left.
        table.put(BotGm())


def pictures_in_use(table: Table[Any]) -> set[str]:
    return {each.map.floor.picture for each in table.all(PreparedMap) if each.map.floor} - {""}


def do_without(table: Table[Any], pictures: Collection[str]) -> None:
    for each in table.all(PreparedMap):
        if (floor := each.map.floor) and floor.picture in pictures:
            plain = floor.model_copy(update={"picture": ""})
            each.map = each.map.model_copy(update={"floor": plain})
