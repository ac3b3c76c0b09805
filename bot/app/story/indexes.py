"""Keeps the tables that are worked out from the log and the documents in step with each move."""

import json

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import Origin, Scene
from bot.store.queries import log, members
from bot.store.queries.log import Entry
from bot.store.queries.story import messages, note_words, places, posts
from bot.store.queries.story.messages import THE_WRITER, Message
from bot.store.queries.story.places import Place
from bot.store.queries.undo_steps import Earlier
from rules.core.marks import Mark
from rules.core.model import Event, Logged
from rules.core.play import Outcome, Rewrite
from rules.core.story.notes import Note
from rules.core.story.posts import EarlierPost, Said, post_in
from rules.core.story.typed import TakeIn


def _newcomers(scene: Scene, outcome: Outcome) -> set[int]:
    """The users whom a changed document names, and did not before."""
    return {
        user
        for address in outcome.changes
        if (document := outcome.opened.get(address))
        for user in document.held(Mark.USER, Mark.OWNER).values()
        if user > 0 and not (address in scene.stored and str(user) in scene.stored[address].body)
    }


async def index(
    db: AsyncConnection, origin: Origin, scene: Scene, move: Logged, outcome: Outcome, entry: Entry
) -> None:
    await members.add(db, entry.campaign_id, _newcomers(scene, outcome))
    if said := post_in(entry.events, entry.private_events):
        await posts.add(db, entry, said)
    for (kind, key), body in outcome.changes.items():
        if kind == Note.kind:
            await note_words.save(db, entry.campaign_id, key, Note.read(body) if body else None)
    if isinstance(move, TakeIn):
        await messages.save(db, Message(move.message, entry.campaign_id, entry.id, THE_WRITER))
    is_elsewhere = origin.channel != scene.campaign.channel_id
    if origin.channel_name and (said or (is_elsewhere and entry.events)):
        place = Place(origin.channel, origin.parent, origin.channel_name, origin.is_private_thread)
        await places.save(db, entry.campaign_id, place._replace(last_post=entry.id if said else 0))


async def rewrite(db: AsyncConnection, campaign: int, change: Rewrite) -> list[Earlier]:
    """Gives the way back."""
    entry = await log.by_id(db, campaign, change.entry)
    if entry is None or (was := post_in(entry.events, entry.private_events)) is None:
        return []
    public, private = (
        tuple(change.post if isinstance(each, Said) else each for each in events)
        for events in (entry.events, entry.private_events)
    )
    await log.rewrite_events(db, entry._replace(events=public, private_events=private))
    await posts.refresh(db, entry.id)
    earlier = EarlierPost(id=entry.id, writer=was.writer or 0, said=json.dumps(was.stored()))
    return [Earlier(earlier.kind, earlier.key, 0, earlier.model_dump_json(), deleted=False)]


def taken_back(earlier: Earlier) -> Rewrite:
    post = EarlierPost.read(earlier.body or "")
    return Rewrite(post.id, Event.restore(json.loads(post.said)))
