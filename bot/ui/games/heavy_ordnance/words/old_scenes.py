"""The adventure's scenes as earlier versions logged them."""

from bot.ui.kit.text import dotted, escape
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import (
    Wording,
    buttons,
    every_die,
    every_die_button,
    scene_title,
    words,
)
from rules.core.scenes.library import book_of
from rules.core.scenes.script import Script
from rules.heavy_ordnance import old_scenes
from rules.heavy_ordnance.game import HEAVY_ORDNANCE


def _script(name: str) -> Script:
    return book_of(HEAVY_ORDNANCE).scenes[name]


@words.register
def _opened(event: old_scenes.SceneOpened) -> str:
    scene = _script(event.scene)
    return f"🎬 **{scene.title}**\n{escape(scene.text)}"


@scene_title.register
def _title(event: old_scenes.SceneOpened) -> str:
    return _script(event.scene).title


@words.register
def _notes(event: old_scenes.SceneNotes) -> str:
    return f"🤫 **For the GM:** {escape(_script(event.scene).notes)}"


@buttons.register
def _scene_buttons(event: old_scenes.SceneOpened, entry: int) -> list[Button]:
    """For one that had yet to be posted."""
    if event.scene == "ambush":
        return [
            Button("Ram the tree", ("drive", event.cue, 1), "danger"),
            Button("Stop the bus", ("drive", event.cue, 0)),
        ]
    awards = enumerate(_script(event.scene).awards)
    return [Button(f"+1: {each.reason}", ("award", event.cue, n)) for n, each in awards]


@words.register
def _driven(event: old_scenes.BusDriven) -> str:
    if event.broke_through:
        return "🚌 **Splinters!** The bus is through, and demons leap from the branches."
    stop = "The tree wins." if event.rammed else "The bus stops."
    return f"🚌 **{stop}** Demons drop onto the roof."


@words.register
def _boarding(event: old_scenes.Boarding) -> str:
    jumps = (
        f"{escape(each.name)} {'lands on the bus' if each.rolls[0].successes > 0 else 'eats road'}"
        for each in event.rolls
    )
    return f"👹 Boarding at difficulty {event.rolls[0].rolls[0].pool.difficulty}: {dotted(jumps)}"


@every_die.register
def _boarding_dice(event: old_scenes.Boarding) -> Wording:
    return [words(roll) for roll in event.rolls]


@buttons.register
def _boarding_button(event: old_scenes.Boarding, entry: int) -> list[Button]:
    return [every_die_button(entry)]
