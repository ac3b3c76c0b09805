"""Shots, wounds, suppression, area fire and melee."""

import pytest

from rules.core.character import Effect
from rules.core.characters.npcs import CreateNpcs
from rules.core.combat import standing_orders
from rules.core.combat.drafts import RepeatLastRound
from rules.core.combat.effects import SetEffect
from rules.core.combat.moves import Answer, Damage, MovePast, StartFight
from rules.one_bullet.combat.gunfire import Fired
from rules.one_bullet.combat.typed_moves import Shoot, TakeAction
from rules.one_bullet.stars import total
from rules.refusal import Refusal
from tests.support.tabletop import ANN, GM


def results(top):
    """The difficulty of each mark, and whether it was hit."""
    return [(total(r.mark.difficulty), r.hit) for fired in top.told(Fired) for r in fired.results]


def test_initiative_is_might_and_players_win_ties(top):
    for name in ("Quick", "Slow"):
        top.play(GM, CreateNpcs(name=name, stats="might 3"))
    top.roll(GM, StartFight(), "SB SSB BBS")
    assert [top.table.character(e).name for e in top.battle.order] == ["Quick", "Ace", "Slow"]


def test_one_star_fells_a_bare_npc(top):
    top.fight()
    top.shoot("SBB")
    assert top.lives() == [5, 0]


@pytest.mark.parametrize(("dice", "hit", "twist"), [("SBB", False, None), ("MSB", True, "moon")])
def test_a_head_behind_cover(top, dice, hit, twist):
    top.fight(stats="life 9")
    top.build("F7", cover="high")
    top.shoot(dice, part="head")
    assert (results(top), top.told(Fired)[0].roll.twist) == ([(2, hit)], twist)
    assert top.sheet("Foe").out == "dead" * hit


def test_power_buys_a_star_even_with_a_skull(top):
    top.fight()
    top.shoot("KBB", power=1)
    roll = top.told(Fired)[0].roll
    assert (roll.stars, roll.twist, top.lives(), top.sheet("Ace").power) == (1, "skull", [5, 0], 2)


@pytest.mark.parametrize(
    ("agility", "gear", "armour", "part", "dice", "difficulty"),
    [
        (3, "carbine", "kevlar", "torso", 1, 0),
        (2, "carbine", "kevlar", "torso", 0, 0),
        (3, "carbine, full metal", "kevlar", "torso", 3, 0),
        (4, "carbine", "mask", "head", 3, 1),
        (4, "carbine", "limb armour", "leg", 2, 1),
        (4, "carbine", "carbon", "arm", 2, 1),
        (4, "carbine", "carbon", "head", 4, 1),
        (3, "carbine", "pyro", "torso", 3, 0),
        (6, "carbine, full metal", "riot shield", "torso", 1, 0),
        (3, "carbine", "riot shield", "leg", 3, 1),
        (3, "carbine", "riot shield", "arm", 0, 1),
    ],
)
def test_armour_takes_dice(top, agility, gear, armour, part, dice, difficulty):
    top.edit(agility=agility)
    top.fight(gear, armour)
    assert top.plan(part=part)[:2] == (dice, difficulty)


@pytest.mark.parametrize(("gear", "dice"), [("carbine", 1), ("shotgun", 2), ("carbine, fmj", 3)])
def test_through_glass_at_a_vest(top, gear, dice):
    top.edit(agility=4)
    top.fight(gear, "kevlar")
    top.build("F7", cover="full", dice=1)
    assert top.plan() == (dice, 0, 1)


def test_low_cover_hides_the_head_only_of_someone_crouching(top):
    top.fight()
    top.build("F7", cover="low", dice=2)
    assert [top.plan()[1], top.plan(part="head")[1]] == [1, 1]
    assert top.plan(extras=("through",))[:2] == (1, 0)
    top.place("Foe", stance="crouched")
    assert top.plan(part="head")[1] == 3


def test_a_shot_that_cannot_hit_is_warned_of(top):
    top.edit(agility=2)
    top.fight(foe="kevlar")
    top.refuses(ANN, Shoot(target="Foe"), "cannot hit Foe: it needs 1 star from 0 dice. Aim at")
    top.shoot("", anyway=True)
    assert results(top) == [(0, False)]
    top.idle()
    top.shoot("", power=1)
    assert top.lives() == [5, 0]


