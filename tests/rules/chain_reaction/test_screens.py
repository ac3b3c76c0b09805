"""The end of a skirmish, and what its screens say."""

from types import SimpleNamespace

from bot.ui.games.chain_reaction import map_screen, screens
from bot.ui.games.chain_reaction.words.table import COMPANY
from rules.chain_reaction.combat.battlefield import Battlefield
from rules.chain_reaction.scenario import Won
from rules.core.characters.npcs import AddNpcs
from rules.core.combat.lineup import FightEnded
from rules.core.combat.moves import Damage, StartFight
from tests.support.tabletop import ANN, GM


def against_two_bandits(top):
    top.create(ANN, "Ann", "hunter")
    top.play(GM, AddNpcs(template="bandit", count=2))
    top.play(GM, StartFight(), *[1] * 9, 1)


def test_a_figure_keeps_its_letter_when_another_falls(top):
    against_two_bandits(top)
    top.play(GM, Damage(who="Bandit 1", amount=3))
    table = top.table
    [(token, name)] = map_screen._pieces(Battlefield(table, table.fights[0]))[1]
    assert (token.label, name) == ("C", "🟪 C Bandit 2")


def test_a_loss_ends_the_fight_and_a_new_company_is_offered(top):
    against_two_bandits(top)
    top.play(GM, Damage(who="Ann", amount=3))
    assert (top.told(Won), len(top.told(FightEnded))) == ([Won(side="enemy")], 1)
    assert not top.table.fights
    assert [COMPANY] in screens.owed(SimpleNamespace(table=top.table, user=ANN))
    assert not screens.owed(SimpleNamespace(table=top.table, user=GM))


def test_a_hill_is_no_cover_from_a_foe_who_shares_it(box):
    box.fight.terrain[7] = "hill"
    hero, scene = box.hero(at=8), SimpleNamespace(table=box.table)
    assert "in cover" in screens.details(scene, box.fight, hero)
    box.foe(at=8)
    assert "in cover" not in screens.details(scene, box.fight, hero)
    box.foe(at=5)
    assert "in cover from other sections" in screens.details(scene, box.fight, hero)
