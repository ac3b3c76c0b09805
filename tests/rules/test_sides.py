"""Foes, allies and bystanders, in every game."""

import random
from contextlib import suppress

import pytest

from rules.core.campaign.settings import ChangeSetting
from rules.core.characters.npcs import (
    AddNpcs,
    AttacksCalledOff,
    NpcsAdded,
    RevealNpcs,
    SetSide,
    SideChanged,
)
from rules.core.combat import standing_orders
from rules.core.combat.drafts import EditDraft, RepeatLastRound, SubmitDraft, open_draft
from rules.core.combat.moves import Answer, MovePast, RemoveFromFight, StartFight
from rules.core.combat.standing_orders import Defaulted, GiveOrder
from rules.core.play import Actor
from rules.core.restore import is_consistent
from rules.core.sides import are_foes, are_two_sides, same_side
from rules.core.table import Table
from rules.core.transfer.campaigns import export_campaign, read_campaign
from rules.core.transfer.characters import AdmitCharacter, export_character, read_characters
from rules.core.transfer.text_sheets.claims import Page
from rules.core.turns import choosing
from rules.games import GAMES
from rules.heavy_ordnance.round.choosing import possible_steps, step_key
from rules.refusal import Refusal
from tests.support.random_play import PLAYERS, random_move, ready_table
from tests.support.tabletop import ANN, BEN, CHANNEL, GM

SIDES = ("foe", "ally", "bystander")


@pytest.fixture(params=GAMES.values(), ids=GAMES)
def game(request):
    return request.param


def gathered(game, seed=0, pace="post"):
    """The bystander and the ally join first, which is where a careless default would look."""
    top, rng = ready_table(game), random.Random(seed)
    top.dice.seed(seed)
    for user, name in ((ANN, "Ann"), (BEN, "Ben")):
        top.create(user, name, rng.choice(list(game.sheets.heroes)))
    template = next(iter(game.sheets.foes))
    top.play(GM, AddNpcs(template=template, name="Pip", side="bystander"))
    top.play(GM, AddNpcs(template=template, name="Pal", side="ally"))
    top.play(GM, AddNpcs(template=template, name="Thug", count=2))
    top.play(GM, ChangeSetting(setting="pace", value=pace))
    return top


def asked(top):
    prompt = top.table.fights[0].prompt
    return [top.table.character(each).name for each in prompt.who]


def draft(top, user):
    return open_draft(top.table, user, CHANNEL, top.table.fights[0].prompt.id)


def drafted(top, user):
    """Whom each one's draft is aimed at."""
    now = draft(top, user)
    return {p.name: [top.table.character(e).name for e in now.aimed_at(p)] for p in now.people}


def edit(top, user, **change):
    top.play(user, EditDraft(prompt=top.table.fights[0].prompt.id, **change))


def test_who_is_against_whom(game):
    top = gathered(game)
    everyone = top.table.characters
    pairs = [(a, b) for a in everyone for b in everyone if a.id < b.id]
    assert {(a.name, b.name) for a, b in pairs if same_side(a, b)} == {
        ("Ann", "Ben"),
        ("Ann", "Pal"),
        ("Ben", "Pal"),
        ("Thug 1", "Thug 2"),
    }
    assert {(a.name, b.name) for a, b in pairs if are_foes(a, b)} == {
        (ours, theirs) for ours in ("Ann", "Ben", "Pal") for theirs in ("Thug 1", "Thug 2")
    }
    assert are_two_sides(map(top.character, ["Pal", "Thug 1"]))
    assert not are_two_sides(map(top.character, ["Pip", "Thug 1"]))
    assert not are_two_sides(map(top.character, ["Pip", "Pal", "Ann"]))


def test_a_change_is_public_unless_they_are_hidden(top):
    top.play(GM, AddNpcs(template="average-demon", count=2))
    top.play(GM, AddNpcs(template="average-demon", name="Lurker", hidden=True))
    top.refuses(ANN, SetSide(who="demons", side="ally"), "Only the GM")
    top.refuses(GM, SetSide(who="Sniffles", side="ally"), "Sniffles")
    top.refuses(GM, SetSide(who=top.character("Sniffles").id, side="ally"), "That NPC is gone")
    top.refuses(GM, SetSide(who="demons", side="foe"), "already")
    outcome = top.play(GM, SetSide(who="all NPCs", side="ally"))
    assert outcome.events == (SideChanged(names=("Demon 1", "Demon 2"), side="ally"),)
    assert outcome.private_events == (SideChanged(names=("Lurker",), side="ally"),)
    top.play(GM, RevealNpcs(who="Lurker"))
    assert top.told(NpcsAdded) == [NpcsAdded(names=("Lurker",), side="ally")]


def test_a_side_is_changed_where_the_fight_is(game):
    top = gathered(game)
    top.play(GM, StartFight())
    top.refuses(GM, SetSide(who="Pal", side="foe"), "in another fight", channel=CHANNEL + 1)


