"""The rights walk's steps for the rules of a game of one's own."""


async def freeform(walk):
    gm, ann = walk.gm, walk.ann
    await gm.walks("/freeform field", name="Luck", start="2")
    await ann.walks("/freeform rules")
    await ann.walks("ff-rules", "Rolls")
    await gm.does("/freeform rules")
    await gm.walks("ff-form", "Add a field")
    await gm.walks("ff-field", name="Grit", start="1")
    await gm.walks("ff-remove", "Grit")
    for tab, add, handler, boxes in (
        ("Rolls", "Add a roll", "ff-roll", {"name": "Chance", "roll": "1d6 + Luck"}),
        ("Heroes", "Add a ready", "ff-hero", {"name": "Gambler", "stats": "Luck: 4"}),
        ("Fights", "Add an action", "ff-action", {"name": "Shove", "roll": "Might"}),
    ):
        await gm.does("ff-rules", tab)
        await gm.does("ff-form", add)
        await gm.walks(handler, **boxes)
    await gm.walks("ff-fight-form")
    await gm.walks("ff-fight", initiative="Luck")
    await ann.does("/character sheet")
    await ann.walks("ff-roll-it")

    (file,) = (await gm.does("/freeform export")).files
    # Only now, as the neighbours replay what is walked.
    walk.keep("Bog Baron", gm)
    await gm.does(
        "/freeform import", file=file._replace(data=file.data + b'[foes."Bog Baron"]'), replace=True
    )
    await ann.walks("/freeform export")
    await ann.walks("ff-export")
    await gm.walks("/freeform import", file=file, replace=True)
    await gm.walks("/freeform preset", preset="pool", replace=True)
    await gm.does("/freeform rules")
    await gm.walks("ff-presets")
    await gm.walks("ff-replace", "2d6")
    await gm.walks("ff-preset", "Replace")
