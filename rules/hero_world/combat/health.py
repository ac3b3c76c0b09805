"""Losing and regaining Hit Points (H12), and lying dormant (H27)."""

from collections.abc import Callable
from typing import ClassVar, Literal

from pydantic import Field

from rules.core import roster
from rules.core.character import Character, Effect
from rules.core.combat import lineup
from rules.core.combat.effects import EffectEnded
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.visibility import has_public_sheet, is_public
from rules.hero_world import conditions
from rules.hero_world.book import Condition
from rules.hero_world.fight import Battle
from rules.hero_world.sheet import Sheet
from rules.refusal import Refusal

Shape = Literal["unhurt", "hurt", "badly hurt", "knocked out", "without a body"]


class HealthChanged(Event, stored="hero_world.HealthChanged"):
    name: CharacterName
    # Below zero for healing. None after an attack, which has told its own damage.
    amount: int | None
    shape: Shape
    # Hit Points left and in all. An NPC's are the GM's.
    points: tuple[int, int] | None
    # The condition whose toll it is.
    cause: GameText = Field(default="", exclude_if=lambda cause: not cause)


class Rested(Event, stored="hero_world.Rested"):
    names: tuple[CharacterName, ...]


class SunChanged(Event, stored="hero_world.SunChanged"):
    name: CharacterName
    dormant: bool


def shape_of(sheet: Sheet) -> Shape:
    if not sheet.hit_points_left:
        return "without a body" if sheet.has_lost_body else "knocked out"
    if not sheet.damage:
        return "unhurt"
    return "hurt" if sheet.hit_points_left > sheet.damage else "badly hurt"


def end_effect(play: Play[Sheet], person: Character[Sheet], effect: Effect) -> None:
    person.effects = [each for each in person.effects if each != effect]
    play.tell(EffectEnded(name=person.name, effect=effect.name))


def end_conditions(
    play: Play[Sheet], person: Character[Sheet], which: Callable[[Condition], bool]
) -> None:
    for effect in person.effects:
        if (condition := conditions.named(effect.name)) and which(condition):
            end_effect(play, person, effect)


def _wake(play: Play[Sheet], person: Character[Sheet]) -> None:
    """They act from the next round. By post they have declared nothing, and would hold it up."""
    battle = lineup.fight_of(play.table, person)
    wakes = any(each.ends_when_hurt for each in conditions.passing(person.effects).values())
    if wakes and isinstance(battle, Battle) and battle.stage == "act":
        battle.declared.pop(person.id, None)
        battle.done += [person.id] * (person.id not in battle.done)
    end_conditions(play, person, lambda each: each.ends_when_hurt)


def harm(
    play: Play[Sheet], person: Character[Sheet], amount: int, told: bool = False, cause: str = ""
) -> None:
    sheet, most = person.sheet, person.sheet.score("Hit Points")
    sheet.damage = most - min(max(sheet.hit_points_left - amount, 0), most)
    play.tell(
        HealthChanged(
            name=person.name,
            amount=None if told else amount,
            shape=shape_of(sheet),
            points=(sheet.hit_points_left, most) if has_public_sheet(person) else None,
            cause=cause,
        )
    )
    if not sheet.hit_points_left:
        # The fallen leave the fight, where nothing would wear off. Their knockout says it all.
        person.effects = [each for each in person.effects if not conditions.named(each.name)]
    elif amount > 0:
        _wake(play, person)


def require_awake(person: Character[Sheet]) -> None:
    if person.sheet.is_dormant:
        raise Refusal(
            f"{person.name} is dormant out of the sun. Back in it, set Dormant to no "
            "with /character edit."
        )


class Rest(Move, stored="hero_world.Rest"):
    gm_only: ClassVar[str] = "call a rest"

    who: CharacterName = ""

    def apply(self, play: Play[Sheet]) -> None:
        table, who = play.table, self.who
        resting = roster.find_in_the_open(table, who) if who else roster.find_heroes(table, "")
        for person in resting:
            if fight := lineup.fight_of(table, person):
                raise Refusal(
                    f"{person.name} can't rest until the fight ends, in", channel=fight.channel
                )
            person.sheet.damage, person.effects = 0, []
        play.tell(Rested(names=tuple(each.name for each in resting)))


class SetSun(Move, stored="hero_world.SetSun"):
    gm_only: ClassVar[str] = "say where the sun shines"

    character: int
    dormant: bool

    def apply(self, play: Play[Sheet]) -> None:
        person = roster.find_controlled(play.table, play.actor.user, self.character)[0]
        person.sheet.out_of_the_sun = self.dormant
        say = play.tell if is_public(person) else play.whisper
        say(SunChanged(name=person.name, dormant=person.sheet.is_dormant))
