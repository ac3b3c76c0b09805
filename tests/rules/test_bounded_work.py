"""One move does a bounded amount of work, whatever has piled up and however big the crowd."""

import pytest

from bot.store.queries.log import Entry
from bot.ui.interactions.responses import paged
from bot.ui.jobs.rehearsal import scene_of
from bot.ui.screens import results
from bot.ui.screens.tracker import live_prompt
from rules.core import approvals, roster
from rules.core.campaign.deadlines import Lapse
from rules.core.campaign.settings import ChangeSetting
from rules.core.characters.npcs import AddNpcs, RemoveNpcs
from rules.core.combat import pace
from rules.core.combat.moves import Answer, MovePast, StartFight
from rules.core.combat.standing_orders import ACTION, ATTACK, Orders
from rules.core.game import RollRequest
from rules.core.rolls.moves import AnswerCall, Call, CallForRoll, Roll
from rules.core.scenes import kits
from rules.core.table import Table
from rules.games import GAMES
from rules.heavy_ordnance.attacks.blasts import Exploded
from rules.heavy_ordnance.gear.homebrew import AddGrenade, AddGun
from rules.heavy_ordnance.gear.moves import GiveGear
from rules.heavy_ordnance.round.declaring import Declare
from rules.heavy_ordnance.state.fight import Step
from rules.names import Named, suggest
from tests.support.random_play import seated
from tests.support.tabletop import ANN, CHANNEL, GM, Tabletop
from tests.support.transfer import campaign_export, imported


def with_npcs(count, game=GAMES["heavy-ordnance"], template=None):
    top = Tabletop(game)
    top.dice.seed(0)
    top.play(GM, ChangeSetting(setting="pace", value="post"))
    template = template or next(iter(game.sheets.foes))
    for first in range(0, count, 50):
        top.play(GM, AddNpcs(template=template, name="Orc", count=min(50, count - first)))
    return top


def note_of(top):
    entry = Entry(1, 1, CHANNEL, GM, 0, False, top.outcome.events, ())
    return results.public_note(entry)


def prompt_of(top):
    return top.table.fights[0].prompt


def test_namesakes_are_offered_without_comparing_them_with_each_other():
    compared = []

    class Sheet:
        __hash__ = None

        def __eq__(self, other):
            compared.append(other)

    options = [Named("Older", Sheet()), *(Named("Old", Sheet()) for _ in range(300))]
    assert [each.name for each in suggest("old", options)] == ["Old"] * 300 + ["Older"]
    assert not compared


@pytest.mark.parametrize(
    ("game", "what", "total"),
    [
        ("heavy-ordnance", "100d", "10,000"),
        ("heavy-ordnance", "11d", "1,100"),
        ("one-bullet", "30d", "3,000"),
    ],
)
def test_a_group_shares_one_commands_dice_in_the_games_own_pools(game, what, total):
    top = with_npcs(100, GAMES[game])
    top.dice.roll = pytest.fail
    roll = Roll(request=RollRequest(what=what), character="All NPCs")
    top.refuses(GM, roll, f"1,000 dice at most, and that is {total}")


def test_the_largest_group_roll_is_told_in_a_dozen_messages_or_so():
    top = with_npcs(500)
    top.play(GM, Roll(request=RollRequest(what="2d"), character="All NPCs"))
    assert len(top.outcome.events) == 500
    *full, last = paged(note_of(top))
    assert len(full) <= 13
    assert last.text.endswith(" more")


def test_a_list_of_names_has_a_limit():
    top = with_npcs(101)
    names = [each.name for each in top.table.characters]
    top.refuses(GM, RemoveNpcs(who=",".join(names)), "100 names at most")
    top.play(GM, RemoveNpcs(who=",".join(names[1:])))
    assert [each.name for each in top.table.characters] == names[:1]


def test_a_new_call_lets_the_oldest_of_fifty_go():
    top = Tabletop()
    top.create(ANN, "Sniffles", "sniffles")
    calls = []
    for _ in range(51):
        top.play(GM, CallForRoll(request=RollRequest(what="1d6")))
        calls.append(top.state.last_id)
    assert [each.id for each in top.table.all(Call)] == calls[1:]
    top.refuses(ANN, AnswerCall(call=calls[0], character=1), "no longer wanted")


def test_a_campaign_has_a_limit_on_changes_waiting(monkeypatch):
    monkeypatch.setattr(approvals, "MOST_WAITING_IN_ALL", 2)
    top = Tabletop()
    top.create(ANN, "Sniffles", "sniffles")
    top.play(GM, ChangeSetting(setting="strict", value="on"))
    for _ in range(2):
        top.play(ANN, GiveGear(item="M67 grenade"))
    top.refuses(ANN, GiveGear(item="M67 grenade"), "2 changes waiting")


