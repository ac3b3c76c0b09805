"""The part of a fight that every game has: who is in it and whom it awaits."""

from typing import ClassVar

from pydantic import Field

from rules.core.model import Numbered, Value

# The prompts of a round whose actions are declared together.
DECLARE, RESOLVE = "declare", "resolve"


class Prompt(Value):
    """A question that a fight has stopped on. Buttons name it by id."""

    id: int
    kind: str
    round: int
    # Whose turn it concerns, which need not be who is asked.
    subject: int | None
    # The characters asked. With none, the GM is.
    who: tuple[int, ...]
    choices: tuple[str, ...] = ()


class Fight(Numbered):
    kind: ClassVar[str] = "fight"

    channel: int
    round: int = 1
    members: list[int] = Field(default_factory=list)
    fallen: list[str] = Field(default_factory=list)
    prompt: Prompt | None = None
    # A single action outside a proper fight: it has no tracker card and holds nobody up.
    brief: bool = False
    # From Resolve to the end of a `post` round, while standing orders answer its prompts.
    resolving: bool = False
