"""A scene as the players would get it, shown to the GM alone before it starts."""

from typing import Any

from bot.app.maps import Mapped
from bot.app.scene import Scene
from bot.ui.kit.menus import GM_TOOLS
from bot.ui.kit.text import dotted, escape, lines, pages, small
from bot.ui.kit.widgets import Block, Button, Panel
from bot.ui.kit.wording import markdown, words
from bot.ui.screens import maps
from bot.ui.screens.scenes import editor
from bot.ui.screens.scenes.forms import require_prep
from bot.ui.screens.scenes.parts import PARTS
from bot.ui.words.scenes import read_out
from rules.core.combat import lineup
from rules.core.maps.field import field_in
from rules.core.maps.view import View, view_of
from rules.core.scenes import flow, library, staging
from rules.core.scenes.running import Trail
from rules.core.scenes.script import Adventure, Script
from rules.core.table import Table
from rules.refusal import Refusal

_PAGE_LENGTH, _NO_CHANNEL = 2600, 0


def _rehearsed(scene: Scene, own: bool, name: str) -> tuple[Table[Any], int]:
    """Away from a fight that is on here, as starting the scene would end that."""
    channel = _NO_CHANNEL if lineup.fight_in(scene.table, scene.channel) else scene.channel
    return flow.rehearse(scene.table, channel, Trail(own=own), name), channel


def _map(found: Mapped, own: bool, name: str, sees_all: bool) -> tuple[list[Block], View | None]:
    try:
        field = field_in(*_rehearsed(found.scene, own, name))
    except Refusal as refusal:
        return [f"❗ **It can't start yet.** {editor.excerpt(str(refusal), 250)}"], None
    if field is None:
        return [], None
    view = view_of(field, sees_all)
    whose = "The map as you will see it." if sees_all else "The map as the party will see it."
    return [
        maps.picture(view, found.pictures, whole=True),
        small(whose),
        maps.listing(view, 600),
    ], view


def _in_full(script: Script, part: str) -> str:
    described = (PARTS[part].described(each, {}) for each in getattr(script, part))
    rows = [f"- {escape(dotted(each))}" for each in described]
    return lines([f"**{PARTS[part].title}:**", *rows]) * bool(rows)


def _text(scene: Scene, adventure: Adventure, script: Script) -> list[str]:
    posted = [
        flow.SceneBegan(title=script.title, text=script.text),
        *(staging.HandedOut(title=each.title, text=each.text) for each in script.handouts),
    ]
    rest = editor.summaries(scene, adventure, script) | {"handouts": ""}
    in_full = {part: _in_full(script, part) for part in ("rolls", "choices")}
    rows = [
        markdown([words(each) for each in posted]),
        "### For the GM" * bool(script.notes or any(rest.values())),
        *(in_full.get(key) or editor.summary_rows({key: each}) for key, each in rest.items()),
        read_out(script.notes),
    ]
    return pages(lines(rows), _PAGE_LENGTH)


def look(own: bool, number: int, leaf: int, sees_all: bool, found: Mapped) -> Panel:
    require_prep(scene := found.scene)
    adventure = library.adventure_of(scene.table, own)
    name = library.scene_numbered(scene.table, own, number)
    text = _text(scene, adventure, adventure.scenes[name])
    leaf = min(max(leaf, 0), len(text) - 1)
    drawn, view = ([], None) if leaf else _map(found, own, name, sees_all)
    route = ("scene-look", int(own), number)
    other = Button("GM's view", (*route, 0))
    if sees_all:
        other = Button("Party's view", ("scene-look-party", int(own), number))
    turning = [
        *[Button("Back", (*route, leaf - 1))] * bool(leaf),
        *[Button("Read on", (*route, leaf + 1))] * (leaf + 1 < len(text)),
    ]
    of = f" Page {leaf + 1} of {len(text)}." * (len(text) > 1)
    return Panel(
        [
            small(f"A look at {escape(name)}. Nothing has been posted.{of}"),
            text[leaf],
            *drawn,
            [*turning, *[other] * bool(view)],
            [
                Button("Start", ("scene-start", int(own), number), "primary"),
                *[Button("Edit", ("prep", number, ""))] * own,
                Button("Scenes", ("scenes-page", int(own), 0)),
                GM_TOOLS,
            ],
        ]
    )
