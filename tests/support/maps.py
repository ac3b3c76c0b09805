"""Maps for tests of the pure rules."""

from rules.core.maps.field import require_field
from rules.core.maps.moves import NewMap, Place
from rules.core.maps.plans import read_plan
from tests.support.tabletop import CHANNEL, GM

# Two rooms, with a shut door between E3 and F3, a desk at C2 and low cover at H4.
TWO_ROOMS = """
##########
#@T.#....#
#@..+...!#
#...#..%!#
##########
T = Teacher's desk, low cover
"""


def lay(top, plan=TWO_ROOMS, yards=2, **squares):
    """Each keyword is a character, with `_` for a space, and their square."""
    top.play(GM, NewMap(floor=read_plan(plan).model_copy(update={"yards": yards})))
    for name, square in squares.items():
        top.play(GM, Place(character=name.replace("_", " "), square=square))


def field(top):
    return require_field(top.table, CHANNEL)


def square_of(top, name):
    return field(top).at(top.character(name).id).name
