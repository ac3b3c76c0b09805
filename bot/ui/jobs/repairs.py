"""Shows the GM what is damaged, and makes the repair that they choose."""

from functools import partial

from bot.app import repair
from bot.app.journal import Saved
from bot.app.records import Raw
from bot.app.repair import Findings
from bot.ui.kit.menus import GM_TOOLS
from bot.ui.kit.text import bold, clip, escape, fit_lines, small
from bot.ui.kit.widgets import Button, Panel
from bot.ui.responder import JobContext
from rules.text import NAME_LENGTH, counted

_KINDS = {
    "settings": "The settings",
    "fight": "A fight",
    "orders": "Someone's standing orders",
    "ground": "A map's walls and places",
    "board": "Who is where on a map",
}


def _row(found: Findings, raw: Raw) -> str:
    name = found.name_of(raw)
    what = _KINDS.get(raw.kind) or escape(clip(f"{raw.kind.capitalize()} {raw.key}", NAME_LENGTH))
    what = f"{bold(clip(name, NAME_LENGTH))}'s sheet" if name else what
    if (raw.kind, raw.key) in found.earlier:
        return f"- {what}: can go back to before its last change"
    lost = ", and that map with it" * (raw.kind in ("ground", "board"))
    return f"- {what}: has no good version, so can only be dropped{lost}"


def _screen(found: Findings) -> Panel:
    if not found.damaged:
        return Panel(["**Nothing is damaged.** I read every sheet, fight and move.", [GM_TOOLS]])
    is_one, mend = len(found.damaged) == 1, ("mend", found.campaign.id)
    restore = Button(f"Restore the last good version{'s' * (not is_one)}", (*mend, 1), "primary")
    drop = Button("Drop it" if is_one else "Drop them all", (*mend, 0), "danger")
    number = counted(len(found.damaged), "damaged record")
    return Panel(
        [
            f"### {escape(found.campaign.name)} has {number}",
            fit_lines([_row(found, raw) for raw in found.damaged], 3000),
            small(
                "A repair can't be undone, but whoever hosts this bot can still see what was "
                "damaged. They may also have a backup."
            ),
            [restore, drop] if found.earlier else [drop],
        ]
    )


async def offer(job: JobContext) -> Panel:
    return _screen(await repair.examine_for_the_gm(job.pipeline, job.origin))


async def mend(campaign: int, restoring: bool, job: JobContext) -> Saved | Panel:
    found = await repair.examine_for_the_gm(job.pipeline, job.origin, campaign)
    if not found.damaged:
        return _screen(found)
    task = partial(repair.mend, found, restoring, job.pipeline.dice)
    if saved := await job.pipeline.change(job.origin, task):
        if saved.entry.channel_id == job.origin.channel:
            return saved
        job.post(saved)
    return Panel(
        [f"🔧 {bold(found.campaign.name)} is repaired. Now try again what you were doing."]
    )
