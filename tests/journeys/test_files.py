import json
from pathlib import Path

import discord

from bot.app.transfer.attachments import CHARACTER_BYTES
from tests.journeys.stored.test_stored_format import holds
from tests.support.spreadsheets import xlsx
from tests.support.world import Person, labels_of, text_of

FIXTURES = Path(__file__).parents[1] / "transfer"


async def attached(reply):
    (file,) = reply.message.attachments
    return file.filename, await file.read()


def another_server(world, *names):
    guild = world.env.create_guild()
    channel = guild.create_text_channel("elsewhere")
    return [Person(world, guild.add_member(world.env.create_user(n)), channel) for n in names]


async def test_a_campaign_moves_to_another_server_in_the_middle_of_a_fight(school):
    gm, ann = school.gm, school.ann
    school.dice.seed(1)
    await gm.run("npc add", template="average-demon", name="Demon")
    await gm.run("roll", what="7d", secret=True, note="for the GM")
    await gm.run("combat start")
    await ann.run("declare shoot", target="Demon", bid=2, block=1, claim=77)
    await ann.run("character create", name="Unfinished")
    thread = await school.thread("gym")
    await gm.at(thread).run("npc add", template="mini-demon", count=2)
    await gm.at(thread).run("combat start")
    assert "Only the GM" in await ann.refused("campaign export")

    reply = await gm.run("campaign export")
    name, data = file = await attached(reply)
    assert (name, reply.public) == ("hometown.campaign.json", "")
    assert b"for the GM" in data
    assert b"Unfinished" not in data
    assert b'"claim":77' not in data
    (declared,) = [each for each in json.loads(data)["log"] if each.get("audience") == "user"]
    assert set(declared) == {"channel", "user", "at", "move", "audience", "events"}
    assert "already played" in await gm.refused("campaign import", file=file)

    host, cat = another_server(school, "host", "cat")
    cut_short = (name, data[:-50])
    assert "can't be imported" in await host.refused("campaign import", file=cut_short)
    before = school.dump()
    shown = await host.run("campaign import", file=file)
    assert "Sniffles and Bruiser.\nIt has 3 NPCs, 2 fights and" in shown.private
    assert (shown.public, school.dump()) == ("", before)
    await school.restart()
    arrived = await host.press("Import here")
    assert "already played" in await host.is_refused(host.press("Import here"))
    assert "hand **Sniffles and Bruiser** over with `/character give`" in arrived.public
    assert not arrived.pinged
    assert "Round 1" in text_of(host.sees[-2])
    assert "nothing in this channel" in await host.refused("undo")
    assert "rolled in secret" in (await cat.run("log recent")).private
    assert await host.offered("character give", "character") == ["Sniffles", "Bruiser"]
    given = await host.run("character give", character="Sniffles", member=cat.actor)
    assert given.pinged == {cat.id}
    await school.restart()
    assert "Sniffles" in (await cat.run("declare dodge")).public
    await host.run("combat next")
    assert "Bidding is closed" in (await host.run("combat next")).public

    side = host.at(host.channel.guild.create_text_channel("side"))
    await host.run("campaign link", channel=side.channel)
    await side.run("turn")
    await side.press("GM tools")
    assert "goes on here" in (await side.pick("Go on with an imported", "Round 1")).public
    assert "Mini Demon 2" in (await side.run("combat status")).private


async def test_a_character_is_shown_before_it_is_saved(school, monkeypatch):
    gm, ann, ben = school.gm, school.ann, school.ben
    file = await attached(await ann.run("character export"))
    assert file[0] == "sniffles.character.json"
    assert "not your character" in await ben.refused("character export", character="Sniffles")
    assert "Use /character import" in await another_server(school, "host")[0].refused(
        "campaign import", file=file
    )

    shown = await ben.run("character import", file=file)
    assert "The name Sniffles is taken" in shown.private
    assert (labels_of(shown.message), shown.public) == (["Name", "Cancel"], "")
    await ben.press("Name")
    await ben.fill(name="Snuffles")
    await school.restart()
    assert "**Snuffles** is imported" in (await ben.press("Save")).public
    assert "Rifle **2d** (30)" in (await ben.run("character sheet")).private
    await ben.run("undo")
    assert "Snuffles" not in (await ben.run("character list")).private

    form = (await ann.run("character import")).result.modal
    assert form["components"][0]["component"]["max_length"] == 4000
    assert "Line 1" in await ann.is_refused(ann.fill(text="hello " * 300))
    assert "hello hello" in str((await ann.run("character import")).result.modal)
    shown = await ann.fill(text="@everyone\nName: Robin\nRifle: 60")
    assert "Line 1: Left out" in shown.private
    assert "@everyone" not in shown.private
    assert "Nothing was imported" in (await ann.press("Cancel")).private

    await gm.run("campaign settings", setting="strict", value="on")
    printed = (FIXTURES / "printed-sheet.txt").read_text(encoding="utf-8")
    await ann.run("character import", file=("sheet.txt", printed.encode("utf-16")))
    assert "For the GM to approve" in (await ann.press("Send to the GM")).public
    assert "Polly" not in (await ann.run("character list")).private
    assert "Dexterity **3d** (68)" in (await gm.press("See the sheet")).private
    await gm.press("Review")
    assert f"played by {ann.mention}" in (await gm.press("Approve all")).public

    async def lost(_):
        raise OSError

    monkeypatch.setattr(discord.Attachment, "read", lost)
    assert "Attach it again" in await ann.refused("character import", file=file)
    too_big = ("big.txt", b" " * (CHARACTER_BYTES + 1))
    assert "over 256 KB" in await ann.refused("character import", file=too_big)


