"""The real bot and a real database under simcord, driven the way people use Discord."""

import asyncio
import re
from dataclasses import dataclass
from datetime import timedelta
from importlib import import_module
from itertools import count
from unittest.mock import patch

import discord
from simcord.results import to_discord_message

from bot.client import create_bot
from bot.ui.games import GAME_UIS
from bot.ui.interactions.throttle import Throttle
from tests.support.dice import TableDice
from tests.support.wire import BUTTON, SELECT, TEXT, walk

WAITING = "⏳ Waiting for"


def parts_of(message):
    return list(walk([component.to_dict() for component in message.components]))


def text_of(message):
    texts = [part["content"] for part in parts_of(message) if part["type"] == TEXT]
    return "\n".join(filter(None, [message.content, *texts]))


def told_by(message):
    """Without the standings that a live prompt has."""
    return re.sub(r"> ### ⚔️.*\n(>.*\n)*", "", message.content)


def labels_of(message):
    return [part["label"] for part in parts_of(message) if part["type"] == BUTTON]


def pinged_by(requests):
    bodies = [request.json or {} for request in requests]
    mentions = [body.get("data", body).get("allowed_mentions", {}) for body in bodies]
    return {int(user) for allowed in mentions for user in allowed.get("users", [])}


async def promptly(action):
    """simcord sleeps for 50 ms before its last look at a bot that has finished. One is enough."""
    ours, sleep = asyncio.current_task(), asyncio.sleep

    def nap(delay, result=None):
        # The bot's own sleeps are in other tasks.
        return sleep(min(delay, 0.001) if asyncio.current_task() is ours else delay, result)

    with patch.object(asyncio, "sleep", nap):
        return await action


@dataclass
class Reply:
    # What only the user sees, and what everyone sees apart from the standings.
    private: str
    public: str
    pinged: set[int]
    result: object

    @property
    def message(self):
        return self.result.response.message


class Person:
    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel = world, actor, channel
        self.id, self.mention = actor.id, actor.mention
        self._last = None

    def at(self, channel):
        return Person(self.world, self.actor, channel)

    @property
    def sees(self):
        return self.channel.history(viewer=self.actor)

    def _newest_first(self, after=0):
        """Lazily, as building a whole history for every command would be most of a test's time."""
        stored = self.world.env.backend.messages.get(self.channel.id, {})
        for id_ in sorted(stored, reverse=True):
            if id_ > after and stored[id_].visible_to(self.id):
                yield to_discord_message(self.world.env, stored[id_])

    async def _do(self, action, faces):
        self.world.dice.load(*faces)
        newest = max(self.world.env.backend.messages.get(self.channel.id, {}), default=0)
        requests = len(self.world.env.http_requests)
        result = self._last = await promptly(action)
        assert result.acknowledged
        assert not self.world.dice.faces, f"Faces never rolled: {list(self.world.dice.faces)}"
        new = list(self._newest_first(after=newest))[::-1]
        if result.response and result.response.id <= newest:
            new.insert(0, result.response.message)
        return Reply(
            private="\n".join(text_of(m) for m in new if m.flags.ephemeral),
            public="\n".join(told_by(m) for m in new if m.content and not m.flags.ephemeral),
            pinged=pinged_by(self.world.env.http_requests[requests:]),
            result=result,
        )

    async def run(self, command, /, *faces, **options):
        return await self._do(self.actor.slash(self.channel, command, **options), faces)

    async def start(self, game, **options):
        """A campaign, with rules to fight by in a game that begins with none."""
        await self.run("campaign start", game=game, **options)
        for command, given in GAME_UIS[game].demo.set_up:
            await self.run(command, **given)

    async def refused(self, command, /, **options):
        """The refusal's text, having checked that it was private and changed nothing."""
        return await self.is_refused(self.run(command, **options))

    async def is_refused(self, attempt):
        before = self.world.dump()
        reply = await attempt
        assert "⚠️" in reply.private, reply
        assert not reply.public
        assert self.world.dump() == before
        return reply.private

    def _find(self, kind, field, start, on):
        for message in [on] if on else self._newest_first():
            for part in parts_of(message):
                if part["type"] == kind and part[field].startswith(start):
                    return message, part
        raise AssertionError(f"No {start!r} in:\n" + "\n---\n".join(map(text_of, self.sees[-4:])))

    async def press(self, label, /, *faces, on=None):
        """Press the newest button in sight whose label starts like this."""
        message, button = self._find(BUTTON, "label", label, on)
        return await self._do(self.actor.click(message, custom_id=button["custom_id"]), faces)

    async def pick(self, placeholder, label, /, *faces):
        message, menu = self._find(SELECT, "placeholder", placeholder, None)
        values = [
            option["value"] for option in menu["options"] if option["label"].startswith(label)
        ]
        assert values, f"No {label!r} in {menu['options']}"
        return await self._do(
            self.actor.select(message, values[:1], custom_id=menu["custom_id"]), faces
        )

    async def tick(self, placeholder, /, *labels):
        """Choose just these in a menu that takes several."""
        message, menu = self._find(SELECT, "placeholder", placeholder, None)
        values = [o["value"] for o in menu["options"] if o["label"].startswith(labels)]
        assert len(values) == len(labels), f"No {labels} in {menu['options']}"
        return await self._do(self.actor.select(message, values, custom_id=menu["custom_id"]), ())

    async def fill(self, *faces, **boxes):
        return await self._do(self.actor.submit_modal(self._last, boxes), faces)

    async def download(self, command, /, **options):
        reply = await self.run(command, **options)
        (attachment,) = reply.message.attachments
        return await attachment.read()

    async def offered(self, command, option, typed="", **filled):
        typing = self.actor.autocomplete(self.channel, command, option, typed, **filled)
        return [choice["value"] for choice in await promptly(typing)]


