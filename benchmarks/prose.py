"""Seeded posts that read like a table's: narration, speech, markup, accents and many names."""

from collections.abc import Iterator
from itertools import accumulate, product
from random import Random

_FORMS = (
    "{who} {did} the {sort} {thing} {where}.",
    "The {thing} {where} is {sort}, and {who} does not like it.",
    '"{remark}," says {who}, {manner}.',
    "“{remark}. {remark}.”",
    "*{who} {did} a {thing}, {manner}.*",
    "{when}, {who} {did} the {thing} and then {did} the {sort} {thing}.",
    "{when}, there is a {sort} {thing} {where} — {who} has seen it too.",
    '"Who left the {thing} {where}? Was it {who}?"',
    "Nobody from {who}'s side {did} the **{sort} {thing}**, so it stays {where}.",
    "||{who} {did} the {thing} {where}.||",
)
_PARTS = {
    "did": """opens, searches, drops, hides, examines, kicks, remembers, follows, carries, unlocks,
        watches, mends, steals, ignores, drags, sketches, counts, burns, throws, borrows, finds,
        avoids, polishes, weighs, shakes, buries, describes, listens to, points at, trips over""",
    "sort": """old, rusty, narrow, wet, enormous, silent, broken, golden, crooked, warm, empty,
        familiar, dusty, heavy, pale, stolen, forgotten, tiny, scorched, naïve, bitter, hollow""",
    "thing": """door, key, map, window, letter, rope, lantern, knife, ledger, bell, ladder, coat,
        bottle, mirror, drum, coin, photograph, trunk, candle, radio, engine, statue, glove, crate,
        whistle, telescope, banner, kettle, façade, piñata, compass, helmet, violin, anchor, wheel,
        notebook, curtain, shovel, medal, basket, chain, skull, umbrella, clock, saddle, flute""",
    "where": """in the cellar, behind the café, under the stairs, by the river, on the roof,
        at the end of the corridor, near the gate, inside the chapel, across the yard, in the dark,
        beyond the orchard, among the reeds, outside the library, beneath the bridge, uphill""",
    "manner": """without looking up, grinning, as quietly as possible, with a sigh, far too loudly,
        still out of breath, half asleep, after a long pause, hands shaking, to nobody at all 🙂""",
    "when": """At dawn, Later that night, Before anyone can answer, Meanwhile, After supper,
        For a moment, When the rain stops, Three days on, All at once, Just as the bell rings""",
    "remark": """We should not be here, I told you so, That was not the plan, Keep your voice down,
        It's only a scratch, Somebody has been here before us, I'll go first, Give me a minute,
        You owe me for this, I have a bad feeling about it, Let's ask in the morning, Run""",
}
_CHOICES = {part: [" ".join(e.split()) for e in text.split(",")] for part, text in _PARTS.items()}
_SYLLABLES = ("al", "bré", "cor", "da", "el", "fin", "gor", "ha", "is", "jo", "ka", "lü", "mar")
_CHOICES["who"] = ["".join(each).title() for each in product(_SYLLABLES, repeat=3)]
# A few are common and most are rare, as with real words.
_WEIGHTS = {
    part: list(accumulate(1 / rank for rank in range(1, len(choices) + 1)))
    for part, choices in _CHOICES.items()
}


class _Blanks(dict[str, str]):
    def __init__(self, random: Random) -> None:
        self._random = random

    def __missing__(self, part: str) -> str:
        return self._random.choices(_CHOICES[part], cum_weights=_WEIGHTS[part])[0]


def passage(random: Random, length: int) -> str:
    """Whole sentences, cut only at 4,000 characters."""
    text, blanks = "", _Blanks(random)
    while len(text) < length:
        text += random.choice(_FORMS).format_map(blanks) + random.choice(("\n\n", *"     "))
    return text[:4000].strip()


def posts() -> Iterator[str]:
    """About 400 characters on average: many short, and a few very long."""
    random = Random(1)
    while True:
        yield passage(random, 1 + int(random.lognormvariate(5.59, 0.8)))
