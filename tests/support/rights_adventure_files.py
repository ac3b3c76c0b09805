"""The rights walk's steps for an adventure's file."""

from dataclasses import replace

from tests.support.rights_sending import Press


async def in_and_out(walk):
    gm = walk.gm
    (file,) = (await gm.does("/scene export", adventure="game's")).files
    file = file._replace(data=b'title = "Ours"\n[scenes.one]\ntitle = "The Sunken Annex"')
    walk.keep("Sunken Annex", gm)
    await gm.walks_once("/scene import", file=file)
    asked = await gm.does("/scene import", file=file)
    await walk.step(gm, "scene-import", replace(gm.attempt("scene-import"), message=asked.message))
    await walk.step(gm, "scene-export", Press(f"hp:{walk.home}:scene-export"))
    await gm.walks("/scene export")
    del walk.secrets["Sunken Annex"]
