"""What every registered game must do."""

import json
import random

import pytest

from rules.core.engine import run
from rules.core.fight_moves import MovePast, StartFight
from rules.core.game import RollRequest
from rules.core.model import Event
from rules.core.npc_moves import AddNpcs
from rules.core.play import Actor
from rules.core.restore import is_consistent, restore
from rules.core.roll_moves import Roll, RolledInSecret
from rules.core.table import Table
from rules.games import GAMES
from rules.refusal import Refusal
from tests.support.dice import SeededDice
from tests.support.random_play import PLAYERS, random_move
from tests.support.tabletop import ANN, BEN, CHANNEL, GM, Tabletop

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def seated(game, seed):
    top = Tabletop(game)
    top.dice.seed(seed)
    rng = random.Random(seed)
    for user in (ANN, BEN):
        top.create(user, f"Hero {user}", rng.choice(list(game.sheets.heroes)))
    top.play(GM, AddNpcs(template=rng.choice(list(game.sheets.foes)), count=2))
    top.play(GM, StartFight())
    return top, rng


def played(game, seed, moves=150):
    """Each accepted move, with the state before it."""
    top, rng = seated(game, seed)
    for _ in range(moves):
        before, documents = top.state, dict(top.state.documents)
        user, move = random_move(rng, top.table)
        try:
            top.play(user, move)
        except Refusal:
            assert top.state.documents == documents
        else:
            assert before.documents == documents
            yield top, before, user, move


@pytest.mark.parametrize("seed", range(20))
def test_random_play_never_raises_or_sticks(game, seed):
    accepted = 0
    for top, *_ in played(game, seed):
        accepted += 1
        assert is_consistent(top.table)
        for fight in top.table.fights:
            assert fight.prompt.who or fight.prompt.choices
            assert set(fight.prompt.who) <= set(fight.members)
    assert accepted > 40


@pytest.mark.parametrize("seed", range(5))
def test_the_gm_can_always_reach_the_next_round(game, seed):
    *_, (top, *_) = played(game, seed, moves=25)
    start = [(fight.id, fight.round) for fight in top.table.fights if fight.members]
    for _ in range(60):
        if not any((f.id, f.round) in start and f.members for f in top.table.fights):
            break
        top.play(GM, MovePast())
    else:
        pytest.fail("The round never ended")


@pytest.mark.parametrize("seed", range(3))
def test_everything_survives_json_and_undo_restores_it(game, seed):
    for top, before, user, move in played(game, seed):
        assert type(move).model_validate_json(move.model_dump_json()) == move
        for event in top.outcome.events + top.outcome.private_events:
            assert Event.restore(json.loads(json.dumps(event.stored()))) == event
        for document in (*top.table.characters, *top.table.fights):
            assert document.model_dump_json() == top.state.documents[document.kind, document.key]

        earlier = {address: before.documents.get(address) for address in top.outcome.changes}
        undone = restore(top.state, earlier, Actor(user, CHANNEL))
        assert top.state.changed(undone.changes).documents == before.documents
        assert undone.last_id == top.state.last_id


def test_the_same_dice_give_the_same_outcome(game):
    for _, before, user, move in played(game, 0, moves=60):
        first, second = (run(move, before, Actor(user, CHANNEL), SeededDice(1)) for _ in "12")
        assert first == second


@pytest.mark.parametrize("seed", range(5))
def test_hidden_npcs_are_never_named_in_public(game, seed):
    for top, *_ in played(game, seed):
        said = json.dumps([event.stored() for event in top.outcome.events])
        hidden = [each.name for each in Table(top.state).characters if each.hidden]
        assert not [name for name in hidden if json.dumps(name) in said]


def test_a_secret_roll_shows_only_a_stub(game):
    top, _ = seated(game, 0)
    top.play(ANN, Roll(request=RollRequest(what=PLAYERS[game.key].secret_roll, secret=True)))
    assert top.outcome.events == (RolledInSecret(user=ANN),)
    assert top.outcome.private_events
