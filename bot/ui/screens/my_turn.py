"""My turn: what has happened, how the user stands, and what they owe, with the buttons to do it."""

from typing import Any

from bot.app import schedule
from bot.app.owing import Everywhere
from bot.app.scene import Scene
from bot.app.story.turn import Turn
from bot.ui.games import ui_of
from bot.ui.kit.menus import (
    CUE,
    GM_TOOLS,
    ITEMS,
    MAP,
    MORE,
    NARRATE,
    NEW_CHARACTER,
    NOTES,
    RECAP,
    REVIEW,
    SAY,
    WOUNDS,
    highlighted,
    led_by_the_first,
    plain,
)
from bot.ui.kit.text import bold, clip, dotted, escape, fit_lines, length, lines, small
from bot.ui.kit.widgets import PANEL_LENGTH, Block, Button, Panel, Route
from bot.ui.screens import drafts, owed, post_round, report
from bot.ui.screens.home.more import ORDERS, ROLL
from bot.ui.screens.scenes import playing
from bot.ui.screens.story import reading
from bot.ui.screens.tracker import wait_note
from bot.ui.words.aftermath import danger_lines, first_aid_buttons
from rules.core import prompts, roster
from rules.core.approvals import Request
from rules.core.character import Character
from rules.core.combat import aftermath, lineup, pace
from rules.core.fight import DECLARE, Fight, Prompt
from rules.core.maps.field import field_in
from rules.core.rolls.moves import Call
from rules.core.scenes.votes import vote_in
from rules.core.story.cues import OpenCue, cue_in
from rules.core.time_off import Absence, Pause
from rules.text import counted, listed

_MISSED, _NOW = "### What you missed\n", "### How you stand\n"
_SAY_NOW = highlighted(SAY)
_CALLS_SHOWN = 2
_STORY_LENGTH = 2600


def _calls_owed(scene: Scene) -> list[Block]:
    table = scene.table
    own = {each.id: each for each in table.characters if table.plays(scene.user, each)}
    calls = [(c, own[who]) for c in table.all(Call) for who in c.who if who in own]
    here = [(call, who) for call, who in reversed(calls) if call.channel == scene.channel]
    blocks: list[Block] = []
    for call, character in here[:_CALLS_SHOWN]:
        roll = Button(f"Roll for {character.name}", ("call", call.id, character.id), "primary")
        blocks += [f"📣 The GM has called for {bold(call.request.what)}.", [roll]]
    elsewhere = dict.fromkeys(call.channel for call, _ in calls if call.channel != scene.channel)
    if scene.is_gm:
        hidden = [c for c in table.all(Call) if c.hidden_note and c.channel == scene.channel]
        rows = (f"{escape(c.request.what)} is for: {escape(c.hidden_note)}" for c in hidden)
        blocks.append(fit_lines(list(map(small, rows)), 500))
    return [*blocks, lines(f"📣 You owe a roll in <#{each}>." for each in list(elsewhere)[:3])]


def _cues_elsewhere(scene: Scene) -> str:
    owed = (e for e in scene.table.all(OpenCue) if scene.user in e.users(scene.table))
    rows = [f"🎬 You owe a post in <#{e.channel}>." for e in owed if e.channel != scene.channel]
    return lines(rows[:3])


def _cue(scene: Scene, cue: OpenCue) -> list[Block]:
    """With no buttons, it is not waiting for this user."""
    table, due = scene.table, schedule.deadline_of(scene, cue.wait)
    by = small(f"The deadline is <t:{due}:R>.") if due else ""
    if any(table.plays(scene.user, each) for each in cue.awaited(table)):
        asked = "🎬 **What do you do?** A post or a roll answers it."
        return [lines([asked, by]), [_SAY_NOW, Button("Pass", ("cue-pass",))]]
    if not cue.who:
        return ["🎬 **Over to you.** What happens next?", [_SAY_NOW]] if scene.is_gm else []
    names = escape(listed((each.name for each in cue.awaited(table)), most=6))
    stop = [Button("Stop waiting", ("cue-pass",))] * scene.is_gm
    return [lines([f"⏳ Waiting for a post from {names}.", by]), stop]


