"""The GM's card for one prepared scene, and the page for each of its parts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, get_args

from bot.app.scene import Scene
from bot.ui.kit.menus import GM_TOOLS, SCENES, UNDO
from bot.ui.kit.text import bold, clip, dotted, escape, fit_lines, lines, small
from bot.ui.kit.widgets import MENU_OPTIONS, Block, Button, Menu, Option, Panel, Route
from bot.ui.screens.scenes.forms import new_button, prepared
from bot.ui.screens.scenes.parts import PARTS
from bot.ui.words.scenes import read_out
from rules.core.character import Side
from rules.core.maps.field import field_in
from rules.core.maps.layouts import LAYOUTS
from rules.core.maps.plans import reading_of
from rules.core.model import Value
from rules.core.scenes import library
from rules.core.scenes.library import PreparedMap, PreparedScene
from rules.core.scenes.running import Running
from rules.core.scenes.script import Adventure, Script
from rules.core.scenes.writing import boxes, checking
from rules.core.story import notes
from rules.refusal import Refusal
from rules.text import counted, listed, one_line, quoted

_TITLES = {key: each.title for key, each in PARTS.items()}
_TITLES |= {"map": "Map", "fight": "Fight", "next": "What comes next"}
_PAGES = ("handouts", "map", "npcs", "fight", "kit", "rolls", "awards", "choices", "next")
_SURPRISED = {
    "nobody": "Nobody is surprised",
    "party": "The party is surprised",
    "foes": "The foes are surprised",
}
_ENDINGS = {"": "Not an ending", "victory": "The end, in victory", "defeat": "The end, in defeat"}
# The keys that only a file can set.
_RARE = (
    *("lasts", "unarmed", "joins", "rest", "snap", "flight"),
    *("scaled", "flees", "arrival", "after", "judged", "once"),
)
# A menu's value can't be empty.
NONE = "none"
_MOST_TO_WRITE = 3


def excerpt(text: str, limit: int) -> str:
    """Cut before it is escaped, so that no mark is left open. That may double its length."""
    return clip(escape(clip(text, limit)), 2 * limit)


def _page_button(label: str, found: PreparedScene, page: str = "") -> Button:
    return Button(label, ("prep", found.id, page))


def _look_button(found: PreparedScene) -> Button:
    return Button("Look", ("scene-look", 1, found.id, 0))


def _way_back(found: PreparedScene) -> list[Button]:
    return [_page_button("Back to the scene", found), _look_button(found)]


def _heading(found: PreparedScene, page: str, about: str = "") -> str:
    return lines([f"### {_TITLES[page]}", small(dotted([escape(found.name), about]))])


def _map_name(scene: Scene, adventure: Adventure, key: str) -> str:
    """One that is borrowed says so, as a ready map may have much the same name."""
    book = library.book_of(scene.table.game)
    if found := adventure.maps.get(key) or book.maps.get(key):
        size = f"A map of {found.floor.width}×{found.floor.height}" if found.floor else key
        name = found.name or (found.floor and found.floor.name) or size
        return name if key in adventure.maps else f"{name} (from the game's adventure)"
    return LAYOUTS[key].name if key in LAYOUTS else key


def summaries(scene: Scene, adventure: Adventure, script: Script) -> dict[str, str]:
    """For each page, what the scene has there, as plain text."""
    templates = library.templates(scene.table)
    found = {
        key: listed(ui.described(each, templates)[0] for each in getattr(script, key))
        for key, ui in PARTS.items()
    }
    fog = "with fog" if script.fog else "with no fog"
    found["map"] = script.map and f"{_map_name(scene, adventure, script.map)}, {fog}"
    if script.kit and script.prize:
        found["kit"] = f"If it goes well, {found['kit']}"
    found["fight"] = f"Yes. {_SURPRISED[script.surprised]}" * script.fight
    found["next"] = dotted(
        [
            script.next,
            script.failure and f"if it goes badly, {script.failure}",
            _ENDINGS[script.ending] * bool(script.ending),
        ]
    )
    return {page: found[page] for page in _PAGES}


def summary_rows(summary: dict[str, str]) -> str:
    return lines(f"**{_TITLES[key]}:** {excerpt(e, 80)}" for key, e in summary.items() if e)


def _page_of(key: str) -> str:
    return key if key in _TITLES else "next"


def _to_write(adventure: Adventure, name: str, unwritten: Sequence[str]) -> list[Block]:
    if not unwritten:
        return []
    near = next(
        filter(None, (checking.another_scene_like(adventure, name, e) for e in unwritten)), ""
    )
    names = listed(map(quoted, unwritten), most=_MOST_TO_WRITE + 1)
    # Names that a route can't hold all share one.
    buttons = {e.route: e for e in (new_button(f"Write {to}…", to) for to in unwritten)}
    return [
        f"✏️ **Still to write:** {excerpt(f'{names}.{near}', 150)}",
        list(buttons.values())[:_MOST_TO_WRITE],
    ]


def _faults(scene: Scene, found: PreparedScene, page: str = "") -> list[Block]:
    """What is wrong, and then the scenes that it names and that are not there yet."""
    adventure = library.prepared(scene.table)
    every = checking.faults_in(scene.table, adventure, found.name)
    faults = [each for each in every if page in ("", _page_of(each.key))]
    rows = [
        f"❗ **{_TITLES[_page_of(each.key)]}:** {excerpt(each.why, 200)}"
        for each in faults
        if not each.unwritten
    ]
    unwritten = list(dict.fromkeys(each.unwritten for each in faults if each.unwritten))
    return [fit_lines(list(dict.fromkeys(rows)), 600), *_to_write(adventure, found.name, unwritten)]


def _from_its_file(item: Value) -> str:
    fields = type(item).model_fields
    keys = [key for key in _RARE if key in fields and getattr(item, key) != fields[key].default]
    return small(f"Kept from its file: {listed(f'`{key}`' for key in keys)}.") * bool(keys)


def card(named: str | int, scene: Scene, news: str = "") -> Panel:
    found, table = prepared(scene, named), scene.table
    script, adventure = found.script, library.prepared(table)
    summary = summaries(scene, adventure, script)
    pages = [
        Option(_TITLES[page], page, each or "None yet")
        for page, each in summary.items()
        if page != "map" or script.map or not table.game.maps.refusal
    ]
    is_played = any(e.trail.own and e.name == found.name for e in table.all(Running))
    heading = [
        news,
        f"### 🎬 {escape(script.title)}",
        small(f"{escape(found.name)} · Only the GM sees this."),
        small("It is being played. Changes show when it is next started.") * is_played,
    ]
    return Panel(
        [
            lines(heading),
            *_faults(scene, found),
            clip(read_out(clip(script.text, 400)), 450) or "It has no text to read out.",
            script.notes and f"**GM's notes:** {excerpt(one_line(script.notes), 120)}",
            lines([summary_rows(summary), _from_its_file(script)]),
            [
                Button("Start", ("scene-start", 1, found.id), "primary"),
                _look_button(found),
                Button("Text and notes…", ("prep-form", found.id, "words", "")),
            ],
            Menu("Add or change", ("prep", found.id), pages),
            [
                Button("Rename…", ("prep-rename-form", found.id)),
                Button("Delete", ("prep-delete", found.id), "danger"),
                SCENES,
                GM_TOOLS,
            ],
        ]
    )


def saved(name: str, scene: Scene) -> Panel:
    return card(name, scene, small("✓ Saved. `/undo` takes that back."))


def copied(number: int, scene: Scene) -> Panel:
    stays = "The map and its NPCs stay here too, until `/map close` and `/npc remove`."
    return card(number, scene, small(f"✓ Copied. {stays}"))


def _set_menu(title: str, route: Route, labels: dict[str, str], value: str) -> Menu:
    options = [Option(label, key or NONE, chosen=key == value) for key, label in labels.items()]
    return Menu(title, route, options)


def _link_menu(
    scene: Scene, found: PreparedScene, title: str, route: Route, to: str, nowhere: bool = True
) -> Menu:
    """As many as fit of those written nearest to this one. Any other can be typed."""
    every = scene.table.all(PreparedScene)
    here = next(place for place, each in enumerate(every) if each is found)
    nearest = sorted(enumerate(every), key=lambda e: (e[1].name != to, abs(e[0] - here)))
    options = [
        Option(f"{title}: {each.name}", str(each.id), each.script.title, each.name == to)
        for _, each in sorted(nearest[: MENU_OPTIONS - 1], key=lambda each: each[0])
    ]
    return Menu(title, route, [*[Option(f"{title}: no scene", "0")] * nowhere, *options])


def _template_menu(scene: Scene, found: PreparedScene) -> Menu:
    """The campaign's own come first, and the newest of those. Any other can be typed."""
    known, usual = library.templates(scene.table), scene.table.game.sheets.foes
    keys = [*(e for e in reversed(known) if known[e].blurb and e not in usual), *usual, *known]
    options = [Option(known[key].title, key, known[key].blurb) for key in dict.fromkeys(keys)]
    return Menu("Add from a template", ("prep-set", found.id, "npcs", "", "monster"), options)


