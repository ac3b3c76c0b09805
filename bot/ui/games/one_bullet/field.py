"""The battlefield: in brief on the tracker card, and in full with its picture."""

from collections import defaultdict
from functools import partial

from bot.app.scene import Scene
from bot.ui.games.one_bullet.map_picture import Cell, draw_map
from bot.ui.games.one_bullet.words.fights import spot_words
from bot.ui.kit import menus
from bot.ui.kit.text import bold, clip, dotted, escape, fit_lines, lines, small
from bot.ui.kit.widgets import Block, Button, Menu, Option, Panel, Picture
from rules.core.combat import lineup
from rules.core.sides import side_of, side_word
from rules.one_bullet import ground
from rules.one_bullet.combat import blasts, dials, moving, wounds
from rules.one_bullet.combat.field_moves import BY_THE_MAP, STANCES, firefight_here
from rules.one_bullet.combat.shots import has_shield_up
from rules.one_bullet.fight import Firefight
from rules.one_bullet.gear import BANDS, GEAR
from rules.one_bullet.ground import LAYOUTS
from rules.one_bullet.sheet import Soldier
from rules.one_bullet.terrain import Terrain, terrain_of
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
    facts = [band, "dark" * fight.dark]
    # A map has its own name and list, which keep to what the party knows.
    if not fight.board:
        facts = [LAYOUTS[fight.layout].name, *facts, listed(_hazards(fight), most=6)]
    return small(f"🗺️ {dotted(facts)}") if any(facts) else ""


def details(scene: Scene, fight: Firefight, person: Soldier) -> str:
    """Only what anyone there could see."""
    position, terrain = fight.position(person), terrain_of(scene.table, fight)
    kit, square = person.sheet.loadout, terrain.square(person)
    gear = f"{kit.gun.name}, {GEAR.armour[kit.armour].name}"
    if side_of(person) != "ally" and not terrain.is_in_view(square):
        return gear
    cover = terrain.spot(square).cover
    facts = {
        f"{cover} cover": cover != "none",
        position.stance: position.stance != "standing",
        "moving": position.is_moving,
        "📌 pinned": moving.pinned_by(terrain, person),
        "💫 stunned": position.stunned,
        f"🔥 {counted(position.burning, 'turn')} left": position.burning,
        "☣️ passed out": position.gassed,
        "weapon dropped": position.dropped,
        "aiming": position.aimed,
        "bipod mounted": position.bipod,
        "rocket loaded": position.rocket_loaded,
        "shield up": has_shield_up(fight, person),
    }
    # On a map, the card has their square already.
    place = "" if fight.board else escape(terrain.place_name(square))
    return dotted([place, *(fact for fact, holds in facts.items() if holds), gear])


def _cells(terrain: Terrain, everyone: list[Soldier]) -> dict[str, Cell]:
    fight = terrain.fight
    cells: dict[str, Cell] = defaultdict(Cell)
    for square, spot in fight.spots.items():
        cells[square].spot = spot
    for square in ground.SQUARES:
        for kind in ("smoke", "gas"):
            if terrain.in_cloud(square, kind):
                cells[square].cloud = kind
        for charge in fight.charges:
            beam = blasts.reach_of("mine") * (charge.kind == "mine")
            if ground.in_beam(charge.square, charge.axis, beam, square):
                cells[square].mined = True
    for person in everyone:
        figure = fight.number(person), side_of(person), person.sheet.is_down
        cells[terrain.square(person)].figures.append(figure)
    return cells


def _gm_controls(fight: Firefight, everyone: list[Soldier]) -> list[Block]:
    layouts = [Option(each.name, key, each.blurb) for key, each in LAYOUTS.items()]
    ranges = [
        Option(f"Range: {band}", band, chosen=band == (fight.range or BY_THE_MAP))
        for band in (BY_THE_MAP, *BANDS)
    ]
    people = [
        Option(each.name, str(each.id), "" if fight.board else fight.position(each).square)
        for each in everyone
    ]
    return [
        Menu(
            "Set someone's stance…" if fight.board else "Put someone somewhere…",
            ("ob-whom",),
            people,
        ),
        Menu(
            "Start afresh on another battlefield…",
            ("ob-field", "layout"),
            layouts * (not fight.board),
        ),
        Menu("Range", ("ob-field", "range"), ranges),
    ]


def light_switch(fight: Firefight) -> Button:
    light = "light" if fight.dark else "dark"
    return Button(f"Make it {light}", ("ob-field", "light", light))


def _conditions_panel(scene: Scene, fight: Firefight) -> Panel:
    """What a map leaves to the game."""
    dark = (
        f"It is dark. People see {ground.UNLIT_YARDS} yards, or {ground.LIT_YARDS} with a light, "
        "unless they have goggles."
    )
    controls = [*_gm_controls(fight, lineup.members(scene.table, fight)), [light_switch(fight)]]
    return Panel(
        [
            lines(["### Light, range and stances", dark if fight.dark else "It is light."]),
            *(controls if scene.is_gm else []),
            [menus.MAP, menus.MY_TURN],
        ]
    )


def map_panel(scene: Scene) -> Panel:
    fight = firefight_here(scene.table, scene.channel)
    if fight.board:
        return _conditions_panel(scene, fight)
    everyone, terrain = lineup.members(scene.table, fight), terrain_of(scene.table, fight)
    shown = [*everyone, *(each for each in terrain.fallen() if each.sheet.out != "dead")]
    people = [
        dotted(
            [
                f"{_MARKS[side_of(each)]} `{fight.number(each)}` {bold(each.name)}"
                f" at {terrain.square(each)}",
                side_word(each),
                wounds.state_of(each) * each.sheet.is_down,
            ]
        )
        for each in shown
    ]
    spots = [
        small(f"**{at}** {escape(spot.name)}: {spot_words(spot)}")
        for at, spot in fight.spots.items()
    ]
    alt_text = "Map of the battlefield. Everything on it is listed below."
    row = [Button("Refresh", MAP.route), Button("My turn", ("turn",), "primary")]
    return Panel(
        [
            Picture("map.png", partial(draw_map, _cells(terrain, shown)), alt_text),
            fit_lines(people, 1400),
            lines([fit_lines(spots, 1600), clip(dotted(_hazards(fight)), 600), small(_KEY)]),
            *(_gm_controls(fight, everyone) if scene.is_gm else []),
            [*[light_switch(fight)] * scene.is_gm, *row],
        ]
    )


def placing_panel(who: int, scene: Scene) -> Panel:
    fight = firefight_here(scene.table, scene.channel)
    if who not in fight.members:
        raise Refusal("They have left the fight. Open the map again.")
    person = scene.table.character(who)
    position = fight.position(person)
    terrain = terrain_of(scene.table, fight)
    places = [] if fight.board else dials.places(terrain, person, position.square, "At")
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
