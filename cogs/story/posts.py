"""Writing posts: /say, /cue and whispers."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot.app.scene import scene_with
from bot.app.story import finding
from bot.client import Heropool
from bot.ui.interactions.presses import can_voice, origin_of
from bot.ui.interactions.router import handles
from bot.ui.jobs import uploads
from bot.ui.kit import autocomplete
from bot.ui.screens.my_turn import my_turn
from bot.ui.screens.story import posts
from cogs.base import Cog, Prose, Text, completes, completes_from
from rules.core.play import Move
from rules.core.story.cues import PassOnCue
from rules.core.story.saying import Cue, OpenPost, Say
from rules.core.story.voices import SetPortrait, Voice


class Posts(Cog):
    @app_commands.command(description="Post as your character, or as GM narrate")
    @app_commands.guild_only()
    @app_commands.describe(
        text="What they say or do, with rolls like [[2d6+3]] (default: a big box to write in)",
        character="Who speaks (default: your active character)",
        voice="For the GM: any name at all, with no sheet",
        image="A picture for the post. With voice, it becomes that voice's portrait instead",
        to="Whisper to these characters or members, and the GM",
    )
    @completes(character=autocomplete.own_character, to=autocomplete.listeners)
    @completes_from(partial(scene_with, Voice.kind), voice=autocomplete.voice)
    async def say(
        self,
        interaction: Interaction,
        text: Prose = "",
        character: Text = "",
        voice: Text = "",
        image: discord.Attachment | None = None,
        to: Text = "",
    ) -> None:
        say = partial(
            Say, text=text, character=character, voice=voice, to=to, voiced=can_voice(interaction)
        )

        def portrayed(link: str) -> Move:
            return say(portrait=link) if text else SetPortrait(voice=voice, link=link)

        # A portrait has to be posted for all to see, so a whisper's picture is never one.
        if image and voice and not to:
            job = partial(
                uploads.with_portrait, portrayed, character, voice, image, interaction.client
            )
            await self.responder.job(interaction, job)
        elif image:
            await self.responder.job(
                interaction, partial(uploads.with_picture, lambda key: say(picture=key), image)
            )
        elif text:
            await self.responder.play(interaction, say())
        elif character or voice or to:
            options = OpenPost(character=character, voice=voice, to=to)
            await self.responder.ask(interaction, posts.drafted_form, after=options)
        else:
            await self.open_box(interaction)

    @handles("speak")
    async def open_box(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, posts.speech_form)

    @handles("said")
    async def submit(
        self, interaction: Interaction, *, text: str, voice: str = "", to: str = ""
    ) -> None:
        move = Say(text=text, voice=voice.strip(), to=to.strip(), voiced=can_voice(interaction))
        await self.responder.play(interaction, move, None if move.to else my_turn)

    @handles("said-as")
    async def submit_drafted(self, interaction: Interaction, draft: int, *, text: str) -> None:
        await self.responder.play(
            interaction, Say(text=text, draft=draft, voiced=can_voice(interaction))
        )

    @handles("whisper")
    async def read_whisper(self, interaction: Interaction, entry: int) -> None:
        await self.responder.show(interaction, posts.whisper, of=partial(finding.whisper, entry))

    @handles("whisper-back")
    async def open_reply(self, interaction: Interaction, entry: int) -> None:
        await self.responder.ask(interaction, posts.reply_form, of=partial(finding.whisper, entry))

    @handles("whispered-back")
    async def submit_reply(self, interaction: Interaction, entry: int, *, text: str) -> None:
        await self.responder.play(
            interaction, partial(finding.whispering_back, entry, Say(text=text))
        )

    @app_commands.command(description="GM: ask “what do you do?”, and wait for a post from each")
    @app_commands.guild_only()
    @app_commands.describe(
        text="Set the scene, as the Narrator",
        who="Characters, with commas between (default: the party)",
    )
    @completes(who=autocomplete.players_characters)
    async def cue(self, interaction: Interaction, text: Prose = "", who: Text = "") -> None:
        await self.submit_cue(interaction, text=text, who=who)

    @handles("cue-form")
    async def open_cue(self, interaction: Interaction) -> None:
        await self.responder.ask(interaction, posts.cue_form)

    @handles("cued")
    async def submit_cue(self, interaction: Interaction, *, text: str = "", who: str = "") -> None:
        await self.responder.play(
            interaction,
            Cue(
                text=text,
                who=who.strip(),
                in_private_thread=origin_of(interaction).is_private_thread,
                voiced=can_voice(interaction),
            ),
        )

    @handles("cue-pass")
    async def pass_on_cue(self, interaction: Interaction) -> None:
        await self.responder.play(interaction, PassOnCue())


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Posts(bot))
