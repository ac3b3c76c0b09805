"""Defining a sheet, writing on it, and changing the definition under it."""

import json
import re

import pytest

from bot.ui.games.freeform.sheet import sheet_lines
from rules.core.characters.builder import FillIn, FinishSheet, StartDraft, building
from rules.core.characters.moves import EditCharacter, RetireCharacter, UseCharacter
from rules.core.characters.npcs import AddNpcs, CreateNpcs
from rules.core.combat.moves import Damage
from rules.freeform.definition import MOST_FIELDS, definition_of
from rules.freeform.fighting import health
from rules.freeform.writing.files import read_ruleset
from rules.freeform.writing.moves import AdoptPreset, ImportRules, RemoveRule, SaveField, SaveFight
from rules.refusal import Refusal
from tests.support.own_game import SAMPLE, OwnGame
from tests.support.tabletop import ANN, BEN, GM
from tests.support.transfer import bring_in, character_export, offer


@pytest.fixture
def top():
    return OwnGame(SAMPLE)


@pytest.mark.parametrize(
    ("start", "formula", "kind", "shown"),
    [
        ("", "", "number", "0"),
        ("+2", "", "number", "2"),
        ("−1", "", "number", "-1"),
        ("2d6+1", "", "dice", "2d6+1"),
        ("10/10", "", "track", "10/10"),
        ("3 of 5", "", "track", "3/5"),
        ("0/5", "", "track", "0/5"),
        ("text", "", "text", ""),
        ("a stranger", "", "text", "a stranger"),
        ("“6 feet”", "", "text", "6 feet"),
        ("", "=ceil(Guard/2) * min(Cool, 3)", "derived", "4"),
        ("", "Weapon + Cool", "derived", "d6 + 1"),
        ("full", "2 * Guard", "track", "14/14"),
        ("empty", "max HP", "track", "0/9"),
    ],
)
def test_the_start_says_what_kind_it_is(top, start, formula, kind, shown):
    top.field("New", start, formula)
    assert (definition_of(top.table).fields[-1].kind, top.shows("New")) == (kind, shown)


@pytest.mark.parametrize(
    ("name", "start", "formula", "because"),
    [
        ("Cool", "", "Guard - 1", "circle: Cool needs Guard needs Cool"),
        ("New", "", "New + 1", "circle: New needs New"),
        ("New", "", "Col + 1", "Did you mean “Cool”"),
        ("New", "", "Coo", "neither dice nor a field"),
        ("New", "", "Cool Guard", "must be one sum"),
        ("New", "", "__import__('os')", "neither dice nor a field"),
        ("New", "", "Look + 1", "holds text"),
        ("New", "", "Cool > 1", "comparison"),
        ("New", "", "999999 * Guard", "go up to"),
        ("New", "", "+".join(["Cool"] * 13), "12 names at most"),
        ("New", "full", "Weapon", "no dice in it"),
        ("New", "3", "Cool", "leave out start"),
        ("New", "10 + Cool", "", "give it as the formula"),
        ("New", "Cool", "", "give it as the formula"),
        ("New", "1.5", "", "can't read"),
        ("New", "12/10", "", "can't read"),
        ("Cool", "text", "", "That would break Guard"),
        ("Cool", "", "", "a field already"),
        ("d6", "", "", "read as dice"),
        ("Try", "", "", "already means"),
        ("a-b", "", "", "can't be a name"),
        ("Name", "", "", "can't be used"),
    ],
)
def test_a_field_that_would_not_work_is_refused(top, name, start, formula, because):
    top.refuses(GM, SaveField(name=name, start=start, formula=formula), because)


def test_only_the_gm_writes_rules_and_they_have_a_limit():
    top = OwnGame("[fields]\n" + "\n".join(f"F{n} = 1" for n in range(MOST_FIELDS)))
    top.refuses(ANN, SaveField(name="Cool"), "Only the GM")
    top.refuses(GM, SaveField(name="Cool"), "room for 60")


def test_formulas_that_double_at_every_step_stay_small():
    top = OwnGame('[fields]\nF0 = "d6"')
    for n in range(1, 6):
        top.field(f"F{n}", formula=f"F{n - 1}+F{n - 1}")
    top.refuses(GM, SaveField(name="F6", formula="F5+F5"), "200 characters at most")


