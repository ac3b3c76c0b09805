"""How a report tells a round: each turn with what came of it, and a burst summed up."""

from collections.abc import Sequence

from bot.ui.games.heavy_ordnance.words.actions import (
    action_words,
    deed_words,
    plan_in_a_line,
    weapon_words,
)
from bot.ui.games.heavy_ordnance.words.fates import WOUND_NAMES, wound_in_prose
from bot.ui.games.heavy_ordnance.words.moving import lead_in
from bot.ui.games.heavy_ordnance.words.rolls import pool_words, successes_words
from bot.ui.games.heavy_ordnance.words.rounds import dice_words
from bot.ui.kit.text import bold, escape, names_in_bold
from bot.ui.kit.wording import (
    Trivia,
    actor,
    among,
    as_following_on,
    ends_a_round,
    fates,
    in_paragraph,
    in_short,
    is_a_plan,
    joins,
    reason_words,
    sentences,
    trivia,
)
from rules.core.model import Event
from rules.heavy_ordnance.attacks import blasts, defence, hits, zones
from rules.heavy_ordnance.attacks.bullets import Hit
from rules.heavy_ordnance.attacks.volleys import Volley
from rules.heavy_ordnance.bidding import hero_pool, initiative
from rules.heavy_ordnance.bidding.bids import BidPlaced, Passed
from rules.heavy_ordnance.gear.moves import JamOffered
from rules.heavy_ordnance.harm import bleeding, medicine, wounds
from rules.heavy_ordnance.rolling import experience, rolls
from rules.heavy_ordnance.round import declaring, outcomes, phases
from rules.heavy_ordnance.round.bid_move import BidSealed
from rules.heavy_ordnance.round.turn import NO_TARGET, Acted, ChainMoved, Held, Retargeted
from rules.heavy_ordnance.state.body import LEVELS
from rules.heavy_ordnance.state.fight import ATTACKS
from rules.heavy_ordnance.tasks.progress import TaskStands
from rules.text import listed

Events = Sequence[Event]

_MARKS = {"shoot": "🔫", "spray": "🔫", "throw": "💣", "strike": "👊", "dodge": "💨", "treat": "🩹"}
_NUMBERS = ("No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")

as_following_on(
    *(hits.Missed, hits.DodgeCompared, defence.HeroDodged, Hit, Volley, ChainMoved, JamOffered),
    *(blasts.FuseLit, blasts.Exploded, blasts.Burned, experience.PipEarned, medicine.Treated),
    *(wounds.WellBeingRolled, wounds.Reeling, wounds.Died, hero_pool.ClaimsContested),
    *(blasts.FlewOn, blasts.Dazed, hero_pool.NothingToClaim),
)


@is_a_plan.register
def _plan(event: declaring.Declared | BidPlaced | Passed | BidSealed) -> bool:
    return True


@in_short.register
def _declared(event: declaring.Declared) -> str:
    return plan_in_a_line(f"📝 {names_in_bold(event.names)}", event.actions)


@ends_a_round.register
def _bell(event: phases.RoundBegan) -> bool:
    return True


@in_short.register
def _began(event: phases.RoundBegan) -> str:
    reeling = f"{escape(listed(event.defending))} can only defend" * bool(event.defending)
    return sentences([f"🔔 **Round {event.round}** begins", reeling])


@in_short.register
def _order(event: initiative.OrderSet) -> str:
    bids = [
        f"{escape(each.name)} bids {each.bid}{' in a rush' * bool(each.rush)}"
        for each in event.places
        if each.bid
    ]
    pool = f"for a hero pool of **{dice_words(event.hero_pool)}**"
    return f"🚦 {listed(bids, most=8)}, {pool}." * bool(bids)


@in_short.register
def _contested(event: hero_pool.ClaimsContested) -> str:
    return f"⭐ {escape(listed(name for name, _ in event.rolls))} roll off for it."


@joins.register
def _claimed_then(event: hero_pool.Claimed, paragraph: Events) -> bool:
    """As bidding closes, or to dodge the shot that has just been rolled."""
    last = paragraph[-1]
    shot_at = any(event.name in each.action.target_names for each in among(paragraph, Acted))
    pending = shot_at and not among(paragraph, Hit) and not isinstance(last, Volley | hits.Missed)
    return pending or isinstance(last, initiative.OrderSet | hero_pool.ClaimsContested)


