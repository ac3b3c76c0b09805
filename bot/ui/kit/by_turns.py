"""The `FightUi` of any game whose fights are run by turns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bot.app.scene import Scene
from bot.ui.kit.game_ui import Asked, DraftView, FightUi, Progress
from bot.ui.kit.menus import MAP
from bot.ui.kit.text import bold, dotted, effect_words, escape, lines, ordinal, small
from bot.ui.kit.widgets import MENU_OPTIONS, Button, Field, Option
from rules.core.choices import Blank
from rules.core.fight import Prompt
from rules.core.hooks.turn_rules import Offer
from rules.core.maps.routes import STAY
from rules.core.sides import side_of
from rules.core.turn_state import CLOSE_IN, READY, WAIT, Action
from rules.core.turns import choosing
from rules.core.turns.choosing import Person, Turns
from rules.core.turns.drafts import TurnDrafting
from rules.core.turns.footwork import steps_of
from rules.core.turns.survey import survey_of
from rules.geometry.paths import STRAIGHT, cost_of
from rules.refusal import Refusal
from rules.text import counted

_OTHER_BOXES = (
    Field("what", "What do you do?", example="kick the door shut"),
    Field("roll", "A roll for it", "From your sheet, as in /roll", required=False),
)


def _places(fight: Turns) -> dict[int, str]:
    return {each: ordinal(place) for place, each in enumerate(fight.order, start=1)}


def _progress(fight: Turns, character: int) -> Progress:
    return Progress(ready=character in fight.declared or character in fight.done)


def _declared(scene: Scene, fight: Turns, person: Person) -> list[tuple[list[int], str]]:
    if (action := fight.declared.get(person.id)) is None:
        return []
    return [([action.target], escape(choosing.describe(scene.table, fight, person, action)))]


def _is(offer: Offer[Any], action: Action) -> bool:
    """Whether the action has all that the offer spells out."""
    fields = offer.action.model_fields_set | {"kind"}
    return all(getattr(offer.action, name) == getattr(action, name) for name in fields)


def _could_reach_anyone(now: TurnDrafting, action: Action) -> bool:
    """With the move that is chosen, or with the one that it needs."""
    return any(
        choosing.has_anyone_in_reach(now.table, now.fight, each, action.heading(goal))
        for each in now.focused
        for goal in dict.fromkeys(("", now.actions[each.id].goal))
    )


def _shared_actions(now: TurnDrafting) -> list[Option]:
    """Only what all of them can do."""
    first, *others = (
        {offer.key: offer for offer in choosing.offers(now.table, now.fight, each)}
        for each in now.focused
    )
    shared = [offer for key, offer in first.items() if all(key in each for each in others)]
    taken = [o for o in shared if all(_is(o, now.actions[each.id]) for each in now.focused)]
    closest = max(taken, key=lambda offer: len(offer.action.model_fields_set), default=None)
    open_ = (each for each in shared if each is closest or _could_reach_anyone(now, each.action))
    return [Option(offer.label, offer.key, offer.hint, offer is closest) for offer in open_]


def _has_nothing_to_do(now: TurnDrafting, person: Person) -> bool:
    is_waiting = now.actions[person.id].kind in (WAIT, *READY)
    return is_waiting and not choosing.rules_of(now.table).offers(now.table, now.fight, person)


def _shared_dials(now: TurnDrafting) -> list[Blank]:
    """Those that all of them have. One on which they differ shows no choice."""
    first, *others = ({dial.key: dial for dial in now.dials(each)} for each in now.focused)
    return [
        dial if all(each[key].value == dial.value for each in others) else replace(dial, value="")
        for key, dial in first.items()
        if all(key in each for each in others)
    ]


def _whereabouts(now: TurnDrafting, person: Person, action: Action) -> str:
    """Of its target, from where the move would end."""
    survey, target = survey_of(now.table, now.fight), action.target
    if survey is None or target is None or target == person.id:
        return ""
    if not all(survey.may_locate(now.draft.user, e) for e in (person, now.table.character(target))):
        return "out of sight"
    steps = steps_of(now.table, now.fight, person, action)
    way = (steps and steps.to_the_deed()) or survey.staying(person)
    seen = survey.measure(way.end, survey.at(target))
    far = counted(round(seen.yards), "yard") + " after moving" * (len(way.path) > 1)
    cover = f"{seen.cover.cover} cover" if seen.cover else "no cover"
    return dotted([far, cover if seen.is_clear else "behind a wall"])


def _move_words(now: TurnDrafting, person: Person) -> str:
    """A player learns nothing by it of ground that the party can't see."""
    if (steps := now.steps(person)) is None or steps.action.kind == CLOSE_IN:
        return ""
    survey, way = steps.map, steps.way()
    if side_of(person) == "ally" and not all(map(survey.party_sees, way.path)):
        return "👣 You go as far as you can, onto ground that is out of sight."
    if len(way.path) == 1:
        is_stuck = steps.goal not in ("", STAY) and not way.arrives
        return "👣 You can get no nearer." * is_stuck
    yards = counted(round(cost_of(way.path) / STRAIGHT * survey.floor.yards), "yard")
    more = ", which is as far as this turn goes" * (not way.arrives)
    return f"👣 {yards}, to {escape(survey.words_for(way.end))}{more}."


