"""The REST side, and the faults that a test can put in its way."""

import asyncio
import itertools
import json
import re
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aiohttp import web

from tests.loopback.files import Files
from tests.loopback.gateway import APPLICATION, BOT, Gateway, Json
from tests.loopback.limits import Limits, Verdict
from tests.loopback.messages import EPHEMERAL, Interaction, Said

TOKEN = "loopback-token"
_DEFERRALS = (5, 6)
_UNKNOWN_MESSAGE = 10008


def _json(body: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    # discord.py only parses a body whose Content-Type has no charset, and takes a 429 without Via
    # for a ban.
    data = json.dumps(body).encode()
    headers = {"Via": "1.1 loopback", **(headers or {})}
    return web.Response(body=data, status=status, content_type="application/json", headers=headers)


class Refused(Exception):
    def __init__(self, status: int, code: int = 0) -> None:
        self.status, self.code = status, code


@dataclass
class _Fault:
    route: str
    refusal: Refused
    times: float
    saying: str


class Loopback:
    def __init__(self, memory: int | None = None, limits: bool = False, second: float = 1) -> None:
        """`memory` bounds how many requests, and messages of each channel, are kept.

        With such a bound, uploaded files are not kept at all. `limits` turns on Discord's rate
        limits, whose every second lasts `second` real ones.
        """
        self.limits = Limits(second) if limits else None
        # How many requests got a 429, from those limits or from `fail`.
        self.rate_limited = 0
        self.gateway = Gateway()
        self.ids = itertools.count(10**18)
        self.files = Files(self.ids)
        self.requests: deque[tuple[str, str, Any]] = deque(maxlen=memory)
        self.calls: Counter[str] = Counter()
        self.commands: list[Json] = []
        self.interactions: dict[str, Interaction] = {}
        # By channel, what the bot has posted and not deleted. Only their `message` follows edits.
        self.shown: dict[int, deque[Said]] = defaultdict(lambda: deque(maxlen=memory))
        # People's own messages, by id.
        self.typed: dict[str, Json] = {}
        self.guild_of: dict[int, int] = {}
        self.webhooks: dict[str, int] = {}
        # While set, interaction answers get no reply, as if lost on the way.
        self.stalled = False
        # The seconds that every request takes.
        self.lag = 0.0
        self._faults: list[_Fault] = []
        self._changed = asyncio.Event()

    async def start(self) -> None:
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_route("*", "/api/{path:.*}", self._rest)
        app.router.add_get("/attachments/{id}", self.files.serve)
        self._runner = web.AppRunner(
            app, handler_cancellation=True, shutdown_timeout=1, access_log=None
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}/api"
        self.gateway.url = f"ws://127.0.0.1:{port}/gateway"
        self.files.url = f"http://127.0.0.1:{port}/attachments"

    async def stop(self) -> None:
        await self._runner.cleanup()

    def fail(
        self, route: str, status: int, code: int = 0, times: float = 1, saying: str = ""
    ) -> None:
        """`route` is a pattern for the start of a request such as `POST /channels/1/messages`.

        With `saying`, only a request that has those words fails.
        """
        self._faults.append(_Fault(route, Refused(status, code), times, saying))

    def mend(self) -> None:
        self._faults.clear()

    def count(self, route: str) -> int:
        return sum(bool(re.match(route, f"{method} {path}")) for method, path, _ in self.requests)

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(60):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    def message(self, channel: int, flags: int = 0) -> Json:
        return {
            "id": str(next(self.ids)),
            "channel_id": str(channel),
            "author": BOT,
            "type": 0,
            "content": "",
            "flags": flags,
            "timestamp": "2026-01-01T00:00:00+00:00",
            "edited_timestamp": None,
            "attachments": [],
            "embeds": [],
        }

    def message_from(self, channel: int, body: Json) -> Json:
        """The message that a request's body made, as Discord would send it with a press."""
        sent = body.get("data", body)
        shown = {key: sent[key] for key in ("content", "flags", "components") if key in sent}
        attached = [self.files.attach(file) for file in self.files.sent_with(body)]
        return self.message(channel) | shown | {"attachments": attached}

    def _show(self, channel: int, body: Json, hook: str = "") -> Json:
        # A portrait's link must be https. Nothing fetches it.
        link = {"url": "https://cdn.invalid/file"}
        attached = [self.files.attach(file) | link for file in self.files.sent_with(body)]
        message = self.message(channel) | {"attachments": attached}
        message["content"] = body.get("content") or ""
        if hook:
            message |= {"webhook_id": hook, "author": BOT | {"id": hook, "bot": True}}
        self.shown[channel].append(Said(body, message=message))
        return message

    def _shown_as(self, channel: int, id_: str, hook: str) -> Said | None:
        """A webhook reaches only its own messages."""
        found = next((e for e in reversed(self.shown[channel]) if e.message["id"] == id_), None)
        if hook and not (found and found.message.get("webhook_id") == hook):
            raise Refused(404, _UNKNOWN_MESSAGE)
        return found

    def _edit(self, channel: int, id_: str, body: Json, hook: str = "") -> Json:
        """Any id will do for the bot itself, as its prompt may be older than `memory`."""
        said = self._shown_as(channel, id_, hook)
        message = said.message if said else self.message(channel)
        message["content"] = body.get("content", message["content"]) or ""
        return message

    def _delete(self, channel: int, id_: str, hook: str = "") -> Json:
        if said := self._shown_as(channel, id_, hook):
            kept = (each for each in self.shown[channel] if each is not said)
            self.shown[channel] = deque(kept, self.shown[channel].maxlen)
        elif not self.typed.pop(id_, None):
            raise Refused(404, _UNKNOWN_MESSAGE)
        return {}

    def _answer(self, interaction: Interaction, body: Json, private: bool = False) -> Json:
        private = private or bool(body.get("flags", 0) & EPHEMERAL)
        interaction.take(Said(body, private))
        return self.message(0) if private else self._show(interaction.channel, body)

    def _acknowledge(self, interaction: Interaction, body: Json) -> Json:
        if interaction.acknowledged_after is not None:
            raise Refused(400, 40060)
        interaction.acknowledged_after = time.perf_counter() - interaction.sent_at
        interaction.deferred = body["type"] in _DEFERRALS
        made = {"id": interaction.id, "type": 2}
        if not interaction.deferred:
            message = self._answer(interaction, body["data"], private=body["type"] != 4)
            return {"interaction": made | {"response_message_id": message["id"]}}
        return {"interaction": made}

    def _by_token(self, method: str, path: list[str], body: Any) -> object:
        match method, path:
            case "POST", ["interactions", _, token, "callback"]:
                return self._acknowledge(self.interactions[token], body)
            case "PATCH", ["webhooks", _, token, "messages", "@original"]:
                return self._answer(self.interactions[token], body, private=True)
            case "POST", ["webhooks", _, token] if token in self.interactions:
                interaction = self.interactions[token]
                # The first follow-up to a private deferral takes its place.
                replaces = interaction.deferred and not interaction.answer.done()
                return self._answer(interaction, body, private=replaces)
            case "POST", ["webhooks", hook, _] if hook in self.webhooks:
                return self._show(self.webhooks[hook], body, hook)
            case "PATCH", ["webhooks", hook, _, "messages", id_] if hook in self.webhooks:
                return self._edit(self.webhooks[hook], id_, body, hook)
            case "DELETE", ["webhooks", hook, _, "messages", id_] if hook in self.webhooks:
                return self._delete(self.webhooks[hook], id_, hook)
        raise Refused(404, 10015)

    def _webhook(self, hook: str) -> Json:
        place = {"channel_id": str(self.webhooks[hook])}
        return {"id": hook, "type": 1, "token": "hook-token", "user": BOT} | place

    def _in_channel(self, method: str, channel: int, path: list[str], body: Any) -> object:
        match method, path:
            case "POST", ["messages"]:
                return self._show(channel, body)
            case "PATCH", ["messages", id_]:
                return self._edit(channel, id_, body)
            case "DELETE", ["messages", id_]:
                return self._delete(channel, id_)
            case "GET", []:
                ids = {"id": str(channel), "guild_id": str(self.guild_of[channel])}
                return {"type": 0, "name": "school", "position": 0} | ids
            case "GET", ["webhooks"]:
                return [self._webhook(hook) for hook, at in self.webhooks.items() if at == channel]
            case "POST", ["webhooks"]:
                self.webhooks[hook := str(next(self.ids))] = channel
                return self._webhook(hook)
        raise AssertionError(f"The loopback server has no {method} {path} for a channel")

    def _reply(self, method: str, path: list[str], body: Any) -> object:
        match method, path:
            case _, ["interactions" | "webhooks", *_]:
                return self._by_token(method, path, body)
            case _, ["channels", channel, *rest]:
                return self._in_channel(method, int(channel), rest, body)
            case "GET", ["users", "@me"]:
                return BOT
            case "POST", ["users", "@me", "channels"]:
                user = BOT | {"id": str(body["recipient_id"])}
                return {"id": user["id"], "type": 1, "recipients": [user]}
            case "GET", ["oauth2", "applications", "@me"]:
                flags = self.gateway.application_flags
                blank = {"description": "", "icon": None, "verify_key": "", "flags": flags}
                public = {"bot_public": True, "bot_require_code_grant": False}
                return {"id": str(APPLICATION), "name": "Heropool", "owner": BOT} | blank | public
            case _, ["applications", _, "commands"]:
                if method == "PUT":
                    ids = {"id": "1", "application_id": str(APPLICATION)}
                    self.commands = [{"description": ""} | command | ids for command in body]
                return self.commands
        raise AssertionError(f"The loopback server has no {method} {path}")

    def _raise_fault(self, route: str, body: Any) -> None:
        for fault in self._faults:
            if fault.times and re.match(fault.route, route) and fault.saying in str(body):
                fault.times -= 1
                raise fault.refusal

    async def _rest(self, request: web.Request) -> web.Response:
        method, path = request.method, request.match_info["path"]
        by_token = path.startswith(("interactions", "webhooks"))
        if not by_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        body = None
        if request.content_type == "multipart/form-data":
            form = await request.post()
            body = json.loads(str(form["payload_json"]))
            if self.requests.maxlen is None:
                self.files.keep(body, form)
        elif request.can_read_body:
            body = await request.json()
        if self.lag:
            await asyncio.sleep(self.lag)
        self.requests.append((method, f"/{path}", body))
        self.calls["reply" if path.startswith("interactions") else "other"] += 1
        self._changed.set()
        if self.stalled and by_token:
            await asyncio.Future()
        route = f"{method} /{path}"
        verdict = self.limits.judge(route) if self.limits else Verdict({})
        if verdict.refusal:
            self.rate_limited += 1
            return _json(verdict.refusal, 429, verdict.headers)
        try:
            self._raise_fault(route, body)
            return _json(self._reply(method, path.split("/"), body), headers=verdict.headers)
        except Refused as refusal:
            self.rate_limited += refusal.status == 429
            said = {"message": "No", "code": refusal.code, "retry_after": 0.2, "global": False}
            return _json(said, refusal.status, verdict.headers)
