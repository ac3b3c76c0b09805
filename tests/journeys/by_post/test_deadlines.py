from datetime import timedelta

import discord
import pytest

from bot.app.alarm import Alarm


@pytest.fixture
async def slow(school):
    """A post round, with a day's deadline, that awaits Ann and Ben."""
    gm = school.gm
    school.dice.seed(1)
    await gm.run("campaign settings", setting="pace", value="post")
    await gm.run("campaign settings", setting="deadline", value="1 day")
    await gm.run("npc add", template="average-demon")
    await gm.run("combat start")
    await gm.run("declare dodge")
    return school


def direct_messages(world):
    channels = world.env.backend.channels.values()
    private = [each.id for each in channels if each.guild_id is None]
    return [m.content for c in private for m in world.env.backend.messages.get(c, {}).values()]


async def test_undoing_a_round_keeps_the_declarations_and_restarts_the_deadline(slow):
    gm, ann, ben = slow.gm, slow.ann, slow.ben
    await gm.run("campaign settings", setting="resolved by", value="last")
    await ann.run("declare shoot", target="Demon", bid=1)
    await slow.wait(hours=17)
    last = await ben.run("declare dodge")
    assert "Round 1" in last.public
    assert "to resolve" not in last.public
    assert "Round 2" in slow.card

    await slow.wait(hours=10)
    await gm.run("undo")
    assert "Round 1" in slow.card
    assert "shoot Demon 1" in slow.card
    assert slow.card.count("dodge") == 2
    assert not (await slow.wait(hours=17)).public
    assert (await slow.wait(hours=2)).pinged == {gm.id}
    assert "Sniffles bids 1" in (await slow.wait(hours=6)).public


async def test_a_table_where_nobody_answers_pauses_and_goes_on_after_90_days(slow):
    said = (await slow.wait(days=90)).public
    assert said.count("The deadline has passed") == 1
    assert "**paused**" in said
    assert "Round 1" in slow.card
    await slow.restart()

    assert "pause is over" in (await slow.ann.press("Resume")).public
    await slow.ann.press("Change my action")
    await slow.ann.pick("Action", "Shoot")
    await slow.ann.press("Submit")
    await slow.gm.run("combat next")
    assert "Round 2" in slow.card


async def test_quiet_hours_and_direct_messages(slow):
    ann, now = slow.ann, slow.env.now()
    # The nudge is due in 18 hours, and Tokyo is 9 ahead of UTC.
    hour = (now + timedelta(hours=18 + 9)).hour
    reply = await ann.run("me timezone", zone="tokyo", quiet=f"{(hour - 1) % 24}-{(hour + 9) % 24}")
    assert "Asia/Tokyo" in reply.private
    await ann.run("me reminders", by="direct message")
    (trial,) = direct_messages(slow)

    assert (await slow.wait(hours=19)).pinged == {slow.ben.id}
    assert not (await slow.wait(hours=6)).public
    assert direct_messages(slow) == [trial]
    assert (await slow.wait(hours=3)).pinged == {ann.id}
    assert len(direct_messages(slow)) == 2
    assert not (await slow.wait(hours=3)).public
    assert "Played by default: **Sniffles and Bruiser**" in (await slow.wait(hours=3)).public


async def test_after_an_outage_people_get_their_nudge_and_time_to_answer(slow, monkeypatch):
    with monkeypatch.context() as down:
        down.setattr(Alarm, "ring", lambda self: None)
        await slow.restart()
        assert not (await slow.wait(days=5)).public
    messages = len(slow.gm.sees)
    await slow.restart()
    assert len(slow.gm.sees) == messages
    assert (await slow.wait(hours=1)).pinged == {slow.ann.id, slow.ben.id}
    assert not (await slow.wait(hours=4)).public
    assert (await slow.wait(hours=2)).public.count("The deadline has passed") == 1


