"""What the bot's NPCs do besides attack: take cover, and run. These rules are ours."""

from typing import Any

from rules.core.combat import lineup, standing_orders
from rules.core.fight import Fight
from rules.core.maps import routes
from rules.core.maps.field import Field, Person, field_in
from rules.core.marks import CharacterName
from rules.core.model import Event
from rules.core.play import Play
from rules.core.sides import are_foes, is_bystander, same_side
from rules.core.table import Table
from rules.refusal import Refusal


class RanAway(Event, stored="core.RanAway"):
    """It has no square, as they may have been out of sight."""

    names: tuple[CharacterName, ...]


def is_up_to_the_bot(table: Table[Any], person: Person, order: str) -> bool:
    """A standing order that a GM left behind still holds."""
    is_the_bots = table.is_bot_run and person.is_npc and not is_bystander(person)
    return is_the_bots and not standing_orders.has_order(table, person.id, order)


def has_cover_to_take(field: Field, person: Person, within: int, target: int | None) -> bool:
    """Within so many squares, and with a line of fire to any target. Not if they are in it."""
    try:
        way = routes.route(field, person, routes.COVER, within)
    except Refusal:
        return False
    keeps_a_line = not target or field.is_clear(way.end, field.at(target))
    return way.arrives and len(way.path) > 1 and keeps_a_line


def _loses_heart(table: Table[Any], fight: Fight, person: Person, standing: list[Person]) -> bool:
    friends = sum(same_side(each, person) for each in standing)
    foes = sum(are_foes(each, person) for each in standing)
    down = sum(each.name in fight.fallen and same_side(each, person) for each in table.characters)
    is_routed = down >= friends and foes > friends
    return bool(foes) and (is_routed or table.game.care.is_badly_hurt(table, person))


def let_the_timid_run(play: Play[Any], fight: Fight) -> None:
    """As a round ends. Whoever the GM brings back after that stays."""
    table = play.table
    timid = [each for each in fight.timid if each in fight.members]
    if not (timid := [each for each in timid if standing_orders.plays_itself(table, each)]):
        return
    standing = [each for each in lineup.members(table, fight) if lineup.is_able(table, each)]
    running = [e for e in standing if e.id in timid and _loses_heart(table, fight, e, standing)]
    field = field_in(table, fight.channel)
    for person in running:
        lineup.withdraw(table, fight, person)
        fight.timid.remove(person.id)
        # So that the next fight here does not take them in.
        person.channel = None
        if field:
            field.board.figures.pop(person.id, None)
    if running:
        play.tell(RanAway(names=tuple(each.name for each in running)))
