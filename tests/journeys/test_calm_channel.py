"""What a round leaves in the channel, in every game, when it is played by buttons alone."""

import json
from dataclasses import dataclass, field
from functools import partial

import pytest

from rules.games import GAMES
from tests.support.wire import BUTTON, SELECT
from tests.support.world import WAITING, labels_of, parts_of, pinged_by

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
# Each leads to the next, on the prompt or on the private screen that it opens.
ONWARD = ("Submit", "Go", "Resolve the round", "Pass")
FIGHT_CONTROLS = (":act:", ":act-again:", ":answer:", ":bid:", ":bids:", ":round:")


def fight(world):
    found = world.query("SELECT body FROM document WHERE kind = 'fight'")
    return json.loads(found[0][0]) if found else None


def public(world):
    return [each for each in world.gm.sees if not each.flags.ephemeral]


def has_controls(message):
    ids = [part.get("custom_id", "") for part in parts_of(message)]
    return any(control in each for each in ids for control in FIGHT_CONTROLS)


def besides_replies(requests):
    return [each for each in requests if not each.path.endswith("/callback")]


@dataclass
class Table:
    world: object
    # By character's id.
    players: dict
    # For each move: who was awaited before it, who made it, and whom it mentioned.
    moves: list = field(default_factory=list)

    def awaited(self):
        who = fight(self.world)["prompt"]["who"]
        return list(dict.fromkeys(self.players.get(e, self.world.gm) for e in who)) or [
            self.world.gm
        ]

    async def answer(self):
        world, before, asked = self.world, self.awaited(), fight(self.world)["prompt"]
        person, prompt, sent = before[0], world.prompt, len(world.env.http_requests)
        first = next(part for part in parts_of(prompt) if part["type"] in (BUTTON, SELECT))
        if "Pass" in labels_of(prompt):
            await person.press("Pass", on=prompt)
        elif first["type"] == SELECT:
            await person.pick(first["placeholder"], "")
        else:
            reply = await person.press(first["label"], on=prompt)
            if reply.result.ephemeral:
                await person.press(next(e for e in ONWARD if e in labels_of(reply.message)))
        self.moves.append(asked["kind"])
        self.check(before, person, asked, pinged_by(world.env.http_requests[sent:]))

    def check(self, before, person, asked, pinged):
        messages = public(self.world)
        live = [each for each in messages if WAITING in each.content or has_controls(each)]
        if (now := fight(self.world)) is None:
            assert live == []
            return
        assert [each.id for each in live] == [messages[-1].id]
        assert "GM tools" in labels_of(live[0])
        told = {person, *before} if now["prompt"]["id"] == asked["id"] else {person}
        if asked["kind"] == "declare" and now["round"] > asked["round"]:
            # The bot has resolved the round, so even the last to declare is awaited anew.
            told = set()
        # Someone who is reeling is not awaited, but is told of an attack.
        pinged -= {
            e.id for e in self.players.values() if f"reeling. {e.mention}" in live[0].content
        }
        assert pinged == {each.id for each in self.awaited() if each not in told}

    async def round(self):
        """Gives the messages that it left."""
        newest, number = public(self.world)[-1].id, fight(self.world)["round"]
        self.moves.clear()
        while (now := fight(self.world)) and now["round"] == number:
            await self.answer()
        return [each for each in public(self.world) if each.id > newest]


async def seat(world, game, pace, heroes=2, foes=2, **settings):
    gm = world.gm
    world.dice.seed(3)
    await gm.start(game.key, pace=pace)
    for setting, value in settings.items():
        await gm.run("campaign settings", setting=setting, value=value)
    people = [world.ann, world.ben, *(world.person(f"p{n}") for n in range(heroes - 2))]
    for number, person in enumerate(people):
        await person.run(
            "character create", name=f"Hero {number}", template=next(iter(game.sheets.heroes))
        )
    await gm.run("npc add", template=next(iter(game.sheets.foes)), count=foes)
    await gm.run("combat start")
    found = world.query("SELECT body FROM document WHERE kind = 'character'")
    owners = {each["id"]: each.get("owner") for each in (json.loads(body) for (body,) in found)}
    by_id = {each.id: each for each in people}
    return Table(world, {key: by_id[owner] for key, owner in owners.items() if owner})


