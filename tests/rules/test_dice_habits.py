"""Dice as people type them after other rollers, and the words that they put around a roll."""

import re

import pytest

from bot.ui.games.heavy_ordnance.words.actions import plain_action
from bot.ui.kit.wording import markdown, words
from rules.core.combat.drafts import EditDraft, SubmitDraft
from rules.core.game import RollRequest
from rules.core.rolls.macros import SaveMacro
from rules.core.rolls.moves import CallForRoll, Roll, odds_of
from rules.core.rolls.notation import NotationRolled
from rules.core.story.posts import rolls_in, without_asides
from rules.core.story.saying import Say
from rules.core.turns.acting import something_else
from rules.games import GAMES
from rules.notation.reading import read
from rules.refusal import Refusal
from tests.support.fighting import Arena
from tests.support.random_play import ready_table
from tests.support.tabletop import ANN, GM, Tabletop

import bot.ui.screens.results  # isort: skip # noqa: F401 (registers words)

OWN_ROLLS = {
    "heavy-ordnance": "str vs 7",
    "hero-world": "speed",
    "one-bullet": "might vs 2",
    "chain-reaction": "rep vs 4",
    "battleforce": "d20+agility vs 12",
    "freeform": "might vs 12",
}


def table_of(game="heavy-ordnance", make=ready_table):
    top = make(GAMES[game])
    top.dice.seed(1)
    top.create(ANN, "Robin", next(iter(GAMES[game].sheets.heroes)))
    return top


def roll(what):
    return Roll(request=RollRequest(what=what))


def rolled(what, *faces, game=None):
    (event,) = (table_of(game) if game else Tabletop()).play(ANN, roll(what), *faces).events
    return event


@pytest.mark.parametrize(
    ("typed", "faces", "total", "instead"),
    [
        ("+d20 + 1", [7], 8, "type d20 adv"),
        ("-d20", [7], -7, "type d20 dis"),
        ("+d%", [7], 7, "type d% dis"),
        ("2d10 ! sneak", [10, 1, 2], 13, "type # in its place"),
        ("2d6 e6 k1", [6, 6, 1, 2], 6, "type eo6"),
        ("1d6e5", [6, 1], 7, "type e=5"),
        ("2d6!>4", [5, 2], 1, "type e>4"),
        ("1d6ro2", [1, 4], 4, "type ro=2"),
        ("1d6r<3", [1, 2], 2, "type rr<3"),
        ("2 d6", [1, 2], 3, "type 2x d6"),
        ("2d6>=5", [3, 4], 0, "type (2d6)>=5"),
        ("2d6 i", [6, 1], 7, "“i” was taken as a comment"),
        ("2d6 keep best", [6, 1], 7, "“keep” was taken as a comment"),
        ("1d20+5 ! hit at +2", [6], 11, "follows ! was taken as a comment"),
        ("1d10 ie10 t8 ! sneak", [9], 1, "follows ! was taken as a comment"),
    ],
)
def test_another_rollers_habit_keeps_our_reading_and_gets_a_hint(typed, faces, total, instead):
    event = rolled(typed, *faces)
    assert event.rolls[0].throws[0].total == total
    assert instead in event.hint
    assert markdown(words(event)).split("\n")[-1].startswith("-# ")


@pytest.mark.parametrize(
    "typed",
    [
        "1d20+d4",
        "3d6! fire",
        "3d6e6",
        "3d6 ie5",
        "2d6ro1",
        "2d6r2",
        "5d10>=7",
        "d20 i hide",
        "d6 # i",
    ],
)
def test_what_everyone_reads_alike_gets_no_hint(typed):
    assert rolled(typed, game="hero-world").hint == ""


@pytest.mark.parametrize("game", GAMES)
def test_a_sum_of_numbers_is_worked_out_or_said_to_be_a_pool(game):
    event = rolled("1+1", game=game)
    if game in ("heavy-ordnance", "one-bullet"):
        assert "not a sum" in markdown(words(event))
        assert rolled("1+1 vs 2", game=game).hint == ""
    else:
        assert event.rolls[0].throws[0].total == 2


@pytest.mark.parametrize(
    ("typed", "throws"),
    [("3#d20", [3]), ("6 4d6", [6]), ("2 # d6 # luck", [2]), ("(Hit) 2#d20, 3#d6", [2, 3])],
)
def test_repeats(typed, throws):
    assert [len(each.throws) for each in rolled(typed, game="hero-world").rolls] == throws


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("8d6 [fire]", [("8d6", "fire")]),
        ("(Attack) 1d20+5", [("1d20 + 5", "Attack")]),
        ("[2nd blow] d20>=9 [bless] at Kit", [("1d20 ≥ 9", "2nd blow · bless · at Kit")]),
        ("2[str]+d8[fire, d6 more]", [("2 + 1d8", "str: 2, fire, d6 more: 1d8")]),
        ("Hit: d20; Damage: {d8,d6}k1", [("1d20", "Hit"), ("{1d8, 1d6}kh1", "Damage")]),
        ("d20 # a; Damage: 2d6", [("1d20", "a; Damage: 2d6")]),
    ],
)
def test_labels_are_shown(typed, shown):
    assert [(e.notation, e.note) for e in rolled(typed, game="hero-world").rolls] == shown


@pytest.mark.parametrize(
    ("typed", "faces", "shown"),
    [
        ("3d10t8f1", [9, 1, 5], "[9✓ 1✗ 5]"),
        ("2d6mi2", [1, 4], "[~~1~~→2 4]"),
        ("2d6!!", [6, 6, 2, 4], "[6!+6!+2=14 4]"),
        ("{d8,d6}k1", [2, 4], "{[~~2~~] dropped, [4]}"),
        ("d6 [**@everyone**]", [2], r"\*\*@" + "\u200beveryone"),
    ],
)
def test_how_the_dice_are_shown(typed, faces, shown):
    assert shown in markdown(words(rolled(typed, *faces)))


