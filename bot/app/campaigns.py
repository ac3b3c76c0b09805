"""Starting, handing over, linking and ending campaigns. These are logged, and not undone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app import journal, moves, schedule
from bot.app.journal import Saved
from bot.app.scene import (
    NEEDS_A_SERVER,
    NoCampaign,
    Origin,
    Scene,
    load_scene,
    manages,
    nameable,
    named_campaign,
    scene_of,
)
from bot.store.queries import campaigns, discarded
from bot.store.queries.campaigns import Campaign
from rules.core.campaign.away import Unpause
from rules.core.combat import lineup
from rules.core.marks import ChannelId, GameText, MixedText, UserId
from rules.core.members import BotGm, CoGm
from rules.core.model import Event
from rules.core.play import Outcome
from rules.core.prompts import Awaiting
from rules.core.scenes.succession import Succession
from rules.core.table import Table
from rules.core.time_off import Pause
from rules.core.transfer.handing_over import change_channel, fights_elsewhere
from rules.dice import ScriptedDice
from rules.games import GAMES
from rules.names import valid_name
from rules.refusal import Refusal
from rules.text import listed, quoted


class CampaignStarted(Event, stored="app.CampaignStarted"):
    name: MixedText
    game: GameText
    gm: UserId
    pace: Literal["live", "post"] = "live"
    by_bot: bool = False


class CampaignRenamed(Event, stored="app.CampaignRenamed"):
    name: MixedText


class GmReplaced(Event, stored="app.GmReplaced"):
    gm: UserId
    # The one before, if the players voted for this.
    silent: UserId | None = None


class ChannelLinked(Event, stored="app.ChannelLinked"):
    channel: ChannelId
    linked: bool


class CampaignEnded(Event, stored="app.CampaignEnded"):
    name: MixedText


class CampaignResumed(Event, stored="app.CampaignResumed"):
    name: MixedText
    # After a move to another channel, those that did not come along.
    fights_elsewhere: int = 0


@dataclass(frozen=True)
class Place:
    """A channel named in a command, and what the user may do there."""

    channel: int
    parent: int | None
    can_post: bool
    manages_channels: bool


@dataclass(frozen=True)
class Status:
    scene: Scene
    channels: list[int]

    @property
    def campaign_id(self) -> int:
        return self.scene.campaign_id


@dataclass(frozen=True)
class ToDelete:
    campaign_id: int
    name: str
    channel: int


async def _announce(db: AsyncConnection, origin: Origin, campaign: Campaign, event: Event) -> Saved:
    scene = await scene_of(db, campaign, origin.user, origin.channel)
    return await journal.record(
        db, origin, scene, event, Outcome(campaign.last_id, events=(event,))
    )


async def _require_gm(db: AsyncConnection, campaign: Campaign, origin: Origin, what: str) -> None:
    if not await manages(db, campaign, origin.user):
        raise Refusal(
            f"Only the GM can {what}. "
            "A member with Manage Channels can replace the GM with /campaign gm."
        )


async def _require_head_gm(
    db: AsyncConnection, campaign: Campaign, origin: Origin, what: str
) -> None:
    await _require_gm(db, campaign, origin, what)
    if not (await scene_of(db, campaign, origin.user, origin.channel)).table.is_head_gm(
        origin.user
    ):
        raise Refusal(f"A co-GM can't {what}. Ask the campaign's own GM.")


async def _as_gm(db: AsyncConnection, origin: Origin, what: str) -> Scene:
    scene = await load_scene(db, origin)
    await _require_gm(db, scene.campaign, origin, what)
    return scene


async def _require_free(db: AsyncConnection, user: int, place: Place) -> None:
    """Whether a campaign may move into a channel."""
    if current := await campaigns.played_in(db, place.channel):
        raise Refusal(
            f"The campaign {quoted(current.name)} is already played there. "
            "Its GM can /campaign end it, or you can use another channel or a thread."
        )
    around = await campaigns.played_in(db, place.parent) if place.parent else None
    if around and not (place.manages_channels or await manages(db, around, user)):
        raise Refusal(
            f"That thread is part of {quoted(around.name)}. Only its GM, or a member with "
            "Manage Channels, can give it a campaign of its own."
        )


def _here(origin: Origin) -> Place:
    return Place(origin.channel, origin.parent, True, origin.manages_channels)


async def require_free_here(db: AsyncConnection, origin: Origin) -> None:
    await _require_free(db, origin.user, _here(origin))


async def create(db: AsyncConnection, origin: Origin, name: str, game: str) -> Campaign:
    """With no seat yet, so it is not played anywhere."""
    if origin.guild is None:
        raise Refusal(NEEDS_A_SERVER)
    origin.require_offered(game)
    return await campaigns.create(
        db,
        application_id=origin.application,
        guild_id=origin.guild,
        channel_id=origin.channel,
        name=valid_name(name or GAMES[game].title),
        game=game,
        gm_id=origin.user,
    )


async def start(
    name: str,
    game: str,
    pace: Literal["live", "post"],
    by_bot: bool,
    db: AsyncConnection,
    origin: Origin,
) -> Saved:
    game = game or origin.offered[0]
    await require_free_here(db, origin)
    campaign = await create(db, origin, name, game)
    await campaigns.seat(db, campaign.id, origin.channel)
    started = CampaignStarted(
        name=campaign.name, game=game, gm=origin.user, pace=pace, by_bot=by_bot
    )
    first = [*[GAMES[game].settings(pace=pace)] * (pace != "live"), *[BotGm()] * by_bot]
    changes = {(each.kind, each.key): each.model_dump_json() for each in first}
    scene = await scene_of(db, campaign, origin.user, origin.channel)
    return await journal.record(db, origin, scene, started, Outcome(0, changes, (started,)))


async def status(db: AsyncConnection, origin: Origin) -> Status:
    scene = await load_scene(db, origin)
    return Status(scene, await campaigns.seats(db, scene.campaign.id))


async def rename(name: str, db: AsyncConnection, origin: Origin) -> Saved:
    scene = await _as_gm(db, origin, "rename the campaign")
    campaign = await campaigns.update(db, scene.campaign, name=valid_name(name))
    return await _announce(db, origin, campaign, CampaignRenamed(name=campaign.name))


async def replace_gm(
    gm: int, is_bot: bool, may_post: bool, db: AsyncConnection, origin: Origin
) -> Saved:
    scene = await load_scene(db, origin)
    if not origin.manages_channels:
        await _require_head_gm(db, scene.campaign, origin, "hand the campaign over")
    if is_bot:
        raise Refusal("That bot can't be the GM. Choose a person, or Heropool itself.")
    if not may_post:
        raise Refusal("They may not send messages here, so they could not run it or hand it back.")
    return await seat_gm(db, origin, scene, GmReplaced(gm=gm))


async def seat_gm(db: AsyncConnection, origin: Origin, scene: Scene, replaced: GmReplaced) -> Saved:
    campaign = await campaigns.update(db, scene.campaign, gm_id=replaced.gm)
    # Or they would still be a co-GM after handing the campaign on.
    ended = {(CoGm.kind, str(replaced.gm)), (BotGm.kind, "")}
    ended.update(at for at in scene.stored if at[0] == Succession.kind)
    changes = dict.fromkeys(ended.intersection(scene.stored))
    outcome = Outcome(campaign.last_id, changes, (replaced,))
    return await journal.record(db, origin, replace(scene, campaign=campaign), replaced, outcome)


async def link(place: Place, db: AsyncConnection, origin: Origin) -> Saved:
    """Works from either end: name the channel to add, or stand in it and name the campaign's."""
    campaign = await campaigns.played_in(db, origin.channel, origin.parent)
    if campaign is None:
        campaign, place = await campaigns.played_in(db, place.channel, place.parent), _here(origin)
    if campaign is None:
        raise NoCampaign
    await _require_gm(db, campaign, origin, "link a channel")
    if not place.can_post:
        raise Refusal("You can only link a channel that you can post in.")
    await _require_free(db, origin.user, place)
    await campaigns.seat(db, campaign.id, place.channel)
    return await _announce(db, origin, campaign, ChannelLinked(channel=place.channel, linked=True))


