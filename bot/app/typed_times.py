"""Dates, time zones and quiet hours, as people type them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.store.queries.people import Person
from rules.names import Named, find, fold
from rules.refusal import Refusal
from rules.text import plain, quoted

EXAMPLES = ("tomorrow", "3 days", "1 week", "2 weeks", "Monday", "1 month")
PAST_EXAMPLES = ("yesterday", "3 days", "1 week", "Monday", "1 month", "the start")
MOST_DAYS, MOST_QUIET_HOURS = 366, 16
_HOURS = {"hour": 1, "day": 24, "week": 168, "month": 720}
_SPAN = re.compile(r"(?:in |for )?(\d{1,4}|an?|one) ?([a-z]+)")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DATES = ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
# PST or UTC+2. Matched as a name, IST would be Istanbul.
_OFFSET = re.compile(r"[a-z]{1,3}[sd]t|[cew]et|(utc|gmt)? ?[+-] ?\d.*")
_HOUR = r"(\d{1,2})(?::00)? ?(am|pm)?"
_QUIET = re.compile(rf"{_HOUR} ?(?:-|to) ?{_HOUR}")


@cache
def zones() -> list[Named[str]]:
    """Each also goes by its city."""
    names = sorted(each for each in available_timezones() if "/" in each and "Etc/" not in each)
    return [Named("UTC", "UTC", ("GMT",)), *(Named(n, n, (n.rpartition("/")[2],)) for n in names)]


def read_zone(typed: str) -> str:
    alike = [each for each in zones() if fold(typed) in map(fold, each.spellings)]
    if not alike and _OFFSET.fullmatch(plain(typed).casefold()):
        raise Refusal("Name your nearest big city, such as Chicago, so that summer time is right.")
    return alike[0].value if alike else find(typed, zones(), "time zone")


def local(person: Person, at: int) -> datetime:
    return datetime.fromtimestamp(at, UTC).astimezone(ZoneInfo(person.timezone))


def _day(text: str, today: date) -> date | None:
    if text == "tomorrow":
        return today + timedelta(1)
    for number, name in enumerate(_WEEKDAYS):
        if len(text) >= 3 and name.startswith(text):
            return today + timedelta((number - today.weekday() - 1) % 7 + 1)
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|,", "", text)
    for year in ("", f" {today.year}", f" {today.year + 1}"):
        for form in _DATES:
            with suppress(ValueError):
                day = datetime.strptime(text + year, form).date()
                if not year or day > today:
                    return day
    return None


def _span(text: str) -> int | None:
    """In seconds."""
    if span := _SPAN.fullmatch(text):
        for unit, hours in _HOURS.items():
            if span[2] != "m" and f"{unit}s".startswith(span[2]):
                return (int(span[1]) if span[1].isdecimal() else 1) * hours * 3600
    return None


def _moment(text: str, person: Person, now: int) -> int | None:
    if (seconds := _span(text)) is not None:
        return now + seconds
    here = local(person, now)
    day = _day(text, here.date())
    return int(datetime.combine(day, time(), here.tzinfo).timestamp()) if day else None


def read_until(typed: str, person: Person, now: int) -> int:
    """A day means its start, in the user's time zone. 1/5 is refused, as it has two readings."""
    until = _moment(plain(typed).casefold().removeprefix("until "), person, now)
    if until is None:
        raise Refusal(
            f"I can't read {quoted(typed)} as a time. Try 3 days, Monday, 5 January or 2027-01-05."
        )
    if not now < until <= now + MOST_DAYS * 86400:
        raise Refusal(f"{quoted(typed)} must be in the future, and within a year.")
    return until


def _past_day(text: str, today: date) -> date | None:
    if text in ("today", "yesterday"):
        return today - timedelta(text == "yesterday")
    if any(len(text) >= 3 and name.startswith(text) for name in _WEEKDAYS):
        return _day(text, today - timedelta(8))
    # The first such date after a year ago today is the latest that has passed.
    return None if text == "tomorrow" else _day(text, today - timedelta(365))


def read_since(typed: str, person: Person, now: int) -> int:
    text = plain(typed).casefold().removeprefix("since ").removeprefix("the ").removesuffix(" ago")
    if text in ("start", "beginning", "all", "everything"):
        return 0
    text = re.sub(r"^(?:last|past) (?=(hour|day|week|month)$|)", lambda m: "a " * bool(m[1]), text)
    if (seconds := _span(text)) is not None:
        return now - seconds
    here = local(person, now)
    if (day := _past_day(text, here.date())) is None or day > here.date():
        raise Refusal(
            f"I can't read {quoted(typed)} as a time gone by. "
            "Try 3 days, yesterday, Monday, 5 January or the start."
        )
    return int(datetime.combine(max(day, date(2015, 1, 1)), time(), here.tzinfo).timestamp())


def read_quiet(typed: str) -> tuple[int, int]:
    if fold(typed) in ("none", "off", "no"):
        return 0, 0
    found = _QUIET.fullmatch(plain(typed).casefold())
    ends = [(int(found[at]), found[at + 1]) for at in (1, 3)] if found else []
    if not ends or any(hour > (12 if half else 24) for hour, half in ends):
        raise Refusal("Write quiet hours in whole hours, like 22-8 or 10pm-8am, or as none.")
    start, end = (h % 12 + 12 * (half == "pm") if half else h % 24 for h, half in ends)
    if (end - start) % 24 > MOST_QUIET_HOURS:
        raise Refusal(f"Quiet hours last {MOST_QUIET_HOURS} hours at most. Write them like 22-8.")
    return start, end


def quiet_until(person: Person, at: int) -> int | None:
    """When the quiet hours end, if that moment is in them."""
    here = local(person, at)
    if (here.hour - person.quiet_from) % 24 >= (person.quiet_to - person.quiet_from) % 24:
        return None
    day = here.date() + timedelta(here.hour >= person.quiet_to)
    # Where the clocks go back, that hour comes twice.
    end = datetime.combine(day, time(person.quiet_to), here.tzinfo)
    return max(int(end.timestamp()), at + 1)
