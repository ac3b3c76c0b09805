"""Whom a whisper, a cue or a mention is for."""

import re
from typing import Any

from rules.core import roster
from rules.core.character import Character
from rules.core.story import voices
from rules.core.story.posts import MENTION
from rules.core.table import Table
from rules.names import fold
from rules.refusal import Refusal

_THE_GM = re.compile(r"(?:^|(?<=,)|(?<= and ))\s*@?(?:the )?[gd]m\s*(?=$|,|and )", re.IGNORECASE)
_NOT_AT_THE_TABLE = "Someone you mention has no character here. Name characters, or their players."


def mentioned(table: Table[Any], text: str) -> tuple[int, ...]:
    """Only members of the table can be pinged."""
    users = dict.fromkeys(map(int, MENTION.findall(text)))
    return tuple(user for user in users if user in roster.members(table))


def _named(table: Table[Any], typed: str) -> list[Character[Any]]:
    if len(mentioned(table, typed)) < len(set(MENTION.findall(typed))):
        raise Refusal(_NOT_AT_THE_TABLE)
    names = MENTION.sub(",", typed).replace("@", "")
    return roster.find_heroes(table, names) if fold(names.replace(" and ", "")) else []


def heroes(table: Table[Any], typed: str) -> list[Character[Any]]:
    """By their names or their players' mentions. With neither, the party."""
    if not typed:
        return roster.find_heroes(table, "")
    users = mentioned(table, typed)
    theirs = [each for each in roster.party(table) if table.controller(each) in users]
    if not (found := {each.id: each for each in (*_named(table, typed), *theirs)}):
        raise Refusal(_NOT_AT_THE_TABLE)
    return list(found.values())


def listeners(table: Table[Any], writer: int, typed: str) -> tuple[int, ...]:
    """Of a whisper. The GM reads every one, and is listed only if named, or if nobody else is."""
    rest, names_the_gm = _THE_GM.subn("", typed)
    if voices.known_voice(table, rest) and not roster.is_taken(table, rest):
        return (table.gm,)
    users = [*mentioned(table, rest), *map(table.controller, _named(table, rest))]
    others = [user for user in (*users, *[table.gm] * names_the_gm) if user != writer]
    return tuple(dict.fromkeys(others)) or (table.gm,)
