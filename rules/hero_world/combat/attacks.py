"""An action in a fight: an attack, or a power used on oneself."""

import math

from pydantic import Field

from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.table import Table
from rules.hero_world import arms, belongings, conditions
from rules.hero_world.book import POWERS
from rules.hero_world.combat import blows, health, tags
from rules.hero_world.combat.blows import Blow, Clash
from rules.hero_world.fight import Attack, Battle, Fighter
from rules.hero_world.sheet import Sheet
from rules.refusal import Refusal

ATTACK, POWER = "attack", "power"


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
    # The condition that it put them in.
    tag: GameText = Field(default="", exclude_if=lambda tag: not tag)


def gift_of(key: str) -> str:
    return POWERS[key].gives if key in POWERS else ""


def is_long(battle: Battle, attack: Attack) -> bool:
    return attack.range == "long" if attack.range else battle.is_long


def means_key(battle: Battle, person: Fighter, attack: Attack) -> str:
    return attack.means or arms.usual(person, is_long(battle, attack))


def reach(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> float:
    """On a map, short range is the next square, unless the attack says that it is short."""
    means = arms.arsenal(person.sheet).get(means_key(battle, person, attack))
    from_afar = attack.range == "short" or conditions.stretches(conditions.of(person))
    return 0 if means and means.melee and not from_afar else math.inf


def clash_of(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> Clash:
    means = arms.ready(person, means_key(battle, person, attack), is_long(battle, attack))
    if attack.target is None or attack.target == person.id:
        raise Refusal(f"{person.name} needs someone else as a target.")
    target = table.character(attack.target)
    theirs = conditions.of(target)
    return Clash(
        person.sheet,
        means,
        blows.attack_of(person, theirs, attack.modifier),
        blows.dodge_of(target, conditions.of(person), 0),
        theirs,
    )


def check(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> str:
    health.require_awake(person)
    if attack.kind == POWER:
        arms.ready(person, attack.means, long_range=False)
        return ""
    clash, target = clash_of(table, battle, person, attack), table.character(attack.target or 0)
    if plain := conditions.stopper(conditions.passing(target.effects), clash.means.harm):
        return f"{clash.means.name} can't hurt {target.name}, because of {plain}."
    if clash.stopper and target.id in battle.immunities:
        return f"{clash.means.name} can't hurt {target.name}, as you have all seen."
    return ""


def _use_on_oneself(play: Play[Sheet], battle: Battle, person: Fighter, key: str) -> None:
    tag = gift_of(key)
    play.tell(PowerUsed(name=person.name, power=arms.name_of(person.sheet, key), tag=tag))
    if tag:
        tags.put(play, battle, person, tag, is_own=True)


def perform(play: Play[Sheet], battle: Battle, person: Fighter, attack: Attack) -> None:
    if attack.kind == POWER:
        _use_on_oneself(play, battle, person, attack.means)
        return
    clash, target = (
        clash_of(play.table, battle, person, attack),
        play.table.character(attack.target or 0),
    )
    blow = clash.roll(play.dice)
    tag = clash.means.tag * (blow.hits and not clash.stopper)
    play.tell(Attacked(name=person.name, target=target.name, blow=blow, tag=tag, npc=target.is_npc))
    if arms.is_bomb(attack.means):
        belongings.use_up(person.sheet, attack.means)
    if blow.hits and clash.stopper in conditions.lasting(target.sheet) and clash.means.harm:
        battle.immunities[target.id] = clash.means.harm
    if tag:
        tags.put(play, battle, target, tag, is_own=False)
    if damage := target.sheet.hit_points_left if blow.fells else blow.damage:
        health.harm(play, target, damage, told=True)
