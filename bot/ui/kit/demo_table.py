"""What a game supplies for `heropool demo`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Demo:
    """The table that `heropool demo` sets."""

    campaign: str
    # Each of the two players' characters: a name and a template.
    heroes: Sequence[tuple[str, str]]
    # A line to set the scene, and then things to try.
    scene: str
    steps: Sequence[str]
    # The commands that the GM runs first, each with its options.
    commands: Sequence[tuple[str, Mapping[str, object]]] = ()
