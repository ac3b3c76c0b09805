"""Seeded random play on maps, in each game that is played by turns."""

import json
import os
import random
import re
from dataclasses import replace

import pytest
from shapely import LineString, MultiLineString

from bot.store.queries.log import Entry
from bot.ui.interactions import components
from bot.ui.kit.widgets import Menu, Panel
from bot.ui.screens import my_turn, results, tracker
from bot.ui.screens.gm import tools
from rules.battleforce.turn_rules import MakeAttack
from rules.core.campaign.settings import ChangeSetting
from rules.core.characters.npcs import AddNpcs, CreateNpcs
from rules.core.combat.moves import MovePast, StartFight
from rules.core.combat.standing_orders import GiveOrder
from rules.core.maps import walking
from rules.core.maps.field import field_in
from rules.core.maps.moves import CloseMap, NewMap, Place, SetDoor
from rules.core.maps.plans import read_plan
from rules.core.maps.view import view_of
from rules.core.maps.walking import DraftGoal, Explore
from rules.core.sides import side_of
from rules.core.turns import choosing
from rules.core.turns.fight_rules import MAPS_BY_TURNS
from rules.games import GAMES
from rules.geometry import walls
from rules.refusal import Refusal
from tests.rules.test_conformance import fullest_turn
from tests.support.crowded_map import crowded
from tests.support.maps import field, lay, square_of
from tests.support.random_play import random_move, seated
from tests.support.scenes import scene_for
from tests.support.tabletop import ANN, BEN, CHANNEL, GM, Tabletop
from tests.support.wire import check_components

RULED = ("one-bullet", "hero-world")
# The foes start past column L, so their squares are never the grid's.
HOUSE = """
####################
#@..#......#....#..#
#@..+..%...+....+.!#
#...#..%...#..&.#.!#
#.T.#......#....#..#
##'###+######+######
#......%.......&...#
####################
T = Table, low cover
"""
GOALS = ("B2", "D4", "F3", "H5", "K2", "H7", "N3", "R7")


def barriers(here, *states):
    every = walls.from_text(here.floor.walls) + walls.from_text(here.doors_that_are(*states))
    return MultiLineString([(each[:2], each[2:]) for each in every])


def is_crossed(lines, *squares):
    return len(set(squares)) > 1 and lines.intersects(LineString([e.centre for e in squares]))


@pytest.fixture
def watched(monkeypatch):
    """Checks each walk and attack as it is made, and counts them."""
    counts, walk, rules_of = {"walks": 0, "attacks": 0}, walking.walk, choosing.rules_of

    def watched_walk(play, here, mover, way, wary=False):
        assert way.path[0] == here.at(mover.id)
        assert not is_crossed(barriers(here, "locked"), *way.path)
        told = len(play.events)
        if not wary:
            sheet = mover.sheet
            most = 10 if play.table.game.key == "one-bullet" else 2 * sheet.score("Speed")
            # A way is as long as it rounds to.
            assert sum(map(here.yards, way.path, way.path[1:])) < most + 1
            assert len(way.path) == 1 or way.end not in here.standing()
        counts["walks"] += 1
        walk(play, here, mover, way, wary)
        assert here.is_seen(mover) or way.end.name not in str(play.events[told:])

    def watched_rules(table):
        rules = rules_of(table)

        def perform(play, fight, person, action):
            here = field_in(table, fight.channel)
            is_aimed = action.target and not getattr(action, "square", None)
            if here and is_aimed and table.game.key in RULED and rules.is_attack(action):
                ends = here.at(person.id), here.at(action.target)
                assert not is_crossed(barriers(here, "shut", "locked"), *ends)
                counts["attacks"] += 1
            rules.perform(play, fight, person, action)

        return replace(rules, perform=perform)

    monkeypatch.setattr(walking, "walk", watched_walk)
    monkeypatch.setattr("rules.core.turns.rounds.rules_of", watched_rules)
    return counts


