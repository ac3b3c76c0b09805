"""The first thing that a newcomer reads at each table, and its buttons."""

from functools import partial
from typing import Any

from discord import Interaction
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import Origin, load_scene
from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.kit.demo_table import Demo
from bot.ui.kit.menus import GM_TOOLS
from bot.ui.kit.text import bold, escape, lines, small
from bot.ui.kit.widgets import Button, Note
from rules.core import roster
from rules.core.characters.moves import CreateCharacter
from rules.core.game import Game, RollRequest
from rules.core.play import Move
from rules.core.rolls.moves import Roll
from rules.core.scenes.library import book_of
from rules.refusal import Refusal

TAKE_A_HERO = "demo-hero"
_SIMULATED = small("This is the real bot in a simulated Discord. Nothing is kept once you stop it.")
_ROLL = Button("Roll", ("demo-roll",), "primary")
_NEW_CHARACTER = Button("New character", ("new-character",))


def player_buttons() -> list[Button]:
    return [_ROLL, _NEW_CHARACTER]


def gm_buttons(demo: Demo) -> list[Button]:
    return [demo.start, GM_TOOLS]


def to_the_adventure(game: Game[Any]) -> Note:
    heroes = game.sheets.heroes
    text = [
        f"## {escape(book_of(game).title)}",
        f"Welcome to {game.title}. Heropool is your GM, and you need no rulebook. "
        "Pick a hero, then follow the buttons.",
        *(f"- {bold(each.title)}: {escape(each.blurb)}" for each in heroes.values()),
        _SIMULATED,
    ]
    ready = [Button(each.title, (TAKE_A_HERO, key), "primary") for key, each in heroes.items()]
    others = [Button("Build my own", ("name-form", "")), Button("Help", ("help-game", game.key))]
    return Note(lines(text), [ready, others])


def to_the_gms_table(demo: Demo, game: str) -> Note:
    text = [
        f"## Welcome to {demo.campaign}",
        f"{demo.scene} Here you play all three seats: the GM and both players.",
        f"1. Press **{_ROLL.label}**, or type `/roll {demo.roll}` as a player.",
        f"2. Press **{demo.start.label}**. The bar at the bottom says whose move it is. "
        "Tap it, then follow the buttons.",
        f"3. {demo.then}",
        _SIMULATED,
    ]
    others = [_NEW_CHARACTER, Button("Help", ("help-game", game)), GM_TOOLS]
    return Note(lines(text), [[_ROLL, demo.start], others])


async def _ready_hero(template: str, db: AsyncConnection, origin: Origin) -> Move:
    table = (await load_scene(db, origin)).table
    name = table.game.sheets.heroes[template].title
    if roster.is_taken(table, name):
        raise Refusal(f"{name} is here already. Pick another hero, or build your own.")
    return CreateCharacter(name=name, template=template)


class Buttons:
    """Only the demo has these: a hero with no name asked, and a roll that nobody called for."""

    def __init__(self, bot: Heropool, demo: Demo) -> None:
        self._responder, self._what = bot.responder, demo.roll

    @handles(TAKE_A_HERO)
    async def take_a_hero(self, interaction: Interaction, template: str) -> None:
        await self._responder.play(interaction, partial(_ready_hero, template))

    @handles("demo-roll")
    async def roll(self, interaction: Interaction) -> None:
        await self._responder.play(interaction, Roll(request=RollRequest(what=self._what)))
