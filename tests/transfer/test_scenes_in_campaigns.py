"""A campaign's scenes, out to a file and in again, and from one channel to another."""

import json
from pathlib import Path

import pytest

from bot.ui.jobs.transfer import checked_campaign
from rules.core.combat.moves import MovePast
from rules.core.maps.plans import read_plan
from rules.core.play import Actor
from rules.core.scenes import flow, library
from rules.core.scenes.moves import Choose, StartScene
from rules.core.scenes.running import Running, running_in
from rules.core.scenes.trials import RollForScene, trial_in
from rules.core.scenes.votes import Vote, vote_in
from rules.core.transfer.adventures.storing import ImportAdventure
from rules.core.transfer.handing_over import (
    BringFight,
    GiveCharacter,
    change_channel,
    waiting_fights,
)
from rules.refusal import Refusal
from tests.support.adventure_files import LOST_PROPERTY, read, take_in
from tests.support.tabletop import ANN, BEN, CHANNEL, GM, Tabletop
from tests.support.transfer import campaign_export, imported


@pytest.fixture(scope="module")
def adventure():
    return read(LOST_PROPERTY).reading.adventure


@pytest.fixture
def top(adventure):
    top = Tabletop()
    top.dice.seed(0)
    top.create(ANN, "Sniffles", "sniffles")
    top.create(BEN, "Bruiser", "sniffles")
    top.play(GM, ImportAdventure(adventure=adventure))
    return top


def moved(top):
    new = imported(campaign_export(top.state))
    for user, name in ((ANN, "Sniffles"), (BEN, "Bruiser")):
        new.play(GM, GiveCharacter(character=name, member=user))
    assert library.prepared(new.table) == library.prepared(top.table)
    return new


def test_a_vote_goes_on(top):
    top.play(GM, StartScene(scene="door"))
    top.play(ANN, ring := Choose(vote=vote_in(top.table, CHANNEL).id, option=0))
    (new := moved(top)).play(BEN, ring)
    assert running_in(new.table, CHANNEL).stage == "choose"
    new.play(ANN, ring)
    assert running_in(new.table, CHANNEL).leads_to == "queue"


def test_a_roll_goes_on(top):
    top.play(GM, StartScene(scene="queue"))
    trial = trial_in(top.table, CHANNEL)
    # Sniffles, who is given out first, has had both tries.
    trial.tries[1], trial.progress = 0, 1
    top.state = top.state.changed({(trial.kind, trial.key): trial.model_dump_json()})
    new = moved(top)
    assert trial_in(new.table, CHANNEL) == trial
    new.play(GM, RollForScene(trial=trial.id))
    assert new.told(flow.TrialEnded)
    assert running_in(new.table, CHANNEL).leads_to == "office"


def test_a_fight_goes_on_to_its_last_round(top):
    top.play(GM, StartScene(scene="office"))
    (was,), (now,) = top.table.fights, (new := moved(top)).table.fights
    assert (now.last_round, now.timid) == (3, was.timid) != (3, [])
    for _ in range(60):
        if new.table.fights:
            new.play(GM, MovePast())
    assert running_in(new.table, CHANNEL).stage == "next"


def test_a_scene_waits_with_its_fight_and_one_with_neither_fight_nor_map_stops(top):
    top.play(GM, StartScene(scene="door"), channel=8)
    top.play(GM, StartScene(scene="door"))
    top.play(GM, StartScene(scene="office"), channel=7)
    new = moved(top)
    assert (len(new.table.all(Running)), len(new.table.all(Vote))) == (2, 1)
    bring = BringFight(fight=waiting_fights(new.table)[0].id)
    new.refuses(GM, bring, "A scene is being played here")
    new.play(GM, StartScene(scene="home"), channel=9)
    new.play(GM, bring, channel=9)
    assert {e.channel: e.name for e in new.table.all(Running)} == {CHANNEL: "door", 9: "office"}


def test_a_scene_stays_behind_if_the_new_channel_has_an_unfinished_one(top):
    top.play(GM, StartScene(scene="door"), channel=7)
    top.play(GM, StartScene(scene="door"))
    change_channel(table := top.table, CHANNEL, 7)
    assert [each.channel for each in (*table.all(Running), *table.all(Vote))] == [7, CHANNEL] * 2


