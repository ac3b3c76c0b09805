"""A campaign with secrets and two neighbours, in which each step is tried by everyone."""

import json
import re
from dataclasses import dataclass, replace

from bot.ui.games import GAME_UIS
from tests.loopback.channel import Channel
from tests.loopback.members import EVERYDAY, MANAGE_CHANNELS, Member
from tests.support.old_buttons import as_posted_for
from tests.support.rights_sending import Command, OnMessage, Press, answer_to, presses_in, stored
from tests.support.rights_table import RIGHTS, rights_in

# Words that only the home campaign holds. A walked step must not store one, as the neighbours
# replay it.
ANNS, BENS, NPC, NPCS, HIDDEN = "Annika", "Benbow", "Gloop 1", "Every Gloop", "Lurker"
_HOME_WORDS = ("Hometown", ANNS, BENS, "Gloop")
# With which My turn ends.
_ABOUT_THE_OTHERS = re.compile(r"-# Also waiting for you: [^\"]*")


@dataclass(frozen=True)
class Seat:
    """Someone in a channel. The names of what they do are those of `rights_table.py`.

    After the name may come the start of a control's label, or for a context menu some words of its
    message, and faces for the dice.
    """

    walk: "Walk"
    actor: Member
    channel: Channel
    campaign: int = 0

    def at(self, channel):
        return replace(self, channel=channel)

    def attempt(self, name, /, *extras, **options):
        """For a handler: the newest such control that the bot has shown this user."""
        name, faces = name.partition(":")[0], tuple(e for e in extras if isinstance(e, int))
        if name.startswith("/"):
            return Command(name[1:], options, faces)
        start = next((each for each in extras if isinstance(each, str)), "")
        if name[0].isupper():
            return OnMessage(name, self.channel, start, faces)
        for viewer, body in reversed(self.walk.screens):
            for label, press in presses_in(body) if viewer in (None, self.actor.id) else ():
                press = as_posted_for(name, press)
                if press.handler == name and label.startswith(start):
                    boxes = press.boxes and press.boxes | options
                    return replace(press, boxes=boxes, faces=faces)
        raise AssertionError(f"{self.actor.name} was shown no control for {name} {start!r}")

    async def does(self, name, /, *extras, **options):
        """Only to set the scene."""
        return await self.walk.gets_through(self, self.attempt(name, *extras, **options))

    async def walks(self, name, /, *extras, **options):
        """Everyone tries it, here and next door, and then this user does it."""
        return await self.walk.step(self, name, self.attempt(name, *extras, **options))

    async def walks_once(self, name, /, *extras, **options):
        """For what can't be undone: of those with the right, only this user does it."""
        return await self.walk.step(self, name, self.attempt(name, *extras, **options), once=True)


