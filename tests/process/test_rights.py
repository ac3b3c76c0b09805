"""Every command and control, tried by a stranger, the players and the GM, and from elsewhere.

Each test has a `heropool run` process of its own. At each `walks`,
`tests/support/rights.py` checks the step against `rights_table.py`:

- Those without the right get a private refusal, and nothing stored changes.
- Replayed in another campaign and on another server, it neither changes nor shows this campaign.
- Those with the right get through, so the refusals were not for a senseless argument.
- No answer holds a secret that its readers are not in on.

The story's steps are in `tests/support/rights_story.py`, and the home screens' in `rights_home.py`.
"""

from dataclasses import replace

import pytest

from rules.games import DEFAULT_GAME, GAMES
from tests.loopback.commands import message_menus
from tests.loopback.gateway import CONTENT_SWITCHED_ON
from tests.support import (
    rights_adventure_files,
    rights_home,
    rights_maps,
    rights_playing,
    rights_preparing,
    rights_sheets,
    rights_story,
    rights_table,
    star_dice,
)
from tests.support.rights import ANNS, BENS, HIDDEN, NPC, NPCS, CoGmWalk, Walk
from tests.support.rights_freeform import freeform
from tests.support.rights_sending import Press, presses_in
from tests.support.wire import check_request_by_shape


@pytest.fixture
def check():
    return check_request_by_shape


@pytest.fixture
def host(host, discord):
    """Or not even the GM could mark a story channel."""
    (host.folder / ".env").write_text("READ_MESSAGES=true\n", encoding="utf-8")
    discord.gateway.application_flags = CONTENT_SWITCHED_ON
    return host


@pytest.fixture
def database(rigged, scratch):
    """After `rigged`, as the bot makes it."""
    with scratch.kept_open():
        yield scratch


@pytest.fixture
async def walk(request, rigged, database):
    return await getattr(request, "param", Walk)(rigged, database, DEFAULT_GAME).stage()


with_a_co_gm_too = pytest.mark.parametrize(
    "walk",
    [Walk, pytest.param(CoGmWalk, marks=pytest.mark.thorough)],
    ids=["everyone", "co-gm"],
    indirect=True,
)


async def test_every_command_and_handler_has_a_right(rigged):
    real = {f"/{name}" for name in rigged.commands} | set(rigged.handlers)
    real |= message_menus(rigged.discord.commands)
    listed = {name.partition(":")[0] for name in rights_table.RIGHTS}
    assert not real - listed, (
        f"Say who may use {sorted(real - listed)} in tests/support/rights_table.py, "
        "and add a `walks` step for each to the test of that part, in this file."
    )
    assert not listed - real, f"In the table of rights, but gone: {sorted(listed - real)}"


