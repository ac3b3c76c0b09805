"""Allies and bystanders on the table."""

import pytest

from rules.chain_reaction.combat.reactions import Reacted
from rules.chain_reaction.combat.shooting import Fired
from rules.chain_reaction.scenario import Muster
from rules.core.characters.npcs import CreateNpcs, SetSide
from rules.core.combat.moves import StartFight
from tests.support.tabletop import ANN, GM


@pytest.mark.parametrize("side", ["ally", "bystander"])
def test_nobody_fires_at_will_or_on_sight_but_at_a_foe(box, side):
    hero, other = box.hero("Bolt-action rifle"), box.foe("Bolt-action rifle")
    other.side = side
    box.order(hero, kind="hold")
    box.order(hero, kind="move", to=5)
    assert not box.told(Fired)


def test_a_bystander_who_is_shot_at_and_missed_does_not_shoot_back(box):
    hero, villager = box.hero("Bolt-action rifle"), box.foe("Bolt-action rifle")
    villager.side = "bystander"
    # A 2 and Rep 4 miss. Two 1s then pass both dice, on which a foe would fire.
    box.shoot(hero, "Bolt-action rifle", villager, 2, 1, 1)
    assert [each.name for each in box.told(Fired)] == [hero.name]
    assert [each.name for each in box.told(Reacted)] == [villager.name]


def test_a_melee_ends_when_one_of_them_changes_sides(box):
    hero, foe = box.hero(), box.foe(at=8)
    box.field.stance(hero).locked_with = foe.id
    assert box.field.opponent(hero) is foe
    foe.side = "ally"
    assert box.field.opponent(hero) is None


def test_an_ally_enters_with_the_company_and_is_placed_on_turning_against_it(top):
    top.dice.seed(1)
    top.play(ANN, Muster())
    top.play(GM, CreateNpcs(name="Guide", stats="rep 4", side="ally"))
    top.play(GM, StartFight())
    guide, fight = top.character("Guide").id, top.table.fights[0]
    assert guide in fight.prompt.who
    assert (fight.stance(guide).section, len(fight.pefs)) == (0, 3)
    top.play(GM, SetSide(who="Guide", side="foe"), 2)
    fight = top.table.fights[0]
    assert guide not in fight.prompt.who
    assert (fight.stance(guide).side, fight.stance(guide).section) == ("enemy", 2)
