"""`/freeform import`. The file is read in a child process."""

from functools import partial

import discord

from bot.app.heavy import child
from bot.app.journal import Saved
from bot.app.scene import load_scene
from bot.app.transfer.attachments import RULES_BYTES, decoded, require_size
from bot.ui.interactions.responses import downloaded_within
from bot.ui.responder import JobContext
from rules.core.play import only_the_gm
from rules.freeform.writing.files import Ruleset, read_ruleset
from rules.freeform.writing.moves import MAY_WRITE, ImportRules


def checked(data: bytes) -> Ruleset:
    require_size(len(data), RULES_BYTES)
    return read_ruleset(decoded(data))


async def import_rules(file: discord.Attachment, replaces: bool, job: JobContext) -> Saved:
    scene = await job.pipeline.read(job.origin, load_scene)
    if not scene.manages:
        raise only_the_gm(scene.table, MAY_WRITE)
    ruleset = await child.run(partial(checked, await downloaded_within(file, RULES_BYTES)))
    return await job.pipeline.play(job.origin, ImportRules(ruleset=ruleset, replaces=replaces))