@in_paragraph.register
def _claimed(event: hero_pool.Claimed, before: Events, after: Events) -> str:
    pool = (
        "it" if among(before, initiative.OrderSet) else f"the hero pool of {dice_words(event.dice)}"
    )
    return f"⭐ {bold(event.name)} claims {pool}."


@actor.register
def _whose_turn(
    event: Acted | Held | Retargeted | outcomes.Reloaded | outcomes.GunSetUp | outcomes.Fled,
) -> str:
    return event.name


@actor.register
def _blocks_whom(event: defence.Blocked) -> str:
    return event.attacker


@actor.register
def _who_moves(event: zones.Moved) -> str:
    return event.names[0] if len(event.names) == 1 else ""


@in_short.register
def _moved(event: zones.Moved) -> str:
    verb = "moves" if len(event.names) == 1 else "move"
    return f"🏃 {names_in_bold(event.names)} {verb} to {escape(event.zone)}."


@in_paragraph.register
def _retargeted(event: Retargeted, before: Events, after: Events) -> str:
    return f"🎯 {bold(event.name)} switches target." if among(after, Acted) else in_short(event)


@in_paragraph.register
def _blocked(event: defence.Blocked, before: Events, after: Events) -> str:
    return "" if among(after, Acted) or not event.dice else in_short(event)


def _successes(event: Acted, before: Events, after: Events) -> int:
    """Once any Fortune chain has been placed."""
    place = sum(each.roll is not None for each in among(before, Acted))
    for moved in among(after, ChainMoved):
        return moved.successes[place] if place < len(moved.successes) else 0
    return event.roll.successes if event.roll else 0


def _attacks(events: Events) -> list[Acted]:
    return [each for each in among(events, Acted) if each.action.step.kind in ATTACKS]


def _is_a_plain_miss(events: Events) -> bool:
    """The turn's one attack missed, and there is no more to tell of it."""
    sequels = Volley | blasts.Exploded | blasts.FuseLit | blasts.Dazed | Hit
    more = (isinstance(each, sequels) for each in events)
    return len(among(events, Acted)) == 1 and bool(among(events, hits.Missed)) and not any(more)


def _plain_hit(events: Events) -> Hit | None:
    """The turn's one shot or blow, if it did damage and nobody dodged."""
    more = (isinstance(e, Volley | hits.DodgeCompared | defence.HeroDodged) for e in events)
    if len(among(events, Acted)) != 1 or any(more):
        return None
    return next((each for each in among(events, Hit) if each.blow.total), None)


def _damage(hit: Hit, after: Events) -> str:
    level = f", {WOUND_NAMES[hit.wound.level]}" * (not _falls(hit.wound.name, after))
    return f"for **{hit.blow.total} damage**{level}"


def _attack(event: Acted, before: Events, after: Events) -> str:
    deed, targets = deed_words(event.action), event.action.target_names
    if not (event.roll and event.roll.faces):
        return f"has no dice left to attack {escape(listed(targets, most=4))}"
    blocks = any(each.dice and each.name in targets for each in among(before, defence.Blocked))
    blocks = blocks and event.action.step.kind == "strike"
    if hit := _plain_hit([*before, event, *after]):
        place = f"{escape(hit.wound.name)}'s {hit.wound.location}"
        means = weapon_words(event.action)
        return f"{'gets past a block and ' * blocks}hits {place} with {means} {_damage(hit, after)}"
    if _is_a_plain_miss([*before, event, *after]):
        return f"{deed}, but is blocked" if blocks else f"{deed}, and misses"
    return deed + ", against a block" * blocks


@in_paragraph.register
def _acted(event: Acted, before: Events, after: Events) -> str:
    kind, name = event.action.step.kind, bold(event.name)
    if event.roll is None:
        return in_short(event)
    successes = _successes(event, before, after)
    if kind in ATTACKS:
        deed = _attack(event, before, after)
    elif kind == "dodge":
        deed = "ducks and weaves" if successes > 0 else "tries to dodge, but stumbles"
    elif kind == "treat":
        deed = deed_words(event.action)
    else:
        deed = f"tries {action_words(event.action)}, and gets **{successes_words(successes)}**"
    sign = "🎯" if kind == "throw" and not event.action.arm.is_heavy else _MARKS.get(kind, "🎲")
    mark = "" if among(before, Acted) else f"{sign} "
    return sentences(
        [f"{mark}{name} {lead_in(before)}{deed}", "It is a **disaster**!" * (successes < 0)]
    )


