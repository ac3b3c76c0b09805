"""The rights walk's steps for preparing scenes."""

from tests.support.maps import TWO_ROOMS

# What the GM alone may read, until the scene starts.
SECRETS = ("undercroft", "something creaks", "a wet badger", "Torn page", "Burrower")


async def writing(walk):
    gm = walk.gm
    for secret in SECRETS:
        walk.keep(secret, gm)
    await gm.does("/scene save", name="undercroft", text="something creaks", notes="a wet badger")
    await gm.walks("/scene save", name="attic", text="Dust.")
    await gm.walks("/scene list")
    await gm.walks("prep-new-form")
    await gm.walks("prep-new", name="roof")
    await gm.walks("prep-rename-form")
    await gm.walks("prep-rename", name="gutter")
    await gm.walks("prep-delete")
    await gm.walks("scenes-page")
    await gm.does("gm")
    await gm.walks("scenes")
    await gm.walks("scene-open", "undercroft")
    await gm.walks("/scene edit", name="underc")

    await gm.does("/note add", title="Torn page", text="Half a riddle")
    await gm.walks("prep", "Handouts")
    await gm.walks("prep-notes")
    await gm.walks("prep-note")
    await gm.walks("prep-item")
    await gm.walks("prep-remove")
    await gm.does("prep", "NPCs")
    await gm.walks("prep-set")
    await gm.walks("prep-form", "Change")
    await gm.walks("prep-typed", count="2")
    await gm.does("prep-form", "Change")
    await gm.does("prep-typed", name="Burrower")
    await gm.does("prep", "What comes next")
    await gm.walks("prep-link", "If it goes well: attic")


async def mapping(walk):
    gm = walk.gm
    await gm.does("/map new", plan=TWO_ROOMS.strip().replace("\n", "/"))
    await gm.does("prep", "Map")
    await gm.walks("prep-layout")
    await gm.walks("prep-plan-form")
    await gm.walks("prep-plan", plan="@..\n..!")
    await gm.walks("prep-map-here")
    await gm.does("/scene edit", name="attic")
    await gm.does("prep", "Map")
    await gm.walks("prep-map")
    await gm.walks("scene-look")
    await gm.walks("scene-look-party")
    await gm.walks("/scene start", name="attic")
    await gm.does("gm")
    await gm.walks("scene-pick", "attic")
