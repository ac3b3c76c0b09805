"""The wording of scenes, their kits, rolls and choices, and of the bot as GM."""

from collections.abc import Iterable, Sequence

from bot.ui.kit import prose
from bot.ui.kit.menus import (
    GM_TOOLS,
    MY_TURN,
    NEW_CHARACTER,
    NOTES,
    SAY,
    TAKE_BACK,
    highlighted,
    led_by_the_first,
    take_buttons,
)
from bot.ui.kit.text import bold, dotted, escape, mention, names_in_bold
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import (
    Aside,
    Wording,
    as_bookkeeping,
    buttons,
    every_die,
    every_die_button,
    pings,
    scene_title,
    ways_on,
    words,
)
from rules.core.model import Event
from rules.core.play import NOBODY
from rules.core.scenes import awards, bot_gm, flow, kits, recovery, staging, succession
from rules.core.scenes.moves import Unfinished
from rules.core.scenes.trials import TrialStands
from rules.core.scenes.votes import Decided, VoteStands
from rules.core.transfer.handing_over import AdventureBrought
from rules.text import counted, listed

STORY_AS_A_BOOK = Button("The story as a book", ("log-export", "story"))
_BAR = 10

as_bookkeeping(
    *(TrialStands, VoteStands, flow.OverToTheGm, awards.AwardsOffered, bot_gm.Invited),
    *(kits.KitOffered, kits.KitTakenFrom, flow.Stuck, AdventureBrought),
    *(succession.BotTookOver, succession.TakenBack, succession.Proposed),
)


def read_out(text: str) -> str:
    """Quoted, so that nothing which an adventure's writer put can pass for a result."""
    return prose.block_quote(prose.as_text(text)) if text else ""


def _awaited(who: Iterable[tuple[str, int]], mentions: bool) -> str:
    return listed(
        (f"{escape(name)}{f' {mention(user)}' * mentions}" for name, user in who), most=12
    )


@words.register
def _began(event: flow.SceneBegan) -> Wording:
    return [f"🎬 {bold(event.title)}", read_out(event.text)]


@scene_title.register
def _title(event: flow.SceneBegan) -> str:
    return event.title


@words.register
def _notes(event: flow.ForTheGm) -> Wording:
    notes = ["🤫 **For the GM:**", read_out(event.notes)] if event.notes else "🤫 The scene is set."
    return [notes, Aside("No scene follows this one.") if event.is_last else ""]


@buttons.register
def _next(event: flow.ForTheGm, entry: int) -> list[Button]:
    following = Button(f"Next: {event.following}", ("scene-next", event.scene), "primary")
    return [*[following] * bool(event.following), Button("This scene", ("scene-now",))]


@words.register
def _handout(event: staging.HandedOut) -> Wording:
    return [f"📜 {bold(event.title)}", read_out(event.text), Aside(f"Kept in **{NOTES.label}**.")]


@words.register
def _arrived(event: staging.Arrived) -> Wording:
    how = Aside(f"They rolled at difficulty {event.difficulty}.") if event.difficulty else ""
    return [f"🎲 {dotted(escape(f'{name} {fate}') for name, fate in event.fates)}", how]


@every_die.register
def _arrival_dice(event: staging.Arrived) -> Wording:
    return [words(Event.restore(each)) for each in event.rolls]


@buttons.register
def _arrival_button(event: staging.Arrived, entry: int) -> list[Button]:
    return [every_die_button(entry)]


def _stock(stock: Sequence[kits.Stock]) -> str:
    return dotted(f"{each.count} × {escape(each.item)}" for each in stock if each.count)


@words.register
def _kit(event: kits.KitOffered) -> Wording:
    left = _stock(event.stock)
    return Aside(f"Up for grabs: {left}" if left else "That was the last of it.")


@buttons.register
def _kit_buttons(event: kits.KitOffered, entry: int) -> list[Button]:
    return take_buttons(event.kit, event.stock)


@words.register
def _handed_out(event: kits.KitHandedOut) -> Wording:
    rows = [f"🎒 {bold(name)} gets: {escape(listed(items))}." for name, items in event.given]
    return [*rows, Aside(f"Up for grabs: {_stock(event.left)}") if event.left else ""]


@buttons.register
def _help_yourself(event: kits.KitHandedOut, entry: int) -> list[Button]:
    return [Button("Take some kit", ("kit", event.kit))] * bool(event.left)


