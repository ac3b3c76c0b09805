"""Sends any command or custom id as anyone, and reads what the bot sent back.

simcord lets people press only what they can see, and `Person` reads a channel's whole history after
each press. The rights test has to replay other people's ids, some thousands of times.
"""

import asyncio
import json
from dataclasses import dataclass, field, replace

import discord
from simcord.backend.serializers import message_payload
from sqlmodel import JSON, SQLModel

from tests.support.wire import BUTTON, LABEL, SELECT, check_limits, walk

_EPHEMERAL = 1 << 6
_CHOICES, _FORM, _BOX = 8, 9, 4


@dataclass(frozen=True)
class Command:
    name: str
    options: dict
    faces: tuple = ()

    @property
    def typed(self):
        return [value for value in self.options.values() if isinstance(value, str)]

    def having(self, **options):
        return replace(self, options=self.options | options)

    def send(self, actor, channel):
        return actor.slash(channel, self.name, **self.options)


@dataclass(frozen=True)
class Press:
    """A button; with `picked`, a menu; with `boxes`, a form."""

    custom_id: str
    picked: str | None = None
    boxes: dict | None = None
    faces: tuple = ()
    # For a handler that reads the message it is on.
    message: dict | None = field(default=None, repr=False)

    @property
    def typed(self):
        return list((self.boxes or {}).values())

    @property
    def campaign(self):
        return int(self.custom_id.split(":")[1])

    @property
    def handler(self):
        return self.custom_id.split(":")[2]

    @property
    def ids(self):
        parts = [*self.custom_id.split(":")[3:], *(self.picked or "").split("/")]
        return [int(part) for part in parts if part.isdecimal()]

    def for_campaign(self, campaign):
        prefix, _, route = self.custom_id.split(":", 2)
        return replace(self, custom_id=f"{prefix}:{campaign}:{route}")

    def with_id(self, old, new):
        def swapped(parts):
            return [str(new) if part == str(old) else part for part in parts]

        parts = self.custom_id.split(":")
        picked = self.picked and "/".join(swapped(self.picked.split("/")))
        return replace(self, custom_id=":".join(parts[:3] + swapped(parts[3:])), picked=picked)

    def send(self, actor, channel):
        kind, data = discord.InteractionType.component, {"component_type": BUTTON}
        if self.picked is not None:
            data = {"component_type": SELECT, "values": [self.picked]}
        if self.boxes is not None:
            boxes = [{"type": _BOX, "custom_id": k, "value": v} for k, v in self.boxes.items()]
            kind = discord.InteractionType.modal_submit
            data = {"components": [{"type": LABEL, "component": box} for box in boxes]}
        data["custom_id"], extra = self.custom_id, self.message and {"message": self.message}
        return actor._dispatch_interaction(kind.value, channel, data, extra=extra)


@dataclass
class Answer:
    """The bodies of the bot's requests, by who can read them."""

    private: list = field(default_factory=list)
    public: list = field(default_factory=list)
    # Name and content. Pictures hold no names.
    files: list = field(default_factory=list)
    # The message that they came on, as Discord would send it with a press.
    message: dict | None = None

    @property
    def is_refusal(self):
        first = self.private[0].get("content") if self.private else None
        return (first or "").startswith("⚠️")

    @property
    def private_text(self):
        files = [data.decode() for _, data in self.files]
        return "\n".join([json.dumps(self.private, ensure_ascii=False), *files])

    @property
    def public_text(self):
        return json.dumps(self.public, ensure_ascii=False)

    def __str__(self):
        return f"\nPrivate: {self.private_text[:700]}\nPublic: {self.public_text[:700]}"


def settle_without_polling(env):
    """simcord polls the bot's tasks as they work, which is slow. This awaits them first."""
    settle, lasting = env._settle_internal, asyncio.all_tasks()

    async def awaiting_first(**options):
        while working := asyncio.all_tasks() - lasting - {asyncio.current_task()}:
            lasting.update((await asyncio.wait(working, timeout=1))[1])
        await settle(**options)

    env._settle_internal = awaiting_first


async def answer_to(world, sending):
    requests = world.env.http_requests
    already = len(requests)
    result = await sending
    answer = Answer()
    for request in requests[already:]:
        body = request.json or {}
        if body:
            check_limits(request.path, body)
        data = body.get("data") or body
        if data.get("flags", 0) & _EPHEMERAL or body.get("type") in (_CHOICES, _FORM):
            answer.private.append(data)
        else:
            answer.public.append(data | {"to": request.path})
    # Spares the fixture's slow check against the OpenAPI spec, which the other journeys make.
    del requests[already:]
    if any(body.get("attachments") for body in answer.private):
        files = [each for each in result.response.attachments if not each.filename.endswith(".png")]
        answer.files = [(each.filename, await each.read()) for each in files]
        backend, sent = world.env.backend, result.response
        answer.message = message_payload(backend, backend.get_message(sent.channel_id, sent.id))
    return answer


def presses_in(body):
    """Each press that a message or form offers, with its label. What is chosen comes last."""
    parts = list(walk(body.get("components") or []))
    if "title" in body:
        boxes = {p["custom_id"]: p.get("value") or "" for p in parts if p["type"] == _BOX}
        yield body["title"], Press(body["custom_id"], boxes=boxes)
    for part in parts:
        if part["type"] == BUTTON:
            yield part["label"], Press(part["custom_id"])
        for option in sorted(part.get("options", []), key=lambda each: each.get("default", False)):
            yield option["label"], Press(part["custom_id"], option["value"])


def _rows_of(table):
    owner = "id" if table.name == "campaign" else "campaign_id" if "campaign_id" in table.c else 0
    # The log's JSON is most of the database, and comes and goes with its rows.
    columns = [each.name for each in table.c if not isinstance(each.type, JSON)]
    text = " || '|' || ".join(f"""COALESCE(CAST("{each}" AS TEXT), '')""" for each in columns)
    name = table.name
    return f"""SELECT '{name}' AS name, {owner} AS owner, {text} AS fields FROM "{name}" """


def stored(world, campaign=None):
    """Every row, as its table, its campaign (or 0) and its text: a dump, in one quick query."""
    rows = "UNION ALL ".join(map(_rows_of, SQLModel.metadata.tables.values()))
    only = "" if campaign is None else f"WHERE owner = {campaign}"
    return set(world.query(f"SELECT * FROM ({rows}) AS every_row {only}"))
