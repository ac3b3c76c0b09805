"""What a shot rolls and what it needs, factor by factor."""

from dataclasses import dataclass, replace
from fractions import Fraction

from pydantic import Field

from rules.core.marks import MixedText
from rules.core.model import Value
from rules.core.sums import Part
from rules.core.table import Table
from rules.one_bullet import ground, pools
from rules.one_bullet.fight import HOLD_FIRE, Firefight, Order, Position, standing
from rules.one_bullet.gear import GEAR, Band, BodyPart, Weapon
from rules.one_bullet.ground import Cover, Spot
from rules.one_bullet.sheet import Sheet, Soldier
from rules.one_bullet.stars import Pool, factors, stars_needed, total
from rules.one_bullet.terrain import Terrain

SHIELD_DICE = 5
GUNFIRE = ("shoot", "area", "suppress")
BLASTS = ("grenade", "launcher", "rocket")
_TAGS = {
    "area": "area fire",
    "suppress": "suppression",
    "grenade": "grenades",
    "launcher": "grenades",
    "rocket": "rockets",
}

Term = tuple[str, int]


class Mark(Value):
    """Someone or somewhere shot at."""

    name: MixedText
    part: BodyPart | None
    difficulty: tuple[Part, ...]
    # Dice lost to armour and barriers, below zero.
    protection: tuple[Part, ...] = ()
    # The shot follows a bayonet's stab, and so needs a star more (O4).
    after_stab: bool = Field(default=False, exclude_if=lambda after_stab: not after_stab)

    @property
    def need(self) -> int:
        return stars_needed(total(self.difficulty)) + self.after_stab

    @property
    def stopped(self) -> int:
        return -total(self.protection)


def has_shield_up(fight: Firefight, person: Soldier) -> bool:
    return person.sheet.loadout.has("shield") and not fight.position(person).shield_slung