def _row(called: str, details: str, limit: int) -> str:
    return lines([bold(called), details and small(excerpt(details, limit))])


def _kit_timing(found: PreparedScene) -> list[Block]:
    script, route = found.script, ("prep-set", found.id, "", "", "prize")
    if not script.prize:
        return [
            "**It appears as the scene opens,** before any roll or fight.",
            [Button("Make it a prize for success", (*route, 1))],
        ]
    idle = small("With no roll or fight, that is at once.") * (not (script.rolls or script.fight))
    return [
        lines(["**It appears once the scene has gone well.**", idle]),
        [Button("Offer it at the start", (*route, 0))],
    ]


def _list_page(scene: Scene, found: PreparedScene, part: str) -> list[Block]:
    ui, items, templates = PARTS[part], getattr(found.script, part), library.templates(scene.table)
    described = {boxes.tag_of(n, e): ui.described(e, templates) for n, e in enumerate(items)}
    options = [Option(called, tag, details) for tag, (called, details) in described.items()]
    adding: list[Block] = [small(f"A scene holds {len(items)} at most.")]
    if len(items) < boxes.most_of(part):
        row = [Button("Add…", ("prep-form", found.id, part, ""), "primary")]
        row += [Button("From a note", ("prep-notes", found.id, 0))] * (part == "handouts")
        adding = [_template_menu(scene, found), row] if part == "npcs" else [row]
    is_skipped = part == "choices" and found.script.next
    return [
        ui.about,
        small("While it has a next scene, they are not offered.") * bool(is_skipped),
        lines(_row(*each, 60) for each in described.values()),
        Menu("Change or remove one", ("prep-item", found.id, part), options),
        *adding,
        *(_kit_timing(found) if part == "kit" else []),
    ]


