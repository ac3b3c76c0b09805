"""Turns in a fight."""

from dataclasses import replace
from typing import Any, ClassVar, cast

from rules.core.choices import Blank, Choice
from rules.core.hooks.turn_rules import Footwork, Offer, TurnRules, modifier_dial, usual_yards
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.core.turns.acting import Act, fight_here, find_combatant
from rules.core.turns.choosing import is_in_reach, others
from rules.core.turns.rounds import CouldNotAct
from rules.hero_world import arms, conditions
from rules.hero_world.book import POWERS, Means, Power
from rules.hero_world.combat import attacks, initiative, tags
from rules.hero_world.combat.attacks import ATTACK, POWER
from rules.hero_world.fight import Attack, Battle, Fighter, Range
from rules.hero_world.labels import gift_hint, tag_hint
from rules.hero_world.sheet import Sheet
from rules.refusal import Refusal
from rules.text import listed


class RangeSet(Event, stored="hero_world.RangeSet"):
    range: Range


def _offer(battle: Battle, person: Fighter, key: str, means: Means) -> Offer[Attack]:
    if isinstance(means, Power) and means.use == "personal":
        does = gift_hint(means) or "On yourself, with no roll"
        return Offer(f"Use {means.name}", Attack(kind=POWER, means=key), does)
    attack = Attack(kind=ATTACK, means=key)
    if means.damage:
        hint = [f"{means.damage} damage", arms.hindrance(person, means, battle.is_long)]
        return Offer(f"Attack: {means.name}", attack, listed(filter(None, hint), "but"), True)
    if arms.is_bomb(key):
        left = f"{person.sheet.gear[key]} left. {tag_hint(means.tag)}"
        return Offer(f"Throw: {means.name}", attack, left)
    return Offer(f"Use {means.name} on someone", attack, tag_hint(means.tag))


def _offers(table: Table[Sheet], battle: Battle, person: Fighter) -> list[Offer[Attack]]:
    """An attack that the first foe is known to shrug off comes last, and so is not suggested."""
    first = next(iter(others(table, battle, person)), 0)
    useless = battle.immunities.get(first, "")
    arsenal = sorted(arms.arsenal(person.sheet).items(), key=lambda e: e[1].harm == useless)
    return [replace(_offer(battle, person, key, means), variant=key) for key, means in arsenal]


def _targets(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> list[int]:
    return [] if attack.kind == POWER else others(table, battle, person)


def _dials(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> list[Blank]:
    if attack.kind == POWER:
        return []
    ranges = [
        Choice("long", "At long range", "No fists or melee weapons"),
        Choice("short", "At short range", "If the GM says that you have closed in"),
    ]
    return [
        *[Blank("range", "Range", ranges, attack.range or battle.range)]
        * (battle.is_long or attack.range == "long"),
        modifier_dial(attack.modifier),
    ]


def _describe(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> str:
    means = arms.name_of(person.sheet, attacks.means_key(battle, person, attack))
    if attack.kind == POWER:
        return f"use {means}"
    target = table.character(attack.target).name if attack.target else "nobody"
    details = [
        means,
        f"{attack.range} range" * (attack.range not in (None, battle.board or battle.range)),
        f"{attack.modifier:+}" * bool(attack.modifier),
    ]
    return f"attack {target} ({', '.join(filter(None, details))})"


def _why_idle(person: Fighter) -> str:
    if person.sheet.is_dormant:
        return "A Sigmus is dormant out of the sun."
    condition = conditions.losing_turn(person)
    return condition and f"They are {condition.lower()}."


def _yards(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> float:
    return usual_yards(attack, person.sheet.score("Speed")) * conditions.pace(conditions.of(person))


def _up_next(play: Play[Sheet], battle: Battle) -> list[int]:
    up = [each for each in battle.order if each not in battle.done][:1]
    for person in map(play.table.character, up):
        if reason := _why_idle(person):
            battle.done.append(person.id)
            battle.declared.pop(person.id, None)
            play.tell(CouldNotAct(name=person.name, reason=reason))
    return up


def _leave(battle: Battle, gone: int) -> None:
    battle.initiative.pop(gone, None)
    battle.immunities.pop(gone, None)


TURNS = TurnRules[Sheet, Battle, Attack](
    fight=Battle,
    action=Attack,
    offers=_offers,
    targets=_targets,
    check=attacks.check,
    describe=_describe,
    perform=attacks.perform,
    begin_round=initiative.begin_round,
    dials=_dials,
    footwork=Footwork(yards=_yards, reach=attacks.reach),
    up_next=_up_next,
    end_round=tags.take_tolls,
    declares=lambda table, battle, person: not _why_idle(person),
    leave=_leave,
)


class MakeAttack(Act, stored="hero_world.MakeAttack"):
    target: CharacterName
    using: GameText = ""
    range: Range | None = None
    modifier: int = 0

    def action_for(self, play: Play[Any], fight: Battle, person: Fighter) -> Attack:
        attack = Attack(
            kind=ATTACK,
            target=find_combatant(play, fight, self.target).id,
            means=self.using and arms.find_means(person, self.using),
            range=self.range,
            modifier=self.modifier,
        )
        power = POWERS.get(attack.means)
        if attack.target == person.id and power and power.use == "personal":
            return Attack(kind=POWER, means=attack.means)
        if attack.means or is_in_reach(play.table, fight, person, attack):
            return attack
        return attack.model_copy(update={"means": arms.usual(person, long_range=True)})


class SetRange(Move, stored="hero_world.SetRange"):
    gm_only: ClassVar[str] = "set a fight's range"

    range: Range

    def apply(self, play: Play[Sheet]) -> None:
        battle = cast(Battle, fight_here(play.table, play.actor.channel))
        if battle.board:
            raise Refusal("On a map, range goes by where each stands. Move them with /map place.")
        battle.range = self.range
        play.tell(RangeSet(range=self.range))