def test_only_the_newest_kits_stay_open():
    class Offer(kits.Move, stored=None):
        def apply(self, play):
            kits.offer(play, [kits.Stock(item="M67 grenade", count=1)])

    top = Tabletop()
    for _ in range(25):
        top.play(GM, Offer())
    assert [each.id for each in top.table.all(kits.Kit)] == list(range(6, 26))


def armed(count, attackers, weapon):
    """Tankbots, whom these blasts can't harm, so none falls and ends it early."""
    top = with_npcs(count, template="tankbot")
    names = [each.name for each in top.table.characters]
    top.play(GM, weapon)
    for name in names[:attackers]:
        top.play(GM, GiveGear(character=name, item=weapon.name))
    top.play(GM, StartFight())
    return top, {"character": ",".join(names[:attackers]), "target": names[-1]}


def test_an_explosive_gun_fires_ten_rounds_at_most():
    top, who = armed(2, 1, AddGun(name="Boom", damage="2d2", rate="50", radius=100, clip=2000))
    burst = Step(kind="shoot", weapon="Boom", rounds=11)
    top.refuses(GM, Declare(step=burst, **who), "fires 1 to 10 in a round, not 11")
    top.play(GM, Declare(step=Step(kind="spray", weapon="Boom"), **who))
    assert top.table.fights[0].now(1).actions[0].step.rounds == 10


def resolved(top):
    """The dice of each move that it takes to end the round."""
    top.play(GM, MovePast())
    moves = [top.outcome]
    while prompt_of(top).kind == "interval":
        assert "too big to play in one go" in live_prompt(scene_of(top.state, CHANNEL)).text
        top.play(GM, Answer(prompt=prompt_of(top).id, choice="go on"))
        moves.append(top.outcome)
    return moves


@pytest.mark.parametrize("fused", [False, True])
def test_blasts_in_a_crowd_are_played_in_parts_to_the_same_end(monkeypatch, fused):
    top, who = armed(40, 20, AddGrenade(name="Boom", damage="12d2", radius=100, fused=fused))
    top.play(GM, Declare(step=Step(kind="throw", weapon="Boom"), **who))
    declared = top.state
    top.dice.seed(1)
    parts, end = resolved(top), top.table
    # 2,000, and then the rest of one turn: a throw, and 12 dice against each of 40.
    assert max(len(each.dice) for each in parts) < 2000 + 100 + 12 * 40
    assert len(parts) > 2
    assert sum(isinstance(event, Exploded) for each in parts for event in each.events) == 20

    monkeypatch.setattr(pace, "MOST_DICE_AT_ONCE", 10**6)
    top.state = declared
    top.dice.seed(1)
    (whole,) = resolved(top)
    assert whole.dice == tuple(die for each in parts for die in each.dice)
    assert top.table.characters == end.characters


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_interval_waits_for_the_gm_or_the_deadline_and_can_be_exported(monkeypatch, game):
    top, _ = seated(game, 0, "post")
    table = top.table
    for each in table.characters:
        table.put(Orders(id=each.id, answers={ACTION: ATTACK}))
    top.state = table.snapshot()
    with monkeypatch.context() as patched:
        patched.setattr(pace, "MOST_LOOKS_AT_ONCE", 1)
        top.play(GM, MovePast())
        assert prompt_of(top).kind == "interval"
        # Even with the GM silent, one move goes no further.
        top.play(GM, Lapse(wait=prompt_of(top).id, users=(GM,)))
    prompt = prompt_of(top)
    assert prompt.kind == "interval"
    top.refuses(ANN, Answer(prompt=prompt.id, choice="go on"), "not yours to press")
    assert imported(campaign_export(top.state)).table.fights[0].prompt.kind == "interval"
    top.play(GM, Lapse(wait=prompt.id, users=(GM,)))
    assert all(each.prompt.kind != "interval" for each in top.table.fights)


def test_the_list_of_characters_follows_every_change_to_the_table():
    top = with_npcs(3)
    table = top.table
    table.character(1).retired = True
    table = Table(table.snapshot())

    def ids():
        return [each.id for each in table.characters]

    assert ids() == [2, 3]
    table.character(1).retired = False
    assert ids() == [1, 2, 3]
    table.drop(table.character(2))
    new = roster.enrol(table, "New", table.character(3).sheet)
    assert ids() == [1, 3, new.id]
    with pytest.raises(KeyError):
        table.character(2)
