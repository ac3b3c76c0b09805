"""What a sheet's fields come to under the campaign's rules."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from rules.freeform.definition import Definition, FieldRule, by_name
from rules.freeform.sheet import LARGEST, Sheet, key_in
from rules.freeform.starts import number_in
from rules.freeform.terms import Filled, Term, filled_in, worked_out
from rules.names import did_you_mean, fold, matches, words_of
from rules.refusal import Refusal
from rules.text import listed, quoted

_MAXIMUM = ("max", "most", "maximum")
_THEIR = re.compile(r"(?:their|target(?:['’]s)?) (.+)", re.IGNORECASE)


class Track(NamedTuple):
    used: int
    most: int
    fills: bool
    # False where its formula fails for this sheet. It then has no end.
    is_known: bool = True

    @property
    def now(self) -> int:
        return self.used if self.fills else self.most - self.used

    @property
    def is_used_up(self) -> bool:
        return self.used >= self.most

    @property
    def is_half_used(self) -> bool:
        return 2 * self.used >= self.most

    def __str__(self) -> str:
        return f"{self.now}/{self.most}" if self.is_known else "?"


class _Failed(NamedTuple):
    why: str


def are_dice(text: str) -> bool:
    with suppress(Refusal):
        return isinstance(worked_out(text), str)
    return False


@lru_cache(maxsize=256)
def _results_for(fields: tuple[object, ...], sheet: str) -> dict[str, int | str | _Failed]:
    """Filled in as they are asked for. One move of a fight looks at each sheet many times."""
    return {}


class Values:
    """It remembers what it has worked out, so make another once the sheet has changed."""

    def __init__(self, rules: Definition, sheet: Sheet) -> None:
        self.rules, self.sheet = rules, sheet
        self._working: list[str] = []

    @cached_property
    def _fields(self) -> dict[str, FieldRule]:
        return {fold(name): each for each in self.rules.fields for name in each.names}

    @cached_property
    def _results(self) -> dict[str, int | str | _Failed]:
        # Plain tuples, which are far quicker to compare than models.
        fields = tuple((e.name, e.also, e.start, e.formula) for e in self.rules.fields)
        return _results_for(fields, self.sheet.model_dump_json())

    def written(self, rule: FieldRule) -> str | None:
        """What the sheet holds for it, if that suits the kind of field that it now is."""
        value = self.sheet.values.get(key_in(self.sheet.values, rule.names))
        if value is None or rule.is_fixable:
            return None
        if rule.kind == "dice":
            return value if are_dice(value) else None
        return value if rule.kind == "text" or number_in(value) is not None else None

    def fixed(self, rule: FieldRule) -> int | None:
        held = self.sheet.fixed
        return held.get(key_in(held, rule.names)) if rule.is_fixable else None

    def by_formula(self, rule: FieldRule) -> int | str:
        if rule.name in self._working:
            circle = " needs ".join([*self._working[self._working.index(rule.name) :], rule.name])
            raise Refusal(f"That goes round in a circle: {circle}.")
        if rule.name not in self._results:
            self._working.append(rule.name)
            try:
                self._results[rule.name] = worked_out(self.filled(rule.formula).text)
            except Refusal as refusal:
                self._results[rule.name] = _Failed(str(refusal))
            self._working.pop()
        if isinstance(value := self._results[rule.name], _Failed):
            raise Refusal(value.why)
        return value

    def base(self, rule: FieldRule) -> int | str:
        """A number, dice or text. For a track, its maximum."""
        if (fixed := self.fixed(rule)) is not None:
            return fixed
        if rule.formula:
            return self.by_formula(rule)
        value = rule.begins.value if (written := self.written(rule)) is None else written
        return value if rule.kind in ("dice", "text") else number_in(value) or 0

    def _used(self, rule: FieldRule) -> int:
        return self.sheet.used.get(key_in(self.sheet.used, rule.names), rule.begins.used)

    def strict_track(self, rule: FieldRule) -> Track:
        if isinstance(most := self.base(rule), str):
            raise Refusal(f"The maximum of {rule.name} must be a number, with no dice in it.")
        return Track(min(self._used(rule), most := max(most, 1)), most, rule.begins.fills)

    def track(self, rule: FieldRule) -> Track:
        with suppress(Refusal):
            return self.strict_track(rule)
        return Track(self._used(rule), LARGEST, rule.begins.fills, is_known=False)

    def shown(self, rule: FieldRule) -> str:
        if rule.kind == "track":
            return str(self.track(rule))
        with suppress(Refusal):
            return str(self.base(rule))
        return "?"

    def base_shown(self, rule: FieldRule) -> str:
        """For a track, its maximum."""
        shown = self.shown(rule)
        return shown.rpartition("/")[2] if rule.kind == "track" else shown

    def set_aside(self) -> Iterator[str]:
        """In words, what is on the sheet that the rules now have no use for."""
        sheet, fields = self.sheet, self.rules.sheet_fields

        def spare(held: Mapping[str, object], users: Iterator[FieldRule]) -> list[str]:
            in_use = {key_in(held, each.names) for each in users}
            return [key for key in held if key not in in_use]

        values = spare(sheet.values, (e for e in fields if self.written(e) is not None))
        yield from (f"{key} {sheet.values[key]}" for key in values if sheet.values[key])
        used = spare(sheet.used, (each for each in fields if each.kind == "track"))
        for key in dict.fromkeys([*spare(sheet.fixed, (e for e in fields if e.is_fixable)), *used]):
            marked = f"{sheet.used[key]} used" if key in used and sheet.used[key] else ""
            if parts := list(filter(None, [marked, str(sheet.fixed.get(key, ""))])):
                yield f"{key} {' of '.join(parts)}"

    def _term(self, rule: FieldRule) -> Term:
        if rule.kind == "text":
            raise Refusal(f"{rule.name} holds text, so it can't go in a sum or be rolled as dice.")
        is_track = rule.kind == "track"
        return Term(rule.name, self.strict_track(rule).now if is_track else self.base(rule))

    def term(self, name: str) -> Term | None:
        """A track's name gives what it stands at, and `max` before that its maximum."""
        if rule := self._fields.get(fold(name)):
            return self._term(rule)
        first, *rest = words_of(name) or [""]
        rule = self._fields.get("".join(rest)) if first in _MAXIMUM else None
        if rule and rule.kind == "track":
            return Term(f"max {rule.name}", self.strict_track(rule).most)
        return None

    def _guessed(self, loosely: bool, names: list[str]) -> tuple[str, Term]:
        rules = self.rules
        for name in names * loosely:
            if len(found := matches(name, by_name(rules.fields))) == 1:
                return name, self._term(found[0].value)
            if found:
                raise Refusal(f"{quoted(name)} could be {listed((e.name for e in found), 'or')}.")
        known = [each.name for each in rules.fields if each.kind != "text"]
        advice = f" The fields are {listed(known)}." if known else " The GM adds fields."
        near = did_you_mean(names[0], by_name([*rules.fields, *rules.rolls * loosely]))
        raise Refusal(
            f"{quoted(names[0])} is neither dice nor a field of the sheet.{near or advice}"
        )

    def filled(
        self,
        text: str,
        *,
        loosely: bool = False,
        extras: Mapping[str, int | str] | None = None,
        target: "Values | None" = None,
    ) -> Filled:
        """Only a roll that is typed may shorten a name, as a new field could change its meaning."""

        def term_for(name: str) -> Term | None:
            if term := self.term(name):
                return term
            if extras and name.lower() in extras:
                return Term("", extras[name.lower()])
            theirs = _THEIR.fullmatch(name)
            term = target.term(theirs[1]) if target and theirs else None
            return term and Term(f"their {term.name}", term.value, is_theirs=True)

        def known(names: list[str]) -> tuple[str, Term] | None:
            return next(((name, term) for name in names if (term := term_for(name))), None)

        return filled_in(text, known, partial(self._guessed, loosely))
