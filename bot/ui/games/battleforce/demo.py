"""The table that the demo sets."""

from bot.ui.kit.demo_table import Demo

DEMO = Demo(
    campaign="Dragons Teeth",
    heroes=[("John", "john"), ("Zip", "daredevil")],
    commands=[("npc add", {"template": "mutant-raider", "count": 3})],
    scene="Three Mutant Raiders block the mountain road.",
    roll="agility vs 12",
    then="As a player, try `/odds muscle vs 12` for the exact chances.",
)
