"""The last check on an import: draw its screens and play its fights on, on a copy.

Bounds catch the faults that can be named. This catches the rest, in any game: whatever goes wrong
here would have gone wrong in play.
"""

import json
import math
import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from bot.app.records import Campaign, Stored
from bot.app.scene import Scene
from bot.ui.games import ui_of
from bot.ui.jobs.showing import require_fit, require_worded, risky_texts
from bot.ui.kit.widgets import Note, Panel
from bot.ui.screens import maps, my_turn, tracker
from bot.ui.screens.campaign import settings
from bot.ui.screens.characters import character_list
from bot.ui.screens.gm import approvals, tools
from bot.ui.screens.npcs import npc_list
from bot.ui.screens.scenes.playing import this_scene
from rules.core import roster
from rules.core.approvals import Request, RuleOnRequests
from rules.core.character import Character
from rules.core.characters import npcs
from rules.core.combat import lineup, pace, standing_orders
from rules.core.combat.moves import Answer
from rules.core.engine import run
from rules.core.fight import Fight
from rules.core.game import RollRequest
from rules.core.maps.state import Board
from rules.core.model import Event
from rules.core.play import Actor, Move, Play
from rules.core.rolls.moves import AnswerCall, Call, Roll
from rules.core.scenes import flow, trials, votes
from rules.core.scenes.library import stat_block
from rules.core.scenes.moves import Choose, StartScene
from rules.core.scenes.running import Running
from rules.core.scenes.script import Adventure
from rules.core.sides import opposes_party
from rules.core.table import State, Table
from rules.core.transfer.adventures.reading import Flaw
from rules.core.transfer.adventures.storing import shelve
from rules.core.transfer.untrusted import BadFile
from rules.refusal import Refusal
from rules.text import quoted

_ROUNDS, _PROMPTS_DRAWN, _CHOICES_TRIED, _ROLLS_TRIED = 2, 8, 6, 3
_PROMPTS_EACH = 12
# Choosing everyone's targets grows faster than the fight does, so a crowd is tried in squads.
_SQUAD = 8


class _SameDice:
    """The same file gets the same verdict each time."""

    def __init__(self) -> None:
        self._random = random.Random(0)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


