"""Range, cover, sprays and blasts on a map. Squares are 2 yards, and distances worked by hand."""

import json

import pytest

from rules.core.maps.moves import CloseMap, SetCover, SetWall
from rules.core.maps.view import view_of
from rules.heavy_ordnance.attacks.blasts import Burned, Exploded
from rules.heavy_ordnance.attacks.bullets import Hit
from rules.heavy_ordnance.attacks.on_map import Scattered
from rules.heavy_ordnance.attacks.volleys import Volley
from rules.heavy_ordnance.attacks.zones import SetZone, TakeCover
from rules.heavy_ordnance.round.declaring import Declared
from rules.heavy_ordnance.round.overrule import Overrule, Ruling
from tests.support.fighting import MapArena
from tests.support.maps import field, lay
from tests.support.tabletop import ANN, BEN, GM

HALL = "/".join(["." * 24] * 9)
# Solid from E1 to E4.
CORNER = "/".join(["....#......."] * 4 + ["............"] * 2)
DEMONS = "Demon 1, Demon 2"
# Sniffles' five dice, with one success.
ONE_SUCCESS = (6, 2, 2, 2, 2)


def ambush(plan=HALL, **squares):
    others = (name.replace("_", " ") for name in squares if name != "Sniffles")
    return MapArena(plan, ", ".join(others), **squares)


def shot(top, location=1):
    top.declare("Sniffles", "shoot", "Demon 1", bid=0)
    top.roll(*ONE_SUCCESS, location, 2)
    return top.told(Hit)[0].blow


@pytest.mark.parametrize(
    ("square", "yards", "doubled"),
    [("C1", 4, True), ("C2", 4, True), ("D1", 6, False), ("D5", 10, False)],
)
def test_point_blank_is_no_more_yards_than_the_pool(square, yards, doubled):
    top = ambush(Sniffles="A1", Demon_1=square)
    top.declare("Sniffles", "shoot", "Demon 1", bid=0)
    assert top.action("Sniffles").yards == (yards,)
    top.roll(*ONE_SUCCESS, 1, 2)
    assert top.told(Hit)[0].blow.point_blank is doubled


def test_a_shotgun_goes_by_its_ranges_of_15_and_40():
    pools = []
    for square in ("H1", "I1", "U1"):
        top = ambush(Sniffles="A1", Demon_1=square)
        top.give("Sniffles", "Remington 870")
        top.declare("Sniffles", "shoot", "Demon 1", bid=0)
        pools.append((top.action("Sniffles").pool.size, top.action("Sniffles").pool.difficulty))
    assert pools == [(7, 6), (4, 8), (4, 8)]
    top = ambush(Sniffles="A1", Demon_1="V1")
    top.give("Sniffles", "Remington 870")
    top.refuses(ANN, top.declaration("Sniffles", "shoot", "Demon 1"), "reaches 40 yards, not 42")


@pytest.mark.parametrize(
    ("level", "covered"), [("low", {4, 8}), ("high", {1, 4, 6, 8}), ("full", {1, 4, 6, 8, 10})]
)
def test_cover_stops_ten_points_where_it_reaches(level, covered):
    # The torso, the abdomen, an arm, a leg and the head.
    for location in (1, 4, 6, 8, 10):
        top = ambush(Sniffles="A1", Demon_1="H1")
        top.play(GM, SetCover(square="G1", level=level))
        assert shot(top, location).cover == 10 * (location in covered)


@pytest.mark.parametrize(("square", "points"), [("G1", 4), ("H1", 4), ("I1", 0), ("F1", 0)])
def test_cover_counts_on_the_shooters_side_at_its_own_strength(square, points):
    top = ambush(Sniffles="A1", Demon_1="H1")
    top.play(GM, SetCover(square=square, level="high", strength=4))
    assert shot(top).cover == points


