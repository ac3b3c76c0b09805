"""The sheet, the tracker card's lines, and the prompts of a fight."""

from bot.app.scene import Scene
from bot.ui.games.battleforce.words import karma_words
from bot.ui.kit.autocomplete import Filled, words
from bot.ui.kit.game_ui import Asked
from bot.ui.kit.questions import answer_button
from bot.ui.kit.text import (
    bold,
    dotted,
    effect_words,
    escape,
    fit_lines,
    lines,
    percent,
    signed,
    small,
)
from bot.ui.kit.widgets import Block, Button, Menu, Option, Panel
from rules.battleforce import attacks, rolls, story
from rules.battleforce.fight import Attack, Battle
from rules.battleforce.sheet import ATTRIBUTES, DEFENCE_SKILL, Sheet
from rules.core import roster
from rules.core.character import Character
from rules.core.fight import Prompt
from rules.core.sums import Part
from rules.core.visibility import has_public_sheet, may_see_sheet
from rules.text import counted


def condition(person: Character[Sheet]) -> str:
    sheet = person.sheet
    out_of = f" of {sheet.health}" if sheet.health and has_public_sheet(person) else ""
    hurt = f"{sheet.damage}{out_of} damage" if sheet.damage else "unhurt"
    return "out of action" if sheet.is_down else hurt


def _sum(parts: list[Part]) -> str:
    return " + ".join(f"{escape(part.label)} {part.amount}" for part in parts)


def _unskilled(sheet: Sheet, skill: str) -> str:
    return f", and no {escape(skill)} skill" * bool(skill and not sheet.skill(skill))


def sheet_lines(sheet: Sheet) -> str:
    weapons = [
        f"{escape(weapon.name)}: **AV {sheet.attack_value(weapon)}**\n"
        + small(_sum(sheet.attack_parts(weapon)) + _unskilled(sheet, weapon.skill))
        for weapon in sheet.arms
    ]
    skills = dotted(f"{escape(name)} {signed(n)}" for name, n in sheet.skills.items())
    worn = escape(sheet.armour.name) if sheet.armour else "No armour"
    return lines(
        [
            dotted(f"{name} **{sheet.attribute(name).amount}**" for name in ATTRIBUTES),
            fit_lines([skills], 1400),
            fit_lines(weapons, 1500),
            f"{worn}: **DV {sheet.defence_value}**",
            small(_sum(sheet.defence_parts) + _unskilled(sheet, DEFENCE_SKILL)),
        ]
    )


def sheet_so_far(scene: Scene, sheet: Sheet) -> str:
    if sheet == Sheet():
        return "Give your Muscle, Agility and Psyche, and any skills."
    return sheet_lines(sheet)


def sheet_panel(scene: Scene, person: Character[Sheet]) -> Panel:
    sheet = person.sheet
    atoning = f"A retreat needs {story.retreat_needs(sheet)} on a d20." * (sheet.karma < 0)
    story_lines = [
        f"Karma **{karma_words(sheet.karma)}**"
        f" · Epic Story Points **{sheet.epic_points}** of {sheet.most_epic_points}",
        atoning and small(dotted(["One good deed is in hand" * sheet.odd_deed, atoning])),
        dotted([condition(person).capitalize(), *map(effect_words, person.effects)]),
        escape(sheet.notes),
    ]
    return Panel([f"### {escape(person.name)}", sheet_lines(sheet), lines(story_lines)])


def details(scene: Scene, battle: Battle, person: Character[Sheet]) -> str:
    sheet, hits = person.sheet, sum(hit.target == person.id for hit in battle.hits)
    own = [
        f"Karma {signed(sheet.karma)}" * bool(sheet.karma),
        counted(sheet.epic_points, "Epic Point"),
    ]
    awaiting = f"{counted(hits, 'hit')} awaiting damage" * bool(hits)
    return dotted([*own, awaiting]) if has_public_sheet(person) else awaiting


def preview(scene: Scene, battle: Battle, person: Character[Sheet], attack: Attack) -> str:
    if attack.epic:
        return small("Hits with no roll, as a stage 4 critical.")
    own, other = attacks.sides(scene.table, person, attack)
    if not may_see_sheet(scene.table, scene.user, scene.table.character(attack.target or 0)):
        return small(f"d20 {signed(own.bonus)}, which must beat their defence.")
    chance = percent(rolls.chance_to_beat(own, other))
    defence = f"d20 {signed(other.bonus)}" if other.rolled else other.bonus
    return small(f"d20 {signed(own.bonus)} against {defence}: {chance} to hit")


def chance(scene: Scene, battle: Battle, person: Character[Sheet], attack: Attack) -> str:
    """It would give away an NPC's Defence Value."""
    target = scene.table.character(attack.target or 0)
    if attack.epic or not may_see_sheet(scene.table, scene.user, target):
        return ""
    return f"{percent(rolls.chance_to_beat(*attacks.sides(scene.table, person, attack)))} to hit"


def _epic(scene: Scene, battle: Battle, prompt: Prompt) -> Asked:
    spend = "Epic hit" if prompt.kind == attacks.EPIC_HIT else "Epic escape"
    row = [
        answer_button(prompt, "Let it stand", attacks.KEEP, "primary"),
        answer_button(prompt, f"{spend}: spend a point", attacks.SPEND, "success"),
    ]
    return "", [row]


def _damage(scene: Scene, battle: Battle, prompt: Prompt) -> Asked:
    hit = next(each for each in battle.hits if not each.put_off)
    target = scene.table.character(hit.target).name
    what = "stage 4 critical" if hit.epic else "hit"
    amounts = [Option(f"{n} damage", str(n)) for n in attacks.AMOUNTS_OFFERED]
    text = lines(
        [
            f"💥 {escape(hit.attacker_name)}'s {what} on {bold(target)}: how much damage?",
            small("The book has no damage rules. `/combat damage` takes any amount."),
        ]
    )
    row = [
        answer_button(prompt, "Takes them out", attacks.DOWN, "danger"),
        answer_button(prompt, "Later", attacks.LATER),
    ]
    return text, [Menu("Damage", ("answer", prompt.id), amounts), row]


QUESTIONS = {attacks.EPIC_HIT: _epic, attacks.EPIC_DEFENCE: _epic, attacks.DAMAGE: _damage}


def gm_tools(scene: Scene) -> list[Block]:
    party = [Option(each.name, str(each.id)) for each in roster.party(scene.table)]
    return [
        Menu("Count a good deed for…", ("bf-deed", 1), party),
        Menu("Count an evil deed for…", ("bf-deed", 0), party),
        [Button("Rest a month", ("bf-rest",))],
    ]


def weapon(scene: Scene, typed: str, filled: Filled) -> list[str]:
    person = roster.find_own_or_several(scene.table, scene.user, filled.get("character", ""))[0]
    return words(typed, (each.name for each in person.sheet.arms))
