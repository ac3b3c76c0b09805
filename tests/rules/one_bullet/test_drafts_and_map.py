"""What the draft suggests and keeps, and what the screens say."""

import pytest

from rules.core.combat.drafts import EditDraft, open_draft
from rules.core.combat.lineup import Fell
from rules.core.combat.moves import Damage
from rules.core.combat.standing_orders import GiveOrder
from rules.core.turns import choosing
from rules.one_bullet.combat import dials, legality
from rules.one_bullet.fight import WEAVE, Order
from tests.support.tabletop import ANN, CHANNEL, GM


def drafted(top, *edits):
    prompt = top.battle.prompt.id
    for edit in edits:
        top.play(ANN, EditDraft(prompt=prompt, **edit))
    return open_draft(top.table, ANN, CHANNEL, prompt).actions[top.character("Ace").id]


def test_picking_an_action_keeps_the_dials_that_still_apply(top):
    top.fight(gear="sniper rifle")
    set_first = [{"dial": each} for each in (("move", WEAVE), ("power", "2"), ("extras", "crouch"))]
    order = drafted(top, *set_first, {"offer": "shoot/pistol"})
    assert (order.gun, order.move, order.power, order.extras) == ("pistol", WEAVE, 2, ("crouch",))
    order = drafted(top, {"offer": "aim/"})
    assert (order.kind, order.move, order.power) == ("aim", "", 0)


def test_a_default_shot_is_one_that_can_hit_its_own_target(top):
    """Three dice less two for a vest can't give the two stars that a crouching runner needs."""
    top.fight(at="F7 F9")
    top.edit("Goon", gear="carbine, kevlar vest")
    top.place("Goon", stance="crouched", moving=True)
    ace, goon = top.character("Ace"), top.character("Goon")
    top.play(ANN, GiveOrder(character=ace.id, key="action", value="attack"))
    table = top.table
    fight, ace = table.fights[0], table.character(ace.id)
    assert "cannot hit" in legality.check(table, fight, ace, Order(kind="shoot", target=goon.id))
    for pick in (choosing.suggestion, choosing.standing_action):
        near, far = (pick(table, fight, ace, turn) for turn in (0, 1))
        assert (near.part, far.target, far.part) == ("torso", goon.id, "leg")
        assert legality.check(table, fight, ace, far) == ""


@pytest.mark.parametrize(("gun", "warned"), [("assault rifle", False), ("carbine", True)])
def test_keeping_moving_warns_only_of_a_penalty_that_the_gun_has(top, gun, warned):
    top.fight(gear=gun)
    order = Order(kind="shoot", target=top.character("Foe").id)
    menus = dials.dials(top.table, top.battle, top.character("Ace"), order)
    (weave,) = (choice for menu in menus for choice in menu.choices if choice.value == WEAVE)
    assert ("shot is 1 harder" in weave.hint) == warned


def test_the_dead_are_not_called_down_and_nobodys_number_changes(top):
    top.fight(at="F7 F8 F9")
    top.play(GM, Damage(who="Foe", amount=1, location="head"))
    assert (top.sheet("Foe").out, top.told(Fell)) == ("dead", [])
    top.play(GM, Damage(who="Goon", amount=3))
    assert top.told(Fell) == [Fell(name="Goon", npc=True)]
    assert [top.battle.number(top.character(name)) for name in ("Ace", "Heavy")] == [1, 4]