@trivia.register
def _came_to_nothing(event: Acted, after: Events) -> Trivia | None:
    if event.roll is None or event.roll.successes < 0:
        return None
    if event.action.step.kind == "dodge" and not after:
        deed = "duck and weave" if event.roll.successes else "try to dodge, but stumble"
        return Trivia(event.name, f"💨 {{}} {deed}.")
    if len(after) == 1 and isinstance(after[0], hits.Missed):
        return Trivia(event.name, missed=after[0].target)
    return None


@trivia.register
def _held(event: Held, after: Events) -> Trivia | None:
    return None if after else Trivia(event.name, f"✋ {{}} do not act.{reason_words(event.reason)}")


@in_paragraph.register
def _falls_short(event: Held, before: Events, after: Events) -> str:
    if (rush := lead_in(before, "but")) and event.reason == NO_TARGET:
        return f"🏃 {bold(event.name)} {rush}can't get near enough to strike."
    return in_short(event)


@in_short.register
def _does_not_act(event: Held) -> str:
    return f"✋ {bold(event.name)} does not act.{reason_words(event.reason)}"


@in_paragraph.register
def _told_elsewhere(
    event: ChainMoved | experience.PipEarned | wounds.Reeling, before: Events, after: Events
) -> str:
    """By the action, or by the end of the report."""
    return "" if before else in_short(event)


@in_short.register
def _jam(event: JamOffered) -> str:
    return f"🔧 The GM may jam the {escape(event.weapon)}."


@joins.register
def _task_of_the_turn(event: TaskStands, paragraph: Events) -> bool:
    return any(each.action.task == event.task for each in among(paragraph, Acted))


@in_short.register
def _task(event: TaskStands) -> str:
    task, opposed = bold(event.name), len(event.sides) > 1
    if event.winner is not None:
        winners = escape(listed(event.sides[event.winner].names))
        return f"🏆 {task} goes to {winners}." if opposed else f"🏆 {task} is done!"
    if opposed:
        return f"🧗 {task} stands at {' to '.join(str(side.progress) for side in event.sides)}."
    return f"🧗 {task} stands at {event.sides[0].progress} of {event.goal or 1}."


@in_short.register
def _rolled(event: rolls.Rolled) -> str:
    results = "; ".join(
        f"{pool_words(each.pool)}: **{successes_words(each.successes)}**"
        + ", a disaster" * (each.successes < 0)
        for each in event.rolls
    )
    who = f"{escape(event.name)} rolls " * bool(event.name)
    return f"🎲 {who}{results}{f' ({escape(event.note)})' * bool(event.note)}."


def _opens_a_burst(after: Events) -> bool:
    return bool(after) and isinstance(after[0], Volley) and bool(after[0].faces)


def _is_the_one_target(name: str, before: Events) -> bool:
    """So that the name need not be said again."""
    return [each.action.target_names for each in among(before, Acted)] == [(name,)]


@in_paragraph.register
def _missed(event: hits.Missed, before: Events, after: Events) -> str:
    if _opens_a_burst(after) or _is_a_plain_miss([*before, event, *after]):
        return ""
    if _is_the_one_target(event.target, before):
        return "💨 It goes wide."
    return f"💨 The attack on {escape(event.target)} misses."


@in_paragraph.register
def _hero_dodged(event: defence.HeroDodged, before: Events, after: Events) -> str:
    return f"⭐ {escape(event.name)} spends hero dice to dodge." * (event.roll is not None)


@in_paragraph.register
def _dodge(event: hits.DodgeCompared, before: Events, after: Events) -> str:
    if event.dodge < event.shot:
        return f"💨 {escape(event.name)} is too slow."
    return f"💨 {escape(event.name)} dodges {'the first shot' if _opens_a_burst(after) else 'it'}."


def _falls(name: str, after: Events) -> bool:
    return any(fate.is_out and fate.name == name for each in after for fate in fates(each))


def _worst(struck: Sequence[wounds.Wound]) -> wounds.Wound:
    return max(struck, key=lambda wound: LEVELS.index(wound.level) if wound.level else -1)


@in_paragraph.register
def _hit(event: Hit, before: Events, after: Events) -> str:
    if _opens_a_burst(after) or _plain_hit([*before, event, *after]):
        return ""
    wound = event.wound
    whose = "the" if _is_the_one_target(wound.name, before) else f"{escape(wound.name)}'s"
    it = "The attack" if len(among(before, Acted)) > 1 else "It"
    if not event.blow.total:
        return f"🫧 {it} hits {whose} {wound.location}, but does no harm."
    return f"💥 {it} hits {whose} {wound.location} {_damage(event, after)}."


