"""A stretch of the story in pages, for the catch-up and `/recap`."""

import re
from typing import NamedTuple

from bot.app.records import Campaign, Entry
from bot.app.scene import Scene
from bot.app.story.catching_up import Stretch
from bot.ui.kit import prose
from bot.ui.kit.menus import MY_TURN, NOTES, SEARCH
from bot.ui.kit.text import SPEECH, bold, clip, dotted, length, lines, pages, small
from bot.ui.kit.widgets import PANEL_LENGTH, Button, Panel
from bot.ui.screens import report
from bot.ui.words.story import speech
from rules.core.story import notes
from rules.core.story.posts import Said, post_in
from rules.core.visibility import may_read_whisper

# A long entry is turned over in parts of this size.
_PART, _LINE_LENGTH = 900, 600
_SUMMARY_LENGTH = 1600


class Page(NamedTuple):
    text: str
    # The entries that it tells whole, as in `Panel.tells`.
    tells: tuple[int, int]
    onward: list[Button]


def jump(campaign: Campaign, channel: int, message: int | None) -> str:
    link = f"https://discord.com/channels/{campaign.guild_id}/{channel}/{message}"
    return f"[jump]({link})" if message else ""


def post_head(said: Said, entry: Entry, *more: str) -> str:
    who = (
        f"🤫 {bold(said.name)} to {speech.to_whom(said)}"
        if said.to
        else f"{SPEECH} {bold(said.name)}"
    )
    return dotted([who, f"<t:{entry.at}:R>", "with a picture" * bool(said.picture), *more])


def _told(scene: Scene, entry: Entry, link: str = "") -> str:
    said, events = post_in(entry.events, entry.private_events), entry.events
    if said and said.to:
        if not may_read_whisper(scene.table, scene.user, said.between):
            return ""
        events = entry.private_events
    rows = [clip(row, _LINE_LENGTH) for row in report.story(events)]
    if said and not said.is_deleted:
        rows.insert(0, lines([post_head(said, entry, link), prose.block_quote(speech.body(said))]))
    return "\n".join(rows)


def tells(scene: Scene, entry: Entry) -> bool:
    said = post_in(entry.events)
    return bool(said and not said.is_deleted) or bool(_told(scene, entry))


def _spaced(parts: list[str]) -> str:
    """With a blank line after each quotation."""
    return re.sub(r"(?m)^(>.*)\n(?=[^>])", r"\1\n\n", lines(parts))


def page(found: Stretch, room: int, first_part: int = 0) -> Page:
    """Posts are whole, unless one is longer than a page."""
    scene, taken = found.scene, list[str]()

    def stopping_at(after: int, part: int) -> Page:
        onward = [
            Button("Read on", ("recap", after, part), "primary"),
            Button("Skip to now", ("caught-up", found.newest)),
        ]
        return Page(_spaced(taken), (found.after, after), onward)

    for entry in found.entries:
        link = jump(scene.campaign, scene.channel, found.messages.get(entry.id))
        skipped = first_part if entry.id == found.after + 1 else 0
        parts = pages(_told(scene, entry, link), _PART)[skipped:]
        if taken and length(_spaced([*taken, *parts])) > room:
            return stopping_at(entry.id - 1, 0)
        for number, part in enumerate(parts, start=skipped):
            if length(_spaced([*taken, part])) > room:
                return stopping_at(entry.id - 1, number)
            taken.append(part)
    if found.through < found.newest:
        return stopping_at(found.through, 0)
    return Page(_spaced(taken), (found.after, found.through), [])


def _panel(head: str, extra: list[Button], found: Stretch, first_part: int = 0) -> Panel:
    shown = page(found, PANEL_LENGTH - length(head) - 100, first_part)
    home = Button(MY_TURN.label, MY_TURN.route, "secondary" if shown.onward else "primary")
    nothing = "Nothing more here." if shown.onward else "Nothing happened here in that time."
    return Panel(
        [
            head,
            shown.text or small(nothing),
            small("You are up to date.") * bool(shown.text and not shown.onward),
            [*shown.onward, home],
            [*extra, SEARCH, NOTES],
        ],
        shown.tells,
    )


def later_page(first_part: int, found: Stretch) -> Panel:
    return _panel("### The story goes on", [], found, first_part)


def recap(found: Stretch) -> Panel:
    scene, head, extra = found.scene, "### Recap", []
    if summary := notes.story_so_far(scene.table):
        text = prose.block_quote(prose.as_text(summary.text))
        head = lines(["### The story so far", clip(text, _SUMMARY_LENGTH), head])
        extra += [Button("All the story so far", ("note", summary.id))] * (
            length(text) > _SUMMARY_LENGTH
        )
    extra += [Button("From the start", ("recap", 0, 0))] * bool(found.after)
    extra += [Button("Write the story so far…", ("summary-form",))] * scene.is_gm
    return _panel(head, extra, found)
