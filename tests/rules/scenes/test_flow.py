import pytest

from rules.core.campaign.away import GoAway
from rules.core.campaign.deadlines import Lapse, PlayOn
from rules.core.characters.moves import UseCharacter
from rules.core.characters.npcs import AddNpcs
from rules.core.combat.lineup import FightEnded
from rules.core.combat.moves import Damage, EndFight, FightStarted
from rules.core.fight import Prompt
from rules.core.maps.field import field_in
from rules.core.play import NOBODY
from rules.core.scenes import bot_gm, flow, recovery
from rules.core.scenes.awards import AwardGiven
from rules.core.scenes.kits import KitHandedOut, TakeFromKit
from rules.core.scenes.moves import Choose, NextScene, StartScene
from rules.core.scenes.running import running_in
from rules.core.scenes.succession import HandToBot
from rules.core.scenes.trials import RollForScene, TrialStands, trial_in
from rules.core.scenes.votes import Decided, VoteStands, vote_in
from rules.core.story.notes import Note
from rules.games import DEFAULT_GAME
from rules.heavy_ordnance.round.choosing import suggestion
from rules.heavy_ordnance.round.declaring import Declare
from rules.heavy_ordnance.state.fight import Battle, Combatant, Step
from tests.support import scripts
from tests.support.adventuring import Adventure
from tests.support.tabletop import ANN, BEN, CHANNEL, GM, Tabletop

FORK = """
[fork]
title = "Fork"
choices = [{ label = "Left", to = "left" }, { label = "Right", to = "right", once = true }]
[left]
title = "Left"
ending = "victory"
[right]
title = "Right"
next = "fork"
"""
FENCE = """
[fence]
title = "Fence"
rolls = [{ name = "Climb", ways = "3d vs 6", goal = 4, scaled = [2, 3], tries = 2 }]
awards = ["Over", { reason = "Style", judged = true }, { reason = "Gate", after = "stuck" }]
next = "over"
failure = "stuck"
[over]
title = "Over"
[stuck]
title = "Stuck"
ending = "defeat"
"""
BRAWL = """
[brawl]
title = "Brawl"
map = "gym"
fight = true
npcs = [{ monster = "average-demon", count = 4, scaled = [1, 2, 3], at = "Stage", flees = false }]
next = "after"
flight = "away"
[after]
title = "After"
choices = [{ label = "On", to = "brawl" }]
[away]
title = "Away"
choices = [{ label = "Back", to = "brawl" }]
"""


def led(text, players=1):
    top = Adventure(DEFAULT_GAME, players)
    scripts.put_on(top, text)
    top.play(GM, bot_gm.Begin(own=True))
    return top


def run_by_a_person(text):
    top = Tabletop()
    top.create(ANN, "Sniffles", "sniffles")
    top.create(BEN, "Bruiser", "bruiser")
    scripts.put_on(top, text)
    top.play(GM, StartScene(scene="start"))
    return top


def vote(top, user, option, *faces):
    return top.play(user, Choose(vote=vote_in(top.table, CHANNEL).id, option=option), *faces)


def roll(top, user, *faces):
    return top.play(user, RollForScene(trial=trial_in(top.table, CHANNEL).id), *faces)


def scene(top):
    return running_in(top.table, CHANNEL)


def said(top, kind):
    return [each for each in top.events if isinstance(each, kind)]


def knock_out(top, name):
    """Ten times a demon's four hit points destroys a torso."""
    top.play(NOBODY, Damage(who=name, amount=40, location="torso"))


def test_two_of_three_decide_and_the_third_is_not_waited_for():
    top = led(FORK, 3)
    vote(top, GM, 0)
    assert scene(top).name == "fork"
    vote(top, BEN, 0)
    assert said(top, Decided) == [Decided(label="Left", by=("Hero 1", "Hero 3"))]
    assert said(top, flow.TheEnd)[0].won


def test_a_die_breaks_a_tie_once_everyone_has_voted():
    top = led(FORK, 2)
    vote(top, GM, 1)
    vote(top, ANN, 0, 1)
    assert said(top, Decided) == [Decided(label="Left", by=("Hero 2",), tossed=True)]


