"""Walks the whole command tree."""

import re
from pathlib import Path

import discord
import pytest
from discord import app_commands

from bot.ui import guide

ROOT = Path(__file__).parents[2]
ODD_TEXT = ["@everyone `*_x_*` <@1> 🐸" * 20, "   ", "-5", "Sniffles"]


def commands(world):
    return [c for c in world.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]


def filled(world, command, text, number, everything):
    values = {
        discord.AppCommandOptionType.string: text,
        discord.AppCommandOptionType.integer: number,
        discord.AppCommandOptionType.boolean: False,
        discord.AppCommandOptionType.user: world.gm.actor,
        discord.AppCommandOptionType.channel: world.channel,
    }
    wanted = [p for p in command.parameters if p.required or (everything and not p.choices)]
    return {parameter.name: values[parameter.type] for parameter in wanted}


@pytest.fixture
async def fight(school):
    await school.gm.run("npc add", template="average-demon", count=2)
    await school.gm.run("npc add", template="librarian-demon", name="Lurker", hidden=True)
    await school.gm.run("combat start", who="party, demons")
    school.dice.seed(1)
    return school


async def test_the_gms_commands_refuse_a_player(fight):
    for command in commands(fight):
        if command.description.startswith("GM"):
            await fight.ann.refused(
                command.qualified_name, **filled(fight, command, "Demon 1", 1, False)
            )
    assert "Round 1" in fight.card


@pytest.mark.parametrize(
    ("text", "number"),
    list(zip(ODD_TEXT, [2**53 - 1, 0, -(2**53) + 1, 3], strict=True)),
    ids=range(4),
)
async def test_odd_input_gets_an_answer_and_never_an_error(fight, text, number):
    for command in commands(fight):
        if command.qualified_name not in ("campaign end", "combat end"):
            for everything in (False, True):
                options = filled(fight, command, text, number, everything)
                reply = await fight.gm.run(command.qualified_name, **options)
                assert reply.private or reply.public
                assert "@everyone" not in reply.private + reply.public


async def test_outside_a_campaign_every_command_says_what_to_do(world):
    for command in commands(world):
        if command.qualified_name not in ("campaign start", "roll", "help"):
            refusal = await world.ann.refused(
                command.qualified_name, **filled(world, command, "x", 1, False)
            )
            assert "/campaign start" in refusal


async def test_every_autocomplete_answers_and_keeps_hidden_npcs_from_players(fight):
    offered = {fight.gm: set(), fight.ann: set()}
    for command in commands(fight):
        for parameter in filter(lambda each: each.autocomplete, command.parameters):
            for person, seen in offered.items():
                seen.update(await person.offered(command.qualified_name, parameter.name))
    assert "Lurker" in offered[fight.gm] - offered[fight.ann]


async def test_every_help_topic_opens_and_each_rule_has_an_example(world):
    for topic in guide.topics():
        assert topic in (await world.ann.run("help", topic=topic)).private
    assert "### Shooting" in (await world.ann.run("help", topic="Point blank")).private
    assert (await world.ann.offered("help", "topic", "rush"))[0] == "Bidding"
    assert "Example" in (await world.ann.pick("More help", "Bidding")).private


async def test_the_manual_lists_every_command_and_names_no_other(world):
    names = {command.qualified_name for command in commands(world)}
    reference = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert not [name for name in names if f"`/{name}" not in reference]

    groups = {name.split()[0] for name in names if " " in name}
    sources = [*ROOT.glob("docs/*.md"), ROOT / "README.md"]
    sources += [path for folder in ("bot", "rules") for path in (ROOT / folder).rglob("*.py")]
    for path in sources:
        for first, second in re.findall(r"[ `\"]/([a-z]+)(?: ([a-z]+))?", path.read_text("utf-8")):
            meant = f"{first} {second}" if first in groups and second else first
            assert meant in names | groups, f"/{meant} in {path.name}"