def on_the_map(rng, table):
    anyone, square = rng.choice(table.characters), rng.choice(GOALS)
    user, moves = table.controller(anyone), []
    for fight in table.fights:
        asked = table.controller(table.character(fight.prompt.who[0])) if fight.prompt.who else GM
        moves += [(asked, DraftGoal(prompt=fight.prompt.id, typed=square)), (GM, MovePast())] * 6
    return rng.choice(
        [
            *moves,
            *[(user, Explore(character=anyone.id, typed=square))] * 5,
            *[(GM, SetDoor(square="L3", state=each)) for each in ("open", "shut", "locked")],
            (GM, CloseMap()),
        ]
    )


def played(game, seed, moves=80):
    top, rng = seated(game, seed, "post" if seed % 2 else "live")
    for each in top.table.characters:
        top.play(GM, GiveOrder(character=each.id, key="action", value="attack"))
    for _ in range(moves):
        before, luck = top.table, rng.random()
        user, move = on_the_map(rng, before) if luck < 0.35 else random_move(rng, before)
        if not field_in(before, CHANNEL) and luck < 0.6:
            user, move = GM, NewMap(floor=read_plan(HOUSE))
        try:
            top.play(user, move)
        except Refusal:
            continue
        yield top, before, user


def unseen_squares(before, after):
    """The party may speak of ground that it knows, or has picked to go to, whoever is on it."""
    then, now = field_in(before, CHANNEL), field_in(after, CHANNEL)
    if not (then and now):
        return set()
    foes = (at for each, at in now.figures() if side_of(each) != "ally")
    return {at.name for at in foes if not now.party_knows(at)} - set(GOALS)


def text_of(content):
    if not isinstance(content, Panel):
        return content.text
    menus = (str(each.options) for each in content.blocks if isinstance(each, Menu))
    return " ".join([*(each for each in content.blocks if isinstance(each, str)), *menus])


@pytest.mark.parametrize("key", [*RULED, "battleforce"])
async def test_random_play_keeps_to_the_map_its_secrets_and_discords_limits(key, watched):
    secrets = 0
    for seed in range(int(os.environ.get("MAP_SEEDS", "2"))):
        for top, before, user in played(GAMES[key], seed):
            events = top.outcome.events
            entry = Entry(1, 1, CHANNEL, user, 0, False, events, top.outcome.private_events)
            scenes = [scene_for(top, each) for each in (ANN, GM)]
            shown = [my_turn.my_turn(scenes[0]), tracker.live_prompt(scenes[0])]
            for content in filter(None, [*shown, my_turn.my_turn(scenes[1]), tools(scenes[1])]):
                view = components.message(1, content).get("view")
                check_components(view.to_components() if view else [], isinstance(content, Panel))
            table = top.table
            exported = (each.exported(BEN, table) for each in table.fights)
            public = [
                *map(text_of, filter(None, [*shown, results.public_note(entry, True)])),
                json.dumps([each.stored() for each in events]),
                *(each.model_dump_json(exclude={"positions", "spots"}) for each in exported),
            ]
            hidden = unseen_squares(before, table)
            # A token's initials, which are in backticks, can look like a square.
            assert not hidden & set(re.findall(r"\b[M-T][1-8]\b(?!`)", " ".join(public)))
            secrets += bool(hidden)
    assert min(secrets, watched["walks"]) > 5
    assert watched["attacks"] or key not in RULED


@pytest.mark.parametrize("pace", ["live", "post"])
@pytest.mark.parametrize("key", RULED)
def test_npcs_find_the_party_round_corners_and_through_doors(key, pace, watched):
    game, rng = GAMES[key], random.Random(0)
    top = Tabletop(game)
    top.dice.seed(0)
    top.create(ANN, "Ace", rng.choice(list(game.sheets.heroes)))
    top.play(GM, AddNpcs(template=next(iter(game.sheets.foes)), count=2))
    for setting, value in (("pace", pace), ("npcs", "on")):
        top.play(GM, ChangeSetting(setting=setting, value=value))
    lay(top, HOUSE, Ace="B2")
    top.play(GM, SetDoor(square="E3", state="locked"))
    top.play(GM, StartFight())
    while not watched["attacks"]:
        assert top.table.fights[0].round < 9
        top.play(GM, MovePast())
    # The only way left is by the corridor, and its door at C6.
    assert min(at.y for each, at in field(top).figures() if each.is_npc) < 7
    assert "open" in field(top).board.doors[:3]


