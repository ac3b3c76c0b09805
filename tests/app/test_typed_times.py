from datetime import UTC, datetime

import pytest

from bot.app.times import typed_times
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
        ("next Monday", "2026-12-28 05:00"),
        ("till this coming Weds.", "2026-12-30 05:00"),
        ("until Friday", "2027-01-01 05:00"),
        ("Saturday next week", "2027-01-02 05:00"),
        ("a week on Monday", "2027-01-04 05:00"),
        ("the day after tomorrow", "2026-12-27 05:00"),
        ("next week", "2026-12-28 05:00"),
        ("5 Sept", "2027-09-05 04:00"),
        ("Sept 5th", "2027-09-05 04:00"),
        ("back on Sunday, the 5th of Sept.", "2027-09-05 04:00"),
        ("5-Sep-27", "2027-09-05 04:00"),
        ("the 3rd", "2027-01-03 05:00"),
        ("March", "2027-03-01 05:00"),
        ("25/1", "2027-01-25 05:00"),
        ("1/25/27", "2027-01-25 05:00"),
        ("2.2.", "2027-02-02 05:00"),
        ("a fortnight", "2027-01-09 02:00"),
        ("in two weeks\u2019 time", "2027-01-09 02:00"),
        ("for the next 3 days", "2026-12-29 02:00"),
        ("a couple of days", "2026-12-28 02:00"),
        ("1 wk and 2 days", "2027-01-04 02:00"),
        ("1.5 days", "2026-12-27 14:00"),
        ("through Monday", "2026-12-29 05:00"),
        ("after the weekend", "2026-12-28 05:00"),
        ("the end of the month", "2027-01-01 05:00"),
        ("end of February", "2027-03-01 05:00"),
        ("end of next week", "2027-01-04 05:00"),
        ("Monday at 6:30pm", "2026-12-28 23:30"),
        ("12am on 5 Jan", "2027-01-05 05:00"),
        ("tomorrow evening", "2026-12-26 23:00"),
        ("23:00", "2026-12-26 04:00"),
        ("this Friday 11pm", "2026-12-26 04:00"),
        ("this Friday 8am", "2027-01-01 13:00"),
        ("8am", "2026-12-26 13:00"),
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


def test_quiet_hours_as_typed():
    assert typed_times.read_quiet("10pm – 8am") == typed_times.read_quiet("22:00 to 8") == (22, 8)
    with pytest.raises(Refusal, match="16 hours"):
        typed_times.read_quiet("8-7")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("5/9", "could be 5 September or May 9, as some countries put the day first"),
        ("until 9.5.2027", "could be 9 May or September 5"),
        ("Mon 5 Sept", "5 September 2027 is a Sunday"),
        ("25 Dec", "must be in the future"),
        ("29 Feb", "within a year"),
        ("through 9999-12-31", "can't read"),
        ("9999 years from Friday", "can't read"),
        ("Friday 25:00", "can't read"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        typed_times.read_until(typed, NEW_YORKER, NOW)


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
        ("5 Sept", "2026-09-05 04:00"),
        ("the 28th", "2026-11-28 05:00"),
        ("a fortnight ago", "2026-12-12 02:00"),
        ("the start", "1970-01-01 00:00"),
    ],
)
def test_a_time_gone_by_is_the_latest_that_fits(typed, utc):
    assert typed_times.read_since(typed, NEW_YORKER, NOW) == at(utc)