async def unlink(channel: int, db: AsyncConnection, origin: Origin) -> Saved:
    scene = await _as_gm(db, origin, "unlink a channel")
    if channel == scene.campaign.channel_id:
        raise Refusal("That is the campaign's own channel. To stop playing, use /campaign end.")
    if channel not in await campaigns.seats(db, scene.campaign.id):
        raise Refusal("That channel is not linked. /campaign status lists those that are.")
    await campaigns.unseat(db, [channel])
    return await _announce(db, origin, scene.campaign, ChannelLinked(channel=channel, linked=False))


async def end(db: AsyncConnection, origin: Origin) -> Saved:
    campaign = (await _as_gm(db, origin, "end the campaign")).campaign
    await campaigns.unseat(db, await campaigns.seats(db, campaign.id))
    saved = await _announce(db, origin, campaign, CampaignEnded(name=campaign.name))
    return replace(saved, scene=await schedule.store(db, saved.scene, []))


async def _last_ended(db: AsyncConnection, origin: Origin) -> Campaign:
    if ended := await campaigns.ended_in(db, origin.channel):
        return ended[0]
    theirs = listed((quoted(each.name) for each in await nameable(db, origin)), "or")
    by_name = f"To bring one of yours from elsewhere, give its name: {theirs}. " * bool(theirs)
    raise Refusal(f"No campaign has ended in this channel. {by_name}/campaign start begins one.")