def test_typed_cover_and_ruled_yards_win_over_the_map():
    top = ambush(Sniffles="A1", Demon_1="H1")
    top.play(GM, SetCover(square="G1", level="full"))
    top.play(GM, TakeCover(points=3, covers="torso", character="Demon 1"))
    top.declare("Sniffles", "shoot", "Demon 1", bid=0)
    top.play(GM, Overrule(character="Sniffles", ruling=Ruling(yards=2)))
    top.roll(*ONE_SUCCESS, 1, 1)
    blow = top.told(Hit)[0].blow
    assert (blow.cover, blow.point_blank) == (3, True)


def test_a_shot_needs_a_line_of_its_own_which_a_step_can_give():
    top = ambush(CORNER, Sniffles="C4", Scout="H6", Demon_1="H5")
    top.refuses(ANN, top.declaration("Sniffles", "shoot", "Demon 1"), "no line of fire")
    assert top.draft(ANN).goal(top.character("Sniffles")) == "at/C5"
    top.declare("Sniffles", "shoot", "Demon 1", toward="C5", bid=0)
    assert (top.at("Sniffles"), top.battle.turn.attempts[0].action.yards) == ("C5", (10,))


def test_a_spray_is_as_wide_as_its_targets_and_takes_in_whoever_is_between():
    # K5 is straight ahead, and K1 is atan(4/10) = 21.8° off. F4 is at 11.3°.
    top = ambush(Sniffles="A5", Scout="F4", Demon_1="K5", Demon_2="K1")
    top.declare("Sniffles", "spray", DEMONS, bid=0)
    action = top.told(Declared)[0].actions[0]
    assert (action.placing.arc, action.bullets.size, action.endangered) == (21, 8, ("Scout",))
    top.roll(8, 8, 8, 2, 2, 2, 2, 2, *[8, 1] * 3)
    assert [(e.target, e.landed) for e in top.told(Volley)] == [
        ("Demon 1", 1),
        ("Demon 2", 1),
        ("Scout", 1),
    ]


def test_a_spray_leaves_out_those_beside_its_arc_and_targets_that_it_cannot_span():
    top = ambush(Sniffles="F5", Scout="K6", Demon_1="K5", Demon_2="A5")
    top.declare("Sniffles", "spray", DEMONS, bid=0)
    action = top.action("Sniffles")
    assert (action.target_names, action.bullets.size, action.endangered) == (("Demon 1",), 10, ())
    # K6 is 11.3° off, so within 15° of the middle.
    top = ambush(Sniffles="F5", Scout="K6", Demon_1="K5")
    top.declare("Sniffles", "spray", "Demon 1", arc=30, bid=0)
    assert (top.action("Sniffles").bullets.size, top.action("Sniffles").endangered) == (
        7,
        ("Scout",),
    )


def thrown(top, *faces):
    """Sniffles throws with three dice."""
    top.give("Sniffles", "M67 grenade")
    top.declare("Sniffles", "throw", "Demon 1", bid=0)
    top.roll(*faces)
    return [(e.wound.name, e.yards, len(e.blow.faces)) for e in top.told(Exploded)[0].blasts[0]]


def test_a_blast_falls_off_for_each_figure_and_a_wall_stops_it():
    top = ambush(CORNER, Sniffles="L6", Scout="D2", Demon_1="G2", Demon_2="I4")
    # Scout is 6 yards off behind the wall, and Sniffles 12.8.
    assert thrown(top, 6, 2, 2, *[1] * 6) == [("Demon 1", 0, 4), ("Demon 2", 5.7, 2)]


@pytest.mark.parametrize(("face", "square", "caught"), [(3, "I2", (4, 3)), (7, "F2", (2, 4))])
def test_a_miss_scatters_two_radii_or_drops_at_a_wall(face, square, caught):
    top = ambush(CORNER, Sniffles="L6", Demon_1="G2")
    assert thrown(top, 2, 2, 2, face, *[1] * caught[1]) == [("Demon 1", *caught)]
    assert top.told(Scattered)[0].to == square


