"""What a sheet's fields come to under the campaign's rules."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rules.freeform.definition import Definition, FieldRule, by_name
from rules.freeform.sheet import LARGEST, Sheet, key_in
from rules.freeform.starts import number_in
from rules.freeform.terms import Filled, Term, filled_in
from rules.names import did_you_mean, fold, matches, words_of
from rules.notation.bounds import check_range
from rules.notation.reading import read_formula
from rules.notation.tree import Expression
from rules.refusal import Refusal
from rules.text import listed, quoted

_MAXIMUM = ("max", "most", "maximum")
_THEIR = re.compile(r"(?:their|target(?:['’]s)?) (.+)", re.IGNORECASE)
# A sheet's formulas are worked out at every look, and mostly with the same numbers.
parsed: Callable[[str], Expression] = lru_cache(maxsize=2048)(read_formula)


class UnknownName(Refusal):
    pass


class Track(NamedTuple):
    used: int
    most: int
    fills: bool

    @property
    def now(self) -> int:
        return self.used if self.fills else self.most - self.used

    def __str__(self) -> str:
        return f"{self.now}/{self.most}"


def worked_out(text: str) -> int | str:
    """Of a formula whose names have been filled in. With dice in it, it stays as it is."""
    if (expression := parsed(text)).target:
        raise Refusal(f"{quoted(text)} makes a comparison, and a value is needed there.")
    if expression.handfuls:
        return text
    if abs(number := check_range(expression.node)[0]) > LARGEST:
        raise Refusal(f"That comes to {number:,}, and a sheet's numbers go up to {LARGEST:,}.")
    return number


def are_dice(text: str) -> bool:
    with suppress(Refusal):
        return isinstance(worked_out(text), str)
    return False


class Values:
    """It remembers what it has worked out, so make another once the sheet has changed."""

    def __init__(self, rules: Definition, sheet: Sheet) -> None:
        self.rules, self.sheet = rules, sheet
        self._fields = {fold(name): each for each in rules.fields for name in each.names}
        self._worked: dict[str, int | str | Refusal] = {}
        self._working: list[str] = []
        # Whether a formula has used any of its fields.
        self.was_read = False

    def written(self, rule: FieldRule) -> str | None:
        """What the sheet holds for it, if that suits the kind of field that it now is."""
        value = self.sheet.values.get(key_in(self.sheet.values, rule.names))
        if value is None or rule.formula:
            return None
        if rule.kind == "dice":
            return value if are_dice(value) else None
        return value if rule.kind == "text" or number_in(value) is not None else None

    def plain(self, rule: FieldRule) -> str:
        """For one with no formula."""
        written = self.written(rule)
        return rule.begins.value if written is None else written

    def fixed(self, rule: FieldRule) -> int | None:
        return self.sheet.fixed.get(key_in(self.sheet.fixed, rule.names)) if rule.formula else None

    def by_formula(self, rule: FieldRule) -> int | str:
        if rule.name in self._working:
            circle = " needs ".join([*self._working[self._working.index(rule.name) :], rule.name])
            raise Refusal(f"That goes round in a circle: {circle}.")
        if rule.name not in self._worked:
            self._working.append(rule.name)
            try:
                self._worked[rule.name] = worked_out(self.filled(rule.formula).text)
            except Refusal as refusal:
                self._worked[rule.name] = refusal
            self._working.pop()
        if isinstance(value := self._worked[rule.name], Refusal):
            raise value
        return value

    def base(self, rule: FieldRule) -> int | str:
        """A number, dice or text. For a track, its maximum."""
        if rule.formula:
            fixed = self.fixed(rule)
            return self.by_formula(rule) if fixed is None else fixed
        value = self.plain(rule)
        return value if rule.kind in ("dice", "text") else number_in(value) or 0

    def strict_track(self, rule: FieldRule) -> Track:
        if isinstance(most := self.base(rule), str):
            raise Refusal(f"The maximum of {rule.name} must be a number, with no dice in it.")
        return self._track(rule, most)

    def track(self, rule: FieldRule) -> Track:
        """Even where its formula fails for this sheet, as by dividing by zero."""
        with suppress(Refusal):
            return self.strict_track(rule)
        return self._track(rule, 1)

    def _track(self, rule: FieldRule, most: int) -> Track:
        used = self.sheet.used.get(key_in(self.sheet.used, rule.names), rule.begins.used)
        return Track(min(used, most := max(most, 1)), most, rule.begins.fills)

    def shown(self, rule: FieldRule) -> str:
        if rule.kind == "track":
            return str(self.track(rule))
        with suppress(Refusal):
            return str(self.base(rule))
        return "?"

    def set_aside(self) -> dict[str, str]:
        """What is on the sheet that the rules now have no use for."""
        used = (e for e in self.rules.sheet_fields if self.written(e) is not None)
        keys = {key_in(self.sheet.values, each.names) for each in used}
        return {key: value for key, value in self.sheet.values.items() if value and key not in keys}

    def _term(self, rule: FieldRule) -> Term:
        if rule.kind == "text":
            raise Refusal(f"{rule.name} holds text, so it can't go in a sum or be rolled as dice.")
        self.was_read, is_track = True, rule.kind == "track"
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

    def _unknown(self, names: list[str]) -> tuple[str, Term]:
        known = [each.name for each in self.rules.fields if each.kind != "text"]
        advice = f" The fields are {listed(known)}." if known else " The GM adds fields."
        raise UnknownName(
            f"{quoted(names[0])} is neither dice nor a field of the sheet."
            + (did_you_mean(names[0], by_name(self.rules.fields)) or advice)
        )

    def _abbreviated(self, names: list[str]) -> tuple[str, Term]:
        for name in names:
            if len(found := matches(name, by_name(self.rules.fields))) == 1:
                return name, self._term(found[0].value)
            if found:
                raise Refusal(f"{quoted(name)} could be {listed((e.name for e in found), 'or')}.")
        return self._unknown(names)

    def filled(
        self,
        text: str,
        *,
        loosely: bool = False,
        extras: Mapping[str, int | str] | None = None,
        target: "Values | None" = None,
    ) -> Filled:
        """Only a roll that is typed may shorten a name, as a new field could change its meaning."""

        def lookup(name: str) -> Term | None:
            if term := self.term(name):
                return term
            if extras and name.lower() in extras:
                return Term("", extras[name.lower()])
            theirs = _THEIR.fullmatch(name)
            term = target.term(theirs[1]) if target and theirs else None
            return term and term._replace(name=f"their {term.name}")

        return filled_in(text, lookup, self._abbreviated if loosely else self._unknown)
