"""Who is asking, from where, and the campaign they find there."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.queries import campaigns, documents, timers
from bot.store.queries.campaigns import Campaign
from bot.store.queries.documents import Stored
from bot.store.queries.timers import Timer
from rules.core import roster
from rules.core.campaign.away import TIME_OFF
from rules.core.characters.dormant import SHELVED
from rules.core.model import Damaged
from rules.core.play import Actor, Move
from rules.core.scenes.library import PREP
from rules.core.table import Address, Opened, State, Table
from rules.core.visibility import may_see_prep
from rules.games import GAMES
from rules.names import Named, find, fold
from rules.refusal import Refusal
from rules.text import quoted

NEEDS_A_SERVER = "That needs a server, as campaigns are played in its channels. Use it in one."
_NONE_HERE = (
    "There is no campaign in this channel. Start one with /campaign start, or bring back one of "
    "yours by name with /campaign resume."
)


class NoCampaign(Refusal):
    def __init__(self, message: str = _NONE_HERE) -> None:
        super().__init__(message)


@dataclass(frozen=True)
class Origin:
    # None for the bot's own moves.
    interaction: int | None
    user: int
    channel: int
    # Unix seconds.
    at: int
    guild: int | None = None
    # For a thread or forum post.
    parent: int | None = None
    channel_name: str = ""
    is_private_thread: bool = False
    manages_channels: bool = False
    # The campaign that a pressed button was made for.
    campaign: int | None = None
    # The game that the command or button belongs to, unless it is for any.
    game: str | None = None
    # Why the user may not send messages here, if they may not.
    silenced: str = ""
    # What is asked posts nothing. So it needs no such permission, and can read an ended campaign.
    quiet: bool = False
    # For what is quiet: the name of the GM's campaign to read, in place of the one here.
    wanted: str = ""
    # The games that the host offers. The first is the default.
    offered: tuple[str, ...] = tuple(GAMES)
    # The bot's application, if the bot is a member of the server.
    application: int | None = None

    def require_may_post(self) -> None:
        if self.silenced and not self.quiet:
            raise Refusal(self.silenced)

    def require_offered(self, game: str) -> None:
        if game not in self.offered:
            title = GAMES[game].title if game in GAMES else quoted(game)
            raise Refusal(f"This bot does not offer {title}. Whoever hosts it can add it to GAMES.")

    def elsewhere(self, channel: int) -> "Origin":
        """For a move in another channel, of which only the id is known."""
        return replace(self, channel=channel, parent=None, channel_name="", campaign=None)

    @property
    def actor(self) -> Actor:
        return Actor(self.user, self.channel)


@dataclass(frozen=True)
class Scene:
    """A campaign as it stands, seen by one user from one channel.

    It leaves out what is dormant. `with_shelved` and `bot.app.retired` bring that in.
    """

    campaign: Campaign
    stored: dict[Address, Stored]
    user: int
    channel: int
    timers: tuple[Timer, ...] = ()
    # Those of the stored documents that have been parsed already.
    opened: Opened | None = field(default=None, compare=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        """A child process parses the documents for itself."""
        return {each.name: getattr(self, each.name) for each in fields(self)} | {"opened": None}

    def seen_from(self, channel: int, user: int | None = None) -> "Scene":
        viewer = self.user if user is None else user
        return replace(self, channel=channel, user=viewer, opened=None)

    def including(self, more: dict[Address, Stored]) -> "Scene":
        return replace(self, stored=more | self.stored, opened=None) if more else self

    @property
    def campaign_id(self) -> int:
        return self.campaign.id

    @property
    def keeps_time(self) -> bool:
        """Whether it can have any timers. Most campaigns are spared the query."""
        kinds = {model.kind for model in TIME_OFF}
        with suppress(Damaged):
            if self.table.house_rules.deadline == "off":
                return any(kind in kinds for kind, _ in self.stored)
        return True

    @cached_property
    def state(self) -> State:
        bodies = {address: stored.body for address, stored in self.stored.items()}
        return State(GAMES[self.campaign.game], self.campaign.gm_id, self.campaign.last_id, bodies)

    @cached_property
    def table(self) -> Table[Any]:
        return Table(self.state, self.opened)

    @property
    def is_gm(self) -> bool:
        return self.table.is_gm(self.user)

    @property
    def manages(self) -> bool:
        return self.table.manages(self.user)

    @property
    def sees_prep(self) -> bool:
        return may_see_prep(self.table, self.user)


async def scene_of(db: AsyncConnection, campaign: Campaign, user: int, channel: int) -> Scene:
    scene = Scene(campaign, await documents.in_play(db, campaign.id, user), user, channel)
    return replace(scene, timers=await timers.load(db, campaign.id)) if scene.keeps_time else scene


async def manages(db: AsyncConnection, campaign: Campaign, user: int) -> bool:
    """For a campaign that need not be played here. The table decides, so it is loaded."""
    return Scene(campaign, await documents.in_play(db, campaign.id, user), user, 0).manages


async def scene_by_id(
    db: AsyncConnection, campaign_id: int, user: int, channel: int
) -> Scene | None:
    campaign = await campaigns.by_id(db, campaign_id)
    return await scene_of(db, campaign, user, channel) if campaign else None


async def nameable(db: AsyncConnection, origin: Origin) -> list[Named[Campaign]]:
    """The user's own campaigns in this server, and whichever ended in this channel."""
    ended = await campaigns.ended_in(db, origin.channel)
    found = dict.fromkeys([*ended, *await campaigns.run_by(db, origin.guild or 0, origin.user)])
    uses = Counter(fold(each.name) for each in found)
    # Namesakes are numbered. The bare name then means the newest of them that ended here.
    newest = {fold(each.name): each.id for each in reversed(ended)}
    return [
        Named(each.name, each)
        if uses[name := fold(each.name)] == 1
        else Named(f"{each.name} (no. {each.id})", each, [name] * (newest.get(name) == each.id))
        for each in found
    ]


