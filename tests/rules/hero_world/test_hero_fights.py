"""Initiative, attacks and what they do."""

from fractions import Fraction

import pytest

from bot.ui.screens.report import report
from rules.core.campaign.settings import ChangeSetting
from rules.core.character import Effect
from rules.core.combat.drafts import EditDraft, RepeatLastRound, SubmitDraft
from rules.core.combat.effects import SetEffect
from rules.core.combat.moves import AddToFight, Damage, EndFight, MovePast, StartFight
from rules.core.game import RollRequest
from rules.core.rolls.moves import Roll
from rules.core.turns.rounds import CouldNotAct
from rules.hero_world.combat.attacks import Attacked, PowerUsed
from rules.hero_world.combat.health import HealthChanged, Rest, SetSun
from rules.hero_world.game import HERO_WORLD
from rules.hero_world.turn_rules import MakeAttack, SetRange
from tests.support.tabletop import ANN, GM

HIT = (15, 5)


def attack(top, *faces, **options):
    top.play(ANN, MakeAttack(target="Foe", **options), *faces)
    return top.told(Attacked)[0].blow


def order(top):
    return [top.table.character(each).name for each in top.battle.order]


@pytest.mark.parametrize(
    ("ace", "foe", "faces", "first"),
    [
        (10, 10, (4, 2), "Ace"),
        (10, 10, (3, 3, 2, 2, 1, 5), "Foe"),
        (17, 10, (1, 6), "Foe"),
        (18, 17, (1, 6), "Ace"),
        (18, 17, (3, 3), "Ace"),
        (20, 18, (3, 3, 1, 2), "Foe"),
    ],
)
def test_initiative(top, ace, foe, faces, first):
    top.edit(agility=ace)
    top.villain(stats=f"agility {foe}")
    top.play(GM, StartFight(), *faces)
    assert order(top)[0] == first


def test_initiative_is_rolled_once_and_a_latecomer_rolls_off_a_tie(top):
    top.fight()
    top.villain("Late")
    top.play(GM, AddToFight(who="Late"))
    top.play(GM, MovePast())
    top.play(GM, MovePast(), 6, 2, 3)
    assert order(top) == ["Late", "Ace", "Foe"]
    for _ in range(3):
        top.play(GM, MovePast())
    assert (top.battle.round, order(top)) == (3, ["Late", "Ace", "Foe"])


@pytest.mark.parametrize(
    ("ace", "foe", "gear", "faces", "totals", "hits"),
    [
        (10, 10, "", (12, 11, 1), (12, 11), True),
        (10, 10, "", (12, 12), (12, 12), False),
        (17, 15, "", (10, 11, 1), (12, 11), True),
        (10, 16, "armour", (13, 10), (13, 13), False),
    ],
)
def test_the_attacker_must_roll_higher(top, ace, foe, gear, faces, totals, hits):
    top.edit(agility=ace)
    top.fight(f"agility {foe}", gear)
    blow = attack(top, *faces)
    assert ((blow.attack.value, blow.dodge.value), blow.hits) == (totals, hits)


def test_even_sides_hit_190_times_in_400(top):
    odds = HERO_WORLD.rolls.odds(top.table, top.character("Ace"), RollRequest(what="attack vs 10"))
    assert odds.chances[0][1] == Fraction(190, 400)


@pytest.mark.parametrize(
    ("sheet", "using", "sides", "face", "damage"),
    [
        ({"strength": 15}, "street", 4, 1, 0),
        ({"strength": 15}, "street", 4, 4, 3),
        ({"strength": 16}, "street", 6, 6, 6),
        ({"style": "karate"}, "karate", 8, 8, 8),
        ({"gear": "katana", "style": "karate"}, "katana", 4, 3, 5),
        ({"gear": "katana"}, "katana", 4, 3, 3),
        ({"gear": "laser"}, "laser", 8, 1, 0),
        ({"gear": "laser"}, "laser", 8, 8, 6),
        ({"gear": "colt"}, "colt", 6, 6, 6),
        ({"gear": "scythe"}, "scythe", 6, 6, 6),
        ({"gear": "iron glove"}, "glove", 8, 8, 8),
        ({"gear": "broadsword", "strength": 15}, "broadsword", 6, 6, 6),
        ({"gear": "axe", "strength": 16}, "axe", 8, 8, 8),
        *(
            ({"powers": power}, power, sides, face, damage)
            for power, sides, face, damage in [
                ("Heat Vision", 6, 6, 7),
                ("Steel Claws", 4, 1, 3),
                ("Charge Object", 10, 10, 9),
                ("Eye Beams", 6, 2, 2),
                ("Fire Beam", 6, 2, 2),
                ("Energy Beam", 8, 2, 2),
                ("Water Beam", 4, 2, 2),
                ("Air Burst", 6, 2, 1),
                ("Sonic Scream", 8, 2, 2),
                ("Control Air", 4, 2, 2),
                ("Disruptive Touch", 6, 2, 2),
            ]
        ),
    ],
)
def test_damage(top, sheet, using, sides, face, damage):
    top.edit(**sheet)
    top.fight()
    attack(top, *HIT, face, using=using)
    assert top.outcome.dice[-1] == (sides, face)
    assert top.sheet("Foe").hit_points_left == 30 - damage