def test_editing(top):
    for field, typed, shown in [
        *(("cool", "+2", "3"), ("cool", "-1", "-1"), ("cool", "-=2", "-3"), ("cool", "2", "2")),
        *(("hp", "-3", "7/10"), ("hp", "+9", "10/10"), ("hp", "4/10", "4/10")),
        *(("stress", "+2", "2/5"), ("stress", "3/7", "3/7"), ("weapon", "2d4", "2d4")),
    ]:
        top.edit(by=ANN, **{field: typed})
        assert top.shows(field) == shown
    # Six points of damage stay six as the maximum moves.
    top.edit(cool=4)
    assert (top.shows("guard"), top.shows("hp")) == ("10", "6/12")
    for field, typed, because in [
        ("guard", "20", "Only the GM"),
        ("hp", "4/20", "By its formula"),
        ("stress", "9", "goes up to 7"),
        ("weapon", "sword", "holds dice"),
    ]:
        top.refuses(ANN, EditCharacter(field=field, value=typed), because)
    top.edit(guard=20)
    assert top.shows("guard") == "20"
    top.edit(guard="none")
    assert top.shows("guard") == "10"


def test_a_formula_that_fails_on_one_sheet_spoils_nothing_else(top):
    top.field("Share", formula="12 / Cool")
    top.edit(cool=0)
    assert (top.shows("share"), top.shows("guard")) == ("?", "6")


def test_a_formula_follows_a_track(top):
    top.field("Nerve", formula="hit_points - STRESS")
    assert top.shows("nerve") == "9"
    top.edit(hp=-2, stress=3)
    assert top.shows("nerve") == "4"


def test_a_new_start_is_for_new_sheets(top):
    top.field("Luck", "2")
    top.create(BEN, "Old", "blank")
    top.play(BEN, RetireCharacter())
    top.field("Luck", "5")
    top.create(BEN, "New", "blank")
    top.play(BEN, UseCharacter(character="Old"))
    assert [top.shows("luck", each) for each in ("Ann", "Old", "New")] == ["2", "2", "5"]


def test_a_value_outlasts_its_field_and_every_change_of_kind(top):
    top.field("Motto", "text")
    top.edit(motto="Never twice")
    for change in (
        SaveField(name="Motto", start="3"),
        SaveField(name="Motto", formula="Cool"),
        SaveField(name="Motto", start="0/4"),
        RemoveRule(part="fields", name="Motto"),
        AdoptPreset(preset="pool", replaces=True),
    ):
        top.play(GM, change)
        assert "Motto Never twice" in sheet_lines(top.table, top.sheet("Ann"))
    top.field("MOTTO", "text")
    assert top.shows("motto") == "Never twice"


def test_a_field_that_a_file_renamed_takes_up_the_value_once_it_has_the_old_name(top):
    top.edit(cool=3)
    top.play(GM, ImportRules(ruleset=read_ruleset(SAMPLE.replace("Cool", "Nerve")), replaces=True))
    assert "No longer on it: Cool" in top.said
    top.field("Nerve", "1", was="nerve", also="Cool")
    assert top.shows("nerve") == "3"


def test_a_renamed_field_keeps_its_values_and_its_formulas(top):
    top.edit(cool=3)
    top.field("Nerve", "1", was="cool", also="")
    assert (top.shows("nerve"), top.shows("guard"), top.total("1d6+nerve", 1)) == ("3", "9", 4)
    top.refuses(GM, RemoveRule(part="fields", name="Nerve"), "That would break Guard")


def test_a_number_and_a_track_turn_into_each_other(top):
    top.field("Harm", "0")
    top.edit(harm=2)
    for start, shown in (("0/5", "2/5"), ("0", "2"), ("10/10", "2/10")):
        top.field("Harm", start)
        assert top.shows("harm") == shown


def test_dice_that_are_divided_are_not_taken_for_a_track_when_their_formula_goes(top):
    top.field("Graze", formula="Weapon/2")
    top.field("Graze", "7")
    assert top.shows("graze") == "7"


def test_a_track_keeps_each_maximum_when_its_formula_comes_or_goes(top):
    top.play(GM, CreateNpcs(name="Ogre", stats="hp 12/24"))
    top.field("HP", "5/5")
    top.create(BEN, "Ben", "blank")
    assert [top.shows("hp", e) for e in ("Ann", "Ogre", "Ben")] == ["9/9", "12/24", "5/5"]
    top.field("HP", formula="6 + Cool")
    assert [top.shows("hp", e) for e in ("Ann", "Ogre", "Ben")] == ["9/9", "12/24", "7/7"]


def test_a_removed_track_is_listed_and_counted_damage_moves_onto_a_new_one():
    top = OwnGame('[fields]\nHP = "10/10"\nStress = "0/5"')
    top.edit(stress=3)
    top.play(GM, Damage(who="Ann", amount=7))
    top.play(GM, RemoveRule(part="fields", name="Stress"))
    top.play(GM, SaveFight(track="HP"))
    assert top.shows("hp") == "3/10"
    assert "Stress 3 used of 5" in sheet_lines(top.table, top.sheet("Ann"))


