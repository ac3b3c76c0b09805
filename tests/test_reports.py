"""A round's report reads as a story, and tells the players what happened to them."""

import re

import pytest

import bot.ui.games  # noqa: F401 (registers words)
from bot.ui.kit.wording import every_die, follows_on, in_short, is_a_plan, markdown
from bot.ui.screens.report import AFTERMATH, report, round_report, story
from rules.battleforce.attacks import Attacked, EpicDefence
from rules.battleforce.rolls import Total
from rules.core.combat.lineup import Fell
from rules.core.combat.pace import Resolved
from rules.core.model import Event
from rules.core.table import Table
from rules.core.turns.rounds import CouldNotAct, DidSomethingElse, NewRound, TurnedOn
from rules.games import GAMES
from rules.heavy_ordnance.attacks.blasts import Caught, Exploded
from rules.heavy_ordnance.attacks.bullets import Hit
from rules.heavy_ordnance.attacks.defence import Blocked
from rules.heavy_ordnance.attacks.hits import Missed
from rules.heavy_ordnance.attacks.volleys import Volley
from rules.heavy_ordnance.harm.wounds import Died, Reeling, Wound
from rules.heavy_ordnance.round.declaring import Declared
from rules.heavy_ordnance.round.turn import Acted
from rules.heavy_ordnance.state.damage import Blow
from rules.heavy_ordnance.state.fight import Arm, PreparedAction, Step
from rules.heavy_ordnance.state.pool import Part, Pool, roll_pool
from tests.support.dice import SeededDice
from tests.support.random_play import played

EMOJI = re.compile("[\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")
POOL = Pool(parts=(Part(label="Rifle", amount=5),), base_difficulty=6)
# The events that are someone's action, by the names that they are stored under.
ACTIONS = {"Acted", "Attacked", "Fired", "PowerUsed", "DidSomethingElse", "CouldNotAct", "Held"}
PLANS = {"Declared", "ActionDeclared", "BidPlaced", "Passed", "BidSealed"}
# Higher is worse.
HARM = {
    "heavy-ordnance": lambda sheet: sum(sheet.damage.values()),
    "hero-world": lambda sheet: sheet.damage,
    "one-bullet": lambda sheet: -sheet.life,
    "chain-reaction": lambda sheet: (sheet.state != "unhurt") + sheet.is_down,
    "battleforce": lambda sheet: sheet.damage,
    "freeform": lambda sheet: sum(sheet.used.values()),
}


def action(kind, target, weapon, arm=None, **step):
    step = Step(kind=kind, weapon=weapon, **step)
    return PreparedAction(step=step, target_names=(target,), pool=POOL, arm=arm or Arm())


def acts(name, *what, **step):
    return Acted(name=name, action=action(*what, **step), roll=roll_pool(POOL, SeededDice(1)))


def wound(name, level, total=None):
    return Wound(name=name, location="torso", level=level, damage=total)


def hit(name, damage, level, total=None):
    return Hit(location_die=1, blow=Blow(bonus=damage), wound=wound(name, level, total))


def swing(name, target, hits, npc=True):
    attack, defence = Total(face=20 if hits else 1, parts=()), Total(face=10, parts=())
    return Attacked(name=name, target=target, weapon="Uzi", attack=attack, defence=defence, npc=npc)


def test_a_burst_is_summed_up():
    rest = (hit("Demon 1", 4, "Injured"), hit("Demon 1", 3, "Serious"))
    events = [
        acts("Sniffles", "shoot", "Demon 1", "M16", rounds=5),
        hit("Demon 1", 7, "Flesh wound"),
        Volley(target="Demon 1", landed=2, hits=rest, faces=(9, 8, 2, 1), difficulty=6),
        Fell(name="Demon 1", npc=True),
    ]
    assert report(events) == [
        "🔫 **Sniffles** fires a burst at Demon 1 with the M16. "
        "Three bullets hit for **14 damage**. **Demon 1 is down.**"
    ]


def test_a_block_is_told_with_its_blow_and_the_player_is_told_their_wounds():
    events = [
        Resolved(round=1),
        Blocked(name="Pip", attacker="Imp", dice=2),
        acts("Imp", "strike", "Pip", "Claws"),
        Missed(target="Pip"),
        acts("Ogre", "strike", "Pip", "Claws"),
        hit("Pip", 6, "Injured", total=6),
        Reeling(name="Pip", rounds=3),
        NewRound(round=2),
    ]
    assert round_report(events) == (
        "### 📜 Round 1\n"
        "👊 **Imp** strikes at Pip with their claws, but is blocked.\n\n"
        "👊 **Ogre** hits Pip's torso with their claws for **6 damage**, an injury.\n\n"
        f"{AFTERMATH}\n"
        "**Pip** took **6 damage**, has an injury to the torso and can only defend for 3 rounds."
        "\n\n🔔 **Round 2** begins."
    )
    assert "\n".join(story(events)) == round_report(events)


