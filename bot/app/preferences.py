"""A user's time zone, quiet hours and reminders, and the moves that read a date in that zone."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import typed_times
from bot.app.scene import Origin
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


async def set_zone(zone: str, quiet: str, db: AsyncConnection, origin: Origin) -> Preferences:
    """A first time zone brings the usual quiet hours with it."""
    person = await people.one(db, origin.user)
    hours = (person.quiet_from, person.quiet_to)
    if quiet:
        hours = typed_times.read_quiet(quiet)
    elif zone and person[:-1] == Person(origin.user)[:-1]:
        hours = USUAL_QUIET
    timezone = typed_times.read_zone(zone) if zone else person.timezone
    person = person._replace(timezone=timezone, quiet_from=hours[0], quiet_to=hours[1])
    if zone or quiet:
        await people.save(db, person)
    return Preferences(person, origin.at)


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
