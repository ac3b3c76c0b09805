import json
from io import BytesIO

import discord
import pytest
from PIL import Image

from tests.support.world import labels_of, parts_of

# The names and titles that earlier versions had.
OLD_SCENES = {
    "armoury": "The armoury",
    "ambush": "The ambush",
    "library": "The library",
    "reinforcements": "Down the hall",
    "laboratory": "The laboratory",
    "tankbot": "Tankbot",
    "awards": "The heroes' return",
}
MISS = (2,)


@pytest.fixture
async def party(school):
    """Cat plays Scout, and Dee plays Clown."""
    school.cat, school.dee = school.person("cat"), school.person("dee")
    await school.cat.run("character create", name="Scout", template="scout")
    await school.dee.run("character create", name="Clown", template="class-clown")
    return school


async def test_a_gm_runs_it_from_start_to_end(school):
    gm, ann, ben = school.gm, school.ann, school.ben

    async def after_the_fight():
        assert "Over to you" in (await gm.run("combat end")).public
        return await gm.press("Next scene")

    school.dice.seed(1)
    opening = await gm.run("adventure", scene="start")
    assert "Third period" in opening.public
    assert "only half changed" in opening.private
    assert "half changed" not in opening.public
    assert "Mr. Rank" in school.card.replace("\\", "")
    await ann.refused("declare shoot", target="Mr. Rank")

    assert "takes 3 successes" in (await after_the_fight()).public
    await ann.press("Run for it", 9, 9, 2)
    assert "over the fence" in (await ben.press("Sneak", 9, 2)).public
    assert "National Guard" in (await gm.press("Next scene")).public
    await ann.press("Kick in the gym doors")
    assert (await ben.press("Kick in the gym doors")).pinged == {gm.id}
    await gm.press("Next scene")
    assert "Dear Presidents" in (await after_the_fight()).public

    for title in ("The briefing", "The armoury", "The bus barn"):
        assert title in (await gm.press(f"Next: {title}")).public
    assert "Peewadle" not in (await gm.run("npc list")).private
    await gm.press("Start the engine")
    await gm.press("Wave bravely")
    await ann.press("Stop the bus")
    assert "Demon 4" in school.card
    assert "Lesser" not in school.card
    assert "park bench" in (await after_the_fight()).public

    for label in ("Abandon the bus", "Look for other kids", "Next: Arnold", "March in"):
        await gm.press(label)
    assert "Down the hall" in (await after_the_fight()).public
    assert "Lab notes" in (await after_the_fight()).public
    assert "riding mower" in (await after_the_fight()).public
    await gm.press("Ask why")
    await gm.press("Ask where")

    # Both questions are spent, which leaves no choice.
    await gm.press("Next: Tankbot")
    for _ in range(4):
        await ann.press("Be the bait", 9, 9, 9)
    assert "TWANG" in (await ann.press("Be the bait", 9, 9, 9)).public
    assert "You have won" in (await gm.press("Next scene")).public


async def test_a_driver_with_two_successes_has_the_demons_board_at_8(party):
    gm = party.gm
    offered = (await gm.run("adventure", scene="ambush")).public
    assert "1 × M60 · 6 × Fire bottle" in offered
    rammed = await party.ann.press("Ram the tree", 2, 7, 3, 8, 8, 2, 2, *[7] * 9)
    assert "Demon 1 lands on the bus · Demon 2 eats road" in rammed.public
    assert "difficulty 8" in rammed.public
    assert rammed.pinged == {gm.id, party.ben.id, party.cat.id, party.dee.id}
    assert not rammed.private

    await gm.press("Declare")
    drafted = (await gm.press("Submit")).private
    assert "**Demon 1**: strike" in drafted
    assert drafted.count("strike") == 1


async def test_a_driver_with_no_success_has_them_board_without_a_roll(school):
    await school.gm.run("adventure", scene="ambush")
    stopped = await school.ann.press("Ram the tree", 2, 6, 6, 6)
    assert "A sitting duck" in stopped.public
    assert "Demon 4" in school.card


async def test_reinforcements_join_the_fight_in_the_library(school):
    await school.gm.run("adventure", scene="library")
    await school.gm.run("adventure", scene="reinforcements")
    assert len(school.query("SELECT * FROM document WHERE kind = 'fight'")) == 1
    listed = (await school.gm.run("npc list")).private
    assert "Librarian" in listed
    assert "Demon 3" in listed