def entries_with_dice(world):
    return sum(str(dice) != "[]" for (dice,) in world.query("SELECT dice FROM entry"))


@each_game
async def test_a_live_round_leaves_a_message_for_each_action_rolled_and_two_more(world, game):
    table = await seat(world, game, "live")
    for _ in range(2):
        if not fight(world):
            break
        fighting, rolled = len(fight(world)["members"]), entries_with_dice(world)
        left = await table.round()
        assert len(left) <= min(fighting, entries_with_dice(world) - rolled) + 2


@each_game
@pytest.mark.parametrize("heroes", [2, 6])
async def test_a_round_by_post_leaves_three_messages_at_most(world, game, heroes):
    table = await seat(world, game, "post", heroes, foes=heroes)
    sent = len(world.env.http_requests)
    left = await table.round()
    posts = [r for r in world.env.http_requests[sent:] if r.path.endswith("/messages")]
    assert "Round 1" in left[0].content
    # Besides the report: a mention of the players, one of the GM, and the next round's prompt.
    assert (len(left) <= 3, len(posts) <= len(left) + 2) == (True, True)


@each_game
async def test_with_npcs_that_play_themselves_a_round_by_post_is_one_wait(world, game):
    table = await seat(world, game, "post", npcs="on", resolver="last to declare")
    assert table.awaited() == [world.ann, world.ben]
    left = await table.round()
    assert table.moves == ["declare", "declare"]
    assert len(left) <= 2
    assert "Played by" not in left[0].content


async def test_declaring_and_passing_by_button_post_nothing(world):
    table = await seat(world, GAMES["heavy-ordnance"], "live")
    before = [each.id for each in public(world)]
    await table.answer()
    await table.answer()
    assert [each.id for each in public(world)] == before
    assert world.card.count("shoot ") == 2

    await table.answer()
    before, sent = [each.id for each in public(world)], len(world.env.http_requests)
    await world.ann.press("Pass")
    assert [each.id for each in public(world)] == before
    assert [each.json["type"] for each in world.env.http_requests[sent:]] == [7]
    assert "**Hero 0** · passed" in world.card


async def test_a_round_by_buttons_takes_under_one_request_a_move_besides_replies(world):
    table = await seat(world, GAMES["heavy-ordnance"], "live")
    sent = len(world.env.http_requests)
    await table.round()
    assert len(besides_replies(world.env.http_requests[sent:])) < len(table.moves)


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_a_typed_declaration_gets_one_line_which_is_private_by_post(world, pace):
    await seat(world, GAMES["heavy-ordnance"], pace)
    for person in (world.gm, world.ann, world.ben):
        reply = await person.run("declare dodge")
        assert reply.result.ephemeral == (pace == "post")
        assert (reply.message.content.count("\n"), "dodge" in reply.message.content) == (0, True)
        assert [each.id for each in world.prompts] in [[each.id] for each in public(world)[-2:]]


async def test_the_prompt_follows_rolls_and_posts_down_the_channel_with_no_new_mention(world):
    await seat(world, GAMES["heavy-ordnance"], "post")
    for command, options in [("roll", {"what": "2d6"}), ("say", {"text": "Hm."})] * 3:
        assert not (await world.ann.run(command, **options)).pinged
        assert [each.id for each in world.prompts] in [[each.id] for each in public(world)[-2:]]
    assert sum("2d6" in each.content for each in public(world)) == 3


async def test_after_a_restart_the_old_prompt_comes_off_and_its_result_stays(world):
    await seat(world, GAMES["heavy-ordnance"], "live", heroes=8)
    started = world.prompt
    await world.restart()
    await world.ann.press("Declare")
    await world.ann.press("Submit")
    *_, old, new = public(world)
    assert (old.id, old.content.startswith("⚔️ **Fight!**")) == (started.id, True)
    assert (WAITING in old.content, labels_of(old), world.prompts) == (False, [], [new])