def test_npcs_wait_behind_locked_doors_until_one_is_unlocked():
    top = Tabletop(GAMES["one-bullet"])
    top.dice.seed(0)
    top.create(ANN, "Ace", "rifleman")
    top.play(GM, AddNpcs(template="soldier", count=2))
    for setting, value in (("pace", "post"), ("npcs", "on")):
        top.play(GM, ChangeSetting(setting=setting, value=value))
    lay(top, HOUSE, Ace="B2")
    top.play(GM, StartFight())
    top.play(GM, SetDoor(square="Q3", state="locked"))
    top.play(GM, MovePast())
    assert top.told(walking.Walked) == []
    top.play(GM, SetDoor(square="Q3", state="shut"))
    top.play(GM, MovePast())
    assert len(top.told(walking.Walked)) == 2


def test_battleforce_takes_only_positions_from_a_map():
    top = Tabletop(GAMES["battleforce"])
    top.dice.seed(0)
    top.create(ANN, "John", "john")
    top.play(GM, AddNpcs(template="mutant-raider", name="Raider"))
    top.play(GM, ChangeSetting(setting="pace", value="post"))
    lay(top, HOUSE)
    top.play(GM, StartFight())
    draft = my_turn.draft(top.table.fights[0].prompt.id, scene_for(top, ANN))
    assert "Move" not in [each.placeholder for each in draft.blocks if isinstance(each, Menu)]
    assert "out of sight" in text_of(draft)
    top.play(ANN, MakeAttack(target="Raider"))
    top.play(ANN, Explore(typed="K7"))
    assert square_of(top, "John") == "K7"
    assert [len(view_of(field(top), sees_all).arrows) for sees_all in (False, True)] == [0, 1]


def test_a_game_with_no_footwork_of_its_own_moves_ten_yards_to_a_line_of_fire():
    """Battleforce stands in for one. From H4 the corridor is three steps off, at G7."""
    top = Tabletop(replace(GAMES["battleforce"], maps=MAPS_BY_TURNS))
    top.dice.seed(0)
    top.create(ANN, "John", "john")
    top.play(GM, AddNpcs(template="mutant-raider", name="Raider"))
    top.play(GM, ChangeSetting(setting="pace", value="post"))
    lay(top, HOUSE, John="B7", Raider="K2")
    top.play(GM, StartFight())
    top.refuses(ANN, MakeAttack(target="Raider"), "out of sight")
    top.refuses(GM, MakeAttack(target="John"), "no line of fire to John this turn")
    top.play(GM, Place(character="Raider", square="H4"))
    top.play(GM, MakeAttack(target="John"))
    top.play(GM, MovePast())
    assert square_of(top, "Raider") == "G7"


def test_a_crowded_round_on_a_big_map_is_played_in_one_move(watched):
    top = crowded(GAMES["one-bullet"], "soldier", segments=300)
    top.play(GM, MovePast())
    assert top.table.fights[0].round == 2
    assert watched["attacks"] > 5


async def test_the_fullest_draft_on_a_map_fits_under_a_catch_up():
    """An SMG with Power has the most menus, and a GM with several NPCs the most buttons."""
    top = Tabletop(GAMES["one-bullet"])
    top.dice.seed(0)
    top.create(ANN, "Ace", "rifleman")
    top.play(GM, CreateNpcs(name="Foe", stats="power 3", gear="smg", count=2))
    top.play(GM, ChangeSetting(setting="pace", value="post"))
    lay(top, HOUSE, Ace="B7", Foe_1="F7", Foe_2="G7")
    top.play(GM, StartFight())
    panel = fullest_turn(scene_for(top, GM))
    assert len([each for each in panel.blocks if isinstance(each, Menu) and each.options]) == 8
    check_components(components.message(1, panel)["view"].to_components(), True)
