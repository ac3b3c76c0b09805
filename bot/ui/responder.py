"""What a cog calls. It joins the work of `bot.app` to the screens that show it."""

from collections.abc import Callable, Coroutine, Iterable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, overload

from discord import Interaction, app_commands

from bot.app.fair_share import PATIENCE
from bot.app.heavy.fair_queue import FairQueue
from bot.app.journal import Saved
from bot.app.pipeline import Pipeline, Task
from bot.app.scene import NoCampaign, Origin, Scene, load_scene
from bot.app.story import catching_up
from bot.store.errors import Unavailable
from bot.ui.delivery.channel_queue import ChannelQueue
from bot.ui.delivery.replies import Result, Screen, reply_unrecorded, reply_when_done
from bot.ui.interactions import components
from bot.ui.interactions.presses import can_voice, origin_of
from bot.ui.interactions.refused_forms import RefusedForms
from bot.ui.interactions.responses import answering_refusals, in_time, privately
from bot.ui.kit.text import length
from bot.ui.kit.widgets import MENU_OPTIONS, Form, Note, Panel
from rules.core.model import Damaged
from rules.core.play import Move
from rules.core.story.saying import Say, WithProse
from rules.refusal import Refusal

T = TypeVar("T")
Shown = TypeVar("Shown")
ScreenOf = Callable[[T], Note | Panel]

# Each job has one child process and one connection at most, so this bounds those too.
_JOBS = FairQueue(at_once=2, most_for_a_user=3, most_for_a_server=8, most_in_all=40)
# Seconds. Forms and autocomplete can't defer, and Discord gives up on them after three.
_NO_DEFERRING = 2.0
# Where an interaction's `extras` has the post that goes with its move.
PROSE = "prose"


@dataclass(frozen=True)
class JobContext:
    pipeline: Pipeline
    origin: Origin
    # For what a job saves on its way, besides its result.
    post: Callable[[Saved], None]


Job = Callable[[JobContext], Coroutine[Any, Any, Result]]


def heavy_turn(origin: Origin) -> AbstractAsyncContextManager[None]:
    return _JOBS.turn(origin.user, origin.guild or origin.user)


