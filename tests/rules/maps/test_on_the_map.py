"""What every game shares on a map: fog, exploring, cover and the GM's changes."""

import pytest

from rules.core.characters.moves import CreateCharacter
from rules.core.characters.npcs import AddNpcs, RemoveNpcs
from rules.core.maps import routes
from rules.core.maps.moves import CloseMap, NewMap, Place, Reveal, SetCover, SetDoor, SetWall
from rules.core.maps.plans import read_plan
from rules.core.maps.view import view_of
from rules.core.maps.walking import Explore, Walked
from rules.geometry.squares import Square
from tests.support.fighting import Arena
from tests.support.maps import field, lay, square_of
from tests.support.tabletop import ANN, BEN, GM

at = Square.named
OPEN = "/".join(["." * 9] * 7)


@pytest.fixture
def top():
    lay(arena := Arena())
    return arena


def seen(top):
    return {each.name: each.square.name for each in view_of(field(top)).tokens}


def is_clear(top, start, end):
    return field(top).is_clear(at(start), at(end))


def test_each_side_starts_at_its_marks_and_the_party_sees_only_its_own_room(top):
    assert [square_of(top, f"Demon {n}") for n in (1, 2)] == ["I3", "I4"]
    assert seen(top) == {"Sniffles": "B2", "Scout": "B3"}
    party, gm = view_of(field(top)), view_of(field(top), sees_all=True)
    assert [at(each).is_in(party.known) for each in ("D4", "F3")] == [True, False]
    assert [each.is_unseen for each in gm.tokens] == [False, False, True, True]
    assert [each.initials for each in gm.tokens] == ["Sn", "Sc", "De1", "De2"]


def test_an_explorer_opens_the_door_and_stops_on_seeing_a_foe(top):
    top.play(BEN, Explore(typed="h2"))
    (walked,) = top.told(Walked)
    assert (walked.opens_a_door, walked.arrives, walked.spots) == (
        True,
        False,
        ("Demon 1", "Demon 2"),
    )
    assert square_of(top, "Scout") == walked.to != "H2"
    assert top.outcome.revealed


def test_what_has_been_seen_is_remembered_but_not_who_is_there(top):
    top.play(GM, SetDoor(square="E3", state="open"))
    assert seen(top)["Demon 1"] == "I3"
    top.play(GM, SetDoor(square="F3", state="shut"))
    view = view_of(field(top))
    assert (at("I3").is_in(view.known), at("I3").is_in(view.in_sight)) == (True, False)
    assert "Demon 1" not in seen(top)
    top.refuses(ANN, Explore(typed="Demon 1"), "no figure in sight")
    top.refuses(ANN, Explore(goal=routes.toward(top.character("Demon 1").id)), "no longer")


def test_a_lock_is_learnt_by_trying_it(top):
    assert not top.play(GM, SetDoor(square="E3", state="locked")).events
    assert view_of(field(top)).doors[0][1] == "shut"
    top.play(ANN, Explore(goal="door/0"))
    assert (top.told(Walked)[0].finds_it_locked, square_of(top, "Sniffles")) == (True, "E3")
    assert view_of(field(top)).doors[0][1] == "locked"


def test_what_the_gm_does_out_of_sight_is_told_to_the_gm_alone(top):
    for move in (
        Place(character="Demon 1", square="G2"),
        SetCover(square="G4"),
        SetWall(start="F2", end="F3"),
        Explore(character="Demon 2", typed="F4"),
    ):
        outcome = top.play(GM, move)
        assert (outcome.events, len(outcome.private_events)) == ((), 1)
    assert top.play(GM, Place(character="Demon 1", square="D4")).events


def test_the_menu_offers_only_what_the_mover_knows_of(top):
    labels = [each.label for each in routes.choices(field(top), top.character("Scout"))]
    assert labels == ["Into the nearest cover", "Through the door at E3", "To Teacher's desk (C2)"]
    theirs = [each.label for each in routes.choices(field(top), top.character("Demon 1"))]
    assert theirs[:2] == ["Toward Scout", "Toward Sniffles"]


@pytest.mark.parametrize(
    ("goal", "squares", "end"),
    [
        ("at/I1", 3, "D1"),
        ("at/D4", 1, "B2"),
        ("at/D4", 3, "C3"),
        ("at/D4", 4, "D4"),
        ("at/D4", 0, "A1"),
    ],
)
def test_a_move_goes_as_far_as_it_allows_with_a_diagonal_counting_for_its_length(
    goal, squares, end
):
    lay(top := Arena(), OPEN, Sniffles="A1", Scout="A7", Demon_1="I7", Demon_2="H7")
    assert routes.route(field(top), top.character("Sniffles"), goal, squares).end == at(end)


def test_nobody_ends_on_another_and_attackers_spread_round_their_target():
    lay(top := Arena(), OPEN, Sniffles="E4", Scout="A7", Demon_1="F4", Demon_2="I4")
    goal = routes.toward(top.character("Sniffles").id)
    way = routes.route(field(top), top.character("Demon 2"), goal, 9)
    assert (way.end in (at("F3"), at("F5")), way.arrives) == (True, True)
    away = routes.route(field(top), top.character("Demon 1"), goal.replace("to", "from"), 2)
    assert away.end.distance(at("E4")) > 3


