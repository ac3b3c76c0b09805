"""One Bullet on a map. Squares are 2 yards, so a move is 5 of them."""

import pytest

from rules.core.characters.npcs import CreateNpcs
from rules.core.combat.drafts import EditDraft, SubmitDraft, open_draft
from rules.core.combat.moves import Damage, MovePast, StartFight
from rules.core.combat.standing_orders import GiveOrder
from rules.core.maps.moves import CloseMap, SetCover, SetDoor
from rules.core.maps.view import view_of
from rules.core.maps.walking import Walked
from rules.core.turns import choosing
from rules.core.turns.rounds import ActionDeclared, CouldNotAct
from rules.geometry.squares import Square
from rules.one_bullet.combat.blasts import Burst
from rules.one_bullet.combat.field_moves import Place, SetField
from rules.one_bullet.combat.gunfire import Fired
from rules.one_bullet.combat.typed_moves import Detonate, Shoot, TakeAction
from rules.one_bullet.fight import Happened
from rules.one_bullet.terrain import terrain_of
from rules.refusal import Refusal
from tests.support.maps import field, lay, square_of
from tests.support.tabletop import ANN, CHANNEL, GM

OPEN = "/".join(["." * 30] * 12)
# A wall down column E, with a gap at E5.
WALLED = """
############
#...#......#
#...#......#
#...#......#
#..........#
############
"""
# The door hangs between E3 and F3.
DOORED = """
############
#...#......#
#...+......#
#...#......#
############
"""


def start(top, plan=OPEN, yards=2, gear="carbine", foe="", **squares):
    """Ace acts first, then any comrade, then the foes."""
    foes = [name for name in squares if name not in ("Ace", "Bo")]
    top.fight(gear=gear, foe=foe, at=" ".join(["F7"] * len(foes)))
    lay(top, plan, yards, **squares)


def start_by_post(top, plan, **squares):
    top.setting("pace", "post")
    top.play(GM, CreateNpcs(name="Foe", stats="life 3"))
    top.play(GM, StartFight())
    lay(top, plan, **squares)


def news(top):
    return [each.what for each in top.told(Happened)]


def seen(top):
    return [each.name for each in view_of(field(top)).tokens]


def hazards(top, sees_all=False):
    return {each.square.name for each in view_of(field(top), sees_all).hazards}


def test_a_move_goes_round_a_wall_and_only_the_board_says_where_to(top):
    """D2 to D5 is three steps, and the gap at E5 can't be cut into: F5 is the fifth."""
    start(top, WALLED, Ace="D2", Foe="K2")
    top.act("Move", move="F2")
    assert top.told(Walked)[0].yards == 10
    terrain = terrain_of(top.table, top.battle)
    assert square_of(top, "Ace") == terrain.square(top.character("Ace")) == "F5"
    assert top.position("Ace").is_moving


def test_the_far_corner_of_the_biggest_map_is_in_play(top):
    plan = "/".join(["." * 100] * 100)
    start(top, plan, gear="carbine, smoke", Ace="CR100", Foe="CV100")
    top.act("Throw", "CV99", "SBB")
    assert top.battle.clouds[0].square == "CV99"
    assert len(hazards(top)) == 3 * 4


@pytest.mark.parametrize(
    ("yards", "at", "band"),
    [
        *((2, *each) for each in (("C1", "close"), ("D1", "medium"), ("H1", "medium"))),
        *((2, *each) for each in (("I1", "long"), ("O1", "long"), ("P1", "very long"))),
        # Seven squares each way is 19.8 yards.
        (2, "H8", "long"),
        (1, "E1", "close"),
        (5, "G1", "very long"),
    ],
)
def test_range_bands_go_by_yards(top, yards, at, band):
    start(top, yards=yards, Ace="A1", Foe=at)
    assert terrain_of(top.table, top.battle).band("A1", at) == band


def test_cover_counts_only_from_the_shooters_side_and_height_from_the_map(top):
    start(top, Ace="B5", Foe="G5")
    top.play(GM, SetCover(square="H5", level="high"))
    assert top.plan() == (3, 0, 1)
    top.play(GM, SetCover(square="F5", level="low", strength=1))
    assert (top.plan(), top.plan(part="arm")) == ((3, 1, 1), (3, 1, 1))
    assert top.plan(extras=("through",)) == (2, 0, 1)
    top.build("B5", height=1)
    assert top.plan() == (3, 0, 1)
    assert field(top).floor.spots["B5"].height == 1


