"""Autocomplete for Heavy Ordnance's own commands."""

from bot.app.scene import Scene
from bot.ui.suggestions import Filled, names, words
from rules.core import fights, roster
from rules.heavy_ordnance.declaring import SPREAD_TARGETS
from rules.heavy_ordnance.gear import CARRIED, named_items
from rules.heavy_ordnance.hero_points import REASONS
from rules.heavy_ordnance.sheet import Person
from rules.heavy_ordnance.stats import NAMED_STATS


def _acting(scene: Scene, filled: Filled) -> Person:
    table = scene.table
    if named := filled.get("character"):
        return roster.find_controlled(table, scene.user, named)[0]
    if fight := fights.fight_in(table, scene.channel):
        return roster.active(table, scene.user) or fights.own_members(table, fight, scene.user)[0]
    return roster.find_own(table, scene.user, "")


def target(scene: Scene, typed: str, filled: Filled) -> list[str]:
    """The other side first."""
    fight = fights.fight_in(scene.table, scene.channel)
    present = (
        fights.members(scene.table, fight) if fight else roster.visible(scene.table, scene.user)
    )
    ranked = sorted(present, key=lambda each: each.is_npc == scene.is_gm)
    spread = [SPREAD_TARGETS] if fight and scene.is_gm else []
    return words(typed, [*spread, *(each.name for each in ranked if each.owner != scene.user)])


def gun(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, named_items(_acting(scene, filled).sheet.firearms))


def hand_weapon(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, named_items(_acting(scene, filled).sheet.hand_weapons))


def ability(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return words(typed, _acting(scene, filled).sheet.abilities)


def any_item(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, named_items(CARRIED))


def carried_item(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, named_items(_acting(scene, filled).sheet.gear))


def stat(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, NAMED_STATS)


def reason(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return words(typed, REASONS)
