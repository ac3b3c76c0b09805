"""The rights walk through posts, whispers, notes, items, reading back and the players' screens.

Secrets are stored with `does`: everyone types the words of a step that is walked.
"""

from io import BytesIO

from PIL import Image

from tests.loopback.files import File
from tests.support.rights import ANNS, BENS, HIDDEN, NPC
from tests.support.rights_sending import Press, Typing


def _picture():
    Image.new("RGB", (8, 8), "teal").save(file := BytesIO(), "PNG")
    return File("map.png", file.getvalue())


async def posts(walk):
    gm, ann = walk.gm, walk.ann
    await ann.does("/say", text="The door creaks [[1d6]]")
    await ann.walks("Who said this?", "The door")
    await ann.walks("Edit post", "The door")
    await ann.walks("edit-post", text="The door groans [[1d6]]")
    await ann.walks("Delete post", "The door")
    await ann.does("/say", text="A floorboard squeaks")
    await ann.does("/log search", text="floorboard")
    await ann.walks("delete-post")
    await ann.walks("/say: in a box", character=ANNS)
    await gm.does("/say", voice="Stranger")
    await ann.walks("said-as", text="From the box")
    await ann.walks_once("/say: with a picture", image=_picture(), character=ANNS)

    walk.channel.holding(ann.actor, "I climb the fence")
    await ann.walks("Add to story", "I climb")
    await ann.walks("Edit post: an ordinary message", "I climb")
    await ann.walks("Delete post: an ordinary message", "I climb")

    await gm.walks("/say: as a voice", text="Who goes there?", voice="Janitor")
    await gm.walks("Edit post: the GM's", "Who goes")
    await gm.walks("edit-post: the GM's", text="Who goes here?")
    await gm.walks("Delete post: the GM's", "Who goes")
    await gm.walks("/say: as a voice in a box", voice="Janitor")
    await gm.walks(
        "/character portrait: a voice's", voice="Janitor", link="https://example.com/a.png"
    )
    await gm.does("/turn")
    await gm.does("speak")
    await gm.walks("said: as a voice", text="Halt!", voice="Janitor")

    await gm.walks("/cue", text="The bell rings", who=ANNS)
    await ann.walks("cue-pass")
    await gm.walks("cue-form")
    await gm.walks("cued", text="It rings again")
    assert not (await gm.walks("/roll: hidden", what="1d6", hidden=True)).public
    await gm.walks("/call: with a hidden note", what="1d6", note="to notice", hidden=True)
    await gm.walks("/campaign story")
    await gm.does("/campaign settings")
    await gm.walks("story", "Stop")


async def whispers(walk):
    gm, ann, ben = walk.gm, walk.ann, walk.ben
    await ann.walks("/say: a whisper", text="Over here", character=ANNS, to="GM")
    walk.keep("marmalade", ann, gm)
    await ann.does("/say", text="I hid the marmalade", to="GM")
    stub = walk.channel.shown[-1].text
    assert "marmalade" in (await ann.walks("whisper")).private_text
    await ann.walks("Who said this?: a whisper", stub)
    await ann.walks("Edit post: a whisper", stub)
    await ann.walks("edit-post: a whisper", text="I hid the jam")
    await ann.does("/undo")
    await ann.walks("Delete post: a whisper", stub)

    for secret in ("trapdoor", "Old Ghost"):
        walk.keep(secret, ann, gm)
    await gm.does("/say", text="There is a trapdoor", voice="Old Ghost", to=ANNS)
    assert "trapdoor" in (await ann.walks("whisper: from the GM to Ann")).private_text
    await ann.walks("whisper-back")
    await ann.walks("whispered-back", text="Where?")

    walk.keep("mutiny", ann, ben, gm)
    await ann.does("/say", text="I plan a mutiny", to=BENS)
    assert "mutiny" in (await ben.walks("whisper: from Ann to Ben")).private_text


async def posts_with_declarations(walk):
    gm, ann = walk.gm, walk.ann
    await gm.does("/campaign settings", setting="pace", value="post")
    await gm.does("/combat start")
    await ann.does("/turn")
    await ann.does("act")
    await ann.walks("act-post-form")
    await ann.walks("act-post", text="I take aim")
    await ann.walks("/declare dodge: with a post", say="I duck", character=ANNS)


