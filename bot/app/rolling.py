"""What rolls and their odds need from the database, in a campaign or out of one."""

from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import NoCampaign, Origin, load_scene
from rules.core.game import RollRequest
from rules.core.odds import Odds
from rules.core.roll_moves import odds_of
from rules.core.table import State, Table
from rules.games import DEFAULT_GAME


async def table_here(db: AsyncConnection, origin: Origin) -> Table[Any]:
    """The campaign's table, or outside one an empty table of the default game."""
    try:
        return (await load_scene(db, origin)).table
    except NoCampaign:
        return Table(State(DEFAULT_GAME, gm=0))


async def odds(request: RollRequest, character: str, db: AsyncConnection, origin: Origin) -> Odds:
    return odds_of(await table_here(db, origin), origin.user, character, request)
