"""The damage table, being knocked down, and the GM's own damage."""

from typing import cast, get_args

from rules.chain_reaction.fight import Skirmish
from rules.chain_reaction.sheet import Figure, Sheet, State, rep_of
from rules.chain_reaction.stand_ins import Reading, chart
from rules.core.combat import lineup
from rules.core.marks import CharacterName
from rules.core.model import Event
from rules.core.play import Play

_STATES: tuple[State, ...] = get_args(State)
KNOCKED_DOWN = "knocked down"
_MILDEST_FIRST = (*_STATES[:2], KNOCKED_DOWN, *_STATES[2:])


class Wounded(Event, stored="chain_reaction.Wounded"):
    name: CharacterName
    faces: tuple[int, ...]
    # In melee, the winning margin.
    impact: int
    in_melee: bool
    # Whether armour or a shield took a point from the Impact.
    lowered: bool
    recovery: Reading | None
    state: State
    stand_in: bool
    npc: bool = True


class StateSet(Event, stored="chain_reaction.StateSet"):
    name: CharacterName
    state: State


def damage_row(face: int, impact: int) -> str:
    if face == 1:
        return "a 1" if impact else "a 1 at Impact 0"
    return "up to Impact" if face <= impact else "above Impact"


def _worsen(sheet: Sheet, state: State) -> None:
    sheet.state = max(sheet.state, state, key=_STATES.index)


def wound(
    play: Play[Sheet],
    target: Figure,
    hits: int,
    impact: int,
    *,
    lowered: bool = False,
    in_melee: bool = False,
) -> None:
    """The worst of the hits counts."""
    damage, impact = chart(play.table, "Damage"), max(impact - lowered, 0)
    faces = tuple(play.dice.roll(6) for _ in range(hits))
    rows = [damage_row(face, impact) for face in faces]
    result, recovery = max((damage[row] for row in rows), key=_MILDEST_FIRST.index), None
    if result == KNOCKED_DOWN:
        recovery = chart(play.table, "Recovery").test(play.dice, rep_of(target))
        result = recovery.result
    _worsen(target.sheet, cast(State, result))
    play.tell(
        Wounded(
            name=target.name,
            faces=faces,
            impact=impact,
            in_melee=in_melee,
            lowered=lowered,
            recovery=recovery,
            state=target.sheet.state,
            stand_in=damage.is_stand_in(*rows),
            npc=target.is_npc,
        )
    )


def hurt(play: Play[Sheet], target: Figure, amount: int, location: str) -> None:
    """1 stuns, 2 puts out of the fight, more kills, and any healing puts all right (R41)."""
    if amount > 0:
        _worsen(target.sheet, _STATES[min(amount, len(_STATES) - 1)])
    else:
        target.sheet.state = "unhurt"
        if isinstance(fight := lineup.fight_of(play.table, target), Skirmish):
            fight.stance(target.id).posture = "standing"
    play.tell(StateSet(name=target.name, state=target.sheet.state))
