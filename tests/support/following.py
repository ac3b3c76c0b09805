"""A newcomer who only ever presses the first highlighted button of `/turn`."""

from tests.support.wire import BUTTON
from tests.support.world import parts_of

_PRIMARY, _SUCCESS = 1, 3


def first_highlighted(message):
    buttons = (each for each in parts_of(message) if each["type"] == BUTTON)
    return next((each["label"] for each in buttons if each["style"] in (_PRIMARY, _SUCCESS)), None)


async def follow(person):
    """Gives the label, and the reply to pressing it."""
    turn = await person.run("turn")
    label = first_highlighted(turn.message)
    assert label, turn.private
    return label, await person.press(label, on=turn.message)
