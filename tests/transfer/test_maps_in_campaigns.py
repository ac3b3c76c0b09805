"""A campaign's maps, out to a file and in again."""

import json
from dataclasses import replace

import pytest

from bot.app.records import KeptPicture
from bot.app.transfer import layout
from bot.app.transfer.exporting import campaign_file
from bot.ui.jobs.rehearsal import scene_of
from rules.core.characters.npcs import AddNpcs
from rules.core.combat.moves import MovePast, StartFight
from rules.core.maps.field import field_in
from rules.core.maps.layouts import layout_called
from rules.core.maps.moves import CloseMap, NewMap
from rules.core.maps.plans import read_plan
from rules.core.transfer.handing_over import BringFight, BringMap, waiting_fights, waiting_maps
from rules.refusal import Refusal
from tests.support.maps import field, lay
from tests.support.tabletop import ANN, CHANNEL, GM, Tabletop
from tests.support.transfer import campaign_export, imported, logged


@pytest.fixture
def top():
    top = Tabletop()
    top.dice.seed(0)
    top.create(ANN, "Sniffles", "sniffles")
    top.play(GM, AddNpcs(template="average-demon", name="Demon"))
    lay(top)
    return top


def test_each_map_goes_on_in_a_channel_of_its_own(top):
    top.play(GM, NewMap(floor=layout_called("library")), channel=7)
    top.play(GM, NewMap(floor=layout_called("gym")), channel=8)
    top.play(GM, AddNpcs(template="mini-demon", count=2), channel=8)
    top.play(GM, StartFight(), channel=8)
    new = imported(campaign_export(top.state), channel=500)
    (fight,), ((library, _),) = waiting_fights(new.table), waiting_maps(new.table, 500)
    for move in (BringFight(fight=fight.id), BringMap(board=library.id)):
        new.refuses(GM, move, "A map is out here already", channel=500)
    new.refuses(ANN, BringMap(board=library.id), "Only the GM", channel=501)
    new.play(GM, BringMap(board=library.id), channel=501)
    new.refuses(GM, BringMap(board=library.id), "is here already", channel=501)
    new.play(GM, BringFight(fight=fight.id), channel=502)
    for old, now in ((CHANNEL, 500), (7, 501), (8, 502)):
        was, here = field_in(top.table, old), field_in(new.table, now)
        assert (here.floor, here.board.figures) == (was.floor, was.board.figures)


def test_a_fight_with_no_map_does_not_land_on_another_channels(top):
    top.play(GM, CloseMap())
    top.play(GM, StartFight())
    top.play(GM, NewMap(floor=layout_called("gym")), channel=7)
    new = imported(campaign_export(top.state))
    assert (field_in(new.table, CHANNEL), len(waiting_maps(new.table, CHANNEL))) == (None, 1)


def test_walls_may_be_longer_than_any_other_text(top):
    top.play(GM, NewMap(floor=read_plan("/".join(["#." * 15, "." * 30] * 6))))
    assert len(field(top).floor.walls) > 4000
    assert field(imported(campaign_export(top.state))).floor == field(top).floor


def spoiled(top, change):
    file = json.loads(campaign_export(top.state))
    bodies = {each["kind"]: each["body"] for each in file["documents"]}
    change(bodies["board"], bodies["ground"]["floor"])
    return json.dumps(file).encode()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda board, floor: board.update(id=99), "has no ground"),
        (lambda board, floor: floor.update(doors=[]), "different doors"),
        (lambda board, floor: floor.update(walls="1,2,3"), "can't be read"),
        (lambda board, floor: floor.update(walls="0,0,0," + "9" * 400), "off its edge"),
        (lambda board, floor: floor.update(solid="f" * 20), "off its edge"),
        (lambda board, floor: floor.update(foes_start=["Z9"]), "off its edge"),
        (lambda board, floor: floor.update(name="Two\nlines"), "untidy"),
        (lambda board, floor: board["figures"]["1"].update(square="Z9"), "off its edge"),
        (lambda board, floor: board["figures"]["1"].update(initials="`"), "initials"),
    ],
)
def test_a_spoiled_map_is_refused(top, change, fault):
    with pytest.raises(Refusal, match=f"In the map .*{fault}"):
        imported(spoiled(top, change))


def test_the_figures_are_made_to_match_the_characters(top):
    top.play(GM, StartFight())
    data = spoiled(top, lambda board, _: board["figures"].update({77: board["figures"].pop("2")}))
    figures = field(imported(data)).board.figures
    assert {id_: each.name for id_, each in figures.items()} == {1: "Sniffles", 2: "Demon"}


def test_a_maps_picture_comes_before_the_log(top, monkeypatch):
    top.play(GM, NewMap(floor=field(top).floor.model_copy(update={"picture": "map.webp"})))
    log = [logged(GM, MovePast(), replace(top.outcome))] * 200
    monkeypatch.setattr(layout, "CAMPAIGN_BYTES", 20_000)
    picture = KeptPicture("map.webp", GM, 0, bytes(9000))
    file = campaign_file(scene_of(top.state, CHANNEL), 200, log, pictures=[picture])
    assert (file.pictures_left_out, 0 < file.logged < 200) == (0, True)
