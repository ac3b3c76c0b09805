"""Declaring actions (II.VI)."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rules.core import prompts, roster
from rules.core.combat import lineup, pace
from rules.core.maps.field import board_in
from rules.core.marks import CharacterName, MixedText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.rolls.macros import MoveWithRolls, could_be_a_name, require_game_roll
from rules.core.sides import side_of
from rules.core.table import Table
from rules.heavy_ordnance.attacks.battlefield import terrain_of
from rules.heavy_ordnance.bidding import bids
from rules.heavy_ordnance.rolling.terms import looks_like_a_roll
from rules.heavy_ordnance.round import stunts
from rules.heavy_ordnance.round.actions import MOST_ACTIONS, prepare_all
from rules.heavy_ordnance.round.choosing import Steps, spread_targets
from rules.heavy_ordnance.state.fight import (
    ATTACKS,
    RANGED,
    Battle,
    PreparedAction,
    Sealed,
    Step,
    ThisRound,
    require_battle,
)
from rules.heavy_ordnance.state.pool import MOST_DICE
from rules.heavy_ordnance.state.rulebook import rulebook
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.heavy_ordnance.tasks.progress import named_exactly
from rules.names import exact_matches, find, fold, matches
from rules.notation.notes import inline_roll, note_apart
from rules.notation.typed import INLINE_ROLL
from rules.refusal import Refusal
from rules.text import one_line, quoted, within


class Declared(Event, stored="heavy_ordnance.Declared"):
    names: tuple[CharacterName, ...]
    actions: tuple[PreparedAction, ...]


class RulingSetAside(Event, stored="heavy_ordnance.RulingSetAside"):
    names: tuple[CharacterName, ...]


class SealedNoted(Event, stored="heavy_ordnance.SealedNoted"):
    answers: Sealed


def declaring_battle(table: Table[Sheet], channel: int) -> Battle:
    battle = require_battle(table, channel)
    if battle.phase != "declare":
        raise Refusal(
            f"It is too late to declare this round. {prompts.now_awaited(table, channel)}"
        )
    return battle


def set_actions(battle: Battle, person: Person, actions: Sequence[PreparedAction]) -> None:
    take_actions(battle.now(person.id), actions)


def take_actions(now: ThisRound, actions: Sequence[PreparedAction]) -> None:
    pools = [action.pool for action in actions if action.pool]
    now.actions = list(actions)
    now.pool = min((pool.size for pool in pools), default=0)
    rolled = [action.bullets or action.pool for action in actions]
    now.difficulty = max((pool.raw_difficulty for pool in rolled if pool), default=0)


def check_sealed(person: Person, now: ThisRound, sealed: Sealed) -> None:
    if sealed.bid or sealed.rush:
        bids.check_bid(person.name, now, sealed.bid or 0, sealed.rush)
    within(sealed.block or 0, 0, now.pool, f"{person.name}'s block")
    if sealed.claim:
        within(sealed.claim, 1, MOST_DICE, "The hero pool to claim at")
        if not person.sheet.hero_points:
            raise Refusal(f"{person.name} has no Hero Point to claim with. Leave out claim.")


def _unruled(now: ThisRound, step: Step) -> Step:
    """A ruling is for this round, so "Same as last round" must not repeat it."""
    usual = {key: Step.model_fields[key].default for key in now.ruled_on(step)}
    return step.model_copy(update=usual) if usual else step


def declare(play: Play[Sheet], battle: Battle, plans: Mapping[int, Sequence[Step]]) -> None:
    """Those who do the same are announced together. Earlier sealed answers stay."""
    alike: dict[tuple[PreparedAction, ...], list[str]] = {}
    escaped, terrain = [], terrain_of(play.table, battle)
    for character_id, steps in plans.items():
        person = play.table.character(character_id)
        if reason := battle.now(person.id).sits_out:
            raise Refusal(f"{person.name} sits this round out ({reason}). Declare next round.")
        actions = prepare_all(play.table, battle, person, steps)
        if (now := battle.now(person.id)).sets_aside_a_ruling(actions):
            escaped.append(person.name)
        set_actions(battle, person, actions)
        now.more_to_come = False
        now.as_declared = tuple(_unruled(now, action.step) for action in actions)
        shown = tuple(terrain.shown(person, action) for action in actions)
        alike.setdefault(shown, []).append(person.name)
    play.events += [Declared(names=tuple(names), actions=done) for done, names in alike.items()]
    if escaped:
        play.tell(RulingSetAside(names=tuple(escaped)))


def with_macro_text(play: Play[Sheet], move: MoveWithRolls, person: Person, step: Step) -> Step:
    """A step that names a macro takes its text. A task's name comes before a macro's."""
    table = play.table
    if step.kind != "other" or named_exactly(table, play.actor.channel, step.what):
        return step
    stunt = inline_roll(step.what)
    name = stunt.roll if stunt else step.what
    # Words too long for a roll have their own refusal, as an action.
    if not could_be_a_name(name) or not (request := move.request_for(table, name)).macro:
        return step
    require_game_roll(table, request, "agility+climb vs 6")
    book = rulebook(table)
    if not (
        looks_like_a_roll(book, request.what, person)
        or stunts.described(book, request.what, person)
    ):
        raise Refusal(
            f"The macro {quoted(request.macro)} holds {quoted(request.what)}, which reads as words "
            "and not as a roll. Save it with its terms in full, such as agility+climb vs 6."
        )
    what = request.what
    if stunt:
        what = stunts.written(note_apart(what, bare=True).roll, stunt.note)
    return step.model_copy(update={"what": what})


SPREAD_TARGETS = "Spread targets"


class Declare(MoveWithRolls, stored="heavy_ordnance.Declare"):
    sealed: ClassVar[bool] = True

    step: Step
    target: CharacterName = ""
    character: CharacterName = ""
    answers: Sealed = Sealed()
    # Another action will follow, to split the pool with.
    more: bool = False
    # On a map, where to take a one-square step, as typed.
    toward: MixedText = ""

    @property
    def rolls(self) -> list[str]:
        what = self.step.what
        inline = [one_line(each) for each in INLINE_ROLL.findall(what)[:1]]
        return [what, *inline] if self.step.kind == "other" else []

    def apply(self, play: Play[Sheet]) -> None:
        if lineup.fight_in(play.table, play.actor.channel):
            self._in_a_fight(play)
        else:
            self._outside_a_fight(play)

    def _targets(self, table: Table[Sheet], user: int, likely: Sequence[Person]) -> list[Person]:
        """Half a name, or a group's, means those in the fight if it can."""
        seen = roster.visible(table, user)
        in_sight = {each.id for each in seen}
        likely = [each for each in likely if each.id in in_sight]
        if self.step.kind == "spray":
            meant = roster.acting_openly(roster.find_several(self.target, seen))
            return [each for each in meant if each in likely] or meant
        if fold(self.target) in ("me", "myself") and not roster.is_taken(table, self.target):
            return [roster.find_own(table, user, self.character)]
        everyone, present = roster.by_name(seen), roster.by_name(likely)
        known = exact_matches(self.target, everyone) or not matches(self.target, present)
        return [find(self.target, everyone if known else present, "target")]

    def _plans(
        self, play: Play[Sheet], battle: Battle, people: list[Person], step: Step
    ) -> dict[int, Steps]:
        step = terrain_of(play.table, battle).directed(play.actor.user, step, self.toward)
        return {each.id: (with_macro_text(play, self, each, step),) for each in people}

    def _answer_privately(self, play: Play[Sheet], battle: Battle, people: list[Person]) -> None:
        """A public reply would show the command's options, and so where a foe is going."""
        step, first = self.step, people[0]
        is_telling = self.toward or step.kind == "move" or step.yards is not None or step.arc
        if battle.on_map and is_telling and any(side_of(each) != "ally" for each in people):
            names, actions = tuple(each.name for each in people), battle.now(first.id).actions
            play.whisper(Declared(names=names, actions=tuple(actions)))

    def _in_a_fight(self, play: Play[Sheet]) -> None:
        table, step = play.table, self.step
        battle = declaring_battle(table, play.actor.channel)
        people = lineup.acting_for(play, battle, self.character)
        people = [each for each in people if battle.now(each.id).is_free] or people
        people = lineup.without_bystanders(people)
        if self.target and self.target != SPREAD_TARGETS:
            targets = self._targets(table, play.actor.user, lineup.members(table, battle))
            for target in targets:
                lineup.require_member(table, battle, target)
            step = step.at(*(target.id for target in targets))
        plans = self._plans(play, battle, people, step)
        if self.target == SPREAD_TARGETS:
            plans = spread_targets(table, battle, plans)
        answers = dict.fromkeys(plans, self.answers)
        for each in plans:
            if (now := battle.now(each)).more_to_come:
                plans[each] = (*(action.step for action in now.actions), *plans[each])
                answers[each] = now.sealed if self.answers == Sealed() else self.answers
        declare(play, battle, plans)
        for person in people:
            check_sealed(person, battle.now(person.id), answers[person.id])
            battle.now(person.id).sealed = answers[person.id]
        self._answer_privately(play, battle, people)
        if self.more:
            self._await_more(play, battle, people)
        # At the post pace always, so that a private reply doesn't give away that there is a bid.
        if self.answers != Sealed() or pace.is_post(table, battle):
            play.whisper(SealedNoted(answers=self.answers))

    def _await_more(self, play: Play[Sheet], battle: Battle, people: list[Person]) -> None:
        for now in (battle.now(each.id) for each in people):
            last = now.actions[-1]
            if last.bullets or not last.pool or len(now.actions) >= MOST_ACTIONS:
                raise Refusal("No further action can share that pool. Leave out more.")
            now.more_to_come = True

    def _outside_a_fight(self, play: Play[Sheet]) -> None:
        """One action, with no bidding. A player's attack awaits the GM's nod."""
        table, user, step = play.table, play.actor.user, self.step
        if step.kind in ("dodge", "move", "wait") or self.more or self.answers != Sealed():
            raise Refusal("That needs a fight. The GM starts one with /combat start.")
        people = roster.acting_openly(roster.find_own_or_several(table, user, self.character))
        people = [each for each in people if not table.game.fights.is_down(table, each)] or people
        people = lineup.without_bystanders(people)
        for earlier in table.all(Battle):
            if earlier.phase == "nod" and people[0].id in earlier.order:
                table.drop(earlier)
        battle = table.put(Battle(id=table.new_id(), channel=play.actor.channel, brief=True))
        lineup.reveal(play, people)
        for person in people:
            lineup.enlist(play, battle, person, surprised=False)
        targets = self._targets(table, user, lineup.could_join(table)) if self.target else []
        for target in targets:
            if target not in people:
                lineup.enlist(play, battle, target, surprised=True)
        step = step.at(*(target.id for target in targets))
        battle.move_to(board_in(table, battle.channel))
        terrain = terrain_of(table, battle)
        terrain.take_in(play, has_spread=False)
        plans = self._plans(play, battle, people, step)
        if battle.on_map and step.kind in RANGED:
            action = prepare_all(table, battle, people[0], plans[people[0].id])[0]
            terrain.take_in(play, has_spread=action.arm.is_heavy or step.kind == "spray")
        declare(play, battle, plans)
        self._answer_privately(play, battle, people)
        battle.order = [each.id for each in people]
        battle.phase = "nod" if step.kind in ATTACKS and not play.by_gm else "act"
        if battle.phase == "act":
            # The result follows at once, and says the same.
            play.events.clear()
