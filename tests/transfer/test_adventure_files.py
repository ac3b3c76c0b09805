"""An adventure out to a TOML file, and in from one."""

import random
import re
import tomllib
from pathlib import Path

import pytest

from bot.ui.jobs import adventure_files
from bot.ui.screens.scenes.files import faults, imported
from rules.core.characters.npcs import AddNpcs, SavedTemplate, SaveTemplate
from rules.core.scenes import library, script
from rules.core.scenes.moves import StartScene
from rules.core.scenes.succession import HandToBot
from rules.core.transfer.adventures.storing import ImportAdventure
from rules.games import GAMES
from rules.heavy_ordnance.gear.homebrew import AddArmour, AddSkill, RevealItem
from rules.heavy_ordnance.state.rulebook import Homebrew
from rules.refusal import Refusal
from tests.support.adventure_files import (
    LOST_PROPERTY,
    exported,
    read,
    spoiled,
    take_in,
    try_as_adventure,
)
from tests.support.scenes import scene_for
from tests.support.scripts import put_on
from tests.support.tabletop import ANN, GM, Tabletop

MANUAL = (Path(__file__).parents[2] / "docs" / "adventures.md").read_text()
SMALL = 'title = "Small"\n[scenes.gate]\ntitle = "The café"\ntext = """\nOne “two”\nThree\n"""\n'
FOE = 'npcs = [{ monster = "mini-demon" }]\n'


def flaws_of(text, top=None):
    return [" | ".join(each) for each in read(text, top).reading.flaws]


def test_the_first_format_opens_whole():
    top = Tabletop()
    top.dice.seed(0)
    found = take_in(top, LOST_PROPERTY)
    assert (top.outcome.events, found.reading.unreached) == ((), [])
    assert found.reading.remarks == [
        "Not the game's gear, so only plain items with no rules: “Umbrella”."
    ]
    own, given = library.prepared(top.table), tomllib.loads(LOST_PROPERTY)
    given["scenes"]["door"]["text"] = given["scenes"]["door"]["text"].strip()
    assert own.scenes == {k: script.Script.model_validate(e) for k, e in given["scenes"].items()}
    assert (own.title, own.first, own.rests) == ("The Lost Property Office", "door", 1)
    assert [own.maps["corridor"].floor.picture] == list(found.pictures)
    made = top.table.get(Homebrew, "")
    assert (list(made.skills), made.hidden_items) == (["Filing"], ["Stapler"])
    top.play(GM, StartScene(scene="office"))
    assert [each.name for each in top.table.characters] == [
        "The Clerk",
        "Coat Moth 1",
        "Coat Moth 2",
    ]
    assert top.sheet("The Clerk").gear[0].item.clip == 50


def test_an_export_has_what_its_scenes_need_and_reads_back_the_same():
    top, again = Tabletop(), Tabletop()
    top.play(GM, AddSkill(name="Knitting", attribute="dexterity"))
    top.play(GM, AddArmour(name="Cardigan", points=1))
    top.play(GM, AddNpcs(template="mini-demon", name="Spare"))
    top.play(GM, SaveTemplate(character="Spare"))
    pictures = take_in(top, LOST_PROPERTY).pictures
    file = tomllib.loads(text := exported(top, pictures))
    assert (set(file["monsters"]), set(file["gear"])) == ({"clerk", "moth"}, {"Filing", "Stapler"})
    assert file["scenes"]["detention"] == {"title": "Filed under L", "ending": "defeat"}
    assert re.match(r"(#.*\n)+\nformat = 1\n", text)
    assert '"""\nThe hatch is shut.\n\nA sign' in text
    assert exported(again, take_in(again, text).pictures) == text
    assert library.prepared(again.table) == library.prepared(top.table)


def test_a_picture_that_does_not_fit_is_left_out(monkeypatch):
    pictures = take_in(top := Tabletop(), LOST_PROPERTY).pictures
    monkeypatch.setattr(adventure_files, "ADVENTURE_BYTES", len(exported(top).encode()) + 50)
    data, fitted = adventure_files.written(top.state, GM, True, pictures)
    assert (fitted, b"picture" in data) == (0, False)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_saved_template_travels_exactly_under_its_whole_name(game):
    top, again = Tabletop(game), Tabletop(game)
    top.play(GM, AddNpcs(template=list(game.sheets.foes)[-1], name="Quibble Beast"))
    top.play(GM, SaveTemplate(character="Quibble Beast"))
    put_on(top, '[a]\ntitle = "A"\nnpcs = [{ monster = "quib" }]')
    take_in(again, exported(top))
    assert again.table.all(SavedTemplate)[0].sheet == top.table.all(SavedTemplate)[0].sheet
    assert library.prepared(again.table).scenes["a"].npcs[0].monster == "Quibble Beast"


