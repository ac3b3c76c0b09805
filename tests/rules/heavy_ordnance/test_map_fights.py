"""Seeded random fights on maps, watched with shapely's geometry in place of our own."""

import json
import re
from contextlib import suppress
from itertools import pairwise
from math import dist

import pytest
from shapely import LineString, MultiLineString

from bot.app.scene import Scene
from bot.store.queries.campaigns import Campaign
from bot.store.queries.documents import Stored
from bot.store.queries.log import Entry
from bot.ui.games import ui_of
from bot.ui.kit.draft import draft_panel
from bot.ui.kit.widgets import Menu
from bot.ui.screens import report, results
from rules.core.campaign.settings import ChangeSetting
from rules.core.characters.npcs import AddNpcs
from rules.core.combat.drafts import EditDraft
from rules.core.combat.lineup import fight_in
from rules.core.combat.moves import MovePast
from rules.core.maps import routes, walking
from rules.core.maps.field import field_in
from rules.core.maps.moves import CloseMap, NewMap, Place
from rules.core.maps.plans import read_plan
from rules.geometry.squares import Square
from rules.geometry.walls import from_text
from rules.heavy_ordnance.attacks import strides
from rules.heavy_ordnance.attacks.bullets import Landing
from rules.heavy_ordnance.attacks.on_map import Scattered
from rules.heavy_ordnance.game import HEAVY_ORDNANCE
from rules.heavy_ordnance.round.turn import Acted
from rules.refusal import Refusal
from tests.support.fighting import MapArena
from tests.support.random_play import random_move, seated
from tests.support.tabletop import ANN, CHANNEL, GM

WIDTH, HEIGHT = 12, 8


def random_floor(rng):
    """Two rooms with a door and a gap between, and pillars and cover about."""
    rows = [rng.choices(".#%&", (16, 2, 1, 1), k=WIDTH) for _ in range(HEIGHT)]
    for row in rows:
        row[6] = "#"
    rows[2][5:8], rows[6][5:8] = ".+.", rng.choice(["...", ".*."])
    rows[3][2], rows[4][9] = "@", "!"
    return read_plan("/".join(map("".join, rows)))


def is_open(field, start, end, *barring):
    doors = zip(field.floor.doors, field.board.doors, strict=True)
    walls = [*from_text(field.floor.walls), *(e.ends for e, state in doors if state in barring)]
    line = LineString([start.centre, end.centre])
    return start == end or not line.intersects(MultiLineString([(e[:2], e[2:]) for e in walls]))


