from functools import partial

from discord import Interaction, app_commands

from bot.app.prepared import with_scenes
from bot.client import Heropool
from bot.ui.interactions.router import handles
from bot.ui.kit import autocomplete
from bot.ui.screens import my_turn, tracker
from bot.ui.screens.gm import tools
from bot.ui.screens.home import forms, wounds
from cogs.base import Cog, Text, completes, group
from rules.core.character import Effect
from rules.core.combat.effects import SetEffect
from rules.core.combat.moves import (
    AddToFight,
    Answer,
    Damage,
    EndFight,
    MovePast,
    RemoveFromFight,
    StartFight,
)
from rules.text import number_if_any, whole_number

WHO = "A character, a group such as demons, or several with commas between"


class Combat(Cog):
    combat = group("combat", "Run the fight in this channel")

    @handles("gm")
    async def press_tools(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, tools, of=with_scenes)

    @handles("answer")
    async def answer(self, interaction: Interaction, prompt: int, choice: str) -> None:
        await self.responder.play(interaction, Answer(prompt=prompt, choice=choice))

    @combat.command(description="GM: start a fight with the party and the NPCs added here")
    @app_commands.describe(
        surprised="Who sits out the first round", who="Only these, instead of everyone"
    )
    @completes(surprised=autocomplete.could_join, who=autocomplete.could_join)
    async def start(self, interaction: Interaction, surprised: Text = "", who: Text = "") -> None:
        await self.responder.play(interaction, StartFight(who=who, surprised=surprised))

    @handles("start-fight")
    async def press_start(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, StartFight(asks_first=True))

    @handles("start-revealing")
    async def confirm_start(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, StartFight())

    @combat.command(description="GM: bring someone into the fight")
    @app_commands.describe(
        character=WHO, surprised="They are caught off guard, and sit out this round"
    )
    @completes(character=autocomplete.could_join)
    async def add(self, interaction: Interaction, character: Text, surprised: bool = False) -> None:
        await self.responder.play(interaction, AddToFight(who=character, surprised=surprised))

    @handles("join")
    async def pick_joiner(self, interaction: Interaction, character: int) -> None:
        await self.responder.play(interaction, AddToFight(who=character), then=tools)

    @combat.command(description="GM: take someone out of the fight")
    @app_commands.describe(character=WHO)
    @completes(character=autocomplete.own_combatants)
    async def remove(self, interaction: Interaction, character: Text) -> None:
        await self.responder.play(interaction, RemoveFromFight(who=character))

    @handles("leave")
    async def pick_leaver(self, interaction: Interaction, character: int) -> None:
        await self.responder.play(interaction, RemoveFromFight(who=character), then=tools)

    @combat.command(description="Your own copy of the tracker card")
    async def status(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, tracker.status)

    @combat.command(
        description="GM: play the standing orders of whoever is awaited, or resolve a post round"
    )
    async def next(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, MovePast())

    @handles("next")
    async def press_next(self, interaction: Interaction, prompt: int) -> None:
        await self.responder.play(interaction, MovePast(prompt=prompt, draft="ask"))

    @handles("next-with")
    async def settle_draft(self, interaction: Interaction, prompt: int, submit: int) -> None:
        move = MovePast(prompt=prompt, draft="submit" if submit else "ignore")
        await self.responder.play(interaction, move, my_turn.my_turn)

    @combat.command(description="GM: deal damage that ignores armour, or heal it")
    @app_commands.describe(
        character=WHO,
        amount="How much; below zero heals",
        location="Where, in a game with hit locations (default: roll for it)",
    )
    @completes(character=autocomplete.any_characters, location=autocomplete.location)
    async def damage(
        self, interaction: Interaction, character: Text, amount: int, location: Text = ""
    ) -> None:
        await self.responder.play(
            interaction, Damage(who=character, amount=amount, location=location)
        )

    @handles("damage-form")
    async def ask_damage(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, forms.damage)

    @handles("damage")
    async def submit_damage(
        self, interaction: Interaction, *, who: str, amount: str, location: str = ""
    ) -> None:
        move = Damage(who=who, amount=whole_number(amount, "Damage"), location=location.strip())
        await self.responder.play(interaction, move, wounds.panel)

    @combat.command(description="GM: put a named effect on someone for some rounds")
    @app_commands.describe(
        character=WHO,
        name="What it is, such as Slimed",
        rounds="How long it lasts, counting this round; 0 ends it",
        dice="A bonus to their rolls, or below zero a penalty. In a pool it counts dice",
        difficulty="Makes their rolls this much harder",
    )
    @completes(character=autocomplete.any_characters, name=autocomplete.effect)
    async def effect(
        self,
        interaction: Interaction,
        character: Text,
        name: Text,
        rounds: int,
        dice: int = 0,
        difficulty: int = 0,
    ) -> None:
        effect = Effect(name=name, rounds=rounds, dice=dice, difficulty=difficulty)
        await self.responder.play(interaction, SetEffect(who=character, effect=effect))

    @handles("effect-form")
    async def ask_effect(self, interaction: Interaction, is_ruling: int) -> None:
        await self.responder.ask(interaction, partial(forms.effect, is_ruling))

    @handles("effect")
    async def submit_effect(
        self,
        interaction: Interaction,
        is_ruling: int,
        *,
        who: str,
        name: str,
        rounds: str,
        dice: str = "",
        difficulty: str = "",
    ) -> None:
        effect = Effect(
            name=name,
            rounds=whole_number(rounds, "The number of rounds"),
            dice=number_if_any(dice.strip().removesuffix("d"), "A bonus") or 0,
            difficulty=number_if_any(difficulty, "Harder by") or 0,
        )
        screen = my_turn.my_turn if is_ruling else tools
        await self.responder.play(interaction, SetEffect(who=who, effect=effect), screen)

    @combat.command(description="GM: end the fight")
    @app_commands.describe(everywhere="End this campaign's fights in every channel")
    async def end(self, interaction: Interaction, everywhere: bool = False) -> None:
        await self.responder.play(interaction, EndFight(everywhere=everywhere))

    @handles("end-fight")
    async def press_end(self, interaction: Interaction, fight: int) -> None:
        await self.responder.play(interaction, EndFight(fight=fight))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Combat(bot))
