"""The draft's bid, block and claim at the `post` pace. Only their owner ever sees them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.scene import Scene
from bot.ui.games.heavy_ordnance.bid_screen import RUSH_BOX, aim_words, leaves, offer_label
from bot.ui.games.heavy_ordnance.words.rounds import dice_words
from bot.ui.kit.widgets import Button, Field, Form
from rules.core.choices import Blank, Choice
from rules.heavy_ordnance.bidding import bids, worth_making
from rules.heavy_ordnance.round import standing_orders
from rules.heavy_ordnance.round.drafts import (
    USUAL,
    Planning,
    as_if_declared,
    planning,
    sealed_value,
)
from rules.heavy_ordnance.state.fight import ThisRound
from rules.heavy_ordnance.state.pool import HARDEST
from rules.text import counted

# The fewest dice to claim the hero pool at.
_CLAIMS = {1: "However small", 3: "If it is worth it", 6: "Only if it is big"}


def _menu(now: Planning, field: str, choices: Sequence[Choice]) -> Blank:
    given, *others = {sealed_value(now.draft.sealed[each.id], field) for each in now.focused}
    return Blank(field, f"Sealed {field}", choices, "" if others else given)


def _usual(now: Planning, key: str) -> Choice:
    label = standing_orders.label(now.table, now.focused[0], key)
    return Choice(USUAL, label, "Your standing order")


def _bid(now: Planning, rounds: list[ThisRound]) -> Blank:
    first, *others = map(bids.raises, rounds)
    shared = set(first).intersection(*others)
    person = now.focused[0]
    labels = {bids.BidOffer(dice=0): "Bid nothing this round: keep my dice"}
    for each in worth_making.unseen(now.fight, person.id, rounds[0], list(shared)):
        labels[each.offer] = f"{offer_label(each.offer)}: {aim_words(now.table, each)}"
    # One that was typed.
    if (sealed := now.draft.sealed[person.id]).bid:
        typed = bids.BidOffer(dice=sealed.bid, rush=sealed.rush)
        labels.setdefault(typed, offer_label(typed))
    choices = [
        Choice(
            f"{o.dice}/{o.rush}", label, "" if others else f"Leaves {leaves(person, rounds[0], o)}"
        )
        for o, label in labels.items()
    ]
    return _menu(now, "bid", [_usual(now, standing_orders.BID), *choices])


def _is_struck_at(now: Planning) -> bool:
    focused = {each.id for each in now.focused}
    return any(
        action.step.kind == "strike" and action.step.target in focused
        for striker in now.fight.members
        for action in now.fight.now(striker).actions
    )


def _block(now: Planning, dice: int) -> Blank:
    usual = _usual(now, standing_orders.BLOCK)
    if standing_orders.blocks_with_everything(now.table, now.fight, now.focused[0].id):
        usual = Choice(USUAL, "Block with every die", "The default for someone reeling")
    cost = "From your pool, if the blow comes before you act"
    blocks = [
        Choice(str(n), f"Block with {dice_words(n)}", cost)
        for n in range(1, min(dice, HARDEST) + 1)
    ]
    return _menu(now, "block", [usual, Choice("0", "No block this round"), *blocks])


def _claim(now: Planning, points: int) -> Blank:
    what = f"You get all the dice that are bid, for 1 of your {counted(points, 'Hero Point')}"
    typed = now.draft.sealed[now.focused[0].id].claim
    offered = {typed: "As typed"} | _CLAIMS if typed else _CLAIMS
    claims = [
        Choice(str(n), f"Claim the hero pool at {n}+ dice", f"{when}. {what}")
        for n, when in sorted(offered.items())
    ]
    return _menu(now, "claim", [_usual(now, "claim"), Choice("0", "No claim this round"), *claims])


def sealed_menus(now: Planning) -> list[Blank]:
    rounds = [as_if_declared(now.actions[each.id]) for each in now.focused]
    menus = []
    if dice := min(each.pool for each in rounds):
        menus.append(_bid(now, rounds))
    if dice and _is_struck_at(now):
        menus.append(_block(now, dice))
    if points := min(each.sheet.hero_points for each in now.focused):
        menus.append(_claim(now, points))
    return menus


def form_button(now: Planning) -> Button:
    return Button("Other bid or claim…", ("seal-form", now.draft.prompt))


def sealed_form(prompt: int, scene: Scene) -> Form:
    now = planning(scene.table, scene.user, scene.channel, prompt)
    sealed = now.draft.sealed[now.focused[0].id]
    pool = min(as_if_declared(now.actions[each.id]).pool for each in now.focused)

    def box(name: str, label: str, hint: str, value: int | None) -> Field:
        return Field(name, label, hint, value="" if value is None else str(value), required=False)

    boxes = [
        box("bid", "Bid", f"From your {dice_words(pool)}. The highest bid goes first", sealed.bid),
        replace(RUSH_BOX, value=str(sealed.rush or "")),
        box("claim", "Claim the hero pool at", "The fewest dice worth a Hero Point", sealed.claim),
    ]
    return Form(
        "Sealed bid and claim",
        ("seal", prompt),
        boxes,
        "What is left empty follows your standing orders.",
    )
