"""Reads a map with the pictures that drawing it takes."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import Origin, Scene, load_scene
from bot.app.story.kept_pictures import portrait_key
from bot.store.queries.story import pictures
from rules.core.maps.field import field_in
from rules.core.play import Move

# Each by a view's `picture` or a token's `portrait`. Those that are not kept are left out.
Pictures = dict[str, bytes]


async def kept(db: AsyncConnection, campaign: int, floor: str, links: Iterable[str]) -> Pictures:
    wanted = {portrait_key(link): link for link in links if link} | (
        {floor: floor} if floor else {}
    )
    found = await pictures.several(db, campaign, wanted) if wanted else []
    return {wanted[each.key]: each.data for each in found}


async def _all_here(db: AsyncConnection, scene: Scene) -> Pictures:
    if (here := field_in(scene.table, scene.channel)) is None:
        return {}
    links = (each.portrait for each in scene.table.characters)
    return await kept(db, scene.campaign_id, here.floor.picture, links)


@dataclass(frozen=True)
class Mapped:
    scene: Scene
    pictures: Pictures

    @property
    def campaign_id(self) -> int:
        return self.scene.campaign_id


async def open_map(db: AsyncConnection, origin: Origin) -> Mapped:
    scene = await load_scene(db, origin)
    return Mapped(scene, await _all_here(db, scene))


@dataclass(frozen=True)
class ThenShown:
    """A move that is followed by the map, whose pictures are fetched on the way."""

    move: Move
    pictures: Pictures = field(default_factory=dict)

    async def __call__(self, db: AsyncConnection, origin: Origin) -> Move:
        self.pictures.update((await open_map(db, origin)).pictures)
        return self.move
