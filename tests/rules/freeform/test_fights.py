"""Fights by the GM's actions."""

from fractions import Fraction
from itertools import product

import pytest

from bot.ui.games.freeform import fights
from bot.ui.games.freeform.sheet import condition
from bot.ui.jobs.rehearsal import scene_of
from rules.core.characters.npcs import AddNpcs, CreateNpcs
from rules.core.combat.aftermath import plight_of
from rules.core.combat.drafts import EditDraft, SubmitDraft
from rules.core.combat.lineup import Fell
from rules.core.combat.moves import Damage, MovePast, StartFight
from rules.core.turns import choosing
from rules.freeform.fighting import health
from rules.freeform.fighting.actions import Acted
from rules.freeform.fighting.turn_rules import Deed, plan_for
from rules.freeform.writing.moves import AdoptPreset, RemoveRule, SaveAction
from tests.support.own_game import OwnGame
from tests.support.tabletop import ANN, CHANNEL, GM

RULES = """
[fields]
Aim = 2
Guard = 7
Armour = 0
HP = "10/10"
XP = "0/5"
[rolls.Move]
roll = "2d6 + ?"
usual = true
bands = { "6-" = "Trouble", "7+" = "Yes" }
[fight]
initiative = "1d6 + Aim"
track = "HP"
"""


def fighting(**action):
    """It is Ann's turn, and then the Imp's."""
    top = OwnGame(RULES)
    top.play(GM, SaveAction(name="Act", **action))
    top.play(GM, CreateNpcs(name="Imp", stats="aim 1, guard 8, armour 1, hp 6"))
    top.play(GM, StartFight(), 3, 4)
    return top


def act(top, *faces, user=ANN):
    prompt = top.table.fights[0].prompt.id
    (offer, _) = choosing.offers(top.table, top.table.fights[0], top.character("Ann"))
    top.play(user, EditDraft(prompt=prompt, offer=offer.key))
    top.play(user, SubmitDraft(prompt=prompt), *faces)


@pytest.mark.parametrize(
    ("action", "faces", "left"),
    [
        ({"roll": "2d6+aim", "against": "guard", "damage": "1d4+aim"}, [3, 3, 1], "3/6"),
        ({"roll": "2d6+aim", "against": "guard", "damage": "1d4+aim"}, [3, 2], "6/6"),
        ({"roll": "aim", "against": "1d6+guard", "damage": "margin"}, [6, 6, 2], "2/6"),
        ({"roll": "aim", "damage": "3 - their armour"}, [2, 3], "4/6"),
        ({"roll": "aim", "damage": "3"}, [2, 2], "6/6"),
        ({"roll": "1d10 <= aim", "damage": "1 + margin"}, [1], "4/6"),
        ({"roll": "(aim)d6t5", "damage": "margin"}, [5, 6], "4/6"),
        ({"roll": "(aim)d6t5", "damage": "1"}, [1, 4], "6/6"),
        ({"damage": "1d4 - 3"}, [1], "6/6"),
    ],
)
def test_an_action(action, faces, left):
    top = fighting(**action)
    act(top, *faces)
    assert top.shows("hp", "Imp") == left
    assert "/6" not in top.said


def test_whoever_has_none_left_is_down():
    top = fighting(damage="9")
    act(top)
    assert [each.name for each in top.told(Fell)] == ["Imp"]
    top.play(GM, Damage(who="Imp", amount=-1))
    assert (top.shows("hp", "Imp"), condition(top.table, top.character("Imp"))) == (
        "1/6",
        "badly hurt",
    )


def test_healing_goes_to_the_friend_who_needs_it_and_rest_leaves_other_tracks():
    top = fighting(damage="heal 1d4")
    top.edit(hp=-5, xp=3)
    act(top, 2)
    assert (top.shows("hp"), plight_of(top.table, top.character("Ann"))) == ("7/10", "hurt")
    assert health.unhurt(top.table, top.sheet("Ann")).used == {"HP": 0, "XP": 3}


def test_the_chance_of_an_opposed_action_is_exact_and_kept_from_players():
    top = fighting(roll="2d6+aim", against="1d6+guard", damage="1")
    table, deed = top.table, Deed(kind="attack", name="Act", target=top.character("Imp").id)
    wins = sum(a + b + 2 >= c + 8 for a, b, c in product(range(1, 7), repeat=3))
    assert plan_for(table, top.character("Ann"), deed).chance() == Fraction(wins, 216)
    gms = scene_of(top.state, CHANNEL)
    hers = type(gms)(gms.campaign, gms.stored, ANN, CHANNEL)
    previews = [fights.preview(e, table.fights[0], top.character("Ann"), deed) for e in (gms, hers)]
    assert [("%" in each, "8" in each) for each in previews] == [(True, True), (False, False)]


def test_an_action_removed_from_under_a_draft_is_refused_and_play_goes_on():
    top = fighting(damage="1")
    prompt = top.table.fights[0].prompt.id
    top.play(ANN, EditDraft(prompt=prompt, offer="attack/act"))
    top.play(GM, RemoveRule(part="actions", name="Act"))
    top.refuses(ANN, SubmitDraft(prompt=prompt), "changed or removed")
    top.play(GM, MovePast(draft="ignore"))
    assert top.table.fights[0].prompt.who == (top.character("Imp").id,)


def test_with_no_rules_people_describe_and_the_gm_counts_damage():
    top = OwnGame()
    top.play(GM, AddNpcs(template="blank", name="Imp"))
    top.play(GM, StartFight())
    prompt = top.table.fights[0].prompt.id
    top.play(ANN, EditDraft(prompt=prompt, other=("Trip the imp", "1d6")))
    top.play(ANN, SubmitDraft(prompt=prompt), 5)
    assert "Trip the imp" in top.said
    top.play(GM, Damage(who="Imp", amount=30))
    assert condition(top.table, top.character("Imp")) == "30 damage"


@pytest.mark.parametrize(
    ("action", "because"),
    [
        ({"against": "guard"}, "give it a roll"),
        ({"roll": "1d20 vs 5", "against": "guard"}, "a target already"),
        ({"roll": "1d20 aim"}, "change no dice"),
        ({"roll": "1d6; 1d6"}, "one roll"),
        ({"damage": "101d6"}, "100 dice at most"),
        ({"damage": "1d6 + might"}, "might"),
        ({"roll": "move mihgt"}, "change no dice"),
        ({"roll": "aim + 1d4"}, "start with Move"),
        ({"roll": "aim vs guard", "damage": "1"}, "the actor's own"),
        ({"reach": "far"}, "yards"),
    ],
)
def test_an_action_that_would_not_work_is_refused(action, because):
    OwnGame(RULES).refuses(GM, SaveAction(name="Act", **action), because)


def test_a_roll_of_one_die_can_have_advantage():
    top = fighting(roll="1d20 + aim", against="guard", damage="1")
    prompt = top.table.fights[0].prompt.id
    top.play(ANN, EditDraft(prompt=prompt, dial=("edge", "adv")))
    top.play(ANN, SubmitDraft(prompt=prompt), 1, 6)
    assert top.shows("hp", "Imp") == "5/6"


def test_an_archer_shoots_unasked():
    top = OwnGame()
    top.dice.seed(1)
    top.play(GM, AdoptPreset(preset="d20"))
    top.edit(agility=20)
    top.play(GM, AddNpcs(template="ogre"))
    top.play(GM, StartFight())
    top.play(ANN, SubmitDraft(prompt=top.table.fights[0].prompt.id))
    assert [each.action for each in top.told(Acted)] == ["Shoot"]
