"""The body of the tracker card. Nothing sealed may show here."""

from bot.app.scene import Scene
from bot.ui.games.heavy_ordnance.action_words import action_words, planned_words
from bot.ui.games.heavy_ordnance.round_words import dice_words, offer_words
from bot.ui.games.heavy_ordnance.sheet import condition
from bot.ui.text import bold, clip, dotted, escape, lines, ordinal, small
from rules.heavy_ordnance import bidding
from rules.heavy_ordnance.battle import Battle, ThisRound
from rules.heavy_ordnance.sheet import Person
from rules.heavy_ordnance.spending import unrolled_dice

_PHASES = {"declare": "Declare", "bid": "Bid", "act": "Act", "lull": "Over", "nod": "Declare"}
# Past this many, each combatant gets one short line so that the card holds them all.
_CROWD = 16


def heading(battle: Battle) -> str:
    pool = ""
    if battle.phase == "bid":
        pool = f"**{dice_words(sum(battle.now(each).bid for each in battle.members))}** so far"
    elif battle.claimed_by:
        pool = f"claimed by {escape(battle.claimed_by)}"
    elif battle.phase == "act":
        pool = f"**{dice_words(battle.hero_pool)}**"
    return lines(
        [f"### ⚔️ Round {battle.round} · {_PHASES[battle.phase]}", pool and f"Hero pool: {pool}"]
    )


def bid_words(now: ThisRound) -> str:
    if now.bid:
        return f"bid {offer_words(bidding.Offer(dice=now.bid, rush=now.rush))}"
    return "passed" if now.stance == "passed" else ""


def _doing(battle: Battle, person: Person, now: ThisRound) -> str:
    if now.sits_out:
        return f"{now.sits_out}, sits this round out"
    if battle.phase != "act":
        return " & ".join(map(planned_words, now.actions))
    left = unrolled_dice(person, now)
    return dotted(
        [
            " & ".join(map(action_words, now.actions)),
            f"{left}d left" * bool(left),
            f"{now.hero_dice}d hero" * bool(now.hero_dice),
            f"dodge {now.dodge_successes}" * bool(now.dodge_successes),
        ]
    )


def _marker(battle: Battle, person: Person) -> str:
    if battle.turn and battle.turn.actor == person.id:
        return "▶️"
    if battle.prompt and person.id in battle.prompt.who:
        return "⏳"
    now = battle.now(person.id)
    return "✅" if now.done or (battle.phase != "act" and now.actions) else "▫️"


def combatants(scene: Scene, battle: Battle) -> list[str]:
    """In order of acting, as far as it is known."""
    ranked = bidding.bidders(battle) if battle.phase == "bid" else battle.order
    rows = []
    for each in dict.fromkeys([*ranked, *battle.members]):
        person, now = scene.table.character(each), battle.now(each)
        place = f"{ordinal(ranked.index(each) + 1)} " if each in ranked else ""
        name = f"{_marker(battle, person)} {place}{bold(person.name)}"
        first = dotted([name, bid_words(now), condition(person)])
        doing = _doing(battle, person, now) if len(battle.members) <= _CROWD else ""
        rows.append(lines([first, doing and small(clip(doing, 200))]))
    return rows