def _own_maps(scene: Scene, adventure: Adventure, current: str) -> Iterator[Option]:
    for each in reversed(scene.table.all(PreparedMap)):
        users = listed(name for name, script in adventure.scenes.items() if script.map == each.name)
        name = _map_name(scene, adventure, each.name) + f" (in {users})" * bool(users)
        yield Option(name, str(each.id), chosen=each.name == current)


def _where_used(book: Adventure, key: str) -> str:
    titles = listed((each.title for each in book.scenes.values() if each.map == key), most=2)
    return titles and f"Drawn for {titles}"


def _menus(title: str, route: Route, options: Sequence[Option]) -> Iterator[Menu]:
    """One for each 25, told apart by their routes."""
    for number, start in enumerate(range(0, len(options), MENU_OPTIONS)):
        more = ", continued" * bool(number)
        yield Menu(title + more, (*route, number), options[start : start + MENU_OPTIONS])


def _map_page(scene: Scene, found: PreparedScene) -> list[Block]:
    table, script, adventure = scene.table, found.script, library.prepared(scene.table)
    none = [Button("No map", ("prep-layout", found.id, 0, NONE))] * bool(script.map)
    if table.game.maps.refusal:
        return [escape(table.game.maps.refusal), none]
    remarks: Sequence[str] = ()
    if (own := adventure.maps.get(script.map)) and own.plan:
        with suppress(Refusal):
            remarks = reading_of(own.plan).remarks
    book = library.book_of(table.game)
    ready = [
        Option(
            _map_name(scene, adventure, key),
            key,
            LAYOUTS[key].blurb if key in LAYOUTS else _where_used(book, key),
            key == script.map,
        )
        for key in dict.fromkeys([*LAYOUTS, *book.maps])
        if key not in adventure.maps
    ]
    fog = Button(
        f"Turn fog {'off' if script.fog else 'on'}",
        ("prep-set", found.id, "", "", "fog", int(not script.fog)),
    )
    here = [Button("The map that is out here now", ("prep-map-here", found.id))]
    return [
        escape(summaries(scene, adventure, script)["map"]) or "It has no map.",
        lines(f"❗ {escape(each)}" for each in remarks),
        small("For a Universal VTT export, a picture or a plan, use `/scene edit` with `file`."),
        *_menus("A ready map", ("prep-layout", found.id), ready),
        *_menus("One of yours", ("prep-map", found.id), [*_own_maps(scene, adventure, script.map)]),
        [
            Button("Type a plan…", ("prep-plan-form", found.id)),
            *here * bool(field_in(table, scene.channel)),
        ],
        [*[fog] * bool(script.map), *none],
    ]


