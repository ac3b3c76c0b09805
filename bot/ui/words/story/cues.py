"""The wording of cues."""

from bot.ui.kit.menus import MY_TURN, SAY
from bot.ui.kit.text import escape, mention, names_in_bold
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, buttons, pings, words
from rules.core.story import cues
from rules.text import listed


@words.register
def _cued(event: cues.Cued) -> Wording:
    who = [
        f"{escape(name)} {'(away)' if user in event.away else mention(user)}"
        for name, user in event.who
    ]
    return ["🎬 **What do you do?**", listed(who, most=25), Aside("A post or a roll answers it.")]


@pings.register
def _cue_pings(event: cues.Cued) -> list[int]:
    return [user for _, user in event.who if user not in event.away]


@buttons.register
def _cue_buttons(event: cues.Cued, entry: int) -> list[Button]:
    return [Button(SAY.label, SAY.route, "primary"), Button("Pass", ("cue-pass",)), MY_TURN]


@words.register
def _cue_passed(event: cues.CuePassed) -> Wording:
    return Aside(f"{mention(event.user)} {'has stopped waiting' if event.ends_it else 'passes'}.")


@words.register
def _cue_answered(event: cues.CueAnswered) -> Wording:
    silent = Aside(f"No word from {names_in_bold(event.silent)}.") if event.silent else ""
    return [
        f"🎬 {'Over' if silent else 'Everyone is in. Over'} to you, {mention(event.gm)}.",
        silent,
    ]


@buttons.register
def _next_cue(event: cues.CueAnswered, entry: int) -> list[Button]:
    return [MY_TURN]


@pings.register
def _ping_the_gm(event: cues.CueAnswered) -> list[int]:
    return [event.gm]
