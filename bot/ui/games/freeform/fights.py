"""What the draft and the tracker card say of an action and a combatant."""

from contextlib import suppress

from bot.app.scene import Scene
from bot.ui.kit.text import clip, dotted, escape, percent, small
from rules.core.character import Character
from rules.core.visibility import has_public_sheet, may_see_sheet
from rules.freeform.definition import definition_of
from rules.freeform.fighting.turn_rules import Battle, Deed, gist, plan_for
from rules.freeform.sheet import Sheet
from rules.freeform.values import Values
from rules.notation.spelling import spelled
from rules.refusal import Refusal


def _needs_their_sheet(scene: Scene, person: Character[Sheet], deed: Deed) -> bool:
    """Whether its numbers would give away an NPC's."""
    if deed.target is None or not plan_for(scene.table, person, deed).reads_the_target:
        return False
    return not may_see_sheet(scene.table, scene.user, scene.table.character(deed.target))


def chance(scene: Scene, battle: Battle, person: Character[Sheet], deed: Deed) -> str:
    # Some rolls have too many outcomes to work out.
    with suppress(Refusal):
        if not _needs_their_sheet(scene, person, deed):
            return f"{percent(plan_for(scene.table, person, deed).chance())} to succeed"
    return ""


def preview(scene: Scene, battle: Battle, person: Character[Sheet], deed: Deed) -> str:
    plan = plan_for(scene.table, person, deed)
    if plan.attempt is None:
        return small(escape(gist(plan.rule))) if plan.rule.damage else ""
    if _needs_their_sheet(scene, person, deed):
        return small(escape(gist(plan.rule)))
    roll = spelled(plan.attempt.first) + (
        f" against {spelled(plan.against)}" if plan.against else ""
    )
    return small(dotted([roll, chance(scene, battle, person, deed)]))


def details(scene: Scene, battle: Battle, person: Character[Sheet]) -> str:
    """A hero's other tracks, once they are in use."""
    if not has_public_sheet(person):
        return ""
    values = Values(rules := definition_of(scene.table), person.sheet)
    tracks = (e for e in rules.fields if e.kind == "track" and e is not rules.damage_track)
    marked = (f"{e.name} {values.track(e)}" for e in tracks if values.track(e).used)
    return clip(escape(dotted(marked)), 100)
