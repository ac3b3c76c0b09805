"""A whole campaign in from a file."""

import json
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import journal, retired
from bot.app.campaigns import create, require_free_here
from bot.app.journal import Saved
from bot.app.pipeline import Pipeline, Task
from bot.app.scene import Origin, Scene
from bot.app.transfer.attachments import CAMPAIGN_BYTES, decoded, require_size
from bot.store.queries import campaigns, discarded, documents, log_copies
from bot.store.queries.campaigns import NOWHERE
from bot.store.queries.documents import Stored
from bot.store.queries.log_copies import Copy
from bot.store.queries.story import pictures, places, seen
from bot.store.queries.story.pictures import Picture
from bot.store.queries.story.places import Place
from rules.core.character import Character
from rules.core.characters.dormant import FOLLOWS_CHARACTER
from rules.core.combat import pace
from rules.core.marks import CharacterName, GameText, MixedText, UserId
from rules.core.model import Event
from rules.core.play import Actor, Outcome, Play
from rules.core.prompts import Awaiting
from rules.core.table import State, Table
from rules.core.transfer import formats
from rules.core.transfer.campaigns import ELSEWHERE, Arrival, read_campaign
from rules.core.transfer.formats import CampaignFile, FiledEntry, FiledPicture
from rules.core.transfer.handing_over import waiting_fights
from rules.core.transfer.limits import HIGHEST_STORED, MOST_DOCUMENTS, MOST_LOGGED, MOST_PLACES
from rules.core.transfer.untrusted import require, require_bounded
from rules.dice import Dice, RecordedDice
from rules.games import GAMES
from rules.refusal import Refusal
from rules.text import one_line

_ENTRIES_AT_ONCE, _ROWS_AT_ONCE = 200, 20


class CampaignImported(Event, stored="app.CampaignImported"):
    name: MixedText
    game: GameText
    gm: UserId
    # The players' characters, whom the GM holds for now.
    to_give: tuple[CharacterName, ...]
    fights_waiting: int
    logged: int
    # Moves that did not fit in the file, or could not be read.
    not_logged: int


@dataclass(frozen=True)
class Incoming:
    arrival: Arrival
    log: Sequence[Copy]
    not_logged: int
    # The retired, a few at a time, each with their standing orders.
    retirees: Sequence[retired.Page] = ()
    places: Sequence[Place] = ()
    pictures: Sequence[Picture] = ()
    damaged_pictures: int = 0


def _retired(state: State) -> list[retired.Page]:
    table: Table[Any] = Table(state)
    keys = [each.key for each in table.all(table.game.sheets.character) if each.retired]
    return [
        {
            (kind, key): Stored(0, body)
            for key in keys[start : start + retired.AT_ONCE]
            for kind in (Character.kind, FOLLOWS_CHARACTER)
            if (body := state.documents.get((kind, key)))
        }
        for start in range(0, len(keys), retired.AT_ONCE)
    ]


def _copy(
    given: object, channels: Mapping[int, int], can_show: Callable[[Sequence[Event]], bool]
) -> Copy | None:
    try:
        move = FiledEntry.model_validate(given)
        public, private = (list(map(Event.restore, e)) for e in (move.events, move.private_events))
        require_bounded([move, public, private], "the log", HIGHEST_STORED)
    except (LookupError, TypeError, ValueError, Refusal):
        return None
    if not (all(0 < face <= sides for sides, face, *_ in move.dice) and can_show(public + private)):
        return None
    return Copy(
        channel_id=channels.get(move.channel, 0),
        user_id=move.user,
        at=move.at,
        move=move.move,
        audience=move.audience,
        undone=move.undone,
        public=bool(public),
        input=json.dumps(move.input),
        dice=json.dumps(move.dice),
        events=json.dumps([event.stored() for event in public]),
        private_events=json.dumps([event.stored() for event in private]),
    )


def _picture(given: object, is_sound: Callable[[bytes], bool]) -> Picture | None:
    try:
        filed = FiledPicture.model_validate(given)
        data = b64decode(filed.data)
    except ValueError:
        return None
    return Picture(filed.key, filed.user, filed.at, data) if is_sound(data) else None


def _new_places(file: CampaignFile, arrival: Arrival, here: int) -> dict[int, Place]:
    """By their old ids. Those that were left behind become threads of this one, in name only."""
    require(len(file.places) <= MOST_PLACES, f"It has over {MOST_PLACES:,} channels.")
    return {
        each.channel: Place(number, here, one_line(each.name), each.private)
        for number, each in enumerate(file.places, start=ELSEWHERE.stop)
        if each.private or arrival.channels.get(each.channel) != here
    }


