from functools import partial

from discord import Interaction, app_commands

from bot.app import silent_gm
from bot.app.scene import with_prep
from bot.client import Heropool
from bot.ui.interactions.presses import is_from_private_panel
from bot.ui.interactions.router import handles
from bot.ui.kit import autocomplete
from bot.ui.screens.scenes import playing
from cogs.base import Cog, Text, completes
from rules.core.scenes import bot_gm, moves, succession
from rules.core.scenes.kits import TakeFromKit
from rules.core.scenes.trials import RollForScene
from rules.core.transfer.handing_over import BringAdventure


class Playing(Cog):
    @app_commands.command(description="GM: set up a scene of the game's own adventure")
    @app_commands.guild_only()
    @app_commands.describe(scene="Which one; start is its beginning")
    @completes(scene=autocomplete.adventure_scene)
    async def adventure(self, interaction: Interaction, scene: Text) -> None:
        await self.pick_by_name(interaction, scene)

    @handles("scene")
    async def pick_by_name(self, interaction: Interaction, scene: str) -> None:
        move = moves.StartScene(scene=scene, own=False, asks_first=False)
        await self.responder.play(interaction, move)

    @handles("scene-start")
    async def start(self, interaction: Interaction, own: int, number: int) -> None:
        await self.responder.play(interaction, moves.StartScene(scene=number, own=bool(own)))

    @handles("scene-anyway")
    async def start_anyway(self, interaction: Interaction, own: int, number: int) -> None:
        move = moves.StartScene(scene=number, own=bool(own), anyway=True)
        await self.responder.play(interaction, move)

    @handles("scene-now")
    async def this_scene(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, playing.this_scene, of=with_prep)

    @handles("scene-next")
    async def next_scene(self, interaction: Interaction, scene: int) -> None:
        await self.responder.play(interaction, moves.NextScene(scene=scene))

    @handles("scene-choose")
    async def choose(self, interaction: Interaction, vote: int, option: int) -> None:
        await self.responder.play(interaction, moves.Choose(vote=vote, option=option))

    @handles("scene-roll")
    async def roll(self, interaction: Interaction, trial: int, way: int) -> None:
        await self.responder.play(interaction, RollForScene(trial=trial, way=way))

    @handles("scene-award")
    async def award(self, interaction: Interaction, scene: int, award: int) -> None:
        await self.responder.play(interaction, moves.GiveSceneAward(scene=scene, award=award))

    @handles("take")
    async def take(self, interaction: Interaction, kit: int, line: int) -> None:
        again = partial(playing.kit_panel, kit) if is_from_private_panel(interaction) else None
        await self.responder.play(interaction, TakeFromKit(kit=kit, line=line), again)

    @handles("kit")
    async def open_kit(self, interaction: Interaction, kit: int) -> None:
        await self.responder.show(interaction, partial(playing.kit_panel, kit))


class BotAsGm(Cog):
    @handles("adventures")
    async def adventures(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, playing.adventures, of=with_prep)

    @handles("scene-begin")
    async def begin(self, interaction: Interaction, own: int) -> None:
        await self.responder.play(interaction, bot_gm.Begin(own=bool(own)))

    @handles("scene-again")
    async def again(self, interaction: Interaction, scene: int) -> None:
        await self.responder.play(interaction, bot_gm.TryAgain(scene=scene))

    @handles("scene-go-on")
    async def go_on(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, bot_gm.GoOn())

    @handles("scene-bring")
    async def bring(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, BringAdventure())

    @handles("gm-to-bot")
    async def hand_over(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, succession.HandToBot())

    @handles("gm-back")
    async def take_back(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, succession.TakeBack())

    @handles("gm-propose")
    async def propose(self, interaction: Interaction, candidate: int) -> None:
        await self.responder.change(
            interaction, partial(silent_gm.propose, candidate, self.responder.dice)
        )

    @handles("gm-stand")
    async def stand(self, interaction: Interaction) -> None:
        await self.propose(interaction, interaction.user.id)


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Playing(bot))
    await bot.add_cog(BotAsGm(bot))
