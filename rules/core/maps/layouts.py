"""The ready maps, which every game offers."""

from functools import cache

from rules.core.maps.plans import read_plan
from rules.core.maps.state import Floor
from rules.core.model import Value
from rules.data_files import load
from rules.names import Named, find


class Layout(Value):
    name: str
    blurb: str
    plan: str
    # In place of the plan's marks, where the order matters or a side starts on a named place.
    party: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()


LAYOUTS = load("core.maps", "layouts", dict[str, Layout])
NAMED = [Named(key, key, (each.name,)) for key, each in LAYOUTS.items()]


@cache
def _floor(key: str) -> Floor:
    layout = LAYOUTS[key]
    floor = read_plan(layout.plan, layout.name)
    starts = {
        "party_starts": layout.party or floor.party_starts,
        "foes_start": layout.foes or floor.foes_start,
    }
    return floor.model_copy(update=starts)


def layout_called(typed: str) -> Floor:
    """By its key or its name."""
    return _floor(find(typed, NAMED, "layout"))