@in_paragraph.register
def _volley(event: Volley, before: Events, after: Events) -> str:
    first = among(before[-1:], Hit) if event.faces else []
    struck, landed = [*first, *event.hits], event.landed + len(first)
    is_known = _is_the_one_target(event.target, before)
    whom, name = f" {escape(event.target)}" * (not is_known), escape(event.target)
    if not landed and event.dodged:
        return f"💨 {name} dodges clear."
    if not landed:
        return _no_bullet_lands(event, before, after)
    count = _NUMBERS[landed] if landed < len(_NUMBERS) else str(landed)
    if not struck:
        # They are shells, and their blast is told next.
        return f"💥 {count} {'shell lands' if landed == 1 else 'shells land'} on {name}."
    bullets = f"{count} {'bullet hits' if landed == 1 else 'bullets hit'}{whom}"
    if not (damage := sum(each.blow.total for each in struck)):
        return f"🫧 {bullets}, but {'does' if landed == 1 else 'do'} no harm."
    worst = _worst([each.wound for each in struck if each.blow.total])
    leaves = f", leaving {wound_in_prose(worst)}" * (not _falls(event.target, after))
    return f"💥 {bullets} for **{damage} damage**{leaves}."


def _no_bullet_lands(event: Volley, before: Events, after: Events) -> str:
    if event.faces:
        told = before and not isinstance(before[-1], hits.Missed)
        return "💨 The rest go wide." if told else "💨 Every shot misses."
    others = [each for each in among([*before, *after], Volley) if not each.faces]
    if any(each.landed or each.dodged for each in others):
        return ""
    return "💨 Every shot misses." * (not any(not e.faces for e in among(before, Volley)))


@joins.register
def _goes_off_at_once(event: blasts.Exploded, paragraph: Events) -> bool:
    """One with a fuse goes off after everyone's turn."""
    if attacks := _attacks(paragraph):
        steps = (each.action.step for each in attacks if not each.action.arm.fused)
        return any(step.weapon == event.weapon for step in steps)
    # At the `live` pace the roll may be in an earlier entry.
    return isinstance(paragraph[-1], Volley | hits.Missed)


@in_paragraph.register
def _fuse(event: blasts.FuseLit, before: Events, after: Events) -> str:
    return "🧨 It will go off at the end of the round." if before else in_short(event)


@in_paragraph.register
def _exploded(event: blasts.Exploded, before: Events, after: Events) -> str:
    totals: dict[str, int] = {}
    for each in (caught for blast in event.blasts for caught in blast if caught.blow.total):
        totals[each.wound.name] = totals.get(each.wound.name, 0) + each.blow.total
    dealt = listed(
        (
            f"**{damage}{' damage' * (at == 0)}** to {escape(name)}"
            for at, (name, damage) in enumerate(totals.items())
        ),
        most=8,
    )
    if before:
        return f"💣 The blast {f'does {dealt}' if dealt else 'hurts nobody'}."
    harm = f"doing {dealt}" if dealt else "and hurts nobody"
    return f"💣 The {bold(event.weapon)} goes off, {harm}."


@in_paragraph.register
def _well_being(event: wounds.WellBeingRolled, before: Events, after: Events) -> str:
    if event.roll.successes < 1 and not _falls(event.name, after):
        return f"💤 **{escape(event.name)} is out cold.**"
    return ""


@joins.register
def _dies_of_it(event: wounds.Died, paragraph: Events) -> bool:
    """Or else time has run out for an older wound."""
    return any(fate.name == event.name for each in paragraph for fate in fates(each)) or any(
        event.name in each.destroyed for each in among(paragraph, blasts.Burned)
    )


@in_short.register
def _died(event: wounds.Died) -> str:
    return f"☠️ **{escape(event.name)} is dead.**"


@in_short.register
def _bled(event: bleeding.Bled) -> str:
    wound = event.wound
    return f"🤕 {bold(wound.name)} takes **1 damage** from an untreated {wound.location}."


@joins.register
def _treated_by_it(event: medicine.Treated, paragraph: Events) -> bool:
    """First aid that needs no roll is all of its turn."""
    return any(each.action.step.kind == "treat" for each in among(paragraph, Acted))