def test_a_shut_door_stops_a_shot_until_it_is_opened(top):
    start(top, DOORED, Ace="B3", Foe="K3")
    top.refuses(ANN, Shoot(target="Foe"), "out of sight")
    assert open_draft(top.table, ANN, CHANNEL, top.battle.prompt.id).targets() == []
    top.play(GM, SetDoor(square="E3", state="open"))
    top.shoot("SBB")
    assert top.lives() == [5, 0]


def test_a_shot_steps_to_the_nearest_line_of_fire_unless_told_to_stay(top):
    """Bo sees the foe along row 5. Ace is a step from it, and fires on the move."""
    top.comrade()
    start(top, WALLED, Ace="D4", Bo="B5", Foe="K5")
    with pytest.raises(Refusal, match="no line of fire to Foe from there"):
        top.draft("shoot/", goal="stay")
    top.draft("shoot/", "SBB", goal="as-needed")
    assert square_of(top, "Ace") == "D5"
    assert [e.label for e in top.told(Fired)[0].results[0].mark.difficulty] == [
        "firing on the move"
    ]


@pytest.mark.parametrize(("gun", "fired"), [("carbine", "Carbine"), ("LMG", "Pistol")])
def test_keeping_watch_through_a_door_fires_on_the_move_at_whoever_is_there(top, gun, fired):
    start(top, DOORED, gear=gun, Ace="B3", Foe="K2")
    top.draft("keep watch/", "SBB", goal="door/0")
    (shot,) = top.told(Fired)
    assert (square_of(top, "Ace"), shot.weapon, top.lives()) == ("F3", fired, [5, 0])
    assert [each.label for each in shot.results[0].mark.difficulty] == ["firing on the move"]


def test_by_post_an_order_to_attack_fires_on_a_foe_who_comes_into_sight(top):
    start_by_post(top, DOORED, Ace="B3", Foe="G3")
    top.play(ANN, GiveOrder(character=top.character("Ace").id, key="action", value="attack"))
    top.play(GM, TakeAction(action="Move", move="E3", character="Foe"))
    top.roll(GM, MovePast(), "BB SS SBB")
    assert (square_of(top, "Foe"), top.lives()) == ("E3", [5, 0])


def test_area_fire_passes_over_a_foe_behind_a_wall(top):
    start(top, WALLED, Ace="B5", Foe="G5", Goon="F2", Heavy="K5")
    top.act("Area fire", "Foe", "SSB")
    assert [each.mark.name for each in top.told(Fired)[0].results] == ["Foe", "Heavy"]


def test_a_wall_shields_from_a_blast_and_no_grenade_goes_through_one(top):
    """The door's square and F3 are side by side, with the door between."""
    start(top, DOORED, gear="carbine, frag", Ace="B3", Foe="F3", Goon="D3")
    top.refuses(ANN, TakeAction(action="Throw", target="G3"), "wall in the way of G3")
    top.act("Throw", "E3", "SBB BB")
    assert top.told(Burst)[0].caught == ("Goon",)
    assert top.lives() == [5, 3, 0]


def test_c4_flattens_cover_and_blows_a_locked_door_open(top):
    start(top, DOORED, gear="carbine, c4", Ace="E3", Foe="F3")
    top.play(GM, SetDoor(square="E3", state="locked"))
    top.play(GM, SetCover(square="D3", name="Crate"))
    top.act("Plant", dice="SB")
    top.place("Ace", at="B2")
    top.play(ANN, Detonate())
    assert (top.told(Burst)[0].wrecked, top.lives()) == (("Crate",), [5, 3])
    assert (field(top).board.doors, field(top).floor.spots["D3"].cover) == (["open"], "none")


def test_gas_stops_at_a_shut_door(top):
    start(top, DOORED, gear="carbine, gas", Ace="B3", Foe="F3")
    top.act("Throw", "E3", "SBB")
    assert hazards(top, sees_all=True) == {"C2", "C3", "C4", "D3", "E3"}
    assert (top.up, top.position("Foe").gassed) == ("Foe", False)