async def test_the_armourys_kit_in_two_fights_with_zones(party):
    gm, ann, ben, cat, dee = party.gm, party.ann, party.ben, party.cat, party.dee

    armoury = await gm.run("adventure", scene="armoury")
    assert "4 × M16" in armoury.public
    assert "For the GM" in armoury.private
    await ann.press("Take 3-point vest")
    await cat.press("Take M72 LAW")
    await ben.press("Take Ingram")
    await dee.press("Take M67")
    assert "last Ingram M10 has gone" in await dee.is_refused(dee.press("Take Ingram"))
    assert "4 × **M67" in (await dee.press("What is left")).private

    await gm.run("npc add", template="average-demon", count=4)
    await gm.run("combat start")
    await gm.run("combat zone", name="Bus", cover=5, covers="torso, abdomen, arms, legs")
    moved = await gm.run("combat zone", name="Road", yards=20, who="Demon 2, Demon 3, Demon 4")
    assert "**Demon 2, Demon 3 and Demon 4** → **Road**" in moved.public

    await gm.press("Declare")
    drafted = (await gm.press("Submit")).private
    assert "**Demon 1**: strike Sniffles" in drafted
    assert "**Demon 2, Demon 3 and Demon 4**: move to Bus" in drafted
    await ann.run("declare shoot", target="Demon 1", rounds=3, bid=0, block=0)
    await ben.run("declare spray", target="Demon 3, Demon 4", rounds=15, arc=50, bid=0)
    await cat.run("declare shoot", target="Demon 2", weapon="LAW", bid=1)
    await dee.run("declare throw", target="Demon 3", bid=0)
    # Sniffles and Clown tie at 5 dice, Bruiser has 4, and three demons have none.
    await gm.press("Pass", 9, 1, 3, 2, 1)

    # The rocket is 6d8 on Demon 2, and 5d8 on the two beside it.
    rocket = await cat.press("Roll 2d", 9, 2, *[2] * 6, *[1] * 5, *[1] * 5)
    assert "**10** to Demon 2's torso: **Injured**" in rocket.public
    assert "Demon 3 at 3 yards: 5d8" in (await ben.press("Every die")).private
    # 1 + 5 − 3 for the vest is 3: Injured, for a kid with one hit point.
    assert "torso: **Injured**" in (await gm.press("Roll 7d", 5, *MISS * 6, 1)).public
    # Halved, but at point blank: (5 + 1) × 2 − 2.
    burst = await ann.press("Roll 3d", 9, 2, 2, 1, 5, 2, 2)
    assert "halved (torso) 2d" in burst.public
    assert "**10 damage** to Demon 1's torso" in burst.public
    assert "end of the round" in (await dee.press("Roll 5d", 9, *MISS * 4)).public
    # The two sprayed demons then run for the bus, and out of the grenade's reach.
    sprayed = await ben.press("Roll 10d", 8, 8, *MISS * 8, 1, 6, 1, 6)
    assert "It hurts nobody" in sprayed.public
    assert "**Sniffles, Demon 3 and Demon 4** can only defend" in sprayed.public

    await ben.run("declare shoot", target="Demon 3", weapon="shotgun", bid=1)
    await cat.run("declare shoot", target="Demon 4", bid=1)
    await dee.run("declare other", what="pull faces")
    await gm.run("combat next", 2, 1)
    await ben.press("Roll 6d", 9, *MISS * 5, 1, 1, 1)
    assert "Only one side" in (await cat.press("Roll 5d", 9, *MISS * 4, 1, 2)).public
    await gm.press("End the fight")

    assert "patched up" in (await cat.run("heal treat", 6, 2, 2, 2, target="Sniffles")).public
    assert "reloads the Ingram M10: 32 ready" in (await ben.run("declare reload")).public

    # The Librarian mauls Bruiser, and a burst brings three more down the hall.
    await gm.run("npc add", template="librarian-demon")
    await gm.run("combat start")
    await gm.run("combat zone", name="Shelves", cover=3)
    await gm.run("declare strike", target="Bruiser", bid=2)
    await ann.run("declare dodge", bid=0)
    await ben.run("declare other", what="browse the comics")
    await cat.run("declare shoot", target="Librarian", rounds=2, bid=0)
    await dee.run("declare other", 5, 4, what="shush them")
    await ben.press("No block")
    await gm.press("Roll 3d", 9, 9, 9, 8)
    await gm.press("Keep right leg")
    await gm.run("combat damage", 9, 9, 9, character="Bruiser", amount=4, location="right leg")
    assert "bleeding · right leg: Serious" in party.card
    # Point blank to the head: ((8 + 1) × 2 − 2) × 2 is 32, past the Librarian's 30.
    assert "**Librarian** is dead" in (await cat.press("Roll 6d", 9, *MISS * 5, 10, 8, 2)).public
    await gm.run("npc add", template="average-demon", count=3)
    await gm.run("combat add", character="Demon 5, Demon 6, Demon 7")
    await gm.run("combat zone", name="Hall", yards=15, who="Demon 5, Demon 6, Demon 7")
    await ann.press("Skip my action")

    await gm.press("Declare")
    assert "move to Shelves" in (await gm.press("Submit")).private
    await gm.run("gear give", item="M202", character="Clown")
    aimed = await dee.run("declare shoot", target="Demon 6", weapon="M202", bid=1)
    assert "A hit destroys **Demon 5, Demon 6 and Demon 7**" in aimed.private
    assert "would catch Demon 5, Demon 6 and Demon 7" in gm.world.card
    await ann.run("declare other", what="cheer")
    await cat.run("heal treat", target="Bruiser")
    await gm.run("combat next", 4, 3, 2, 1)
    assert "Whoomph" in (await dee.press("Roll 2d", 9, 2)).public
    assert "bandages slip" in (await cat.press("Roll 4d", 6, 6, 6, 6)).public
    await gm.press("End the fight")

    assert "**Bruiser** would die" in (await gm.run("heal rest", days=30)).private
    await cat.run("heal treat", 7, 2, 2, 2, target="Bruiser")
    rested = (await gm.run("heal rest", days=30)).public
    assert "Sniffles · torso: **healed**" in rested
    # 12 is Serious, and takes 15 days to become 11; then two more weeks make it 9.
    assert "Bruiser · right leg: **Injured** (9 in all)" in rested