async def test_a_pause_a_loan_and_an_absence_each_end_on_time(slow):
    gm, ann, ben = slow.gm, slow.ann, slow.ben
    await gm.run("campaign pause", until="3 days")
    assert "Only the GM" in await ann.refused("campaign resume")
    assert "could be 1 May or January 5" in await ann.refused("me away", until="1/5")
    assert "not your character" in await ben.refused(
        "character lend", member=gm.actor, until="1 day", character="Sniffles"
    )
    await ann.run("character lend", member=ben.actor, until="2 days")
    assert ann.mention not in slow.card
    await ben.run("declare dodge", character="Sniffles")
    away = await ben.run("me away", until="4 days")
    assert "the GM to resolve" in away.public

    assert "**Sniffles** is back with" in (await slow.wait(days=2, hours=1)).public
    assert "not your character" in await ben.refused("declare dodge", character="Sniffles")
    assert "pause is over" in (await slow.wait(days=1)).public
    await gm.run("campaign settings", setting="deadline", value="off")
    back = await slow.wait(days=1)
    assert "Waiting for Bruiser to declare" in back.public
    assert not slow.query("SELECT * FROM timer")


async def test_deadlines_answer_live_prompts_and_calls_and_stop_when_a_campaign_ends(school):
    gm = school.gm
    school.dice.seed(2)
    await gm.run("campaign settings", setting="deadline", value="1 hour")
    await gm.run("call", what="dex")
    await school.ann.press("Roll for Sniffles")
    assert "🎲 Bruiser" in (await school.wait(minutes=61)).public

    await gm.run("combat start")
    await school.ben.run("orders")
    await school.ben.pick("If I don't declare", "If I don't declare: dodge")
    await school.ann.run("declare other", what="hide")
    # He is not waited for again to bid, or to roll.
    said = (await school.wait(minutes=61)).public
    assert "Played by standing orders: **Bruiser**" in said
    assert "Round 2" in said

    await gm.run("campaign end")
    assert not (await school.wait(days=1)).public
    await gm.run("campaign resume")
    assert "Time is nearly up" in (await school.wait(minutes=46)).public


@pytest.fixture
def set_clock(slow, monkeypatch):
    """Moves the wall clock alone. The event loop's timers know nothing of it."""
    true_time = discord.utils.utcnow

    def move(**span):
        monkeypatch.setattr(discord.utils, "utcnow", lambda: true_time() + timedelta(**span))

    return move


async def test_time_that_the_host_slept_through_counts(slow, set_clock):
    set_clock(hours=18)
    assert (await slow.wait(seconds=61)).pinged == {slow.ann.id, slow.ben.id}


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_clock_that_was_ahead_leaves_no_deadline_further_off_than_its_setting(
    slow, set_clock, restarted
):
    def hours_left():
        ((end,),) = slow.query("SELECT max(ends_at) FROM timer")
        return (end - slow.env.now().timestamp()) / 3600

    set_clock(days=30)
    await slow.wait(minutes=2)
    assert hours_left() > 720
    set_clock()
    await (slow.restart() if restarted else slow.wait(seconds=61))
    assert 23 < hours_left() <= 24
    assert (await slow.wait(hours=19)).pinged == {slow.ann.id, slow.ben.id}


async def test_closed_direct_messages_are_found_at_opting_in_and_told_of_later(slow):
    async def opt_in():
        return (await slow.ann.run("me reminders", by="direct message")).private

    def refuse_one(**error):
        slow.env.inject_error("POST", f"/channels/{direct.id}/messages", **error)

    direct = await slow.bot.create_dm(discord.Object(slow.ann.id))
    refuse_one(status=403, code=50007)
    assert "won't let me send you a direct message" in await opt_in()
    assert not slow.query("SELECT * FROM person WHERE direct_messages")
    refuse_one(status=503)
    assert "nothing changed" in await opt_in()
    assert "a mention and a direct message" in await opt_in()
    assert "at most 3" in await opt_in()

    refuse_one(status=403, code=50007)
    assert "I could not send you a direct message" in (await slow.wait(hours=19)).public
    assert not slow.query("SELECT * FROM person WHERE direct_messages")
