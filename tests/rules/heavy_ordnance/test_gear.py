import pytest

from rules.heavy_ordnance.gear.carrying import choose
from rules.heavy_ordnance.gear.homebrew import (
    AddArmour,
    AddGun,
    AddHandWeapon,
    AddSkill,
    RemoveHomebrew,
)
from rules.heavy_ordnance.gear.moves import BuyGear, HandOver, Pay
from rules.heavy_ordnance.rolling.terms import read_pool
from rules.heavy_ordnance.state.items import AT_HAND, ITEMS, Firearm
from rules.heavy_ordnance.state.rulebook import rulebook
from tests.support.tabletop import ANN, BEN, GM

# Appendix C: dice modifier, S/R, close, long, clip, load time, cost; then the damage chart.
APPENDIX_C = {
    "Glock 17": "0 2 100 200 17 1 450 1d6",
    "M1911A1": "0 2 25 200 7 1 400 1d8",
    "S&W Model 10": "0 2 50 200 6 3 300 1d6",
    "MP5": "0 2/3rb/10 100 300 30 1 None 1d6",
    "Uzi": "0 2/3rb/10 25 200 30 1 None 1d6",
    "Ingram M10": "-1 15 25 200 32 1 None 1d6",
    "AK-47": "0 10 75 500 30 1 250 1d8",
    "L85": "0 10 200 600 30 1 None 1d8",
    "M16": "0 10 300 700 30 1 550 1d8",
    "Remington 870": "2/-1 1 15 40 7 5 200 2d6",
    "CAWS": "2/-1 2/8 15 40 12 1 None 2d6",
    "M60": "0 10 200 600 100 1 None 1d8",
    "Minimi": "0 15 50 400 30 1 None 1d8",
    "Minimi with belt": "0 15 50 400 100 1 None 1d8",
    "M2HB": "0 10 200 800 100 1 None 1d10",
    "M203": "0 1 50 400 1 2 550 0d0",
    "M79": "0 1 50 400 1 2 550 0d0",
    "30mm ASP": "0 2/10 100 500 100 1 None 4d8",
    "M72 LAW": "0 1 100 1000 1 None None 6d8",
    "M202 FLASH": "0 1 50 750 4 2 None 0d0",
}

# The .22's d4 is from the damage chart. The rest is ours.
NOT_LISTED = {
    ".22 target pistol": "0 2 25 200 10 1 150 1d4",
    ".22 target rifle": "0 2 50 200 10 1 150 1d4",
    "Gym-class bow": "0 1 20 60 12 1 50 1d6",
}


def as_printed(gun):
    modifier = "/".join(dict.fromkeys([str(gun.dice_close), str(gun.dice_far)]))
    rates = ["2" * (gun.aimed == 2), "3rb" * gun.three_round_burst, str(gun.automatic or "")]
    figures = [gun.close, gun.long, gun.clip, gun.load_time, gun.price, "{}d{}".format(*gun.damage)]
    return " ".join(map(str, [modifier, "/".join(filter(None, rates)) or 1, *figures]))


def test_every_gun_of_appendix_c():
    guns = {name: item for name, item in ITEMS.items() if isinstance(item, Firearm)}
    assert {name: as_printed(gun) for name, gun in guns.items()} == APPENDIX_C | NOT_LISTED


def test_every_explosive_of_appendix_c():
    names = ("M67 grenade", "M381 HE", "M397 HE Airburst", "M433 HEDP", "30mm ASP", "M72 LAW")
    figures = [(*ITEMS[name].damage, ITEMS[name].radius) for name in names]
    assert figures == [(4, 6, 2), (4, 8, 1), (4, 8, 2), (4, 8, 1), (4, 8, 1), (6, 8, 2)]


def carried(arena, name):
    return {each.name: (each.ready, each.spare) for each in arena.sheet(name).gear}


