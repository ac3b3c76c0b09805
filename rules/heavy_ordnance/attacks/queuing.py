"""Where to wait for someone who is hemmed in or locked away.

The search for a way to them would cover the whole map, for each of a crowd and in every round.
"""

from itertools import islice, pairwise

from rules.core.maps.field import Field
from rules.core.maps.routes import LOOKS_PER_SQUARE, Test
from rules.core.sides import are_foes
from rules.geometry.paths import Search
from rules.geometry.squares import Square
from rules.geometry.walls import walls_of
from rules.heavy_ordnance.state.sheet import Person

# In squares. Anything bigger is taken to have a way in.
_BIGGEST_ROOM = 200


def place_in_line(field: Field, person: Person, aim: Square, is_there: Test) -> Square | None:
    """The last free square before whatever is in the way, or None if nothing seems to be."""
    start, walls = field.at(person.id), walls_of(field.floor.walls)
    locked = walls_of(field.doors_that_are("locked"))
    others = {at: each for at, each in field.standing().items() if at != start}
    foes = {at for at, each in others.items() if are_foes(person, each)}
    shut_in: set[Square] = set()
    for beside in filter(field.floor.has, aim.around()):
        if beside not in others and beside not in shut_in and field.is_clear(beside, aim):
            search = Search([walls, locked], field.size, beside, start, foes)
            room = set[Square]()
            for square, _ in islice(search, _BIGGEST_ROOM):
                room.add(square)
                if square == start or len(room) == _BIGGEST_ROOM:
                    return None
            shut_in |= room
    search, last = Search([walls], field.size, start, aim), start
    for square, _ in search:
        field.table.looks += LOOKS_PER_SQUARE
        if square == aim:
            break
    else:
        return None
    for before, square in pairwise(search.path_to(aim)):
        if square in foes or locked.block(before.centre, square.centre) or is_there(last):
            break
        last = last if square in others else square
    return last
