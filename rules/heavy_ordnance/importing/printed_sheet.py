"""Reads the sheet as the book prints it (I.XII), where a row holds many things:

Name: Pip Method: Rebel Age: 9
Physical 29_ Well Being 1d_ 20_ Strength 1d_
___ Acting ___ 30_ Chemistry ___
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules.core.hooks.file_rules import Said, Statement
from rules.core.table import Table
from rules.heavy_ordnance.character.typed_lists import read_entries
from rules.heavy_ordnance.state.rulebook import Rulebook, rulebook
from rules.heavy_ordnance.state.sheet import NATURES, Sheet
from rules.heavy_ordnance.state.stats import dice_for
from rules.names import exact_matches, fold
from rules.refusal import Refusal
from rules.text import listed, plain, quoted

_HEADING = re.compile(r"\b(?:attributes|skills|physical|mental)\b:?", re.IGNORECASE)
_ABILITIES = re.compile(
    r"\bsub-? ?skills\b:?|\bexception(?:al)? (?:&|and) detrimental(?: abilities)?\b:?",
    re.IGNORECASE,
)
_PIPS_AND_DICE = re.compile(
    r"\+?(?P<pips>\d{1,6})(?: pips?)? ?[ (/=,] ?\(?(?P<dice>\d) ?d(?:10)?\)?"
    r"|(?P<first>\d) ?d(?:10)? ?[ (/=,] ?\(?(?P<second>\d{1,6})(?: pips?)?\)?",
    re.IGNORECASE,
)
_SLOT = re.compile(
    r"(?P<name>[^\W\d_][^_]{0,80}?)[_ ]+(?P<sign>[+-]?)(?P<number>\d{1,3})(?P<dice>d)?(?:_+|\b)",
    re.IGNORECASE,
)
# An exceptional ability's name and dice, both left blank.
_EMPTY_SLOT = re.compile(r"_{4} _{1,3} $")


def _unread(text: str) -> Iterator[str]:
    rest = " ".join(_HEADING.sub("", text).replace("_", " ").split())
    if any(letter.isalnum() for letter in rest):
        yield f"Left out {quoted(rest)}, which I can't read."


def _nature(nature: str, value: str) -> Iterator[Said]:
    both = [
        each for word in value.split("/") for each in NATURES[nature] if fold(each) == fold(word)
    ]
    if len(both) > 1:
        value = both[0]
        yield f"{nature} has {listed(both)} with neither struck out, so I took {value}."
    yield Statement("Drive (outlook)" if nature == "Drive" else nature, value)


def _disagreement(name: str, pips: str, dice: str) -> Iterator[str]:
    if (due := dice_for(int(pips))) != int(dice):
        yield f"{name} has {pips} pips, which give {due}d and not {dice}d. I kept the pips."


def restate(table: Table[Sheet], said: Statement) -> Iterator[Said]:
    """`Conformist/Rebel`, and pips with their dice: `30 (1d)`."""
    name, value = said.field, said.value
    is_stat = any(name == each.value for each in rulebook(table).named_stats)
    # Drive is also a skill.
    if name in NATURES and not any(map(str.isdigit, value)):
        yield from _nature(name, value)
    elif is_stat and (both := _PIPS_AND_DICE.fullmatch(plain(value))):
        pips = both["pips"] or both["second"]
        yield from _disagreement(name, pips, both["dice"] or both["first"])
        yield Statement(name, pips)
    else:
        yield said


@lru_cache(maxsize=16)
def _stat_cell(spellings: tuple[str, ...]) -> re.Pattern[str]:
    """Pips, the stat, then dice. Either number may be a blank."""
    names = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.compile(
        rf"(?:(?<![^\s_])(?P<pips>\d{{1,6}})_{{0,9}} ?|_ ?|^)(?P<name>{names})(?![^\W_])\*?"
        r"(?: ?_{0,9}(?P<dice>\d)d(?![^\W_]))?",
        re.IGNORECASE,
    )


def _stats(book: Rulebook, line: str) -> Iterator[Said]:
    spellings = tuple(spelling for stat in book.named_stats for spelling in stat.spellings)
    done = 0
    for cell in _stat_cell(spellings).finditer(line):
        yield from _unread(line[done : cell.start()])
        name, pips, dice, done = cell["name"], cell["pips"], cell["dice"], cell.end()
        if pips and dice:
            yield from _disagreement(name, pips, dice)
        if pips or dice:
            yield Statement(name, pips or f"{dice}d")
    yield from _unread(line[done:])


def _abilities(line: str) -> Iterator[Said]:
    """Three columns run together: a sub-skill, an exceptional ability and a detrimental one."""
    line = _ABILITIES.sub("_" * 9, line)
    sub_skills, good, bad = list[str](), list[str](), list[str]()
    done, after_good, by_column = 0, False, False
    for slot in _SLOT.finditer(line):
        gap, done = line[done : slot.start()], slot.end()
        yield from _unread(gap)
        if not slot["dice"]:
            sub_skills.append(f"{slot['name']} {slot['number']}")
            after_good = False
            continue
        on_the_right = bool(_EMPTY_SLOT.search(gap)) or (after_good and not gap.strip())
        sign = slot["sign"] or "+-"[on_the_right]
        (good if sign == "+" else bad).append(f"{slot['name']} {sign}{slot['number']}d")
        after_good, by_column = not on_the_right, by_column or not slot["sign"]
    yield from _unread(line[done:])
    if by_column:
        yield f"Going by their columns, I took the abilities as {listed([*good, *bad])}."
    yield Statement("Sub-skills", ", ".join(sub_skills))
    yield Statement("Abilities", ", ".join([*good, *bad]))


def _stat_list(book: Rulebook, line: str) -> list[Said] | None:
    """`Skills: rifle 30, dodge 2d`, with or without its heading."""
    heading = _HEADING.match(line)
    try:
        entries = read_entries(line[heading.end() :] if heading else line, "rifle 30")
    except Refusal:
        return None
    known = all(exact_matches(name, book.named_stats) for name, _, _ in entries)
    if not (known and (heading or len(entries) > 1)):
        return None
    return [Statement(name, f"{number}{'d' * as_dice}") for name, number, as_dice in entries]


def read_line(table: Table[Sheet], line: str) -> Sequence[Said] | None:
    book, has_blanks = rulebook(table), "__" in line or re.search(r"\dd?_", line)
    line = plain(line)
    if _ABILITIES.fullmatch(line):
        return []
    if has_blanks and _ABILITIES.search(line):
        return list(_abilities(line))
    if has_blanks and not re.search("[:=]", line):
        return list(_stats(book, line))
    return _stat_list(book, line)
