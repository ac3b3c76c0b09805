"""The private screens of a map: the picture, who is where, and the Move menu."""

from functools import partial

from bot.app.maps import Mapped, Pictures
from bot.app.scene import Scene
from bot.ui.games import ui_of
from bot.ui.kit.maps.picture import FILENAME, draw_map
from bot.ui.kit.menus import MAP, UNDO, require_gm, way_home
from bot.ui.kit.text import bold, clip, dotted, escape, fit_lines, lines, small
from bot.ui.kit.widgets import Block, Button, Field, Form, Menu, Option, Panel, Picture
from rules.core import roster
from rules.core.combat import lineup
from rules.core.combat.drafts import open_draft
from rules.core.maps import routes, walking
from rules.core.maps.field import Field as MapField
from rules.core.maps.field import Person, field_in, require_field
from rules.core.maps.state import Spot
from rules.core.maps.view import Token, View, view_of
from rules.geometry.squares import Square
from rules.names import find_word
from rules.text import listed

NEW_MAP = Button("New map…", ("map-new",))
# Ways of looking, which buttons hold.
OWN, PARTY, WHOLE = "own", "party", "whole"
_LIST_LENGTH = 1800
_WHERE = "A square such as C5, a place, or someone's name"


def _row(token: Token, places: dict[Square, str]) -> str:
    notes = [
        escape(places.get(token.square, "")),
        token.side * (token.side != "ally"),
        "down" * token.is_down,
        "unseen" * token.is_unseen,
    ]
    return dotted([f"`{token.initials}` {bold(token.name)} at **{token.square.name}**", *notes])


def in_words(view: View) -> str:
    """For the picture's alt text."""
    where = (f"{each.name} at {each.square.name}" for each in view.tokens)
    return (
        f"A map of {view.width} by {view.height} squares. {'; '.join(where) or 'Nobody is on it'}."
    )


def picture(view: View, pictures: Pictures, whole: bool = False) -> Picture:
    return Picture(FILENAME, partial(draw_map, view, pictures, whole), in_words(view))


def listing(view: View, limit: int = _LIST_LENGTH) -> str:
    places = {at: spot.name for at, spot in view.spots if spot.name}
    rows = [_row(each, places) for each in sorted(view.tokens, key=lambda e: e.side != "ally")]
    named = ", ".join(f"{name} {at.name}" for at, name in places.items())
    hazards: dict[str, list[str]] = {}
    for each in view.hazards:
        hazards.setdefault(each.name, []).append(each.square.name)
    return lines(
        [
            fit_lines(rows, limit) or "Nobody is in sight.",
            *(
                small(clip(f"{escape(e)}: {listed(at, most=6)}", 150))
                for e, at in [*hazards.items()][:4]
            ),
            named and small(clip(f"Places: {escape(named)}", 600)),
            small(f"A square is {view.yards:g} {'yard' if view.yards == 1 else 'yards'}."),
        ]
    )


def _movers(scene: Scene, field: MapField) -> list[Person]:
    """The active character first."""
    table = scene.table
    own = (e for e in table.characters if table.plays(scene.user, e) and not field.is_out(e))
    here = [each for each in own if each.in_party or each.id in field.board.figures]
    free = (each for each in here if walking.is_free_to_explore(field, each))
    return sorted(free, key=lambda each: each != roster.active(table, scene.user))


def _moving(scene: Scene, field: MapField, who: int) -> list[Block]:
    if not (movers := _movers(scene, field)):
        is_fighting = lineup.fight_in(scene.table, scene.channel) is not None
        return [small("In a fight, moving is part of your turn.") * is_fighting]
    mover = next((each for each in movers if each.id == who), movers[0])
    choices = routes.choices(field, mover) if mover.id in field.board.figures else []
    others = [Option(each.name, str(each.id), chosen=each is mover) for each in movers]
    return [
        Menu("Who moves", ("map-who",), others * (len(movers) > 1)),
        Menu(
            f"Move {mover.name}",
            ("map-move", mover.id),
            [Option(each.label, each.value, each.hint) for each in choices],
        ),
        [Button("Go to a square…", ("map-go-form", mover.id))],
    ]


def panel(scene: Scene, pictures: Pictures, way: str = OWN, who: int = 0) -> Panel:
    if own_map := ui_of(scene).own_map:
        return own_map(scene)
    if scene.is_gm and not (field_in(scene.table, scene.channel) or scene.table.game.maps.refusal):
        return Panel(["There is no map here yet.", [NEW_MAP, *way_home(scene)]])
    field = require_field(scene.table, scene.channel)
    sees_all = scene.sees_prep and way != PARTY
    view = view_of(field, sees_all)
    title = f"### 🗺️ {escape(view.name) or 'The map'}"
    whose = "Only you see all this." if sees_all else "As the party sees it."
    looks = [
        Button("Measure…", ("map-measure-form",)),
        Button("Zoom in", ("map-look", OWN))
        if way == WHOLE
        else Button("Zoom out", ("map-look", WHOLE)),
    ]
    tools = []
    if scene.is_gm:
        looks.append(
            Button("Party's view", ("map-look", PARTY))
            if sees_all
            else Button("GM's view", MAP.route)
        )
        tools = [Button("Place…", ("map-form", "place")), Button("Change the map", ("map-tools",))]
    return Panel(
        [
            lines([title, small(whose) * scene.is_gm]),
            picture(view, pictures, whole=way == WHOLE),
            listing(view),
            *_moving(scene, field, who),
            looks,
            [*tools, *way_home(scene)],
        ]
    )


