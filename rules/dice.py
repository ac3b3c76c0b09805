"""Sources of die rolls."""

import secrets
from collections import deque
from collections.abc import Iterable
from typing import Protocol


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """Return a face from 1 to `sides`."""


class SystemDice:
    """Dice from the operating system's random source."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class ScriptedDice:
    """Dice that show the given faces in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.faces = deque(faces)

    def roll(self, sides: int) -> int:
        if not self.faces:
            raise LookupError(f"The script has no face left for a d{sides}")
        face = self.faces.popleft()
        if not 1 <= face <= sides:
            raise ValueError(f"A d{sides} cannot show {face}")
        return face


class RecordedDice:
    """Keeps the sides, face and roller of every die rolled, for the log."""

    def __init__(self, source: Dice, roller: int = 0) -> None:
        self._source = source
        self.roller = roller
        self.rollers: list[int] = []
        self.rolled: list[tuple[int, int]] = []

    def roll(self, sides: int) -> int:
        face = self._source.roll(sides)
        self.rolled.append((sides, face))
        self.rollers.append(self.roller)
        return face