async def _bring_here(db: AsyncConnection, origin: Origin, campaign: Campaign) -> Saved:
    """This becomes its own channel, with the fight and all else that the old one had."""
    old, here = campaign.channel_id, origin.channel
    if old in await campaigns.seats(db, campaign.id):
        await campaigns.unseat(db, [old])
    await campaigns.seat(db, campaign.id, here)
    campaign = await campaigns.update(db, campaign, channel_id=here)
    scene = await scene_of(db, campaign, origin.user, here)
    table: Table[Any] = Table(scene.state)
    if not lineup.fight_in(table, here):
        change_channel(table, old, here)
    resumed = CampaignResumed(
        name=campaign.name, fights_elsewhere=len(fights_elsewhere(table, here)) * (old != here)
    )
    prompts = (each.prompt for each in table.fights if each.channel == here != old)
    waits = [Awaiting(prompt=prompt.id, pings=()) for prompt in prompts if prompt]
    outcome = Outcome(campaign.last_id, table.changes(), (resumed, *waits))
    return await journal.record(db, origin, scene, resumed, outcome)


async def resume(
    name: str, is_open: Callable[[int], bool], db: AsyncConnection, origin: Origin
) -> Saved:
    """Ends a pause, or else brings here a campaign that has ended or whose channel is not open."""
    named = await named_campaign(db, origin, name) if name else None
    current = await campaigns.played_in(db, origin.channel, origin.parent)
    if current and named in (None, current):
        scene = await scene_of(db, current, origin.user, origin.channel)
        if named or scene.table.get(Pause, 0) or not await campaigns.ended_in(db, origin.channel):
            return await moves.make(db, origin, scene, Unpause(), ScriptedDice([]))
    await require_free_here(db, origin)
    campaign = named or await _last_ended(db, origin)
    if not (origin.manages_channels and campaign.channel_id == origin.channel):
        await _require_gm(db, campaign, origin, "resume the campaign")
    if await campaigns.seats(db, campaign.id) and is_open(campaign.channel_id):
        raise Refusal(
            f"{quoted(campaign.name)} is still being played. /campaign link adds this channel to "
            "it. To move it here, first /campaign end it in",
            channel=campaign.channel_id,
        )
    return await _bring_here(db, origin, campaign)


async def to_delete(name: str, db: AsyncConnection, origin: Origin) -> ToDelete:
    """The one named, or else the one played here, or else the last that ended here."""
    if name:
        campaign = await named_campaign(db, origin, name)
    else:
        current = await campaigns.played_in(db, origin.channel, origin.parent)
        campaign = current or await _last_ended(db, origin)
    await _require_head_gm(db, campaign, origin, "delete the campaign")
    return ToDelete(campaign.id, campaign.name, campaign.channel_id)


async def discard(db: AsyncConnection, origin: Origin) -> int:
    """The campaign that the confirming button names. It is then to be purged."""
    campaign = await campaigns.by_id(db, origin.campaign or 0)
    if campaign is None or campaign.guild_id != origin.guild:
        raise Refusal("That campaign has been deleted already.")
    await _require_head_gm(db, campaign, origin, "delete the campaign")
    await discarded.discard(db, campaign.id)
    return campaign.id
