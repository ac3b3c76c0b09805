"""Getting data out and deleting it: `/me export`, `/me forget` and `/campaign delete`."""

from bot.app import campaigns
from bot.app.privacy import forgetting, user_export
from bot.store.errors import Unavailable
from bot.ui.jobs.showing import can_show
from bot.ui.kit.text import lines, small
from bot.ui.kit.widgets import Attachment, Button, Note, Panel
from bot.ui.responder import JobContext
from rules.refusal import Refusal
from rules.text import counted

CONFIRM = Panel(
    [
        "### Forget you, in every server?",
        lines(
            [
                "- Your characters, orders, notes, pictures, macros and settings are deleted.",
                "- Your moves and posts leave every log. The rest call you and yours *someone*.",
                "- Each campaign that you were in loses its undo history.",
                "- A campaign that you run stays for its players, with its NPCs and no GM. "
                "If nobody else has played in it, it is deleted.",
            ]
        ),
        "**This can't be undone.** `/me export` gives you a copy first. Messages already posted "
        "stay in Discord, where a moderator can delete them.",
        [Button("Forget me", ("forget-me",), "danger")],
    ]
)


async def export(job: JobContext) -> Note:
    advice = small("Save the file, as this message won't last.")
    file = Attachment(*await user_export.named_file(job.pipeline, job.origin))
    return Note(f"📤 Everything I hold of yours, from every server.\n{advice}", files=[file])


async def forget(job: JobContext) -> Panel:
    try:
        failed = await forgetting.forget(job.pipeline, job.origin, can_show, job.post)
    except Unavailable as error:
        raise Refusal(
            "My database let me down part of the way through. Press Forget me again in a minute."
        ) from error
    if failed:
        raise Refusal(
            f"I could not finish in {counted(failed, 'campaign')}, though you are forgotten "
            "everywhere else. Try again later, and if it goes on, tell whoever hosts this bot."
        )
    return Panel(["👋 You are forgotten. Not even the demons remember you."])


async def delete_campaign(job: JobContext) -> Panel:
    await job.pipeline.purge(await job.pipeline.change(job.origin, campaigns.discard))
    return Panel(["Campaign deleted."])
