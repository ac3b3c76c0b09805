"""Putting documents back as they were, for undo."""

from collections.abc import Hashable, Iterable
from typing import Any

from rules.core.maps.state import Board
from rules.core.play import Actor, Outcome
from rules.core.prompts import new_waits
from rules.core.scenes.running import Running
from rules.core.table import Changes, State, Table
from rules.core.visibility import is_public
from rules.names import fold
from rules.refusal import Refusal

BUILT_ON = "A later move builds on that one, so it can't be undone. The GM can undo that first."


def _distinct(items: Iterable[Hashable]) -> bool:
    every = list(items)
    return len(every) == len(set(every))


def is_consistent(table: Table[Any]) -> bool:
    """What must hold across documents, which restoring only some of them could break."""
    characters = table.characters
    proper = [fight for fight in table.fights if not fight.brief]
    fighting = {member for fight in table.fights for member in fight.members}
    return (
        _distinct(fold(each.name) for each in characters)
        and _distinct(each.owner for each in characters if each.active)
        and _distinct(fight.channel for fight in proper)
        and _distinct(board.channel for board in table.all(Board))
        and _distinct(scene.channel for scene in table.all(Running))
        and _distinct(member for fight in proper for member in fight.members)
        and fighting <= {each.id for each in characters if is_public(each)}
    )


def restore(state: State, earlier: Changes, actor: Actor) -> Outcome:
    restored: Table[Any] = Table(state.changed(earlier))
    if not is_consistent(restored):
        raise Refusal(BUILT_ON)
    asked = {fight.id: fight.prompt for fight in Table(state).fights}
    waits = new_waits(state, asked, restored, earlier, actor, always=False)
    return Outcome(last_id=state.last_id, changes=earlier, events=waits)