async def notes(walk):
    gm, ann = walk.gm, walk.ann
    await ann.walks("/note add", title="Rumours", text="The cook lies")
    await ann.walks("/note list")
    await ann.walks("note-form", "New for the party")
    await ann.walks("note-add", title="Errands", text="Buy chalk")
    await ann.walks("note", "Rumours")
    await ann.walks("notes")
    await walk.step(ann, "notes-page", Press(f"hp:{walk.home}:notes-page:0"))
    await ann.walks("/note edit", title="Rumours", text="The cook is honest")
    await ann.walks("/note edit: in a box", title="Rumours")
    await ann.walks("/note show", title="Rumours")
    await ann.walks("note-edit-form")
    await ann.walks("note-edit", text="The cook is missing")
    await ann.walks("note-delete")
    await ann.walks("/note delete", title="Errands")

    walk.keep("forgery", ann, gm)
    await ann.does("/note add", title="Confession", text="It is a forgery", seen_by="gm")
    await ann.walks("/note show: for the GM", title="Confession")
    await ann.does("/note list")
    await ann.walks("note: for the GM", "Confession")
    await ann.walks("/note edit: for the GM", title="Confession", text="It was a prank")
    await ann.walks("/note edit: to keep it to herself", title="Confession", seen_by="me")

    walk.keep("sweetheart", ann)
    await ann.does("/note add", title="Diary", text="My sweetheart", seen_by="me")
    await ann.does("/note list")
    await ann.walks("note: for herself", "Diary")
    await ann.walks("/note show: for herself", title="Diary")
    diary = ann.attempt("note-delete").ids[0]
    reveals = (
        gm.attempt("/note reveal", title="Diary"),
        Press(f"hp:{walk.home}:note-reveal:{diary}"),
    )
    await walk.are_refused([(seat, each) for seat in (gm, ann) for each in reveals])
    await ann.walks("note-edit-form: for herself")
    await ann.walks("note-edit: for herself", text="Nothing happened")
    await ann.walks("/note edit: for herself", title="Diary", text="Still nothing")
    await ann.walks("note-delete: for herself")
    await ann.does("/undo")
    await ann.walks("/note delete: for herself", title="Diary")

    walk.keep("catacombs", gm)
    await gm.does("/note add", title="Plans", text="The catacombs flood", seen_by="gm")
    await gm.walks("/note show: the GM's", title="Plans")
    await gm.does("/note list")
    await gm.walks("note: the GM's", "Plans")
    for title in ("Letter", "Poster"):
        await gm.does("/note add", title=title, text="Come at dusk", seen_by="gm")
    await gm.walks("/note reveal", title="Letter")
    await gm.does("/note show", title="Poster")
    await gm.walks("note-reveal")
    await gm.does("/recap")
    await gm.walks("summary-form")
    await gm.walks("note-add: the story so far", text="School began")


async def items(walk):
    gm, ann = walk.gm, walk.ann
    await ann.walks("/item give", name="Marble", count=9, character=ANNS)
    await ann.walks("/item pass", name="Marble", count=1, to=BENS, character=ANNS)
    await ann.walks("/item drop", name="Marble", count=1, character=ANNS)
    await ann.walks("/item give: the stash", name="Rope", count=9, character="stash")
    await ann.walks("/item pass: the stash", name="Rope", count=1, to=BENS, character="stash")
    await ann.walks("/item drop: the stash", name="Rope", count=1, character="stash")

    walk.keep("Skeleton key", gm)
    for holder in (NPC, HIDDEN):
        await gm.does("/item give", name="Skeleton key", character=holder)
    await gm.walks("/item give: an NPC", name="Slime", character=NPC)
    await gm.walks("/item list: an NPC's", character=NPC)
    await gm.walks("/item drop: an NPC", name="Slime", character=NPC)
    await walk.are_refused([(ann, ann.attempt("/item pass", name="Marble", to=HIDDEN[:-1]))])

    await ann.walks("/item list", character=ANNS)
    await ann.does("/turn")
    await ann.walks("items")
    await ann.walks("item-form", "Add")
    await ann.walks("item", name="Conker")
    await ann.walks("item: on a sheet", name="Conker", to=ANNS)


async def _keep_secrets(walk):
    """Each has "psst" beside it. Gives those that a search can find."""
    gm, ann, ben = walk.gm, walk.ann, walk.ben
    whispered = {
        "marmalade": (ann, "GM", (ann, gm)),
        "trapdoor": (gm, BENS, (ben, gm)),
        "mutiny": (ann, BENS, (ann, ben, gm)),
    }
    for secret, (writer, to, readers) in whispered.items():
        walk.keep(secret, *readers)
        await writer.does("/say", text=f"psst {secret} [[1d6]]", to=to)
    noted = {
        "sweetheart": (ann, "me", (ann,)),
        "forgery": (ben, "gm", (ben, gm)),
        "catacombs": (gm, "gm", (gm,)),
    }
    for secret, (writer, seen_by, readers) in noted.items():
        for each in (secret, secret.upper()):
            walk.keep(each, *readers)
        await writer.does("/note add", title=secret.upper(), text=f"psst {secret}", seen_by=seen_by)

    # Only from inside its private thread can a player find this one.
    thread = walk.channel.new_thread(private=True)
    await gm.at(thread).does("/say", text="psst stowaway")
    assert "stowaway" in (await ben.at(thread).does("/log search", text="psst")).private_text
    walk.keep("stowaway", gm)
    for secret in ("ambush", "sinkhole", "Old Ghost"):
        walk.keep(secret, gm)
    await gm.does("/roll", what="1d6", note="psst ambush", hidden=True)
    await gm.does("/call", what="1d6", note="psst sinkhole", hidden=True)
    await gm.does("/character portrait", voice="Old Ghost", link="https://example.com/a.png")
    return [*whispered, *noted, "stowaway"]


