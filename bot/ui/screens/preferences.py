"""The private answer to /me timezone and /me reminders."""

from bot.app import typed_times
from bot.app.preferences import Preferences
from bot.ui.kit.menus import MY_TURN
from bot.ui.kit.text import escape, lines
from bot.ui.kit.widgets import Button, Field, Form, Note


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
        [[Button("Time zone…", ("zone-form",)), switch, MY_TURN]],
    )


def zone_form(found: Preferences) -> Form:
    boxes = [
        Field("zone", "Your nearest big city", example="Lisbon", required=False),
        Field("quiet", "Quiet hours", "With no nudge or deadline, or none", "22-8", required=False),
    ]
    return Form("Time zone", ("zone",), boxes, "What is left empty stays as it is.")
