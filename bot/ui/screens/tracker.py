"""A fight's live prompt: how everyone stands, who is awaited, and the controls."""

from bot.app import schedule
from bot.app.scene import Scene
from bot.ui.games import ui_of
from bot.ui.kit.menus import GM_TOOLS, MAP, MY_TURN
from bot.ui.kit.questions import question
from bot.ui.kit.text import MESSAGE_LENGTH, clip, escape, fit_lines, length, lines, mention, small
from bot.ui.kit.tracker_rows import tracker_rows
from bot.ui.kit.widgets import Block, Button, Note, Panel
from bot.ui.words.aftermath import fallen_lines
from rules.core import prompts
from rules.core.combat import lineup
from rules.core.fight import RESOLVE, TARGET, Fight, Prompt
from rules.core.maps.field import board_in, field_in
from rules.core.maps.view import View, view_of
from rules.text import listed

_LEAST_ROOM, _OWN_COPY_LENGTH = 500, 2600
_NAMES_LENGTH, _MOST_NAMED, _MOST_WAITS = 300, 20, 4


def _deadline(scene: Scene, prompt: Prompt) -> str:
    due = schedule.deadline_of(scene, prompt.id)
    then = "Standing orders play" if prompt.who else "Play goes on by itself"
    if any(each.nudged and each.subject == prompt.id for each in scene.timers):
        return f"⏰ **Time is nearly up.** {then} <t:{due}:R>."
    return small(f"{then} <t:{due}:R>.") if due else ""


def _waiting(scene: Scene, prompt: Prompt, named: list[int]) -> str:
    waiting_for = clip(escape(prompts.waiting_for(scene.table, prompt)), _NAMES_LENGTH)
    return " ".join([f"⏳ Waiting for {waiting_for}.", *map(mention, named[:_MOST_NAMED])])


def wait_note(scene: Scene, fight: Fight, prompt: Prompt, named: list[int]) -> Note:
    asked, controls = question(ui_of(scene), scene, fight, prompt)
    text = lines([asked, _waiting(scene, prompt, named), _deadline(scene, prompt) * bool(named)])
    return Note(text, controls, named)


def _standings(scene: Scene, fight: Fight, room: int) -> str:
    """Where there is no room for what each is doing, it is left out before anyone is."""
    ui = ui_of(scene)
    heading = ui.fights.heading(fight)
    dead = lineup.dead_of(scene.table, fight)
    up = (
        [e.name for e in lineup.could_join(scene.table) if e.name in fight.fallen]
        if fight.fallen
        else []
    )
    down = fallen_lines([each for each in fight.fallen if each not in up], dead, most=6)
    back = f"Up again: {escape(listed(up, most=6))}. **GM tools** can bring them in." * bool(up)
    fallen = lines(small(each) for each in (*down, back) if each)
    room -= length(heading + fallen)
    rows = tracker_rows(ui, scene, fight)
    if length(lines(rows)) > room:
        rows = [row.partition("\n")[0] for row in rows]
    return lines([heading, fit_lines(rows, room), fallen])


def _home(scene: Scene, fight: Fight) -> list[Button]:
    own = [] if fight.brief else ui_of(scene).fights.standing_buttons(fight)
    has_map = field_in(scene.table, fight.channel) is not None
    return [*own, *[MAP] * has_map, MY_TURN, *[GM_TOOLS] * (not scene.table.is_bot_run)]


def _quoted(markdown: str) -> str:
    return lines(f"> {row}" for row in markdown.split("\n") if row)


def asking_here(scene: Scene) -> list[tuple[Fight, Prompt]]:
    """The channel's fight, and then any single attacks, that await an answer."""
    here = (f for f in scene.table.fights if f.channel == scene.channel)
    return [(f, f.prompt) for f in sorted(here, key=lambda f: f.brief) if f.prompt]


def live_prompt(scene: Scene) -> Note | None:
    """Its `pings` are all whom it awaits. Only those newly awaited should get them.

    It is an ordinary message, as a result may share it and a mention's notice shows its text.
    """
    if not (asking := asking_here(scene)):
        return None
    users = [prompts.awaited_users(scene.table, prompt) for _, prompt in asking[:_MOST_WAITS]]
    (fight, prompt), *others = asking[:_MOST_WAITS]
    wait = wait_note(scene, fight, prompt, users[0])
    rest = [
        small(f"{_waiting(scene, each, named)} **My turn** has its buttons.")
        for (_, each), named in zip(others, users[1:], strict=True)
    ]
    text = clip(lines([wait.text, *rest]), MESSAGE_LENGTH - _LEAST_ROOM)
    if not fight.brief:
        # The marks of the quotation take room too.
        room = (MESSAGE_LENGTH - length(text)) * 7 // 8
        text = lines([_quoted(_standings(scene, fight, room)), text])
    awaited = [user for each in users for user in each]
    return Note(clip(text, MESSAGE_LENGTH), [*wait.controls, _home(scene, fight)], awaited)


def shows_map(scene: Scene) -> bool:
    """Not under a quick question, such as a roll or a block, to keep that by its buttons."""
    asked = [prompt for _, prompt in asking_here(scene)[:1]]
    is_choosing = any(not each.choices or each.kind in (RESOLVE, TARGET) for each in asked)
    return is_choosing and bool(board_in(scene.table, scene.channel))


def with_its_map(scene: Scene) -> tuple[Note | None, View | None]:
    """The live prompt, and the party's view of any map that goes on it."""
    field = field_in(scene.table, scene.channel) if shows_map(scene) else None
    return live_prompt(scene), view_of(field) if field else None


def tracker(scene: Scene, fight: Fight) -> Panel:
    """One's own copy, which has room for a bigger fight."""
    blocks: list[Block] = [_standings(scene, fight, _OWN_COPY_LENGTH)]
    if prompt := fight.prompt:
        wait = wait_note(scene, fight, prompt, prompts.awaited_users(scene.table, prompt))
        blocks += [wait.text, *wait.controls]
    return Panel([*blocks, _home(scene, fight)])


def status(scene: Scene) -> Panel:
    return tracker(scene, lineup.require_fight(scene.table, scene.channel))
