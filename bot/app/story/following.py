"""Follows a post's message when it is edited or deleted in Discord."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import moves
from bot.app.journal import Saved
from bot.app.scene import Origin, scene_by_id, with_shelved
from bot.app.story import finding
from bot.store.queries import undo_steps
from bot.store.queries.story import messages
from bot.store.queries.story.messages import THE_WRITER
from rules.core.play import Recalled
from rules.core.story.posts import EarlierPost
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
    post = await finding.by_entry(db, found.campaign_id, found.entry_id)
    if post is None or (text is not None and not post.stands):
        return None
    saved = None
    if not post.said.is_deleted:
        move, entry = FollowMessage(entry=post.entry.id, text=text), post.entry
        scene = await with_shelved(db, scene, move.shelved)
        recalled = Recalled(entry.user_id, entry.events, entry.private_events, is_latest=False)
        saved = await moves.make(db, origin, scene, move, ScriptedDice([]), recalled)
    # Or an undo would bring back words that their writer has since taken away.
    await undo_steps.drop_those_of(db, found.campaign_id, EarlierPost.kind, str(post.entry.id))
    return saved and await moves.unless_ended(db, saved)
