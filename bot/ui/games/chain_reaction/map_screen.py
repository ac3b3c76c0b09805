"""The table: in brief on the tracker card, and in full with its picture."""

from collections import Counter
from functools import partial
from string import ascii_uppercase

from bot.app.scene import Scene
from bot.ui.games.chain_reaction.map_picture import Token, draw_map
from bot.ui.games.chain_reaction.words.table import DISCS, MAP
from bot.ui.games.chain_reaction.words.workings import LEGEND
from bot.ui.kit.maps.picture import FILENAME
from bot.ui.kit.text import dotted, escape, fit_lines, lines, small
from bot.ui.kit.widgets import Button, Panel, Picture
from rules.chain_reaction import ground
from rules.chain_reaction.combat.battlefield import Battlefield, side_of
from rules.chain_reaction.fight import Allegiance, Skirmish
from rules.chain_reaction.ground import OFF_TABLE, SECTIONS
from rules.chain_reaction.scenario import skirmish_here
from rules.core.sides import side_word
from rules.text import counted, listed

_COLUMN = 8
_MARKS: dict[Allegiance, str] = {"company": "🟡", "enemy": "🟪", "bystander": "⚪"}
_SHORT = {"wooded hill": "w+h"}


def _cell(fight: Skirmish, section: int) -> tuple[str, str]:
    here = Counter(each.side for each in fight.stances.values() if each.section == section)
    figures = [f"{here[side]}{side[0].upper()}" for side in _MARKS if here[side]]
    pefs = "".join(each.colour[0] for each in fight.pefs if each.section == section)
    terrain = fight.terrain[section - 1]
    holds = " ".join([*figures, *[f"?{pefs}"] * bool(pefs)])
    return f"{section} {_SHORT.get(terrain, terrain)}", f"  {holds or '.'}"[
        -max(_COLUMN - 1, len(holds)) :
    ]


def situation(fight: Skirmish) -> str:
    """Three columns of eight letters fit a phone."""
    rows = [
        "".join(_cell(fight, section)[line].ljust(_COLUMN) for section in band).rstrip()
        for band in (SECTIONS[:3], SECTIONS[3:6], SECTIONS[6:])
        for line in (0, 1)
    ]
    pefs = ["? PEFs, by colour"] * bool(fight.pefs)
    short = [f"{word} {terrain}" for terrain, word in _SHORT.items() if terrain in fight.terrain]
    bystanders = "B bystanders" * any(each.side == "bystander" for each in fight.stances.values())
    key = dotted(["C company", "E enemy", bystanders, *pefs, *short, LEGEND])
    return lines(["```", *rows, "```", small(key)])


def _letters(index: int) -> str:
    """A to Z, then AA."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_uppercase[letter]


def _pieces(field: Battlefield) -> dict[int, list[tuple[Token, str]]]:
    """Each section's tokens with their names. They are lettered, as the sections are numbered."""
    pieces: dict[int, list[tuple[Token, str]]] = {each: [] for each in (OFF_TABLE, *SECTIONS)}
    for pef in field.fight.pefs:
        token = Token(pef.colour, f"{pef.colour[0].upper()}?")
        pieces[pef.section].append((token, f"{DISCS[pef.colour]} {pef.colour} PEF, Rep {pef.rep}"))
    places = {each: place for place, each in enumerate(field.fight.roll_call)}
    for figure in (each for side in _MARKS for each in field.side(side)):
        token, word = Token(side_of(figure), _letters(places[figure.id])), side_word(figure)
        name = f"{_MARKS[side_of(figure)]} {token.label} {escape(figure.name)}"
        pieces[field.section(figure)].append((token, f"{name} ({word})" if word else name))
    return pieces


def _alt_text(fight: Skirmish, tokens: dict[int, list[Token]]) -> str:
    described = []
    for section, terrain in zip(SECTIONS, fight.terrain, strict=True):
        kinds = Counter(token.kind for token in tokens[section])
        holds = [
            f"{kind} PEF" if kind in DISCS else counted(count, f"{kind} figure")
            for kind, count in kinds.items()
        ]
        described.append(", ".join([f"{section} {terrain}", *holds]))
    return f"Map of nine sections, in rows from the north-west: {'; '.join(described)}."


def _views(field: Battlefield) -> list[str]:
    held = sorted(set(filter(None, map(field.section, field.side("company")))))
    return [
        small(
            f"In sight from {here}: "
            + ", ".join(
                f'{each} at {ground.inches(here, each)}"'
                for each in SECTIONS
                if each != here and ground.in_sight(field.fight.terrain, here, each)
            )
        )
        for here in held
    ]


def map_panel(scene: Scene) -> Panel:
    fight = skirmish_here(scene.table, scene.channel)
    field = Battlefield(scene.table, fight)
    pieces = _pieces(field)
    tokens = {section: [token for token, _ in here] for section, here in pieces.items()}
    names = {at: listed((name for _, name in here), most=12) for at, here in pieces.items()}
    rows = [
        dotted([f"**{at}** {ground.COMPASS[at]}, {fight.terrain[at - 1]}", names[at]])
        for at in SECTIONS
        if names[at]
    ]
    empty = [f"{at} {fight.terrain[at - 1]}" for at in SECTIONS if not names[at]]
    rows += [f"Yet to enter: {names[OFF_TABLE]}"] * bool(names[OFF_TABLE])
    return Panel(
        [
            Picture(FILENAME, partial(draw_map, fight.terrain, tokens), _alt_text(fight, tokens)),
            fit_lines(rows, 3000),
            lines([small(f"Empty: {dotted(empty)}") * bool(empty), *_views(field)]),
            [Button("Refresh", MAP.route), Button("My turn", ("turn",), "primary")],
        ]
    )
