"""A GM and their players, who fight one Heavy Ordnance round after another."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from tests.loopback.channel import GUILD, Channel
from tests.loopback.messages import Interaction, Said
from tests.loopback.server import Loopback

Send = Callable[[], Awaitable[Interaction]]

_ROLLS = ("rifle", "dex+drive vs 7", "strength vs 5")
# No round comes near this; it is for one whose end was missed.
_MOST_PROMPTS_EACH = 8


@dataclass
class Step:
    """Whoever plays it fills in the answer."""

    send: Send
    kind: str = "upkeep"
    answer: Said | None = None


class Table:
    def __init__(self, discord: Loopback, number: int, players: int = 3, demons: int = 3) -> None:
        self.channel = Channel(discord, 10**6 + number, GUILD + (number << 22))
        self.gm = 10**17 + number * 100
        self.players = [self.gm + seat for seat in range(1, players + 1)]
        self.demons = demons

    def _step(self, kind: str, user: int, command: str, /, **options: Any) -> Step:
        return Step(partial(self.channel.send, user, command, **options), kind)

    def _kid(self, player: int) -> str:
        return f"Kid {player - self.gm}"

    def opening(self, pace: str = "live") -> Step:
        return self._step("upkeep", self.gm, "campaign start", pace=pace)

    def mustering(self) -> list[Step]:
        create = partial(self._step, "upkeep")
        kids = [
            create(player, "character create", name=self._kid(player), template="sniffles")
            for player in self.players
        ]
        counts = [min(50, self.demons - done) for done in range(0, self.demons, 50)]
        demons = [create(self.gm, "npc add", template="average-demon", count=n) for n in counts]
        return [*kids, *demons]

    def disbanding(self) -> list[Step]:
        return [
            self._step("combat", self.gm, "combat end"),
            self._step("upkeep", self.gm, "npc remove", character="demons"),
            *(self._step("upkeep", player, "character retire") for player in self.players),
        ]

    def roll(self, number: int) -> Step:
        player = self.players[number % len(self.players)]
        return self._step("roll", player, "roll", what=_ROLLS[number % len(_ROLLS)])

    def _answering(self, question: Said) -> Step:
        """The first button, pressed by whoever is asked."""
        buttons = [each for each in question.buttons.values() if ":answer:" in each]
        if not buttons:
            return self._step("combat", self.gm, "combat next")
        seat = re.search(r"Waiting for Kid (\d+)", question.text)
        user = self.gm + int(seat[1]) if seat else self.gm
        return Step(partial(self.channel.press, user, buttons[0]), "combat")

    def _declaring(self, harmless: bool) -> list[Step]:
        order = partial(self._step, "combat", self.gm, "declare strike")
        orders = [order(target="Kid 1", character="demons")]
        if harmless:
            orders = [self._step("combat", self.gm, "declare other", what="7d", character="demons")]
        shots = [
            self._step("combat", player, "declare shoot", target=f"Demon {seat}", bid=seat % 2)
            for seat, player in enumerate(self.players, start=1)
        ]
        return [self._step("combat", self.gm, "combat start"), *orders, *shots]

    async def round(self, harmless: bool = False) -> AsyncIterator[Step]:
        for step in self._declaring(harmless):
            yield step
        said = step.answer or Said({})
        for _ in range(_MOST_PROMPTS_EACH * (self.demons + len(self.players))):
            yield (step := self._answering(said))
            said = step.answer or Said({})
            if harmless and not (said.private or "Waiting for" in said.text):
                said = await self._prompt_after(said)
            if said.is_refusal or not re.search(
                r"Waiting for(?!.* to declare)|Done|Saved", said.text
            ):
                return

    async def _prompt_after(self, result: Said) -> Said:
        """A big fight's is too long to share its result's message."""

        def has_come() -> bool:
            newest = self.channel.shown[-1]
            return newest.at > result.at and "Waiting for" in newest.text

        await self.channel.discord.until(has_come)
        return self.channel.shown[-1]

    async def _bouts(self) -> AsyncIterator[Step]:
        while True:
            for step in self.mustering():
                yield step
            async for step in self.round():
                yield step
            for step in self.disbanding():
                yield step

    async def play(self) -> AsyncIterator[Step]:
        """For ever. A sheet roll follows each move of a fight."""
        rolls = 0
        async for step in self._bouts():
            yield step
            if step.kind == "combat":
                yield self.roll(rolls := rolls + 1)
