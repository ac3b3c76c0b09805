"""The character sheet."""

from collections.abc import Iterable

from bot.app.scene import Scene
from bot.ui.games.heavy_ordnance.hit_chart import hit_chart_picture
from bot.ui.games.heavy_ordnance.words.gear import carried_words, item_summary
from bot.ui.games.heavy_ordnance.words.sheets import spend_button
from bot.ui.kit.text import dotted, effect_words, escape, fit_lines, lines, mention, signed, small
from bot.ui.kit.widgets import Field, Form, Panel
from rules.core import roster
from rules.heavy_ordnance.harm.bleeding import bleeds_every, rounds_to_live
from rules.heavy_ordnance.state.body import Location
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.heavy_ordnance.state.stats import AVERAGED_ATTRIBUTES, ROLLED_ATTRIBUTES
from rules.text import counted


def _stat(sheet: Sheet, stat: str) -> str:
    pips = "" if sheet.stat_block else f" ({sheet.pips(stat)})"
    return f"{escape(stat)} **{sheet.dice(stat)}d**{pips}"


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


def _danger(sheet: Sheet, location: Location) -> str:
    if sheet.injuries[location].treated:
        return "treated"
    every = None if sheet.dead else bleeds_every(sheet, location)
    return f"bleeds 1 per {every} rounds" if every else ""


def _state(person: Person) -> list[str]:
    sheet = person.sheet
    if sheet.dead:
        return ["dead"]
    to_live = rounds_to_live(sheet)
    bleeding = any(bleeds_every(sheet, location) for location in sheet.injuries)
    return [
        "out cold" * sheet.out_cold,
        f"dies in {counted(to_live, 'round')}" if to_live else "bleeding" * bleeding,
        *map(effect_words, person.effects),
    ]


def condition(person: Person) -> str:
    sheet = person.sheet
    wounds = ", ".join(f"{location}: {level}" for location, level in sheet.wounds.items())
    return dotted([*_state(person), wounds]) or "unhurt"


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
    gear = [f"{carried_words(each)}\n{small(item_summary(each.item))}" for each in sheet.gear]
    skin = "Immune to weapons" if sheet.immune else f"Skin stops {sheet.skin}" * bool(sheet.skin)
    wounds = [
        dotted([f"{at}: {level} ({sheet.damage[at]} damage)", _danger(sheet, at)])
        for at, level in sheet.wounds.items()
    ]
    hit_chart = f"Hit chart · {counted(sheet.hit_points, 'hit point')} in each location"
    is_theirs = scene.table.plays(scene.user, person)
    return Panel(
        [
            lines([f"### {escape(person.name)}", small(dotted(about)), dotted(means)]),
            _section(hit_chart, [dotted(_state(person)), *(wounds or ["Unhurt"])]),
            hit_chart_picture(sheet),
            _section("Attributes", [attribute_lines(sheet)]),
            _section("Skills", [fit_lines(skill_lines(sheet).split("\n"), 1500)]),
            _section("Abilities", [ability_line(sheet)]),
            _section("Gear", [skin, escape(sheet.notes), *gear]),
            [spend_button(person.id)] if sheet.spare_pips and is_theirs else [],
        ]
    )
