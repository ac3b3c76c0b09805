"""What a person owes in all their campaigns."""

from bot.app.owing import Everywhere, Owed
from bot.app.records import Campaign
from bot.ui.kit.text import bold, clip, escape, fit_lines, lines, small
from bot.ui.kit.widgets import Button, Panel
from rules.text import counted, listed

ALL_MY_TURNS = Button("All my campaigns", ("turn-everywhere",))


def _link(campaign: Campaign, channel: int) -> str:
    """Discord draws it as the channel's name. Unlike a mention, it works from any server."""
    return f"https://discord.com/channels/{campaign.guild_id}/{channel}"


def _row(owed: Owed) -> str:
    due = f", due <t:{owed.due}:R>" * bool(owed.due)
    return (
        f"⏳ {bold(owed.campaign.name)}: {owed.wanted}{due}\n{_link(owed.campaign, owed.channel)}"
    )


def everywhere(found: Everywhere) -> Panel:
    if not found.campaigns:
        return Panel(["You are in no campaign yet. In a server, `/campaign start` begins one."])
    waiting = {each.campaign for each in found.owed}
    quiet = [
        small(f"{escape(e.name)} {_link(e, e.channel_id)}")
        for e in found.campaigns
        if e not in waiting
    ]
    return Panel(
        [
            "### Waiting for you" if found.owed else "**Nothing is waiting for you.**",
            fit_lines(list(map(_row, found.owed)), 2600),
            lines([small("Nothing owed in:") * bool(found.owed and quiet), fit_lines(quiet, 1200)]),
        ]
    )


def about_the_others(found: Everywhere) -> str:
    if not found.owed:
        others = counted(len(found.campaigns), "other campaign")
        return small(f"Nothing is waiting in your {others.removeprefix('1 ')}.") * bool(
            found.campaigns
        )
    first, *more = found.owed
    also = f", and {len(more)} more" * bool(more)
    link = _link(first.campaign, first.channel)
    return small(f"Also waiting for you: {bold(first.campaign.name)} {link}{also}")


def gone_away(until: int | None, done: list[Campaign], left: list[Campaign]) -> Panel:
    def names(campaigns: list[Campaign]) -> str:
        return clip(escape(listed(each.name for each in campaigns)), 1500)

    news = f"🧳 You are away until <t:{until}:f> in" if until else "👋 You are back in"
    own = (
        f"A campaign that you run can't go on without you. Use `/campaign pause` in {names(left)}."
    )
    return Panel(
        [
            f"{news} {names(done)}." if done else "That changed nothing.",
            small(own) * bool(until and left),
        ]
    )