def _stands(scene: Scene, character: Character[Any]) -> str:
    ui, fight = ui_of(scene), lineup.fight_in(scene.table, scene.channel)
    fighting = fight and character.id in fight.members
    details = clip(ui.fights.details(scene, fight, character), 200) if fighting else ""
    return lines(
        [
            dotted([bold(character.name), ui.condition(scene.table, character)]),
            details and small(details),
        ]
    )


def _standing(scene: Scene) -> str:
    table = scene.table
    played = [each for each in roster.party(table) if each.active and table.plays(scene.user, each)]
    absence = table.get(Absence, scene.user)
    return lines(
        [
            fit_lines([_stands(scene, each) for each in played], 600),
            small(f"You are away until <t:{absence.until}:f>.") if absence else "",
            small("The campaign is paused, so no deadline runs.") * bool(table.get(Pause, 0)),
        ]
    )


def _sheet_button(scene: Scene) -> list[Button]:
    character = roster.active(scene.table, scene.user)
    return [Button("Sheet", ("sheet", character.id))] if character else []


def _with_the_rest(scene: Scene, fight: Fight, prompt: Prompt, own: Panel) -> Panel:
    """In one row, as a draft's menus leave room for no more."""
    post, due = pace.can_resolve(scene.table, fight), schedule.deadline_of(scene, prompt.id)
    row = [SAY, *_sheet_button(scene), *[ORDERS] * post, MORE]
    if scene.is_gm:
        row = [*[Button("The round", ("round", prompt.id))] * post, NARRATE, GM_TOOLS, MORE]
    return Panel([*own.blocks, row, small(f"The deadline is <t:{due}:R>.") if due and post else ""])


def draft(prompt_id: int, scene: Scene) -> Panel:
    """The private screen on which a prompt is answered."""
    fight, prompt = prompts.open_prompt(scene.table, scene.channel, prompt_id)
    own = drafts.for_prompt(scene, prompt)
    return _with_the_rest(scene, fight, prompt, own) if own else my_turn(scene)


def _own_screen(scene: Scene, fight: Fight, prompt: Prompt) -> Panel | None:
    """Where to go straight to, if anywhere."""
    table, post = scene.table, pace.can_resolve(scene.table, fight)
    if not any(table.plays(scene.user, table.character(each)) for each in prompt.who):
        return (
            Panel([*post_round.panel(prompt.id, scene).blocks, [MORE]])
            if post and scene.is_gm
            else None
        )
    own = drafts.for_prompt(scene, prompt)
    return own and _with_the_rest(scene, fight, prompt, own)


def _waiting(scene: Scene, fight: Fight, prompt: Prompt) -> list[Block]:
    table = scene.table
    asked = any(table.plays(scene.user, table.character(each)) for each in prompt.who)
    mine = asked or scene.user in prompts.awaited_users(table, prompt)
    if fight.channel != scene.channel:
        return [f"⚔️ You are awaited in <#{fight.channel}>."] * mine
    if mine:
        note = wait_note(scene, fight, prompt, [])
        return [note.text, *note.controls]
    change = [Button("Declare or change", ("act", prompt.id))]
    is_open = prompt.kind == DECLARE or pace.can_resolve(table, fight)
    return [
        f"⏳ Waiting for {clip(escape(prompts.waiting_for(table, prompt)), 300)}.",
        change * (is_open and post_round.may_declare(scene, fight)),
    ]


def _fights(scene: Scene) -> list[Block]:
    """The controls of one fight at most: a panel has no room for more."""
    waits = [_waiting(scene, f, f.prompt) for f in scene.table.fights if f.prompt]
    first = next((each for each in waits if len(each) > 1), [])
    texts = [each[0] for each in waits if each and each is not first and isinstance(each[0], str)]
    return [*first, fit_lines(texts, 600)]


def _to_rule_on(requests: list[Request]) -> str:
    joining = sum(each.is_to_join for each in requests)
    changes = len(requests) - joining
    return lines(
        [
            f"🚪 {counted(joining, 'person asks', 'people ask')} to join." * bool(joining),
            f"📋 {counted(changes, 'change')} to approve." * bool(changes),
        ]
    )


