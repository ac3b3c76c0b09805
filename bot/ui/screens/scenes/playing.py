"""The scene that is being played: for My turn, for its GM, and its kit."""

from collections.abc import Iterable

from bot.app import schedule
from bot.app.scene import Scene
from bot.ui.games import ui_of
from bot.ui.kit.menus import (
    MY_TURN,
    NEW_CHARACTER,
    SAY,
    TAKE_BACK,
    highlighted,
    plain,
    require_gm,
    take_buttons,
    way_home,
)
from bot.ui.kit.text import bold, clip, lines, small
from bot.ui.kit.widgets import Block, Button, Menu, Option, Panel
from bot.ui.kit.wording import buttons, markdown, words
from bot.ui.words.aftermath import first_aid_buttons, plight_lines
from bot.ui.words.scenes import read_out
from rules.core import roster
from rules.core.asking import Asking
from rules.core.combat import aftermath, lineup
from rules.core.members import BotGm
from rules.core.model import Event
from rules.core.scenes import awards, bot_gm, flow, library, succession, trials, votes
from rules.core.scenes.kits import Kit
from rules.core.scenes.running import Running, running_in
from rules.core.transfer.handing_over import adventure_elsewhere
from rules.refusal import Refusal

THIS_SCENE = Button("This scene", ("scene-now",))
_KIT_LINES, _ASKED_LENGTH, _NOTES_LENGTH = 20, 900, 3400


def _as_posted(event: Event, presses: bool = True) -> list[Block]:
    """Without the buttons that every screen has its own of."""
    own = [each for each in buttons(event, 0) if each.route not in (SAY.route, NEW_CHARACTER.route)]
    return [clip(markdown(words(event)), _ASKED_LENGTH), own * presses]


def _asked(scene: Scene, asking: Asking, stands: Event, may_press: bool) -> list[Block]:
    due = schedule.deadline_of(scene, asking.wait)
    return [*_as_posted(stands, may_press), small(f"The deadline is <t:{due}:R>.") if due else ""]


def _step(scene: Scene, running: Running) -> list[Block]:
    table, user = scene.table, scene.user
    if trial := trials.trial_in(table, scene.channel):
        if own := [each for each in trial.awaited(table) if table.plays(user, each)][:1]:
            best = tuple(trials.best_at(table, own, way) for way in trial.ways)
            stands = trial.stands(table).model_copy(update={"best": best})
            return _asked(scene, trial, stands, True)
        stop = [Button("Roll for the rest", ("scene-roll", trial.id, 0))] * scene.is_gm
        return [*_asked(scene, trial, trial.stands(table), False), stop]
    if vote := votes.vote_in(table, scene.channel):
        plays = any(table.controller(each) == user for each in roster.party(table))
        blocks = _asked(scene, vote, vote.stands(table), plays or scene.is_gm)
        if user not in vote.users(table):
            blocks = [[*map(plain, e)] if isinstance(e, list) else e for e in blocks]
        hurt = aftermath.casualties(table, roster.party(table)) * (running.stage == "breather")
        return [lines(plight_lines(hurt)), *blocks, first_aid_buttons(hurt)[:2]]
    if running.stage == "next" and scene.is_gm:
        return [[Button("Next scene", ("scene-next", running.id), "primary")]]
    if running.is_the_end and table.is_bot_run:
        return _as_posted(flow.TheEnd(scene=running.id, won=running.is_won, by_bot=True))
    return []


