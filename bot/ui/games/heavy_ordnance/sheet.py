"""The character sheet."""

from collections.abc import Iterable

from bot.app.scene import Scene
from bot.ui.text import dotted, escape, lines, mention, signed, small
from bot.ui.widgets import Button, Field, Form, Panel
from rules.core import roster
from rules.heavy_ordnance.gear import ARMOUR, FIREARMS, HAND_WEAPONS
from rules.heavy_ordnance.sheet import Person, Sheet
from rules.heavy_ordnance.stats import AVERAGED_ATTRIBUTES, ROLLED_ATTRIBUTES
from rules.text import counted, listed


def _stat(sheet: Sheet, stat: str) -> str:
    pips = "" if sheet.stat_block else f" ({sheet.pips(stat)})"
    return f"{stat} **{sheet.dice(stat)}d**{pips}"


def _section(title: str, rows: Iterable[str]) -> str:
    body = lines(rows)
    return body and f"**{title}**\n{body}"


def attribute_lines(sheet: Sheet) -> str:
    return lines(_stat(sheet, stat) for stat in (*ROLLED_ATTRIBUTES, *AVERAGED_ATTRIBUTES))


def skill_lines(sheet: Sheet) -> str:
    def skill_line(skill: str) -> str:
        shares = sheet.sub_skills.get(skill, {})
        parts = ", ".join(f"{escape(name)} {pips}" for name, pips in shares.items())
        return dotted([_stat(sheet, skill), parts])

    return lines(map(skill_line, sorted(sheet.skills, key=lambda s: (-sheet.pips(s), s))))


def ability_line(sheet: Sheet) -> str:
    return dotted(f"{escape(name)} {signed(dice)}d" for name, dice in sheet.abilities.items())


def item_summary(name: str) -> str:
    if gun := FIREARMS.get(name):
        modifier = f"{signed(gun.dice_close)}d" if gun.dice_close else ""
        damage = f"{gun.damage[0]}d{gun.damage[1]} damage"
        return dotted([gun.skill, modifier, damage, f"{gun.close}/{gun.long} yards"])
    if weapon := HAND_WEAPONS.get(name):
        return f"{weapon.skill} vs {weapon.difficulty} · {signed(weapon.bonus)} damage"
    return f"stops {ARMOUR[name].points} on {listed(ARMOUR[name].covers)}"


def condition(person: Person) -> str:
    sheet = person.sheet
    wounds = ", ".join(f"{location}: {level}" for location, level in sheet.wounds.items())
    return dotted([f"⭐{sheet.hero_points}" * (not person.is_npc), wounds and f"🩹 {wounds}"])


def spend_button(character: int) -> Button:
    return Button("Place pips", ("pips-form", character), "primary")


def pips_form(character: int, scene: Scene) -> Form:
    person = roster.find_controlled(scene.table, scene.user, character)[0]
    label = f"Share out {counted(person.sheet.spare_pips, 'pip')}"
    box = Field("pips", label, "Among any skills and attributes", "well being 1, rifle 3")
    return Form(person.name, ("pips", character), [box])


def sheet_panel(scene: Scene, person: Person) -> Panel:
    sheet = person.sheet
    about = [
        mention(person.owner) if person.owner else "NPC",
        f"age {sheet.age}" if sheet.age else "",
        escape(sheet.height),
        escape(sheet.weight),
        ", ".join(sheet.nature.values()),
    ]
    means = [
        "" if person.is_npc else f"⭐ {counted(sheet.hero_points, 'Hero Point')}",
        f"{counted(sheet.spare_pips, 'pip')} to spend" if sheet.spare_pips else "",
        f"${sheet.money:,}" if sheet.money else "",
    ]
    gear = [f"{name}: {item_summary(name)}" for name in sheet.gear]
    skin = f"Skin stops {sheet.skin} everywhere" if sheet.skin else ""
    wounds = [f"{at}: {level} ({sheet.damage[at]} damage)" for at, level in sheet.wounds.items()]
    hit_chart = f"Hit chart · {counted(sheet.hit_points, 'hit point')} in each location"
    return Panel(
        [
            lines([f"### {escape(person.name)}", small(dotted(about)), dotted(means)]),
            _section(hit_chart, wounds or ["Unhurt"]),
            _section("Attributes", [attribute_lines(sheet)]),
            _section("Skills", [skill_lines(sheet)]),
            _section("Abilities", [ability_line(sheet)]),
            _section("Gear", [*gear, skin, escape(sheet.notes)]),
            [spend_button(person.id)] if sheet.spare_pips and person.owner == scene.user else [],
        ]
    )
