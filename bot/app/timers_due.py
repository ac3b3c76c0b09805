"""What the bot does when a timer is due: nudge, play for the silent, or pause the table."""

from collections.abc import Callable, Iterable, Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import moves, schedule
from bot.app.journal import Saved
from bot.app.scene import Origin, Scene, scene_by_id
from bot.app.schedule import WAIT
from bot.app.times import typed_times
from bot.store.queries import log, people
from bot.store.queries.log import Entry
from bot.store.queries.timers import Timer
from rules.core import roster
from rules.core.campaign import deadlines
from rules.core.campaign.away import PauseItself, TimeIsUp
from rules.core.campaign.deadlines import Lapse, Lapsed, Nudge
from rules.core.play import NOBODY, Move
from rules.dice import Dice

# A timer this late was due while the bot was down, when nobody could have answered.
LATE = 300
MOST_STAGGER = 1800
# After their quiet hours, a person gets this long to see what is waiting.
WAKING_UP = 3600


def _after_an_outage(scene: Scene, timer: Timer, now: int) -> Timer:
    notice = schedule.notice(scene.table)
    # Each campaign has a delay of its own, so that they don't all speak at once.
    start = now + 1 + scene.campaign.id * 97 % min(MOST_STAGGER, notice)
    end = max(timer.ends_at, start + notice)
    return timer._replace(ends_at=end, due_at=end if timer.nudged else start)


def _after_quiet_hours(scene: Scene, timer: Timer, morning: int) -> Timer:
    notice = schedule.notice(scene.table)
    if timer.nudged:
        end = morning + min(WAKING_UP, notice)
        return timer._replace(ends_at=end, due_at=end)
    return timer._replace(ends_at=max(timer.ends_at, morning + notice), due_at=morning)


def _next_stage(scene: Scene, timer: Timer, person: people.Person, now: int) -> Timer:
    if now - (timer.due_at or now) > LATE:
        return _after_an_outage(scene, timer, now)
    if morning := typed_times.quiet_until(person, now):
        return _after_quiet_hours(scene, timer, morning)
    if timer.nudged:
        return timer._replace(due_at=None)
    end = max(timer.ends_at, now + schedule.notice(scene.table))
    return timer._replace(nudged=True, ends_at=end, due_at=end)


def _lapsed_in(entries: Iterable[Entry]) -> list[int]:
    lapses = (event for entry in entries for event in entry.events if isinstance(event, Lapsed))
    return [user for each in lapses for user in each.users]


async def _nobody_is_answering(
    db: AsyncConnection, scene: Scene, users: Sequence[int], now: int
) -> bool:
    """Nobody has moved for two deadlines, and either the GM or every player has let one pass."""
    table, campaign = scene.table, scene.campaign.id
    since = await log.since_anyone_moved(db, campaign)
    missed = _lapsed_in(each for each in since if each.channel_id == scene.channel)
    _, moved_at = await log.last_move(db, campaign)
    if not missed or now - moved_at < 2 * deadlines.allowed(table):
        return False
    present = {user for user in roster.players(table) if not table.is_away(user)}
    return any(map(table.is_gm, users)) or present <= {*missed, *users}


async def _missing_again(db: AsyncConnection, scene: Scene, users: Sequence[int]) -> list[int]:
    """Those for whom this is the second deadline since their last move."""
    found = []
    for user in users:
        moved, _ = await log.last_move(db, scene.campaign.id, user)
        since = await log.made_after(db, scene.campaign.id, Lapse.stored_name, moved)
        found += [user] * (_lapsed_in(since).count(user) == 1)
    return found


async def _move_for_a_wait(
    db: AsyncConnection, scene: Scene, wait: int, now: int
) -> tuple[Scene, Move | None]:
    before = [each for each in scene.timers if (each.kind, each.subject) == (WAIT, wait)]
    users = tuple(each.user_id for each in before)
    after = [
        _next_stage(scene, timer, person, now) if timer.due_at and timer.due_at <= now else timer
        for timer, person in zip(before, await people.several(db, users), strict=True)
    ]
    others = [each for each in scene.timers if each not in before]
    if not any(each.due_at for each in after):
        # Dropped, so that if they are still awaited afterwards their time starts again.
        scene = await schedule.store(db, scene, others)
        if await _nobody_is_answering(db, scene, users, now):
            return scene, PauseItself()
        return scene, Lapse(
            wait=wait, users=users, again=tuple(await _missing_again(db, scene, users))
        )
    scene = await schedule.store(db, scene, [*others, *after])
    nudged = tuple(a.user_id for a, b in zip(after, before, strict=True) if a.nudged > b.nudged)
    at = max(each.ends_at for each in after)
    return scene, Nudge(wait=wait, users=nudged, at=at) if nudged else None


def _is_too_far(scene: Scene, timer: Timer, person: people.Person, now: int) -> bool:
    """Only a clock that was ahead can have put it there."""
    morning = typed_times.quiet_until(person, now) or now
    latest = max(now + deadlines.allowed(scene.table), morning + schedule.notice(scene.table))
    return max(timer.ends_at, timer.due_at or 0) > latest


async def pull_in(campaign_id: int, now: Callable[[], float], db: AsyncConnection) -> None:
    """Starts afresh each deadline that is further off than the campaign's setting allows."""
    if (scene := await scene_by_id(db, campaign_id, NOBODY, 0)) is None:
        return
    at = int(now())
    waits = [each for each in scene.timers if each.kind == WAIT]
    awaited = await people.several(db, [each.user_id for each in waits])
    far = [t for t, who in zip(waits, awaited, strict=True) if _is_too_far(scene, t, who, at)]
    if far:
        kept = [each for each in scene.timers if each not in far]
        await schedule.update(db, await schedule.store(db, scene, kept), at)


async def fire(campaign_id: int, now: int, dice: Dice, db: AsyncConnection) -> Saved | None:
    """Deals with the campaign's earliest timer, if it is still due: another may have got to it."""
    scene = await scene_by_id(db, campaign_id, NOBODY, 0)
    due = [each for each in scene.timers if (each.due_at or now + 1) <= now] if scene else []
    if not (scene and due):
        return None
    timer = min(due, key=lambda each: each.due_at or 0)
    scene = scene.seen_from(timer.channel_id)
    move: Move | None = TimeIsUp(kind=timer.kind, id=timer.subject)
    if timer.kind == WAIT:
        scene, move = await _move_for_a_wait(db, scene, timer.subject, now)
    origin = Origin(None, NOBODY, timer.channel_id, now, scene.campaign.guild_id)
    return await moves.make(db, origin, scene, move, dice) if move else None
