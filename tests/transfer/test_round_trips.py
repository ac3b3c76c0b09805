"""What is exported comes back whole, and holds nobody else's secrets."""

import json
import os
from dataclasses import replace

import pytest

from bot.app.transfer import layout
from bot.app.transfer.exporting import campaign_file
from bot.ui.jobs.rehearsal import scene_of
from bot.ui.jobs.transfer import checked_campaign
from rules.core import roster
from rules.core.approvals import RuleOnRequests
from rules.core.campaign.away import GoAway, Lend, PauseDeadlines
from rules.core.campaign.settings import ChangeSetting
from rules.core.characters.builder import StartDraft
from rules.core.characters.moves import EditCharacter, RetireCharacter
from rules.core.characters.npcs import AddNpcs, SavedTemplate, SaveTemplate
from rules.core.combat import standing_orders
from rules.core.combat.moves import MovePast, StartFight
from rules.core.play import Actor
from rules.core.rolls.macros import CampaignMacro, SaveMacro
from rules.core.story.saying import Say
from rules.core.story.voices import SetPortrait
from rules.core.transfer.campaigns import export_campaign
from rules.core.transfer.characters import SaveImport
from rules.core.transfer.handing_over import BringFight, GiveCharacter, waiting_fights
from rules.games import GAMES
from rules.heavy_ordnance.gear.homebrew import AddGun
from rules.heavy_ordnance.gear.moves import GiveGear
from rules.heavy_ordnance.round.bid_move import Bid
from rules.heavy_ordnance.round.declaring import Declare
from rules.heavy_ordnance.state.fight import Sealed, Step
from rules.refusal import Refusal
from tests.support.random_play import played, seated
from tests.support.tabletop import ANN, BEN, CHANNEL, GM, Tabletop
from tests.support.transfer import (
    bring_in,
    campaign_export,
    character_export,
    imported,
    logged,
    offer,
    play_on,
)

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
NEW_GM, NEW_CHANNEL = 2**62, 2**62 + 1


def filed(data, kind):
    return [each["body"] for each in json.loads(data)["documents"] if each["kind"] == kind]


@every_game
@pytest.mark.parametrize("seed", range(1, 1 + int(os.environ.get("FILE_SEEDS", "1"))))
def test_any_moment_of_play_can_be_imported_and_goes_on(game, seed):
    log = []
    for step, (top, _, user, move) in enumerate(played(game, seed, moves=60)):
        log.append(logged(user, move, top.outcome))
        if step % 20 != 9:
            continue
        data = campaign_export(top.state)
        arrival = checked_campaign(Actor(NEW_GM, NEW_CHANNEL), data).arrival
        old, new = top.table, scene_of(arrival.state, 0).table
        for was, now in zip(old.characters, new.characters, strict=True):
            assert (now.id, now.name, now.sheet) == (was.id, was.name, was.sheet)
            assert now.owner == (was.owner and NEW_GM)
        for was, now in zip(old.fights, new.fights, strict=True):
            assert (now.round, now.members, now.prompt) == (was.round, was.members, was.prompt)
            assert now.channel == NEW_CHANNEL
        assert new.last_id == old.last_id
    data = campaign_export(top.state, log)
    assert len(checked_campaign(Actor(GM, CHANNEL), data).log) == len(log)
    assert play_on(imported(data), 20) > 3


@every_game
def test_every_ready_character_and_foe_comes_back_whole(game):
    old, new = Tabletop(game), Tabletop(game)
    for top in (old, new):
        top.dice.seed(0)
    for number, hero in enumerate(game.sheets.heroes):
        old.create(ANN, f"Hero {number}", hero)
        bring_in(new, BEN, character_export(old, ANN, f"Hero {number}"))
    for number, foe in enumerate(game.sheets.foes):
        old.play(GM, AddNpcs(template=foe, name=f"Foe {number}"))
        bring_in(new, GM, character_export(old, GM, f"Foe {number}"))
    for was, now in zip(old.table.characters, new.table.characters, strict=True):
        assert (now.name, now.sheet, now.owner) == (was.name, was.sheet, was.owner and BEN)
    with pytest.raises(Refusal, match="only the GM"):
        offer(new, ANN, character_export(old, GM, "Foe 0"))
    with pytest.raises(Refusal, match="not your character"):
        character_export(old, ANN, "Foe 0")


