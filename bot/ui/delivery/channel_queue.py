"""Posts saved results to their channels, in order, until each has arrived."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.app.journal import Saved
from bot.app.outbox import Outbox
from bot.store.errors import Unavailable
from bot.ui.delivery import advice, reminders
from bot.ui.delivery.live_prompts import LivePrompts, reaches_other_channels
from bot.ui.delivery.pacer import Pacer
from bot.ui.delivery.parcels import Line, Parcel
from bot.ui.delivery.post_messages import PostMessages
from bot.ui.interactions import components, responses
from bot.ui.interactions.responses import SEND_FAILURES, best_effort, why_blocked
from bot.ui.kit.widgets import Note
from rules.core.fight import Fight
from rules.core.model import Damaged

log = logging.getLogger(__name__)

RETRY_AFTER = 30
# In a rush, answers come first: a prompt waits this long at most, and shows several moves at once.
PROMPTS_WAIT = 10
# A speech takes a post of its own, at about one a second. With more than so many waiting, and the
# first late by so many seconds, the bot quotes them instead, which lets them be joined.
MOST_SPEECHES_WAITING, SPEECH_IS_LATE = 5, 3
# A token that was reset, and a rate limit.
_MAY_PASS = (401, 429)

_Work = Coroutine[Any, Any, None]


def _may_pass(error: Exception) -> bool:
    """Asking again after a 4xx changes nothing, and enough of them get the bot banned."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status in _MAY_PASS
    return isinstance(error, (*SEND_FAILURES, Unavailable))


def _is_about_the_message(error: Exception) -> bool:
    """Rather than about the channel, so that the next message may well be taken."""
    is_bad = isinstance(error, discord.HTTPException) and error.status == 400
    return is_bad or bool(why_blocked(error))


def _is_barred(error: Exception) -> bool:
    return isinstance(error, discord.Forbidden) and not why_blocked(error)