@with_a_co_gm_too
async def test_campaigns(walk):
    gm, head, ann, ben, cat = walk.gm, walk.head, walk.ann, walk.ben, walk.cat
    for view in ("/campaign status", "/log recent", "/log export", "/log dice", "/help"):
        await ann.walks(view)
    await ann.walks("help-in")
    await ann.walks("help-more")
    await gm.walks("/help: a GM's topic", topic="The secret")
    await gm.walks("help-in: a GM's topic", "GM: Plot ideas")
    await ann.walks("help-game")
    # No screen makes this one any more, but those posted earlier still work.
    await walk.step(ann, "help", Press("hp:0:help", "Undo"))

    walk.keep("moonbeam", ann)
    await ann.does("/macro save", name="moonbeam", what="1d6")
    await ann.walks("/macro save", name="fireball", what="8d6")
    await gm.walks("/macro save: the campaign's", name="stumble", what="1d4", campaign=True)
    await ann.walks("/macro list")
    await ann.walks("/macro delete", name="fireball")
    await gm.walks("/macro delete: the campaign's", name="stumble", campaign=True)
    await ann.walks("/me timezone", zone="Lisbon")
    await ann.walks("/me reminders", by="mention")
    await ann.walks("/me away", until="3 days")

    await gm.does("/campaign status")
    await gm.does("gm")
    for name, attempt in (("/undo", gm.attempt("/undo")), ("undo", gm.attempt("undo"))):
        for undoer in (ann, gm):
            await ben.does("/gear money", amount=1)
            await ann.does("/gear money", amount=1)
            await walk.step(undoer, name, attempt, once=True)

    await gm.walks("/campaign settings")
    await gm.walks("settings")
    await gm.walks("setting")
    await gm.does("/undo")
    reader = replace(ben.actor, permissions=0)
    assert (await walk.send(head, head.attempt("/campaign gm", member=reader))).is_refusal
    walk.database.query("UPDATE entry SET events = '[1]' WHERE id = 2")
    await gm.walks("repair")
    await gm.walks("mend")
    await gm.walks("/campaign settings: a change", setting="strict", value="on")
    await ann.does("/gear money", amount=5)
    await ann.does("/gear money", amount=6)
    await ann.walks("approvals")
    await gm.walks("/campaign approvals")
    await gm.walks("reject")
    await gm.walks("rule", "Approve")

    await gm.walks("/campaign pause")
    await gm.walks("unpause")
    await gm.does("/campaign pause")
    await gm.walks("/campaign resume")
    await gm.walks("/campaign rename", name="Newtown")
    annex, attic, free = (walk.channel.new_channel() for _ in range(3))
    await gm.walks("/campaign link", channel=annex)
    await gm.at(attic).walks("/campaign link: from the other end", channel=gm.channel)
    await gm.walks("/campaign unlink", channel=annex)
    await cat.at(free).walks_once("/campaign start")
    for starter in (gm, cat):
        thread = walk.channel.new_thread()
        await starter.at(thread).walks_once("/campaign start: in a campaign's thread")

    await head.walks("/campaign delete")
    for resumer in (gm, cat):
        await gm.walks("/campaign end")
        await resumer.walks_once("/campaign resume: an ended one")
    for replacer in (head, cat):
        await replacer.walks_once("/campaign gm", member=ann.actor)
        await walk.are_refused([(head, head.attempt("delete-campaign"))])
        await ann.does("/campaign gm", member=head.actor)
    await head.walks("delete-campaign")
    walk.has_covered(rights_table.CAMPAIGNS)


@with_a_co_gm_too
async def test_characters_and_rolls(walk):
    gm, ann, ben = walk.gm, walk.ann, walk.ben
    await ann.walks("/character create", name="Spare", template=walk.hero)
    await ann.walks("/character list")
    await ann.walks("use", ANNS)
    await ann.walks("/character retire", character="Spare")
    await ann.does("/campaign status")
    await ann.walks("new-character")
    await ann.walks("name-form", "Scout")
    await ann.walks("create", name="Second")
    await ann.walks("/character use", character=ANNS)
    await ann.walks("/character sheet", character=ANNS)
    await ann.walks("/turn")
    await ann.walks("sheet")
    await ann.walks("/character edit", field="money", value="+5", character=ANNS)
    await ann.walks("/character portrait", link="https://example.com/a.png", character=ANNS)
    await ann.walks("/say", text="Hello", character=ANNS)
    await ann.walks("/orders", character=ANNS)
    await ann.walks("order")
    await ann.walks("orders", ANNS)
    await ann.walks("turn")

    await ann.walks("/roll", what="2d6")
    await ann.walks("/roll: as a character", what="rifle", character=ANNS)
    await ann.walks("/odds", what="1d2")
    await ann.walks("/odds: of a character", what="drive", character=ANNS)
    await ann.does("/roll", what="1d6", note="peeking", secret=True)
    await ann.walks("view")
    await ann.does("/roll", what="1d6", secret=True)
    await ann.walks("reveal")
    await gm.does("/roll", what="1d6", character=HIDDEN)
    await gm.walks("view: the GM's roll")
    await gm.does("/roll", what="1d6", secret=True)
    await gm.walks("reveal: the GM's roll")
    await gm.walks("/call", what="rifle", who=ANNS)
    await ann.walks("call")

    await gm.walks("/npc list")
    await gm.walks("sheet: an NPC's", HIDDEN)
    await gm.walks("/character sheet: an NPC's", character=NPC)
    await gm.walks("/character edit: an NPC", field="money", value="+5", character=HIDDEN)
    await gm.walks("/orders: an NPC's", character=NPC)
    await gm.walks("order: an NPC's")
    await gm.walks("gm")
    await gm.walks("add-npcs")
    await gm.walks("/npc add", template=walk.foe, name="Imp", hidden=True)
    await gm.walks("/npc create", name="Ogre", stats="str 4")
    await gm.walks("/npc save", character=NPC, name="Blob")
    await gm.walks("/npc forget", template="Blob")
    await gm.walks("/npc reveal", character="Imp")
    await gm.walks("/npc side", character="Imp", side="ally")
    await gm.does("/npc list")
    await gm.walks("npc-sides", "Imp")
    await gm.walks("npc-side", "Bystander")
    await gm.walks("npcs")
    await gm.walks("/npc remove", character=HIDDEN)
    await ann.walks("/character lend", member=ben.actor, until="3 days", character=ANNS)
    walk.has_covered(rights_table.CHARACTERS)


