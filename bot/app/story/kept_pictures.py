"""The pictures that a campaign keeps, as Discord's own links expire."""

from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import blake2s
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.pipeline import Pipeline, Task
from bot.app.scene import Origin, Scene, load_scene, scene_with, with_shelved
from bot.store.queries.story import pictures, posts
from bot.store.queries.story.pictures import Picture
from rules.core.character import Character
from rules.core.maps.upkeep import pictures_in_use
from rules.core.play import Move
from rules.core.scenes import upkeep as scene_upkeep
from rules.core.story import notes
from rules.core.story.notes import Note
from rules.core.story.voices import Voice
from rules.refusal import Refusal

QUOTA = 50 * 2**20
# A key is a file's name, and Discord blurs one that starts so.
SPOILER = "SPOILER_"
_AT_ONCE = 10


def key_of(user: int, data: bytes, spoiler: bool) -> str:
    """Each uploader has their own, as it is forgotten with them."""
    return f"{SPOILER * spoiler}{blake2s(b'%d %s' % (user, data), digest_size=12).hexdigest()}.webp"


def portrait_key(link: str) -> str:
    return f"portrait-{blake2s(link.encode(), digest_size=12).hexdigest()}.webp"


async def in_use(db: AsyncConnection, scene: Scene, to_export: bool = False) -> dict[str, int]:
    """Their sizes: maps' pictures, then portraits, notes' and posts', each newest first."""
    table = (await with_shelved(db, scene)).table
    shown = await posts.pictures_shown(db, scene.campaign_id)
    faces: list[Character[Any] | Voice] = [*table.characters, *table.all(Voice)]
    links = {each.portrait for each in faces} | {link for _, link in shown}
    kinds = (
        pictures_in_use(table),
        scene_upkeep.pictures_in_use(table),
        set(map(portrait_key, links)),
        {each.picture for each in table.all(Note) if not (to_export and each.keeper)},
        {key for key, _ in shown},
    )
    sizes = await pictures.sizes(db, scene.campaign_id)
    return {key: size for kind in kinds for key, size in sizes.items() if key in kind}


async def save_for(
    picture: Picture, move: Move | Task[Move], db: AsyncConnection, origin: Origin
) -> Move:
    """For the move that shows it, so that a refusal keeps nothing."""
    return await save_all_for([picture], move, db, origin)


async def save_all_for(
    new: Sequence[Picture], move: Move | Task[Move], db: AsyncConnection, origin: Origin
) -> Move:
    """Together, as making room for one could clear away the one before."""
    scene, room = await load_scene(db, origin), QUOTA - sum(len(each.data) for each in new)
    if sum((sizes := await pictures.sizes(db, scene.campaign_id)).values()) > room:
        # Until room is short, those of deleted posts and notes stay, for undo.
        used = await in_use(db, scene)
        if sum(used.values()) > room:
            raise Refusal(
                f"This campaign's pictures fill its {QUOTA // 2**20} MB. "
                "Delete a note or a post that has one, or put a map away, and try again."
            )
        await pictures.remove(db, scene.campaign_id, sizes.keys() - used.keys())
    for picture in new:
        await pictures.save(db, scene.campaign_id, picture)
    return move if isinstance(move, Move) else await move(db, origin)


def fitting(sizes: dict[str, int], room: int) -> list[str]:
    """As many as fit, in order."""
    return [key for key, size in sizes.items() if (room := room - size) >= 0]


async def pages(
    pipeline: Pipeline, origin: Origin, campaign: int, keys: Iterable[str]
) -> AsyncIterator[list[Picture]]:
    async def read(some: list[str], db: AsyncConnection, _: Origin) -> list[Picture]:
        return sorted(await pictures.several(db, campaign, some), key=lambda e: some.index(e.key))

    every = list(keys)
    for start in range(0, len(every), _AT_ONCE):
        yield await pipeline.read(origin, partial(read, every[start : start + _AT_ONCE]))


@dataclass(frozen=True)
class OpenNote:
    scene: Scene
    note: Note
    picture: bytes

    @property
    def campaign_id(self) -> int:
        return self.scene.campaign_id


async def open_note(named: str | int, db: AsyncConnection, origin: Origin) -> OpenNote:
    scene = await scene_with(Note.kind, db, origin)
    note = notes.find_note(scene.table, scene.user, named)
    return OpenNote(scene, note, await pictures.data(db, scene.campaign_id, note.picture))
