"""The gateway: a session for each shard, which can be dropped and resumed."""

import asyncio
import json
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from aiohttp import WSMsgType, web

Json = dict[str, Any]

APPLICATION = 900
BOT: Json = {"id": str(APPLICATION), "username": "Heropool", "discriminator": "0", "avatar": None}
GUILDS, GUILD_MESSAGES, MESSAGE_CONTENT = 1 << 0, 1 << 9, 1 << 15
# An application's flags for the Message Content Intent: once verified, and until then.
CONTENT_APPROVED, CONTENT_SWITCHED_ON = 1 << 18, 1 << 19
_HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _ACK = 1, 2, 6, 10, 11
_DISALLOWED_INTENTS = 4014


@dataclass
class Session:
    shard: int
    count: int
    socket: web.WebSocketResponse
    transport: asyncio.Transport | None
    sequence: int = 0
    replayable: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=500))

    async def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        self.replayable.append((self.sequence, frame))
        if self.transport and not self.transport.is_closing():
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self) -> None:
        self.url = ""
        self.sessions: dict[int, Session] = {}
        self.identified = self.resumed = 0
        self.connected = asyncio.Event()
        # How many of the next handshakes get a 503.
        self.outages = 0
        self.application_flags = 0
        # What the bot last asked for.
        self.intents = 0

    async def send(self, guild: int, event: str, data: Json) -> None:
        count = next(iter(self.sessions.values())).count
        await self.sessions[(guild >> 22) % count].dispatch(event, data)

    async def send_about_a_message(self, guild: int, event: str, data: Json) -> None:
        """Only as much as the bot's intents ask for."""
        if "content" in data and not self.intents & MESSAGE_CONTENT:
            data = data | {"content": "", "attachments": []}
        if self.intents & GUILD_MESSAGES:
            await self.send(guild, event, data | {"guild_id": str(guild)})

    def drop(self) -> None:
        for session in self.sessions.values():
            if session.transport:
                session.transport.abort()

    async def _identify(self, session: Session) -> None:
        self.sessions = {k: s for k, s in self.sessions.items() if s.count == session.count}
        self.sessions[session.shard] = session
        ready = {
            "v": 10,
            "user": BOT,
            "guilds": [],
            "shard": [session.shard, session.count],
            "session_id": str(session.shard),
            "resume_gateway_url": self.url,
            "application": {"id": str(APPLICATION), "flags": self.application_flags},
        }
        await session.dispatch("READY", ready)
        self.identified += 1
        self.connected.set()

    async def _admit(self, asked: Json, socket: web.WebSocketResponse, via: web.Request) -> None:
        self.intents = asked["intents"]
        may_read = self.application_flags & (CONTENT_APPROVED | CONTENT_SWITCHED_ON)
        if self.intents & MESSAGE_CONTENT and not may_read:
            await socket.close(code=_DISALLOWED_INTENTS)
            return
        shard, count = asked.get("shard") or (0, 1)
        await self._identify(Session(shard, count, socket, via.transport))

    async def _resume(self, asked: Json, socket: web.WebSocketResponse, via: web.Request) -> None:
        session = self.sessions[int(asked["session_id"])]
        missed = [frame for number, frame in session.replayable if number > asked["seq"]]
        session.socket, session.transport = socket, via.transport
        for frame in missed:
            await socket.send_str(frame)
        await session.dispatch("RESUMED", {})
        self.resumed += 1

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if self.outages:
            self.outages -= 1
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            frame: Json = message.json() if message.type is WSMsgType.TEXT else {"op": None}
            if frame["op"] == _HEARTBEAT:
                await socket.send_json({"op": _ACK})
            elif frame["op"] == _IDENTIFY:
                await self._admit(frame["d"], socket, request)
            elif frame["op"] == _RESUME:
                await self._resume(frame["d"], socket, request)
        return socket
