"""Reads a pool as typed: `5d vs 7`, `dex+drive vs 7`, `rifle -1d`, `french`."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.core.game import RollRequest
from rules.core.table import Table
from rules.heavy_ordnance.state.pool import (
    EASIEST,
    HARDEST,
    MOST_DICE,
    USUAL_DIFFICULTY,
    Part,
    Pool,
)
from rules.heavy_ordnance.state.rulebook import BOOK, Rulebook, rulebook
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.heavy_ordnance.state.stats import ATTRIBUTES, NAMED_ATTRIBUTES
from rules.names import Named, exact_matches, find, matches, suggest
from rules.refusal import Refusal
from rules.text import listed, plain, quoted, within

PIPS_PER_SUB_SKILL_STEP = 10
EXAMPLES = "Try 5d, 5d vs 7, rifle or dex+drive vs 7."

_VERSUS = re.compile(r"(?:(?<![a-z])(?:versus|vs|v)|(?<=\dd)vs)\.? ?(-?\d{1,9})$", re.IGNORECASE)
# A plus, or a minus before a number. The book's "Drive-Dexterity" is split later.
_BETWEEN_TERMS = re.compile(r"\+|(?=- ?\d)")
_FILLER = {"and", "plus", "check", "roll", "test", "skill"}
_NUMBER = re.compile(r"(-?) ?(\d{0,9}) ?(?:d(\d{0,9})|dice)?", re.IGNORECASE)


@dataclass(frozen=True)
class _Term:
    kind: Literal["attribute", "skill", "sub-skill", "ability"]
    name: str
    # The skill it is, or belongs to.
    skill: str | None = None


def _stats(book: Rulebook) -> list[Named[_Term]]:
    return [
        *(Named(o.name, _Term("attribute", o.name), o.aliases) for o in NAMED_ATTRIBUTES),
        *(Named(o.name, _Term("skill", o.name, o.name), o.aliases) for o in book.named_skills),
    ]


_BOOKS_STATS = _stats(BOOK)


def _vocabulary(book: Rulebook, sheet: Sheet | None) -> list[Named[_Term]]:
    words = [*_BOOKS_STATS] if book is BOOK else _stats(book)
    if sheet:
        words += [Named(name, _Term("ability", name)) for name in sheet.abilities]
        for skill, shares in sheet.sub_skills.items():
            words += [Named(name, _Term("sub-skill", name, skill)) for name in shares]
    return words


def _named_terms(text: str, vocabulary: list[Named[_Term]]) -> list[_Term]:
    """One name, or several with only hyphens or spaces between."""
    words = [word for word in re.split(r"[ -]+", text) if word]
    if not matches(text, vocabulary):
        if words != (kept := [word for word in words if word.lower() not in _FILLER]) and kept:
            return _named_terms(" ".join(kept), vocabulary)
        for cut in range(len(words) - 1, 0, -1):
            if first := exact_matches(" ".join(words[:cut]), vocabulary):
                return [first[0].value, *_named_terms(" ".join(words[cut:]), vocabulary)]
    return [find(text, vocabulary, "skill, attribute or ability")]


def split_difficulty(text: str, given: int | None) -> tuple[str, int | None]:
    if re.search(r"(?<![a-z])(?:versus|vs|v)\.? ?\d+ ?[+-]", text, re.IGNORECASE):
        raise Refusal("The difficulty goes last, after any extra dice: rifle+2d vs 7.")
    if versus := _VERSUS.search(text):
        typed = int(versus[1])
        if given not in (None, typed):
            raise Refusal(f"That gives two difficulties, {typed} and {given}. Keep one.")
        text, given = text[: versus.start()], typed
    return text, None if given is None else within(given, EASIEST, HARDEST, "Difficulty")


def _bare_dice(text: str, has_difficulty: bool) -> int | None:
    number = _NUMBER.fullmatch(text)
    if not number or not (number[2] or number[3]):
        return None
    sign, count, sides = number.groups()
    if sides and not (sides == "10" and has_difficulty):
        raise Refusal(
            f"{quoted(text)} reads as dice to add up, not a pool. To count successes on "
            f"ten-sided dice, write {count or 1}d or {count or 1}d vs 7."
        )
    return int(sign + (count or "1"))


def _at_most_one(names: list[str], what: str) -> str | None:
    if len(names) > 1:
        raise Refusal(
            f"A roll uses one {what}, and that names {listed(names)}. "
            "To split the pool between two actions, put & between them."
        )
    return names[0] if names else None


def stat_pool(person: Person, *stats: str, difficulty: int = USUAL_DIFFICULTY) -> Pool:
    """Attribute + skill. An NPC's are shown as one number, since its sheet is the GM's."""
    parts = [Part(label=stat, amount=person.sheet.dice(stat)) for stat in stats]
    if person.is_npc and parts:
        parts = [Part(label=" + ".join(stats), amount=sum(part.amount for part in parts))]
    return Pool(
        parts=tuple(parts),
        base_difficulty=difficulty,
        from_sheet=True,
        attribute=next((stat for stat in stats if stat in ATTRIBUTES), None),
        skill=next((stat for stat in stats if stat not in ATTRIBUTES), None),
    )


def _sheet_pool(book: Rulebook, person: Person, terms: list[_Term], difficulty: int) -> Pool:
    if twice := [term.name for term in terms if terms.count(term) > 1]:
        raise Refusal(f"{twice[0]} counts once in a roll. Leave one out.")
    attribute = _at_most_one([t.name for t in terms if t.kind == "attribute"], "attribute")
    skill = _at_most_one(list(dict.fromkeys(t.skill for t in terms if t.skill)), "skill")
    sub_skill = _at_most_one([t.name for t in terms if t.kind == "sub-skill"], "sub-skill")
    if skill and not attribute:
        attribute = book.skills[skill].attribute
    pool = stat_pool(person, *filter(None, (attribute, skill)), difficulty=difficulty)
    for term in terms:
        if term.kind == "ability":  # R3
            pool = pool.plus(term.name, person.sheet.abilities[term.name])
    if skill and sub_skill:
        steps = person.sheet.sub_skills[skill][sub_skill] // PIPS_PER_SUB_SKILL_STEP
        pool = pool.harder(sub_skill, -steps)
    return pool


def read_pool(
    book: Rulebook,
    typed: str,
    person: Person | None,
    difficulty: int | None = None,
    modifier: int = 0,
) -> Pool:
    text, difficulty = split_difficulty(plain(typed), difficulty)
    vocabulary = _vocabulary(book, person.sheet if person else None)
    terms: list[_Term] = []
    numbers: list[int] = []
    pieces = [piece.strip() for piece in _BETWEEN_TERMS.split(text)]
    if not pieces[-1]:
        raise Refusal(f"{quoted(typed)} is missing something to roll. {EXAMPLES}")
    for piece in filter(None, pieces):
        number = _bare_dice(piece, difficulty is not None)
        if number is not None:
            numbers.append(number)
        elif re.search(r"(?<!\w)[dD]?\d", piece) and not matches(piece, vocabulary):
            raise Refusal(f"I can't read {quoted(piece)} as a pool. {EXAMPLES}")
        else:
            terms += _named_terms(piece, vocabulary)
    difficulty = difficulty or USUAL_DIFFICULTY
    if person and terms:
        pool = _sheet_pool(book, person, terms, difficulty)
    elif terms:
        raise Refusal(
            f"Rolling {terms[0].name} needs a character in a campaign. Name one with the "
            "character option, make one with /character create, or roll a pool such as 5d vs 7."
        )
    else:
        pool = Pool(parts=(Part(label="", amount=numbers.pop(0)),), base_difficulty=difficulty)
    for number in (*numbers, modifier):
        pool = pool.plus("modifier", number)
    within(pool.size, 0, MOST_DICE, "A pool's size")
    return pool


def claims(request: RollRequest) -> bool:
    """Ten-sided dice with a difficulty are a pool: `5d10 vs 7`."""
    text = request.what.lower()
    versus = re.search(r"(?<![a-z])(?:versus|vs|v)\.? ?-?\d", text)
    has_difficulty = request.difficulty is not None or versus is not None
    return has_difficulty and set(re.findall(r"d ?(\d+|%|f\b)", text)) == {"10"}


def hint(request: RollRequest) -> str:
    """For `5d10`, and for a `5d 7` that has lost its `vs`."""
    like_a_pool = r"(\d{0,3}) ?d(?: ?10| [2-9])(?: ?[-+] ?\d+)?(?: [^\W\d]{3}\D*)?"
    if found := re.fullmatch(like_a_pool, request.what.lower()):
        pool = f"{found[1] or 1}d"
        return f"That is a sum. {pool} rolls a pool, and so does {pool} vs 7."
    return ""


def looks_like_a_roll(book: Rulebook, typed: str, person: Person) -> bool:
    """Tells `agility+climb` from words alone, such as `hide under the desk`."""
    text = plain(typed)
    if "+" in text or _VERSUS.search(text) or re.match(r"\d+ ?(d\d*|dice)?\b ?(-|&|$)", text):
        return True
    vocabulary = _vocabulary(book, person.sheet)
    pieces = [piece for piece in re.split(r"-|&", text) if not _NUMBER.fullmatch(piece.strip())]
    return any(
        words and all(exact_matches(word, vocabulary) for word in words)
        for words in ([text], pieces, text.split())
    )


def suggest_terms(table: Table[Sheet], person: Person | None, typed: str) -> list[str]:
    """Complete the last term typed, offering what the character is best at first."""
    head, tail = re.split(r"(?=[^+&]*$)", plain(typed), maxsplit=1)
    if person is None or re.search(r"\d", tail):
        return [] if typed else ["3d", "5d", "5d vs 7"]
    sheet = person.sheet

    def rank(word: Named[_Term]) -> int:
        term = word.value
        return -sheet.pips(term.skill) if term.skill else -1

    return [
        head + word.name
        for word in suggest(tail, sorted(_vocabulary(rulebook(table), sheet), key=rank))
    ]
