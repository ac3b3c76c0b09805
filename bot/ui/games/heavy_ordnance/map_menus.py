"""What a map adds to the draft: the Move menu, and how good a shot each target is."""

from collections.abc import Sequence

from bot.ui.kit.text import dotted
from rules.core.choices import Blank, Choice
from rules.core.maps import routes
from rules.core.maps.field import require_field
from rules.heavy_ordnance.attacks import strides
from rules.heavy_ordnance.bidding.spending import pools_to_roll
from rules.heavy_ordnance.rolling.odds import each_succeeds
from rules.heavy_ordnance.round.drafts import Planning, as_if_declared
from rules.heavy_ordnance.state.fight import ATTACKS, Attempt, Placing, PreparedAction
from rules.heavy_ordnance.state.sheet import Person
from rules.text import counted

# Discord's most, less the one for staying put.
_GOALS_OFFERED = 24


def move_menu(now: Planning) -> Blank:
    """A group is offered what the first of them could do."""
    field, (first, *others) = require_field(now.table, now.fight.channel), now.focused
    offered = routes.choices(field, first)
    if others:
        own = {f"{kind}/{each.id}" for each in now.focused for kind in ("to", "from")}
        offered = [Choice(each.value, each.label) for each in offered if each.value not in own]
    goals = {now.goal(each) or routes.STAY for each in now.focused}
    goal = goals.pop() if len(goals) == 1 else ""
    if goal not in ("", routes.STAY, *(each.value for each in offered[:_GOALS_OFFERED])):
        way = routes.describe(field, first, goal, now.table.gm)
        offered.insert(0, Choice(goal, way[:1].upper() + way[1:] or "As chosen"))
    strikes = any(step.kind == "strike" for step in now.draft.steps[first.id])
    stay = Choice(routes.STAY, "Move: only to strike" if strikes else "Move: stay put")
    return Blank(routes.GOAL, "Move", [stay, *offered[:_GOALS_OFFERED]], goal)


def _chance(person: Person, actions: Sequence[PreparedAction], place: int) -> str:
    """Of a success with no bid, dodge or block."""
    attempts = [Attempt(action=each) for each in actions]
    chance = each_succeeds(pools_to_roll(person, as_if_declared(actions), attempts))[place]
    return f"{min(round(chance * 100), 99)}% to hit"


def _last_attack(actions: Sequence[PreparedAction]) -> int | None:
    return max((at for at, e in enumerate(actions) if e.step.kind in ATTACKS), default=None)


def _is_point_blank(actions: Sequence[PreparedAction], action: PreparedAction) -> bool:
    yards = action.yards[0] if action.yards and action.fires_bullets else None
    return yards is not None and yards <= as_if_declared(actions).pool


def _hint(now: Planning, person: Person, target: int) -> str:
    actions = now.if_aimed_at(person, target)
    if (place := _last_attack(actions)) is None:
        return ""
    field, action = require_field(now.table, now.fight.channel), actions[place]
    placing, typed = action.placing or Placing(), now.fight.combatants[target].cover.points
    apart = round(field.yards(field.at(person.id), field.at(target)))
    cover = f"cover {typed}" if typed else f"{placing.cover} cover".replace("none", "no")
    return dotted(
        [
            counted(next(filter(None, action.yards), apart), "yard"),
            "point blank" * _is_point_blank(actions, action),
            cover * (action.step.kind in ("shoot", "throw")),
            _chance(person, actions, place),
            "after a step" * bool(action.step.goal),
        ]
    )


def target_hints(now: Planning) -> dict[int, str]:
    """For one character at a time."""
    person, *others = now.focused
    return {} if others else {each: _hint(now, person, each) for each in now.fight.members}


def footnote(now: Planning, person: Person) -> str:
    """Under one character's plan: its chance, and how to go further than a step."""
    if [person.id] != [each.id for each in now.focused]:
        return ""
    actions = now.actions[person.id]
    place, first = _last_attack(actions), actions[0].step
    field = require_field(now.table, now.fight.channel)
    facts = [f"At {field.at(person.id).name}"]
    if place is not None:
        facts += ["point blank" * _is_point_blank(actions, actions[place])]
        facts += [_chance(person, actions, place)]
    if first.goal and first.kind != "move" and now.fight.now(person.id).is_free:
        way = strides.way_for(field, now.fight, person, first)
        facts += ["a step is one square: the Move action goes further" * (not way.arrives)]
    elif first.goal and first.kind == "move":
        facts += ["pick another Action to go just one square"]
    return dotted(facts)
