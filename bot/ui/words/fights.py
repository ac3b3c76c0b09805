"""The wording of NPCs and fights, as far as all games share it."""

from collections.abc import Sequence

from bot.ui.games import GAME_UIS
from bot.ui.kit.menus import GM_TOOLS, MY_TURN, WOUNDS, highlighted, led_by_the_first
from bot.ui.kit.text import bold, effect_words, escape, lines, names_in_bold
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Heading, Wording, buttons, follows_on, ways_on, words
from bot.ui.words import aftermath
from rules.core.character import Side
from rules.core.characters import npcs
from rules.core.combat import effects, lineup, pace, standing_orders
from rules.core.combat.aftermath import NoMedic
from rules.core.combat.moves import (
    DraftLeftOut,
    FightStarted,
    Joined,
    Left,
    MovedPast,
    UnsentDraft,
    WouldReveal,
)
from rules.core.hiding import HiddenRenamed, NpcsRevealed
from rules.core.prompts import Awaiting
from rules.core.tactics import RanAway
from rules.text import counted, listed

_PATIENTS_OFFERED = 2
# For one, and for several.
_SIDES: dict[Side, tuple[str, str]] = {
    "foe": ("a foe", "foes"),
    "ally": ("an ally", "allies"),
    "bystander": ("a bystander", "bystanders"),
}


def _is_or_are(names: Sequence[str]) -> str:
    return f"{names_in_bold(names)} {'is' if len(names) == 1 else 'are'}"


@words.register
def _awaiting(event: Awaiting) -> str:
    """Worded from the fight as it stands, by `screens.tracker.live_prompt`."""
    return ""


@words.register
def _added(event: npcs.NpcsAdded) -> str:
    side = f", as {_SIDES[event.side][len(event.names) > 1]}" * (event.side != "foe")
    if event.hidden:
        return f"🫥 {_is_or_are(event.names)} hidden until a fight or `/npc reveal`{side}."
    return f"🎭 {_is_or_are(event.names)} here{side}."


@words.register
def _side_changed(event: npcs.SideChanged) -> str:
    return f"🎭 {_is_or_are(event.names)} now {_SIDES[event.side][len(event.names) > 1]}."


@words.register
def _called_off(event: npcs.AttacksCalledOff) -> str:
    return f"🎯 That calls off an attack by {names_in_bold(event.names)}."


def _renumbered(names: Sequence[tuple[str, str]]) -> str:
    changes = listed(f"{was} is now {now}" for was, now in names if was != now)
    return f"{escape(changes)}, so that no name hints at those who are hidden."


@words.register
def _revealed(event: NpcsRevealed) -> Wording:
    shown = f"👁️ That revealed {names_in_bold([now for _, now in event.names])}."
    return [shown, Aside(_renumbered(event.names)) if event.renamed else ""]


@words.register
def _hidden_renamed(event: HiddenRenamed) -> str:
    return f"🫥 The hidden {_renumbered(event.names)}"


@ways_on.register
def _reveal_and_start(refusal: WouldReveal) -> list[Button]:
    return [Button("Reveal them and start", ("start-revealing",), "primary")]


@words.register
def _removed(event: npcs.NpcsRemoved) -> str:
    return f"{_is_or_are(event.names)} gone."


@words.register
def _started(event: FightStarted) -> str:
    surprised = f"😱 {_is_or_are(event.surprised)} surprised." if event.surprised else ""
    return lines([f"⚔️ **Fight!** {escape(listed(event.names))}.", surprised])


@words.register
def _joined(event: Joined) -> str:
    return f"⚔️ {_is_or_are(event.names)} in the fight{', and surprised' * event.surprised}."


@words.register
def _left(event: Left) -> str:
    return f"🚪 {_is_or_are(event.names)} out of the fight."


@words.register
def _ran_away(event: RanAway) -> str:
    verbs = "has had enough, and runs" if len(event.names) == 1 else "have had enough, and run"
    return f"🏃 {names_in_bold(event.names)} {verbs} away."