@pytest.mark.parametrize(("votes", "label"), [([1], "Right"), ([], "Left")])
def test_a_deadline_takes_the_most_votes_or_else_the_first_choice(votes, label):
    top = led(FORK, 3)
    for option in votes:
        vote(top, GM, option)
    top.play(NOBODY, Lapse(wait=vote_in(top.table, CHANNEL).id, users=(ANN, BEN)))
    assert said(top, Decided)[0].label == label


def test_a_second_character_gives_no_second_vote():
    top = led(FORK, 3)
    vote(top, ANN, 0)
    top.create(ANN, "Twin", "scout")
    vote(top, ANN, 0)
    top.play(ANN, UseCharacter(character="Hero 2"))
    assert not said(top, Decided)


def test_those_who_are_away_are_not_counted_and_an_empty_table_waits():
    top = led(FORK, 2)
    vote(top, ANN, 1)
    top.play(GM, GoAway(until=10**9))
    top.play(NOBODY, PlayOn())
    # Right leads back to the fork, where it is not offered again.
    assert vote_in(top.table, CHANNEL).options == ("Left",)
    top.play(ANN, GoAway(until=10**9))
    top.play(NOBODY, PlayOn())
    assert (scene(top).name, scene(top).stage) == ("fork", "choose")


def test_a_task_adds_up_to_its_scaled_goal_and_earns_only_the_awards_that_are_due():
    top = led(FENCE, 2)
    points = top.sheet("Hero 1").hero_points
    roll(top, GM, 6, 7, 2)
    assert trial_in(top.table, CHANNEL).progress == 2
    roll(top, ANN, 2, 9, 2)
    assert scene(top).name == "over"
    assert [each.reason for each in said(top, AwardGiven)] == ["Over"]
    assert top.sheet("Hero 1").hero_points == points + 1


def test_a_failed_task_ends_in_defeat_and_can_be_tried_again():
    top = led(FENCE)
    roll(top, GM, 6, 2, 2)
    # A Fortune Die of 1 that fails again takes away a success.
    roll(top, GM, 1, 2, 2, 2, 9)
    assert not said(top, AwardGiven)
    assert not said(top, flow.TheEnd)[0].won
    top.play(GM, bot_gm.TryAgain(scene=scene(top).id))
    assert trial_in(top.table, CHANNEL).tries == {top.character("Hero 1").id: 2}


@pytest.mark.parametrize(("players", "demons"), [(1, 1), (2, 2), (3, 3), (6, 3)])
def test_foes_scale_with_a_party_that_the_bot_leads(players, demons):
    assert len(said(led(BRAWL, players), FightStarted)[0].names) == players + demons


def test_a_person_gets_the_usual_figures_and_sets_the_pace():
    top = run_by_a_person(BRAWL)
    assert len(top.told(FightStarted)[0].names) == 2 + 4
    top.play(GM, EndFight())
    assert top.told(flow.OverToTheGm)
    assert not top.told(flow.SceneBegan)
    top.refuses(ANN, NextScene(scene=scene(top).id), "Only the GM")
    top.play(GM, NextScene(scene=scene(top).id))
    assert [each.name for each in top.table.characters] == ["Sniffles", "Bruiser"]
    assert field_in(top.table, CHANNEL) is None


def test_starting_over_an_unfinished_scene_asks_first():
    top = run_by_a_person(FORK)
    top.refuses(GM, StartScene(scene="left"), "“Fork” is not finished")
    top.play(GM, StartScene(scene="left", anyway=True))
    assert vote_in(top.table, CHANNEL) is None


def test_a_rest_is_offered_to_the_hurt_and_is_used_up():
    top = led(BRAWL)
    top.play(NOBODY, Damage(who="Hero 1", amount=1, location="left leg"))
    knock_out(top, "Demon 1")
    while top.table.fights:
        top.play(*top.simple_move())
    assert vote_in(top.table, CHANNEL).options == ("Rest (2 left)", "Press on")
    vote(top, GM, 0)
    assert said(top, recovery.Recovered)[0].wholly
    assert (top.sheet("Hero 1").injuries, scene(top).trail.rests) == ({}, 1)