async def seal_a_claim(walk):
    # As a message words it, and as a file would.
    for secret in ("hero pool of 77", '"claim":77', '"claim": 77'):
        walk.keep(secret, walk.ann)
    noted = await walk.ann.does("/declare dodge", bid=1, claim=77)
    assert "hero pool of 77" in noted.private_text


async def test_fights(walk):
    gm, ann = walk.gm, walk.ann
    await ann.does("/declare shoot", target=NPC)
    await gm.walks("answer: the GM's question", "Deny")
    await gm.walks("/combat start", who=f"{ANNS}, {NPC}")
    await gm.walks("/combat add", character=BENS)
    await gm.walks("/combat remove", character=BENS)
    await gm.walks("/combat damage", character=NPC, amount=1)
    await gm.walks("/combat effect", character=ANNS, name="Slimed", rounds=1)
    await ann.walks("/combat status")
    await ann.does("/declare shoot", target=NPC)
    await gm.does("gm")
    await gm.walks("join", BENS)
    await gm.walks("leave", "Gloop")
    await gm.does("join", "Gloop")
    await gm.walks("next")
    await gm.walks("/combat next")
    await walk.play_until("roll", ANNS)
    await ann.walks("answer", "Skip")
    await gm.does("gm")
    await gm.walks("end-fight")

    await gm.does("/campaign settings", setting="pace", value="post")
    await gm.does("gm")
    await gm.walks("start-fight")
    await gm.does("/undo")
    await gm.does("/npc add", template="average-demon", name="Skulker", hidden=True)
    await gm.does("gm")
    assert (await walk.send(gm, gm.attempt("start-fight"))).is_refusal
    await gm.walks("start-revealing")
    await seal_a_claim(walk)
    await ann.does("/turn")
    await ann.walks("draft")
    await ann.walks("speak")
    await ann.walks("said", text="Duck!")
    await gm.does("gm")
    await gm.walks("round")
    # No screen makes this menu any more, but those posted earlier still work.
    ((_, fight),) = walk.documents("fight")
    menu = Press(f"hp:{walk.home}:ruling-form:{fight['prompt']['id']}", str(walk.ids[ANNS]))
    await walk.step(gm, "ruling-form", menu)
    await gm.walks("ruling", name="Slippery", dice="-1")
    await gm.does("round")
    await gm.walks("resolve")
    await ann.walks("dice")
    await gm.walks("/combat end", everywhere=True)
    walk.has_covered(rights_table.FIGHTS)


