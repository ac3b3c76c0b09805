"""Drafts and approvals that a released version left open, with the controls that it had posted.

School, Heavy Ordnance at the post pace with strict on, in round 2 against two demons:

- Cat is on the skills page, Dan is past the sub-skills page, and Eve, who has none, is on nature.
- Ann's draft shoots Demon 2 and bids 2. She has not submitted it.
- The last moves: the GM approved Ben's $7, Ann asked for $5 and for a dagger, Ben submitted a dodge
  that bids 1, and Fay finished Fern.

City, Hero World: Cat is building Tor, and Ann's draft attacks with Karate.
Front, One Bullet: Dan is building Vasquez.
"""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import discord
import pytest

from bot.hosting.backups import restore
from tests.support.wire import BUTTON, LABEL, ROW, SELECT
from tests.support.world import Person, labels_of, parts_of

HERE = Path(__file__).parent
# Custom ids by screen and label. A long menu keeps only some of its options.
POSTED = json.loads((HERE / "format-3-drafts.json").read_text("utf-8"))
GUILD = 10**18
CHANNELS = {"school": 1, "city": 2, "front": 3}
USERS = {"gm": 11, "ann": 12, "ben": 13, "cat": 14, "dan": 15, "eve": 16, "fay": 17}
PRIVATE_PANEL = discord.MessageFlags(ephemeral=True, components_v2=True).value
BOX, CONTAINER = 4, 17

# Each builder's twelve d100 went up in fives from the first face. Then came the d3 for Hero Points.
DICE = {"Cleo": (11, 1), "Dirk": (22, 2), "Edie": (33, 3), "Fern": (44, 2)}
ATTRIBUTES = ("Well Being", "Strength", "Agility", "Wits", "Willpower", "IQ")


@pytest.fixture
async def scratch(scratch, tmp_path):
    """Filled before the bot opens it."""
    path = scratch.path or tmp_path / "original.sqlite3"
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript((HERE / "format-3-drafts.sql").read_text("utf-8"))
    if not scratch.path:
        await restore(scratch.url, path)
    return scratch


@pytest.fixture
async def old(world):
    """The channels and people that the database names."""
    env = world.env
    # simcord's ids come from its clock, and an interaction with a logged id is dropped.
    await env.advance_time(60)
    guild = env.create_guild(id=GUILD)

    def numbered(make, name, number):
        with patch.object(env.backend, "snowflake", return_value=GUILD + number):
            return make(name)

    channels = {name: numbered(guild.create_text_channel, name, n) for name, n in CHANNELS.items()}
    people = {
        name: Person(
            world, guild.add_member(numbered(env.create_user, name, n)), channels["school"]
        )
        for name, n in USERS.items()
    }
    await env.settle()
    return SimpleNamespace(**channels, **people)


def on(screen, person):
    """Put an old screen back as the newest thing that they see."""

    def control(label, saved):
        if isinstance(saved, str):
            return {"type": BUTTON, "style": 2, "label": label, "custom_id": saved}
        options = [{"label": text, "value": value} for text, value in saved["options"].items()]
        return {"type": SELECT, "placeholder": label, "custom_id": saved["id"], "options": options}

    rows = [{"type": ROW, "components": [control(*each)]} for each in POSTED[screen].items()]
    backend = person.world.env.backend
    user = {"id": str(person.id), "username": person.actor.name, "discriminator": "0"}
    backend.create_message(
        person.channel.id,
        backend.bot_user.id,
        components=[{"type": CONTAINER, "components": rows}],
        flags=PRIVATE_PANEL,
        interaction_metadata={
            "id": str(backend.snowflake()),
            "type": discord.InteractionType.application_command.value,
            "user": user | {"avatar": None},
            "authorizing_integration_owners": {},
        },
        broadcast=False,
    )
    return person


async def fill_in(screen, person, button, **boxes):
    """Press an old button that opens a form, then submit that form as it used to be."""
    assert (await on(screen, person).press(button)).result.modal
    saved = POSTED[f"{screen} form"]
    opened = [*person.world.env.backend.interactions.values()][-1]
    opened.modal = {
        "title": screen,
        "custom_id": saved["id"],
        "components": [
            {"type": LABEL, "label": box, "component": {"type": BOX, "style": 1, "custom_id": box}}
            for box in saved["boxes"]
        ],
    }
    return await person.fill(**boxes)


def controls(reply):
    menus = [part["placeholder"] for part in parts_of(reply.message) if part["type"] == SELECT]
    return menus + labels_of(reply.message)


def chosen(reply):
    options = (option for part in parts_of(reply.message) for option in part.get("options", []))
    return [option["label"] for option in options if option.get("default")]


