"""Walks the whole command tree."""

import re
from pathlib import Path

import discord
import pytest
from discord import app_commands

from bot.ui.screens.help import topics
from rules.games import DEFAULT_GAME, GAMES

ROOT = Path(__file__).parents[2]
# A second slash makes it a path.
COMMAND = re.compile(r"[ `\"]/([a-z]++)(?!/)(?: ([a-z]+))?")
ODD_TEXT = ["@everyone `*_x_*` <@1> 🐸" * 20, "   ", "-5", "Sniffles"]
WORK_ANYWHERE = (
    "campaign start",
    "campaign import",
    "roll",
    "odds",
    "help",
    "macro",
    "me timezone",
    "me reminders",
    "me export",
    "me forget",
)
READ_BY_THE_GAME = ("roll", "odds", "call", "character edit", "npc create", "combat damage")


def game_of(command):
    return next((key for key, game in GAMES.items() if f".{game.package}." in command.module), None)


def commands(world, *games):
    """All of them, or those of these games; None stands for the shared ones."""
    every = [c for c in world.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    return [command for command in every if not games or game_of(command) in games]


def filled(world, command, text, number, everything):
    values = {
        discord.AppCommandOptionType.string: text,
        discord.AppCommandOptionType.integer: number,
        discord.AppCommandOptionType.boolean: False,
        discord.AppCommandOptionType.user: world.gm.actor,
        discord.AppCommandOptionType.channel: world.channel,
        discord.AppCommandOptionType.attachment: ("sheet.txt", text.encode()),
    }
    optional = [p for p in command.parameters if everything and not p.choices and p.type in values]
    wanted = [p for p in command.parameters if p.required or p in optional]
    return {p.name: p.choices[0].value if p.choices else values[p.type] for p in wanted}


@pytest.fixture(params=GAMES.values(), ids=GAMES)
def game(request):
    return request.param


@pytest.fixture
async def fight(world, game):
    hero, foe = next(iter(game.sheets.heroes)), next(iter(game.sheets.foes))
    world.dice.seed(1)
    await world.gm.start(game.key)
    await world.ann.run("character create", name="Sniffles", template=hero)
    await world.ben.run("character create", name="Bruiser", template=hero)
    await world.gm.run("npc add", template=foe, name="Demon", count=2)
    await world.gm.run("npc add", template=foe, name="Lurker", hidden=True)
    await world.gm.run("combat start", who="party, demons")
    return world


async def test_a_command_refuses_those_it_is_not_for(fight, game):
    for command in commands(fight):
        options = filled(fight, command, "Demon 1", 1, False)
        if game_of(command) not in (None, game.key):
            assert game.commands in await fight.gm.refused(command.qualified_name, **options)
        elif command.description.startswith("GM"):
            await fight.ann.refused(command.qualified_name, **options)
    assert "Round" in fight.card


@pytest.mark.parametrize(
    ("text", "number"),
    list(zip(ODD_TEXT, [2**53 - 1, 0, -(2**53) + 1, 3], strict=True)),
    ids=range(4),
)
async def test_odd_input_gets_an_answer_and_never_an_error(fight, game, text, number):
    for command in commands(fight, game.key, None):
        # What the other shared commands do is the same in every game.
        varies = game_of(command) or command.qualified_name in READ_BY_THE_GAME
        if (varies or game is DEFAULT_GAME) and command.name != "end":
            for everything in (False, True):
                options = filled(fight, command, text, number, everything)
                reply = await fight.gm.run(command.qualified_name, **options)
                assert reply.private or reply.public or reply.result.modal
                assert "@everyone" not in reply.private + reply.public


async def test_outside_a_campaign_every_command_says_what_to_do(world):
    for command in commands(world):
        if not command.qualified_name.startswith(WORK_ANYWHERE):
            refusal = await world.ann.refused(
                command.qualified_name, **filled(world, command, "x", 1, False)
            )
            assert "/campaign start" in refusal


async def test_every_autocomplete_answers_and_keeps_hidden_npcs_from_players(fight, game):
    offered = {fight.gm: set(), fight.ann: set()}
    for command in commands(fight, game.key, None):
        for parameter in filter(lambda each: each.autocomplete, command.parameters):
            for person, seen in offered.items():
                seen.update(await person.offered(command.qualified_name, parameter.name))
    assert "Lurker" in offered[fight.gm] - offered[fight.ann]


async def test_every_help_topic_opens_and_each_rule_has_an_example(world):
    for key in GAMES:
        gm = world.gm.at(world.guild.create_text_channel(key))
        await gm.start(key)
        for topic, text in topics(key).items():
            assert f"### {topic}\n{text}" in (await gm.run("help", topic=topic)).private
    assert "### Shooting" in (await world.ann.run("help", topic="Point blank")).private
    assert (await world.ann.offered("help", "topic", "rush"))[0] == "Bidding"
    assert "Example" in (await world.ann.pick("More help", "Bidding")).private


async def test_the_manual_lists_every_command_and_names_no_other(world):
    names = {command.qualified_name for command in commands(world)}
    reference = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/**/*.md"))
    assert not [name for name in names if f"`/{name}" not in reference]

    groups = {name.split()[0] for name in names if " " in name}
    sources = [*ROOT.glob("docs/**/*.md"), ROOT / "README.md"]
    sources += [path for folder in ("bot", "rules") for path in (ROOT / folder).rglob("*.py")]
    for path in sources:
        for first, second in COMMAND.findall(path.read_text("utf-8")):
            meant = f"{first} {second}" if first in groups and second else first
            assert meant in names | groups, f"/{meant} in {path.name}"