async def test_files(walk):
    gm, ann = walk.gm, walk.ann
    await ann.walks("/character export", character=ANNS)
    await ann.walks("/character import")
    await ann.walks("import-pasted", text="Name: Robin\nRifle: 60")
    await ann.walks("import-name-form")
    walk.keep("Rowan", ann)
    await ann.walks("import-name", name="Rowan")
    await ann.walks("import-cancel")
    await rights_sheets.one_of_several(walk)
    await gm.does("/campaign settings", setting="strict", value="on")
    await ann.does("import-pasted", text="Name: Robin\nRifle: 60")
    await ann.walks("import-save")
    await ann.walks("import-offered")

    await gm.at(walk.backstage).does("/combat start", who=f"{BENS}, {NPC}")
    await gm.does("/combat start")
    await seal_a_claim(walk)
    await rights_adventure_files.in_and_out(walk)
    (file,) = (await gm.walks("/campaign export")).files
    (empty,) = (await walk.neighbours[1].does("/campaign export")).files
    thread = walk.channel.new_thread()
    for importer, case, given in (
        (ann.at(walk.channel.new_channel()), "", empty),
        (gm.at(thread), ": in a campaign's thread", file),
    ):
        preview = await importer.walks_once(f"/campaign import{case}", file=given)
        go_ahead = replace(importer.attempt("import-campaign"), message=preview.message)
        await walk.step(importer, f"import-campaign{case}", go_ahead, once=True)
    gm = gm.at(thread)
    walk.home = walk.newest_campaign
    await gm.walks("/character give", character=ANNS, member=ann.actor)
    gm = gm.at(walk.channel.new_channel())
    await gm.does("/campaign link", channel=thread)
    await gm.does("/campaign status")
    await gm.does("gm")
    await gm.walks("bring-fight")
    walk.has_covered(rights_table.FILES)


async def test_a_users_own_data(walk):
    gm, ann = walk.gm, walk.ann
    walk.keep("moonbeam", ann)
    await ann.does("/macro save", name="moonbeam", what="1d6")
    await begin_drafts(walk)
    await gm.does("/combat start")
    await seal_a_claim(walk)
    hers = (await ann.walks("/me export")).private_text
    assert all(secret in hers for secret in ("moonbeam", "Draftling", "peeking"))
    await ann.walks("/me forget")
    await ann.walks("forget-me")
    walk.has_covered(rights_table.PRIVACY)


@with_a_co_gm_too
async def test_posts_and_whispers(walk):
    await rights_story.posts(walk)
    await rights_story.whispers(walk)
    await rights_story.posts_with_declarations(walk)
    walk.has_covered(rights_table.POSTS, rights_table.WHISPERS)


@with_a_co_gm_too
async def test_notes_and_items(walk):
    await rights_story.notes(walk)
    await rights_story.items(walk)
    walk.has_covered(rights_table.NOTES, rights_table.ITEMS)


@with_a_co_gm_too
async def test_reading_back(walk):
    await rights_story.reading(walk)
    walk.has_covered(rights_table.READING)


@with_a_co_gm_too
async def test_players(walk):
    await rights_story.players(walk)
    walk.has_covered(rights_table.PLAYERS)


@with_a_co_gm_too
async def test_home_screens(walk):
    await rights_home.a_players(walk)
    await rights_home.the_gms(walk)
    await rights_home.in_a_fight(walk)
    walk.has_covered(rights_table.HOME)


@with_a_co_gm_too
async def test_maps(walk):
    await rights_maps.the_gms(walk)
    await rights_maps.a_players(walk)
    await rights_maps.in_a_fight(walk)
    walk.has_covered(rights_table.MAPS)


@with_a_co_gm_too
async def test_preparing_scenes(walk):
    await rights_preparing.writing(walk)
    await rights_preparing.mapping(walk)
    walk.has_covered(rights_table.PREPARING_SCENES)


async def heavy_ordnance(walk):
    await heavy_ordnance_between_fights(walk)
    await heavy_ordnance_at_the_table(walk)
    await heavy_ordnance_builder(walk)


