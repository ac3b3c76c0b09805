"""Where scenes come from: the game's own adventure, and what a campaign's GM has prepared."""

from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar, Self

from rules.core.character import Template
from rules.core.characters.npcs import foes
from rules.core.game import Game
from rules.core.maps.layouts import LAYOUTS, layout_called
from rules.core.maps.plans import read_plan
from rules.core.maps.state import Floor
from rules.core.marks import UserId
from rules.core.model import Numbered
from rules.core.scenes.script import Adventure, Key, Monster, Name, Prose, SceneMap, Script
from rules.core.story.notes import Note
from rules.core.table import Table
from rules.core.visibility import may_see_prep
from rules.data_files import load
from rules.names import Named, find, fold
from rules.refusal import Refusal

GONE = "That scene is gone. /scene list shows what there is."


class Prep(Numbered):
    """It is the GM's to see, and is forgotten with whoever wrote it."""

    writer: UserId | None = None

    @property
    def written_by(self) -> int | None:
        return self.writer

    def exported(self, user: int, table: Table[Any]) -> Self | None:
        return self if may_see_prep(table, user) else None


class PreparedScene(Prep):
    kind: ClassVar[str] = "scene"

    # What other scenes call it.
    name: Key
    script: Script


class PreparedMap(Prep):
    kind: ClassVar[str] = "scene-map"

    name: Key
    map: SceneMap


class Cover(Prep):
    """What the last adventure to be imported said of itself. A campaign has one at most."""

    kind: ClassVar[str] = "scene-cover"

    title: Name
    blurb: Prose = ""
    start: Key = ""
    rests: int = Adventure.model_fields["rests"].default


PREP = (PreparedScene.kind, PreparedMap.kind, Cover.kind)
# What a move must take off the shelf to open a scene, whose handouts become notes.
TO_OPEN = (*PREP, Note.kind)


@cache
def book_of(game: Game[Any]) -> Adventure:
    """The adventure that comes with a game. Some have no scenes."""
    if not game.adventures.has_book:
        return Adventure(title=game.title, game=game.key)
    return load(game.package, "adventure", Adventure)


def prepared(table: Table[Any]) -> Adventure:
    """Its monsters and gear are the campaign's saved templates and home-made gear."""
    cover = next(iter(table.all(Cover)), None) or Cover(id=0, title="Our own adventure")
    return Adventure(
        **cover.model_dump(include={"title", "blurb", "start", "rests"}),
        game=table.game.key,
        scenes={each.name: each.script for each in table.all(PreparedScene)},
        maps={each.name: each.map for each in table.all(PreparedMap)},
    )


def has_own(table: Table[Any]) -> bool:
    return bool(table.all(PreparedScene))


def adventure_of(table: Table[Any], own: bool) -> Adventure:
    return prepared(table) if own else book_of(table.game)


def named_scenes(adventure: Adventure) -> list[Named[str]]:
    return [Named(key, key, (each.title,)) for key, each in adventure.scenes.items()]


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name))) or fold(name)


def meant(typed: str, options: Sequence[Named[str]]) -> str:
    """The one with that key, or else that title, but for case and punctuation. Or nothing."""
    for same in (str, fold, _bare):
        wanted = same(typed)
        if keyed := [each.value for each in options if same(each.name) == wanted]:
            return keyed[0] * (len(keyed) == 1)
    titled = [each.value for each in options if wanted in map(_bare, each.aliases)]
    return titled[0] if wanted and len(titled) == 1 else ""


def scene_named(adventure: Adventure, typed: str) -> str:
    """A scene's name comes before another's title."""
    by_name = (name for name in adventure.scenes if fold(name) == fold(typed))
    return next(by_name, None) or find(typed, named_scenes(adventure), "scene")


def numbers(table: Table[Any], own: bool) -> dict[str, int]:
    """What a button holds in place of each name. A deleted scene's never passes to another."""
    if own:
        return {each.name: each.id for each in table.all(PreparedScene)}
    return {name: place for place, name in enumerate(book_of(table.game).scenes)}


def scene_numbered(table: Table[Any], own: bool, number: int) -> str:
    for name, each in numbers(table, own).items():
        if each == number:
            return name
    raise Refusal(GONE)


def stat_block(table: Table[Any], monster: Monster) -> Template[Any]:
    sheets = table.game.sheets
    if monster.sheet is None:
        sheet = sheets.read_stat_block(table, monster.stats, monster.gear)
    else:
        sheet = sheets.sheet.model_validate(monster.sheet)
    return Template[Any](
        title=monster.name, blurb="", copy_name=monster.name, unique=monster.unique, sheet=sheet
    )


def templates(table: Table[Any]) -> dict[str, Template[Any]]:
    """All that a scene of the campaign's own can name."""
    known, borrowed = foes(table), book_of(table.game).monsters
    return known | {key: stat_block(table, e) for key, e in borrowed.items() if key not in known}


def monster_named(table: Table[Any], typed: str) -> str:
    """Its key in `templates`."""
    options = [Named(key, key, (e.title, e.copy_name)) for key, e in templates(table).items()]
    return meant(typed, options) or find(typed, options, "NPC template")


def template_for(table: Table[Any], adventure: Adventure, key: str) -> Template[Any]:
    """The adventure's own, then the campaign's, then those of the game's adventure."""
    known = foes(table)
    borrowed = None if key in known else book_of(table.game).monsters.get(key)
    if monster := adventure.monsters.get(key) or borrowed:
        return stat_block(table, monster)
    return known.get(key) or templates(table)[monster_named(table, key)]


def named_maps(table: Table[Any], adventure: Adventure) -> list[Named[str]]:
    """All that its scenes can name."""
    drawn = book_of(table.game).maps | adventure.maps
    titles = {key: each.name for key, each in LAYOUTS.items()}
    titles |= {key: e.name or (e.floor.name if e.floor else "") for key, e in drawn.items()}
    return [Named(key, key, (title or key,)) for key, title in titles.items()]


def floor_for(table: Table[Any], adventure: Adventure, key: str) -> Floor:
    """The adventure's own, then those of the game's adventure, then the ready layouts."""
    if found := adventure.maps.get(key) or book_of(table.game).maps.get(key):
        return found.floor or read_plan(found.plan, found.name or key)
    return layout_called(key)
