"""`/me forget`. Their own entries go last, so a run that is cut short can be run again."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import journal, moves, repair, retired
from bot.app.journal import Saved
from bot.app.pipeline import Pipeline, Task
from bot.app.privacy.around_damage import AroundDamage
from bot.app.privacy.read_out import ReadOut
from bot.app.scene import Origin, Scene, scene_by_id, scene_of, with_shelved
from bot.app.undo import Undo
from bot.store.errors import Unavailable
from bot.store.queries import campaigns, damage, discarded, documents, personal
from bot.store.queries.campaigns import Campaign
from bot.store.queries.personal import RawEntry
from bot.store.queries.story import pictures
from rules.core.characters.moves import SheetEdited
from rules.core.engine import run
from rules.core.members import CoGm
from rules.core.mending.forgetting import Forget
from rules.core.mending.redaction import Traces
from rules.core.mending.repair import legible
from rules.core.model import Event
from rules.core.play import FORGOTTEN, NOBODY
from rules.core.roster import owned
from rules.core.scenes.library import PreparedMap
from rules.dice import Dice

CanShow = Callable[[Sequence[Event]], bool]
Post = Callable[[Saved], None]


@dataclass
class _Sweep:
    """One campaign's log, a page at a time, so that play goes on meanwhile."""

    campaign: Campaign
    traces: Traces
    can_show: CanShow
    around: AroundDamage
    read_out: ReadOut
    theirs: set[int] = field(default_factory=set)
    after: int = 0

    def _is_sound(self, event: dict[str, Any]) -> bool:
        try:
            return self.can_show([Event.restore(event)])
        except (LookupError, ValueError):
            return False

    def _repeats_theirs(self, entry: RawEntry) -> bool:
        undid = entry.input.get("entry") if entry.move == Undo.stored_name else None
        # Someone else may have added their message to the story.
        wrote = any(each.get("writer") == self.traces.user for each in entry.events)
        return wrote or not self.theirs.isdisjoint((entry.follows, undid))

    def _cleaned(self, entry: RawEntry) -> RawEntry:
        off_event = partial(self.traces.off_event, is_sound=self._is_sound)
        return entry._replace(
            input=self.traces.off_input(entry.move, entry.input),
            dice=self.traces.off_dice(entry.dice),
            events=list(map(off_event, entry.events)),
            private_events=list(map(off_event, entry.private_events)),
        )

    async def next_page(self, db: AsyncConnection, _: Origin) -> bool:
        """False once there is none."""
        repeats, damaged = [], self.around.entries
        for entry in (page := await personal.page(db, self.campaign.id, self.after)):
            self.after = entry.id
            if entry.id in damaged:
                continue
            unread = self.read_out.off(entry)
            if entry.user_id == self.traces.user:
                self.theirs.add(entry.id)
                self.traces.note_input(entry.move, entry.input)
            elif self._repeats_theirs(entry):
                self.theirs.add(entry.id)
                repeats.append(entry.id)
            elif (cleaned := self._cleaned(unread)) != entry:
                await personal.rewrite(db, cleaned)
        await personal.delete_entries(db, repeats)
        return bool(page)


def _renamings(entry: RawEntry) -> Iterator[tuple[str, str]]:
    for stored in entry.events:
        if stored.get("event") == SheetEdited.stored_name:
            with suppress(KeyError):
                # An edit is told under the name that the character had before it.
                if stored["before"] == stored["name"]:
                    yield stored["before"], stored["after"]


async def _every_renaming(
    pipeline: Pipeline, origin: Origin, around: AroundDamage
) -> list[tuple[str, str]]:
    campaign, damaged = around.found.campaign.id, around.entries

    async def page_after(after: int, db: AsyncConnection, _: Origin) -> list[RawEntry]:
        return await personal.page(db, campaign, after)

    renamed, after = [], 0
    while page := await pipeline.read(origin, partial(page_after, after)):
        after = page[-1].id
        renamed += [e for entry in page if entry.id not in damaged for e in _renamings(entry)]
    return renamed


async def _traces(
    around: AroundDamage, renamed: list[tuple[str, str]], db: AsyncConnection, origin: Origin
) -> Traces:
    """With the names that their characters have had, less any that another has taken since."""
    scene = around.readable(await scene_of(db, around.found.campaign, origin.user, 0))
    names = {each.name for each in owned(scene.table, scene.user)}
    names |= await retired.names_of(db, scene.campaign.id, scene.user)
    lost = (legible(e.body) for e in await damage.set_aside_of(db, scene.campaign.id, scene.user))
    names |= {each["name"] for each in lost if isinstance(each.get("name"), str)} - {""}
    for before, now in reversed(renamed):
        names |= {before} if now in names else set()
    others = {each.name for each in scene.table.characters if each.owner != scene.user}
    return Traces(scene.user, names - others, others)