async def heavy_ordnance_between_fights(walk):
    gm, ann = walk.gm, walk.ann
    hers = {"character": ANNS}
    await gm.walks("/homebrew skill", name="Detention", attribute="will")
    await gm.walks("/homebrew gun", name="Peashooter", damage="d4")
    await gm.walks("/homebrew grenade", name="Stink bomb", damage="d4", radius=2)
    await gm.walks("/homebrew weapon", name="Yardstick", bonus=1, price=2)
    await gm.walks("/homebrew armour", name="Dustbin", points=40, covers="all")
    await gm.walks("/homebrew remove", name="Peashooter")
    await ann.walks("/homebrew list")
    for name in ("Doom ray", "Death ray"):
        await gm.does("/homebrew gun", name=name, damage="d8", hidden=True)
    await gm.walks("/homebrew reveal", name="Doom ray")
    await gm.does("/homebrew list")
    await gm.walks("reveal-gear", "Death ray")
    await ann.walks("/gear money", amount=9000, **hers)
    await ann.walks("/gear pay", amount=1, to=BENS, **hers)
    await ann.walks("/gear buy", item="Yardstick", **hers)
    await ann.does("/gear give", item="Uzi")
    await ann.walks("/gear ammo", clips=1, **hers)
    await ann.walks("/gear give", item="Stink bomb", count=3, **hers)
    await ann.walks("/gear pass", item="Stink bomb", count=1, to=BENS, **hers)
    await ann.walks("/gear drop", item="Stink bomb", count=1, **hers)

    await gm.walks("/hero award", points=3)
    await ann.walks("/hero improve", 4, **hers)
    await ann.walks("pips-form")
    await ann.walks("pips", pips="pistol 1")
    await ann.walks("/hero spend", pips="pistol 1", **hers)
    await ann.does("/roll", 10, 7, 8, 9, 7, 2, what="drive & pistol")
    await ann.walks_once("chain")
    await gm.walks("/task start", name="Climb", what="agility", goal=30)
    await ann.walks("task")
    await ann.walks("/task roll", **hers)
    await gm.walks("/task cancel")

    await gm.does("/combat damage", character=BENS, amount=12, location="left leg")
    await gm.does("/heal rest", days=30)
    await gm.walks("rest")
    await gm.walks("/heal wake", character=BENS)
    await gm.does("/undo")
    await gm.does("/undo")
    await ann.does("/character edit", field="first aid", value="10")
    await ann.walks("/heal treat", 9, 9, 9, target=BENS, **hers)
    await gm.walks("/heal rest", days=300)


async def test_playing_scenes(walk):
    await rights_playing.under_a_person(walk)
    await rights_playing.under_the_bot(walk)
    await rights_playing.with_a_silent_gm(walk)
    walk.has_covered(rights_table.PLAYING_SCENES)


async def heavy_ordnance_at_the_table(walk):
    gm, ann = walk.gm, walk.ann
    hers = {"character": ANNS}
    await gm.does("/combat start")
    await gm.walks("/combat zone", name="Gym")
    await gm.does("/combat zone", name="Stage", yards=20)
    await ann.walks("/gear cover", points=2, **hers)
    await ann.walks("plan")
    await ann.walks("plan-target", "Gloop 2")
    await ann.walks("plan-also", "Dodge")
    await ann.walks("plan-action", "Dodge")
    await ann.walks("plan-form")
    await ann.walks("plan-other", what="whistle")
    await gm.does("plan")
    await walk.step(ann, "plan-who", gm.attempt("plan-who"))
    await walk.step(ann, "plan-spread", gm.attempt("plan-spread"))
    await ann.walks("plan-submit")
    await gm.does("/combat damage", character=BENS, amount=1, location="left arm")
    await ann.walks("/declare treat", target=BENS, **hers)
    await ann.walks("/declare spray", target=NPC, weapon="Uzi", **hers)
    await ann.walks("/declare throw", target=NPC, **hers)
    await ann.walks("/declare strike", target=NPC, **hers)
    await ann.walks("/declare dodge", **hers)
    await ann.walks("/declare move", zone="Stage", **hers)
    await ann.walks("/declare other", what="agility", **hers)
    await ann.walks("/declare shoot", target=NPC, weapon="M16", **hers)
    await gm.walks("/overrule", character=ANNS, difficulty=6)
    await walk.ben.does("/declare dodge")
    await gm.does("/declare dodge", character=NPCS)

    await ann.walks("bids")
    await ann.walks("bid-form")
    await ann.walks("bid-typed", dice="1")
    await gm.does("bids")
    await gm.does("bids", "Bid for Gloop")
    await gm.walks("bid-form: for an NPC")
    await gm.walks("bid-typed: for an NPC", dice="0", up_to="1")
    await gm.does("/undo")
    await gm.walks("bid: for an NPC", "Bid 1")
    await ann.does("bids")
    await ann.walks("bid", "Bid 2")
    await ann.walks("/bid", dice=3, **hers)
    await walk.play_until("roll", ANNS)
    await ann.walks("/hero claim", **hers)
    await gm.does("/undo")
    await ann.walks("claim")
    await gm.does("/undo")
    await ann.does("answer", "Roll", 1, 2, 2, 2, 2, 2, 9)
    await gm.walks("jam")
    await walk.play_until("declare")
    await ann.walks("/declare reload", weapon="M16", **hers)
    await gm.does("/undo")
    await gm.does("/gear drop", item="M16", **hers)
    await gm.does("/gear give", item="M16", **hers)
    await ann.walks("repeat")
    await gm.does("/combat end")

    await gm.does("/campaign settings", setting="pace", value="post")
    await gm.does("/combat start")
    await ann.does("plan")
    await ann.does("plan-submit")
    await ann.walks("plan-seal", "Bid 2")
    before = await views_of(gm, walk.ben)
    await ann.does("plan-seal", "Bid 3")
    assert "bid 3" in (await ann.does("plan-submit")).private_text
    assert await views_of(gm, walk.ben) == before
    await gm.does("/combat end")


