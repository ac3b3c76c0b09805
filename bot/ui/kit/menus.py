"""Buttons, menus and forms that several screens share."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.scene import Scene
from bot.ui.kit.widgets import Button, Field, Menu, Option, Route
from rules.core.choices import Blank, several
from rules.core.scenes.kits import Stock
from rules.refusal import Refusal

MY_TURN = Button("My turn", ("turn",))
REVIEW = Button("Review", ("approvals",))
GM_TOOLS = Button("GM tools", ("gm",))
SAY = Button("Say…", ("speak",))
CUE = Button("Cue the players…", ("cue-form",))
RECAP = Button("Recap", ("recap-latest",))
SEARCH = Button("Search…", ("search-form",))
NOTES = Button("Notes", ("notes",))
SCENES = Button("Scenes", ("scenes",))
ITEMS = Button("Items", ("items",))
PLAYERS = Button("Players", ("players",))
NARRATE = Button("Narrate…", SAY.route)
MAP = Button("Map", ("map",))
MORE = Button("More", ("more",))
UNDO = Button("Undo", ("undo",))
WOUNDS = Button("Wounds", ("wounds",))
NPCS = Button("NPCs", ("npcs",))
CHARACTERS = Button("Characters", ("characters",))
NEW_CHARACTER = Button("New character", ("new-character",))
SETTINGS = Button("Settings", ("settings",))
CAMPAIGN = Button("Campaign", ("campaign",))
TAKE_BACK = Button("Be the GM", ("gm-back",))


def highlighted(button: Button) -> Button:
    return replace(button, style="primary")


def plain(button: Button) -> Button:
    return replace(button, style="secondary")


def led_by_the_first(row: list[Button]) -> list[Button]:
    return [*map(highlighted, row[:1]), *row[1:]]


def way_home(scene: Scene) -> list[Button]:
    """Ends a private screen, so that none is a dead end."""
    return [*[GM_TOOLS] * scene.is_gm, MY_TURN]


def take_buttons(kit: int, stock: Sequence[Stock]) -> list[Button]:
    return [
        Button(f"Take {e.item}", ("take", kit, line)) for line, e in enumerate(stock) if e.count
    ]


def require_gm(scene: Scene) -> None:
    if not scene.is_gm:
        raise Refusal("That is for the GM. /turn shows what you can do.")


def require_manager(scene: Scene) -> None:
    if not scene.manages:
        require_gm(scene)


def who_box(if_empty: str = "") -> Field:
    hint = "A name or its start, a group, or several with commas between"
    return Field(
        "who", "Who", hint + f". Left empty, {if_empty}" * bool(if_empty), required=not if_empty
    )


def blank_menu(blank: Blank, route: Route) -> Menu:
    """The handler gets the blank's key and then the value, after the route's own arguments."""
    chosen = several(blank.value) if blank.most > 1 else (blank.value,)
    options = [Option(c.label, c.value, c.hint, c.value in chosen) for c in blank.choices]
    return Menu(blank.title, (*route, blank.key), options, blank.most)


def blank_field(blank: Blank) -> Field:
    return Field(
        blank.key, blank.title, blank.hint, blank.example, blank.value, blank.required, blank.long
    )