def test_what_comes_at_the_end_of_a_round_is_no_part_of_the_last_turn():
    blast = Caught(yards=0, blow=Blow(bonus=5), wound=wound("Imp", "Injured"))
    events = [
        acts("Pip", "throw", "Imp", "Grenade", Arm(radius=5, fused=True)),
        Exploded(weapon="Grenade", blasts=((blast,),)),
        Died(name="Bo"),
        Fell(name="Bo", npc=False),
    ]
    assert all(map(follows_on, events[1:]))
    assert report(events)[1:] == [
        "💣 The **Grenade** goes off, doing **5 damage** to Imp.",
        "☠️ **Bo is dead.**",
    ]


def test_trivia_is_gathered_up_but_a_players_miss_is_their_own():
    events = [
        DidSomethingElse(name="Bo", what=""),
        *(swing(f"Raider {n}", "Pip", False) for n in (10, 2, 1)),
        TurnedOn(name="Pip", target="Raider 2"),
        swing("Pip", "Raider 2", False),
        DidSomethingElse(name="*Al*", what=""),
        CouldNotAct(name="Dr. Z", reason="Dr. Z's Bow is not loaded. Pick another action."),
    ]
    assert report(events) == [
        "💨 **Raider 1, Raider 2 and Raider 10** attack Pip, and all miss.",
        "⚔️ **Pip** switches target, then attacks Raider 2 with their Uzi, and misses.",
        "✋ **\\*Al\\* and Bo** wait.",
        "✋ **Dr. Z** does not act. Dr. Z's Bow is not loaded.",
    ]


def test_a_hit_that_was_escaped_is_not_counted():
    struck = [Resolved(round=1), swing("Raider", "Pip", True, npc=False)]
    assert report(struck)[-1] == f"{AFTERMATH}\n**Pip** took **1 hit**."
    assert AFTERMATH not in round_report([*struck, EpicDefence(name="Pip", left=0)])


def test_an_event_stored_before_it_said_who_is_an_npc_is_still_told():
    stored = swing("Raider", "Pip", True).stored()
    del stored["npc"]
    assert "attacks Pip" in round_report([Resolved(round=1), Event.restore(stored)])


def test_a_round_in_which_nothing_happens_says_so():
    assert report([Resolved(round=1), NewRound(round=2)])[1] == "Nobody makes a move."


def test_a_declaration_is_one_line_with_its_pool_and_its_warning():
    throw = action("throw", "Imp", "Grenade").model_copy(update={"endangered": ("Bo",)})
    assert in_short(Declared(names=("Pip",), actions=(throw,))) == (
        "📝 **Pip**: throw at Imp (Grenade), 5d vs 6. The blast would catch **Bo**."
    )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_in_random_play_every_report_is_sentences_that_leave_nobody_out(game):
    rounds = 0
    # These seeds begin at the post pace.
    for top, before, *_ in (step for seed in (1, 4, 7) for step in played(game, seed, moves=100)):
        events = top.outcome.events
        for event in events:
            assert is_a_plan(event) == (type(event).__name__ in PLANS)
            assert not is_a_plan(event) or len(in_short(event).splitlines()) == 1
        text = round_report(events) if top.told(Resolved) else "\n".join(story(events))
        for line in text.splitlines():
            assert not EMOJI.search(line.removeprefix("### ")[1:]), line
            assert " · " not in line
        if not top.told(Resolved):
            continue
        rounds += 1
        assert not re.search(r"\bd\d+ \d|✓|-# ", text)
        assert markdown([every_die(event) for event in events])
        for event in events:
            if type(event).__name__ in ACTIONS:
                assert all(name in text for name in getattr(event, "names", None) or [event.name])
        told, was = text.partition(AFTERMATH)[2].split("\n\n")[0], Table(before)
        for each in top.table.characters:
            if each.is_npc:
                assert f"**{each.name}**" not in told
            elif HARM[game.key](each.sheet) > HARM[game.key](was.character(each.id).sheet):
                assert f"\n**{each.name}** " in told
    assert rounds >= 3