def sheet_as_rolled(world, name, dice_of=None):
    first, hero_points = DICE[dice_of or name]
    sheet = world.database.sheets()[name]
    # The average of two faces 5 apart, rounded up.
    assert sheet["attributes"] == {stat: first + 10 * n + 3 for n, stat in enumerate(ATTRIBUTES)}
    assert sheet["hero_points"] == hero_points
    return sheet


def waiting(world):
    return len(world.query("SELECT key FROM document WHERE kind = 'request'"))


def sealed_bids(exported):
    return re.findall(r'(?i)\bbid"?:? ?([1-9])', exported.decode())


async def resolve(old):
    old.gm.world.dice.seed(1)
    await old.gm.press("Resolve…")
    return (await old.gm.press("Resolve the round")).public


async def test_each_builder_opens_where_it_was_left_and_rolls_nothing(old):
    """No dice are loaded, so rolling one would be an error."""
    cat = await old.cat.run("character create", name="Cleo")
    assert "Take a ready spread" in controls(cat)
    first = await old.cat.press("Back")
    assert ("rolled 11 and 16" in first.private, chosen(first)) == (True, ["11 years old"])

    assert "Take a ready set" in controls(await old.dan.run("character create", name="Dirk"))
    assert "french 30" in (await old.dan.press("Back")).private.lower()

    assert chosen(await old.eve.run("character create", name="Edie")) == ["Selfish"]
    assert "Take a ready set" in controls(await old.eve.press("Back"))
    assert "Take a ready spread" in controls(await old.eve.press("Back"))


async def test_every_old_control_of_the_builder_leads_to_a_finished_character(world, old):
    cat = old.cat
    assert "spread of skills" in await cat.is_refused(on("skills", cat).press("Next"))
    assert "Choose an age" in controls(await on("skills", cat).press("Back"))
    await on("attributes", cat).pick("Choose an age", "7")
    await on("attributes", cat).press("Next")
    assert "Linguistics" in (await on("skills", cat).pick("Take a ready", "Exchange")).private
    await fill_in("skills", cat, "Type my own", skills="rifle 60, linguistics 30")
    await cat.press("Next")
    await fill_in("sub-skills", cat, "Type sub-skills", sub_skills="latin 20")
    assert "Take a ready set" in controls(await on("sub-skills", cat).press("Next"))
    assert "Sugar Rush" in (await on("abilities", cat).pick("Take a ready", "Sugar")).private
    await fill_in("abilities", cat, "Type my own", exceptional="Luck 1", detrimental="Hiccups 2")
    await on("abilities", cat).press("Next")
    for nature, side in (("Morality", "Selfish"), ("Method", "Rebel"), ("Drive", "Militant")):
        await on("nature", cat).pick(nature, side)
    await on("nature", cat).press("Next")
    await on("last touches", cat).pick("Starting weapon", "Dagger")
    await fill_in("last touches", cat, "Name", name="Clio", height="4'", weight="60 lbs")
    assert "**Clio** is ready" in (await on("last touches", cat).press("Finish")).public

    sheet = sheet_as_rolled(world, "Clio", dice_of="Cleo")
    assert (sheet["age"], sheet["height"], sheet["weight"]) == (7, "4'", "60 lbs")
    assert sheet["skills"] == {"Rifle": 60, "Linguistics": 30}
    assert sheet["sub_skills"] == {"Linguistics": {"Latin": 20}}
    assert sheet["abilities"] == {"Luck": 1, "Hiccups": -2}
    assert set(sheet["nature"].values()) == {"Selfish", "Rebel", "Militant"}
    assert [each["name"] for each in sheet["gear"]] == ["Dagger"]


async def test_old_page_buttons_find_their_page_with_or_without_sub_skills(world, old):
    dan, eve = old.dan, old.eve
    assert "Take a ready set" in controls(await on("nature", eve).press("Back"))
    assert chosen(await on("abilities", eve).press("Next")) == ["Selfish"]
    assert "Method and Drive" in await eve.is_refused(on("nature", eve).press("Next"))
    assert "french 30" in (await on("abilities", dan).press("Back")).private.lower()
    await on("sub-skills", dan).press("Next")
    await on("abilities", dan).press("Next")
    await dan.pick("Morality", "Charitable")
    for person in (dan, eve):
        await person.pick("Method", "Rebel")
        await person.pick("Drive", "Pacifist")
        assert "Starting weapon" in controls(await on("nature", person).press("Next"))
        await person.press("Finish")
    assert sheet_as_rolled(world, "Dirk")["sub_skills"] == {"Linguistics": {"French": 30}}
    assert sheet_as_rolled(world, "Edie")["abilities"] == {"Sugar Rush": 2, "Sugar Crash": -2}


