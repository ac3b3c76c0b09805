"""One Bullet's fights, on the shared round of turns."""

from rules.core.choices import Blank, Choice
from rules.core.combat import lineup
from rules.core.hooks.turn_rules import TurnRules
from rules.core.marks import CharacterName
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.core.sides import opposes_party
from rules.core.table import Table
from rules.one_bullet import pools
from rules.one_bullet.combat import deeds, dials, hazards, legality, moving, offers, wounds
from rules.one_bullet.combat.wounds import DEFEND, TAKE_IT
from rules.one_bullet.fight import Firefight, Order, Position
from rules.one_bullet.sheet import HouseRules, Sheet, Soldier
from rules.one_bullet.stars import Roll


class InitiativeRolled(Event, stored="one_bullet.InitiativeRolled"):
    # The first to act comes first.
    rolls: tuple[tuple[CharacterName, Roll], ...]


def _set_up(play: Play[Sheet], fight: Firefight) -> None:
    fight.lay_out(play.table.settings(HouseRules).battlefield, lineup.members(play.table, fight))


def _begin_round(play: Play[Sheet], fight: Firefight) -> None:
    """Once a fight for each, and players win ties (O18)."""
    everyone = lineup.members(play.table, fight)
    rolled = {
        each.id: pools.task_pool(play.table, each, "reaction").roll(play.dice)
        for each in everyone
        if each.id not in fight.initiative
    }
    fight.initiative |= {each: roll.stars for each, roll in rolled.items()}
    everyone.sort(key=lambda each: (-fight.initiative[each.id], opposes_party(each)))
    fight.order = [each.id for each in everyone]
    if rolled:
        rolls = tuple((each.name, rolled[each.id]) for each in everyone if each.id in rolled)
        play.tell(InitiativeRolled(rolls=rolls))


def _pending(play: Play[Sheet], fight: Firefight) -> Question | None:
    # Newcomers are placed now, so that where they stand is stored.
    for person in lineup.members(play.table, fight):
        fight.position(person)
    if question := wounds.ask_defence(play, fight):
        return question
    down = [each for each in lineup.members(play.table, fight) if each.sheet.is_down]
    # Their deaths have been told, and "down" would misname them.
    dead = {each.name for each in down if each.sheet.out == "dead"}
    told = len(play.events)
    lineup.drop_the_fallen(play, fight)
    for each in down:
        fight.position(each).lying = True
    play.events[told:] = [
        each
        for each in play.events[told:]
        if not (isinstance(each, lineup.Fell) and each.name in dead)
    ]
    return None


def _leave(fight: Firefight, gone: int) -> None:
    fight.initiative.pop(gone, None)
    fight.hits = [hit for hit in fight.hits if hit.target != gone]
    if gone in fight.positions:
        fight.positions[gone] = Position(square=fight.positions[gone].square)


def _declares(table: Table[Sheet], fight: Firefight, person: Soldier) -> bool:
    position = fight.position(person)
    return not (position.stunned or position.gassed)


_DEFENCE_ORDERS = [
    Choice(TAKE_IT, "When I could defend: keep my Power"),
    Choice(DEFEND, "When I could defend: spend 1 Power"),
]

TURNS = TurnRules[Sheet, Firefight, Order](
    fight=Firefight,
    action=Order,
    offers=offers.offers,
    targets=offers.targets,
    check=legality.check,
    describe=dials.describe,
    perform=deeds.perform,
    begin_round=_begin_round,
    dials=dials.dials,
    footwork=moving.FOOTWORK,
    go=deeds.go,
    is_attack=offers.is_attack,
    sparing=offers.sparing,
    adapted=offers.adapted,
    set_up=_set_up,
    begin_turn=hazards.begin_turn,
    end_turn=hazards.end_turn,
    end_round=hazards.end_round,
    declares=_declares,
    leave=_leave,
    pending=_pending,
    answer=wounds.defend,
    awaits={DEFEND: "to defend or not"},
    orders=[Blank(DEFEND, "When I could defend", _DEFENCE_ORDERS)],
    defences={DEFEND: DEFEND},
)
