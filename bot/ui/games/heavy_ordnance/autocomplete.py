"""Autocomplete for Heavy Ordnance's own commands."""

from collections.abc import Callable

from bot.app.scene import Scene
from bot.ui.kit.autocomplete import (
    Filled,
    any_characters,
    names,
    on_the_map,
    other_side_first,
    roll_terms,
    words,
)
from rules.core import roster
from rules.core.combat import lineup
from rules.core.maps.field import field_in
from rules.core.maps.routes import COVER
from rules.heavy_ordnance.attacks.zones import FLEE
from rules.heavy_ordnance.character.hero_points import REASONS
from rules.heavy_ordnance.round.declaring import SPREAD_TARGETS
from rules.heavy_ordnance.state.body import AREAS, LOCATIONS
from rules.heavy_ordnance.state.fight import require_battle
from rules.heavy_ordnance.state.items import Firearm, Load, named_items
from rules.heavy_ordnance.state.rulebook import homebrew_for, rulebook
from rules.heavy_ordnance.state.sheet import Person
from rules.heavy_ordnance.state.stats import NAMED_ATTRIBUTES
from rules.heavy_ordnance.tasks.progress import here


def _acting(scene: Scene, filled: Filled) -> Person:
    table = scene.table
    if named := filled.get("character"):
        return roster.find_controlled(table, scene.user, named)[0]
    if fight := lineup.fight_in(table, scene.channel):
        return roster.active(table, scene.user) or lineup.own_members(table, fight, scene.user)[0]
    return roster.find_own(table, scene.user, "")


def _out_of_sight(scene: Scene) -> set[str]:
    """The names of those on the map whom this user can't aim at."""
    field = field_in(scene.table, scene.channel)
    return (
        {e.name for e, _ in field.figures() if not field.may_locate(scene.user, e)}
        if field
        else set()
    )


def targets(scene: Scene, typed: str, filled: Filled) -> list[str]:
    unseen = _out_of_sight(scene)
    offered = any_characters(scene, typed, filled)
    return [each for each in offered if each.rpartition(",")[2].strip() not in unseen]


def target(scene: Scene, typed: str, filled: Filled) -> list[str]:
    """The other side first."""
    fight = lineup.fight_in(scene.table, scene.channel)
    present = (
        lineup.members(scene.table, fight) if fight else roster.visible(scene.table, scene.user)
    )
    unseen = _out_of_sight(scene)
    ranked = other_side_first(scene, [each for each in present if each.name not in unseen])
    spread = [SPREAD_TARGETS] if fight and scene.is_gm else []
    return words(typed, [*spread, *(each.name for each in ranked if each.owner != scene.user)])


def _holding(kind: type[Firearm | Load]) -> Callable[[Scene, str, Filled], list[str]]:
    def source(scene: Scene, typed: str, filled: Filled) -> list[str]:
        return names(typed, named_items(_acting(scene, filled).sheet.holding(kind)))

    return source


gun, load = _holding(Firearm), _holding(Load)


def missile(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, named_items(_acting(scene, filled).sheet.missiles))


def hand_weapon(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, named_items(_acting(scene, filled).sheet.hand_weapons))


def ability(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return words(typed, _acting(scene, filled).sheet.abilities)


def any_item(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, named_items(rulebook(scene.table, scene.user).items))


def for_sale(scene: Scene, typed: str, filled: Filled) -> list[str]:
    items = rulebook(scene.table, scene.user).items.items()
    return names(typed, named_items({n: item for n, item in items if item.price is not None}))


def carried_item(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, named_items({c.name: c.item for c in _acting(scene, filled).sheet.gear}))


def stat(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, rulebook(scene.table).named_stats)


def skill(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, rulebook(scene.table).named_skills)


def attribute(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return names(typed, NAMED_ATTRIBUTES)


def reason(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return words(typed, REASONS)


def zone(scene: Scene, typed: str, filled: Filled) -> list[str]:
    battle = require_battle(scene.table, scene.channel)
    return words(typed, (each.name for each in battle.zones))


def goal(scene: Scene, typed: str, filled: Filled) -> list[str]:
    if field_in(scene.table, scene.channel) is None:
        return []
    return [*words(typed, [COVER]), *on_the_map(scene, typed, filled)]


def destination(scene: Scene, typed: str, filled: Filled) -> list[str]:
    places = goal if field_in(scene.table, scene.channel) else zone
    return [*places(scene, typed, filled)[:24], *words(typed, [FLEE])]


def area(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return words(typed, [*AREAS, *LOCATIONS])


def patient(scene: Scene, typed: str, filled: Filled) -> list[str]:
    seen = roster.visible(scene.table, scene.user)
    return words(
        typed, (each.name for each in seen if each.sheet.untreated and not each.sheet.dead)
    )


def task(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return words(typed, (each.name for each in here(scene.table, scene.channel)))


def other_action(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return [*task(scene, typed, filled), *roll_terms(scene, typed, filled)]


def homemade(scene: Scene, typed: str, filled: Filled) -> list[str]:
    own = homebrew_for(scene.table, scene.user)
    return words(typed, [*own.skills, *own.items])


def hidden_item(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return words(typed, homebrew_for(scene.table, scene.user).hidden_items)
