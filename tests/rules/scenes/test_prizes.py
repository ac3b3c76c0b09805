"""Kit that is held back until its scene has gone well."""

import pytest

from rules.core.combat.moves import Damage, EndFight
from rules.core.play import NOBODY
from rules.core.scenes.kits import Kit
from tests.rules.scenes.test_flow import led, roll, run_by_a_person
from tests.support.tabletop import ANN, BEN, GM

HOARD = '[hoard]\ntitle = "Hoard"\nkit = ["Gold star"]\nprize = true\n'
GUARDED = HOARD + 'fight = true\nnpcs = [{ monster = "average-demon", name = "Imp" }]'
LOCKED = HOARD + 'rolls = [{ name = "Pick", ways = "1d vs 6", goal = 2, scaled = [1] }]'


def on_offer(top):
    return [each.item for kit in top.table.all(Kit) for each in kit.stock]


@pytest.mark.parametrize(("face", "offered"), [(8, ["Gold star"]), (3, [])])
def test_it_goes_by_the_last_roll_under_a_person_and_under_the_bot(face, offered):
    for top, users in ((run_by_a_person(LOCKED), (ANN, BEN)), (led(LOCKED), (GM,))):
        for user in users:
            assert on_offer(top) == []
            roll(top, user, face)
        assert on_offer(top) == offered


def test_it_waits_for_the_fight_to_be_won():
    top = run_by_a_person(GUARDED)
    assert on_offer(top) == []
    top.play(GM, EndFight())
    assert on_offer(top) == ["Gold star"]

    top = led(GUARDED)
    assert on_offer(top) == []
    top.play(NOBODY, Damage(who="Imp", amount=40, location="torso"))
    while top.table.fights:
        top.play(*top.simple_move())
    assert on_offer(top) == ["Gold star"]
