"""A line or two on the tracker card for each combatant."""

from collections.abc import Callable
from functools import cache
from typing import Any

from bot.app.scene import Scene
from bot.ui.kit.game_ui import GameUi, Progress
from bot.ui.kit.text import bold, clip, dotted, lines, small
from rules.core.character import Character
from rules.core.fight import Fight
from rules.core.maps.field import Field, field_in
from rules.core.sides import side_word
from rules.core.table import Table

# Past this many, each combatant gets one short line so that the card holds them all.
_CROWD = 16
_DETAILS_LENGTH = 200


@cache
def _name_and_state(
    condition: Callable[[Table[Any], Character[Any]], str],
) -> Callable[[Table[Any], Character[Any]], tuple[str, str]]:
    """Made once for a game, as `Table.glance` keeps its answers by the function."""
    return lambda table, person: (
        bold(person.name),
        dotted([side_word(person), condition(table, person)]),
    )


def _marker(fight: Fight, character: int, progress: Progress) -> str:
    if progress.acting:
        return "▶️"
    if fight.prompt and character in fight.prompt.who:
        return "⏳"
    return "✅" if progress.ready else "▫️"


def _whereabouts(field: Field | None, character: int) -> str:
    """Their square, if everyone may know it."""
    if field is None or (figure := field.board.figures.get(character)) is None:
        return ""
    is_seen = field.is_seen(field.table.character(character))
    return f"at {figure.square}" if is_seen else "out of sight"


def tracker_rows(ui: GameUi, scene: Scene, fight: Fight) -> list[str]:
    places, rows = ui.fights.places(fight), []
    field = field_in(scene.table, fight.channel)
    in_order = dict.fromkeys([*places, *fight.members])
    for each, (name, state) in scene.table.glance(in_order, _name_and_state(ui.condition)).items():
        progress, place = ui.fights.progress(fight, each), places.get(each, "")
        who = " ".join(filter(None, [_marker(fight, each, progress), place, name]))
        details = ""
        if len(fight.members) <= _CROWD:
            details = clip(
                ui.fights.details(scene, fight, scene.table.character(each)), _DETAILS_LENGTH
            )
        rows.append(
            lines(
                [
                    dotted([who, _whereabouts(field, each), progress.note, state]),
                    details and small(details),
                ]
            )
        )
    return rows
