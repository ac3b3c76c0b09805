"""The wording of awards, improvement and home-made rules."""

from bot.ui.games.heavy_ordnance.words.gear import item_summary
from bot.ui.games.heavy_ordnance.words.rolls import growth_words, pip_words
from bot.ui.kit.text import bold, dotted, escape
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, as_bookkeeping, buttons, words
from rules.heavy_ordnance.character import hero_points
from rules.heavy_ordnance.gear import homebrew
from rules.heavy_ordnance.rolling import experience
from rules.text import counted, listed


@words.register
def _awarded(event: hero_points.Awarded) -> Wording:
    totals = listed((f"{escape(name)} (now {total})" for name, total in event.totals), most=12)
    award = f"⭐ **{counted(event.points, 'Hero Point')}** for {totals}."
    return [award, Aside(escape(event.reason)) if event.reason else ""]


@words.register
def _bought(event: hero_points.PipsBought) -> str:
    return (
        f"⭐ {bold(event.name)} spends a Hero Point ({event.points_left} left) and rolls "
        f"**{counted(event.pips, 'pip')}** on 1d6."
    )


@words.register
def _placed(event: hero_points.PipsPlaced) -> Wording:
    grown = dotted([escape(event.name), *map(growth_words, event.growth)])
    spare = Aside(f"{counted(event.spare, 'pip')} still to place.") if event.spare else ""
    return [f"📈 {grown}" if event.growth else "", spare]


def spend_button(character: int) -> Button:
    return Button("Place pips", ("pips-form", character), "primary")


@buttons.register
def _place_button(event: hero_points.PipsPlaced, entry: int) -> list[Button]:
    return [spend_button(event.character)] if event.spare else []


@words.register
def _pip(event: experience.PipEarned) -> str:
    return pip_words(event.pip, event.name)


@words.register
def _skill(event: homebrew.SkillAdded) -> str:
    subs = ", and takes sub-skills" * event.skill.starred
    return f"📖 New skill: {bold(event.name)}. It rolls with {event.skill.attribute}{subs}."


@words.register
def _item(event: homebrew.ItemAdded) -> Wording:
    if event.hidden:
        news = f"🫥 {bold(event.name)} is hidden until a player gets it, or `/homebrew reveal`."
        return [news, Aside(item_summary(event.item))]
    return [f"📖 New gear: {bold(event.name)}", Aside(item_summary(event.item))]


@words.register
def _removed(event: homebrew.HomebrewRemoved) -> str:
    return f"📖 {bold(event.name)} is no longer in this campaign's rules."


as_bookkeeping(
    hero_points.PipsBought,
    hero_points.PipsPlaced,
    homebrew.SkillAdded,
    homebrew.ItemAdded,
    homebrew.HomebrewRemoved,
)
