"""The table that the demo sets."""

from bot.ui.kit.demo_table import Demo
from bot.ui.kit.widgets import Button

DEMO = Demo(
    campaign="Bandit Country",
    heroes=[
        ("Captain", "captain"),
        ("Robin", "archer"),
        ("Rookie", "rookie"),
        ("Hunter", "hunter"),
    ],
    scene="Three possible enemy forces lurk in the hills, and the bot plays them.",
    roll="rep",
    then="`/skirmish map` draws the table.",
    start=Button("Start the scenario", ("cr-start",), "primary"),
)