class Walk:
    def __init__(self, bot, database, game):
        self.bot, self.database, self.game = bot, database, game
        self.hero, self.foe = next(iter(game.sheets.heroes)), next(iter(game.sheets.foes))
        # With their viewer, or None if they are public.
        self.screens = []
        # Each with the ids of those who may read it.
        self.secrets = {}
        self.walked = set()
        self.channel = self._on_a_new_server()
        self.gm, self.ann, self.ben = map(self._newcomer, ("gm", "ann", "ben"))
        self.cat = self._newcomer("cat", EVERYDAY | MANAGE_CHANNELS)
        # Whose campaign it is.
        self.head = self.gm

    def _on_a_new_server(self):
        discord = self.bot.discord
        return Channel(discord, next(discord.ids), guild=next(discord.ids))

    def _newcomer(self, name, permissions=EVERYDAY):
        return Seat(self, Member(next(self.bot.discord.ids), name, permissions), self.channel)

    async def stage(self):
        gm, ann = self.gm, self.ann
        await gm.does("/campaign start", name="Hometown", game=self.game.key)
        self.home = self.newest_campaign
        demo = GAME_UIS[self.game.key].demo
        for command, options in demo.set_up:
            await gm.does(f"/{command}", **options)
        # Where they would be one template, the hero is one that the set-up brought.
        hero = demo.heroes[0][1] if demo.set_up else self.hero
        # Uses up the small ids, which in a custom id could be taken for flags and counts.
        await gm.does("/npc add", template=self.foe, count=12)
        await gm.does("/undo")
        await ann.does("/character create", name=ANNS, template=hero)
        await self.ben.does("/character create", name=BENS, template=hero)
        await gm.does("/npc add", template=self.foe, name="Gloop", count=2)
        self.keep(HIDDEN, gm)
        # Added elsewhere, so that no fight here takes it in.
        self.backstage = self.channel.new_thread()
        await gm.at(self.backstage).does("/npc add", template=self.foe, name=HIDDEN, hidden=True)
        self.ids = {body["name"]: body["id"] for _, body in self.documents("character")}
        await self._keep_the_npcs_sheet()
        self.keep("peeking", ann, gm)
        await ann.does("/roll", what="1d6", note="peeking", secret=True)
        await self._stage_the_neighbours()
        return self

    async def _keep_the_npcs_sheet(self):
        """Its lines that hold a figure, unless a hero's sheet has them too."""
        heroes = (await self.gm.does("/character sheet", character=ANNS)).private_text
        sheet = (await self.gm.does("/character sheet", character=NPC)).private_text
        texts = re.findall(r'"content": "(.*?)(?<!\\)"', sheet)
        rows = [row for text in texts for row in text.split("\\n") if re.search(r"\d", row)]
        own = [row for row in rows if row not in heroes and NPC not in row and len(row) > 20]
        assert own, f"Nothing tells an NPC's sheet from a hero's: {sheet}"
        for row in own:
            self.keep(row, self.gm)

    async def _stage_the_neighbours(self):
        """Cat is the GM next door. On another server our own GM is, so only the ids differ."""
        self.neighbours = []
        next_door, abroad = self.channel.new_channel(), self._on_a_new_server()
        for actor, channel in ((self.cat.actor, next_door), (self.gm.actor, abroad)):
            seat = Seat(self, actor, channel, campaign=-1)
            await seat.does("/campaign start", name="Elsewhere", game=self.game.key)
            self.neighbours.append(replace(seat, campaign=self.newest_campaign))
        await self.neighbours[0].does("/character create", name="Catkin", template=self.hero)

    @property
    def everyone(self):
        return {"cat": self.cat, "ben": self.ben, "ann": self.ann, "gm": self.gm}

    def keep(self, secret, *readers):
        self.secrets[secret] = {each.actor.id for each in readers}

    def documents(self, kind=None):
        rows = self.database.query(
            f"SELECT kind, key, body FROM document WHERE campaign_id = {self.home}"
        )
        return [(key, json.loads(body)) for each, key, body in rows if kind in (None, each)]

    @property
    def newest_campaign(self):
        return self.database.query("SELECT MAX(id) FROM campaign")[0][0]

    async def play_until(self, kind, name=None):
        """The GM moves the fight on until it asks this, of this character if one is named."""
        for _ in range(20):
            ((_, fight),) = self.documents("fight")
            if fight["prompt"]["kind"] == kind and (
                not name or self.ids[name] in fight["prompt"]["who"]
            ):
                return
            await self.gm.does("/combat next")
        raise AssertionError(f"The fight never asked {name} to {kind}")

    async def send(self, seat, attempt):
        """Whatever else comes of it, no secret may reach anyone who is not in on it."""
        answer = await answer_to(self.bot, attempt, seat.actor, seat.channel)
        self.check_for_secrets(seat, attempt, answer)
        if not seat.campaign:
            self.screens += [(None, body) for body in answer.public]
            self.screens += [(seat.actor.id, body) for body in answer.private]
        return answer

    def check_for_secrets(self, seat, attempt, answer):
        kept = [word for word, readers in self.secrets.items() if seat.actor.id not in readers]
        unsaid = list(self.secrets)
        private, public = answer.private_text, answer.public_text
        if seat.campaign:
            at_home = (self.gm.channel.id, self.ann.actor.id, self.ben.actor.id)
            others = [str(each) for each in at_home if each != seat.actor.id]
            kept = unsaid = [*self.secrets, *_HOME_WORDS, *others]
            # Someone who also plays at home may be told what they owe there.
            if seat.actor is not self.cat.actor:
                private = _ABOUT_THE_OTHERS.sub("", private)
        # An answer may repeat what was typed.
        given = getattr(attempt, "options", {}).values()
        ids = [*(e.id for e in given if hasattr(e, "id")), *getattr(attempt, "ids", ())]
        typed = " ".join([*attempt.typed, *map(str, ids)])
        leaks = [word for word in kept if word in private and word not in typed]
        leaks += [w for w in unsaid if w in public and not (seat.campaign and w in typed)]
        assert not leaks, f"{attempt} by {seat.actor.name} gave away {leaks}: {answer}"

    async def gets_through(self, seat, attempt):
        answer = await self.send(seat, attempt)
        assert not answer.is_refusal, f"{attempt} was refused to {seat.actor.name}: {answer}"
        return answer

    async def are_refused(self, tries):
        before = stored(self.database)
        for seat, attempt in tries:
            answer = await self.send(seat, attempt)
            assert answer.is_refusal, f"{attempt} was not refused to {seat.actor.name}: {answer}"
            assert not answer.public, f"{attempt} by {seat.actor.name} spoke in public: {answer}"
        assert stored(self.database) == before, f"Though refused, {tries[0][1]} changed something"
        return before

    async def step(self, by, name, attempt, once=False):
        right = RIGHTS[name]
        seats = {who: seat.at(by.channel) for who, seat in self.everyone.items()}
        allowed = [seats[who] for who in right.allowed]
        assert by in allowed, f"{name} is walked by someone who lacks the right"
        named = (*right.allowed, *right.for_themselves, *right.untried)
        tries = [(seat, attempt) for who, seat in seats.items() if who not in named]
        rows = await self.are_refused(
            [*tries, *self._guesses_at_the_hidden(by, attempt), *self._misplaced(attempt, right)]
        )
        if not right.everywhere:
            await self._replay_next_door(attempt, {row for row in rows if row[1] == self.home})
        await self._try_it_on_the_hidden(by, attempt)
        hers = right.for_themselves and self._anns_things()
        for who in right.for_themselves:
            await self._then_undo(self.send(seats[who], attempt), by)
            assert self._anns_things() == hers, f"{attempt} by {who} changed what is Ann's"
        for seat in allowed:
            if seat != by and not once:
                await self._then_undo(self.gets_through(seat, attempt), by)
        answer = await self.gets_through(by, attempt)
        self.walked.add(name)
        return answer

    def _guesses_at_the_hidden(self, by, attempt):
        """The start of a name is enough for any character, but must not find a hidden one."""
        if isinstance(attempt, Command) and by.actor is self.ann.actor:
            for option, value in attempt.options.items():
                if value in (ANNS, BENS, NPC):
                    yield by, attempt.having(**{option: HIDDEN[:-1]})

    def _misplaced(self, attempt, right):
        """A custom id is dead in another campaign, and so is a log entry's under its number."""
        if isinstance(attempt, Press) and attempt.campaign and not right.everywhere:
            next_door, abroad = self.neighbours
            yield next_door, attempt
            # Whoever could press it at home tries it abroad.
            rightful = self.gm if "gm" in right.allowed else self.ann
            yield replace(abroad, actor=rightful.actor), attempt
            if self._names_an_entry(attempt):
                yield from ((seat, attempt.for_campaign(seat.campaign)) for seat in self.neighbours)

    def _names_an_entry(self, press):
        return "entry" in self.bot.handlers[press.handler]

    def _as_their_own(self, attempt):
        """Our names and record ids, used in each neighbour's campaign by its GM."""
        next_door, abroad = self.neighbours
        if isinstance(attempt, Press):
            if not attempt.campaign or (attempt.ids and not self._names_an_entry(attempt)):
                return [(seat, attempt.for_campaign(seat.campaign)) for seat in self.neighbours]
            return []
        if isinstance(attempt, OnMessage):
            return [(seat, attempt) for seat in self.neighbours]
        if "channel" in attempt.options:
            return [(next_door, attempt.having(channel=self.gm.channel))]
        names_ours = any(word in text for word in (*_HOME_WORDS, HIDDEN) for text in attempt.typed)
        return [(abroad, attempt), *[(next_door, attempt)] * names_ours]

    async def _replay_next_door(self, attempt, ours):
        if replays := self._as_their_own(attempt):
            for seat, replay in replays:
                await self.send(seat, replay)
            assert stored(self.database, self.home) == ours, f"{attempt} reached in from elsewhere"

    async def _try_it_on_the_hidden(self, by, attempt):
        """The GM names the hidden NPC in a command, or a player puts its id on a control."""
        if isinstance(attempt, Press):
            ids = set(attempt.ids) & set(self.ids.values()) if by.actor is self.ann.actor else ()
            for each in ids:
                await self._then_undo(self.send(by, attempt.with_id(each, self.ids[HIDDEN])), by)
        elif isinstance(attempt, Command) and attempt.options.get("character") in (ANNS, NPC):
            gm = self.gm.at(by.channel)
            await self._then_undo(self.send(gm, attempt.having(character=HIDDEN)), by)

    async def _then_undo(self, sending, by):
        newest = f"SELECT COALESCE(MAX(step), 0) FROM undo_step WHERE campaign_id = {self.home}"
        before = self.database.query(newest)
        await sending
        while self.database.query(newest) > before:
            await self.gm.at(by.channel).does("/undo")

    def _anns_things(self):
        """Her own rows, her drafts, her character, its orders and its part in any fight."""
        user, character = str(self.ann.actor.id), str(self.ids[ANNS])

        def parts(value):
            for key, inner in value.items() if isinstance(value, dict) else ():
                yield from [inner] if key == character else parts(inner)

        found = sorted(row for row in stored(self.database, 0) if user in row[2])
        for key, body in sorted(self.documents(), key=str):
            owners = (str(body.get(field)) for field in ("user", "owner"))
            found += (
                [body] if key == character or user in (*key.split("/"), *owners) else parts(body)
            )
        return found

    def has_covered(self, *parts):
        missed = sorted(set(rights_in(*parts)) - self.walked)
        assert not missed, f"In the table of rights, but not walked: {missed}"


class CoGmWalk(Walk):
    """A co-GM sits in the GM's seat, and each step is tried only by whoever walks it."""

    async def _stage_the_neighbours(self):
        """They have no part here. By now the GM has done enough, and a co-GM takes over."""
        self.head, self.gm = self.gm, self._newcomer("co-gm")
        await self.head.does("/campaign cogm", member=self.gm.actor)
        for readers in self.secrets.values():
            readers.add(self.gm.actor.id)

    async def step(self, by, name, attempt, once=False):
        if RIGHTS[name].not_a_co_gm:
            await self.are_refused([(self.gm.at(by.channel), attempt)])
        self.walked.add(name)
        return await self.gets_through(by, attempt)
