"""A small Discord on loopback: just enough gateway and REST for the real process."""

import asyncio
import itertools
import json
from dataclasses import dataclass

from aiohttp import WSMsgType, web

TOKEN = "loopback-token"
APPLICATION, GUILD, CHANNEL = 900, 901, 902
BOT = {"id": str(APPLICATION), "username": "Heropool", "discriminator": "0", "avatar": None}
_EPHEMERAL = 64
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


def _json(body, status=200):
    # discord.py only parses a body whose Content-Type has no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


@dataclass
class Answer:
    text: str
    private: bool


def _text(body):
    nested = [_text(child) for child in body.get("components") or []]
    return "\n".join(filter(None, [body.get("content"), *nested]))


class Loopback:
    def __init__(self):
        self.requests = []
        self.posts = []
        self.commands = []
        # While set, interaction answers get no reply, as if lost on the way.
        self.stalled = False
        self.connected = asyncio.Event()
        self._ids = itertools.count(10**17)
        self._sequence = itertools.count(1)
        self._answers = {}
        self._changed = asyncio.Condition()
        self._socket = None

    async def start(self):
        app = web.Application()
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}/api"
        self.gateway_url = f"ws://127.0.0.1:{port}/gateway"

    async def stop(self):
        await self._runner.cleanup()

    async def until(self, condition):
        async with asyncio.timeout(30), self._changed:
            await self._changed.wait_for(condition)

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            operation = message.json()["op"] if message.type is WSMsgType.TEXT else None
            if operation == 1:
                await socket.send_json({"op": 11})
            elif operation == 2:
                ready = {
                    "v": 10,
                    "user": BOT,
                    "guilds": [],
                    "session_id": "loopback",
                    "resume_gateway_url": self.gateway_url,
                    "application": {"id": str(APPLICATION), "flags": 0},
                }
                await self._dispatch("READY", ready)
                self.connected.set()
        return socket

    def _message(self, body):
        return {
            "id": str(next(self._ids)),
            "channel_id": str(CHANNEL),
            "author": BOT,
            "type": 0,
            "content": body.get("content") or "",
            "flags": body.get("flags", 0),
            "timestamp": "2026-01-01T00:00:00+00:00",
            "edited_timestamp": None,
            "attachments": [],
            "embeds": [],
        }

    def _reply(self, method, path, body):
        match method, path.split("/"):
            case "GET", ["users", "@me"]:
                return BOT
            case "GET", ["oauth2", "applications", "@me"]:
                blank = {"description": "", "icon": None, "verify_key": "", "flags": 0}
                public = {"bot_public": True, "bot_require_code_grant": False}
                return {"id": str(APPLICATION), "name": "Heropool", "owner": BOT} | blank | public
            case _, ["applications", _, "commands"]:
                if method == "PUT":
                    ids = {"id": "1", "application_id": str(APPLICATION)}
                    self.commands = [command | ids for command in body]
                return self.commands
            case "POST", ["interactions", interaction, _, "callback"]:
                if body["type"] == 4:
                    private = bool(body["data"].get("flags", 0) & _EPHEMERAL)
                    self._answers[interaction] = Answer(_text(body["data"]), private)
                return {"interaction": {"id": interaction, "type": 2}}
            case "PATCH", ["webhooks", _, interaction, "messages", "@original"]:
                self._answers[interaction] = Answer(_text(body), private=True)
                return self._message(body)
            case "POST", ["channels", _, "messages"]:
                self.posts.append(body)
                return self._message(body)
            case "PATCH", ["channels", _, "messages", _]:
                return self._message(body)
        raise AssertionError(f"The loopback server has no {method} {path}")

    async def _rest(self, request):
        path = request.match_info["path"]
        by_interaction = path.startswith(("interactions", "webhooks"))
        if not by_interaction and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        body = None
        if request.content_type == "multipart/form-data":
            body = json.loads((await request.post())["payload_json"])
        elif request.can_read_body:
            body = await request.json()
        stalled = self.stalled and by_interaction
        async with self._changed:
            self.requests.append((request.method, f"/{path}", body))
            reply = None if stalled else self._reply(request.method, path, body)
            self._changed.notify_all()
        if stalled:
            await asyncio.Future()
        return _json(reply)

    async def send(self, user, command, /, interaction=None, **options):
        """Deliver a slash command, and return its interaction's id."""
        interaction = interaction or str(next(self._ids))
        name, *subcommand = command.split()
        given = [
            {"name": key, "type": _OPTION_TYPES[type(value)], "value": value}
            for key, value in options.items()
        ]
        if subcommand:
            given = [{"name": subcommand[0], "type": 1, "options": given}]
        member = {"user": BOT | {"id": str(user)}, "roles": [], "flags": 0, "permissions": "0"}
        await self._dispatch(
            "INTERACTION_CREATE",
            {
                "id": interaction,
                "token": interaction,
                "application_id": str(APPLICATION),
                "type": 2,
                "version": 1,
                "guild_id": str(GUILD),
                "channel": {"id": str(CHANNEL), "type": 0, "name": "school", "position": 0},
                "member": member,
                "attachment_size_limit": 10 << 20,
                "data": {"id": "1", "name": name, "type": 1, "options": given},
            },
        )
        return interaction

    async def answer(self, interaction):
        await self.until(lambda: interaction in self._answers)
        return self._answers[interaction]

    async def run(self, user, command, /, **options):
        return await self.answer(await self.send(user, command, **options))
