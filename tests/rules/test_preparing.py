"""The editor with the most that a scene and a campaign can hold."""

import pytest

from bot.app.maps import Mapped
from bot.ui.interactions import components
from bot.ui.kit.text import length
from bot.ui.kit.widgets import PANEL_LENGTH, Menu, Panel, Picture
from bot.ui.screens.gm import tools
from bot.ui.screens.scenes import editor, forms, listing, looking
from bot.ui.screens.scenes.parts import PARTS
from rules.core.scenes import library
from rules.core.scenes.library import PreparedScene
from rules.core.scenes.moves import StartScene
from rules.core.scenes.script import MOST_SCENE_MAPS, MOST_SCENES, Script
from rules.core.scenes.writing import boxes, preparing
from rules.games import GAMES
from tests.support.scenes import scene_for
from tests.support.tabletop import ANN, GM, Tabletop
from tests.support.wire import check_components, walk

# Each of its marks takes two characters to show.
NAME, PROSE = "*" * 59 + "x", ("*" * 199 + "\n") * 19 + "*" * 200
ROLL = "1d6 x" + "*:x" * 65
BIGGEST = Script.model_validate(
    {
        **{"title": NAME, "text": PROSE, "notes": PROSE, "map": "gym", "fight": True},
        **{"next": NAME, "failure": NAME, "flight": NAME, "ending": "defeat"},
        **{"lasts": 3, "unarmed": True, "joins": True, "rest": False, "snap": True, "prize": True},
        "handouts": [{"title": NAME, "text": PROSE}] * 5,
        "npcs": [
            {
                **{"monster": "average-demon", "name": NAME, "count": 50, "scaled": [1, 2]},
                **{"at": [f"{n:*<58},x" for n in range(50)], "flees": False, "hidden": True},
                "arrival": {"roll": "1d6"},
            }
        ]
        * 10,
        "kit": [{"item": NAME, "count": 99, "clips": 99}] * 10,
        "rolls": [
            {
                **{"name": NAME, "ways": [{"roll": ROLL, "label": NAME}] * 4},
                **{"scaled": [3], "tries": 5, "passed": PROSE, "failed": PROSE},
            }
        ]
        * 5,
        "awards": [{"reason": NAME, "field": NAME, "after": NAME, "judged": True}] * 5,
        "choices": [{"label": NAME, "to": NAME, "roll": ROLL, "failure": NAME, "once": True}] * 5,
    }
)


def with_scenes(*scripts, game="heavy-ordnance"):
    top = Tabletop(GAMES[game])
    table = top.table
    for number, script in enumerate(scripts):
        table.put(PreparedScene(id=table.new_id(), name=f"{number:*<59}y", script=script))
    top.state = table.snapshot()
    return top


def check(panel):
    """Nothing is cut off for want of room, and Discord would take it."""
    assert sum(length(each) for each in panel.blocks if isinstance(each, str)) <= PANEL_LENGTH
    blocks = ["A picture" if isinstance(each, Picture) else each for each in panel.blocks]
    sent = components.message(10**9, Panel(blocks))["view"].to_components()
    check_components(sent, True)
    assert panel.components == len(list(walk(sent)))
    return panel


def test_every_page_of_the_biggest_scene_fits():
    scene = scene_for(with_scenes(BIGGEST, *[Script(title=NAME)] * 30), GM)
    check(editor.copied(1, scene))
    for page in (*PARTS, "map", "fight", "next"):
        check(editor.page(1, page, scene))
    for part in PARTS:
        check(editor.item_page(1, part, boxes.tag_of(0, getattr(BIGGEST, part)[0]), scene))
    looks = [check(looking.look(True, 1, leaf, True, Mapped(scene, {}))) for leaf in (0, 1, 99)]
    assert "can't start yet" in str(looks[0].blocks)


def test_sending_each_form_back_as_it_came_changes_nothing_and_an_edit_only_its_own_key():
    top = with_scenes(BIGGEST)
    tags = {part: boxes.tag_of(0, getattr(BIGGEST, part)[0]) for part in PARTS}
    for which, tag in (*tags.items(), ("outcomes", tags["rolls"]), ("words", ""), ("links", "")):
        form = forms.for_editing(1, which, tag, scene_for(top, GM))
        assert all(length(each.value) <= each.length for each in form.fields)
        typed = {each.name: each.value for each in form.fields}
        move = preparing.EditScene(scene=1, part=form.route[2], tag=tag, typed=typed)
        assert not top.play(GM, move).changes, which
    top.play(GM, preparing.EditScene(scene=1, part="npcs", tag=tags["npcs"], typed={"count": "2"}))
    expected = BIGGEST.model_dump()
    expected["npcs"][0]["count"] = 2
    assert top.table.get(PreparedScene, 1).script.model_dump() == expected


@pytest.mark.parametrize(
    ("part", "typed", "because"),
    [
        ("kit", {"item": " "}, "item can't be empty"),
        ("kit", {"item": "Rope", "count": "lots"}, "whole number"),
        ("npcs", {"monster": "no such"}, "no NPC template"),
        ("rolls", {"name": "Climb", "ways": "1d6\n" * 5}, "4 at most"),
        ("rolls", {"name": "Climb", "ways": "Up:"}, "has no roll"),
        ("rolls", {"name": "Climb", "ways": "1d6", "tries": "0"}, "at least 1"),
        ("choices", {"label": "Go", "to": ""}, "can't be empty"),
    ],
)
def test_a_bad_box_is_named(part, typed, because):
    top = with_scenes(Script(title="Hall"))
    top.refuses(GM, preparing.EditScene(scene=1, part=part, typed=typed), because)


def test_a_full_campaign_refuses_more_and_lists_every_scene():
    top = with_scenes(BIGGEST, *[Script(title=NAME)] * (MOST_SCENES - 1))
    top.refuses(GM, preparing.SaveScene(name="more"), "200 scenes at most")
    top.refuses(GM, preparing.EditScene(scene=1, part="kit", typed={"item": "x"}), "10 kinds")
    for number in range(1, MOST_SCENE_MAPS + 1):
        top.play(GM, preparing.TypeSceneMap(scene=number, plan="@.!"))
    top.refuses(GM, preparing.TypeSceneMap(scene=99, plan="@.!"), "40 maps")
    top.play(GM, preparing.TypeSceneMap(scene=2, plan="@..!"))
    scene = scene_for(top, GM)
    menus = [e for e in check(editor.page(1, "map", scene)).blocks if isinstance(e, Menu)]
    assert sum(len(each.options) for each in menus if each.route[0] == "prep-map") == 40
    pages = [check(listing.listing(True, leaf, scene)) for leaf in range(10)]
    offered = [int(each.value) for page in pages for each in page.blocks[1].options]
    assert offered == list(range(1, MOST_SCENES + 1))
    check(listing.after_deleting(scene))
    check(tools(scene))


def test_a_scenes_name_comes_before_anothers_title():
    top = Tabletop()
    top.play(GM, preparing.SaveScene(name="first", title="Cellar"))
    top.play(GM, preparing.SaveScene(name="cellar", title="Down"))
    top.create(ANN, "Sniffles", "sniffles")
    assert top.play(GM, StartScene(scene="Cellar")).events[0].title == "Down"


@pytest.mark.parametrize("game", GAMES)
def test_every_scene_of_a_games_adventure_can_be_looked_at(game):
    scene = scene_for(with_scenes(game=game), GM)
    check(listing.listing(False, 0, scene))
    for name, number in library.numbers(scene.table, own=False).items():
        look = check(looking.look(False, number, 0, True, Mapped(scene, {})))
        assert "can't start yet" not in str(look.blocks), name
