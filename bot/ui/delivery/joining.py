"""Makes one message of several results, so that a channel that has fallen behind catches up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.ui.interactions import components
from bot.ui.kit.text import clip
from bot.ui.kit.widgets import Button, Control, Menu, Note, Route

_Item = Button | Menu
# Leaves room for a number.
_LABEL_LENGTH = 70


def _name(item: _Item) -> str:
    return item.placeholder if isinstance(item, Menu) else item.label


def _numbered(item: _Item, number: int) -> _Item:
    name = f"{clip(_name(item), _LABEL_LENGTH)} [{number}]"
    return replace(item, placeholder=name) if isinstance(item, Menu) else replace(item, label=name)


def _own_items(notes: Sequence[Note]) -> list[list[_Item]]:
    """Discord allows an id once in a message, so a repeated control stays with the newest."""
    newest: dict[Route, tuple[int, _Item]] = {}
    for index, note in enumerate(notes):
        for control in note.controls:
            for item in [control] if isinstance(control, Menu) else control:
                newest.pop(item.route, None)
                newest[item.route] = index, item
    return [[item for at, item in newest.values() if at == index] for index in range(len(notes))]


def _packed(items: Iterable[_Item]) -> list[Control]:
    controls: list[Control] = []
    for item in items:
        if isinstance(item, Menu):
            controls.append(item)
        elif controls and isinstance(controls[-1], list):
            controls[-1].append(item)
        else:
            controls.append([item])
    return controls


def _joined(notes: Sequence[Note]) -> Note:
    """Controls that would look alike get a number, and so does the result that they belong to."""
    owned = _own_items(notes)
    names = Counter(_name(item) for own in owned for item in own)
    texts, items, number = [], [], 0
    for note, own in zip(notes, owned, strict=True):
        if any(names[_name(item)] > 1 for item in own):
            number += 1
            texts.append(f"{note.text} `[{number}]`")
            items += [_numbered(item, number) for item in own]
        else:
            texts.append(note.text)
            items += own
    pings = sorted({user for note in notes for user in note.pings})
    files = [file for note in notes for file in note.files]
    return Note("\n\n".join(texts), _packed(items), pings, files)


def join(notes: Iterable[Note]) -> tuple[Note, int]:
    """As many from the start as fit in a message with nothing cut, and how many that is."""
    rest = iter(notes)
    taken = [message := next(rest)]
    for note in rest:
        if not components.fits(longer := _joined([*taken, note])):
            break
        taken.append(note)
        message = longer
    return message, len(taken)


def with_prompt(result: Note, prompt: Note) -> Note:
    """The prompt's controls come first. Only its pings count, as the result may be an old one."""
    own, _ = _own_items([result, prompt])
    controls = [*prompt.controls, *_packed(own)]
    return Note(
        f"{result.text}\n\n{prompt.text}", controls, prompt.pings, [*result.files, *prompt.files]
    )
