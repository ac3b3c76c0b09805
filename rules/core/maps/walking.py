"""Moving a figure along its route, in a fight or out of one."""

from typing import Any, ClassVar

from rules.core import roster
from rules.core.combat import lineup
from rules.core.combat.drafts import open_draft
from rules.core.maps import figures, routes
from rules.core.maps.field import Field, Person, require_field
from rules.core.maps.routes import Route
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.sides import opposes_party, side_of
from rules.core.visibility import is_public
from rules.geometry.paths import STRAIGHT, cost_of
from rules.refusal import Refusal

# On the way, someone takes in what is near them every few steps.
_GLANCE, _GLANCE_EVERY = 5, 3


class Walked(Event, stored="core.Walked"):
    name: CharacterName
    # Their new square in words. Empty if that is out of the party's sight.
    to: MixedText = ""
    yards: int = 0
    arrives: bool = True
    opens_a_door: bool = False
    finds_it_locked: bool = False
    # Those whom the party could not see before.
    spots: tuple[CharacterName, ...] = ()


def _unseen(field: Field) -> list[Person]:
    return [e for e, _ in field.figures() if is_public(e) and not field.is_seen(e)]


def _follow(field: Field, mover: Person, way: Route, stops_for: list[Person]) -> tuple[Route, bool]:
    """Gives the way that they really went, and whether they opened a door."""
    doors, opened, taken = routes.doors_on(field, way.path), False, field.standing()
    for step, square in list(enumerate(way.path))[1:]:
        for number in doors[step]:
            field.board.doors[number], opened = "open", True
        if side_of(mover) == "ally" and is_public(mover) and step % _GLANCE_EVERY == 0:
            figures.remember(field, field.view(mover, square, _GLANCE))
        sights = any(field.can_see(mover, field.at(each.id), square) for each in stops_for)
        if sights and square not in taken and square != way.end:
            return Route(way.path[: step + 1], arrives=False), opened
    if way.opens is not None:
        field.board.doors[way.opens], opened = "open", True
    return way, opened


def walk(play: Play[Any], field: Field, mover: Person, way: Route, wary: bool = False) -> None:
    """Someone who is `wary` stops on first seeing a foe."""
    is_ally = side_of(mover) == "ally" and is_public(mover)
    unseen = _unseen(field) if is_ally else []
    foes = [each for each in unseen if wary and opposes_party(each) and not field.is_out(each)]
    known = field.board.known
    way, opened = _follow(field, mover, way, foes)
    figures.put(field, mover, way.end)
    if is_ally:
        figures.remember(field, field.view(mover, way.end))
        if way.locked is not None:
            field.board.doors_as_seen[way.locked] = "locked"
    spotted = tuple(each.name for each in unseen if field.is_seen(each))
    # What has been seen can't be taken back.
    play.revealed |= bool(spotted) or known != field.board.known or way.locked is not None
    whole = Walked(
        name=mover.name,
        to=field.words_for(way.end),
        yards=round(cost_of(way.path) / STRAIGHT * field.floor.yards),
        arrives=way.arrives,
        opens_a_door=opened,
        finds_it_locked=way.locked is not None,
        spots=spotted,
    )
    if is_ally:
        play.tell(whole)
    elif field.is_seen(mover):
        # How far they came would say where from.
        play.tell(Walked(name=mover.name, to=whole.to, opens_a_door=way.opens is not None))
    elif lineup.fight_of(play.table, mover):
        play.tell(Walked(name=mover.name))
    else:
        play.whisper(whole)


def is_free_to_explore(field: Field, person: Person) -> bool:
    """In a fight a move is part of their action, unless the game has no rule for it."""
    table = field.table
    return table.game.maps.moves_freely or lineup.fight_of(table, person) is None


class Explore(Move, stored="core.Explore"):
    answers_cue: ClassVar[bool] = True

    # From the menu, or else `typed`.
    goal: GameText = ""
    typed: MixedText = ""
    character: CharacterName | int = ""

    def apply(self, play: Play[Any]) -> None:
        table, user = play.table, play.actor.user
        field = require_field(table, play.actor.channel)
        named = self.character
        mover = roster.find_one(table, user, named) if named else roster.find_own(table, user, "")
        if not is_free_to_explore(field, mover):
            raise Refusal(
                f"{mover.name} is in a fight, so moving is part of their turn. Try /turn."
            )
        if field.is_out(mover):
            raise Refusal(f"{mover.name} is in no state to move. The GM can use /map place.")
        is_new = mover.id not in field.board.figures
        figures.bring_on(field, [mover])
        goal = self.goal or routes.typed_goal(field, user, self.typed)
        routes.require_known(field, mover, goal)
        way = routes.route(field, mover, goal, None)
        if way.does_nothing and not is_new:
            why = (
                "is there already"
                if way.arrives
                else "can get no nearer: a wall or a locked door is in the way"
            )
            raise Refusal(f"{mover.name} {why}. Pick somewhere else.")
        walk(play, field, mover, way, wary=True)


class DraftGoal(Move, stored="core.DraftGoal"):
    """A typed square, place or name, for the Move menu of a fight's draft."""

    edits_draft: ClassVar[bool] = True

    prompt: int
    typed: MixedText

    def apply(self, play: Play[Any]) -> None:
        user, channel = play.actor.user, play.actor.channel
        now = open_draft(play.table, user, channel, self.prompt)
        goal = routes.typed_goal(require_field(play.table, channel), user, self.typed)
        for turn, person in enumerate(now.focused):
            now.set_dial(person, routes.GOAL, goal, turn)
        now.keep()
