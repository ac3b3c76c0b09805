"""The wording of declarations, bids, claims and turns."""

from bot.ui.games.heavy_ordnance.action_words import action_words, plan_lines
from bot.ui.games.heavy_ordnance.roll_words import pip_words, pool_words, result_words
from bot.ui.text import bold, dotted, escape, fit_lines, lines, names_in_bold, ordinal, small
from bot.ui.wording import words
from rules.heavy_ordnance import bidding, declaring, hero_pool, rounds, turns
from rules.text import counted


def dice_words(count: int) -> str:
    return counted(count, "die", "dice")


def offer_words(offer: bidding.Offer) -> str:
    return f"{offer.dice}{f', rushing +{offer.rush}' if offer.rush else ''}"


def _roll_off(faces: tuple[int, ...]) -> str:
    return f"d10: {', '.join(map(str, faces))}" if faces else ""


@words.register
def _began(event: rounds.RoundBegan) -> str:
    return f"🔔 **Round {event.round}**"


@words.register
def _denied(event: rounds.AttackDenied) -> str:
    return f"✋ The GM calls off the attack by {bold(event.name)}."


@words.register
def _declared(event: declaring.Declared) -> str:
    return f"📝 {plan_lines(names_in_bold(event.names), event.actions)}"


@words.register
def _sealed(event: declaring.SealedNoted) -> str:
    sealed = event.answers
    opening = offer_words(bidding.Offer(dice=sealed.bid or 0, rush=sealed.rush))
    noted = [
        "" if sealed.bid is None else f"bid {opening}" if sealed.bid else "pass",
        "" if sealed.block is None else f"block with {dice_words(sealed.block)}",
        "" if sealed.claim is None else f"claim a hero pool of {sealed.claim} or more",
    ]
    return f"🤫 Kept secret until it is used: {dotted(noted)}"


@words.register
def _bid(event: bidding.BidPlaced) -> str:
    verb = "bids" if len(event.names) == 1 else "each bid"
    return f"🙋 {names_in_bold(event.names)} {verb} **{offer_words(event.offer)}**."


@words.register
def _passed(event: bidding.Passed) -> str:
    verb = "passes" if len(event.names) == 1 else "pass"
    standing = f", standing at {event.standing_at}" if event.standing_at else ""
    return f"🤚 {names_in_bold(event.names)} {verb}{standing}."


@words.register
def _limit(event: bidding.LimitNoted) -> str:
    return f"🤫 If you are overtaken I will raise for you, up to {event.up_to}."


@words.register
def _order(event: bidding.OrderSet) -> str:
    rows = [
        f"{ordinal(index)} "
        + dotted(
            [escape(p.name), f"bid {p.bid}" * bool(p.bid), f"pool {p.pool}d", _roll_off(p.roll_off)]
        )
        for index, p in enumerate(event.places, start=1)
    ]
    pool = f"**Hero pool: {dice_words(event.hero_pool)}**" if event.hero_pool else "No hero pool"
    return f"🚦 Bidding is closed. {pool}.\n{fit_lines(rows, 1400)}"


@words.register
def _claimed(event: hero_pool.Claimed) -> str:
    left = small(f"{counted(event.points_left, 'Hero Point')} left.")
    return f"⭐ {bold(event.name)} claims the hero pool: **{dice_words(event.dice)}**.\n{left}"


@words.register
def _contested(event: hero_pool.ClaimsContested) -> str:
    rolls = (f"{escape(name)} {_roll_off(faces)}" for name, faces in event.rolls)
    return f"Rival claims: {dotted(rolls)}"


@words.register
def _acted(event: turns.Acted) -> str:
    if event.roll is None:
        return f"▶️ {bold(event.name)}: {action_words(event.action)}"
    doing = "" if event.action.step.kind == "other" else action_words(event.action)
    heading = dotted([escape(event.name), doing, pool_words(event.roll.pool)])
    return lines([f"🎲 {heading}", result_words(event.roll), pip_words(event.pip)])


@words.register
def _held(event: turns.Held) -> str:
    return f"✋ {bold(event.name)} holds back. {escape(event.reason)}".strip()


@words.register
def _retargeted(event: turns.Retargeted) -> str:
    return f"🎯 {bold(event.name)} turns on {bold(event.target)}."
