"""What a game supplies for `heropool demo`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.ui.kit.widgets import Button

_START_A_FIGHT = Button("Start a fight", ("start-fight",), "primary")


@dataclass(frozen=True)
class Demo:
    """The table that `heropool demo` sets."""

    campaign: str
    # Each of the two players' characters: a name and a template.
    heroes: Sequence[tuple[str, str]]
    # For the welcome: a line to set the scene, something that every hero can `/roll`, and what to
    # try after the fight has begun.
    scene: str
    roll: str
    then: str
    # The commands that the GM runs first, each with its options.
    commands: Sequence[tuple[str, Mapping[str, object]]] = ()
    # Those that must come before the heroes.
    set_up: Sequence[tuple[str, Mapping[str, object]]] = ()
    start: Button = _START_A_FIGHT
