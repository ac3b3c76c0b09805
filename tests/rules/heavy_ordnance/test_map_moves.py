"""Moving on a map. Sniffles, Scout and the demons have Agility 3d: 10 yards, or 5 squares."""

import pytest

from rules.core.combat.drafts import EditDraft, RepeatLastRound
from rules.core.maps.moves import CloseMap
from rules.heavy_ordnance.attacks.strides import Advanced
from rules.heavy_ordnance.attacks.zones import SetZone, TakeCover
from rules.heavy_ordnance.round.turn import Held
from tests.support.fighting import Arena, MapArena
from tests.support.maps import TWO_ROOMS, field, lay
from tests.support.tabletop import ANN, BEN, GM

HALL = "/".join(["." * 24] * 9)
# Solid from E1 to E4.
CORNER = "/".join(["....#......."] * 4 + ["............"] * 2)


def repeat(top, user):
    top.play(user, RepeatLastRound(prompt=top.battle.prompt.id))


@pytest.mark.parametrize(
    ("running", "goal", "end"),
    [(0, "X1", "F1"), (30, "X1", "H1"), (0, "I9", "D4"), (0, "C1", "C1")],
)
def test_a_move_is_4_yards_and_2_for_each_die_of_agility_and_running(running, goal, end):
    top = MapArena(HALL, "Demon 1", Sniffles="A1", Demon_1="X9")
    top.edit("Sniffles", running=running + 1)
    top.play(ANN, TakeCover(points=3))
    top.declare("Sniffles", "move", what=goal)
    assert top.at("Sniffles") == end
    assert top.battle.combatants[top.character("Sniffles").id].cover.points == 0


def test_any_other_action_allows_one_square_even_in_a_split_pool():
    top = MapArena(HALL, "Demon 1", Sniffles="A1", Demon_1="H1")
    top.declare("Sniffles", "shoot", "Demon 1", more=True)
    top.declare("Sniffles", "dodge", toward="Demon 1", bid=0)
    assert (top.at("Sniffles"), top.battle.turn.attempts[0].action.yards) == ("B1", (12,))


def test_a_strike_closes_half_a_move_first():
    top = MapArena(HALL, "Sniffles", Sniffles="A1", Demon_1="E1")
    top.refuses(
        GM, top.declaration("Demon 1", "strike", "Sniffles"), "even after closing 2 squares"
    )
    top.put("Demon 1", "D1")
    top.declare("Demon 1", "strike", "Sniffles", bid=0)
    assert (top.at("Demon 1"), top.told(Advanced)[0].walked.yards) == ("B1", 4)
    assert top.asked == ["roll", "Demon 1"]


def test_nobody_strikes_through_a_wall():
    top = MapArena(CORNER, Sniffles="D1", Demon_1="F1")
    top.refuses(GM, top.declaration("Demon 1", "strike", "Sniffles"), "out of Demon 1's reach")


def test_a_striker_whose_target_has_gone_picks_another_or_closes_as_far_as_they_may():
    for scout, asked, end in (("H3", ["target", "Demon 1"], "F1"), ("X9", ["declare"], "D1")):
        top = MapArena(HALL, "Scout", Sniffles="C1", Scout=scout, Demon_1="F1")
        top.declare("Demon 1", "strike", "Sniffles", bid=0)
        top.put("Sniffles", "A1")
        top.declare("Sniffles", "wait")
        assert (top.asked[: len(asked)], top.at("Demon 1")) == (asked, end)
    assert top.told(Held)[0].reason == "No target is in reach."


def test_a_target_who_has_left_the_line_of_fire_is_lost():
    top = MapArena(CORNER, "Demon 2", Sniffles="A5", Demon_1="G5", Demon_2="L5")
    top.declare("Sniffles", "shoot", "Demon 1", bid=0)
    top.declare("Demon 1", "dodge", toward="G4", bid=0)
    top.put("Demon 1", "G2")
    top.roll(*[2] * 6)
    assert (top.asked, top.names(map(int, top.choices[:-1]))) == (
        ["target", "Sniffles"],
        ["Demon 2"],
    )


def test_a_foe_who_slips_out_of_sight_is_followed_only_to_where_they_were():
    top = MapArena(CORNER, Sniffles="D5", Demon_1="H5")
    top.declare("Sniffles", "move", what="Demon 1")
    top.put("Demon 1", "F1")
    top.dice.seed(1)
    top.declare("Demon 1", "wait")
    assert top.at("Sniffles") == "H5"


