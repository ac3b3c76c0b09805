"""Our own missions, and the bot as GM in every game."""

import pytest

from rules.battleforce.attacks import Damaged
from rules.battleforce.turn_rules import MakeAttack
from rules.core import prompts, roster
from rules.core.combat.lineup import FightEnded
from rules.core.combat.moves import Damage
from rules.core.play import NOBODY
from rules.core.scenes import bot_gm, flow, library, recovery
from rules.core.scenes.awards import AwardGiven
from rules.core.scenes.kits import Kit, KitHandedOut, TakeFromKit
from rules.core.scenes.running import is_able
from rules.core.scenes.writing import checking
from rules.games import GAMES
from rules.refusal import Refusal
from tests.support import scripts
from tests.support.adventuring import Adventure, play_through
from tests.support.arranging import Arrange
from tests.support.tabletop import GM

MISSIONS = ["one-bullet", "hero-world"]
PACES = ["live", "post"]
# A roll, a foe, a piece of the game's own gear, and the field that an award adds to.
PROPS = {
    "heavy-ordnance": ("agility vs 6", "mini-demon", "M72 LAW", "Hero Points"),
    "one-bullet": ("stealth", "cultist", "Pyro suit", "Power"),
    "hero-world": ("speed", "henchman", "Grappling Hook", "Experience"),
    "battleforce": ("agility vs 10", "mutant-raider", "Uzi", "Karma"),
    "chain-reaction": ("rep", "brawler", "Crossbow", ""),
    "freeform": ("might vs 10", "Goblin", "Rope", ""),
}
SMALL = """
[one]
title = "One"
kit = [{{ item = "{gear}", count = 9 }}]
rolls = [{{ name = "Try", ways = "{roll}" }}]
fight = true
npcs = [{{ monster = "{foe}", flees = false }}]
next = "two"
failure = "two"
[two]
title = "Two"
awards = ["Done"]
ending = "victory"
"""


def in_a_small_scene(top):
    roll, foe, gear, _ = PROPS[top.table.game.key]
    scripts.put_on(top, SMALL.format(roll=roll, foe=foe, gear=gear))
    top.play(GM, bot_gm.Begin(own=True))
    return top


def seen(top, kind):
    return [each for each in top.events if isinstance(each, kind)]


def hero_from(key, template):
    top = Adventure(GAMES[key], players=0)
    top.create(GM, "Hero 1", template)
    return top


@pytest.mark.parametrize("key", MISSIONS)
def test_a_mission_has_no_faults(key):
    table, book = Adventure(GAMES[key], 1).table, library.book_of(GAMES[key])
    assert [fault for name in book.scenes for fault in checking.faults_in(table, book, name)] == []
    assert checking.unreached(book) == []
    assert {each.ending for each in book.scenes.values()} == {"", "victory", "defeat"}
    assert all(each.map for each in book.scenes.values() if each.fight)


@pytest.mark.parametrize("key", MISSIONS)
def test_its_kit_is_all_the_games_own_gear(key):
    top, game = Adventure(GAMES[key], 1), GAMES[key]
    stock = [each.item for scene in library.book_of(game).scenes.values() for each in scene.kit]

    def how(play):
        hero = roster.party(play.table)[0]
        assert all(game.adventures.equip(play, hero.model_copy(deep=True), e, 0) for e in stock)

    top.play(GM, Arrange(how=how))


@pytest.mark.parametrize("key", MISSIONS)
@pytest.mark.parametrize("pace", PACES)
def test_simple_players_reach_an_ending(key, pace):
    runs = [play_through(GAMES[key], players, players, pace) for players in (1, 2, 3)]
    assert None not in [each.won for each in runs]
    assert any(each.won for each in runs)


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("pace", PACES)
def test_the_bot_runs_a_scene_to_its_end_in_every_game(key, pace):
    top = in_a_small_scene(Adventure(GAMES[key], 2, seed=1, pace=pace))
    for _ in range(200):
        if top.scene.stage == "over":
            break
        for fight in top.table.fights:
            assert NOBODY not in prompts.awaited_users(top.table, fight.prompt)
        top.play(*top.simple_move())
    (ended,), (award,) = seen(top, FightEnded), seen(top, AwardGiven)
    # The fight was decided, and did not just run out of rounds.
    assert ended.fallen
    assert award.field == PROPS[key][3]
    assert seen(top, KitHandedOut)
    assert [each.won for each in seen(top, flow.TheEnd)] == [True]
    assert not top.table.fights


