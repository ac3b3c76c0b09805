"""Damage, which comes off the track that the rules name. With none, it is only counted."""

from rules.core.character import Character
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.rolls.notation import NotationRoll
from rules.core.table import Table
from rules.core.visibility import has_public_sheet
from rules.freeform.definition import definition_of
from rules.freeform.sheet import LARGEST, Sheet, put
from rules.freeform.values import Track, Values


class Damaged(Event, stored="freeform.Damaged"):
    name: CharacterName
    npc: bool
    amount: int
    heals: bool = False
    roll: NotationRoll | None = None
    # "HP 7/10", unless that is the GM's to know.
    left: GameText = ""


def track_of(table: Table[Sheet], sheet: Sheet) -> Track | None:
    rule = (rules := definition_of(table)).damage_track
    return Values(rules, sheet).track(rule) if rule else None


def is_down(table: Table[Sheet], person: Character[Sheet]) -> bool:
    """It is asked of everyone after every turn, and most have not been touched."""
    track = track_of(table, person.sheet) if person.sheet.used else None
    return track is not None and track.is_used_up


def is_badly_hurt(table: Table[Sheet], person: Character[Sheet]) -> bool:
    track = track_of(table, person.sheet)
    return track is not None and track.is_half_used


def damage_taken(table: Table[Sheet], sheet: Sheet) -> int:
    track = track_of(table, sheet)
    return track.used if track else sheet.damage


def _mark(table: Table[Sheet], sheet: Sheet, damage: int) -> None:
    rule, track = definition_of(table).damage_track, track_of(table, sheet)
    if rule and track:
        put(sheet.used, rule.names, min(max(damage, 0), track.most))
    else:
        sheet.damage = min(max(damage, 0), LARGEST)


def unhurt(table: Table[Sheet], sheet: Sheet) -> Sheet:
    """Other tracks stay as they are: one may be experience."""
    sheet = sheet.model_copy(deep=True)
    if damage_taken(table, sheet):
        _mark(table, sheet, 0)
    return sheet


def standing(table: Table[Sheet], sheet: Sheet) -> str:
    rule = definition_of(table).damage_track
    return f"{rule.name} {track_of(table, sheet)}" if rule else f"{sheet.damage} damage"


def deal(
    play: Play[Sheet],
    target: Character[Sheet],
    amount: int,
    heals: bool,
    roll: NotationRoll | None = None,
) -> None:
    table, sheet = play.table, target.sheet
    taken = damage_taken(table, sheet)
    if amount := min(amount, taken) if heals else amount:
        _mark(table, sheet, taken - amount if heals else taken + amount)
    left = standing(table, sheet) * has_public_sheet(target)
    play.tell(
        Damaged(
            name=target.name, npc=target.is_npc, amount=amount, heals=heals, roll=roll, left=left
        )
    )


def hurt(play: Play[Sheet], target: Character[Sheet], amount: int, location: str) -> None:
    deal(play, target, abs(amount), amount < 0)
