"""Who needs help outside a fight, and who can give it."""

from contextlib import suppress
from typing import Any, get_args

from rules.core import roster
from rules.core.character import Character
from rules.core.hooks.care_rules import Plight
from rules.core.marks import CharacterName
from rules.core.model import Value
from rules.core.play import NOBODY, Actor, Move, Play
from rules.core.sides import opposes_party
from rules.core.table import Table
from rules.dice import ScriptedDice
from rules.refusal import Refusal
from rules.text import listed

MOST_OFFERED_AID = 5


class Casualty(Value):
    character: int
    name: CharacterName
    plight: Plight
    rounds_to_live: int | None = None
    wants_first_aid: bool = False
    # The best of those who could give it.
    medic: CharacterName = ""


class NoMedic(Refusal):
    pass


def _fighting(table: Table[Any]) -> set[int]:
    return {member for fight in table.fights if not fight.brief for member in fight.members}


def friends(table: Table[Any]) -> list[Character[Any]]:
    """The party, and the NPCs in sight who are not against it."""
    return [e for e in roster.public(table) if e.in_party or (e.is_npc and not opposes_party(e))]


def medics(table: Table[Any], patient: Character[Any]) -> list[Character[Any]]:
    """Those who could give first aid now, the best first."""
    first_aid, busy = table.game.care.first_aid, _fighting(table)
    if first_aid is None or patient.id in busy:
        return []
    able = []
    for each in friends(table):
        if each.id not in busy and not table.game.fights.is_down(table, each):
            with suppress(Refusal):
                able.append((first_aid.skill(each, patient), each))
    return [each for _, each in sorted(able, key=lambda pair: -pair[0])]


def _is_hurt(table: Table[Any], character: Character[Any]) -> bool:
    """Whether healing would change their sheet. It is tried on a copy, with no fight around it."""
    copy = character.model_copy(deep=True)
    empty = table.emptied()
    # A game may refuse to heal the unhurt.
    with suppress(Refusal):
        trial: Play[Any] = Play(empty, Actor(NOBODY, 0), ScriptedDice([]))
        table.game.fights.hurt(trial, empty.put(copy), -1, "")
    return bool(copy.sheet != character.sheet)


def plight_of(table: Table[Any], character: Character[Any]) -> Plight | None:
    care = table.game.care
    if care.is_dead(character):
        return "dead"
    if own := care.plight(character):
        return own
    if table.game.fights.is_down(table, character):
        return "down"
    return "hurt" if _is_hurt(table, character) else None


def casualties(table: Table[Any], among: list[Character[Any]]) -> list[Casualty]:
    """The most urgent first."""
    care, order = table.game.care, get_args(Plight)
    found = []
    for each in among:
        if plight := plight_of(table, each):
            wants = bool(care.first_aid and care.first_aid.helps(each))
            found.append(
                Casualty(
                    character=each.id,
                    name=each.name,
                    plight=plight,
                    rounds_to_live=care.rounds_to_live(each),
                    wants_first_aid=wants,
                )
            )
    found.sort(key=lambda each: (order.index(each.plight), each.rounds_to_live or 0))
    # Finding a medic looks at everyone, so in a crowd only the worst off get one named.
    for place in [n for n, each in enumerate(found) if each.wants_first_aid][:MOST_OFFERED_AID]:
        if able := medics(table, table.character(found[place].character)):
            found[place] = found[place].model_copy(update={"medic": able[0].name})
    return found


class GiveFirstAid(Move, stored="core.GiveFirstAid"):
    """From a button. The medic is the best one that its user may act for."""

    patient: int

    def apply(self, play: Play[Any]) -> None:
        table, first_aid = play.table, play.table.game.care.first_aid
        if first_aid is None:
            raise Refusal("This game has no first aid. The GM heals with /combat damage.")
        patient = next((each for each in friends(table) if each.id == self.patient), None)
        if patient is None or not first_aid.helps(patient):
            raise Refusal("First aid can do no more for them. /turn shows what you can do.")
        here = any(e.channel == play.actor.channel and not e.brief for e in table.fights)
        if here or patient.id in _fighting(table):
            raise Refusal("In a fight, first aid is an action. Choose it from /turn.")
        if not (able := medics(table, patient)):
            raise NoMedic(f"Nobody can give {patient.name} first aid, but the GM can send help.")
        if not (own := [e for e in able if roster.may_act_for(table, play.actor.user, e)]):
            who = listed((each.name for each in able), "or", most=4)
            raise Refusal(f"That takes {who}. Ask their player, or the GM, to press it.")
        first_aid.move(own[0].name, patient.name).apply(play)
