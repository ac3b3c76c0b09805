"""The picture that goes on a live prompt."""

from bot.app.outbox import Outbox
from bot.app.records import Campaign
from bot.ui.interactions.drawing import drawn
from bot.ui.kit.widgets import Attachment, Picture
from bot.ui.screens import maps
from rules.core.maps.view import View


async def map_files(outbox: Outbox, campaign: Campaign, view: View | None) -> list[Attachment]:
    """Empty with no map, or if the bot is too busy to draw it."""
    if view is None:
        return []
    picture = maps.picture(view, await outbox.map_pictures(campaign.id, view))
    done = await drawn(picture, campaign.gm_id, campaign.guild_id)
    if not isinstance(done, Picture):
        return []
    return [Attachment(done.filename, done.draw(), done.alt_text)]