class Responder:
    def __init__(self, pipeline: Pipeline, queue: ChannelQueue) -> None:
        self._pipeline = pipeline
        self._queue = queue
        # For a task that makes a move of its own.
        self.dice = pipeline.dice
        self._refused_forms = RefusedForms()

    async def play(
        self, interaction: Interaction, move: Move | Task[Move], then: Screen | None = None
    ) -> None:
        """Make a move and report it. `then` is the private screen to show afterwards."""
        origin = origin_of(interaction)
        if (prose := interaction.extras.get(PROSE)) and isinstance(move, Move):
            move = WithProse.of(move, Say(text=prose, voiced=can_voice(interaction)))
        async with answering_refusals(interaction):
            try:
                await self._reply(interaction, self._pipeline.play(origin, move), then)
            except NoCampaign:
                if not isinstance(move, Move) or move.needs_campaign:
                    raise
                outcome = await self._pipeline.play_unrecorded(origin, move)
                await reply_unrecorded(interaction, outcome)

    @overload
    async def change(self, interaction: Interaction, task: Task[Saved]) -> None: ...
    @overload
    async def change(
        self, interaction: Interaction, task: Task[T], then: ScreenOf[T], *, quiet: bool = False
    ) -> None: ...
    async def change(
        self,
        interaction: Interaction,
        task: Task[Any],
        then: ScreenOf[Any] | None = None,
        *,
        quiet: bool = False,
    ) -> None:
        """Store what is not a game's move. A task that logs nothing needs `then` to show it.

        One that is `quiet` posts nothing, so its user needs no permission to send messages.
        """

        async def work() -> Result:
            done = await self._pipeline.change(origin_of(interaction, quiet), task)
            return then(done) if then else done

        async with answering_refusals(interaction):
            await self._reply(interaction, work())

    @overload
    async def show(self, interaction: Interaction, screen: Panel | ScreenOf[Scene]) -> None: ...
    @overload
    async def show(self, interaction: Interaction, screen: ScreenOf[T], of: Task[T]) -> None: ...
    async def show(
        self, interaction: Interaction, screen: Panel | ScreenOf[Any], of: Task[Any] = load_scene
    ) -> None:
        """Show privately a screen of what `of` reads.

        Its buttons belong to the `campaign_id` of what was read, or without one to no campaign.
        """
        if isinstance(screen, Panel):
            await privately(interaction, screen)
            return
        async with answering_refusals(interaction):
            origin = origin_of(interaction, quiet=True)
            shown, campaign = await in_time(interaction, self._draw(origin, of, screen, PATIENCE))
            await privately(interaction, shown, campaign)
            if isinstance(shown, Panel) and shown.tells[0] < shown.tells[1]:
                # At worst they are shown it again.
                with suppress(Refusal, Unavailable):
                    mark = partial(catching_up.mark_seen, campaign, *shown.tells)
                    await self._pipeline.change(origin, mark)

    @overload
    async def ask(
        self, interaction: Interaction, form: Callable[[Scene], Form], *, after: Move | None = None
    ) -> None: ...

    @overload
    async def ask(
        self, interaction: Interaction, form: Callable[[T], Form], of: Task[T]
    ) -> None: ...

    async def ask(
        self,
        interaction: Interaction,
        form: Callable[[Any], Form],
        of: Task[Any] = load_scene,
        *,
        after: Move | None = None,
    ) -> None:
        """Open a form, perhaps `after` a move that tells nothing. It can't defer."""
        async with answering_refusals(interaction):
            origin = origin_of(interaction)
            if after:
                await self._pipeline.play(origin, after)
            shown, campaign = await self._draw(origin, of, form, _NO_DEFERRING)
            custom_id = components.custom_id(campaign, shown.route)
            typed = self._refused_forms.typed_in(origin.user, custom_id)
            await interaction.response.send_modal(components.modal(campaign, shown, typed))

    async def offer(
        self, interaction: Interaction, source: Callable[[T], Iterable[str]], of: Task[T]
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete from what `of` reads. A refusal has nowhere to show, so it offers none."""
        origin = origin_of(interaction, quiet=True)
        try:
            offered, _ = await self._draw(origin, of, lambda f: list(source(f)), _NO_DEFERRING)
        except (Refusal, Unavailable, Damaged):
            return []
        fitting = [text for text in dict.fromkeys(offered) if 0 < length(text) <= 100]
        return [app_commands.Choice(name=t, value=t) for t in fitting[:MENU_OPTIONS]]

    async def job(
        self,
        interaction: Interaction,
        job: Job,
        then: Screen | None = None,
        *,
        quiet: bool = False,
        wanted: str = "",
    ) -> None:
        """Do heavy work when its turn comes. `then` follows a saved result.

        `quiet` and `wanted` are those of `Origin`.
        """
        origin = origin_of(interaction, quiet, wanted)
        async with answering_refusals(interaction), AsyncExitStack() as turn:
            # The pipeline would refuse too late: a job may post before it saves.
            origin.require_may_post()

            async def work() -> Result:
                await turn.enter_async_context(heavy_turn(origin))
                result = await job(self.unasked(origin))
                # A file keeps its turn until it is uploaded, or they could pile up in memory.
                if isinstance(result, Saved):
                    await turn.aclose()
                return result

            await self._reply(interaction, work(), then)

    def unasked(self, origin: Origin) -> JobContext:
        """For work that no interaction waits on."""
        return JobContext(self._pipeline, origin, self._queue.post)

    async def _draw(
        self, origin: Origin, of: Task[T], draw: Callable[[T], Shown], patience: float
    ) -> tuple[Shown, int]:
        """With its campaign's id. Drawing is part of the read, so that its time is counted."""

        async def drawn(db: Any, origin: Origin) -> tuple[Shown, int]:
            found = await of(db, origin)
            return draw(found), getattr(found, "campaign_id", 0)

        return await self._pipeline.read(origin, drawn, patience)

    async def _reply(
        self,
        interaction: Interaction,
        work: Coroutine[Any, Any, Result],
        then: Screen | None = None,
    ) -> None:
        charging = self._pipeline.charging(interaction.guild_id or interaction.user.id)
        with self._refused_forms.kept_on_failure(interaction):
            await reply_when_done(self._queue, interaction, work, then, charging)
