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
    roll="speed",
    then="As a player, `/character sheet` leads to the shop and supergroups.",
)
