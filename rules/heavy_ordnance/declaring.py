"""Declaring actions (II.VI)."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, cast

from rules.core import fights, prompts, roster
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.heavy_ordnance import bidding
from rules.heavy_ordnance.actions import foes_of, prepare
from rules.heavy_ordnance.battle import ATTACKS, Action, Battle, Sealed, Step
from rules.heavy_ordnance.pool import MOST_DICE
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.names import exact_matches, find, matches
from rules.refusal import Refusal
from rules.text import within


class Declared(Event):
    names: tuple[str, ...]
    actions: tuple[Action, ...]


class SealedNoted(Event):
    answers: Sealed


def declaring_battle(table: Table[Sheet], channel: int) -> Battle:
    battle = cast(Battle, fights.require_fight(table, channel))
    if battle.phase != "declare":
        raise Refusal(
            f"It is too late to declare this round. {prompts.now_awaited(table, channel)}"
        )
    return battle


def set_actions(battle: Battle, person: Person, actions: Sequence[Action]) -> None:
    now = battle.now(person.id)
    pools = [action.pool for action in actions if action.pool]
    now.actions = list(actions)
    now.pool = min((pool.size for pool in pools), default=0)
    now.difficulty = max((pool.raw_difficulty for pool in pools), default=0)


def _seal(battle: Battle, person: Person, sealed: Sealed) -> None:
    now = battle.now(person.id)
    if sealed.bid or sealed.rush:
        bidding.check_bid(person.name, now, sealed.bid or 0, sealed.rush)
    within(sealed.block or 0, 0, now.pool, f"{person.name}'s block")
    if sealed.claim is not None:
        within(sealed.claim, 1, MOST_DICE, "The hero pool to claim at")
        if not person.sheet.hero_points:
            raise Refusal(f"{person.name} has no Hero Point to claim with. Leave out claim.")
    now.sealed = sealed


def declare(
    play: Play[Sheet],
    battle: Battle,
    plans: Mapping[int, Sequence[Step]],
    sealed: Sealed | None = None,
) -> None:
    """Those who do the same thing are announced together."""
    alike: dict[tuple[Action, ...], list[str]] = {}
    for character_id, steps in plans.items():
        person = play.table.character(character_id)
        if reason := battle.now(person.id).sits_out:
            raise Refusal(f"{person.name} sits this round out ({reason}). Declare next round.")
        actions = tuple(prepare(play.table, battle, person, step) for step in steps)
        set_actions(battle, person, actions)
        _seal(battle, person, sealed or Sealed())
        alike.setdefault(actions, []).append(person.name)
    play.events += [Declared(names=tuple(names), actions=done) for done, names in alike.items()]


def spread_targets(
    table: Table[Sheet], battle: Battle, plans: Mapping[int, Sequence[Step]]
) -> dict[int, tuple[Step, ...]]:
    """Deal the attacks out among each attacker's foes in turn."""
    dealt, spread = 0, {}
    for character_id, steps in plans.items():
        foes = foes_of(table, battle, table.character(character_id))
        aimed = list(steps)
        for index, step in enumerate(steps):
            if step.kind in ATTACKS and foes:
                aimed[index] = step.model_copy(update={"target": foes[dealt % len(foes)].id})
                dealt += 1
        spread[character_id] = tuple(aimed)
    return spread


SPREAD_TARGETS = "Spread targets"


class Declare(Move):
    sealed: ClassVar[bool] = True

    step: Step
    target: str = ""
    character: str = ""
    answers: Sealed = Sealed()

    def apply(self, play: Play[Sheet]) -> None:
        if fights.fight_in(play.table, play.actor.channel):
            self._in_a_fight(play)
        else:
            self._outside_a_fight(play)

    def _aimed_at(self, table: Table[Sheet], user: int, likely: Sequence[Person]) -> Person:
        """Half a name means someone in the fight, if it can."""
        everyone = roster.by_name(roster.visible(table, user))
        present = roster.by_name(likely)
        known = exact_matches(self.target, everyone) or not matches(self.target, present)
        return find(self.target, everyone if known else present, "target")

    def _in_a_fight(self, play: Play[Sheet]) -> None:
        table, step = play.table, self.step
        battle = declaring_battle(table, play.actor.channel)
        people = fights.acting_for(play, battle, self.character)
        people = [each for each in people if not battle.now(each.id).sits_out] or people
        spread = self.target == SPREAD_TARGETS
        if self.target and not spread:
            target = self._aimed_at(table, play.actor.user, fights.members(table, battle))
            fights.require_member(table, battle, target)
            step = step.model_copy(update={"target": target.id})
        plans = {each.id: (step,) for each in people}
        declare(
            play, battle, spread_targets(table, battle, plans) if spread else plans, self.answers
        )
        if self.answers != Sealed():
            play.whisper(SealedNoted(answers=self.answers))

    def _outside_a_fight(self, play: Play[Sheet]) -> None:
        """One action, with no bidding. A player's attack awaits the GM's nod."""
        table, user, step = play.table, play.actor.user, self.step
        if step.kind in ("dodge", "wait") or self.answers != Sealed():
            raise Refusal("That needs a fight. The GM starts one with /combat start.")
        people = (
            [roster.find_own(table, user, "")]
            if not self.character
            else roster.find_controlled(table, user, self.character)
        )
        people = [each for each in people if not table.game.fights.is_down(table, each)] or people
        for earlier in table.fights:
            if (
                isinstance(earlier, Battle)
                and earlier.phase == "nod"
                and people[0].id in earlier.order
            ):
                table.drop(earlier)
        battle = table.put(Battle(id=table.new_id(), channel=play.actor.channel, brief=True))
        for person in people:
            fights.enlist(play, battle, person, surprised=False)
        if self.target:
            target = self._aimed_at(table, user, [])
            if target not in people:
                fights.enlist(play, battle, target, surprised=True)
            step = step.model_copy(update={"target": target.id})
        declare(play, battle, {each.id: (step,) for each in people})
        battle.order = [each.id for each in people]
        battle.phase = "nod" if self.target and not play.by_gm else "act"
