"""The table that the demo sets."""

from bot.ui.kit.demo_table import Demo

DEMO = Demo(
    campaign="The Toll Bridge",
    set_up=[("freeform preset", {"preset": "d20"})],
    heroes=[("Knight", "knight"), ("Ranger", "ranger")],
    commands=[("npc add", {"template": "goblin", "count": 3})],
    scene="Three goblins want a toll for a bridge that is not theirs.",
    roll="1d20+wits",
    then="As the GM, type `/freeform rules` and make the game your own.",
)
