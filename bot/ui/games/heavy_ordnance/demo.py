"""The table that the demo sets."""

from bot.ui.kit.demo_table import Demo

DEMO = Demo(
    campaign="Hometown Elementary",
    heroes=[("Sniffles", "sniffles"), ("Bruiser", "bruiser")],
    commands=[("npc add", {"template": "average-demon", "count": 2})],
    scene="The teachers are demons, and you have the keys to the armoury.",
    steps=[
        "As **GM**, press **GM tools**, then **Start a fight**.",
        "In each seat press **Declare**, then **Bid** or **Pass**, then follow the buttons.",
        "As a player, try `/roll dex+drive vs 7` or `/character create`.",
        "To play by post, set **Pace** to `post` under **Settings** in **GM tools**.",
        "As **GM**, try `/undo` or `/adventure`. `/help` explains the rules.",
    ],
)