async def test_one_of_a_spreadsheets_characters_is_picked_after_a_restart(school):
    ann, odd = school.ann, [f"Odd column number {n}" for n in range(40)]
    rows = [["Name", "Dexterity", "Rifle", *odd], ["Robin", 45, 30], ["Kit", 20, 60, *odd]]
    asked = await ann.run("character import", file=("party.xlsx", xlsx(Party=rows)))
    assert "Which character?" in asked.private
    assert "Save" not in labels_of(asked.message)
    await school.restart()
    assert "Dexterity **2d** (45)" in (await ann.pick("Pick a character", "Robin")).private
    shown = await ann.pick("Pick a character", "Kit")
    assert "number 39" not in shown.private
    (file,) = (await ann.press("All remarks")).result.followups[-1].attachments
    assert b"number 39" in await file.read()
    assert "**Kit** is imported" in (await ann.press("Save")).public
    assert "Rifle **3d** (60)" in (await ann.run("character sheet")).private


async def test_the_first_formats_files_open_whole(world):
    gm = world.gm
    old = (FIXTURES / "campaign-format-1.json").read_bytes()
    await gm.run("campaign import", file=("old.json", old))
    await gm.press("Import here")
    old, new = json.loads(old), json.loads((await attached(await gm.run("campaign export")))[1])
    assert (new["name"], new["last_id"]) == (old["name"], old["last_id"])
    # A draft is its writer's, and stays behind.
    documents = [each for each in old["documents"] if each["kind"] != "plan"]
    for was, now in zip(documents, new["documents"], strict=True):
        kept = {
            k: v for k, v in was["body"].items() if k not in ("owner", "active", "channel", "user")
        }
        assert holds(now["body"], kept)
    for was, now in zip(old["log"], new["log"][:-1], strict=True):
        assert holds(now["events"], was["events"]) if "events" in was else "events" not in now
    world.dice.seed(1)
    assert "Bidding is closed" in (await gm.run("combat next")).public

    character = (FIXTURES / "character-format-1.json").read_bytes()
    await gm.run("character import", file=("old.json", character))
    await gm.press("Save")
    _, again = await attached(await gm.run("character export"))
    assert holds(json.loads(again) | {"format": 1}, json.loads(character))


async def test_the_second_formats_files_open_whole(world):
    gm, old = world.gm, (FIXTURES / "campaign-format-2.json").read_bytes()
    assert "❗" not in (await gm.run("campaign import", file=("old.json", old))).private
    await gm.press("Import here")
    old, new = json.loads(old), json.loads((await attached(await gm.run("campaign export")))[1])
    assert new["pictures"] == old["pictures"] != []
    assert [(e["name"], e["private"]) for e in new["places"]] == [
        ("The library", False),
        ("The roof", True),
    ]
    rehomed = ("owner", "active", "channel", "writer", "gm")
    for was, now in zip(old["documents"], new["documents"], strict=True):
        assert holds(now["body"], {k: v for k, v in was["body"].items() if k not in rehomed})
    for was, now in zip(old["log"], new["log"][:-1], strict=True):
        assert all(
            holds(now[part], was[part]) for part in ("events", "private_events") if part in was
        )

    character = (FIXTURES / "character-format-2.json").read_bytes()
    await gm.run("character retire", character="Pip")
    await gm.run("character import", file=("old.json", character))
    await gm.press("Save")
    assert holds(
        json.loads((await attached(await gm.run("character export")))[1]), json.loads(character)
    )
