"""The Rules screen, which everyone may read and the GM may change, and its presets."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.app.scene import Scene
from bot.ui.games.freeform import rule_words
from bot.ui.games.freeform.rule_words import RULES
from bot.ui.kit.autocomplete import Filled, words
from bot.ui.kit.menus import require_manager, way_home
from bot.ui.kit.text import bold, clip, escape, file_name, length, lines, small
from bot.ui.kit.widgets import MENU_OPTIONS, Attachment, Block, Button, Menu, Note, Option, Panel
from rules.core.visibility import may_see_prep
from rules.freeform.definition import Definition, definition_of
from rules.freeform.writing.files import PRESETS, file_of
from rules.names import find_word, fold
from rules.refusal import Refusal

_PAGE_LENGTH, _ENTRY_LENGTH = 2400, 1800
_PRESETS = Button("Presets", ("ff-presets",))
_EXPORT = Button("Export", ("ff-export",))


class _Part(NamedTuple):
    title: str
    one: str
    if_none: str


_PARTS = {
    "fields": _Part("Sheet", "a field", "The sheet has no fields yet."),
    "rolls": _Part("Rolls", "a roll", "No roll has a name yet. Any dice work: `/roll 2d6+1`."),
    "actions": _Part(
        "Fights", "an action", "With no actions, people say what they do and the GM rules."
    ),
    "heroes": _Part(
        "Heroes", "a ready hero", "There is no ready hero, but anyone can fill in a sheet."
    ),
}


def _entries(rules: Definition, part: str) -> list[tuple[str, str]]:
    """Each one's name and Markdown."""
    if part == "fields":
        return [(each.name, rule_words.field_words(each)) for each in rules.fields]
    if part == "rolls":
        return [(each.name, rule_words.roll_words(each)) for each in rules.rolls]
    if part == "actions":
        return [(each.name, rule_words.action_words(each)) for each in rules.actions]
    return [(e.name, bold(e.name) + f": {escape(e.blurb)}" * bool(e.blurb)) for e in rules.heroes]


def _pages(entries: Sequence[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
    page: list[tuple[str, str]] = []
    for name, text in ((name, clip(text, _ENTRY_LENGTH)) for name, text in entries):
        used = sum(length(each) + 1 for _, each in page)
        if len(page) == MENU_OPTIONS or used + length(text) > _PAGE_LENGTH:
            yield page
            page = []
        page.append((name, text))
    yield page


def _controls(part: str, names: Sequence[str]) -> list[Block]:
    one, options = _PARTS[part].one, [Option(name, fold(name)) for name in names]
    return [
        [
            Button(f"Add {one}…", ("ff-form", part, ""), "primary"),
            *[Button("Initiative and damage…", ("ff-fight-form",))] * (part == "actions"),
        ],
        Menu(f"Change {one}…", ("ff-form", part), options),
        Menu(f"Remove {one}", ("ff-remove", part), options),
    ]


def rules_panel(part: str, number: int, scene: Scene) -> Panel:
    if part not in _PARTS:
        raise Refusal("That button is out of date. /freeform rules opens the screen again.")
    rules = definition_of(scene.table)
    if scene.manages and rules == Definition() and (part, number) == ("fields", 0):
        return presets_panel(scene)
    pages = list(_pages(_entries(rules, part)))
    page = pages[number := min(max(number, 0), len(pages) - 1)]
    turns = [("Earlier", number - 1), ("Later", number + 1)]
    return Panel(
        [
            f"### Rules · {_PARTS[part].title}",
            rule_words.fight_words(rules.fight) * (part == "actions"),
            lines(text for _, text in page) or _PARTS[part].if_none,
            [Button(label, ("ff-rules", part, n)) for label, n in turns if 0 <= n < len(pages)],
            *(_controls(part, [name for name, _ in page]) if scene.manages else ()),
            [Button(e.title, ("ff-rules", key, 0)) for key, e in _PARTS.items() if key != part],
            [*[_PRESETS] * scene.manages, _EXPORT, *way_home(scene)],
        ]
    )


def page_with(part: str, name: str, scene: Scene) -> Panel:
    pages = enumerate(_pages(_entries(definition_of(scene.table), part)))
    found = (number for number, page in pages for each, _ in page if fold(each) == fold(name))
    return rules_panel(part, next(found, 0), scene)


def field_name(scene: Scene, typed: str, filled: Filled) -> list[str]:
    """What was typed comes first, as it may be a new one."""
    known = (each.name for each in definition_of(scene.table).fields)
    return [typed.strip(), *words(typed, known)]


def presets_panel(scene: Scene) -> Panel:
    require_manager(scene)
    has_rules = definition_of(scene.table) != Definition()
    takes = [
        Button(title, ("ff-replace", key))
        if has_rules
        else Button(title, ("ff-preset", key, 0), "primary")
        for key, (title, _) in PRESETS.items()
    ]
    own = RULES if has_rules else Button("Make my own…", ("ff-form", "fields", ""))
    return Panel(
        [
            "### Presets\nEach has a sheet, rolls, fights, heroes and foes, all yours to change.",
            lines(f"{bold(title)}: {about}" for title, about in PRESETS.values()),
            takes,
            small("`/freeform import` reads rules from a file."),
            [own, *way_home(scene)],
        ]
    )


def ask_to_replace(preset: str, scene: Scene) -> Panel:
    require_manager(scene)
    title, _ = PRESETS[find_word(preset, PRESETS, "preset")]
    return Panel(
        [
            f"### Replace your rules with {title}?",
            "Sheets keep their values. **Export** first, to have a copy of the rules as they are.",
            [Button("Replace them", ("ff-preset", preset, 1), "danger"), _EXPORT, RULES],
        ]
    )


def exported(scene: Scene) -> Note:
    with_foes = may_see_prep(scene.table, scene.user)
    data = file_of(scene.table, with_foes).encode()
    text = [
        f"📤 The rules of {bold(scene.campaign.name)}" + ", with its saved NPCs" * with_foes + ".",
        small("Save the file, as this message won't last. `/freeform import` reads it."),
    ]
    return Note(
        lines(text), files=[Attachment(f"{file_name(scene.campaign.name)}.rules.toml", data)]
    )
