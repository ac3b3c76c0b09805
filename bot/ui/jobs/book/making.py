"""`/log export form:story`. The bot fetches the log and the pictures, and a child sets them."""

from collections import Counter
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from bot.app import whole_log
from bot.app.heavy import child
from bot.app.records import Copy, KeptPicture, Place
from bot.app.scene import Scene
from bot.app.story import kept_pictures
from bot.app.story.places import CanView, is_open_to_all
from bot.ui.jobs import pictures
from bot.ui.jobs.book.layout import Page, chapters
from bot.ui.jobs.book.passages import Passage, Writer
from bot.ui.jobs.transcript import people_of
from bot.ui.kit.text import bold, file_name, small
from bot.ui.kit.widgets import Attachment, Note
from bot.ui.responder import JobContext
from rules.core import roster
from rules.core.play import NOBODY
from rules.core.visibility import may_read_every_channel
from rules.refusal import Refusal

# Discord takes 10 MiB. The words come first, and pictures have what is left.
MOST_BYTES = 9 * 2**20
_AROUND_A_PASSAGE, _AROUND_THE_BOOK = 350, 2**16
# Twice a phone's width.
_PICTURE_SIZE, _QUALITY = 800, 70


class _Book:
    def __init__(self, scene: Scene, places: Mapping[int, Place], most_bytes: int) -> None:
        self._scene, self._places = scene, places
        gms = {user for user in roster.members(scene.table) if scene.table.is_gm(user)}
        self._writer = Writer(people_of(scene), gms)
        self._room, self._is_cut = most_bytes - _AROUND_THE_BOOK, False
        self._passages: list[Passage] = []
        self._pictures: dict[str, bytes] = {}
        # Only a picture that the reader may see is put in.
        self._portraits = {
            kept_pictures.portrait_key(each.portrait) for each in roster.party(scene.table)
        }
        self._shown: Counter[str] = Counter()

    def take_move(self, copy: Copy) -> None:
        for entry in () if self._is_cut else whole_log.as_seen(self._scene, [copy]):
            if passage := self._writer.passage(entry):
                self._is_cut = (needed := passage.size + _AROUND_A_PASSAGE) > self._room
                if not self._is_cut:
                    self._room -= needed
                    self._passages.append(passage)
                    if passage.said:
                        self._portraits.add(kept_pictures.portrait_key(passage.said.portrait))
                        self._shown[passage.said.picture] += 1

    def take_picture(self, picture: KeptPicture) -> None:
        if uses := self._shown[picture.key] + (picture.key in self._portraits):
            with suppress(Refusal):
                data = pictures.scaled(picture.data, _PICTURE_SIZE, _QUALITY)
                if (needed := uses * len(data) * 4 // 3) <= self._room:
                    self._room -= needed
                    self._pictures[picture.key] = data

    def html(self) -> bytes:
        every = chapters(self._passages[::-1], self._places, self._scene.campaign.channel_id)
        return (
            Page(self._writer, self._places, self._pictures)
            .html(self._scene, every, self._is_cut)
            .encode()
        )


def book(
    scene: Scene, places: Mapping[int, Place], most_bytes: int, found: Iterable[Copy | KeptPicture]
) -> bytes:
    """From the log, newest first, and then the pictures."""
    made = _Book(scene, places, most_bytes)
    for each in found:
        if isinstance(each, Copy):
            made.take_move(each)
        else:
            made.take_picture(each)
    return made.html()


async def export(can_view: CanView, to_share: bool, job: JobContext) -> Note:
    pipeline, origin = job.pipeline, job.origin
    scene, places = await pipeline.read(origin, partial(whole_log.to_read, can_view))
    if to_share:
        scene = scene.seen_from(scene.channel, NOBODY)
        places = {at: each for at, each in places.items() if is_open_to_all(scene, each)}

    async def pages() -> AsyncIterator[Sequence[Copy | KeptPicture]]:
        async for moves in whole_log.readable(pipeline, origin, scene, places):
            yield moves
        kept = await pipeline.read(origin, lambda db, _: kept_pictures.in_use(db, scene))
        async for some in kept_pictures.pages(pipeline, origin, scene.campaign_id, kept):
            yield some

    html = await child.run_over(partial(book, scene, places, MOST_BYTES), pages())
    scope = "It has what you can read from here, and your whispers. `shareable` leaves those out."
    if may_read_every_channel(scene.table, scene.user):
        scope = "It has **every whisper and private thread**. `shareable` leaves those out."
    if to_share:
        scope = "It has the campaign's own channel and its open threads, and no whispers."
    text = f"📖 {bold(scene.campaign.name)}, as a book. Open it in a browser.\n{small(scope)}"
    return Note(text, files=[Attachment(f"{file_name(scene.campaign.name)}.html", html)])
