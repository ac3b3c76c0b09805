"""The GM's one screen for a round at the `post` pace: rulings, narration, NPC orders, Resolve."""

from bot.app.scene import Scene
from bot.ui.games import ui_of
from bot.ui.kit.menus import GM_TOOLS, NARRATE
from bot.ui.kit.text import escape, fit_lines, lines, small
from bot.ui.kit.tracker_rows import tracker_rows
from bot.ui.kit.widgets import Button, Field, Form, Panel
from rules.core import prompts
from rules.core.combat import pace
from rules.core.fight import Fight, Prompt
from rules.refusal import Refusal

_RULING = Button("Make a ruling…", ("effect-form", 1))


def _open_round(prompt_id: int, scene: Scene) -> tuple[Fight, Prompt]:
    if not scene.is_gm:
        raise Refusal("Only the GM resolves a round. /turn shows what you can do.")
    fight, prompt = prompts.open_prompt(scene.table, scene.channel, prompt_id)
    if not pace.can_resolve(scene.table, fight):
        raise Refusal(
            f"That is for the post pace. {prompts.now_awaited(scene.table, scene.channel)}"
        )
    return fight, prompt


def may_declare(scene: Scene, fight: Fight) -> bool:
    table = scene.table
    declarers = table.game.fights.declarers(table, fight)
    return any(table.plays(scene.user, each) for each in declarers)


def panel(prompt_id: int, scene: Scene) -> Panel:
    fight, prompt = _open_round(prompt_id, scene)
    table, fight_ui = scene.table, ui_of(scene).fights
    missing = f"⏳ Still waiting for {escape(prompts.waiting_for(table, prompt))}."
    hint = small("If you resolve now, their standing orders play.")
    npc_orders = [Button("NPC orders", ("act", prompt.id))] * may_declare(scene, fight)
    return Panel(
        [
            fight_ui.heading(fight),
            fit_lines(tracker_rows(ui_of(scene), scene, fight), 2200),
            lines([missing, hint]) * bool(prompt.who),
            [Button("Resolve the round", ("resolve", prompt.id), "success"), *npc_orders, _RULING],
            [NARRATE, GM_TOOLS],
        ]
    )


def ruling_form(prompt_id: int, who: int, scene: Scene) -> Form:
    """For the menu that older versions posted."""
    fight, _ = _open_round(prompt_id, scene)
    if who not in fight.members:
        raise Refusal("They have left the fight. Open the round's screen again.")
    boxes = [
        Field("name", "Why", example="Slippery floor"),
        Field("dice", "Bonus", "Added to their rolls; below zero takes away", "1", required=False),
        Field("difficulty", "Harder by", "Below zero is easier", "2", required=False),
    ]
    footnote = "It lasts for this round, and everyone sees it."
    return Form(
        f"Ruling on {scene.table.character(who).name}", ("ruling", prompt_id, who), boxes, footnote
    )
