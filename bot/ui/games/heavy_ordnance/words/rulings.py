"""What becomes of the GM's ruling when an action is changed."""

from bot.ui.kit.text import dotted, names_in_bold, signed
from bot.ui.kit.wording import words
from rules.heavy_ordnance.round.declaring import RulingSetAside
from rules.text import counted


def ruled_words(ruled: dict[str, int]) -> str:
    return dotted(
        [
            f"difficulty {ruled['difficulty']}" if "difficulty" in ruled else "",
            f"modifier {signed(ruled['modifier'])}d" if "modifier" in ruled else "",
            counted(ruled["yards"], "yard") if "yards" in ruled else "",
        ]
    )


@words.register
def _set_aside(event: RulingSetAside) -> str:
    who = names_in_bold(event.names)
    return f"⚖️ The GM's ruling on {who} no longer applies: it was for another action or target."
