"""The round: declare, bid, act in order, and again. It stops whenever it needs a person."""

from collections.abc import Iterable, Sequence

from rules.core import prompts
from rules.core.combat import lineup, pace, standing_orders
from rules.core.fight import END, GO_ON, LULL, Prompt
from rules.core.hooks.truce import call_off
from rules.core.maps.field import board_in
from rules.core.marks import CharacterName, UserId
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.core.sides import are_two_sides, is_bystander
from rules.core.table import Table
from rules.core.tactics import let_the_timid_run
from rules.heavy_ordnance.attacks import blasts
from rules.heavy_ordnance.bidding import bids, hero_pool, initiative
from rules.heavy_ordnance.harm import bleeding
from rules.heavy_ordnance.round import choosing, tactics, truce, turn
from rules.heavy_ordnance.round.actions import foes_of, prepare, under_penalties
from rules.heavy_ordnance.round.declaring import declare, set_actions
from rules.heavy_ordnance.round.standing_orders import (
    attackers,
    bid_for_the_bot,
    fill_in_sealed,
    steps,
)
from rules.heavy_ordnance.state.fight import Attempt, Battle, Combatant, Step, ThisRound, Turn
from rules.heavy_ordnance.state.sheet import Person, Sheet

OWN_AWAITS = {
    "bid": "to bid or pass",
    "block": "to block or not",
    "roll": "to roll",
    "share": "to share out the dice",
    "chain": "to place the Fortune chain",
    "dodge": "to dodge with hero dice or not",
    "bump": "to place the hit",
    "nod": "to allow the attack",
}
ALLOW, DENY = "allow", "deny"


class RoundBegan(Event, stored="heavy_ordnance.RoundBegan"):
    round: int
    defending: tuple[CharacterName, ...] = ()
    # Players' characters who will die without first aid.
    in_danger: tuple[CharacterName, ...] = ()


class AttackComing(Event, stored="heavy_ordnance.AttackComing"):
    name: CharacterName
    user: UserId
    by: tuple[CharacterName, ...]


class AttackDenied(Event, stored="heavy_ordnance.AttackDenied"):
    name: CharacterName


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


call_off.register(Battle, truce.call_off)


def _awake(play: Play[Sheet], battle: Battle) -> list[Person]:
    """Of those who take part."""
    everyone = lineup.members(play.table, battle)
    return [each for each in everyone if not (each.sheet.out_cold or is_bystander(each))]


def _taking_part(table: Table[Sheet], who: Iterable[int]) -> list[int]:
    """A bystander is never waited for."""
    return [each for each in who if not is_bystander(table.character(each))]


def _is_out_cold(table: Table[Sheet], person: Person) -> bool:
    return person.sheet.out_cold


def _mind_the_unconscious(play: Play[Sheet], battle: Battle) -> None:
    """They stay in the fight, where they can bleed and be treated."""
    for each, out_cold in play.table.glance(battle.members, _is_out_cold).items():
        now = battle.now(each)
        if out_cold and battle.phase != "act":
            reeling = now.can_only_defend
            battle.combatants[each].now = ThisRound(sits_out="out cold", can_only_defend=reeling)
        elif out_cold:
            now.sits_out, now.dodge_successes = "out cold", 0
        elif now.sits_out == "out cold" and battle.phase in ("declare", "lull"):
            now.sits_out = None


def _has_two_sides(play: Play[Sheet], battle: Battle) -> bool:
    return are_two_sides(_awake(play, battle))


def _refresh_pools(play: Play[Sheet], battle: Battle) -> None:
    """Until bidding closes, a wound or an effect changes what there is to bid."""
    for person in lineup.members(play.table, battle):
        now = battle.now(person.id)
        set_actions(battle, person, [under_penalties(person, action) for action in now.actions])
        bids.withdraw_if_unaffordable(now)


def declarers(table: Table[Sheet], battle: Battle) -> list[Person]:
    """With the reeling, whose draft at the `post` pace takes their sealed answers."""
    able = (each for each in battle.members if not battle.now(each).sits_out)
    return list(map(table.character, _taking_part(table, able)))


def _declare_for_bystanders(play: Play[Sheet], battle: Battle, undeclared: Sequence[int]) -> None:
    """Doing nothing is no news, and takes no place in the order."""
    for person in map(play.table.character, undeclared):
        if is_bystander(person) and not battle.now(person.id).actions:
            plan = steps(play.table, battle, person, 0)
            if plan != (choosing.WAIT,):
                declare(play, battle, {person.id: plan})


