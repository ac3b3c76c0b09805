"""A prepared scene's lists: how each thing in one is worded, and the boxes that write it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.ui.kit.text import dotted
from bot.ui.kit.widgets import Field
from rules.core.character import Template
from rules.core.scenes.script import Award, Check, Choice, Handout, Npcs, Stock
from rules.text import NAME_LENGTH, NOTE_LENGTH, PROSE_LENGTH, counted, listed, one_line

Templates = Mapping[str, Template[Any]]
A_SCENE = "A scene's name, even one that you have yet to write"
# In a box's hint and example, it stands for a roll in the game's own terms.
A_ROLL = "<roll>"
_AS_CALLED = f"As for /roll, such as “{A_ROLL}”"


def short_box(name: str, label: str, hint: str = "", required: bool = False) -> Field:
    return Field(name, label, hint, required=required, length=NAME_LENGTH)


def prose_box(name: str, label: str, hint: str = "") -> Field:
    return Field(name, label, hint, required=False, long=True, length=PROSE_LENGTH)


def _number_box(name: str, label: str, hint: str = "", usual: int = 1) -> Field:
    return Field(name, label, hint, str(usual), required=False, length=9)


@dataclass(frozen=True)
class PartUi:
    title: str
    about: str
    boxes: Sequence[Field]
    # As plain text: what it is called, and the rest of it.
    described: Callable[[Any, Templates], tuple[str, str]]


def _handout(handout: Handout, _: Templates) -> tuple[str, str]:
    return handout.title, one_line(handout.text)


def _npcs(group: Npcs, templates: Templates) -> tuple[str, str]:
    template = templates[group.monster].title if group.monster in templates else group.monster
    details = [
        template * bool(group.name and group.name != template),
        group.side,
        "hidden" * group.start_hidden,
        f"at {listed(group.at, most=6)}" * bool(group.at),
    ]
    return f"{group.count} × {group.name or template}", dotted(details)


def _stock(stock: Stock, _: Templates) -> tuple[str, str]:
    return f"{stock.count} × {stock.item}", counted(stock.clips, "spare clip") * bool(stock.clips)


def _check(check: Check, _: Templates) -> tuple[str, str]:
    tries = f"a task, with {check.tries} tries each" if check.tries > 1 else "one roll each"
    ways = listed((f"{e.label}: {e.roll}" if e.label else e.roll for e in check.ways), "or")
    return check.name, dotted([counted(check.goal, "success", "successes"), tries, ways])


def _award(award: Award, _: Templates) -> tuple[str, str]:
    return award.reason, f"+{award.points} {award.field}".strip()


def _choice(choice: Choice, _: Templates) -> tuple[str, str]:
    failure = f"if it fails, to {choice.failure}" * bool(choice.failure)
    return choice.label, dotted([f"to {choice.to}", choice.roll and f"roll {choice.roll}", failure])


PARTS = {
    "handouts": PartUi(
        "Handouts",
        "Each is posted as the scene opens, and kept in the party's notes.",
        [short_box("title", "Title", required=True), prose_box("text", "Text")],
        _handout,
    ),
    "npcs": PartUi(
        "NPCs",
        "They come on as the scene opens. `/npc save` makes a template of your own.",
        [
            short_box("monster", "Template", "Its name, or the start of it", required=True),
            _number_box("count", "How many"),
            short_box("name", "Name", "Left empty, the template's"),
            Field(
                "at",
                "Where",
                "Squares or named places, with commas between. Left empty, where their side starts",
                "C5, D5",
                required=False,
                length=PROSE_LENGTH,
            ),
        ],
        _npcs,
    ),
    "kit": PartUi(
        "Kit",
        "The players help themselves. What the game has no figures for is a plain item.",
        [
            short_box("item", "Item", required=True),
            _number_box("count", "How many"),
            _number_box("clips", "Spare clips with each", "For a gun that takes them", 0),
        ],
        _stock,
    ),
    "rolls": PartUi(
        "Rolls and tasks",
        "The party makes them in order, before any fight, and its successes add up.",
        [
            short_box("name", "What it is for", required=True),
            Field(
                "ways",
                "The roll",
                f"{_AS_CALLED}. For a choice, one to a line, as Label: roll",
                A_ROLL,
                long=True,
                length=PROSE_LENGTH,
            ),
            _number_box("goal", "Successes needed", "From the whole party"),
            _number_box("tries", "Tries each", "More than one makes it a task"),
        ],
        _check,
    ),
    "awards": PartUi(
        "Awards",
        "Each becomes a button, with which you give it to the whole party.",
        [
            short_box("reason", "What it is for", "The players see this", required=True),
            _number_box("points", "Points"),
            short_box("field", "The sheet's field to add to", "Left empty, the game's usual one"),
        ],
        _award,
    ),
    "choices": PartUi(
        "Choices",
        "The party votes on them when the rolls and the fight are over.",
        [
            short_box("label", "What the button says", required=True),
            short_box("to", "Where it leads", A_SCENE, required=True),
            Field("roll", "A roll to make", _AS_CALLED, A_ROLL, required=False, length=NOTE_LENGTH),
            short_box("failure", "Where it leads if the roll fails", A_SCENE),
        ],
        _choice,
    ),
}
