"""`/me export`: all that is stored about a user. The bot fetches it, and a child writes it."""

import json
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import repair, retired, whole_log
from bot.app.heavy import child
from bot.app.pipeline import Pipeline
from bot.app.privacy.around_damage import AroundDamage
from bot.app.scene import Origin, Scene, scene_of
from bot.app.story import kept_pictures
from bot.app.transfer.exporting import filed_picture
from bot.store.queries import (
    campaigns,
    damage,
    documents,
    log_copies,
    macros,
    people,
    personal,
    undo_steps,
)
from bot.store.queries.damage import Raw
from bot.store.queries.log_copies import Copy
from bot.store.queries.story import pictures, seen
from bot.store.queries.story.pictures import Picture
from bot.store.queries.undo_steps import Earlier
from rules.core.marks import Mark, fields_marked
from rules.core.mending.forgetting import documents_of
from rules.core.mending.repair import is_readable
from rules.core.model import UNREADABLE, Document
from rules.core.registry import models_of
from rules.core.scenes.library import PREP
from rules.core.story.notes import Note
from rules.core.table import Address
from rules.games import GAMES
from rules.refusal import Refusal

_NAME = "heropool-me"
# Discord takes 10 MiB.
MOST_BYTES = 9 * 2**20

# Of all their pictures together, before Base64.
_PICTURE_BYTES = 5 * 2**20
# Of what is shelved, the kinds that have a writer.
_WRITTEN = (Note.kind, *PREP)


class _Story(NamedTuple):
    # The last log entry that they have been shown, by channel.
    read_up_to: dict[int, int]
    pictures: list[Picture]
    pictures_left_out: int


# A campaign, followed by the user's retired characters and damaged records, the text of its undo
# steps, their moves, and their part in its story.
_Found = Scene | retired.Page | Raw | str | Copy | _Story


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()


def _ending_in(fields: dict[str, Any], last: str, items: Iterable[bytes]) -> bytes:
    """An object whose last field is a list, with a line for each item."""
    return b"%s\n%s]}" % (_json(fields | {last: []}).removesuffix(b"]}"), b",\n".join(items))


def _move(copy: Copy) -> dict[str, Any]:
    head = {"at": copy.at, "channel": str(copy.channel_id), "move": copy.move}
    texts = {part: getattr(copy, part) for part in ("input", "dice", "events", "private_events")}
    try:
        parts = {part: json.loads(text) for part, text in texts.items()}
        # A die with a third number was rolled for someone else.
        parts["dice"] = [die for die in parts["dice"] if len(die) == 2]
    except UNREADABLE:
        parts = {"damaged": texts}
    return head | {"undone": copy.undone} | parts


@dataclass
class _Campaign:
    scene: Scene
    undo_history: list[dict[str, Any]] = field(default_factory=list)
    moves: list[bytes] = field(default_factory=list)
    own: dict[Address, Document] = field(default_factory=dict)
    damaged: list[Raw] = field(default_factory=list)
    story: _Story = field(default_factory=lambda: _Story({}, [], 0))

    def __post_init__(self) -> None:
        self.take_documents(self.scene.stored)

    def take_documents(self, page: retired.Page) -> None:
        game, user = self.scene.state.game, self.scene.user
        sound = {at: each for at, each in page.items() if is_readable(game, at, each.body)}
        theirs = documents_of(replace(self.scene, stored=sound).table, user)
        self.own.update(((each.kind, each.key), each) for each in theirs)

    def _was_theirs(self, earlier: Earlier, body: dict[str, Any]) -> bool:
        model = models_of(self.scene.table.game)[earlier.kind]
        holders = fields_marked(model, Mark.OWNER, Mark.USER)
        if holders:
            return self.scene.user in map(body.get, holders)
        return (earlier.kind, earlier.key) in self.own

    def take_step(self, text: str) -> None:
        """Only what is theirs: the rest of the undo history holds others' secrets."""
        with suppress(*UNREADABLE):
            for earlier in map(Earlier._make, json.loads(text)):
                if earlier.body and self._was_theirs(earlier, body := json.loads(earlier.body)):
                    self.undo_history.append({"kind": earlier.kind, "body": body})

    def written(self) -> bytes:
        """Nothing, if they are only mentioned in it."""
        scene, campaign = self.scene, self.scene.campaign
        if not (self.own or self.moves or self.damaged or scene.is_gm or any(self.story)):
            return b""
        records = [{"kind": e.kind, "body": e.model_dump(mode="json")} for e in self.own.values()]
        head = {
            "name": campaign.name,
            "game": campaign.game,
            "server": str(campaign.guild_id),
            "you_are_gm": scene.is_gm,
            "records": records,
            "undo_history": self.undo_history,
            "read_up_to": self.story.read_up_to,
            "pictures": [
                filed_picture(each).model_dump(exclude={"user"}) for each in self.story.pictures
            ],
            "pictures_left_out": self.story.pictures_left_out,
        }
        if self.damaged:
            head["damaged"] = [{"kind": each.kind, "text": each.body} for each in self.damaged]
        return _ending_in(head, "moves", reversed(self.moves))


