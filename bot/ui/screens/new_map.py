"""The GM's ways to a new map: a layout, a typed plan, or one from another channel."""

from collections.abc import Sequence

from bot.app.maps import Pictures
from bot.app.scene import Scene
from bot.ui.kit.menus import MAP, way_home
from bot.ui.kit.text import escape, lines, small
from bot.ui.kit.widgets import Button, Field, Form, Menu, Option, Panel
from bot.ui.screens import maps
from rules.core.maps.field import field_in, require_field
from rules.core.maps.layouts import LAYOUTS
from rules.core.maps.moves import NewMap
from rules.core.maps.state import USUAL_YARDS, Board, Ground
from rules.core.transfer.handing_over import maps_elsewhere
from rules.geometry.squares import Square
from rules.refusal import Refusal
from rules.text import PROSE_LENGTH, counted, listed

_EXAMPLE = "########\n#@.T#..#\n#@..+.!#\n########\nT = Teacher's desk, low cover"
_LEGEND = """\
`#` wall · `.` floor
`+` door · `'` open door · `*` locked door
`%` low cover · `&` high cover
`@` the party starts · `!` the foes start
A letter is a place. Name it on a line below the plan:
`T = Teacher's desk, low cover`"""


def require_may_lay_out(scene: Scene) -> None:
    if not scene.is_gm:
        raise Refusal(f"Only the GM can {NewMap.gm_only}. /campaign status shows who that is.")
    if refusal := scene.table.game.maps.refusal:
        raise Refusal(refusal)


def maps_to_bring(found: Sequence[tuple[Board, Ground]]) -> Menu:
    options = [
        Option(
            f"{ground.floor.name or 'A map'}, {ground.floor.width}×{ground.floor.height}",
            str(board.id),
            listed((each.name for each in board.figures.values()), most=4),
        )
        for board, ground in found
    ]
    return Menu("Bring another channel's map here", ("bring-map",), options)


def choices(scene: Scene) -> Panel:
    require_may_lay_out(scene)
    has_one = field_in(scene.table, scene.channel) is not None
    text = [
        "### 🗺️ A new map",
        "Pick one of ours, or type a floor plan.",
        "For a Universal VTT export or a picture, use `/map new` with `file`.",
        small("It takes the place of the one that is here. Undo brings that back.") * has_one,
    ]
    ours = [Option(each.name, key, each.blurb) for key, each in LAYOUTS.items()]
    return Panel(
        [
            lines(text),
            Menu("One of ours", ("map-layout",), ours),
            maps_to_bring([] if has_one else maps_elsewhere(scene.table, scene.channel)),
            [Button("Type a plan…", ("map-plan-form",)), *[MAP] * has_one, *way_home(scene)],
        ]
    )


def plan_form(scene: Scene) -> Form:
    require_may_lay_out(scene)
    hint = "A character to a square, and a line to a row"
    boxes = [
        Field("plan", "The plan", hint, _EXAMPLE, long=True, length=PROSE_LENGTH),
        Field("yards", "Yards to a square", example=str(USUAL_YARDS), required=False, length=20),
    ]
    return Form("A floor plan", ("map-plan",), boxes, _LEGEND)


def laid_out(scene: Scene, pictures: Pictures, remarks: Sequence[str]) -> Panel:
    """The whole map, under what was read, for the GM to check."""
    floor = require_field(scene.table, scene.channel).floor
    last = Square(floor.width - 1, floor.height - 1).name
    size = f"{floor.width}×{floor.height} squares, A1 to {last}"
    read = small(f"{size}, with {counted(len(floor.doors), 'door')}.")
    notes = lines([*(f"❗ {escape(each)}" for each in remarks), read])
    return Panel([notes, *maps.panel(scene, pictures, maps.WHOLE).blocks])
