"""Whose move it is, and where the buttons for it are.

The page shows a move's `message`, or else the newest that has a control for its `handler`.
Failing both it sends `/turn`.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.demo.welcome import TAKE_A_HERO
from rules.core import roster
from rules.core.asking import askings
from rules.core.campaign import deadlines
from rules.core.scenes import bot_gm
from rules.core.scenes.running import running_in
from rules.core.scenes.trials import Trial
from rules.core.scenes.votes import Vote
from rules.core.table import Table


class Step(NamedTuple):
    words: str
    handler: str = ""
    message: str = ""


def _asked(asking: object) -> Step:
    if isinstance(asking, Vote):
        return Step("Your choice" if len(asking.options) > 1 else "Your move", "scene-choose")
    return Step("Your roll", "scene-roll") if isinstance(asking, Trial) else Step("Your move")


def awaited(table: Table[Any], channel: int, card: int) -> Iterator[tuple[int, Step]]:
    """Each user with their step. `card` is the message that has the fight's live prompt."""
    asked = {each.wait: _asked(each) for each in askings(table)}
    in_the_fight = Step("Your move", message=str(card or ""))
    for wait in deadlines.waits(table):
        if wait.channel == channel:
            yield from ((user, asked.get(wait.id, in_the_fight)) for user in wait.users)
    running = running_in(table, channel)
    if running and running.stage == "next" and not table.fights:
        yield table.gm, Step("Your move", "scene-next")


def unasked(table: Table[Any], channel: int, user: int) -> Step | None:
    """What the bot as GM leaves open to a player, without waiting for anyone."""
    if not table.is_bot_run:
        return None
    running = running_in(table, channel)
    if running and running.is_the_end and not table.fights:
        return Step("The end", "scene-again")
    if not any(table.plays(user, each) for each in roster.party(table)):
        return Step("Pick a hero to join in" if roster.party(table) else "Pick a hero", TAKE_A_HERO)
    if bot_gm.next_move(table, channel):
        return Step("Ready to go on")
    is_ready = bot_gm.is_gathering(table) and not table.fights
    return Step("Ready to begin", "scene-begin") if is_ready else None
