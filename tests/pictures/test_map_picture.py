import math
import random
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.ui.kit.canvas import Canvas, lettering
from bot.ui.kit.maps.crowd import place_tokens
from bot.ui.kit.maps.frame import frame_of
from bot.ui.kit.maps.picture import draw_map
from rules.core.hooks.map_rules import Hazard, Intent
from rules.core.maps.state import Spot
from rules.geometry.squares import Square, box
from tests.support.map_pictures import block, noise, open_ground, read, token, webp

C3 = Square.named("C3")
PHONE = 390


def shown(view, whole=False):
    frame = frame_of(view, whole)
    return [Square(frame.xs[n], frame.ys[n]).name for n in (0, -1)]


def patch(view, square, pictures=None, reach=0.7):
    """Around one square, in grey."""
    frame = frame_of(view, False)
    (x, y), half = frame.in_picture(Square.named(square)), frame.cell * reach
    picture = read(draw_map(view, pictures or {})).convert("L")
    return picture.crop([round(each) for each in (x - half, y - half, x + half, y + half)])


def test_it_is_cropped_to_the_action_unless_whole():
    view = open_ground(60, 60, token(1, "U21"), token(2, "AN40", "foe"))
    assert shown(view) == ["S19", "AP42"]
    assert shown(view, whole=True) == ["A1", "BH60"]
    assert shown(replace(view, known=block("K11", "AX50")), whole=True) == ["J10", "AY51"]


def test_an_arrow_is_part_of_the_action():
    arrow = Intent("move", 1, C3, Square.named("AD3"))
    assert shown(open_ground(60, 60, token(1, "C3"), arrows=(arrow,)))[1].startswith("AF")


def test_a_cupboard_is_shown_with_what_is_around_it():
    here = block("AD30", "AD30")
    frame = frame_of(open_ground(60, 60, token(1, "AD30"), known=here, in_sight=here), False)
    assert (len(frame.xs), len(frame.ys)) == (10, 6)


def test_fog_has_three_shades():
    view = open_ground(9, 3, known=block("A1", "F3"), in_sight=block("A1", "C3"))
    lit, dim, unknown = (ImageStat.Stat(patch(view, e, reach=0.4)) for e in ("B2", "E2", "H2"))
    assert lit.mean[0] > dim.mean[0] + 60 > unknown.mean[0] + 120
    assert unknown.stddev[0] < 1


def test_the_scenery_lies_on_its_squares():
    scenery = Image.new("RGB", (1500, 1000))
    scenery.paste("white", (1000, 600, 1025, 625))
    view, pictures = open_ground(60, 40, token(1, "AM23"), picture="it"), {"it": webp(scenery)}
    greys = {e: patch(view, e, pictures, 0.35).getextrema() for e in ("AO25", "AP25", "AO26")}
    assert greys["AO25"][0] > 230
    assert max(greys["AP25"][1], greys["AO26"][1]) < 30


def test_nothing_is_told_by_colour_alone():
    bare, door = open_ground(10, 6), (200, 250, 300, 250)
    views = [
        bare,
        *(replace(bare, tokens=(token(1, "C3", e),)) for e in ("ally", "foe", "bystander")),
        *(
            replace(bare, tokens=(token(1, "C3", **{state: True}),))
            for state in ("is_down", "is_awaited", "is_unseen")
        ),
        *(replace(bare, doors=((door, e),)) for e in ("open", "shut", "locked")),
        *(replace(bare, spots=((C3, Spot(cover=e)),)) for e in ("low", "high", "full")),
        *(replace(bare, hazards=(Hazard(e, C3, e == "smoke"),)) for e in ("smoke", "gas", "mine")),
        *(replace(bare, arrows=(Intent(e, 1, Square(0, 2), C3),)) for e in ("move", "attack")),
        replace(bare, spots=((C3, Spot(height=2)),)),
    ]
    patches = enumerate(patch(each, "C3") for each in views)
    for (first, one), (second, other) in combinations(patches, 2):
        assert sum(ImageChops.difference(one, other).histogram()[60:]) > 150, (first, second)


@pytest.mark.parametrize("side", [12, 100])
def test_tokens_stay_readable_and_apart(side):
    squares = ["F6"] * 6 + ["G6", "F7", "A1", "A1", "B1", Square(side - 1, side - 1).name]
    view = open_ground(side, side, *(token(n, e) for n, e in enumerate(squares)))
    placed = place_tokens(view, frame_of(view, False))
    scale = PHONE / read(draw_map(view, {})).width
    assert len(placed) == len(squares)
    assert min(each.size for each in placed) * scale >= 20
    assert min(math.dist(a.at, b.at) for a, b in combinations(placed, 2)) * scale >= 17


def test_a_portrait_shows_and_a_spoiled_picture_is_left_out():
    view = open_ground(10, 6, token(1, "C3", portrait="face"), picture="floor")
    plain, black = draw_map(view, {}), webp(Image.new("RGB", (128, 96)))
    assert patch(view, "C3", {"face": black}, 0.1).getextrema()[1] < 20
    for spoiled in (b"", b"RIFF", black[:-9], b"not a picture"):
        assert draw_map(view, {"face": spoiled, "floor": spoiled}) == plain


@pytest.mark.parametrize(
    ("name", "letters"),
    [("Zoë\u2019s Café", "Zoe's Cafe"), ("🔥 Straße\n\0 2", "Strasse 2"), ("水\u202e\ud800", "")],
)
def test_lettering_keeps_what_the_font_has(name, letters):
    assert lettering(name) == letters


def test_the_font_has_all_that_lettering_keeps():
    font = Canvas(1, 1).font_of(20)
    kept = set(lettering("".join(map(chr, range(0x3000)))))
    assert bytes(font.getmask("水")) not in {bytes(font.getmask(each)) for each in kept - {" "}}


def test_names_that_the_font_lacks_draw_nothing_of_their_own():
    def drawn(name):
        here = token(1, "E3", name=name, initials=name[:3])
        spots, hazards = ((C3, Spot(name=name)),), (Hazard(name, C3),)
        return draw_map(open_ground(10, 6, here, name=name, spots=spots, hazards=hazards), {})

    assert drawn("水飲み場") == drawn("🔥\n\0" * 30)


@pytest.mark.parametrize("size", [(1, 1), (1, 100), (100, 1), (100, 100)])
def test_any_shape_of_map_fits_a_phone_and_500_kb(size):
    rng, last = random.Random(1), Square(size[0] - 1, size[1] - 1)
    squares = box(Square(0, 0), last)
    tokens = (token(n, rng.choice(squares).name) for n in range(40))
    view = open_ground(*size, *tokens, picture="floor")
    speckles = noise(rng, 900, 900).point(lambda level: 255 * (level > 127))
    data = draw_map(view, {"floor": webp(speckles)}, whole=True)
    assert len(data) < 500_000
    assert read(data).height < read(data).width * 1.4
