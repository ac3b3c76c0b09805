"""Exports and imports with no database, and ways to spoil a file."""

import json
import random
from contextlib import suppress
from functools import cache, partial

from bot.app.transfer.exporting import campaign_file
from bot.app.transfer.importing import arrive
from bot.app.transfer.layout import character_bytes
from bot.store.queries.log_copies import Copy
from bot.ui.games import ui_of
from bot.ui.games.chain_reaction import map_screen
from bot.ui.games.chain_reaction.gm_screens import forces, tables
from bot.ui.games.hero_world import groups, world
from bot.ui.interactions import components
from bot.ui.jobs import import_screens
from bot.ui.jobs.rehearsal import scene_of
from bot.ui.jobs.transfer import checked_campaign, checked_offer
from bot.ui.screens import my_turn, results, standing_orders, tracker
from bot.ui.screens.gm import approvals, tools
from rules.core.play import Actor
from rules.core.restore import is_consistent
from rules.core.table import State
from rules.core.transfer import characters
from rules.core.transfer.characters import PickImport, RenameImport, SaveImport
from rules.games import GAMES
from rules.refusal import Refusal
from tests.support.dice import SeededDice
from tests.support.random_play import played, random_move
from tests.support.tabletop import ANN, CHANNEL, GM, Tabletop
from tests.support.wire import check_components

ODD_VALUES = [
    *(None, True, False, 0, 1, 2, 3, -1, -7, 99, 151, 9999, 999_999, 10**12, 2**63, 1.5, "7"),
    *("", " ", "x", "x" * 99, "x" * 3000, "@everyone [a](b) <@1>", "\0\u202e", "M16", "Rifle"),
    *([], [1], [1, 1], [[]], [999], {}, {"1": {}}, {"x": 1}),
]


# What a game shows of its own records, beyond the screens that every game has.
OWN_SCREENS = {
    "hero-world": (partial(groups.groups_panel, f"Hero {ANN}"), world.world_panel),
    "chain-reaction": (map_screen.map_panel, forces, partial(tables, "", "")),
}


def campaign_export(state, log=()):
    return campaign_file(scene_of(state, CHANNEL), len(log), reversed(log)).data


def character_export(top, user, name=""):
    return character_bytes(characters.export_character(top.table, user, name))


def imported(data, user=GM, channel=CHANNEL):
    """A tabletop with the campaign on it."""
    importer = Actor(user, channel)
    coming = checked_campaign(importer, data)
    top = Tabletop(coming.arrival.state.game)
    top.outcome = arrive(coming, importer, SeededDice(0))
    top.state = State(top.state.game, user, top.outcome.last_id, top.outcome.changes)
    top.dice.seed(0)
    return top


def offer(top, user, given):
    """Reads a character as far as the preview, and gives what is pending."""
    top.play(user, checked_offer(top.state, Actor(user, CHANNEL), given))
    return characters.pending_of(top.table, user)[-1]


def bring_in(top, user, given):
    top.play(user, SaveImport(id=offer(top, user, given).id))


def logged(user, move, outcome):
    events = [[e.stored() for e in each] for each in (outcome.events, outcome.private_events)]
    columns = (move.model_dump(mode="json"), outcome.dice, *events)
    head = (CHANNEL, user, 0, move.stored_name, "gm", False, bool(outcome.events))
    return Copy(*head, *map(json.dumps, columns))


@cache
def samples(key, seeds=6):
    """Real exports from random play: campaigns with a little log, and characters."""
    campaigns, people = [], []
    for seed in range(seeds):
        for step, (top, _, user, move) in enumerate(played(GAMES[key], seed, moves=60)):
            if step % 9 == 4:
                campaigns.append(campaign_export(top.state, [logged(user, move, top.outcome)]))
        people += [character_export(top, GM, each.name) for each in top.table.characters[:3]]
    return campaigns, people


def written_out(game, sheet):
    """A sheet as lines of text."""
    fields = game.sheets.fields(Tabletop(game).table).values()
    return "\n".join(f"{field.title}: {field.read(sheet)}" for field in fields)


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def mutated(rng, data):
    """Still JSON, with a value or two changed, moved or gone."""
    file = json.loads(data)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        places = list(_places(file))
        (parent, key), (other, other_key) = rng.choice(places), rng.choice(places)
        alike = [p[k] for p, k in places if type(p[k]) is type(parent[key])]
        luck = rng.random()
        if luck < 0.1:
            del parent[key]
        elif luck < 0.2 and isinstance(parent, dict):
            parent[str(rng.choice([other_key, *ODD_VALUES]))] = parent.pop(key)
        elif luck < 0.2:
            parent.append(json.loads(json.dumps(parent[key])))
        elif luck < 0.35 and isinstance(parent[key], bool):
            parent[key] = not parent[key]
        else:
            alike += [each for each in ODD_VALUES if type(each) is type(parent[key])] * 9
            value = rng.choice(alike if luck < 0.85 else [other[other_key], *ODD_VALUES])
            parent[key] = json.loads(json.dumps(value))
    return json.dumps(file).encode()


def _check_screens(*panels):
    for panel in panels:
        check_components(components.message(1, panel)["view"].to_components(), is_v2=True)


def _screens(state):
    """As the GM, who plays everyone after an import."""
    scene = scene_of(state, CHANNEL)
    table = scene.table
    yield from (my_turn.my_turn(scene), tools(scene), approvals(scene))
    for fight in table.fights:
        yield tracker.tracker(scene, fight)
    for each in table.characters:
        yield ui_of(scene).sheet(scene, each)
        with suppress(Refusal):
            yield standing_orders.panel(each.id, False, scene)
    for own_screen in OWN_SCREENS.get(table.game.key, ()):
        with suppress(Refusal):
            yield own_screen(scene)


def play_on(top, moves, seed=0):
    """Random play, which is nothing like the importer's own rehearsal. It must never raise."""
    rng, accepted = random.Random(seed), 0
    _check_screens(*_screens(top.state))
    for _ in range(moves):
        if not top.table.characters:
            break
        with suppress(Refusal):
            outcome = top.play(*random_move(rng, top.table))
            results.text_of(outcome.events + outcome.private_events)
            accepted += 1
    assert is_consistent(top.table)
    _check_screens(*_screens(top.state))
    return accepted


def try_as_campaign(data, moves=12, seed=0):
    """Whether it passed. Anything but a refusal is a fault."""
    try:
        top = imported(data)
    except Refusal:
        return False
    results.text_of(top.outcome.events)
    play_on(top, moves, seed)
    return True


def preview_for(top, user):
    scene = scene_of(top.state, CHANNEL)
    return import_screens.preview(type(scene)(scene.campaign, scene.stored, user, CHANNEL))


def try_as_character(game, given, user=ANN):
    top = Tabletop(game)
    top.dice.seed(0)
    try:
        waiting = offer(top, user, given)
    except Refusal:
        assert not top.state.documents
        return False
    _check_screens(preview_for(top, user))
    if waiting.several:
        top.play(user, PickImport(id=waiting.id, index=len(waiting.several) - 1))
        _check_screens(preview_for(top, user))
    top.play(user, RenameImport(id=waiting.id, name="Robin"))
    results.text_of(top.play(user, SaveImport(id=waiting.id)).events)
    play_on(top, 8)
    return True