@dataclass(frozen=True)
class Shot:
    terrain: Terrain
    shooter: Soldier
    # Where they fire from, having moved, and their situation there.
    start: str
    stand: Position
    order: Order

    @property
    def fight(self) -> Firefight:
        return self.terrain.fight

    @property
    def uses_main(self) -> bool:
        kind = self.order.kind
        return kind == "launcher" or (kind in GUNFIRE and self.order.gun == "main")

    @property
    def weapon(self) -> Weapon:
        """Whatever is thrown, and a rocket, is as plain as a pistol."""
        return self.shooter.sheet.loadout.gun if self.uses_main else GEAR.pistol

    def fitted(self, attachment: str) -> bool:
        return self.uses_main and self.shooter.sheet.loadout.has(attachment)

    @property
    def stabs(self) -> bool:
        return self.order.kind == "shoot" and "bayonet" in self.order.extras

    @property
    def is_steady(self) -> bool:
        """Whether it is no harder on the move."""
        return self.weapon.steady or self.fitted("grip")

    def at_the(self, part: BodyPart) -> "Shot":
        return replace(self, order=self.order.model_copy(update={"part": part}))

    def second_target(self, table: Table[Sheet]) -> Soldier | None:
        """Of an SMG's second attack, while they are still standing (O30)."""
        order = self.order
        if self.weapon.attacks == 1 or order.kind == "suppress" or order.second == HOLD_FIRE:
            return None
        wanted = order.second or order.target
        up = (each for each in standing(table, self.fight) if each.id == wanted)
        return next(filter(self.sees, up), None)

    def sees(self, target: Soldier) -> bool:
        return self.terrain.sees(self.shooter, self.start, self.terrain.square(target))

    def shelter(self, target: Soldier) -> Spot:
        return self.terrain.shelter(self.start, self.terrain.square(target))

    def band(self, square: str) -> Band:
        return self.terrain.band(self.start, square)

    def can_face(self, square: str) -> bool:
        facing = self.stand.bipod if self.fitted("bipod") else None
        return facing is None or ground.in_cone(self.start, facing, square)

    def _rise(self, square: str) -> int:
        return self.terrain.spot(square).height - self.terrain.spot(self.start).height

    def pool(self, square: str) -> Pool:
        """Before armour and barriers."""
        order, band = self.order, self.band(square)
        tags = {
            _TAGS.get(order.kind, ""),
            self.weapon.name.lower() * (order.kind in GUNFIRE),
            "close range" * (band == "close"),
            "long range" * ("long" in band),
            "on the move" * self.stand.is_moving,
            "from above" * (self._rise(square) < 0),
        } - {""}
        named = [each for each in pools.ticked_traits(self.shooter.sheet, order) if each.ranged]
        steadied = factors(
            ("aimed", self.uses_main and self.stand.aimed),
            ("bipod", self.fitted("bipod") and self.stand.bipod is not None),
        )
        base = pools.base_pool(self.shooter, "Agility", tags, named)
        return base.plus(steadied, pools.power_stars(order.power))

    def _always(self, square: str) -> list[Term]:
        """All that counts for suppression, with whatever the GM adds."""
        band, rise, extras = self.band(square), self._rise(square), self.order.extras
        return [
            (f"{band} range", 0 if self.fitted("scope") else self.weapon.range.get(band, 0)),
            ("from below", rise > 0),
            ("from above", -(rise < 0)),
            ("injury", self.shooter.sheet.injury),
            *((effect.name, effect.difficulty) for effect in self.shooter.effects),
            ("GM's call", self.order.modifier + ("harder" in extras) - ("easier" in extras)),
        ]

    def _handling(self) -> list[Term]:
        weapon = self.weapon
        return [
            ("firing on the move", self.stand.is_moving and not self.is_steady),
            (weapon.name, weapon.inaccuracy),
            ("recoil", weapon.recoil * (self.order.kind == "area")),
        ]

    def at_place(self, square: str) -> Mark:
        handling = self._handling() if self.order.kind != "suppress" else []
        difficulty = factors(*handling, *self._always(square))
        place = self.terrain.place_name(square, self.shooter)
        return Mark(name=place, part=None, difficulty=difficulty)

    def _is_covered(self, target: Soldier, part: BodyPart, cover: Cover) -> bool:
        there = self.fight.position(target)
        if cover == "none" or self.terrain.square(target) == self.start:
            return False
        return cover != "low" or part in ("torso", "leg") or there.stance != "standing"

    def _is_shielded(self, target: Soldier, part: BodyPart) -> bool:
        there = self.fight.position(target)
        exposed = {"arm": there.arm_out, "leg": there.stance == "standing"}.get(part, False)
        return has_shield_up(self.fight, target) and not (exposed or "behind" in self.order.extras)

    def at(self, target: Soldier, part: BodyPart = "torso") -> Mark:
        there, square = self.fight.position(target), self.terrain.square(target)
        spot, is_bullet = self.shelter(target), self.order.kind in GUNFIRE
        covered, spread = self._is_covered(target, part, spot.cover), self.weapon.spreads
        through = covered and is_bullet and (spot.cover == "full" or "through" in self.order.extras)
        difficulty = factors(
            (part, part != "torso"),
            ("cover", covered and not (through or spread)),
            ("target moving", there.is_moving),
            (f"target {there.stance}", there.stance != "standing"),
            *self._handling(),
            *self._always(square),
        )
        if not is_bullet:
            return Mark(name=target.name, part=None, difficulty=difficulty)
        armour = GEAR.armour[target.sheet.loadout.armour]
        barrier = spot.name if through and self.terrain.is_in_view(square) else "cover"
        protection = factors(
            (armour.name, 0 if self.fitted("fmj") else -armour.stops.get(part, 0)),
            (f"through {barrier}", -max(spot.dice - spread, 0) * through),
            ("riot shield", -(SHIELD_DICE - spread) * self._is_shielded(target, part)),
        )
        return Mark(name=target.name, part=part, difficulty=difficulty, protection=protection)

    def aim_point(self, target: Soldier) -> str:
        chosen = self.order.square if self.order.kind in BLASTS else None
        return chosen or self.terrain.square(target)

    def plan(self, target: Soldier) -> tuple[Pool, Mark]:
        """The main mark, and the dice that count against it."""
        kind, square = self.order.kind, self.aim_point(target)
        if kind == "suppress" or (kind in BLASTS and (self.order.square or target is self.shooter)):
            mark = self.at_place(square)
        else:
            mark = self.at(target, self.order.part if kind == "shoot" else "torso")
        if self.stabs:
            mark = mark.model_copy(update={"after_stab": True})
        return self.pool(square).plus(mark.protection), mark

    def chance(self, target: Soldier) -> Fraction:
        pool, mark = self.plan(target)
        return pool.chance(mark.need)


def standing_shot(terrain: Terrain, person: Soldier, order: Order) -> Shot:
    """From where they are now."""
    return Shot(terrain, person, terrain.square(person), terrain.fight.position(person), order)