def test_a_rename_reaches_ready_heroes_and_saved_templates():
    top = OwnGame()
    top.play(GM, AdoptPreset(preset="bands"))
    top.field("Keen", was="sharp", also="")
    top.field("Keen", was="keen", also="")
    top.create(BEN, "Ben", "snoop")
    top.play(GM, AddNpcs(template="boss", name="Boss"))
    assert [top.shows("keen", each) for each in ("Ben", "Boss")] == ["2", "1"]


def test_a_track_whose_formula_fails_downs_nobody_and_keeps_its_damage(top):
    top.field("HP", formula="20 / Cool")
    top.edit(hp=-5, cool=0)
    assert (top.shows("hp"), health.is_down(top.table, top.character("Ann"))) == ("?", False)
    top.edit(cool=2)
    assert top.shows("hp") == "5/10"


def test_a_minus_that_could_mean_either_is_asked_about(top):
    top.field("Gold, Fame", "50")
    top.refuses(ANN, EditCharacter(field="gold", value="-5"), "Type -=5 .* or =-5")
    top.edit(gold="-=5", fame="=-5", look="Tall")
    top.edit(look="+thin", hp="21/21")
    shown = [top.shows(each) for each in ("gold", "fame", "look", "hp")]
    assert shown == ["45", "-5", "Tall, thin", "21/21"]


def test_a_stat_block_keeps_its_slashes_and_a_texts_commas(top):
    stats = "hit points 80/120, weapon: max(1d6,2)/2, look: tall, thin, 5/5\ncoo -1"
    top.play(GM, CreateNpcs(name="Imp", stats=stats))
    shown = [top.shows(each, "Imp") for each in ("hp", "weapon", "look", "cool")]
    assert shown == ["80/120", "max(1d6,2)/2", "tall, thin, 5/5", "-1"]


@pytest.mark.parametrize("look", ["5/5", "+1"])
def test_an_import_leaves_text_as_it_is(top, look):
    bring_in(top, BEN, f"Name: Robin\nLook: {look}")
    assert top.shows("look", "Robin") == look


def test_a_number_that_damage_comes_off_becomes_a_track():
    top = OwnGame("[fields]\nLife = 10")
    top.edit(life=14)
    top.play(GM, SaveFight(track="life"))
    assert top.shows("life") == "14/14"


def test_a_stat_block_sets_even_what_has_a_formula(top):
    top.play(GM, CreateNpcs(name="Imp", stats="hp 4, cool +2, guard 12, stress 1/3", gear="a fork"))
    shown = [top.shows(each, "Imp") for each in ("hp", "cool", "guard", "stress", "notes")]
    assert shown == ["4/4", "2", "12", "1/3", "a fork"]


def test_the_builder_is_made_from_the_fields(top):
    for name in ("A", "B"):
        top.field(name, "8/8")
    top.play(BEN, StartDraft(name="Ben"))
    pages = building(top.table, BEN).pages.values()
    titles = [[each.title for each in page.blanks] for page in pages]
    assert titles == [["Cool", "Weapon", "Stress", "Look", "A"], ["B"]]
    top.play(BEN, FillIn(answers={"fcool": "+3", "fweapon": "", "flook": "Tall", "fa": "12"}))
    top.play(BEN, FinishSheet())
    shown = [top.shows(each, "Ben") for each in ("cool", "weapon", "look", "a", "hp")]
    assert shown == ["3", "d6", "Tall", "12/12", "11/11"]


def test_a_posted_sheet_is_read_by_the_campaigns_names(top):
    text = "**Name:** Robin\nHP: 7/11\nCool: +3\nWeapon: 1d10\nStress: 2/6\nLook: Tall, thin"
    assert offer(top, BEN, text).newcomer.remarks == ()
    bring_in(top, BEN, text)
    shown = [top.shows(each, "Robin") for each in ("cool", "hp", "weapon", "stress", "look")]
    assert shown == ["3", "7/11", "1d10", "2/6", "Tall, thin"]


def test_an_imported_sheet_must_have_room_for_a_wound(top):
    used = json.dumps({f"T{n}": 1 for n in range(300)})
    file = re.sub(rb'"used": ?\{\}', b'"used": ' + used.encode(), character_export(top, ANN))
    with pytest.raises(Refusal, match="number of its tracks"):
        offer(top, BEN, file)


def test_a_sheet_travels_to_other_rules_whole(top):
    top.edit(cool=3, look="Tall")
    other = OwnGame("[fields]\nCool = 0")
    other.edit(name="Ann", **{"Name": "Other"})
    bring_in(other, BEN, character_export(top, ANN))
    assert other.shows("cool") == "3"
    assert "Look Tall" in sheet_lines(other.table, other.sheet("Ann"))
