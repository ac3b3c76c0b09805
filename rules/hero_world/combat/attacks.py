"""An action in a fight: an attack, or a power used on oneself."""

import math

from rules.core.character import Effect
from rules.core.combat.effects import MOST_EFFECTS
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.table import Table
from rules.hero_world import arms, belongings
from rules.hero_world.combat import blows, health
from rules.hero_world.combat.blows import Blow, Clash
from rules.hero_world.fight import Attack, Battle, Fighter
from rules.hero_world.sheet import Sheet
from rules.names import fold
from rules.refusal import Refusal

ATTACK, POWER = "attack", "power"
TAG_ROUNDS = 3


class Attacked(Event, stored="hero_world.Attacked"):
    name: CharacterName
    target: CharacterName
    blow: Blow
    # The condition that it left.
    tag: MixedText = ""
    # Whether the target is one.
    npc: bool = True


class PowerUsed(Event, stored="hero_world.PowerUsed"):
    name: CharacterName
    power: GameText


def is_long(battle: Battle, attack: Attack) -> bool:
    return attack.range == "long" if attack.range else battle.is_long


def means_key(battle: Battle, person: Fighter, attack: Attack) -> str:
    return attack.means or arms.usual(person, is_long(battle, attack))


def reach(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> float:
    """On a map, short range is the next square, unless the attack says that it is short."""
    means = arms.arsenal(person.sheet).get(means_key(battle, person, attack))
    return 0 if means and means.melee and attack.range != "short" else math.inf


def clash_of(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> Clash:
    means = arms.ready(person, means_key(battle, person, attack), is_long(battle, attack))
    if attack.target is None or attack.target == person.id:
        raise Refusal(f"{person.name} needs someone else as a target.")
    target = table.character(attack.target)
    return Clash(
        person.sheet,
        means,
        target.sheet,
        [*blows.attack_parts(person.sheet), *blows.circumstances(person.effects, attack.modifier)],
        [*blows.dodge_parts(target.sheet), *blows.circumstances(target.effects, 0)],
    )


def check(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> str:
    health.require_awake(person)
    if attack.kind == POWER:
        arms.ready(person, attack.means, long_range=False)
        return ""
    clash, target = clash_of(table, battle, person, attack), table.character(attack.target or 0)
    if clash.is_stopped and target.id in battle.immunities:
        return f"{clash.means.name} can't hurt {target.name}, as you have all seen."
    return ""


def _tag(target: Fighter, tag: str) -> None:
    """An effect of that name keeps whatever numbers the GM gave it."""
    for at, effect in enumerate(target.effects):
        if fold(effect.name) == fold(tag):
            rounds = max(effect.rounds, TAG_ROUNDS)
            target.effects[at] = effect.model_copy(update={"rounds": rounds})
            return
    if len(target.effects) < MOST_EFFECTS:
        target.effects.append(Effect(name=tag, rounds=TAG_ROUNDS))


def perform(play: Play[Sheet], battle: Battle, person: Fighter, attack: Attack) -> None:
    if attack.kind == POWER:
        play.tell(PowerUsed(name=person.name, power=arms.name_of(person.sheet, attack.means)))
        return
    clash, target = (
        clash_of(play.table, battle, person, attack),
        play.table.character(attack.target or 0),
    )
    blow = clash.roll(play.dice)
    tag = clash.means.tag * blow.hits
    play.tell(Attacked(name=person.name, target=target.name, blow=blow, tag=tag, npc=target.is_npc))
    if arms.is_bomb(attack.means):
        belongings.use_up(person.sheet, attack.means)
    if blow.resisted_by and clash.is_stopped and clash.means.element:
        battle.immunities[target.id] = clash.means.element
    if tag:
        _tag(target, tag)
    if damage := target.sheet.hit_points_left if blow.fells else blow.damage:
        health.harm(play, target, damage, told=True)
