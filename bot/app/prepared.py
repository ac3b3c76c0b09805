"""Reads a campaign's prepared scenes for the GM's screens."""

from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import maps
from bot.app.maps import Mapped
from bot.app.scene import Origin, Scene, load_scene, scene_with, with_prep, with_shelved
from rules.core.scenes import library

# Without their maps, which are far bigger.
with_scenes = partial(scene_with, library.PreparedScene.kind)


async def with_notes_too(db: AsyncConnection, origin: Origin) -> Scene:
    return await with_shelved(db, await load_scene(db, origin), library.TO_OPEN)


async def with_pictures(own: bool, number: int, db: AsyncConnection, origin: Origin) -> Mapped:
    """Those that drawing one scene's map takes."""
    scene = await with_prep(db, origin)
    if not scene.sees_prep:
        return Mapped(scene, {})
    adventure = library.adventure_of(scene.table, own)
    found = adventure.maps.get(
        adventure.scenes[library.scene_numbered(scene.table, own, number)].map
    )
    picture = found.floor.picture if found and found.floor else ""
    links = (each.portrait for each in scene.table.characters)
    return Mapped(scene, await maps.kept(db, scene.campaign_id, picture, links))
