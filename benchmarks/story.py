"""Searching and catching up on a very long story."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from functools import partial
from itertools import cycle, islice
from statistics import mean, median
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from benchmarks import prose
from benchmarks.report import report
from benchmarks.rig import Rig, running
from bot.store.database import Database
from bot.store.queries.story import posts
from bot.store.queries.story.messages import THE_BOT
from bot.store.tables import EntryRow, MessageRow, core
from tests.loopback.table import Step, Table
from tests.support.databases import POSTGRES, PostgresScratch

POSTS, SAMPLES, TARGET = 100_000, 11, 200
# Neither is in `prose`. They start with common letters, which is the slow case for LIKE.
CLUE, NOWHERE = "eiderdown", "thermostat"
# Seconds from one post to the next.
_APART = 600
_AT_ONCE = 5000
_NOTHING = "Nothing that you can read"
_entry, _message = core(EntryRow), core(MessageRow)


async def _copy_posts(channel: int, texts: Sequence[str], db: AsyncConnection) -> None:
    """The channel's posts so far, over and over with new words, and all that goes with them."""
    here = _entry.c.channel_id == channel
    await db.execute(sa.update(_entry).where(here).values(at=_entry.c.at - len(texts) * _APART))
    made = sa.select(_entry).where(here, _entry.c.move == "core.Say").order_by(_entry.c.id)
    models = [dict(row) for row in (await db.execute(made)).mappings()]
    campaign, newest, since = (models[-1][key] for key in ("campaign_id", "id", "at"))
    for model in models:
        del model["id"]
    rows = (
        model
        | {"events": [model["events"][0] | {"text": text}], "at": since + number * _APART}
        | {"interaction_id": None, "undelivered": False}
        for number, (model, text) in enumerate(zip(cycle(models), texts), start=1)
    )
    while some := list(islice(rows, _AT_ONCE)):
        await db.execute(sa.insert(_entry), some)
    await posts.add_from_log(db, campaign, newest)
    ids = sa.select(_entry.c.id, _entry.c.campaign_id, _entry.c.id, sa.literal(THE_BOT))
    await db.execute(
        sa.insert(_message).from_select(_message.c.keys(), ids.where(here, _entry.c.id > newest))
    )
    if db.dialect.name == "postgresql":
        # As autovacuum would have, long since.
        await db.execute(sa.text("ANALYZE"))


async def long_story(rig: Rig, table: Table) -> float:
    """Restarts the bot, as the writing takes long. Gives the mean length of a post."""
    await rig.do_all([table.opening("post"), *table.mustering()])
    first = [f"The key is sewn into the {CLUE}.", *("Onward." for _ in table.players)]
    for user, text in zip((table.gm, *table.players), first, strict=True):
        await rig.do_all([Step(partial(table.channel.send, user, "say", text=text))])
    await rig.settle(quiet=0.5)
    await rig.host.kill()
    texts = list(islice(prose.posts(), POSTS - len(first)))
    async with aclosing(Database(rig.host.database_url)) as database:
        await database.open()
        await database.write(partial(_copy_posts, table.channel.id, texts))
    await rig.host.start()
    return mean(map(len, texts))


async def _time(
    rig: Rig, table: Table, showing: str, command: str, /, **options: Any
) -> tuple[float, str]:
    """The median in milliseconds, and the rest in words."""
    step, took = Step(partial(table.channel.send, table.players[0], command, **options)), []
    for _ in range(SAMPLES):
        took.append((await rig.do(step)).answered * 1000)
        if not (step.answer and showing in step.answer.text):
            raise RuntimeError(f"/{command} {options} did not show {showing!r}: {step.answer}")
        # A server that has been costly would otherwise be made to rest.
        await asyncio.sleep(0.3)
    return median(took), f"first {took[0]:.0f}, slowest {max(took):.0f}"


async def _search_on(name: str, url: str = "") -> None:
    async with running(url=url) as rig:
        length = await long_story(rig, table := Table(rig.discord, 0, players=4))
        print(f"{name}: {POSTS:,} posts of {length:.0f} characters on average", flush=True)
        timing = partial(_time, rig, table)
        for case, showing, options in (
            ("A word in the oldest post alone", "sewn into", {"text": CLUE}),
            ("A word in no post", _NOTHING, {"text": NOWHERE}),
            ("A common word", "jump", {"text": "door"}),
            ("Two words and a speaker", "Kid 2", {"text": "hollow flute", "speaker": "Kid 2"}),
            ("The same, in no post", _NOTHING, {"text": f"door {CLUE}", "speaker": "Kid 2"}),
        ):
            report(f"{case}, ms", *await timing(showing, "log search", **options), at_most=TARGET)
        report("/turn with all of it unread, ms", *await timing("What you missed", "turn"))
        report("/recap from the start, ms", *await timing(CLUE, "recap", since="the start"))


async def search() -> None:
    await _search_on("SQLite")
    if not POSTGRES:
        print("PostgreSQL is not measured without TEST_POSTGRES_URL. `.ci/postgres` sets it.")
        return
    database = PostgresScratch()
    try:
        await _search_on("PostgreSQL", database.url)
    finally:
        database.drop()
