"""The GM's last word on a combatant's round. Each change is announced."""

from typing import ClassVar, cast

from rules.core.combat import lineup
from rules.core.marks import CharacterName
from rules.core.model import Event, Value
from rules.core.play import Move, Play
from rules.heavy_ordnance.round.actions import prepare
from rules.heavy_ordnance.round.declaring import set_actions
from rules.heavy_ordnance.state.fight import Battle, PreparedAction, RuledStep
from rules.heavy_ordnance.state.items import FARTHEST
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.refusal import Refusal
from rules.text import within

LONGEST_REELING = 20
_RULINGS_KEPT = 12


class Ruling(Value):
    difficulty: int | None = None
    modifier: int | None = None
    yards: int | None = None
    blast: int | None = None
    place: int | None = None
    defend_only: int | None = None


class Overruled(Event, stored="heavy_ordnance.Overruled"):
    names: tuple[CharacterName, ...]
    ruling: Ruling


def _change_actions(
    play: Play[Sheet], battle: Battle, person: Person, changes: dict[str, int]
) -> None:
    now = battle.now(person.id)
    if now.rolled or now.done or not any(action.pool for action in now.actions):
        raise Refusal(
            f"{person.name} has no roll to come. Wait for a declaration, or /undo back to one."
        )

    ruled = (
        RuledStep.model_validate(
            each.step.model_dump(include={"kind", "what", "targets"}) | changes
        )
        for each in now.actions
    )
    now.rulings = (*now.rulings, *ruled)[-_RULINGS_KEPT:]

    def changed(action: PreparedAction) -> PreparedAction:
        return prepare(play.table, battle, person, action.step.model_copy(update=changes))

    if battle.turn and battle.turn.actor == person.id:
        for attempt in battle.turn.attempts:
            attempt.action = changed(attempt.action)
        now.actions = [attempt.action for attempt in battle.turn.attempts]
    elif battle.phase == "act":
        now.actions = list(map(changed, now.actions))
    else:
        set_actions(battle, person, list(map(changed, now.actions)))


def _reorder(battle: Battle, person: Person, place: int) -> None:
    if person.id not in battle.order or battle.now(person.id).done:
        raise Refusal(f"{person.name} has no turn to come. Places change once bidding has closed.")
    battle.order.remove(person.id)
    battle.order.insert(within(place, 1, len(battle.order) + 1, "A place") - 1, person.id)
    # A turn in which no die has been spent can still give way.
    turn = battle.turn
    if turn and not battle.now(turn.actor).rolled and not any(a.block for a in turn.attempts):
        battle.turn = None


def _set_reeling(battle: Battle, person: Person, rounds: int) -> None:
    """0 also frees them for this round, if there is still time to declare."""
    combatant = battle.combatants[person.id]
    combatant.reeling_for = within(rounds, 0, LONGEST_REELING, "Defend-only rounds")
    if not rounds and combatant.now.can_only_defend and battle.phase == "declare":
        combatant.now.can_only_defend = False
        set_actions(battle, person, [])


class Overrule(Move, stored="heavy_ordnance.Overrule"):
    gm_only: ClassVar[str] = "overrule the round"

    character: CharacterName
    ruling: Ruling

    def apply(self, play: Play[Sheet]) -> None:
        table, ruling = play.table, self.ruling
        waiting = [fight for fight in table.fights if fight.channel == play.actor.channel]
        brief = waiting[-1] if waiting and all(fight.brief for fight in waiting) else None
        battle = cast(Battle, brief or lineup.require_fight(table, play.actor.channel))
        if ruling == Ruling():
            raise Refusal("Say what to change, such as difficulty 8 or place 1.")
        people = lineup.acting_for(play, battle, self.character)
        changes = ruling.model_dump(include={"difficulty", "modifier", "yards"}, exclude_none=True)
        for index, person in enumerate(people):
            if changes:
                _change_actions(play, battle, person, changes)
            if ruling.blast is not None:
                battle.now(person.id).yards_from_blast = within(ruling.blast, 0, FARTHEST, "Yards")
            if ruling.place is not None:
                _reorder(battle, person, ruling.place + index)
            if ruling.defend_only is not None:
                _set_reeling(battle, person, ruling.defend_only)
        play.tell(Overruled(names=tuple(each.name for each in people), ruling=ruling))