def test_a_lit_grenade_shows_on_the_map_and_can_be_run_from():
    top = MapArena(HALL, Sniffles="A1", Scout="A9", Demon_1="H1")
    top.give("Sniffles", "M67 grenade")
    top.declare("Demon 1", "move", what="X1")
    top.declare("Scout", "other", what="1d", bid=0)
    top.declare("Sniffles", "throw", "Demon 1", bid=0)
    arrows = {(e.kind, e.start.name, e.end.name) for e in view_of(field(top)).arrows}
    assert arrows == {("move", "H1", "M1"), ("attack", "A1", "H1")}
    top.roll(6, 2, 2)
    assert [each.square.name for each in view_of(field(top)).hazards] == ["H1"]
    top.roll(2)
    assert (top.at("Demon 1"), top.told(Exploded)[0].blasts) == ("M1", ((),))


def test_flame_reaches_ten_yards_but_not_through_a_wall():
    top = ambush(Sniffles="N1", Scout="G1", Demon_1="H1", Demon_2="M1")
    top.play(GM, SetWall(start="G1", end="H1"))
    top.give("Sniffles", "M202 FLASH")
    top.declare("Sniffles", "shoot", "Demon 1", weapon="M202", bid=0)
    top.roll(6, 2, 2, 2)
    assert top.told(Burned)[0].destroyed == ("Demon 1", "Demon 2")


def test_an_attack_outside_a_fight_reads_the_map():
    top = MapArena(CORNER, start=False, Sniffles="L6", Scout="A1", Demon_1="G2", Demon_2="I4")
    top.refuses(BEN, top.declaration("Scout", "shoot", "Demon 1"), "no line of fire")
    top.refuses(ANN, top.declaration("Sniffles", "strike", "Demon 1"), "out of Sniffles's reach")
    top.give("Sniffles", "M67 grenade")
    top.declare("Sniffles", "throw", "Demon 1")
    top.answer("allow", 6, 2, 2, *[1] * 6)
    assert [each.wound.name for each in top.told(Exploded)[0].blasts[0]] == ["Demon 1", "Demon 2"]


def test_an_unseen_foe_is_no_target_and_declares_nothing_telling():
    top = MapArena(CORNER, Sniffles="A1", Demon_1="H1", Demon_2="A6")
    top.refuses(ANN, top.declaration("Sniffles", "shoot", "Demon 1"), "^Demon 1 is out of sight")
    top.refuses(ANN, top.declaration("Sniffles", "move", what="Demon 1"), "no figure in sight")
    assert top.names(top.draft(ANN).targets()) == ["Demon 2"]
    for name, square in (("Demon 1", "K2"), ("Demon 2", "L1")):
        top.declare(name, "move", what=square)
        assert square not in json.dumps([each.stored() for each in top.outcome.events])
        assert square in top.outcome.private_events[0].actions[0].placing.way
        assert square not in top.battle.exported(ANN, top.table).model_dump_json()
        assert square in top.battle.exported(GM, top.table).model_dump_json()


def test_a_blast_does_not_say_how_far_an_unseen_foe_is():
    top = ambush(CORNER, Sniffles="A5", Demon_1="G5", Demon_2="G3")
    assert thrown(top, 6, 2, 2, *[1] * 7) == [("Demon 1", 0, 4), ("Demon 2", None, 3)]


def test_zones_are_set_aside_while_a_map_is_out():
    top = MapArena(HALL, Sniffles="A1", Demon_1="H1")
    top.refuses(GM, SetZone(name="Gym"), "/map place")
    top.play(GM, CloseMap())
    top.refuses(ANN, top.declaration("Sniffles", "dodge", toward="B2"), "needs a map")
    top.play(GM, SetZone(name="Gym"))
    top.play(GM, SetZone(name="Roof", yards=90, who="Demon 1"))
    lay(top, HALL, Sniffles="A1", Demon_1="E1")
    top.declare("Sniffles", "shoot", "Demon 1")
    assert top.action("Sniffles").yards == (8,)
    top.play(GM, CloseMap())
    top.declare("Sniffles", "shoot", "Demon 1")
    assert top.action("Sniffles").yards == (90,)
