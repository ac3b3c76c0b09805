"""The sample adventure's scenes and kits."""

from collections.abc import Sequence

from bot.ui.kit.text import dotted, escape
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import (
    Aside,
    Wording,
    buttons,
    every_die,
    every_die_button,
    scene_title,
    words,
)
from rules.heavy_ordnance import adventure
from rules.heavy_ordnance.adventure import SCENES
from rules.heavy_ordnance.gear import kits


@words.register
def _opened(event: adventure.SceneOpened) -> str:
    scene = SCENES[event.scene]
    return f"🎬 **{scene.title}**\n{scene.text}"


@scene_title.register
def _title(event: adventure.SceneOpened) -> str:
    return SCENES[event.scene].title


@buttons.register
def _scene_buttons(event: adventure.SceneOpened, entry: int) -> list[Button]:
    scene = SCENES[event.scene]
    if scene.ramming:
        return [
            Button("Ram the tree", ("drive", event.cue, 1), "danger"),
            Button("Stop the bus", ("drive", event.cue, 0)),
        ]
    return [Button(f"+1: {why}", ("award", event.cue, n)) for n, why in enumerate(scene.awards)]


@words.register
def _notes(event: adventure.SceneNotes) -> str:
    return f"🤫 **For the GM:** {SCENES[event.scene].notes}"


@buttons.register
def _next_scene(event: adventure.SceneNotes, entry: int) -> list[Button]:
    keys = list(SCENES)
    following = keys[keys.index(event.scene) + 1 :][:1]
    return [Button(f"Next: {SCENES[key].title}", ("scene", key)) for key in following]


@words.register
def _driven(event: adventure.BusDriven) -> str:
    if event.broke_through:
        return "🚌 **Splinters!** The bus is through, and demons leap from the branches."
    stop = "The tree wins." if event.rammed else "The bus stops."
    return f"🚌 **{stop}** Demons drop onto the roof."


@words.register
def _boarding(event: adventure.Boarding) -> str:
    jumps = (
        f"{escape(each.name)} {'lands on the bus' if each.rolls[0].successes > 0 else 'eats road'}"
        for each in event.rolls
    )
    return f"👹 Boarding at difficulty {event.rolls[0].rolls[0].pool.difficulty}: {dotted(jumps)}"


@every_die.register
def _boarding_dice(event: adventure.Boarding) -> Wording:
    return [words(roll) for roll in event.rolls]


@buttons.register
def _boarding_button(event: adventure.Boarding, entry: int) -> list[Button]:
    return [every_die_button(entry)]


@words.register
def _kit(event: kits.KitOffered) -> Wording:
    left = [f"{each.count} × {each.item}" for each in event.stock if each.count]
    return Aside(f"Up for grabs: {dotted(left)}" if left else "That was the last of it.")


def take_buttons(kit: int, stock: Sequence[kits.Stock]) -> list[Button]:
    return [
        Button(f"Take {e.item}", ("take", kit, line)) for line, e in enumerate(stock) if e.count
    ]


@buttons.register
def _kit_buttons(event: kits.KitOffered, entry: int) -> list[Button]:
    return take_buttons(event.kit, event.stock)


@words.register
def _taken_from(event: kits.KitTakenFrom) -> Wording:
    return Aside("That was the last of it.") if event.emptied else ""


@buttons.register
def _what_is_left(event: kits.KitTakenFrom, entry: int) -> list[Button]:
    return [Button("What is left", ("kit", event.kit))] * (not event.emptied)
