"""What a person leaves in other people's records, and how it is rubbed out of their JSON."""

import json
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from rules.core.marks import Mark, mapped, marked
from rules.core.model import Logged, StoredEvent
from rules.core.play import FORGOTTEN
from rules.text import one_line

SOMEONE, UNSAID = "Someone", "…"
_USERS = (Mark.USER, Mark.OWNER, Mark.UNKNOWN)
_NAMING = (Mark.NAME, Mark.MIXED_TEXT, Mark.UNKNOWN)
_TYPED = (Mark.USER_TEXT, Mark.MIXED_TEXT, Mark.UNKNOWN)
_SHORTEST_WORDS = 4


def without_id(value: Any, hint: Any, user: int) -> Any:
    def change(mark: Mark, leaf: Any) -> Any:
        if isinstance(leaf, str) and mark in _TYPED:
            return re.sub(f"<@!?{user}>", SOMEONE, leaf)
        return FORGOTTEN if leaf == user and mark in _USERS else leaf

    return mapped(value, hint, change)


def without_name(value: Any, hint: Any, name: str) -> Any:
    """For live state, where the same word in other text may be one that the rules look up."""
    return mapped(value, hint, lambda mark, v: SOMEONE if v == name and mark is Mark.NAME else v)


@dataclass
class Traces:
    user: int
    # Of their characters, past and present.
    names: set[str]
    # Of everyone else's.
    others: set[str]
    typed: set[str] = field(default_factory=set)

    def _replaced(
        self, value: Any, hint: Any, words: str, by: str, marks: Collection[Mark], flags: str = ""
    ) -> Any:
        """Whole words only, and never another's name or a part of it: Demon 1 outlives Demon."""
        kept = (name for name in self.others if words.lower() in name.lower())
        either = [*map(re.escape, sorted(kept, key=len, reverse=True)), f"({re.escape(words)})"]
        pattern = re.compile(rf"(?<!\w)(?{flags}:{'|'.join(either)})(?!\w)")

        def change(mark: Mark, leaf: Any) -> Any:
            if mark not in marks or not isinstance(leaf, str):
                return leaf
            return pattern.sub(lambda found: by if found[1] else found[0], leaf)

        return mapped(value, hint, change)

    def are_in(self, text: str) -> bool:
        """For JSON that can't be read: their id or one of their names, as a whole word."""
        names = self.names - {SOMEONE}
        words = {str(self.user), *names, *(json.dumps(name)[1:-1] for name in names)}
        return bool(re.search(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)", text))

    def note_input(self, move: str, given: dict[str, Any]) -> None:
        found = marked(given, Logged.hint_for(move))
        own = (one_line(each) for mark, each in found if mark in _TYPED and isinstance(each, str))
        self.typed.update(text for text in own if len(text) >= _SHORTEST_WORDS)

    def off_input(self, move: str, given: dict[str, Any]) -> dict[str, Any]:
        hint = Logged.hint_for(move)
        for name in self.names:
            given = self._replaced(given, hint, name, SOMEONE, _NAMING, flags="i")
        return dict(without_id(given, hint, self.user))

    def off_dice(self, dice: list[list[int]]) -> list[list[int]]:
        """A die's third number is the user whom it was rolled for."""
        return [[*die[:2], FORGOTTEN] if die[2:] == [self.user] else die for die in dice]

    def off_event(
        self, event: dict[str, Any], is_sound: Callable[[dict[str, Any]], bool]
    ) -> dict[str, Any]:
        """A word is left in only if the event can be shown with it, and can't without."""
        found = [each for mark, each in marked(event, StoredEvent) if mark is not Mark.GAME_TEXT]
        texts = "\n".join(each for each in found if isinstance(each, str))
        is_named = self.user in found or str(self.user) in texts
        cleaned = without_id(event, StoredEvent, self.user) if is_named else event
        changes = [(name, SOMEONE, _NAMING) for name in self.names if name in texts]
        if changes or cleaned != event:
            changes += [(words, UNSAID, _TYPED) for words in self.typed if words in texts]
        for words, by, marks in sorted(changes, key=lambda each: (-len(each[0]), each[1])):
            tried = self._replaced(cleaned, StoredEvent, words, by, marks)
            if is_sound(tried) or not is_sound(cleaned):
                cleaned = tried
        return cleaned
