"""The wording of events that every game shares."""

from bot.app import campaigns
from bot.app.undo import Undone
from bot.ui.games import GAME_UIS
from bot.ui.kit.menus import (
    GM_TOOLS,
    NEW_CHARACTER,
    REVIEW,
    SETTINGS,
    led_by_the_first,
)
from bot.ui.kit.text import bold, dotted, escape, mention, names_in_bold, signed
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, buttons, headline, in_short, pings, ways_on, words
from rules.core import approvals
from rules.core.campaign.settings import SettingChanged
from rules.core.characters.moves import (
    CharacterChosen,
    CharacterCreated,
    CharacterRetired,
    SheetEdited,
)
from rules.core.game import RollRequest
from rules.core.mending.forgetting import PersonForgotten
from rules.core.mending.repair import Repaired
from rules.core.model import Damaged, Event
from rules.core.rolls.moves import NoteHidden, Revealed, RollCalled, RolledInSecret, RolledUnseen
from rules.games import GAMES
from rules.text import counted

_BY_POST: Wording = [
    "**GM:** there is no deadline yet, so a round waits for everyone. In **Settings**:",
    Aside("**Deadline** nudges whoever is late, and then plays on without them."),
    Aside("**Resolved by** can play the round as soon as the last player has declared."),
    Aside("**NPCs play themselves** spares you their turns."),
]


def switch_words(instead_of: tuple[int, str] | None) -> str:
    """A new character becomes the active one."""
    return f"They take over from {bold(instead_of[1])}, whose sheet is kept." if instead_of else ""


def switch_back(instead_of: tuple[int, str] | None) -> list[Button]:
    return [Button(f"Keep playing {instead_of[1]}", ("use", instead_of[0]))] if instead_of else []


def request_words(request: RollRequest) -> str:
    return dotted(
        [
            bold(request.what),
            f"difficulty {request.difficulty}" if request.difficulty else "",
            f"modifier {signed(request.modifier)}" if request.modifier else "",
            "in secret" if request.secret else "",
            escape(request.note),
        ]
    )


@words.register
def _started(event: campaigns.CampaignStarted) -> Wording:
    game, step = GAMES[event.game], GAME_UIS[event.game].first_step
    first = step[0] if step else ""
    if event.by_bot:
        return [
            f"📖 {bold(event.name)} begins, with Heropool as GM.",
            first,
            "Everyone who wants to play needs a character. A ready one takes two taps.",
            Aside(f"{game.title}, by {game.author}. {mention(event.gm)} looks after the settings."),
        ]
    return [
        f"📖 {bold(event.name)} begins, with {mention(event.gm)} as GM.",
        first,
        Aside(f"{game.title}, by {game.author}. New to it? Try `/help`."),
        _BY_POST if event.pace == "post" else "",
    ]


@buttons.register
def _first_steps(event: campaigns.CampaignStarted, entry: int) -> list[Button]:
    step = GAME_UIS[event.game].first_step
    row = led_by_the_first([step[1], NEW_CHARACTER] if step else [NEW_CHARACTER])
    if event.by_bot:
        return [*row, SETTINGS]
    return [*row, GM_TOOLS, *[SETTINGS] * (event.pace == "post")]


@words.register
def _renamed(event: campaigns.CampaignRenamed) -> str:
    return f"The campaign is now called {bold(event.name)}."


@words.register
def _person_forgotten(event: PersonForgotten) -> str:
    taken = f", and taken {counted(event.characters, 'character')} along" * bool(event.characters)
    vacancy = "\nA member with Manage Channels can name a new GM with `/campaign gm`."
    return (
        f"👋 {'The GM' if event.was_gm else 'A player'} has left for good{taken}. "
        f"Nothing before this can be undone.{vacancy * event.was_gm}"
    )


@words.register
def _gm_replaced(event: campaigns.GmReplaced) -> Wording:
    stays = (event.silent or 0) > 0 and f"{mention(event.silent or 0)} stays on as a co-GM."
    return [f"{mention(event.gm)} is now the GM.", Aside(stays) if stays else ""]


@pings.register
def _tell_the_silent(event: campaigns.GmReplaced) -> list[int]:
    return [event.silent] if event.silent else []


@words.register
def _linked(event: campaigns.ChannelLinked) -> str:
    return f"<#{event.channel}> is {'now' if event.linked else 'no longer'} part of this campaign."


@words.register
def _ended(event: campaigns.CampaignEnded) -> Wording:
    kept = Aside("It can still be read and exported, and `/campaign resume` brings it back.")
    return [f"🔔 {bold(event.name)} has ended.", kept]


