"""The commands that the bot has registered, and what Discord lets people send to them."""

from collections.abc import Iterator

from tests.loopback.gateway import Json

SUBCOMMAND, GROUP, USER, CHANNEL, ATTACHMENT = 1, 2, 6, 7, 11
MESSAGE_MENU = 3
PLAIN_TYPES = {str: 3, int: 4, bool: 5}


def _leaves(commands: list[Json], above: str = "") -> Iterator[tuple[str, dict[str, Json]]]:
    for command in commands:
        name, options = above + command["name"], command.get("options", [])
        if any(option["type"] in (SUBCOMMAND, GROUP) for option in options):
            yield from _leaves(options, f"{name} ")
        else:
            yield name, {option["name"]: option for option in options}


def options_by_command(registered: list[Json]) -> dict[str, dict[str, Json]]:
    return dict(_leaves([each for each in registered if each["type"] != MESSAGE_MENU]))


def message_menus(registered: list[Json]) -> set[str]:
    return {each["name"] for each in registered if each["type"] == MESSAGE_MENU}


def _fits(option: Json, given: Json) -> bool:
    value = given["value"]
    size: int = len(value) if given["type"] == PLAIN_TYPES[str] else int(value)
    bound = "length" if given["type"] == PLAIN_TYPES[str] else "value"
    choices = [choice["value"] for choice in option.get("choices", [])]
    return bool(
        given["type"] == option["type"]
        and option.get(f"min_{bound}", size) <= size <= option.get(f"max_{bound}", size)
        and value in (choices or [value])
    )


def check_options(options: dict[str, Json], data: Json) -> None:
    """Discord would not send the rest, and discord.py would ignore a misspelt option."""
    given = data["options"]
    while given and "options" in given[0]:
        given = given[0]["options"]
    required = {name for name, option in options.items() if option.get("required")}
    assert required <= {each["name"] for each in given} <= set(options), f"Wrong options: {data}"
    assert all(_fits(options[each["name"]], each) for each in given), f"Wrong values: {data}"
