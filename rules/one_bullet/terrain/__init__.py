"""Where a fight is played: on the channel's map if there is one, or else on the game's own grid."""

from rules.core.maps.field import field_in
from rules.core.table import Table
from rules.one_bullet.fight import Firefight
from rules.one_bullet.sheet import Sheet
from rules.one_bullet.terrain.base import Terrain
from rules.one_bullet.terrain.grid import Grid
from rules.one_bullet.terrain.on_map import OnMap

__all__ = ["Terrain", "terrain_of"]


def terrain_of(table: Table[Sheet], fight: Firefight) -> Terrain:
    field = field_in(table, fight.channel)
    return OnMap(fight, field) if field else Grid(table, fight)
