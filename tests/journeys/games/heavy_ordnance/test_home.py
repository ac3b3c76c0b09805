"""The end of a fight, the named bids, and what a draft must not leave unsaid."""

import pytest

from tests.support.wire import SELECT
from tests.support.world import labels_of, parts_of

# Sniffles has 2 hit points, so this is Serious. The Well Being roll is passed.
SERIOUS = {"character": "Sniffles", "amount": 8, "location": "left leg"}


def options_of(reply, placeholder):
    menus = (part for part in parts_of(reply.message) if part["type"] == SELECT)
    return next(menu["options"] for menu in menus if menu["placeholder"] == placeholder)


@pytest.fixture
async def fight(school):
    school.dice.seed(1)
    await school.gm.run("npc add", template="average-demon", name="Demon")
    await school.gm.run("combat start")
    return school


async def test_first_aid_rest_and_an_award_from_the_end_of_a_fight(fight):
    gm, cat = fight.gm, fight.person("cat")
    await cat.run("character create", name="Scout", template="scout")
    await gm.run("combat damage", **SERIOUS)
    ended = await gm.run("combat end")
    assert "**Sniffles is bleeding to death**" in ended.public
    assert labels_of(ended.message)[:4] == ["First aid for Sniffles", "Wounds", "Rest", "Awards"]
    assert "bleeding to death" in (await cat.run("turn")).private

    assert "is patched up" in (await cat.press("First aid for", 9, 9, 9, on=ended.message)).public
    await gm.press("Rest", on=ended.message)
    assert "**7 days** later" in (await gm.press("A week")).public
    await gm.press("Awards", on=ended.message)
    assert "Sniffles (now 3)" in (await gm.press("Defeating the antagonist")).public


async def test_with_no_medic_every_way_leads_to_a_doctor(fight):
    gm = fight.gm
    await gm.run("combat damage", **SERIOUS)
    ended = await gm.run("combat end")
    assert "Nobody can give Sniffles first aid" in ended.public
    assert labels_of(ended.message)[0] == "Call a doctor"
    assert "call a doctor" in await fight.ben.refused("heal treat", target="Sniffles")
    assert "would die" in (await gm.run("heal rest")).private
    assert "A doctor patches up **Sniffles**" in (await gm.press("Call a doctor")).public
    assert "**1 day** later" in (await gm.run("heal rest")).public


async def test_the_live_bid_is_a_few_named_choices_and_a_form(fight):
    ann = fight.ann
    await ann.run("declare shoot", target="Demon")
    await fight.ben.run("declare dodge")
    await fight.gm.run("declare strike", target="Sniffles")
    await fight.gm.run("bid", dice=1)
    await fight.ben.run("bid", dice=3)
    # Her 5 dice lose a tie to the demon's 7, and win one against Bruiser's 3.
    screen = await ann.run("turn")
    assert labels_of(screen.message)[:4] == [
        "Pass: keep my dice",
        "Bid 2: go before Demon",
        "Bid 3: go first",
        "Other bid…",
    ]
    assert screen.private.count("Leaves ") == 3
    assert "Leaves 3d vs 6" in screen.private
    await ann.press("Other bid…")
    await ann.fill(dice="5", rush="2")
    assert "bid 5, rushing +2" in (await ann.run("combat status")).private


async def test_the_sealed_bid_and_claim_are_a_few_named_choices_and_a_form(fight):
    gm, ann = fight.gm, fight.ann
    await gm.run("campaign settings", setting="pace", value="post")
    await gm.run("declare dodge")
    draft = await ann.run("turn")
    assert "Your target, Demon: dodge" in draft.private
    bids = options_of(draft, "Sealed bid")
    assert [each["label"] for each in bids[1:]] == [
        "Bid nothing this round: keep my dice",
        "Bid 1: go before Demon",
        "Bid 2: beat a bid of 1",
        "Bid 3: try to go first",
    ]
    assert bids[2]["description"].startswith("Leaves 4d vs 6 (")
    assert len(options_of(draft, "Sealed claim")) == 5

    await ann.press("Other bid or claim…")
    assert "5 at most" in await ann.is_refused(ann.fill(bid="9"))
    await ann.press("Other bid or claim…")
    draft = await ann.fill(bid="5", rush="2", claim="11")
    chosen = [o["label"] for o in options_of(draft, "Sealed bid") if o.get("default")]
    assert chosen == ["Bid 5, rushing +2"]
    await ann.press("Submit")
    await ann.run("turn")
    again = await ann.press("Declare or change")
    assert any(o.get("default") and "11+" in o["label"] for o in options_of(again, "Sealed claim"))


async def test_the_draft_shows_a_ruling_and_how_you_stand_shows_reeling(fight):
    gm, ann = fight.gm, fight.ann
    await ann.run("declare shoot", target="Demon")
    await gm.run("turn")
    await gm.press("GM tools")
    await gm.press("Overrule")
    await gm.press("A roll…")
    assert "difficulty 10" in (await gm.fill(who="sniff", difficulty="10")).public
    await ann.run("turn")
    await ann.press("Declare or change")
    assert "The GM has ruled: difficulty 10" in (await ann.pick("Action", "Burst")).private
    assert "they are told" in (await ann.pick("Action", "Dodge")).private
    assert "no longer applies" in (await ann.press("Submit")).public

    await gm.run("overrule", character="Bruiser", defend_only=2)
    while "reeling for 2 rounds" not in (await fight.ben.run("turn")).private:
        assert "Round 3" not in (await gm.run("combat next")).public


async def test_a_take_posts_only_what_was_taken(school):
    await school.gm.run("adventure", scene="armoury")
    taken = await school.ann.press("Take 3-point")
    assert "Up for grabs" not in taken.public
    assert labels_of(taken.message) == ["What is left", "My turn"]
    await school.ben.press("What is left")
    assert "Up for grabs" in (await school.ben.press("Take M16")).private