def _from_the_bot(scene: Scene, bot: BotGm) -> list[Block]:
    """Whatever must come before the scene's own step."""
    table, own = scene.table, roster.active(scene.table, scene.user)
    is_over = bot_gm.is_gathering(table)
    if not any(table.plays(scene.user, each) for each in roster.party(table)):
        return [
            "🎒 **You need a character.** A ready one takes two taps.",
            [highlighted(NEW_CHARACTER), *[TAKE_BACK] * table.is_head_gm(scene.user)],
        ]
    if own and table.game.care.is_dead(own) and not is_over:
        return ["🎒 **A new character can join at once.**", [highlighted(NEW_CHARACTER)]]
    running = running_in(table, scene.channel)
    if is_over and not ((running and running.is_the_end) or table.fights):
        return _as_posted(bot_gm.invitation(table, bot.has_own))
    if bot_gm.next_move(table, scene.channel):
        return [[Button("Go on", ("scene-go-on",), "primary")]]
    if elsewhere := adventure_elsewhere(table, scene.channel):
        bring = Button("Bring it here", ("scene-bring",))
        return [f"🎬 The adventure is in <#{elsewhere.channel}>.", [bring]]
    return []


def next_step(scene: Scene) -> list[Block]:
    """For My turn."""
    table, running = scene.table, running_in(scene.table, scene.channel)
    blocks = _from_the_bot(scene, bot) if (bot := table.get(BotGm, "")) else []
    if running and not lineup.fight_in(table, scene.channel) and (step := _step(scene, running)):
        blocks += [f"🎬 {bold(running.script.title)}", *step, [THIS_SCENE] * scene.is_gm]
    return blocks


def silent_gm() -> list[Block]:
    return [
        f"💤 **The GM has been silent for over {succession.SILENT_DAYS} days.** If more than "
        "half the players agree, the game can go on without them.",
        [Button("Let Heropool run it", ("gm-propose", 0)), Button("I will be GM", ("gm-stand",))],
    ]


def adventures(scene: Scene) -> Panel:
    """For a party that the bot leads, to begin again."""
    bot_gm.require_bot(scene.table)
    has_own = library.has_own(scene.table)
    return Panel([*_as_posted(bot_gm.invitation(scene.table, has_own)), [MY_TURN]])


def _leads_to(scene: Scene, running: Running) -> Iterable[Option]:
    scenes = library.adventure_of(scene.table, running.trail.own).scenes
    why = {"next": "If it goes well", "failure": "If they fail", "flight": "If they run"}
    links = {to: key for key, to in reversed(list(running.script.links()))}
    for name, number in library.numbers(scene.table, running.trail.own).items():
        if name in links:
            yield Option(scenes[name].title, str(number), why.get(links[name], "After a choice"))


def this_scene(scene: Scene) -> Panel:
    require_gm(scene)
    if (running := running_in(scene.table, scene.channel)) is None:
        raise Refusal("No scene is being played here. /scene list shows what is ready.")
    script, is_next = running.script, running.stage == "next"
    to_give = tuple((each.reason, each.points) for each in script.awards)
    offered = buttons(awards.AwardsOffered(scene=running.id, awards=to_give), 0)
    following = [Button("Next scene", ("scene-next", running.id), "primary")] * is_next
    route = ("scene-start", int(running.trail.own))
    return Panel(
        [
            lines([f"### {clip(bold(script.title), 200)}", small("Only the GM sees this.")]),
            clip(read_out(script.notes), _NOTES_LENGTH) or "It has no notes.",
            [each for number, each in enumerate(offered) if number not in running.awarded],
            Menu("Go straight to…", route, list(_leads_to(scene, running))),
            [*following, *way_home(scene)],
        ]
    )


def kit_panel(kit: int, scene: Scene) -> Panel:
    stock = found.stock[:_KIT_LINES] if (found := scene.table.get(Kit, kit)) else []
    summary = ui_of(scene).gear_summary
    rows = [
        lines([f"{e.count} × {bold(e.item)}", (about := summary(scene, e.item)) and small(about)])
        for e in stock
        if e.count
    ]
    return Panel(
        [
            lines(["### Up for grabs", *(rows or ["Everything has been taken."])]),
            take_buttons(kit, stock),
            [*ui_of(scene).own_tools[:1], MY_TURN],
        ]
    )
