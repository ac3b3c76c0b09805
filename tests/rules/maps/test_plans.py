"""Plans as people type and paste them, and the ready ones."""

import pytest

from rules.core.maps.layouts import LAYOUTS, layout_called
from rules.core.maps.plans import read_plan, reading_of
from rules.core.maps.starts import with_starts
from rules.core.maps.state import Spot
from rules.geometry.paths import Search
from rules.geometry.squares import Square, box, from_bits
from rules.geometry.walls import walls_of
from rules.one_bullet.ground import LAYOUTS as BATTLEFIELDS
from rules.refusal import Refusal

ROWS = ["########", "#@T...!#", "#..%#'##", "#W..*..#", "########"]
LEGEND = ["T = Teacher's desk, low cover", "W = Window"]
GRID, KEY = "\n".join(ROWS), "\n".join(LEGEND)
PLAN = f"{GRID}\n{KEY}"


def with_rows(change):
    return "\n".join([*map(change, ROWS), KEY])


def test_each_mark_is_read():
    floor = read_plan(PLAN)
    assert (floor.width, floor.height) == (8, 5)
    assert (floor.party_starts, floor.foes_start) == (("B2",), ("G2",))
    assert floor.spots == {
        "C2": Spot(name="Teacher's desk", cover="low"),
        "D3": Spot(cover="low"),
        "B4": Spot(name="Window"),
    }
    doors = [(door.state, *(e.name for e in door.sides)) for door in floor.doors]
    assert doors == [("open", "F3", "F4"), ("locked", "E4", "F4")]


WAYS = {
    "fenced": f"```text\n{PLAN}\n```",
    "fenced on one line": f"```{PLAN}```".replace("\n", " "),
    "from Windows": "\ufeff" + PLAN.replace("\n", " \r\n"),
    "from a phone": PLAN.replace("...", "…").replace("'", "’").replace("T =", "t =") + ".",
    "slashes": PLAN.replace("\n", "/"),
    "slashes and spaces": PLAN.replace("\n", " / "),
    "semicolons": PLAN.replace("\n", "; "),
    "pasted into an option": PLAN.replace("\n", " "),
    "escaped line ends": PLAN.replace("\n", "\\n"),
    "slashes above a legend": f"{'/'.join(ROWS)}\n{', '.join(LEGEND)}",
    "spaced": with_rows(" ".join),
    "spaces for floor": with_rows(lambda row: row.replace(".", " ")),
    "from a spreadsheet": with_rows(lambda row: "\t".join(row).replace(".", "")),
    "tabs in the legend": PLAN.replace(", ", "\t"),
    "in quotation marks": f"“{PLAN}”".replace("\n", "/"),
    "as CSV": with_rows(",".join),
    "indented": "\n" + with_rows(lambda row: f"    {row}"),
    "indented, and trimmed by Discord": with_rows(lambda row: f"    {row}").strip(),
    "quoted": "> " + PLAN.replace("\n", "\n> "),
    "escaped": PLAN.replace("#", "\\#").replace("*", "\\*"),
    "double spaced": PLAN.replace("\n", "\n\n"),
    "blocks and dots": PLAN.replace("#", "█").replace(".", "·"),
    "the legend first": f"{KEY}\n\n{GRID}",
    "a fuller legend": f"{GRID}\nLegend:\n# = stone walls\n. = floor\n- T: Teacher's desk (low)\n"
    "- W - Window",
    "marks of their own": with_rows(lambda row: row.replace("#", "X").replace("*", "D"))
    + "\nX = wall\nD = locked door",
}


@pytest.mark.parametrize("typed", WAYS.values(), ids=WAYS)
def test_the_same_plan_however_it_is_typed(typed):
    floor, remarks = reading_of(typed)
    plain = read_plan(PLAN).model_dump_json()
    assert (floor.model_dump_json().replace("’", "'"), remarks) == (plain, ())


def test_what_is_guessed_is_said():
    floor, (title, short) = reading_of("The old gym\n####\n#.#\n####")
    assert (floor.width, floor.height, floor.name) == (4, 3, "")
    assert ("“The old gym”" in title, short.startswith("Row 2 is shorter")) == (True, True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("```\n```", "no rows"),
        ("###\n###", "all wall"),
        ("+--+\n|..|\n+--+", "“-” at B1 means nothing"),
        ("####\n#./#\n####", "“/” at C2 means nothing"),
        ("XXXX\nX..X\nXXXX", "“X” at A1 has no name"),
        ("1 ####\n2 #..#", "“1” at A1 has no name"),
        ("####\n#. .#\n####", "Row 2 has a space at C2"),
        ("##### #   # #####", "where that plan's rows"),
        ("##\n  #.#\n###.###", "how they line up"),
        ("#.#\nT = Desk", "“T” is named, but is not in the plan"),
        ("#T#\nT = Desk\nT = Bin", "named twice"),
        ("#T#\nT =", "Nothing follows"),
        ("#T#\nT = Desk, half cover", "can't read “half cover”"),
        ("#T#\nT = Tower, height 10", "Height runs from 0 to 9"),
        ("#*.\n* = Treasure", "has a meaning already"),
        ("." * 101, "101 squares across"),
        ("/".join("." * 101), "101 down"),
        ("." * 50_001, "50,000 characters"),
    ],
    ids=lambda each: each[:20],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_plan(typed)


def reachable(floor):
    start = Square.named(floor.party_starts[0])
    return {e for e, _ in Search([walls_of(floor.walls)], (floor.width, floor.height), start)}


@pytest.mark.parametrize("key", LAYOUTS)
def test_all_of_a_layouts_floor_can_be_reached(key):
    floor = layout_called(key)
    every = set(box(Square(0, 0), Square(floor.width - 1, floor.height - 1)))
    assert reachable(floor) == every - set(from_bits(int(floor.solid, 16)))
    assert set(map(Square.named, floor.foes_start)) < reachable(floor)
    assert (reading_of(LAYOUTS[key].plan).remarks, bool(floor.doors)) == ((), True)
    assert layout_called(floor.name.upper()) == floor


@pytest.mark.parametrize("key", BATTLEFIELDS)
def test_one_bullets_places_are_on_the_same_squares(key):
    old, floor = BATTLEFIELDS[key], layout_called(key)
    named = {at: e for at, e in floor.spots.items() if e.name}
    assert {at: (e.name, e.cover, e.strength or 0, e.height) for at, e in named.items()} == {
        at: (e.name, e.cover, e.dice, e.height) for at, e in old.spots.items()
    }
    assert (floor.name, floor.party_starts, floor.foes_start) == (old.name, old.players, old.npcs)


def test_a_side_with_no_mark_starts_far_from_the_other_and_within_its_reach():
    floor = with_starts(read_plan("##########/#!....#..#/##########"))
    assert (floor.party_starts, floor.foes_start) == (("F2",), ("B2",))
