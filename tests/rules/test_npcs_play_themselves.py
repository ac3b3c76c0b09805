"""The setting that spares the GM the NPCs' rolls and choices."""

import pytest

from rules.core.campaign.settings import ChangeSetting
from rules.core.combat.moves import MovePast
from rules.core.combat.standing_orders import Defaulted, GiveOrder
from rules.games import GAMES
from rules.heavy_ordnance.bidding.initiative import OrderSet
from rules.heavy_ordnance.round.overrule import Overrule, Ruling
from rules.heavy_ordnance.round.phases import AttackComing
from rules.heavy_ordnance.round.turn import Acted
from rules.refusal import Refusal
from tests.support.fighting import Arena
from tests.support.random_play import random_move, seated
from tests.support.tabletop import ANN, GM


def arena(**settings):
    top = Arena()
    top.dice.seed(1)
    for setting, value in settings.items():
        top.play(GM, ChangeSetting(setting=setting, value=value))
    return top


def order(top, name, key, value):
    top.play(GM, GiveOrder(character=top.character(name).id, key=key, value=value))


def test_they_attack_unless_ordered_otherwise_and_are_not_called_defaulters():
    top = arena(npcs="on")
    order(top, "Demon 2", "action", "dodge")
    top.start()
    assert top.asked == ["declare", "Sniffles", "Scout"]
    assert [top.now(f"Demon {n}").actions[0].step.kind for n in (1, 2)] == ["strike", "dodge"]
    assert not top.told(Defaulted)


@pytest.mark.parametrize("bidding", ["open", "sealed"])
def test_their_bid_leaves_the_players_their_say(bidding):
    top = arena(npcs="on", bidding=bidding)
    order(top, "Demon 1", "bid", "2")
    top.start("Sniffles, Demon 1")
    top.declare("Sniffles", "shoot", "Demon 1")
    assert top.asked == ["bid", "Sniffles"]
    assert top.now("Demon 1").bid == (2 if bidding == "open" else 0)
    top.bid("Sniffles", 3)
    (told,) = top.told(OrderSet)
    assert [(each.name, each.bid) for each in told.places] == [("Sniffles", 3), ("Demon 1", 2)]


def test_with_rolls_alone_the_gm_still_chooses():
    top = arena(npcs="rolls")
    top.start("Sniffles, Demon 1")
    assert top.asked == ["declare", "Sniffles", "Demon 1"]
    top.declare("Demon 1", "other", what="5d", bid=1)
    top.declare("Sniffles", "dodge", bid=0)
    assert [each.name for each in top.told(Acted)] == ["Demon 1"]
    assert top.asked == ["roll", "Sniffles"]


def test_the_gm_can_still_ask_to_be_asked():
    top = arena(npcs="on")
    order(top, "Demon 1", "ask-me", "roll")
    order(top, "Demon 1", "action", "dodge")
    top.start("Sniffles, Demon 1", surprised="Sniffles")
    assert top.asked == ["roll", "Demon 1"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("pace", ["live", "post"])
def test_no_npc_is_awaited_while_the_players_have_a_say(game, pace):
    top, rng = seated(game, 2, pace)
    top.play(GM, ChangeSetting(setting="npcs", value="on"))
    answered = 0
    while answered < 12 and top.table.fights and (prompt := top.table.fights[0].prompt).round < 4:
        assert not [each for each in prompt.who if top.table.character(each).is_npc]
        user, move = random_move(rng, top.table)
        if user == GM and prompt.who:
            continue
        try:
            top.play(user, move if prompt.who else MovePast())
            answered += 1
        except Refusal:
            pass
    assert answered


def test_by_post_someone_reeling_is_told_once_of_a_blow():
    top = arena(pace="post")
    top.start()
    top.play(GM, Overrule(character="Sniffles", ruling=Ruling(defend_only=2)))
    top.play(GM, MovePast())
    top.declare("Demon 1", "strike", "Scout")
    assert not top.told(AttackComing)
    top.declare("Demon 2", "strike", "Sniffles")
    assert top.told(AttackComing) == [AttackComing(name="Sniffles", user=ANN, by=("Demon 2",))]
    top.declare("Demon 1", "strike", "Sniffles")
    assert not top.told(AttackComing)
