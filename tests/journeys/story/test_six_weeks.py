"""A campaign by post on the simulated clock, and then what each person can get out of it."""

import json
import re
from datetime import timedelta
from html.parser import HTMLParser

import pytest

from tests.support.story import (
    book,
    every_page,
    found,
    menu,
    picture,
    private_thread,
    public,
    showing,
)
from tests.support.world import parts_of, text_of

# Each secret's word, and who is in on it. Gus is the co-GM, and Eve joins late.
SECRETS = {
    "marzipan": "ann ben gm gus",  # a whisper
    "trombone": "ann",  # her own note
    "periscope": "gm gus",  # the GMs' note
    "Hallmonitor": "gm gus",  # a hidden NPC
    "ventriloquist": "gm gus",  # a call's hidden note
    "xylophone": "gm gus",  # a roll that the table is not told of
    "gargoyle": "gm gus",  # in a private thread, which Cat can read only from inside
}


async def week_one(w):
    gm, ann, ben, cat, dan = w.gm, w.ann, w.ben, w.cat, w.dan
    await gm.run("campaign start", name="The Detention Dimension", pace="post")
    await gm.run("campaign settings", setting="deadline", value="2 days")
    await gm.run("campaign cogm", member=w.gus.actor)
    party = {ann: "sniffles", ben: "bruiser", cat: "scout", dan: "class-clown"}
    for (player, template), name in zip(
        party.items(), ("Sniffles", "Bruiser", "Pip", "Noodle"), strict=True
    ):
        await player.run("character create", name=name, template=template)
    await ann.run("character portrait", image=picture("teal"))
    await gm.run("note add", title="The truth", text="It watches by periscope.", seen_by="gm")
    await gm.run("npc add", template="average-demon", name="Hallmonitor", hidden=True)
    await gm.run(
        "cue",
        text="# The bell that would not stop\nAt ten past three the bell rings, and goes on "
        "ringing. The clock's hands have curled up like a sleeping cat.\n\nSomething has written "
        "on the blackboard, in very neat chalk:\n> No running. No talking. No *leaving*.",
    )
    await w.wait(hours=5)
    await ann.run("say", text="*sniffs* It smells of matches in here. And, um, custrad?")
    await menu(ann, "Edit post", showing(ann, "custrad")[0])
    await ann.fill(text="*sniffs* It smells of matches in here. And, um, custard?")
    await ben.run("say", text="I try the door. With my **shoulder**. [[str vs 6]]")
    await cat.run(
        "say", text="I check under the teacher's desk, where she keeps what she takes off us."
    )
    assert gm.id in (await dan.run("say", text="I rub out the first *No*.")).pinged
    await w.wait(days=1)
    await gm.run("say", text="Under the desk is a brass key. Its label reads: CAFÉ, freezer 13.")
    await gm.run("item give", name="Brass key", character="Pip")
    await w.wait(days=6)


async def week_two(w):
    gm, ann, ben = w.gm, w.ann, w.ben
    await gm.run(
        "say", voice="Mrs Gruel", image=picture("brown"), text="Out of your seats, are we?"
    )
    await gm.run("say", voice="Mrs Gruel", text="Then you can all help me **stir**.")
    await ann.run("say", to="Bruiser", text="I still have the marzipan. Don't tell her.")
    await ben.press("Read the whisper")
    await ann.run("note add", title="Just me", text="I hid in the trombone case.", seen_by="me")
    await gm.run("roll", what="1d6", note="xylophone", hidden=True)
    await gm.run("call", what="iq", note="spot the ventriloquist", hidden=True)
    for player, name in ((ann, "Sniffles"), (ben, "Bruiser"), (w.cat, "Pip")):
        await player.press(f"Roll for {name}")
    # Dan is never heard from again.
    assert "The deadline has passed" in (await w.wait(days=7)).public


async def weeks_three_and_four(w):
    """The party splits, and the co-GM takes half of it."""
    w.library, w.roof = (
        await w.thread("The library"),
        await private_thread(w, "The roof", w.cat, w.gus),
    )
    gm, ann, ben, dan = (each.at(w.library) for each in (w.gm, w.ann, w.ben, w.dan))
    gus, cat = w.gus.at(w.roof), w.cat.at(w.roof)
    await gm.run(
        "cue", text="The books are asleep. Some of them snore.", who="Sniffles, Bruiser, Noodle"
    )
    await gus.run("cue", text="A gargoyle is doing the crossword.", who="Pip")
    await ann.run("say", text="I tiptoe to the atlas. [[agility vs 7]]")
    assert gus.id in (await cat.run("say", text="Seven down is *drainpipe*, sir.")).pinged
    await ben.run(
        "say", text="I carry a hatstand, just in case. ||It is really my comfort hatstand.||"
    )
    await w.wait(days=3)
    assert "missed two deadlines" in text_of(public(dan)[-1])
    await gm.press("Options for the GM")
    await gm.pick("Mark them away", "Away for 1 month")
    text = "Kitchen: **down** two floors.\nMind the thirteenth step. It minds you."
    await gm.run(
        "note add",
        title="The caretaker's map",
        text=text,
        image=picture("tan", (1200, 700)),
        seen_by="gm",
    )
    await gm.run("note reveal", title="caretaker")
    await gus.run("say", text="It writes that in, in chalk.")
    await w.wait(days=11)


