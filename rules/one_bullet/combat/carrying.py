"""Carrying a fallen comrade to safety (O38)."""

from itertools import islice

from rules.core.maps import figures, routes
from rules.core.maps.field import field_in
from rules.core.play import Play
from rules.core.sides import are_foes, same_side, side_of
from rules.core.turns import footwork
from rules.core.turns.survey import Survey, survey_of
from rules.geometry.squares import Square
from rules.one_bullet import ground
from rules.one_bullet.fight import CARRY, WEAVE, Order, standing, tell
from rules.one_bullet.sheet import Sheet, Soldier
from rules.one_bullet.terrain import Terrain
from rules.refusal import Refusal

CARRY_YARDS = ground.LADEN_STRIDE * ground.SQUARE_YARDS
RUN_UP = "Run up to them"
# How many squares are tried for safety.
_LOOKED_AT = 1500


def casualties(terrain: Terrain, person: Soldier) -> list[Soldier]:
    """Of their own side, the nearest first."""
    own = [e for e in terrain.fallen() if same_side(e, person) and e.sheet.out != "dead"]
    return terrain.nearest_first(terrain.square(person), own)


def _casualty(terrain: Terrain, person: Soldier, order: Order) -> Soldier | None:
    everyone = casualties(terrain, person) if order.kind == CARRY else []
    return next((each for each in everyone if each.id == order.load), None)


def load_of(terrain: Terrain, person: Soldier, order: Order) -> Soldier | None:
    """Whom the order lifts now. From further off, the turn goes on getting to them."""
    casualty = _casualty(terrain, person, order)
    is_near = casualty and terrain.is_within(terrain.square(person), 1, terrain.square(casualty))
    return casualty if is_near else None


def require_casualty(terrain: Terrain, person: Soldier, order: Order) -> None:
    if (casualty := _casualty(terrain, person, order)) is None:
        raise Refusal("They no longer need carrying. Pick another action.")
    if (order.goal or order.move not in ("", WEAVE)) and not load_of(terrain, person, order):
        usual = "Move only if need be" if terrain.has_paths else RUN_UP
        raise Refusal(f"{person.name} has to get to {casualty.name} first. Pick “{usual}”.")


def where_is_safe(terrain: Terrain) -> str:
    return "where no foe can see, or the map's edge" if terrain.has_paths else "the grid's edge"


def _is_safe(survey: Survey, square: Square, foes: list[Soldier]) -> bool:
    is_at_the_edge = not all(map(survey.floor.has, square.around()))
    return is_at_the_edge or not any(survey.can_see(each, square) for each in foes)


def _is_safe_here(terrain: Terrain, survey: Survey, person: Soldier) -> bool:
    foes = [each for each in standing(terrain.table, terrain.fight) if are_foes(each, person)]
    return _is_safe(survey, survey.at(person.id), foes)


def _way_out(terrain: Terrain, survey: Survey, person: Soldier) -> str:
    """The party goes by the ground and the foes that it knows of."""
    if _is_safe_here(terrain, survey, person):
        return routes.at(survey.at(person.id))
    foes, is_ally = footwork.known_foes(survey, terrain.fight, person), side_of(person) == "ally"
    taken = {at for at, each in survey.standing().items() if survey.knows_of(person, each)}
    for square, _ in islice(survey.search(person), _LOOKED_AT):
        is_open = square not in taken and (not is_ally or survey.party_knows(square))
        if is_open and _is_safe(survey, square, foes):
            return routes.at(square)
    return f"from/{foes[0].id}" if foes else routes.STAY


def usual_goal(terrain: Terrain, person: Soldier, order: Order) -> str:
    survey = survey_of(terrain.table, terrain.fight)
    if survey is None or (casualty := _casualty(terrain, person, order)) is None:
        return routes.STAY
    if not load_of(terrain, person, order):
        return routes.toward(casualty.id)
    return survey.once(("way out", person.id), lambda: _way_out(terrain, survey, person))


def bring(play: Play[Sheet], terrain: Terrain, person: Soldier, load: Soldier) -> None:
    """To where the bearer has got to. In safety they leave the field, and nothing can harm them."""
    fight, square = terrain.fight, terrain.square(person)
    if field := field_in(play.table, fight.channel):
        figures.put(field, load, field.at(person.id))
    else:
        terrain.put(load, square)
    survey = survey_of(play.table, fight)
    is_safe = (
        _is_safe_here(terrain, survey, person) if survey else ground.nearest_edge(square) == square
    )
    if is_safe and not person.sheet.is_down:
        # The grid remembers it too, in case the map is put away.
        if load.id in fight.positions:
            fight.positions[load.id].lying = False
        if field:
            del field.board.figures[load.id]
        tell(play, load, "safe")


def arrive(play: Play[Sheet], terrain: Terrain, person: Soldier, order: Order) -> None:
    if load := load_of(terrain, person, order):
        tell(play, person, "reaches", load.name)