@words.register
def _moved_past(event: MovedPast) -> str:
    return f"⏭️ No more waiting for {escape(event.waiting_for)}."


@words.register
def _fell(event: lineup.Fell) -> str:
    if event.dead and not event.npc:
        # The game has just said so.
        return ""
    state = "out of the fight" if not event.npc else "dead" if event.dead else "down"
    return f"💀 {_is_or_are([event.name])} {state}."


@follows_on.register
def _after_the_blow(event: lineup.Fell) -> bool:
    return True


@words.register
def _ended(event: lineup.FightEnded) -> Wording:
    ui, hurt = GAME_UIS.get(event.game), event.casualties
    over = "🏁 **The fight is over.**"
    if event.rounds:
        over = f"🏁 **The fight is over** after {counted(event.rounds, 'round')}."
    others = [name for name in event.fallen if name not in [each.name for each in hurt]]
    rows: list[Wording] = [over, aftermath.plight_lines(hurt)]
    # Older logs don't say who was hurt.
    if event.by_bot:
        return rows
    if ui and (help_ := aftermath.medic_line(ui, hurt) if hurt else "Nobody in the party is hurt."):
        rows.append(Aside(help_))
    rows += map(Aside, aftermath.fallen_lines(others, event.dead))
    return [*rows, Aside("The story goes on with `/say`, or from **GM tools**.")]


@buttons.register
def _after_the_fight(event: lineup.FightEnded, entry: int) -> list[Button]:
    ui, hurt = GAME_UIS.get(event.game), event.casualties
    row = aftermath.first_aid_buttons(hurt)[:_PATIENTS_OFFERED]
    if event.by_bot:
        return row
    if ui and ui.send_help and aftermath.lacks_a_medic(hurt):
        row.insert(0, ui.send_help)
    row += [*[WOUNDS] * bool(hurt), *(ui.after_fight if ui else ())]
    return led_by_the_first([*row, GM_TOOLS, MY_TURN] if hurt else [GM_TOOLS, *row, MY_TURN])


@ways_on.register
def _find_a_medic(refusal: NoMedic) -> list[Button]:
    return [highlighted(WOUNDS)]


@words.register
def _left_out(event: DraftLeftOut) -> str:
    return "Your own draft was not submitted, so it was not played. `/undo` brings it back."


@ways_on.register
def _with_or_without_it(refusal: UnsentDraft) -> list[Button]:
    return [
        Button("Submit it and go on", ("next-with", refusal.prompt, 1), "primary"),
        Button("Go on without it", ("next-with", refusal.prompt, 0)),
        Button("See my draft", ("act", refusal.prompt)),
    ]


@words.register
def _stat_block(event: npcs.StatBlockMade) -> str:
    return f"{bold(event.name)} is made. `/npc save` keeps it as a template."


@buttons.register
def _stat_block_button(event: npcs.StatBlockMade, entry: int) -> list[Button]:
    return [Button("Sheet", ("sheet", event.character))]


@words.register
def _template(event: npcs.TemplateSaved) -> str:
    news = "is now a template for `/npc add`" if event.kept else "is no longer a template"
    return f"{bold(event.name)} {news}."


@words.register
def _effect(event: effects.EffectAdded) -> str:
    return f"✨ {names_in_bold(event.names)}: {effect_words(event.effect)}"


@words.register
def _effect_ended(event: effects.EffectEnded) -> str:
    return f"✨ {escape(event.name)}: {bold(event.effect)} wears off."


@words.register
def _resolved(event: pace.Resolved) -> Wording:
    return Heading(f"📜 Round {event.round}")


@words.register
def _defaulted(event: standing_orders.Defaulted) -> str:
    how = "standing orders" if event.by_orders else "default"
    return f"🤖 Played by {how}: {names_in_bold(event.names)}."
