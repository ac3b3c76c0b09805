"""The private answers to /me timezone and /me reminders."""

from datetime import UTC, datetime

from bot.app.preferences import Preferences, WhichZone
from bot.app.times import typed_times, typed_zones
from bot.ui.kit.menus import MY_TURN
from bot.ui.kit.text import escape, lines
from bot.ui.kit.widgets import Button, Field, Form, Menu, Note, Option, Panel
from rules.text import quoted

_TYPE_IT = Button("Time zone…", ("zone-form",))


def summary(found: Preferences) -> Note:
    person = found.person
    quiet = "You have no quiet hours."
    if person.quiet_from != person.quiet_to:
        hours = f"{person.quiet_from:02}:00 to {person.quiet_to:02}:00"
        quiet = f"From **{hours}** you are not nudged, and no deadline of yours passes."
    reminders = "a mention and a direct message" if person.direct_messages else "a mention"
    switch = Button("Direct messages too", ("remind-by", 1))
    if person.direct_messages:
        switch = Button("Mentions only", ("remind-by", 0))
    here = typed_times.local(person, found.now)
    return Note(
        lines(
            [
                f"🕰️ Your time zone is **{escape(person.timezone)}**, where it is {here:%H:%M}.",
                quiet,
                f"When you are awaited you get {reminders}.",
            ]
        ),
        [[_TYPE_IT, Button("Not my time", ("zone-ask",)), switch, MY_TURN]],
    )


def _clock(now: int, offset: int) -> datetime:
    return datetime.fromtimestamp(now + offset * 60, UTC)


def _time(clock: datetime) -> str:
    return f"{clock:%H:%M} ({clock.hour % 12 or 12}:{clock:%M} {'am' if clock.hour < 12 else 'pm'})"


def _clock_menus(now: int, keeps_quiet: int) -> list[Menu]:
    """The world has more times of day than one menu holds."""
    regions = typed_zones.by_clock(now)
    options = [
        Option(
            f"{_time(clock)} on {clock:%A}",
            str(offset),
            ", ".join(each.name for each in regions[offset]),
        )
        for _, offset, clock in sorted(
            (_clock(now, each).time(), each, _clock(now, each)) for each in regions
        )
    ]
    half = len(options) // 2
    return [
        Menu(
            f"My clock says {part[0].label[:5]} to {part[-1].label[:5]}",
            ("zone-clock", keeps_quiet, number),
            part,
        )
        for number, part in enumerate((options[:half], options[half:]))
    ]


def by_the_clock(found: Preferences) -> Panel:
    return Panel(["🕰️ **What time is it for you now?**", *_clock_menus(found.now, 0), [_TYPE_IT]])


def _which_zone(which: WhichZone) -> Panel:
    typed, keeps_quiet = escape(quoted(which.typed)), int(which.keeps_quiet)
    options = []
    for name, zone, about in which.meanings.places:
        clock = _clock(which.now, typed_zones.offset_of(zone, which.now))
        options.append(Option(name, zone, " · ".join(filter(None, [_time(clock), about]))))
    question = "🕰️ **What time is it for you now?**"
    if options and which.typed:
        question = f"🕰️ **Which do you mean by {typed}?**"
    elif options:
        question = "🕰️ **Which of these are you in?** Their clocks differ at other times of year."
    elif which.typed:
        question += f" I don't know {typed}, but your clock will do."
    return Panel(
        [
            lines([question, *["Your quiet hours are saved."] * keeps_quiet]),
            Menu("Where you are", ("zone-pick", keeps_quiet), options),
            "None of those? Pick the time that it is for you now." if options else "",
            *_clock_menus(which.now, keeps_quiet),
            [_TYPE_IT],
        ]
    )


def after_typing(found: Preferences | WhichZone) -> Note | Panel:
    return summary(found) if isinstance(found, Preferences) else _which_zone(found)


def after_picking(found: Preferences | WhichZone) -> Panel:
    """A panel, so that it takes the question's place."""
    shown = after_typing(found)
    return Panel([shown.text, *shown.controls]) if isinstance(shown, Note) else shown


def zone_form(found: Preferences) -> Form:
    boxes = [
        Field("zone", "Where you are", "A city, state or country", "Lisbon", required=False),
        Field("quiet", "Quiet hours", "With no nudge or deadline, or none", "22-8", required=False),
    ]
    return Form("Time zone", ("zone",), boxes, "What is left empty stays as it is.")