async def heavy_ordnance_builder(walk):
    ann = walk.ann
    await begin_drafts(walk)
    await ann.walks("build", "11")
    await ann.walks("build-page", "Next")
    await ann.walks("build-form")
    await ann.walks("build-typed", skills="rifle 100, dodge 100")
    await ann.does("build-page", "Next")
    await ann.does("build-page", "Next")
    for side in ("Selfish", "Rebel", "Militant"):
        await ann.does("build", side)
    await ann.does("build-page", "Next")
    del walk.secrets["Draftling"]
    await ann.walks("build-finish")


async def begin_drafts(walk):
    """Ben has one too, so that Ann's controls have something of his to work on."""
    walk.keep("Draftling", walk.ann)
    await walk.ben.does("/character create", name="Sketch")
    await walk.ann.does("/character create", name="Draftling")


async def hero_world(walk):
    gm, ann, ben = walk.gm, walk.ann, walk.ben
    hers = {"character": ANNS}
    await gm.walks("/heroworld award", deed="hostile alien", count=3, money=900_000)
    await ann.walks("hw-points")
    await ann.walks("hw-improve")
    await ann.walks("/heroworld improve", score="Agility", **hers)
    await gm.walks("/heroworld buy: free", item="Jeep", free=True, **hers)
    await ann.walks("/heroworld buy", item="tear gas", **hers)
    await ann.walks("/heroworld drop", item="tear gas", **hers)
    await ann.does("/heroworld buy")
    await ann.walks("hw-buy", "Plane")
    await ann.walks("hw-fit", "VTOL")
    await ann.walks("hw-shop", "Work on")

    await ann.does("/character sheet")
    await ann.walks("hw-groups")
    await ann.walks("hw-join", "X-Men")
    await ann.walks("/heroworld leave", **hers)
    await ann.walks("/heroworld join", group="X-Men", **hers)
    await ann.walks("/heroworld groups", **hers)
    await ann.walks("hw-leave")
    await ann.walks("hw-found-form")
    await ann.walks("hw-found", name="Squad")
    await gm.does("/undo")
    await ann.walks("/heroworld found", name="Squad", **hers)
    await ben.does("/heroworld join", group="Squad")
    await ann.walks("hw-vote: in public")
    await gm.does("/undo")
    await ann.does("/heroworld groups")
    await ann.walks("hw-vote")
    await ann.does("/heroworld groups")
    await ann.walks("hw-lead")

    await gm.walks("/heroworld generate")
    await gm.walks("hw-world-form")
    await gm.walks("hw-describe", briefing="Calm the crabs")
    await gm.walks("/heroworld world")
    await gm.walks("hw-generate")
    await gm.does("/character create", name="Sol", template="sunspark")
    await gm.does("/turn")
    await gm.does("gm")
    await gm.walks("hw-world")
    await gm.walks("hw-groups: the list")
    await gm.walks("hw-award")
    await gm.walks("hw-sun")
    await gm.walks("hw-rest")
    await gm.walks("/heroworld rest", **hers)
    await gm.does("/character retire", character="Sol")

    await gm.does("/combat start")
    await gm.does("gm")
    await gm.walks("hw-range")
    await walk.play_until("act", ANNS)
    await ann.walks("/heroworld attack", target=NPC, **hers)
    await gm.does("/combat end")
    await begin_drafts(walk)
    await ann.walks("make-press")


