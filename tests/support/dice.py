import random

from rules.dice import ScriptedDice


class SeededDice:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


class TableDice(ScriptedDice):
    """Shows the faces that a test loads. Any other die is an error, unless it has a seed."""

    def __init__(self) -> None:
        super().__init__([])
        self._otherwise: SeededDice | None = None

    def load(self, *faces: int) -> None:
        assert not self.faces, f"Faces never rolled: {list(self.faces)}"
        self.faces.extend(faces)

    def seed(self, seed: int) -> None:
        self._otherwise = SeededDice(seed)

    def roll(self, sides: int) -> int:
        if self.faces or self._otherwise is None:
            return super().roll(sides)
        return self._otherwise.roll(sides)