def test_sides_are_exported_and_imported(game):
    top, gm = gathered(game), Actor(GM, CHANNEL)
    top.play(GM, StartFight())
    file = export_campaign(top.state, "Test", gm)
    bodies = {e.body["name"]: e.body for e in file.documents if e.kind == "character"}
    assert "side" not in bodies["Ann"]
    arrived = Table(read_campaign(file, game, gm).state)
    assert [each.side for each in arrived.characters[2:6]] == ["bystander", "ally", "foe", "foe"]
    bodies["Ann"]["side"] = "ally"
    with pytest.raises(Refusal, match="part NPC"):
        read_campaign(file, game, gm)


def test_one_npcs_file_keeps_their_side_and_a_players_has_none(game):
    top, gm = gathered(game), Actor(GM, CHANNEL)
    text = export_character(top.table, GM, "Pal").model_dump_json()
    newcomer = read_characters(top.table, gm, [Page(text)])[0].model_copy(update={"name": "Twin"})
    top.play(GM, AdmitCharacter(newcomer=newcomer))
    assert top.character("Twin").side == "ally"
    file = export_character(top.table, ANN, "Ann").model_copy(update={"side": "ally"})
    with pytest.raises(Refusal, match="no side"):
        read_characters(top.table, gm, [Page(file.model_dump_json())])


def test_one_side_and_bystanders_is_a_fight_that_can_end(game):
    top = gathered(game, pace="live")
    top.play(GM, StartFight())
    top.play(GM, SetSide(who="thugs", side="bystander"))
    for _ in range(20):
        if top.table.fights[0].prompt.kind == "lull":
            break
        top.play(GM, MovePast())
    assert top.table.fights[0].prompt.kind == "lull"
    assert top.table.fights[0].round == 1


@pytest.mark.parametrize("pace", ["live", "post"])
def test_bystanders_alone_do_not_play_for_ever(game, pace):
    top = gathered(game, pace=pace)
    top.play(GM, StartFight(who="Pip"))
    assert asked(top) == []


# Chain Reaction's figures start off the table, and have tests of their own.
in_reach = pytest.mark.parametrize(
    "game",
    [game for key, game in GAMES.items() if key != "chain-reaction"],
    ids=lambda game: game.key,
)


@in_reach
def test_the_gm_declares_for_allies_and_foes_each_at_the_other(game):
    top = gathered(game)
    top.play(GM, StartFight())
    assert asked(top) == ["Pal", "Thug 1", "Thug 2"]
    edit(top, GM, target=top.character("Ben").id)
    edit(top, GM, target=top.character("Thug 2").id)
    assert drafted(top, GM) == {"Pal": ["Thug 2"], "Thug 1": ["Ben"], "Thug 2": ["Ben"]}
    top.play(GM, MovePast(draft="ignore"))
    assert "Pip" not in [name for each in top.told(Defaulted) for name in each.names]


@in_reach
def test_a_bystander_can_be_aimed_at_on_purpose_but_not_again_by_repeating(game):
    top = gathered(game)
    top.play(GM, StartFight(who="Ann, Pip, Thug 1"))
    edit(top, ANN, target=top.character("Pip").id)
    top.play(ANN, SubmitDraft(prompt=top.table.fights[0].prompt.id))
    assert drafted(top, ANN) == {"Ann": ["Pip"]}
    top.play(GM, MovePast())
    assert ("Ann", "Pip") in attacks(top)
    while top.table.fights[0].prompt.kind != "declare":
        top.play(GM, MovePast())
    top.play(ANN, RepeatLastRound(prompt=top.table.fights[0].prompt.id))
    assert declared(top, "Ann") == ["Thug 1"]


@in_reach
@pytest.mark.parametrize("side", ["ally", "bystander"])
def test_a_change_of_side_calls_off_what_is_declared_and_drafted(game, side):
    top = gathered(game)
    top.play(GM, StartFight())
    for user in (ANN, BEN):
        edit(top, user, target=top.character("Thug 1").id)
    top.play(ANN, SubmitDraft(prompt=top.table.fights[0].prompt.id))
    top.play(GM, SetSide(who="Thug 1", side=side))
    assert top.told(AttacksCalledOff) == [AttacksCalledOff(names=("Ann",))]
    assert drafted(top, BEN) == {"Ben": ["Thug 2"]}
    top.play(GM, MovePast())
    assert set(attacks(top)) == {("Ann", "Thug 2")}


