"""The whole log, as a Markdown file or as everyone's luck."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.app import whole_log
from bot.app.heavy import child
from bot.app.records import Copy, Entry, Place
from bot.app.scene import Scene
from bot.app.story.places import CanView
from bot.ui.kit.text import escape
from bot.ui.kit.widgets import Attachment, Note, Panel
from bot.ui.kit.wording import every_die, is_small_print, lines_of, markdown
from bot.ui.responder import JobContext
from bot.ui.screens.results import luck_panel
from rules.core.members import CoGm
from rules.core.model import Event
from rules.core.play import NOBODY
from rules.core.transfer.limits import LATEST_TIME
from rules.core.visibility import may_read_every_channel

# As attached, and before zipping.
MOST_BYTES, _MOST_TEXT = 8 * 2**20, 32 * 2**20
_CUT = "Older moves are left out, to fit Discord's limit on a file.\n\n"
# What Discord would have drawn. Users' own angle brackets are escaped.
_MARK = re.compile(r"(?<!\\)<(@|#|t:)(\d+)(?::[a-zA-Z])?>")


def moment(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC"


def people_of(scene: Scene) -> dict[int, str]:
    """The bot keeps no user's name, so each goes by their character."""
    everyone = sorted(scene.table.all(scene.table.game.sheets.character), key=lambda c: c.active)
    players = {each.owner: f"{escape(each.name)}'s player" for each in everyone if each.owner}
    co_gms = {each.id: "a co-GM" for each in scene.table.all(CoGm)}
    return co_gms | players | {scene.table.gm: "the GM", NOBODY: "Heropool"}


def with_marks_drawn(markdown: str, people: dict[int, str]) -> str:
    def drawn(mark: re.Match[str]) -> str:
        if mark[1] == "@":
            return people.get(int(mark[2]), "someone")
        if mark[1] == "#":
            return "another channel"
        return moment(int(mark[2])) if int(mark[2]) <= LATEST_TIME else mark[0]

    return _MARK.sub(drawn, markdown)


def _markdown(events: tuple[Event, ...], people: dict[int, str], indent: str = "") -> str:
    # Small print is Discord's own, and no part of a Markdown file.
    rows = (
        line.text if is_small_print(line) else shown
        for line in lines_of([every_die(event) for event in events])
        if (shown := markdown(line))
    )
    return "".join(f"{indent}{with_marks_drawn(row, people)}  \n" for row in rows)


def _passage(entry: Entry, people: dict[int, str]) -> str:
    public, private = _markdown(entry.events, people), _markdown(entry.private_events, people, "> ")
    if not (public or private):
        return ""
    head = (
        f"*{moment(entry.at)}, {people.get(entry.user_id, 'someone')}{', undone' * entry.undone}*"
    )
    return f"{head}  \n{public}{private and f'> *In secret:*  {chr(10)}{private}'}\n"


def _file(title: str, passages: list[tuple[str, bytes]], here: str) -> Attachment:
    """Zipped if it must be, and if that is not enough, without its older half."""
    rows, channel = [title.encode()], here
    for place, passage in reversed(passages):
        if place != channel:
            rows.append(f"## In {(channel := place)}\n\n".encode())
        rows.append(passage)
    if len(text := b"".join(rows)) <= MOST_BYTES:
        return Attachment("transcript.md", text)
    with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("transcript.md", text)
    if packed.tell() <= MOST_BYTES:
        return Attachment("transcript.zip", packed.getvalue())
    return _file(title.removesuffix(_CUT) + _CUT, passages[: len(passages) // 2], here)


def _place_name(places: dict[int, Place], channel: int) -> str:
    name = places[channel].name if channel in places else ""
    return escape(name) or f"channel {channel}"


def transcript(scene: Scene, places: dict[int, Place], newest_first: Iterable[Copy]) -> Attachment:
    people, game = people_of(scene), scene.table.game
    title = f"# {escape(scene.campaign.name)}\n\n{game.title}, by {game.author}.\n\n"
    passages, room = [], _MOST_TEXT
    for entry in whole_log.as_seen(scene, newest_first):
        # With an emoji in it, a string takes four bytes for each character.
        if passage := _passage(entry, people).encode():
            if (room := room - len(passage)) < 0:
                title += _CUT
                break
            passages.append((_place_name(places, entry.channel_id), passage))
    return _file(title, passages, _place_name(places, scene.channel))


async def export(can_view: CanView, job: JobContext) -> Note:
    scene, places = await job.pipeline.read(job.origin, partial(whole_log.to_read, can_view))
    pages = whole_log.readable(job.pipeline, job.origin, scene, [scene.channel])
    scope = "This channel's public moves, with any whispers that are yours."
    if may_read_every_channel(scene.table, scene.user):
        scope = "Every channel, **with secret rolls and hidden NPCs**. Don't pass this copy on."
    file = await child.run_over(partial(transcript, scene, places), pages)
    return Note(f"📜 {scope}", files=[file])


async def luck(job: JobContext) -> Panel:
    return luck_panel(await whole_log.luck(job.pipeline, job.origin))
