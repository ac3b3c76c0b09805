"""What the end of a fight says, and the GM's own draft, in every game."""

import pytest

from rules.core.campaign.settings import ChangeSetting
from rules.core.characters.moves import EditCharacter
from rules.core.characters.npcs import AddNpcs
from rules.core.combat.drafts import EditDraft, SubmitDraft
from rules.core.combat.lineup import FightEnded
from rules.core.combat.moves import Damage, EndFight, MovePast, StartFight, UnsentDraft
from rules.core.combat.pace import Resolved
from rules.games import GAMES
from tests.support.tabletop import ANN, BEN, GM, Tabletop


@pytest.fixture(params=GAMES.values(), ids=GAMES)
def top(request):
    top, sheets = Tabletop(request.param), request.param.sheets
    top.dice.seed(1)
    for user, name in ((ANN, "Ann"), (BEN, "Ben")):
        top.create(user, name, next(iter(sheets.heroes)))
    top.play(GM, AddNpcs(template=next(iter(sheets.foes)), name="Foe", count=2))
    top.play(GM, ChangeSetting(setting="pace", value="post"))
    return top


def end(top):
    top.play(GM, EndFight())
    return top.told(FightEnded)[0]


def test_the_end_names_the_hurt_and_neither_foes_nor_the_hidden(top):
    top.play(
        GM,
        AddNpcs(
            template=next(iter(top.table.game.sheets.foes)), name="Spy", hidden=True, side="ally"
        ),
    )
    top.play(GM, StartFight(who="party, foes"))
    top.play(GM, Damage(who="Ben, Foe 1", amount=1))
    assert [(each.name, each.plight) for each in end(top).casualties] == [("Ben", "hurt")]


def test_a_round_that_was_only_announced_is_not_counted(top):
    top.play(GM, StartFight())
    assert end(top).rounds == 0

    # With everyone on one side, nothing cuts a round short.
    top.play(GM, StartFight(who="party"))
    played = 0
    while played < 3 or top.table.fights[0].resolving:
        top.play(GM, MovePast())
        played += len(top.told(Resolved))
    assert (top.table.fights[0].round, end(top).rounds) == (4, 3)


def test_moving_on_asks_about_the_gms_unsubmitted_draft(top):
    top.create(GM, "Own", next(iter(top.table.game.sheets.heroes)))
    top.play(GM, StartFight(who="party"))
    prompt = top.table.fights[0].prompt.id
    top.play(GM, EditDraft(prompt=prompt, other=("juggle", "")))
    edited = top.state
    with pytest.raises(UnsentDraft):
        top.play(GM, MovePast(draft="ask"))

    for draft, is_played in (("mention", False), ("ignore", False), ("submit", True)):
        top.state = edited
        events = top.play(GM, MovePast(draft=draft)).events
        assert bool(top.outcome.private_events) == (draft == "mention") or is_played
        assert (bool(top.told(Resolved)), "juggle" in str(events)) == (True, is_played)

    top.state = edited
    top.play(GM, SubmitDraft(prompt=prompt))
    top.play(GM, MovePast(draft="ask"))
    assert top.told(Resolved)


def test_a_group_is_edited_together_but_not_renamed(top):
    top.refuses(GM, EditCharacter(field="name", value="Bob", character="foes"), "one at a time")
    top.refuses(ANN, EditCharacter(field="notes", value="Wet", character="party"), "not your")
    top.play(GM, EditCharacter(field="notes", value="Wet", character="foes"))
    notes = top.table.game.sheets.fields(top.table)["Notes"].read
    assert [notes(top.sheet(e)) == "Wet" for e in ("Foe 1", "Foe 2", "Ann")] == [True, True, False]
    assert not top.outcome.events
