"""Adventures' files in and out with no database, and ways to spoil one."""

import json
import tomllib
from contextlib import suppress
from pathlib import Path

import tomli_w

from bot.ui.jobs.adventure_files import checked, written
from bot.ui.screens import results
from bot.ui.screens.scenes import files as screens
from rules.core.scenes import bot_gm
from rules.core.transfer.adventures.storing import ImportAdventure
from rules.games import DEFAULT_GAME
from rules.refusal import Refusal
from tests.support.adventuring import Adventure
from tests.support.tabletop import GM, Tabletop
from tests.support.transfer import campaign_export, imported, mutated

LOST_PROPERTY = (Path(__file__).parents[1] / "transfer" / "adventure-format-1.toml").read_text()


def read(text, top=None, user=GM):
    data = text if isinstance(text, bytes) else text.encode()
    return checked((top or Tabletop()).state, user, data)


def take_in(top, text, user=GM):
    found = read(text, top, user)
    assert not found.reading.flaws
    top.play(user, ImportAdventure(adventure=found.reading.adventure, replaces=True))
    return found


def exported(top, pictures=None, own=True):
    return written(top.state, GM, own, pictures or {})[0].decode()


def spoiled(rng, text):
    """Still TOML, unless a value has become one that it can't hold."""
    with suppress(TypeError):
        text = tomli_w.dumps(json.loads(mutated(rng, json.dumps(tomllib.loads(text)))))
    return text.encode()


def try_as_adventure(data, seed=0, presses=8):
    """Whether it passed. If so, the bot must be able to run it, and it to travel on."""
    try:
        found = read(data)
    except Refusal:
        return False
    if flaws := found.reading.flaws:
        assert screens.faults(flaws).text
        return False
    move = ImportAdventure(adventure=found.reading.adventure)
    (own := Tabletop()).play(GM, move)
    assert not read(exported(own)).reading.flaws
    imported(campaign_export(own.state))
    (top := Adventure(DEFAULT_GAME, players=2, seed=seed)).play(GM, move)
    top.play(GM, bot_gm.Begin(own=True))
    for _ in range(presses):
        if top.scene.stage != "over":
            with suppress(Refusal):
                top.play(*top.simple_move())
    results.text_of(top.events)
    return True