def test_a_roll_in_a_post_may_hold_a_label():
    top = table_of()
    top.play(ANN, Say(text="Burn! [[1d8[fire]+2]]"), 5)
    (result,) = top.told(NotationRolled)[0].rolls
    assert (result.note, result.throws[0].total) == ("fire", 7)
    assert rolls_in("[[d8[a]]] [[[b] d6]] [[[d4]]]") == ["d8[a]", "[b] d6", "d4"]
    assert without_asides("[[((d8[a]))]] ((brb))") == "[[((d8[a]))]]"


@pytest.mark.parametrize("typed", ["10d sneak past", "10d vs 3 sneak past", "9d+1d sneak past"])
def test_a_pool_with_a_note(typed):
    event = rolled(typed, game="heavy-ordnance")
    assert (event.rolls[0].pool.size, event.note) == (10, "sneak past")
    event = rolled(typed.replace("+1d", "+1"), game="one-bullet")
    assert (event.roll.pool.size, event.note) == (10, "sneak past")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("form", ["{} # tip it", "(tip it) {}", "{} [tip it]"])
def test_a_roll_from_the_sheet_takes_a_note(game, form):
    typed, top = form.format(OWN_ROLLS[game]), table_of(game)
    noted, bare = rolled(typed, game=game), rolled(OWN_ROLLS[game], game=game)
    if isinstance(noted, NotationRolled):
        # Which keeps a comment with its own roll.
        assert markdown(words(noted)) == markdown(words(bare)).replace("\n", " · tip it\n", 1)
    else:
        assert noted == bare.model_copy(update={"note": "tip it"})
    assert odds_of(top.table, ANN, "", RollRequest(what=typed)).chances
    top.play(GM, CallForRoll(request=RollRequest(what=typed)))


@pytest.mark.parametrize("game", GAMES)
def test_a_refusal_of_what_looks_like_dice_speaks_of_dice(game):
    top = table_of(game, Tabletop)
    for typed in (
        *("sqrt(1d6)", "attack 1d20+5", "agility+1d6", "d20+agility+1d4", "4cod", "sr6"),
        *(
            "5d adv",
            "5d keep best",
            "5d!",
            "1d(2*3)",
            "(1,2)k1",
            "4dFr1",
            "2^3",
            "wng 4d6",
            "5d if dark +2",
        ),
    ):
        with pytest.raises(Refusal) as refusal:
            top.play(ANN, roll(typed))
        assert re.search("dice|notation", str(refusal.value)), typed
        assert not re.search("skill|called", str(refusal.value)), typed
    unknown = "“xyzzy” is neither dice nor a field" if game == "freeform" else "called “xyzzy”"
    top.refuses(ANN, roll("xyzzy+2 # 1d6"), unknown)


@pytest.mark.parametrize(
    "typed", ["str vs 7 # tip it over", "tip it over [[str vs 7]]", "str vs 7 tip it over"]
)
def test_a_stunt_keeps_its_roll(typed):
    arena = Arena()
    arena.start()
    arena.declare("Scout", "other", what="str vs 7")
    (plain,) = arena.now("Scout").actions
    user, prompt = arena.user("Scout"), arena.battle.prompt.id
    arena.play(user, EditDraft(prompt=prompt, other=(typed, "")))
    arena.play(user, SubmitDraft(prompt=prompt))
    (action,) = arena.now("Scout").actions
    assert (action.pool, plain_action(action)) == (plain.pool, "tip it over (str vs 7)")


def test_a_stunt_may_be_words_a_split_pool_or_a_macro():
    arena = Arena()
    arena.play(GM, SaveMacro(name="heave", text="4d vs 8"))
    arena.start()
    for typed, done in {
        "open locker #3": [("open locker #3", False)],
        "hide under the desk # quietly": [("hide under the desk # quietly", False)],
        "Duck & run [[4d & 6d]]": [("Duck & run (4d)", True), ("Duck & run (6d)", True)],
        "Lift it [[heave]]": [("Lift it (4d vs 8)", True)],
    }.items():
        arena.declare("Scout", "other", what=typed)
        actions = arena.now("Scout").actions
        assert [(plain_action(each), bool(each.pool)) for each in actions] == done
    for typed, because in {"Go [[xyzzy]]": "xyzzy", "Go [[str": "double brackets"}.items():
        arena.refuses(arena.user("Scout"), arena.declaration("Scout", "other", what=typed), because)


@pytest.mark.parametrize("game", [each for each in GAMES if GAMES[each].fights.turns])
def test_a_deed_in_a_fight_by_turns_keeps_its_roll(game):
    top, own = table_of(game), OWN_ROLLS[game]

    def deed(what, roll=""):
        action = something_else(top.table, top.character("Robin"), what, roll)
        return action.what, action.roll

    assert deed(f"{own} # tip it") == deed(f"tip it [[{own}]]") == ("tip it", own)
    assert deed("2d6 # tip it") == deed("tip it", "2d6") == ("tip it", "2d6")
    assert deed("open locker #3") == ("open locker #3", "")
    assert deed("hide away # quietly") == ("hide away # quietly", "")
    with pytest.raises(Refusal, match="two rolls"):
        deed("tip it [[d6]]", "2d6")


def test_a_stray_brace_after_the_dice_is_still_a_comment():
    (expression,) = read("2d6+3 } sneak")
    assert expression.comment == "} sneak"
