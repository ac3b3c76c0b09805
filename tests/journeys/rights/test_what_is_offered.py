"""Which commands the bot offers, and where."""

import pytest

from bot.config import BadSetting, Config
from bot.policy import Policy
from bot.ui.interactions import components
from bot.ui.kit.widgets import Menu, Option, Panel
from tests.journeys.test_every_command import commands, game_of
from tests.support.wire import SELECT, walk

IN_DMS = {"roll", "odds", "help", "macro", "me", "turn"}


def offered_games(world):
    return {game_of(command) for command in commands(world)} - {None}


async def test_every_command_says_where_it_works(world):
    for command in world.bot.tree.get_commands():
        sent = command.to_dict(world.bot.tree)
        assert sent["integration_types"] == [0]
        assert sent["contexts"] == ([0, 1] if command.name in IN_DMS else [0])


async def test_games_limits_the_commands_but_keeps_those_in_play(school):
    await school.restart(Config(games="One-Bullet, battleforce").policy())
    assert offered_games(school) == {"one-bullet", "battleforce", "heavy-ordnance"}
    exported = await school.gm.download("campaign export")
    await school.gm.run("campaign delete")
    await school.gm.press("Delete for good")

    await school.restart(Config(games="one-bullet").policy())
    assert offered_games(school) == {"one-bullet"}
    assert "GAMES" in await school.gm.refused("campaign import", file=("old.json", exported))
    assert "One Bullet" in (await school.gm.run("campaign start")).public


@pytest.mark.parametrize(
    "setting", [{"games": "chess"}, {"keep_removed_days": "-1"}, {"privacy_url": "example.com"}]
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(BadSetting, match=next(iter(setting)).upper()):
        Config(**setting).policy()


async def test_help_links_to_the_hosts_privacy_notice(world):
    await world.restart(Policy(privacy_url="https://example.com/privacy"))
    assert "(<https://example.com/privacy>)" in (await world.ann.run("help")).private


async def test_a_menu_that_may_be_left_empty_is_not_required():
    options = [Option("a", "a"), Option("b", "b")]
    view = components.message(1, Panel([Menu("Pick", ("x",), options, most=2)]))["view"]
    (menu,) = (part for part in walk(view.to_components()) if part["type"] == SELECT)
    assert (menu["min_values"], menu["required"]) == (0, False)