def _fight_page(scene: Scene, found: PreparedScene) -> list[Block]:
    script, route = found.script, ("prep-set", found.id, "", "")
    switch = Button(
        "No fight" if script.fight else "Make it a fight", (*route, "fight", int(not script.fight))
    )
    surprise = _set_menu("Who is surprised", (*route, "surprised"), _SURPRISED, script.surprised)
    return [
        f"**It is {'a' if script.fight else 'not a'} fight.**",
        small("A fight starts by itself after any rolls, without hidden NPCs or bystanders."),
        *[surprise] * script.fight,
        [switch, _page_button("NPCs", found, "npcs")],
    ]


def _next_page(scene: Scene, found: PreparedScene) -> list[Block]:
    script, route = found.script, ("prep-link", found.id, "", "")
    usual = "its choices" if script.choices else "no scene"
    rows = [
        f"**If it goes well:** {escape(script.next) or usual}",
        f"**If it goes badly:** {escape(script.failure) or 'the same, unless a fight is lost'}",
        small("Its fight decides how it went, or else its last roll."),
    ]
    return [
        lines(rows),
        _link_menu(scene, found, "If it goes well", (*route, "next"), script.next),
        _link_menu(scene, found, "If it goes badly", (*route, "failure"), script.failure),
        _set_menu("Ending", ("prep-set", found.id, "", "", "ending"), _ENDINGS, script.ending),
        [Button("Type a name…", ("prep-form", found.id, "links", ""))],
    ]


_OWN_PAGES: dict[str, Callable[[Scene, PreparedScene], list[Block]]] = {
    "map": _map_page,
    "fight": _fight_page,
    "next": _next_page,
}


def page(number: int, which: str, scene: Scene, remarks: Sequence[str] = ()) -> Panel:
    if which not in _PAGES:
        return card(number, scene)
    found = prepared(scene, number)
    body = _list_page(scene, found, which) if which in PARTS else _OWN_PAGES[which](scene, found)
    warnings = [lines(f"❗ {escape(each)}" for each in remarks), *_faults(scene, found, which)]
    return Panel([_heading(found, which), *warnings, *body, _way_back(found)])


