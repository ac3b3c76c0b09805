"""The screens that each game supplies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.app.scene import Scene
from bot.ui.widgets import Panel
from rules.core.character import Character


@dataclass(frozen=True)
class GameUi:
    sheet: Callable[[Scene, Character[Any]], Panel]
    builder: Callable[[Scene], Panel]
    help_topics: Mapping[str, str]