def _in_danger(scene: Scene) -> list[Block]:
    """Outside a fight nothing else would say so, until the GM came to pass a day."""
    table, care = scene.table, scene.table.game.care
    among = [e for e in roster.party(table) if care.plight(e) and not lineup.fight_of(table, e)]
    hurt = [each for each in aftermath.casualties(table, among) if danger_lines([each])]
    if not hurt:
        return []
    return [lines(danger_lines(hurt[:2])), led_by_the_first([*first_aid_buttons(hurt)[:1], WOUNDS])]


def _usual_buttons(scene: Scene, offered: list[Button], is_idle: bool) -> list[Block]:
    """With nothing waiting, the first is the likeliest next step."""
    sheet, character = _sheet_button(scene), roster.active(scene.table, scene.user)
    needs_one = character is None or scene.table.game.care.is_dead(character)
    first = [*[NEW_CHARACTER] * needs_one, *[SAY] * bool(character), ROLL, *sheet]
    if scene.is_gm:
        first = [GM_TOOLS, SAY, CUE, ROLL, *sheet]
    by_post = bool(sheet) and scene.table.house_rules.pace == "post"
    first += [MAP] * bool(field_in(scene.table, scene.channel))
    second = [RECAP, NOTES, ITEMS, *[ORDERS] * by_post, MORE]
    # Discord refuses two buttons with one id.
    first = [each for each in first if each.route not in [other.route for other in offered]]
    return [led_by_the_first(first) if is_idle else first, second]


def _each_button_once(blocks: list[Block]) -> list[Block]:
    """Discord refuses two with one id."""
    seen: set[Route] = set()
    for place, block in enumerate(blocks):
        if isinstance(block, list):
            blocks[place] = [each for each in block if each.route not in seen]
            seen.update(each.route for each in block)
    return blocks


def my_turn(scene: Scene) -> Panel:
    table = scene.table
    fight = lineup.fight_in(table, scene.channel)
    if fight and fight.prompt and (own := _own_screen(scene, fight, fight.prompt)):
        return own
    waiting = [
        *playing.next_step(scene),
        *_fights(scene),
        *_calls_owed(scene),
        *ui_of(scene).owed(scene),
    ]
    if scene.manages and (requests := table.all(Request)):
        waiting += [_to_rule_on(requests), [REVIEW]]
    cue = cue_in(table, scene.channel)
    waiting = [*(_cue(scene, cue) if cue else ()), _cues_elsewhere(scene), *waiting]
    waiting += [] if fight or vote_in(table, scene.channel) else _in_danger(scene)
    waiting = _each_button_once(waiting)
    offered = [each for block in waiting if isinstance(block, list) for each in block]
    has_buttons = any(block and not isinstance(block, str) for block in waiting)
    is_led_nowhere = table.is_bot_run and all(each.style == "secondary" for each in offered)
    return Panel(
        [
            small("Nothing here is waiting for you.") * (not has_buttons),
            *waiting,
            *_usual_buttons(scene, offered, is_idle=not has_buttons or is_led_nowhere),
        ]
    )


def catch_up(found: Turn | Everywhere) -> Panel:
    if isinstance(found, Everywhere):
        return owed.everywhere(found)
    scene, sealed = found.missed.scene, found.sealed
    standing, now = _standing(scene), list(my_turn(scene).blocks)
    now += playing.silent_gm() if found.gm_is_silent else []
    last_move = clip(report.in_a_line(sealed.private_events), 300) if sealed else ""
    unread = " ".join(f"<#{channel}>" for channel in found.unread)
    footer = [
        last_move and small(f"Your last move: {last_move}"),
        unread and small(f"New posts in {unread}"),
        owed.about_the_others(found.others),
    ]
    now += [[owed.ALL_MY_TURNS] * (len(found.others.owed) > 1), lines(footer)]
    texts = (block for block in (_MISSED, _NOW, standing, *now) if isinstance(block, str))
    missed = reading.page(found.missed, min(PANEL_LENGTH - sum(map(length, texts)), _STORY_LENGTH))
    story = _MISSED + missed.text if missed.text or missed.onward else ""
    # With the bot as GM, the first highlighted button is always the next step of the game.
    onward = [*map(plain, missed.onward)] if scene.table.is_bot_run else missed.onward
    return Panel([story, onward, _NOW * bool(story and standing) + standing, *now], missed.tells)
