"""Close combat (R12, R15)."""

from fractions import Fraction
from math import comb

from rules.chain_reaction import arms
from rules.chain_reaction.combat import harm
from rules.chain_reaction.combat.battlefield import Battlefield
from rules.chain_reaction.fight import Order
from rules.chain_reaction.sheet import Figure, Sheet, rep_of
from rules.chain_reaction.stand_ins import Chart
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event, Value
from rules.core.play import Play
from rules.core.sides import are_foes
from rules.dice import Dice


class Pool(Value):
    name: CharacterName
    weapon: GameText
    rep: int
    # Each change to the number of dice, and why.
    changes: tuple[tuple[MixedText, int], ...]
    highest_success: int
    faces: tuple[int, ...] = ()

    @property
    def dice(self) -> int:
        return max(self.rep + sum(change for _, change in self.changes), 1)

    @property
    def successes(self) -> int:
        return sum(face <= self.highest_success for face in self.faces)

    def rolled(self, dice: Dice) -> "Pool":
        return self.model_copy(update={"faces": tuple(dice.roll(6) for _ in range(self.dice))})

    @property
    def spread(self) -> dict[int, Fraction]:
        each, dice = Fraction(self.highest_success, 6), self.dice
        return {n: comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1)}


class Clashed(Event, stored="chain_reaction.Clashed"):
    attacker: Pool
    defender: Pool
    stand_in: bool


def pool_of(melee: Chart, figure: Figure, weapon: str, changes: dict[str, int]) -> Pool:
    changes = {"shield": int(figure.sheet.has_shield), **changes}
    return Pool(
        name=figure.name,
        weapon=weapon,
        rep=rep_of(figure),
        changes=tuple((why, change) for why, change in changes.items() if change),
        highest_success=int(melee["highest success"]),
    )


def _wielded(field: Battlefield, figure: Figure, order: Order) -> tuple[str, int]:
    impacts = arms.melee_weapons(figure.sheet, field.stance(figure), order.one_hand)
    name = order.weapon if order.weapon in impacts else next(iter(impacts))
    return name, impacts[name]


def pools(
    field: Battlefield, attacker: Figure, defender: Figure, order: Order, start: int
) -> tuple[Pool, Pool]:
    """`start` is the section that the attacker came from."""
    melee = field.chart("Melee")
    wielded = {
        attacker.id: _wielded(field, attacker, order),
        defender.id: _wielded(field, defender, Order()),
    }

    def pool(figure: Figure, foe: Figure, front: bool) -> Pool:
        weapon, impact = wielded[figure.id]
        on_its_feet = foe is attacker or (
            field.stance(foe).posture != "prone" and foe.sheet.state != "stunned"
        )
        changes = {
            "lower Impact": -(impact < wielded[foe.id][1]),
            "foe protected": -foe.sheet.lowers_impact("melee", front),
            "foe on the ground": 0 if on_its_feet else int(melee["dice for a foe on the ground"]),
        }
        return pool_of(melee, figure, weapon, changes)

    front = field.faces(defender, attacker, start)
    return pool(attacker, defender, front), pool(defender, attacker, True)


def chance_to_win(own: Pool, other: Pool) -> Fraction:
    wins = (p * q for n, p in own.spread.items() for m, q in other.spread.items() if n > m)
    return sum(wins, Fraction(0))


def clash(
    play: Play[Sheet],
    field: Battlefield,
    attacker: Figure,
    defender: Figure,
    order: Order,
    start: int,
) -> None:
    own, other = (each.rolled(play.dice) for each in pools(field, attacker, defender, order, start))
    play.tell(Clashed(attacker=own, defender=other, stand_in=field.chart("Melee").is_stand_in()))
    if margin := own.successes - other.successes:
        loser = defender if margin > 0 else attacker
        field.fight.unlock(loser.id)
        harm.wound(play, loser, 1, abs(margin), in_melee=True)
        return
    if not are_foes(attacker, defender):
        return
    field.stance(attacker).locked_with = defender.id
    if field.stance(defender).is_hidden:
        field.stance(defender).posture = "standing"
    if not field.opponent(defender):
        field.stance(defender).locked_with = attacker.id
