"""A whole campaign out to a file."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import retired, whole_log
from bot.app.heavy import child
from bot.app.pipeline import Pipeline
from bot.app.scene import Origin, Scene, load_scene, with_shelved
from bot.app.story import kept_pictures
from bot.app.story.places import is_open_to_all
from bot.app.transfer import layout
from bot.app.transfer.attachments import CAMPAIGN_BYTES
from bot.app.undo import Undo
from bot.store.queries import log_copies
from bot.store.queries.log_copies import SHARED, Copy
from bot.store.queries.story import places
from bot.store.queries.story.pictures import Picture
from bot.store.queries.story.places import Place
from rules.core.characters.dormant import MOST_RETIRED
from rules.core.maps.upkeep import pictures_in_use
from rules.core.model import UNREADABLE
from rules.core.play import Actor
from rules.core.scenes import upkeep as scene_upkeep
from rules.core.transfer.campaigns import export_campaign
from rules.core.transfer.formats import FiledEntry, FiledPicture, FiledPlace
from rules.core.transfer.limits import MOST_PLACES
from rules.refusal import Refusal

# What a file puts around each record, and at its head, at most.
_WRAPPING, _HEAD = 64, 1024


@dataclass(frozen=True)
class Exported:
    name: str
    data: bytes
    logged: int
    # The oldest moves, which did not fit, and any that are damaged.
    left_out: int
    retired_left_out: int = 0
    pictures_left_out: int = 0


async def _outgoing(db: AsyncConnection, origin: Origin) -> tuple[Scene, int, int]:
    scene = await load_scene(db, origin)
    if not scene.sees_prep:
        raise Refusal(
            "Only the GM can export the campaign, as it holds the NPCs' sheets. "
            "/character export saves your own character."
        )
    return await with_shelved(db, scene), *await log_copies.extent(db, scene.campaign.id, SHARED)


def _filed(copies: Iterable[Copy]) -> Iterator[FiledEntry]:
    """Of a sealed move, only what was posted in the channel."""
    for copy in copies:
        # An undo repeats, to whoever made it, what their private move had said.
        sealed = copy.audience == "user" or copy.move == Undo.stored_name
        shown = ("events", "dice") if sealed else ("events", "input", "dice", "private_events")
        head = {"channel": copy.channel_id, "user": copy.user_id, "at": copy.at, "move": copy.move}
        with suppress(*UNREADABLE):
            yield FiledEntry.model_validate(
                head
                | {"audience": copy.audience, "undone": copy.undone}
                | {part: json.loads(getattr(copy, part)) for part in shown}
            )


def filed_picture(picture: Picture) -> FiledPicture:
    data = b64encode(picture.data).decode()
    return FiledPicture(key=picture.key, user=picture.user_id, at=picture.at, data=data)


def _filed_place(scene: Scene, place: Place) -> FiledPlace:
    is_open = is_open_to_all(scene, place)
    return FiledPlace(channel=place.channel_id, name=place.name[:100], private=not is_open)


def campaign_file(
    scene: Scene,
    logged: int,
    newest_first: Iterable[Copy],
    places: Sequence[Place] = (),
    pictures: Sequence[Picture] = (),
) -> Exported:
    name = scene.campaign.name
    file = export_campaign(scene.state, name, Actor(scene.user, scene.channel))
    file = file.model_copy(
        update={"places": [_filed_place(scene, e) for e in places[-MOST_PLACES:]]}
    )
    filed = list(map(filed_picture, pictures))
    of_maps = pictures_in_use(scene.table) | scene_upkeep.pictures_in_use(scene.table)
    data, moves, shown = layout.campaign_bytes(file, _filed(newest_first), logged, filed, of_maps)
    return Exported(name, data, moves, logged - moves, pictures_left_out=len(filed) - shown)


def _size(records: retired.Page) -> int:
    return sum(len(each.body.encode()) + _WRAPPING for each in records.values())


async def _with_retired(pipeline: Pipeline, origin: Origin, scene: Scene) -> tuple[Scene, int]:
    """With the newest that fit, and how many that leaves out."""
    campaign, room = scene.campaign_id, CAMPAIGN_BYTES - _HEAD - _size(scene.stored)
    batches = await pipeline.read(origin, lambda db, _: retired.batches(db, campaign))
    fitting: retired.Page = {}
    kept = 0
    for ids in batches:
        page = await pipeline.read(origin, partial(retired.page, campaign, ids))
        if (room := room - _size(page)) < 0 or kept + len(ids) > MOST_RETIRED:
            break
        fitting.update(page)
        kept += len(ids)
    return scene.including(fitting), sum(map(len, batches)) - kept


async def export(pipeline: Pipeline, origin: Origin) -> Exported:
    scene, logged, newest = await pipeline.read(origin, _outgoing)
    scene, retired_left_out = await _with_retired(pipeline, origin, scene)
    campaign = scene.campaign_id
    sizes = await pipeline.read(
        origin, lambda db, _: kept_pictures.in_use(db, scene, to_export=True)
    )
    keys = kept_pictures.fitting(sizes, CAMPAIGN_BYTES * 3 // 4)
    pictures = [
        e async for page in kept_pictures.pages(pipeline, origin, campaign, keys) for e in page
    ]
    known = await pipeline.read(origin, lambda db, _: places.every(db, campaign))
    pages = whole_log.newest_first(pipeline, origin, campaign, SHARED, newest + 1)
    file = await child.run_over(
        partial(campaign_file, scene, logged, places=known, pictures=pictures), pages
    )
    left_out = file.pictures_left_out + len(sizes) - len(keys)
    return replace(file, retired_left_out=retired_left_out, pictures_left_out=left_out)
