"""The rights walk's steps for maps."""

from tests.support.maps import TWO_ROOMS
from tests.support.rights import ANNS, NPC


async def the_gms(walk):
    gm = walk.gm
    await gm.does("/map show")
    await gm.walks("map-new")
    await gm.walks("map-layout", "")
    await gm.does("/map close")
    await gm.walks("map-plan-form")
    await gm.walks("map-plan", plan="@..\n..!")
    await gm.does("/map close")
    await gm.at(walk.backstage).does("/map new", layout="gym")
    await gm.does("map-new")
    await gm.walks("bring-map", "")
    await gm.walks("/map new", plan=TWO_ROOMS.strip().replace("\n", "/"))
    await gm.walks("/map place", character=NPC, square="G2")
    # Where the party can't see.
    walk.keep("G2", gm)
    await gm.walks("/map door", square="E3", state="locked")
    await gm.walks("/map wall", start="H2", end="H3")
    await gm.walks("/map cover", square="D4")
    await gm.walks("/map reveal", start="F4", end="G4")
    await gm.walks("map-form", "Place")
    await gm.walks("map-place", who=NPC, square="F2")
    await gm.walks("map-tools")
    for form, boxes in (
        ("Door", {"square": "E3", "state": "shut"}),
        ("Wall", {"square": "I2"}),
        ("Cover", {"square": "D2", "level": "high"}),
        ("Reveal", {"square": "H4", "to": "H4"}),
    ):
        await gm.does("map-form", form)
        await gm.walks(f"map-{form.lower()}", **boxes)
    await gm.walks("map-who", "Gloop 2")


async def a_players(walk):
    ann = walk.ann
    await ann.walks("/map show")
    await ann.walks("/map measure", start="B2", end="D3")
    await ann.walks("map")
    await ann.walks("map-look")
    await ann.walks("map-measure-form")
    await ann.walks("map-measure", start="B2", end="C4")
    await ann.walks("map-move", "To Teacher")
    await ann.walks("map-go-form")
    await ann.walks("map-go", where="C4")


async def in_a_fight(walk):
    gm, ann = walk.gm, walk.ann
    await gm.does("/combat start", who=f"{ANNS}, {NPC}")
    await ann.does("act")
    await ann.walks("act-goal-form")
    await ann.walks("act-goal", where="C3")
    await gm.does("/map show")
    await gm.does("map-tools")
    await gm.walks("map-fog")
    await gm.walks("map-close")
    await gm.does("/undo")
    await gm.walks("/map close")