def test_a_standing_order_picks_a_part_that_it_can_hit(top):
    top.edit(agility=2)
    top.fight(foe="kevlar")
    top.play(
        ANN,
        standing_orders.GiveOrder(
            character=1, key=standing_orders.ACTION, value=standing_orders.ATTACK
        ),
    )
    top.roll(GM, MovePast(), "SB")
    assert (top.lives(), top.position("Foe").stance) == ([5, 2], "prone")


@pytest.mark.parametrize(
    ("gear", "difficulty"), [("carbine", 2), ("assault", 1), ("carbine, grip", 1)]
)
def test_both_moving(top, gear, difficulty):
    top.fight(gear)
    top.place("Foe", moving=True)
    top.shoot("BBB", move="F3")
    assert results(top) == [(difficulty, False)]


def test_an_lmg_cannot_fire_on_the_move(top):
    top.fight("LMG")
    top.place("Foe", moving=True)
    top.refuses(ANN, Shoot(target="Foe", move="F3", anyway=True), "only when you are still")


def test_a_move_is_five_squares_and_counts_until_the_next_turn(top):
    top.fight()
    top.act("move", move="L2")
    assert top.position("Ace").square == "K2"
    top.shoot("BB", "Ace")
    assert (results(top), top.position("Ace").is_moving) == ([(1, False)], False)


def test_factors_add_up(top):
    top.fight(at="F20")
    top.build("F20", cover="low")
    top.place("Foe", stance="prone")
    assert top.plan(part="leg")[1:] == (4, 3)
    top.build("F2", height=1)
    assert top.plan(part="leg")[1:] == (3, 2)
    top.build("F20", height=2)
    top.play(GM, SetEffect(who="Ace", effect=Effect(name="Rain", rounds=1, dice=-1, difficulty=1)))
    assert top.plan(part="leg", modifier=-2) == (2, 4, 3)


@pytest.mark.parametrize(("life", "most", "harder"), [(5, 5, 0), (4, 5, 1), (3, 6, 1), (2, 5, 2)])
def test_injury(top, life, most, harder):
    top.edit(most_life=most, life=life)
    top.fight()
    assert top.plan()[1] == harder


def test_an_arm_and_then_the_torso(top):
    top.fight()
    top.idle()
    top.shoot("SB", "Ace", part="arm")
    assert top.lives() == [4, 3]
    top.refuses(ANN, Shoot(target="Foe"), "dropped")
    top.act("pick up")
    top.shoot("SB", "Ace")
    assert (top.lives(), top.position("Ace").dropped) == ([1, 3], [])


def test_a_head_leaves_a_player_critical(top):
    top.fight()
    top.idle()
    top.shoot("SB", "Ace", part="head")
    assert (top.sheet("Ace").life, top.sheet("Ace").out, top.battle.fallen) == (0, "", ["Ace"])


@pytest.mark.parametrize(("gear", "armed"), [("kevlar", False), ("concealed pistol", True)])
def test_a_concealed_pistol_is_a_spare(top, gear, armed):
    top.fight(gear)
    top.play(GM, Damage(who="Ace", amount=1, location="arm"))
    if armed:
        top.shoot("SBB")
        assert top.lives() == [4, 0]
    else:
        top.refuses(ANN, Shoot(target="Foe"), "dropped")


@pytest.mark.parametrize(
    ("gear", "penalties"),
    [
        ("carbine", [0, 0, 0, 1]),
        ("carbine, telescopic", [0, 0, 0, 0]),
        ("sniper", [1, 0, 0, 0]),
        ("shotgun", [0, 0, 2, 2]),
        ("SMG", [1, 1, 3, 3]),
    ],
)
def test_range(top, gear, penalties):
    top.fight(gear)
    for square, penalty in zip(("F4", "F9", "F16", "F17"), penalties, strict=True):
        top.place("Foe", at=square)
        assert top.plan()[1] == penalty


def test_aiming_and_a_bipod(top):
    top.fight("sniper, bipod", at="F7 L2")
    top.act("mount", "Foe")
    top.idle(2)
    top.act("take aim")
    top.idle(2)
    assert top.plan()[0] == 5
    assert top.plan(move="F3")[0] == 3
    top.refuses(ANN, Shoot(target="Goon"), "outside the bipod's arc")
    top.shoot("BBBBB")
    assert top.plan()[0] == 4