@pytest.mark.parametrize(("ray", "damage"), [("Meteorite Ray", 8), ("Anti-Hero Ray", 7)])
def test_villains_may_use_the_rays(top, ray, damage):
    top.fight(gear=ray)
    top.play(GM, MovePast())
    top.play(GM, MakeAttack(target="Ace"), *HIT, 7)
    assert top.outcome.dice[-1] == (10, 7)
    assert top.told(HealthChanged)[0].points == (10 - damage, 10)


@pytest.mark.parametrize(
    ("sheet", "using", "range_", "because"),
    [
        ({"gear": "broadsword", "strength": 14}, "broadsword", None, "Strength 15"),
        ({"gear": "axe", "strength": 15}, "axe", None, "Strength 16"),
        ({"gear": "iron glove", "style": "karate"}, "glove", None, "Street fighting"),
        ({"gear": "meteorite ray"}, "meteorite", None, "villains only"),
        ({"style": "karate"}, "karate", "long", "short range"),
        ({"gear": "scythe"}, "scythe", "long", "short range"),
    ],
)
def test_attacks_that_are_refused(top, sheet, using, range_, because):
    top.edit(**sheet)
    top.fight()
    top.refuses(ANN, MakeAttack(target="Foe", using=using, range=range_), because)


def test_at_long_range_the_best_attack_is_one_that_reaches(top):
    top.edit(style="karate", powers="Water Beam")
    top.fight()
    top.play(GM, SetRange(range="long"))
    assert attack(top, 1, 2).means == "Water Beam"
    top.play(GM, MovePast())
    assert attack(top, 1, 2, range="short").means == "Karate"


@pytest.mark.parametrize(
    ("sheet", "using", "faces", "left"),
    [
        ({"strength": 18}, "street", (20, 19), 0),
        ({"strength": 18}, "street", (20, 20), 30),
        ({"strength": 18}, "street", (19, 1, 2), 28),
        ({"strength": 17}, "street", (20, 1, 2), 28),
        ({"strength": 18, "gear": "colt"}, "colt", (20, 1, 2), 28),
        ({"powers": "Disruptive Touch"}, "touch", (20, 1), 0),
        ({"perception": 18, "gear": "colt"}, "colt", (1, 20, 2), 28),
        ({"perception": 17, "gear": "colt"}, "colt", (1, 20), 30),
    ],
)
def test_knockout_blows_and_sure_hits(top, sheet, using, faces, left):
    top.edit(**sheet)
    top.fight()
    attack(top, *faces, using=using)
    assert top.sheet("Foe").hit_points_left == left
    assert top.battle.fallen == ["Foe"] * (left == 0)


def test_control_others_takes_the_roll_even_with_perception_18(top):
    top.edit(perception=18, powers="Control Others")
    top.fight()
    assert not attack(top, 5, 5, using="control").hits
    top.play(GM, MovePast())
    attack(top, 6, 5, using="control")
    assert [each.name for each in top.character("Foe").effects] == ["Controlled"]


@pytest.mark.parametrize(
    ("power", "defence", "damage"),
    [
        ("Fire Beam", "Impervious", 0),
        ("Heat Vision", "Impervious", 0),
        ("Energy Beam", "Impervious", 5),
        ("Energy Beam", "Energy Resistance", 2),
        ("Sonic Scream", "Energy Resistance", 5),
        ("Sonic Scream", "Invulnerability", 2),
        ("Fire Beam", "Invulnerability", 2),
        ("Energy Beam", "Invulnerability, Energy Resistance", 1),
    ],
)
def test_defensive_powers(top, power, defence, damage):
    top.edit(powers=power)
    top.fight(f"powers: {defence}")
    assert attack(top, *HIT, 5, using=power).damage == damage


