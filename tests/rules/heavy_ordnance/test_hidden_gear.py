"""Home-made gear that only the GM knows of."""

import pytest

from rules.core.characters.moves import EditCharacter
from rules.core.characters.npcs import CreateNpcs
from rules.core.play import Actor
from rules.core.table import Table
from rules.core.transfer.campaigns import export_campaign, read_campaign
from rules.heavy_ordnance.gear.homebrew import AddGun, RemoveHomebrew, RevealItem
from rules.heavy_ordnance.gear.moves import BuyGear, DropGear, GiveGear, HandOver
from rules.heavy_ordnance.state.rulebook import rulebook
from rules.refusal import Refusal
from tests.support.fighting import Arena
from tests.support.tabletop import ANN, CHANNEL, GM

RAY = "Doom Ray"


@pytest.fixture
def secret(arena):
    arena.play(GM, AddGun(name=RAY, damage="d8", price=0, hidden=True))
    assert not arena.outcome.events
    return arena


def is_known(top):
    return RAY in rulebook(top.table, ANN).items


def refusal(top, move):
    with pytest.raises(Refusal) as refused:
        top.play(ANN, move)
    return str(refused.value)


@pytest.mark.parametrize("typed", [RAY, "doom", "Doom Rey"])
def test_a_player_is_refused_just_as_if_there_were_no_such_thing(secret, typed):
    for move in (
        GiveGear(item=typed),
        BuyGear(item=typed),
        EditCharacter(field="Gear", value=f"+{typed}"),
        AddGun(name=typed, damage="d4"),
        RevealItem(name=typed),
        RemoveHomebrew(name=typed),
    ):
        assert refusal(secret, move) == refusal(Arena(), move)


def test_it_is_in_the_gms_export_alone(secret):
    players = export_campaign(secret.state, "Test", Actor(ANN, CHANNEL))
    assert "homebrew" not in players.model_dump_json()
    file = export_campaign(secret.state, "Test", gm := Actor(GM, CHANNEL))
    arrived = Table(read_campaign(file, secret.state.game, gm).state)
    assert RAY in rulebook(arrived, GM).items
    assert RAY not in rulebook(arrived, ANN).items

    next(e for e in file.documents if e.kind == "homebrew").body["hidden_items"].append("Nothing")
    with pytest.raises(Refusal, match="hidden gear"):
        read_campaign(file, secret.state.game, gm)


def test_the_gm_arms_npcs_with_it_and_corrects_it_unseen(secret):
    for move in (
        GiveGear(item=RAY, character="Demon 1"),
        HandOver(item=RAY, to="Demon 2", character="Demon 1"),
        EditCharacter(field="Gear", value=f"+{RAY}", character="Demon 1"),
        CreateNpcs(name="Boss", stats="str 4", gear=RAY),
        AddGun(name=RAY, damage="d10"),
        RemoveHomebrew(name=RAY),
    ):
        assert RAY not in repr(secret.play(GM, move).events)
        assert not is_known(secret)


@pytest.mark.parametrize(
    "move",
    [
        GiveGear(item=RAY, character="Scout"),
        BuyGear(item=RAY, character="Scout"),
        HandOver(item=RAY, to="Scout", character="Demon 1"),
        EditCharacter(field="Gear", value=f"+{RAY}", character="Scout"),
        RevealItem(name="doom"),
        AddGun(name=RAY, damage="d8", hidden=False),
    ],
    ids=lambda move: type(move).__name__,
)
def test_it_comes_out_for_good(secret, move):
    secret.give("Demon 1", RAY)
    assert RAY in repr(secret.play(GM, move).events)
    assert is_known(secret)
    secret.play(ANN, GiveGear(item=RAY))
    secret.play(ANN, DropGear(item=RAY))
    assert is_known(secret)