def incoming(
    data: bytes,
    importer: Actor,
    can_show: Callable[[Sequence[Event]], bool],
    is_picture: Callable[[bytes], bool],
) -> Incoming:
    """Slow, and reads an uploaded file: call it in a child process."""
    require_size(len(data), CAMPAIGN_BYTES)
    file = formats.read_file(decoded(data), CampaignFile)
    require(len(file.log) <= MOST_LOGGED, f"Its log has over {MOST_LOGGED:,} moves.")
    require(len(file.pictures) <= MOST_DOCUMENTS, f"It has over {MOST_DOCUMENTS:,} pictures.")
    arrival = read_campaign(file, formats.game_of(file, GAMES), importer)
    new_places = _new_places(file, arrival, importer.channel)
    channels = arrival.channels | {old: place.channel_id for old, place in new_places.items()}
    log = [copy for each in file.log if (copy := _copy(each, channels, can_show))]
    sound = [picture for each in file.pictures if (picture := _picture(each, is_picture))]
    return Incoming(
        arrival,
        log,
        file.log_left_out + len(file.log) - len(log),
        _retired(arrival.state),
        list(new_places.values()),
        sound,
        len(file.pictures) - len(sound),
    )


def arrive(coming: Incoming, importer: Actor, dice: Dice) -> Outcome:
    """Every document is a change. A fight here asks again for the sealed answers it has lost."""
    state, recorded = coming.arrival.state, RecordedDice(dice, importer.user)
    table: Table[Any] = Table(state)
    play = Play(table, importer, recorded)
    play.tell(
        CampaignImported(
            name=coming.arrival.name,
            game=state.game.key,
            gm=importer.user,
            to_give=tuple(each.name for each in table.characters if not each.is_npc),
            fights_waiting=len(waiting_fights(table)),
            logged=len(coming.log),
            not_logged=coming.not_logged,
        )
    )
    for fight in table.fights:
        if fight.channel == importer.channel:
            pace.play_on(play, fight)
    here = [each for each in table.fights if each.channel == importer.channel]
    play.events += [Awaiting(prompt=each.prompt.id, pings=()) for each in here if each.prompt]
    return Outcome(
        table.last_id,
        table.snapshot().documents,
        tuple(play.events),
        dice=tuple(recorded.rolled),
        rollers=tuple(recorded.rollers),
    )


def _pieces(campaign: int, coming: Incoming) -> Iterator[Task[None]]:
    """Each is short enough for a transaction of its own."""

    async def append(start: int, db: AsyncConnection, _: Origin) -> None:
        await log_copies.append(db, campaign, coming.log[start : start + _ENTRIES_AT_ONCE])

    async def store(page: retired.Page, db: AsyncConnection, _: Origin) -> None:
        await documents.write(db, campaign, page, {})

    async def keep(start: int, db: AsyncConnection, _: Origin) -> None:
        for picture in coming.pictures[start : start + _ROWS_AT_ONCE]:
            await pictures.save(db, campaign, picture)
        for place in coming.places[start : start + _ROWS_AT_ONCE]:
            await places.save(db, campaign, place)

    yield from (partial(append, start) for start in range(0, len(coming.log), _ENTRIES_AT_ONCE))
    yield from (partial(store, page) for page in coming.retirees)
    rows = max(len(coming.pictures), len(coming.places))
    yield from (partial(keep, start) for start in range(0, rows, _ROWS_AT_ONCE))


async def install(pipeline: Pipeline, origin: Origin, coming: Incoming, outcome: Outcome) -> Saved:
    """Out of sight until its last piece is in, so a failure or a crash leaves no half of it."""
    nobodys = replace(origin, channel=NOWHERE, user=0)
    name, game = coming.arrival.name, coming.arrival.state.game.key
    campaign = await pipeline.change(origin, lambda db, _: create(db, nobodys, name, game))

    stored = {address for page in coming.retirees for address in page}
    in_play = {at: body for at, body in outcome.changes.items() if at not in stored}
    outcome = replace(outcome, changes=in_play)

    async def finish(db: AsyncConnection, origin: Origin) -> Saved:
        await require_free_here(db, origin)
        await discarded.bring_out(db, campaign.id, origin.channel, origin.user)
        await campaigns.seat(db, campaign.id, origin.channel)
        await db.execute(seen.from_last_moves(campaign.id))
        seated = campaign._replace(channel_id=origin.channel, gm_id=origin.user)
        scene = Scene(seated, {}, origin.user, origin.channel)
        return await journal.record(db, origin, scene, outcome.events[0], outcome)

    try:
        for piece in _pieces(campaign.id, coming):
            await pipeline.change(origin, piece)
        return await pipeline.change(origin, finish)
    except Exception:
        await pipeline.purge(campaign.id)
        raise
