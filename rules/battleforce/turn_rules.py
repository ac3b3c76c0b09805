"""Turns in a fight. The book gives no order of play, so the initiative roll is ours."""

from collections.abc import Sequence
from typing import Any

from rules.battleforce import attacks, rolls, story
from rules.battleforce.attacks import EPIC_DEFENCE, EPIC_HIT, KEEP, SPEND
from rules.battleforce.fight import Attack, Battle
from rules.battleforce.rolls import Total
from rules.battleforce.sheet import Sheet
from rules.core.character import Character
from rules.core.choices import Blank, Choice
from rules.core.combat import lineup
from rules.core.hooks.turn_rules import Offer, TurnRules, modifier_dial
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.table import Table
from rules.core.turns.acting import Act, find_combatant
from rules.core.turns.choosing import others
from rules.refusal import Refusal

Fighter = Character[Sheet]


class InitiativeRolled(Event, stored="battleforce.InitiativeRolled"):
    # The highest first.
    rolls: tuple[tuple[CharacterName, Total], ...]


def _begin_round(play: Play[Sheet], battle: Battle) -> None:
    """Once a fight for each. A tie goes to whoever joined first."""
    rolled = []
    for person in lineup.members(play.table, battle):
        if person.id not in battle.initiative:
            total = rolls.side_of(person, [person.sheet.attribute("Agility")]).roll(play.dice)
            battle.initiative[person.id] = total.value
            rolled.append((person.name, total))
    battle.order = sorted(battle.members, key=lambda each: -battle.initiative[each])
    if rolled:
        play.tell(InitiativeRolled(rolls=tuple(sorted(rolled, key=lambda each: -each[1].value))))


def _end_round(play: Play[Sheet], battle: Battle) -> None:
    for hit in battle.hits:
        hit.put_off = False


def _leave(battle: Battle, gone: int) -> None:
    battle.initiative.pop(gone, None)
    battle.hits = [hit for hit in battle.hits if hit.target != gone]
    if battle.blow and gone in (battle.blow.attacker, battle.blow.target):
        landed = battle.blow.hits and gone != battle.blow.target
        battle.hits, battle.blow = battle.hits + [battle.blow] * landed, None


def _offers(table: Table[Sheet], battle: Battle, person: Fighter) -> list[Offer[Attack]]:
    return [
        Offer(
            f"Attack: {weapon.name}",
            Attack(kind="attack", weapon=weapon.name),
            f"AV {person.sheet.attack_value(weapon)}",
            plain_attack=True,
            variant=weapon.name,
        )
        for weapon in person.sheet.arms
    ]


def _dials(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> Sequence[Blank]:
    epic = [
        Choice("False", "Roll for it"),
        Choice("True", "Spend an Epic Story Point", "Hits with no roll, as a stage 4 critical"),
    ]
    return [
        *[Blank("epic", "Epic Story Point", epic, str(attack.epic))]
        * bool(person.sheet.epic_points or attack.epic),
        modifier_dial(attack.modifier),
    ]


def _check(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> str:
    if attack.target in (None, person.id):
        raise Refusal(f"{person.name} needs someone else to attack.")
    attacks.sides(table, person, attack)
    if attack.epic:
        story.require_a_point(person)
    return ""


def _describe(table: Table[Sheet], battle: Battle, person: Fighter, attack: Attack) -> str:
    target = table.character(attack.target).name if attack.target else "nobody"
    details = [attack.weapon, "epic" * attack.epic, f"{attack.modifier:+}" * bool(attack.modifier)]
    return f"attack {target} ({', '.join(filter(None, details))})"


def _epic_order(kind: str, when: str) -> Blank:
    choices = [Choice(KEEP, f"{when}: keep my Epic Point"), Choice(SPEND, f"{when}: spend one")]
    return Blank(kind, when, choices)


TURNS = TurnRules[Sheet, Battle, Attack](
    fight=Battle,
    action=Attack,
    offers=_offers,
    targets=lambda table, battle, person, attack: others(table, battle, person),
    check=_check,
    describe=_describe,
    perform=attacks.perform,
    begin_round=_begin_round,
    dials=_dials,
    end_round=_end_round,
    leave=_leave,
    pending=attacks.pending,
    answer=attacks.answer,
    awaits={
        EPIC_HIT: "to accept the miss or spend a point",
        EPIC_DEFENCE: "to take the hit or spend a point",
        attacks.DAMAGE: "to enter the damage",
    },
    orders=[_epic_order(EPIC_HIT, "When I miss"), _epic_order(EPIC_DEFENCE, "When I am hit")],
    defences={EPIC_DEFENCE: SPEND},
)


class MakeAttack(Act, stored="battleforce.MakeAttack"):
    target: CharacterName
    weapon: GameText = ""
    modifier: int = 0
    epic: bool = False

    def action_for(self, play: Play[Any], fight: Battle, person: Fighter) -> Attack:
        return Attack(
            kind="attack",
            target=find_combatant(play, fight, self.target).id,
            weapon=attacks.weapon_of(person, self.weapon).name,
            modifier=self.modifier,
            epic=self.epic,
        )
