"""The battlefield: in brief on the tracker card, and in full with its picture."""

from collections import defaultdict
from functools import partial

from bot.app.scene import Scene
from bot.ui.games.one_bullet.map_picture import Cell, draw_map
from bot.ui.games.one_bullet.words.fights import spot_words
from bot.ui.kit.text import bold, clip, dotted, escape, fit_lines, lines, small
from bot.ui.kit.widgets import Block, Button, Menu, Option, Panel, Picture
from rules.core.combat import lineup
from rules.core.sides import side_of, side_word
from rules.one_bullet import ground, pools
from rules.one_bullet.combat import blasts, dials, moving
from rules.one_bullet.combat.field_moves import BY_THE_MAP, STANCES, firefight_here
from rules.one_bullet.combat.shots import has_shield_up
from rules.one_bullet.fight import Firefight
from rules.one_bullet.gear import BANDS, GEAR
from rules.one_bullet.ground import LAYOUTS
from rules.one_bullet.sheet import Soldier
from rules.refusal import Refusal
from rules.text import counted, listed

MAP = Button("Map", ("ob-map",))
_KEY = (
    "Circles are the party and its allies, squares are foes and hexagons are bystanders. "
    "Brown is cover, a triangle is high ground, "
    f"and a cross is a charge or its beam. A turn's move is {ground.STRIDE} squares."
)
_MARKS = {"foe": "⬛", "ally": "🟡", "bystander": "⚪"}


def _hazards(fight: Firefight) -> list[str]:
    return [
        *dict.fromkeys(f"{cloud.kind} around {cloud.square}" for cloud in fight.clouds),
        *(f"{blasts.name_of(charge.kind)} at {charge.square}" for charge in fight.charges),
    ]


def situation(fight: Firefight) -> str:
    band = f"{fight.range} range" if fight.range else ""
    facts = [LAYOUTS[fight.layout].name, band, "dark" * fight.dark, listed(_hazards(fight), most=6)]
    return small(f"🗺️ {dotted(facts)}")


def details(scene: Scene, fight: Firefight, person: Soldier) -> str:
    """Only what anyone there could see."""
    position = fight.position(person)
    cover = fight.spot(position.square).cover
    facts = {
        f"{cover} cover": cover != "none",
        position.stance: position.stance != "standing",
        "moving": position.is_moving,
        "📌 pinned": moving.pinned_by(scene.table, fight, person),
        "💫 stunned": position.stunned,
        f"🔥 {counted(position.burning, 'turn')} left": position.burning,
        "☣️ passed out": position.gassed,
        "weapon dropped": position.dropped,
        "aiming": position.aimed,
        "bipod mounted": position.bipod,
        "rocket loaded": position.rocket_loaded,
        "shield up": has_shield_up(fight, person),
    }
    kit, place = person.sheet.loadout, escape(fight.place_name(position.square))
    gear = f"{kit.gun.name}, {GEAR.armour[kit.armour].name}"
    return dotted([place, *(fact for fact, holds in facts.items() if holds), gear])


def _cells(fight: Firefight, everyone: list[Soldier]) -> dict[str, Cell]:
    cells: dict[str, Cell] = defaultdict(Cell)
    for square, spot in fight.spots.items():
        cells[square].spot = spot
    for square in ground.SQUARES:
        for kind in ("smoke", "gas"):
            if pools.in_cloud(fight, square, kind):
                cells[square].cloud = kind
        for charge in fight.charges:
            beam = blasts.reach_of("mine") * (charge.kind == "mine")
            if ground.in_beam(charge.square, charge.axis, beam, square):
                cells[square].mined = True
    for person in everyone:
        cells[fight.square(person)].figures.append((fight.number(person), side_of(person)))
    return cells


def _gm_controls(fight: Firefight, everyone: list[Soldier]) -> list[Block]:
    layouts = [Option(each.name, key, each.blurb) for key, each in LAYOUTS.items()]
    ranges = [
        Option(f"Range: {band}", band, chosen=band == (fight.range or BY_THE_MAP))
        for band in (BY_THE_MAP, *BANDS)
    ]
    people = [Option(each.name, str(each.id), fight.square(each)) for each in everyone]
    return [
        Menu("Put someone somewhere…", ("ob-whom",), people),
        Menu("Start afresh on another battlefield…", ("ob-field", "layout"), layouts),
        Menu("Range", ("ob-field", "range"), ranges),
    ]


def map_panel(scene: Scene) -> Panel:
    fight = firefight_here(scene.table, scene.channel)
    everyone = lineup.members(scene.table, fight)
    people = [
        dotted(
            [
                f"{_MARKS[side_of(each)]} `{fight.number(each)}` {bold(each.name)}"
                f" at {fight.square(each)}",
                side_word(each),
            ]
        )
        for each in everyone
    ]
    spots = [
        small(f"**{at}** {escape(spot.name)}: {spot_words(spot)}")
        for at, spot in fight.spots.items()
    ]
    alt_text = "Map of the battlefield. Everything on it is listed below."
    light = "light" if fight.dark else "dark"
    row = [Button("Refresh", MAP.route), Button("My turn", ("turn",), "primary")]
    return Panel(
        [
            Picture("map.png", partial(draw_map, _cells(fight, everyone)), alt_text),
            fit_lines(people, 1400),
            lines([fit_lines(spots, 1600), clip(dotted(_hazards(fight)), 600), small(_KEY)]),
            *(_gm_controls(fight, everyone) if scene.is_gm else []),
            [*[Button(f"Make it {light}", ("ob-field", "light", light))] * scene.is_gm, *row],
        ]
    )


def placing_panel(who: int, scene: Scene) -> Panel:
    fight = firefight_here(scene.table, scene.channel)
    if who not in fight.members:
        raise Refusal("They have left the fight. Open the map again.")
    person = scene.table.character(who)
    position = fight.position(person)
    places = dials.places(scene.table, fight, position.square, "At")
    spots = [Option(c.label, c.value, c.hint, c.value == position.square) for c in places]
    stances = [Option(s.capitalize(), s, chosen=s == position.stance) for s in STANCES]
    motion = "Mark as still" if position.is_moving else "Mark as moving"
    return Panel(
        [
            f"### {escape(person.name)}\n{details(scene, fight, person)}",
            Menu("Place", ("ob-place", who, "at"), spots),
            Menu("Stance", ("ob-place", who, "stance"), stances),
            [Button(motion, ("ob-motion", who, int(not position.is_moving))), MAP],
        ]
    )