async def test_an_old_menu_still_answers_for_a_page_that_is_not_open(old):
    await on("attributes", old.cat).pick("Choose an age", "7")
    assert chosen(await on("skills", old.cat).press("Back")) == ["7 years old"]


async def test_a_finished_builder_comes_back_with_undo_and_finishes_again(world, old):
    fay, finished = old.fay, sheet_as_rolled(world, "Fern")
    await fay.run("undo")
    assert "Fern" not in world.database.sheets()
    assert "**Fern** is ready" in (await on("last touches", fay).press("Finish")).public
    assert world.database.sheets()["Fern"] == finished

    await old.gm.run("undo")
    assert chosen(await fay.run("character create", name="Fern")) == ["Uzi"]
    await fay.press("Finish")
    assert world.database.sheets()["Fern"] == finished


async def test_sealed_bids_are_kept_hidden_from_the_gm_and_played(old):
    async def seen_by_the_gm():
        return [sealed_bids(await old.gm.download(f"{e} export")) for e in ("log", "campaign")]

    assert await seen_by_the_gm() == [[], []]
    draft = await on("card", old.ann).press("Declare")
    assert {"Shoot: M16", "Demon 2", "Bid 2: beat a bid of 1"} <= set(chosen(draft))
    submitted = await on("ann's draft", old.ann).press("Submit")
    assert "**Sniffles**: shoot Demon 2 (M16)" in submitted.private
    assert (submitted.private.endswith("bid 2"), "bid" in submitted.public) == (True, False)
    assert await seen_by_the_gm() == [[], []]
    assert re.search("Sniffles bids 2.*Bruiser bids 1", await resolve(old))


async def test_every_old_control_of_a_players_draft(old):
    ann, screen = old.ann, "ann's draft"
    assert "shoot Demon 1" in (await on(screen, ann).pick("Target", "Demon 1")).private
    assert "Burst of 10: M16" in chosen(await on(screen, ann).pick("Action", "Burst of 10"))
    assert "strike Demon 1" in (await on(screen, ann).pick("Action", "Strike: Fists")).private
    await on(screen, ann).pick("Action", "Shoot: M16")
    split = await on(screen, ann).pick("Split the pool", "Dodge")
    assert re.search("shoot Demon 1.*dodge", split.private, re.DOTALL)
    other = await fill_in(screen, ann, "Something else", what="agility+dodge vs 6")
    assert "shoot" not in other.private
    assert "Bid 2, rushing +2" in chosen(await on(screen, ann).pick("Sealed bid", "Bid 2, rush"))
    assert "Bid nothing" in chosen(await on(screen, ann).pick("Sealed bid", "Bid nothing"))
    await on(screen, ann).pick("Sealed bid", "Bid 1")
    await on(screen, ann).pick("Sealed block", "Block with 2")
    await on(screen, ann).pick("Sealed claim", "Claim the hero pool at 3+")
    sealed = (await on(screen, ann).press("Submit")).private
    assert re.search("bid 1.*block with 2.*claim.* 3", sealed)


async def test_the_gms_old_draft_changes_one_demon_or_spreads_both(old):
    gm, screen = old.gm, "gm's draft"
    spread = (await on(screen, gm).press("Spread targets")).private
    assert sorted(re.findall(r"\*\*: strike (\w+)", spread)) == ["Bruiser", "Sniffles"]
    await on(screen, gm).pick("Who to change", "Change: Demon 2")
    fleeing = (await on(screen, gm).pick("Action", "Flee")).private
    assert re.search(r"Demon 1\*\*: strike.*Demon 2\*\*: flee", fleeing, re.DOTALL)
    assert "**Demon 2**: flee" in (await on(screen, gm).press("Submit")).private


async def test_same_as_last_round_takes_the_old_drafts_bid(old):
    repeated = await on("card", old.ann).press("Same as last round")
    assert ("**Sniffles**: dodge" in repeated.private, repeated.private[-5:]) == (True, "bid 2")
    assert re.search("Sniffles bids 2.*Bruiser bids 1", await resolve(old))


