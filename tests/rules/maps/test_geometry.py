"""Sight and paths against brute force: shapely tries every line against every wall."""

import random
from itertools import pairwise

import pytest
import shapely

from rules.geometry import sight, walls
from rules.geometry.paths import Search, budget, cost_of
from rules.geometry.squares import Square, as_bits, box, crossed, from_bits

SIZE = (11, 9)
EVERY = box(Square(0, 0), Square(SIZE[0] - 1, SIZE[1] - 1))
each_seed = pytest.mark.parametrize("seed", range(12))


def random_walls(seed):
    """On the grid's lines, through its centres and corners, anywhere, and of next to no length."""
    rng, found = random.Random(seed), []
    for _ in range(rng.randint(4, 30)):
        grain, span = rng.choice([(100, 2), (100, 1), (50, 4), (1, 250), (1, 2)])
        x, y = (grain * rng.randint(0, side * 100 // grain) for side in SIZE)
        dx, dy = (grain * rng.randint(-span, span) for _ in "xy")
        dx, dy = rng.choice([(dx, dy), (dx, 0), (0, dy)])
        found += [(x, y, x + dx, y + dy)] * bool(dx or dy)
    return found


def clear_pairs(every):
    pairs = [(a, b) for a in EVERY for b in EVERY if a != b]
    lines = shapely.linestrings([(a.centre, b.centre) for a, b in pairs])
    drawn = shapely.linestrings([(wall[:2], wall[2:]) for wall in every])
    blocked = set(shapely.STRtree(drawn).query(lines, "intersects")[0].tolist())
    return {pair for number, pair in enumerate(pairs) if number not in blocked}


@each_seed
def test_lines_and_views_agree_with_brute_force_and_so_are_symmetric(seed):
    every = random_walls(seed)
    clear, text = clear_pairs(every), walls.as_text(every)
    assert clear == {(b, a) for a, b in clear}
    for eye in EVERY:
        seen = {each for each in EVERY if (eye, each) in clear} | {eye}
        assert set(from_bits(sight.view((text,), SIZE, eye, None))) == seen
        near = {each for each in seen if eye.steps_to(each) <= 3}
        assert set(from_bits(sight.view((text, ""), SIZE, eye, 3))) == near
    for a, b in random.Random(seed).sample([(a, b) for a in EVERY for b in EVERY if a != b], 1500):
        assert walls.walls_of(text).block(a.centre, b.centre) == ((a, b) not in clear)


@each_seed
def test_paths_are_as_short_as_brute_force_finds_and_cross_no_wall(seed):
    every, rng = random_walls(seed), random.Random(seed)
    steps = [(a, b) for a, b in clear_pairs(every) if a.steps_to(b) == 1]
    layers = [walls.walls_of(walls.as_text(every))]
    for start in rng.sample(EVERY, 3):
        best, before = {start: 0}, None
        while best != before:
            before = dict(best)
            for a, b in steps:
                if a in best:
                    best[b] = min(best.get(b, 10**6), best[a] + round(10 * a.distance(b)))
        assert dict(Search(layers, SIZE, start)) == best
        for aim in rng.sample(sorted(best), min(len(best), 5)):
            search = Search(layers, SIZE, start, aim)
            assert next(cost for square, cost in search if square == aim) == best[aim]
            assert cost_of(path := search.path_to(aim)) == best[aim]
            assert set(pairwise(path)) <= set(steps)


def test_nobody_sees_or_slips_between_two_blocks_that_meet_at_a_corner():
    text = walls.as_text(walls.outline([Square(1, 0), Square(0, 1)]))
    assert sight.view((text,), (2, 2), Square(0, 0), None) == Square(0, 0).bit
    assert [at for at, _ in Search([walls.walls_of(text)], (2, 2), Square(0, 0))] == [(0, 0)]


def test_a_straight_run_is_outlined_by_four_walls():
    found = walls.outline(box(Square(1, 1), Square(3, 1)))
    assert found == [
        (100, 100, 100, 200),
        (100, 100, 400, 100),
        (100, 200, 400, 200),
        (400, 100, 400, 200),
    ]


def test_a_gap_is_one_square_wide():
    cut = walls.with_gap((100, 0, 100, 300), Square(0, 1).centre, Square(1, 1).centre)
    assert cut == [(100, 0, 100, 100), (100, 200, 100, 300)]


@pytest.mark.parametrize(
    ("typed", "square"),
    [
        ("a1", (0, 0)),
        (" C 5 ", (2, 4)),
        ("aa-010", (26, 9)),
        ("CV100", (99, 99)),
        ("CW1", None),
        ("A0", None),
        ("A101", None),
        ("5C", None),
    ],
)
def test_squares_as_typed(typed, square):
    assert Square.typed(typed) == square


def test_small_things():
    assert list(from_bits(as_bits(EVERY))) == EVERY
    assert crossed(Square(0, 0), Square(3, 3)) == [(1, 1), (2, 2)]
    assert [budget(0), budget(1), budget(2)] == [0, 14, 24]