def test_plans_and_walls_may_be_longer_than_any_other_text():
    plan = "\n".join(["@" + "." * 98 + "!", *["." * 100] * 44])
    walls = read_plan("/".join(["#." * 15, "." * 30] * 6)).walls
    maps = (
        f'[maps.a]\nplan = """{plan}"""\n[maps.b.floor]\nwidth = 30\nheight = 12\nwalls = "{walls}"'
    )
    take_in(top := Tabletop(), f'title = "T"\n[scenes.a]\ntitle = "A"\n{maps}')
    new = library.prepared(imported(campaign_export(top.state)).table).maps
    assert (new["a"].plan, new["b"].floor.walls) == (plan, walls)
    assert min(len(plan), len(walls)) > 4000


def spoiled(top, kind, **changes):
    file = json.loads(campaign_export(top.state))
    next(e["body"] for e in file["documents"] if e["kind"] == kind).update(changes)
    return json.dumps(file).encode()


@pytest.mark.parametrize(
    ("scene", "kind", "changes", "fault"),
    [
        ("queue", "running-scene", {"step": 2}, "number of rolls"),
        ("queue", "running-scene", {"step": 0}, "number of rolls"),
        ("queue", "running-scene", {"stage": "choose"}, "a part that it doesn't have"),
        ("queue", "running-scene", {"awarded": [0]}, "an award"),
        ("queue", "trial", {"tries": {"1": 10**9}}, "tries"),
        ("queue", "trial", {"goal": 10**9}, "no roll that a scene"),
        ("door", "vote", {"votes": {"1": 2}}, "a choice that it doesn't have"),
        ("door", "vote", {"chosen": -1}, "a choice that it doesn't have"),
        ("door", "scene", {"script": {"title": "Two\nlines"}}, "one line"),
        ("door", "scene-map", {"map": {"plan": "@?"}}, "means nothing"),
        ("door", "scene-cover", {"rests": 99}, "rests"),
        ("office", "fight", {"last_round": -1}, "ends before"),
    ],
)
def test_a_spoiled_scene_is_refused(top, scene, kind, changes, fault):
    top.play(GM, StartScene(scene=scene))
    with pytest.raises(Refusal, match=fault):
        imported(spoiled(top, kind, **changes))


def test_two_scenes_in_a_channel_are_refused(top):
    top.play(GM, StartScene(scene="door"), channel=7)
    top.play(GM, StartScene(scene="door"))
    with pytest.raises(Refusal, match="two scenes"):
        imported(spoiled(top, "running-scene", channel=CHANNEL))


def test_what_a_scene_waits_on_is_asked_afresh_and_those_who_are_gone_are_left_out(top):
    top.play(GM, StartScene(scene="door"))
    table = imported(spoiled(top, "running-scene", waits_on=999, npcs=[998])).table
    (scene,), (vote,) = table.all(Running), table.all(Vote)
    assert (scene.waits_on, scene.npcs, len(vote.options)) == (vote.id, [], 2)


def test_a_file_cannot_put_the_bot_in_the_importers_place(top):
    file = json.loads(campaign_export(top.state))
    file["documents"].append({"kind": "bot-gm", "body": {}})
    table = imported(json.dumps(file).encode()).table
    assert (table.is_bot_run, len(library.prepared(table).scenes)) == (False, 5)


def test_a_file_from_when_scenes_were_new_opens_whole():
    data = (Path(__file__).parent / "campaign-format-2-scenes.json").read_bytes()
    coming, file = checked_campaign(Actor(GM, CHANNEL), data), json.loads(data)
    assert (len(coming.log), len(coming.pictures)) == (len(file["log"]), 1)
    assert len(coming.arrival.state.documents) == len(file["documents"])
    new = imported(data)
    own = library.prepared(new.table)
    assert (len(own.scenes), own.maps["corridor"].floor.picture) == (5, coming.pictures[0].key)
    new.play(GM, GiveCharacter(character="Bruiser", member=BEN))
    new.play(GM, RollForScene(trial=trial_in(new.table, CHANNEL).id))
    assert running_in(new.table, CHANNEL).leads_to == "office"
