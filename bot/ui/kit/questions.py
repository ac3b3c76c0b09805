"""The prompts that every game's fights put, and the controls that answer them."""

from bot.app.scene import Scene
from bot.ui.kit.game_ui import Asked, GameUi
from bot.ui.kit.text import bold, dotted
from bot.ui.kit.widgets import Button, Menu, Option, Style
from rules.core.fight import (
    ACT,
    DECLARE,
    END,
    GO_ON,
    HOLD,
    INTERVAL,
    LULL,
    RESOLVE,
    TARGET,
    Fight,
    Prompt,
)
from rules.core.sides import side_word


def answer_button(prompt: Prompt, label: str, choice: str, style: Style = "secondary") -> Button:
    return Button(label, ("answer", prompt.id, choice), style)


def _choose(ui: GameUi, scene: Scene, fight: Fight, prompt: Prompt) -> Asked:
    row = [Button("Act" if prompt.kind == ACT else "Declare", ("act", prompt.id), "primary")]
    if any(map(fight.has_last_action, prompt.who)):
        row.append(Button("Same as last round", ("act-again", prompt.id)))
    return "", [row]


def _resolve(ui: GameUi, scene: Scene, fight: Fight, prompt: Prompt) -> Asked:
    resolve = Button("Resolve…", ("round", prompt.id), "primary")
    return "", [[resolve, Button("Change my action", ("act", prompt.id))]]


def _target(ui: GameUi, scene: Scene, fight: Fight, prompt: Prompt) -> Asked:
    foes = [scene.table.character(int(each)) for each in prompt.choices if each != HOLD]
    options = [
        Option(e.name, str(e.id), dotted([side_word(e), ui.condition(scene.table, e)]))
        for e in foes
    ]
    return f"🎯 {bold(scene.table.character(prompt.who[0]).name)} has lost their target.", [
        Menu("New target", ("answer", prompt.id), options),
        [answer_button(prompt, "Skip my action", HOLD)],
    ]


def _lull(ui: GameUi, scene: Scene, fight: Fight, prompt: Prompt) -> Asked:
    end = answer_button(prompt, "End the fight", END, "primary")
    if GO_ON not in prompt.choices:
        return "Nobody is left. The GM can bring someone in with `/combat add`.", [[end]]
    why = "Nobody has had a choice for a while." if fight.is_idle else "Only one side is standing."
    return why, [[end, answer_button(prompt, "Play on", GO_ON)]]


def _interval(ui: GameUi, scene: Scene, fight: Fight, prompt: Prompt) -> Asked:
    go_on = answer_button(prompt, "Play on", GO_ON, "primary")
    return "This round is too big to play in one go.", [[go_on]]


_SHARED = {
    ACT: _choose,
    DECLARE: _choose,
    RESOLVE: _resolve,
    TARGET: _target,
    LULL: _lull,
    INTERVAL: _interval,
}


def question(ui: GameUi, scene: Scene, fight: Fight, prompt: Prompt) -> Asked:
    if own := ui.fights.questions.get(prompt.kind):
        return own(scene, fight, prompt)
    return _SHARED[prompt.kind](ui, scene, fight, prompt)
