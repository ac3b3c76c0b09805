"""Kills at random moments of play, and stopping in good order."""

import asyncio
import json
import os
import random
from collections import Counter
from itertools import combinations

import pytest

import bot.ui.games  # noqa: F401 (registers words)
from bot.ui.delivery.parcels import nonce_of
from bot.ui.kit.wording import is_a_plan
from rules.core.model import Event
from rules.core.prompts import Awaiting
from tests.loopback.table import Table

KILLS = int(os.environ.get("KILLS", "3"))
GM, ANN = 11, 12


class Ledger:
    """Keeps one table playing, and remembers what the bot answered."""

    def __init__(self, discord, number):
        self.table = Table(discord, number)
        self.channel, self.script = self.table.channel, self.table.play()
        self.banker = self.table.gm + 50
        self.sent, self.payments = [], []

    async def open(self):
        await (await self.table.opening().send()).answered()
        await self.channel.run(self.banker, "character create", name="Banker", template="sniffles")
        await self.channel.run(self.banker, "character edit", field="money", value="0")

    async def fight(self):
        while True:
            step = await anext(self.script)
            self.sent.append(interaction := await step.send())
            step.answer = await interaction.answered()

    async def pay(self):
        while True:
            edit = {"character": "Banker", "field": "money", "value": "+1"}
            interaction = await self.channel.send(self.banker, "character edit", **edit)
            self.sent.append(interaction)
            self.payments.append(int(interaction.id))
            await interaction.answered()
            await asyncio.sleep(0.02)


def made(interactions):
    answered = [each for each in interactions if each.answer.done()]
    return {int(each.id) for each in answered if not each.answer.result().is_refusal}


def require_whole(scratch, ledgers):
    """A move is its log entry, its documents and its way back: all of them or none."""
    logged = {id_ for (id_,) in scratch.query("SELECT interaction_id FROM entry")}
    assert made(each for ledger in ledgers for each in ledger.sent) <= logged
    bankers = scratch.query(
        "SELECT body FROM document WHERE kind = 'character' AND key = '1' ORDER BY campaign_id"
    )
    for ledger, (body,) in zip(ledgers, bankers, strict=True):
        assert json.loads(body)["sheet"]["money"] == len(logged.intersection(ledger.payments))
    assert not scratch.query(
        "SELECT key FROM document WHERE revision NOT IN (SELECT id FROM entry) "
        "UNION SELECT name FROM campaign c "
        "WHERE last_step != (SELECT max(step) FROM undo_step WHERE campaign_id = c.id)"
    )
    revisions = scratch.query("SELECT campaign_id, kind, key, revision FROM document")
    revision_of = {tuple(row[:3]): row[3] for row in revisions}
    for campaign, entry, earlier in scratch.query(
        "SELECT campaign_id, entry_id, earlier FROM undo_step JOIN campaign c "
        "ON c.id = campaign_id AND step = last_step"
    ):
        for kind, key, _, _, deleted in json.loads(earlier):
            assert revision_of.get((campaign, kind, key)) == (None if deleted else entry)


def results_owed(scratch):
    """Declarations and bids are no posts: the live prompt shows them."""
    rows = scratch.query(
        "SELECT id, channel_id, CAST(events AS TEXT) FROM entry WHERE undelivered ORDER BY id"
    )
    return [
        (entry, channel)
        for entry, channel, stored in rows
        for events in [map(Event.restore, json.loads(stored))]
        if not all(is_a_plan(each) or isinstance(each, Awaiting) for each in events)
    ]


def posted_in(channel, entries):
    """Those that a post's nonce stands for, alone or joined to their neighbours."""
    nonces = {said.body.get("nonce") for said in channel.shown}
    runs = (entries[start:end] for start, end in combinations(range(len(entries) + 1), 2))
    return {entry for run in runs if nonce_of([(e, 0) for e in run]) in nonces for entry in run}


