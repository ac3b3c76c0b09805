"""Which time zones someone may mean. Only a whole name is sure, never one that looks like it."""

import re
from collections import Counter
from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.app.times.places import Place, by_key, city_of, familiar, key, regions
from rules.text import plain

EXAMPLES = ("New York", "Chicago", "Los Angeles", "London", "Berlin", "India", "Sydney", "UTC")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(\d{1,2})(?::?(\d\d)|[.,](5|75))?(?: ?(?:utc|gmt))?")
# Longer than any place's name.
_MOST_READ = 100
_MOST_GUESSES = 10


class Meanings(NamedTuple):
    places: list[Place]
    # Whether they are all that the words can mean, and not guesses.
    is_sure: bool = True

    @property
    def only_zone(self) -> str:
        return self.places[0].zone if self.is_sure and len(self.places) == 1 else ""


def offset_of(zone: str, at: int) -> int:
    """In minutes ahead of UTC."""
    ahead = datetime.fromtimestamp(at, ZoneInfo(zone)).utcoffset() or timedelta()
    return ahead // timedelta(minutes=1)


def _year_of(zone: str, now: int) -> tuple[int, ...]:
    return tuple(offset_of(zone, now + day * 86400) for day in range(0, 366, 7))


def _distinct(places: list[Place], now: int) -> list[Place]:
    """One of each set whose clocks agree all year, named so that they can be told apart."""
    about = {each.zone: each.about for each in regions()}
    kept: dict[tuple[int, ...], Place] = {}
    for place in sorted(places, key=lambda p: (p.zone not in about, p.zone not in familiar())):
        kept.setdefault(_year_of(place.zone, now) if len(places) > 1 else (), place)
    names = Counter(each.name for each in kept.values())
    return [
        Place(name if names[name] == 1 else city_of(zone), zone, its_part or about.get(zone, ""))
        for name, zone, its_part in kept.values()
    ]


def by_clock(now: int) -> dict[int, list[Place]]:
    """The regions that have each offset at the moment."""
    found: dict[int, list[Place]] = {}
    for region in regions():
        found.setdefault(offset_of(region.zone, now), []).append(region)
    return found


def _by_offset(minutes: int, now: int) -> list[Place]:
    """Those who have it now come first. People also give their winter offset in summer."""
    seasons = [now + days * 86400 for days in (0, 91, 182, 273)]
    return list(dict.fromkeys(each for at in seasons for each in by_clock(at).get(minutes, ())))


def _named(text: str) -> list[Place]:
    entry = by_key().get(key(text))
    return entry.places if entry else []


def _in_two_parts(text: str, now: int) -> Meanings | None:
    """Such as Portland, Oregon. Where the parts disagree the second counts: Paris, Texas."""
    splits = [
        (_named(text[: gap.start()]), _named(text[gap.end() :]), "," in gap[0])
        for gap in re.finditer(r"[, (]+", text)
    ]
    # With no comma both parts must be known, or New Berlin would be in Germany.
    known = [each for each in splits if each[0] and each[1]]
    known += [each for each in splits if each[2] and (each[0] or each[1])]
    if not known:
        return None
    towns, lands, _ = known[0]
    clocks = {_year_of(each.zone, now) for each in lands}
    if both := [each for each in towns if _year_of(each.zone, now) in clocks]:
        return Meanings(_distinct(both, now))
    return Meanings(_distinct(lands or towns, now), is_sure=not towns)


def completions(typed: str) -> list[str]:
    """The names that start like this, shortest first."""
    start = key(typed[:_MOST_READ])
    found = sorted((each for each in by_key() if start and each.startswith(start)), key=len)
    return [by_key()[each].spelling for each in found]


def meanings(typed: str, now: int) -> Meanings:
    text = plain(typed)[:_MOST_READ].casefold()
    if offset := _OFFSET.fullmatch(text):
        sign, hours, minutes, fraction = offset.groups("0")
        ahead = int(hours) * 60 + int(minutes) + int(float(f"0.{fraction}") * 60)
        return Meanings(_by_offset(-ahead if sign == "-" else ahead, now))
    if named := _named(text):
        return Meanings(_distinct(named, now))
    if in_parts := _in_two_parts(text, now):
        return in_parts
    started = [place for name in completions(text)[:_MOST_GUESSES] for place in _named(name)]
    return Meanings(_distinct(started, now), is_sure=False)