def test_first_aid_needs_reach_but_outside_a_fight_the_medic_walks_over():
    top = MapArena(HALL, start=False, Sniffles="A1", Scout="K1", Demon_1="X9")
    top.hurt("Sniffles", 1, "left leg")
    top.declare("Scout", "treat", "Sniffles")
    assert (top.at("Scout"), top.sheet("Sniffles").untreated) == ("B1", {})

    top.hurt("Sniffles", 1, "right leg")
    top.put("Scout", "D1")
    top.start("Sniffles, Scout, Demon 1", "Sniffles, Demon 1")
    top.refuses(BEN, top.declaration("Scout", "treat", "Sniffles"), "out of Scout's reach")
    top.put("Scout", "C1")
    top.declare("Scout", "treat", "Sniffles")
    assert (top.at("Scout"), top.sheet("Sniffles").untreated) == ("B1", {})


def test_fleeing_takes_the_figure_off_the_map():
    top = MapArena(HALL, "Scout, Demon 1", Sniffles="A1", Scout="A2", Demon_1="X9")
    top.declare("Sniffles", "move", what="flee")
    assert {each.name for each, _ in field(top).figures()} == {"Scout", "Demon 1"}


def test_same_as_last_round_goes_on_and_never_back_through_a_door():
    top = MapArena(TWO_ROOMS, Sniffles="B2")
    top.edit_draft(ANN, dial=("goal", "door/0"))
    top.play(ANN, top.declaration("Sniffles", "move", goal="door/0"))
    assert top.at("Sniffles") == "F3"
    top.refuses(ANN, RepeatLastRound(prompt=top.battle.prompt.id), "there already")


def test_same_as_last_round_closes_in_and_then_strikes():
    top = MapArena(HALL, Sniffles="A1", Demon_1="N1")
    top.dice.seed(1)
    top.declare("Demon 1", "move", what="Sniffles")
    for square in ("I1", "D1"):
        top.declare("Sniffles", "wait")
        assert top.at("Demon 1") == square
        repeat(top, GM)
    assert top.action("Demon 1").step.kind == "strike"


def test_the_suggestion_moves_only_as_far_as_a_line_of_fire():
    top = MapArena(CORNER, "Sniffles", Sniffles="A5", Demon_1="I2")
    top.give("Demon 1", "M16")
    (step,) = top.draft(GM).draft.steps[top.character("Demon 1").id]
    top.play(GM, top.declaration("Demon 1", "move", goal=step.goal, for_a_shot=step.for_a_shot))
    # By H3 and G4, which the wall still hides. The move would reach E5.
    assert top.at("Demon 1") == "F5"


def test_the_move_menu_makes_moving_the_action_unless_one_was_picked():
    top = MapArena(HALL, Sniffles="A1", Demon_1="N1")

    def after(**change):
        top.edit_draft(ANN, **change)
        (step,) = top.draft(ANN).draft.steps[top.character("Sniffles").id]
        return step.kind, step.goal

    assert after(dial=("goal", "at/B2")) == ("shoot", "at/B2")
    assert after(dial=("goal", "at/A9")) == ("move", "at/A9")
    assert after(offer="dodge/0/0/") == ("dodge", "at/A9")
    assert after(dial=("goal", "at/H9")) == ("dodge", "at/H9")
    assert after(offer="move/0/0/") == ("move", "at/H9")
    assert after(offer="wait/0/0/") == ("wait", "")
    assert after(dial=("goal", "at/A9")) == ("move", "at/A9")
    assert after(dial=("goal", "stay")) == ("wait", "")
    for bad in ("at/Z99", "door/7", "to/999", "nonsense"):
        top.refuses(ANN, EditDraft(prompt=top.battle.prompt.id, dial=("goal", bad)), "no longer")


def test_a_map_that_comes_or_goes_in_mid_round_leaves_a_playable_fight():
    top = Arena()
    top.dice.seed(1)
    top.start("Sniffles, Demon 1")
    top.play(GM, SetZone(name="Gym"))
    top.play(GM, SetZone(name="Roof"))
    top.declare("Sniffles", "move", what="Roof")
    lay(top, HALL, Sniffles="A1", Demon_1="N1")
    top.declare("Demon 1", "wait")
    assert (top.battle.round, "On a map" in top.told(Held)[0].reason) == (2, True)

    top.declare("Sniffles", "move", what="C5")
    top.play(GM, CloseMap())
    top.declare("Demon 1", "wait")
    assert (top.battle.round, "put away" in top.told(Held)[0].reason) == (3, True)