@pytest.mark.parametrize("key", [key for key, e in GAMES.items() if e.adventures.has_book])
def test_a_games_own_adventure_can_be_exported_and_imported(key):
    top = Tabletop(GAMES[key])
    take_in(top, exported(top, own=False))
    book, own = library.book_of(top.table.game), library.prepared(top.table)
    assert list(own.scenes) == list(book.scenes)
    for name, scene in book.scenes.items():
        assert (own.scenes[name].text, own.scenes[name].choices) == (
            scene.text.strip(),
            scene.choices,
        )


def test_the_manuals_example_plays_and_its_tables_have_every_key():
    assert try_as_adventure(re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1].encode())
    models = [e for e in vars(script).values() if getattr(e, "__module__", "") == script.__name__]
    keys = {key for each in models for key in getattr(each, "model_fields", ())}
    assert len(keys) > 50
    assert [key for key in keys if f"`{key}`" not in MANUAL] == []


@pytest.mark.parametrize(
    ("added", "flaw"),
    [
        ('nxet = "gate"', "gate” | nxet | There is no such key. Did you mean “next”?"),
        ('next = "yrad"\n[scenes.yard]', "next | There is no scene “yrad”. Did you mean “yard”?"),
        (
            'next = "roof"\n[scenes.a]\ntitle = "Roof"\n[scenes.b]\ntitle = "Roof"',
            "no scene “roof”",
        ),
        ('npcs = [{ monster = "Leser Demon" }]', "Did you mean lesser-demon"),
        ('map = "playgrund"', "Did you mean “playground”?"),
        ('next = "gate"', "next | It leads round “gate” for ever"),
        (
            'npcs = [{ monster = "mini-demon", cuont = 2 }]',
            "npcs 1, cuont | There is no such key. Did you mean “count”?",
        ),
        (
            '[[scenes.gate.npcs]]\nmonster = "mini-demon"\nfight = true',
            "Move it up, before the first “npcs”",
        ),
        ('npcs = [{ monster = "mini-demon", count = 51 }]', "npcs 1, count | The most is 50."),
        ('npcs = [{ monster = "mini-demon", scaled = [51] }]', "51 NPCs of one kind"),
        (
            "fight = true\n" + '[[scenes.gate.npcs]]\nmonster = "mini-demon"\ncount = 46\n' * 2,
            "92 NPCs in its fight",
        ),
        (
            'npcs = [{ monster = "mini-demon", name = "..." }]',
            "npcs | A name needs at least one letter",
        ),
        ('npcs = [{ monster = "mimi-demon" }]', "Did you mean mini-demon"),
        (
            'map = "m"\nnpcs = [{ monster = "mini-demon", at = "A1" }]\n[maps.m]\nplan = "#@./#.!"',
            "A1 is inside a wall",
        ),
        ('map = "cellra"\n[maps.cellar]\nplan = "@.!"', "Did you mean “cellar”?"),
        ('handouts = [{ title = "Two\\nlines" }]', "must be on one line"),
        ("notes = 1979-05-27", "notes | It must be a text in quotes."),
        ('ending = "win"', "'victory' or 'defeat'"),
        (
            'rolls = [{ name = "Jump", ways = [{ label = "Hop" }] }]',
            "rolls 1, ways 1, roll | It is missing.",
        ),
        ('rolls = [{ name = "Jump", ways = "xyzzy" }]', "rolls | There is no"),
        ("fight = true", "fight | A fight needs a foe"),
        (f"{FOE}lasts = 2", "lasts | That is for a fight"),
        ("snap = true", "snap | That is for choices"),
        ('failure = "gate"', "failure | The scene has no roll or fight"),
        ('choices = [{ label = "Go", to = "gate", failure = "gate" }]', "no roll to fail"),
        ('choices = [{ label = "Go", to = "" }]', "“Go” leads to no scene"),
        (
            'next = "b"\nchoices = [{ label = "Go", to = "b" }]\n[scenes.b]\ntitle = "B"',
            "never be offered",
        ),
        ('[scenes.Gate]\ntitle = "Again"', "too like “gate”"),
        (
            'npcs = [{ monster = "imp" }]\n[monsters.imp]\nstats = "str 9"',
            "Monster “imp” |  | Strength, in dice, runs from 0 to 5",
        ),
        (
            "[monsters.imp]\nsheet = { attributes = {}, skin = 500 }",
            "Monster “imp” | sheet | In its sheet: Skin runs",
        ),
        (
            "[monsters.imp]\nsheet = { attributes = {}, skn = 5 }",
            "sheet, skn | There is no such key. Did you mean “skin”?",
        ),
        ('[monsters.mini-demon]\nstats = "str 1"', "one of the game's own"),
        (
            '[gear.Pea]\ntype = "grenade"\ndamage = [99, 6]\nradius = 1',
            "Gear “Pea” |  | The dice of Pea",
        ),
        ('[gear.Pea]\ntype = "armour"\ncovers = ["head"]', "Gear “Pea” | points | It is missing."),
        ('[gear.Pea]\ntype = "spell"', "Its “type” must be “firearm”"),
        ('[gear.M16]\ntype = "armour"\npoints = 1\ncovers = ["head"]', "is in the book"),
        ('map = "m"\n[maps.m]\nplan = "@.Q"', "Map “m” |  | “Q” at C1 has no name"),
        ('[maps.m]\nfloor = { width = 2, height = 2, foes_start = ["Z9"] }', "off its edge"),
        (
            '[maps.m]\nfloor = { width = 2, height = 2, picture = "p" }\n[pictures]\np = "AAAA"',
            "picture can't be read",
        ),
    ],
)
def test_a_fault_is_named_once(added, flaw):
    (found,) = flaws_of(SMALL + added)
    assert flaw in found


