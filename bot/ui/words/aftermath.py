"""Who needs help, in words and buttons."""

from collections.abc import Collection, Sequence

from bot.ui.kit.game_ui import GameUi
from bot.ui.kit.text import bold, escape, fitted, names_in_bold
from bot.ui.kit.widgets import Button
from rules.core.combat.aftermath import Casualty
from rules.text import counted, listed

_IN_DANGER = ("dying", "bleeding")
_MARKS = {"out cold": "💤", "down": "💀", "hurt": "🩹", "dead": "☠️"}
_DANGER_LENGTH = 700


def fallen_lines(fallen: Sequence[str], dead: Collection[str], most: int = 10) -> list[str]:
    by_state = {
        "Down": [e for e in fallen if e not in dead],
        "Dead": [e for e in fallen if e in dead],
    }
    return [
        f"{state}: {escape(listed(names, most=most))}" for state, names in by_state.items() if names
    ]


def _danger(casualty: Casualty) -> str:
    state, left = "bleeding to death", "less than a day"
    if casualty.rounds_to_live:
        state, left = "dying", counted(casualty.rounds_to_live, "round")
    return f"🚑 **{escape(casualty.name)} is {state}**, with {left} to live unless treated."


def danger_lines(casualties: Sequence[Casualty]) -> list[str]:
    return fitted([_danger(e) for e in casualties if e.plight in _IN_DANGER], _DANGER_LENGTH, str)


def plight_lines(casualties: Sequence[Casualty]) -> list[str]:
    rows = danger_lines(casualties)
    for plight, mark in _MARKS.items():
        if names := [each.name for each in casualties if each.plight == plight]:
            rows.append(
                f"{mark} {names_in_bold(names)} {'is' if len(names) == 1 else 'are'} {plight}."
            )
    return rows


def lacks_a_medic(casualties: Sequence[Casualty]) -> bool:
    """For the worst off of those whom first aid would help."""
    return next((not each.medic for each in casualties if each.wants_first_aid), False)


def medic_line(ui: GameUi, casualties: Sequence[Casualty]) -> str:
    if lacks_a_medic(casualties):
        worst = next(each for each in casualties if each.wants_first_aid)
        way_on = f" The GM can press {bold(ui.send_help.label)}." if ui.send_help else ""
        return f"Nobody can give {escape(worst.name)} first aid.{way_on}"
    medics = dict.fromkeys(each.medic for each in casualties if each.medic)
    return f"{escape(listed(medics))} can give first aid." * bool(medics)


def first_aid_buttons(casualties: Sequence[Casualty]) -> list[Button]:
    return [
        Button(f"First aid for {e.name}", ("first-aid", e.character)) for e in casualties if e.medic
    ]
