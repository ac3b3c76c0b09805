"""Random play of legal and illegal moves alike. `players` has each game's own."""

import random
from contextlib import suppress
from importlib import import_module

from rules.core.approvals import Approvable, RuleOnRequests
from rules.core.campaign.settings import ChangeSetting
from rules.core.character import Effect
from rules.core.characters.moves import ready_heroes
from rules.core.characters.npcs import AddNpcs, RemoveNpcs, foes
from rules.core.combat import standing_orders
from rules.core.combat.effects import SetEffect
from rules.core.combat.moves import (
    AddToFight,
    Answer,
    Damage,
    MovePast,
    RemoveFromFight,
    StartFight,
)
from rules.games import GAMES
from rules.refusal import Refusal
from tests.support.tabletop import ANN, BEN, CHANNEL, GM, Tabletop

PLAYERS = {
    key: import_module(f"tests.support.players.{game.package}").Player()
    for key, game in GAMES.items()
}


def set_ups(game):
    """Each way in which its GM may begin, by name: the moves to make first."""
    return getattr(PLAYERS[game.key], "set_ups", {"": ()})


def ready_table(game, set_up=""):
    """By default with the first."""
    top, ways = Tabletop(game), set_ups(game)
    for move in ways[set_up or next(iter(ways))]:
        top.play(GM, move)
    return top


def _gm_meddling(rng, table, name):
    setting = rng.choice(table.settings(table.game.settings).described())
    return rng.choice(
        [
            AddToFight(who=name, surprised=rng.random() < 0.3),
            AddToFight(who=name),
            RemoveFromFight(who=name),
            MovePast(),
            Damage(who=name, amount=rng.choice([-3, 2, 9])),
            AddNpcs(template=rng.choice(list(foes(table))), hidden=rng.random() < 0.3),
            RemoveNpcs(who=name),
            SetEffect(who=name, effect=Effect(name="Slimed", rounds=2, dice=-1, difficulty=1)),
            ChangeSetting(setting=setting.key, value=rng.choice(setting.choices)),
            RuleOnRequests(approve=True, first=0, last=table.last_id),
        ]
    )


def random_move(rng, table):
    """A user and their move: usually an answer to the open prompt."""
    player, anyone = PLAYERS[table.game.key], rng.choice(table.characters)
    luck = rng.random()
    if luck < 0.06:
        return GM, _gm_meddling(rng, table, anyone.name)
    if luck < 0.09:
        blank = rng.choice(standing_orders.blanks(table, anyone))
        value = rng.choice(blank.choices).value
        return table.controller(anyone), standing_orders.GiveOrder(
            character=anyone.id, key=blank.key, value=value
        )
    if luck < 0.22:
        return rng.choice([GM, table.controller(anyone)]), player.meddle(rng, table, anyone)
    if not table.fights:
        return GM, rng.choice([StartFight(), _gm_meddling(rng, table, anyone.name)])
    fight = rng.choice(table.fights)
    prompt = fight.prompt
    asked = table.character(rng.choice(prompt.who)) if prompt.who else None
    user = table.controller(asked) if asked else GM
    if prompt.choices:
        choice = rng.choice([prompt.choices[0], rng.choice(prompt.choices)])
        return user, Answer(prompt=prompt.id, choice=choice)
    return user, player.answer(rng, table, fight, asked)


def seated(game, seed, pace="live", set_up=""):
    """Two heroes with gear, and two foes, at the start of a fight."""
    top, rng = ready_table(game, set_up), random.Random(seed)
    top.dice.seed(seed)
    for user in (ANN, BEN):
        top.create(user, f"Hero {user}", rng.choice(list(ready_heroes(top.table))))
    top.play(GM, AddNpcs(template=rng.choice(list(foes(top.table))), count=2))
    for character in top.table.characters[:3]:
        for move in PLAYERS[game.key].equip(rng, character.name):
            with suppress(Refusal):
                top.play(GM, move)
    top.play(GM, ChangeSetting(setting="pace", value=pace))
    top.play(GM, StartFight())
    return top, rng


def played(game, seed, moves=150, set_up=""):
    """Each accepted move, with the state before it. A refusal must change nothing."""
    top, rng = seated(game, seed, "post" if seed % 3 == 1 else "live", set_up)
    for _ in range(moves):
        before, documents = top.state, dict(top.state.documents)
        user, move = random_move(rng, top.table)
        # Now and then a sheet is changed from another channel, behind the fight's back.
        channel = CHANNEL + (rng.random() < 0.3 and isinstance(move, Approvable))
        try:
            top.play(user, move, channel=channel)
        except Refusal:
            assert top.state.documents == documents
        else:
            assert before.documents == documents
            yield top, before, user, move
