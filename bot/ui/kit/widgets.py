"""Plain descriptions of what goes on screen. `components` turns them into Discord's own."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

# Discord's limits.
MENU_OPTIONS, PANEL_LENGTH, PANEL_COMPONENTS, ROW_BUTTONS = 25, 4000, 40, 5

Style = Literal["primary", "secondary", "success", "danger"]
# A handler's name, then its arguments.
Route = tuple[str, *tuple[int | str, ...]]


@dataclass(frozen=True)
class Button:
    label: str
    route: Route
    style: Style = "secondary"


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    """The value picked reaches the handler as its last argument."""

    placeholder: str
    route: Route
    options: Sequence[Option]
    # Above 1, from none to this many can be picked, and they arrive with commas between.
    most: int = 1


@dataclass(frozen=True)
class Picture:
    """Never the only form of what it shows."""

    filename: str
    # Gives the PNG. It is called on a thread, so it must read nothing that may change.
    draw: Callable[[], bytes]
    alt_text: str


@dataclass(frozen=True)
class Attachment:
    filename: str
    data: bytes
    alt_text: str = ""


Control = Menu | list[Button]
Block = str | Picture | Control


@dataclass(frozen=True)
class Panel:
    """A card: text, menus and rows of buttons, top to bottom. Empty blocks are left out."""

    blocks: Sequence[Block]
    # The log entries that it tells of, which then count as seen: after one id, up to another.
    tells: tuple[int, int] = (0, 0)

    @property
    def has_upload(self) -> bool:
        return any(isinstance(block, Picture) for block in self.blocks)

    @property
    def components(self) -> int:
        """As Discord counts them: the card itself and each row are among them."""
        count = 1
        for block in self.blocks:
            if isinstance(block, Menu):
                count += 2 * bool(block.options)
            elif isinstance(block, list):
                count += len(block) + math.ceil(len(block) / ROW_BUTTONS)
            else:
                count += bool(block)
        return count


@dataclass(frozen=True)
class Note:
    """An ordinary message."""

    text: str
    controls: Sequence[Control] = ()
    pings: Sequence[int] = ()
    files: Sequence[Attachment] = ()

    @property
    def has_upload(self) -> bool:
        return bool(self.files)


@dataclass(frozen=True)
class Field:
    """A box in a form. Its text reaches the handler as the keyword argument `name`."""

    name: str
    label: str
    hint: str = ""
    example: str = ""
    value: str = ""
    required: bool = True
    long: bool = False
    # Discord allows 4000.
    length: int = 1000


@dataclass(frozen=True)
class Form:
    title: str
    route: Route
    fields: Sequence[Field]
    footnote: str = ""
