"""The wording of who joins, leaves and helps to run a table."""

from bot.ui.kit.menus import GM_TOOLS, REVIEW
from bot.ui.kit.text import bold, mention, names_in_bold
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, buttons, pings, ways_on, words
from rules.core.campaign import joining
from rules.core.campaign.co_gms import CoGmSet
from rules.core.campaign.deadlines import KeepsMissing
from rules.core.combat.standing_orders import OrderedByGm


@ways_on.register
def _ask_to_join(refusal: joining.NotAdmitted) -> list[Button]:
    return [Button("Ask to join", ("ask-to-join",), "primary")]


@words.register
def _asked(event: joining.AskedToJoin) -> Wording:
    return [f"🚪 {mention(event.user)} asks to join.", Aside(f"It is up to {mention(event.gm)}.")]


@buttons.register
def _review(event: joining.AskedToJoin, entry: int) -> list[Button]:
    return [REVIEW]


@words.register
def _welcomed(event: joining.Welcomed) -> str:
    return (
        f"👋 Welcome, {mention(event.user)}. Make a character, and `/recap` has the story so far."
    )


@buttons.register
def _first_step(event: joining.Welcomed, entry: int) -> list[Button]:
    return [Button("New character", ("new-character",), "primary")]


@words.register
def _removed(event: joining.PlayerRemoved) -> Wording:
    return [
        f"🚪 The GM has removed {mention(event.user)} from the campaign.",
        f"Retired: {names_in_bold(event.retired)}." if event.retired else "",
        Aside("Their sheets and posts are kept. They can come back if the GM agrees."),
    ]


@words.register
def _co_gm(event: CoGmSet) -> Wording:
    if event.removed:
        return f"{mention(event.user)} is no longer a co-GM."
    rights = Aside("They can do all that the GM can, but delete the campaign or change its GMs.")
    return [f"🎩 {mention(event.user)} is now a **co-GM**.", rights]


@buttons.register
def _tools(event: CoGmSet, entry: int) -> list[Button]:
    return [GM_TOOLS] * (not event.removed)


@words.register
def _keeps_missing(event: KeepsMissing) -> Wording:
    return [
        f"💤 {mention(event.user)} has missed two deadlines running.",
        Aside(
            f"{mention(event.gm)}: you can mark them away, lend their character, or remove them."
        ),
    ]


@buttons.register
def _options(event: KeepsMissing, entry: int) -> list[Button]:
    return [Button("Options for the GM", ("player", event.user))]


@pings.register
def _ping_the_gm(event: joining.AskedToJoin | KeepsMissing) -> list[int]:
    return [event.gm]


@pings.register
def _ping_them(event: joining.Welcomed | CoGmSet) -> list[int]:
    return [event.user]


@words.register
def _ordered(event: OrderedByGm) -> Wording:
    return Aside(
        f"The GM has set one of {bold(event.name)}'s standing orders. `/orders` shows them."
    )