def _campaigns(found: Iterable[_Found]) -> Iterator[_Campaign]:
    campaign = None
    for each in found:
        if isinstance(each, Scene):
            if campaign:
                yield campaign
            campaign = _Campaign(each)
        elif campaign and isinstance(each, dict):
            campaign.take_documents(each)
        elif campaign and isinstance(each, Raw):
            campaign.damaged.append(each)
        elif campaign and isinstance(each, str):
            campaign.take_step(each)
        elif campaign and isinstance(each, _Story):
            campaign.story = each
        elif campaign and isinstance(each, Copy):
            campaign.moves.append(_json(_move(each)))
    if campaign:
        yield campaign


def _file(head: dict[str, Any], most_bytes: int, found: Iterable[_Found]) -> tuple[str, bytes]:
    written = filter(None, (each.written() for each in _campaigns(found)))
    if len(text := _ending_in(head, "campaigns", written) + b"\n") <= most_bytes:
        return f"{_NAME}.json", text
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{_NAME}.json", text)
    if packed.tell() > most_bytes:
        raise Refusal(
            "That is more than Discord can carry, even zipped. "
            "Ask whoever hosts this bot for a copy."
        )
    return f"{_NAME}.zip", packed.getvalue()


async def _head(db: AsyncConnection, origin: Origin) -> dict[str, Any]:
    preferences = (await people.one(db, origin.user))._asdict()
    del preferences["user_id"]
    return {
        "format": "heropool-user",
        "version": 1,
        "user": str(origin.user),
        "preferences": preferences,
        "macros": [each._asdict() for each in await macros.of_user(db, origin.user)],
    }


async def _in_campaign(
    pipeline: Pipeline, origin: Origin, campaign: int
) -> AsyncIterator[Sequence[_Found]]:
    row = await pipeline.read(origin, lambda db, _: campaigns.by_id(db, campaign))
    if row is None or row.game not in GAMES:
        return
    yield [await pipeline.read(origin, lambda db, _: scene_of(db, row, origin.user, 0))]
    yield [await pipeline.read(origin, lambda db, _: documents.shelved(db, campaign, _WRITTEN))]
    found = await repair.damaged_documents(repair.reading(pipeline, origin), row)
    yield (await pipeline.read(origin, partial(AroundDamage.of, found))).their_characters
    yield await pipeline.read(origin, lambda db, _: damage.set_aside_of(db, campaign, origin.user))
    for ids in await pipeline.read(
        origin, lambda db, _: retired.batches(db, campaign, origin.user)
    ):
        yield [await pipeline.read(origin, partial(retired.page, campaign, ids))]

    async def steps_after(after: int, db: AsyncConnection, _: Origin) -> dict[int, str]:
        return await undo_steps.texts_after(db, campaign, after)

    after = 0
    while steps := await pipeline.read(origin, partial(steps_after, after)):
        after = max(steps)
        yield list(steps.values())
    async for page in whole_log.newest_first(
        pipeline, origin, campaign, log_copies.made_by(origin.user)
    ):
        yield page


async def _everywhere(
    pipeline: Pipeline, origin: Origin, named_in: Iterable[int]
) -> AsyncIterator[Sequence[_Found]]:
    async def marks_and_sizes(
        campaign: int, db: AsyncConnection, _: Origin
    ) -> tuple[dict[int, int], dict[str, int]]:
        return await seen.marks(db, campaign, origin.user), await pictures.sizes(
            db, campaign, origin.user
        )

    room = _PICTURE_BYTES
    for campaign in named_in:
        is_found = False
        async for page in _in_campaign(pipeline, origin, campaign):
            is_found = True
            yield page
        marks, sizes = await pipeline.read(origin, partial(marks_and_sizes, campaign))
        keys = kept_pictures.fitting(sizes, room)
        room -= sum(sizes[key] for key in keys)
        kept = [
            e async for some in kept_pictures.pages(pipeline, origin, campaign, keys) for e in some
        ]
        yield [_Story(marks, kept, len(sizes) - len(kept))] * is_found


async def named_file(pipeline: Pipeline, origin: Origin) -> tuple[str, bytes]:
    """Zipped if it must be."""
    head = await pipeline.read(origin, _head)
    # This read is long, and the server that it was asked in must not wait behind it.
    alone = replace(origin, guild=None)
    named_in = await pipeline.read(alone, lambda db, _: personal.campaigns_naming(db, origin.user))
    pages = _everywhere(pipeline, origin, named_in)
    return await child.run_over(partial(_file, head, MOST_BYTES), pages)
