"""Allies and bystanders in Heavy Ordnance's own round."""

import pytest

from rules.core.campaign.settings import ChangeSetting
from rules.core.characters.npcs import CreateNpcs, SetSide
from rules.core.combat.drafts import EditDraft, SubmitDraft
from rules.core.combat.moves import MovePast
from rules.heavy_ordnance.attacks.blasts import Exploded
from rules.heavy_ordnance.attacks.defence import Blocked
from rules.heavy_ordnance.round.turn import Acted, Held
from tests.support.tabletop import ANN, GM


def with_classmate(arena, side="bystander", pace="live"):
    arena.dice.seed(1)
    arena.play(GM, CreateNpcs(name="Classmate", stats="well 4", side=side))
    arena.play(GM, ChangeSetting(setting="pace", value=pace))
    arena.give("Sniffles", "Glock 17")


def shot_at(arena):
    return [name for each in arena.told(Acted) for name in each.action.target_names]


@pytest.mark.parametrize("side", ["ally", "bystander"])
@pytest.mark.parametrize("others", [[], ["Demon 2"]])
def test_two_shots_at_a_fallen_demon_never_turn_on_a_classmate(arena, side, others):
    with_classmate(arena, side, "post")
    arena.start(", ".join(["Sniffles", "Classmate", "Demon 1", *others]))
    arena.declare("Sniffles", "shoot", "Demon 1", rounds=2)
    arena.hurt("Demon 1", 99, "head")
    arena.play(GM, MovePast())
    assert shot_at(arena) == others * 2
    assert bool(arena.told(Held)) == (not others)
    assert not arena.damage("Classmate")


def test_with_the_demon_down_two_shots_from_the_menu_do_not_go_to_another_kid(arena):
    with_classmate(arena)
    arena.start("Sniffles, Scout, Classmate, Demon 1")
    arena.hurt("Demon 1", 99, "head")
    prompt = arena.battle.prompt.id
    arena.play(ANN, EditDraft(prompt=prompt, offer="shoot/2/0/Glock 17"))
    arena.refuses(ANN, SubmitDraft(prompt=prompt), "no foe to attack")
    arena.play(ANN, EditDraft(prompt=prompt, target=arena.character("Classmate").id))
    arena.play(ANN, SubmitDraft(prompt=prompt))
    assert [each.target_names for each in arena.now("Sniffles").actions] == [("Classmate",)] * 2


def test_a_demon_who_gives_up_just_before_the_roll_is_a_lost_target(arena):
    arena.start("Sniffles, demons", surprised="demons")
    arena.declare("Sniffles", "shoot", "Demon 1", bid=0)
    assert arena.asked == ["roll", "Sniffles"]
    arena.play(GM, SetSide(who="Demon 1", side="bystander"))
    assert arena.asked == ["target", "Sniffles"]
    assert arena.choices == [str(arena.character("Demon 2").id), "hold"]


def test_a_spray_goes_on_at_those_who_are_still_foes(arena):
    arena.start("Sniffles, demons", surprised="demons")
    arena.declare("Sniffles", "spray", "demons", bid=0)
    arena.play(GM, SetSide(who="Demon 1", side="ally"))
    arena.dice.seed(1)
    arena.roll()
    assert shot_at(arena) == ["Demon 2"]


def test_a_bystander_acts_when_told_to_and_is_asked_nothing(arena):
    with_classmate(arena)
    arena.start("Sniffles, Classmate")
    assert arena.asked == ["declare", "Sniffles"]
    arena.declare("Classmate", "dodge")
    arena.declare("Sniffles", "strike", "Classmate")
    assert arena.asked == ["bid", "Sniffles"]
    arena.bid("Sniffles", 1)
    assert arena.told(Blocked) == [Blocked(name="Classmate", attacker="Sniffles", dice=0)]
    assert arena.asked == ["roll", "Sniffles"]


def test_an_order_to_all_npcs_leaves_the_bystanders_out(arena):
    with_classmate(arena)
    arena.start()
    arena.declare("all NPCs", "strike", "Scout")
    assert arena.now("Demon 1").actions
    assert not arena.now("Classmate").actions


@pytest.mark.parametrize(("side", "caught"), [("bystander", True), ("ally", False)])
def test_without_zones_a_blast_among_demons_catches_bystanders_but_not_allies(arena, side, caught):
    with_classmate(arena, side)
    arena.give("Sniffles", "M67")
    arena.start("Sniffles, Classmate, Demon 1", surprised="Classmate, Demon 1")
    arena.declare("Sniffles", "throw", "Demon 1", bid=0)
    assert arena.now("Sniffles").actions[0].endangered == ("Classmate",) * caught
    arena.roll()
    assert len(arena.told(Exploded)[0].blasts[0]) == 1 + caught