def test_a_party_that_runs_takes_the_way_out():
    top = led(BRAWL)
    top.play(GM, Declare(step=Step(kind="move", what="flee")))
    while top.table.fights:
        top.play(*top.simple_move())
    assert (said(top, flow.Worsted), scene(top).name) == ([flow.Worsted(retreats=True)], "away")


def test_a_dead_party_is_beaten_and_tries_again_alive():
    top = led(BRAWL)
    knock_out(top, "Hero 1")
    assert not said(top, flow.TheEnd)[0].won
    top.play(GM, bot_gm.TryAgain(scene=scene(top).id))
    assert not top.sheet("Hero 1").dead
    assert said(top, FightStarted)[-1].names == ("Hero 1", "Demon 1")


def test_an_ally_can_win_for_a_hero_who_is_out_cold():
    top = led(BRAWL)
    table = top.table
    hero, demon = table.characters
    hero.sheet.out_cold = demon.sheet.out_cold = True
    top.state = table.snapshot()
    top.play(NOBODY, PlayOn())
    assert (scene(top).passed, scene(top).leads_to) == (True, "after")
    vote(top, GM, len(vote_in(top.table, CHANNEL).options) - 1)
    assert not top.sheet("Hero 1").out_cold


def test_nobody_is_asked_to_bid_against_a_foe_who_is_surprised():
    top = led(BRAWL.replace("fight =", 'surprised = "foes"\nfog = false\nfight ='))
    top.play(GM, Declare(step=Step(kind="dodge")))
    assert top.table.fights[0].prompt.kind == "roll"


def test_a_roll_shows_who_has_the_best_chance():
    """One die shows 6 or more half the time. A Fortune chain can't turn that into a failure."""
    (stands,) = said(led(FENCE.replace("3d vs", "1d vs")), TrialStands)
    assert stands.best == (("Hero 1", 50),)


def test_a_newcomer_joins_the_fight():
    top = led(BRAWL)
    top.create(ANN, "Late", "scout")
    assert top.character("Late").id in top.table.fights[0].members
    assert top.table.house_rules.deadline == "10 minutes"


def test_a_fight_that_lasts_two_rounds_is_won_by_holding_out():
    top = led(BRAWL.replace("average-demon", "tankbot").replace("fight =", "lasts = 2\nfight ="))
    while top.table.fights:
        assert top.table.fights[0].round <= 2
        top.play(*top.simple_move())
    assert scene(top).name == "after"


def test_a_fight_that_nobody_can_win_is_given_up_after_twenty_rounds():
    top = led(BRAWL.replace("average-demon", "tankbot"))
    while top.table.fights:
        # So that the hero outlasts it.
        table = top.table
        table.character(top.character("Hero 1").id).sheet.immune = True
        top.state = table.snapshot()
        top.play(*top.simple_move())
    assert said(top, FightEnded)[0].rounds == 20
    assert scene(top).name == "away"


def test_an_unarmed_party_can_not_shoot():
    top = run_by_a_person(BRAWL.replace("fight =", "unarmed = true\nfog = false\nfight ="))
    top.refuses(ANN, Declare(step=Step(kind="shoot"), target="Demon 1"), "no gear here")


def test_an_unarmed_kid_is_offered_the_bigger_pool_first():
    """Sniffles has 2d with fists, and 3d with a book."""
    near = BRAWL.replace('"Stage"', '"K13"').replace("fight =", "unarmed = true\nfight =")
    table = run_by_a_person(near).table
    (step,) = suggestion(table, table.fights[0], table.characters[0], 0)
    assert (step.kind, step.weapon) == ("strike", "Improvised weapon")


def test_the_bot_hands_out_what_is_wanted_and_leaves_the_rest():
    kit = 'kit = [{ item = "3-point vest", count = 9 }, "M67", "Hall pass"]\nchoices'
    top = led(FORK.replace("choices", kit), 4)
    (handed,) = said(top, KitHandedOut)
    # Of the four ready heroes, only Bruiser has a vest.
    assert [items for _, items in handed.given] == [("3-point vest",)] * 3
    assert [(e.item, e.count) for e in handed.left] == [
        ("3-point vest", 6),
        ("M67", 1),
        ("Hall pass", 1),
    ]
    top.play(GM, TakeFromKit(kit=handed.kit, line=2))
    assert top.character("Hero 1").items == {"Hall pass": 1}