@words.register
def _taken_from(event: kits.KitTakenFrom) -> Wording:
    return Aside("That was the last of it.") if event.emptied else ""


@buttons.register
def _what_is_left(event: kits.KitTakenFrom, entry: int) -> list[Button]:
    return [*[Button("What is left", ("kit", event.kit))] * (not event.emptied), MY_TURN]


@words.register
def _trial(event: TrialStands) -> Wording:
    who = [
        (f"{name} ({counted(left, 'try', 'tries')})" if event.is_task else name, user)
        for name, user, left in event.who
    ]
    waiting = f"⏳ To roll: {_awaited(who, event.pings)}." if who else ""
    filled = _BAR * min(event.progress, event.goal) // event.goal
    chances = [f"{name} {chance}%" * bool(name) for name, chance in event.best]
    ways = [
        Aside(escape(dotted([way.label, way.roll, *chances[number : number + 1]])))
        for number, way in enumerate(event.ways)
    ]
    if event.is_new:
        needs = counted(event.goal, "success", "successes")
        return [f"🎯 {bold(event.name)} takes {needs} from the party.", *ways, waiting]
    bar = f"{'▰' * filled}{'▱' * (_BAR - filled)} **{event.progress} of {event.goal}**"
    return [f"🎯 {escape(event.name)}: {bar}", ways * bool(chances), waiting]


@buttons.register
def _ways(event: TrialStands, entry: int) -> list[Button]:
    return led_by_the_first(
        [
            Button(way.label or f"Roll for {event.name}", ("scene-roll", event.trial, number))
            for number, way in enumerate(event.ways)
        ]
    )


@pings.register
def _rollers(event: TrialStands) -> list[int]:
    return [user for _, user, _ in event.who if event.pings]


@words.register
def _trial_ended(event: flow.TrialEnded) -> Wording:
    verdict = "✅ **Done:**" if event.passed else "❌ **Failed:**"
    return [f"{verdict} {escape(event.name)}.", read_out(event.text)]


@words.register
def _worsted(event: flow.Worsted) -> str:
    return f"🏳️ **The party {'gets away' if event.retreats else 'has lost this one'}.**"


def _how_it_stands(event: VoteStands) -> Wording:
    awaited = _awaited(event.who, event.pings)
    if len(event.options) == 1:
        return f"⏳ Any one of you can press when all are ready: {awaited}." * event.pings
    tally = [f"{escape(label)}: {escape(listed(by))}" for label, by in event.options if by]
    if not (event.pings or tally or len(event.who) > 1):
        return "🗳️ **What do you do?**"
    rule = f"{event.needs} votes decide it." if event.needs > 1 else "The first to press decides."
    return [
        f"🗳️ {dotted(tally) or '**What do you do?**'}",
        f"⏳ Waiting for {awaited}." * bool(event.who),
        Aside(rule),
    ]


@words.register
def _vote(event: VoteStands) -> Wording:
    way_back = f"A new character can take over from {escape(listed(event.dead))} at once."
    return [_how_it_stands(event), Aside(way_back) if event.dead and event.is_new else ""]


@buttons.register
def _options(event: VoteStands, entry: int) -> list[Button]:
    options = enumerate(event.options)
    row = [Button(label, ("scene-choose", event.vote, n)) for n, (label, _) in options]
    return [*led_by_the_first(row), *[NEW_CHARACTER] * bool(event.dead), *[SAY] * event.is_new]


@pings.register
def _voters(event: VoteStands) -> list[int]:
    return [user for _, user in event.who if event.pings]


@words.register
def _decided(event: Decided) -> Wording:
    by = f"Chosen by {escape(listed(event.by))}." if event.by else ""
    small_print = "A die broke the tie." if event.tossed else by
    return [f"👉 {bold(event.label)}", Aside(small_print) if small_print else ""]


@words.register
def _over_to_the_gm(event: flow.OverToTheGm) -> str:
    return f"🎬 Over to you, {mention(event.gm)}."


@buttons.register
def _next_scene(event: flow.OverToTheGm, entry: int) -> list[Button]:
    return [Button("Next scene", ("scene-next", event.scene))]


@pings.register
def _the_gm(event: flow.OverToTheGm | succession.Proposed) -> list[int]:
    return [event.gm]


@words.register
def _awards(event: awards.AwardsOffered) -> Wording:
    return Aside("The GM gives each award to the whole party.")


