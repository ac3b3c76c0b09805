"""Who is at a table, besides the GM and whoever has a character."""

from typing import TYPE_CHECKING, Any, ClassVar, Self

from rules.core.marks import OwnerId
from rules.core.model import Document, Numbered

if TYPE_CHECKING:
    from rules.core.table import Table

# The user of the moves that the bot makes by itself.
NOBODY = 0


class BotGm(Document):
    """While a campaign has this the bot is its GM, and nobody else has a GM's rights."""

    kind: ClassVar[str] = "bot-gm"

    # Whether it has offered the party an adventure, and had the campaign's own to offer.
    invited: bool = False
    has_own: bool = False

    @property
    def key(self) -> str:
        return ""

    def exported(self, user: int, table: "Table[Any]") -> Self | None:
        """Whoever imports a campaign is its GM."""
        return None


class CoGm(Numbered):
    """Its id is the user's."""

    kind: ClassVar[str] = "co-gm"

    id: OwnerId


class Admitted(Numbered):
    """Its id is a user's. It says whether they may make a character, whatever the setting."""

    kind: ClassVar[str] = "admitted"

    id: OwnerId
    allowed: bool = True
