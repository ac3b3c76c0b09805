"""The rights walk's steps for an adventure's file."""

from dataclasses import replace


async def in_and_out(walk):
    gm = walk.gm
    (file,) = (await gm.does("/scene export", adventure="game's")).files
    file = file._replace(data=b'title = "Ours"\n[scenes.one]\ntitle = "One"')
    await gm.walks_once("/scene import", file=file)
    asked = await gm.does("/scene import", file=file)
    await walk.step(gm, "scene-import", replace(gm.attempt("scene-import"), message=asked.message))
    # Only now, as the neighbours replay what is walked.
    walk.keep("Sunken Annex", gm)
    secret = b'title = "Ours"\n[scenes.two]\ntitle = "The Sunken Annex"'
    await gm.does("/scene import", file=file._replace(data=secret))
    await gm.does("/scene list")
    await gm.walks("scene-export")
    await gm.walks("/scene export")
    del walk.secrets["Sunken Annex"]
