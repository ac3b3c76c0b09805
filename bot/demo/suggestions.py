"""What the pop-up offers for a line that is being typed: commands, then options and values."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple

from discord import AppCommandOptionType as Kind

from bot.demo.commands import AnyCommand, Catalogue, Typed, split, value_of
from rules.games import GAMES
from rules.refusal import Refusal

_FIRST = ("turn", "roll", "say", "help", "odds", "character create", "character sheet", "undo")

# The bot's own autocomplete. It is given the command, the option, its text and the other options.
Complete = Callable[[str, str, str, dict[str, object]], Awaitable[list[dict[str, Any]]]]


class Suggestion(NamedTuple):
    label: str
    hint: str
    # The whole line, once this is taken.
    line: str


def _commands(line: str, catalogue: Catalogue, game: str) -> list[Suggestion]:
    typed = " ".join(line.lstrip("/").lower().split())
    other_games = {each.package for each in GAMES.values() if each.key != game}

    def rank(command: AnyCommand) -> tuple[bool, bool, int, str]:
        name = command.qualified_name
        is_foreign = not other_games.isdisjoint((command.module or "").split("."))
        usual = _FIRST.index(name) if name in _FIRST else len(_FIRST)
        return not name.startswith(typed), is_foreign, usual, name

    found = [each for name, each in catalogue.commands.items() if f" {typed}" in f" {name}"]
    return [
        Suggestion(f"/{each.qualified_name}", each.description, f"/{each.qualified_name} ")
        for each in sorted(found, key=rank)
    ]


def _options(command: AnyCommand, line: str, values: list[Typed]) -> list[Suggestion]:
    """Those not yet given whose names start with the last word, which may be empty."""
    word = "" if line[-1].isspace() else line.split()[-1]
    before = line.removesuffix(word)
    given = [each.option.name for each in values if each.is_named or each.text.strip() != word]
    return [
        Suggestion(f"{name}:", each.description + " (needed)" * each.required, f"{before}{name}:")
        for each in command.parameters
        if (name := each.display_name).startswith(word.lower()) and each.name not in given
    ]


async def _values(
    command: AnyCommand, line: str, values: list[Typed], catalogue: Catalogue, complete: Complete
) -> list[Suggestion]:
    *earlier, last = values
    text = last.text.strip()
    if last.option.autocomplete:
        filled = {}
        for each in earlier:
            with suppress(Refusal):
                filled[each.option.display_name] = value_of(each, catalogue)
        offered = await complete(command.qualified_name, last.option.display_name, text, filled)
        found = {each["name"]: str(each["value"]) for each in offered}
    else:
        labels = catalogue.values_of(last.option)
        found = {each: each for each in labels if text.lower().lstrip("@#") in each.lower()}
    before = line[: last.start] + " " * (not last.is_named)
    return [Suggestion(label, "", f"{before}{value} ") for label, value in found.items()]


async def suggest(
    line: str, catalogue: Catalogue, game: str, complete: Complete
) -> list[Suggestion]:
    found = catalogue.command_in(line)
    if found is None or found[1] == len(line):
        return _commands(line, catalogue, game)
    command, start = found
    try:
        values = split(command, line, start)
    except Refusal:
        return []
    if values and values[-1].text.strip() and line[-1].isspace():
        return _options(command, line, values)
    options = [] if values and not values[-1].text.strip() else _options(command, line, values)
    if not values:
        first = next((each for each in command.parameters if each.required), None)
        if first is None or first.type is Kind.attachment:
            return options
        values = [Typed(first, "", start, is_named=False)]
    return [*await _values(command, line, values, catalogue, complete), *options]
