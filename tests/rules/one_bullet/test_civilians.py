"""Allies and bystanders under fire."""

import pytest

from rules.core.characters.npcs import SetSide
from rules.core.turns import choosing
from rules.one_bullet.combat import legality, moving
from rules.one_bullet.combat.gunfire import Fired
from rules.one_bullet.combat.typed_moves import TakeAction
from rules.one_bullet.fight import Charge, Order
from rules.one_bullet.terrain import terrain_of
from rules.refusal import Refusal
from tests.support.tabletop import GM


@pytest.mark.parametrize("side", ["ally", "bystander"])
def test_area_fire_spreads_only_to_foes(top, side):
    top.fight(at="F7 F8 F9")
    top.play(GM, SetSide(who="Goon", side=side))
    top.dice.seed(0)
    top.act("Area fire", "Foe", power=2)
    assert [each.mark.name for each in top.told(Fired)[0].results] == ["Foe", "Heavy"]


@pytest.mark.parametrize("grenade", ["frag", "incendiary"])
def test_a_blast_that_would_catch_a_bystander_is_danger_close(top, grenade):
    top.fight(gear=f"carbine, {grenade}", at="F7 F8")
    top.play(GM, SetSide(who="Goon", side="bystander"))
    order = Order(kind="grenade", target=top.character("Foe").id)
    with pytest.raises(Refusal, match="would catch Goon"):
        legality.check(top.table, top.battle, top.character("Ace"), order)


def test_a_repeated_smg_drops_a_second_target_who_has_changed_sides(top):
    top.fight(gear="smg", at="F4 F5")
    top.play(GM, SetSide(who="Goon", side="ally"))
    ace, foe, goon = map(top.character, ("Ace", "Foe", "Goon"))
    fight = top.battle
    fight.last[ace.id] = Order(kind="shoot", target=foe.id, second=goon.id)
    assert choosing.repeated(top.table, fight, ace) == Order(kind="shoot", target=foe.id)


@pytest.mark.parametrize(("side", "trips"), [("ally", False), ("bystander", True)])
def test_only_the_side_that_laid_a_mine_steps_over_it(top, side, trips):
    top.fight(at="F7 F8")
    top.play(GM, SetSide(who="Goon", side=side))
    fight = top.battle
    fight.charges = [Charge(kind="mine", square="F5", planter=1, by_npc=False)]
    assert (
        bool(moving.mine_on(terrain_of(top.table, fight), top.character("Goon"), ["F5"])) == trips
    )


def test_the_gm_can_give_a_bystander_an_action_ahead_of_their_turn(top):
    top.fight(at="F7 F8")
    top.play(GM, SetSide(who="Foe", side="bystander"))
    top.play(GM, TakeAction(action="Move", move="F9", character="Foe"))
    assert top.outcome.events[0].names == ("Foe",)
    top.idle()
    assert top.position("Foe").square == "F9"
    assert top.up == "Goon"
