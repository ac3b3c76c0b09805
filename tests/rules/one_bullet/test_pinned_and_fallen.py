"""What suppression forbids, and what becomes of the fallen: on the grid and a map, at each pace."""

import pytest

from bot.ui.games.one_bullet.field import map_panel
from rules.core.combat.drafts import open_draft
from rules.core.combat.moves import Damage, MovePast, RemoveFromFight
from rules.core.maps.moves import CloseMap, SetCover
from rules.core.turns.rounds import CouldNotAct
from rules.one_bullet.combat.gunfire import Fired
from rules.one_bullet.combat.typed_moves import Shoot, TakeAction
from rules.one_bullet.fight import Happened
from rules.one_bullet.terrain import terrain_of
from tests.support.maps import lay
from tests.support.scenes import scene_for
from tests.support.tabletop import ANN, CHANNEL, GM

anywhere = pytest.mark.parametrize("on_a_map", [False, True], ids=["grid", "map"])


def start(top, on_a_map, gear="carbine", foe="", stats="life 3", **squares):
    """They act in the order Ace, Bo, Foe, Goon."""
    squares = {"Ace": "F2", "Foe": "F7"} | squares
    if "Bo" in squares:
        top.comrade()
    top.fight(gear, foe, stats, at="F7 F7" if "Goon" in squares else "F7")
    if on_a_map:
        lay(top, "/".join(["." * 12] * 24), 2, **squares)
    else:
        for name, square in squares.items():
            top.place(name, at=square)


def cover(top, on_a_map, square="F7", in_front="F6"):
    if on_a_map:
        top.play(GM, SetCover(square=in_front, level="low"))
    else:
        top.build(square, cover="low")


def by_post(top):
    """From the second round."""
    top.setting("pace", "post")
    top.idle(len(top.battle.members))


def where(top, *names):
    return [terrain_of(top.table, top.battle).square(top.character(each)) for each in names]


def news(top):
    return [each.what for each in top.told(Happened)]


def fall(top, name):
    top.play(GM, Damage(who=name, amount=9))


@anywhere
def test_the_pinned_cannot_shoot_or_throw_until_the_pin_ends(top, on_a_map):
    start(top, on_a_map, foe="carbine, frag")
    cover(top, on_a_map)
    top.act("Suppress", "Foe", "SBB")
    for action in ("Shoot the pistol", "Area fire", "Throw"):
        top.refuses(GM, TakeAction(action=action, target="Ace", anyway=True), "can't shoot or")
    draft = open_draft(top.table, GM, CHANNEL, top.battle.prompt.id)
    assert [each.kind for each in draft.actions.values()] == ["close in" if on_a_map else "move"]
    top.idle(2)
    top.shoot("SB", "Ace")
    assert top.lives() == [2, 3]


@anywhere
def test_whoever_breaks_cover_takes_the_hit_and_may_then_fire(top, on_a_map):
    """Badly hurt and moving, Foe needs 2 stars."""
    start(top, on_a_map, stats="life 5")
    cover(top, on_a_map)
    top.act("Suppress", "Foe", "SBB")
    top.shoot("SS", "Ace", move="J7", anyway=True)
    assert (news(top), top.lives()) == (["breaks cover"], [2, 2])


@anywhere
def test_by_post_one_pin_costs_one_shot(top, on_a_map):
    start(top, on_a_map)
    cover(top, on_a_map)
    by_post(top)
    top.play(GM, Shoot(target="Ace"))
    top.play(ANN, TakeAction(action="Suppress", target="Foe"))
    top.roll(GM, MovePast(), "SBB")
    assert "pinned down" in top.told(CouldNotAct)[0].reason
    top.play(GM, Shoot(target="Ace"))
    top.play(ANN, TakeAction(action="Move"))
    top.roll(GM, MovePast(), "SB")
    assert ([each.name for each in top.told(Fired)], top.lives()) == (["Foe"], [2, 3])


@anywhere
def test_by_post_a_slower_foes_pin_holds_into_the_next_round(top, on_a_map):
    start(top, on_a_map)
    cover(top, on_a_map, "F2", "F3")
    by_post(top)
    top.play(GM, TakeAction(action="Suppress", target="Ace"))
    top.play(ANN, TakeAction(action="Move"))
    top.roll(GM, MovePast(), "SB")
    top.refuses(ANN, Shoot(target="Foe"), "can't shoot or")