async def one_bullet(walk):
    gm, ann = walk.gm, walk.ann
    hers = {"character": ANNS}
    await gm.does("/combat damage", character=BENS, amount=3)
    await ann.walks("/onebullet aid", target=BENS, **hers)
    await gm.walks("/onebullet refresh")
    await gm.walks("ob-refresh")
    await ann.does("/character sheet")
    await ann.walks("ob-loadout")
    await ann.walks("ob-kit", "Shotgun")
    await ann.walks("ob-pack")
    await ann.walks("/onebullet loadout", grenade="c4", **hers)

    await gm.does("/combat start")
    await gm.walks("/onebullet battlefield", layout="open")
    await gm.walks("/onebullet cover", square="D4", cover="low")
    await gm.walks("/onebullet map")
    await gm.walks("ob-field", "Range: close")
    await ann.walks("ob-map")
    await gm.walks("ob-whom", ANNS)
    await gm.walks("ob-place", "Crouch")
    await gm.walks("ob-motion")
    await walk.play_until("act", ANNS)
    await ann.walks("/onebullet shoot", target=NPC, **hers)
    await gm.does("/undo")
    await ann.walks("/onebullet act", *star_dice.faces("SS"), action="plant", **hers)
    await ann.walks("/onebullet place", at="L12", **hers)
    await gm.does("/onebullet place", at="L12", character=BENS)
    await ann.walks("ob-detonate")
    await gm.does("/undo")
    await ann.walks("/onebullet detonate")
    await gm.does("/combat end")
    await gm.does("/map new", layout="open")
    await gm.does("/combat start")
    await gm.does("gm")
    await gm.walks("ob-conditions")


async def chain_reaction(walk):
    gm, ann = walk.gm, walk.ann
    await ann.walks("/skirmish tables")
    await ann.walks("cr-table", "Base weapons")
    await gm.does("cr-table", "Base weapons")
    await gm.does("cr-row", "Replace: Pistol")
    await gm.walks("cr-figures")
    await gm.walks("cr-typed", result="18/2/2")
    await gm.walks("cr-restore")
    await gm.does("cr-table", "Terrain")
    await gm.walks("cr-row")
    await gm.walks("cr-result")
    walk.keep("Tin Knight 1", gm)
    await gm.does("/skirmish force", colour="red", template="tin-knight")
    await gm.walks("/skirmish force", colour="white", template="poacher")
    await gm.does("gm")
    await gm.walks("cr-forces")
    await gm.walks("cr-force", "Clear white")
    await gm.walks("cr-start")
    await gm.does("/undo")
    await gm.does("/campaign settings", setting="pace", value="post")
    await gm.walks("/skirmish start")
    await gm.walks("/skirmish terrain", section=5, terrain="clear")
    await ann.walks("/skirmish map")
    await ann.walks("cr-map")
    await ann.walks("/skirmish move", section=8, character=ANNS)
    await gm.walks("/skirmish place", character=f"{ANNS}, {NPC}", section=5)
    await ann.walks("/skirmish attack", target=NPC, character=ANNS)
    await gm.does("/combat end")
    await ann.walks("/skirmish company")
    await gm.does("/undo")
    await gm.does("/skirmish start")
    await gm.does("/combat end")
    await gm.does("gm")
    await gm.walks("cr-company")
    await gm.does("/undo")


