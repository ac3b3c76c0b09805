from functools import partial

import discord
from discord import Interaction, app_commands

from bot.client import Heropool
from bot.ui.games.freeform import rule_forms, rule_screens
from bot.ui.games.freeform.rule_screens import page_with, rules_panel
from bot.ui.interactions.router import handles
from bot.ui.jobs.rules_files import import_rules
from cogs.base import Cog, Text, completes, group
from rules.core.game import RollRequest
from rules.core.rolls.moves import Roll
from rules.freeform.writing.files import PRESETS
from rules.freeform.writing.moves import (
    AdoptPreset,
    RemoveRule,
    SaveAction,
    SaveField,
    SaveFight,
    SaveHero,
    SaveRoll,
)

_REPLACE = "Put them in place of the rules that the campaign has"


class Freeform(Cog):
    freeform = group("freeform", "A game of your own")

    @freeform.command(description="See the rules. The GM can change them there")
    async def rules(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, partial(rules_panel, "fields", 0))

    @freeform.command(description="GM: add a field to the sheet, or change one")
    @app_commands.describe(
        name="Such as Cool, or several that are alike with commas between",
        start="Such as 3, d8, 10/10 or 0/5 for a track, or the word text (default: 0)",
        formula="Works it out from other fields, such as 10 + max(Cool, Armour)",
    )
    @completes(name=rule_screens.field_name)
    async def field(
        self, interaction: Interaction, name: Text, start: Text = "", formula: Text = ""
    ) -> None:
        await self.responder.play(interaction, SaveField(name=name, start=start, formula=formula))

    @freeform.command(description="GM: start from ready rules, with heroes and foes")
    @app_commands.describe(preset="Which", replace=_REPLACE)
    @app_commands.choices(
        preset=[app_commands.Choice(name=title, value=key) for key, (title, _) in PRESETS.items()]
    )
    async def preset(self, interaction: Interaction, preset: str, replace: bool = False) -> None:
        await self.responder.play(interaction, AdoptPreset(preset=preset, replaces=replace))

    @freeform.command(name="export", description="Save the rules as a file to edit or share")
    async def export_rules(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, rule_screens.exported)

    @freeform.command(name="import", description="GM: bring in rules from a file")
    @app_commands.describe(
        file="A TOML file, from /freeform export or written by hand", replace=_REPLACE
    )
    async def read_rules(
        self, interaction: Interaction, file: discord.Attachment, replace: bool = False
    ) -> None:
        await self.responder.job(interaction, partial(import_rules, file, replace))

    @handles("ff-rules")
    async def open_rules(self, interaction: Interaction, part: str, page: int) -> None:
        await self.responder.show(interaction, partial(rules_panel, part, page))

    @handles("ff-presets")
    async def open_presets(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, rule_screens.presets_panel)

    @handles("ff-replace")
    async def ask_first(self, interaction: Interaction, preset: str) -> None:
        await self.responder.show(interaction, partial(rule_screens.ask_to_replace, preset))

    @handles("ff-preset")
    async def take_preset(self, interaction: Interaction, preset: str, replaces: int) -> None:
        move = AdoptPreset(preset=preset, replaces=bool(replaces))
        await self.responder.play(interaction, move, partial(rules_panel, "fields", 0))

    @handles("ff-export")
    async def press_export(self, interaction: Interaction) -> None:
        await self.responder.show(interaction, rule_screens.exported)

    @handles("ff-form")
    async def open_form(self, interaction: Interaction, part: str, name: str) -> None:
        await self.responder.ask(interaction, partial(rule_forms.rule_form, part, name))

    @handles("ff-fight-form")
    async def open_fight_form(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, rule_forms.fight_form)

    @handles("ff-field")
    async def save_field(
        self,
        interaction: Interaction,
        was: str,
        *,
        name: str,
        start: str = "",
        formula: str = "",
        also: str = "",
    ) -> None:
        move = SaveField(was=was, name=name, start=start, formula=formula, also=also)
        await self.responder.play(interaction, move, partial(page_with, "fields", name))

    @handles("ff-roll")
    async def save_roll(
        self,
        interaction: Interaction,
        was: str,
        *,
        name: str,
        roll: str,
        bands: str = "",
        usual: str = "",
    ) -> None:
        move = SaveRoll(was=was, name=name, roll=roll, bands=bands, usual=usual)
        await self.responder.play(interaction, move, partial(page_with, "rolls", name))

    @handles("ff-action")
    async def save_action(
        self,
        interaction: Interaction,
        was: str,
        *,
        name: str,
        roll: str = "",
        against: str = "",
        damage: str = "",
        reach: str = "",
    ) -> None:
        move = SaveAction(
            was=was, name=name, roll=roll, against=against, damage=damage, reach=reach
        )
        await self.responder.play(interaction, move, partial(page_with, "actions", name))

    @handles("ff-hero")
    async def save_hero(
        self, interaction: Interaction, was: str, *, name: str, blurb: str = "", stats: str = ""
    ) -> None:
        move = SaveHero(was=was, name=name, blurb=blurb, stats=stats)
        await self.responder.play(interaction, move, partial(page_with, "heroes", name))

    @handles("ff-fight")
    async def save_fight(
        self, interaction: Interaction, *, initiative: str = "", track: str = "", move: str = ""
    ) -> None:
        saving = SaveFight(initiative=initiative, track=track, move=move)
        await self.responder.play(interaction, saving, partial(rules_panel, "actions", 0))

    @handles("ff-remove")
    async def remove(self, interaction: Interaction, part: str, name: str) -> None:
        move = RemoveRule(part=part, name=name)
        await self.responder.play(interaction, move, partial(rules_panel, part, 0))

    @handles("ff-roll-it")
    async def roll_from_sheet(self, interaction: Interaction, what: str) -> None:
        await self.responder.play(interaction, Roll(request=RollRequest(what=what)))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Freeform(bot))
