"""Sheets in the shapes that people post and save."""

import subprocess
import sys
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from bot.ui.jobs.transfer import _pages
from rules.core.play import Actor
from rules.core.table import Table
from rules.core.transfer.characters import PickImport, SaveImport, read_characters
from rules.core.transfer.sheets import blank_sheet
from rules.games import GAMES
from rules.refusal import Refusal
from tests.support.spreadsheets import saved, workbook, xlsx
from tests.support.tabletop import ANN, CHANNEL, GM, Tabletop
from tests.support.transfer import offer

HO, HW, OB, CR, BF = "heavy-ordnance", "hero-world", "one-bullet", "chain-reaction", "battleforce"
# Two numbers of each game. Neither starts at 3 or at 5.
NUMBERS = {
    HO: ("Dexterity", "Rifle"),
    HW: ("Strength", "Hit Points"),
    OB: ("Might", "Most Power"),
    CR: ("Rep", "Ammo"),
    BF: ("Muscle", "Agility"),
}


def read_all(key, given, user=ANN):
    """For each character, what differs from a blank sheet, and the remarks."""
    table = Table(Tabletop(GAMES[key]).state)
    fields, blank, found = table.game.sheets.fields(table).values(), blank_sheet(table), []
    for each in read_characters(table, Actor(user, CHANNEL), _pages(given)):
        sheet = each.as_character(table, user).sheet
        values = {f.title: f.read(sheet) for f in fields if f.read(sheet) != f.read(blank)}
        found.append(({"Name": each.name} | values if each.name else values, each.remarks))
    return found


def read(key, given, user=ANN):
    (only,) = read_all(key, given, user)
    return only


def assert_remarks(remarks, words):
    assert len(remarks) == len(words), remarks
    for remark, word in zip(remarks, words, strict=True):
        assert word in remark


LAYOUTS = [
    "Name: Robin\n{a}: +3\n{b}: +5",
    "__Name:__ Robin\n__{a}:__ 3\n__{b}__ 5",
    "*Name:* Robin\n_{a}_: 3\n***{b}:*** *5*",
    "[b]Name:[/b] Robin\n[color=red][B]{a}[/B][/color]: 3\n[list][*]{b}: 5[/list]",
    "> **Character Name:** Robin\n> 💪 {a}: `3`\n> 2. {b}: ||5||",
    "Name - Robin\n{a} – 3\n{b}.....5",
    "Name,{a},{b}\nRobin,3,5",
    "{b};{a};Name\r\n\r\n5;3.0;Robin\r\n;;",
    "Name\t{a}\t{b}\nRobin\t3\t5",
    '"Name","{a}","{b}"\n"Robin","3","5"',
    "| Name | **{a}** | {b} |\n|:--|--:|---|\n| Robin | 3 | 5 |",
    "Name: Robin\n\n{a} | {b}\n--- | ---\n3 | 5",
    "[table]\n[tr][th]Name[/th][th]{a}[/th][th]{b}[/th][/tr]\n[tr][td]Robin[/td][td]3[/td][td]5[/td][/tr]",
    "Name    {a}    {b}\nRobin   3   5",
    "Field,Value\nName,Robin\n{a},3\n{b},5",
    "Value,Field\nRobin,Name\n3,{a}\n5,{b}",
    "Name,Robin\n{a},3,{b},5",
    "Name: Robin\n{a} 3, {b} 5",
    "Name: Robin\n{a} 3 {b} 5",
    "Name: Robin {a}: 3 {b}: 5",
    "Name: Robin, {a}=3; {b} 5",
    "Name: Robin | {a}: 3 | {b}: 5",
    "Name: Robin\nStats: {a} 3 / {b} 5",
    "Name: Robin\n3 {a}, 5 {b}",
    "Name: Robin\n{a} (3) {b} (5)",
    "Name\nRobin\n{a}\n3\n{b}:\n5",
    "## Name\n\nRobin\n\n## Stats\n**{a}**\n3\n\n**{b}**\n\n5",
    "Name: Robin,,\n{a}: 3,,\n{b}: 5,,",
]


@pytest.mark.parametrize("key", NUMBERS)
def test_every_layout_is_read_in_every_game(key):
    a, b = NUMBERS[key]
    across = xlsx(Sheet=[[], [None, "Name", a, b], [None, "Robin", 3, 5.0]])
    down = xlsx(One=[["Name", "Robin"], [a, 3]], Two=[[b, "5"]])
    wanted = {"Name": "Robin", a: "3", b: "5"}, ()
    every = [*(each.format(a=a, b=b) for each in LAYOUTS), across, down]
    assert [(each, got) for each in every if (got := read_all(key, each)) != [wanted]] == []


