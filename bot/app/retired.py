"""Bringing into a scene the retired characters that something needs. It has none to begin with."""

from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import Origin, Scene, load_scene, scene_by_id
from bot.store.queries import documents
from bot.store.queries.documents import Stored
from rules.core.character import Character
from rules.core.characters import dormant
from rules.core.mending.forgetting import blank_retired
from rules.core.play import NOBODY, Outcome
from rules.core.table import Address
from rules.names import fold, words_of
from rules.refusal import Refusal

# As many as a menu or autocomplete offers.
OFFERED = 25
AT_ONCE = 100
_WORDS_SOUGHT = 5

Page = dict[Address, Stored]


async def _with(db: AsyncConnection, scene: Scene, ids: list[int]) -> Scene:
    return scene.including(await documents.characters(db, scene.campaign_id, ids))


async def _like(db: AsyncConnection, campaign: int, owner: int | None, typed: str) -> list[int]:
    """The newest, which allows for a slip. Among more, also those of that name or its words."""
    newest = partial(documents.retired, db, campaign, OFFERED, owner)
    if len(found := await newest()) == OFFERED and fold(typed):
        found += await newest(name=fold(typed))
        found += await newest(holding=words_of(typed.rpartition(",")[2])[:_WORDS_SOUGHT])
    return found


async def with_named(db: AsyncConnection, scene: Scene, named: str | int) -> Scene:
    """With those whom a name, or a button's id, could mean. The GM can name anyone's."""
    if isinstance(named, int):
        return await _with(db, scene, [named])
    found = await _like(db, scene.campaign_id, scene.user, named)
    if scene.is_gm:
        found += await _like(db, scene.campaign_id, None, named)
    return await _with(db, scene, found)


async def scene_naming(named: str | int, db: AsyncConnection, origin: Origin) -> Scene:
    return await with_named(db, await load_scene(db, origin), named)


async def with_each_players_last(db: AsyncConnection, scene: Scene) -> Scene:
    """So that everyone who has ever had a character has one."""
    return await _with(db, scene, await documents.last_retired(db, scene.campaign_id))


async def scene_with_every_player(db: AsyncConnection, origin: Origin) -> Scene:
    return await with_each_players_last(db, await load_scene(db, origin))


async def batches(db: AsyncConnection, campaign: int, owner: int | None = None) -> list[list[int]]:
    """Every id, newest first, in as many lists as it takes reads to fetch them."""
    ids = await documents.retired(db, campaign, None, owner)
    return [ids[start : start + AT_ONCE] for start in range(0, len(ids), AT_ONCE)]


async def page(campaign: int, ids: list[int], db: AsyncConnection, _: Origin) -> Page:
    return await documents.characters(db, campaign, ids)


async def names_of(db: AsyncConnection, campaign: int, user: int) -> set[str]:
    names: set[str] = set()
    for ids in await batches(db, campaign, user):
        found = await documents.characters(db, campaign, ids)
        bodies = (each.body for (kind, _), each in found.items() if kind == Character.kind)
        names.update(filter(None, map(dormant.name_in, bodies)))
    return names


async def forget_some(campaign: int, db: AsyncConnection, origin: Origin) -> bool:
    """A few at a time, so that play goes on meanwhile. False once the rest can go in one move."""
    some = await documents.retired(db, campaign, AT_ONCE, origin.user)
    if len(some) < AT_ONCE or not (scene := await scene_by_id(db, campaign, NOBODY, 0)):
        return False
    scene = await _with(db, scene, some)
    blank_retired(table := scene.table, some)
    changes = {
        address: scene.stored[address]._replace(body=body) if body else None
        for address, body in table.changes().items()
    }
    await documents.write(db, campaign, changes, scene.stored)
    return True


async def require_room(db: AsyncConnection, scene: Scene, outcome: Outcome) -> None:
    """The limit is on making more, so that retiring is always a way to clear the table."""
    made = (each for at, each in outcome.opened.items() if at not in scene.stored)
    for owner in {each.owner for each in made if isinstance(each, Character) and each.owner}:
        if await documents.count_retired(db, scene.campaign_id, owner) >= dormant.MOST_RETIRED:
            raise Refusal(
                f"A player with {dormant.MOST_RETIRED:,} retired characters here can make no more. "
                "Bring one back with /character use, and change them with /character edit."
            )
