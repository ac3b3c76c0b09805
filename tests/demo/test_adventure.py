"""The table at which the bot is GM, and what the bar says there."""

import pytest

from bot.demo.actions import ACTION
from bot.demo.running import opened
from rules.core.scenes import library
from rules.games import DEFAULT_GAME, GAMES
from tests.demo import short_adventure

GM, ONE, TWO = range(3)


@pytest.fixture
def short(monkeypatch):
    short_adventure.put_in_place(monkeypatch.setattr)
    yield
    library.book_of.cache_clear()


class Page:
    def __init__(self, visit):
        self.visit = visit

    async def act(self, do, seat=ONE, channel=0, **fields):
        action = ACTION.validate_python({"do": do, "seat": seat, "channel": channel} | fields)
        return await self.visit.answer(action)

    async def press(self, label, seat=ONE):
        *_, (message, button) = (
            (message, button)
            for message in (await self.act("look", seat))["messages"]
            for row in message["parts"]
            for button in row.get("parts", ())
            if button.get("label") == label
        )
        return await self.act("press", seat, message=message["id"], control=button["id"])


def bar(view):
    """The steps of those awaited, and this seat's own. Each must have buttons on show."""
    for step in (*view["awaited"], *filter(None, [view["unasked"]])):
        shown = [e for e in view["messages"] if step["message"] in ("", e["id"])]
        assert f"hp:2:{step['handler']}" in str(shown)
    awaited = [(each["seat"], each["words"]) for each in view["awaited"]]
    return awaited, view["unasked"] and view["unasked"]["words"]


async def test_the_bar_follows_an_adventure_from_the_welcome_to_the_end(short):
    async with opened(DEFAULT_GAME.key) as visit:
        page = Page(visit)
        view = await page.act("look", GM)
        assert view["seat"] == view["manager"] == ONE
        assert [each["isOffered"] for each in view["seats"]] == [False, True, True]
        assert [each["id"] for each in view["messages"]] == [view["welcome"]["message"]]
        assert bar(view) == ([], "Pick a hero")

        assert bar(await page.press("Scout")) == ([], "Ready to begin")
        view = await page.press("Begin")
        assert bar(view) == ([(ONE, "Your choice")], None)
        assert [(e["title"], e["message"]) for e in view["scenes"]] == [
            ("Two doors", view["answer"])
        ]
        assert bar(await page.press("Right")) == ([], "The end")

        await page.press("From the beginning")
        await page.press("Begin")
        view = await page.press("Scout", TWO)
        assert "Scout is here already" in str(view["messages"][-1])
        assert bar(view) == ([(ONE, "Your choice")], "Pick a hero to join in")
        view = await page.press("Bruiser", TWO)
        assert bar(view) == ([(ONE, "Your choice"), (TWO, "Your choice")], None)
        assert bar(await page.press("Left")) == ([(TWO, "Your choice")], None)
        assert bar(await page.press("Left", TWO))[0] == [(ONE, "Your roll"), (TWO, "Your roll")]
        await page.press("Roll for Pick it")
        view = await page.press("Roll for Pick it", TWO)
        assert bar(view) == ([(ONE, "Your move"), (TWO, "Your move")], None)
        assert view["awaited"][0]["message"] == view["messages"][-1]["id"]

        # The other table has waits and a way back of its own.
        view = await page.act("look", GM, view["otherTable"]["channel"])
        assert (view["seat"], bar(view)) == (GM, ([], None))
        assert view["otherTable"] == {"name": "Adventure", "channel": 0}


@pytest.mark.thorough
@pytest.mark.parametrize("game", GAMES)
async def test_a_game_opens_on_its_adventure_if_it_has_one(game):
    async with opened(game) as visit:
        page = Page(visit)
        view = await page.act("look")
        if not GAMES[game].adventures.has_book:
            assert view["otherTable"] is None
            assert view["seats"][GM] == {"name": "GM", "plays": "Runs the game", "isOffered": True}
            return
        assert "⚠️" not in str(await page.press("Help"))
        assert (await page.press("Build my own"))["form"]
        for hero in GAMES[game].sheets.heroes.values():
            assert hero.title in (await page.press(hero.title))["seats"][ONE]["plays"]
        view = await page.press("Begin")
        assert view["scenes"]
        assert {seat for seat, _ in bar(view)[0]} == {ONE}
