"""Follows a post's message when it is edited or deleted in Discord."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import moves
from bot.app.journal import Saved
from bot.app.pipeline import recall
from bot.app.scene import Origin, scene_by_id, with_shelved
from bot.store.queries.story import messages
from bot.store.queries.story.messages import THE_WRITER
from rules.core.story.typed import FollowMessage
from rules.dice import ScriptedDice


async def is_known(message: int, db: AsyncConnection, _: Origin) -> bool:
    return await messages.by_id(db, message) is not None


async def follow(
    message: int, text: str | None, db: AsyncConnection, origin: Origin
) -> Saved | None:
    """Even once the campaign has ended. With no text, it was deleted."""
    found = await messages.by_id(db, message)
    if found is None or (text is not None and found.sender != THE_WRITER):
        return None
    if (scene := await scene_by_id(db, found.campaign_id, origin.user, origin.channel)) is None:
        return None
    move = FollowMessage(entry=found.entry_id, text=text)
    scene = await with_shelved(db, scene, move.shelved)
    recalled = await recall(db, scene, move.entry, once=False)
    saved = await moves.make(db, origin, scene, move, ScriptedDice([]), recalled)
    return await moves.unless_ended(db, saved)
