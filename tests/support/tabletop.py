"""Plays moves against the pure rules, with no database or Discord."""

from dataclasses import replace
from typing import Any, TypeVar

import pytest

from rules.core.character import Character
from rules.core.characters.moves import CreateCharacter
from rules.core.engine import run
from rules.core.game import Game
from rules.core.play import Actor, Move, Outcome
from rules.core.table import State, Table
from rules.games import DEFAULT_GAME
from rules.refusal import Refusal
from tests.support.dice import TableDice

GM, ANN, BEN = 1, 2, 3
CHANNEL = 100
T = TypeVar("T")


class Tabletop:
    outcome: Outcome

    def __init__(self, game: Game[Any] = DEFAULT_GAME) -> None:
        self.state = State(game, GM)
        self.dice = TableDice()

    @property
    def table(self) -> Table[Any]:
        return Table(self.state)

    def play(self, user: int, move: Move, *faces: int, channel: int = CHANNEL) -> Outcome:
        """Make a move that must roll exactly these faces."""
        self.dice.load(*faces)
        outcome = run(move, self.state, Actor(user, channel), self.dice)
        assert not self.dice.faces, f"Faces never rolled: {list(self.dice.faces)}"
        return self.accept(outcome)

    def accept(self, outcome: Outcome) -> Outcome:
        self.outcome = outcome
        self.state = replace(self.state.changed(outcome.changes), last_id=outcome.last_id)
        return outcome

    def refuses(self, user: int, move: Move, because: str, channel: int = CHANNEL) -> None:
        with pytest.raises(Refusal, match=because):
            self.play(user, move, channel=channel)

    def told(self, kind: type[T]) -> list[T]:
        """The last move's public events of a kind."""
        return [event for event in self.outcome.events if isinstance(event, kind)]

    def create(self, user: int, name: str, template: str) -> None:
        self.play(user, CreateCharacter(name=name, template=template))

    def character(self, name: str) -> Character[Any]:
        return next(each for each in self.table.characters if each.name == name)

    def sheet(self, name: str) -> Any:
        return self.character(name).sheet