def _warn_the_reeling(play: Play[Sheet], battle: Battle) -> None:
    """By post they are not awaited, so they would not hear that there is something to block."""
    if battle.resolving or not pace.is_post(play.table, battle):
        return
    if play.table.house_rules.resolver != "GM" and not any(
        battle.now(each.id).is_free and not each.is_npc for each in _awake(play, battle)
    ):
        # With no player to wait for, the round is played before they could answer.
        return
    for each in battle.members:
        now = battle.now(each)
        if now.can_only_defend and not (now.sits_out or now.warned):
            person, by = play.table.character(each), attackers(play.table, battle, each)
            if by and not person.is_npc:
                now.warned = True
                user, names = play.table.controller(person), bids.names_of(play.table, by)
                play.tell(AttackComing(name=person.name, user=user, by=names))


def _declare(play: Play[Sheet], battle: Battle) -> Question | None:
    if not battle.members:
        return Question(LULL, choices=(END,))
    able = {each: now for each in battle.members if not (now := battle.now(each)).sits_out}
    for each, now in able.items():
        if now.can_only_defend and not now.actions:  # R33
            person = play.table.character(each)
            dodge = tactics.under_cover(play.table, battle, person, Step(kind="dodge"))
            set_actions(battle, person, [prepare(play.table, battle, person, dodge)])
    _refresh_pools(play, battle)
    missing = [each for each, now in able.items() if now.more_to_come or not now.actions]
    _warn_the_reeling(play, battle)
    if question := pace.declaring(play.table, battle, _taking_part(play.table, missing)):
        return question
    _declare_for_bystanders(play, battle, missing)
    if battle.resolving:
        fill_in_sealed(play.table, battle, battle.members)
    bid_for_the_bot(play.table, battle)
    bids.open_bidding(play, battle)
    if battle.resolving:
        _close_bidding(play, battle)
    return None


def _close_bidding(play: Play[Sheet], battle: Battle) -> None:
    initiative.close_bidding(play, battle)
    hero_pool.open_claims(play, battle)


def _has_nothing_to_bid_for(table: Table[Sheet], battle: Battle, character: int) -> bool:
    """The bot as GM keeps things moving: it asks no player who is ahead of every foe."""
    if not table.is_bot_run or battle.sealed_bids or (person := table.character(character)).is_npc:
        return False
    foes = [now for each in foes_of(table, battle, person) if (now := battle.now(each.id)).pool]
    return bids.goes_before(battle.now(character), battle.now(character).bid, foes)


def _bid(play: Play[Sheet], battle: Battle) -> Question | None:
    _refresh_pools(play, battle)
    awaited = _taking_part(play.table, bids.awaited(battle))
    if missing := [e for e in awaited if not _has_nothing_to_bid_for(play.table, battle, e)]:
        return Question("bid", tuple(missing))
    _close_bidding(play, battle)
    return None


def _act(play: Play[Sheet], battle: Battle) -> Question | None:
    play.rolls_for(play.table.character(battle.turn.actor) if battle.turn else None)
    if battle.turn:
        return turn.go_on(play, battle, battle.turn)
    to_come = [each for each in battle.order if not battle.now(each).done]
    if (to_come or battle.fuses) and (question := pace.interval(play, battle)):
        return question
    if to_come:
        attempts = [Attempt(action=action) for action in battle.now(to_come[0]).actions]
        battle.turn = Turn(actor=to_come[0], attempts=attempts)
    elif battle.fuses:
        blasts.set_off_fuses(play, battle)
    elif battle.brief:
        lineup.finish(play, battle)
    else:
        _upkeep(play, battle)
    return None


def _upkeep(play: Play[Sheet], battle: Battle) -> None:
    """Clocks and effects move on. Unclaimed and unused hero dice lapse."""
    for person in lineup.members(play.table, battle):
        bleeding.pass_round(play, person)
        combatant = battle.combatants[person.id]
        if combatant.now.as_declared and not combatant.now.can_only_defend:
            combatant.last_steps = combatant.now.as_declared
        combatant.now = ThisRound()
    battle.order, battle.hero_pool, battle.claimed_by, battle.phase = [], 0, "", "lull"
    battle.resolving = False
    let_the_timid_run(play, battle)


