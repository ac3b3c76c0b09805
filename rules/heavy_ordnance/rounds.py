"""The round: declare, bid, act in order, and again. It stops whenever it needs a person."""

from rules.core import fights, prompts
from rules.core.fight import Prompt
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.heavy_ordnance import bidding, hero_pool, turns
from rules.heavy_ordnance.battle import Attempt, Battle, Combatant, Step, ThisRound, Turn
from rules.heavy_ordnance.declaring import declare
from rules.heavy_ordnance.sheet import Person, Sheet

AWAITS = {
    "declare": "to declare",
    "bid": "to bid or pass",
    "target": "to pick a new target",
    "block": "to block or not",
    "roll": "to roll",
    "dodge": "to dodge with hero dice or not",
    "bump": "to place the hit",
    "nod": "to allow the attack",
    "lull": "to end the fight or go on",
}
ALLOW, DENY, GO_ON, END = "allow", "deny", "go on", "end"


class RoundBegan(Event):
    round: int


class AttackDenied(Event):
    name: str


def join(battle: Battle, person: Person, surprised: bool) -> None:
    """Whoever comes after the declarations acts from the next round."""
    now = ThisRound()
    if surprised:
        now.sits_out = "surprised"
    elif battle.phase != "declare":
        now.sits_out = "just arrived"
    battle.combatants[person.id] = Combatant(now=now)


def leave(battle: Battle, character_id: int) -> None:
    del battle.combatants[character_id]
    battle.order = [each for each in battle.order if each != character_id]
    if battle.turn and battle.turn.actor == character_id:
        battle.turn = None


def _has_two_sides(play: Play[Sheet], battle: Battle) -> bool:
    return len({each.is_npc for each in fights.members(play.table, battle)}) == 2


def _declare(play: Play[Sheet], battle: Battle) -> Question | None:
    if not battle.members:
        return Question("lull", choices=(END,))
    states = {each: battle.now(each) for each in battle.members}
    if missing := tuple(each for each, now in states.items() if not (now.actions or now.sits_out)):
        return Question("declare", missing)
    bidding.open_bidding(play, battle)
    return None


def _close_bidding(play: Play[Sheet], battle: Battle) -> None:
    bidding.close_bidding(play, battle)
    hero_pool.open_claims(play, battle)


def _bid(play: Play[Sheet], battle: Battle) -> Question | None:
    if missing := bidding.awaited(battle):
        return Question("bid", missing)
    _close_bidding(play, battle)
    return None


def _act(play: Play[Sheet], battle: Battle) -> Question | None:
    if battle.turn:
        return turns.go_on(play, battle, battle.turn)
    if to_come := [each for each in battle.order if not battle.now(each).done]:
        attempts = [Attempt(action=action) for action in battle.now(to_come[0]).actions]
        battle.turn = Turn(actor=to_come[0], attempts=attempts)
    elif battle.brief:
        fights.finish(play, battle)
    else:
        _end_round(battle)
    return None


def _end_round(battle: Battle) -> None:
    """Unclaimed and unused hero dice lapse."""
    for combatant in battle.combatants.values():
        steps = tuple(action.step for action in combatant.now.actions)
        combatant.last_steps, combatant.now = steps or combatant.last_steps, ThisRound()
    battle.order, battle.hero_pool, battle.claimed_by, battle.phase = [], 0, "", "lull"


def _lull(play: Play[Sheet], battle: Battle) -> Question | None:
    if not battle.members:
        return Question("lull", choices=(END,))
    if battle.contested and not _has_two_sides(play, battle):
        return Question("lull", choices=(GO_ON, END))
    for combatant in battle.combatants.values():
        if combatant.now.sits_out == "just arrived":
            combatant.now.sits_out = None
    battle.round += 1
    battle.phase = "declare"
    play.tell(RoundBegan(round=battle.round))
    return None


def _nod(play: Play[Sheet], battle: Battle) -> Question | None:
    return Question("nod", choices=(ALLOW, DENY))


_PHASES = {"nod": _nod, "declare": _declare, "bid": _bid, "act": _act, "lull": _lull}


def advance(play: Play[Sheet], battle: Battle) -> None:
    while play.table.get(Battle, battle.id):
        battle.contested = battle.contested or _has_two_sides(play, battle)
        fights.drop_the_fallen(play, battle)
        if question := _PHASES[battle.phase](play, battle):
            prompts.ask(play.table, battle, question)
            return


def answer(play: Play[Sheet], battle: Battle, prompt: Prompt, choice: str) -> None:
    if battle.turn:
        turns.answer(play, battle, battle.turn, prompt, choice)
    elif choice == ALLOW:
        battle.phase = "act"
    elif choice == GO_ON:
        battle.contested = False
    else:
        fights.finish(play, battle)
        if choice == DENY:
            names = [play.table.character(each).name for each in battle.order]
            play.tell(AttackDenied(name=", ".join(names)))


def move_past(play: Play[Sheet], battle: Battle) -> None:
    if battle.phase == "bid":
        _close_bidding(play, battle)
    elif battle.prompt:
        declare(play, battle, {each: [Step(kind="wait")] for each in battle.prompt.who})