async def battleforce(walk):
    gm, ann = walk.gm, walk.ann
    hers = {"character": ANNS}
    await ann.walks("/battleforce epic", what="leap", **hers)
    await gm.walks("/battleforce rest")
    await gm.walks("bf-rest")
    await gm.walks("bf-deed", ANNS)
    await gm.walks("/battleforce deed", kind="evil", count=4, **hers)
    await ann.walks("/battleforce retreat", 1, **hers)
    await ann.walks("bf-retreat", "Another")

    await gm.does("/combat start")
    await walk.play_until("act", ANNS)
    await ann.walks("/battleforce attack", target=NPC, **hers)
    await gm.does("/undo")
    await ann.does("act")
    await ann.walks("act-submit")
    await gm.does("/combat end")

    await gm.does("/campaign settings", setting="pace", value="post")
    await gm.does("/combat start")
    await ann.walks("act")
    await ann.walks("act-target", "Gloop 2")
    await ann.walks("act-dial")
    await ann.walks("act-offer")
    await ann.walks("act-form")
    await ann.walks("act-other", what="whistle")
    await gm.does("act")
    await walk.step(ann, "act-who", gm.attempt("act-who"))
    await walk.step(ann, "act-spread", gm.attempt("act-spread"))
    await ann.walks("act-submit")
    await gm.does("act-submit")
    await gm.does("/combat next")
    await ann.walks("act-again")
    await gm.does("/combat end")

    await begin_drafts(walk)
    await ann.walks("make-form")
    await ann.walks("make-typed", Muscle="6", Agility="5", Psyche="4", Skills="Axes 2")
    await ann.walks("make-page", "Next")
    await ann.walks("make", "Boiled leather")
    del walk.secrets["Draftling"]
    await ann.walks("make-finish")


async def views_of(*seats):
    """Once they have caught up, as `/turn` tells what they missed only once."""
    for seat in seats:
        await seat.does("/turn")
    views = ("/turn", "/combat status", "/log export")
    return [(await seat.does(view)).private_text for seat in seats for view in views]


async def secrets_leave_no_trace(walk):
    """Orders, drafts and sealed answers have no words to look for, so compare what others see."""
    gm, ann, ben = walk.gm, walk.ann, walk.ben

    async def fiddle_with_every_menu(seat, screen):
        """From the bottom up, as a choice may take away the menus below it."""
        (body,) = (await walk.gets_through(seat, screen)).private
        picks = [press for _, press in presses_in(body) if press.picked is not None]
        for press in {each.custom_id: each for each in reversed(picks)}.values():
            assert not (await walk.gets_through(seat, press)).public

    await gm.does("/campaign settings", setting="pace", value="post")
    await gm.does("/turn")
    await gm.does("gm")
    await gm.does("/combat start")
    ((_, fight),) = walk.documents("fight")
    draft = Press(f"hp:{walk.home}:draft:{fight['prompt']['id']}")
    # The GM's are kept in the same way in every game.
    keepers = [(ann, (gm, ben)), *[(gm, (ann,))] * (walk.game is DEFAULT_GAME)]
    for keeper, others in keepers:
        before = await views_of(*others)
        documents = walk.documents()
        await keeper.does("/orders")
        await keeper.does("order")
        await fiddle_with_every_menu(keeper, draft)
        assert walk.documents() != documents
        assert await views_of(*others) == before
    await gm.does("/undo")
    await gm.does("/undo")


async def autocomplete_reads_no_npcs_sheet(walk):
    """A player who names an NPC is offered what they would be for a name that means nobody."""
    bot = walk.bot

    async def offer(command, option, character):
        typing = walk.channel.type_in(walk.ann.actor, command, option, "", character=character)
        return (await (await bot.play(typing)).answered()).body["choices"]

    ours = [name for name in bot.commands if f".{walk.game.package}." in bot.modules[name]]
    options = {
        name: command
        for command in [*ours, "roll"]
        for name, option in bot.commands[command].items()
        if option.get("autocomplete")
        and name != "character"
        and "character" in bot.commands[command]
    }
    for option, command in options.items():
        offers = [await offer(command, option, character) for character in (NPC, "Nobody")]
        assert offers[0] == offers[1], (command, option)


WALKS = {
    "heavy-ordnance": heavy_ordnance,
    "hero-world": hero_world,
    "one-bullet": one_bullet,
    "chain-reaction": chain_reaction,
    "battleforce": battleforce,
    "freeform": freeform,
}


@pytest.mark.parametrize("key", GAMES)
async def test_each_games_own(rigged, database, key):
    assert key in WALKS, f"Write a walk of {key} here, and its part of rights_table.OF_GAME"
    walk = await Walk(rigged, database, GAMES[key]).stage()
    await secrets_leave_no_trace(walk)
    await autocomplete_reads_no_npcs_sheet(walk)
    await WALKS[key](walk)
    walk.has_covered(rights_table.OF_GAME[key])