@pytest.fixture
def watched(monkeypatch):
    """Checks each move and each hit as it happens, and lists them."""
    seen, doing = [], []
    advance, walk, hit = strides.advance, walking.walk, Landing.hit

    def advancing(play, field, battle, person, step):
        doing[:] = [step.kind, battle.brief]
        turn = battle.id, battle.round, person.id, id(play)
        assert turn not in seen[-1:]
        seen.append(turn)
        advance(play, field, battle, person, step)

    def walking_(play, field, mover, way):
        yards = 4 + 2 * (mover.sheet.dice("Agility") + mover.sheet.dice("Running"))
        most = {"move": yards // 2, "strike": yards // 4}.get(doing[0], 1)
        assert way.path[0] == field.at(mover.id)
        assert sum(dist(*e) for e in pairwise(way.path)) < most + 0.5 or doing == ["treat", True]
        assert all(is_open(field, *step, "locked") for step in pairwise(way.path))
        seen.append(doing[0])
        walk(play, field, mover, way)

    def hitting(self, *args, **named):
        # The GM may move someone between a roll and its damage, but then the target was asked.
        rolled = any(isinstance(each, Acted) for each in self.play.events)
        if rolled and (field := field_in(self.play.table, CHANNEL)):
            start, end = field.at(self.attacker), field.at(self.target.id)
            assert is_open(field, start, end, "shut", "locked")
            assert self.action.step.kind != "strike" or dist(start, end) < 1.5
            seen.append("hit")
        return hit(self, *args, **named)

    monkeypatch.setattr(strides, "advance", advancing)
    monkeypatch.setattr(walking, "walk", walking_)
    monkeypatch.setattr(Landing, "hit", hitting)
    return seen


def map_move(rng, table):
    """One of the moves that only a map has, or None."""
    field, fight, luck = field_in(table, CHANNEL), fight_in(table, CHANNEL), rng.random()
    square = Square(rng.randrange(WIDTH), rng.randrange(HEIGHT))
    if luck < (0.005 if field else 0.3):
        return GM, NewMap(floor=random_floor(rng))
    if luck < 0.01:
        return GM, CloseMap()
    if luck < 0.03 and not (fight and fight.turn):
        return GM, Place(character=rng.choice(table.characters).name, square=square.name)
    if luck < 0.3 and field and fight and fight.prompt.kind == "declare":
        person = table.character(rng.choice(fight.prompt.who))
        goals = [routes.at(square), routes.STAY, *(e.value for e in routes.choices(field, person))]
        dial = routes.GOAL, rng.choice(goals)
        return table.controller(person), EditDraft(prompt=fight.prompt.id, dial=dial)
    return None


def shown_to_ann(top):
    """Her draft but for its doors and typed squares, the tracker's details, and her export."""
    state = top.state
    stored = {address: Stored(1, body) for address, body in state.documents.items()}
    campaign = Campaign(1, 1, CHANNEL, "Test", state.game.key, GM, state.last_id, 0)
    scene = Scene(campaign, stored, ANN, CHANNEL)
    if (fight := fight_in(scene.table, CHANNEL)) is None:
        return "", []
    foes = [e for e in map(scene.table.character, fight.members) if e.is_npc]
    text = [ui_of(scene).fights.details(scene, fight, each) for each in foes]
    text.append(fight.exported(ANN, scene.table).model_dump_json())
    offered = []
    with suppress(Refusal):
        blocks = draft_panel(ui_of(scene), fight.prompt.id, scene).blocks
        text.append(blocks[1])
        menus = (each for each in blocks if isinstance(each, Menu))
        offered = [o.label for e in menus if e.placeholder in ("Target", "Move") for o in e.options]
    # A goal of her own may still name a foe who has since slipped away.
    return re.sub(r'"way":"[^"]*"', "", " ".join(text)), offered


def check_secrets(top, unseen_before):
    """Gives the squares of the foes who are out of sight, by name."""
    if (field := field_in(top.table, CHANNEL)) is None:
        return {}
    unseen = {e.name: at.name for e, at in field.figures() if not field.is_seen(e)}
    # A move or a miss says where it ended only if the party saw that, which is tested apart.
    events = [e for e in top.outcome.events if not isinstance(e, strides.Advanced | Scattered)]
    foes_own = (
        e for e in events if set(getattr(e, "names", ())) <= set(unseen_before) & set(unseen)
    )
    said = json.dumps([each.stored() for each in foes_own])
    shown, offered = shown_to_ann(top) if unseen else ("", [])
    for name, square in unseen.items():
        assert not re.search(rf"\b{square}\b", said + shown), name
        assert name not in offered
        stayed_unseen = unseen_before.get(name) == square
        told = (e.walked for e in top.told(strides.Advanced) if e.walked.name == name)
        assert not (stayed_unseen and any(each.to for each in told))
    return unseen


def play_at_random(seed):
    top, rng = seated(HEAVY_ORDNANCE, seed, "post" if seed % 2 else "live")
    top.play(GM, NewMap(floor=random_floor(rng)))
    top.play(GM, ChangeSetting(setting="npcs", value="on" if seed % 4 < 2 else "off"))
    unseen = {}
    for _ in range(120):
        user, move = map_move(rng, top.table) or random_move(rng, top.table)
        try:
            outcome = top.play(user, move)
        except Refusal:
            continue
        assert all(each.prompt.who or each.prompt.choices for each in top.table.fights)
        unseen = check_secrets(top, unseen)
        entry = Entry(1, 1, CHANNEL, user, 0, False, outcome.events, outcome.private_events)
        results.public_note(entry, with_plans=True)
        report.story(outcome.events)


@pytest.mark.parametrize(
    "first", [0, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(4, 48, 4))]
)
def test_nobody_goes_too_far_or_through_a_wall_and_the_unseen_stay_so(first, watched):
    for seed in range(first, first + 4):
        try:
            play_at_random(seed)
        except Exception as error:
            error.add_note(f"in the fight with seed {seed}")
            raise
    assert {"move", "hit"} <= set(watched)


MAZE = """
...#.....#...
...#.###.#...
...+.#...+...
####.#.######
.....#.......
"""


@pytest.mark.parametrize("gun", ["", "Glock 17"])
def test_npcs_left_to_themselves_come_round_corners_and_through_doors(gun, watched):
    top = MapArena(MAZE, Sniffles="A1", Demon_1="M1", Demon_2="M5")
    top.dice.seed(1)
    for name in ("Demon 1", "Demon 2") if gun else ():
        top.give(name, gun)
    for setting, value in (("pace", "post"), ("npcs", "on")):
        top.play(GM, ChangeSetting(setting=setting, value=value))
    # The way is some 19 squares long, at 5 a round.
    while not top.told(Acted):
        assert top.battle.round <= 6
        top.play(GM, MovePast())
    assert top.told(Acted)[0].action.step.kind == ("shoot" if gun else "strike")


def test_npcs_queue_at_a_locked_door():
    top = MapArena("..#..../..*..../..#....", Sniffles="A1", Demon_1="G1", Demon_2="G3")
    top.dice.seed(1)
    for setting, value in (("pace", "post"), ("npcs", "on")):
        top.play(GM, ChangeSetting(setting=setting, value=value))
    top.play(GM, MovePast())
    assert sorted(top.at(name)[0] for name in ("Demon 1", "Demon 2")) == ["D", "E"]


def test_a_crowd_does_not_make_a_round_stop_halfway():
    top = MapArena("/".join(["." * 60] * 60), start=False, Sniffles="A1", Scout="B1")
    top.dice.seed(1)
    top.play(GM, AddNpcs(template="average-demon", count=20))
    for setting, value in (("pace", "post"), ("npcs", "on")):
        top.play(GM, ChangeSetting(setting=setting, value=value))
    top.start()
    top.play(GM, MovePast())
    assert (top.battle.round, len(top.told(strides.Advanced))) == (2, 22)
    assert report.round_report(top.outcome.events).count("close in on Scout.") == 1
