"""Laying out a map in each way, and keeping it through exports, damage and being forgotten."""

import json
import re
from pathlib import Path

import discord
import pytest

from bot.app.story import kept_pictures
from bot.ui.jobs import pictures
from tests.journeys.stored.test_damage import truncate
from tests.journeys.stored.test_stored_format import holds
from tests.support.map_files import chequered, uvtt
from tests.support.maps import TWO_ROOMS

HOUSE = ("house.dd2vtt", uvtt())
FIXTURE = Path(__file__).parents[2] / "transfer" / "campaign-format-2-maps.json"


def bodies(world, kind):
    return [json.loads(e) for (e,) in world.query("SELECT body FROM document WHERE kind = ?", kind)]


async def test_by_the_menu_and_by_the_form(school):
    gm = school.gm
    await gm.run("map new")
    made = await gm.pick("One of ours", "Library")
    assert ("Library" in made.public, "20×19 squares" in made.private) == (True, True)
    await gm.press("Change the map")
    await gm.press("New map")
    await gm.press("Type a plan")
    made = await gm.fill(plan=f"```\nThe lair\n{TWO_ROOMS}```", yards="1,5")
    assert ("for a title" in made.private, "lair" in made.public) == (True, False)
    assert "A square is 1.5 yards" in made.private
    assert (await gm.offered("map new", "layout", "wa"))[0] == "warehouse"


async def test_refusals_come_before_any_download(school, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    monkeypatch.setattr(pictures, "MOST_BYTES", 100)
    for options in ({}, {"file": HOUSE}, {"plan": "?"}):
        assert "Only the GM" in await school.ann.refused("map new", **options)
    for options, cause in (
        ({"file": HOUSE}, "fewer pixels to a square"),
        ({"file": HOUSE, "layout": "gym"}, "you gave file and layout"),
        ({"file": HOUSE, "squares": 101}, "from 1 to 100"),
        ({"layout": "gym", "squares": 10}, "Leave squares out"),
        ({"layout": "gym", "yards": 0}, "from 0.25 to 100 yards"),
        ({"layout": "moon"}, "no layout called"),
        ({"yards": 3}, "Give a file, a plan or a layout"),
    ):
        assert cause in await school.gm.refused("map new", **options)


async def test_a_picture_is_kept_while_its_map_is_out(school, monkeypatch):
    gm, other = school.gm, ("photo.png", chequered(6, 4, 4))
    await gm.run("map new", file=HOUSE)
    ((key, size),) = school.query("SELECT key, size FROM picture")
    assert bodies(school, "ground")[0]["floor"]["picture"] == key
    monkeypatch.setattr(kept_pictures, "QUOTA", size + 1)
    assert "put a map away" in await gm.refused("map new", file=other, squares=6)
    await gm.run("map close")
    assert "6×4 squares" in (await gm.run("map new", file=other, squares=6)).private
    assert [key] != [each for (each,) in school.query("SELECT key FROM picture")] != []


async def test_a_stored_export_with_maps_opens_whole(world):
    gm, old = world.gm, json.loads(FIXTURE.read_bytes())
    shown = await gm.run("campaign import", file=("old.json", FIXTURE.read_bytes()))
    assert ("2 maps" in shown.private, "❗" in shown.private) == (True, False)
    await gm.press("Import here")
    assert "**Demon 1** at **H3**" in (await gm.run("map show")).private
    there = gm.at(await world.thread("gym"))
    await there.run("turn")
    await there.press("GM tools")
    assert "Gym" in (await there.pick("Bring another channel's map", "Gym")).public
    new = json.loads(await gm.download("campaign export"))
    assert new["pictures"] == old["pictures"] != []
    for was, now in zip(old["documents"], new["documents"], strict=True):
        kept = {k: v for k, v in was["body"].items() if k not in ("owner", "active", "channel")}
        assert holds(now["body"], kept)


async def test_a_players_exports_have_no_square_of_a_foe_out_of_sight(school):
    gm, ann = school.gm, school.ann
    school.dice.seed(1)
    await gm.run("npc add", template="average-demon")
    await gm.run("map new", plan=TWO_ROOMS)
    await gm.run("map place", character="Demon 1", square="H2")
    await ann.run("map show")
    await ann.pick("Move Sniffles", "To Teacher's desk")
    await gm.run("combat start")
    await ann.run("declare dodge")
    far_room = re.compile(rb"\b[F-I][2-4]\b")
    for command in ("me export", "log export", "character export"):
        data = await ann.download(command)
        assert (b"Sniffles" in data, far_room.findall(data)) == (True, [])
    assert far_room.search(await gm.download("log export"))


async def test_a_map_outlives_its_uploader_and_someone_on_it(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    await gm.run("map new", file=HOUSE)
    await gm.at(await school.thread("gym")).run("map new", layout="gym")
    await ben.run("roll", 3, what="1d6")
    ((key,),) = school.query("SELECT key FROM picture")
    for person in (ann, gm):
        await person.run("me forget")
        await person.press("Forget me")
    rows = str(school.dump())
    assert not [each for each in ("Sniffles", '"Sn"', key, str(ann.id), str(gm.id)) if each in rows]
    assert "**Bruiser** at" in (await ben.run("map show")).private
    assert "blocked" in (await ben.run("map measure", start="Bruiser", end="A1")).private


SPOIL = {
    "board": lambda world: truncate(world.database, "board"),
    "ground": lambda world: truncate(world.database, "ground"),
    "lost ground": lambda world: world.query("DELETE FROM document WHERE kind = 'ground'"),
}


@pytest.mark.parametrize(
    ("spoil", "button", "maps"),
    [
        ("board", "Restore", 1),
        ("ground", "Restore", 1),
        ("board", "Drop", 0),
        ("ground", "Drop", 0),
        ("lost ground", "Drop", 0),
    ],
)
async def test_a_damaged_map_is_repaired(school, spoil, button, maps):
    gm = school.gm
    await gm.run("map new", plan=TWO_ROOMS)
    await gm.run("map door", square="C3", to="C4", state="shut")
    SPOIL[spoil](school)
    await school.restart()
    assert "damaged" in await gm.refused("map show")
    await gm.press("Repair")
    assert "repaired" in (await gm.press(button)).public
    assert (len(bodies(school, "board")), len(bodies(school, "ground"))) == (maps, maps)
    assert ("**Sniffles** at **B2**" in (await gm.run("map show")).private) == bool(maps)
    assert "Sniffles" in (await school.ann.run("roll", 3, what="1d6")).public
