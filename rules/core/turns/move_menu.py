"""The draft's one Move menu."""

from rules.core.choices import Blank, Choice
from rules.core.maps import routes
from rules.core.maps.routes import GOAL, STAY
from rules.core.turn_state import READY
from rules.core.turns.footwork import Steps
from rules.text import counted

# A menu's value can't be empty, so this stands for no goal.
AS_NEEDED = "as-needed"
_MOST_CHOICES = 25


def move_menu(steps: Steps, viewer: int) -> Blank:
    survey, person, action = steps.map, steps.person, steps.action
    usual = Steps(survey, steps.fight, person, action.heading(""))
    is_aimed = action.kind in READY or (usual.target is not None and usual.reach is not None)
    needs = usual.goal != STAY and (is_aimed or bool(usual.goal))
    most = counted(round(steps.squares * survey.floor.yards), "yard")
    first = [
        *[Choice(AS_NEEDED, "Move only if need be", f"As far as the action needs, up to {most}")]
        * needs,
        Choice(STAY, "Stay put", f"Or move up to {most}" * (not needs)),
    ]
    chosen, choices = action.goal or first[0].value, [*first, *routes.choices(survey, person)]
    if chosen not in [each.value for each in choices[:_MOST_CHOICES]]:
        words = routes.describe(survey, person, chosen, viewer)
        choices.insert(len(first), Choice(chosen, f"Move {words}".strip()))
    return Blank(GOAL, "Move", choices[:_MOST_CHOICES], chosen)
