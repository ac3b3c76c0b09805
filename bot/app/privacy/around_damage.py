"""Forgetting a user in a damaged campaign. Other people's damaged records stay for the GM."""

from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.repair import Findings, owner_of
from bot.app.scene import Origin, Scene
from bot.store.queries import damage, undo_steps
from bot.store.queries.damage import ENTRY, STEP, Raw
from bot.store.queries.documents import Stored
from bot.store.queries.undo_steps import Earlier, UndoStep
from rules.core.character import Character
from rules.core.mending.forgetting import stand_in
from rules.core.mending.redaction import Traces
from rules.core.play import NOBODY


@dataclass(frozen=True)
class AroundDamage:
    found: Findings
    user: int
    their_characters: list[Raw]

    @classmethod
    async def of(cls, found: Findings, db: AsyncConnection, origin: Origin) -> "AroundDamage":
        characters = (raw for raw in found.damaged if raw.kind == Character.kind)
        theirs = [raw for raw in characters if await owner_of(db, found, raw) == origin.user]
        return cls(found, origin.user, theirs)

    @property
    def entries(self) -> set[int]:
        return {int(raw.key) for raw in self.found.damaged if raw.kind == ENTRY}

    def readable(self, scene: Scene) -> Scene:
        """With stand-ins for the damaged characters. Only the user's own get written."""
        damaged = set(self.found.documents)
        stored = {at: row for at, row in scene.stored.items() if at not in damaged}
        for raw in self.found.damaged:
            if raw.kind == Character.kind and raw.key.isdecimal():
                blank = stand_in(scene.state.game, int(raw.key))
                if raw in self.their_characters:
                    blank.name = self.found.name_of(raw) or blank.name
                    blank.owner, blank.retired = self.user, False
                stored[raw.kind, raw.key] = Stored(0, blank.model_dump_json())
        return replace(scene, stored=stored, opened=None)

    async def clear(self, db: AsyncConnection, traces: Traces, last_step: int) -> None:
        """What can't be read can't be edited, so any that holds a trace of them goes whole."""
        campaign, kept = self.found.campaign.id, []
        for raw in self.found.damaged:
            earlier = self.found.earlier.get((raw.kind, raw.key))
            if raw.kind not in (Character.kind, STEP) and traces.are_in(f"{raw.key} {raw.body}"):
                await damage.delete(db, campaign, raw)
            elif earlier and not traces.are_in(earlier):
                kept.append(Earlier(raw.kind, raw.key, 0, earlier, deleted=False))
        await damage.forget(db, campaign, self.user, traces.are_in)
        await undo_steps.clear(db, campaign)
        if kept:
            # In no channel and nobody's, so only a repair finds it.
            await undo_steps.push(db, UndoStep(campaign, last_step, 0, 0, NOBODY, False, kept))