@anywhere
def test_pinning_a_gunner_frees_those_whom_they_pinned(top, on_a_map):
    start(top, on_a_map, Goon="K2")
    cover(top, on_a_map)
    cover(top, on_a_map, "F2", "G2")
    top.act("Suppress", "Foe", "SBB")
    top.idle()
    assert top.position("Ace").pinning == ["F7"]
    top.setting("pace", "post")
    top.act("Suppress", "Ace", "SB")
    assert (top.battle.stage, top.position("Ace").pinning) == ("declare", [])


def test_on_the_grid_a_comrade_is_reached_and_carried_to_the_edge(top):
    """Row 1 is five squares from F6, as is column A."""
    start(top, False, Bo="F7", Foe="F20")
    fall(top, "Bo")
    assert "at F7 · critical" in str(map_panel(scene_for(top, ANN)))
    top.refuses(ANN, TakeAction(action="Carry Bo", move="A1"), "has to get to Bo first")
    top.draft(f"carry/{top.character('Bo').id}")
    assert (where(top, "Ace", "Bo"), news(top)) == (["F6", "F7"], ["reaches"])
    top.idle()
    top.act("Carry Bo")
    assert (where(top, "Ace", "Bo"), news(top)) == (["F3", "F3"], ["lifts"])
    top.idle()
    top.act("Carry Bo")
    assert (where(top, "Ace"), news(top)) == (["F1"], ["lifts", "safe"])
    assert terrain_of(top.table, top.battle).fallen() == []


@anywhere
def test_by_post_a_comrade_is_carried_three_squares_the_chosen_way(top, on_a_map):
    start(top, on_a_map, Ace="F10", Bo="F11", Foe="F20")
    fall(top, "Bo")
    by_post(top)
    top.play(ANN, TakeAction(action="Carry Bo", move="F3"))
    top.play(GM, TakeAction(action="Move"))
    top.play(GM, MovePast())
    assert where(top, "Ace", "Bo") == ["F7", "F7"]


def test_a_comrade_who_is_safe_stays_so_when_the_map_is_put_away(top):
    start(top, True, Bo="F3")
    fall(top, "Bo")
    top.act("Carry Bo")
    top.play(GM, CloseMap())
    assert terrain_of(top.table, top.battle).fallen() == []


@anywhere
def test_a_blast_kills_the_fallen_and_no_vest_helps(top, on_a_map):
    start(top, on_a_map, "carbine, frag", "kevlar", "life 5", Bo="G7")
    fall(top, "Bo")
    top.refuses(ANN, TakeAction(action="Throw", target="Foe"), "would catch Bo")
    top.act("Throw", "Foe", "SBB SB", anyway=True)
    assert (top.sheet("Bo").out, top.sheet("Foe").life) == ("dead", 2)


def test_someone_who_left_on_their_feet_does_not_lie_on_the_grid(top):
    start(top, False, Bo="G7")
    top.play(GM, RemoveFromFight(who="Bo"))
    fall(top, "Bo")
    assert terrain_of(top.table, top.battle).fallen() == []


@anywhere
@pytest.mark.parametrize("pace", ["live", "post"])
@pytest.mark.parametrize(("armour", "out"), [("", "dead"), ("pyro", "knocked out")])
def test_gas_kills_someone_who_was_knocked_out_already(top, on_a_map, pace, armour, out):
    start(top, on_a_map, "carbine, gas", armour, Goon="F20")
    top.edit("Foe", status="knocked out")
    if pace == "post":
        by_post(top)
        top.play(GM, TakeAction(action="Move"))
        top.play(ANN, TakeAction(action="Throw", target="F7"))
        top.roll(GM, MovePast(), "SBB")
    else:
        top.act("Throw", "F7", "SBB")
        top.idle()
    assert top.sheet("Foe").out == out


def test_on_the_grid_gas_leaves_a_round_to_get_the_wounded_out(top):
    start(top, False, foe="gas", Bo="F10", Foe="F15")
    fall(top, "Bo")
    top.idle()
    top.act("Throw", "Bo", "SB")
    top.idle()
    assert top.sheet("Bo").out == ""
    top.idle()
    assert top.sheet("Bo").out == "dead"
