from datetime import UTC, datetime
from zoneinfo import available_timezones

import pytest

from bot.app.times import places, typed_zones
from bot.ui.kit import autocomplete
from bot.ui.kit.widgets import MENU_OPTIONS

WINTER, SUMMER = (int(datetime(2027, month, 15, tzinfo=UTC).timestamp()) for month in (1, 7))


def zones(typed, now=WINTER):
    return {each.zone for each in typed_zones.meanings(typed, now).places}


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Seattle", "America/Los_Angeles"),
        ("Mumbai", "Asia/Kolkata"),
        ("India", "Asia/Kolkata"),
        ("CEST", "Europe/Paris"),
        ("pst", "America/Los_Angeles"),
        ("Eastern Standard Time", "America/New_York"),
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("US/Pacific", "US/Pacific"),
        ("GMT", "UTC"),
        ("U.K.", "Europe/London"),
        ("Germany", "Europe/Berlin"),
        ("the Netherlands", "Europe/Amsterdam"),
        ("South Korea", "Asia/Seoul"),
        ("Trinidad and Tobago", "America/Port_of_Spain"),
        ("Ohio", "America/New_York"),
        ("New Mexico", "America/Denver"),
        ("Portland Oregon", "America/Los_Angeles"),
        ("Atlanta, Georgia", "America/New_York"),
        ("Tbilisi, Georgia", "Asia/Tbilisi"),
        ("Denver (USA)", "America/Denver"),
        ("Nagpur, India", "Asia/Kolkata"),
        ("UTC+5:45", "Asia/Kathmandu"),
        ("gmt + 4.5", "Asia/Kabul"),
    ],
)
def test_a_name_with_one_meaning_sets_the_zone(typed, zone):
    assert typed_zones.meanings(typed, WINTER).only_zone == zone


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Georgia", {"America/New_York", "Asia/Tbilisi"}),
        ("IST", {"Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"}),
        ("Portland", {"America/New_York", "America/Los_Angeles"}),
        ("Spain", {"Europe/Madrid", "Atlantic/Canary"}),
        ("Paris, Texas", {"America/Chicago", "America/Denver"}),
        ("London Ontario", {"America/Toronto"}),
        ("Seattle, WA", {"America/Los_Angeles"}),
        ("Los Ang", {"America/Los_Angeles"}),
        ("Davis", {"Antarctica/Davis"}),
        ("+0530", {"Asia/Kolkata", "Asia/Colombo"}),
        *((typed, set()) for typed in ("Mumbay", "Dubuque", "New Berlin", "UTC+99", "?", "time")),
    ],
)
def test_anything_else_is_asked_about(typed, offered):
    assert zones(typed) == offered
    assert not typed_zones.meanings(typed, WINTER).only_zone


@pytest.mark.parametrize("now", [WINTER, SUMMER])
def test_an_offset_offers_those_who_have_it_in_either_season(now):
    assert {"Europe/Paris", "Europe/Athens", "Africa/Johannesburg"} <= zones("UTC+2", now)
    assert {"America/New_York", "America/Chicago", "America/Lima"} <= zones("GMT \u22125", now)


def test_a_big_country_offers_each_clock_once_by_its_best_known_city():
    names = [each.name for each in typed_zones.meanings("USA", WINTER).places]
    assert names[:5] == ["New York", "Chicago", "Denver", "Phoenix", "Los Angeles"]
    assert "Detroit" not in names


@pytest.mark.parametrize("now", [WINTER, SUMMER])
def test_the_clock_reaches_every_zones_time_and_fits_the_menus(now):
    clocks = typed_zones.by_clock(now)
    named = {place.zone for entry in places.by_key().values() for place in entry.places}
    assert {typed_zones.offset_of(zone, now) for zone in named} == set(clocks)
    assert len(clocks) <= 2 * MENU_OPTIONS
    assert max(map(len, clocks.values())) <= MENU_OPTIONS


def test_every_zone_that_can_be_picked_is_read_back_as_itself():
    named = {place.zone for entry in places.by_key().values() for place in entry.places}
    assert named <= available_timezones()
    for zone in named | {each.zone for each in places.regions()}:
        assert typed_zones.meanings(zone, WINTER).only_zone == zone


def test_autocomplete_keeps_what_is_typed_and_offers_no_look_alike():
    assert autocomplete.places("mumbai") == ["Mumbai"]
    assert autocomplete.places("Mumbay") == ["Mumbay"]
    assert autocomplete.places("seat") == ["seat", "Seattle"]
    assert autocomplete.places("UTC+2") == ["UTC+2"]
    assert len(autocomplete.places("a")) == MENU_OPTIONS
