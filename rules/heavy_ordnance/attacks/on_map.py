"""The terrain of a fight on a map (R46 to R53)."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from math import hypot

from rules.core.combat import lineup
from rules.core.maps import figures, routes
from rules.core.maps.field import Field
from rules.core.maps.state import CoverLevel, Spot
from rules.core.marks import MixedText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.sides import side_of
from rules.core.table import Table
from rules.core.visibility import is_public
from rules.geometry.squares import Square
from rules.heavy_ordnance.attacks import strides, zones
from rules.heavy_ordnance.attacks.arcs import best_arc
from rules.heavy_ordnance.attacks.in_zones import RADII_OF_A_MISS
from rules.heavy_ordnance.attacks.terrain import FLAME_RADIUS, Placed, TargetGone, Terrain, Works
from rules.heavy_ordnance.state.body import AREAS, Location
from rules.heavy_ordnance.state.fight import RANGED, Battle, Impact, Placing, PreparedAction, Step
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.names import fold
from rules.refusal import Refusal
from rules.text import counted

# The book's one figure for cover, which is that of half a stone wall (II.IX).
USUAL_COVER = 10
COVERED: dict[CoverLevel, tuple[Location, ...]] = {
    "none": (),
    "low": AREAS["below the waist"],
    "high": AREAS["all but the head"],
    "full": AREAS["everything"],
}
# By a d8, clockwise from the top of the map.
_SCATTER = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
# The dice that a spray from the menu gives up, at most, to take in more foes.
_USUAL_SWEEP = 4


class Scattered(Event, stored="heavy_ordnance.Scattered"):
    face: int
    # Empty if it comes down out of the party's sight.
    to: MixedText = ""


@lru_cache(maxsize=2)
def _sightings(table: Table[Sheet], moment: Hashable) -> dict[int, bool]:
    """Who is seen, which choosing an action asks many times over."""
    return {}


class OnMap(Terrain):
    def __init__(self, field: Field, battle: Battle) -> None:
        super().__init__(field.table, battle)
        self.field = field
        board, acting = field.board, battle.turn and battle.turn.actor
        squares = tuple([each.square for each in board.figures.values()])
        moment = battle.round, battle.phase, acting, squares, tuple(board.doors), board.fog
        self._seen = _sightings(field.table, (moment, id(field.floor)))

    def is_seen(self, person: Person) -> bool:
        if person.id not in self._seen:
            self._seen[person.id] = self.field.is_seen(person)
        return self._seen[person.id]

    def knows(self, person: Person, other: Person) -> bool:
        return (
            side_of(person) != "ally"
            or self.is_seen(other)
            or (person.is_npc and self._sees_alone(person, other))
        )

    def _sees_alone(self, ally: Person, other: Person) -> bool:
        """As an ally who is not among the party's lookouts may."""
        return self.field.is_clear(self.field.at(ally.id), self.field.at(other.id))

    def position(self, person: Person) -> Hashable:
        return self.field.at(person.id)

    def _yards(self, start: Square, other: int) -> int:
        return round(self.field.yards(start, self.field.at(other)))

    def _nearest_first(self, person: Person, others: Sequence[Person]) -> list[Person]:
        """Of those whom they know of."""
        start, known = self.field.at(person.id), (e for e in others if self.knows(person, e))
        return sorted(known, key=lambda each: start.distance(self.field.at(each.id)))

    # Declaring

    def directed(self, user: int, step: Step, typed: str) -> Step:
        if step.kind == "move":
            if fold(step.what) in map(fold, zones.FLEEING):
                return step.model_copy(update={"what": zones.FLEE})
            typed, step = step.what, step.model_copy(update={"what": ""})
        return step.going(routes.typed_goal(self.field, user, typed)) if typed else step

    def place(self, person: Person, step: Step, longest: int | None = None) -> Placed:
        if step.kind == "move":
            return self._moving(person, step)
        step = self._with_known_targets(person, step)
        if step.kind == "strike" and not strides.can_close(self.field, self.battle, person, step):
            raise self._out_of_reach(person, step)
        way = strides.way_for(self.field, self.battle, person, step)
        if step.kind == "strike" or len(way.path) == 1:
            step = step.going("")
        placing = Placing(way=self._way_words(person, step))
        if step.kind in RANGED:
            return self._firing(person, step, way.end, longest, placing)
        if step.targets and not self.field.in_reach(way.end, self.field.at(step.target)):
            raise self._out_of_reach(person, step)
        closes = strides.yards_of(self.field, way) * (step.kind == "strike")
        return Placed(step, (), placing.model_copy(update={"yards": closes}))

    def _way_words(self, person: Person, step: Step) -> str:
        return step.goal and routes.describe(self.field, person, step.goal, self.table.gm)

    def _with_known_targets(self, person: Person, step: Step) -> Step:
        targets = list(map(self.table.character, step.targets))
        known = [each.id for each in targets if self.knows(person, each)]
        if targets and not known:
            raise TargetGone(f"{targets[0].name} is out of sight. Pick someone who is on the map.")
        return step.at(*known)

    def _out_of_reach(self, person: Person, step: Step) -> TargetGone:
        squares = strides.squares_for(self.field, person, step)
        return TargetGone(
            f"{self.table.character(step.target).name} is out of {person.name}'s reach, even "
            f"after closing {counted(squares, 'square')}. Move toward them first."
        )

    def _moving(self, person: Person, step: Step) -> Placed:
        """The way to a square or to someone can be long, so it is looked for only when they go."""
        field, start = self.field, self.field.at(person.id)
        if step.what == zones.FLEE:
            return Placed(step.going(""))
        if not step.goal:
            raise Refusal("On a map, a move needs a square, a place, a name or cover to go to.")
        routes.require_known(field, person, step.goal)
        quarry = field.square_of(strides.quarry_of(step.goal))
        if quarry:
            is_there = field.in_reach(start, quarry)
        elif step.goal.startswith("at/"):
            is_there = step.goal == routes.at(start)
        else:
            way = routes.route(field, person, step.goal, strides.squares_for(field, person, step))
            is_there = way.arrives and way.does_nothing
        if is_there:
            raise Refusal(f"{person.name} is there already. Pick somewhere else, or an action.")
        placing = Placing(
            way=self._way_words(person, step),
            yards=round(strides.squares_for(field, person, step) * field.floor.yards),
            last_seen=quarry.name if quarry else None,
        )
        return Placed(step, (), placing)

    def _has_a_line(self, start: Square, target: int, longest: int | None = None) -> bool:
        in_range = longest is None or self._yards(start, target) <= longest
        return in_range and self.field.is_clear(start, self.field.at(target))

    def _firing(
        self, person: Person, step: Step, start: Square, longest: int | None, placing: Placing
    ) -> Placed:
        # A distance that was given is checked against the gun's range instead.
        longest = longest if step.yards is None else None
        if not (lined := [e for e in step.targets if self._has_a_line(start, e, longest)]):
            raise self._no_shot(person, step, start, longest)
        step = step.at(*lined)
        if step.kind == "spray":
            step, placing = self._sweeping(person, step, start, longest, placing)
        elif not self.battle.combatants[step.target].cover.points:
            spot = self.field.cover(start, self.field.at(step.target))
            placing = placing.model_copy(update={"cover": spot.cover if spot else "none"})
        yards = tuple(self._yards(start, each) for each in (*step.targets, *placing.swept))
        return Placed(step, yards, placing)

    def _no_shot(self, person: Person, step: Step, start: Square, longest: int | None) -> Refusal:
        name = self.table.character(step.target).name
        if self._has_a_line(start, step.target):
            yards = self._yards(start, step.target)
            return TargetGone(
                f"The {step.weapon} reaches {longest} yards, not {yards}. Get closer."
            )
        after = " after that step" * bool(step.goal)
        return TargetGone(
            f"{person.name} has no line of fire to {name}{after}. Move, or pick another target."
        )

    def _bearings(self, start: Square, people: Sequence[int]) -> dict[int, float]:
        return {each: self.field.bearing(start, self.field.at(each)) for each in people}

    def _sweeping(
        self, person: Person, step: Step, start: Square, longest: int | None, placing: Placing
    ) -> tuple[Step, Placing]:
        """Across as many of its targets as leaves a bullet, and anyone else standing in the way."""
        bearings = self._bearings(start, self.battle.members)
        aimed = {each: bearings[each] for each in step.targets}
        arc = best_arc(aimed, (step.rounds or 1) - 1).widened(step.arc)
        swept = tuple(
            each.id
            for each in lineup.members(self.table, self.battle)
            if each.id not in (person.id, *aimed) and arc.holds(bearings[each.id])
            if not each.sheet.out_cold and self._has_a_line(start, each.id, longest)
            if self.knows(person, each)
        )
        step = step.at(*(each for each in aimed if arc.holds(aimed[each])))
        return step, placing.model_copy(update={"arc": arc.degrees, "swept": swept})

    # Choosing

    def _stands(self, person: Person, step: Step) -> Iterator[tuple[str, Square]]:
        """Where they could fire from, with its goal: as planned, as they are, or a step off."""
        field, start = self.field, self.field.at(person.id)
        if step.goal:
            yield step.goal, strides.way_for(field, self.battle, person, step).end
        yield "", start
        taken = field.standing()
        for square in start.around():
            if field.floor.has(square) and square not in taken and field.is_clear(start, square):
                yield routes.at(square), square

    def lined_up(self, person: Person, step: Step) -> Step:
        if step.kind not in RANGED or step.target not in self.battle.members:
            return step
        stands = self._stands(person, step)
        return next((step.going(g) for g, at in stands if self._has_a_line(at, step.target)), step)

    def aim(
        self, person: Person, step: Step, foes: Sequence[Person], turn: int, works: Works
    ) -> Step:
        known = [each.id for each in self._nearest_first(person, foes)]
        for steps in self._attacks(person, step, known) if known else ():
            first = turn % len(steps) if steps else 0
            if found := next(filter(works, steps[first:] + steps[:first]), None):
                return found
        return step.at(*(known or [each.id for each in foes])[:1])

    def _attacks(self, person: Person, step: Step, foes: list[int]) -> Iterator[list[Step]]:
        """Those worth trying, from each place in turn."""
        if step.kind == "strike":
            start, far = self.field.at(person.id), strides.squares_for(self.field, person, step)
            for steps in (1, far + 1):
                yield [step.at(e) for e in foes if start.steps_to(self.field.at(e)) <= steps]
            return
        for goal, start in self._stands(person, step):
            lined = [each for each in foes if self._has_a_line(start, each)]
            if lined and step.kind == "spray":
                bearings = self._bearings(start, lined)
                arc = best_arc(bearings, _USUAL_SWEEP)
                yield [step.going(goal).at(*(e for e in lined if arc.holds(bearings[e])))]
            else:
                yield [step.going(goal).at(each) for each in lined]

    def moves(self, person: Person, foes: Sequence[Person]) -> list[Step]:
        """Toward the nearest foe who is awake, and has room beside them if that is needed."""
        field, shoots = self.field, bool(strides.longest_shot(person))
        known = sorted(self._nearest_first(person, foes), key=lambda each: each.sheet.out_cold)
        taken = field.standing() if known else {}

        def has_room(foe: Person) -> bool:
            at = field.at(foe.id)
            free = (e for e in at.around() if field.floor.has(e) and e not in taken)
            return shoots or any(field.is_clear(each, at) for each in free)

        quarry = next(filter(has_room, known), None) or next(iter(known), None)
        if quarry is None:
            return []
        for_a_shot = shoots and not self._has_a_line(
            field.at(person.id), quarry.id, strides.longest_shot(person)
        )
        return [Step(kind="move", goal=routes.toward(quarry.id), for_a_shot=for_a_shot)]

    # Acting

    def go(self, play: Play[Sheet], person: Person, action: PreparedAction) -> None:
        step, quarry = action.step, strides.quarry_of(strides.goal_of(action.step))
        if step.kind == "strike" and quarry not in self.battle.members:
            step = Step(kind="wait")
        elif action.placing and (last_seen := action.placing.last_seen):
            is_here = quarry in self.field.board.figures
            if not (is_here and self.knows(person, self.table.character(quarry))):
                step = step.going(routes.at(Square.named(last_seen)))
        strides.advance(play, self.field, self.battle, person, step)

    def leave(self, person: Person) -> None:
        self.field.board.figures.pop(person.id, None)

    def take_in(self, play: Play[Sheet], has_spread: bool) -> None:
        battle = self.battle
        figures.bring_on(self.field, lineup.members(self.table, battle))
        for each in lineup.could_join(self.table) if has_spread else ():
            has_room = len(battle.members) < lineup.MOST_COMBATANTS
            is_here = each.id in self.field.board.figures and is_public(each)
            if is_here and has_room and each.id not in battle.members:
                lineup.enlist(play, battle, each, surprised=True)

    def shown(self, person: Person, action: PreparedAction) -> PreparedAction:
        if (placing := action.placing) is None:
            return action
        members = {each.id: each for each in lineup.members(self.table, self.battle)}
        warned = [each for each in members.values() if each.name in action.endangered]
        veiled = action.veiled().model_copy(
            update={"endangered": tuple(each.name for each in warned if self.is_seen(each))}
        )
        way = placing.way and routes.describe(self.field, person, action.step.goal)
        concerned = (person, *(members[each] for each in action.step.targets if each in members))
        if not all(map(self.is_seen, concerned)):
            return veiled.model_copy(update={"placing": Placing(way=way)})
        kept = placing.model_copy(update={"way": way, "swept": (), "last_seen": None})
        yards = action.yards[: len(action.step.targets)]
        return veiled.model_copy(
            update={"placing": kept, "yards": yards, "bullets": action.bullets}
        )

    # Cover and blasts

    def _points(self, target: int, spot: Spot | None, location: Location) -> int:
        """Cover that was typed in is instead of the map's."""
        if (own := self.battle.combatants[target].cover).points:
            return own.points * (location in own.covers)
        if spot is None or location not in COVERED[spot.cover]:
            return 0
        return USUAL_COVER if spot.strength is None else spot.strength

    def cover(self, attacker: int, target: int, location: Location) -> int:
        spot = self.field.cover(self.field.at(attacker), self.field.at(target))
        return self._points(target, spot, location)

    def impact(self, action: PreparedAction, target: Person, hit: bool) -> Impact:
        square = self.field.at(target.id).name
        return super().impact(action, target, hit).model_copy(update={"square": square})

    def astray(self, play: Play[Sheet], impact: Impact) -> Impact:
        """Two radii off, or short of that at the foot of a wall."""
        field, face = self.field, play.dice.roll(len(_SCATTER))
        (x, y), square = _SCATTER[face - 1], field.at(impact.target)
        squares = RADII_OF_A_MISS * impact.arm.radius / field.floor.yards / hypot(x, y)
        for _ in range(max(round(squares), 1)):
            further = Square(square.x + x, square.y + y)
            if not (field.floor.has(further) and field.is_clear(square, further)):
                break
            square = further
        play.tell(Scattered(face=face, to=field.words_for(square) * field.party_sees(square)))
        return impact.model_copy(update={"square": square.name})

    def _centre(self, impact: Impact) -> Square | None:
        """A grenade that was thrown before the map was laid out lies at its target's feet."""
        return Square.named(impact.square) if impact.square else self.field.square_of(impact.target)

    def yards_from(self, impact: Impact, person: Person) -> float | None:
        centre, square = self._centre(impact), self.field.at(person.id)
        if centre is None or not self.field.is_clear(centre, square):
            return None
        return round(self.field.yards(centre, square), 1)

    def blast_cover(self, impact: Impact, person: Person) -> int:
        centre = self._centre(impact)
        spot = self.field.cover(centre, self.field.at(person.id)) if centre else None
        return self._points(person.id, spot, "torso")

    def in_flames(self, target: Person) -> list[Person]:
        centre, everyone = self.field.at(target.id), lineup.members(self.table, self.battle)
        return [each for each in everyone if self._has_a_line(centre, each.id, FLAME_RADIUS)]