def _begin_round(play: Play[Sheet], battle: Battle) -> None:
    battle.round, battle.phase, battle.told_to_go_on = battle.round + 1, "declare", False
    defending = []
    for person in lineup.members(play.table, battle):
        combatant = battle.combatants[person.id]
        if combatant.now.sits_out == "just arrived":
            combatant.now.sits_out = None
        combatant.now.can_only_defend = combatant.reeling_for > 0
        if combatant.reeling_for and not combatant.now.sits_out:
            defending.append(person.name)
        combatant.reeling_for = max(combatant.reeling_for - 1, 0)
    heroes = (each for each in lineup.members(play.table, battle) if not each.is_npc)
    in_danger = tuple(e.name for e in heroes if e.sheet.untreated and bleeding.is_doomed(e.sheet))
    play.tell(RoundBegan(round=battle.round, defending=tuple(defending), in_danger=in_danger))


def _lull(play: Play[Sheet], battle: Battle) -> Question | None:
    if not battle.members:
        return Question(LULL, choices=(END,))
    if battle.round == battle.last_round:
        lineup.finish(play, battle)
        return None
    one_sided = battle.contested and not _has_two_sides(play, battle)
    # With nobody awake, nothing else would stop the rounds going by.
    if (one_sided or not _awake(play, battle)) and not battle.told_to_go_on:
        return Question(LULL, choices=(GO_ON, END))
    _begin_round(play, battle)
    return None


def _nod(play: Play[Sheet], battle: Battle) -> Question | None:
    return Question("nod", choices=(ALLOW, DENY))


_PHASES = {"nod": _nod, "declare": _declare, "bid": _bid, "act": _act, "lull": _lull}


def advance(play: Play[Sheet], battle: Battle) -> None:
    battle.move_to(board_in(play.table, battle.channel))
    while play.table.get(Battle, battle.id):
        battle.contested = battle.contested or _has_two_sides(play, battle)
        lineup.drop_the_fallen(play, battle)
        _mind_the_unconscious(play, battle)
        if question := _PHASES[battle.phase](play, battle):
            prompts.ask(play.table, battle, question)
            return


def answer(play: Play[Sheet], battle: Battle, prompt: Prompt, choice: str) -> None:
    if battle.turn:
        turn.answer(play, battle, battle.turn, prompt, choice)
    elif choice == ALLOW:
        battle.phase = "act"
    elif choice == GO_ON:
        battle.contested, battle.told_to_go_on = False, True
    else:
        lineup.finish(play, battle)
        if choice == DENY:
            names = [play.table.character(each).name for each in battle.order]
            play.tell(AttackDenied(name=", ".join(names)))


def _bid_for_the_silent(play: Play[Sheet], battle: Battle) -> None:
    silent = [each for each in bids.awaited(battle) if battle.now(each).stance == "undecided"]
    fill_in_sealed(play.table, battle, silent)
    for now in map(battle.now, silent):
        if now.sealed.bid:
            now.stance = "sealed"


def _bid_by_orders(play: Play[Sheet], battle: Battle, who: Sequence[int]) -> None:
    """While others have yet to bid, and so can answer it."""
    fill_in_sealed(play.table, battle, who)
    for each in who:
        now = battle.now(each)
        if battle.sealed_bids:
            now.stance = "sealed"
        elif now.stance == "undecided" and (offer := bids.sealed_offer(now)) and offer.dice:
            bids.place(play, battle, [each], offer)
        else:
            bids.stand(play, battle, [each])


def move_past(play: Play[Sheet], battle: Battle, who: Sequence[int]) -> None:
    if battle.phase == "bid" and set(_taking_part(play.table, bids.awaited(battle))) - set(who):
        _bid_by_orders(play, battle, who)
        return
    if battle.phase == "bid":
        _bid_for_the_silent(play, battle)
        _close_bidding(play, battle)
        return
    who = _taking_part(play.table, who)
    able = [play.table.character(each) for each in who if not battle.now(each).sits_out]
    for person in able:
        battle.now(person.id).more_to_come = False
    silent = [person for person in able if not battle.now(person.id).actions]
    standing_orders.mark_defaulted(play, [person.id for person in silent])
    plans = {p.id: steps(play.table, battle, p, place) for place, p in enumerate(silent)}
    declare(play, battle, plans)