@every_game
def test_orders_drafts_and_npcs_are_exported_only_by_their_own(game):
    top, _ = seated(game, 0)
    hero, foe = top.character(f"Hero {ANN}"), top.table.characters[-1]
    for user, each in ((ANN, hero), (GM, foe)):
        top.play(
            user,
            standing_orders.GiveOrder(
                character=each.id, key=standing_orders.ACTION, value="attack"
            ),
        )
    top.play(ANN, StartDraft(name="Secret Plan"))
    offer(top, ANN, character_export(top, ANN))
    top.play(GM, SaveTemplate(character=foe.name, name="Mine"))
    templates = ["template"] * len(top.table.all(SavedTemplate))

    def kinds(user):
        file = export_campaign(top.state, "Test", Actor(user, CHANNEL))
        return [(each.kind, each.body.get("id")) for each in file.documents]

    private = {"orders", "draft", "import", "template"}
    assert [kind for kind, _ in kinds(GM) if kind in private] == ["orders", *templates]
    assert ("orders", foe.id) in kinds(GM)
    assert [kind for kind, _ in kinds(ANN) if kind in private] == ["orders"]
    assert not [kind for kind, _ in kinds(BEN) if kind in private]
    assert ("character", foe.id) not in kinds(ANN)


def duel(bidding):
    top = Tabletop()
    top.dice.seed(0)
    top.create(ANN, "Sniffles", "sniffles")
    top.create(BEN, "Bruiser", "bruiser")
    top.play(GM, AddNpcs(template="average-demon", name="Demon"))
    top.play(GM, ChangeSetting(setting="bidding", value=bidding))
    top.play(GM, StartFight())
    strike, shoot = Step(kind="strike"), Step(kind="shoot")
    top.play(GM, Declare(step=strike, target="Sniffles", answers=Sealed(block=1)))
    top.play(ANN, Declare(step=shoot, target="Demon", answers=Sealed(block=2, claim=3)))
    top.play(BEN, Declare(step=shoot, target="Demon"))
    return top


@pytest.mark.parametrize(
    ("bidding", "bid"), [("sealed", Bid(dice=2)), ("open", Bid(dice=1, up_to=4))]
)
def test_sealed_answers_stay_out_even_if_the_gm_takes_the_character(bidding, bid):
    top = duel(bidding)
    top.play(ANN, bid)
    top.play(ANN, standing_orders.GiveOrder(character=1, key="bid", value="3"))
    assert top.table.fights[0].now(1).sealed.claim == 3
    before = campaign_export(top.state)
    top.play(GM, GiveCharacter(character="Sniffles", member=GM))
    for data in (before, campaign_export(top.state)):
        sniffles, _, demon = (c["now"] for c in filed(data, "fight")[0]["combatants"].values())
        assert sniffles["sealed"] == {"bid": None, "rush": 0, "block": None, "claim": None}
        assert (sniffles["up_to"], demon["sealed"]["block"], filed(data, "orders")) == (0, 1, [])
    # A lost bid is asked for again, and an open one stands.
    assert (1 in imported(before).table.fights[0].prompt.who) == (bidding == "sealed")


def test_macros_and_portraits_travel_and_time_off_stays_behind():
    top, link = duel("sealed"), "https://example.com/sniffles.png"
    top.play(GM, SaveMacro(name="fireball", text="8d6"))
    top.play(ANN, SetPortrait(link=link))
    top.play(ANN, Say(text="Hello", voiced=False))
    top.play(ANN, Lend(user=BEN, until=10**9))
    top.play(ANN, GoAway(until=10**9))
    top.play(GM, PauseDeadlines())
    left_behind = {"loan", "absence", "pause", "told-of-voice"}
    assert left_behind <= {kind for kind, _ in top.state.documents}
    data = campaign_export(top.state)
    assert not [kind for kind in left_behind if filed(data, kind)]
    new = imported(data)
    assert [(e.name, e.text) for e in new.table.all(CampaignMacro)] == [("fireball", "8d6")]
    bring_in(alone := Tabletop(), BEN, character_export(top, ANN))
    assert [each.character("Sniffles").portrait for each in (new, alone)] == [link, link]


def test_a_borrowers_secrets_are_kept_from_a_gm_who_lent_the_character():
    top = duel("sealed")
    top.play(ANN, Lend(user=BEN, until=10**9))
    top.play(GM, GiveCharacter(character="Sniffles", member=GM))
    assert top.table.controller(top.character("Sniffles")) == GM
    top.play(GM, Lend(character="Sniffles", user=ANN, until=10**9))
    top.play(ANN, Bid(dice=2))
    top.play(ANN, standing_orders.GiveOrder(character=1, key="bid", value="3"))
    assert top.table.fights[0].now(1).sealed.bid == 2
    data = campaign_export(top.state)
    assert filed(data, "fight")[0]["combatants"]["1"]["now"]["sealed"]["bid"] is None
    assert not filed(data, "orders")