@pytest.mark.parametrize("looked_at", [False, True])
async def test_undo_goes_back_over_a_builder_a_plan_and_an_approval(world, old, looked_at):
    async def undo(person):
        if looked_at:
            for each in (old.ann, old.ben, old.gm):
                await on("card", each).press("Declare")
                await each.run("turn")
            await old.gm.run("campaign approvals")
            await old.gm.download("campaign export")
        return (await person.run("undo")).public

    assert "**Fern** is ready" in await undo(old.gm)
    assert "dodge" in await undo(old.ben)
    assert "Dagger" in await undo(old.ann)
    assert "**5**" in await undo(old.gm)
    assert (waiting(world), world.database.sheets()["Bruiser"]["money"]) == (0, 7)
    await undo(old.gm)
    assert (waiting(world), world.database.sheets()["Bruiser"]["money"]) == (1, 0)

    await old.gm.run("campaign approvals")
    assert "Money: 0 → **7**" in (await old.gm.press("Approve all")).public
    picked = chosen(await on("card", old.ben).press("Declare"))
    assert {"Dodge", "Bid 1"} <= {label.partition(":")[0] for label in picked}
    assert (await old.ben.press("Submit")).private.endswith("bid 1")
    await on("last touches", old.fay).press("Finish")
    sheet_as_rolled(world, "Fern")


async def test_the_old_approval_controls(world, old):
    def owned():
        sheet = world.database.sheets()["Sniffles"]
        return sheet["money"], "Dagger" in [each["name"] for each in sheet["gear"]]

    gm = old.gm
    assert "Dagger" in (await on("request", gm).press("Review")).private
    await on("approvals", gm).press("Reject all")
    assert (waiting(world), owned()) == (0, (0, False))
    await gm.run("undo")
    await on("approvals", gm).press("Approve all")
    assert (waiting(world), owned()) == (0, (5, True))
    await gm.run("undo")
    await on("approvals", gm).pick("Reject one", "Reject (1)")
    await on("approvals", gm).press("Approve all")
    assert (waiting(world), owned()) == (0, (0, True))


async def test_the_shared_builders_old_controls(world, old):
    cat, dan = old.cat.at(old.city), old.dan.at(old.front)
    tor = await cat.run("character create", name="Tor")
    assert ("Strength 5+5+5" in tor.private, "Try for Karate (40%)" in controls(tor)) == (True,) * 2
    await on("style", cat).press("Try for Karate", 40)
    await on("style", cat).press("Back")
    assert "Flight" in chosen(await on("powers", cat).pick("Other powers", "Flight"))
    await on("powers", cat).press("Next")
    await on("style", cat).press("Next")
    await cat.press("Roll money", 1, 7)
    await cat.press("Finish")
    sheet = world.database.sheets()["Tor"]
    assert (sheet["strength"], sheet["speed"], sheet["style"]) == (5 * 3, 6 * 3, "Karate")

    await fill_in("traits", dan, "Type traits", first="Steady", second="Quiet")
    await on("traits", dan).press("Next")
    await on("loadout", dan).pick("Armour", "No armour")
    await on("loadout", dan).press("Finish")
    sheet = world.database.sheets()["Vasquez"]
    assert [trait["name"] for trait in sheet["traits"]] == ["Steady", "Quiet"]
    assert (sheet["agility"], sheet["loadout"]["armour"]) == (4, "none")


async def test_the_shared_drafts_old_controls(old):
    ann, screen = old.ann.at(old.city), "hero's draft"
    assert "Attack: Karate" in chosen(await ann.run("turn"))
    other = await fill_in(screen, ann, "Something else", what="taunt", roll="speed")
    assert "taunt" in other.private
    assert "Attack: Katana" in chosen(await on(screen, ann).pick("Action", "Attack: Katana"))
    await on(screen, ann).pick("Target", "Red Demon")
    assert "Modifier +2" in chosen(await on(screen, ann).pick("Modifier", "Modifier +2"))
    assert "attack Red Demon (Katana" in (await on(screen, ann).press("Submit")).private


async def test_people_get_their_own_drafts_and_can_be_forgotten(world, old):
    async def own(person):
        return json.loads(await person.download("me export"))["campaigns"][0]

    def text(part):
        return json.dumps(part).encode()

    assert b"[11, 16]" in text((await own(old.cat))["records"])
    assert b"[44, 49]" in text((await own(old.fay))["undo_history"])
    anns = await own(old.ann)
    assert (sealed_bids(text(anns["records"])), set(sealed_bids(text(anns)))) == (["2"], {"2"})
    assert not sealed_bids(text(await own(old.gm)))

    for person in (old.ann, old.cat, old.fay):
        await person.run("me forget")
        assert "forgotten" in (await person.press("Forget me")).private
    left = repr(world.dump())
    for person in (old.ann, old.cat, old.fay):
        assert str(person.id) not in left
    assert not re.search(r"\b(Sniffles|Swiftwind|Cleo|Tor|Fern)\b", left)

    assert "Take a ready set" in controls(await old.dan.run("character create", name="Dirk"))
    world.dice.seed(1)
    assert "Bruiser bids 1" in (await old.gm.run("combat next")).public