def test_every_fault_is_named_at_once_up_to_a_limit():
    text = 'titel = "x"\nstart = "z"\n[scenes.a]\ntitle = "A"\ntxt = ""\nnext = "c"\n'
    text += "[scenes.b]\ntitle = 1"
    assert [each[:2] for each in read(text).reading.flaws] == [
        ("The file", "title"),
        ("The file", "titel"),
        ("Scene “a”", "txt"),
        ("Scene “b”", "title"),
        ("Scene “a”", "next"),
        ("The file", "start"),
    ]
    told = faults(
        read(SMALL + "".join(f"[scenes.s{n}]\nkit = [{{}}]\n" for n in range(99))).reading.flaws
    ).text
    assert ("over 25 faults" in told, told.count("It is missing")) == (True, 25)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("format = 2\n" + SMALL, "from a newer Heropool"),
        ('game = "one-bullet"\n' + SMALL, "for the game “one-bullet”"),
        (SMALL + "notes = “Hush”", "line 8, .*curly quotes"),
        (SMALL + "notes\u00a0= 'Hush'", "line 8, .*no-break space"),
        (SMALL + "notes = Hush\n", "line 8, .*Put a text in quotes"),
        (f"\n```toml\n{SMALL}title = 'B'\n```", "line 10, .*given twice"),
        (SMALL + 'notes = """Hush', "never closed"),
        (SMALL + 'notes = "Say "hush" now"', "line 8, .*triple quotes"),
        (SMALL + "notes = 'It's late'", "line 8, .*triple quotes"),
        (SMALL + 'handouts = [{ title = "A", text = "Say "hi" now" }]', "line 8, .*triple quotes"),
        (SMALL + 'kit = ["A 12" ruler"]', "line 8, .*triple quotes"),
        (SMALL + 'handouts = [{ title = "A" text = "B" }]', "line 8, .*comma or bracket"),
        (SMALL + "notes = " + "[" * 5000, "nested over 32"),
        (SMALL + "lasts = " + "9" * 5000, "far too long"),
        (SMALL + "".join(f"[scenes.s{n}]\n" for n in range(200)), "201 under “scenes”"),
        ('{"heropool": "campaign"}', "/campaign import"),
        (b"%PDF-1.7", "not a text file"),
    ],
    ids=lambda each: each[-20:],
)
def test_what_cannot_be_read_on_is_refused_with_its_cause(text, why):
    with pytest.raises(Refusal, match=why):
        read(text)


