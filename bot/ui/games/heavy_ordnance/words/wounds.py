"""The wording of what wounds do afterwards, and of mending them."""

from bot.ui.games.heavy_ordnance.words.hits import wound_words
from bot.ui.games.heavy_ordnance.words.rolls import pool_words, result_words
from bot.ui.kit.menus import WOUNDS
from bot.ui.kit.text import bold, dotted, escape, names_in_bold
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, buttons, words
from rules.heavy_ordnance.harm import bleeding, medicine, wounds
from rules.text import counted

DOCTOR = Button("Call a doctor", ("doctor",))


@words.register
def _reeling(event: wounds.Reeling) -> Wording:
    return Aside(
        f"{escape(event.name)} can only defend for {counted(event.rounds, 'round')} after this."
    )


@words.register
def _well_being(event: wounds.WellBeingRolled) -> Wording:
    name = escape(event.name)
    outcome = f"💪 {name} holds on." if event.roll.successes > 0 else f"💤 **{name} is out cold.**"
    return [f"🎲 {name} · {pool_words(event.roll.pool)}", result_words(event.roll), outcome]


@words.register
def _bled(event: bleeding.Bled) -> str:
    wound = event.wound
    return f"🩸 {escape(wound.name)}'s {wound.location} bleeds 1: {wound_words(wound)}"


@words.register
def _died(event: wounds.Died) -> str:
    return f"☠️ {bold(event.name)} is dead."


@words.register
def _treated(event: medicine.Treated) -> str:
    if event.worked:
        return f"🩹 {bold(event.name)} is patched up, and in no more danger."
    return f"🩹 The bandages slip. {bold(event.name)} is still untreated."


@words.register
def _doctor(event: medicine.DoctorCame) -> str:
    return f"🚑 A doctor patches up {names_in_bold(event.names)}. The danger is over."


@words.register
def _woke(event: medicine.Woke) -> str:
    return f"⏰ {bold(event.name)} wakes up."


def _span(time: medicine.Time) -> str:
    return counted(time.days, "day") if time.days else counted(time.rounds, "round")


@words.register
def _time(event: medicine.TimePassed) -> str:
    time = event.time
    rate = f", healing at {time.rate}%" * (time.rate != 100)
    return f"🕰️ **{_span(time)}** later{rate}."


@words.register
def _would_die(event: medicine.WouldDie) -> str:
    return (
        f"☠️ {names_in_bold(event.names)} would die of untreated wounds within {_span(event.time)}. "
        "No time has passed. First they need first aid, as with `/heal treat`, or a doctor."
    )


@buttons.register
def _anyway(event: medicine.WouldDie, entry: int) -> list[Button]:
    anyway = Button("Pass the time anyway", ("rest", entry), "danger")
    return [Button("First aid", WOUNDS.route, "primary"), DOCTOR, anyway]


@words.register
def _healed(event: medicine.Healed) -> str:
    mended = (f"{wound.location}: {wound_words(wound)}" for wound in event.wounds)
    return f"🩹 {dotted([escape(event.wounds[0].name), *mended])}"
