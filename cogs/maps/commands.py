"""/map, and the controls of its screens."""

from functools import partial
from typing import cast, get_args

import discord
from discord import Interaction, app_commands

from bot.app.maps import ThenShown, open_map
from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.jobs.maps import making
from bot.ui.kit import autocomplete
from bot.ui.screens import maps, my_turn
from cogs.base import Cog, Prose, Text, completes, group
from rules.core.maps.moves import CloseMap, Place, Reveal, SetCover, SetDoor, SetWall
from rules.core.maps.state import CoverLevel, DoorState
from rules.core.maps.walking import DraftGoal, Explore
from rules.core.play import Move
from rules.names import find_word

WHERE = "A square such as C5, a place, or someone's name"
_at = autocomplete.on_the_map


class Maps(Cog):
    map = group("map", "The map in this channel")

    async def _play(self, interaction: Interaction, move: Move, who: int = 0) -> None:
        """It is answered in private, as its options may say what the party can't see."""
        task = ThenShown(move)
        then = partial(maps.panel, pictures=task.pictures, who=who)
        await self.responder.play(interaction, task, then)

    @map.command(description="GM: lay out a map from a file, a typed plan or one of ours")
    @app_commands.describe(
        file="A Universal VTT export, or any picture",
        plan="A floor plan, a character to a square and / between rows: ###/#.+/###",
        layout="One of ours",
        squares="For a picture: how many squares across it is",
        yards="A square's size (default: 2)",
    )
    @completes(layout=making.layouts)
    async def new(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        plan: Prose = "",
        layout: Text = "",
        squares: int | None = None,
        yards: float | None = None,
    ) -> None:
        await making.new_map(self.responder, interaction, file, plan, layout, squares, yards)

    @map.command(description="The map, who is where, and the Move menu")
    async def show(self, interaction: Interaction) -> None:
        await self.look(interaction, maps.OWN)

    @handles("map")
    async def press_map(self, interaction: Interaction) -> None:
        await self.look(interaction, maps.OWN)

    @handles("map-look")
    async def look(self, interaction: Interaction, way: str) -> None:
        await self.responder.show(interaction, partial(maps.shown, way, 0), of=open_map)

    @handles("map-who")
    async def pick_mover(self, interaction: Interaction, who: int) -> None:
        await self.responder.show(interaction, partial(maps.shown, maps.OWN, who), of=open_map)

    @handles("map-move")
    async def pick_goal(self, interaction: Interaction, who: int, goal: str) -> None:
        await self._play(interaction, Explore(character=who, goal=goal), who)

    @handles("map-go-form")
    async def ask_square(self, interaction: Interaction, who: int) -> None:
        await self.responder.ask(interaction, partial(maps.go_form, who))

    @handles("map-go")
    async def go(self, interaction: Interaction, who: int, *, where: str) -> None:
        await self._play(interaction, Explore(character=who, typed=where), who)

    @handles("act-goal-form")
    async def ask_goal(self, interaction: Interaction, prompt: int) -> None:
        await self.responder.ask(interaction, partial(maps.goal_form, prompt))

    @handles("act-goal")
    async def draft_goal(self, interaction: Interaction, prompt: int, *, where: str) -> None:
        move = DraftGoal(prompt=prompt, typed=where)
        await self.responder.play(interaction, move, partial(my_turn.draft, prompt))

    @map.command(description="The distance between two squares or figures, and what is in the way")
    @app_commands.describe(start=WHERE, end=WHERE)
    @completes(start=_at, end=_at)
    async def measure(self, interaction: Interaction, start: Text, end: Text) -> None:
        await self.submit_measure(interaction, start=start, end=end)

    @handles("map-measure-form")
    async def ask_measure(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, maps.measure_form)

    @handles("map-measure")
    async def submit_measure(self, interaction: Interaction, *, start: str, end: str) -> None:
        await self.responder.show(interaction, partial(maps.measured, start, end))

    @handles("map-tools")
    async def press_tools(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, maps.tools)

    @handles("map-form")
    async def ask_change(self, interaction: Interaction, what: str) -> None:
        await self.responder.ask(interaction, partial(maps.gm_form, what))

    @map.command(description="GM: put someone on a square")
    @app_commands.describe(character="A character, a group or several", square=f"{WHERE}; or off")
    @completes(character=autocomplete.any_characters, square=_at)
    async def place(self, interaction: Interaction, character: Text, square: Text) -> None:
        await self.submit_place(interaction, who=character, square=square)

    @handles("map-place")
    async def submit_place(self, interaction: Interaction, *, who: str, square: str) -> None:
        await self._play(interaction, Place(character=who, square=square))

    @map.command(description="GM: open, shut or lock a door, or make one")
    @app_commands.describe(
        square="A square beside it",
        state="How it is now",
        to="The square on its other side, to make a new door or tell two apart",
    )
    async def door(
        self, interaction: Interaction, square: Text, state: DoorState, to: Text = ""
    ) -> None:
        await self._play(interaction, SetDoor(square=square, state=state, to=to))

    @handles("map-door")
    async def submit_door(
        self, interaction: Interaction, *, square: str, state: str, to: str = ""
    ) -> None:
        meant = cast(DoorState, find_word(state, get_args(DoorState), "state of a door"))
        await self._play(interaction, SetDoor(square=square, state=meant, to=to.strip()))

    @map.command(description="GM: build a wall, or knock one down")
    @app_commands.describe(
        start=WHERE,
        end="The square beside it, for a wall between the two. Or where a solid wall ends",
        remove="Clear whatever blocks the line from start to end",
    )
    async def wall(
        self, interaction: Interaction, start: Text, end: Text = "", remove: bool = False
    ) -> None:
        await self._play(interaction, SetWall(start=start, end=end, remove=remove))

    @handles("map-wall")
    async def submit_wall(
        self, interaction: Interaction, *, square: str, to: str = "", remove: str = ""
    ) -> None:
        removes = find_word(remove.strip() or "no", ("yes", "no"), "answer") == "yes"
        await self._play(interaction, SetWall(start=square, end=to.strip(), remove=removes))

    @map.command(description="GM: put cover on a square, or take it away")
    @app_commands.describe(
        square=WHERE,
        level="Low is to the waist, high to the neck, and full must be shot through",
        end="The far corner of a block of it",
        strength="What it stops, in the game's own measure (default: the usual)",
        name="Makes it a place to move to",
    )
    @completes(square=_at)
    async def cover(
        self,
        interaction: Interaction,
        square: Text,
        level: CoverLevel = "low",
        end: Text = "",
        strength: int | None = None,
        name: Text = "",
    ) -> None:
        move = SetCover(square=square, level=level, end=end, strength=strength, name=name)
        await self._play(interaction, move)

    @handles("map-cover")
    async def submit_cover(
        self, interaction: Interaction, *, square: str, level: str, to: str = "", name: str = ""
    ) -> None:
        meant = cast(CoverLevel, find_word(level, get_args(CoverLevel), "level of cover"))
        move = SetCover(square=square, level=meant, end=to.strip(), name=name.strip())
        await self._play(interaction, move)

    @map.command(description="GM: show the party a room or a block of squares, or lift the fog")
    @app_commands.describe(
        start="A square in the room (default: lift the fog from everything, figures too)",
        end="The far corner of a block, in place of the room",
        fog="Bring the fog back",
    )
    @completes(start=_at, end=_at)
    async def reveal(
        self, interaction: Interaction, start: Text = "", end: Text = "", fog: bool = False
    ) -> None:
        await self._play(interaction, Reveal(start=start, end=end, fog=fog))

    @handles("map-reveal")
    async def submit_reveal(self, interaction: Interaction, *, square: str, to: str = "") -> None:
        await self._play(interaction, Reveal(start=square, end=to.strip()))

    @handles("map-fog")
    async def press_fog(self, interaction: Interaction, fog: int) -> None:
        await self._play(interaction, Reveal(fog=bool(fog)))

    @map.command(description="GM: put the map away")
    async def close(self, interaction: Interaction) -> None:
        await self.press_close(interaction)

    @handles("map-close")
    async def press_close(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, CloseMap())


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Maps(bot))
