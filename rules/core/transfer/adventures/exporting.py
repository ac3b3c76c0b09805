"""Gathering an adventure, with all that its scenes need, for its file."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from rules.core.characters.npcs import SavedTemplate, foes
from rules.core.game import Game
from rules.core.play import only_the_gm
from rules.core.scenes import library
from rules.core.scenes.script import Adventure, Monster, Script
from rules.core.table import Table
from rules.core.transfer import toml_text
from rules.core.transfer.adventures.storing import FORMAT
from rules.core.visibility import may_see_prep
from rules.refusal import Refusal

_CRIB = """\
A Heropool adventure. Edit it, then use /scene import. A line that starts with # is skipped.
A scene with the commonest keys, all of them optional:

[scenes.gate]
title = "The gate"
text = \"""Read out. Three quotes allow "speech" and several lines.\"""
notes = "For the GM alone."
npcs = [{{ monster = "{monster}", count = 2 }}]
fight = true
rolls = [{{ name = "Get over it", ways = "{roll}", goal = 2 }}]
kit = ["Rope"]
prize = true  # The kit comes only once the scene has gone well.
choices = [{{ label = "Go in", to = "yard" }}]  # Or, with no vote: next = "yard"
failure = "cells"  # Where a lost fight leads or, with no fight, a failed roll.

Heropool's docs/adventures.md has every key."""


def _crib(game: Game[Any]) -> str:
    text = _CRIB.format(monster=next(iter(game.sheets.foes)), roll=game.adventures.example_roll)
    return "".join(f"# {row}".rstrip() + "\n" for row in text.splitlines())


def chosen(table: Table[Any], user: int, own: bool) -> Adventure:
    if not may_see_prep(table, user):
        raise only_the_gm(table, "export an adventure, as it holds every secret")
    if (adventure := library.adventure_of(table, own)).scenes:
        return adventure
    if not own:
        raise Refusal("This game comes with no adventure. /scene save writes a scene of your own.")
    book = " With adventure:game's, you get the game's to adapt." * table.game.adventures.has_book
    raise Refusal(f"You have prepared no scene. /scene save writes one.{book}")


def pictures_of(adventure: Adventure) -> set[str]:
    return {each.floor.picture for each in adventure.maps.values() if each.floor} - {""}


def with_whole_names(table: Table[Any], script: Script) -> Script:
    """A short name for a template may mean another in the next campaign."""
    known, book = foes(table), library.book_of(table.game).monsters
    groups = list(script.npcs)
    for number, group in enumerate(groups):
        if group.monster not in known and group.monster not in book:
            with suppress(Refusal):
                whole = library.monster_named(table, group.monster)
                groups[number] = group.model_copy(update={"monster": whole})
    return script.model_copy(update={"npcs": tuple(groups)})


def _terms(script: Script) -> Iterator[str]:
    """Whatever in it may name home-made gear or a skill."""
    yield from (each.item for each in script.kit)
    yield from (way.roll for each in script.rolls for way in each.ways)
    yield from (each.roll for each in script.choices)
    yield from (each.arrival.roll for each in script.npcs if each.arrival)
    yield from (each.field for each in script.awards)


def _self_contained(table: Table[Any], adventure: Adventure) -> Adventure:
    scenes = {name: with_whole_names(table, each) for name, each in adventure.scenes.items()}
    named = {group.monster for each in scenes.values() for group in each.npcs}
    saved = [each for each in table.all(SavedTemplate) if each.name in named]
    sheets = [table.game.sheets.sheet.model_validate(each.sheet) for each in saved]
    monsters = {
        each.name: Monster(
            name=each.copy_name or each.name, unique=each.unique, sheet=toml_text.lean(sheet)
        )
        for each, sheet in zip(saved, sheets, strict=True)
    }
    terms = [term for each in scenes.values() for term in _terms(each) if term]
    rules = table.game.adventures
    needed = rules.homemade_for(table, sheets, terms)
    gear = {name: each for name, each in rules.homemade(table).items() if name in needed}
    start = adventure.start * (adventure.start in scenes)
    return adventure.model_copy(
        update={"scenes": scenes, "monsters": monsters, "gear": gear, "start": start}
    )


def _shortened(scene: dict[str, Any]) -> None:
    """Where a text may stand for a table, and one for a list."""

    def short(tables: list[dict[str, Any]], key: str) -> list[Any]:
        return [each[key] for each in tables] if all(len(e) == 1 for e in tables) else tables

    for key, only in (("kit", "item"), ("awards", "reason")):
        if key in scene:
            scene[key] = short(scene[key], only)
    lists = [(each, "at") for each in scene.get("npcs", ())]
    for check in scene.get("rolls", ()):
        check["ways"] = short(check["ways"], "roll")
        lists.append((check, "ways"))
    for holder, key in lists:
        if len(given := holder.get(key, ())) == 1 and isinstance(given[0], str):
            holder[key] = given[0]


def file_of(table: Table[Any], user: int, own: bool, pictures: Mapping[str, bytes]) -> str:
    """A map whose picture is not among `pictures` goes without."""
    adventure = chosen(table, user, own)
    fields = toml_text.lean(_self_contained(table, adventure) if own else adventure)
    for scene in fields["scenes"].values():
        _shortened(scene)
    for floor in (each.get("floor", {}) for each in fields.get("maps", {}).values()):
        if floor.get("picture") not in pictures:
            floor.pop("picture", None)
    if pictures:
        fields["pictures"] = {key: b64encode(data).decode() for key, data in pictures.items()}
    return f"{_crib(table.game)}\n{toml_text.written(fields, FORMAT)}"
