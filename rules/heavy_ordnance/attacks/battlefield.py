"""Which terrain a fight is on."""

from rules.core.maps.field import field_in
from rules.core.table import Table
from rules.heavy_ordnance.attacks.in_zones import InZones
from rules.heavy_ordnance.attacks.on_map import OnMap
from rules.heavy_ordnance.attacks.terrain import Terrain
from rules.heavy_ordnance.state.fight import Battle
from rules.heavy_ordnance.state.sheet import Sheet


def terrain_of(table: Table[Sheet], battle: Battle) -> Terrain:
    field = field_in(table, battle.channel)
    return OnMap(field, battle) if field else InZones(table, battle)
