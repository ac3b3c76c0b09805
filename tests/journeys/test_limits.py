"""Past a limit there is a refusal. Up to it, nothing breaks one of Discord's."""

from bot.ui import throttle
from bot.ui.throttle import Throttle


async def test_a_flood_of_commands_is_refused_until_the_next_minute(school):
    ann, now = school.ann, 45
    school.bot.throttle = Throttle(lambda: now)
    for _ in range(throttle.MOST_A_MINUTE - 2):
        school.bot.throttle.count(ann.id)
    await ann.run("character sheet")
    form = await ann.run("character import")
    assert "over 300 commands" in await ann.refused("roll", what="1d6")
    assert "in 15 seconds" in await ann.is_refused(ann.press(""))
    assert await ann.offered("character export", "character") == ["Sniffles"]
    sent = await ann.actor.submit_modal(form.result, {"text": "Rifle: 30"})
    assert sent.response.message.flags.components_v2
    assert "**4**" in (await school.ben.run("roll", 4, what="1d6")).public
    now = 60
    assert "**4**" in (await ann.run("roll", 4, what="1d6")).public