SEVERAL = [
    "Name,Robin,Kit\n{a},3,\n{b},,5",
    "Stat,Robin,Kit\n{a},3,\n{b},,5",
    "| | Robin | Kit |\n|-|-|-|\n| {a} | 3 | |\n| {b} | | 5 |",
    "Name,{a},{b}\nRobin,3,\nKit,,5",
    "Name,{a}\nRobin,3\n\nName,{b}\nKit,5",
    "Name: Robin\n{a}: 3\nName: Kit\n{b}: 5",
    "Name,Robin\n{a},3\n\nName,Kit\n{b},5",
    "{a}: 3\nName: Robin\n\n{b}: 5\nName: Kit",
    "Name: Robin, {a} 3\nName: Kit, {b} 5",
]


@pytest.mark.parametrize("key", NUMBERS)
def test_several_characters_are_never_merged(key):
    a, b = NUMBERS[key]
    tabs = xlsx(One=[["Name", "Robin"], [a, 3]], Two=[["Name", "Kit"], [b, 5]])
    wanted = [({"Name": "Robin", a: "3"}, ()), ({"Name": "Kit", b: "5"}, ())]
    every = [*(each.format(a=a, b=b) for each in SEVERAL), tabs]
    assert [(each, got) for each in every if (got := read_all(key, each)) != wanted] == []


def test_sheets_with_no_names_are_told_apart_by_their_fields_coming_again():
    found = read_all(BF, "Muscle 3\nAgility 2\nMuscle 4\nAgility 1\nPsyche 6")
    assert [values for values, _ in found] == [
        {"Muscle": "3", "Agility": "2"},
        {"Muscle": "4", "Agility": "1", "Psyche": "6"},
    ]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name,Robin,Kit\nRifle,,60", ["Robin", "Kit"]),
        ("Name,Kit,Will,Max\nStr,30,60,10", ["Kit", "Will", "Max"]),
        ("Name,Dex,Str\nWill,30,60\nKit,1,2", ["Will", "Kit"]),
    ],
)
def test_people_are_found_though_they_have_no_values_or_the_name_of_a_field(text, names):
    assert [values["Name"] for values, _ in read_all(HO, text)] == names


def test_each_remark_goes_with_its_own_character():
    (_, first), (_, second) = read_all(OB, "Name: Jo\nLuck 1\n\nNumber two\nName: Bo\nMight 3")
    assert_remarks(first, ["“Luck”"])
    assert_remarks(second, ["“Number two”"])
    (_, first), (_, second) = read_all(OB, "Name,Jo,Bo\nMight,3,4\nAgility: 1")
    assert first == ()
    assert_remarks(second, ["below the table"])


def test_nobody_is_saved_until_one_is_picked():
    top = Tabletop(GAMES[HO])
    waiting = offer(top, ANN, "Name,Robin,Kit\nDexterity,45,\nRifle,,60")
    with pytest.raises(Refusal, match="Pick one first"):
        top.play(ANN, SaveImport(id=waiting.id))
    for index in (-1, 2):
        with pytest.raises(Refusal, match="no such character"):
            top.play(ANN, PickImport(id=waiting.id, index=index))
    top.play(ANN, PickImport(id=waiting.id, index=1))
    top.play(ANN, SaveImport(id=waiting.id))
    (kit,) = top.table.characters
    assert (kit.name, kit.sheet.attributes, kit.sheet.skills) == ("Kit", {}, {"Rifle": 60})


