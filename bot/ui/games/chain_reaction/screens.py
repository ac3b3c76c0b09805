"""The sheet, a figure's lines on the tracker card, and the draft's preview."""

from fractions import Fraction

from bot.app.scene import Scene
from bot.ui.games.chain_reaction.words import workings
from bot.ui.games.chain_reaction.words.table import COMPANY
from bot.ui.kit.autocomplete import Filled, names
from bot.ui.kit.text import dotted, effect_words, escape, lines, percent, small
from bot.ui.kit.widgets import Block, Panel
from rules.chain_reaction import editing, ground
from rules.chain_reaction.combat import acting, melee, shooting
from rules.chain_reaction.combat.battlefield import Battlefield
from rules.chain_reaction.fight import MELEE, SHOOT, Order, Skirmish
from rules.chain_reaction.gear import NONE, WEAPONS
from rules.chain_reaction.sheet import TEMPLATES, Figure, Sheet, rep_of
from rules.chain_reaction.turn_rules import ways_to_attack
from rules.core import roster
from rules.core.visibility import has_public_sheet, may_see_sheet
from rules.text import counted

_WITH_A_SHIELD = {
    "two": "⚠️ unusable with a shield",
    "two or snap": "⚠️ snap fire with a shield",
    "one": "",
}


def condition(figure: Figure) -> str:
    return figure.sheet.state


def _weapon_lines(scene: Scene, sheet: Sheet, name: str) -> str:
    weapon, count = WEAPONS[name], sheet.weapons[name]
    warning = _WITH_A_SHIELD[weapon.hands]
    if warning and weapon.melee:
        warning = "⚠️ only an improvised weapon with a shield"
    heading = dotted([f"**{name}**" + f" ×{count}" * (count > 1), warning * sheet.has_shield])
    return lines([heading, small(editing.weapon_hint(scene.table, name))])


def sheet_lines(scene: Scene, sheet: Sheet) -> str:
    worn = [
        f"{field}: **{name}**\n{small(editing.protection_hint(field, name))}"
        for field, name in (("Armour", sheet.armour), ("Shield", sheet.shield))
        if name != NONE
    ]
    ammo = "" if sheet.ammo is None else f"Ammo **{sheet.ammo}**"
    weapons = [_weapon_lines(scene, sheet, name) for name in sheet.weapons]
    return lines([dotted([f"Rep **{sheet.rep}**", ammo]), *(weapons or ["No weapons"]), *worn])


def sheet_panel(scene: Scene, figure: Figure) -> Panel:
    state = dotted([condition(figure).capitalize(), *map(effect_words, figure.effects)])
    legend = small("A weapon's numbers are Range/Targets/Impact.") * bool(figure.sheet.weapons)
    return Panel(
        [
            f"### {escape(figure.name)}",
            sheet_lines(scene, figure.sheet),
            lines([state, escape(figure.sheet.notes), legend]),
        ]
    )


def _cover(field: Battlefield, figure: Figure) -> str:
    """A hill is no cover from a foe who shares it."""
    foes = [field.section(each) for each in field.foes(figure)]
    if not field.in_cover(figure) or all(field.in_cover(figure, each) for each in foes):
        return "in cover" * field.in_cover(figure)
    return "in cover from other sections" * any(field.in_cover(figure, each) for each in foes)


def details(scene: Scene, fight: Skirmish, figure: Figure) -> str:
    field = Battlefield(scene.table, fight)
    stance, foe = field.stance(figure), field.opponent(figure)
    own = [
        *(f"{name} {unready}" for name, unready in stance.unready.items()),
        *(f"{name} lying in {workings.faces(at)}" for name, at in stance.thrown.items()),
    ]
    return dotted(
        [
            f"in {stance.section}" if stance.section else "yet to enter",
            f"Rep {rep_of(figure)}" if has_public_sheet(figure) else "enemy",
            _cover(field, figure),
            stance.posture * (stance.posture != "standing"),
            "running" * stance.running,
            f"shield to the {stance.facing}" * figure.sheet.has_shield,
            f"in melee with {escape(foe.name)}" if foe else "",
            *own,
        ]
    )


def _shot_preview(field: Battlefield, figure: Figure, order: Order, target: Figure) -> str:
    if (gun := acting.gun_for(field, figure, order)) is None:
        return ""
    section, rep = acting.after_a_walk(field, figure, order), rep_of(figure)
    factors = shooting.factors(field, figure, section, gun, target)
    aim = shooting.aim_with(field.chart("Shooting"), target.name, factors)
    hits, _ = shooting.chances(gun, rep, aim)
    sums = (
        f'{ground.inches(section, field.section(target))}" · {gun.dice}d6, each + Rep {rep}, '
        f"needing {aim.needs} ({aim.because}{', stand-in table' * aim.stand_in})"
    )
    # The best die goes to the first target, however the rest are spread.
    return small(f"{sums}: {percent(1 - hits.get(0, Fraction(0)))} to hit")


def preview(scene: Scene, fight: Skirmish, figure: Figure, order: Order) -> str:
    field = Battlefield(scene.table, fight)
    target = next(iter(field.figures([order.target])), None)
    if target is None or order.kind not in (SHOOT, MELEE):
        return ""
    if order.kind == SHOOT:
        return _shot_preview(field, figure, order, target)
    own, other = melee.pools(field, figure, target, order, field.section(figure))
    title = workings.table_name("Melee", field.chart("Melee").is_stand_in())
    pool = f"{title}: {workings.pool_size(own)}"
    if not may_see_sheet(scene.table, scene.user, target):
        return small(pool)
    return small(
        f"{pool} against {other.dice}d6: {percent(melee.chance_to_win(own, other))} to win"
    )


def owed(scene: Scene) -> list[Block]:
    """Between fights, a way to make good the dead."""
    own = [each for each in roster.party(scene.table) if each.owner == scene.user]
    dead = sum(each.sheet.state == "obviously dead" for each in own)
    if not dead or len(own) - dead >= len(TEMPLATES.heroes) or scene.table.fights:
        return []
    return [f"You have lost {counted(dead, 'figure')} for good.", [COMPANY]]


def weapon(scene: Scene, typed: str, filled: Filled) -> list[str]:
    figure = roster.find_own_or_several(scene.table, scene.user, filled.get("character", ""))[0]
    return names(typed, ways_to_attack(scene.table, figure.sheet))
