"""A campaign at its limits, with the longest and most awkward names, in every game."""

from dataclasses import replace

import pytest

from bot.app.campaigns import Status
from bot.store.queries.log import Entry
from bot.ui.interactions import components
from bot.ui.interactions.responses import paged
from bot.ui.jobs.rehearsal import scene_of
from bot.ui.kit.text import escape
from bot.ui.screens import my_turn, post_round, results, standing_orders, tracker
from bot.ui.screens.campaign import status
from bot.ui.screens.characters import character_list
from bot.ui.screens.gm import tools
from bot.ui.screens.npcs import npc_list
from rules.core import roster
from rules.core.campaign.settings import ChangeSetting
from rules.core.characters.npcs import AddNpcs
from rules.core.combat.lineup import MOST_COMBATANTS
from rules.core.combat.moves import AddToFight, MovePast, StartFight
from rules.core.game import RollRequest
from rules.core.rolls.moves import Roll
from rules.games import GAMES
from rules.text import NAME_LENGTH
from tests.support.tabletop import CHANNEL, GM, Tabletop
from tests.support.transfer import campaign_export, imported
from tests.support.wire import check_components, length

FIRST_USER = 2**62


def crowd(game, size):
    """Half of the first hundred are players' characters. The rest of them wait elsewhere."""
    top = Tabletop(game)
    top.dice.seed(0)
    top.play(GM, ChangeSetting(setting="pace", value="post"))
    table = top.table
    hero, foe = (next(iter(each.values())).sheet for each in (game.sheets.heroes, game.sheets.foes))
    for number in range(1, size + 1):
        name = f"{number} [a](b) <@1> {'*🐸' * NAME_LENGTH}"[:NAME_LENGTH]
        each = game.sheets.character(id=table.new_id(), name=name, sheet=foe)
        if number <= MOST_COMBATANTS // 2:
            each.sheet, each.owner, each.active = hero, FIRST_USER + number, True
        else:
            each.channel = CHANNEL + (number > MOST_COMBATANTS)
        table.put(each)
    top.state = table.snapshot()
    top.play(GM, StartFight())
    return top


def posted(top):
    """The last move's public result, having checked each message of it."""
    entry = Entry(1, 1, CHANNEL, GM, 0, False, top.outcome.events, ())
    pages = paged(results.public_note(entry))
    for page in pages:
        view = components.message(1, page).get("view")
        check_components(view.to_components() if view else [], is_v2=False)
        assert length(page.text) <= 2000
    return "\n".join(page.text for page in pages)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_full_campaign_refuses_more_and_still_fits_on_screen(game):
    top = crowd(game, roster.MOST_CHARACTERS)
    posted(top)
    scene = scene_of(top.state, CHANNEL)
    (fight,), spare = scene.table.fights, scene.table.characters[-1]
    assert len(fight.members) == 100
    top.refuses(GM, AddNpcs(template=next(iter(game.sheets.foes))), "500 characters at most")
    top.refuses(GM, AddToFight(who=spare.id), "100 combatants at most")

    player = replace(scene, user=FIRST_USER + 1)
    for panel in (
        *(character_list(scene), status(Status(scene, [CHANNEL]))),
        *(npc_list(scene), tools(scene), tracker.tracker(scene, fight)),
        *(my_turn.my_turn(player), standing_orders.panel("", False, player)),
        *([post_round.panel(fight.prompt.id, scene)] * (fight.prompt.kind == "declare")),
    ):
        check_components(components.message(1, panel)["view"].to_components(), is_v2=True)

    top.play(GM, MovePast())
    posted(top)
    top.play(GM, Roll(request=RollRequest(what="2d6"), character="party"), *[6] * 100)
    rolls = posted(top)
    assert rolls.count("**12**") == 50
    assert all(escape(each.name) in rolls for each in roster.party(scene.table))


def test_the_biggest_fight_can_be_imported():
    top = crowd(GAMES["hero-world"], MOST_COMBATANTS)
    assert imported(campaign_export(top.state)).table.fights[0].members == list(range(1, 101))