@contextmanager
def _trying(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise BadFile(f"Something in it doesn't fit together, so {what}.") from error


class _Stage:
    def __init__(self, state: State) -> None:
        self.dice = _SameDice()
        self.risky = risky_texts([json.loads(body) for body in state.documents.values()])

    def play(self, state: State, channel: int) -> Play[Any]:
        return Play(Table(state), Actor(state.gm, channel), self.dice)

    def draw(self, *screens: Panel | Note) -> None:
        for screen in screens:
            require_fit(screen, self.risky)

    def attempt(self, state: State, channel: int, move: Move) -> State:
        """A move may be refused, as in play."""
        play = self.play(state, channel)
        with suppress(Refusal):
            move.apply(play)
            for fight in play.table.fights if play.table.changes() else ():
                if fight.channel == channel:
                    pace.play_on(play, fight)
            flow.go_on(play)
            require_worded([*play.events, *play.private_events])
            return play.table.snapshot()
        return state

    def sheets(self, state: State, characters: list[Character[Any]]) -> None:
        scene = scene_of(state, 0)
        for each in characters:
            ui = ui_of(scene)
            self.draw(ui.sheet(scene, each), Panel([ui.condition(scene.table, each)]))

    def channel(self, state: State, channel: int) -> None:
        scene = scene_of(state, channel)
        here = [fight for fight in scene.table.fights if fight.channel == channel]
        self.draw(tools(scene), *(tracker.tracker(scene, each) for each in here))
        self.draw(*filter(None, [tracker.live_prompt(scene)]))
        if all(len(fight.members) <= _SQUAD for fight in here):
            self.draw(my_turn.my_turn(scene))

    def squads(self, state: State, whole: Fight) -> Iterator[tuple[State, Fight]]:
        """The fight again and again, each time with a few of both sides, until all have been in."""
        if (count := math.ceil(len(whole.members) / _SQUAD)) < 2:
            yield state, whole
            return
        for first in range(count):
            play = self.play(state, whole.channel)
            table, fight = play.table, play.table.put(whole.model_copy(deep=True))
            everyone = sorted(lineup.members(table, fight), key=opposes_party)
            for place, each in enumerate(everyone):
                if place % count != first:
                    lineup.withdraw(table, fight, each)
            pace.play_on(play, fight)
            if table.get(type(fight), fight.id):
                yield table.snapshot(), fight

    def fight(self, state: State, fight: Fight) -> None:
        """Each answer to its prompt, and then a couple of rounds in which everyone attacks."""
        channel, prompt = fight.channel, fight.prompt
        for choice in prompt.choices[:_CHOICES_TRIED] if prompt else ():
            answer = Answer(prompt=prompt.id if prompt else 0, choice=choice)
            self.channel(self.attempt(state, channel, answer), channel)
        play = self.play(state, channel)
        table, last_round = play.table, fight.round + _ROUNDS
        for member in fight.members:
            table.put(
                standing_orders.Orders(
                    id=member, answers={standing_orders.ACTION: standing_orders.ATTACK}
                )
            )
        for asked in range(_PROMPTS_EACH * _ROUNDS * (len(fight.members) + 1)):
            if (going := table.get(type(fight), fight.id)) is None or going.round >= last_round:
                break
            if asked:
                pace.answer_for_them(play, going)
            pace.play_on(play, going)
            if asked < _PROMPTS_DRAWN:
                self.channel(table.snapshot(), channel)
        require_worded(play.events)


def _go_on_with_scene(stage: _Stage, state: State, channel: int) -> None:
    """Each way of answering what it asks."""
    scene = scene_of(state, channel)
    stage.draw(this_scene(scene), my_turn.my_turn(scene))
    moves: list[Move] = []
    if trial := trials.trial_in(scene.table, channel):
        moves += [trials.RollForScene(trial=trial.id, way=n) for n in range(len(trial.ways))]
    if vote := votes.vote_in(scene.table, channel):
        moves += [Choose(vote=vote.id, option=n) for n in range(len(vote.options))]
    for move in moves:
        stage.attempt(state, channel, move)


def scene_of(state: State, channel: int) -> Scene:
    campaign = Campaign(0, 0, channel, "Rehearsal", state.game.key, state.gm, state.last_id, 0)
    stored = {address: Stored(0, body) for address, body in state.documents.items()}
    return Scene(campaign, stored, state.gm, channel)


def _rule_on_requests(stage: _Stage, state: State, channel: int) -> None:
    table: Table[Any] = Table(state)
    for request in table.all(Request):
        require_worded([Event.restore(each) for each in request.says])
    ruling = RuleOnRequests(approve=True, first=0, last=state.last_id)
    ruled: Table[Any] = Table(stage.attempt(state, channel, ruling))
    stage.sheets(ruled.snapshot(), [e for e in ruled.characters if e.id > state.last_id])


def rehearse_campaign(state: State, here: int) -> None:
    scene = scene_of(state, here)
    table, stage = scene.table, _Stage(state)
    with _trying("a sheet can't be shown"):
        model = table.game.sheets.character
        copies = [model(id=0, name="Copy", sheet=t.sheet) for t in npcs.foes(table).values()]
        stage.sheets(state, [*table.all(model), *copies])
    with _trying("its screens can't be shown"):
        stage.draw(npc_list(scene), approvals(scene))
        stage.draw(character_list(scene), settings(scene))
        for channel in {here, *(fight.channel for fight in table.fights)}:
            stage.channel(state, channel)
    with _trying("a map can't be shown"):
        for board in table.all(Board):
            there = scene_of(state, board.channel)
            stage.draw(*(maps.panel(there, {}, way) for way in (maps.WHOLE, maps.PARTY)))
    with _trying("a fight can't go on"):
        for fight in table.fights:
            for thinned, squad in stage.squads(state, fight):
                stage.fight(thinned, squad)
    with _trying("a scene can't go on"):
        for running in table.all(Running):
            _go_on_with_scene(stage, state, running.channel)
    with _trying("what is waiting can't be done"):
        _rule_on_requests(stage, state, here)
        for call in table.all(Call)[-_CHOICES_TRIED:]:
            for who in call.who[:1]:
                stage.attempt(state, call.channel, AnswerCall(call=call.id, character=who))


def rehearse_character(state: State, character: Character[Any]) -> None:
    """Alone with one of the game's foes, under the campaign's rules."""
    house_rules = {at: body for at, body in state.documents.items() if not at[1]}
    table: Table[Any] = Table(replace(state, documents=house_rules, last_id=character.id))
    newcomer = table.put(character.model_copy(update={"name": "Newcomer"}, deep=True))
    stage = _Stage(state := table.snapshot())
    with _trying("the sheet can't be played"):
        stage.sheets(state, [newcomer])
        for what in table.game.rolls.suggest(table, newcomer, "")[:_ROLLS_TRIED]:
            stage.attempt(state, 0, Roll(request=RollRequest(what=what), character=newcomer.name))
        play = stage.play(state, 0)
        foe = roster.enrol(play.table, "Foe", next(iter(table.game.sheets.foes.values())).sheet)
        fight = play.table.put(table.game.fights.fight(id=play.table.new_id(), channel=0))
        if not table.game.fights.is_down(table, newcomer):
            for each in (play.table.character(newcomer.id), foe):
                lineup.enlist(play, fight, each, surprised=False)
            stage.fight(play.table.snapshot(), fight)


@contextmanager
def _noting(flaws: list[Flaw], where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as why:
        flaws.append(Flaw(where, "", why.fault if isinstance(why, BadFile) else str(why)))
    except Exception:
        flaws.append(
            Flaw(where, "", "Something in it doesn't fit together, so it can't be played.")
        )


def rehearse_adventure(state: State, adventure: Adventure) -> list[Flaw]:
    """On a table with one hero, each monster fights, each scene opens and each map is drawn."""
    table: Table[Any] = Table(state)
    shelve(table, adventure, state.gm)
    hero = roster.enrol(table, "Understudy", next(iter(table.game.sheets.heroes.values())).sheet)
    hero.owner, hero.active = state.gm, True
    stage, flaws = _Stage(state := table.snapshot()), list[Flaw]()
    for key, monster in adventure.monsters.items():
        with _noting(flaws, f"Monster {quoted(key)}"):
            sheet = stat_block(table, monster).sheet
            npc = table.game.sheets.character(id=state.last_id + 1, name=monster.name, sheet=sheet)
            rehearse_character(state, npc)
    drawn = {""}
    for key, script in adventure.scenes.items():
        with _noting(flaws, f"Scene {quoted(key)}"):
            outcome = run(StartScene(scene=key, anyway=True), state, Actor(state.gm, 1), stage.dice)
            require_worded([*outcome.events, *outcome.private_events])
            if script.map not in drawn:
                drawn.add(script.map)
                opened = replace(state.changed(outcome.changes), last_id=outcome.last_id)
                stage.draw(maps.panel(scene_of(opened, 1), {}, maps.WHOLE))
    return flaws