def test_a_handout_becomes_one_party_note():
    top = led(FORK.replace("choices", 'handouts = [{ title = "Map", text = "X" }]\nchoices'))
    vote(top, GM, 1)
    assert [(e.title, e.seen_by) for e in top.table.all(Note)] == [("Map", "party")]


def test_a_players_press_that_opens_a_scene_shows_them_no_secret():
    lurker = 'notes = "Secret"\nnpcs = [{ monster = "mini-demon", hidden = true }]\nending'
    top = run_by_a_person(FORK.replace("choices", "snap = true\nchoices").replace("ending", lurker))
    outcome = vote(top, ANN, 0)
    assert scene(top).name == "left"
    assert not outcome.private_events
    assert "Mini" not in repr(outcome.events)


def test_a_scene_that_was_never_written_ends_the_adventure():
    top = led('[one]\ntitle = "One"\nnext = "two"')
    assert said(top, flow.Stuck)
    assert said(top, flow.TheEnd)
    assert not said(top, flow.TheEnd)[0].won


def test_a_last_fight_that_is_lost_is_no_victory():
    top = led(BRAWL.replace('next = "after"', 'ending = "victory"'))
    knock_out(top, "Hero 1")
    assert not said(top, flow.TheEnd)[0].won


def test_a_roll_that_nobody_can_make_is_failed():
    top = led(FENCE.replace("3d vs 6", "Levitation"))
    assert scene(top).name == "stuck"
    assert not said(top, AwardGiven)


def test_a_choice_whose_roll_nobody_can_make_takes_its_failure():
    top = led(FORK.replace('to = "left"', 'to = "left", roll = "Levitation", failure = "right"'))
    vote(top, GM, 0)
    assert scene(top).trail.visited == ["fork", "right"]


def test_an_attack_left_hanging_does_not_stop_the_next_scene():
    top = led(
        '[hall]\ntitle = "Hall"\nnpcs = [{ monster = "tankbot" }]\n'
        'choices = [{ label = "On", to = "brawl" }]' + BRAWL
    )
    table, hero = top.table, top.character("Hero 1").id
    prompt = Prompt(id=899, kind="roll", round=1, subject=hero, who=(hero,), choices=("0",))
    hanging = table.put(Battle(id=898, channel=CHANNEL + 1, brief=True, members=[hero]))
    hanging.prompt, hanging.combatants[hero] = prompt, Combatant()
    top.state = table.snapshot()
    vote(top, GM, 0)
    assert scene(top).name == "brawl"


def test_the_gm_is_told_when_a_players_snap_choice_leaves_it_to_them():
    top = run_by_a_person(FORK.replace("choices", "snap = true\nchoices"))
    vote(top, ANN, 1)
    assert [each.scene for each in top.told(flow.OverToTheGm)] == [scene(top).id]


def test_a_fight_that_is_handed_over_gets_a_last_round_and_a_deadline():
    top = run_by_a_person(BRAWL)
    top.play(GM, HandToBot())
    assert (top.table.fights[0].last_round, top.table.house_rules.deadline) == (20, "10 minutes")


def test_a_called_roll_that_is_won_waits_for_nobody_else():
    top = led(FENCE.replace(", tries = 2", ""), 2)
    roll(top, GM, 6, 7, 8)
    assert scene(top).name == "over"


def test_the_player_of_a_dead_hero_is_offered_another():
    top = led(BRAWL, 2)
    for name in ("Hero 2", "Demon 1", "Demon 2"):
        knock_out(top, name)
    while top.table.fights:
        top.play(*top.simple_move())
    assert said(top, VoteStands)[-1].dead == ("Hero 2",)


def test_the_npcs_of_earlier_play_are_not_on_a_scenes_map():
    top = run_by_a_person(FORK + BRAWL)
    top.play(GM, AddNpcs(template="tankbot"))
    top.play(GM, StartScene(scene="brawl", anyway=True))
    assert top.character("Tankbot").id not in field_in(top.table, CHANNEL).board.figures
