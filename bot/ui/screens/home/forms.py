"""Forms that stand in for typing a command."""

from bot.app.scene import Scene
from bot.ui.kit.menus import require_gm, require_manager, who_box
from bot.ui.kit.widgets import Field, Form
from rules.core import roster
from rules.text import NAME_LENGTH, listed

_DATE = "Such as 3 days, Monday or 5 January"
_ROLL = Field("what", "The roll", "Dice, something on the sheet, or a macro", "2d6+3")
_NOTE = Field("note", "What it is for", required=False)


def roll(scene: Scene) -> Form:
    return Form("Roll", ("rolled",), [_ROLL, _NOTE])


def call(scene: Scene) -> Form:
    require_gm(scene)
    return Form("Call for a roll", ("called",), [_ROLL, who_box("the party"), _NOTE])


def damage(scene: Scene) -> Form:
    require_gm(scene)
    boxes = [who_box(), Field("amount", "Damage", "It ignores armour. Below zero heals", "3")]
    if places := scene.table.game.fights.locations:
        boxes.append(Field("location", "Where", listed(places, "or"), required=False))
    return Form("Damage or heal", ("damage",), boxes)


def effect(is_ruling: int, scene: Scene) -> Form:
    """A ruling is one that is made from a round's screen."""
    require_gm(scene)
    boxes = [
        who_box(),
        Field("name", "Why", "Everyone sees it", "Slippery floor"),
        Field("dice", "Bonus", "Added to their rolls; below zero takes away", "1", required=False),
        Field("difficulty", "Harder by", "Below zero is easier", "2", required=False),
        Field("rounds", "Rounds", "Counting this one; 0 ends it", value="1"),
    ]
    return Form("A ruling" if is_ruling else "An effect", ("effect", is_ruling), boxes)


def away(scene: Scene) -> Form:
    box = Field("until", "Until when, or for how long", _DATE, value="1 week")
    return Form("Time away", ("away",), [box], "Your standing orders play meanwhile.")


def pause(scene: Scene) -> Form:
    require_manager(scene)
    box = Field("until", "Until", f"{_DATE}. Left empty, until you resume", required=False)
    return Form("Pause the deadlines", ("pause",), [box])


def rename(scene: Scene) -> Form:
    require_manager(scene)
    box = Field("name", "Name", value=scene.campaign.name, length=NAME_LENGTH)
    return Form("Rename the campaign", ("rename",), [box])


def edit(character: int, scene: Scene) -> Form:
    name = roster.find_one(scene.table, scene.user, character).name
    boxes = [
        Field("field", "What to change", "As the sheet calls it", "Name"),
        Field("value", "To", "Such as 30 or +5. On a list, +item adds and -item takes away"),
    ]
    return Form(f"Edit {name}", ("edit", character), boxes)


def npc(scene: Scene) -> Form:
    require_gm(scene)
    boxes = [
        Field("name", "Name", length=NAME_LENGTH),
        Field("stats", "Scores and skills", "Each with its number, and commas between"),
        Field("gear", "Weapons and gear", "With commas between", required=False),
        Field("count", "How many", value="1"),
    ]
    return Form("An NPC of your own", ("npc-create",), boxes)
