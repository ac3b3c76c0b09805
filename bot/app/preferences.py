"""A user's time zone, quiet hours and reminders, and the moves that read a date in that zone."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import Origin
from bot.app.times import typed_times, typed_zones
from bot.app.times.typed_zones import Meanings
from bot.store.queries import people
from bot.store.queries.people import Person
from rules.core.play import Move
from rules.names import fold

USUAL_QUIET = (22, 8)
_OVER = ("back", "now", "none")


@dataclass(frozen=True)
class Preferences:
    person: Person
    now: int


@dataclass(frozen=True)
class WhichZone:
    """What to ask of someone whose words or clock don't settle their time zone."""

    typed: str
    meanings: Meanings
    now: int
    # They have just given quiet hours, which the usual ones must not replace.
    keeps_quiet: bool


async def current(db: AsyncConnection, origin: Origin) -> Preferences:
    return Preferences(await people.one(db, origin.user), origin.at)


async def _settle(which: WhichZone, db: AsyncConnection, origin: Origin) -> Preferences | WhichZone:
    """A first time zone brings the usual quiet hours with it."""
    if not (zone := which.meanings.only_zone):
        return which
    person = await people.one(db, origin.user)
    if not which.keeps_quiet and person[:-1] == Person(origin.user)[:-1]:
        person = person._replace(quiet_from=USUAL_QUIET[0], quiet_to=USUAL_QUIET[1])
    await people.save(db, person := person._replace(timezone=zone))
    return Preferences(person, origin.at)


async def set_zone(
    typed: str, quiet: str, db: AsyncConnection, origin: Origin, keeps_quiet: bool = False
) -> Preferences | WhichZone:
    """Quiet hours are saved even if the zone must be asked about."""
    if quiet:
        start, end = typed_times.read_quiet(quiet)
        person = await people.one(db, origin.user)
        await people.save(db, person._replace(quiet_from=start, quiet_to=end))
    if not typed:
        return await current(db, origin)
    meanings = typed_zones.meanings(typed, origin.at)
    which = WhichZone(typed, meanings, origin.at, keeps_quiet or bool(quiet))
    return await _settle(which, db, origin)


async def set_by_clock(
    offset: int, keeps_quiet: bool, db: AsyncConnection, origin: Origin
) -> Preferences | WhichZone:
    meanings = Meanings(typed_zones.by_clock(origin.at).get(offset, []))
    return await _settle(WhichZone("", meanings, origin.at, keeps_quiet), db, origin)


async def set_reminders(direct_messages: bool, db: AsyncConnection, origin: Origin) -> Preferences:
    person = (await people.one(db, origin.user))._replace(direct_messages=direct_messages)
    await people.save(db, person)
    return Preferences(person, origin.at)


async def moment(until: str, db: AsyncConnection, origin: Origin) -> int | None:
    """None for "back"."""
    if not until or fold(until) in _OVER:
        return None
    return typed_times.read_until(until, await people.one(db, origin.user), origin.at)


async def dated(
    move: Callable[[int | None], Move], until: str, db: AsyncConnection, origin: Origin
) -> Move:
    return move(await moment(until, db, origin))
