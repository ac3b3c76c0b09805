"""Carries out the page's actions through simcord's actors, and says what the seat then sees."""

import asyncio
from typing import Any

import discord
import simcord
from discord import app_commands
from simcord import ChannelHandle, InteractionResult, MemberActor

from bot.demo import actions, commands, messages
from bot.demo.room import Room
from bot.demo.standing import campaign_in, next_timer, read_out, seats_in, standing
from bot.demo.suggestions import suggest
from bot.ui.kit.text import MESSAGE_LENGTH
from rules.refusal import Refusal

_DAY = 86400


class Visit:
    def __init__(self, room: Room) -> None:
        self.room = room
        tree = room.bot.tree
        self.catalogue = commands.Catalogue(
            {c.qualified_name: c for c in tree.walk_commands() if type(c) is app_commands.Command},
            {each.name: each for each in room.seats},
            {each.name or "": each for each in room.channels},
        )
        self._menus = [each.name for each in tree.get_commands(type=discord.AppCommandType.message)]
        self._names = messages.names_in(room)
        # simcord refuses an action while another is under way.
        self._turn = asyncio.Lock()
        self._changes = 0
        self._dismissed: set[int] = set()
        # Who typed what, by the message that answered it.
        self._typed: dict[int, dict[str, str]] = {}
        # Each member's last form.
        self._forms: dict[int, InteractionResult] = {}

    async def answer(self, action: actions.Action) -> dict[str, Any]:
        try:
            seat, channel = self.room.seats[action.seat], self.room.channels[action.channel]
        except IndexError:
            raise Refusal("There is no such seat or channel. Reload the page.") from None
        async with self._turn:
            try:
                if isinstance(action, actions.Look):
                    return {} if action.since == self._version else await self._view(seat, channel)
                if isinstance(action, actions.Suggest):
                    return await self._suggest(action.line, seat, channel)
                return await self._change(action, seat, channel)
            except (simcord.SetupError, simcord.BackendError) as error:
                raise Refusal(f"Discord would not take that. {error}") from None
            except TimeoutError:
                raise Refusal("The bot is still at work. Its answer will appear here.") from None

    @property
    def _version(self) -> str:
        return f"{self._changes}.{len(self.room.env.http_requests)}"

    def _history(self, seat: MemberActor, channel: ChannelHandle) -> list[discord.Message]:
        return [each for each in channel.history(viewer=seat) if each.id not in self._dismissed]

    async def _view(self, seat: MemberActor, channel: ChannelHandle) -> dict[str, Any]:
        room, campaign = self.room, await campaign_in(self.room, channel)
        here = campaign.get(channel.id)
        offered = seats_in(room, channel, here.scene.table if here else None)
        seat = seat if seat in offered else offered[0]
        history = self._history(seat, channel)
        return standing(room, campaign, seat, channel) | {
            "version": self._version,
            "now": room.clock.now(),
            "seat": room.seats.index(seat),
            "channel": room.channels.index(channel),
            "channelIds": [str(each.id) for each in room.channels],
            "scenes": list(read_out(here, history)) if here else [],
            "menus": self._menus,
            "mostMegabytes": actions.MOST_MEGABYTES,
            "messages": [
                messages.shown(room, each, self._names) | {"typed": self._typed.get(each.id)}
                for each in history
            ],
        }

    async def _suggest(
        self, line: str, seat: MemberActor, channel: ChannelHandle
    ) -> dict[str, Any]:
        async def complete(
            name: str, option: str, text: str, filled: dict[str, object]
        ) -> list[dict[str, Any]]:
            return await seat.autocomplete(channel, name, option, text, **filled)

        found = await suggest(line, self.catalogue, self.room.game, complete)
        return {"suggestions": [each._asdict() for each in found]}

    async def _change(
        self, action: actions.Change, seat: MemberActor, channel: ChannelHandle
    ) -> dict[str, Any]:
        """The view gains `answer`, the message to bring into sight, and any `form` to open."""
        if isinstance(action, actions.Press) and action.message == self.room.gms_table.welcome:
            seat = self.room.seat_for(action.control, seat)
        await self.room.clock.catch_up()
        before = {each.id: each for each in self._history(seat, channel)}
        self._changes += 1
        if isinstance(action, actions.OnMessage) and action.message not in before:
            raise Refusal("That message has gone. Try the newest one.")
        result = await self._do(action, seat, channel, before)
        if result and not result.acknowledged:
            raise Refusal("The bot did not answer. The terminal may say why.")
        view = await self._view(seat, channel)
        if result and result.modal:
            self._forms[seat.id] = result
            return view | {"form": messages.form(result.modal, self._names)}
        answers = [each["id"] for each in view["messages"] if int(each["id"]) not in before]
        if result and result.response:
            answers.append(str(result.response.id))
        return view | {"answer": next(iter(answers), None)}

    async def _do(
        self,
        action: actions.Change,
        seat: MemberActor,
        channel: ChannelHandle,
        seen: dict[int, discord.Message],
    ) -> InteractionResult | None:
        match action:
            case actions.Send():
                return await self._send(action, seat, channel)
            case actions.Press(values=list(values)):
                return await seat.select(seen[action.message], values, custom_id=action.control)
            case actions.Press():
                return await seat.click(seen[action.message], custom_id=action.control)
            case actions.Fill() if seat.id in self._forms:
                return await seat.submit_modal(self._forms[seat.id], action.boxes)
            case actions.UseMenu():
                return await seat.context_menu(channel, action.name, seen[action.message])
            case actions.Dismiss() if seen[action.message].flags.ephemeral:
                self._dismissed.add(action.message)
            case actions.Skip():
                await self._skip(action, channel)
        return None

    async def _send(
        self, action: actions.Send, seat: MemberActor, channel: ChannelHandle
    ) -> InteractionResult | None:
        line = action.line.strip()
        upload = (action.file.name, action.file.data) if action.file else None
        if upload and len(upload[1]) > actions.MOST_MEGABYTES * 2**20:
            raise Refusal(actions.TOO_LARGE)
        if not line.startswith("/"):
            if len(line) > MESSAGE_LENGTH:
                raise Refusal(f"A message holds at most {MESSAGE_LENGTH} characters.")
            await seat.send(channel, line, attachments=[upload] if upload else [])
            return None
        name, options = commands.read(line, self.catalogue, upload)
        result = await seat.slash(channel, name, **options)
        if result.response:
            self._typed[result.response.id] = {"by": seat.name, "line": line}
        return result

    async def _skip(self, action: actions.Skip, channel: ChannelHandle) -> None:
        clock = self.room.clock
        if action.to == "tomorrow":
            await clock.skip(_DAY)
        elif (timer := next_timer(await campaign_in(self.room, channel))) and timer.due_at:
            await clock.skip(timer.due_at + 1 - clock.now())
        else:
            raise Refusal("Nothing is due. That takes a deadline, and someone who is awaited.")
