"""The table that the demo sets."""

from bot.ui.kit.demo_table import Demo

DEMO = Demo(
    campaign="Dragons Teeth",
    heroes=[("John", "john"), ("Zip", "daredevil")],
    commands=[("npc add", {"template": "mutant-raider", "count": 3})],
    scene="Three Mutant Raiders block the mountain road.",
    steps=[
        "As **GM**, press **GM tools**, then **Start a fight**.",
        "In the seat that is awaited, press **Act**, then **Go**.",
        "As a player, try `/odds eagle vs dv 8` or `/roll agility vs 12`.",
        "As **GM**, count an evil deed in **GM tools**; then try `/battleforce retreat`.",
    ],
)
