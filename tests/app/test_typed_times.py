from datetime import UTC, datetime

import pytest

from bot.app import typed_times
from bot.store.queries.people import Person
from rules.refusal import Refusal


def at(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


# A Friday evening in New York, which is then 5 hours behind UTC.
NOW, NEW_YORKER = at("2026-12-26 02:00"), Person(1, "America/New_York", 22, 8)


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("3 days", "2026-12-29 02:00"),
        ("in a week", "2027-01-02 02:00"),
        ("12h", "2026-12-26 14:00"),
        ("Tomorrow", "2026-12-26 05:00"),
        ("friday", "2027-01-01 05:00"),
        ("until mon", "2026-12-28 05:00"),
        ("5th January", "2027-01-05 05:00"),
        ("Jan 5, 2027", "2027-01-05 05:00"),
        ("2027\u201107\u201101", "2027-07-01 04:00"),
    ],
)
def test_a_date_is_read_in_the_users_zone(typed, utc):
    assert typed_times.read_until(typed, NEW_YORKER, NOW) == at(utc)


@pytest.mark.parametrize(
    "typed", ["1/5", "5m", "soon", "2020-01-01", "0 days", "900 days", "31 Feb"]
)
def test_a_date_in_doubt_is_refused(typed):
    with pytest.raises(Refusal):
        typed_times.read_until(typed, NEW_YORKER, NOW)


@pytest.mark.parametrize(
    ("utc", "until"),
    [
        ("2026-12-26 02:59", None),
        ("2026-12-26 03:00", "2026-12-26 13:00"),
        ("2026-12-26 12:59", "2026-12-26 13:00"),
        ("2026-12-26 13:00", None),
        # The clocks go forward that night.
        ("2027-03-14 04:00", "2027-03-14 12:00"),
    ],
)
def test_quiet_hours(utc, until):
    assert typed_times.quiet_until(NEW_YORKER, at(utc)) == (until and at(until))


def test_quiet_hours_and_zones_as_typed():
    assert typed_times.read_quiet("10pm – 8am") == typed_times.read_quiet("22:00 to 8") == (22, 8)
    assert typed_times.read_zone("new york") == "America/New_York"
    with pytest.raises(Refusal, match="16 hours"):
        typed_times.read_quiet("8-7")


@pytest.mark.parametrize("typed", ["IST", "pst", "CET", "AEDT", "UTC+2", "GMT -5", "+05:30"])
def test_an_abbreviation_or_offset_is_not_taken_for_a_city(typed):
    with pytest.raises(Refusal, match="nearest big city"):
        typed_times.read_zone(typed)


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("3 days ago", "2026-12-23 02:00"),
        ("the last week", "2026-12-19 02:00"),
        ("last 2 weeks", "2026-12-12 02:00"),
        ("Today", "2026-12-25 05:00"),
        ("since yesterday", "2026-12-24 05:00"),
        ("last friday", "2026-12-18 05:00"),
        ("thu", "2026-12-24 05:00"),
        ("5th January", "2026-01-05 05:00"),
        ("25 Dec", "2026-12-25 05:00"),
        ("2025-07-01", "2025-07-01 04:00"),
        ("the start", "1970-01-01 00:00"),
    ],
)
def test_a_time_gone_by_is_the_latest_that_fits(typed, utc):
    assert typed_times.read_since(typed, NEW_YORKER, NOW) == at(utc)
