"""Epic Story Points, Karma, deeds, rest and the Meditation Retreat."""

from typing import ClassVar

from rules.battleforce.sheet import MOST_KARMA, Sheet
from rules.core import approvals, roster
from rules.core.character import Character
from rules.core.combat import lineup
from rules.core.marks import CharacterName, MixedText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.refusal import Refusal
from rules.text import short_text, within

HARDEST_RETREAT = 20
MOST_DEEDS = 99


class EpicFeat(Event, stored="battleforce.EpicFeat"):
    name: CharacterName
    what: MixedText
    left: int


class DeedsCounted(Event, stored="battleforce.DeedsCounted"):
    name: CharacterName
    good: bool
    deeds: int
    before: int
    after: int
    odd_deed: bool


class Rested(Event, stored="battleforce.Rested"):
    # Each name, with their Epic Story Points.
    points: tuple[tuple[CharacterName, int], ...]


class Meditated(Event, stored="battleforce.Meditated"):
    character: int
    name: CharacterName
    psyche: int
    karma: int
    failed_months: int
    needed: int
    # None when an Epic Story Point stood in for the roll.
    face: int | None
    can_spend: bool

    @property
    def purged(self) -> bool:
        return self.face is None or self.face >= self.needed


class LeftTheRetreat(Event, stored="battleforce.LeftTheRetreat"):
    name: CharacterName


def require_a_point(person: Character[Sheet]) -> None:
    if not person.sheet.epic_points:
        raise Refusal(
            f"{person.name} has no Epic Story Point left. "
            "A month's rest or the adventure's end brings them back."
        )


def spend_a_point(person: Character[Sheet]) -> int:
    require_a_point(person)
    person.sheet.epic_points -= 1
    return person.sheet.epic_points


class SpendEpicPoint(Move, stored="battleforce.SpendEpicPoint"):
    what: MixedText
    character: CharacterName = ""

    def apply(self, play: Play[Sheet]) -> None:
        person = roster.find_own(play.table, play.actor.user, self.character)
        roster.find_in_the_open(play.table, person.name)
        what = short_text(self.what, "A feat")
        play.tell(EpicFeat(name=person.name, what=what, left=spend_a_point(person)))


def do_deed(sheet: Sheet, good: bool) -> None:
    """B8. A point won back by good deeds makes up for the failed months (B6)."""
    if good and sheet.karma < 0 and not sheet.odd_deed:
        sheet.odd_deed = True
    else:
        sheet.karma = max(min(sheet.karma + (1 if good else -1), MOST_KARMA), -MOST_KARMA)
        sheet.odd_deed = False
        sheet.failed_months *= not good


class CountDeeds(Move, stored="battleforce.CountDeeds"):
    gm_only: ClassVar[str] = "award Karma"

    who: CharacterName | int
    good: bool
    deeds: int = 1

    def apply(self, play: Play[Sheet]) -> None:
        for person in roster.find_controlled(play.table, play.actor.user, self.who):
            sheet, before = person.sheet, person.sheet.karma
            for _ in range(within(self.deeds, 1, MOST_DEEDS, "The number of deeds")):
                do_deed(sheet, self.good)
            counted = DeedsCounted(
                name=person.name,
                good=self.good,
                deeds=self.deeds,
                before=before,
                after=sheet.karma,
                odd_deed=sheet.odd_deed,
            )
            play.tell_of_sheet(person, counted)


def _require_peace(play: Play[Sheet], person: Character[Sheet]) -> None:
    if fight := lineup.fight_of(play.table, person):
        raise Refusal(f"A month can't pass while {person.name} fights, in", channel=fight.channel)


def _pass_a_month(sheet: Sheet) -> None:
    sheet.epic_points = max(sheet.epic_points, sheet.most_epic_points)


class Rest(Move, stored="battleforce.Rest"):
    """A month's rest, or the end of the adventure."""

    gm_only: ClassVar[str] = "let a month pass"

    who: CharacterName = ""

    def apply(self, play: Play[Sheet]) -> None:
        resting = roster.find_heroes(play.table, self.who)
        for person in resting:
            _require_peace(play, person)
            _pass_a_month(person.sheet)
        play.tell(Rested(points=tuple((each.name, each.sheet.epic_points) for each in resting)))


def retreat_needs(sheet: Sheet) -> int:
    """The natural roll (B4, B6). Karma is in it already, so it is not added to the die (B9)."""
    return min(sheet.psyche - sheet.karma + sheet.failed_months, HARDEST_RETREAT)


def _is_at_the_retreat(sheet: Sheet) -> bool:
    return bool(sheet.failed_months) and not sheet.left_retreat


class Retreat(Move, stored="battleforce.Retreat"):
    character: CharacterName | int = ""
    # Succeed by spending a point: on the roll that just failed, or else on a first month.
    epic: bool = False
    leave: bool = False
    # From a button, which answers one month's failure only.
    after_months: int | None = None

    def apply(self, play: Play[Sheet]) -> None:
        table, user = play.table, play.actor.user
        named = roster.find_controlled(table, user, self.character) if self.character else []
        person = named[0] if named else roster.find_own(table, user, "")
        sheet = person.sheet
        if sheet.karma >= 0:
            raise Refusal(f"{person.name} has nothing to atone for: Karma is {sheet.karma}.")
        just_failed = sheet.failed_months if _is_at_the_retreat(sheet) else 0
        if self.after_months not in (None, just_failed):
            raise Refusal("That month is over. /battleforce retreat spends another.")
        if not self.leave:
            _require_peace(play, person)
            play.tell_of_sheet(person, self._meditate(play, person))
        elif just_failed:
            sheet.left_retreat = True
            play.tell_of_sheet(person, LeftTheRetreat(name=person.name))
        else:
            raise Refusal(f"{person.name} is not at the retreat.")

    def _meditate(self, play: Play[Sheet], person: Character[Sheet]) -> Meditated:
        sheet = person.sheet
        if not (self.epic and _is_at_the_retreat(sheet)):
            if approvals.needed(play):
                raise Refusal(
                    "Under the strict setting only the GM lets a month pass. "
                    f"Ask them to send {person.name} with /battleforce retreat."
                )
            _pass_a_month(sheet)
        if self.epic:
            spend_a_point(person)
        month = Meditated(
            character=person.id,
            name=person.name,
            psyche=sheet.psyche,
            karma=sheet.karma,
            failed_months=sheet.failed_months,
            needed=retreat_needs(sheet),
            face=None if self.epic else play.dice.roll(20),
            can_spend=sheet.epic_points > 0,
        )
        sheet.failed_months, sheet.left_retreat = sheet.failed_months + 1, False
        if month.purged:
            sheet.karma, sheet.odd_deed, sheet.failed_months = 0, False, 0
        return month
