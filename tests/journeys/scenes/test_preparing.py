"""A GM prepares scenes in private, looks at them, and starts them."""

import json

import pytest

from rules.games import GAMES
from tests.journeys.test_files import another_server, attached
from tests.support.map_files import uvtt
from tests.support.wire import SELECT
from tests.support.world import labels_of, parts_of, text_of

PLAN = "#######\n#@..T.#\n#@...!#\n#######\nT = Old boiler, low cover"
SECRETS = (
    *("undercroft", "Below Stairs", "creaks back", "wet badger", "Torn page", "Half a riddle"),
    *("Burrower", "Rusty key", "Force the hatch", "Nerves of steel", "Climb out", "daylight"),
)


def options_of(reply, placeholder):
    menus = (part for part in parts_of(reply.message) if part["type"] == SELECT)
    return [o for menu in menus if menu["placeholder"] == placeholder for o in menu["options"]]


def boxes_of(reply):
    labels = (each for each in reply.result.modal["components"] if "component" in each)
    return {e["component"]["custom_id"]: e["component"].get("value", "") for e in labels}


def stored(world, kind):
    rows = world.query(f"SELECT body FROM document WHERE kind = '{kind}'")
    return sorted((json.loads(body) for (body,) in rows), key=lambda each: each["id"])


def script_of(world, name):
    return next(each["script"] for each in stored(world, "scene") if each["name"] == name)


def all_seen_by(person):
    return "\n".join(f"{text_of(each)} {parts_of(each)}" for each in person.sees)


async def turn_to(gm, name, page):
    await gm.run("scene edit", name=name)
    return await gm.pick("Add or change", page)


async def add(gm, name, page, /, **boxes):
    await turn_to(gm, name, page)
    await gm.press("Add…")
    return await gm.fill(**boxes)


async def looks_everywhere(person):
    """All that someone with no right to see prepared scenes can get the bot to say."""
    found = []
    for command in ("turn", "log recent", "recap", "note list", "npc list", "map show"):
        await person.run(command)
    await person.run("log search", text="creaks")
    for command in ("scene edit", "scene start"):
        found += await person.offered(command, "name")
        assert await person.refused(command, name="under") == await person.refused(
            command, name="no such"
        )
    await person.refused("scene list")
    await person.refused("scene save", name="under")
    for form in ("log", "story"):
        found.append((await person.download("log export", form=form)).decode())
    return "\n".join([*found, all_seen_by(person)])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_scene_is_prepared_unseen_and_then_played(world, game):
    gm, ann = world.gm, world.ann
    foe = next(iter(game.sheets.foes))
    world.dice.seed(1)
    await gm.start(game.key)
    await ann.run("character create", name="Sniffles", template=next(iter(game.sheets.heroes)))
    posted = len(ann.sees)

    form = await gm.run("scene save", name="undercroft")
    assert list(boxes_of(form)) == ["title", "text", "notes"]
    await gm.fill(title="Below Stairs", text="Something creaks back.", notes="A wet badger.")
    await add(gm, "undercroft", "Handouts", title="Torn page", text="Half a riddle")
    await add(gm, "undercroft", "NPCs", monster=foe, count="2", name="Burrower")
    await add(gm, "undercroft", "Kit", item="Rusty key")
    await add(gm, "undercroft", "Rolls", name="Force the hatch", ways="Shove: 1d20")
    await add(gm, "undercroft", "Awards", reason="Nerves of steel")
    await add(gm, "undercroft", "Choices", label="Climb out", to="daylight")
    if not game.maps.refusal:
        await turn_to(gm, "undercroft", "Map")
        await gm.press("Type a plan…")
        await gm.fill(plan=PLAN)
    assert "Still to write:** “daylight”" in (await gm.press("Back to the scene")).private
    await gm.press("Write daylight…")
    await gm.fill(text="Out at last.")
    await turn_to(gm, "daylight", "NPCs")
    await gm.pick("Add from a template", game.sheets.foes[foe].title)
    await turn_to(gm, "daylight", "Fight")
    await gm.press("Make it a fight")
    assert "❗" not in (await gm.run("scene edit", name="undercroft")).private
    look = await gm.press("Look")
    assert all(each in look.private for each in ("creaks back", "Half a riddle", "wet badger"))
    assert bool(look.message.attachments) == (not game.maps.refusal)

    assert len(ann.sees) == posted
    early = await looks_everywhere(ann)
    assert not [each for each in SECRETS if each.lower() in early.lower()]
    assert not world.query("SELECT 1 FROM entry WHERE CAST(input AS TEXT) LIKE '%creaks back%'")

    began = await gm.press("Start", on=look.message)
    assert all(each in began.public for each in ("Below Stairs", "creaks back", "Half a riddle"))
    assert "Burrower 2" in (await ann.run("npc list")).private
    await ann.press("Take Rusty key")
    assert "Over to you" in (await ann.press("Shove", 15)).public
    assert "Nerves of steel" in (await gm.press("+1: Nerves")).public
    assert not [e for e in ("wet badger", "daylight", "Out at last") if e in all_seen_by(ann)]
    await gm.run("turn")
    assert labels_of((await gm.press("GM tools")).message)[:2] == ["Next scene", "This scene"]
    assert "Out at last" in (await gm.press("Next scene")).public
    assert "Round" in world.card
    await gm.run("turn")
    assert "Scenes" in labels_of((await gm.press("GM tools")).message)