async def named_campaign(db: AsyncConnection, origin: Origin, name: str) -> Campaign:
    return find(name, await nameable(db, origin), "campaign of yours in this server")


async def _wanted_scene(db: AsyncConnection, origin: Origin) -> Scene:
    campaign = await named_campaign(db, origin, origin.wanted)
    scene = await scene_of(db, campaign, origin.user, origin.channel)
    if not scene.manages:
        raise Refusal("Only the GM can ask for a campaign by name. Leave the name out.")
    return scene


async def _campaign_here(db: AsyncConnection, origin: Origin) -> Campaign | None:
    if campaign := await campaigns.played_in(db, origin.channel, origin.parent):
        return campaign
    if origin.guild is None:
        raise NoCampaign(NEEDS_A_SERVER)
    ended = await campaigns.last_ended_around(db, origin.guild, origin.channel, origin.parent)
    if ended and not origin.quiet:
        raise NoCampaign(
            f"{quoted(ended.name)} has ended, so there is no campaign to play here. Its sheets and "
            "log can still be read. /campaign resume brings it back, or /campaign start another."
        )
    return ended


async def load_scene(db: AsyncConnection, origin: Origin) -> Scene:
    if origin.quiet and origin.wanted:
        return await _wanted_scene(db, origin)
    campaign = await _campaign_here(db, origin)
    if origin.campaign and (campaign is None or campaign.id != origin.campaign):
        raise Refusal(
            "That button is from a campaign that is no longer played here. "
            "/campaign status shows what is."
        )
    if campaign is None:
        raise NoCampaign
    if origin.game not in (None, campaign.game):
        here = GAMES[campaign.game]
        raise Refusal(
            f"That is for {GAMES[origin.game or ''].title}, and this campaign plays {here.title}. "
            f"Use {here.commands} here, or /turn for the buttons."
        )
    return await scene_of(db, campaign, origin.user, origin.channel)


async def with_shelved(
    db: AsyncConnection, scene: Scene, kinds: Collection[str] = SHELVED
) -> Scene:
    return scene.including(await documents.shelved(db, scene.campaign_id, kinds))


async def scene_with(kind: str, db: AsyncConnection, origin: Origin) -> Scene:
    """With one kind of what is shelved."""
    return await with_shelved(db, await load_scene(db, origin), [kind])


async def with_prep(db: AsyncConnection, origin: Origin) -> Scene:
    """With its prepared scenes and their maps."""
    return await with_shelved(db, await load_scene(db, origin), PREP)


async def by_name(
    move: Callable[[str], Move], character: int, db: AsyncConnection, origin: Origin
) -> Move:
    """For a button's character, in a move that may wait for approval and so takes only a name."""
    return move(roster.find_one((await load_scene(db, origin)).table, origin.user, character).name)


async def scene_in_play(db: AsyncConnection, origin: Origin) -> Scene:
    """For a screen that makes no sense once the campaign has ended."""
    return await load_scene(db, replace(origin, quiet=False))


@dataclass(frozen=True)
class Reader:
    """Someone who asks for help, which needs no campaign."""

    game: str
    sees_prep: bool = False
    is_bot_run: bool = False


async def reader_here(db: AsyncConnection, origin: Origin) -> Reader:
    campaign = await campaigns.played_in(db, origin.channel, origin.parent)
    if campaign is None:
        return Reader(origin.offered[0])
    # A damaged campaign must not take the help with it.
    with suppress(Damaged):
        scene = await scene_of(db, campaign, origin.user, origin.channel)
        return Reader(campaign.game, scene.sees_prep, scene.table.is_bot_run)
    return Reader(campaign.game)
