"""Reads a command that was typed on one line, such as `/declare shoot target:Demon 1 bid:1`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType as Kind
from discord.app_commands import Command, Parameter

from rules.refusal import Refusal
from rules.text import listed, quoted

# A value in quotation marks is matched whole, so that nothing in it is taken for an option.
_QUOTED = r'\s*["“„«][^"“”»]*["”“»](?=\s|$)'
_LEADING_QUOTE = re.compile(_QUOTED)
_OPTION = re.compile(rf"(?<!\S)([a-z_]+):(?!//)(?:{_QUOTED})?", re.IGNORECASE)
# What is said in the story keeps its quotation marks.
_PROSE = ("text", "say")
# A phone's keyboard puts in the first of each.
_PLAIN = str.maketrans("“”‘’−–", "\"\"''--")
_BOOLEANS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(
    ("false", "no", "off"), False
)

AnyCommand = Command[Any, ..., Any]
Upload = tuple[str, bytes]


@dataclass(frozen=True)
class Typed:
    option: Parameter
    text: str
    # Where in the line the value starts, and whether the option's name comes before it.
    start: int
    is_named: bool = True


@dataclass(frozen=True)
class Catalogue:
    """What a line can name."""

    commands: Mapping[str, AnyCommand]
    members: Mapping[str, object]
    channels: Mapping[str, object]

    def command_in(self, line: str) -> tuple[AnyCommand, int] | None:
        """With where its name ends."""
        words: list[str] = []
        for word in re.finditer(r"[^\s/]+", line):
            words.append(word[0].lower())
            if command := self.commands.get(" ".join(words)):
                return command, word.end()
        return None

    def values_of(self, option: Parameter) -> Mapping[str, object]:
        """By what is typed for them. Empty for an option that takes any text or number."""
        fixed: dict[Kind, Mapping[str, object]] = {
            Kind.boolean: {"true": True, "false": False},
            Kind.user: self.members,
            Kind.channel: self.channels,
        }
        return fixed.get(option.type) or {each.name: each.value for each in option.choices}


def _is_a_slip(found: re.Match[str], names: list[str]) -> bool:
    """`secrt:true` was meant as an option. `He said: run` was not."""
    word, after = found[1], found.string[found.end(1) + 1 :][:1]
    is_alike = len(word) > 3 and get_close_matches(word.lower(), names, cutoff=0.85)
    return bool(is_alike or (word.islower() and after.strip()))


def split(command: AnyCommand, line: str, start: int) -> list[Typed]:
    """The values in the order typed. One with no name goes to the first option left."""
    options = {each.display_name: each for each in command.parameters}
    leading = _LEADING_QUOTE.match(line, start)
    marks = []
    for found in _OPTION.finditer(line, leading.end() if leading else start):
        if found[1].lower() in options:
            marks.append(found)
        elif _is_a_slip(found, list(options)):
            has = f"It has {listed(options, most=25)}." if options else "It takes none."
            raise Refusal(f"/{command.qualified_name} has no option {quoted(found[1])}. {has}")
    ends = [*(each.start() for each in marks), len(line)]
    values = [
        Typed(options[mark[1].lower()], line[mark.end(1) + 1 : end], mark.end(1) + 1)
        for mark, end in zip(marks, ends[1:], strict=True)
    ]
    if not (bare := line[start : ends[0]]).strip():
        return values
    named = [each.option.name for each in values]
    for option in command.parameters:
        if option.name not in named and option.type is not Kind.attachment:
            return [Typed(option, bare, start, is_named=False), *values]
    raise Refusal(f"/{command.qualified_name} has no place for {quoted(bare.strip())}.")


def _integer(option: Parameter, text: str) -> int:
    name = option.display_name
    if not re.fullmatch(r"[-+]?[0-9]{1,15}", text):
        raise Refusal(f"{name} takes a whole number, not {quoted(text)}.")
    if option.min_value is not None and int(text) < option.min_value:
        raise Refusal(f"{name} must be at least {option.min_value}.")
    if option.max_value is not None and int(text) > option.max_value:
        raise Refusal(f"{name} must be at most {option.max_value}.")
    return int(text)


def _key(text: object) -> str:
    return re.sub(r"[\s@#_-]", "", str(text).translate(_PLAIN)).casefold()


def value_of(typed: Typed, catalogue: Catalogue) -> object:
    option, text = typed.option, typed.text.strip()
    name = option.display_name
    if name not in _PROSE:
        text = (text[1:-1] if _LEADING_QUOTE.fullmatch(text) else text).translate(_PLAIN)
    if not text:
        raise Refusal(f"Type a value after {name}:, or leave it out.")
    if option.type is Kind.boolean and text.lower() in _BOOLEANS:
        return _BOOLEANS[text.lower()]
    if values := catalogue.values_of(option):
        for label, value in values.items():
            if _key(text) in (_key(label), _key(value)):
                return value
        raise Refusal(f"{name} is {listed(values, 'or', most=25)}, not {quoted(text)}.")
    if option.type is Kind.integer:
        return _integer(option, text)
    if option.max_value is not None and len(text) > option.max_value:
        raise Refusal(f"{name} takes at most {option.max_value} characters.")
    return text


def _no_such_command(line: str, catalogue: Catalogue) -> Refusal:
    words = line.lstrip("/").lower().split() or [""]
    group = [name.split()[1] for name in catalogue.commands if name.startswith(f"{words[0]} ")]
    if group:
        return Refusal(f"After /{words[0]} comes {listed(group, 'or', most=25)}.")
    for typed in (words[0], " ".join(words[:2])):
        if close := get_close_matches(typed, catalogue.commands, n=1):
            return Refusal(f"There is no command {quoted('/' + typed)}. Did you mean /{close[0]}?")
    return Refusal(f"There is no command {quoted('/' + words[0])}. Type / to see them all.")


def read(line: str, catalogue: Catalogue, upload: Upload | None) -> tuple[str, dict[str, object]]:
    """The command's name and its options, as simcord's actors take them."""
    if (found := catalogue.command_in(line)) is None:
        raise _no_such_command(line, catalogue)
    command, start = found
    name, options = command.qualified_name, dict[str, object]()
    for typed in split(command, line, start):
        if typed.option.display_name in options:
            raise Refusal(f"{typed.option.display_name} is there twice. Give it once.")
        if typed.option.type is not Kind.attachment:
            options[typed.option.display_name] = value_of(typed, catalogue)
        elif not upload:
            raise Refusal(f"Attach the {typed.option.display_name} with the + button.")
    if upload:
        slot = next((each for each in command.parameters if each.type is Kind.attachment), None)
        if slot is None:
            raise Refusal(f"/{name} takes no file. Remove it, and send again.")
        options[slot.display_name] = upload
    for each in command.parameters:
        if each.required and each.display_name not in options:
            how = f"{each.display_name}: ({each.description})"
            how = "a file. Attach one with the + button" if each.type is Kind.attachment else how
            raise Refusal(f"/{name} needs {how}.")
    return name, options