async def test_a_scene_is_prepared_exported_imported_and_run_with_nothing_shown_early(school):
    gm = school.gm
    await gm.run("scene save", name="undercroft", text="It creaks back.", notes="A wet badger.")
    await add(gm, "undercroft", "NPCs", monster="mini-demon", count="2", name="Burrower")
    await turn_to(gm, "undercroft", "Map")
    await gm.press("Type a plan…")
    await gm.fill(plan=PLAN)
    await turn_to(gm, "undercroft", "Fight")
    await gm.press("Make it a fight")
    file = await attached(await gm.run("scene export"))

    host, guest = another_server(school, "host", "guest")
    await host.run("campaign start")
    await guest.run("character create", name="Scout", template="scout")
    await host.run("scene import", file=file)
    for player in (school.ann, guest):
        early = await looks_everywhere(player)
        assert not [each for each in SECRETS if each.lower() in early.lower()]

    began = await host.run("scene start", name="undercroft")
    assert "It creaks back." in began.public
    assert "Scout, Burrower 1 and Burrower 2" in began.public
    assert "Old boiler" in all_seen_by(guest) + str(parts_of((await guest.run("map show")).message))
    assert "wet badger" in began.private
    assert "wet badger" not in all_seen_by(guest)


async def test_the_owner_sees_no_scene_while_the_bot_is_gm(school):
    gm = school.gm
    await gm.run("scene save", name="undercroft", text="Something creaks back.")
    card = (await gm.run("scene edit", name="undercroft")).message
    await gm.run("turn")
    await gm.press("GM tools")
    await gm.press("Campaign")
    assert "Heropool is now the GM" in (await gm.press("Hand to Heropool")).public
    before = len(gm.sees)
    for label in ("Look", "Text and notes…", "Delete", "Start", "Scenes"):
        await gm.is_refused(gm.press(label, on=card))
    await gm.refused("undo")
    await gm.refused("scene list")
    assert not await gm.offered("scene edit", "name")
    said = [*map(text_of, gm.sees[before:]), (await gm.download("log export")).decode()]
    assert not [each for each in said if "undercroft" in each or "creaks" in each]


async def test_an_undo_is_private_and_passes_over_another_gms_prep(school):
    gm, ben = school.gm, school.ben
    await gm.run("campaign cogm", member=ben.actor)
    await gm.run("npc add", template="average-demon", name="Imp")
    await gm.run("scene save", name="undercroft", text="First draft.")
    await gm.run("scene save", name="Undercroft", text="Second draft.")
    assert "Imp" in (await ben.run("undo")).public
    assert script_of(school, "undercroft")["text"] == "Second draft."
    undone = await gm.run("undo")
    assert ("undercroft" in undone.private, undone.public) == (True, "")
    assert script_of(school, "undercroft")["text"] == "First draft."


async def test_an_old_start_button_never_starts_another_scene(school):
    gm, cards = school.gm, {}
    for name in ("one", "two", "three"):
        cards[name] = (await gm.run("scene save", name=name, text=f"This is {name}.")).message
    await gm.run("scene edit", name="one")
    await gm.press("Delete")
    assert "That scene is gone" in await gm.is_refused(gm.press("Start", on=cards["one"]))
    await add(gm, "two", "Rolls", name="Listen", ways="1d6")
    assert "This is two" in (await gm.press("Start", on=cards["two"])).public
    assert "is not finished" in await gm.refused("scene start", name="three")
    assert "This is three" in (await gm.press("Start it anyway")).public