@in_reach
def test_with_no_foe_left_an_attack_from_the_menu_has_no_target_until_one_is_picked(game):
    top = gathered(game)
    top.play(GM, StartFight(who="Ann, Ben, Pip"))
    now, prompt = draft(top, ANN), top.table.fights[0].prompt.id
    edit(top, ANN, offer=offers(now, now.people[0])[0])
    assert drafted(top, ANN) == {"Ann": []}
    with pytest.raises(Refusal):
        top.play(ANN, SubmitDraft(prompt=prompt))
    assert top.character("Ben").id in draft(top, ANN).targets()
    edit(top, ANN, target=top.character("Ben").id)
    top.play(ANN, SubmitDraft(prompt=prompt))
    assert declared(top, "Ann") == ["Ben"]


def declared(top, name):
    fight, who = top.table.fights[0], top.character(name).id
    if top.table.game.fights.turns:
        targets = [fight.declared[who].target]
    else:
        targets = [each for action in fight.now(who).actions for each in action.step.targets]
    return [top.table.character(each).name for each in targets]


def offers(now, person):
    if now.table.game.fights.turns:
        return [offer.key for offer in choosing.offers(now.table, now.fight, person)]
    return [step_key(step) for step in possible_steps(now.table, now.fight, person)]


def attacks(top):
    """Who attacked whom in the last move, going by what the table was told."""
    found = []
    for event in top.outcome.events:
        match event.stored_name:
            case "heavy_ordnance.Acted" if event.action.step.kind != "treat":
                found += [(event.name, target) for target in event.action.target_names]
            case "hero_world.Attacked" | "battleforce.Attacked" | "battleforce.EpicHit":
                found.append((event.name, event.target))
            case "freeform.Acted" if event.target and not event.heals:
                found.append((event.name, event.target))
            case "one_bullet.Fired" if event.how in ("shoot", "area"):
                found += [(event.name, result.mark.name) for result in event.results]
            case "chain_reaction.Fired":
                found += [(event.name, aim.target) for aim, _ in event.volley.aims]
            case "chain_reaction.Clashed":
                found.append((event.attacker.name, event.defender.name))
    return found


def _change_of_side(rng, table):
    npc = rng.choice([each for each in table.characters if each.is_npc] or table.characters)
    return GM, SetSide(who=npc.id, side=rng.choice(SIDES), whole_group=rng.random() < 0.2)


def _move_that_picks_no_target(rng, table):
    fight, anyone, luck = table.fights[0], rng.choice(table.characters), rng.random()
    prompt = fight.prompt
    if luck < 0.1:
        return _change_of_side(rng, table)
    if luck < 0.11:
        return GM, RemoveFromFight(who=anyone.id)
    if luck < 0.25:
        blank = rng.choice(standing_orders.blanks(table, anyone))
        order = {"key": blank.key, "value": rng.choice(blank.choices).value}
        usual = {"key": "action", "value": rng.choice(["repeat", "attack"])}
        return table.controller(anyone), GiveOrder(
            character=anyone.id, **rng.choice([order, usual])
        )
    if prompt.kind == "lull":
        return GM, Answer(prompt=prompt.id, choice=prompt.choices[0])
    if luck < 0.45 or prompt.kind not in ("declare", "act"):
        return GM, MovePast()
    person = table.character(rng.choice(prompt.who))
    now = open_draft(table, user := table.controller(person), CHANNEL, prompt.id)
    return user, rng.choice(
        [
            *[SubmitDraft(prompt=prompt.id)] * 3,
            RepeatLastRound(prompt=prompt.id),
            EditDraft(prompt=prompt.id, spread=True),
            EditDraft(prompt=prompt.id, offer=rng.choice(offers(now, person))),
        ]
    )


def _play(game, seed, choose, moves):
    top, rng = gathered(game, seed, ["live", "post"][seed % 2]), random.Random(seed)
    for character in top.table.characters:
        for move in PLAYERS[game.key].equip(rng, character.name):
            with suppress(Refusal):
                top.play(GM, move)
    top.play(GM, StartFight())
    for _ in range(moves):
        if not top.table.fights:
            return
        try:
            top.play(*choose(rng, top.table))
        except Refusal:
            continue
        table = top.table
        assert is_consistent(table)
        for fight in table.fights:
            assert fight.prompt.who or fight.prompt.choices
            assert all(table.character(each).side != "bystander" for each in fight.prompt.who)
        yield top


def test_whoever_picks_no_target_attacks_only_foes(game):
    seen = 0
    for seed in range(8):
        for top in _play(game, seed, _move_that_picks_no_target, 100):
            sides = {e.name: "ally" if e.owner else e.side for e in top.table.characters}
            for attacker, target in attacks(top):
                assert {sides[attacker], sides[target]} == {"ally", "foe"}, (seed, attacker, target)
                seen += 1
    assert seen > 20


@pytest.mark.parametrize("seed", range(6))
def test_random_play_with_changing_sides_never_awaits_a_bystander(game, seed):
    def choose(rng, table):
        return (_change_of_side if rng.random() < 0.1 else random_move)(rng, table)

    assert list(_play(game, seed, choose, 120))
