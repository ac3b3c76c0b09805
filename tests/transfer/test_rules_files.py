"""A Freeform game's rules as TOML."""

import random
import re
from pathlib import Path

import pytest

from bot.ui.jobs.rules_files import checked
from rules.core.characters.npcs import AddNpcs
from rules.freeform.definition import definition_of
from rules.freeform.writing.files import PRESETS, file_of, preset, read_ruleset
from rules.freeform.writing.moves import AdoptPreset, ImportRules
from rules.refusal import Refusal
from tests.support.own_game import PIECES, SAMPLE, OwnGame, check_any_file
from tests.support.tabletop import BEN, GM
from tests.support.transfer import campaign_export, imported


def test_the_first_format_opens_whole():
    top = OwnGame(SAMPLE)
    top.create(BEN, "Ben", "scout")
    top.play(GM, AddNpcs(template="goon", name="Goon"))
    fields = ("Cool", "Weapon", "Stress", "Look", "Guard", "HP")
    assert [top.shows(e, "Ben") for e in fields] == ["2", "d8", "0/5", "", "8", "10/10"]
    assert [top.shows(e, "Goon") for e in fields] == ["0", "d6", "0/5", "", "6", "4/4"]
    assert top.roll("cool", 3, 3).rolls[0].throws[0].band == "At a cost"
    rules = definition_of(top.table)
    assert tuple(rules.fight.model_dump().values()) == ("1d6 + Cool", "HP", "10")
    assert [tuple(e.model_dump().values()) for e in rules.actions] == [
        ("Strike", "2d6 + Cool", "Guard", "Weapon", 0)
    ]


def test_the_manuals_example_can_be_imported():
    page = (Path(__file__).parents[2] / "docs" / "games" / "freeform.md").read_text("utf-8")
    assert read_ruleset(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]).rules.actions


@pytest.mark.parametrize("key", PRESETS)
def test_rules_come_back_whole_from_their_file_and_from_a_campaigns(key):
    top = OwnGame()
    top.play(GM, AdoptPreset(preset=key))
    assert read_ruleset(file_of(top.table, with_foes=True)) == preset(key)
    assert not read_ruleset(file_of(top.table, with_foes=False)).foes
    assert definition_of(imported(campaign_export(top.state)).table) == preset(key).rules


def test_a_campaigns_file_cannot_bring_in_rules_that_do_not_work():
    data = campaign_export(OwnGame(SAMPLE).state)
    with pytest.raises(Refusal, match="circle"):
        imported(data.replace(b"6 + Cool", b"6 + Guard"))


def test_rules_are_replaced_only_when_asked():
    OwnGame(SAMPLE).refuses(GM, ImportRules(ruleset=preset("d20")), "replace option")


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        f"```toml\n{SAMPLE}```".encode(),
        SAMPLE.replace("Cool = 1", 'Cool = "1"').encode(),
    ],
    ids=["Notepad", "UTF-16", "from chat", "a number in quotes"],
)
def test_as_people_save_it(saved):
    assert checked(saved) == read_ruleset(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "because"),
    [
        ('"Hit Points" =', "Hit Points =", "A key with spaces goes in quotes"),
        ("against =", "agianst =", "“actions, Strike, agianst”: .* Did you mean “against”"),
        ("Cool = 1", "Cool = 1.5", "“fields, Cool"),
        ("Cool = 1", "Cool = true", "“fields, Cool"),
        ('{ formula = "6 + Cool" }', '"6 + Cool"', "“Guard”: .* give it as the formula"),
        ("Cool = 2,", "Col = 2,", "“Scout”: There is no field called “Col”"),
        ('"7 to 9"', '"8 to 9"', "“Try”: No band has 7"),
        ('track = "HP"', 'track = "Cool"', "must be a track"),
        ("format = 1", "format = 2", "newer Heropool"),
        ("[foes.Goon]", "[scenes.Goon]", "an adventure"),
    ],
)
def test_a_fault_is_named(old, new, because):
    with pytest.raises(Refusal, match=because):
        read_ruleset(SAMPLE.replace(old, new))


def test_a_spoiled_file_is_refused_or_can_be_played():
    rng, accepted = random.Random(0), 0
    for _ in range(120):
        at = rng.randrange(len(SAMPLE))
        accepted += check_any_file((SAMPLE[:at] + rng.choice(PIECES) + SAMPLE[at:]).encode())
    assert 5 < accepted < 100
