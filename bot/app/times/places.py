"""The names of places and their time zones. Nothing is read until somebody asks."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from rules.names import searchable

_FILLER = ("the", "and", "time", "zone", "timezone", "standard", "daylight", "summer")
_COUNTRIES_TOO = {"US": ["US", "USA", "America", "United States of America"], "GB": ["UK"]}
# Their old zones end in such words as East and General.
_NOT_BY_CITY = ("Brazil/", "Canada/", "Chile/", "Mexico/", "US/")


class Place(NamedTuple):
    name: str
    zone: str
    # The part of the world that it stands for.
    about: str = ""


def key(name: str) -> str:
    words = re.findall(r"[^\W_]+", searchable(name))
    return "".join("st" if word == "saint" else word for word in words if word not in _FILLER)


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def _rows(path: str) -> list[list[str]]:
    lines = files("tzdata").joinpath(path).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def regions() -> list[Place]:
    """One zone for each way in which clocks are set today."""
    return [Place(city_of(row[2]), *row[2:4]) for row in _rows("zoneinfo/zonenow.tab")]


def _countries() -> Iterator[tuple[str, Place]]:
    names = {row[0]: row[1] for row in _rows("zoneinfo/iso3166.tab")}
    for code, _, zone, *about in _rows("zoneinfo/zone.tab"):
        name = names[code]
        # Korea (South) is also Korea and South Korea, and Myanmar (Burma) is Burma.
        head, _, tail = name.removesuffix(")").partition(" (")
        spellings = [name, head, f"{tail} {head}".strip(), *_COUNTRIES_TOO.get(code, ())]
        spellings += [tail] * (code in ("MM", "SZ")) + name.split(" & ")
        for spelling in dict.fromkeys(spellings):
            yield spelling, Place(f"{name}, the country", zone, *about)


def _zones() -> Iterator[tuple[str, Place]]:
    for (zone,) in _rows("zones"):
        if "/" not in zone or zone.startswith("Etc/"):
            continue
        yield zone, Place(zone, zone)
        within, name = zone.rpartition("/")[0], city_of(zone)
        # Petersburg in Indiana and Davis in Antarctica are not what most people mean.
        if "/" in within or within == "Antarctica":
            name = f"{name}, {city_of(within)}"
        if not zone.startswith(_NOT_BY_CITY) and name not in ("North", "South", "West"):
            yield name, Place(name, zone)


@cache
def familiar() -> dict[str, str]:
    """Our own names for each of the best known zones."""
    return tomllib.loads(files(__package__).joinpath("places.toml").read_text("utf-8"))


def _familiar_names() -> Iterator[tuple[str, Place]]:
    for zone, names in familiar().items():
        for name in map(str.strip, names.split("|")):
            for spelling in dict.fromkeys([name, name.partition(",")[0]]):
                yield spelling, Place(name, zone)


class Entry(NamedTuple):
    spelling: str
    places: list[Place]


@cache
def by_key() -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for source in (_familiar_names, _countries, _zones):
        for spelling, place in source():
            found.setdefault(key(spelling), Entry(spelling, [])).places.append(place)
    return found