@pytest.mark.parametrize(
    "data",
    [
        *(SMALL.encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        *(SMALL.replace("\n", each).encode() for each in ("\r\n", "\r")),
        f"```toml\n{SMALL}```\n".encode(),
    ],
    ids=range(7),
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    gate = read(data).reading.adventure.scenes["gate"]
    assert (gate.title, gate.text) == ("The café", "One “two”\nThree")


def test_a_picture_that_the_file_lacks_is_not_taken_from_the_campaign():
    found = read(SMALL + '[maps.m.floor]\nwidth = 2\nheight = 2\npicture = "of-a-note.webp"')
    assert found.reading.adventure.maps["m"].floor.picture == ""
    assert "floor is plain" in found.reading.remarks[0]


def test_what_is_replaced_keeps_its_place_its_links_and_its_being_known():
    top = Tabletop()
    take_in(top, LOST_PROPERTY)
    top.play(GM, RevealItem(name="Stapler"))
    assert read(LOST_PROPERTY, top).clashes.gear == []
    take_in(top, changed := LOST_PROPERTY.replace("clip = 50", "clip = 9"))
    assert read(LOST_PROPERTY, top).clashes[1:] == (
        ["clerk", "moth"],
        ["office", "corridor"],
        ["Stapler"],
    )
    assert top.table.get(Homebrew, "").hidden_items == []
    top.refuses(GM, ImportAdventure(adventure=read(changed).reading.adventure), "same name")
    found = take_in(top, 'title = "T"\n[scenes.HOME]\ntitle = "New"\n[scenes.lost]\ntitle = "L"')
    scenes = library.prepared(top.table).scenes
    assert list(scenes) == ["office", "door", "queue", "HOME", "detention", "lost"]
    assert (scenes["office"].next, found.reading.unreached) == ("HOME", ["lost"])
    take_in(top, 'title = "T"\n[scenes.queue]\ntitle = "With no map"')
    assert list(library.prepared(top.table).maps) == ["office"]


def test_a_campaign_has_room_for_only_so_many_scenes():
    put_on(top := Tabletop(), "".join(f'[s{n}]\ntitle = "S"\n' for n in range(200)))
    with pytest.raises(Refusal, match="201 scenes, and the most is 200"):
        read(SMALL, top)


def test_under_the_bot_no_fault_gives_away_what_was_prepared():
    take_in(top := Tabletop(), LOST_PROPERTY)
    fishing = (
        SMALL + 'next = "offic"\nnpcs = [{ monster = "clark" }]\n[monsters.x]\ngear = "stapel"'
    )
    assert re.findall("office|clerk|Stapler", str(flaws_of(fishing, top))) == [
        "Stapler",
        "clerk",
        "office",
    ]
    top.play(GM, HandToBot())
    assert not re.search("office|clerk|Stapler", str(flaws_of(fishing, top)))
    top.refuses(ANN, ImportAdventure(adventure=read(SMALL).reading.adventure), "Only the GM")


def test_a_spoiled_file_is_refused_or_can_be_played():
    verdicts = [try_as_adventure(spoiled(random.Random(n), LOST_PROPERTY)) for n in range(8)]
    assert set(verdicts) == {True, False}


def test_a_file_may_name_things_as_the_screens_show_them():
    found = read(
        """
        title = "Up"
        start = "the stairs"
        [scenes.Roof]
        map = "The Gym"
        npcs = [{ monster = "Lesser Demon" }, { monster = "dinner lady!" }]
        [scenes.s1]
        title = "The Stairs!"
        map = "boiler room"
        choices = [{ label = "Up", to = "roof", roll = "1d6", failure = "The stairs" }]
        awards = [{ reason = "Brave", after = "ROOF" }]
        [monsters.cook]
        name = "Dinner Lady"
        stats = "str 2"
        [maps.m1]
        name = "Boiler-room"
        plan = "@.!"
        """
    ).reading
    assert found.flaws == []
    roof, stairs = found.adventure.scenes.values()
    assert (found.adventure.first, roof.title) == ("s1", "Roof")
    assert (roof.map, stairs.map) == ("school-gym", "m1")
    assert [each.monster for each in roof.npcs] == ["lesser-demon", "cook"]
    assert [to for _, to in stairs.links()] == ["Roof", "s1"]
    assert stairs.awards[0].after == "Roof"


def test_a_scene_is_not_suggested_as_its_own_next():
    assert flaws_of(SMALL + 'next = "gaet"') == ["Scene “gate” | next | There is no scene “gaet”."]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_scene_in_an_exports_opening_comment_can_be_imported(game):
    put_on(top := Tabletop(game), '[a]\ntitle = "A"')
    example = re.search(r"# \[scenes.*?\n#\n", text := exported(top), re.S)[0]
    text += re.sub("(?m)^#", "", example) + "[scenes.yard]\n[scenes.cells]"
    take_in(top, text)
    gate = library.prepared(top.table).scenes["gate"]
    assert (gate.prize, gate.rolls[0].ways[0].roll) == (True, game.adventures.example_roll)


def test_an_import_points_out_the_earlier_scenes_that_it_cuts_off():
    top = Tabletop()
    put_on(top, '[Gate]\ntitle = "G"\nnext = "old"\n[old]\ntitle = "O"\n[kept]\ntitle = "K"')
    found = take_in(top, SMALL + 'next = "Kept"').reading
    assert (found.stranded, found.unreached) == (["old"], [])
    assert "You had “old” already" in str(imported(scene_for(top, GM), found).blocks)