async def _everyone_looks_everywhere(walk):
    """`Walk.send` finds what leaks."""
    for seat in walk.everyone.values():
        for view in ("/turn", "/recap", "/log recent", "/log export", "/note list", "/me export"):
            await seat.does(view)
        await seat.does("/log export", form="story")
        for command, option in (
            ("note show", "title"),
            ("log search", "speaker"),
            ("say", "voice"),
        ):
            await walk.send(seat, Typing(command, option))
    await walk.gm.does("/campaign export")


async def _only_its_readers_find_each(walk, secrets):
    """A search repeats what was typed, so it is the word beside that which tells."""
    for seat in walk.everyone.values():
        for secret in secrets:
            found = (await seat.does("/log search", text=secret)).private_text
            may_read = seat.actor.id in walk.secrets[secret]
            assert ("psst" in found) == may_read, f"{seat.actor.name} sought {secret}: {found}"


async def reading(walk):
    gm, ann = walk.gm, walk.ann
    secrets = await _keep_secrets(walk)
    await _everyone_looks_everywhere(walk)

    for number in range(6):
        await gm.does("/say", text=f"psst {number}. {'The rain goes on. ' * 50}")
    await ann.walks("/log search", text="psst")
    await ann.walks("search")
    await ann.walks("search-form")
    await ann.walks("searched", text="psst", speaker=ANNS)
    await ann.walks("/log export: as a book", form="story")
    shared = (await gm.walks("/log export: to share", shareable=True)).private_text
    assert not [secret for secret in walk.secrets if secret in shared]
    await ann.walks("/recap", since="the start")
    await ann.walks("recap", "Read on")
    await ann.does("/recap")
    await ann.walks("caught-up")
    await ann.walks("recap-latest")

    # Its button comes only with several campaigns waiting.
    everywhere = Press(f"hp:{walk.home}:turn-everywhere")
    assert "Hometown" in (await walk.step(ann, "turn-everywhere", everywhere)).private_text
    assert "Hometown" not in (await walk.send(walk.cat, everywhere)).private_text
    await ann.walks("/me away: everywhere", until="3 days", everywhere=True)
    await _only_its_readers_find_each(walk, secrets)


async def _the_gm_sets_orders_unseen(walk):
    gm, ann = walk.gm, walk.ann

    async def as_the_gm_sees_them():
        views = (gm.attempt("/orders", character=ANNS), gm.attempt("orders", "Set standing"))
        return [(await walk.gets_through(gm, each)).private_text for each in views]

    before, documents = await as_the_gm_sees_them(), walk.documents()
    await ann.does("/orders")
    await ann.does("order")
    assert walk.documents() != documents
    assert await as_the_gm_sees_them() == before


async def players(walk):
    gm, head, ann, ben, cat = walk.gm, walk.head, walk.ann, walk.ben, walk.cat
    await gm.does("/turn")
    await gm.does("gm")
    await gm.walks("players")
    await gm.walks("player", ANNS)
    await _the_gm_sets_orders_unseen(walk)
    await gm.walks("player-away")
    await gm.walks("/campaign away", member=ann.actor, until="back")
    await gm.walks("player-remove-ask")
    await gm.walks("player-remove")
    await gm.does("/undo")
    await gm.walks("/campaign remove", member=ann.actor)
    await gm.does("/undo")

    await walk.gets_through(head, gm.attempt("player", BENS))
    await head.walks("player-cogm", "Make")
    await head.walks("/campaign cogm: to remove one", member=ben.actor, remove=True)
    await head.walks("/campaign cogm", member=ben.actor)
    await walk.are_refused(
        [(ben, ben.attempt("/campaign remove", member=each.actor)) for each in (gm, head)]
    )
    await head.does("/campaign cogm", member=ben.actor, remove=True)

    await gm.does("/campaign settings", setting="joining", value="approval")
    joining = cat.attempt("/character create", name="Latecomer", template=walk.hero)
    await walk.are_refused([(cat, joining)])
    await cat.walks("ask-to-join")
    await walk.are_refused([(cat, joining)])
    await gm.does("/campaign approvals")
    await gm.walks("rule: on a newcomer", "Approve")
    await walk.gets_through(cat, joining)

    await gm.does("player", ANNS)
    await gm.walks("player-lend", BENS)
