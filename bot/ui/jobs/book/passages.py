"""One log entry as a piece of the book."""

import re
from dataclasses import dataclass, field
from html import escape

from bot.app.records import Entry
from bot.ui.jobs.book.markup import plain, rendered
from bot.ui.jobs.transcript import with_marks_drawn
from bot.ui.kit.prose import with_rolls_marked
from bot.ui.kit.wording import (
    is_bookkeeping,
    is_small_print,
    lines_of,
    result_of,
    scene_title,
    words,
)
from bot.ui.screens import results
from rules.core.characters.moves import CharacterCreated, CharacterRetired
from rules.core.combat.lineup import FightEnded
from rules.core.combat.moves import FightStarted
from rules.core.model import Event
from rules.core.story.notes import NoteChanged
from rules.core.story.posts import NARRATOR, Said, post_in
from rules.text import listed

_HEADING = re.compile(r"#{1,2} +(.{1,100})(?:\n+|\Z)")
# So few are shown with their dice.
_FEW_EVENTS = 3


@dataclass
class Passage:
    channel: int
    at: int
    # HTML. With a title, it opens a scene.
    title: str = ""
    prose: str = ""
    said: Said | None = None
    # What is folded away: a line of HTML for each roll or action, and what they come to.
    folded: list[str] = field(default_factory=list)
    gist: str = ""
    starts_fight: bool = False

    @property
    def size(self) -> int:
        return sum(len(each.encode()) for each in (self.title, self.prose, self.gist, *self.folded))


class Writer:
    def __init__(self, people: dict[int, str], gms: set[int]) -> None:
        self._people, self._gms = people, gms

    def line(self, markdown: str) -> str:
        return rendered(with_marks_drawn(markdown, self._people), is_inline=True)

    def listeners(self, said: Said) -> str:
        return self.line(listed(f"<@{user}>" for user in said.to))

    def _take_post(self, passage: Passage, said: Said) -> None:
        text, narrates = with_rolls_marked(said), said.name == NARRATOR or said.writer in self._gms
        if narrates and not (said.to or said.title) and (heading := _HEADING.match(text)):
            passage.title = self.line(heading[1]) if said.formatted else escape(heading[1])
            text = text[heading.end() :]
        passage.prose = (
            rendered(with_marks_drawn(text, self._people)) if said.formatted else plain(text)
        )
        passage.said = said.model_copy(update={"text": ""})

    def _take_event(self, passage: Passage, event: Event) -> bool:
        """Whether it is told in the open."""
        if title := scene_title(event):
            passage.title = escape(title)
            passage.prose += "".join(f"<p>{self.line(row)}</p>" for row in result_of(event)[1:])
        elif isinstance(event, CharacterCreated | CharacterRetired):
            does = "joins" if isinstance(event, CharacterCreated) else "leaves"
            passage.prose += f'<p class="stage">{escape(event.name)} {does} the story.</p>'
        elif isinstance(event, FightStarted):
            passage.starts_fight = True
            return False
        return isinstance(event, Said | NoteChanged) or bool(title) or is_bookkeeping(event)

    def _folded(self, events: list[Event]) -> list[str]:
        if len(events) > _FEW_EVENTS:
            return [self.line(row) for rows in results.report(events) for row in rows.split("\n")]
        return [
            f"<small>{self.line(each.text)}</small>"
            if is_small_print(each)
            else self.line(each.text)
            for each in lines_of([words(event) for event in events])
        ]

    def passage(self, entry: Entry) -> Passage | None:
        """Of what is private, only a whisper is part of the story."""
        said, passage = (
            post_in(entry.events, entry.private_events),
            Passage(entry.channel_id, entry.at),
        )
        if entry.undone:
            return None
        if said and not said.is_deleted:
            self._take_post(passage, said)
        events = entry.private_events if said and said.to else entry.events
        rest = [each for each in events if not self._take_event(passage, each)]
        passage.folded = self._folded([e for e in rest if not isinstance(e, CharacterRetired)])
        ending = [each for each in rest if isinstance(each, FightEnded)]
        if told := results.report(ending or rest):
            passage.gist = self.line(told[0].partition("\n")[0])
        return passage if passage.size or passage.said else None
