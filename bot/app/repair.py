"""Finding a campaign's damaged records, and putting it back in play without them."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import moves
from bot.app.journal import Saved
from bot.app.pipeline import Pipeline
from bot.app.scene import Origin, Scene, load_scene, scene_by_id
from bot.store.database import Work
from bot.store.queries import campaigns, damage, documents
from bot.store.queries.campaigns import Campaign
from bot.store.queries.damage import ENTRY, STEP, Raw
from bot.store.queries.documents import Stored
from bot.store.queries.story import note_words
from bot.store.queries.undo_steps import Earlier
from rules.core.character import Character
from rules.core.game import Game
from rules.core.maps.state import Board, Ground
from rules.core.mending.repair import (
    Repair,
    fits_its_ground,
    is_readable,
    legible,
    may_come_back,
    patched,
)
from rules.core.model import UNREADABLE, Event
from rules.core.story.notes import Note
from rules.core.table import Address
from rules.dice import Dice
from rules.games import GAMES
from rules.refusal import Refusal

# Runs one short read. There are many, so that play goes on meanwhile.
Read = Callable[[Work[list[Raw]]], Awaitable[list[Raw]]]
_NextPage = Callable[[AsyncConnection, int, Raw | None], Awaitable[list[Raw]]]

_Json = dict[str, Any]
_ENTRY = TypeAdapter(tuple[_Json, list[list[int]], list[_Json], list[_Json]])
_STEP = TypeAdapter(list[Earlier])


@dataclass
class Findings:
    campaign: Campaign
    damaged: list[Raw] = field(default_factory=list)
    # The last good version of each damaged document that has one.
    earlier: dict[Address, str] = field(default_factory=dict)

    @property
    def documents(self) -> list[Address]:
        return [(each.kind, each.key) for each in self.damaged if each.kind not in (ENTRY, STEP)]

    def fields_of(self, raw: Raw) -> dict[str, Any]:
        """Of a character, such as its name and owner, as far as they are known."""
        if raw.kind != Character.kind:
            return {}
        return legible(self.earlier.get((raw.kind, raw.key), raw.body))

    def name_of(self, raw: Raw) -> str:
        return name if isinstance(name := self.fields_of(raw).get("name"), str) else ""


async def owner_of(db: AsyncConnection, found: Findings, raw: Raw) -> int | None:
    """Whose character or move it is, as far as that is known."""
    if raw.kind != Character.kind:
        return await damage.user_of(db, raw) if raw.kind == ENTRY else None
    fields = found.fields_of(raw)
    # A number that is cut short would be read as another, so a later field must be there too.
    owner = (
        fields.get("owner")
        if "active" in fields
        else await damage.first_owner(db, found.campaign.id, raw)
    )
    return owner if type(owner) is int and 0 < owner < 2**63 else None


async def _scan(
    read: Read, campaign: int, next_page: _NextPage, take: Callable[[Raw], None]
) -> None:
    async def after(last: Raw | None, db: AsyncConnection) -> list[Raw]:
        # Inside the read, so that its time counts towards the server's share.
        for raw in (page := await next_page(db, campaign, last)):
            take(raw)
        return page

    page = await read(partial(after, None))
    while page:
        page = await read(partial(after, page[-1]))


def _is_sound_entry(raw: Raw) -> bool:
    with suppress(*UNREADABLE):
        *_, public, private = _ENTRY.validate_python(json.loads(raw.body))
        return all(map(Event.restore, (*public, *private)))
    return False


def _versions_in(game: Game[Any], step: Raw) -> tuple[dict[Address, str], bool]:
    """The documents in an undo step that can be read, and whether that is all of it."""
    try:
        bodies = {(e.kind, e.key): e.body for e in _STEP.validate_json(step.body) if e.body}
    except ValueError:
        return {}, False
    good = {at: body for at, body in bodies.items() if is_readable(game, at, body)}
    return good, len(good) == len(bodies)


def reading(pipeline: Pipeline, origin: Origin) -> Read:
    return lambda work: pipeline.read(origin, lambda db, _: work(db))


async def damaged_documents(read: Read, campaign: Campaign) -> Findings:
    game, found = GAMES[campaign.game], Findings(campaign)
    maps: dict[str, dict[str, Raw]] = {Board.kind: {}, Ground.kind: {}}

    def take(raw: Raw) -> None:
        found.damaged += [] if is_readable(game, (raw.kind, raw.key), raw.body) else [raw]
        if raw.kind in maps:
            maps[raw.kind][raw.key] = raw

    await _scan(read, campaign.id, damage.documents_after, take)
    for key, board in maps[Board.kind].items():
        ground = maps[Ground.kind].get(key)
        is_found = board in found.damaged or ground in found.damaged
        if not (is_found or fits_its_ground(board.body, ground.body if ground else None)):
            found.damaged.append(board)
    return found


async def examine(read: Read, campaign: Campaign) -> Findings:
    """Reads every record. It asks for no column that an older format lacks."""
    game, found = GAMES[campaign.game], await damaged_documents(read, campaign)

    def take_entry(raw: Raw) -> None:
        found.damaged += [] if _is_sound_entry(raw) else [raw]

    def take_step(raw: Raw) -> None:
        versions, is_whole = _versions_in(game, raw)
        found.earlier |= {at: versions[at] for at in found.documents if at in versions}
        found.damaged += [] if is_whole else [raw]

    await _scan(read, campaign.id, damage.entries_after, take_entry)
    await _scan(read, campaign.id, damage.steps_after, take_step)
    return found


def _patches(scene: Scene, found: Findings, earlier: dict[Address, str]) -> dict[Address, str]:
    return patched(scene.state.game, {at: earlier.get(at) for at in found.documents})


async def examine_in_play(pipeline: Pipeline, origin: Origin, scene: Scene) -> Findings:
    """Less the earlier versions that no longer fit the campaign."""
    found = await examine(reading(pipeline, origin), scene.campaign)
    characters = {at: body for at, body in found.earlier.items() if at[0] == Character.kind}
    sound = scene.state.changed(dict.fromkeys(found.documents) | _patches(scene, found, characters))
    found.earlier = {at: e for at, e in found.earlier.items() if may_come_back(sound, at, e)}
    return found


async def _run_by_the_user(db: AsyncConnection, origin: Origin) -> list[int]:
    """Their campaigns in this server, with any that is played here first."""
    if origin.campaign:
        return [(await load_scene(db, origin)).campaign_id]
    here = await campaigns.played_in(db, origin.channel, origin.parent)
    theirs = await campaigns.run_by(db, origin.guild or 0, origin.user)
    return [each.id for each in dict.fromkeys([here, *theirs]) if each]


async def _as_its_gm(campaign: int, db: AsyncConnection, origin: Origin) -> Scene | None:
    scene = await scene_by_id(db, campaign, origin.user, origin.channel)
    return scene if scene and scene.manages and scene.campaign.guild_id == origin.guild else None


async def examine_for_the_gm(pipeline: Pipeline, origin: Origin, campaign: int = 0) -> Findings:
    """By default the first of theirs that is damaged, as it may have ended or lost its channel."""
    examined = {}
    ids = [campaign] if campaign else await pipeline.read(origin, _run_by_the_user)
    for each in ids:
        if scene := await pipeline.read(origin, partial(_as_its_gm, each)):
            examined[each] = await examine_in_play(pipeline, origin, scene)
            if examined[each].damaged:
                return examined[each]
    if not (ids and ids[0] in examined):
        raise Refusal("Only the GM can repair the campaign. Ask them to try /turn here.")
    return examined[ids[0]]


async def _set_aside(db: AsyncConnection, found: Findings, at: int) -> dict[Address, int]:
    """Gives each one's revision, which its replacement keeps so that undo can pass it."""
    campaign, revisions = found.campaign.id, {}
    if not all([await damage.is_unchanged(db, campaign, raw) for raw in found.damaged]):
        raise Refusal("That has just been repaired. /turn shows how things stand.")
    # Entries go last, as they say who owns the rest, and take their undo steps with them.
    for raw in sorted(found.damaged, key=lambda each: each.kind == ENTRY):
        if (raw.kind, raw.key) in found.documents:
            revisions[raw.kind, raw.key] = await damage.revision_of(db, campaign, raw)
        await damage.set_aside(db, campaign, raw, await owner_of(db, found, raw), at)
    return revisions


