"""Buttons, menus and forms that several screens share."""

from bot.ui.kit.widgets import Button, Field, Menu, Option, Route
from rules.core.choices import Blank, several

MY_TURN = Button("My turn", ("turn",))
REVIEW = Button("Review", ("approvals",))
GM_TOOLS = Button("GM tools", ("gm",))
SAY = Button("Say…", ("speak",))
CUE = Button("Cue the players…", ("cue-form",))
RECAP = Button("Recap", ("recap-latest",))
SEARCH = Button("Search…", ("search-form",))
NOTES = Button("Notes", ("notes",))
ITEMS = Button("Items", ("items",))
PLAYERS = Button("Players", ("players",))


def blank_menu(blank: Blank, route: Route) -> Menu:
    """The handler gets the blank's key and then the value, after the route's own arguments."""
    chosen = several(blank.value) if blank.most > 1 else (blank.value,)
    options = [Option(c.label, c.value, c.hint, c.value in chosen) for c in blank.choices]
    return Menu(blank.title, (*route, blank.key), options, blank.most)


def blank_field(blank: Blank) -> Field:
    return Field(
        blank.key, blank.title, blank.hint, blank.example, blank.value, blank.required, blank.long
    )
