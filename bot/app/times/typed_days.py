"""Days and lengths of time in words. Each reader takes lower case, and gives None if it can't."""

import re
from contextlib import suppress
from datetime import MAXYEAR, date, time, timedelta

from rules.refusal import Refusal
from rules.text import quoted

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_HOURS = {"hours": 1, "days": 24, "weeks": 168, "fortnights": 336, "months": 720, "years": 8760}
_HOURS |= {"hrs": 1, "wks": 168, "mos": 720, "mths": 720, "yrs": 8760}
_COUNTED = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS: dict[str, float] = {word: at for at, word in enumerate(_COUNTED.split(), 1)}
_NUMBERS |= {"a couple of": 2, "a couple": 2, "couple of": 2, "a few": 3, "another": 1}
_NUMBERS |= {"half an": 0.5, "half a": 0.5, "an": 1, "a": 1}
_AMOUNT = re.compile(
    rf"(?:(\d{{1,4}}(?:\.\d\d?)?) ?|({'|'.join(_NUMBERS)}) )(?:more )?([a-z]+)(?: and | )?"
)
# In seconds: past any use, and short of the end of the calendar.
_YEARS = 10**8
_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "tmrw": 1, "tmr": 1, "day after tomorrow": 2}
_FIGURES = re.compile(r"(\d{1,2})[/.-](\d{1,2})(?:[/.-](\d{4}|\d\d)|\.)?")
_YEAR_FIRST = re.compile(r"(\d{4})[/.-](\d{1,2})[/.-](\d{1,2})")
_IN_WORDS = (
    re.compile(r"(?P<day>\d{1,2})\.?[ -]?(?P<month>[a-z]+)(?:[ -](?P<year>\d{4}|\d\d))?"),
    re.compile(r"(?P<month>[a-z]+)(?: ?(?P<day>\d{1,2}))?(?: (?P<year>\d{4}))?"),
)
_TIMES = {"morning": 9, "noon": 12, "midday": 12, "afternoon": 15, "evening": 18, "night": 21}
_TIME = re.compile(
    rf"(?:^| )(?:at )?(?:({'|'.join(_TIMES)})|(\d{{1,2}})(?::(\d\d))? ?([ap]m)|(\d{{1,2}}):(\d\d))"
    r"(?: on\b)?(?= |$)"
)


def _among(word: str, names: tuple[str, ...]) -> int | None:
    """By its first three letters or more, as in Sept and Weds."""
    word = "wed" if word == "weds" else word
    return next((at for at, n in enumerate(names) if len(word) > 2 and n.startswith(word)), None)


def span(text: str) -> int | None:
    """In seconds."""
    text = f"a {text}" if text == "fortnight" else text
    hours, at = 0.0, 0
    while amount := _AMOUNT.match(text, at):
        figures, words, unit = amount.groups()
        # 5m could be minutes or months.
        if unit == "m" or not (units := [n for name, n in _HOURS.items() if name.startswith(unit)]):
            return None
        hours += (float(figures) if figures else _NUMBERS[words]) * units[0]
        at = amount.end()
    return round(hours * 3600) if text and at == len(text) else None


def weekday_after(text: str, day: date) -> date | None:
    number = _among(text, _WEEKDAYS)
    return None if number is None else day + timedelta((number - day.weekday() - 1) % 7 + 1)


def _figures(text: str) -> tuple[str, int, int] | None:
    """The year, if it is given, then the month and the day."""
    if found := _YEAR_FIRST.fullmatch(text):
        return found[1], int(found[2]), int(found[3])
    if found := _FIGURES.fullmatch(text):
        first, second = int(found[1]), int(found[2])
        month, day = sorted((first, second))
        if 0 < month < day <= 12:
            raise Refusal(
                f"{quoted(text)} could be {first} {_MONTHS[second - 1].title()} or "
                f"{_MONTHS[first - 1].title()} {second}, as some countries put the day first "
                "and some the month. Write the month as a word."
            )
        return found[3] or "", month, day
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b( of\b)?", "", text)
    for form in _IN_WORDS:
        if (found := form.fullmatch(text)) and (at := _among(found["month"], _MONTHS)) is not None:
            return found["year"] or "", at + 1, int(found["day"] or 1)
    return None


