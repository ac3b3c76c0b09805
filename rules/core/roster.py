"""Which characters a user may see, name and act for."""

import re
from collections.abc import Iterable, Sequence

from rules.core import hiding
from rules.core.character import Character, SheetT
from rules.core.members import CoGm
from rules.core.table import Table
from rules.core.visibility import is_public, may_see
from rules.names import Named, exact_matches, find, fold, matches, valid_name
from rules.refusal import Refusal
from rules.text import listed, quoted

MOST_CHARACTERS = 500
MOST_LISTED = 100

NO_CHARACTER = "You have no character in this campaign yet. Make one with /character create."


def visible(table: Table[SheetT], user: int) -> list[Character[SheetT]]:
    return [each for each in table.characters if may_see(table, user, each)]


def public(table: Table[SheetT]) -> list[Character[SheetT]]:
    return list(filter(is_public, table.characters))


def may_act_for(table: Table[SheetT], user: int, character: Character[SheetT]) -> bool:
    return table.is_gm(user) or table.plays(user, character)


def controlled(table: Table[SheetT], user: int) -> list[Character[SheetT]]:
    return [each for each in table.characters if may_act_for(table, user, each)]


def owned(table: Table[SheetT], user: int) -> list[Character[SheetT]]:
    """With any of the retired that are on the table."""
    return [each for each in table.all(table.game.sheets.character) if each.owner == user]


def party(table: Table[SheetT]) -> list[Character[SheetT]]:
    return [each for each in table.characters if each.in_party]


def active(table: Table[SheetT], user: int) -> Character[SheetT] | None:
    return next((each for each in party(table) if each.active and each.owner == user), None)


def players(table: Table[SheetT]) -> list[int]:
    """The users who have a character in play, their own or on loan."""
    heroes = [each for each in table.characters if each.owner]
    return list(
        dict.fromkeys([*(each.owner or 0 for each in heroes), *map(table.controller, heroes)])
    )


def members(table: Table[SheetT]) -> list[int]:
    """The GMs and the players."""
    gms = [table.head_gm, *(each.id for each in table.all(CoGm))]
    return list(dict.fromkeys([*gms, *players(table)]))


def by_name(characters: Iterable[Character[SheetT]]) -> list[Named[Character[SheetT]]]:
    return [Named(each.name, each) for each in characters]


def groups(characters: Sequence[Character[SheetT]]) -> list[Named[list[Character[SheetT]]]]:
    """The names for several characters at once: each set of copies, all NPCs, all players."""
    copies: dict[str, list[Character[SheetT]]] = {}
    for each in characters:
        if each.group:
            copies.setdefault(each.group, []).append(each)
    found = [
        Named(f"Every {name}", members, (name, f"{name}s", f"all {name}s"))
        for name, members in copies.items()
    ]
    found += [
        Named("All NPCs", [each for each in characters if each.is_npc], ("NPCs",)),
        Named("The party", [each for each in characters if each.in_party], ("party", "players")),
        Named("Everyone", [each for each in characters if each.in_party or each.is_npc], ("all",)),
    ]
    return [group for group in found if group.value]


def find_several(typed: str, characters: Sequence[Character[SheetT]]) -> list[Character[SheetT]]:
    """The characters meant by a name, a group's name, or several with commas between."""
    singles = [Named(each.name, [each]) for each in characters]
    sets = groups(characters)
    whole = exact_matches(typed, singles)
    found: dict[int, Character[SheetT]] = {}
    parts = [part for part in re.split(r",| and | & ", typed) if fold(part)]
    if len(parts) > MOST_LISTED:
        raise Refusal(f"A list takes {MOST_LISTED} names at most. Name a group, such as All NPCs.")
    for part in parts if parts and not whole else [typed]:
        exact = exact_matches(part, singles) or exact_matches(part, sets)
        if exact:
            meant = exact[0].value
        else:
            meant = find(part, matches(part, singles) or singles + sets, "character")
        found.update((each.id, each) for each in meant)
    return list(found.values())


