"""Which of a campaign's channels a viewer may read from where they are."""

from collections.abc import Callable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import Origin, Scene
from bot.store.queries import campaigns
from bot.store.queries.story import places
from bot.store.queries.story.places import Place
from rules.core.visibility import may_read_channel

# Whether Discord lets the viewer see a channel. It is False for a thread, or one that is gone.
CanView = Callable[[int], bool]


async def readable(
    db: AsyncConnection, origin: Origin, scene: Scene, can_view: CanView
) -> dict[int, Place]:
    """By id. A thread that an older version kept no note of is open only from inside."""
    own = (origin.channel, scene.campaign.channel_id, *await campaigns.seats(db, scene.campaign_id))
    known = {each: Place(each) for each in own}
    known |= {each.channel_id: each for each in await places.every(db, scene.campaign_id)}

    def is_readable(place: Place) -> bool:
        around = place.parent_id or place.channel_id
        return may_read_channel(
            scene.table,
            scene.user,
            is_here=place.channel_id == origin.channel,
            is_private_thread=place.private,
            can_view=around in (origin.channel, origin.parent) or can_view(around),
        )

    return {channel: place for channel, place in known.items() if is_readable(place)}


def is_open_to_all(scene: Scene, place: Place) -> bool:
    """Only the campaign's own channel and its open threads are sure to be."""
    home = scene.campaign.channel_id
    return place.channel_id == home or (place.parent_id == home and not place.private)