async def test_a_campaign_that_ends_takes_its_prompt_down(world):
    await seat(world, GAMES["heavy-ordnance"], "live")
    await world.gm.run("campaign end")
    assert world.prompts == []
    await world.gm.run("campaign resume")
    assert len(world.prompts) == 1


async def test_where_the_bot_may_not_post_the_prompt_comes_by_way_of_the_press(world):
    table = await seat(world, GAMES["heavy-ordnance"], "post")
    await world.deny(send_messages=True)
    await world.gm.press("Declare")
    submitted = await world.gm.press("Submit")
    assert submitted.pinged == {each.id for each in table.awaited()}
    assert ("Send Messages" in submitted.private, len(world.prompts)) == (True, 1)


async def test_an_attack_outside_a_fight_leaves_no_dead_buttons(school):
    school.dice.seed(1)
    await school.gm.run("npc add", template="average-demon")
    before = public(school)[-1].id
    await school.ann.run("declare shoot", target="Demon 1")
    table = Table(school, {fight(school)["members"][0]: school.ann})
    while fight(school):
        await table.answer()
    left = [each for each in public(school) if each.id > before]
    assert (len(left) <= 3, [each for each in left if has_controls(each)]) == (True, [])


async def test_rounds_in_which_no_player_has_a_choice_do_not_wait_for_the_gm(world):
    table = await seat(
        world, GAMES["heavy-ordnance"], "post", npcs="on", resolver="last to declare"
    )
    await world.gm.run("orders", character="demons")
    await world.gm.pick("If I don't declare", "If I don't declare: dodge")
    await world.gm.run("declare dodge", character="demons")
    await world.gm.run("overrule", character="Hero 0, Hero 1", defend_only=2)
    await world.ann.run("declare dodge")
    await world.ben.run("declare dodge")
    assert (fight(world)["round"], table.awaited()) == (4, [world.ann, world.ben])
    assert len(world.prompts) == 1


@pytest.mark.parametrize(
    ("command", "options"), [("combat end", {"everywhere": True}), ("campaign end", {})]
)
async def test_a_fight_ended_from_another_channel_loses_its_prompt(world, command, options):
    await seat(world, GAMES["heavy-ordnance"], "live")
    await world.restart()
    await world.gm.at(await world.thread("roof")).run(command, **options)
    assert (world.prompts, world.query("SELECT * FROM card")) == ([], [])


async def test_the_gm_gets_no_reminder_of_a_round_that_resolved_itself(world):
    table = await seat(world, GAMES["hero-world"], "post", npcs="on", resolver="last to declare")
    await world.gm.run("me reminders", by="direct message")
    sent = len(world.env.http_requests)
    await table.round()
    assert not [each for each in world.env.http_requests[sent:] if "wants you" in str(each.json)]


async def test_rulings_and_a_nudge_share_the_rounds_messages(world):
    table = await seat(world, GAMES["heavy-ordnance"], "post", deadline="1 day")
    newest = public(world)[-1].id
    for dice, step in enumerate([table.answer, partial(world.wait, hours=19), *[table.answer] * 2]):
        await world.gm.run("combat status")
        await world.gm.press("GM tools")
        await world.gm.press("The round")
        await world.gm.press("Make a ruling")
        await world.gm.fill(who="Hero 0", name="Luck", dice=str(dice + 1), rounds="1")
        await step()
    await table.answer()
    assert fight(world)["round"] == 2
    assert len([each for each in public(world) if each.id > newest]) <= 3


async def test_a_silent_gm_lets_a_fight_end_once_one_side_is_down(world):
    await seat(world, GAMES["hero-world"], "post", deadline="1 day")
    await world.gm.run("combat damage", character="party", amount=50)
    assert "to end the fight" in world.card
    assert "The fight is over" in (await world.wait(hours=25)).public