@buttons.register
def _award_buttons(event: awards.AwardsOffered, entry: int) -> list[Button]:
    return [
        Button(f"+{points}: {reason}", ("scene-award", event.scene, number))
        for number, (reason, points) in enumerate(event.awards)
    ]


@words.register
def _awarded(event: awards.AwardGiven) -> Wording:
    if not event.totals:
        return f"🏅 {bold(event.reason)}"
    totals = listed(f"{name} (now {total})" for name, total in event.totals)
    gain = bold(f"{event.field} +{event.points}")
    return [f"🏅 {gain}: {escape(event.reason)}", Aside(escape(totals))]


@words.register
def _recovered(event: recovery.Recovered) -> str:
    who = f"{names_in_bold(event.names)} {'is' if len(event.names) == 1 else 'are'}"
    if not event.wholly:
        return f"🩹 {who} up again and out of danger, but still hurt."
    return f"⛺ The party rests.{f' {who} as good as new.' * bool(event.names)}"


@words.register
def _the_end(event: flow.TheEnd) -> Wording:
    return "🏆 **The end.** You have won!" if event.won else "🌑 **The end.** It was not your day."


@buttons.register
def _after_the_end(event: flow.TheEnd, entry: int) -> list[Button]:
    again = Button("That scene again", ("scene-again", event.scene))
    row = [STORY_AS_A_BOOK, again] if event.won else [again, STORY_AS_A_BOOK]
    if not event.by_bot:
        return [STORY_AS_A_BOOK]
    return [*led_by_the_first(row), Button("From the beginning", ("adventures",))]


@words.register
def _stuck(event: flow.Stuck) -> Wording:
    return Aside(f"What follows {bold(event.title)} is missing, or can't be set up.")


@words.register
def _invited(event: bot_gm.Invited) -> Wording:
    if not (event.title or event.has_own):
        return ["📖 **There is no adventure here yet.**", Aside("`/scene import` brings one in.")]
    when = Aside("Begin when everyone has a character. Latecomers can join at any time.")
    if event.has_own:
        other = f" So is the game's, {bold(event.title)}." * bool(event.title)
        return [f"📖 **This campaign's own adventure is ready.**{other}", when]
    return [f"📖 {bold(event.title)}", read_out(event.blurb), when]


@buttons.register
def _begin(event: bot_gm.Invited, entry: int) -> list[Button]:
    own = Button("Begin our own adventure", ("scene-begin", 1))
    book = Button("Begin the game's" if event.has_own else "Begin", ("scene-begin", 0))
    return led_by_the_first([*[own] * event.has_own, *[book] * bool(event.title), NEW_CHARACTER])


@words.register
def _took_over(event: succession.BotTookOver) -> Wording:
    back = f"{mention(event.owner)} keeps the settings, and is otherwise a player."
    return ["🤖 **Heropool is now the GM.**", Aside(back)]


@pings.register
def _the_owner(event: succession.BotTookOver) -> list[int]:
    return [event.owner]


@buttons.register
def _my_turn(event: succession.BotTookOver, entry: int) -> list[Button]:
    return [highlighted(MY_TURN), TAKE_BACK]


@words.register
def _taken_back(event: succession.TakenBack) -> str:
    return f"🎩 {mention(event.gm)} is now the GM."


@buttons.register
def _gm_tools(event: succession.TakenBack, entry: int) -> list[Button]:
    return [GM_TOOLS, MY_TURN]


@words.register
def _proposed(event: succession.Proposed) -> Wording:
    whom = "themselves" if event.candidate == event.user else mention(event.candidate)
    return [
        f"🗳️ The GM has gone quiet, and {mention(event.user)} votes for {whom} to run the table.",
        Aside(
            f"That is {event.votes} of {event.needs}. Any move by {mention(event.gm)} ends this."
        ),
    ]


@buttons.register
def _agree(event: succession.Proposed, entry: int) -> list[Button]:
    label = "Let Heropool run it" if event.candidate == NOBODY else "Agree"
    return [Button(label, ("gm-propose", event.candidate), "primary"), MY_TURN]


@words.register
def _brought(event: AdventureBrought) -> str:
    return "🎬 The adventure goes on here."


@ways_on.register
def _start_anyway(refusal: Unfinished) -> list[Button]:
    route = ("scene-anyway", int(refusal.own), refusal.number)
    return [Button("Start it anyway", route, "danger")]
