"""What One Bullet adds to the shared map: the dark, goggles, clouds and charges (O35, O36)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.combat import lineup
from rules.core.hooks.map_rules import Hazard, Senses
from rules.core.maps.field import Field, require_field
from rules.core.table import Table
from rules.core.turns.fight_rules import MAPS_BY_TURNS
from rules.geometry.squares import Square
from rules.one_bullet import ground
from rules.one_bullet.fight import Firefight
from rules.one_bullet.gear import GEAR
from rules.one_bullet.ground import LIT_YARDS, UNLIT_YARDS
from rules.one_bullet.sheet import Sheet, Soldier


def _senses(table: Table[Sheet], channel: int, person: Soldier) -> Senses:
    fight, kit = lineup.fight_in(table, channel), person.sheet.loadout
    if not isinstance(fight, Firefight):
        return Senses()
    if person.id in fight.positions and fight.positions[person.id].gassed:
        return Senses(reach=0)
    if not fight.dark or kit.has("night", "thermal"):
        return Senses(through_smoke=bool(fight.clouds) and kit.has("thermal"))
    yards = LIT_YARDS if kit.has("torch", "light") else UNLIT_YARDS
    return Senses(reach=require_field(table, channel).squares_in(yards))


def _spread(field: Field, centre: str, kind: str) -> Iterator[Square]:
    start, around = Square.named(centre), ground.block(centre, GEAR.grenades[kind].reach)
    return (each for each in map(Square.named, around) if field.is_clear(start, each))


def _hazards(table: Table[Sheet], channel: int) -> list[Hazard]:
    fight, field = lineup.fight_in(table, channel), require_field(table, channel)
    if not isinstance(fight, Firefight) or fight.board != field.board.id:
        return []
    found = [
        Hazard(cloud.kind.capitalize(), square, blocks_sight=cloud.kind == "smoke")
        for cloud in fight.clouds
        for square in _spread(field, cloud.square, cloud.kind)
    ]
    for charge in fight.charges:
        grenade = GEAR.grenades[charge.kind]
        beam = grenade.reach * (charge.kind == "mine")
        found += [
            Hazard(grenade.name, square, secret=charge.by_npc)
            for square in _spread(field, charge.square, charge.kind)
            if ground.in_beam(charge.square, charge.axis, beam, square.name)
        ]
    return list(dict.fromkeys(found))


MAPS = replace(MAPS_BY_TURNS, senses=_senses, hazards=_hazards)
