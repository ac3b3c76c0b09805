"""The tracker card, the line that says who is awaited, and the private My turn screen."""

from bot.app.scene import Scene
from bot.ui.games import ui_of
from bot.ui.text import bold, clip, dotted, escape, fit_lines, lines, mention, small
from bot.ui.widgets import Block, Button, Control, Note, Panel
from rules.core import fights, prompts, roster
from rules.core.approvals import Request
from rules.core.fight import Fight, Prompt
from rules.core.prompts import Awaiting
from rules.core.roll_moves import Call
from rules.text import counted, listed

MY_TURN = Button("My turn", ("turn",))
REVIEW = Button("Review", ("approvals",))
GM_TOOLS = Button("GM tools", ("gm",))

_COMBATANTS_LENGTH = 2200
_WAIT_LENGTH = 1100
_CALLS_SHOWN = 2


def _with(controls: list[Control], *extra: Button) -> list[Control]:
    """Adds to the last row of buttons, to keep a message short on a phone."""
    if controls and isinstance(controls[-1], list):
        return [*controls[:-1], [*controls[-1], *extra]]
    return [*controls, list(extra)]


def _wait(scene: Scene, fight: Fight, prompt: Prompt, named: list[int]) -> Note:
    question, controls = ui_of(scene).fights.question(scene, fight, prompt)
    waiting_for = clip(escape(prompts.waiting_for(scene.table, prompt)), _WAIT_LENGTH // 2)
    who = " ".join(map(mention, named[:20]))
    return Note(lines([question, f"⏳ Waiting for {waiting_for}. {who}".strip()]), controls, named)


def wait(scene: Scene, event: Awaiting) -> Note | None:
    """The end of a result, unless the fight has moved on since."""
    for fight in scene.table.fights:
        if fight.prompt and fight.prompt.id == event.prompt:
            note = _wait(scene, fight, fight.prompt, list(event.pings))
            return Note(note.text, _with(list(note.controls), MY_TURN), note.pings)
    return None


def tracker(scene: Scene, fight: Fight) -> Panel:
    fight_ui = ui_of(scene).fights
    fallen = f"💀 Down: {escape(listed(fight.fallen, most=6))}" if fight.fallen else ""
    rows = fit_lines(fight_ui.combatants(scene, fight), _COMBATANTS_LENGTH)
    blocks: list[Block] = [fight_ui.heading(fight), rows, fallen]
    if fight.prompt:
        users = prompts.awaited_users(scene.table, fight.prompt)
        question, controls = fight_ui.question(scene, fight, fight.prompt)
        # The lines above already mark which characters are awaited.
        awaits = scene.table.game.fights.awaits[fight.prompt.kind]
        waiting = f"Waiting for {listed(map(mention, users))} {awaits}."
        blocks += [lines([question, waiting]), *controls]
    return Panel([*blocks, [*fight_ui.standing_buttons(fight), MY_TURN, GM_TOOLS]])


def status(scene: Scene) -> Panel:
    return tracker(scene, fights.require_fight(scene.table, scene.channel))


def draft(prompt_id: int, scene: Scene) -> Panel:
    fight, prompt = prompts.open_prompt(scene.table, scene.channel, prompt_id)
    return ui_of(scene).fights.draft(scene, fight, prompt) or my_turn(scene)


def _calls_owed(scene: Scene) -> list[Block]:
    own = {each.id: each for each in scene.table.characters if each.owner == scene.user}
    owed = [(c, own[who]) for c in scene.table.all(Call) for who in c.who if who in own]
    here = [(call, who) for call, who in reversed(owed) if call.channel == scene.channel]
    blocks: list[Block] = []
    for call, character in here[:_CALLS_SHOWN]:
        roll = Button(f"Roll for {character.name}", ("call", call.id, character.id), "primary")
        blocks += [f"📣 The GM has called for {bold(call.request.what)}.", [roll]]
    elsewhere = dict.fromkeys(call.channel for call, _ in owed if call.channel != scene.channel)
    return blocks + [f"📣 You owe a roll in <#{channel}>." for channel in list(elsewhere)[:3]]


def my_turn(scene: Scene) -> Panel:
    """What the user owes, with the buttons to do it."""
    table, game_ui = scene.table, ui_of(scene)
    owed: list[Block] = []
    others: list[str] = []
    for fight in table.fights:
        if fight.prompt is None:
            continue
        mine = scene.user in prompts.awaited_users(table, fight.prompt)
        if fight.channel != scene.channel:
            others += [f"⚔️ You are awaited in <#{fight.channel}>."] * mine
        elif mine and not owed:
            if fight.prompt.who and (own := game_ui.fights.draft(scene, fight, fight.prompt)):
                return own
            note = _wait(scene, fight, fight.prompt, [])
            owed = [note.text, *note.controls]
        else:
            others.append(f"⏳ Waiting for {escape(prompts.waiting_for(table, fight.prompt))}.")
    owed += _calls_owed(scene) + game_ui.owed(scene)
    if scene.is_gm and (requests := table.all(Request)):
        owed += [f"📋 {counted(len(requests), 'change')} to approve.", [REVIEW]]
    character = roster.active(table, scene.user)
    state = dotted([bold(character.name), game_ui.condition(character)]) if character else ""
    own_button = Button("New character", ("new-character",))
    if character:
        own_button = Button("Sheet", ("sheet", character.id))
    return Panel(
        [
            state,
            *(owed or [small("Nothing here is waiting for you.")]),
            fit_lines(others, _WAIT_LENGTH),
            [own_button, *[GM_TOOLS] * scene.is_gm],
        ]
    )
