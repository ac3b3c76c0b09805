import pytest

from rules.core.characters.moves import EditCharacter
from rules.core.combat.moves import MovePast
from rules.heavy_ordnance.bidding.bids import BidPlaced
from rules.heavy_ordnance.bidding.hero_pool import Claim, NothingToClaim
from rules.heavy_ordnance.bidding.initiative import OrderSet
from rules.heavy_ordnance.round.bid_move import Bid
from rules.heavy_ordnance.round.turn import Acted
from tests.support.tabletop import ANN, BEN, GM


@pytest.fixture
def fence(arena):
    """The book's example: Sniffles has 3d vs 6 and the demon 6d vs 8."""
    arena.start("Sniffles, Demon 1")
    arena.declare("Sniffles", "other", what="agility+climb vs 6")
    arena.declare("Demon 1", "other", what="6d vs 8")
    return arena


def declare_pools(arena, **pools):
    names = {name.replace("_", " "): pool for name, pool in pools.items()}
    arena.start(", ".join(names))
    for name, pool in names.items():
        arena.declare(name, "other", what=pool)


def order(arena):
    return arena.names(arena.battle.order)


def test_the_books_bidding(fence):
    fence.bid("Sniffles", 1)
    fence.bid("Demon 1", 2)
    assert fence.asked == ["bid", "Sniffles"]
    fence.bid("Sniffles", 3, rush=3)
    assert fence.asked == ["bid", "Demon 1"]
    fence.bid("Demon 1", 0)
    assert (order(fence), fence.battle.hero_pool) == (["Sniffles", "Demon 1"], 5)

    fence.roll(10, 7, 10, 9)
    roll = fence.told(Acted)[0].roll
    assert (roll.pool.size, roll.pool.difficulty, roll.successes) == (2, 9, 2)
    fence.roll(2, 2, 2, 2)
    assert fence.battle.round == 2


@pytest.mark.parametrize(("rush", "most"), [(0, 3), (2, 3), (3, 4), (4, 5), (5, 6), (6, 7)])
def test_rushing_buys_dice_but_one_must_be_kept(arena, rush, most):
    declare_pools(arena, Sniffles="3d vs 4", Scout="1d")
    arena.refuses(ANN, Bid(dice=most + 1, rush=rush), f"can bid {most} at most")
    arena.bid("Sniffles", most, rush=rush)
    assert arena.now("Sniffles").bid == most


@pytest.mark.parametrize(
    ("bid", "because"),
    [
        (Bid(dice=1, rush=1), "Try 2"),
        (Bid(dice=4, rush=5), "would pass 10. The most is \\+4"),
        (Bid(dice=1, rush=3), "can only be bid. Bid at least 2"),
        (Bid(dice=4), "To bid 4, rush \\+3"),
        (Bid(dice=-1), "below 0"),
        (Bid(dice=2, up_to=1), "2 to 3"),
        (Bid(dice=1, up_to=4), "1 to 3"),
        (Bid(dice=1, character="Demon 1"), "not your character"),
    ],
)
def test_illegal_bids(fence, bid, because):
    fence.refuses(ANN, bid, because)


def test_a_bid_only_rises_and_a_rush_stays(fence):
    fence.bid("Sniffles", 2, rush=2)
    fence.refuses(ANN, Bid(dice=1), "only rises")
    fence.refuses(ANN, Bid(dice=2), "already")
    fence.refuses(ANN, Bid(dice=3, rush=0), "can't take it back")
    fence.bid("Sniffles", 3)
    assert fence.now("Sniffles").rush == 2


def test_with_no_bids_the_larger_pool_goes_first(fence):
    fence.bid("Sniffles", 0)
    fence.bid("Demon 1", 0)
    assert order(fence) == ["Demon 1", "Sniffles"]
    fence.refuses(ANN, Claim(), "empty")


