"""The wording of imports and of what follows them."""

from bot.app.transfer.importing import CampaignImported
from bot.ui.kit.menus import GM_TOOLS
from bot.ui.kit.text import bold, clip, escape, mention, names_in_bold
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, buttons, pings, words
from bot.ui.words.campaign import switch_back, switch_words
from rules.core.transfer.adventures.storing import AdventureImported
from rules.core.transfer.characters import CharacterImported, ImportOffered
from rules.core.transfer.handing_over import CharactersGiven, FightBrought
from rules.games import GAMES
from rules.text import counted, listed


@words.register
def _character_imported(event: CharacterImported) -> Wording:
    played = f"played by {mention(event.owner)}" if event.owner else "as an NPC"
    return [f"📥 {bold(event.name)} is imported, {played}.", switch_words(event.instead_of)]


@buttons.register
def _sheet_button(event: CharacterImported, entry: int) -> list[Button]:
    return [Button("Sheet", ("sheet", event.character)), *switch_back(event.instead_of)]


@words.register
def _offered(event: ImportOffered) -> Wording:
    parts = clip(escape(listed(event.gm_only)), 1000)
    return Aside(f"Only the GM can allow {parts}." if parts else "The sheet is from outside.")


@buttons.register
def _offered_sheet_button(event: ImportOffered, entry: int) -> list[Button]:
    return [Button("See the sheet", ("import-offered", event.request))]


@words.register
def _campaign_imported(event: CampaignImported) -> Wording:
    game, waiting = GAMES[event.game], counted(event.fights_waiting, "more fight")
    log = f"The log has {counted(event.logged, 'move')}"
    log += f", and lacks {event.not_logged} that did not fit or could not be read" * bool(
        event.not_logged
    )
    return [
        f"📥 {bold(event.name)} is imported, with {mention(event.gm)} as GM.",
        Aside(f"{game.title}, by {game.author}. {log}."),
        f"**Next, GM:** hand {names_in_bold(event.to_give)} over with `/character give`."
        * bool(event.to_give),
        Aside("Players' standing orders and sealed answers stayed behind: give them again.")
        if event.to_give
        else "",
        f"To go on with {waiting}, open **GM tools** from `/turn` in a thread for each."
        * bool(event.fights_waiting),
    ]


@buttons.register
def _first_steps(event: CampaignImported, entry: int) -> list[Button]:
    return [GM_TOOLS]


@words.register
def _given(event: CharactersGiven) -> Wording:
    spare = event.names != (event.active,) and event.active
    return [
        f"🎒 The GM gives {names_in_bold(event.names)} to {mention(event.owner)}.",
        Aside(f"{escape(event.active)} is active; `/character use` switches.") if spare else "",
    ]


@pings.register
def _new_owner(event: CharactersGiven) -> list[int]:
    return [event.owner]


@words.register
def _brought(event: FightBrought) -> str:
    who = names_in_bold(event.names) if event.names else "nobody"
    return f"⚔️ The fight with {who} goes on here, in round {event.round}."


def adventure_counts(event: AdventureImported) -> str:
    counts = {"monster": event.monsters, "map": event.maps, "home-made thing": event.gear}
    others = (counted(count, kind) for kind, count in counts.items() if count)
    return listed([counted(event.scenes, "scene"), *others])


@words.register
def _adventure_imported(event: AdventureImported) -> str:
    return f"📥 An adventure is imported: {adventure_counts(event)}."
