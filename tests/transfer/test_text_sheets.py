import codecs
from pathlib import Path

import pytest

from rules.core.transfer.text_sheets.reading import example_line
from rules.games import GAMES
from rules.heavy_ordnance.character.templates import HEROES
from rules.refusal import Refusal
from tests.support.tabletop import ANN, GM, Tabletop
from tests.support.transfer import offer, written_out

PRINTED = Path(__file__).with_name("printed-sheet.txt").read_text(encoding="utf-8")
BOOK = Path(__file__).parents[3] / "shared" / "rulebooks" / "heavy-ordnance.txt"
SNIFFLES = HEROES["sniffles"].sheet.model_copy(update={"gear": []})
LINES = "Name: Zoë “Zed” Müller\nRifle: 30\nAgility: 2d\nNotes: café € 5\n"


def read(given, game=GAMES["heavy-ordnance"], user=ANN):
    top = Tabletop(game)
    newcomer = offer(top, user, given).newcomer
    return newcomer.name, newcomer.as_character(top.table, user).sheet, newcomer.remarks


def test_the_printed_layout_is_read_and_each_assumption_is_named():
    name, sheet, remarks = read(PRINTED)
    assert (name, sheet) == ("Polly (Pips) Okafor", SNIFFLES)
    assert remarks == (
        "Line 1: Method has Conformist and Rebel with neither struck out, so I took Conformist.",
        "Line 15: Going by their columns, I took the abilities as "
        "Alchemy +2d, Sneezing -1d, Short Sighted -1d and Wedgie -1d.",
    )


@pytest.mark.skipif(not BOOK.exists(), reason="needs the rulebook's text")
def test_the_books_own_sniffles_is_read():
    text = BOOK.read_text(encoding="utf-8")
    start = text.index("Name: Jeff")
    name, sheet, remarks = read(text[start : text.index("\n", text.index("Wedgie_", start))])
    assert (name, sheet) == ("Jeff (Sniffles) Smith", SNIFFLES)
    assert len(remarks) == 4
    assert not [each for each in remarks if "Left out" in each]


@pytest.mark.parametrize(
    "change",
    [str.upper, str.lower, lambda t: t.replace(" ", "\xa0 "), lambda t: t.replace("_ ", "_\t")],
)
def test_case_and_spacing_leave_the_printed_figures_alone(change):
    sheet = read(change(PRINTED))[1]
    assert (sheet.attributes, sheet.skills) == (SNIFFLES.attributes, SNIFFLES.skills)
    assert (sheet.nature, list(sheet.abilities.values())) == (SNIFFLES.nature, [2, -1, -1, -1])


def test_printed_rows_say_what_they_could_not_use():
    _, sheet, remarks = read(
        "40_ Rifle 3d_ 20_ Juggling ___ ___ Pistol 2d_ 30_ Linguistics* ___\n"
        "Sub-Skills French____ 20_ ________ ___ Snores___ 1d_"
    )
    assert sheet.skills == {"Rifle": 40, "Pistol": 30, "Linguistics": 30}
    assert (sheet.sub_skills, sheet.abilities) == ({"Linguistics": {"French": 20}}, {"Snores": -1})
    assert "Line 1: Rifle has 40 pips, which give 2d and not 3d" in remarks[0]
    assert "Line 1: Left out “20 Juggling”" in remarks[1]


@pytest.mark.parametrize(
    "data",
    [
        LINES.replace("\n", "\r\n").encode("cp1252"),
        LINES.replace("\n", "\r").encode("utf-8-sig"),
        LINES.replace("\n", "\n\n \n").encode("utf-16"),
        codecs.BOM_UTF16_BE + LINES.encode("utf-16-be"),
        LINES.encode("utf-16-le"),
        LINES.replace(": ", "\t").encode(),
        LINES.replace(": ", " = ").replace("Rifle", "- **RIFLE**").encode(),
        LINES.replace(": ", ";").encode(),
        LINES.replace("Rifle:", "rifle"),
        f"```text\n{LINES}```",
        LINES.replace(": ", ",,").replace("\n", ",\n"),
        LINES.replace(": ", ":\t").replace("30", "30.0"),
        "".join(f"| {line.replace(':', ' |')} |\n|---|---|\n" for line in LINES.splitlines()),
        "".join(f'"{line}"\n' for line in LINES.splitlines()).replace(": ", '","'),
    ],
    ids=range(14),
)
def test_lines_are_read_however_they_were_saved(data):
    name, sheet, remarks = read(data)
    assert (name, sheet.notes, remarks) == ("Zoë “Zed” Müller", "café € 5", ())
    assert (sheet.skills, sheet.attributes) == ({"Rifle": 30}, {"Agility": 30})


