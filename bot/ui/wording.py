"""Each kind of event registers its words here, and any buttons that go with it."""

from functools import singledispatch

from bot.ui.widgets import Button
from rules.core.model import Event


@singledispatch
def words(event: Event) -> str:
    raise NotImplementedError(f"No wording for {type(event).__name__}")


@singledispatch
def buttons(event: Event, entry: int) -> list[Button]:
    return []
