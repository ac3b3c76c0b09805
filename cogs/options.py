"""Options that several commands share, declared once."""

import inspect
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any

from discord import Interaction, app_commands

from bot.ui.kit import autocomplete
from bot.ui.kit.autocomplete import Source
from bot.ui.responder import PROSE
from cogs.base import WHOSE, Prose, Text, completes

Callback = Callable[..., Coroutine[Any, Any, None]]


@dataclass(frozen=True)
class Shared:
    annotation: object
    default: object
    description: str
    source: Source | None = None


def character_option(description: str, source: Source) -> dict[str, Shared]:
    return {"character": Shared(Text, "", description, source)}


OWNER = character_option(WHOSE, autocomplete.own_character)
# The command never sees this one: `Responder.play` posts it with whatever move the command makes.
POST = {"say": Shared(Prose, "", "Your post for this turn")}
_WHO_ACTS = "Who acts (default: yours whose turn it is); the GM can name a group"
ACTOR = character_option(_WHO_ACTS, autocomplete.own_combatants) | POST


def _setting_the_post_aside(command: Callback) -> Callback:
    @wraps(command)
    async def without_it(
        cog: object, interaction: Interaction, /, say: str, **options: Any
    ) -> None:
        interaction.extras[PROSE] = say
        await command(cog, interaction, **options)

    return without_it


def with_options(*sets: Mapping[str, Shared]) -> Callable[[Callback], Any]:
    """Give a command these options after its own. They arrive as its `**keywords`."""
    options = {name: option for each in sets for name, option in each.items()}

    def decorate(command: Callback) -> Callback:
        signature = inspect.signature(command)
        command = _setting_the_post_aside(command) if "say" in options else command
        own = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
        added = [
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=o.default, annotation=o.annotation
            )
            for name, o in options.items()
        ]
        command.__dict__["__signature__"] = signature.replace(parameters=[*own, *added])
        app_commands.describe(**{name: o.description for name, o in options.items()})(command)
        completes(**{name: o.source for name, o in options.items() if o.source})(command)
        return command

    return decorate
