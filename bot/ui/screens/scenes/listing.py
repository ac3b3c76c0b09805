"""The GM's lists of scenes: the campaign's own, and those of the game's adventure."""

from bot.app.scene import Scene
from bot.ui.kit.autocomplete import Filled, names
from bot.ui.kit.menus import GM_TOOLS, SCENES, UNDO, highlighted
from bot.ui.kit.text import clip, dotted, lines, small
from bot.ui.kit.widgets import MENU_OPTIONS, Block, Button, Menu, Option, Panel
from bot.ui.screens.scenes.editor import excerpt
from bot.ui.screens.scenes.forms import new_button, require_prep
from bot.ui.screens.scenes.playing import THIS_SCENE
from rules.core.combat import lineup
from rules.core.scenes import library
from rules.core.scenes.library import PreparedScene
from rules.core.scenes.running import Running, running_in
from rules.core.scenes.script import Adventure
from rules.names import fold
from rules.text import counted

_A_PAGE = 20
# In "Set up a scene", the way to those for which it has no room.
THE_REST = "all"


def scene_name(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, library.named_scenes(library.prepared(scene.table))) * scene.sees_prep


def _marks(scene: Scene, adventure: Adventure, own: bool) -> dict[str, str]:
    led_to = {to for name, e in adventure.scenes.items() for _, to in e.links() if to != name}
    marks = {name: "nothing leads here" * (name not in led_to) for name in adventure.scenes}
    marks[adventure.first] = "the first"
    played = (e for e in scene.table.all(Running) if e.trail.own == own and e.stage != "over")
    return marks | {each.name: "being played" for each in played}


def listing(own: bool, leaf: int, scene: Scene) -> Panel:
    require_prep(scene)
    adventure, numbers = library.adventure_of(scene.table, own), library.numbers(scene.table, own)
    leaves = max(-(-len(numbers) // _A_PAGE), 1)
    leaf, marks = min(max(leaf, 0), leaves - 1), _marks(scene, adventure, own)
    rows, options = [], []
    for name in list(numbers)[leaf * _A_PAGE :][:_A_PAGE]:
        title = adventure.scenes[name].title
        called = name * (fold(name) != fold(title))
        rows.append(dotted([f"**{excerpt(title, 40)}**", excerpt(called, 25), marks[name]]))
        options.append(Option(title, str(numbers[name]), dotted([called, marks[name]])))
    turning = [
        *[Button("Earlier", ("scenes-page", int(own), leaf - 1))] * bool(leaf),
        *[Button("Later", ("scenes-page", int(own), leaf + 1))] * (leaf + 1 < leaves),
    ]
    if own:
        book = library.book_of(scene.table.game)
        row = [
            highlighted(new_button("New scene…")),
            *[Button("Export", ("scene-export",))] * bool(rows),
            *[Button("The game's adventure", ("scenes-page", 0, 0))] * bool(book.scenes),
        ]
    else:
        begin = Button("Begin", ("scene-start", 0, numbers.get(adventure.first, 0)), "primary")
        row = [*[begin] * bool(rows), Button("Your own scenes", SCENES.route)]
    count = counted(len(numbers), "scene") + f", page {leaf + 1} of {leaves}" * (leaves > 1)
    heading = [
        f"### {'Scenes' if own else clip(adventure.title, 100)}",
        small(f"{count}. Only the GM sees this.") * bool(rows),
    ]
    none = "None yet. Write one here, unseen, or bring some in with `/scene import`."
    importing = small("`/scene import` brings in scenes from a file.") * bool(own and rows)
    is_played = running_in(scene.table, scene.channel) is not None
    return Panel(
        [
            lines([*heading, *(rows or [none]), importing]),
            Menu("Open a scene" if own else "Look at a scene", ("scene-open", int(own)), options),
            Menu("Start a scene", ("scene-start", int(own)), options),
            row,
            [*turning, *[THIS_SCENE] * is_played, GM_TOOLS],
        ]
    )


def after_deleting(scene: Scene) -> Panel:
    return Panel(["🗑️ **The scene is deleted.**", [UNDO], *listing(True, 0, scene).blocks])


def tools_row(scene: Scene) -> list[Button]:
    """For GM tools."""
    if (running := running_in(scene.table, scene.channel)) is None:
        return [SCENES]
    following = Button("Next scene", ("scene-next", running.id))
    if not lineup.fight_in(scene.table, scene.channel):
        following = highlighted(following)
    return [*[following] * (running.stage == "next"), THIS_SCENE, SCENES]


def set_up_menu(scene: Scene) -> Block:
    """For GM tools, which is not always drawn with the campaign's scenes. It opens only a few."""
    book, room = library.book_of(scene.table.game).scenes, MENU_OPTIONS - 1
    ids = sorted(int(key) for kind, key in scene.stored if kind == PreparedScene.kind)
    newest = (scene.table.get(PreparedScene, e) for e in ids[-max(room - len(book), room // 2) :])
    options = [
        *(Option(each.script.title, f"1/{each.id}", each.name) for each in newest if each),
        *(
            Option(each.title, f"0/{place}", "From the game's adventure")
            for place, each in enumerate(book.values())
        ),
    ]
    rest = [Option("All scenes…", THE_REST, "To look before you start one")]
    offered = [*options[:room], *rest] if options else []
    return Menu("Set up a scene, and start it now", ("scene-pick",), offered)
