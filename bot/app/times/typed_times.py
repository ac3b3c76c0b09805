"""Times to come, times gone by and quiet hours, as people type them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.app.times import typed_days
from bot.store.queries.people import Person
from rules.names import fold
from rules.refusal import Refusal
from rules.text import plain, quoted

EXAMPLES = ("tomorrow", "3 days", "1 week", "2 weeks", "Monday", "1 month")
PAST_EXAMPLES = ("yesterday", "3 days", "1 week", "Monday", "1 month", "the start")
MOST_DAYS, MOST_QUIET_HOURS = 366, 16
_LEADING_IN = re.compile(r"^(?:(?:away|back|until|till|til|up to|to|on|in|for|about) )+")
_HOUR = r"(\d{1,2})(?::00)? ?(am|pm)?"
_QUIET = re.compile(rf"{_HOUR} ?(?:-|to) ?{_HOUR}")


def local(person: Person, at: int) -> datetime:
    return datetime.fromtimestamp(at, UTC).astimezone(ZoneInfo(person.timezone))


def _words(typed: str) -> str:
    """Without what makes no difference to a date."""
    text = re.sub(r"\bthe\b|[,!]|(?<=[a-z])\.", " ", plain(typed).casefold())
    return " ".join(re.sub("['\u2019]", "", text).split())


def _moment(text: str, person: Person, now: int) -> int | None:
    # For the next 3 days; in 2 weeks' time.
    length = re.sub(r"^next (?=.+ )| (time|from now)$", "", text)
    if (seconds := typed_days.span(length)) is not None:
        return now + seconds
    here = local(person, now)
    text, at = typed_days.split_time(text.replace("tonight", "today night"))
    day: date | None
    if at is not None and text in ("", "this"):
        day = here.date() + timedelta(at <= here.time())
    elif at is not None and at > here.time() and text.startswith("this "):
        # On a Wednesday, "this Wednesday at 8" is today.
        day = typed_days.weekday_after(text[5:], here.date() - timedelta(1))
        day = day or typed_days.coming_day(text, here.date())
    else:
        day = typed_days.coming_day(text, here.date())
    return int(datetime.combine(day, at or time(), here.tzinfo).timestamp()) if day else None


def read_until(typed: str, person: Person, now: int) -> int:
    """A day means its start, in the user's time zone. 1/5 is refused, as it has two readings."""
    until = _moment(_LEADING_IN.sub("", _words(typed)), person, now)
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
    if weekday := typed_days.weekday_after(text, today - timedelta(8)):
        return weekday
    return typed_days.nearest_date(text, today, is_past=True)


def read_since(typed: str, person: Person, now: int) -> int:
    text = _words(typed).removeprefix("since ").removesuffix(" ago")
    if text in ("start", "beginning", "all", "everything"):
        return 0
    text = re.sub(r"^(?:last|past) (?=(hour|day|week|month)$|)", lambda m: "a " * bool(m[1]), text)
    if (seconds := typed_days.span(_LEADING_IN.sub("", text))) is not None:
        return max(now - seconds, 0)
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