def shown(way: str, who: int, found: Mapped) -> Panel:
    return panel(found.scene, found.pictures, way, who)


def cover_words(cover: Spot) -> str:
    return f"{cover.cover} cover{f' ({escape(cover.name)})' * bool(cover.name)}"


def measured(start: str, end: str, scene: Scene) -> Panel:
    """A player learns nothing by it of what the party has not seen."""
    field = require_field(scene.table, scene.channel)
    (one, first), (other, second) = field.find(scene.user, start), field.find(scene.user, end)
    field = field if scene.sees_prep else field.as_the_party_knows_it()
    sighting = field.measure(one, other)
    line = "clear" if sighting.is_clear else "blocked"
    if not (scene.sees_prep or field.party_can_tell(one, other)):
        line = "unexplored"
    yards = f"{round(sighting.yards, 1):g}"
    cover = cover_words(sighting.cover) if sighting.cover and line == "clear" else ""
    ends = [
        f"{escape(e.name)} ({at.name})" if e else at.name
        for at, e in ((one, first), (other, second))
    ]
    result = ", ".join(
        filter(None, [f"**{yards} {'yard' if yards == '1' else 'yards'}**", line, cover])
    )
    text = lines([result, small(f"From {ends[0]} to {ends[1]}, centre to centre.")])
    return Panel([text, [MAP, *way_home(scene)]])


def measure_form(scene: Scene) -> Form:
    field = require_field(scene.table, scene.channel)
    own = roster.active(scene.table, scene.user)
    here = own.name if own and own.id in field.board.figures else ""
    boxes = [Field("start", "From", _WHERE, value=here), Field("end", "To", _WHERE)]
    return Form("Measure", ("map-measure",), boxes)


def _goal_box() -> Field:
    return Field("where", "Where to?", _WHERE, "C5")


def go_form(who: int, scene: Scene) -> Form:
    require_field(scene.table, scene.channel)
    mover = roster.find_one(scene.table, scene.user, who)
    return Form(f"Move {mover.name}", ("map-go", who), [_goal_box()])


def goal_form(prompt: int, scene: Scene) -> Form:
    open_draft(scene.table, scene.user, scene.channel, prompt)
    return Form("Move", ("act-goal", prompt), [_goal_box()])


def tools(scene: Scene) -> Panel:
    require_gm(scene)
    field = require_field(scene.table, scene.channel)
    edits = [
        Button(f"{what.title()}…", ("map-form", what))
        for what in ("door", "wall", "cover", "reveal")
    ]
    fog = Button(
        "Lift the fog" if field.board.fog else "Bring the fog back",
        ("map-fog", int(not field.board.fog)),
    )
    close = Button("Put the map away", ("map-close",), "danger")
    text = f"### Change the map\n{small('Undo takes back any of these.')}"
    return Panel([text, edits, [fog, NEW_MAP, close], [MAP, UNDO, *way_home(scene)]])


def _optional(name: str, label: str, hint: str) -> Field:
    return Field(name, label, hint, required=False)


_SQUARE = Field("square", "Square", _WHERE, "C5")
_FORMS = {
    "place": (
        "Place",
        [
            Field("who", "Who", "A name, a group, or several"),
            Field("square", "Where", f"{_WHERE}; or off"),
        ],
    ),
    "door": (
        "Door",
        [
            _SQUARE,
            Field("state", "Open, shut or locked", example="open"),
            _optional("to", "Its other side", "Give this square to make a new door"),
        ],
    ),
    "wall": (
        "Wall",
        [
            _SQUARE,
            _optional(
                "to",
                "To",
                "The square beside it, for a wall between them. Or the end of a solid one",
            ),
            _optional("remove", "Remove it instead?", "Type yes"),
        ],
    ),
    "cover": (
        "Cover",
        [
            _SQUARE,
            Field("level", "Low, high, full or none", value="low"),
            _optional("to", "To", "The far corner of a block of it"),
            _optional("name", "Name", "Makes it a place to move to"),
        ],
    ),
    "reveal": (
        "Reveal",
        [_SQUARE, _optional("to", "To", "The far corner. Left empty, the room around it")],
    ),
}


def gm_form(what: str, scene: Scene) -> Form:
    require_gm(scene)
    require_field(scene.table, scene.channel)
    title, boxes = _FORMS[find_word(what, _FORMS, "change")]
    return Form(title, (f"map-{what}",), boxes)