def require_control(table: Table[SheetT], user: int, character: Character[SheetT]) -> None:
    if not may_act_for(table, user, character):
        own = [each.name for each in controlled(table, user)]
        advice = f"You play {listed(own)}." if own else "Make your own with /character create."
        raise Refusal(f"{character.name} is not your character. {advice}")


def find_own(table: Table[SheetT], user: int, typed: str) -> Character[SheetT]:
    """The named character if the user may act for it, or with no name their active one."""
    if typed:
        character = find(typed, by_name(visible(table, user)), "character")
        require_control(table, user, character)
        return character
    if chosen := active(table, user):
        return chosen
    eligible = controlled(table, user)
    if len(eligible) == 1:
        return eligible[0]
    if not eligible:
        raise Refusal(NO_CHARACTER)
    names = listed((each.name for each in eligible), "or")
    raise Refusal(f"Say who you mean with the character option: {names}.")


def is_taken(table: Table[SheetT], name: str) -> bool:
    """A hidden NPC's name is not, or trying names would find them."""
    return any(fold(each.name) == fold(name) for each in public(table))


def free_name(table: Table[SheetT], typed: str) -> str:
    name = valid_name(typed)
    if is_taken(table, name):
        raise Refusal(f"The name {quoted(name)} is taken. Add a surname or a nickname.")
    return name


def rename(table: Table[SheetT], character: Character[SheetT], typed: str) -> None:
    name = valid_name(typed)
    if fold(name) != fold(character.name):
        free_name(table, name)
    character.name = name
    hiding.give_way(table, [character])


def require_room(table: Table[SheetT]) -> None:
    if len(table.characters) >= MOST_CHARACTERS:
        raise Refusal(
            f"A campaign holds {MOST_CHARACTERS} characters at most. "
            "Make room with /npc remove or /character retire."
        )


def enrol(table: Table[SheetT], name: str, sheet: SheetT) -> Character[SheetT]:
    require_room(table)
    name = free_name(table, name)
    model = table.game.sheets.character
    character = table.put(model(id=table.new_id(), name=name, sheet=sheet.model_copy(deep=True)))
    hiding.give_way(table, [character])
    return character


def activate(table: Table[SheetT], character: Character[SheetT]) -> None:
    for each in table.characters:
        if each.owner == character.owner:
            each.active = each is character


def _find_among(named: str | int, seen: list[Character[SheetT]]) -> list[Character[SheetT]]:
    if isinstance(named, str):
        return find_several(named, seen)
    if not (meant := [each for each in seen if each.id == named]):
        raise Refusal("That character is gone. /character list shows who is here.")
    return meant


def find_controlled(table: Table[SheetT], user: int, named: str | int) -> list[Character[SheetT]]:
    """Those named in a command or, by id, on a button, if the user may act for them all."""
    meant = _find_among(named, visible(table, user))
    for character in meant:
        require_control(table, user, character)
    return meant


def find_one(table: Table[SheetT], user: int, named: str | int) -> Character[SheetT]:
    """As `find_own`, or by an id from a menu."""
    if isinstance(named, str):
        return find_own(table, user, named)
    return find_controlled(table, user, named)[0]


def find_own_or_several(table: Table[SheetT], user: int, named: str) -> list[Character[SheetT]]:
    return find_controlled(table, user, named) if named else [find_own(table, user, "")]


def acting_openly(meant: list[Character[SheetT]]) -> list[Character[SheetT]]:
    """A group leaves its hidden members out, unless it has no others."""
    return list(filter(is_public, meant)) or meant


def find_in_the_open(table: Table[SheetT], named: str | int) -> list[Character[SheetT]]:
    """For the GM's public moves, which must not name a hidden NPC."""
    meant = _find_among(named, table.characters)
    in_sight = list(filter(is_public, meant))
    if not in_sight:
        raise Refusal(f"That would give away {meant[0].name}. Use /npc reveal first.")
    return in_sight


def find_heroes(table: Table[SheetT], named: str) -> list[Character[SheetT]]:
    """Players' characters by name, or with no name the party."""
    players = [each for each in table.characters if not each.is_npc]
    heroes = find_several(named, players) if named else party(table)
    if not heroes:
        raise Refusal("Nobody has a character yet. Players make one with /character create.")
    return heroes
