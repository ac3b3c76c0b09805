"""The GM steps back through a channel's moves; a player takes back their own last one."""

from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import journal
from bot.app.journal import Saved
from bot.app.scene import Origin, Scene, load_scene
from bot.app.story import indexes
from bot.store.queries import documents, log, undo_steps
from bot.store.queries.story import posts
from bot.store.queries.undo_steps import Earlier, UndoStep
from rules.core.hooks.sheet_rules import SheetDraft
from rules.core.marks import UserId
from rules.core.model import Event, Logged, StoredEvent
from rules.core.restore import BUILT_ON, restore
from rules.core.scenes.writing import preparing
from rules.core.story.cues import OpenCue
from rules.core.story.notes import AddNote, DeleteNote, EditNote
from rules.core.story.posts import EarlierPost, PostChanged, post_in, without_post
from rules.refusal import Refusal

# Made in private, these are only for their maker to undo: nothing else would have the words.
_OWN_AFFAIRS = [each.stored_name for each in (AddNote, EditNote, DeleteNote, *preparing.MOVES)]


class Undo(Logged, stored="app.Undo"):
    entry: int


class Undone(Event, stored="app.Undone"):
    user: UserId
    # What the undone move had said, in stored form.
    said: tuple[StoredEvent, ...]


async def _step_to_undo(db: AsyncConnection, scene: Scene) -> UndoStep:
    whose = {"channel_id": scene.channel} if scene.is_gm else {"user_id": scene.user}
    step = await undo_steps.latest(db, scene.campaign.id, scene.user, _OWN_AFFAIRS, **whose)
    if step is None:
        raise Refusal(
            f"There is nothing {'in this channel' if scene.is_gm else 'of yours'} to undo. "
            f"Undo reaches the campaign's last {undo_steps.KEPT} moves."
        )
    if step.channel_id != scene.channel:
        raise Refusal("Your last move was elsewhere. Undo it there:", channel=step.channel_id)
    if not (scene.is_gm or step.can_take_back):
        raise Refusal(
            "Your last move rolled dice, revealed something or was made as GM, "
            "so only the GM can undo it."
        )
    return step


def _untouched_since(scene: Scene, step: UndoStep, earlier: Earlier) -> bool:
    current = scene.stored.get((earlier.kind, earlier.key))
    return earlier.deleted if current is None else current.revision == step.entry_id


async def undo(db: AsyncConnection, origin: Origin) -> Saved:
    scene = await load_scene(db, origin)
    step = await _step_to_undo(db, scene)
    entry = await log.by_id(db, scene.campaign.id, step.entry_id)
    edits = [indexes.taken_back(each) for each in step.earlier if each.kind == EarlierPost.kind]
    step = step._replace(earlier=[each for each in step.earlier if each.kind != EarlierPost.kind])
    dormant = {(each.kind, each.key) for each in step.earlier}.difference(scene.stored)
    scene = scene.including(await documents.at(db, scene.campaign.id, dormant))
    # A newer draft is kept: drafting can't be undone, so it would block the way back for good.
    # So is a cue that others have answered since.
    kept = (SheetDraft.kind, OpenCue.kind)
    earlier = [e for e in step.earlier if e.kind not in kept or _untouched_since(scene, step, e)]
    if entry is None or not all(_untouched_since(scene, step, each) for each in earlier):
        raise Refusal(BUILT_ON)
    outcome = restore(scene.state, {(e.kind, e.key): e.body for e in earlier}, origin.actor)
    for edit in edits:
        back = PostChanged(entry=edit.entry, deleted=False)
        outcome = replace(outcome, rewrite=edit, events=(*outcome.events, back))
    if post_in(entry.events, entry.private_events):
        await posts.remove(db, entry.id)
        outcome = replace(
            outcome, events=(*outcome.events, PostChanged(entry=entry.id, deleted=True))
        )
    said = tuple(event.stored() for event in without_post(entry.events or entry.private_events))
    notice = Undone(user=origin.user, said=said)
    if entry.events:
        outcome = replace(outcome, events=(notice, *outcome.events))
    elif entry.user_id == origin.user:
        outcome = replace(outcome, private_events=(notice,))
    else:
        # Somebody else's private move: they must hear of it, and the GM may not read it.
        outcome = replace(outcome, events=(Undone(user=origin.user, said=()), *outcome.events))
    await undo_steps.drop(db, step)
    await log.mark_undone(db, entry.id)
    revisions = {(each.kind, each.key): each.revision for each in earlier}
    return await journal.record(db, origin, scene, Undo(entry=entry.id), outcome, revisions)
