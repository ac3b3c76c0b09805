"""The wording of deadlines and time off."""

from bot.ui.kit.text import bold, mention
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, buttons, pings, words
from rules.core.campaign import away, deadlines
from rules.core.scenes.succession import SILENT_DAYS
from rules.text import listed


def _until(at: int) -> str:
    return f"until <t:{at}:f>"


def _users(users: tuple[int, ...]) -> str:
    return listed(map(mention, users), most=25)


@words.register
def _nudged(event: deadlines.Nudged) -> str:
    return f"⏰ {_users(event.users)}: your move. Play goes on without you <t:{event.at}:R>."


@pings.register
def _nudge_pings(event: deadlines.Nudged) -> tuple[int, ...]:
    return event.users


@buttons.register
def _nudge_buttons(event: deadlines.Nudged, entry: int) -> list[Button]:
    return [Button("My turn", ("turn",))]


@words.register
def _lapsed(event: deadlines.Lapsed) -> str:
    return f"⏰ The deadline has passed for {_users(event.users)}."


@words.register
def _away(event: away.WentAway) -> Wording:
    how = Aside("Their standing orders play meanwhile. `/me away until: back` ends it early.")
    return [f"🧳 {mention(event.user)} is away {_until(event.until)}.", how]


@words.register
def _back(event: away.CameBack) -> str:
    return f"👋 {mention(event.user)} is back. `/turn` has what they missed."


@words.register
def _lent(event: away.Lent) -> str:
    return f"🤝 {mention(event.user)} plays {bold(event.name)} {_until(event.until)}."


@words.register
def _returned(event: away.Returned) -> str:
    return f"🤝 {bold(event.name)} is back with {mention(event.user)}."


@pings.register
def _ping_the_user(event: away.CameBack | away.Lent | away.Returned) -> list[int]:
    return [event.user]


@words.register
def _paused(event: away.Paused) -> Wording:
    why = "Nobody has answered for a while, so the" if event.by_itself else "The"
    end = f" {_until(event.until)}" if event.until else ""
    kept = Aside("No deadline runs, and nothing expires. You can still play.")
    rescue = Aside(f"If a GM is silent for {SILENT_DAYS} days, `/turn` offers players another.")
    return [f"⏸️ {why} campaign is **paused**{end}.", kept, rescue if event.by_itself else ""]


@buttons.register
def _resume_button(event: away.Paused, entry: int) -> list[Button]:
    return [Button("Resume", ("unpause",), "primary")]


@words.register
def _unpaused(event: away.Unpaused) -> str:
    return "▶️ The pause is over. Any deadline starts again from now."
