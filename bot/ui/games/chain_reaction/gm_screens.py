"""The GM's part of the scenario: starting it, what the PEFs hide, and replacing tables."""

from bot.app.scene import Scene
from bot.ui.games.chain_reaction.words.table import COMPANY, DISCS, MAP
from bot.ui.kit.autocomplete import Filled, words
from bot.ui.kit.menus import MY_TURN
from bot.ui.kit.text import escape, lines, small
from bot.ui.kit.widgets import Block, Button, Field, Form, Menu, Option, Panel
from rules.chain_reaction.combat import pefs
from rules.chain_reaction.fight import COLOURS
from rules.chain_reaction.stand_ins import STAND_INS, chart
from rules.core.characters import npcs
from rules.core.combat import lineup
from rules.names import find_word
from rules.refusal import Refusal

_BACK = Button("GM tools", ("gm",))


def tools(scene: Scene) -> list[Block]:
    start = Button("Start the scenario", ("cr-start",), "success")
    first = [MAP] if lineup.fight_in(scene.table, scene.channel) else [start, COMPANY]
    return [
        [*first, Button("PEF forces", ("cr-forces",)), Button("Tables", ("cr-table", "Terrain"))]
    ]


def forces(scene: Scene) -> Panel:
    if not scene.sees_prep:
        raise Refusal("What a PEF hides is the GM's secret. Get sight of it to find out.")
    foes = npcs.foes(scene.table)
    options = [Option(each.title, key, each.blurb) for key, each in foes.items()]
    blocks: list[Block] = ["### What the PEFs hide"]
    clear = []
    for colour in COLOURS:
        force = ", ".join(escape(each.name) for each in pefs.prepared(scene.table, colour))
        blocks += [
            f"{DISCS[colour]} **{colour.capitalize()}:** {force or 'rolled when it is seen'}",
            Menu(f"Add to {colour}", ("cr-force", colour), options),
        ]
        clear += [Button(f"Clear {colour}", ("cr-force", colour, ""))] * bool(force)
    return Panel([*blocks, [*clear, _BACK]])


def tables(typed: str, row: str, scene: Scene) -> Panel:
    """Anyone may read them. The GM picks a row, and then its result."""
    title = find_word(typed or "Terrain", STAND_INS, "table")
    stand_in, own = STAND_INS[title], chart(scene.table, title)
    row = row and find_word(row, own.rows, "row")
    rows = [
        f"{name}: **{result}** ({'stand-in' if own.is_stand_in(name) else 'your own'})"
        for name, result in own.rows.items()
    ]
    why = "The scenario leaves this to the base game. A stand-in is ours, not the official table."
    every = [Option(name, name, each.about, name == title) for name, each in STAND_INS.items()]
    blocks: list[Block] = [
        lines([f"### {title}", f"{stand_in.about}.", *rows, small(why)]),
        Menu("Table", ("cr-table",), every),
    ]
    if not scene.is_gm:
        return Panel([*blocks, [MY_TURN]])
    picks = [Option(f"Replace: {name}", name, chosen=name == row) for name in own.rows]
    results = [Option(each, each) for each in stand_in.results if row]
    typing = Button(f"Type figures for {row}…", ("cr-figures", title, row), "primary")
    restore = Button("Back to the stand-in", ("cr-restore", title))
    return Panel(
        [
            *blocks,
            Menu("Replace a row", ("cr-row", title), picks),
            Menu(f"New result for {row}", ("cr-result", title, row), results),
            [*[typing] * bool(row and not results), *[restore] * bool(own.replaced), _BACK],
        ]
    )


def figures_form(title: str, row: str, scene: Scene) -> Form:
    now = chart(scene.table, title)[row]
    return Form(row, ("cr-typed", title, row), [Field("result", "Range/Targets/Impact", value=now)])


def table_title(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return words(typed, STAND_INS)