class World:
    def __init__(self, database):
        self.database = database
        self.query, self.dump = database.query, database.dump
        self.dice = TableDice()
        self.own_requests = []
        self.bot = self._new_bot()

    def _new_bot(self, **options):
        bot = create_bot(self.database.url, dice=self.dice, **options)
        # A test types faster than anyone can. To the throttle, each command takes a second.
        bot.throttle = Throttle(count().__next__)
        # discord.py would run each cog's module again for every bot. The process tests let it.
        bot.load_extension = lambda name: import_module(name).setup(bot)
        return bot

    def populate(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("school")
        self.gm, self.ann, self.ben = map(self.person, ("gm", "ann", "ben"))

    def person(self, name, **permissions):
        role = self.guild.create_role(name, permissions=discord.Permissions(**permissions))
        actor = self.guild.add_member(self.env.create_user(name), roles=[role])
        return Person(self, actor, self.channel)

    async def thread(self, name):
        self.env.backend.create_thread(self.channel.id, name, self.gm.id)
        await self.env.settle()
        return next(thread for thread in self.channel.threads if thread.name == name)

    async def restart(self, policy=None, **options):
        old, self.bot = self.bot, self._new_bot(**options)
        self.bot.policy = policy or old.policy
        await self.env.restart_bot(self.bot)
        await old.database.close()

    async def deny(self, **permissions):
        """Take permissions from the bot in the channel."""
        channel = self.bot.get_channel(self.channel.id)
        await channel.set_permissions(channel.guild.me, **dict.fromkeys(permissions, False))
        self.own_requests.append(self.env.http_requests[-1])
        await self.env.settle()

    async def wait(self, **span):
        """Let time pass. Gives what the bot said meanwhile, and whom it pinged."""
        before = {message.id for message in self.gm.sees}
        requests = len(self.env.http_requests)
        await promptly(self.env.advance_time(timedelta(**span).total_seconds()))
        said = [told_by(m) for m in self.gm.sees if m.id not in before and m.content]
        return Reply("", "\n".join(said), pinged_by(self.env.http_requests[requests:]), None)

    def documents(self):
        return self.query("SELECT * FROM document WHERE kind != 'plan' ORDER BY 1, 2, 3")

    @property
    def prompts(self):
        """The public messages that say whom a fight awaits."""
        return [m for m in self.gm.sees if not m.flags.ephemeral and WAITING in m.content]

    @property
    def prompt(self):
        return next(
            m for m in self.gm._newest_first() if not m.flags.ephemeral and WAITING in m.content
        )

    @property
    def card(self):
        """The live prompt's text, without the result above it."""
        return self.prompt.content[self.prompt.content.find("> ###") :]
