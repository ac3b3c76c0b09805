"""Heavy Ordnance's adventure. `python -m benchmarks.adventure` plays it 500 times."""

import pytest

from rules.core.combat.moves import Damage
from rules.core.play import NOBODY
from rules.core.scenes import flow
from rules.core.scenes.awards import AwardGiven
from rules.core.scenes.library import book_of
from rules.core.scenes.moves import Choose, StartScene
from rules.core.scenes.trials import RollForScene, trial_in
from rules.core.scenes.votes import vote_in
from rules.core.scenes.writing import checking
from rules.core.sides import opposes_party
from rules.heavy_ordnance.game import HEAVY_ORDNANCE
from rules.heavy_ordnance.round.drafts import planning
from rules.heavy_ordnance.state.fight import ATTACKS
from tests.support.adventuring import Adventure, play_through
from tests.support.tabletop import ANN, CHANNEL, GM, Tabletop

BOOK = book_of(HEAVY_ORDNANCE)
FIGHTS = [name for name, scene in BOOK.scenes.items() if scene.fight]


def under_a_person(scene):
    top = Tabletop(HEAVY_ORDNANCE)
    top.dice.seed(1)
    top.create(ANN, "Sniffles", "sniffles")
    top.play(GM, StartScene(scene=scene, own=False))
    return top


def under_the_bot(scene, players=1):
    top = Adventure(HEAVY_ORDNANCE, players)
    top.play(NOBODY, StartScene(scene=scene, own=False))
    return top


def foes_of(top):
    return [each for each in top.table.characters if opposes_party(each)]


def choose(top, label):
    vote = vote_in(top.table, CHANNEL)
    top.play(GM, Choose(vote=vote.id, option=vote.options.index(label)))


def roll_only(top, face):
    """Until the task is over."""
    top.dice.roll = lambda sides: face
    task = trial_in(top.table, CHANNEL).id
    while (trial := trial_in(top.table, CHANNEL)) and trial.id == task:
        top.play(GM, RollForScene(trial=task))


@pytest.mark.parametrize(
    ("players", "pace"),
    [(1, "live"), (2, "post"), pytest.param(6, "live", marks=pytest.mark.thorough)],
)
def test_simple_players_reach_an_ending(players, pace):
    run = play_through(HEAVY_ORDNANCE, players, seed=players, pace=pace)
    assert run.won is not None
    assert {"classroom", "briefing", "ambush", "laboratory", "tankbot"} <= set(run.visited)
    assert run.presses < 100 * players


def test_every_scene_is_sound_and_can_be_reached():
    table = Tabletop(HEAVY_ORDNANCE).table
    assert [fault for name in BOOK.scenes for fault in checking.faults_in(table, BOOK, name)] == []
    assert checking.unreached(BOOK) == []
    assert "start" not in BOOK.scenes


def test_every_scene_fits_a_phone_has_notes_and_leads_on():
    for name, scene in BOOK.scenes.items():
        assert 300 <= len(scene.text) <= 700, name
        assert scene.notes, name
        assert scene.ending or scene.next or any(not e.once for e in scene.choices), name
        assert not scene.fight or (scene.map and scene.failure), name


@pytest.mark.parametrize("players", [1, 6])
def test_every_fight_offers_an_attack_in_its_first_round(players):
    for name in FIGHTS:
        top = under_the_bot(name, players)
        (fight,) = top.table.fights
        (steps,) = planning(top.table, GM, CHANNEL, fight.prompt.id).draft.steps.values()
        assert steps[0].kind in ATTACKS, name


def test_the_armoury_has_the_books_kit():
    """IV.III counts the clips in the guns too."""
    kit = {e.item: (e.count, e.count * (e.clips + 1)) for e in BOOK.scenes["armoury"].kit}
    guns = {"M16": (4, 12), "M1911A1": (2, 4), "Ingram M10": (1, 5)}
    assert kit == guns | {"M72 LAW": (2, 2), "M67 grenade": (5, 5), "3-point vest": (3, 3)}


@pytest.mark.parametrize(
    ("scene", "monster", "count"),
    [
        ("through", "average-demon", 4),
        ("stopped", "average-demon", 4),
        ("library", "librarian-demon", 1),
        ("reinforcements", "average-demon", 3),
        ("laboratory", "mini-demon", 2),
        ("tankbot", "tankbot", 1),
    ],
)
def test_a_person_as_gm_gets_the_books_foes(scene, monster, count):
    sheet = HEAVY_ORDNANCE.sheets.foes[monster].sheet
    assert [each.sheet for each in foes_of(under_a_person(scene))] == [sheet] * count


@pytest.mark.parametrize(("players", "allies"), [(1, ["Peewadle"]), (2, ["Peewadle"]), (3, [])])
def test_a_small_party_gets_a_classmate(players, allies):
    top = under_the_bot("bus-barn", players)
    assert [each.name for each in top.table.characters if each.is_npc] == allies


@pytest.mark.parametrize(
    ("first_ideas", "is_unprompted"),
    [
        (("Look for other kids", "Up the hill"), True),
        (("Search the stores", "Try the Junior High"), False),
    ],
)
def test_the_bot_gives_the_awards_that_were_earned(first_ideas, is_unprompted):
    top = under_the_bot("no-gas")
    for label in first_ideas:
        choose(top, label)
    top.play(NOBODY, StartScene(scene="tankbot", own=False, anyway=True))
    roll_only(top, 9)
    assert [each.reason for each in top.events if isinstance(each, AwardGiven)] == [
        "A game session",
        *["Thinking of the Junior High unprompted"] * is_unprompted,
        "Beating Tankbot and getting home",
    ]


@pytest.mark.parametrize(("face", "ending"), [(9, "awards"), (2, "long-walk")])
def test_tankbot_can_be_tried_twice(face, ending):
    top = under_the_bot("tankbot")
    roll_only(top, 2)
    choose(top, "Climb to the hatch")
    roll_only(top, face)
    (end,) = (each for each in top.events if isinstance(each, flow.TheEnd))
    assert (top.scene.name, end.won) == (ending, ending == "awards")


@pytest.mark.parametrize(("scene", "setback"), [("stopped", "runaway"), ("library", "overdue")])
def test_a_party_that_is_knocked_out_goes_on(scene, setback):
    top = under_the_bot(scene)
    # So that the Well Being roll fails.
    top.dice.roll = lambda sides: top.rng.randint(2, 4)
    top.play(NOBODY, Damage(who="Hero 1", amount=3, location="head"))
    choose(top, "Press on")
    assert top.scene.name == setback
    assert not top.sheet("Hero 1").out_cold