async def test_links_follow_a_rename_even_in_the_scene_being_played(school):
    gm = school.gm
    await gm.run("scene save", name="hall", text="A hall.")
    await add(gm, "hall", "Choices", label="Down", to="The Cellar", roll="1d6", failure="hall")
    await gm.run("scene save", name="the cellar", text="A cellar.")
    await turn_to(gm, "hall", "What comes next")
    await gm.pick("If it goes well", "If it goes well: the cellar")
    assert "under “choices”" in await gm.refused("scene start", name="hall")
    await gm.press("Start it anyway")
    await gm.run("scene edit", name="the cellar")
    await gm.press("Rename…")
    assert "already" in await gm.is_refused(gm.fill(name="HALL"))
    await gm.press("Rename…")
    await gm.fill(name="crypt")
    hall = script_of(school, "hall")
    (choice,) = hall["choices"]
    assert (hall["next"], choice["to"], choice["failure"]) == ("crypt", "crypt", "hall")
    assert "A cellar" in (await gm.press("Next: ")).public


async def test_a_refused_form_keeps_what_was_typed_and_an_old_card_changes_nothing(school):
    gm = school.gm
    await gm.run("scene save", name="hall", text="A hall.")
    await turn_to(gm, "hall", "Kit")
    await gm.press("Add…")
    assert "99 at most" in await gm.is_refused(gm.fill(item="Torch", count="100"))
    assert boxes_of(await gm.press("Add…"))["item"] == "Torch"
    torch = (await gm.fill(item="Torch", count="3")).message
    await add(gm, "hall", "Kit", item="Rope")
    await turn_to(gm, "hall", "Kit")
    await gm.pick("Change or remove", "3 × Torch")
    await gm.press("Remove")
    assert "changed since" in await gm.is_refused(gm.press("Remove", on=torch))
    assert [each["item"] for each in script_of(school, "hall")["kit"]] == ["Rope"]


async def test_an_uploaded_map_keeps_its_picture_and_goes_with_its_last_scene(school):
    gm = school.gm
    for name in ("house", "return"):
        await gm.run("scene save", name=name, text="A house.")
    assert "Universal VTT" in await gm.refused("scene edit", name="house", file=("a.html", b"<p>"))
    uploaded = await gm.run("scene edit", name="house", file=("house.dd2vtt", uvtt()))
    assert ("10×6" in uploaded.private, uploaded.public) == (True, "")
    await turn_to(gm, "return", "Map")
    await gm.pick("One of yours", "A map of 10×6")
    await gm.press("Turn fog off")
    assert (await gm.press("Look")).message.attachments
    await gm.run("scene edit", name="house")
    await gm.press("Delete")
    await gm.run("scene start", name="return")
    ((key,),) = school.query("SELECT key FROM picture")
    assert stored(school, "ground")[0]["floor"]["picture"] == key
    assert not stored(school, "board")[0]["fog"]
    await gm.run("scene edit", name="return")
    await gm.press("Delete")
    assert not stored(school, "scene-map")
    await gm.press("Undo")
    assert len(stored(school, "scene-map")) == 1


async def test_a_room_set_up_backstage_is_copied_with_its_npcs(school):
    gm = school.gm.at(await school.thread("backstage"))
    await gm.run("npc add", template="average-demon", name="Imp", count=2)
    await gm.run("npc create", name="Ogre", stats="str 4", hidden=True)
    await gm.run("map new", plan=PLAN.replace("\n", "/"))
    for name, square in (("Imp 1", "D2"), ("Imp 2", "D3"), ("Ogre", "F2")):
        await gm.run("map place", character=name, square=square)
    await gm.run("note add", title="Torn page", text="Half a riddle")
    await gm.run("scene save", name="boiler", text="It is warm.")
    for _ in range(2):
        await turn_to(gm, "boiler", "Map")
        await gm.press("The map that is out here now")
    await gm.pick("Add or change", "Handouts")
    await gm.press("From a note")
    await gm.pick("Copy a note", "Torn page")
    assert [len(stored(school, kind)) for kind in ("scene-map", "template")] == [1, 1]
    await gm.run("npc remove", character="Imp 1, Imp 2, Ogre")

    assert "Ogre" in (await gm.press("Look")).private
    assert "`Og" not in (party := (await gm.press("Party's view")).private)
    assert "at **D2**" in party
    assert "Half a riddle" in (await school.gm.run("scene start", name="boiler")).public
    shown = (await school.gm.run("map show")).private
    for name, square in (("Imp 1", "D2"), ("Imp 2", "D3"), ("Ogre", "F2")):
        assert f"**{name}** at **{square}**" in shown
    assert "Ogre" not in (await school.ann.run("map show")).private


