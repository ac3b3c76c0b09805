"""What every registered game must do."""

import json
import os
from copy import copy
from dataclasses import replace
from functools import cache

import pytest

from bot.app.journal import _way_back
from bot.app.owing import Everywhere, Owed
from bot.app.scene import Scene
from bot.app.story.catching_up import Stretch
from bot.app.story.turn import Turn
from bot.store.queries.campaigns import Campaign
from bot.store.queries.documents import Stored
from bot.store.queries.log import Entry
from bot.store.queries.undo_steps import Earlier
from bot.ui.games import ui_of
from bot.ui.interactions import components
from bot.ui.interactions.responses import paged
from bot.ui.kit.widgets import Panel
from bot.ui.screens import my_turn, results, tracker
from bot.ui.screens.gm import approvals, tools
from bot.ui.screens.npcs import npc_list
from rules.core import roster
from rules.core.combat.lineup import fight_in
from rules.core.combat.moves import MovePast
from rules.core.engine import run
from rules.core.game import RollRequest
from rules.core.model import Event
from rules.core.play import Actor
from rules.core.registry import models_of
from rules.core.restore import is_consistent, restore
from rules.core.rolls.moves import Roll, RolledInSecret
from rules.core.story.posts import Said
from rules.core.table import Table
from rules.games import GAMES
from tests.support.dice import SeededDice
from tests.support.random_play import PLAYERS, played, seated, set_ups
from tests.support.tabletop import ANN, CHANNEL, GM
from tests.support.wire import check_components

pytestmark = pytest.mark.parametrize(
    ("game", "set_up"),
    [
        pytest.param(game, name, id=f"{key} {name}".strip())
        for key, game in GAMES.items()
        for name in set_ups(game)
    ],
)


@cache
def recorded(game, set_up, seed):
    """What `played` gives, played once for all the tests that only look at it."""
    steps = []
    for top, *rest in played(game, seed, set_up=set_up):
        steps.append((then := copy(top), *rest))
        # The parsed documents would take hundreds of megabytes.
        then.outcome = replace(top.outcome, opened={})
    return steps


@pytest.mark.parametrize("seed", range(10))
def test_random_play_never_raises_or_sticks(game, set_up, seed):
    accepted = 0
    for top, *_ in recorded(game, set_up, seed):
        accepted += 1
        assert is_consistent(top.table)
        for fight in top.table.fights:
            assert fight.prompt.who or fight.prompt.choices
            assert set(fight.prompt.who) <= set(fight.members)
    assert accepted > 40


@pytest.mark.parametrize("seed", range(5))
def test_the_gm_can_always_reach_the_next_round(game, set_up, seed):
    *_, (top, *_) = played(game, seed, moves=25, set_up=set_up)
    start = [(fight.id, fight.round) for fight in top.table.fights if fight.members]
    for _ in range(60):
        if not any((f.id, f.round) in start and f.members for f in top.table.fights):
            break
        top.play(GM, MovePast(draft="ignore"))
    else:
        pytest.fail("The round never ended")


@pytest.mark.parametrize("seed", range(3))
def test_everything_survives_json_and_undo_restores_it(game, set_up, seed):
    models = models_of(game)
    for top, before, user, move in recorded(game, set_up, seed):
        assert type(move).model_validate_json(move.model_dump_json()) == move
        for event in top.outcome.events + top.outcome.private_events:
            assert Event.restore(json.loads(json.dumps(event.stored()))) == event
        for (kind, _), body in top.outcome.changes.items():
            assert not body or models[kind].model_validate_json(body).model_dump_json() == body

        campaign = Campaign(1, 1, CHANNEL, "Test", game.key, GM, before.last_id, 0)
        stored = {address: Stored(1, body) for address, body in before.documents.items()}
        entry = Entry(2, 1, CHANNEL, user, 0, False, top.outcome.events, top.outcome.private_events)
        step = _way_back(Scene(campaign, stored, user, CHANNEL), entry, top.outcome)
        kept = [Earlier(*row) for row in json.loads(json.dumps(step.earlier))]
        # Undo goes by this to tell the move's own deletions from a later move's.
        gone = before.documents.keys() - top.state.documents.keys()
        assert {(each.kind, each.key) for each in kept if each.deleted} == gone

        earlier = {(each.kind, each.key): each.body for each in kept}
        undone = restore(top.state, earlier, Actor(user, CHANNEL))
        assert top.state.changed(undone.changes).documents == before.documents
        assert undone.last_id == top.state.last_id


