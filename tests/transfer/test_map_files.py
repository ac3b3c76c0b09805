"""Maps from Universal VTT exports and from pictures."""

import random
from io import BytesIO

import pytest
from PIL import Image

from bot.ui.jobs import pictures
from bot.ui.jobs.maps.files import from_file
from rules.core.maps.plans import read_plan
from rules.geometry.squares import Square, box
from rules.geometry.walls import from_text
from rules.refusal import Refusal
from tests.support.map_files import chequered, laid_out, points, try_as_map, uvtt
from tests.support.maps import TWO_ROOMS
from tests.support.transfer import mutated


def clear_among(data, *lines):
    field = laid_out(from_file(data, None).floor)
    return [each for each in lines if field.is_clear(*map(Square.named, each.split()))]


def test_walls_objects_and_doors_lie_where_the_origin_puts_them():
    lines = "B2 E2", "E2 F2", "E3 F3", "C4 D5", "A1 B2", "F2 I5"
    assert clear_among(uvtt(), *lines) == ["B2 E2", "F2 I5"]
    opened = [{"bounds": points((25, 32), (25, 33)), "closed": False}]
    assert clear_among(uvtt(portals=opened, objects_line_of_sight=None), *lines) == [
        *("B2 E2", "E3 F3", "C4 D5", "F2 I5")
    ]


def test_the_sides_start_indoors_in_different_rooms():
    floor = from_file(uvtt(), None).floor
    (one,), (other,) = sorted([floor.party_starts, floor.foes_start])
    assert Square.named(one) in box(Square.named("B2"), Square.named("E5"))
    assert Square.named(other) in box(Square.named("F2"), Square.named("I5"))


def test_walls_are_cut_off_at_the_edge_and_doors_beyond_it_are_counted():
    lines = [points((18, 30), (24, 33)), points((40, 30), (40, 33)), points((22, 35), (22, 99))]
    beyond = [{"bounds": points((1, 1), (1, 2))}]
    made = from_file(uvtt(line_of_sight=lines, objects_line_of_sight=[], portals=beyond), None)
    assert from_text(made.floor.walls) == [(0, 100, 400, 300), (200, 500, 200, 600)]
    assert made.remarks == ("I left out 1 door beyond the picture's edge.",)


def test_tiny_segments_are_joined_and_leave_no_chink():
    line = points(*((25, 30 + step / 1000) for step in range(6001)))
    data = uvtt(line_of_sight=[line], objects_line_of_sight=[], portals=[])
    assert len(from_text(from_file(data, None).floor.walls)) <= 120
    assert not clear_among(data, *(f"E{a} F{b}" for a in range(1, 7) for b in range(1, 7)))


@pytest.mark.parametrize("closed", [True, False])
def test_a_door_that_straddles_a_grid_line_can_be_looked_through(closed):
    sides = [points((25, 30), (25, 31.5)), points((25, 32.5), (25, 36))]
    door = {"bounds": points((25, 31.5), (25, 32.5)), "closed": closed}
    clear = clear_among(uvtt(line_of_sight=sides, portals=[door]), "E2 F2", "E3 F3", "E4 F4")
    assert clear == ([] if closed else ["E2 F2", "E3 F3"])


@pytest.mark.parametrize(
    ("data", "squares", "size"),
    [
        (chequered(67, 3, 47, "JPEG"), 67, (67, 3)),
        (chequered(9, 4.5, 20, "WEBP"), 9, (9, 5)),
        (uvtt(size=(10.5, 6)), None, (11, 6)),
    ],
    ids=["scaled down", "half a row", "half a column"],
)
def test_the_pictures_grid_does_not_drift(data, squares, size):
    made = from_file(data, squares)
    image = Image.open(BytesIO(made.picture)).convert("L")
    side = image.width // size[0]
    assert (made.floor.width, made.floor.height) == size
    assert (image.size, pictures.is_sound(made.picture)) == ((size[0] * side, size[1] * side), True)
    for x, y in box(Square(0, 0), Square(size[0] - 1, size[1] - 1)):
        assert (image.getpixel((x * side + 2, y * side + 2)) > 128) == bool((x + y) % 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_as_windows_saves_it(encoding):
    plan = TWO_ROOMS.replace("Teacher", "Zoë")
    assert from_file(plan.replace("\n", "\r\n").encode(encoding), None).floor == read_plan(plan)
    assert from_file(uvtt().decode().encode(encoding), None) == from_file(uvtt(), None)


def fence(count):
    return [
        points((n % 90 + 0.2, n // 90 + 0.2), (n % 90 + 0.8, n // 90 + 0.2)) for n in range(count)
    ]


def test_the_most_walls_are_taken_and_one_more_is_not():
    bare = {"size": (100, 100), "origin": (0, 0), "objects_line_of_sight": [], "image": ""}
    assert len(from_file(uvtt(line_of_sight=fence(5000), **bare), None).floor.walls.split()) == 5000
    with pytest.raises(Refusal, match="5,001 wall segments, and the most is 5,000"):
        from_file(uvtt(line_of_sight=fence(5001), **bare), None)


REFUSED = [
    (b"", None, "is empty"),
    (b"%PDF-1.7", None, "Export or save it as"),
    (b"<svg></svg>", 10, "Export or save it as"),
    (b'{"heropool": "campaign"}', None, "not a Universal VTT export"),
    (uvtt()[:-40], None, "breaks off or goes wrong at line"),
    (uvtt(), 10, "Leave squares out"),
    (uvtt(size=(101, 2)), None, "101 by 2 squares"),
    (uvtt(resolution={"map_size": {"x": 0, "y": 4}}), None, "0 by 4 squares"),
    (uvtt(portals=[{}]), None, "“portals.0.bounds” is missing"),
    (uvtt(line_of_sight=[points((1e300, 0))]), None, "“line_of_sight.0.0.x” has a value"),
    (uvtt(image="AAAA"), None, "picture in that file is not"),
    (chequered(4, 4, 8), None, "How many squares across"),
    (chequered(4, 4, 8)[:-40], 4, "damaged or cut short"),
    (chequered(1, 3, 8), 40, "120 down"),
]


@pytest.mark.parametrize(("data", "squares", "cause"), REFUSED, ids=[e[2] for e in REFUSED])
def test_a_refusal_names_the_cause(data, squares, cause):
    with pytest.raises(Refusal, match=cause):
        from_file(data, squares)


def test_a_spoiled_export_is_refused_or_can_be_played_on():
    rng, sound = random.Random(0), uvtt()
    assert {try_as_map(mutated(rng, sound)) for _ in range(30)} == {True, False}
