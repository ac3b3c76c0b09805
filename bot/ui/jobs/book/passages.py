"""One log entry as a piece of the book."""

import re
from dataclasses import dataclass, field
from html import escape

from bot.app.records import Entry
from bot.ui.jobs.book.markup import plain, rendered
from bot.ui.jobs.transcript import with_marks_drawn
from bot.ui.kit.wording import (
    is_a_plan,
    is_bookkeeping,
    is_small_print,
    lines_of,
    result_of,
    scene_title,
    words,
)
from bot.ui.screens import report
from rules.core.characters.moves import CharacterCreated, CharacterRetired
from rules.core.characters.npcs import NpcsAdded
from rules.core.combat.lineup import Fell, FightEnded
from rules.core.combat.moves import FightStarted
from rules.core.combat.pace import Resolved
from rules.core.combat.standing_orders import Defaulted
from rules.core.model import Event
from rules.core.rolls.moves import RollCalled
from rules.core.story.notes import NoteChanged
from rules.core.story.posts import NARRATOR, Said, post_in
from rules.core.transfer.characters import CharacterImported
from rules.notation.typed import INLINE_ROLL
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
    # Whether that heads its fold, rather than the first.
    is_fight: bool = False
    # The names of those who join the story.
    arrivals: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return sum(len(each.encode()) for each in (self.title, self.prose, self.gist, *self.folded))


def _is_told(event: Event) -> bool:
    leads_up = is_a_plan(event) or isinstance(event, RollCalled | Defaulted)
    return not (leads_up or is_bookkeeping(event) or isinstance(event, Said | NoteChanged))


class Writer:
    def __init__(self, people: dict[int, str], gms: set[int]) -> None:
        self._people, self._gms = people, gms

    def line(self, markdown: str) -> str:
        text = with_marks_drawn(markdown.removeprefix("### "), self._people)
        return rendered(text, is_inline=True)

    def listeners(self, said: Said) -> str:
        names = (self._people.get(user, "someone").removesuffix("'s player") for user in said.to)
        return self.line(listed(names))

    def _take_post(self, passage: Passage, said: Said) -> None:
        text = INLINE_ROLL.sub(
            lambda roll: "🎲" if said.was_rolled(roll[1]) else roll[0], said.text
        )
        narrates = said.name == NARRATOR or said.writer in self._gms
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
        elif isinstance(event, CharacterCreated | CharacterImported):
            passage.arrivals += (event.name,)
        elif isinstance(event, NpcsAdded):
            passage.arrivals += event.names
        elif isinstance(event, CharacterRetired):
            passage.prose += f'<p class="stage">{escape(event.name)} leaves the story.</p>'
        else:
            return False
        return True

    def _folded(self, events: list[Event]) -> list[str]:
        if len(events) > _FEW_EVENTS:
            return [self.line(row) for rows in report.report(events) for row in rows.split("\n")]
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
        rest = [each for each in events if not self._take_event(passage, each) and _is_told(each)]
        passage.folded = self._folded(rest)
        fight = [each for each in rest if isinstance(each, FightStarted | Resolved | FightEnded)]
        fallen = [each for each in rest if fight and isinstance(each, Fell)]
        if told := report.report([*fight[:1], *fallen] or rest):
            passage.gist, passage.is_fight = self.line(told[0].partition("\n")[0]), bool(fight)
        return passage if passage.size or passage.said or passage.arrivals else None