RIFLE = {"Rifle": "30"}
ARMED = {"Gear": "M16, Dagger"}
EAGLE = "10mm armour-piercing Eagle +1 (Agility Pistols)"
# The game, the text, what it sets, and a word of each remark.
CASES = [
    (OB, "Might: +2\nWisdom: +1", {"Wisdom": "1"}),
    (OB, "Might: -1\nAgility: 3", {"Agility": "3"}, "Left out Might"),
    (HW, "Strength: −2\nSpeed +12", {"Speed": "12"}, "below 0"),
    (OB, "Traits: -Quick, +Sneaky", {"Traits": "Quick +1, Sneaky +1"}),
    (OB, "Might: ~~4~~ 3", {"Might": "3"}, "struck out"),
    (HO, "Name: R2_D2 *the* Bold\nRifle: 30", {"Name": "R2_D2 the Bold"} | RIFLE),
    (HO, "Name,Will\nRifle,30", {"Name": "Will"} | RIFLE),
    (HO, "Name,Rifle\nWill,30", {"Name": "Will"} | RIFLE),
    (HO, "Name\nKit\nRifle\n30", {"Name": "Kit"} | RIFLE),
    (HO, "Name:\nPlayer: Bo\nRifle: 30", RIFLE, "“Player”"),
    (HO, "Name: Jo Player Name: Bo\nRifle: 30", {"Name": "Jo"} | RIFLE, "“Player Name”"),
    (HO, "Name,Class,Rifle\nJo,Scout,30,9", {"Name": "Jo"} | RIFLE, "“Class”", "“9”"),
    (HO, "Name,Jo,mine\nRifle,30,good", {"Name": "Jo"} | RIFLE, "“mine”", "“good”"),
    (HO, "Skill,Pips,Dice\nRifle,30,2d", RIFLE, "“2d”"),
    (HO, "Rifle,30\nPistol,,20 next year", RIFLE, "“20 next year”"),
    (OB, "Might,3,ok\nTraits,Quick,ask", {"Might": "3", "Traits": "Quick +1"}, "“ok”", "“ask”"),
    (OB, "Stat,Notes,Value\nMight,big,3", {"Might": "3"}, "“big”"),
    (OB, "Might: 3 Luck: 9 Agility: 1", {"Might": "3", "Agility": "1"}, "“Luck”"),
    (OB, "Might 3 Fire Power 1", {"Might": "3"}, "“Fire Power”"),
    (CR, "Name: Jo Rep 5", {"Name": "Jo", "Rep": "5"}, "no part of Name"),
    (OB, "Notes: owes 5, Might: 3", {"Notes": "owes 5, Might: 3"}, "rest of the line"),
    (OB, "Notes:\nShy.\nKind.\n\nMight 3", {"Notes": "Shy. Kind.", "Might": "3"}),
    (BF, "Skills: Axes 2, Muscle 3", {"Skills": "Axes 2", "Muscle": "3"}, "no part of Skills"),
    (
        BF,
        "Skills\n- Axes: +2\n- Dodging 1\nMuscle 3",
        {"Skills": "Axes 2, Dodging 1", "Muscle": "3"},
    ),
    (BF, "Skills,\nAxes,2\nDodging,1", {"Skills": "Axes 2, Dodging 1"}, "as part of Skills"),
    (HO, "Equipment: M16, knife", ARMED),
    (HO, "Weapons: M16 and knife", ARMED),
    (HO, "Gear:\n- M16\n- knife\nRifle: 30", ARMED | RIFLE),
    (HO, "## Inventory\n\n1. M16\n2. knife\n\nThe end of it", ARMED, "“The end of it”"),
    (HO, "[b]Weapons[/b]\n[list]\n[*]M16\n[*]knife\n[/list]", ARMED),
    (HO, 'Rifle,30\nGear,"M16\nknife"', ARMED | RIFLE),
    (HO, "Gear,M16\n,knife\nRifle,30", ARMED | RIFLE),
    (HO, "Name,Gear\nJo,M16\n,knife", {"Name": "Jo"} | ARMED),
    (HO, "Equipment: M16, rope", {"Gear": "M16", "Notes": "rope"}, "Put “rope” in Notes"),
    (OB, "Weapons: shotgun\nArmor: kevlar vest", {"Gear": "Shotgun, Kevlar vest"}),
    (
        BF,
        "Gear: Eagle, boiled leather",
        {"Weapons": EAGLE, "Armour": "Boiled leather raider armour 4"},
    ),
    (
        CR,
        "Equipment:\n• BA knife\n• modern light armour",
        {"Weapons": "BA knife", "Armour": "modern light armour"},
    ),
    (HW, "Speed 12\nEquipment: Katana", {"Speed": "12"}, "Only the GM"),
    (HO, "Dex: 29 (1d) Rifle: 2d (30)", {"Dexterity": "29"} | RIFLE),
    (HO, "Str: 30 (1d)", {"Strength": "30", "Endurance": "15"}, "give 2d and not 1d"),
    (HO, "Skills: rifle 30 (2d), juggling 20", RIFLE, "“juggling”"),
    (HO, "Rifle: 30 (from Dad)", RIFLE, "“from Dad”"),
    (
        OB,
        "Life: 4/6\nPower 1 / 2",
        {"Life": "4", "Most Life": "6", "Power": "1", "Most Power": "2"},
    ),
    (OB, "Max Life: 7\nCurrent Life: 2", {"Life": "2", "Most Life": "7"}),
    (HW, "HP: 8/12", {"Hit Points": "12"}, "as 12"),
    (BF, "Health 8/12", {"Health": "12"}, "as 12"),
    (CR, "Ammo: 8/12", {"Ammo": "8"}, "as 8"),
    (OB, "Life: 7", {"Life": "7", "Most Life": "7"}, "as Most Life too"),
    (OB, "Traits:\nQuick\nBackground\nLeeds", {"Traits": "Quick +1"}, "“Background”", "“Leeds”"),
    (OB, "# Kit\nMight: \x1b[32m3\x1b[0m", {"Might": "3"}, "“Kit”"),
    (HW, "Powers:\n- Speed +3", {"Speed": "3"}, "no part of Powers"),
    (HO, "Gear: M16 (old, loud), knife", ARMED, "“old, loud”"),
    (HO, "Money: 1 250", {"Money": "1250"}),
    (HO, "Drive: Militant Drive: 10", {"Drive (outlook)": "Militant", "Drive": "10"}),
    (OB, "Might: 3-5\nWisdom: 2d6\nAgility 3", {"Agility": "3"}, "Might", "Wisdom"),
]


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_what_is_set_and_what_is_remarked_on(case):
    key, text, wanted, *words = case
    values, remarks = read(key, text)
    assert values == wanted
    assert_remarks(remarks, words)


