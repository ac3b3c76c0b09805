"""The store's plain records, for the UI, which may not import the queries beside them."""

from bot.store.queries.campaigns import Campaign
from bot.store.queries.damage import Raw
from bot.store.queries.documents import Stored
from bot.store.queries.log import Entry
from bot.store.queries.log_copies import Copy
from bot.store.queries.posted import Card
from bot.store.queries.story.messages import THE_BOT, Message
from bot.store.queries.story.pictures import Picture as KeptPicture
from bot.store.queries.story.places import Place

__all__ = [
    "THE_BOT",
    "Campaign",
    "Card",
    "Copy",
    "Entry",
    "KeptPicture",
    "Message",
    "Place",
    "Raw",
    "Stored",
]
