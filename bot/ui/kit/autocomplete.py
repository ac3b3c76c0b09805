"""What autocomplete offers. Each source sees only what its user may."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from bot.app.rolling import MacrosHere
from bot.app.scene import Scene
from bot.app.times import typed_times, typed_zones
from bot.ui.kit.text import clip
from bot.ui.kit.widgets import MENU_OPTIONS
from rules.core import roster
from rules.core.campaign.settings import named_settings
from rules.core.character import Character
from rules.core.characters import moves, npcs
from rules.core.combat import lineup
from rules.core.game import RollRequest
from rules.core.maps.field import require_field
from rules.core.rolls.macros import Macro
from rules.core.rolls.notation import is_plain_notation
from rules.core.scenes.library import book_of, named_scenes
from rules.core.scenes.moves import START
from rules.core.sides import is_bystander, opposes_party
from rules.core.story import items, notes
from rules.core.story.posts import NARRATOR
from rules.core.story.voices import Voice
from rules.core.visibility import may_see_sheet
from rules.geometry.squares import Square
from rules.names import Named, find, fold, matches, suggest

# The options filled in so far, by name.
Filled = dict[str, Any]
Source = Callable[[Scene, str, Filled], Iterable[str]]
MacroSource = Callable[[MacrosHere, str, Filled], Iterable[str]]

# Before anything is typed, the rest of the list is left for the sheet's terms.
_FIRST_MACROS = 15


def names(typed: str, options: Sequence[Named[object]]) -> list[str]:
    return [option.name for option in suggest(typed, options)]


def words(typed: str, options: Iterable[str]) -> list[str]:
    return names(typed, [Named(option, option) for option in options])


def with_groups(typed: str, characters: Sequence[Character[Any]]) -> list[str]:
    """Names and groups; after a comma, the next name of a list."""
    head, comma, tail = typed.rpartition(",")
    sets = [group for group in roster.groups(characters) if len(group.value) > 1]
    offered = names(tail, [*sets, *roster.by_name(characters)])
    return [f"{head}, {name}" if comma else name for name in offered]


def own_character(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, roster.by_name(roster.controlled(scene.table, scene.user)))


def own_characters(scene: Scene, typed: str, filled: Filled) -> list[str]:
    if not scene.is_gm:
        return own_character(scene, typed, filled)
    return with_groups(typed, roster.visible(scene.table, scene.user))


def own_or_retired(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, roster.by_name(moves.own_characters(scene.table, scene.user)))


def readable_character(scene: Scene, typed: str, filled: Filled) -> list[str]:
    readable = [e for e in scene.table.characters if may_see_sheet(scene.table, scene.user, e)]
    return names(typed, roster.by_name(readable))


def players_characters(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return with_groups(typed, [each for each in scene.table.characters if not each.is_npc])


def hero_template(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, moves.named_templates(moves.ready_heroes(scene.table)))


def sheet_field(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, moves.editable_fields(scene.table))


def roll_terms(scene: Scene, typed: str, filled: Filled) -> Sequence[str]:
    if named := filled.get("character"):
        character = roster.find_several(named, roster.controlled(scene.table, scene.user))[0]
        return scene.table.game.rolls.suggest(scene.table, character, typed)
    return scene.table.game.rolls.suggest(
        scene.table, roster.active(scene.table, scene.user), typed
    )


def saved_macro(macros: MacrosHere, typed: str, filled: Filled) -> list[str]:
    saved: Sequence[Macro] = macros.shared if filled.get("campaign") else macros.own
    return words(typed, sorted((each.name for each in saved), key=fold))


def _macros_and_terms(typed: str, macros: Iterable[Macro], terms: Iterable[str]) -> list[str]:
    offered = words(typed, (each.name for each in macros))
    if typed and not matches(typed, [Named(name, name) for name in offered]):
        # Macros that are only spelled alike come last.
        return [*terms, *offered]
    return [*offered[:_FIRST_MACROS], *terms, *offered[_FIRST_MACROS:]]


def any_roll(macros: MacrosHere, typed: str, filled: Filled) -> list[str]:
    terms = roll_terms(macros.scene, typed, filled) if macros.scene else []
    return _macros_and_terms(typed, macros.every, terms)


def game_macros_and(source: Source) -> MacroSource:
    """For an option that refuses a macro of plain notation."""

    def offer(macros: MacrosHere, typed: str, filled: Filled) -> list[str]:
        if (scene := macros.scene) is None:
            return []
        usable = [
            each
            for each in macros.every
            if not is_plain_notation(scene.table, RollRequest(what=each.text))
        ]
        return _macros_and_terms(typed, usable, source(scene, typed, filled))

    return offer


def campaign_name(campaigns: Sequence[Named[object]], typed: str, filled: Filled) -> list[str]:
    return names(typed, campaigns)


def setting(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, named_settings(scene.table))


def setting_value(scene: Scene, typed: str, filled: Filled) -> list[str]:
    chosen = find(filled.get("setting", ""), named_settings(scene.table), "setting")
    return words(typed, chosen.choices)


def any_characters(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return with_groups(typed, roster.visible(scene.table, scene.user))


def several_npcs(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return with_groups(typed, npcs.npcs(scene.table)) if scene.sees_prep else []


def foe_template(scene: Scene, typed: str, filled: Filled) -> list[str]:
    foes = npcs.foes(scene.table) if scene.sees_prep else {}
    return names(typed, moves.named_templates(foes))


def could_join(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return with_groups(typed, lineup.could_join(scene.table)) if scene.sees_prep else []


def own_combatants(scene: Scene, typed: str, filled: Filled) -> list[str]:
    fight = lineup.fight_in(scene.table, scene.channel)
    if fight is None:
        return own_characters(scene, typed, filled)
    own = [c for c in roster.controlled(scene.table, scene.user) if c.id in fight.members]
    return with_groups(typed, own)


def location(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return words(typed, scene.table.game.fights.locations)


def saved_template(scene: Scene, typed: str, filled: Filled) -> list[str]:
    saved = scene.table.all(npcs.SavedTemplate) if scene.sees_prep else []
    return words(typed, (each.name for each in saved))


def one_npc(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, roster.by_name(npcs.npcs(scene.table))) if scene.sees_prep else []


def one_character(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, roster.by_name(roster.visible(scene.table, scene.user)))


def effect(scene: Scene, typed: str, filled: Filled) -> list[str]:
    seen = roster.visible(scene.table, scene.user)
    return words(typed, (each.name for character in seen for each in character.effects))


def other_side_first(scene: Scene, characters: Iterable[Character[Any]]) -> list[Character[Any]]:
    against_party = scene.is_gm
    return sorted(characters, key=lambda e: (is_bystander(e), opposes_party(e) == against_party))


def combatant(scene: Scene, typed: str, filled: Filled) -> list[str]:
    """Anyone in the fight here, the other side first."""
    present = lineup.members(scene.table, lineup.require_fight(scene.table, scene.channel))
    return names(typed, roster.by_name(other_side_first(scene, present)))


def played(scene: Scene, typed: str, filled: Filled) -> list[str]:
    table = scene.table
    return with_groups(typed, roster.controlled(table, scene.user))


def until(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return [
        typed,
        *(each for each in (*typed_times.EXAMPLES, "back") if typed.lower() in each.lower()),
    ]


def places(typed: str) -> list[str]:
    """What is typed is always there, as any place will do."""
    typed = typed.strip()
    if not typed:
        return list(typed_zones.EXAMPLES)
    known = typed_zones.completions(typed)
    is_known = bool(known) and fold(known[0]) == fold(typed)
    return [*[clip(typed, 100)] * (not is_known), *known][:MENU_OPTIONS]


def since(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return [typed, *(each for each in typed_times.PAST_EXAMPLES if typed.lower() in each.lower())]


def listeners(scene: Scene, typed: str, filled: Filled) -> list[str]:
    the_gm = ["GM"] * (not scene.is_gm and "gm".startswith(fold(typed)))
    return [*players_characters(scene, typed, filled), *the_gm]


def voice(scene: Scene, typed: str, filled: Filled) -> list[str]:
    """What is typed comes first, as any name will do."""
    known = [NARRATOR, *(each.name for each in reversed(scene.table.all(Voice)))]
    offered = words(typed, known)
    is_new = fold(typed) not in map(fold, offered)
    return [*[typed] * is_new, *offered] if scene.sees_prep else []


def speaker(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return words(typed, [NARRATOR, *(each.name for each in roster.public(scene.table))])


def note(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, notes.by_title(scene.table, scene.user))


def holder(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, items.holders(scene.table, scene.user))


def item(scene: Scene, typed: str, filled: Filled) -> list[str]:
    named = filled.get("character", "")
    own = items.readable_holder(scene.table, scene.user, named).items
    return words(typed, [*own, *(() if named else items.stash(scene.table).items)])


def on_the_map(scene: Scene, typed: str, filled: Filled) -> list[str]:
    """A square is offered as typed, so that no tap can replace it."""
    field = require_field(scene.table, scene.channel)
    if square := Square.typed(typed):
        return [square.name]
    people = [each.name for each, _ in field.figures() if field.may_locate(scene.user, each)]
    return words(typed, [*people, *field.places(scene.user).values()])


def adventure_scene(scene: Scene, typed: str, filled: Filled) -> list[str]:
    if not (scene.sees_prep and (scenes := named_scenes(book_of(scene.table.game)))):
        return []
    return names(typed, [Named(START, START), *scenes])
