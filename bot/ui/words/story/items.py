"""The wording of items."""

from bot.ui.kit.text import escape
from bot.ui.kit.wording import words
from rules.core.story import items


def item_words(name: str, count: int) -> str:
    return f"{escape(name)}{f' ×{count:,}' * (count > 1)}"


@words.register
def _item_moved(event: items.ItemMoved) -> str:
    item = f"**{item_words(event.item, event.count)}**"
    giver, taker = (escape(each or "the stash") for each in (event.giver, event.taker))
    news = f"{item} goes from {giver} to {taker}."
    if event.giver is None:
        news = f"{taker} has {item}." if event.taker else f"{item} goes in the stash."
    elif event.taker is None:
        news = (
            f"{giver} no longer has {item}." if event.giver else f"{item} is gone from the stash."
        )
    return f"🎒 {news}"