@words.register
def _resumed(event: campaigns.CampaignResumed) -> Wording:
    left = Aside(
        f"It has {counted(event.fights_elsewhere, 'fight')} in other channels. "
        "**GM tools**, in `/turn`, can bring one here or to a thread."
    )
    goes_on = f"🔔 {bold(event.name)} goes on where it left off."
    return [goes_on, left if event.fights_elsewhere else ""]


@words.register
def _setting_changed(event: SettingChanged) -> str:
    return f"⚙️ {event.title}: {event.before} → **{event.after}**"


@words.register
def _undone(event: Undone) -> str:
    said = headline(map(Event.restore, event.said)) or "a private move"
    return f"↩️ **Undone** by {mention(event.user)}: {said}"


@words.register
def _created(event: CharacterCreated) -> Wording:
    source = Aside(f"From the {event.template} template.") if event.template else ""
    ready = f"🎒 {bold(event.name)} is ready, played by {mention(event.owner)}."
    return [ready, switch_words(event.instead_of), source]


@buttons.register
def _sheet_button(event: CharacterCreated, entry: int) -> list[Button]:
    return [Button("Sheet", ("sheet", event.character)), *switch_back(event.instead_of)]


@words.register
def _chosen(event: CharacterChosen) -> str:
    return f"🎒 {mention(event.owner)} now plays {bold(event.name)}."


@words.register
def _retired(event: CharacterRetired) -> Wording:
    return [f"{bold(event.name)} has retired.", Aside("`/character use` brings them back.")]


@words.register
def _edited(event: SheetEdited) -> str:
    before, after = escape(event.before or "none"), bold(event.after or "none")
    return f"✏️ {escape(event.name)} · {escape(event.field)}: {before} → {after}"


@words.register
def _called(event: RollCalled) -> str:
    who = ", ".join(f"{escape(name)} {mention(user)}" for _, name, user in event.who)
    return f"📣 The GM calls for {request_words(event.request)}\n{who}"


@in_short.register
def _called_in_short(event: RollCalled) -> str:
    return f"📣 The GM calls for {request_words(event.request)}"


@buttons.register
def _call_buttons(event: RollCalled, entry: int) -> list[Button]:
    return [
        Button(f"Roll for {name}", ("call", event.call, character), "primary")
        for character, name, _ in event.who
    ]


@words.register
def _secret(event: RolledInSecret) -> str:
    return f"🤫 {mention(event.user)} rolled in secret."


@buttons.register
def _view_button(event: RolledInSecret, entry: int) -> list[Button]:
    return [Button("View", ("view", entry))]


@words.register
def _unseen(event: RolledUnseen) -> Wording:
    return Aside("The table is told nothing of this.")


@words.register
def _note_hidden(event: NoteHidden) -> str:
    return f"🤫 Only the GMs know what it is for: {escape(event.note)}"


@words.register
def _revealed(event: Revealed) -> str:
    return f"👀 A secret roll by {mention(event.user)} is revealed."


@pings.register
def _call_pings(event: RollCalled) -> list[int]:
    return [user for *_, user in event.who]


@words.register
def _asked(event: approvals.ApprovalAsked) -> str:
    return f"📋 **For the GM to approve:** {headline(map(Event.restore, event.says))}"


@buttons.register
def _review_button(event: approvals.ApprovalAsked, entry: int) -> list[Button]:
    return [REVIEW]


def _batch_words(count: int, to_join: int) -> str:
    """`to_join` of them change no sheet."""
    joining = [f"{counted(to_join, 'request')} to join"] * bool(to_join)
    changes = [counted(count - to_join, "change")] * (count > to_join or not to_join)
    return " and ".join([*joining, *changes])


@words.register
def _ruled(event: approvals.RequestsRuled) -> Wording:
    ruled_on = _batch_words(event.rejected or event.approved, event.to_join)
    verdict = f"{'rejects' if event.rejected else 'approves'} {ruled_on}"
    lapsed = [Aside(f"One no longer applies: {escape(reason)}") for reason in event.lapsed]
    return [f"📋 The GM **{verdict}**.", *lapsed]


@ways_on.register
def _repair(damaged: Damaged) -> list[Button]:
    return [Button("Repair…", ("repair",), "primary")]


@words.register
def _repaired(event: Repaired) -> Wording:
    restored = f"{counted(event.restored, 'damaged record')} went back to before the last change."
    dropped = f"{counted(event.dropped, 'damaged record')} had to go."
    return [
        "🔧 **The campaign is repaired.**",
        restored if event.restored else "",
        f"Check the sheet of {names_in_bold(event.sheets)}." if event.sheets else "",
        dropped if event.dropped else "",
        Aside("If your character is gone, use `/character import` or `/character create`.")
        if event.lost_a_sheet
        else "",
    ]
