"""The wording of setting the table, PEFs, and the campaign's own tables."""

from bot.ui.games.chain_reaction.words.summaries import summarised
from bot.ui.games.chain_reaction.words.workings import LEGEND, MARK, faces, reading, table_name
from bot.ui.kit.text import bold, dotted, escape, mention, names_in_bold
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, Working, as_bookkeeping, buttons, words
from rules.chain_reaction import scenario, stand_ins
from rules.chain_reaction.combat import pefs
from rules.chain_reaction.fight import Colour
from rules.text import listed

MAP = Button("Map", ("cr-map",))
COMPANY = Button("Raise a company", ("cr-company",))
DISCS = {"red": "🔴", "white": "⚪", "blue": "🔵"}


def pef_words(colour: Colour) -> str:
    return f"{DISCS[colour]} The {colour} PEF"


@words.register
def _table_set(event: scenario.TableSet) -> Wording:
    features = [f"{n} {each}" for n, each in enumerate(event.terrain, 1) if each != "clear"]
    placed = [
        f"{pef_words(colour)} is in **{at}**, at Rep {rep}." for colour, at, rep in event.pefs
    ]
    goal = "A PEF is a possible enemy force. Get sight of them all, and clear the table."
    terrain = ", ".join(features) or "clear all over"
    return [
        f"🗺️ **The table is set:** {terrain}{MARK * event.stand_in}",
        Working(f"{table_name('Terrain', event.stand_in)}: {faces(event.faces)}"),
        *placed,
        Aside(f"{goal} That goal is a stand-in.") if placed else "",
        Aside(f"{LEGEND}, not the base game's own. `/skirmish tables` has them all."),
    ]


@buttons.register(scenario.TableSet)
@buttons.register(pefs.PefResolved)
def _map_button(event: object, entry: int) -> list[Button]:
    return [MAP]


@words.register
def _placed(event: scenario.Placed) -> str:
    return f"📍 {escape(listed(event.names, most=8))}: placed in section **{event.section}**"


@words.register
def _terrain(event: scenario.TerrainChanged) -> str:
    return f"🗺️ Section {event.section}: {event.before} → **{event.after}**"


@words.register
def _mustered(event: scenario.Mustered) -> Wording:
    news = f"🎒 {names_in_bold(event.names)} are ready, played by {mention(event.owner)}."
    return [news, Aside("A stand-in company. `/character edit` changes any of them.")]


@words.register
def _patched_up(event: scenario.PatchedUp) -> str:
    return f"🩹 Patched up and back for more: {names_in_bold(event.names)}"


@words.register
def _won(event: scenario.Won) -> Wording:
    news = "🏳️ **The enemy wins:** none of the company is left."
    if event.side == "company":
        news = "🏆 **The company wins:** no PEF or foe is left on the table."
    again = "Playing again patches up all but the dead. Raise a company first for four new figures."
    return [news, Aside(again)]


@buttons.register
def _what_next(event: scenario.Won, entry: int) -> list[Button]:
    return [COMPANY, Button("GM: play again", ("cr-start",))]


@summarised
def _pef_moved(event: pefs.PefMoved) -> Wording:
    way = f"moves {event.start} → **{event.section}**"
    if event.start == event.section:
        way = f"stays in **{event.section}**"
    return [
        f"{pef_words(event.colour)} {way}{MARK * event.reading.stand_in}",
        Working(reading(event.reading)),
    ]


@words.register
def _resolved(event: pefs.PefResolved) -> Wording:
    found = names_in_bold(event.names) if event.names else "**a false alarm**"
    drawn = f"{table_name('Enemy force', event.stand_in)}: {event.face}" * bool(event.face)
    dice = dotted([reading(event.reading) if event.reading else "", drawn])
    return [
        f"{pef_words(event.colour)} in {event.section} is {found}{MARK * event.stand_in}!",
        dice and Working(dice),
    ]


@words.register
def _prepared(event: pefs.ForcePrepared) -> str:
    force = names_in_bold(event.names) if event.names else "whatever the dice say"
    return f"{pef_words(event.colour)} hides {force}."


@words.register
def _replaced(event: stand_ins.RowReplaced) -> str:
    return f"📑 {event.title}, {event.row}: {event.before} → {bold(event.after)}"


@words.register
def _restored(event: stand_ins.StandInRestored) -> str:
    return f"📑 **{event.title}** is the stand-in again."


as_bookkeeping(stand_ins.RowReplaced, stand_ins.StandInRestored)
