"""What the GM is told of their own work on a scene, in an undo or their copy of the log."""

from bot.ui.kit.text import bold
from bot.ui.kit.wording import as_bookkeeping, words
from rules.core.scenes.writing.preparing import ScenePrepared

as_bookkeeping(ScenePrepared)


@words.register
def _prepared(event: ScenePrepared) -> str:
    return f"🎬 The scene {bold(event.name)} is {event.how}."
