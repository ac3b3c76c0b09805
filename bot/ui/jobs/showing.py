"""Whether what an import would put on screen is fit to go there."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bot.ui.interactions.components import custom_id
from bot.ui.kit.text import escape, length
from bot.ui.kit.widgets import MENU_OPTIONS, Block, Button, Menu, Note, Panel, Picture
from bot.ui.kit.wording import every_die, in_short, markdown, words
from bot.ui.screens import report
from rules.core.model import Event
from rules.core.story.posts import without_post
from rules.core.transfer.limits import LATEST_TIME
from rules.core.transfer.untrusted import parts

_ID_LENGTH = 100
# Longer than any campaign's id will be.
_CAMPAIGN = 10**9
_PANEL_PARTS = 40
# A masked link, a mention or a timestamp.
_LIVE_MARKUP = re.compile(r"\]\(|<[@#t]|@everyone|@here")
_TIME = re.compile(r"(?<!\\)<t:(\d+)")


class Unfit(Exception):
    """Discord would refuse the screen, or it would show a file's text as markup."""


def risky_texts(value: object) -> set[str]:
    return {part for part in parts(value) if isinstance(part, str) and _LIVE_MARKUP.search(part)}


def _require_escaped(shown: str, risky: Iterable[str]) -> None:
    """Wording escapes what users can type. A file can also fill the fields that they can't."""
    if any(text in shown and escape(text) not in shown for text in risky):
        raise Unfit


def _ids(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, list):
            yield from (custom_id(_CAMPAIGN, button.route) for button in block)
        elif isinstance(block, Menu) and block.options:
            options = block.options[:MENU_OPTIONS]
            values = {each.value for each in options if 0 < length(each.value) <= _ID_LENGTH}
            if len(values) < len(options) or not all(each.label for each in options):
                raise Unfit
            yield custom_id(_CAMPAIGN, block.route)


def require_fit(screen: Panel | Note, risky: Iterable[str]) -> None:
    blocks = screen.blocks if isinstance(screen, Panel) else [screen.text, *screen.controls]
    for block in blocks:
        if isinstance(block, Picture):
            block.draw()
    ids = list(_ids(blocks))
    buttons: list[Button] = [each for block in blocks if isinstance(block, list) for each in block]
    if (
        len(set(ids)) < len(ids)
        or len(ids) + sum(map(bool, blocks)) >= _PANEL_PARTS
        or any(length(each) > _ID_LENGTH for each in ids)
        or not all(button.label for button in buttons)
    ):
        raise Unfit
    _require_escaped("\n".join(block for block in blocks if isinstance(block, str)), risky)


def require_worded(events: Sequence[Event]) -> None:
    shown = markdown([form(event) for form in (words, every_die, in_short) for event in events])
    report.report(events)
    if any(int(seconds) > LATEST_TIME for seconds in _TIME.findall(shown)):
        raise Unfit
    # A post is escaped piece by piece, as it keeps its spoilers and its mentions of members.
    _require_escaped(shown, risky_texts(without_post(events)))


def can_show(events: Sequence[Event]) -> bool:
    try:
        require_worded(events)
    except Exception:
        return False
    return True
