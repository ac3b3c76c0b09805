"""Doors that can't be walked through, arrows into the fog, and a change of map."""

from rules.core.campaign.settings import ChangeSetting
from rules.core.combat.moves import MovePast
from rules.core.maps.moves import Reveal
from rules.core.maps.view import view_of
from tests.support.fighting import MapArena
from tests.support.maps import field, lay
from tests.support.tabletop import GM

DOORWAY = "...#...../...+...../...#....."


def test_foes_on_either_side_of_a_shut_door_do_not_stall():
    top = MapArena(DOORWAY, Sniffles="D2", Demon_1="E2")
    top.dice.seed(1)
    for setting, value in (("pace", "post"), ("npcs", "on")):
        top.play(GM, ChangeSetting(setting=setting, value=value))
    top.play(GM, MovePast())
    assert field(top).board.doors == ["open"]


def test_an_arrow_does_not_show_who_waits_where_it_leads():
    ends = []
    for square in ("F3", "L1"):
        plan = "/".join(["....#......."] * 4 + ["............"] * 2)
        top = MapArena(plan, Sniffles="D5", Scout="A1", Demon_1=square)
        top.play(GM, Reveal(start="A1", end="L6"))
        top.declare("Sniffles", "move", what="F3")
        ends += [each.end.name for each in view_of(field(top)).arrows]
    assert ends == ["F3", "F3"]


def test_a_new_map_forgets_the_old_ones_squares():
    top = MapArena(DOORWAY, Sniffles="A2", Scout="A1", Demon_1="I2")
    top.declare("Sniffles", "move", what="C3")
    lay(top)
    assert top.now("Sniffles").actions[0].step.goal == ""
    top.dice.seed(1)
    while top.battle.round == 1:
        top.play(GM, MovePast())
    assert top.at("Sniffles") == "B2"
