"""What the draft and the tracker card say of an action and a combatant."""

from contextlib import suppress

from bot.app.scene import Scene
from bot.ui.kit.text import clip, dotted, escape, percent, small
from rules.core.character import Character
from rules.core.visibility import has_public_sheet, may_see_sheet
from rules.freeform.definition import definition_of
from rules.freeform.fighting.actions import Plan
from rules.freeform.fighting.turn_rules import Battle, Deed, gist, plan_for
from rules.freeform.sheet import Sheet
from rules.freeform.values import Values
from rules.notation.spelling import spelled
from rules.refusal import Refusal


def _is_kept_from(scene: Scene, plan: Plan, deed: Deed) -> bool:
    """Whether its numbers would give away an NPC's."""
    if deed.target is None or not plan.reads_the_target:
        return False
    return not may_see_sheet(scene.table, scene.user, scene.table.character(deed.target))


def _chance_words(plan: Plan) -> str:
    # Some rolls have too many outcomes to work out.
    with suppress(Refusal):
        return f"{percent(plan.chance())} to succeed"
    return ""


def chance(scene: Scene, battle: Battle, person: Character[Sheet], deed: Deed) -> str:
    with suppress(Refusal):
        plan = plan_for(scene.table, person, deed)
        return "" if _is_kept_from(scene, plan, deed) else _chance_words(plan)
    return ""


def preview(scene: Scene, battle: Battle, person: Character[Sheet], deed: Deed) -> str:
    plan = plan_for(scene.table, person, deed)
    if plan.attempt is None:
        return small(escape(gist(plan.rule))) if plan.rule.damage else ""
    if _is_kept_from(scene, plan, deed):
        return small(escape(gist(plan.rule)))
    against = f" against {spelled(plan.against)}" if plan.against else ""
    return small(dotted([spelled(plan.attempt.first) + against, _chance_words(plan)]))


def details(scene: Scene, battle: Battle, person: Character[Sheet]) -> str:
    """A hero's other tracks, once they are in use."""
    if not has_public_sheet(person):
        return ""
    values = Values(rules := definition_of(scene.table), person.sheet)
    tracks = (e for e in rules.fields if e.kind == "track" and e is not rules.damage_track)
    marked = (f"{e.name} {values.track(e)}" for e in tracks if values.track(e).used)
    return clip(escape(dotted(marked)), 100)