async def test_gm_tools_lead_to_the_gms_scenes_and_the_games(school):
    gm = school.gm
    await gm.run("scene save", name="hall", text="A hall.")
    await gm.run("scene save", name="attic", text="Dust.")
    await gm.run("turn")
    offered = options_of(await gm.press("GM tools"), "Set up a scene, and start it now")
    assert [each["value"][:2] for each in offered[:3]] == ["1/", "1/", "0/"]
    assert "Dust" in (await gm.pick("Set up a scene", "attic")).public
    await add(gm, "hall", "Rolls", name="Listen", ways="1d6")
    listed = (await gm.run("scene start")).private
    assert "**hall** · the first\n**attic** · nothing leads here" in listed
    assert "/scene import" in listed
    await gm.pick("Start a scene", "hall")
    assert "**hall** · being played" in (await gm.run("scene list")).private
    book = await gm.press("The game's adventure")
    title = options_of(book, "Look at a scene")[0]["label"]
    assert "Nothing has been posted" in (await gm.pick("Look at a scene", title)).private
    await gm.press("Scenes")
    await gm.is_refused(gm.press("Begin"))
    assert title in (await gm.press("Start it anyway")).public


async def test_start_asks_first_about_a_fault_but_not_about_a_scene_still_to_write(school):
    gm = school.gm
    await gm.run("scene save", name="hall", text="A hall.")
    choice = await add(gm, "hall", "Choices", label="On", to="hall 2", roll="1d6")
    for reply in (choice, await gm.press("Choices"), await gm.press("Back to the scene")):
        assert "Still to write:** “hall 2”." in reply.private
        assert not [each for each in ("❗", "Did you mean") if each in reply.private]
        assert "Write hall 2…" in labels_of(reply.message)
    assert "A hall" in (await gm.press("Start")).public

    await turn_to(gm, "hall", "Fight")
    await gm.press("Make it a fight")
    asked = await gm.refused("scene start", name="hall")
    assert all(each in asked for each in ("A fight needs a foe", "is not finished"))
    assert "A hall" in (await gm.press("Start it anyway")).public


async def test_kit_is_made_a_prize_and_look_gives_rolls_and_choices_in_full(school):
    gm = school.gm
    await gm.run("scene save", name="hall", text="A hall.")
    await add(gm, "hall", "Kit", item="Gold star")
    assert "as the scene opens" in (await gm.press("Kit")).private
    assert "once the scene has gone well" in (await gm.press("Make it a prize")).private
    await turn_to(gm, "hall", "Rolls")
    assert "agility+climb vs 6" in str((await gm.press("Add…")).result.modal)
    await gm.fill(name="Climb", ways="Shin up: 3d vs 7", goal="2", tries="3")
    await add(gm, "hall", "Choices", label="Jump", to="roof", roll="2d vs 5", failure="pond")
    look = (await gm.press("Look")).private
    assert "Climb · 2 successes · a task, with 3 tries each · Shin up: 3d vs 7" in look
    assert "Jump · to roof · roll 2d vs 5 · if it fails, to pond" in look
    assert "Gold star" not in (await gm.press("Start")).public
    assert "Gold star" in (await school.ann.press("Shin up", 8, 8, 8)).public


async def test_maps_of_much_the_same_name_are_told_apart(school):
    await school.gm.run("scene save", name="hall", text="A hall.")
    offered = options_of(await turn_to(school.gm, "hall", "Map"), "A ready map")
    gyms = [each["label"] for each in offered if "gym" in each["label"].lower()]
    assert gyms == ["Gym", "The gym (from the game's adventure)"]
