"""Range and movement on a map. Ace has Speed 10, which is 5 squares."""

import pytest

from bot.ui.games import ui_of
from rules.core.combat.drafts import EditDraft, SubmitDraft, open_draft
from rules.core.maps.view import view_of
from rules.hero_world.combat.attacks import Attacked
from rules.hero_world.turn_rules import MakeAttack, SetRange
from tests.support.maps import TWO_ROOMS, field, lay, square_of
from tests.support.scenes import scene_for
from tests.support.tabletop import ANN, CHANNEL, GM

STREET = "/".join(["." * 26] * 3)


def start(top, at, plan=STREET, **sheet):
    top.edit(**sheet)
    top.fight()
    lay(top, plan, Ace="B2", Foe=at)


def view(top):
    scene = scene_for(top, ANN)
    return ui_of(scene).fights.draft(scene, open_draft(scene.table, ANN, CHANNEL, prompt(top)))


def prompt(top):
    return top.battle.prompt.id


def test_a_punch_runs_up_to_the_next_square(top):
    start(top, "H2")
    top.play(ANN, MakeAttack(target="Foe"), 1, 20)
    assert (square_of(top, "Ace"), len(top.told(Attacked))) == ("G2", 1)


def test_a_square_further_only_beams_are_offered(top):
    start(top, "I2", style="karate", powers="eye beams")
    assert [each.label for each in view(top).actions] == [
        "Attack: Eye Beams",
        "Close in",
        "Keep watch",
        "Move, or wait",
    ]
    assert list(view(top).target_hints.values()) == ["14 yards · no cover"]
    top.refuses(ANN, MakeAttack(target="Foe", using="karate"), "can't get next to Foe")
    top.play(ANN, MakeAttack(target="Foe"), 1, 20)
    assert (square_of(top, "Ace"), top.told(Attacked)[0].blow.means) == ("B2", "Eye Beams")


def test_an_attack_can_still_be_called_short(top):
    start(top, "Z2")
    top.play(ANN, MakeAttack(target="Foe", range="short"), 1, 20)
    assert (square_of(top, "Ace"), len(top.told(Attacked))) == ("B2", 1)
    top.refuses(GM, SetRange(range="long"), "/map place")


@pytest.mark.parametrize(("speed", "end"), [(10, "L2"), (17, "S2")])
def test_someone_who_only_moves_goes_twice_their_speed_in_yards(top, speed, end):
    start(top, "Z2", speed=speed)
    assert view(top).rows[0] == "**Ace**: close in"
    top.play(ANN, SubmitDraft(prompt=prompt(top)))
    assert square_of(top, "Ace") == end


def test_something_else_keeps_its_move_and_a_door_opens_on_the_way(top):
    start(top, "I3", TWO_ROOMS)
    assert view(top).rows[0] == "**Ace**: keep watch"
    top.play(ANN, EditDraft(prompt=prompt(top), dial=("goal", "door/0")))
    top.play(ANN, EditDraft(prompt=prompt(top), other=("strike a pose", "")))
    assert view(top).rows[0].startswith("**Ace**: move through the door at E3, then strike a pose")
    top.play(ANN, SubmitDraft(prompt=prompt(top)))
    assert square_of(top, "Ace") == "F3"
    assert [each.name for each in view_of(field(top)).tokens] == ["Ace", "Foe"]
