"""Standing orders: what a character does when their player is not asked, or does not answer."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self

from pydantic import Field

from rules.core import roster
from rules.core.character import Character
from rules.core.choices import Blank, Choice, blank_called, several
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event, Numbered
from rules.core.play import Move, Play
from rules.core.sides import are_foes, is_bystander
from rules.core.table import Table
from rules.core.visibility import may_export_sealed

# The orders that every game has.
ACTION, NEW_TARGET, ASK_ME = "action", "new-target", "ask-me"
WAIT, REPEAT, ATTACK = "wait", "repeat", "attack"
NEXT_FOE, MY_ATTACKER, NOBODY = "next", "attacker", "nobody"
COMMON_ACTIONS = (
    Choice(WAIT, "If I don't declare: do nothing"),
    Choice(REPEAT, "If I don't declare: repeat", "Last round's action"),
    Choice(ATTACK, "If I don't declare: attack", "Never a friend or a bystander"),
)


class Orders(Numbered):
    """Its id is the character's. Only whoever plays them may read it."""

    kind: ClassVar[str] = "orders"

    answers: dict[GameText, GameText] = Field(default_factory=dict)

    def exported(self, user: int, table: Table[Any]) -> Self | None:
        character = table.get(table.game.sheets.character, self.id)
        return self if character and may_export_sealed(table, user, character) else None


class Defaulted(Event, stored="core.Defaulted"):
    """A standing order or the default answered for them."""

    names: tuple[CharacterName, ...]
    by_orders: bool


def plays_itself(table: Table[Any], character: int) -> bool:
    return table.house_rules.npcs == "on" and table.character(character).is_npc


def has_order(table: Table[Any], character: int, key: str) -> bool:
    orders = table.get(Orders, character)
    return bool(orders and key in orders.answers)


def order(table: Table[Any], character: int, key: str) -> str:
    """Empty if none was given, except that a foe or ally who plays itself attacks."""
    orders = table.get(Orders, character)
    if orders and key in orders.answers:
        return orders.answers[key]
    attacks = key == ACTION and plays_itself(table, character)
    return ATTACK if attacks and not is_bystander(table.character(character)) else ""


def wants_asking(table: Table[Any], character: int, kind: str) -> bool:
    return kind in several(order(table, character, ASK_ME))


def mark_defaulted(play: Play[Any], silent: Sequence[int]) -> None:
    marked = {name for e in play.events if isinstance(e, Defaulted) for name in e.names}
    stood_in_for = (each for each in silent if not plays_itself(play.table, each))
    unmarked = [e for e in map(play.table.character, stood_in_for) if e.name not in marked]
    for by_orders in (True, False):
        names = tuple(e.name for e in unmarked if bool(play.table.get(Orders, e.id)) == by_orders)
        if names:
            play.tell(Defaulted(names=names, by_orders=by_orders))


def new_target(
    table: Table[Any], character: int, reachable: Sequence[int], attackers: Collection[int]
) -> int | None:
    wanted = order(table, character, NEW_TARGET)
    if wanted == NOBODY:
        return None
    favoured = [
        each
        for each in reachable
        if str(each) == wanted or (wanted == MY_ATTACKER and each in attackers)
    ]
    return next(iter([*favoured, *reachable]), None)


def _target_blank(table: Table[Any], character: Character[Any]) -> Blank:
    fighting = {member for fight in table.fights for member in fight.members}
    foes = [e for e in table.characters if e.id in fighting and are_foes(e, character)]
    choices = [
        Choice(NEXT_FOE, "Target down: the next foe"),
        Choice(MY_ATTACKER, "Target down: my attacker"),
        Choice(NOBODY, "Target down: hold back"),
        *(Choice(str(foe.id), f"Target down: {foe.name}") for foe in foes),
    ]
    return Blank(NEW_TARGET, "If my target is down", choices)


def blanks(table: Table[Any], character: Character[Any]) -> list[Blank]:
    """Every order that can be given, each with its answer. A first choice is the default."""
    rules = table.game.fights
    ask = [Choice(kind, f"Wait for me {rules.awaits[kind]}") for kind in rules.askable]
    answered = []
    for blank in (*rules.orders(table, character), _target_blank(table, character)):
        given = order(table, character.id, blank.key)
        offered = given in [choice.value for choice in blank.choices]
        answered.append(replace(blank, value=given if offered else blank.choices[0].value))
    asked = order(table, character.id, ASK_ME)
    return [*answered, Blank(ASK_ME, "Stop the round to ask me…", ask, asked, most=len(ask) + 1)]


class OrderedByGm(Event, stored="core.OrderedByGm"):
    name: CharacterName


class GiveOrder(Move, stored="core.GiveOrder"):
    """Not undone with the game's moves: an undo must not show or change anyone's orders."""

    edits_draft: ClassVar[bool] = True

    character: int
    key: GameText
    value: MixedText
    # For every NPC of the same group too.
    whole_group: bool = False

    def apply(self, play: Play[Any]) -> None:
        table = play.table
        character = roster.find_one(table, play.actor.user, self.character)
        blank_called(self.key, blanks(table, character)).check(self.value)
        alike = [e for e in table.characters if self.whole_group and e.group == character.group]
        for each in alike if character.group and alike else [character]:
            orders = table.get(Orders, each.id) or table.put(Orders(id=each.id))
            orders.answers[self.key] = self.value
        if not table.plays(play.actor.user, character):
            play.tell(OrderedByGm(name=character.name))
