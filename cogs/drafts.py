"""The controls of a fight's private draft."""

from functools import partial
from typing import Any

from discord import Interaction

from bot.client import Heropool
from bot.ui.interactions.presses import can_voice
from bot.ui.interactions.router import handles
from bot.ui.screens import my_turn
from bot.ui.screens.drafts import other_form
from bot.ui.screens.story.posts import declaration_form
from cogs.base import Cog
from rules.core.combat.drafts import EditDraft, RepeatLastRound, SubmitDraft
from rules.core.story.saying import Say, WithProse


class Drafts(Cog):
    async def _edit(self, interaction: Interaction, prompt: int, **change: Any) -> None:
        move = EditDraft(prompt=prompt, **change)
        await self.responder.play(interaction, move, then=partial(my_turn.draft, prompt))

    @handles("act")
    async def open_draft(self, interaction: Interaction, prompt: int) -> None:
        await self.responder.show(interaction, partial(my_turn.draft, prompt))

    @handles("draft")
    async def open_draft_by_its_old_name(self, interaction: Interaction, prompt: int) -> None:
        await self.open_draft(interaction, prompt)

    @handles("act-who")
    async def pick_who(self, interaction: Interaction, prompt: int, focus: str) -> None:
        await self._edit(interaction, prompt, focus=focus)

    @handles("act-offer")
    async def pick_action(self, interaction: Interaction, prompt: int, offer: str) -> None:
        await self._edit(interaction, prompt, offer=offer)

    @handles("act-target")
    async def pick_target(self, interaction: Interaction, prompt: int, target: int) -> None:
        await self._edit(interaction, prompt, target=target)

    @handles("act-dial")
    async def pick_dial(self, interaction: Interaction, prompt: int, key: str, value: str) -> None:
        await self._edit(interaction, prompt, dial=(key, value))

    @handles("act-spread")
    async def spread(self, interaction: Interaction, prompt: int) -> None:
        await self._edit(interaction, prompt, spread=True)

    @handles("act-form")
    async def open_form(self, interaction: Interaction, prompt: int) -> None:
        await self.responder.ask(interaction, partial(other_form, prompt))

    @handles("act-other")
    async def submit_form(
        self, interaction: Interaction, prompt: int, *, what: str, roll: str = ""
    ) -> None:
        await self._edit(interaction, prompt, other=(what, roll))

    @handles("act-submit")
    async def submit(self, interaction: Interaction, prompt: int) -> None:
        await self.responder.play(interaction, SubmitDraft(prompt=prompt))

    @handles("act-post-form")
    async def open_post(self, interaction: Interaction, prompt: int) -> None:
        await self.responder.ask(interaction, partial(declaration_form, prompt))

    @handles("act-post")
    async def submit_with_post(self, interaction: Interaction, prompt: int, *, text: str) -> None:
        say = Say(text=text, voiced=can_voice(interaction))
        await self.responder.play(interaction, WithProse.of(SubmitDraft(prompt=prompt), say))

    @handles("act-again")
    async def repeat(self, interaction: Interaction, prompt: int) -> None:
        await self.responder.play(interaction, RepeatLastRound(prompt=prompt))


async def setup(bot: Heropool) -> None:
    await bot.add_cog(Drafts(bot))
