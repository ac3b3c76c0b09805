"""An attack on one target, from its roll to its wounds: dodges, location and bumps."""

from rules.core.marks import CharacterName
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.heavy_ordnance.attacks import blasts, defence, volleys
from rules.heavy_ordnance.attacks.battlefield import terrain_of
from rules.heavy_ordnance.attacks.bullets import Landing
from rules.heavy_ordnance.harm.wounds import Harm
from rules.heavy_ordnance.state.body import Location, location_for, within_reach
from rules.heavy_ordnance.state.fight import RANGED, Attempt, Battle
from rules.heavy_ordnance.state.pool import PoolRoll
from rules.heavy_ordnance.state.sheet import Person, Sheet


class Missed(Event, stored="heavy_ordnance.Missed"):
    target: CharacterName


class DodgeCompared(Event, stored="heavy_ordnance.DodgeCompared"):
    name: CharacterName
    dodge: int
    shot: int


def bump_options(attempt: Attempt) -> dict[Location, int]:
    successes = attempt.roll.successes if attempt.roll else 0
    return within_reach(location_for(attempt.location_die or 0), successes)


def _connects(
    play: Play[Sheet], battle: Battle, attacker: Person, attempt: Attempt, successes: int
) -> Question | bool:
    target = play.table.character(attempt.action.step.target)
    if successes < 1:
        play.tell(Missed(target=target.name))
        return False
    # Once a location is rolled, the dodging is over.
    if attempt.action.step.kind not in RANGED or attempt.location_die:
        return True
    dodge = defence.dodge_successes(battle, attempt, target.id)
    if dodge < successes and (
        asked := defence.hero_dodge_question(battle, attacker, target, attempt)
    ):
        return asked
    if dodge > 0:
        play.tell(DodgeCompared(name=target.name, dodge=dodge, shot=successes))
    return dodge < successes


def resolve_attack(
    play: Play[Sheet], battle: Battle, attacker: Person, attempt: Attempt, roll: PoolRoll
) -> Question | None:
    """Returns the next question, or None when the attack is over."""
    hit = _connects(play, battle, attacker, attempt, roll.successes)
    if isinstance(hit, Question):
        return hit
    action, harm = attempt.action, Harm()
    target = play.table.character(action.step.target)
    landing = Landing(play, battle, attacker.id, action, target, harm)
    if action.arm.flies_on and not hit:
        # Of a burst, only the rounds that land are told.
        if action.step.rounds == 1:
            play.tell(blasts.FlewOn(weapon=action.step.weapon))
    elif action.arm.radius:
        blasts.land(play, battle, [blasts.impact_at(play, battle, action, target, hit)], harm)
    elif hit and action.arm.flame:
        blasts.burn(play, battle, target, harm)
    elif hit and action.arm.dazes:
        is_covered = terrain_of(play.table, battle).cover(attacker.id, target.id, "torso")
        blasts.daze(play, action.step.weapon, {} if is_covered else {target.id: action.arm.dazes})
    elif hit:
        die = attempt.location_die = attempt.location_die or play.dice.roll(10)
        if attempt.location is None and len(options := bump_options(attempt)) > 1:
            return Question("bump", (attacker.id,), tuple(options), attacker.id)
        play.tell(landing.hit(die, attempt.location or location_for(die), roll.successes))
    volleys.rest_of_burst(landing, roll.pool.difficulty, hit)
    harm.settle(play)
    return None
