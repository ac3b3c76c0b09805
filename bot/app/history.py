"""Reading the log back."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import Origin, load_scene
from bot.store.queries import log
from bot.store.queries.log import Entry
from rules.core.rolls.moves import is_secret_roll, require_in_on_secret
from rules.refusal import Refusal

RECENT = 15


async def recent(db: AsyncConnection, origin: Origin) -> list[Entry]:
    """This channel's only: a linked channel or private thread may have other readers."""
    scene = await load_scene(db, origin)
    return await log.recent_public(db, scene.campaign.id, origin.channel, RECENT)


async def secret_roll(entry_id: int, db: AsyncConnection, origin: Origin) -> Entry:
    scene = await load_scene(db, origin)
    entry = await log.by_id(db, scene.campaign.id, entry_id)
    if entry is None or not is_secret_roll(entry.events, entry.private_events):
        raise Refusal("There is no secret roll to view.")
    require_in_on_secret(scene.table, origin.user, entry.user_id)
    if entry.undone:
        raise Refusal("That roll has been undone. Roll again if it is still wanted.")
    return entry


async def made_here(entry_id: int, db: AsyncConnection, origin: Origin) -> Entry:
    scene = await load_scene(db, origin)
    entry = await log.by_id(db, scene.campaign.id, entry_id)
    if entry is None or not entry.events or entry.channel_id != origin.channel:
        raise Refusal("That move is not in this channel's log. /log recent shows what is.")
    return entry