async def test_each_award_is_the_gms_to_give_once(party):
    gm, ann = party.gm, party.ann
    await gm.run("adventure", scene="awards")
    assert "Only the GM" in await ann.is_refused(ann.press("+1: A game session"))
    awarded = (await gm.press("+1: A game session")).public
    assert "Sniffles (now 3), Bruiser (now 2), Scout (now 3) and Clown (now 4)" in awarded
    assert "has been given" in await gm.is_refused(gm.press("+1: A game session"))


async def test_a_scene_does_not_spill_into_another(school):
    gm, ann = school.gm, school.ann
    await gm.run("adventure", scene="ambush")
    await gm.run("adventure", scene="laboratory")
    assert "decided already" in await ann.is_refused(ann.press("Ram the tree"))
    assert "still on" in await gm.refused("adventure", scene="library")


@pytest.mark.parametrize(("scene", "title"), [("start", "Third period"), *OLD_SCENES.items()])
async def test_each_scene_is_one_command_and_one_undo(school, scene, title):
    assert scene in await school.gm.offered("adventure", "scene")
    before = school.documents()
    assert title in (await school.gm.run("adventure", scene=scene)).public
    await school.gm.run("undo")
    assert school.documents() == before


async def test_tankbot_shrugs_off_weapons_and_falls_to_a_team_task(school):
    gm, ann = school.gm, school.ann
    assert "takes 15 successes" in (await gm.run("adventure", scene="tankbot")).public
    await ann.run("declare shoot", target="Tankbot")
    assert "immune" in (await gm.press("Allow", 9, 2, 2, 2, 2, 10, 8)).public

    assert "**3 of 15**" in (await ann.press("Be the bait", 9, 9, 9)).public
    assert "Be the bait" in labels_of((await school.ben.run("turn")).message)
    await school.ben.run("task roll", *[9] * 6, what="hand to hand")
    assert "**Done:**" in (await school.ben.run("task roll", *[9] * 6, what="hand to hand")).public
    await gm.press("Next scene")
    assert "Tankbot" not in (await gm.run("npc list")).private


