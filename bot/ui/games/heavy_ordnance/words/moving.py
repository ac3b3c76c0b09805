"""The wording of moves on a map. A report tells a rush with its blow, and skips a mere step."""

from collections.abc import Sequence

from bot.ui.kit.text import bold, escape, names_in_bold
from bot.ui.kit.wording import (
    Aside,
    Trivia,
    Wording,
    Working,
    actor,
    among,
    as_following_on,
    in_paragraph,
    in_short,
    sentences,
    trivia,
    words,
)
from rules.core.model import Event
from rules.heavy_ordnance.attacks.on_map import Scattered
from rules.heavy_ordnance.attacks.strides import Advanced
from rules.heavy_ordnance.round.turn import NO_TARGET, Acted, Held
from rules.text import counted

Events = Sequence[Event]

_VERBS = {"move": "runs", "rush": "rushes", "step": "steps"}
_BEARINGS = (
    "up",
    "up and right",
    "right",
    "down and right",
    "down",
    "down and left",
    "left",
    "up and left",
)

as_following_on(Scattered)


def _is_plain(event: Advanced) -> bool:
    """There is nothing to it but the ground covered."""
    walked = event.walked
    return not (walked.spots or walked.opens_a_door or walked.finds_it_locked)


def _how_far(event: Advanced) -> str:
    yards = event.walked.yards
    return f" {counted(yards, 'yard')}" if yards and event.how != "step" else ""


def _went(event: Advanced) -> str:
    walked, name = event.walked, bold(event.walked.name)
    if not walked.to:
        return f"👣 {name} moves, out of sight."
    to = f"**{escape(walked.to)}**"
    if walked.finds_it_locked:
        return f"🔒 {name} tries the door at {to}. It is locked."
    door = "opens a door and " * walked.opens_a_door
    if not walked.yards:
        return f"👀 {name} {door}comes into sight at {to}."
    toward = f" toward {escape(event.quarry)}," * bool(event.quarry and event.how != "step")
    mark = "👣" if event.how == "step" else "🏃"
    return f"{mark} {name} {door}{_VERBS[event.how]}{_how_far(event)}{toward} to {to}."


def _spotted(event: Advanced) -> str:
    spots = event.walked.spots
    return f"👀 That brings {names_in_bold(spots)} into sight." * bool(spots)


@words.register
def _advanced(event: Advanced) -> Wording:
    if event.how == "step" and _is_plain(event):
        return Aside(_went(event))
    return [_went(event), _spotted(event)]


@in_short.register
def _advanced_in_short(event: Advanced) -> str:
    return sentences([_went(event), _spotted(event)])


@actor.register
def _who_goes(event: Advanced) -> str:
    return event.walked.name


def _is_told_with_the_deed(event: Advanced, after: Events) -> bool:
    deed = next((each for each in after if isinstance(each, Acted | Held)), None)
    if isinstance(deed, Held):
        return event.how == "rush" and deed.reason == NO_TARGET and _is_plain(event)
    return deed is not None and event.how != "move" and _is_plain(event)


def lead_in(before: Events, link: str = "and") -> str:
    """`rushes 4 yards and `, to open the deed that comes next."""
    rushes = [e for e in among(before, Advanced) if e.how == "rush" and _is_plain(e)]
    if not rushes or any(isinstance(each, Acted | Held) for each in before):
        return ""
    far = _how_far(rushes[0]) or (" out of hiding" if rushes[0].walked.to else "")
    return f"rushes{far}{',' * (link != 'and')} {link} "


@in_paragraph.register
def _in_the_turn(event: Advanced, before: Events, after: Events) -> str:
    return "" if _is_told_with_the_deed(event, after) else in_short(event)


@trivia.register
def _one_of_many(event: Advanced, after: Events) -> Trivia | None:
    name = event.walked.name
    if not _is_plain(event):
        return None
    if after:
        return trivia(after[0], after[1:]) if event.how == "step" else None
    if not event.walked.to:
        return Trivia(name, "👣 {} move, out of sight.")
    if not event.quarry:
        return None
    arrive = "come into sight, and " * (not event.walked.yards)
    return Trivia(name, f"🏃 {{}} {arrive}close in on {escape(event.quarry)}.")


@words.register
def _scattered(event: Scattered) -> Wording:
    where = f"at **{escape(event.to)}**" if event.to else "out of sight"
    way = _BEARINGS[(event.face - 1) % len(_BEARINGS)]
    return [f"💨 It comes down {where}.", Working(f"d8 {event.face}: {way}")]
