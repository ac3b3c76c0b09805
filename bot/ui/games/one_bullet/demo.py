"""The table that the demo sets."""

from bot.ui.kit.demo_table import Demo

DEMO = Demo(
    campaign="The Outlaws",
    heroes=[("Vega", "rifleman"), ("Moth", "sapper")],
    commands=[
        ("map new", {"layout": "compound"}),
        ("npc add", {"template": "cultist", "count": 2}),
        ("npc add", {"template": "soldier"}),
    ],
    scene="Two cultists and a soldier guard a compound full of very suspicious crates.",
    roll="stealth",
    then="`/map show` draws what the party can see.",
)
