"""How the bot, as GM, gets a party back on its feet. These are our rules, and no book's."""

from functools import partial
from typing import Any

from rules.core.character import Character
from rules.core.combat.aftermath import friends, plight_of
from rules.core.marks import CharacterName
from rules.core.model import Event
from rules.core.play import Play
from rules.core.table import Table


class Recovered(Event, stored="core.Recovered"):
    names: tuple[CharacterName, ...]
    # Whether they are as good as new, and not just up and out of danger.
    wholly: bool


def _living(table: Table[Any]) -> list[Character[Any]]:
    return [each for each in friends(table) if not table.game.care.is_dead(each)]


def hurt(table: Table[Any]) -> list[Character[Any]]:
    return [each for each in _living(table) if each.in_party and plight_of(table, each)]


def bring_round(play: Play[Any]) -> None:
    """So that no player sits out the next scene, or dies on the way to it."""
    table = play.table
    if needy := [e for e in _living(table) if plight_of(table, e) not in (None, "hurt")]:
        told = len(play.events)
        for person in needy:
            if own := table.game.adventures.bring_round:
                own(person)
            else:
                table.game.fights.hurt(play, person, -1, "")
        play.events[told:] = [Recovered(names=tuple(each.name for each in needy), wholly=False)]


def _restore(table: Table[Any], people: list[Character[Any]]) -> None:
    rested = table.game.adventures.rested or partial(table.game.sheets.unhurt, table)
    for person in people:
        person.sheet = rested(person.sheet)
        person.effects = []


def rest(play: Play[Any]) -> None:
    names = tuple(each.name for each in hurt(play.table))
    _restore(play.table, _living(play.table))
    play.tell(Recovered(names=names, wholly=True))


def start_afresh(table: Table[Any]) -> None:
    """For another try, in which nobody has died."""
    _restore(table, friends(table))
