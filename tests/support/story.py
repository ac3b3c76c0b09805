"""What the journeys about the story share."""

from io import BytesIO

from PIL import Image

from tests.support.world import Person, labels_of, promptly, text_of

PRIVATE_THREAD = 12


def picture(colour="red", size=(3000, 2000), name="photo.jpg"):
    Image.new("RGB", size, colour).save(file := BytesIO(), "JPEG")
    return name, file.getvalue()


def public(person):
    """simcord puts a webhook's messages in a thread's parent."""
    return [each for each in person.sees if not each.flags.ephemeral]


def showing(person, words):
    return [each for each in public(person) if words in text_of(each)]


def menu(person: Person, name, message, *faces):
    """Use one of a message's context menus."""
    return person._do(person.actor.context_menu(person.channel, name, message), faces)


async def types(person, text, *faces, **more):
    person.world.dice.load(*faces)
    message = await promptly(person.actor.send(person.channel, text, **more))
    assert not person.world.dice.faces
    return message


async def every_page(person, command, /, **options):
    pages = [await person.run(command, **options)]
    while "Read on" in labels_of(pages[-1].message):
        pages.append(await person.press("Read on", on=pages[-1].message))
    return [each.private for each in pages]


async def found(person, text, **options):
    """What a search shows, without its heading, which repeats what was sought."""
    answer = (await person.run("log search", text=text, **options)).private
    return "" if "Nothing that you can read" in answer else answer.partition("\n")[2]


async def book(person):
    return (await person.download("log export", form="story")).decode()


async def private_thread(world, name, *people):
    backend = world.env.backend
    made = backend.create_thread(world.channel.id, name, world.gm.id, type=PRIVATE_THREAD)
    for user in (backend.bot_user, *people):
        made.thread_members[user.id] = backend.now_iso()
    await world.env.settle()
    return next(thread for thread in world.channel.threads if thread.name == name)
