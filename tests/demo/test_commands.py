from typing import Literal

import discord
import pytest
from discord import app_commands

from bot.demo.commands import Catalogue, read
from bot.demo.suggestions import suggest
from rules.refusal import Refusal

declare = app_commands.Group(name="declare", description="Declare")


@declare.command()
async def shoot(
    _: discord.Interaction,
    target: str,
    bid: app_commands.Range[int, -2, 9] = 0,
    secret: bool = False,
    pace: Literal["live", "by post"] = "live",
    member: discord.Member | None = None,
    channel: discord.TextChannel | None = None,
): ...


@shoot.autocomplete("target")
async def targets(_: discord.Interaction, typed: str): ...


@app_commands.command()
async def say(_: discord.Interaction, text: str = "", image: discord.Attachment | None = None): ...


CATALOGUE = Catalogue({"declare shoot": shoot, "say": say}, {"Player 1": 1}, {"side-scene": 2})


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("/declare shoot target:Demon 1 bid:1", {"target": "Demon 1", "bid": 1}),
        ("/declare shoot dex+drive vs 7 secret:yes", {"target": "dex+drive vs 7", "secret": True}),
        ("/Declare  Shoot Bid: –2 Target: “Ann’s cat” ", {"target": "Ann's cat", "bid": -2}),
        ('/declare shoot target:"a bid:1" pace:By Post', {"target": "a bid:1", "pace": "by post"}),
        (
            "/declare shoot a member:@player 1 channel:#side-scene",
            {"target": "a", "member": 1, "channel": 2},
        ),
        ("/say He said: at 3:00, https://a.test", {"text": "He said: at 3:00, https://a.test"}),
        ("/say “Don’t text:me”", {"text": "“Don’t text:me”"}),
    ],
)
def test_a_line_becomes_options(line, options):
    assert read(line, CATALOGUE, None)[1] == options


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/sya hello", "Did you mean /say?"),
        ("/", "Type / to see them all"),
        ("/declare", "After /declare comes shoot"),
        ("/declare shoot", "needs target:"),
        ("/declare shoot target:", "Type a value after target:"),
        ("/declare shoot a secrt: true", "has no option"),
        ("/declare shoot a range:3", "It has target, bid"),
        ("/declare shoot a bid:lots", "bid takes a whole number"),
        ("/declare shoot a bid:10", "at most 9"),
        ("/declare shoot a bid:1 bid:2", "twice"),
        ("/declare shoot a member:Bob", "member is Player 1, not"),
        ("/say image:cat.png", "Attach the image"),
    ],
)
def test_a_wrong_line_is_told_what_to_do(line, words):
    with pytest.raises(Refusal, match=words):
        read(line, CATALOGUE, None)


def test_a_file_goes_to_the_option_that_takes_one():
    file = ("cat.png", b"1")
    assert read("/say Look", CATALOGUE, file) == ("say", {"text": "Look", "image": file})
    with pytest.raises(Refusal, match="takes no file"):
        read("/declare shoot a", CATALOGUE, file)


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("/sh", "/declare shoot "),
        ("/declare shoot ", "/declare shoot Demon 1 "),
        ("/declare shoot bid:2 target:de", "/declare shoot bid:2 target:Demon 2 "),
        ("/declare shoot Demon 1 ", "/declare shoot Demon 1 bid:"),
        ("/declare shoot a bid:1 se", "/declare shoot a bid:1 secret:"),
        ("/declare shoot a secret: ", "/declare shoot a secret:true "),
    ],
)
async def test_the_pop_up_offers_what_can_come_next(line, first):
    async def complete(command, option, typed, filled):
        return [{"name": "A demon", "value": f"Demon {filled.get('bid', 1)}"}]

    assert (await suggest(line, CATALOGUE, "heavy-ordnance", complete))[0].line == first
