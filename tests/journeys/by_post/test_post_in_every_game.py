"""Declaring at once, standing orders and deadlines come with every game."""

import json
import re

import pytest

from bot.ui.screens.report import report
from rules.core.combat import standing_orders
from rules.core.combat.pace import Resolved
from rules.core.fight import DECLARE
from rules.games import GAMES
from tests.support.random_play import played
from tests.support.world import labels_of

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def fight(world):
    ((body,),) = world.query("SELECT body FROM document WHERE kind = 'fight'")
    return json.loads(body)


async def test_a_round_takes_one_visit_each_and_a_deadline_plays_for_the_silent(world, game):
    """Ann turns up, Ben has left orders, and Cat has not."""
    gm, ann, ben, cat = world.gm, world.ann, world.ben, world.person("cat")
    hero, foe = next(iter(game.sheets.heroes)), next(iter(game.sheets.foes))
    world.dice.seed(1)
    await gm.start(game.key, pace="post")
    await gm.run("campaign settings", setting="deadline", value="24 hours")
    for player in (ann, ben, cat):
        await player.run("character create", name=player.actor.name.title(), template=hero)
    assert "/npc add" in await gm.refused("orders")
    await gm.run("npc add", template=foe, name="Foe")
    await ben.run("orders")
    await ben.pick("If I don't declare", "If I don't declare: attack")

    # Where the bot plays the foes, the GM has nothing to declare.
    opened = await gm.run("combat start")
    screen = labels_of((await gm.press("My turn")).message)
    assert "NPC orders" not in screen
    if "Submit" in screen:
        opened = await gm.press("Submit")
    assert opened.pinged == {ann.id, ben.id, cat.id}

    await ann.press("My turn")
    declared = await ann.press("Submit")
    assert ("✅ **Ann**" in world.card, declared.public, declared.pinged) == (True, "", set())
    assert "Waiting for Ben and Cat to declare" in world.card

    assert (await world.wait(hours=19)).pinged == {ben.id, cat.id}
    lapse = await world.wait(hours=6)
    assert "Played by standing orders: **Ben**" in lapse.public
    assert "Played by default: **Cat**" in lapse.public
    doing = dict(re.findall(r"✅ \*\*(\w+)\*\*.*\n> -# (\w+)", world.card))
    assert (doing["Ben"] != "wait", doing["Cat"]) == (True, "wait")
    assert lapse.pinged == {gm.id}

    await gm.press("Resolve…")
    assert "📜 Round 1" in (await gm.press("Resolve the round")).public
    # A game may have questions for the GM, who is still here.
    while (prompt := fight(world)["prompt"])["kind"] not in ("declare", "lull"):
        assert not prompt["who"]
        await gm.run("combat next")
    assert prompt["round"] == 2 or prompt["kind"] == "lull"
    assert "📜 Round 1" in (await cat.run("turn")).private


def test_in_random_play_a_resolved_round_stops_only_for_those_who_asked(game):
    rounds = 0
    # These seeds begin at the post pace.
    for top, *_ in (step for seed in (1, 4, 7) for step in played(game, seed, moves=80)):
        rounds += len(top.told(Resolved))
        # Harm and reactions stay on the line of the action that caused them.
        rows = report(top.outcome.events) if top.told(Resolved) else []
        assert not [row for row in rows if row.startswith(("💥", "👀", "🩸", "💀"))]
        for prompt in (each.prompt for each in top.table.fights if each.resolving):
            assert prompt.kind != DECLARE
            if prompt.who:
                assert any(
                    standing_orders.wants_asking(top.table, e, prompt.kind) for e in prompt.who
                )
    assert rounds >= 3