async def mend(
    found: Findings, restoring: bool, dice: Dice, db: AsyncConnection, origin: Origin
) -> Saved | None:
    """Gives what there is to post."""
    revisions = await _set_aside(db, found, origin.at)
    here = await campaigns.played_in(db, origin.channel, origin.parent)
    if not (here and here.id == found.campaign.id):
        origin = origin.elsewhere(await moves.home_of(db, found.campaign))
    scene = await scene_by_id(db, found.campaign.id, origin.user, origin.channel)
    if scene is None:
        raise Refusal("That campaign has been deleted.")
    earlier = found.earlier if restoring else {}
    rows = {at: Stored(revisions[at], e) for at, e in _patches(scene, found, earlier).items()}
    await documents.write(db, found.campaign.id, rows, {})
    for (kind, key), row in rows.items():
        if kind == Note.kind:
            await note_words.save(db, found.campaign.id, key, Note.read(row.body))
    characters = [at for at in rows if at[0] == Character.kind]
    move = Repair(
        restored=len(earlier),
        dropped=len(found.damaged) - len(earlier),
        characters_restored=tuple(int(at[1]) for at in characters if at in earlier),
        characters_dropped=tuple(int(at[1]) for at in characters if at not in earlier),
    )
    # Afresh, as restored settings may keep time.
    scene = await scene_by_id(db, found.campaign.id, origin.user, origin.channel) or scene
    saved = await moves.make(db, origin, scene.including(rows), move, dice)
    return await moves.unless_ended(db, replace(saved, changed=(*saved.changed, *found.documents)))