def nearest_date(text: str, today: date, is_past: bool = False) -> date | None:
    """A date in the calendar. With no year or no month, it is the nearest that fits."""
    step = -1 if is_past else 1
    first, _, rest = text.partition(" ")
    weekday = _among(first, _WEEKDAYS)
    text = text if weekday is None else rest
    if ordinal := re.fullmatch(r"(\d{1,2})(?:st|nd|rd|th)", text):
        days = [today + timedelta(step * away) for away in range(62)]
        days = [each for each in days if each.day == int(ordinal[1])]
    elif figures := _figures(text):
        given, month, day = figures
        years = [int(given) + 2000 * (len(given) == 2)] if given else []
        days = []
        for year in years or range(today.year, today.year + 5 * step, step):
            with suppress(ValueError):
                days.append(date(year, month, day))
        days = [each for each in days if given or (each - today).days * step >= 0]
    else:
        return None
    if days and weekday not in (None, days[0].weekday()):
        named = f"{days[0].day} {_MONTHS[days[0].month - 1].title()} {days[0].year}"
        raise Refusal(f"{named} is a {_WEEKDAYS[days[0].weekday()].title()}. Which did you mean?")
    return days[0] if days else None


def _next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(31)).replace(day=1)


def _first_day(text: str, today: date) -> date | None:
    if text in _DAYS_AHEAD:
        return today + timedelta(_DAYS_AHEAD[text])
    monday = today + timedelta(7 - today.weekday())
    if text == "next week":
        return monday
    if text == "next month":
        return _next_month(today)
    if text in ("new year", "next year"):
        return date(today.year + 1, 1, 1)
    if found := re.fullmatch(r"(\w+) next week|next week (?:on )?(\w+)", text):
        return weekday_after(found[1] or found[2], monday - timedelta(1))
    if found := re.fullmatch(r"(.+?) (?:from|on) (\w+)", text):
        seconds, start = span(found[1]), _first_day(found[2], today)
        return (
            start + timedelta(seconds // 86400) if start and seconds and seconds < _YEARS else None
        )
    text = re.sub(r"^(?:this |next )?(?:coming )?", "", text)
    return weekday_after("sat" if text == "weekend" else text, today) or nearest_date(text, today)


def _day_after(text: str, today: date) -> date | None:
    if text in ("week", "weekend", "month", "year"):
        return _first_day(f"next {text.removesuffix('end')}", today)
    if (month := _among(text, _MONTHS)) is not None:
        return nearest_date(_MONTHS[(month + 1) % 12], today + timedelta(1))
    first = _first_day(text, today)
    if first is None or first.year == MAXYEAR:
        return None
    if text == "next month":
        return _next_month(first)
    return first + timedelta({"next week": 7, "next weekend": 2, "next year": 365}.get(text, 1))


def coming_day(text: str, today: date) -> date | None:
    """The day on which what is named starts, or with "through" the day after it ends."""
    last = re.fullmatch(r"(?:end of|rest of|through|thru|after) (?:this )?(.+)", text)
    return _day_after(last[1], today) if last else _first_day(text, today)


def split_time(text: str) -> tuple[str, time | None]:
    """The words for the day, and the time of day if one is given."""
    if found := _TIME.search(text):
        word, hour, minute, half, hour_of_24, its_minute = found.groups("")
        hours = _TIMES.get(word) or int(hour or hour_of_24)
        if half:
            hours = hours % 12 + 12 * (half == "pm") if hours <= 12 else 24
        with suppress(ValueError):
            rest = (text[: found.start()] + text[found.end() :]).strip()
            return rest, time(hours, int(minute or its_minute or 0))
    return text, None
