"""What each kind of action does, once any dice for it are rolled."""

from rules.core.combat import lineup
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.heavy_ordnance.attacks import hits, volleys, zones
from rules.heavy_ordnance.attacks.battlefield import terrain_of
from rules.heavy_ordnance.gear import carrying
from rules.heavy_ordnance.harm import medicine
from rules.heavy_ordnance.state.fight import ATTACKS, Attempt, Battle, Step
from rules.heavy_ordnance.state.items import Firearm
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.heavy_ordnance.tasks.progress import Task, contribute


class Reloaded(Event, stored="heavy_ordnance.Reloaded"):
    name: CharacterName
    weapon: GameText
    rounds_to_go: int
    ready: int
    was_jammed: bool


class GunSetUp(Event, stored="heavy_ordnance.GunSetUp"):
    name: CharacterName
    weapon: GameText
    support: GameText


class Fled(Event, stored="heavy_ordnance.Fled"):
    name: CharacterName


def _reload(play: Play[Sheet], battle: Battle, actor: Person, step: Step) -> None:
    """Any work on a gun leaves it on its bipod or tripod."""
    weapon, load = step.weapon, step.what
    if actor.sheet.holding(Firearm)[weapon].support:
        battle.combatants[actor.id].set_up = weapon
    if step.sets_up:
        play.tell(GunSetUp(name=actor.name, weapon=weapon, support=step.what))
        return
    gun = actor.sheet.carried(weapon)
    was_jammed = gun.jammed
    to_go = carrying.reload(actor, weapon, load, at_once=battle.brief)
    play.tell(
        Reloaded(
            name=actor.name,
            weapon=weapon,
            rounds_to_go=to_go,
            ready=gun.ready,
            was_jammed=was_jammed,
        )
    )


def _move(play: Play[Sheet], battle: Battle, actor: Person, place: str) -> None:
    if place == zones.FLEE:
        lineup.withdraw(play.table, battle, actor)
        terrain_of(play.table, battle).leave(actor)
        play.tell(Fled(name=actor.name))
    else:
        zones.move(play, battle, [actor.id], place)


def _attack(play: Play[Sheet], battle: Battle, actor: Person, attempt: Attempt) -> Question | None:
    step, roll = attempt.action.step, attempt.roll
    # With no dice there is no roll (R9), and nothing leaves the barrel.
    if roll is None or not roll.faces:
        return None
    if step.kind == "spray":
        return volleys.resolve_spray(play, battle, actor, attempt, roll.successes)
    if step.target in battle.members:
        return hits.resolve_attack(play, battle, actor, attempt, roll)
    return None


def resolve(play: Play[Sheet], battle: Battle, actor: Person, attempt: Attempt) -> Question | None:
    """Returns the next question, or None when the action is over."""
    step = attempt.action.step
    successes = attempt.roll.successes if attempt.roll else 0
    if step.kind in ATTACKS:
        return _attack(play, battle, actor, attempt)
    if step.kind == "dodge":
        battle.now(actor.id).dodge_successes = max(successes, 0)
    elif step.kind == "move":
        _move(play, battle, actor, step.what)
    elif step.kind == "reload":
        _reload(play, battle, actor, step)
    elif step.kind == "treat" and step.target in battle.members:
        medicine.treat(play, play.table.character(step.target), not attempt.roll or successes > 0)
    elif task := play.table.get(Task, attempt.action.task or 0):
        contribute(play, task, actor, successes)
    return None
