"""The private draft behind the Declare button."""

from bot.app.scene import Scene
from bot.ui.kit.game_ui import DraftView, GameUi
from bot.ui.kit.menus import blank_menu, highlighted, plain
from bot.ui.kit.text import dotted, escape, fit_lines, length, lines, small
from bot.ui.kit.widgets import MENU_OPTIONS, Button, Form, Menu, Option, Panel
from rules.core.combat import lineup
from rules.core.combat.drafts import open_draft
from rules.core.hooks.drafting import Drafting
from rules.core.maps.routes import GOAL
from rules.core.sides import same_side, side_word

_ROWS_LENGTH, _THREATS_LENGTH = 2200, 600


def _threats(ui: GameUi, scene: Scene, now: Drafting) -> list[str]:
    """What is aimed at them, and then whatever else their own targets have declared."""
    own = {each.id for each in now.people}
    aimed_at = {target for each in now.people for target in now.aimed_at(each)}
    threats, others = [], []
    for other in lineup.members(now.table, now.fight):
        for targets, doing in (
            () if other.id in own else ui.fights.declared(scene, now.fight, other)
        ):
            if own.intersection(targets):
                threats.append(f"👀 {escape(other.name)}: {doing}")
            elif other.id in aimed_at:
                others.append(f"🎯 Your target, {escape(other.name)}: {doing}")
    return [*threats, *others]


def _who_menu(now: Drafting) -> Menu:
    """Chooses whom the other menus change."""
    everyone, focused = now.people, tuple(each.id for each in now.focused)
    groups = dict.fromkeys(person.group for person in everyone if person.group)
    sets = [("Everyone", everyone)]
    sets += [(f"Every {g}", [p for p in everyone if p.group == g]) for g in groups]
    sets += [(person.name, [person]) for person in everyone]
    options: dict[tuple[int, ...], Option] = {}
    for index, (name, people) in enumerate(sets):
        ids = tuple(person.id for person in people)
        value = "all" if index == 0 else f"{'group' if len(ids) > 1 else 'one'}/{ids[0]}"
        options.setdefault(ids, Option(f"Change: {name}", value, chosen=ids == focused))
    offered = list(options.values()) if len(everyone) > 1 else []
    return Menu("Who to change", ("act-who", now.draft.prompt), offered)


def _action_menu(now: Drafting, view: DraftView) -> Menu:
    options = [each for each in view.actions if length(each.value) <= 100]
    # However many there are, waiting stays on offer.
    fitting = [*options[:-1][: MENU_OPTIONS - 1], *options[-1:]]
    return Menu("Action", ("act-offer", now.draft.prompt), fitting)


def _target_menu(ui: GameUi, now: Drafting, view: DraftView) -> Menu:
    focused = now.focused
    aims = {tuple(now.aimed_at(each)) for each in focused}
    options = [
        Option(
            each.name,
            str(each.id),
            dotted(
                [
                    view.target_hints.get(each.id, ""),
                    side_word(each),
                    "on your side" * same_side(each, focused[0]),
                    ui.condition(now.table, each),
                ]
            ),
            aims == {(each.id,)},
        )
        for each in map(now.table.character, now.targets())
    ]
    return Menu("Target", ("act-target", now.draft.prompt), options)


def _buttons(now: Drafting, view: DraftView) -> list[Button]:
    prompt = now.draft.prompt
    row = [Button("Go" if view.plays_now else "Submit", ("act-submit", prompt), "success")]
    if not view.has_choice:
        return [*row, *view.buttons]
    if view.offers_repeat:
        row.append(Button("Same as last round", ("act-again", prompt)))
    if sum(bool(now.aimed_at(each)) for each in now.people) > 1:
        row.append(Button("Spread targets", ("act-spread", prompt)))
    with_post = Button("With a post…", ("act-post-form", prompt))
    other = Button("Something else…", ("act-form", prompt))
    moves = any(each.key == GOAL for each in view.dials)
    square = [Button("Move to a square…", ("act-goal-form", prompt))] * moves
    if view.wants_words:
        return [highlighted(other), with_post, *map(plain, row), *square, *view.buttons]
    return [row[0], with_post, *row[1:], *square, other, *view.buttons]


def draft_panel(ui: GameUi, prompt: int, scene: Scene) -> Panel:
    now = open_draft(scene.table, scene.user, scene.channel, prompt)
    view = ui.fights.draft(scene, now)
    heading = f"### Round {now.fight.round}: what do you do?"
    return Panel(
        [
            lines([heading, fit_lines(view.rows, _ROWS_LENGTH)]),
            lines(
                [
                    fit_lines(_threats(ui, scene, now), _THREATS_LENGTH),
                    view.note and small(view.note),
                ]
            ),
            _who_menu(now),
            _action_menu(now, view),
            _target_menu(ui, now, view),
            *(blank_menu(dial, ("act-dial", prompt)) for dial in view.dials),
            _buttons(now, view),
        ]
    )


def other_form(ui: GameUi, prompt: int, scene: Scene) -> Form:
    # It refuses now, rather than after the typing, if the moment has passed.
    open_draft(scene.table, scene.user, scene.channel, prompt)
    no_judge = "I can't judge a stunt, so this changes nothing. To attack or run, use the menu."
    footnote = no_judge * scene.table.is_bot_run
    return Form("Something else", ("act-other", prompt), ui.fights.other_boxes, footnote)
