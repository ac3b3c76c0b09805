"""A scene's awards, which add to a field of each hero's sheet."""

from contextlib import suppress
from typing import Any

from rules.core import roster
from rules.core.characters import fields
from rules.core.hooks.sheet_rules import SheetField
from rules.core.marks import CharacterName, MixedText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.scenes.script import Award, Name
from rules.core.table import Table
from rules.names import find
from rules.refusal import Refusal


class AwardsOffered(Event, stored="core.AwardsOffered"):
    scene: int
    # Each one's reason and points.
    awards: tuple[tuple[Name, int], ...]


class AwardGiven(Event, stored="core.AwardGiven"):
    reason: Name
    points: int
    field: MixedText
    # Each hero, with what they now have.
    totals: tuple[tuple[CharacterName, MixedText], ...]


def field_for(table: Table[Any], award: Award) -> SheetField[Any] | None:
    """In a game with no usual one, an award is only the honour."""
    named = award.field or table.game.adventures.award_field
    return find(named, fields.by_name(table.game.sheets.fields(table)), "field") if named else None


def give(play: Play[Any], award: Award) -> None:
    table, field, totals = play.table, field_for(play.table, award), []
    for hero in roster.party(table):
        if field and not table.game.care.is_dead(hero):
            # Someone who has the most that there can be goes without.
            with suppress(Refusal):
                field.write(hero.sheet, f"+{award.points}")
            totals.append((hero.name, field.read(hero.sheet)))
    title = field.title if field else ""
    play.tell(
        AwardGiven(reason=award.reason, points=award.points, field=title, totals=tuple(totals))
    )