async def post_as_earlier_versions_did(world, documents, **buttons):
    for kind, body in documents.items():
        world.query(
            "INSERT INTO document "
            "(campaign_id, kind, key, revision, body, dormant_for, dormant_name) "
            f"VALUES (1, '{kind}', '{body['id']}', 0, '{json.dumps(body)}', 0, '')"
        )
    view = discord.ui.View()
    for label, route in buttons.items():
        view.add_item(discord.ui.Button(label=label, custom_id=f"hp:1:{route}"))
    view.stop()
    await world.bot.get_partial_messageable(world.channel.id).send("old", view=view)


def cue(world, scene, *awarded):
    body = {"version": 1, "id": 900, "channel": world.channel.id, "scene": scene}
    return {"cue": body | {"awarded": awarded}}


@pytest.mark.parametrize(
    ("label", "faces", "told"),
    [("Ram", (2, 7, 3, 8, 8, 2, 2, *[7] * 9), "Demon 2 eats road"), ("Stop", (), "sitting duck")],
)
async def test_an_old_drive_button_starts_the_fight_once(school, label, faces, told):
    await post_as_earlier_versions_did(
        school, cue(school, "ambush"), Ram="drive:900:1", Stop="drive:900:0"
    )
    assert told in (await school.ann.press(label, *faces)).public
    assert "Demon 4" in school.card
    assert "already decided" in await school.ben.is_refused(school.ben.press(label))


async def test_an_old_award_button_knows_what_was_given(school):
    gm, ann = school.gm, school.ann
    await post_as_earlier_versions_did(
        school, cue(school, "awards", 0), Session="award:900:0", Tankbot="award:900:2"
    )
    assert "has been given" in await gm.is_refused(gm.press("Session"))
    assert "Only the GM" in await ann.is_refused(ann.press("Tankbot"))
    awarded = (await gm.press("Tankbot")).public
    assert "Beating Tankbot" in awarded
    assert "Sniffles (now 3) and Bruiser (now 2)" in awarded
    assert "has been given" in await gm.is_refused(gm.press("Tankbot"))


async def test_old_take_and_scene_buttons_carry_on_from_the_armoury(school):
    kit = {"version": 1, "id": 901, "stock": [{"item": "M72 LAW", "count": 1, "clips": 0}]}
    await post_as_earlier_versions_did(
        school, cue(school, "armoury") | {"kit": kit}, Take="take:901:0", Next="scene:ambush"
    )
    assert "M72 LAW" in (await school.ann.press("Take")).public
    assert "has been taken" in await school.ben.is_refused(school.ben.press("Take"))
    assert "Only the GM" in await school.ann.is_refused(school.ann.press("Next"))
    assert "The ambush" in (await school.gm.press("Next")).public


async def test_a_burst_of_15_is_a_summary_with_every_die_one_press_away(school):
    gm, ann = school.gm, school.ann
    await gm.run("npc add", template="average-demon")
    await ann.run("gear give", item="Minimi")
    await ann.run("declare shoot", target="Demon", rounds=15)
    burst = await gm.press("Allow", 9, 2, 2, 2, 2, 1, 3, *[6] * 14, *[1, 3] * 7, *[8, 3] * 7)
    assert "**14 of 14** more hit" in burst.public
    assert len(burst.public.splitlines()) <= 10
    assert (await school.ben.press("Every die")).private.count("d8 [3]") == 15


async def test_the_sheet_has_a_drawn_hit_chart(school):
    async def chart():
        reply = await school.ann.run("character sheet")
        (gallery,) = [part for part in parts_of(reply.message) if "items" in part]
        image = Image.open(BytesIO(await reply.result.response.attachments[0].read()))
        return gallery["items"][0]["description"], image

    _, unhurt = await chart()
    await school.gm.run("combat damage", character="Sniffles", amount=2, location="right arm")
    alt_text, hurt = await chart()
    assert "right arm: Injured; left arm: unhurt" in alt_text
    right_arm, left_arm = (30, 190), (610, 190)
    assert hurt.getpixel(right_arm) != unhurt.getpixel(right_arm)
    assert hurt.getpixel(left_arm) == unhurt.getpixel(left_arm)
