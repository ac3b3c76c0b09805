from datetime import timedelta

from tests.support.wire import SELECT
from tests.support.world import parts_of, promptly, text_of


def stored(world):
    return [tuple(row) for row in world.query("SELECT timezone, quiet_from, quiet_to FROM person")]


def menus_of(message):
    return [part for part in parts_of(message) if part["type"] == SELECT]


async def choose(actor, message, label):
    ((menu, option),) = [
        (menu, option)
        for menu in menus_of(message)
        for option in menu["options"]
        if option["label"].startswith(label)
    ]
    picked = actor.select(message, [option["value"]], custom_id=menu["custom_id"])
    return (await promptly(picked)).response.message


def clock(world, **ahead):
    there = world.env.now() + timedelta(**ahead)
    return f"{there:%H:%M}"


async def test_georgia_is_asked_about_and_the_quiet_hours_given_with_it_stand(world):
    asked = await world.ann.run("me timezone", zone="Georgia", quiet="none")
    assert "Which do you mean by “Georgia”?" in asked.private
    assert stored(world) == [("UTC", 0, 0)]
    await world.restart()
    assert "Asia/Tbilisi" in (await world.ann.pick("Where you are", "Georgia, the c")).private
    assert stored(world) == [("Asia/Tbilisi", 0, 0)]


async def test_an_unknown_town_in_the_form_is_two_picks_away(school):
    ann = school.ann
    await ann.run("me timezone")
    await ann.press("Time zone…")
    asked = await ann.fill(zone="Nagpur")
    assert "What time is it for you now?" in asked.private
    regions = await choose(ann.actor, asked.message, clock(school, hours=5.5))
    assert stored(school) == []
    await school.restart()
    assert "Asia/Kolkata" in (await ann.pick("Where you are", "Kolkata")).private
    assert "India" in str(menus_of(regions)[0])
    assert stored(school) == [("Asia/Kolkata", 22, 8)]

    # Only Nepal has this time, so there is nothing more to ask.
    asked = await ann.press("Not my time")
    await choose(ann.actor, asked.message, clock(school, hours=5.75))
    assert stored(school) == [("Asia/Kathmandu", 22, 8)]


async def test_a_zone_is_chosen_in_a_direct_message(world):
    user = world.ann.actor.user
    asked = (await promptly(user.slash("me timezone", zone="Pokhara"))).response.message
    assert "Asia/Kathmandu" in text_of(await choose(user, asked, clock(world, hours=5.75)))
    asked = (await promptly(user.slash("me timezone", zone="IST"))).response.message
    await world.restart()
    assert "Europe/Dublin" in text_of(await choose(user, asked, "Dublin"))
    assert stored(world) == [("Europe/Dublin", 22, 8)]


async def test_each_command_with_a_date_reads_it_in_its_users_zone(school):
    gm, ann, ben = school.gm, school.ann, school.ben
    there = school.env.now() + timedelta(hours=5.5)
    monday = there.replace(hour=0, minute=0, second=0, microsecond=0)
    monday += timedelta(days=7 - there.weekday(), hours=-5.5)
    for who in (gm, ann):
        await who.run("me timezone", zone="Mumbai")
    for who, command, options in [
        (ann, "character lend", {"member": ben.actor}),
        (ann, "me away", {}),
        (gm, "campaign away", {"member": ben.actor}),
        (gm, "campaign pause", {}),
    ]:
        assert "5 September or May 9" in await who.refused(command, until="5/9", **options)
        reply = await who.run(command, until="next Monday", **options)
        assert f"<t:{int(monday.timestamp())}:" in reply.public