def test_hand_overs_move_things_whole(arena):
    arena.give("Sniffles", "grenade", count=3)
    arena.give("Sniffles", "Uzi", clips=1)
    arena.play(ANN, HandOver(item="grenade", to="Scout", count=2))
    arena.play(ANN, HandOver(item="uzi", to="Scout"))
    arena.play(ANN, HandOver(item="m16", to="Scout", clips=1))
    assert carried(arena, "Sniffles") == {"M67 grenade": (1, 0), "M16": (30, 30)}
    theirs = {"Uzi": (30, 30), "M67 grenade": (2, 0), "M16": (30, 90), "Dagger": (0, 0)}
    assert carried(arena, "Scout") == theirs

    arena.refuses(ANN, HandOver(item="m16", to="Scout"), "already carries")
    arena.refuses(ANN, HandOver(item="grenade", to="Scout", count=2), "Try 1")
    arena.refuses(BEN, HandOver(item="m16", to="Scout", character="Sniffles"), "not your")


def test_buying_and_paying(arena):
    arena.edit("Sniffles", money=300)
    arena.refuses(ANN, BuyGear(item="Glock"), "costs \\$450, and Sniffles has \\$300")
    arena.refuses(ANN, BuyGear(item="Uzi"), "No shop")
    arena.play(ANN, BuyGear(item="AK-47"))
    arena.refuses(ANN, Pay(amount=51, to="Scout"), "Try 50")
    arena.play(ANN, Pay(amount=20, to="Scout"))
    assert [arena.sheet(name).money for name in ("Sniffles", "Scout")] == [30, 20]


def test_a_home_made_skill_rolls_and_takes_sub_skills(arena):
    arena.refuses(ANN, AddSkill(name="Skateboard", attribute="agility"), "Only the GM")
    arena.refuses(GM, AddSkill(name="rifle", attribute="agility"), "already on the sheet")
    arena.play(GM, AddSkill(name="Skateboard", attribute="agility", sub_skills=True))
    arena.edit("Sniffles", skateboard=30, sub_skills="ollie 20")
    pool = read_pool(rulebook(arena.table), "ollie", arena.character("Sniffles"))
    assert (pool.size, pool.difficulty, pool.skill) == (5, 4, "Skateboard")
    arena.refuses(GM, RemoveHomebrew(name="skateboard"), "Sniffles still has pips")


def test_home_made_gear_works_and_outlives_its_entry(arena):
    arena.play(GM, AddGun(name="Potato Cannon", damage="2d4", skill="pistol", modifier=1))
    arena.play(GM, AddArmour(name="Saucepan", points=1, covers="head"))
    arena.give("Sniffles", "potato")
    arena.give("Demon 1", "saucepan")
    arena.play(GM, RemoveHomebrew(name="Potato Cannon"))
    arena.ambush()
    arena.roll(9, 2, 2, 2, 2, 2, 10, 1, 2)
    assert arena.damage("Demon 1") == {"head": (1 + 2 + 1 - 2 - 1) * 2}


@pytest.mark.parametrize(
    ("move", "because"),
    [
        (AddGun(name="M16", damage="d8"), "in the book"),
        (AddGun(name="Zap", damage="lots"), "d8 or 2d6"),
        (AddGun(name="Zap", damage="d8", rate="fast"), "2/3rb/10"),
        (AddGun(name="Zap", damage="d8", close=300), "Try 300"),
        (AddHandWeapon(name="Ruler", bonus=1, difficulty=1), "Try 2"),
        (AddArmour(name="Hat", points=1, covers="hed"), "Did you mean"),
    ],
)
def test_home_made_figures_are_checked(arena, move, because):
    arena.refuses(GM, move, because)


def test_a_home_made_skill_can_still_be_called_gear(arena):
    arena.play(GM, AddSkill(name="Gear", attribute="iq"))
    arena.edit("Sniffles", gear=30)
    assert arena.sheet("Sniffles").pips("Gear") == 30


def test_a_home_made_name_comes_before_an_alias_from_the_book(arena):
    held = {"Rock": ITEMS["Dagger"]} | AT_HAND
    chosen = [
        choose(arena.character("Scout"), typed, held, "weapon") for typed in ("rock", "globe")
    ]
    assert chosen == ["Rock", "Improvised weapon"]