def test_an_equal_bid_from_a_larger_pool_overtakes(fence):
    fence.bid("Sniffles", 1)
    fence.bid("Demon 1", 1)
    assert fence.asked == ["bid", "Sniffles"]
    fence.bid("Sniffles", 0)
    assert (order(fence), fence.battle.hero_pool) == (["Demon 1", "Sniffles"], 2)


def test_full_ties_roll_off_until_they_differ(arena):
    declare_pools(arena, Sniffles="3d", Scout="3d", Demon_1="3d")
    arena.play(GM, MovePast(), 4, 9, 4, 2, 7)
    assert order(arena) == ["Scout", "Demon 1", "Sniffles"]
    assert [p.roll_off for p in arena.told(OrderSet)[0].places] == [(9,), (4, 7), (4, 2)]


def test_a_pass_stands_unless_its_owner_bids_again(arena):
    declare_pools(arena, Sniffles="5d", Scout="4d", Demon_1="3d")
    arena.bid("Sniffles", 0)
    arena.bid("Scout", 1)
    assert arena.asked == ["bid", "Demon 1"]
    arena.bid("Sniffles", 1)
    assert arena.asked == ["bid", "Scout", "Demon 1"]


def test_someone_already_behind_is_not_asked_again(fence):
    fence.bid("Demon 1", 3)
    fence.bid("Sniffles", 1)
    assert fence.battle.phase == "act"


def test_nobody_is_asked_who_cannot_bid(arena):
    declare_pools(arena, Sniffles="hide under the desk", Scout="1d vs 9", Demon_1="3d")
    assert arena.asked == ["bid", "Scout", "Demon 1"]
    arena.refuses(ANN, Bid(dice=1), "no dice to bid")
    arena.bid("Scout", 1)
    arena.bid("Demon 1", 2)
    assert order(arena) == ["Demon 1", "Scout", "Sniffles"]


def test_up_to_raises_by_the_least_that_keeps_the_place(arena):
    declare_pools(arena, Sniffles="5d", Scout="4d", Demon_1="7d")
    arena.bid("Sniffles", 1, up_to=4)
    assert arena.told(BidPlaced)[0].offer.dice == 1
    arena.bid("Scout", 2)
    assert arena.now("Sniffles").bid == 2
    assert arena.outcome.revealed
    arena.bid("Demon 1", 3)
    assert arena.now("Sniffles").bid == 4
    arena.bid("Demon 1", 4)
    assert arena.now("Sniffles").bid == 4
    assert "Sniffles" in arena.asked


def test_two_limits_bid_each_other_up(arena):
    declare_pools(arena, Sniffles="5d", Demon_1="7d")
    arena.bid("Sniffles", 1, up_to=3)
    arena.bid("Demon 1", 1, up_to=6)
    assert (arena.now("Sniffles").bid, arena.now("Demon 1").bid) == (3, 3)
    assert arena.asked == ["bid", "Sniffles"]


def test_a_group_bids_together_without_overtaking_itself(arena):
    arena.start("Sniffles, demons")
    arena.declare("demons", "strike", "Sniffles")
    arena.declare("Sniffles", "dodge")
    arena.bid("demons", 1)
    assert arena.asked == ["bid", "Sniffles"]


def test_bids_given_with_declarations_open_the_bidding(arena):
    arena.start("Sniffles, Scout")
    arena.declare("Sniffles", "dodge", bid=2)
    assert arena.now("Sniffles").bid == 0
    arena.declare("Scout", "dodge", bid=1)
    assert arena.asked == ["bid", "Scout"]


def test_the_first_claim_takes_all(arena):
    declare_pools(arena, Sniffles="3d", Scout="4d")
    arena.bid("Sniffles", 2)
    arena.bid("Scout", 1)
    arena.play(BEN, Claim())
    arena.refuses(ANN, Claim(), "Scout has already claimed.*keep your Hero Point")
    assert [arena.sheet(name).hero_points for name in ("Sniffles", "Scout")] == [2, 1]

    arena.roll(2)
    arena.answer(1, 2, 2, 2, 2)
    assert (arena.battle.round, arena.now("Scout").hero_dice) == (2, 0)