# Freeform has no gear, so its kit is plain items.
@pytest.mark.parametrize("key", [key for key in GAMES if key != "freeform"])
def test_kit_that_is_taken_goes_on_the_sheet(key):
    top = hero_from(key, next(iter(GAMES[key].sheets.heroes)))
    before = top.sheet("Hero 1")
    in_a_small_scene(top)
    top.play(GM, TakeFromKit(kit=top.table.all(Kit)[0].id, line=0))
    assert top.sheet("Hero 1") != before
    assert not top.character("Hero 1").items


@pytest.mark.parametrize(
    ("key", "template", "item", "wanted"),
    [
        ("one-bullet", "sniper", "Kevlar vest", False),
        ("one-bullet", "rifleman", "Lock gun", False),
        ("hero-world", "boulder", "Armour", True),
        ("hero-world", "ember", "Armour", False),
        ("hero-world", "ember", "Laser Gun", False),
        ("hero-world", "ember", "Anti-Hero Ray", False),
        ("hero-world", "ember", "Jeep", False),
        ("battleforce", "daredevil", "Boiled leather raider armour", True),
        ("battleforce", "john", "Boiled leather raider armour", False),
        ("chain-reaction", "hunter", "mail", True),
        ("chain-reaction", "archer", "mail", False),
    ],
)
def test_the_bot_hands_out_only_what_is_lacking(key, template, item, wanted):
    top = hero_from(key, template)
    assert GAMES[key].adventures.wants(top.table, top.character("Hero 1"), item) == wanted


def equip(top, item):
    adventures = top.table.game.adventures
    top.play(GM, Arrange(how=lambda play: adventures.equip(play, *play.table.characters, item, 0)))
    return top.sheet("Hero 1")


def test_a_soldier_leaves_behind_what_new_gear_has_no_room_for():
    top = hero_from("one-bullet", "rifleman")
    assert equip(top, "Lock gun").loadout.items == ("aid", "lockgun")
    assert equip(top, "Riot shield").loadout.items == ("shield",)
    # A grenade launcher does not go on it.
    assert equip(top, "Shotgun").loadout.attachments == ()
    assert top.table.game.adventures.wants(top.table, top.character("Hero 1"), "Grip")
    with pytest.raises(Refusal, match="does not fit"):
        equip(top, "Bipod")


def test_a_rest_keeps_the_power_that_was_awarded():
    sheet = hero_from("one-bullet", "rifleman").sheet("Hero 1")
    rested = GAMES["one-bullet"].adventures.rested
    assert [rested(sheet.model_copy(update={"power": n})).power for n in (0, 5)] == [3, 5]


DOWNED = [
    ("one-bullet", {"life": 0}, False),
    ("one-bullet", {"out": "handcuffed"}, False),
    ("one-bullet", {"life": 1, "out": "knocked out"}, False),
    ("one-bullet", {"life": 0, "out": "dead"}, True),
    ("hero-world", {"damage": 99}, False),
    ("battleforce", {"damage": 14, "down": True}, False),
    ("battleforce", {"damage": 30, "health": 12}, False),
    ("chain-reaction", {"state": "out of the fight"}, False),
    ("chain-reaction", {"state": "obviously dead"}, True),
]


@pytest.mark.parametrize(("key", "harm", "is_dead"), DOWNED)
def test_the_living_are_brought_round_and_another_try_restores_anyone(key, harm, is_dead):
    def how(play):
        (hero,) = play.table.characters
        fresh = hero.sheet.model_copy(update={"health": harm["health"]} if "health" in harm else {})
        hero.sheet = fresh.model_copy(update=harm)
        assert not is_able(play.table, hero)
        recovery.bring_round(play)
        assert is_able(play.table, hero) != is_dead
        hero.sheet = fresh.model_copy(update=harm)
        recovery.start_afresh(play.table)
        assert hero.sheet == fresh

    Adventure(GAMES[key], 1).play(GM, Arrange(how=how))


def test_in_battleforce_the_bot_rolls_damage_and_takes_out_at_ten():
    top = in_a_small_scene(Adventure(GAMES["battleforce"], 1, seed=1))
    while not top.table.fights:
        top.play(*top.simple_move())
    foe = next(each.name for each in top.table.characters if each.is_npc)
    top.play(NOBODY, Damage(who=foe, amount=3))
    top.play(GM, MakeAttack(target=foe, epic=True), 3, 4)
    assert seen(top, Damaged)[-1] == Damaged(name=foe, amount=7, total=10)
    assert seen(top, FightEnded)[0].fallen == (foe,)