def test_an_smg_fires_twice(top):
    top.fight("SMG", stats="life 9")
    top.field(range="long")
    top.shoot("SBB SSB")
    assert (results(top), top.lives()) == ([(3, False), (3, True)], [5, 6])


def test_an_smgs_second_attack_can_go_elsewhere_or_be_held(top):
    top.fight("SMG", stats="life 9", at="F7 F8")
    top.draft("Shoot", "BBB SBB", second=str(top.character("Goon").id), power="1")
    assert (top.lives(), top.sheet("Ace").power) == ([5, 6, 6], 2)
    top.idle(2)
    top.draft("Shoot", "SBB", second="0")
    assert top.lives() == [5, 3, 6]


@pytest.mark.parametrize(("dice", "lives"), [("SBB", [0, 3, 3]), ("SSB", [0, 3, 0])])
def test_a_shotguns_spare_stars_spill_to_the_nearest(top, dice, lives):
    top.fight("shotgun", at="F7 J7 G7")
    top.build("F7", cover="high")
    top.place("Foe", stance="prone")
    top.shoot(dice)
    assert top.lives()[1:] == lives


@pytest.mark.parametrize(("shot", "life"), [("SBB", 7), ("SSB", 4)])
def test_a_bayonet_strikes_first_and_the_shot_needs_one_more_star(top, shot, life):
    top.fight("carbine, bayonet", stats="life 9")
    top.refuses(ANN, Shoot(target="Foe", bayonet=True), "5 squares away")
    top.place("Foe", at="F3")
    assert top.plan(extras=("bayonet",)) == (3, 0, 2)
    top.shoot(f"SS {shot}", bayonet=True)
    assert top.lives() == [5, life]


def test_a_bayonets_star_comes_on_top_of_the_hardest_shot(top):
    top.fight("carbine, bayonet", at="F3")
    assert top.plan(extras=("bayonet",), modifier=4) == (3, 4, 4)


def test_a_shotgun_pays_for_its_bayonet_once(top):
    top.fight("shotgun, bayonet", at="F3 G3")
    top.shoot("BB SSS", bayonet=True)
    assert top.lives() == [5, 0, 0]


@pytest.mark.parametrize(
    ("armour", "dice"),
    [("kevlar", "SS"), ("vest and mask", "SS"), ("carbon", "SS"), ("pyro", "SSBB")],
)
@pytest.mark.parametrize("blow", ["knife", "taser", "bayonet"])
def test_a_vest_takes_two_dice_off_a_blow(top, armour, dice, blow):
    top.fight("carbine, bayonet, taser", armour, "life 9", at="F3")
    top.edit(might=4)
    if blow == "bayonet":
        top.shoot(f"{dice} {'BBB' if armour == 'pyro' else 'B'}", bayonet=True, anyway=True)
    else:
        top.act(blow, "Foe", dice)
    assert top.lives() == [5, 7]


def test_a_blow_with_no_dice_left_is_warned_of_and_a_grapple_loses_none(top):
    top.fight("handcuffs", "kevlar", at="F3")
    top.refuses(ANN, TakeAction(action="knife", target="Foe"), "cannot hurt Foe")
    top.act("knife", "Foe", power=1)
    assert top.lives() == [5, 2]
    top.idle()
    top.act("handcuff", "Foe", "SB")
    assert top.sheet("Foe").out == "handcuffed"


def test_suppression_counts_only_range_height_and_injury(top):
    top.edit(life=4)
    top.fight(foe="kevlar", at="F20 F20")
    top.refuses(ANN, TakeAction(action="suppress", target="Foe"), "no cover")
    top.build("F20", cover="high")
    top.place("Foe", stance="prone")
    top.act("suppress", "Foe", "SSB")
    assert results(top) == [(2, True)]
    top.idle()
    top.refuses(GM, TakeAction(action="move", move="G20"), "Goon is pinned down")
    top.act("move", move="G20", anyway=True)
    top.idle()
    top.act("move", move="G20")
    assert top.lives() == [4, 3, 0]


def test_an_lmg_pins_three_pieces_of_cover_in_one_direction(top):
    top.fight("LMG")
    for square in ("F7", "G7", "E7", "L2"):
        top.build(square, cover="low")
    with pytest.raises(Refusal, match="another direction"):
        top.draft("Suppress", also="G7,L2")
    top.draft("Suppress", "SBB", also="G7,E7")
    assert top.position("Ace").pinning == ["F7", "G7", "E7"]