def test_a_bomb_is_used_up_hit_or_miss_and_is_not_repeated_unasked(top):
    top.edit(gear="poison gas")
    top.fight()
    attack(top, 1, 2, using="poison")
    assert (top.sheet("Ace").gear, top.character("Foe").effects) == ({"poison-gas": 1}, [])
    top.play(GM, MovePast())
    top.play(ANN, RepeatLastRound(prompt=top.battle.prompt.id), 1, 2)
    assert top.told(Attacked)[0].blow.means == "Street fighting"
    top.play(GM, MovePast())
    attack(top, *HIT, using="poison")
    assert (top.sheet("Ace").gear, top.character("Foe").effects[0].name) == ({}, "Poisoned")


def test_effects_count_on_both_sides(top):
    top.fight()
    top.play(GM, SetEffect(who="Ace", effect=Effect(name="Cheered", rounds=1, dice=2)))
    top.play(GM, SetEffect(who="Foe", effect=Effect(name="Glued", rounds=1, difficulty=3)))
    blow = attack(top, 5, 15, modifier=1)
    assert (blow.attack.value, blow.dodge.value) == (8, 12)


def test_a_power_on_oneself_takes_no_roll(top):
    top.edit(race="elf")
    top.fight()
    top.play(ANN, EditDraft(prompt=top.battle.prompt.id, offer="Use Flight"))
    top.play(ANN, SubmitDraft(prompt=top.battle.prompt.id))
    assert top.told(PowerUsed) == [PowerUsed(name="Ace", power="Flight", tag="Flying")]


@pytest.mark.parametrize(
    ("race", "shape"), [("human", "knocked out"), ("homo sigmus", "without a body")]
)
def test_zero_hit_points_healing_and_rest(top, race, shape):
    top.edit(race=race)
    top.fight()
    top.refuses(GM, Rest(), "until the fight ends")
    top.play(GM, Damage(who="Ace", amount=50))
    assert (top.told(HealthChanged)[0].shape, top.battle.fallen) == (shape, ["Ace"])
    top.play(GM, Damage(who="Ace", amount=-3))
    assert top.sheet("Ace").hit_points_left == 3
    top.play(GM, Damage(who="Foe", amount=15))
    assert (top.told(HealthChanged)[0].shape, top.told(HealthChanged)[0].points) == (
        "badly hurt",
        None,
    )
    top.play(GM, EndFight())
    top.play(GM, Rest())
    assert (top.sheet("Ace").hit_points_left, top.sheet("Foe").hit_points_left) == (10, 15)


def test_a_dormant_sigmus_cannot_act(top):
    top.edit(race="sigmus", dormant="yes")
    top.refuses(ANN, Roll(request=RollRequest(what="speed")), "dormant")
    top.fight()
    assert top.told(CouldNotAct)[0].name == "Ace"
    top.play(GM, SetSun(character=top.character("Ace").id, dormant=False))
    top.play(GM, MovePast())
    assert attack(top, 1, 2).means == "Energy Beam"


def test_a_post_round_plays_with_nobody_asked(top):
    top.play(GM, ChangeSetting(setting="pace", value="post"))
    top.villain(gear="colt")
    top.play(GM, StartFight())
    top.play(GM, MakeAttack(target="Ace"))
    top.play(ANN, MakeAttack(target="Foe"))
    top.play(GM, MovePast(), 2, 5, *HIT, 6, *HIT, 4)
    assert (top.sheet("Ace").damage, top.sheet("Foe").damage, top.battle.round) == (6, 3, 2)


def test_a_report_has_one_line_for_a_hit_and_its_harm(top):
    top.fight()
    attack(top, *HIT, 4)
    assert "hits for **3 damage**" in report(top.outcome.events)[0]
    assert not any("💥" in row for row in report(top.outcome.events))


def test_fire_that_was_seen_to_fail_draws_a_warning_and_is_no_longer_suggested(top):
    top.edit(powers="Heat Vision")
    top.fight("powers: Impervious")
    assert attack(top, *HIT, 6).means == "Heat Vision"
    top.play(GM, MovePast())
    top.refuses(ANN, MakeAttack(target="Foe", using="heat"), "can't hurt Foe")
    top.play(ANN, SubmitDraft(prompt=top.battle.prompt.id), 1, 2)
    assert top.told(Attacked)[0].blow.means == "Street fighting"
    top.play(GM, MovePast())
    assert attack(top, 1, 2, using="heat", anyway=True).means == "Heat Vision"
