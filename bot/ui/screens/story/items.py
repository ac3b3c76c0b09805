"""What a character carries, and the party's stash."""

from bot.app.scene import Scene
from bot.ui.kit.menus import MY_TURN
from bot.ui.kit.text import escape
from bot.ui.kit.widgets import Button, Field, Form, Note
from bot.ui.words.story.items import item_words
from rules.core.story import items
from rules.core.story.items import Holder
from rules.text import NAME_LENGTH

_VERBS = {"give": "Add", "pass": "Pass", "drop": "Drop"}


def _rows(holder: Holder) -> list[str]:
    rows = [f"- {item_words(name, count)}" for name, count in holder.items.items()]
    return [f"### {escape(holder.name or items.STASH.name)}", *(rows or ["No items."])]


def listing(named: str, scene: Scene) -> Note:
    own = items.readable_holder(scene.table, scene.user, named)
    stash = _rows(items.stash(scene.table)) if own.character and not named else []
    row = [Button(f"{label}…", ("item-form", verb)) for verb, label in _VERBS.items()]
    return Note("\n".join([*_rows(own), *stash]), [[*row, MY_TURN]])


def item_form(verb: str, scene: Scene) -> Form:
    count = Field(
        "count", "How many", f"Left empty, {'one' if verb == 'give' else 'all'}", required=False
    )
    hint = "A character, or stash. Left empty, " + (
        "you" if verb == "give" else "into or out of the stash"
    )
    to = Field("to", "Who gets it", hint, required=False)
    boxes = [
        Field("name", "What", example="Brass key", length=NAME_LENGTH),
        *[to] * (verb != "drop"),
        count,
    ]
    return Form(f"{_VERBS.get(verb, 'Move')} an item", ("item", verb), boxes)
