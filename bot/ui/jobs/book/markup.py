"""Discord's Markdown as HTML. No link, picture or tag of a user's gets through."""

import re
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from bot.ui.kit.prose import with_emoji_named
from rules.core.story.posts import runs

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Private-use characters, which stand for a spoiler while the rest is rendered.
_OPEN, _CLOSE = "\ue000", "\ue001"
_HELD = re.compile(f"{_OPEN}([0-9]+){_CLOSE}")
_SMALL = re.compile(r"(^|<p>|<br>\n)-# (.*?)(?=<br>|</p>|$)")
# In Discord a quotation or a list ends with its last marked line.
_BLOCK_END = re.compile(r"^((?:> |[-*] |[0-9]+\. ).*)\n(?=[^\s>\-*0-9]|\*\S|-#)", re.MULTILINE)
_RULES = (
    "emphasis",
    "strikethrough",
    "blockquote",
    "heading",
    "list",
    "backticks",
    "fence",
    "escape",
    "newline",
)


@cache
def _markdown() -> "MarkdownIt":
    # Only a child makes books, so the bot itself is spared its memory.
    from markdown_it import MarkdownIt

    return MarkdownIt("zero", {"breaks": True, "xhtmlOut": False}).enable(_RULES)


def _html(text: str, is_inline: bool) -> str:
    tokens = (_markdown().parseInline if is_inline else _markdown().parse)(text)
    for token in (each for block in tokens for each in (block, *(block.children or ()))):
        if token.markup == "__":
            token.tag = "u"
        elif token.type.startswith("heading"):
            # Below the book's own.
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
    return str(_markdown().renderer.render(tokens, _markdown().options, {}))


def rendered(text: str, is_inline: bool = False) -> str:
    """A spoiler is rendered apart, so that no stray mark can close it early."""
    spoilers, pieces = [], []
    for piece, hidden in runs(with_emoji_named(text).replace(_OPEN, "").replace("\u200b", "")):
        if hidden:
            spoilers.append(
                f'<span class="spoiler" tabindex="0"><span>{_html(piece, True)}</span></span>'
            )
        pieces.append(f"{_OPEN}{len(spoilers) - 1}{_CLOSE}" if hidden else piece)
    before, *rest = re.split(r"^>>> ", "".join(pieces), maxsplit=1, flags=re.MULTILINE)
    source = before + "".join("> " + each.replace("\n", "\n> ") for each in rest)
    html = _SMALL.sub(r"\1<small>\2</small>", _html(_BLOCK_END.sub(r"\1\n\n", source), is_inline))
    return _HELD.sub(lambda held: spoilers[int(held[1])], html)


def plain(text: str) -> str:
    paragraphs = re.split(r"\n{2,}", escape(text))
    return "".join(f"<p>{each}</p>".replace("\n", "<br>") for each in paragraphs if each)
