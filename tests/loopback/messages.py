"""What the bot has said, and what it has been asked."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from tests.loopback.gateway import Json

EPHEMERAL = 64


def _parts(body: Json) -> Iterator[Json]:
    yield body
    for child in body.get("components") or []:
        yield from _parts(child)


@dataclass
class Said:
    body: Json
    private: bool = False
    at: float = field(default_factory=time.perf_counter, compare=False)
    # As Discord now has it, if it is public.
    message: Json = field(default_factory=dict, compare=False, repr=False)

    @property
    def text(self) -> str:
        return "\n".join(part["content"] for part in _parts(self.body) if part.get("content"))

    @property
    def buttons(self) -> dict[str, str]:
        """Each label's custom id."""
        return {part["label"]: part["custom_id"] for part in _parts(self.body) if "label" in part}

    @property
    def is_refusal(self) -> bool:
        return self.text.startswith("⚠️")


@dataclass
class Interaction:
    id: str
    channel: int
    payload: Json
    sent_at: float = field(default_factory=time.perf_counter)
    # Seconds from being sent.
    acknowledged_after: float | None = None
    answered_after: float = 0
    deferred: bool = False
    answer: asyncio.Future[Said] = field(default_factory=asyncio.Future)
    follow_ups: list[Said] = field(default_factory=list)

    def take(self, said: Said) -> None:
        if self.answer.done():
            self.follow_ups.append(said)
        else:
            self.answered_after = time.perf_counter() - self.sent_at
            self.answer.set_result(said)

    async def answered(self) -> Said:
        async with asyncio.timeout(60):
            return await asyncio.shield(self.answer)
