"""The table that the demo sets."""

from bot.ui.kit.demo_table import Demo

DEMO = Demo(
    campaign="Bandit Country",
    heroes=[
        ("Captain", "captain"),
        ("Robin", "archer"),
        ("Rookie", "rookie"),
        ("Hunter", "hunter"),
    ],
    scene="Three possible enemy forces lurk in the hills, and the bot plays them.",
    steps=[
        "As **GM**, press **GM tools**, then **Start the scenario**.",
        "In each seat that is awaited, press **Act**, then **Go**. **Map** draws the table.",
        "Try `/odds rifle+cover` as **Player 2**, or `/skirmish tables` as anyone.",
    ],
)
