"""Sends any command, context menu or custom id as anyone, and reads what the bot sent back."""

import json
from dataclasses import dataclass, field, replace
from functools import cache

from sqlmodel import JSON, SQLModel

import bot.store.tables  # noqa: F401 (it fills SQLModel.metadata)
from tests.loopback.channel import Channel
from tests.loopback.commands import check_options
from tests.loopback.messages import EPHEMERAL
from tests.support.wire import BUTTON, walk

_THINKING, _CHOICES, _FORM, _BOX = 5, 8, 9, 4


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
        return channel.send(actor, self.name, **self.options)


@dataclass(frozen=True)
class Typing:
    """An option left empty, for its autocomplete."""

    command: str
    option: str
    faces = typed = ()

    def send(self, actor, channel):
        return channel.type_in(actor, self.command, self.option, "")


@dataclass(frozen=True)
class OnMessage:
    """A context menu. Its message is found anew each time, as an undo may have posted it again."""

    name: str
    channel: Channel
    saying: str
    faces: tuple = ()
    typed = ()

    def send(self, actor, channel):
        return channel.use_menu(actor, self.name, self.channel.message_saying(self.saying))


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
        if self.boxes is not None:
            return channel.submit(actor, self.custom_id, self.boxes)
        if self.picked is not None:
            return channel.pick(actor, self.custom_id, self.picked)
        return channel.press(actor, self.custom_id, on=self.message)


@dataclass
class Answer:
    """The bodies of the bot's requests, by who can read them."""

    private: list = field(default_factory=list)
    public: list = field(default_factory=list)
    # The private ones. Pictures hold no names.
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


async def answer_to(bot, attempt, actor, channel):
    """All that the bot sends, to anywhere, until it has nothing left to do."""
    discord = bot.discord
    already = len(discord.requests)
    interaction = await bot.play(attempt.send(actor, channel), attempt.faces)
    if isinstance(attempt, Command):
        check_options(bot.commands[attempt.name], interaction.payload["data"])
    answer, is_deferred_privately = Answer(), False
    for index in range(already, len(discord.requests)):
        _, path, body = discord.requests[index]
        body = body or {}
        data = body.get("data") or body
        files = [e for e in discord.files.sent_with(body) if not e.name.endswith((".png", ".webp"))]
        is_private = data.get("flags", 0) & EPHEMERAL or body.get("type") in (_CHOICES, _FORM)
        if is_private and body.get("type") == _THINKING:
            is_deferred_privately = True
        elif is_private or (is_deferred_privately and path.endswith("/@original")):
            answer.private.append(data)
            if files:
                answer.files += files
                answer.message = discord.message_from(channel.id, body)
        else:
            answer.public.append(data | {"to": path, "files": [f.data.decode() for f in files]})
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


@cache
def _rows_of(table):
    owner = "id" if table.name == "campaign" else "campaign_id" if "campaign_id" in table.c else 0
    # The log's JSON is most of the database, and comes and goes with its rows.
    columns = [each.name for each in table.c if not isinstance(each.type, JSON)]
    text = " || '|' || ".join(f"""COALESCE(CAST("{each}" AS TEXT), '')""" for each in columns)
    name = table.name
    return f"""SELECT '{name}' AS name, {owner} AS owner, {text} AS fields FROM "{name}" """


def stored(database, campaign=None):
    """Every row, as its table, its campaign (or 0) and its text: a dump, in one quick query."""
    rows = "UNION ALL ".join(map(_rows_of, SQLModel.metadata.tables.values()))
    only = "" if campaign is None else f"WHERE owner = {campaign}"
    return set(database.query(f"SELECT * FROM ({rows}) AS every_row {only}"))