def test_each_fight_goes_on_in_a_channel_of_its_own():
    old = duel("open")
    old.play(GM, AddNpcs(template="mini-demon", count=2), channel=CHANNEL + 1)
    old.play(GM, StartFight(), channel=CHANNEL + 1)
    file = json.loads(campaign_export(old.state)) | {"last_id": 0}
    top = imported(json.dumps(file).encode(), channel=500)
    here, waiting = top.table.fights
    assert (here.channel, waiting_fights(top.table)) == (500, [waiting])
    assert top.state.last_id == old.state.last_id
    top.refuses(GM, BringFight(fight=waiting.id), "already on here", channel=500)
    top.refuses(ANN, BringFight(fight=waiting.id), "Only the GM", channel=501)
    top.play(GM, BringFight(fight=waiting.id), channel=501)
    assert top.table.characters[-1].channel == 501
    top.refuses(GM, BringFight(fight=waiting.id), "is here already", channel=501)
    top.play(GM, MovePast(), channel=501)
    assert top.table.fights[1].round == 2


def test_characters_are_given_out_with_what_awaits_approval():
    old = Tabletop()
    for name in ("Old", "Spare", "Sniffles"):
        old.create(ANN, name, "sniffles")
    old.play(ANN, RetireCharacter(character="Old"))
    old.play(GM, AddNpcs(template="average-demon", name="Demon"))
    old.play(GM, ChangeSetting(setting="strict", value="on"))
    old.play(ANN, EditCharacter(field="rifle", value="60"))
    top = imported(campaign_export(old.state))
    top.refuses(BEN, GiveCharacter(character="Spare", member=BEN), "Only the GM")
    top.refuses(GM, GiveCharacter(character="Demon", member=BEN), "every NPC")
    top.refuses(GM, GiveCharacter(character="Spare", member=9, is_bot=True), "A bot")
    for names in ("Old", "Sniffles, Spare"):
        top.play(GM, GiveCharacter(character=names, member=BEN))
    top.refuses(GM, GiveCharacter(character="Spare", member=BEN), "theirs already")
    assert roster.active(top.table, BEN).name == "Sniffles"
    assert (top.table.character(1).owner, top.table.character(1).retired) == (BEN, True)
    assert json.loads(character_export(top, BEN, "old"))["name"] == "Old"
    top.play(GM, RuleOnRequests(approve=True, first=0, last=99))
    assert top.sheet("Sniffles").pips("Rifle") == 60


def _karma(top):
    top.play(GM, EditCharacter(field="karma", value="50", character="Robin"))


def _home_made_gun(top):
    top.play(GM, AddGun(name="Doom Ray", damage="12d100"))
    top.play(GM, GiveGear(item="Doom Ray", character="Robin"))


@pytest.mark.parametrize(
    ("key", "favour", "named"),
    [("battleforce", _karma, "Karma 50"), ("heavy-ordnance", _home_made_gun, "Doom Ray")],
)
def test_what_only_a_gm_could_have_given_awaits_this_gm(key, favour, named):
    old, top = Tabletop(GAMES[key]), Tabletop(GAMES[key])
    old.create(ANN, "Robin", next(iter(GAMES[key].sheets.heroes)))
    favour(old)
    top.play(ANN, SaveImport(id=offer(top, ANN, character_export(old, ANN)).id))
    assert named in top.outcome.events[-1].gm_only[0]
    assert not top.table.characters
    # The waiting import travels with the campaign too.
    assert len(filed(campaign_export(imported(campaign_export(top.state)).state), "request")) == 1
    top.play(GM, RuleOnRequests(approve=True, first=0, last=99))
    assert (top.sheet("Robin"), top.character("Robin").owner) == (old.sheet("Robin"), ANN)


def test_the_oldest_moves_are_left_out_when_the_log_does_not_fit(monkeypatch):
    top = duel("open")
    log = [logged(BEN, MovePast(), replace(top.outcome))._replace(at=at) for at in range(50)]
    whole = len(campaign_export(top.state, log))
    monkeypatch.setattr(layout, "CAMPAIGN_BYTES", whole // 2)
    exported = campaign_file(scene_of(top.state, CHANNEL), 60, reversed(log))
    data, left_out = exported.data, exported.left_out
    file = json.loads(data)
    assert len(data) <= whole // 2
    assert 35 < left_out == file["log_left_out"] < 60
    assert [each["at"] for each in file["log"]] == list(range(left_out - 10, 50))
    monkeypatch.setattr(layout, "CAMPAIGN_BYTES", 1000)
    with pytest.raises(Refusal, match="this campaign is bigger"):
        campaign_export(top.state)