def test_a_claim_during_bidding_is_played_when_bidding_closes(arena):
    declare_pools(arena, Sniffles="3d", Scout="4d")
    arena.bid("Sniffles", 2)
    arena.play(ANN, Claim())
    assert (arena.asked, arena.sheet("Sniffles").hero_points) == (["bid", "Scout"], 2)
    arena.refuses(BEN, Claim(), "Sniffles has already claimed.*keep your Hero Point")
    arena.bid("Scout", 1)
    # II.XIV's own sum: bids of 1 and 2 make three dice.
    assert arena.now("Sniffles").hero_dice == 3
    assert [arena.sheet(name).hero_points for name in ("Sniffles", "Scout")] == [1, 2]


def test_a_claim_made_before_declaring_outlasts_the_declaration(arena):
    arena.start("Sniffles, Scout")
    arena.play(ANN, Claim())
    arena.declare("Sniffles", "dodge", bid=0)
    arena.declare("Scout", "dodge", bid=2)
    assert (arena.battle.claimed_by, arena.now("Sniffles").hero_dice) == ("Sniffles", 2)


def test_an_early_claim_costs_nothing_if_nobody_bids(fence):
    fence.play(ANN, Claim())
    fence.bid("Sniffles", 0)
    fence.bid("Demon 1", 0)
    assert [each.name for each in fence.told(NothingToClaim)] == ["Sniffles"]
    assert (fence.battle.claimed_by, fence.sheet("Sniffles").hero_points) == ("", 2)


def test_a_claim_needs_a_point(fence):
    fence.play(ANN, EditCharacter(field="hero points", value="0"))
    fence.refuses(ANN, Claim(), "no Hero Points")
    fence.bid("Demon 1", 1)
    fence.bid("Sniffles", 0)
    fence.refuses(ANN, Claim(), "no Hero Points")


def test_bidding_every_die_leaves_only_the_hero_pool_to_roll(fence):
    fence.bid("Sniffles", 3)
    fence.bid("Demon 1", 0)
    assert fence.choices == ["0", "claim", "hold"]
    fence.roll()
    assert fence.told(Acted)[0].roll.successes == 0


def test_rival_claims_made_in_advance_roll_off_and_the_loser_keeps_the_point(arena):
    arena.start("Sniffles, Scout")
    arena.declare("Sniffles", "other", what="3d", bid=2, claim=2)
    arena.declare("Scout", "other", "", 3, 8, what="4d", bid=0, claim=1)
    assert arena.now("Scout").hero_dice == 2
    assert [arena.sheet(name).hero_points for name in ("Sniffles", "Scout")] == [2, 1]


def test_a_claim_made_in_advance_waits_for_a_big_enough_pool(arena):
    arena.start("Sniffles")
    arena.declare("Sniffles", "other", what="3d", bid=1, claim=2)
    assert arena.battle.hero_pool == 1


def test_up_to_defends_against_a_tie(arena):
    declare_pools(arena, Sniffles="5d", Scout="5d")
    arena.bid("Sniffles", 1, up_to=4)
    arena.bid("Scout", 1)
    assert (arena.now("Sniffles").bid, arena.asked) == (2, ["bid", "Scout"])


def test_a_wound_during_bidding_leaves_less_to_bid(arena):
    declare_pools(arena, Sniffles="rifle", Scout="1d")
    arena.bid("Sniffles", 5)
    arena.hurt("Sniffles", 2, "right arm")
    assert arena.asked == ["bid", "Sniffles", "Scout"]
    arena.refuses(ANN, Bid(dice=4), "can bid 3 at most")


def test_the_claim_button_is_for_the_character_that_is_asked(arena):
    arena.create(ANN, "Bruiser", "bruiser")
    arena.start("Sniffles, Bruiser", surprised="Bruiser")
    arena.declare("Sniffles", "dodge", bid=1)
    arena.play(ANN, Claim(fight_and_round=(arena.battle.id, 1)))
    assert arena.battle.claimed_by == "Sniffles"
