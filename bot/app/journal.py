"""Writes an outcome down: its log entry, the documents it changed, and the way back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import schedule
from bot.app.scene import Origin, Scene
from bot.app.story import indexes
from bot.store.queries import campaigns, documents, log, undo_steps
from bot.store.queries.documents import Stored
from bot.store.queries.log import Entry
from bot.store.queries.undo_steps import Earlier, UndoStep
from rules.core.model import Logged
from rules.core.play import Move, Outcome
from rules.core.table import Address
from rules.core.visibility import Audience


@dataclass(frozen=True)
class Saved:
    """A committed entry, with the campaign as it left it."""

    entry: Entry
    scene: Scene
    changed: tuple[Address, ...] = ()
    # The bot's own moves that followed from it.
    sequels: tuple["Saved", ...] = ()
    rolled: bool = False


def _audience(move: Logged, outcome: Outcome) -> Audience:
    if outcome.sealed:
        return "user"
    if not outcome.private_events:
        return "everyone"
    # An undo repeats what it takes back, which may have been sealed.
    return "gm" if isinstance(move, Move) else "user"


async def _append(
    db: AsyncConnection, origin: Origin, scene: Scene, move: Logged, outcome: Outcome
) -> Entry:
    head = {
        "campaign_id": scene.campaign.id,
        "channel_id": origin.channel,
        "user_id": origin.user,
        "at": origin.at,
    }
    entry_id = await log.append(
        db,
        **head,
        interaction_id=origin.interaction,
        move=move.stored_name,
        input=move.model_dump(mode="json", exclude_defaults=True),
        dice=[
            [*die] if roller == origin.user else [*die, roller]
            for die, roller in zip(outcome.dice, outcome.rollers, strict=True)
        ],
        events=[event.stored() for event in outcome.events],
        private_events=[event.stored() for event in outcome.private_events],
        audience=_audience(move, outcome),
        public=bool(outcome.events),
        undelivered=bool(outcome.events),
        follows=move.follows if isinstance(move, Move) else None,
    )
    return Entry(
        entry_id, **head, undone=False, events=outcome.events, private_events=outcome.private_events
    )


def _way_back(
    scene: Scene, entry: Entry, outcome: Outcome, posts: Sequence[Earlier] = ()
) -> UndoStep:
    earlier = list(posts) + [
        Earlier(kind, key, revision, before, deleted=after is None)
        for (kind, key), after in outcome.changes.items()
        for revision, before in [scene.stored.get((kind, key), (0, None))]
    ]
    return UndoStep(
        campaign_id=entry.campaign_id,
        step=scene.campaign.last_step + 1,
        entry_id=entry.id,
        channel_id=entry.channel_id,
        user_id=entry.user_id,
        # A GM who has since handed over can't take back what they did as GM.
        can_take_back=not (outcome.dice or outcome.revealed or scene.is_gm),
        earlier=earlier,
    )


async def record(
    db: AsyncConnection,
    origin: Origin,
    scene: Scene,
    move: Logged,
    outcome: Outcome,
    revisions: Mapping[Address, int] | None = None,
) -> Saved:
    """Only a game move can be undone. `revisions` is for undo, which puts the old ones back."""
    entry = await _append(db, origin, scene, move, outcome)
    written = {
        address: Stored((revisions or {}).get(address, entry.id), body) if body else None
        for address, body in outcome.changes.items()
    }
    await documents.write(db, scene.campaign.id, written, scene.stored)
    await indexes.index(db, origin, scene, move, outcome, entry)
    posts = await indexes.rewrite(db, entry.campaign_id, outcome.rewrite) if outcome.rewrite else []
    last_step = scene.campaign.last_step
    # A private warning that changed nothing leaves nothing to undo.
    undoable = isinstance(move, Move) and not (move.edits_draft or move.aside)
    if undoable and outcome.is_undoable and (outcome.changes or outcome.events):
        await undo_steps.push(db, step := _way_back(scene, entry, outcome, posts))
        last_step = step.step
    campaign = await campaigns.update(
        db, scene.campaign, last_id=outcome.last_id, last_step=last_step
    )
    stored = {address: row for address, row in {**scene.stored, **written}.items() if row}
    after = replace(scene, campaign=campaign, stored=stored, opened=outcome.opened)
    # An undo starts its channel's deadlines again, and a new length starts them all.
    restart = None if revisions is None else scene.channel
    if after.timers and after.table.house_rules.deadline != scene.table.house_rules.deadline:
        restart = schedule.EVERYWHERE
    after = await schedule.update(db, after, origin.at, restart)
    return Saved(entry, after, tuple(written), rolled=bool(outcome.dice))
