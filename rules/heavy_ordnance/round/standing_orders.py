"""Heavy Ordnance's standing orders. No default spends a Hero Point."""

from collections.abc import Iterable, Sequence

from rules.core.choices import Blank, Choice, blank_called
from rules.core.combat import standing_orders
from rules.core.fight import HOLD, Prompt
from rules.core.table import Table
from rules.core.tactics import is_up_to_the_bot
from rules.heavy_ordnance.attacks.defence import CLAIM
from rules.heavy_ordnance.round import choosing, tactics
from rules.heavy_ordnance.round.actions import foes_of, is_possible
from rules.heavy_ordnance.state.body import LOCATIONS
from rules.heavy_ordnance.state.fight import ATTACKS, Battle, Step, ThisRound
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.text import counted

BID, BLOCK, DODGE, BUMP = "bid", "block", "dodge", "bump"
WHEN_SHOT = "shot"
ASKABLE = ("target", BLOCK, "roll", "chain", DODGE, BUMP)


def _dice(none: str, some: str, counts: Iterable[int]) -> list[Choice]:
    more = (Choice(str(n), some.format(counted(n, "die", "dice"))) for n in counts)
    return [Choice("0", none), *more]


_BLANKS = (
    Blank(
        standing_orders.ACTION,
        "If I don't declare",
        (*standing_orders.COMMON_ACTIONS, Choice(DODGE, "If I don't declare: dodge")),
    ),
    Blank(BID, "Bid", _dice("Bid nothing", "Bid {} (keeping one)", range(1, 9))),
    Blank(
        CLAIM,
        "Hero pool",
        [
            *_dice("Never claim the hero pool", "Claim a pool of {} or more", range(1, 13)),
            Choice(WHEN_SHOT, "Claim the pool to dodge a hit"),
        ],
    ),
    Blank(BLOCK, "Block", _dice("Don't block, unless reeling", "Block blows with {}", range(1, 5))),
    Blank(DODGE, "Hero dice", _dice("Roll all my hero dice", "Keep {} to dodge with", range(1, 9))),
    Blank(
        BUMP,
        "Bump",
        [
            Choice("none", "Never bump a hit", "A bump moves your hit, for less damage"),
            *(Choice(at, f"Bump to the {at}") for at in LOCATIONS),
        ],
    ),
)


def blanks(table: Table[Sheet], person: Person) -> Sequence[Blank]:
    return _BLANKS


def _number(table: Table[Sheet], character: int, key: str) -> int:
    given = standing_orders.order(table, character, key)
    return int(given) if given.isdecimal() else 0


def steps(table: Table[Sheet], battle: Battle, person: Person, turn: int) -> choosing.Steps:
    """What someone does who has not declared."""
    wanted = standing_orders.order(table, person.id, standing_orders.ACTION)
    chosen: choosing.Steps = ()
    if wanted == standing_orders.ATTACK:
        suggested = choosing.suggestion(table, battle, person, turn)
        chosen = tuple(tactics.under_cover(table, battle, person, each) for each in suggested)
    elif wanted == DODGE:
        chosen = (Step(kind="dodge"),)
    elif wanted == standing_orders.REPEAT:
        chosen = choosing.repeated(table, battle, person, turn)
    return chosen if chosen and is_possible(table, battle, person, chosen) else (choosing.WAIT,)


def usual_bid(table: Table[Sheet], character: int, now: ThisRound) -> int:
    return max(min(_number(table, character, BID), now.pool - 1), 0)


def fill_in_sealed(table: Table[Sheet], battle: Battle, who: Iterable[int]) -> None:
    """Standing orders speak where a declaration is silent."""
    for each in who:
        now = battle.now(each)
        usual = {"bid": usual_bid(table, each, now), "claim": _number(table, each, CLAIM)}
        unsaid = {
            key: value for key, value in usual.items() if value and getattr(now.sealed, key) is None
        }
        now.sealed = now.sealed.model_copy(update=unsaid)


def bid_for_the_bot(table: Table[Sheet], battle: Battle) -> None:
    """Before any bid is seen. Its NPCs never raise, so a player answers once at most."""
    for each in battle.members if table.is_bot_run else ():
        if is_up_to_the_bot(table, table.character(each), BID):
            now = battle.now(each)
            now.sealed = now.sealed.model_copy(update={"bid": tactics.bid(battle, each) or None})


def attackers(table: Table[Sheet], battle: Battle, character: int) -> list[int]:
    return [
        foe.id
        for foe in foes_of(table, battle, table.character(character))
        for action in battle.now(foe.id).actions
        if action.step.kind in ATTACKS and character in action.step.targets
    ]


def blocks_with_everything(table: Table[Sheet], battle: Battle, who: int) -> bool:
    """Someone who is reeling is not waited for, and has no better use for their dice."""
    return battle.now(who).can_only_defend and not standing_orders.order(table, who, BLOCK)


def by_order(table: Table[Sheet], battle: Battle, prompt: Prompt) -> str:
    who = prompt.who[0]
    numbers = [int(choice) for choice in prompt.choices if choice.isdecimal()]
    most = max(numbers, default=0)
    if prompt.kind == "target":
        return str(
            standing_orders.new_target(table, who, numbers, attackers(table, battle, who)) or HOLD
        )
    if prompt.kind == BLOCK and is_up_to_the_bot(table, table.character(who), BLOCK):
        return str(min(tactics.block(battle, table.character(who)), most))
    if prompt.kind == BLOCK and battle.resolving and blocks_with_everything(table, battle, who):
        return str(most)
    if prompt.kind == BLOCK:
        return str(min(_number(table, who, BLOCK), most))
    if prompt.kind == "roll":
        return str(max(most - _number(table, who, DODGE), 0))
    if prompt.kind == DODGE:
        claims = standing_orders.order(table, who, CLAIM) == WHEN_SHOT and CLAIM in prompt.choices
        return CLAIM if claims and battle.now(who).sealed.claim != 0 else str(most)
    return standing_orders.order(table, who, prompt.kind)


def label(table: Table[Sheet], person: Person, key: str) -> str:
    """The order as it stands, in words."""
    choices = blank_called(key, _BLANKS).choices
    given = standing_orders.order(table, person.id, key)
    return next((each for each in choices if each.value == given), choices[0]).label