def _item_controls(
    scene: Scene, found: PreparedScene, part: str, tag: str, item: Any
) -> tuple[list[Menu], list[Button]]:
    """For what its form has no box for, or is easier picked."""
    setting, linking = ("prep-set", found.id, part, tag), ("prep-link", found.id, part, tag)
    if part == "npcs":
        sides = {each: each.capitalize() for each in get_args(Side)}
        label = "Don't hide them" if item.start_hidden else "Hide them"
        hiding = Button(label, (*setting, "hidden", int(not item.start_hidden)))
        return [_set_menu("Side", (*setting, "side"), sides, item.side)], [hiding]
    if part == "choices":
        to = _link_menu(scene, found, "Leads to", (*linking, "to"), item.to, nowhere=False)
        failure = _link_menu(scene, found, "If it fails", (*linking, "failure"), item.failure)
        return [to, *[failure] * bool(item.roll or item.failure)], []
    outcomes = Button("What to read out…", ("prep-form", found.id, "outcomes", tag))
    return [], [outcomes] * (part == "rolls")


def _item_page(scene: Scene, found: PreparedScene, part: str, place: int) -> Panel:
    item = (items := getattr(found.script, part))[place]
    tag = boxes.tag_of(place % len(items), item)
    menus, more = _item_controls(scene, found, part, tag, item)
    outcomes = [(key, getattr(item, key, "")) for key in ("passed", "failed")]
    rows = [
        _row(*PARTS[part].described(item, library.templates(scene.table)), 500),
        *(f"**If {key}:** {excerpt(one_line(text), 200)}" for key, text in outcomes if text),
        _from_its_file(item),
    ]
    edit = Button("Change…", ("prep-form", found.id, part, tag), "primary")
    remove = Button("Remove", ("prep-remove", found.id, part, tag), "danger")
    return Panel(
        [
            _heading(found, part, f"{place % len(items) + 1} of {len(items)}"),
            *_faults(scene, found, part),
            lines(rows),
            *menus,
            [edit, *more, remove],
            [_page_button(_TITLES[part], found, part), *_way_back(found)],
        ]
    )


def item_page(number: int, part: str, tag: str, scene: Scene) -> Panel:
    found = prepared(scene, number)
    return _item_page(scene, found, part, boxes.place_of(found.script, part, tag))


def after_edit(number: int, part: str, tag: str, keys: Sequence[str], scene: Scene) -> Panel:
    """The page on which those keys were set."""
    if part:
        place = int(tag.partition(".")[0]) if tag else -1
        return _item_page(scene, prepared(scene, number), part, place)
    pages = {"fog": "map", "prize": "kit", "fight": "fight", "surprised": "fight"}
    pages |= dict.fromkeys(("next", "failure", "ending"), "next")
    return page(number, next((pages[key] for key in keys if key in pages), ""), scene)


def after_removal(number: int, part: str, scene: Scene) -> Panel:
    *blocks, _ = page(number, part, scene).blocks
    return Panel([*blocks, [*_way_back(prepared(scene, number)), UNDO]])


def notes_page(number: int, leaf: int, scene: Scene) -> Panel:
    found = prepared(scene, number)
    # Those that the party has not got come first, and the newest of them.
    every = sorted(
        notes.readable(scene.table, scene.user), key=lambda e: (e.seen_by == "party", -e.id)
    )
    start = max(leaf, 0) * MENU_OPTIONS
    options = [Option(e.title, str(e.id), one_line(e.text)) for e in every[start:][:MENU_OPTIONS]]
    turning = [
        *[Button("Earlier", ("prep-notes", number, leaf - 1))] * bool(start),
        *[Button("More", ("prep-notes", number, leaf + 1))] * (len(every) > start + MENU_OPTIONS),
    ]
    about = f"You have {counted(len(every), 'note')}. A handout is a copy of one's title and text."
    return Panel(
        [
            _heading(found, "handouts"),
            about,
            Menu("Copy a note", ("prep-note", number), options),
            [*turning, _page_button("Handouts", found, "handouts")],
        ]
    )
