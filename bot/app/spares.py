"""Hands a big fight, as its tracker card has just read it, to the campaign's next move."""

from bot.app.scene import Scene
from rules.core.model import Document
from rules.core.table import Address, Opened

# In characters of JSON: some twenty combatants. Anything smaller is quick to read again.
_BIG = 20_000
# The biggest take a megabyte each.
_CAMPAIGNS_KEPT = 4


class Spares:
    """Only a short cut: a spare is used once, and only if it is exactly what is stored."""

    def __init__(self) -> None:
        self._kept: dict[int, dict[Address, tuple[str, Document]]] = {}

    def keep(self, scene: Scene) -> None:
        """Nobody may use the scene after this."""
        bodies = scene.state.documents
        spares = {
            address: (body, document)
            for address, document in scene.table.opened.items()
            if document and len(body := bodies.get(address, "")) > _BIG
            if document.model_dump_json() == body
        }
        if spares:
            self._kept[scene.campaign.id] = spares
        if len(self._kept) > _CAMPAIGNS_KEPT:
            del self._kept[next(iter(self._kept))]

    def take(self, scene: Scene) -> Opened:
        spares, bodies = self._kept.pop(scene.campaign.id, {}), scene.state.documents
        return {at: document for at, (body, document) in spares.items() if bodies.get(at) == body}
