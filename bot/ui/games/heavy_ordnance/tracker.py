"""The body of the tracker card. Nothing sealed may show here."""

from bot.app.scene import Scene
from bot.ui.games.heavy_ordnance.words.actions import action_words, planned_words
from bot.ui.games.heavy_ordnance.words.rounds import dice_words, offer_words, zone_words
from bot.ui.kit.game_ui import Progress
from bot.ui.kit.text import clip, dotted, escape, lines, ordinal, small
from rules.core.visibility import has_public_sheet
from rules.heavy_ordnance.attacks import zones
from rules.heavy_ordnance.attacks.battlefield import terrain_of
from rules.heavy_ordnance.bidding import bids
from rules.heavy_ordnance.bidding.spending import unrolled_dice
from rules.heavy_ordnance.state.fight import Battle, PreparedAction, ThisRound
from rules.heavy_ordnance.state.items import Firearm
from rules.heavy_ordnance.state.sheet import Person
from rules.text import counted, listed

_PHASES = {"declare": "Declare", "bid": "Bid", "act": "Act", "lull": "Over", "nod": "Declare"}


def _zone_lines(battle: Battle) -> list[str]:
    """When all are in one zone, it is said once here instead of under each name."""
    held = {zones.zone_of(battle, each) for each in battle.members}
    return [
        small(f"📍 {clip(zone_words(zone), 70)}{' · everyone is here' * (held == {zone})}")
        for zone in battle.zones
        if not battle.on_map
    ]


def heading(battle: Battle) -> str:
    pool = ""
    if battle.phase == "bid" and not battle.sealed_bids:
        pool = f"**{dice_words(sum(battle.now(each).bid for each in battle.members))}** so far"
    elif battle.claimed_by:
        pool = f"claimed by {escape(battle.claimed_by)}"
    elif battle.phase == "act":
        pool = f"**{dice_words(battle.hero_pool)}**"
    return lines(
        [
            f"### ⚔️ Round {battle.round} · {_PHASES[battle.phase]}",
            pool and f"Hero pool: {pool}",
            *_zone_lines(battle),
            "🧨 A grenade goes off at the end of the round." * bool(battle.fuses),
        ]
    )


def bid_words(now: ThisRound) -> str:
    if now.bid:
        return f"bid {offer_words(bids.BidOffer(dice=now.bid, rush=now.rush))}"
    return {"passed": "passed", "sealed": "bid sealed"}.get(now.stance, "")


def _doing(battle: Battle, person: Person, actions: list[PreparedAction]) -> str:
    now = battle.now(person.id)
    if now.sits_out:
        return f"{now.sits_out}, sits this round out"
    if now.can_only_defend and battle.phase != "act":
        return ""
    if battle.phase != "act":
        caught = listed(dict.fromkeys(name for each in actions for name in each.endangered), most=4)
        plan = " & ".join(map(planned_words, actions))
        return dotted([plan, caught and f"**would catch {escape(caught)}**"])
    left = 0 if any(action.bullets for action in now.actions) else unrolled_dice(person, now)
    return dotted(
        [
            " & ".join(map(action_words, actions)),
            f"{left}d left" * bool(left),
            f"{now.hero_dice}d hero" * bool(now.hero_dice),
            f"dodge {now.dodge_successes}" * bool(now.dodge_successes),
        ]
    )


def _where(battle: Battle, person: Person) -> str:
    zone, combatant = zones.zone_of(battle, person.id), battle.combatants[person.id]
    apart = any(not zones.in_reach(battle, person.id, other) for other in battle.members)
    reeling = combatant.reeling_for + 1 if combatant.now.can_only_defend else 0
    return dotted(
        [
            f"in {escape(zone.name)}" if zone and apart and not battle.on_map else "",
            f"cover {combatant.cover.points}" * bool(combatant.cover.points),
            f"reeling for {counted(reeling, 'round')}" * bool(reeling),
        ]
    )


def _ammunition(person: Person) -> str:
    """For the gun in a player's hand, once it is worth watching."""
    name, gun = next(iter(person.sheet.holding(Firearm).items()), ("", None))
    if gun is None or gun.stacks or not has_public_sheet(person):
        return ""
    carried = person.sheet.carried(name)
    return (
        "jammed"
        if carried.jammed
        else f"ammo {carried.ready}/{gun.clip}" * (carried.ready < gun.clip)
    )


def progress(battle: Battle, character: int) -> Progress:
    now = battle.now(character)
    return Progress(
        ready=now.done or (battle.phase != "act" and bool(now.actions)),
        acting=battle.turn is not None and battle.turn.actor == character,
        note=bid_words(now) * (battle.phase == "bid"),
    )


def standings(battle: Battle) -> dict[int, str]:
    """Each place in the order, as far as it is known. A tie is marked until its roll-off."""
    if battle.phase != "bid":
        return {each: ordinal(place) for place, each in enumerate(battle.order, start=1)}
    ranks = {each: bids.rank(battle.now(each)) for each in bids.bidders(battle)}
    ordered = list(ranks.values())
    return {
        each: "tied " * (ordered.count(rank) > 1) + ordinal(ordered.index(rank) + 1)
        for each, rank in ranks.items()
    }


def details(scene: Scene, battle: Battle, person: Person) -> str:
    if person.sheet.out_cold:
        return ""
    terrain, actions = terrain_of(scene.table, battle), battle.now(person.id).actions
    doing = _doing(battle, person, [terrain.shown(person, each) for each in actions])
    may_claim = battle.hero_pool and has_public_sheet(person) and person.sheet.hero_points
    points = counted(person.sheet.hero_points, "Hero Point") * bool(may_claim)
    claims = "will claim the hero pool" * (
        battle.now(person.id).will_claim and battle.phase != "act"
    )
    return dotted([_where(battle, person), doing, _ammunition(person), points, claims])
