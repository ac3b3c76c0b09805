"""The wording of declarations, bids, claims and turns."""

from bot.ui.games.heavy_ordnance.words.actions import action_words, deed_words, plan_wording
from bot.ui.games.heavy_ordnance.words.gear import area_words
from bot.ui.games.heavy_ordnance.words.rolls import in_small_print, successes_words
from bot.ui.kit.text import bold, clip, dotted, escape, lines, names_in_bold, ordinal
from bot.ui.kit.wording import Aside, Wording, Working, words
from rules.heavy_ordnance.attacks import zones
from rules.heavy_ordnance.bidding import bids, hero_pool, initiative
from rules.heavy_ordnance.round import bid_move, declaring, outcomes, overrule, phases
from rules.heavy_ordnance.round.turn import Acted, ChainMoved, Held, Retargeted
from rules.heavy_ordnance.state.fight import Cover, Zone
from rules.text import counted


def dice_words(count: int) -> str:
    return counted(count, "die", "dice")


def offer_words(offer: bids.BidOffer) -> str:
    return f"{offer.dice}{f', rushing +{offer.rush}' if offer.rush else ''}"


def _roll_off(faces: tuple[int, ...]) -> str:
    return f"d10: {', '.join(map(str, faces))}" if faces else ""


@words.register
def _began(event: phases.RoundBegan) -> str:
    reeling = f"😵 {names_in_bold(event.defending)} can only defend." if event.defending else ""
    return lines([f"🔔 **Round {event.round}**", reeling])


@words.register
def _denied(event: phases.AttackDenied) -> str:
    return f"✋ The GM calls off the attack by {bold(event.name)}."


@words.register
def _declared(event: declaring.Declared) -> Wording:
    return plan_wording(f"📝 {names_in_bold(event.names)}", event.actions)


@words.register
def _sealed(event: declaring.SealedNoted) -> str:
    sealed = event.answers
    opening = offer_words(bids.BidOffer(dice=sealed.bid or 0, rush=sealed.rush))
    claim = f"claim a hero pool of {sealed.claim} or more"
    noted = [
        "" if sealed.bid is None else f"bid {opening}" if sealed.bid else "pass",
        "" if sealed.block is None else f"block with {dice_words(sealed.block)}",
        "" if sealed.claim is None else claim if sealed.claim else "no claim",
    ]
    if not any(noted):
        return "Nothing is sealed, so any bid, block or claim follows your `/orders`."
    return f"Kept secret until it is used: {', '.join(filter(None, noted))}"


@words.register
def _bid(event: bids.BidPlaced) -> str:
    verb = "bids" if len(event.names) == 1 else "each bid"
    return f"🙋 {names_in_bold(event.names)} {verb} **{offer_words(event.offer)}**."


@words.register
def _passed(event: bids.Passed) -> str:
    verb = "passes" if len(event.names) == 1 else "pass"
    standing = f", standing at {event.standing_at}" if event.standing_at else ""
    return f"🤚 {names_in_bold(event.names)} {verb}{standing}."


@words.register
def _limit(event: bid_move.LimitNoted) -> str:
    return f"🤫 If you are overtaken I will raise for you, up to {event.up_to}."


@words.register
def _order(event: initiative.OrderSet) -> Wording:
    rows = [
        f"{ordinal(index)} {escape(p.name)}"
        + f" (bid {offer_words(bids.BidOffer(dice=p.bid, rush=p.rush))})" * bool(p.bid)
        for index, p in enumerate(event.places, start=1)
    ]
    ties = (
        f"{escape(p.name)} {p.pool}d{f' ({_roll_off(p.roll_off)})' * bool(p.roll_off)}"
        for p in event.places
    )
    pool = f"**Hero pool: {dice_words(event.hero_pool)}**" if event.hero_pool else "No hero pool"
    return [
        f"🚦 Bidding is closed. {pool}.",
        clip(", ".join(rows), 1000),
        Working(clip(f"Pools, which settle ties: {', '.join(ties)}", 700)),
    ]


@words.register
def _claimed(event: hero_pool.Claimed) -> Wording:
    left = Aside(f"{counted(event.points_left, 'Hero Point')} left.")
    return [f"⭐ {bold(event.name)} claims the hero pool: **{dice_words(event.dice)}**.", left]


@words.register
def _will_claim(event: hero_pool.WillClaim) -> str:
    return f"⭐ {bold(event.name)} will claim the hero pool when bidding closes."


@words.register
def _claim_sealed(event: hero_pool.ClaimSealed) -> str:
    return f"Kept secret until it is used: {escape(event.name)} claims the hero pool, however small"


@words.register
def _nothing_to_claim(event: hero_pool.NothingToClaim) -> str:
    return f"⭐ Nobody bid, so {bold(event.name)} keeps their Hero Point."


@words.register
def _contested(event: hero_pool.ClaimsContested) -> Wording:
    rolls = (f"{escape(name)} ({_roll_off(faces)})" for name, faces in event.rolls)
    return Working(f"Rival claims: {', '.join(rolls)}")


@words.register
def _acted(event: Acted) -> Wording:
    if event.roll is None:
        return f"▶️ {bold(event.name)}: {action_words(event.action)}"
    weapon = escape(event.action.step.weapon)
    left = "" if event.rounds_left is None else Aside(f"{weapon}: {event.rounds_left} left")
    return [f"🎲 {escape(event.name)} {deed_words(event.action)}", in_small_print(event.roll), left]


@words.register
def _held(event: Held) -> str:
    return f"✋ {bold(event.name)} does not act. {escape(event.reason)}".strip()


@words.register
def _retargeted(event: Retargeted) -> str:
    return f"🎯 {bold(event.name)} turns on {bold(event.target)}."


@words.register
def _bid_sealed(event: bid_move.BidSealed) -> str:
    return f"✉️ A sealed bid is in for {names_in_bold(event.names)}."


@words.register
def _chain_moved(event: ChainMoved) -> str:
    results = (f"({n}) **{successes_words(each)}**" for n, each in enumerate(event.successes, 1))
    return f"🎲 {escape(event.name)} places the Fortune chain: {dotted(results)}"


@words.register
def _fled(event: outcomes.Fled) -> str:
    return f"🏃 {bold(event.name)} flees the fight."


@words.register
def _moved(event: zones.Moved) -> str:
    return f"🏃 {names_in_bold(event.names)} → {bold(event.zone)}"


def cover_words(cover: Cover) -> str:
    return f"cover {cover.points} ({area_words(cover.covers)})" if cover.points else ""


def zone_words(zone: Zone) -> str:
    return dotted([bold(zone.name), f"at {counted(zone.yards, 'yard')}", cover_words(zone.cover)])


@words.register
def _zone(event: zones.ZoneSet) -> str:
    return (
        f"📍 {bold(event.zone.name)} is gone." if event.removed else f"📍 {zone_words(event.zone)}"
    )


@words.register
def _cover(event: zones.CoverTaken) -> str:
    return f"🧱 {names_in_bold(event.names)}: {cover_words(event.cover) or 'no cover'}"


@words.register
def _overruled(event: overrule.Overruled) -> str:
    ruling = event.ruling
    wording = {
        "difficulty {}": ruling.difficulty,
        "modifier {:+}d": ruling.modifier,
        "{} yards to the target": ruling.yards,
        "{} yards from any blast this round": ruling.blast,
        "place {} in the order": ruling.place,
        "defend-only rounds to come: {}": ruling.defend_only,
    }
    changes = (text.format(value) for text, value in wording.items() if value is not None)
    return f"⚖️ The GM rules for {names_in_bold(event.names)}: {', '.join(changes)}"
