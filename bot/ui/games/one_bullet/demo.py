"""The table that the demo sets."""

from bot.ui.kit.demo_table import Demo

DEMO = Demo(
    campaign="The Outlaws",
    heroes=[("Vega", "rifleman"), ("Moth", "sniper")],
    commands=[
        ("campaign settings", {"setting": "battlefield", "value": "compound"}),
        ("npc add", {"template": "cultist", "count": 2}),
        ("npc add", {"template": "soldier"}),
    ],
    scene="Two cultists and a soldier guard a compound full of very suspicious crates.",
    steps=[
        "As a player, press **Sheet**, then **Change loadout**, or try `/roll stealth`.",
        "As **GM**, press **GM tools**, then **Start a fight**.",
        "In the seat that is awaited, press **Act**, pick a body part, then **Go**.",
        "Press **Map**, and next turn try a grenade or **Suppress**.",
    ],
)
