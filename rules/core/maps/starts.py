"""Chooses where each side starts on a map that does not say."""

from collections import defaultdict
from collections.abc import Iterator

from rules.core.maps.state import Floor
from rules.geometry import walls
from rules.geometry.paths import Search
from rules.geometry.squares import Square, box, from_bits
from rules.geometry.walls import Walls

# Fewer squares than this are too few to choose among.
_ROOM = 6
# Bits of `Walls.barred_steps`.
_UP, _RIGHT, _DOWN, _LEFT = 1, 2, 4, 8


def _indoors(squares: list[Square], barriers: Walls) -> set[Square]:
    """Those with a wall or a door somewhere in each of the four directions."""
    sides: dict[Square, int] = defaultdict(int)
    for bit, dx, dy in ((_UP, 0, -1), (_LEFT, -1, 0), (_DOWN, 0, 1), (_RIGHT, 1, 0)):
        for each in squares[:: -(dx + dy)]:
            beyond = sides[Square(each.x + dx, each.y + dy)]
            sides[each] |= (barriers.barred_steps(*each) | beyond) & bit
    return {each for each in squares if sides[each] == _UP | _RIGHT | _DOWN | _LEFT}


def _regions(squares: list[Square], barriers: Walls, floor: Floor) -> Iterator[list[Square]]:
    """Each is all that can be walked to from any part of it."""
    done = set(from_bits(int(floor.solid, 16)))
    for each in squares:
        if each not in done and not barriers.block(each.centre, each.centre):
            region = [at for at, _ in Search([barriers], (floor.width, floor.height), each)]
            done.update(region)
            yield region


def with_starts(floor: Floor) -> Floor:
    """At the two ends of the building, with a way between them. Marks that it has are kept."""
    if floor.party_starts and floor.foes_start:
        return floor
    every = walls.from_text(floor.walls)
    fixed = Walls([*every, *(door.ends for door in floor.doors if door.state == "locked")])
    closed = Walls([*every, *(door.ends for door in floor.doors)])
    squares = box(Square(0, 0), Square(floor.width - 1, floor.height - 1))
    indoors = _indoors(squares, closed)
    marked = [*map(Square.named, (*floor.party_starts, *floor.foes_start))][:1]

    def worth(region: list[Square]) -> tuple[bool, int, int]:
        inside = len(indoors.intersection(region))
        # One hut does not make open ground a building.
        counts = inside >= max(_ROOM, len(squares) // 20)
        return any(each in region for each in marked), inside * counts, len(region)

    if not (region := max(_regions(squares, fixed, floor), key=worth, default=None)):
        return floor
    fit = indoors.intersection(region) if worth(region)[1] else set(region)
    # With no walls to go by, the middle of a picture is the likeliest to be floor.
    edge = 1 if every else min(floor.width, floor.height) // 4
    inner = box(Square(edge, edge), Square(floor.width - 1 - edge, floor.height - 1 - edge))
    roomy = {each for each in fit.intersection(inner) if not closed.barred_steps(*each)}
    fit = roomy if len(roomy) >= max(_ROOM, len(fit) // 8) else fit

    def furthest(start: Square) -> Square:
        reached = Search([fixed], (floor.width, floor.height), start)
        return [start, *(each for each, _ in reached if each in fit)][-1]

    one = marked[0] if marked else furthest(max(fit))
    other = (furthest(one).name,)
    if floor.foes_start:
        return floor.model_copy(update={"party_starts": other})
    ours = floor.party_starts or (one.name,)
    return floor.model_copy(update={"party_starts": ours, "foes_start": other})
