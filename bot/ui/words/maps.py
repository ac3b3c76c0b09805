"""The wording of what happens on a map."""

from bot.ui.kit.menus import MAP
from bot.ui.kit.text import bold, escape, names_in_bold
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Wording, actor, as_bookkeeping, buttons, in_short, words
from rules.core.maps import moves
from rules.core.maps.walking import Walked
from rules.text import counted

_CHANGES: dict[moves.Change, str] = {
    "open": "🚪 The door at {} is **open**.",
    "shut": "🚪 The door at {} is **shut**.",
    "locked": "🔒 The door at {} is **locked**.",
    "wall": "🧱 There is a **wall** {}.",
    "gap": "🧱 The way is **open** {}.",
    "cover": "🧱 There is **cover** at {}.",
    "no cover": "🧱 The cover at {} is **gone**.",
    "revealed": "🗺️ The map is **revealed**{}.",
    "fog": "🌫️ The **fog** is back{}.",
}


@words.register
def _opened(event: moves.MapOpened) -> str:
    return f"🗺️ **A map is laid out**{f': {escape(event.name)}' * bool(event.name)}."


@words.register
def _closed(event: moves.MapClosed) -> str:
    return "🗺️ The map is put away."


@words.register
def _changed(event: moves.MapChanged) -> str:
    where = escape(event.where)
    if event.what in ("wall", "gap"):
        where = f"{'between' if ' and ' in where else 'from' if ' ' in where else 'at'} {where}"
    return _CHANGES[event.what].format(
        f": {where}" if where and event.what == "revealed" else where
    )


@words.register
def _placed(event: moves.Placed) -> str:
    where = f"at **{escape(event.at)}**" if event.at else "off the map"
    return f"📍 {names_in_bold(event.names)} {'is' if len(event.names) == 1 else 'are'} {where}."


def _went(event: Walked) -> str:
    name = bold(event.name)
    if not event.to:
        return f"👣 {name} moves, out of sight."
    if event.finds_it_locked:
        return f"🔒 {name} tries the door at **{escape(event.to)}**. It is locked."
    if event.opens_a_door and not event.yards:
        return f"🚪 {name} opens the door at **{escape(event.to)}**."
    verb = "opens a door and moves" if event.opens_a_door else "moves"
    far = f" {counted(event.yards, 'yard')}" * bool(event.yards)
    return f"👣 {name} {verb}{far} to **{escape(event.to)}**."


@words.register
def _walked(event: Walked) -> Wording:
    return [_went(event), f"👀 Now in sight: {names_in_bold(event.spots)}." * bool(event.spots)]


@in_short.register
def _walked_in_short(event: Walked) -> str:
    return _went(event) + f" That brings {names_in_bold(event.spots)} into sight." * bool(
        event.spots
    )


@actor.register
def _walker(event: Walked) -> str:
    return event.name


@buttons.register
def _map_button(event: moves.MapOpened | moves.MapChanged, entry: int) -> list[Button]:
    return [MAP]


as_bookkeeping(moves.MapOpened, moves.MapClosed, moves.MapChanged, moves.Placed)
