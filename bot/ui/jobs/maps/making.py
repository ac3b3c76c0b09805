"""What /map new does."""

from functools import partial

import discord

from bot.app.maps import ThenShown
from bot.app.scene import Scene
from bot.ui.kit.autocomplete import Filled
from bot.ui.responder import Responder
from bot.ui.screens import maps
from rules.core.maps.moves import NewMap
from rules.core.maps.plans import read_plan


def layouts(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return []


async def new_map(
    responder: Responder,
    interaction: discord.Interaction,
    file: discord.Attachment | None,
    plan: str,
    layout: str,
    squares: int | None,
    yards: float | None,
) -> None:
    floor = read_plan(plan)
    task = ThenShown(NewMap(floor=floor.model_copy(update={"yards": yards or floor.yards})))
    await responder.play(interaction, task, partial(maps.panel, pictures=task.pictures))