@dataclass(frozen=True)
class TurnUi:
    """What the game adds. The `Any`s are its own fight, character and action, in that order."""

    # Markdown under an action in the draft: its factors and chances.
    preview: Callable[[Scene, Any, Any, Any], str] = lambda *_: ""
    # On a map, for the Target menu: "56% to hit". It is asked only of an action that can be done.
    chance: Callable[[Scene, Any, Any, Any], str] = lambda *_: ""
    # Markdown under the card's heading, and in small print under a combatant.
    situation: Callable[[Any], str] = lambda fight: ""
    details: Callable[[Scene, Any, Any], str] = lambda *_: ""
    # As in `FightUi`.
    questions: Mapping[str, Callable[[Scene, Any, Prompt], Asked]] = field(default_factory=dict)
    standing_buttons: Callable[[Any], list[Button]] = lambda fight: []

    def _heading(self, fight: Turns) -> str:
        stage = " · Declare" if fight.stage == "declare" else ""
        return lines([f"### ⚔️ Round {fight.round}{stage}", self.situation(fight)])

    def _details(self, scene: Scene, fight: Turns, person: Person) -> str:
        doing = [words for _, words in _declared(scene, fight, person)]
        return dotted(
            [*doing, self.details(scene, fight, person), *map(effect_words, person.effects)]
        )

    def _row(self, scene: Scene, now: TurnDrafting, person: Person) -> str:
        table, fight, action = now.table, now.fight, now.actions[person.id]
        words = choosing.describe(table, fight, person, action, scene.user)
        doing = f"{bold(person.name)}: {escape(words)}"
        try:
            warning = choosing.check_choice(table, fight, person, action)
        except Refusal as refusal:
            return f"{doing}\n⛔ {escape(str(refusal))}"
        details = []
        if now.focused == [person]:
            details = [_move_words(now, person)]
            if not choosing.is_common(action):
                where = _whereabouts(now, person, action)
                details += [where and small(where), self.preview(scene, fight, person, action)]
        return lines([doing, *details, warning and f"⚠️ {escape(warning)}"])

    def _target_hints(self, scene: Scene, now: TurnDrafting) -> dict[int, str]:
        """A group has no one distance."""
        if not now.fight.board or len(now.focused) > 1:
            return {}
        person, hints = now.focused[0], {}
        for target in now.targets()[:MENU_OPTIONS]:
            action = now.actions[person.id].at(target)
            is_possible = choosing.is_possible(now.table, now.fight, person, action)
            chance = self.chance(scene, now.fight, person, action) if is_possible else ""
            hints[target] = dotted([_whereabouts(now, person, action), chance])
        return hints

    def _draft(self, scene: Scene, now: TurnDrafting) -> DraftView:
        return DraftView(
            rows=[self._row(scene, now, person) for person in now.people],
            actions=_shared_actions(now),
            dials=[*filter(None, [now.move_menu()]), *_shared_dials(now)],
            target_hints=self._target_hints(scene, now),
            plays_now=now.fight.stage == "act",
            wants_words=all(_has_nothing_to_do(now, each) for each in now.focused),
            buttons=[MAP] * bool(now.fight.board),
        )

    def fight_ui(self) -> FightUi:
        return FightUi(
            heading=self._heading,
            places=_places,
            progress=_progress,
            details=self._details,
            draft=self._draft,
            declared=_declared,
            other_boxes=_OTHER_BOXES,
            questions=self.questions,
            standing_buttons=self.standing_buttons,
        )
