"""An adventure's file from one server to another, and what scenes store about people."""

import json
import tomllib

from bot.app.story import kept_pictures
from bot.app.transfer.attachments import ADVENTURE_BYTES
from tests.journeys.stored.test_damage import truncate
from tests.journeys.test_files import another_server, attached
from tests.journeys.test_forgetting import left_of
from tests.journeys.test_user_export import forget
from tests.support.adventure_files import LOST_PROPERTY
from tests.support.following import follow

FILE = ("lost property.txt", LOST_PROPERTY.encode())
OTHER = b"""title = "B"
scenes.b.title = "B"
maps.b.floor = { width = 4, height = 2, picture = "lino" }
""" + FILE[1][FILE[1].index(b"[pictures]") :]


def kinds(world):
    return {kind for (kind,) in world.query("SELECT kind FROM document")}


async def to_the_bot(school):
    school.dice.seed(1)
    await school.gm.run("scene import", file=FILE)
    await school.gm.run("campaign status")
    await school.gm.press("Hand to Heropool")
    await school.ann.press("Begin our own adventure")


async def test_an_adventure_moves_to_another_server_unseen(school):
    gm, ann = school.gm, school.ann
    assert "no scene" in await gm.refused("scene export")
    assert "Only the GM" in await ann.refused("scene import", file=FILE)
    assert "over 8 MB" in await gm.refused("scene import", file=("a", bytes(ADVENTURE_BYTES + 1)))
    slips = FILE[1].replace(b'next = "home"', b'next = "@everyone"').replace(b"fog =", b"fgo =")
    told = await gm.refused("scene import", file=("a.toml", slips))
    assert "2 faults" in told
    assert "Scene “office”, next" in told
    assert "@everyone" not in told

    before = school.documents()
    reply = await gm.run("scene import", file=FILE)
    assert "5 scenes, 2 monsters, 2 maps and 2 home-made things" in reply.private
    assert not reply.public
    assert "Stapler" not in (await ann.run("homebrew list")).private
    assert not (await gm.run("undo")).public
    assert school.documents() == before
    await gm.run("scene import", file=FILE)
    assert "Only the GM" in await ann.refused("scene export")
    name, data = file = await attached(await gm.run("scene export"))
    assert name == "the-lost-property-office.adventure.toml"
    assert [*tomllib.loads(data.decode())["pictures"].values()] == [
        tomllib.loads(LOST_PROPERTY)["pictures"]["lino"]
    ]

    (host,) = another_server(school, "host")
    await host.run("campaign start")
    await host.run("scene import", file=file)
    before = school.dump()
    asked = await host.run("scene import", file=(name, data.replace(b"is shut", b"is ajar")))
    assert "2 monsters: clerk and moth" in asked.private
    assert school.dump() == before
    await school.restart()
    await host.press("Replace them")
    assert "The hatch is ajar" in (await host.press("Start its first scene")).public


async def test_an_owner_imports_an_adventure_for_the_bot_to_run(world):
    owner = world.ann
    await owner.run("campaign start", run_by="bot")
    await owner.run("character create", name="Sniffles", template="sniffles")
    assert "Only the GM" in await world.ben.refused("scene import", file=FILE)
    spare = ("a.toml", FILE[1] + b'[scenes.attic]\ntitle = "Up"')
    told = (await owner.run("scene import", file=spare)).private
    assert "Nothing leads to 1 scene" in told
    told += (await owner.run("scene import", file=spare)).private
    assert "- 6 scenes\n- 2 monsters" in told
    assert not any(word in told for word in ("attic", "Umbrella", "clerk"))
    assert "Only the GM" in await owner.refused("scene export")
    await owner.press("Play it")
    label, reply = await follow(owner)
    assert label == "Begin our own adventure"
    assert "A locked hatch" in reply.public


async def test_a_prepared_maps_picture_is_kept_and_travels_with_the_campaign(school, monkeypatch):
    await school.gm.run("scene import", file=FILE)
    ((key, data),) = school.query("SELECT key, data FROM picture")
    file = json.loads(await school.gm.download("campaign export"))
    assert [each["key"] for each in file["pictures"]] == [key]
    monkeypatch.setattr(kept_pictures, "QUOTA", len(data) + 1)
    assert "pictures fill" in await school.gm.refused("scene import", file=("b.toml", OTHER))


async def test_a_writers_scenes_go_with_them_and_the_bot_plays_on(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    await to_the_bot(school)
    await ann.press("Ring the bell")
    await ben.press("Ring the bell")
    await ann.press("Rummage about")
    own = json.loads(await gm.download("me export"))["campaigns"][0]["records"]
    assert {"scene", "scene-map", "scene-cover", "running-scene"} <= {e["kind"] for e in own}
    assert b"under the mat" not in await ann.download("me export")
    words = ("hatch", "under the mat", "666", "Ring the bell", "Rummage", "right form", "Lost Prop")
    assert all(left_of(school, each) for each in words)

    await forget(gm)
    assert left_of(school, gm.id, *words) == []
    assert not kinds(school) & {"scene", "scene-map", "running-scene", "trial", "vote"}
    assert not school.query("SELECT key FROM picture")
    assert "Sniffles" in (await ann.download("log export")).decode()
    label, reply = await follow(ann)
    assert (label, "🎬" in reply.public) == ("Begin", True)


async def test_a_replaced_or_undone_scenes_words_go_too_but_not_anothers(school):
    gm, ann, co = school.gm, school.ann, school.person("co")
    await gm.run("campaign cogm", member=co.actor)
    await co.run("scene import", file=FILE)
    await co.press("Start its first scene")
    await ann.press("Ring the bell")
    await gm.run("undo")
    await gm.run("undo")
    await gm.run("scene import", file=("c", b'title = "C"\nscenes.door.title = "A wide gate"'))
    await gm.press("Replace them")
    await gm.press("Start its first scene")
    assert left_of(school, "locked hatch")
    await forget(co)
    assert left_of(school, "locked hatch", "Ring the bell", co.id) == []
    assert "A wide gate" in (await ann.run("log recent")).private


async def test_a_forgotten_players_vote_is_dropped_and_the_rest_decide(school):
    await to_the_bot(school)
    await school.ann.press("Kick the hatch")
    await forget(school.ann)
    ((body,),) = school.query("SELECT body FROM document WHERE kind = 'vote'")
    assert json.loads(body)["votes"] == {}
    assert "The queue" in (await school.ben.press("Ring the bell")).public


async def test_a_vote_that_is_lost_to_damage_is_asked_again(school):
    await school.gm.run("scene import", file=FILE)
    await school.gm.press("Start its first scene")
    truncate(school.database, "vote")
    await school.gm.run("turn")
    await school.gm.press("Repair")
    await school.gm.press("Drop")
    for player in (school.ann, school.ben):
        label, reply = await follow(player)
        assert label == "Ring the bell"
    assert "Over to you" in reply.public