@pytest.mark.parametrize(("item", "sees"), [("taser", False), ("thermal goggles", True)])
def test_smoke_hides_a_foe_from_all_but_thermal_goggles(top, item, sees):
    start(top, gear=f"carbine, smoke, {item}", Ace="B6", Foe="N6")
    top.act("Throw", "H6", "SBB")
    assert len(hazards(top)) == 25
    assert ("Foe" in seen(top)) == sees
    top.refuses(GM, Shoot(target="Ace", move="M6", character="Foe"), "no line of fire")


@pytest.mark.parametrize(
    ("gear", "furthest"),
    [
        ("carbine", "Foe"),
        ("carbine, torch", "Goon"),
        ("carbine, night-vision goggles", "Heavy"),
        ("carbine, thermal goggles", "Heavy"),
    ],
)
def test_how_far_each_sees_in_the_dark(top, gear, furthest):
    """They are 4, 20 and 22 yards off."""
    start(top, gear=gear, Ace="A1", Foe="A3", Goon="K1", Heavy="L1")
    top.field(light="dark")
    assert seen(top)[-1] == furthest
    assert Square.named("B12").is_in(field(top).in_sight()) == (furthest == "Heavy")


def test_a_foes_mine_is_secret_until_it_is_tripped_on_the_way(top):
    start(top, WALLED, foe="mine", Ace="B2", Foe="G5")
    top.idle()
    top.act("Plant", dice="SB")
    assert "G5" not in str(top.outcome.events)
    assert (hazards(top), hazards(top, True)) == (set(), {"E5", "F5", "G5", "H5", "I5"})
    assert top.battle.exported(ANN, top.table).charges == []
    assert len(top.battle.exported(GM, top.table).charges) == 1
    top.place("Foe", at="K2")
    top.place("Ace", at="C5")
    top.act("Move", move="H5")
    assert (news(top), square_of(top, "Ace"), top.lives()) == (["trips"], "E5", [0, 3])


def test_suppression_pins_a_whole_wall_and_catches_whoever_runs_along_it(top):
    start(top, Ace="B5", Foe="H5", Goon="H6", Heavy="H9")
    top.play(GM, SetCover(square="G4", end="G7"))
    top.act("Suppress", "Foe", "SBB")
    top.idle()
    top.refuses(GM, TakeAction(action="Move", move="K6", character="Goon"), "pinned down")
    top.idle()
    top.act("Move", move="H4", anyway=True)
    # The way north passes H7, which is 2 squares from the aim.
    assert (news(top), top.sheet("Heavy").life) == (["breaks cover"], 0)
    assert square_of(top, "Heavy") == "H7"


def fall(top, name):
    top.play(GM, Damage(who=name, amount=9))


def test_a_comrade_is_reached_carried_and_safe_once_no_foe_can_see(top):
    """The foe sees along row 5. D4, round the corner, is five steps from H5."""
    top.comrade()
    start(top, WALLED, Ace="D5", Bo="I5", Foe="K5")
    fall(top, "Bo")
    assert square_of(top, "Bo") == "I5"
    top.act("Carry Bo")
    assert (square_of(top, "Ace"), news(top)) == ("H5", ["reaches"])
    top.idle()
    top.act("Carry Bo")
    assert (square_of(top, "Ace"), square_of(top, "Bo"), news(top)) == ("E5", "E5", ["lifts"])
    top.idle()
    top.act("Carry Bo")
    assert (square_of(top, "Ace"), news(top)) == ("D4", ["lifts", "safe"])
    assert "Bo" not in seen(top)
    top.idle()
    top.refuses(ANN, TakeAction(action="Carry Bo"), "action for Ace")


def test_in_the_open_safety_is_the_maps_edge(top):
    top.comrade()
    start(top, Ace="D6", Bo="E6", Foe="K6")
    fall(top, "Bo")
    top.act("Carry Bo")
    assert (square_of(top, "Ace"), news(top)) == ("A6", ["lifts", "safe"])


def test_a_blast_kills_the_fallen_so_it_is_danger_close(top):
    top.comrade()
    start(top, gear="carbine, frag", Ace="B6", Bo="H6", Foe="I6")
    fall(top, "Bo")
    top.refuses(ANN, TakeAction(action="Throw", target="Foe"), "would catch Bo")
    top.act("Throw", "Foe", "SBB SS", anyway=True)
    assert (top.sheet("Bo").out, top.sheet("Foe").life) == ("dead", 3)