async def _is_theirs_alone(db: AsyncConnection, scene: Scene, around: AroundDamage) -> bool:
    scene, user = around.readable(await retired.with_each_players_last(db, scene)), around.user
    owners = {each.owner for each in scene.table.all(scene.table.game.sheets.character)}
    if (
        not scene.table.is_head_gm(user)
        or owners - {None, user, FORGOTTEN}
        or scene.table.all(CoGm)
    ):
        return False
    return not await personal.others_have_moved(db, scene.campaign.id, user)


async def _finish(sweep: _Sweep, dice: Dice, db: AsyncConnection, origin: Origin) -> Saved | None:
    if (campaign := await campaigns.by_id(db, sweep.campaign.id)) is None:
        return None
    user = origin.user
    own = replace(origin.elsewhere(await moves.home_of(db, campaign)), user=NOBODY)
    scene = await scene_of(db, campaign, NOBODY, own.channel)
    if await _is_theirs_alone(db, scene, sweep.around):
        await discarded.discard(db, campaign.id)
        return None
    while await sweep.next_page(db, origin):
        pass
    await personal.delete_entries_by(db, campaign.id, user)
    if was_gm := scene.table.is_head_gm(user):
        scene = replace(scene, campaign=await campaigns.update(db, campaign, gm_id=FORGOTTEN))
    # Another's map may have their picture.
    scene = await with_shelved(db, scene, [PreparedMap.kind])
    scene = sweep.around.readable(scene.including(await documents.naming(db, campaign.id, user)))
    uploads = tuple(await pictures.sizes(db, campaign.id, user))
    move = Forget(user=user, was_gm=was_gm, pictures=uploads)
    if sweep.around.found.documents:
        # No fight plays on among stand-ins. The repair sets them going.
        saved = await journal.record(db, own, scene, move, run(move, scene.state, own.actor, dice))
    else:
        saved = await moves.make(db, own, scene, move, dice)
    # Last, as undoing a fight's playing on would have it await their characters again.
    await sweep.around.clear(db, sweep.traces, saved.scene.campaign.last_step)
    await personal.delete_rows_of(db, campaign.id, user)
    return await moves.unless_ended(db, saved)


async def _forget_in(
    pipeline: Pipeline, origin: Origin, scene: Scene, can_show: CanShow, post: Post
) -> None:
    campaign, dice = scene.campaign, pipeline.dice
    there = replace(origin, guild=campaign.guild_id)
    found = await repair.examine_in_play(pipeline, origin, scene)
    around = await pipeline.read(origin, partial(AroundDamage.of, found))
    renamed = await _every_renaming(pipeline, origin, around)
    traces = await pipeline.read(origin, partial(_traces, around, renamed))
    sweep = _Sweep(campaign, traces, can_show, around, ReadOut(origin.user))
    in_pieces: list[Task[bool]] = [
        sweep.next_page,
        partial(retired.forget_some, campaign.id),
        lambda db, _: personal.delete_old_entries_by(db, campaign.id, origin.user),
    ]
    for piece in in_pieces:
        while await pipeline.change(there, piece):
            pass
    if saved := await pipeline.change(there, partial(_finish, sweep, dice)):
        post(saved)


async def _scene(campaign: int, db: AsyncConnection, origin: Origin) -> Scene | None:
    return await scene_by_id(db, campaign, origin.user, 0)


async def forget(pipeline: Pipeline, origin: Origin, can_show: CanShow, post: Post) -> int:
    """Gives the number of campaigns in which it failed. They don't stop it in the others."""
    # Its reads are long, and the server that it was asked in must not wait behind them.
    origin, user, failed = replace(origin, interaction=None, guild=None), origin.user, 0
    for campaign in await pipeline.read(origin, lambda db, _: personal.campaigns_naming(db, user)):
        try:
            if scene := await pipeline.read(origin, partial(_scene, campaign)):
                await _forget_in(pipeline, origin, scene, can_show, post)
                await pipeline.purge(campaign)
        except Unavailable:
            raise
        except Exception:
            logging.getLogger(__name__).exception("Could not forget in campaign %s", campaign)
            failed += 1
    await pipeline.change(origin, lambda db, _: personal.delete_own(db, user))
    await pipeline.flush_deleted()
    return failed