def test_who_is_down_shows_at_a_glance(game, set_up):
    for top, *_ in recorded(game, set_up, 0):
        table = top.table
        down = {each.id: game.fights.is_down(table, each) for each in table.characters}
        assert top.table.glance(down, game.fights.is_down) == down


def test_the_same_dice_give_the_same_outcome(game, set_up):
    for _, before, user, move in played(game, 0, moves=60, set_up=set_up):
        first, second = (run(move, before, Actor(user, CHANNEL), SeededDice(1)) for _ in "12")
        assert first == second


@pytest.mark.parametrize("seed", range(5))
def test_hidden_npcs_are_never_named_in_public(game, set_up, seed):
    for top, before, user, _ in recorded(game, set_up, seed):
        if user != GM:
            were_hidden = [each.id for each in Table(before).characters if each.hidden]
            assert all(top.table.character(each).hidden for each in were_hidden)
        said = json.dumps([event.stored() for event in top.outcome.events])
        hidden = [each.name for each in Table(top.state).characters if each.hidden]
        assert not [name for name in hidden if json.dumps(name) in said]


def test_a_secret_roll_shows_only_a_stub(game, set_up):
    top, _ = seated(game, 0, set_up=set_up)
    top.play(ANN, Roll(request=RollRequest(what=PLAYERS[game.key].secret_roll, secret=True)))
    assert top.outcome.events == (RolledInSecret(user=ANN),)
    assert top.outcome.private_events


def test_a_roll_has_exact_odds(game, set_up):
    top, _ = seated(game, 0, set_up=set_up)
    request = RollRequest(what=PLAYERS[game.key].secret_roll)
    odds = game.rolls.odds(top.table, top.character(f"Hero {ANN}"), request)
    assert 0 < odds.chances[0][1] < 1
    # A roll that only passes or fails has no spread, and names both outcomes.
    assert sum((odds.spread or dict(odds.chances)).values()) == 1


def fullest_turn(scene):
    """With pages of story to read, and other channels and campaigns waiting."""
    said = Said(name="Pip", portrait="", text="word " * 800, voiced=True)
    post = Entry(1, 1, CHANNEL, GM, 0, False, (said,), ())
    owed = [Owed(scene.campaign, CHANNEL, "a roll")] * 2
    missed = Stretch(scene, 0, 1, [post], newest=2, messages={})
    return my_turn.catch_up(Turn(missed, None, [CHANNEL], Everywhere(owed, [scene.campaign])))


def screens(scene):
    fight = fight_in(scene.table, CHANNEL)
    yield fullest_turn(scene)
    yield npc_list(scene)
    yield approvals(scene)
    if fight:
        yield tracker.tracker(scene, fight)
    if scene.is_gm:
        yield ui_of(scene).sheet(scene, scene.table.characters[-1])
    elif character := roster.active(scene.table, scene.user):
        yield ui_of(scene).sheet(scene, character)
    if scene.is_gm:
        yield tools(scene)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SCREEN_SEEDS", "6"))))
async def test_whatever_happens_can_be_shown_within_discords_limits(game, set_up, seed):
    for top, _, user, _ in recorded(game, set_up, seed):
        state, outcome = top.state, top.outcome
        campaign = Campaign(1, 1, CHANNEL, "Test", game.key, GM, state.last_id, 0)
        stored = {address: Stored(1, body) for address, body in state.documents.items()}
        scene = Scene(campaign, stored, user, CHANNEL)
        entry = Entry(1, 1, CHANNEL, user, 0, False, outcome.events, outcome.private_events)
        notes = [
            results.public_note(entry, with_plans=True),
            tracker.live_prompt(scene),
            results.every_die_note(entry),
        ]
        notes.append(results.private_note(entry))
        pages = [page for note in notes if note and note.text for page in paged(note)]
        for content in (*pages, *screens(scene)):
            message = components.message(1, content)
            view = message.get("view")
            check_components(view.to_components() if view else [], isinstance(content, Panel))
