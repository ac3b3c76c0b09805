"""The first thing that a newcomer reads, and its buttons."""

from discord import Interaction

from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.kit.demo_table import Demo
from bot.ui.kit.menus import GM_TOOLS
from bot.ui.kit.text import lines, small
from bot.ui.kit.widgets import Button, Note
from rules.core.game import RollRequest
from rules.core.rolls.moves import Roll

_ROLL = Button("Roll", ("demo-roll",), "primary")
_NEW_CHARACTER = Button("New character", ("new-character",))


def player_buttons() -> list[Button]:
    return [_ROLL, _NEW_CHARACTER]


def gm_buttons(demo: Demo) -> list[Button]:
    return [demo.start, GM_TOOLS]


def welcome(demo: Demo, game: str) -> Note:
    text = [
        f"## Welcome to {demo.campaign}",
        f"{demo.scene} You play all three seats: the GM and both players.",
        f"1. Press **{_ROLL.label}**, or type `/roll {demo.roll}` as a player.",
        f"2. Press **{demo.start.label}**. The bar at the bottom says whose move it is. "
        "Tap it, then follow the buttons.",
        f"3. {demo.then}",
        small("This is the real bot in a simulated Discord. Nothing is kept once you stop it."),
    ]
    others = [_NEW_CHARACTER, Button("Help", ("help-game", game)), GM_TOOLS]
    return Note(lines(text), [[_ROLL, demo.start], others])


class FirstRoll:
    """Only the demo has a button for a roll that nobody has called for."""

    def __init__(self, bot: Heropool, demo: Demo) -> None:
        self._responder, self._what = bot.responder, demo.roll

    @handles("demo-roll")
    async def roll(self, interaction: Interaction) -> None:
        await self._responder.play(interaction, Roll(request=RollRequest(what=self._what)))
