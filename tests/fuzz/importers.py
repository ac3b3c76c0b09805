"""Fuzzes both importers with atheris, which needs installing first. From the project's root:

python -m tests.fuzz.importers -max_total_time=600 -timeout=30
"""

import random
import sys
from collections import Counter
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import atheris

with atheris.instrument_imports(include=["rules", "bot"]):
    from rules.games import GAMES
    from tests.support.spreadsheets import xlsx
    from tests.support.tabletop import ANN, GM
    from tests.support.transfer import (
        mutated,
        samples,
        try_as_campaign,
        try_as_character,
        written_out,
    )
    from tests.transfer.test_posted_sheets import CASES, LAYOUTS, NUMBERS, SEVERAL, zipped

FIXTURES = Path(__file__).parents[1] / "transfer"
PRINTED = (FIXTURES / "printed-sheet.txt").read_bytes()
EVERY_KIND = (FIXTURES / "campaign-format-1.json").read_bytes()
PIECES = [*',;|\t\n:/()"-+*_ 3', "\n\n", "\n- ", "Name", "Gear", "Notes", "Value", "[b]", "~~"]
TALLY = Counter()


def spliced(rng, sound, bytes_):
    start = rng.randrange(len(sound))
    return sound[:start] + bytes_ + sound[start + rng.randrange(9) :]


def posted(rng, key, bytes_):
    """A few posted shapes run together, with their punctuation spoiled."""
    a, b = NUMBERS.get(key, ("Name", "Notes"))
    shapes = [each.format(a=a, b=b) for each in (*LAYOUTS, *SEVERAL)] + [c[1] for c in CASES]
    text = "\n".join(rng.sample(shapes, rng.randint(1, 4))).encode()
    for _ in range(rng.randrange(6)):
        text = spliced(rng, text, rng.choice(PIECES).encode())
    return spliced(rng, text, bytes_) if rng.random() < 0.2 else text


def spreadsheet(rng, key, bytes_):
    """Whole, or spoiled inside its archive or outside."""
    lines = posted(rng, key, b"").decode(errors="ignore").replace("\x1b", "").splitlines()
    data = xlsx(One=[line.split(",") for line in lines], Two=[["Notes", 1.5, True]])
    files = {name: ZipFile(BytesIO(data)).read(name) for name in ZipFile(BytesIO(data)).namelist()}
    name = rng.choice(list(files))
    inside = zipped(files | {name: spliced(rng, files[name], bytes_[:4])})
    return rng.choice([data, inside, spliced(rng, data, bytes_)])


def is_accepted(data):
    """Raw bytes seldom get past the first check, so most inputs spoil a real file instead."""
    rng, rest = random.Random(data), data[1:]
    game = rng.choice(list(GAMES.values()))
    campaigns, people = samples(game.key)
    campaign, user = rng.choice([*campaigns, EVERY_KIND]), rng.choice([ANN, GM])
    match rng.randrange(20):
        case kind if kind >= 13:
            return try_as_character(game, posted(rng, game.key, rest), user)
        case 10 | 11 | 12:
            return try_as_character(game, spreadsheet(rng, game.key, rest), user)
        case 0:
            return try_as_campaign(rest) | try_as_character(game, rest, user)
        case 1:
            return try_as_character(GAMES["heavy-ordnance"], spliced(rng, PRINTED, rest), user)
        case 2 | 3:
            hero = rng.choice(list(game.sheets.heroes.values()))
            lines = f"{written_out(game, hero.sheet)}\nName: Robin\nRifle,30".encode()
            return try_as_character(game, spliced(rng, lines, rest), user)
        case 4:
            character = try_as_character(game, spliced(rng, rng.choice(people), rest), user)
            return try_as_campaign(spliced(rng, campaign, rest)) | character
        case 5 | 6:
            return try_as_character(game, mutated(rng, rng.choice(people)), user)
        case _:
            return try_as_campaign(mutated(rng, campaign))


def one_input(data):
    TALLY["accepted" if is_accepted(data) else "refused"] += 1
    if TALLY.total() % 100 == 0:
        print(dict(TALLY), flush=True)


if __name__ == "__main__":
    for key in GAMES:
        samples(key)
    atheris.Setup([*sys.argv, "-max_len=120", "-len_control=0"], one_input)
    atheris.Fuzz()
