"""Who is at a table, besides the GM and whoever has a character."""

from typing import ClassVar

from rules.core.marks import OwnerId
from rules.core.model import Numbered


class CoGm(Numbered):
    """Its id is the user's."""

    kind: ClassVar[str] = "co-gm"

    id: OwnerId


class Admitted(Numbered):
    """Its id is a user's. It says whether they may make a character, whatever the setting."""

    kind: ClassVar[str] = "admitted"

    id: OwnerId
    allowed: bool = True