async def weeks_five_and_six(w):
    gm, ann, ben, cat, eve = w.gm, w.ann, w.ben, w.cat, w.eve
    await gm.run("campaign settings", setting="joining", value="approval")
    await eve.refused("character create", name="Marbles", template="scout")
    await eve.press("Ask to join")
    await w.gus.press("Review")
    await w.gus.press("Approve all")
    await gm.run(
        "note add",
        title="Story so far",
        text="The school has locked itself in. Four pupils have a key, and no idea what it opens.",
    )
    await gm.run(
        "say", text="# Freezer thirteen\nThe kitchen is cold, and one cupboard is giggling."
    )
    await eve.run("character create", name="Marbles", template="scout")
    w.eves_recap = "\n".join(await every_page(eve, "recap", since="the start"))
    await eve.run("say", text="*falls out of the cupboard* I have been in there since **Tuesday**.")
    await w.wait(days=7)

    w.clue = await found(eve, "cafe freezer")
    await cat.run("say", text="The label! Pass me that stool.")
    await gm.run("npc add", template="average-demon", name="Custard Demon")
    await gm.run("combat start", who="party, Custard Demon")
    await gm.run("declare strike", target="Bruiser")
    await ben.run(
        "declare strike", target="Custard Demon", say="*This* is for every Thursday's pudding!"
    )
    for player in (ann, cat, eve):
        await player.run("declare dodge")
    await gm.run("combat next")
    await gm.run("combat end")
    await gm.run("campaign remove", member=w.dan.actor)
    await gm.run("say", text="The demon sinks into its bowl, sulking. Far above, the bell stops.")
    await w.wait(days=7)


@pytest.fixture
async def played(world):
    world.cat, world.dan, world.eve, world.gus = map(world.person, ("cat", "dan", "eve", "gus"))
    world.dice.seed(4)
    began = world.env.now()
    for weeks in (week_one, week_two, weeks_three_and_four, weeks_five_and_six):
        await weeks(world)
        await world.restart()
    assert world.env.now() - began >= timedelta(weeks=6)
    return world


async def all_that_reaches(person, places):
    """What they were shown, and all that they can ask for, from each of these channels."""
    texts = []
    for seat in map(person.at, places):
        texts += [*await every_page(seat, "recap", since="the start"), await book(seat)]
        texts += [(await seat.run(each)).private for each in ("turn", "log recent", "note list")]
        texts.append((await seat.download("log export")).decode())
    texts += [await found(person, word) for word in SECRETS]
    for title in await person.offered("note show", "title"):
        texts.append((await person.run("note show", title=title)).private)
    texts.append((await person.download("me export")).decode())
    exported = await person.run("campaign export")
    texts += [(await each.read()).decode() for each in exported.message.attachments]
    for seat in map(person.at, places):
        # simcord puts a thread's webhook messages in its parent, and a search repeats its words.
        shown = [
            each
            for each in seat.sees
            if not (each.webhook_id and each.author.name != person.world.bot.user.name)
        ]
        texts += [json.dumps(parts_of(e)) + e.content for e in shown if "🔎" not in text_of(e)]
    return "\n".join(texts)


def secrets_in(text):
    return {word for word in SECRETS if word in text}


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]
        assert not [name for name, _ in attributes if name.startswith("on")]


async def test_six_weeks(played):
    w = played
    assert not showing(w.gm, "paused")
    assert w.eves_recap.index("locked itself in") < w.eves_recap.index("custard?")
    assert f"/{w.channel.id}/{showing(w.gm, 'freezer 13')[0].id})" in w.clue

    for name in ("gm", "gus", "ann", "ben", "cat", "dan", "eve"):
        reached = await all_that_reaches(getattr(w, name), (w.channel, w.library))
        assert secrets_in(reached) == {
            word for word, who in SECRETS.items() if name in who.split()
        }, name
        # What an edit replaced is only in its writer's own undo history.
        assert ("custrad" in reached) == (name == "ann")
    assert "gargoyle" in await found(w.cat.at(w.roof), "gargoyle")
    sent = [each for each in w.env.http_requests if "username" in (each.json or {})]
    for request in sent:
        is_on_the_roof = str((request.params or {}).get("thread_id")) == str(w.roof.id)
        assert secrets_in(request.json.get("content", "")) <= (
            {"gargoyle"} if is_on_the_roof else set()
        )

    html = await book(w.ann)
    titles = ["The bell that would not stop", "The library", "Freezer thirteen"]
    assert re.findall("<h2>(.*?)</h2>", html) == titles
    assert ("<em>sniffs</em>" in html, html.count("data:image/webp")) == (True, 3)
    shareable = (await w.gm.download("log export", form="story", shareable=True)).decode()
    assert (re.findall("<h2>(.*?)</h2>", shareable), secrets_in(shareable)) == (titles, set())
    page = Tags(html)
    assert page.tags.isdisjoint({"script", "link", "iframe"})
    assert all(link.startswith(("#", "data:")) for link in page.links)

    # In a new home it reads the same, and keeps the same secrets.
    file = await w.gm.download("campaign export")
    home = w.guild.create_text_channel("new-home")
    await w.gm.at(home).run("campaign import", file=("campaign.json", file))
    await w.gm.at(home).press("Import here")
    again = await book(w.ann.at(home))
    assert re.findall("<h2>(.*?)</h2>", again) == titles
    assert (secrets_in(again), again.count("data:image/webp")) == ({"marzipan"}, 3)
    assert "in The library" in await found(w.eve.at(home), "snore")
    assert not secrets_in(await all_that_reaches(w.eve.at(home), [home]))
    assert "gargoyle" in await found(w.gm.at(home), "gargoyle")

    await w.ann.run("me forget")
    await w.ann.press("Forget me")
    rows = str(w.dump()).lower()
    assert not [e for e in (str(w.ann.id), "marzipan", "trombone", "matches") if e in rows]
