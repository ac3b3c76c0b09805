"""Makes a game's `FightRules` from its `TurnRules`."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.core.character import Character, SheetT
from rules.core.choices import Blank
from rules.core.combat import standing_orders
from rules.core.fight import AWAITS, TARGET
from rules.core.game import FightRules
from rules.core.hooks.map_rules import MapRules
from rules.core.hooks.turn_rules import TurnRules
from rules.core.play import Play
from rules.core.table import Table
from rules.core.turns import footwork, rounds
from rules.core.turns.choosing import Turns
from rules.core.turns.drafts import TurnDrafting

# A game's `maps`, to which it may add.
MAPS_BY_TURNS = MapRules(intents=footwork.intents)


def fight_rules(
    turns: TurnRules[SheetT, Any, Any],
    is_down: Callable[[Table[SheetT], Character[SheetT]], bool],
    hurt: Callable[[Play[SheetT], Character[SheetT], int, str], None],
    locations: Sequence[str] = (),
) -> FightRules[SheetT]:
    def leave(fight: Turns, gone: int) -> None:
        for ids in (fight.order, fight.begun, fight.done):
            ids[:] = [each for each in ids if each != gone]
        fight.declared.pop(gone, None)
        fight.last.pop(gone, None)
        turns.leave(fight, gone)

    standing = [
        Blank(standing_orders.ACTION, "If I don't declare", standing_orders.COMMON_ACTIONS),
        *turns.orders,
    ]
    return FightRules(
        fight=turns.fight,
        awaits={**AWAITS, **turns.awaits},
        is_down=is_down,
        join=rounds.join,
        leave=leave,
        advance=rounds.advance,
        answer=rounds.answer,
        move_past=rounds.move_past,
        declarers=rounds.declarers,
        drafting=TurnDrafting,
        orders=lambda table, character: standing,
        by_order=rounds.by_order,
        askable=(TARGET, *(blank.key for blank in turns.orders)),
        locations=locations,
        hurt=hurt,
        turns=turns,
    )
