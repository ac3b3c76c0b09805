"""From a rolled attack to a wound: dodges, location, bumps and damage (II.VII, II.X)."""

from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.heavy_ordnance import defence
from rules.heavy_ordnance.battle import Attempt, Battle
from rules.heavy_ordnance.body import Location, location_for, within_reach
from rules.heavy_ordnance.damage import Blow
from rules.heavy_ordnance.gear import FIREARMS, HAND_WEAPONS
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.heavy_ordnance.wounds import Wound, add_damage


class Missed(Event):
    target: str


class DodgeCompared(Event):
    name: str
    dodge: int
    shot: int


class Hit(Event):
    location_die: int
    blow: Blow
    wound: Wound


def bump_options(attempt: Attempt) -> dict[Location, int]:
    successes = attempt.roll.successes if attempt.roll else 0
    return within_reach(location_for(attempt.location_die or 0), successes)


def _blow(
    play: Play[Sheet], declared_pool: int, attempt: Attempt, target: Person, location: Location
) -> Blow:
    step = attempt.action.step
    blow = Blow(
        successes=attempt.roll.successes if attempt.roll else 0,
        bumps=bump_options(attempt)[location],
        armour=target.sheet.armour(location),
    )
    if step.kind == "strike":
        return blow.model_copy(update={"bonus": HAND_WEAPONS[step.weapon].bonus})
    count, sides = FIREARMS[step.weapon].damage
    return blow.model_copy(
        update={
            "sides": sides,
            "faces": tuple(play.dice.roll(sides) for _ in range(count)),
            "point_blank": step.yards is not None and step.yards <= declared_pool,
            "head_shot": location == "head",
        }
    )


def resolve_attack(
    play: Play[Sheet], battle: Battle, attacker: Person, attempt: Attempt, successes: int
) -> Question | None:
    """Returns the next question, or None when the attack is over."""
    target = play.table.character(attempt.action.step.target or 0)
    if successes < 1:
        play.tell(Missed(target=target.name))
        return None
    if attempt.action.step.kind == "shoot" and attempt.location_die is None:
        dodge = defence.dodge_successes(battle, attempt, target.id)
        if dodge < successes and (
            asked := defence.hero_dodge_question(battle, attacker, target, attempt)
        ):
            return asked
        if dodge > 0:
            play.tell(DodgeCompared(name=target.name, dodge=dodge, shot=successes))
        if dodge >= successes:
            return None
    attempt.location_die = attempt.location_die or play.dice.roll(10)
    options = bump_options(attempt)
    if attempt.location is None and len(options) > 1:
        return Question("bump", (attacker.id,), tuple(options), attacker.id)
    location = attempt.location or location_for(attempt.location_die)
    blow = _blow(play, battle.now(attacker.id).pool, attempt, target, location)
    wound = add_damage(target, location, blow.total)
    play.tell(Hit(location_die=attempt.location_die, blow=blow, wound=wound))
    return None