def test_every_line_that_is_left_out_or_guessed_at_is_named():
    lines = ["MY KID", "", "Rifle: 30", "Rifel: 10", "Rifle: 60", "Pistol: 999", "Chem: 10"]
    name, sheet, remarks = read("\n".join([*lines, "Skin: 5", "Gear: M16, Banana"]))
    assert (name, sheet.skills, sheet.skin) == ("", {"Chemistry": 10, "Rifle": 30}, 0)
    expected = {1: "MY KID", 4: "mean Rifle", 5: "line 3", 6: "0 to 150", 7: "mean Chemistry"}
    expected |= {8: "for NPCs", 9: "Banana"}
    for remark, (number, words) in zip(remarks, expected.items(), strict=True):
        assert remark.startswith(f"Line {number}: ")
        assert words in remark


def test_a_spreadsheets_cells_are_never_misread_in_silence():
    _, sheet, remarks = read('Money,"$1,250.00"\nGear,M16,knife\nAge,1.000\nNotes,"1,250"\nRifle,')
    assert (sheet.money, sheet.age, sheet.notes, len(sheet.gear)) == (1250, None, "1,250", 2)
    assert remarks[0] == "Line 2: Took 2 cells as one value, “M16, knife”."
    assert [each[:21] for each in remarks[1:]] == ["Line 3: Left out Age."]
    name, _, remarks = read("Name,Robin,checked\nRifle,30")
    assert (name, remarks) == ("Robin", ("Line 1: Left out “checked”, which is beside “Name”.",))


def test_the_order_of_lines_does_not_matter():
    lines = ["Sub-skills: French 20", "Dexterity: 60", "Drive: 10", "Drive: Militant", "IQ: 40"]
    lines += ["Skills: linguistics 30, dodge 2d", "Agility: 60", "Gear: M16, knife"]
    _, sheet, remarks = read("\n".join(lines))
    assert (sheet, remarks) == (read("\n".join(reversed(lines)))[1], ())
    assert (sheet.pips("Dexterity"), sheet.pips("Drive"), sheet.pips("Dodge/Dive")) == (60, 10, 30)
    assert (sheet.nature, sheet.sub_skills) == (
        {"Drive": "Militant"},
        {"Linguistics": {"French": 20}},
    )
    assert [each.name for each in sheet.gear] == ["M16", "Dagger"]


@pytest.mark.parametrize(
    ("given", "because"),
    [
        (b"", "no sheet"),
        (b"Name: Robin\nhello", "Line 2"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"%PDF-1.7\nRifle: 30", "not a text file"),
        (b"Rifle: 30\n" * 301, "300 lines"),
        (b"\nRifle: " + b"3" * 2000, "Line 2 is over 2,000"),
        (b" " * (256 * 1024 + 1), "256 KB"),
    ],
    ids=range(7),
)
def test_what_is_no_sheet_is_refused(given, because):
    with pytest.raises(Refusal, match=because):
        read(given)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_reads_its_own_example(game):
    name, _, remarks = read(f"name: Robin\n{example_line(Tabletop(game).table)}", game)
    assert (name, remarks) == ("Robin", ())


@pytest.mark.parametrize("key", [key for key in GAMES if key not in ("heavy-ordnance", "freeform")])
def test_every_listed_field_of_a_ready_character_can_be_read_back(key):
    game = GAMES[key]
    fields = game.sheets.fields(Tabletop(game).table).values()
    assert fields
    for hero in game.sheets.heroes.values():
        _, sheet, remarks = read(written_out(game, hero.sheet), game, GM)
        assert remarks == ()
        assert [each.read(sheet) for each in fields] == [each.read(hero.sheet) for each in fields]


def test_a_player_cannot_set_what_only_the_gm_may():
    text, game = "Muscle: 4\nKarma: 50", GAMES["battleforce"]
    _, sheet, remarks = read(text, game)
    assert (sheet.muscle, sheet.karma) == (4, 0)
    assert remarks == ("Line 2: Left out Karma. Only the GM can change Karma. Ask them.",)
    assert read(text, game, GM)[1].karma == 50