def test_a_number_that_can_be_negative_is():
    assert read(BF, "Karma: -3\nEpic Points: 2/4", GM) == (
        {"Karma": "-3", "Epic Points": "2", "Most Epic Points": "4"},
        (),
    )


def test_a_spreadsheet_says_where_it_left_something_out():
    book = workbook(Jo=[["Might", 3], [], ["Life", date(2026, 4, 6)]], Old=[["Might", 1]])
    book["Old"].sheet_state = "hidden"
    values, remarks = read(OB, saved(book))
    assert values == {"Might": "3"}
    assert_remarks(remarks, ["Row 3 of “Jo”: Left out Life", "“Old”: Left out this whole tab"])


def zipped(files):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_formula_gives_the_value_that_was_saved_with_it():
    archive = ZipFile(BytesIO(xlsx(Jo=[["Might", "=1+2"]])))
    files = {name: archive.read(name) for name in archive.namelist()}
    tab = "xl/worksheets/sheet1.xml"
    files[tab] = files[tab].replace(b"<v />", b"<v>4</v>").replace(b"<v></v>", b"<v>4</v>")
    assert read(OB, zipped(files)) == ({"Might": "4"}, ())


def with_cells(*names):
    book = workbook(Jo=[["Might", 3]])
    for name in names:
        book["Jo"][name] = 1
    return saved(book)


@pytest.mark.parametrize(
    ("make", "because"),
    [
        (lambda: with_cells("XFD1048576"), "over 2,000 rows"),
        (lambda: with_cells(*(f"XFD{row}" for row in range(1, 9))), "over 100,000 cells"),
        (lambda: xlsx(Jo=[["x" * 30_000] * 9]), "too much text"),
        (lambda: xlsx(**{f"Tab{n}": [] for n in range(26)}), "over 25 tabs"),
        (lambda: zipped({"xl/workbook.xml": b" " * 5_000_000}), "unpacks to over 4 MB"),
        (lambda: zipped({"content.xml": "<a/>"}), "as .xlsx or .csv"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "as .xlsx or .csv"),
        (lambda: with_cells()[:-99], "as .xlsx or .csv"),
        (lambda: "Name,Might\n" + "".join(f"Jo {n},3\n" for n in range(26)), "over 25 characters"),
        (lambda: "Name,Might,Gear,Notes", "no sheet"),
        (lambda: "Traits: " + "a, " * 61, "over 60 things"),
        (lambda: ("Might 3, " * 99 + "\n") * 21, "over 2,000 values"),
    ],
    ids=range(12),
)
def test_what_is_past_a_limit_is_refused(make, because):
    with pytest.raises(Refusal, match=because):
        read(OB, make())


def test_the_bots_own_process_does_not_import_the_spreadsheet_library():
    code = "import sys, cogs.transfer; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
