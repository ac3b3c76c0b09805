"""Lists and stat blocks, in the games that list their sheets' fields."""

import re

import pytest

from bot.ui.screens.help import topics
from rules.battleforce.game import BATTLEFORCE
from rules.chain_reaction.game import CHAIN_REACTION
from rules.core.characters.moves import EditCharacter
from rules.core.characters.npcs import CreateNpcs
from rules.games import GAMES
from rules.hero_world.game import HERO_WORLD
from rules.one_bullet.game import ONE_BULLET
from tests.support.random_play import ready_table
from tests.support.tabletop import ANN, GM, Tabletop


@pytest.mark.parametrize(
    ("game", "template", "field", "typed", "after"),
    [
        (BATTLEFORCE, "john", "skills", "+Axes 3", {"Pistols": 2, "Dodging": 1, "Axes": 3}),
        (BATTLEFORCE, "john", "skills", "+ Pistols 3", {"Pistols": 3, "Dodging": 1}),
        (BATTLEFORCE, "john", "skills", "−pistols", {"Dodging": 1}),
        (BATTLEFORCE, "john", "skills", "Axes 3", {"Axes": 3}),
        (BATTLEFORCE, "john", "weapons", "-10mm", []),
        (
            HERO_WORLD,
            "ember",
            "powers",
            "-heat vision, shape, +teleport",
            ["impervious", "teleport"],
        ),
        (CHAIN_REACTION, "archer", "weapons", "+hatchet", {"Bow": 1, "Hatchet": 3}),
    ],
)
def test_a_sign_changes_a_list_and_none_replaces_it(game, template, field, typed, after):
    top = Tabletop(game)
    top.create(ANN, "Ann", template)
    top.refuses(ANN, EditCharacter(field=field, value="-zither"), "no entry in that list")
    top.play(ANN, EditCharacter(field=field, value=typed))
    assert getattr(top.sheet("Ann"), field) == after


def test_a_sign_changes_a_soldiers_lists():
    top = Tabletop(ONE_BULLET)
    top.play(GM, CreateNpcs(name="Foe", stats="traits: Sly, Calm, life 4", gear="SMG, Taser"))
    for field, typed in {
        "traits": "-sly, +Loud +2",
        "gear": "-taser, +frag",
        "languages": "+Thai",
    }.items():
        top.play(GM, EditCharacter(field=field, value=typed, character="Foe"))
    foe = top.sheet("Foe")
    assert [(each.name, each.dice) for each in foe.traits] == [("Calm", 1), ("Loud", 2)]
    assert (foe.loadout.weapon, foe.loadout.items, foe.loadout.grenade) == ("smg", (), "frag")
    assert (foe.languages, foe.life) == (["Thai"], 4)


def made(game, stats, gear=""):
    top = ready_table(game)
    top.play(GM, CreateNpcs(name="Foe", stats=stats, gear=gear))
    return top.sheet("Foe")


def test_a_stat_block_needs_no_colons_or_slashes():
    foe = made(HERO_WORLD, "race elf, powers: teleport, eye beams, hit points 20, style karate")
    assert (foe.race, foe.powers) == ("elf", ["teleport", "eye-beams"])
    assert (foe.hit_points, foe.style) == (20, "Karate")
    foe = made(BATTLEFORCE, "skills Axes 2, Dodging 1, agility 3")
    assert (foe.skills, foe.agility) == ({"Axes": 2, "Dodging": 1}, 3)


def test_a_misspelt_field_is_not_taken_for_part_of_a_list():
    move = CreateNpcs(name="Foe", stats="skills: Axes 2, agilty 3")
    Tabletop(BATTLEFORCE).refuses(GM, move, "Did you mean Agility")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_stat_block_in_the_help_can_be_typed(game):
    text = "\n".join(topics(game.key).values())
    [(stats, gear)] = re.findall(r"`/npc create name: .+? stats: (.+?) gear: (.+?)`", text)
    assert made(game, stats, gear) != made(game, stats.partition(",")[0])