def test_area_fire(top):
    top.fight("assault", at="F7 G7 H7 I7")
    top.place("Goon", moving=True)
    top.build("H7", cover="low")
    top.place("Heavy", moving=True, stance="prone")
    top.act("area fire", "Foe", "SSB")
    assert (results(top), top.lives()) == ([(1, True), (2, True), (4, False)], [5, 0, 0, 3, 3])


def test_armour_ignores_the_last_dice_of_area_fire(top):
    top.fight(at="F7 G7")
    top.edit("Goon", gear="kevlar")
    top.act("area fire", "Foe", "BSS")
    assert top.lives() == [5, 0, 3]


def test_the_gm_can_allow_area_fire_from_any_gun(top):
    top.fight("sniper")
    top.refuses(ANN, TakeAction(action="area fire", target="Foe"), "no action")
    top.setting("area fire", "any gun")
    top.act("area fire", "Foe", "SBB")
    assert top.lives() == [5, 0]


def test_a_shield_allows_only_the_pistol_which_bares_the_arm(top):
    top.fight("carbine, riot shield")
    top.refuses(ANN, Shoot(target="Foe"), "only a pistol")
    top.shoot("BBB", pistol=True)
    top.shoot("SB", "Ace", part="arm")
    assert (top.lives(), top.position("Ace").dropped) == ([4, 3], ["pistol"])
    top.idle()
    top.draft("Shoot the pistol", "SB", extras="behind")
    assert top.lives() == [1, 3]


@pytest.mark.parametrize(
    ("choice", "dice", "life", "power"), [("take", "", 3, 3), ("defend", "SB", 4, 2)]
)
def test_power_can_defend_against_a_knife(top, choice, dice, life, power):
    top.fight()
    top.idle()
    top.act("knife", "Ace", "SS")
    top.roll(ANN, Answer(prompt=top.battle.prompt.id, choice=choice), dice)
    assert (top.sheet("Ace").life, top.sheet("Ace").power) == (life, power)
    assert top.position("Foe").square == "F3"


def test_a_taser_and_handcuffs_take_prisoners(top):
    top.fight("taser, handcuffs", stats="life 2", at="F3 G3")
    top.act("taser", "Foe", "SS")
    top.idle()
    top.place("Goon", stance="prone")
    top.act("handcuff", "Goon")
    assert [top.sheet(each).out for each in ("Foe", "Goon")] == ["knocked out", "handcuffed"]
    assert top.lives() == [5, 1, 2]


def test_a_torch_dazzles_only_in_the_dark(top):
    top.fight("carbine, torch")
    top.refuses(ANN, TakeAction(action="dazzle", target="Foe"), "no action")
    top.field(light="dark")
    top.act("dazzle", "Foe", "BB")
    assert (top.up, top.battle.round) == ("Ace", 2)


def test_repeating_a_turn_spends_nothing(top):
    top.fight("carbine, smoke", stats="life 9")
    top.shoot("BBB", power=1)
    top.idle()
    top.roll(ANN, RepeatLastRound(prompt=top.battle.prompt.id), "BBB")
    assert top.sheet("Ace").power == 2
    top.idle()
    top.act("throw", "Foe", "SBB")
    top.idle()
    top.refuses(ANN, RepeatLastRound(prompt=top.battle.prompt.id), "nothing that you can do again")


def test_someone_pinned_after_declaring_stays_put_and_holds_fire(top):
    top.fight()
    top.build("F7", cover="low")
    top.setting("pace", "post")
    top.idle(2)
    top.play(GM, Shoot(target="Ace", move="H7"))
    top.play(ANN, TakeAction(action="suppress", target="Foe"))
    top.roll(GM, MovePast(), "SBB")
    assert (results(top), top.position("Foe").square) == ([(0, True)], "F7")
    assert top.lives() == [5, 3]


def test_an_order_to_attack_picks_up_a_weapon_when_no_foe_is_in_reach(top):
    top.fight(at="F20")
    for _ in range(2):
        top.play(GM, Damage(who="Ace", amount=1, location="arm"))
    assert top.position("Ace").dropped == ["main", "pistol"]
    top.play(
        ANN,
        standing_orders.GiveOrder(
            character=top.character("Ace").id,
            key=standing_orders.ACTION,
            value=standing_orders.ATTACK,
        ),
    )
    top.play(GM, MovePast())
    assert "main" not in top.position("Ace").dropped
