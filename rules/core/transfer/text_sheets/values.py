"""Writing what is claimed onto a sheet. A value is set, and never added to what was there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic

from rules.core.character import Character, SheetT
from rules.core.characters import fields
from rules.core.characters.moves import NAME_FIELD
from rules.core.play import Play
from rules.core.transfer.limits import MOST_ENTRIES
from rules.core.transfer.text_sheets.claims import Claim, Place
from rules.core.transfer.text_sheets.labels import ANY_GEAR, NOTES, Labels
from rules.names import fold, valid_name
from rules.refusal import Refusal
from rules.text import plain, quoted

# As a spreadsheet or a form shows a whole number. `1.250` could be either of two, and is not read.
_DRESSED = re.compile(
    r"['(\[]?(\$?[+-]?(?:\d{1,3}(?:[, ]\d{3})+|\d+))(?:[.,]00?)?[)\]]?(?: pips?)?\.?"
)
_SIGNED = re.compile(r"\$?([+-])\$?(\d{1,9})")
_OUT_OF = re.compile(r"(\d+) ?(?:/|of|out of) ?(\d+)", re.IGNORECASE)
_WITH_ASIDE = re.compile(r"(\S+(?: ?/ ?\d+)?) ?(?:\((.+)\)|\[(.+)\]|(?:- |#|//|[,;|] )(.+))")
_ENTRY = re.compile(r"(?:\([^()]*\)|[^,;])+")
_BRACKETED = re.compile(r"(.+?) ?\((.+)\)")
_COUNTED = re.compile(r"(?P<before>\d{1,2}) ?[x×]? (.+)|(.+?) \(?[x×] ?(?P<after>\d{1,2})\)?", re.I)


def _entries(value: str) -> list[str]:
    """With no sign before a name, which would add it to the list or take it away."""
    parts = (each.strip() for each in _ENTRY.findall(value) if fold(each))
    unsigned = (re.sub(r"^[-+–−•* ]+(?=[^\d ])", "", each) for each in parts)
    return [re.sub(r" ?[:=] ?(?=[+-]?\d)", " ", each) for each in unsigned if fold(each) != "none"]


def _readings(entry: str) -> Iterator[list[str]]:
    yield [entry]
    if len(parts := re.split(r" (?:and|&|\+) ", entry.removeprefix("and "))) > 1 or parts != [
        entry
    ]:
        yield parts
    if counted := _COUNTED.fullmatch(entry):
        name, count = counted[2] or counted[3], int(counted["before"] or counted["after"])
        yield from ([[f"{name} x{count}"], [name] * count] if count else [])


@dataclass
class Writing(Generic[SheetT]):
    play: Play[SheetT]
    character: Character[SheetT]
    labels: Labels
    remarks: list[tuple[Place, str]] = field(default_factory=list)
    # By their keys. Only a list or the notes can have more than one claim.
    given: dict[str, list[Claim]] = field(default_factory=dict)
    written: set[str] = field(default_factory=set)
    # Gear that the game has no rules for.
    oddments: list[tuple[Place, str, str]] = field(default_factory=list)

    def refusal(self, key: str, value: str, *, keep: bool = True) -> str:
        """Writes it, or gives the reason why not."""
        before = self.character.sheet.model_copy(deep=True)
        try:
            self._write(key, value)
        except Refusal as refusal:
            self.character.sheet = before
            return str(refusal)
        if keep:
            self.written.add(key)
        else:
            self.character.sheet = before
        return ""

    def _write(self, key: str, value: str) -> None:
        if key == NAME_FIELD:
            self.character.name = valid_name(value)
            return
        signed = None if self.labels.is_text(key) else _SIGNED.fullmatch(plain(value))
        fields.edit(
            self.play, self.character, key, signed[2] if signed and signed[1] == "+" else value
        )
        if signed and signed[1] == "-":
            now = self.labels.fields[key].read(self.character.sheet)
            if now != str(-int(signed[2])):
                raise Refusal("It can't be below 0.")

    def _give(self, claim: Claim) -> None:
        earlier = self.given.setdefault(claim.key, [])
        if claim.value in (each.value for each in earlier):
            return
        if earlier and not self.labels.holds_several(claim.key):
            title = self.labels.title(claim.key)
            self.remarks.append(
                (claim.place, f"Left out {title}, which {earlier[0].place} gave already.")
            )
        else:
            earlier.append(claim)

    def _beside(self, place: Place, words: str, what: str) -> None:
        self.remarks.append((place, f"Left out {quoted(words)}, which is beside {what}."))

    def take(self, claim: Claim) -> None:
        place, key, value = claim.place, claim.key, claim.value
        if not key:
            self.remarks.append((place, value))
            return
        title, is_number = self.labels.title(key), self.labels.is_number(key)
        if is_number and (aside := _WITH_ASIDE.fullmatch(plain(value))):
            value, words = aside[1], next(filter(None, aside.groups()[1:]))
            self._beside(place, words, title)
        is_words = self.labels.is_text(key) or self.labels.is_list(key)
        if not is_words and (out_of := _OUT_OF.fullmatch(plain(value))):
            if most := self.labels.most_of(key):
                self._give(Claim(place, most, out_of[2]))
            is_most = key in self.play.table.game.sheets.files.maximums
            whole, value = value, out_of[2 if is_most else 1]
            if not most and int(out_of[1][:9]) != int(out_of[2][:9]):
                self.remarks.append((place, f"Took {title} {quoted(whole)} as {value[:20]}."))
        self._give(Claim(place, key, value))

    def _fit(self, key: str, kept: Sequence[str], entry: str) -> tuple[list[str], str]:
        """The entry as the field takes it beside those kept, or else why it doesn't."""
        reasons = []
        for reading in _readings(entry):
            if not (reason := self.refusal(key, ", ".join([*kept, *reading]), keep=False)):
                return reading, ""
            reasons.append(reason)
        return [], reasons[0]

    def _entries_of(self, key: str) -> list[tuple[Place, str]]:
        every = [(c.place, each) for c in self.given.get(key, ()) for each in _entries(c.value)]
        if len(every) > MOST_ENTRIES:
            title = self.labels.title(key)
            raise Refusal(f"{title} lists over {MOST_ENTRIES} things. Leave some out.")
        return every

    def _share_out_gear(self) -> None:
        keys = self.labels.gear
        for place, entry in self._entries_of(ANY_GEAR):
            fits = {key: self._fit(key, [], entry) for key in keys} if keys[1:] else {}
            taking = [key for key, (reading, _) in fits.items() if reading]
            if fits and not taking:
                self.oddments.append((place, entry, fits[keys[0]][1]))
                continue
            key = (taking or keys)[0]
            if self.labels.is_list(key):
                self.given.setdefault(key, []).append(Claim(place, key, entry))
            else:
                self._give(Claim(place, key, entry))
            if taking[1:]:
                self.remarks.append((place, f"Put {quoted(entry)} under {self.labels.title(key)}."))

    def _whole(self, key: str) -> str:
        if self.labels.is_list(key):
            return ", ".join(entry for _, entry in self._entries_of(key)) or "none"
        return "; ".join(each.value for each in self.given[key])

    def _write_entry_by_entry(self, key: str) -> None:
        kept: list[str] = []
        for place, entry in self._entries_of(key):
            reading, reason = self._fit(key, kept, entry)
            if reason and (aside := _BRACKETED.fullmatch(entry)):
                reading, _ = self._fit(key, kept, aside[1])
                if reading:
                    reason = ""
                    self._beside(place, aside[2], quoted(aside[1]))
            kept += reading
            if reason and key in self.labels.gear:
                self.oddments.append((place, entry, reason))
            elif reason:
                self.remarks.append((place, f"Left out {quoted(entry)}. {reason}"))
        if kept:
            self.refusal(key, ", ".join(kept))

    def _make_room(self, key: str, value: str) -> bool:
        """`Life: 7` alone, where the most starts lower."""
        most, before = self.labels.most_of(key), self.character.sheet.model_copy(deep=True)
        if not most or most in self.given:
            return False
        if self.refusal(most, value) or self.refusal(key, value):
            self.character.sheet = before
            return False
        self.remarks.append((self.given[key][0].place, f"Took {value} as {most} too."))
        return True

    def _write_again(self, key: str) -> None:
        value = self._whole(key)
        if key != NAME_FIELD and (dressed := _DRESSED.fullmatch(plain(value))):
            value = re.sub("[, ]", "", dressed[1])
        if not (reason := self.refusal(key, value)) or self._make_room(key, value):
            return
        barred = key != NAME_FIELD and self.labels.fields[key].gm_only and not self.play.by_gm
        if self.labels.is_list(key) and not barred and self._entries_of(key):
            self._write_entry_by_entry(key)
        else:
            place = self.given[key][0].place
            self.remarks.append((place, f"Left out {self.labels.title(key)}. {reason}"))

    def _note_oddments(self) -> None:
        notes = self.labels.fields.get(NOTES)
        for place, entry, reason in self.oddments:
            so_far = notes.read(self.character.sheet) if notes else ""
            noted = notes and not self.refusal(NOTES, f"{so_far}, {entry}" if so_far else entry)
            done = f"Put {quoted(entry)} in {NOTES}" if noted else f"Left out {quoted(entry)}"
            self.remarks.append((place, f"{done}. {reason}"))

    def write(self) -> None:
        self._share_out_gear()
        # In the sheet's order, so that the lines' doesn't matter. A field may rest on a later one.
        keys = [each.value for each in self.labels.named if each.value in self.given]
        for key in [key for key in keys if self.refusal(key, self._whole(key))]:
            self._write_again(key)
        self._note_oddments()