def test_cover_counts_only_from_the_shooters_side():
    lay(top := Arena(), OPEN, Sniffles="A4", Scout="A7", Demon_1="H1", Demon_2="I7")
    top.play(GM, SetCover(square="E4"))
    sheltered = [bool(field(top).cover(at(each), at("F4"))) for each in ("A4", "B3", "I4", "F1")]
    assert sheltered == [True, True, False, False]
    top.play(GM, Place(character="Scout", square="off"))
    way = routes.route(field(top), top.character("Demon 1"), routes.COVER, 9)
    assert way.end in (at("F4"), at("E4"))


def test_a_corner_half_hides_whoever_is_just_round_it():
    lay(top := Arena(), "......../......../......#./......../")
    assert field(top).measure(at("F4"), at("H2")).is_clear is False
    assert field(top).measure(at("A3"), at("H2")).cover.cover == "low"
    assert field(top).measure(at("H2"), at("A3")).cover is None


def test_walls_and_doors_are_built_and_removed():
    lay(top := Arena(), OPEN)
    top.play(GM, SetWall(start="D4", end="E4"))
    assert (is_clear(top, "C4", "F4"), is_clear(top, "C3", "F3")) == (False, True)
    top.play(GM, SetDoor(square="D4", state="open", to="E4"))
    assert is_clear(top, "C4", "F4")
    top.play(GM, SetWall(start="G2", end="G5"))
    top.refuses(GM, Place(character="Scout", square="G3"), "inside a wall")
    top.play(GM, SetWall(start="F3", end="H3", remove=True))
    assert [is_clear(top, f"F{n}", f"H{n}") for n in (2, 3, 4)] == [False, True, False]
    top.refuses(GM, SetWall(start="A3", end="B3", remove=True), "no wall")
    top.refuses(GM, SetDoor(square="B6", state="open"), "no door")


def test_revealing_a_room_shows_no_figure_but_lifting_the_fog_does(top):
    top.play(GM, AddNpcs(template="mini-demon", hidden=True))
    top.play(GM, Reveal(start="G3"))
    assert (at("I2").is_in(view_of(field(top)).known), len(seen(top))) == (True, 2)
    top.play(GM, Reveal())
    assert len(seen(top)) == 4
    assert len(view_of(field(top), sees_all=True).tokens) == 5


def test_newcomers_are_brought_on_and_initials_outlast_those_who_go(top):
    top.play(4, CreateCharacter(name="Snake", template="scout"))
    top.play(GM, RemoveNpcs(who="Demon 1"))
    tokens = view_of(field(top), sees_all=True).tokens
    assert {e.name: e.initials for e in tokens} == {
        "Sniffles": "Sn",
        "Scout": "Sc",
        "Demon 2": "De2",
        "Snake": "Sa",
    }
    assert "Snake" in seen(top)


def test_only_the_gm_changes_it_and_nobody_explores_in_a_fight(top):
    for move in (
        CloseMap(),
        NewMap(floor=read_plan("..")),
        Reveal(),
        Place(character="Sniffles", square="C3"),
    ):
        top.refuses(ANN, move, "Only the GM")
    top.refuses(
        GM, Place(character="Scout", square="K9"), "off the map. Its squares run from A1 to J5"
    )
    top.start()
    top.refuses(ANN, Explore(typed="C3"), "part of their turn")
    top.refuses(GM, Place(character="Scout", square="off"), "in the fight")


DOORWAY = "...#...../...+...../...#....."


def test_a_door_with_a_foe_right_behind_it_is_opened():
    lay(top := Arena(), DOORWAY, Sniffles="D2", Scout="A1", Demon_1="E2", Demon_2="I3")
    top.play(ANN, Explore(goal="door/0"))
    assert (square_of(top, "Sniffles"), seen(top)["Demon 1"]) == ("D2", "E2")


def test_revealing_by_a_figures_name_tells_no_square(top):
    (told,) = top.play(GM, Reveal(start="Demon 1")).events
    assert "I3" not in str(told)


def test_a_goal_who_was_removed_from_another_channel_is_refused(top):
    top.play(GM, Reveal())
    goal = routes.toward(top.character("Demon 2").id)
    top.play(GM, RemoveNpcs(who="Demon 2"), channel=101)
    top.refuses(ANN, Explore(goal=goal), "no longer")


def test_a_fights_start_changes_the_board_so_that_no_earlier_walk_is_undone(top):
    top.start()
    assert "board" in {kind for kind, _ in top.outcome.changes}


def test_the_party_measures_by_doors_as_it_last_saw_them():
    lay(top := Arena(), "..#....../..#..#.../..#..+.../..#..#...", Sniffles="A1", Scout="A2")
    top.play(GM, SetDoor(square="F3", state="open"))
    known = field(top).as_the_party_knows_it()
    assert (is_clear(top, "D3", "H3"), known.is_clear(at("D3"), at("H3"))) == (True, False)


def test_a_door_can_be_removed(top):
    top.play(GM, SetWall(start="E3", end="F3", remove=True))
    assert (field(top).floor.doors, seen(top)["Demon 1"]) == ((), "I3")


def test_a_map_takes_only_so_many_figures_and_lookouts():
    top = Arena()
    for _ in range(3):
        top.play(GM, AddNpcs(template="mini-demon", count=50, side="ally"))
    lay(top, "/".join(["." * 20] * 20))
    assert (len(field(top).board.figures), len(field(top).lookouts())) == (120, 12)
    assert [each.name for each, _ in field(top).lookouts()[:2]] == ["Sniffles", "Scout"]
    top.refuses(GM, Place(character="Mini Demon 150", square="T1"), "holds 120")
