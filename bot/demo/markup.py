"""Discord's Markdown as HTML. No tag of a user's gets through.

Discord's blocks are single lines, unlike CommonMark's, so they are read here. markdown-it reads the
emphasis, code and escapes inside them.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from html import escape
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_FENCE = r"```(?:[\w+-]*\n)?(?P<code>.+?)\n?```"
_SPOILER = r"\|\|(?P<spoiler>(?:\\.|[^\\])+?)\|\|"
# A spoiler or a block of code keeps its line going, so that no mark inside can end it early.
_LINE = re.compile(rf"((?:\\[^\n]|{_FENCE}|`[^`\n]+`|{_SPOILER}|[^\n])*)\n", re.DOTALL)
_QUOTE = re.compile(r"^>(?: |$)", re.MULTILINE)
_BLOCK = re.compile(
    r"(?:(?P<heading>#{1,3})|(?P<small>-#)|(?P<indent> *)(?:[-*]|(?P<number>[0-9]{1,9})\.)) +(?=\S)"
)
_ADDRESS = r"https?://[^\s<>]*[^\s<>.,:;!?\"')\]*_|~]"
_SPECIAL = re.compile(
    rf"{_FENCE}|{_SPOILER}"
    r"|<(?P<sign>[@#])!?(?P<id>[0-9]{1,20})>"
    r"|<t:(?P<time>-?[0-9]{1,12})(?::(?P<style>[tTdDfFR]))?>"
    r"|<a?(?P<emoji>:\w+:)[0-9]+>"
    r"|\[(?P<label>(?:\\.|[^\\\[\]\n])+)\]\(<?(?P<target>https?://[^\s<>)]+)>?\)"
    rf"|<(?P<bracketed>https?://[^\s<>]+)>|(?P<address>{_ADDRESS})",
    re.DOTALL,
)
_ORDINARY = re.compile(r"(?:(?!https?://)[^\n\\`*_~|<\[])+")
_JUMP = re.compile(r"https://discord\.com/channels/[0-9]+/([0-9]+)(?:/([0-9]+))?")

# Members' and channels' names, by id.
Names = Mapping[int, str]


def _link(address: str, label: str, names: Names) -> str:
    if jump := _JUMP.fullmatch(address):
        label = label or f"#{escape(names.get(int(jump[1]), 'unknown'))}"
        place = f'data-channel="{jump[1]}" data-message="{jump[2] or ""}"'
        return f'<button class="mention" {place}>{label}</button>'
    address = escape(address)
    return f'<a href="{address}" target="_blank" rel="noreferrer">{label or address}</a>'


def _special(found: re.Match[str], names: Names) -> str:
    if found["code"]:
        return f"<pre>{escape(found['code'])}</pre>"
    if found["spoiler"]:
        hidden = _inline(found["spoiler"], names)
        return f'<span class="spoiler" role="button" tabindex="0"><span>{hidden}</span></span>'
    if found["sign"] == "#":
        return _link(f"https://discord.com/channels/0/{found['id']}", "", names)
    if found["sign"]:
        return f'<span class="mention">@{escape(names.get(int(found["id"]), "unknown"))}</span>'
    if found["time"]:
        # The page words it, in the reader's own time zone.
        return f'<time data-at="{found["time"]}" data-style="{found["style"] or "f"}"></time>'
    if found["emoji"]:
        return found["emoji"]
    address = found["target"] or found["bracketed"] or found["address"]
    return _link(address, _inline(found["label"] or "", names), names)


def _text(state: StateInline, silent: bool) -> bool:
    """In place of markdown-it's own rule, which would run over the start of Discord's marks."""
    if found := _SPECIAL.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("html_inline", "", 0).content = _special(found, state.env["names"])
    elif found := _ORDINARY.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0]
    else:
        return False
    state.pos = found.end()
    return True


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("zero", {"breaks": True, "xhtmlOut": False})
    markdown.inline.ruler.at("text", _text)
    return markdown.enable(["emphasis", "strikethrough", "backticks", "escape", "newline"])


def _inline(text: str, names: Names) -> str:
    tokens = _markdown().parseInline(text, {"names": names})
    for token in tokens[0].children or ():
        if token.markup == "__":
            token.tag = "u"
    html = str(_markdown().renderer.render(tokens, _markdown().options, {}))
    return html.replace("<br>\n", "<br>")


def _lines(text: str) -> list[str]:
    return [found[1] for found in _LINE.finditer(text + "\n")]


def _marked(mark: re.Match[str], names: Names) -> str:
    inner = _inline(mark.string[mark.end() :], names)
    if mark["heading"]:
        # Below the page's own.
        level = len(mark["heading"]) + 1
        return f"<h{level}>{inner}</h{level}>"
    if mark["small"]:
        return f"<small>{inner}</small>"
    number = f' value="{mark["number"]}"' if mark["number"] else ""
    nested = ' class="nested"' if mark["indent"] else ""
    return f"<li{number}{nested}>{inner}</li>"


def _wrapper(line: str) -> str:
    if (mark := _BLOCK.match(line)) is None:
        return "div"
    return "ol" if mark["number"] else "" if mark["indent"] is None else "ul"


def _blocks(lines: list[str], names: Names) -> Iterator[str]:
    for tag, run in groupby(lines, _wrapper):
        if tag == "div":
            text = "\n".join(run)
            # A browser gives no height to an empty last line.
            inner = _inline(text, names) + "<br>" * (not text or text.endswith("\n"))
        else:
            inner = "".join(_marked(mark, names) for mark in map(_BLOCK.match, run) if mark)
        yield f"<{tag}>{inner}</{tag}>" if tag else inner


def rendered(text: str, names: Names) -> str:
    lines = _lines(text.strip())
    for place, line in enumerate(lines):
        if line.startswith(">>> "):
            lines[place:] = [f"> {each}" for each in (line[4:], *lines[place + 1 :])]
            break
    html = []
    for is_quoted, run in groupby(lines, lambda line: bool(_QUOTE.match(line))):
        inner = "".join(_blocks([_QUOTE.sub("", e) if is_quoted else e for e in run], names))
        html.append(f"<blockquote>{inner}</blockquote>" if is_quoted else inner)
    return "".join(html)
