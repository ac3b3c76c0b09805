"""The table that the demo sets."""

from bot.ui.kit.demo_table import Demo

DEMO = Demo(
    campaign="Hometown Elementary",
    heroes=[("Sniffles", "sniffles"), ("Scout", "scout")],
    commands=[
        ("npc add", {"template": "average-demon", "count": 2}),
        ("gear give", {"item": "M67", "character": "Scout"}),
        ("map new", {"layout": "gym"}),
    ],
    scene="The teachers are demons, and two of them are in the gym.",
    roll="dex+drive vs 7",
    then="Type `/` for every command, or tap the clock to see a deadline pass.",
)
