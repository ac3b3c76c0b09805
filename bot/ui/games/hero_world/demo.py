"""The table that the demo sets."""

from bot.ui.kit.demo_table import Demo

DEMO = Demo(
    campaign="Justice Squad",
    heroes=[("Swiftwind", "swiftwind"), ("Ember", "ember")],
    commands=[
        ("heroworld found", {"name": "Justice Squad", "character": "Swiftwind"}),
        ("npc add", {"template": "henchman", "count": 2}),
        ("npc add", {"template": "red-demon"}),
    ],
    scene="The Red Demon and two henchmen are leaving the bank with other people's money.",
    steps=[
        "As **GM**, press **GM tools**, then **Start a fight**.",
        "In the seat that is awaited, press **Act**, then **Go**.",
        "As a player, try `/roll speed`, or press **Sheet** for the shop and supergroups.",
        "As **GM**, award the party in **GM tools**, or roll up a **World**.",
    ],
)
