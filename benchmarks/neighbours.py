"""Whether one table, doing the worst that it may, holds up the tables of other servers."""

import sqlite3
from contextlib import closing
from random import Random

from benchmarks import prose
from benchmarks.report import report
from benchmarks.rig import running
from benchmarks.size import copy_rows, long_log, table_in
from benchmarks.story import NOWHERE, POSTS, long_story
from benchmarks.street import Send, Street
from bot.app.heavy.child import MOST_MEGABYTES
from rules.core.story.notes import MOST_NOTES_IN_ALL
from rules.games import GAMES
from rules.text import PROSE_LENGTH
from tests.loopback.channel import Channel
from tests.loopback.files import File
from tests.loopback.table import Table
from tests.support.pictures import FLAT_WEBP, phone_photo

RETIRED = 5100
ONE_BULLET = GAMES["one-bullet"]


def _sending(channel: Channel, command: str, **options: object) -> Send:
    return lambda user: channel.send(user, command, **options)


async def _files(street: Street, table: Table) -> None:
    discord, here, gm = street.rig.discord, table.channel, table.gm
    for name, data in (("A flat WebP", FLAT_WEBP), ("A phone's photo", phone_photo())):
        upload = _sending(here, "character portrait", image=File("picture", data))
        await street.barrage(name, table.players, upload)
    for command in ("log export", "log dice", "me export", "campaign export"):
        await street.barrage(f"/{command}", [gm], _sending(here, command))
    *_, file = (each for *_, body in discord.requests for each in discord.files.sent_with(body))
    there = here.new_channel()
    previews = await street.barrage(
        "/campaign import", [gm], _sending(there, "campaign import", file=file)
    )
    message = discord.message(there.id) | {"attachments": [discord.files.attach(file)]}
    button = previews[0].buttons["Import here"]
    async with street.playing_through("Import here") as answers:
        answers.append(await (await there.press(gm, button, message)).answer)


async def _retired(street: Street, table: Table) -> None:
    here, player = table.channel, table.players[0]
    await here.run(table.gm, "campaign start")
    await here.run(player, "character create", name="Old", template="sniffles")
    await here.run(player, "character retire")
    with closing(sqlite3.connect(street.rig.database, timeout=60)) as db, db:
        old = "dormant_name = 'old'"
        changed = {"key": "n + 1", "body": "json_set(body, '$.id', n + 1)"}
        copy_rows(db, "document", RETIRED - 1, old, **changed)
        db.execute("UPDATE campaign SET last_id = ? WHERE channel_id = ?", (RETIRED, here.id))
    await street.barrage(
        f"Typing a name that {RETIRED:,} retired characters have",
        [player, table.gm],
        lambda user: here.type_in(user, "character export", "character", "old"),
    )
    await street.barrage("Exporting them", [table.gm], _sending(here, "campaign export"))


async def _crowd(street: Street, table: Table) -> None:
    """500 NPCs, 99 of whom spray explosive rounds."""
    here, gm, orcs = table.channel, table.gm, [f"Orc {number + 1}" for number in range(99)]
    await here.run(gm, "campaign start", pace="post")
    for _ in range(2):
        await here.run(gm, "npc add", template="tankbot", name="Orc", count=50)
    await here.run(gm, "homebrew gun", name="Boom", damage="2d2", rate="50", radius=100, clip=2000)
    await here.run(gm, "gear give", character="Orcs", item="Boom")
    await here.run(gm, "combat start")
    for _ in range(8):
        await here.run(gm, "npc add", template="average-demon", count=50)
    spray = {"character": ",".join(orcs), "target": "Orc 100", "weapon": "Boom"}
    if (declared := await here.run(gm, "declare spray", **spray)).is_refusal:
        raise RuntimeError(declared.text)
    for name, users, send in (
        ("99 NPCs spray explosives", [gm], _sending(here, "combat next")),
        ("/turn after that", table.players, _sending(here, "turn")),
        ("A roll for 500 NPCs", [gm], _sending(here, "roll", what="2d", character="All NPCs")),
        ("The odds of 100 dice", table.players, _sending(here, "odds", what="100d vs 7")),
    ):
        await street.barrage(name, users, send)
    await street.barrage(
        "Typing 200 letters among 500 names",
        table.players,
        lambda user: here.type_in(user, "declare spray", "target", "zq x" * 50),
    )


