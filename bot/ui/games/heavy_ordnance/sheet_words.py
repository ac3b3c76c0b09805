"""The wording of awards, improvement and gear."""

from bot.ui.games.heavy_ordnance.roll_words import growth_words
from bot.ui.games.heavy_ordnance.sheet import item_summary, spend_button
from bot.ui.text import bold, dotted, escape, lines, small
from bot.ui.widgets import Button
from bot.ui.wording import buttons, words
from rules.heavy_ordnance import gear_moves, hero_points
from rules.text import counted, listed


@words.register
def _awarded(event: hero_points.Awarded) -> str:
    totals = listed((f"{escape(name)} (now {total})" for name, total in event.totals), most=12)
    award = f"⭐ **{counted(event.points, 'Hero Point')}** for {totals}."
    return lines([award, small(escape(event.reason)) if event.reason else ""])


@words.register
def _bought(event: hero_points.PipsBought) -> str:
    return (
        f"⭐ {bold(event.name)} spends a Hero Point ({event.points_left} left) and rolls "
        f"**{counted(event.pips, 'pip')}** on 1d6."
    )


@words.register
def _placed(event: hero_points.PipsPlaced) -> str:
    grown = dotted([escape(event.name), *map(growth_words, event.growth)])
    spare = small(f"{counted(event.spare, 'pip')} still to place.") if event.spare else ""
    return lines([f"📈 {grown}" if event.growth else "", spare])


@buttons.register
def _place_button(event: hero_points.PipsPlaced, entry: int) -> list[Button]:
    return [spend_button(event.character)] if event.spare else []


@words.register
def _gear(event: gear_moves.GearChanged) -> str:
    if not event.carried:
        return f"🎒 {escape(event.name)} drops the {bold(event.item)}."
    return (
        f"🎒 {escape(event.name)} gets the {bold(event.item)}.\n{small(item_summary(event.item))}"
    )
