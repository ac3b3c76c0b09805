"""A saved result on its way to its channel, and the line that it waits in."""

import asyncio
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2s
from itertools import islice
from typing import NamedTuple

import discord

from bot.app.journal import Saved
from bot.app.records import Entry
from bot.ui.delivery import reminders
from bot.ui.delivery.joining import join
from bot.ui.delivery.live_prompt import LivePrompt, Send, Told
from bot.ui.interactions import responses
from bot.ui.kit.widgets import Note
from bot.ui.kit.wording import follows_on, is_a_plan, scene_title
from bot.ui.screens import results
from bot.ui.screens.story import posts
from rules.core.story.posts import PostChanged, Said, post_in

# So few go as messages of their own, which read better and keep their nonces over a restart.
_MOST_APART = 3
_BLOCKED = (
    "⚠️ Discord would not let me post something here. The move stands, and `/log recent` has it."
)


@dataclass(eq=False)
class Parcel:
    """Holds no scene, and no event but a post: in a big campaign those are megabytes."""

    entry: Entry
    pages: list[Note]
    # The direct message for those whom it pings, if the campaign sends any.
    reminder: str = ""
    sent: int = 0
    # The entry of a post whose messages are to be sent or changed before the pages.
    post: int = 0
    # If that post is new.
    said: Said | None = None
    # Whom to tell of trouble, and a way to speak in a channel that the bot may not post in.
    interaction: discord.Interaction | None = None
    # Held while that interaction gets its own answer, which must come first.
    answering: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Whether it may go as a public reply, which shows the command's options to all.
    may_reply: bool = False
    made_at: float = field(default_factory=time.monotonic)
    is_public: bool = True
    # All whom it pings, by itself or through the live prompt.
    pinged: Sequence[int] = ()
    # The prompt as its move left it, and what goes above that, if one message may show both.
    prompt: Note | None = None
    told: Told = field(default_factory=Told)
    # Whether it is not delivered until the prompt is up to date, which shows its plans or pings.
    needs_prompt: bool = False
    # How many messages it puts below the prompt.
    buries: int = 0

    @classmethod
    def of(
        cls, saved: Saved, interaction: discord.Interaction | None = None, with_plans: bool = False
    ) -> "Parcel":
        entry, note = saved.entry, results.public_note(saved.entry, with_plans)
        said = post_in(entry.events, entry.private_events)
        changed = next((each.entry for each in entry.events if isinstance(each, PostChanged)), 0)
        pages, news = responses.paged(note) if note else [], results.news(entry)
        awaited = results.newly_awaited(saved)
        pinged = sorted({*awaited, *(note.pings if note else ())})
        # One that only offers a button, such as Resume, is no part of any action.
        offers = bool(note and any(note.controls)) and not (
            saved.rolled or results.is_a_report(news)
        )
        # Or its text would be posted again with each step of the fight's first round.
        is_a_scene = any(map(scene_title, news))
        return cls(
            entry._replace(events=(), private_events=()),
            pages,
            reminders.text_for(saved) if pinged else "",
            post=entry.id if said else changed,
            said=said,
            interaction=interaction,
            is_public=bool(entry.events),
            pinged=pinged,
            told=Told(
                tuple(pages),
                (entry.id,) * bool(pages),
                saved.rolled,
                bool(news) and follows_on(news[0]),
                stands_alone=offers or is_a_scene or bool(interaction and interaction.command),
            ),
            needs_prompt=bool(awaited or (not pages and any(map(is_a_plan, entry.events)))),
            buries=len(pages) + bool(said),
        )

    async def carried(
        self, live: LivePrompt | None, send: Send, update: Send | None = None
    ) -> bool:
        """Tries to go in one message with the prompt."""
        prompt = self.prompt
        if not (
            live and prompt and await live.carry(self.entry.id, self.told, prompt, send, update)
        ):
            self.prompt = None
            return False
        # Words added to the prompt's own message would go with the prompt, until that is stored.
        self.needs_prompt, self.buries = update is not None, 0
        return True

    @property
    def is_waiting(self) -> bool:
        return bool(self.post) or self.sent < len(self.pages)

    @property
    def can_be_quoted(self) -> bool:
        said = self.said
        return bool(self.post and said and not (said.typed or said.picture or said.to))

    def quote_post(self) -> None:
        """It becomes a page like any other, and so can't be edited or deleted afterwards."""
        if self.post and self.said and not self.said.typed:
            self.prompt = None
            self.pages[:0] = posts.messages(self.post, self.said, voiced=False)
        self.post = 0

    def skip_blocked(self) -> None:
        """A notice takes the next page's place, with its buttons and pings, so play goes on."""
        self.prompt = None
        if self.post:
            self.post = 0
            self.pages.insert(0, Note(_BLOCKED))
        elif (page := self.pages[self.sent]).text.startswith(_BLOCKED):
            self.sent += 1
        else:
            text = " ".join([_BLOCKED, *(f"<@{user}>" for user in page.pings[:50])])
            self.pages[self.sent] = replace(page, text=text, files=())

    def give_up(self) -> list[Note]:
        """Gives the pages that will not be posted."""
        self.quote_post()
        self.buries = 0
        unsent, self.sent = self.pages[self.sent :], len(self.pages)
        return unsent


class Post(NamedTuple):
    note: Note
    # One for each page in it.
    parcels: list[Parcel]
    nonce: str


def nonce_of(pages: Sequence[tuple[int, int]]) -> str:
    """Discord drops a post that repeats one, so it stands for exactly these entries' pages."""
    names = " ".join(f"{entry}-{page}" if page else str(entry) for entry, page in pages)
    return names if len(pages) == 1 else blake2s(names.encode(), digest_size=12).hexdigest()


@dataclass
class Line:
    """All that a channel is owed."""

    parcels: deque[Parcel] = field(default_factory=deque)
    # Prompts to bring up to date, each with the log entries that are not delivered until it is.
    prompts: dict[LivePrompt, list[int]] = field(default_factory=dict)
    # Apart, so that results never wait for a prompt.
    posting: asyncio.Lock = field(default_factory=asyncio.Lock)
    drawing: asyncio.Lock = field(default_factory=asyncio.Lock)
    retry: asyncio.TimerHandle | None = None
    # A post that may have arrived, and so is tried again unchanged.
    unconfirmed: Post | None = None
    # The most pages to join, while looking for the one that Discord refuses.
    most: int | None = None

    @property
    def is_behind(self) -> bool:
        return any(parcel.is_waiting for parcel in self.parcels)

    @property
    def is_idle(self) -> bool:
        return not (self.parcels or self.prompts or self.drawing.locked())

    def _pages(self) -> Iterator[tuple[Parcel, int]]:
        campaign = self.parcels[0].entry.campaign_id
        for parcel in self.parcels:
            if parcel.post or parcel.entry.campaign_id != campaign:
                return
            yield from ((parcel, page) for page in range(parcel.sent, len(parcel.pages)))

    def next_post(self) -> Post:
        waiting = list(islice(self._pages(), self.most))
        if len(waiting) <= _MOST_APART:
            del waiting[1:]
        note, count = join(parcel.pages[page] for parcel, page in waiting)
        taken = waiting[:count]
        nonce = nonce_of([(parcel.entry.id, page) for parcel, page in taken])
        return Post(note, [parcel for parcel, _ in taken], nonce)