def test_gas_leaves_a_whole_round_to_get_the_fallen_out(top):
    top.comrade()
    start(top, foe="gas", Ace="B6", Bo="H6", Foe="P6")
    fall(top, "Bo")
    top.idle()
    top.act("Throw", "H6", "SB")
    top.idle()
    assert top.sheet("Bo").out == ""
    top.idle()
    assert top.sheet("Bo").out == "dead"


def test_someone_who_has_passed_out_sees_nothing_and_is_dragged_from_the_gas(top):
    top.comrade()
    start(top, gear="carbine, gas", Ace="E6", Bo="F6", Foe="P6")
    top.act("Throw", "H6", "SBB BB", anyway=True)
    assert field(top).senses(top.character("Bo")).reach == 0
    top.idle()
    top.act("Drag", "Bo", move="A6")
    assert (square_of(top, "Ace"), square_of(top, "Bo")) == ("B6", "B6")
    assert top.sheet("Bo").out == "knocked out"


def test_by_post_someone_whose_target_has_gone_behind_a_door_still_moves(top):
    start_by_post(top, DOORED, Ace="B3", Foe="K3")
    top.play(GM, SetDoor(square="E3", state="open"))
    top.play(GM, TakeAction(action="Move", character="Foe"))
    top.play(ANN, Shoot(target="Foe", move="C3"))
    top.play(GM, SetDoor(square="E3", state="locked"))
    top.roll(GM, MovePast(), "SS BB")
    assert (square_of(top, "Ace"), top.told(Fired)) == ("C3", [])
    assert top.told(CouldNotAct)[0].reason.startswith("Foe is out of sight")


def test_an_unseen_foes_typed_move_is_told_to_the_gm_alone(top):
    start_by_post(top, DOORED, Ace="B3", Foe="K3")
    top.play(GM, TakeAction(action="Move", move="H2", character="Foe"))
    assert [each.doing for each in top.told(ActionDeclared)] == ["move"]
    assert [each.doing for each in top.outcome.private_events] == ["move to H2"]
    assert "H2" not in top.battle.exported(ANN, top.table).model_dump_json(include={"declared"})
    assert (view_of(field(top)).arrows, len(view_of(field(top), True).arrows)) == ((), 1)


def test_a_foe_opens_a_door_that_someone_stands_right_behind(top):
    start(top, DOORED, Ace="E3", Foe="K2")
    top.play(GM, GiveOrder(character=top.character("Foe").id, key="action", value="attack"))
    top.idle()
    assert choosing.suggestion(top.table, top.battle, top.character("Foe")).kind == "close in"
    top.play(GM, MovePast())
    assert (square_of(top, "Foe"), "Foe" in seen(top)) == ("F3", True)


def test_a_map_put_away_in_mid_fight_leaves_it_on_the_grid(top):
    start(top, gear="carbine, smoke", Ace="Z10", Foe="AD12")
    top.act("Throw", "AA3", "SBB")
    top.idle()
    prompt = top.battle.prompt.id
    top.play(ANN, EditDraft(prompt=prompt, dial=("goal", "at/Z1")))
    top.play(GM, CloseMap())
    assert (top.battle.clouds, top.position("Ace").square) == ([], "F2")
    top.roll(ANN, SubmitDraft(prompt=prompt), "SBB")
    assert top.lives() == [5, 0]


def test_the_grids_commands_work_on_a_map_or_say_what_to_use(top):
    start(top, WALLED, Ace="B2", Foe="K2")
    top.refuses(ANN, Place(at="C3"), "/map place")
    top.refuses(GM, SetField(layout="valley"), "/map new")
    top.refuses(GM, Place(character="Foe", at="E2"), "inside a wall")
    top.place("Foe", at="J3", stance="prone")
    assert (square_of(top, "Foe"), "J3" in str(top.outcome.events)) == ("J3", False)
    top.build("J2", name="Jeep", cover="high", dice=3)
    assert "Jeep" not in str(top.outcome.events)
    assert field(top).floor.spots["J2"].strength == 3