class ChannelQueue:
    def __init__(self, client: discord.Client, outbox: Outbox, pacer: Pacer) -> None:
        self._client = client
        self._outbox = outbox
        self._pacer = pacer
        self._posts = PostMessages(client, outbox)
        self.prompts = LivePrompts(client, outbox)
        self._lines: dict[int, Line] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        # Channels that refused a post when there was nobody to tell.
        self._barred_from: set[int] = set()
        # Channels whose prompt is sitting out a rush.
        self._put_off: dict[int, asyncio.TimerHandle] = {}
        # Work that nobody is waiting on, which gives way to tables that are playing.
        self._backlog: deque[Callable[[], _Work]] = deque()
        self._clearing: asyncio.Task[None] | None = None

    def is_behind(self, channel: int) -> bool:
        return channel in self._lines and self._lines[channel].is_behind

    def queue(self, parcel: Parcel) -> None:
        """Also one with nothing to post, as it may have changed the prompt."""
        self._lines.setdefault(parcel.entry.channel_id, Line()).parcels.append(parcel)

    def post(self, saved: Saved) -> None:
        """For a move that no interaction waits on."""
        self.post_all([saved, *saved.sequels])

    def post_all(self, moves: Sequence[Saved]) -> None:
        for each in moves:
            self.take_in(each, parcel := Parcel.of(each), each is moves[-1])
            self.queue(parcel)
            self._start(self._send(each.entry.channel_id))

    def take_in(self, saved: Saved, parcel: Parcel, is_last: bool) -> None:
        """Before its result is sent."""
        self.prompts.take_in(saved, parcel, is_last)
        if reaches_other_channels(saved):
            self._start(self._take_down_elsewhere(saved))

    async def _take_down_elsewhere(self, saved: Saved) -> None:
        for live in await self.prompts.left_behind(saved):
            _, channel = live.key
            self._lines.setdefault(channel, Line()).prompts.setdefault(live, [])
            await self._send(channel)

    async def redeliver(self) -> None:
        """Take up what was saved but not delivered when the bot last stopped."""
        for saved in await self._outbox.undelivered():
            try:
                self.queue(parcel := Parcel.of(saved))
                # What it changed is not known any more.
                self.prompts.take_in(replace(saved, changed=((Fight.kind, ""),)), parcel, False)
            except Exception:
                log.exception("Could not word log entry %s", saved.entry.id)
        # Every channel's results come before any prompt.
        for prompts in (False, True):
            for channel in self._lines:
                self._send_in_a_lull(channel, prompts)

    def _start(self, work: _Work) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Could not send a prompt or reminder", exc_info=error)

    def _send_in_a_lull(self, channel: int, prompts: bool = True) -> None:
        self._backlog.append(partial(self._send, channel, prompts=prompts, overdue=True))
        if self._clearing is None or self._clearing.done():
            self._clearing = self._start(self._clear_backlog())

    async def _clear_backlog(self) -> None:
        while self._backlog:
            self._start(self._backlog.popleft()())
            if self._backlog:
                await self._pacer.lull()

    async def flush(self, channel: int, asking: discord.Interaction | None = None) -> None:
        """`asking` is the interaction to tell if the prompt can't be posted."""
        if asking and channel in self._barred_from:
            self._barred_from.remove(channel)
            if not advice.may_post(asking):
                await advice.tell_barred(asking)
        while self._put_off and not self._outbox.is_rushed:
            self._take_up(next(iter(self._put_off)))
        await self._send(channel, asking)

    def _put_prompt_off(self, channel: int) -> None:
        if channel not in self._put_off:
            loop = asyncio.get_running_loop()
            self._put_off[channel] = loop.call_later(PROMPTS_WAIT, self._take_up, channel)

    def _take_up(self, channel: int) -> None:
        self._put_off.pop(channel).cancel()
        self._send_in_a_lull(channel)

    async def _send(
        self,
        channel: int,
        asking: discord.Interaction | None = None,
        prompts: bool = True,
        overdue: bool = False,
    ) -> None:
        if (line := self._lines.get(channel)) is None:
            return
        try:
            await self._send_results(line)
            if prompts:
                await self._send_prompts(channel, line, asking, overdue)
        except (*SEND_FAILURES, Unavailable) as error:
            log.warning("Could not post in channel %s, will retry: %s", channel, error)
            if line.retry:
                line.retry.cancel()
            loop = asyncio.get_running_loop()
            line.retry = loop.call_later(RETRY_AFTER, self._send_in_a_lull, channel)
        finally:
            if line.is_idle and self._lines.get(channel) is line:
                if line.retry:
                    line.retry.cancel()
                del self._lines[channel]

    async def _send_results(self, line: Line) -> None:
        async with line.posting:
            while line.parcels:
                first = line.parcels[0]
                if not first.is_waiting:
                    self._finish(line, line.parcels.popleft())
                elif first.post:
                    await self._speak(line)
                elif first.may_reply and self._pacer.is_busy and not line.unconfirmed:
                    await self._reply(first)
                else:
                    await self._post(line)
            line.most = None

    def _finish(self, line: Line, parcel: Parcel) -> None:
        entry, live = parcel.entry, self.prompts.of(parcel.entry)
        if live:
            live.below += parcel.buries
            line.prompts.setdefault(live, [])
        if live and parcel.needs_prompt:
            line.prompts[live].append(entry.id)
        elif parcel.is_public:
            self._outbox.delivered(entry.id)
        if parcel.reminder:
            self._start(
                reminders.remind(
                    self._client, self._outbox, entry.channel_id, parcel.reminder, parcel.pinged
                )
            )

    async def _speak(self, line: Line) -> None:
        parcel = line.parcels[0]
        is_late = time.monotonic() - parcel.made_at >= SPEECH_IS_LATE
        changed = {each.post for each in line.parcels if not each.said}
        quotable = [
            each for each in line.parcels if each.can_be_quoted and each.post not in changed
        ]
        if is_late and len(quotable) > MOST_SPEECHES_WAITING:
            for each in quotable:
                each.quote_post()
            return
        try:
            await self._posts.update(parcel.entry.campaign_id, parcel.post, bool(parcel.said))
            parcel.post = 0
        except Exception as error:
            if _may_pass(error):
                raise
            await (self._refused if parcel.said else self._not_changed)(parcel, error)

    async def _not_changed(self, parcel: Parcel, error: Exception) -> None:
        level = logging.WARNING if isinstance(error, discord.HTTPException) else logging.ERROR
        log.log(level, "Could not change the messages of post %s: %r", parcel.post, error)
        parcel.post = 0
        if parcel.interaction:
            async with parcel.answering:
                await advice.tell_unchanged(parcel.interaction, error)

    async def _reply(self, parcel: Parcel) -> None:
        """Replies are outside the global limit. If this one fails, it is posted after all."""
        parcel.may_reply = False
        if interaction := parcel.interaction:
            async with parcel.answering:
                with best_effort(interaction):
                    for page in parcel.pages[parcel.sent :]:
                        await responses.publicly(interaction, page, parcel.entry.campaign_id)
                        parcel.sent += 1

    async def _post(self, line: Line) -> None:
        entry = line.parcels[0].entry
        channel = self._client.get_partial_messageable(entry.channel_id)
        post = line.unconfirmed = line.unconfirmed or line.next_post()

        async def send(note: Note) -> int:
            message = components.message(entry.campaign_id, note)
            return (await channel.send(nonce=post.nonce, **message)).id

        try:
            live = self.prompts.of(entry) if len(line.parcels) == 1 else None
            if not await line.parcels[0].carried(live, send):
                await send(post.note)
        except Exception as error:
            if _may_pass(error):
                raise
            line.unconfirmed = line.most = None
            if len(post.parcels) == 1 or _is_barred(error) or isinstance(error, discord.NotFound):
                for parcel in dict.fromkeys(post.parcels):
                    await self._refused(parcel, error)
            else:
                line.most = len(post.parcels) // 2
        else:
            line.unconfirmed = None
            for parcel in post.parcels:
                parcel.sent += 1

    async def _refused(self, parcel: Parcel, error: Exception) -> None:
        entry = parcel.entry
        if isinstance(error, discord.HTTPException):
            log.warning("Discord refused a post in channel %s: %s", entry.channel_id, error)
        else:
            log.error("Could not post log entry %s", entry.id, exc_info=error)
        unsent = []
        if _is_about_the_message(error):
            parcel.skip_blocked()
        else:
            unsent = parcel.give_up()
        if parcel.interaction:
            async with parcel.answering:
                if _is_barred(error):
                    await advice.tell_barred(parcel.interaction, unsent, entry.campaign_id)
                else:
                    await advice.tell_unposted(parcel.interaction, error)
        elif _is_barred(error):
            self._barred_from.add(entry.channel_id)

    async def _send_prompts(
        self, channel: int, line: Line, asking: discord.Interaction | None, overdue: bool
    ) -> None:
        async with line.drawing:
            # A prompt belongs below any results, and whoever posts those comes here next.
            while line.prompts and not line.is_behind:
                if self._outbox.is_rushed and not overdue:
                    self._put_prompt_off(channel)
                    return
                overdue = False
                await self._refresh(channel, line, asking)

    async def _refresh(self, channel: int, line: Line, asking: discord.Interaction | None) -> None:
        # Taken first, so that a move made meanwhile brings it here again.
        live, entries = line.prompts.popitem()
        try:
            await live.refresh()
        except Damaged:
            log.warning("The campaign in channel %s is damaged, so it gets no prompt", channel)
        except (*SEND_FAILURES, Unavailable) as error:
            if _may_pass(error):
                line.prompts.setdefault(live, []).extend(entries)
                raise
            log.warning("Discord refused a prompt in channel %s: %s", channel, error)
            if asking and _is_barred(error):
                with best_effort(asking):
                    await live.refresh(partial(responses.publicly, asking, campaign=live.key[0]))
                await advice.tell_barred(asking)
            elif asking:
                await advice.tell_unposted(asking, error)
            elif _is_barred(error):
                self._barred_from.add(channel)
            await live.give_up()
        for entry in entries:
            self._outbox.delivered(entry)
        self.prompts.forget_if_over(live)

    async def drain(self) -> None:
        """One last try at all that is waiting."""
        self._backlog.clear()
        await asyncio.gather(*map(self.flush, list(self._lines)), return_exceptions=True)
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._outbox.drain()

    def stop(self) -> None:
        for line in self._lines.values():
            if line.retry:
                line.retry.cancel()
        for timer in self._put_off.values():
            timer.cancel()
        for task in self._tasks:
            task.cancel()