async def _firefight(street: Street, table: Table) -> None:
    here, gm = table.channel, table.gm
    await here.run(gm, "campaign start", game="one-bullet", pace="post")
    hero, foe = (next(iter(each)) for each in (ONE_BULLET.sheets.heroes, ONE_BULLET.sheets.foes))
    await here.run(table.players[0], "character create", name="Hero", template=hero)
    for count in (50, 49):
        await here.run(gm, "npc add", template=foe, count=count)
    await here.run(gm, "combat start")
    await street.barrage("One Bullet's draft for 99 NPCs", [gm], _sending(here, "turn"))


async def _map(street: Street, table: Table) -> None:
    """The biggest map, all pillars, with 99 NPCs who find their own way across it."""
    here, gm = table.channel, table.gm
    await here.run(gm, "campaign start", pace="post")
    await here.run(gm, "campaign settings", setting="npcs", value="on")
    await here.run(table.players[0], "character create", name="Hero", template="sniffles")
    for count in (50, 49):
        await here.run(gm, "npc add", template="average-demon", count=count)
    plan = "\n".join("." * 100 if row % 3 else "..#" * 33 + "." for row in range(100))
    file = File("pillars.txt", plan.encode())
    await street.barrage("Laying out the biggest map", [gm], _sending(here, "map new", file=file))
    await here.run(gm, "combat start")
    await street.barrage("Drawing it", [gm, *table.players], _sending(here, "map show"))
    await street.barrage("99 NPCs cross it", [gm], _sending(here, "combat next"))


async def _story(street: Street, table: Table) -> None:
    here, gm = table.channel, table.gm
    book = _sending(here, "log export", form="story")
    search = _sending(here, "log search", text=NOWHERE)
    await street.barrage(f"The book of {POSTS:,} posts", [gm], book)
    await street.barrage("Searching them", table.players, search)
    lore = prose.passage(Random(1), PROSE_LENGTH)
    await here.run(gm, "note add", title="Lore", text=lore, seen_by="party")
    with closing(sqlite3.connect(street.rig.database, timeout=60)) as db, db:
        copy = "json_set(body, '$.id', key + n, '$.title', 'Lore ' || n)"
        copy_rows(db, "document", MOST_NOTES_IN_ALL - 1, "kind = 'note'", key="key + n", body=copy)
        copy_rows(db, "note_words", MOST_NOTES_IN_ALL - 1, key="key + n")
        more = (MOST_NOTES_IN_ALL, here.id)
        db.execute("UPDATE campaign SET last_id = last_id + ? WHERE channel_id = ?", more)
    await street.barrage(f"And {MOST_NOTES_IN_ALL:,} full-length notes", table.players, search)
    await street.barrage(
        "Finding them all", table.players, _sending(here, "log search", text="lore")
    )
    await street.barrage(
        "Typing a title among those",
        table.players,
        lambda user: here.type_in(user, "note show", "title", "lroe 5"),
    )


async def _deleting(street: Street, table: Table) -> None:
    for name, user, command, label in (
        ("/me forget", table.players[0], "me forget", "Forget me"),
        ("/campaign delete", table.gm, "campaign delete", "Delete for good"),
    ):
        button = (await table.channel.run(user, command)).buttons[label]
        async with street.playing_through(name) as answers:
            answers.append(await (await table.channel.press(user, button)).answer)


async def neighbours() -> None:
    async with running(memory=None, limits=True) as rig:
        table = await table_in(rig, long_log)
        await long_story(rig, storied := Table(rig.discord, 99))
        await (street := Street(rig)).open()
        await _files(street, table)
        await _deleting(street, table)
        await _story(street, storied)
        for number, worst in enumerate((_retired, _crowd, _firefight, _map), 100):
            await worst(street, Table(rig.discord, number))
    report("Slowest answer in another server, seconds", street.slowest, at_most=0.5)
    report("The bot's memory at its highest, MB", street.megabytes, at_most=250)
    report("A child's, MB", street.childs_megabytes, f"it is killed past {MOST_MEGABYTES}")
