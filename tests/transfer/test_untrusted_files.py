"""Any text or bytes end in a refusal, or in something that is safe to show and play."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.jobs.transfer import checked_campaign
from rules.core.combat.standing_orders import Orders
from rules.core.play import Actor
from rules.core.time_off import Loan
from rules.games import GAMES
from rules.refusal import Refusal
from tests.support.tabletop import ANN, BEN, CHANNEL, GM, Tabletop
from tests.support.transfer import (
    imported,
    mutated,
    offer,
    samples,
    try_as_campaign,
    try_as_character,
)

HERE = Path(__file__).parent
PRINTED = (HERE / "printed-sheet.txt").read_text(encoding="utf-8")
PIECES = [*PRINTED.split(" "), *':=\n\t{}[]",;_-+', "Muscle:", "Gear:", "Skills:", "\u0663", "²"]


@pytest.mark.parametrize("key", GAMES)
def test_mutated_exports(key):
    rng, (campaigns, people) = random.Random(1), samples(key, seeds=1)
    passed = [try_as_campaign(mutated(rng, rng.choice(campaigns))) for _ in range(10)]
    passed += [try_as_character(GAMES[key], mutated(rng, rng.choice(people)), GM) for _ in range(6)]
    assert set(passed) == {True, False}


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(list(GAMES)),
    st.binary() | st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join),
)
def test_any_text_or_bytes(key, given):
    try_as_character(GAMES[key], given)
    assert not try_as_campaign(given if isinstance(given, bytes) else given.encode())


def spoiled(name, path, value):
    """A fixture with one value set. A kind of document stands for the first of them."""
    file = place = json.loads((HERE / f"{name}-format-1.json").read_bytes())
    *steps, last = [int(step) if step.isdecimal() else step for step in path.split(".")]
    bodies = {each["kind"]: each["body"] for each in reversed(file.get("documents", []))}
    if steps and steps[0] in bodies:
        place = bodies
    for step in steps:
        place = place[str(step) if isinstance(place, dict) else step]
    place[last] = value
    return json.dumps(file).encode()


@pytest.mark.parametrize(
    ("path", "value", "because"),
    [
        ("format", 3, "newer Heropool"),
        ("game", "tiddlywinks", "tiddlywinks"),
        ("heropool", "character", "/character import"),
        ("name", "x" * 61, "60 characters"),
        ("last_id", 2**63, "An id is over"),
        ("documents.0.kind", "spaceship", "newer Heropool"),
        ("character.version", 2, "newer Heropool"),
        ("character.wings", 2, "“wings” is unknown"),
        ("character.name", "Bruiser", "share a name"),
        ("character.id", 2, "twice"),
        ("character.portrait", "javascript:x", "starts with https"),
        ("character.hidden", True, "part NPC"),
        ("character.effects", [{"name": "Huge", "rounds": 1, "dice": 999}], "-10 to 10"),
        ("character.sheet.gear.0.name", "Banana", "Banana"),
        ("fight.members", [1, 2, 999], "not in it"),
        ("fight.combatants.559.now.hero_dice", "999999", "hero dice"),
        ("fight.combatants.559.now.pool", 10**9, "a number is over"),
        ("fight.prompt", None, "waiting for nothing"),
        ("fight.prompt.kind", "dance", "can't be shown"),
        ("request.move", "core.Nothing", "makes no sense"),
        ("cue.scene", "moon", "moon"),
        ("kit.stock.0.item", "Banana" * 20, "60 characters"),
        ("kit.stock.0.count", 100, "0 to 99"),
        ("task.sides", [], "sides"),
        ("documents", json.loads("[" * 40 + "]" * 40), "32 levels"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 40 else "",
)
def test_a_spoiled_campaign_is_refused_with_the_reason(path, value, because):
    with pytest.raises(Refusal, match=because):
        imported(spoiled("campaign", path, value))


@pytest.mark.parametrize(
    ("path", "value", "because"),
    [
        ("format", 3, "newer Heropool"),
        ("game", "battleforce", "this campaign plays Heavy Ordnance"),
        ("portrait", "http://example.com/a.png", "starts with https"),
        ("name", "...", "letter or digit"),
        ("sheet.skills.Rifle", 151, "0 to 150"),
        ("sheet.immune", True, "for NPCs"),
        ("sheet.abilities", {"Luck": 3}, "talents"),
        ("sheet.nature.Method", "[a](b)", "no “Method”"),
        ("sheet.gear", ["Banana"], "Banana"),
        ("sheet.gear.0.ready", 9000, "runs from"),
    ],
)
def test_a_spoiled_character_is_refused_with_the_reason(path, value, because):
    with pytest.raises(Refusal, match=because):
        offer(Tabletop(), ANN, spoiled("character", path, value))


@pytest.mark.parametrize(
    ("data", "because"),
    [
        (b'{"a":' * 100_000, "32 levels"),
        (b'{"a": ' + b"9" * 5000 + b"}", "too long"),
        (b'{"a": NaN}', "endless"),
        (b'{"a": 1, "a": 2}', "twice"),
        (b'{\n"heropool": "camp', "line 2"),
        (b'{"heropool": "campaign"}', "format number"),
        (b'{"name": "x"}', "not one of Heropool's"),
        (b" " * (8 * 1024**2 + 1), "8 MB"),
    ],
    ids=range(8),
)
def test_bad_json_is_refused_with_the_reason(data, because):
    with pytest.raises(Refusal, match=because):
        imported(data)


def with_records(kind, *bodies):
    file = json.loads(spoiled("campaign", "log", []))
    others = [each for each in file["documents"] if each["kind"] != kind]
    added = [{"kind": kind, "body": {"id": 900 + n} | body} for n, body in enumerate(bodies)]
    return json.dumps(file | {"documents": others + added}).encode()


@pytest.mark.parametrize(
    ("kind", "bodies", "because"),
    [
        ("macro", [{"name": "2d6", "text": "d4"}], "can't name a macro"),
        ("macro", [{"name": "zap", "text": "9999d6"}], "1,000 dice"),
        ("macro", [{"name": name, "text": "d4"} for name in ("zap", "Zap")], "Two macros"),
        ("macro", [{"name": f"zap {n}", "text": "d4"} for n in range(101)], "100 macros"),
        ("macro", [{"name": "zap", "text": "d4"}] * 5001, "5,000 records"),
        ("call", [{"channel": 1, "request": {"what": "d4"}, "who": [1, 1]}], "twice"),
        ("call", [{"channel": 1, "request": {"what": "x" * 201}, "who": [1]}], "200 characters"),
    ],
    ids=range(7),
)
def test_a_record_that_no_command_could_have_made_is_refused(kind, bodies, because):
    with pytest.raises(Refusal, match=because):
        imported(with_records(kind, *bodies))


def test_loans_and_unplayable_orders_in_a_file_go_no_further():
    assert not imported(with_records("loan", {"id": 1, "channel": 1, "user": BEN})).table.all(Loan)
    answers = {"action": "attack", "bid": "lots", "dance": "yes"}
    top = imported(with_records("orders", {"id": 1, "answers": answers}, {"id": 777}))
    assert top.table.all(Orders) == [Orders(id=1, answers={"action": "attack"})]


def test_too_many_characters_are_refused():
    file = json.loads(spoiled("campaign", "log", []))
    first = next(each for each in file["documents"] if each["kind"] == "character")
    file["documents"] = [first] * 501
    with pytest.raises(Refusal, match="over 500 characters"):
        imported(json.dumps(file).encode())


def test_log_entries_that_cannot_be_shown_safely_are_counted_and_left_out():
    move = {"channel": 1, "user": 1, "at": 0, "move": "core.ChangeSetting"}
    sound = {"event": "core.SettingChanged", "title": "Pace", "before": "live", "after": "post"}
    events = [sound, sound | {"title": "[free dice](https://example.com)"}, {"event": "core.No"}]
    log = [*(move | {"events": [each]} for each in events), move | {"user": 2**63}, None]
    never = {"event": "core.WentAway", "user": 1, "until": 10**15}
    log += [move | {"at": 10**15}, move | {"events": [never]}]
    coming = checked_campaign(Actor(GM, CHANNEL), spoiled("campaign", "log", log))
    assert ([json.loads(each.events) for each in coming.log], coming.not_logged) == ([[sound]], 6)


def test_a_log_has_a_most_moves():
    with pytest.raises(Refusal, match="over 20,000 moves"):
        imported(spoiled("campaign", "log", [0] * 20_001))
