"""What comes of an adventure's import. Someone who may go on to play it is given no names."""

from collections.abc import Sequence

from bot.app.scene import Scene
from bot.ui.kit.menus import way_home
from bot.ui.kit.text import bold, clip, escape, fit_lines, lines, small
from bot.ui.kit.widgets import Attachment, Button, Note, Panel
from bot.ui.words.transfer import adventure_counts
from rules.core.scenes.library import numbers
from rules.core.transfer.adventures.reading import Flaw, Reading
from rules.core.transfer.adventures.storing import AdventureImported, Clashes
from rules.core.transfer.limits import MOST_FAULTS
from rules.text import counted, listed, quoted

_LINE_LENGTH, _REMARKS_LENGTH = 400, 2800
_KINDS = ("scene", "monster", "map", "home-made thing")


def _fault(flaw: Flaw) -> str:
    where = ", ".join(filter(None, [flaw.where, clip(flaw.key, 100)]))
    return f"- {bold(where)}: {clip(escape(flaw.why), _LINE_LENGTH)}"


def faults(flaws: Sequence[Flaw]) -> Note:
    many = f"over {MOST_FAULTS} faults" if flaws[MOST_FAULTS:] else counted(len(flaws), "fault")
    return Note(
        lines(
            [
                f"⚠️ **Nothing was imported: that file has {many}.**",
                *map(_fault, flaws[:MOST_FAULTS]),
                small("Mend the file, and use `/scene import` again."),
            ]
        )
    )


def ask_to_replace(scene: Scene, clashes: Clashes, file: Attachment) -> Note:
    rows = [
        f"- {counted(len(names), kind)}{f': {escape(listed(names, most=5))}' * scene.sees_prep}"
        for kind, names in zip(_KINDS, clashes, strict=True)
        if names
    ]
    text = [
        "📥 **That file is sound, but would replace these of the same name:**",
        *rows,
        small(
            "Nothing is saved until you press the button. To keep both, rename those in the file."
        ),
    ]
    return Note(lines(text), [[Button("Replace them", ("scene-import",), "danger")]], files=[file])


def imported(scene: Scene, reading: Reading) -> Panel:
    adventure, unreached = reading.adventure, reading.unreached
    counts = adventure_counts(AdventureImported.of(adventure))
    if not scene.sees_prep:
        idle = f"❗ Nothing leads to {counted(len(unreached), 'scene')}." * bool(unreached)
        return Panel(
            [
                lines([f"📥 **The adventure is imported:** {counts}.", idle]),
                [Button("Play it", ("adventures",), "primary"), *way_home(scene)],
            ]
        )
    idle = f"Nothing leads to {listed(map(quoted, unreached))}." * bool(unreached)
    stranded = (
        f"You had {listed(map(quoted, reading.stranded), most=5)} already, and nothing leads there "
        "from this adventure. /scene edit can link or delete a scene."
    ) * bool(reading.stranded)
    said = (idle, stranded, *reading.remarks)
    remarks = [f"❗ {clip(escape(each), 2 * _LINE_LENGTH)}" for each in said if each]
    first = numbers(scene.table, own=True)[adventure.first]
    return Panel(
        [
            f"📥 {bold(adventure.title)} is imported: {counts}.",
            fit_lines(remarks, _REMARKS_LENGTH),
            small(
                "The players see none of it yet. `/scene list` shows it, and `/undo` takes it out."
            ),
            [Button("Start its first scene", ("scene-start", 1, first)), *way_home(scene)],
        ]
    )
