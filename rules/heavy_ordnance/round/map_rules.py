"""What Heavy Ordnance adds to the shared map: arrows, lit fuses, and who is out cold."""

from collections.abc import Iterator

from rules.core.combat import lineup
from rules.core.hooks.map_rules import Hazard, Intent, MapRules
from rules.core.maps import routes
from rules.core.maps.field import Field, require_field
from rules.core.table import Table
from rules.geometry.squares import Square
from rules.heavy_ordnance.attacks import strides
from rules.heavy_ordnance.round.actions import leading
from rules.heavy_ordnance.state.fight import ATTACKS, Battle
from rules.heavy_ordnance.state.sheet import Person, Sheet

# In a crowd on a big map, not every route is worked out just for its arrow.
_MOST_LOOKS = 40_000


def _plans(field: Field, battle: Battle, person: Person) -> Iterator[Intent]:
    now, turn = battle.now(person.id), battle.turn
    # Once their turn has begun, its attempts may have new targets.
    attempts = turn.attempts if turn and turn.actor == person.id else []
    actions = [each.action for each in attempts] or now.actions
    if now.done or now.sits_out or not actions:
        return
    lead, start = leading(actions).step, field.at(person.id)
    way = strides.way_for(field, battle, person, lead)
    end = routes.shown_end(field, person, lead.goal, way)
    yield Intent("move", person.id, start, end, strides.quarry_of(strides.goal_of(lead)) or None)
    for step in (each.step for each in actions if each.step.kind in ATTACKS):
        for target in (each for each in step.targets if each in battle.members):
            yield Intent("attack", person.id, end, field.at(target), target)


def _intents(table: Table[Sheet], battle: Battle) -> list[Intent]:
    field, everyone = require_field(table, battle.channel), lineup.members(table, battle)
    found, most = list[Intent](), table.looks + _MOST_LOOKS
    # Those out of sight come last, as the party's arrows must not depend on them.
    for person in sorted(everyone, key=lambda each: (each.is_npc, not field.is_seen(each))):
        found += _plans(field, battle, person) if table.looks < most else ()
    return [each for each in found if each.start != each.end]


def _fuses(table: Table[Sheet], channel: int) -> list[Hazard]:
    lit = (
        each for battle in table.all(Battle) if battle.channel == channel for each in battle.fuses
    )
    return [Hazard("Grenade", Square.named(each.square)) for each in lit if each.square]


MAP_RULES = MapRules(hazards=_fuses, intents=_intents, is_out=lambda person: person.sheet.out_cold)
