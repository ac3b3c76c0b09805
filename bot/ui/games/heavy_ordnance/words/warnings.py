"""The wording of what a player who is not awaited must still hear."""

from bot.ui.kit.text import bold, mention, names_in_bold
from bot.ui.kit.wording import Aside, Wording, is_bookkeeping, pings, words
from rules.heavy_ordnance.round.phases import AttackComing


@words.register
def _coming(event: AttackComing) -> Wording:
    who = f"{names_in_bold(list(dict.fromkeys(event.by)))} will go for {bold(event.name)}"
    return [
        f"👀 {who}, who is reeling. {mention(event.user)}",
        Aside("**My turn** takes a block or a claim, but the round does not wait for it."),
    ]


@pings.register
def _ping(event: AttackComing) -> list[int]:
    return [event.user]


@is_bookkeeping.register
def _no_story(event: AttackComing) -> bool:
    return True
