"""Stands in for Heavy Ordnance's own adventure, with one of each thing that a party is asked."""

import tomllib

from rules.core.scenes import library
from rules.core.scenes.script import Adventure

# Each is taller than a phone's screen.
_LONG = "The corridor goes on. " * 45
_TEXT = f"""
title = "Detention"
game = "heavy-ordnance"

[scenes.doors]
title = "Two doors"
text = "One is ajar."
choices = [{{ label = "Left", to = "lock" }}, {{ label = "Right", to = "home" }}]

[scenes.lock]
title = "The padlock"
text = "It is rusty."
rolls = [{{ name = "Pick it", ways = "dexterity vs 6", goal = 20, failed = "{_LONG}" }}]
next = "gym"

[scenes.gym]
title = "The gym"
text = "{_LONG}"
map = "gym"
fog = false
fight = true
lasts = 1
npcs = [{{ monster = "mini-demon" }}]
next = "home"

[scenes.home]
title = "Home time"
text = "The bell rings at last."
ending = "victory"
"""


def put_in_place(patch=setattr):
    patch(library, "load", lambda *_: Adventure.model_validate(tomllib.loads(_TEXT)))
    library.book_of.cache_clear()