async def until_its_commits_are_in(scratch):
    """PostgreSQL finishes a commit that was sent just before the kill."""
    others = (
        "SELECT pid FROM pg_stat_activity WHERE datname = current_database() "
        "AND backend_type = 'client backend' AND pid != pg_backend_pid()"
    )
    async with asyncio.timeout(60):
        while not scratch.path and scratch.query(others):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def until_all_is_delivered(scratch):
    async with asyncio.timeout(60):
        while scratch.query("SELECT id FROM entry WHERE undelivered"):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_kills_at_random_moments_lose_nothing(host, discord, scratch):
    rng, tally = random.Random(7), Counter()
    await host.start()
    ledgers = [Ledger(discord, number) for number in range(4)]
    for ledger in ledgers:
        await ledger.open()
    for _ in range(KILLS):
        before = [len(ledger.sent) for ledger in ledgers]
        playing = [asyncio.create_task(job()) for each in ledgers for job in (each.fight, each.pay)]
        await asyncio.sleep(rng.uniform(0.05, 0.6))
        await host.kill()
        for task in playing:
            task.cancel()
        await until_its_commits_are_in(scratch)
        require_whole(scratch, ledgers)
        owed = results_owed(scratch)

        await host.start()
        await until_all_is_delivered(scratch)
        for ledger in ledgers:
            here = [entry for entry, channel in owed if channel == ledger.channel.id]
            assert posted_in(ledger.channel, here) == set(here)
        # Discord may send anything again, whether or not it was saved the first time.
        logged = {id_ for (id_,) in scratch.query("SELECT interaction_id FROM entry")}
        for ledger, start in zip(ledgers, before, strict=True):
            saved = [each for each in ledger.sent[start:] if int(each.id) in logged]
            for interaction in saved[-4:]:
                await ledger.channel.deliver(interaction)
            await ledger.channel.run(ledger.banker, "roll", what="1d")
            tally.update(saved=len(saved), unanswered=len(saved) - len(made(saved)))
        require_whole(scratch, ledgers)
        tally.update(redelivered=len(owed))

    for ledger in ledgers:
        paid = logged.intersection(ledger.payments)
        sums = range(1, len(paid) + 1)
        assert [each for each in sums if not ledger.channel.showing(f"→ **{each}**")] == []
    assert tally["saved"] >= KILLS
    print(f"{KILLS} kills: {dict(tally)}")


async def test_a_saved_result_that_never_arrived_is_posted_after_a_restart(
    host, discord, channel, scratch
):
    await host.start()
    await channel.run(GM, "campaign start")
    discord.stalled = True
    interaction = await channel.send(ANN, "roll", what="5d", note="lost in the post")
    await discord.until(lambda: "lost in the post" in str(discord.requests))
    await host.kill()
    discord.stalled = False

    await host.start()
    posted = await channel.until_showing("lost in the post")
    [(entry,)] = scratch.query("SELECT id FROM entry WHERE interaction_id = ?", int(interaction.id))
    assert posted.body["nonce"] == str(entry)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
@pytest.mark.parametrize("settings", [{}, {"SHARD_COUNT": "1"}], ids=["plain", "sharded"])
async def test_sigterm_finishes_what_was_begun_and_exits(host, discord, channel, scratch, settings):
    process = await host.start(**settings)
    await channel.run(GM, "campaign start")
    discord.lag = 0.4
    begun = [await channel.send(ANN, "roll", what="5d", secret=True) for _ in range(3)]
    await begun[0].answered()
    process.terminate()
    await asyncio.sleep(0.2)
    assert "restarting" in (await channel.run(ANN, "roll", what="5d")).text

    assert await asyncio.wait_for(process.wait(), 30) == 0
    assert len(made(begun)) == len(channel.showing("rolled in secret")) == 3
    assert scratch.query("SELECT count(*) FROM entry WHERE NOT undelivered") == [(4,)]
