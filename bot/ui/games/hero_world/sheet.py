"""The sheet, and the summary of one that is being built."""

from bot.app.scene import Scene
from bot.ui.games.hero_world.words.rolls import added, die_words
from bot.ui.games.hero_world.words.sheets import karate_roll, money_roll, race_rolls, score_rolls
from bot.ui.kit.text import dotted, effect_words, escape, fit_lines, lines, signed, small
from bot.ui.kit.widgets import Button, Menu, Option, Panel
from rules.core.character import Character
from rules.core.roster import may_act_for
from rules.core.visibility import has_public_sheet
from rules.hero_world import arms, belongings, conditions, supergroups
from rules.hero_world.book import ABILITIES, POWERS, SCORES, SHOP, Score, dollars
from rules.hero_world.combat import blows, health
from rules.hero_world.editing import gear_name, power_name
from rules.hero_world.labels import condition_hint, item_hint, power_hint
from rules.hero_world.new_hero import NewHero
from rules.hero_world.sheet import SUPERB, Sheet, total
from rules.hero_world.worlds import World
from rules.text import counted

_SUPERB: dict[Score, str] = {
    "Strength": "A natural 20 that hits in melee knocks out",
    "Agility": "Goes first",
    "Speed": "Can travel back in time",
    "Perception": "Always hits",
}


def condition(person: Character[Sheet]) -> str:
    sheet = person.sheet
    state: str = health.shape_of(sheet)
    if sheet.hit_points_left and has_public_sheet(person):
        state = f"{sheet.hit_points_left}/{sheet.score('Hit Points')} HP"
    return dotted([state, "dormant" * sheet.is_dormant])


def _scores(sheet: Sheet) -> str:
    shown = [f"{score} **{sheet.score(score)}**" for score in ABILITIES]
    sums = dotted(
        f"{s} {sheet.bare(s)}{added(sheet.bonuses(s))}" for s in SCORES if sheet.bonuses(s)
    )
    gifts = dotted(gift for score, gift in _SUPERB.items() if sheet.is_superb(score))
    most = sheet.score("Hit Points")
    return lines(
        [
            dotted(shown[:2]),
            dotted(shown[2:]),
            f"Hit Points **{sheet.hit_points_left}**" + f" of {most}" * bool(sheet.damage),
            sums and small(sums),
            gifts and f"⭐ {gifts}\n{small(f'We take a high score to be {SUPERB} or more.')}",
        ]
    )


def _attacks(sheet: Sheet) -> str:
    rows = [
        dotted(
            [
                f"{means.name} **{die_words(means.damage)}**",
                "short range" * means.melee,
                arms.unmet_need(sheet, means),
            ]
        )
        for means in arms.arsenal(sheet).values()
        if means.damage
    ]
    attack, dodge = total(blows.attack_parts(sheet)), total(blows.dodge_parts(sheet))
    return lines([f"⚔️ Attack **{signed(attack)}** · Dodge **{signed(dodge)}**", *rows])


def _powers(sheet: Sheet, names: str) -> str:
    notes = [
        small(f"{power.name}: {power_hint(power)}")
        for power in (POWERS[key] for key in sheet.all_powers)
        if power.family not in ("attack", "increase")
    ]
    return lines([names and f"✨ {names}", fit_lines(notes, 1200)])


def _gear(sheet: Sheet) -> str:
    vehicles = [
        f"{each.name} ({item_hint(SHOP[each.value.model])})"
        + "".join(f" + {SHOP[key].name}" for key in each.value.modifications)
        for each in belongings.garage(sheet)
    ]
    carried = dotted([f"💰 {dollars(sheet.money)}", *(gear_name(*e) for e in sheet.gear.items())])
    return lines([carried, fit_lines(vehicles, 1000)])


def improve_menu(person: Character[Sheet]) -> Menu:
    sheet = person.sheet
    options = [Option(f"{s} {sheet.score(s)} → {sheet.score(s) + 1}", s) for s in SCORES]
    title = f"Raise a score ({counted(sheet.points_to_spend, 'point')} to spend)"
    return Menu(title, ("hw-improve", person.id), options * bool(sheet.points_to_spend))


def sheet_panel(scene: Scene, person: Character[Sheet]) -> Panel:
    sheet, group = person.sheet, supergroups.group_of(scene.table, person)
    about = [
        sheet.people.name + " trainee" * sheet.trainee,
        f"level {sheet.level} ({sheet.experience:,} EP)",
        escape(group.name) if group and person.id in group.members else "",
    ]
    state = [
        health.shape_of(sheet).capitalize() * (not sheet.hit_points_left),
        "Dormant" * sheet.is_dormant,
        *map(effect_words, person.effects),
    ]
    meanings = [
        small(f"{name}: {condition_hint(each)}")
        for name, each in conditions.passing(person.effects).items()
        if condition_hint(each)
    ]
    shown = [
        lines([f"### {escape(person.name)}", dotted(about), dotted(state), *meanings]),
        _scores(sheet),
        _attacks(sheet),
        _powers(sheet, dotted(power_name(sheet, key) for key in sheet.all_powers)),
        _gear(sheet),
        escape(sheet.notes),
    ]
    if not may_act_for(scene.table, scene.user, person):
        return Panel(shown)
    row = [
        Button("Shop", ("hw-shop", person.id, "")),
        Button("Supergroups", ("hw-groups", person.id)),
        *[Button("World", ("hw-world",))] * bool(scene.table.get(World, "")),
    ]
    return Panel([*shown, improve_menu(person), row])


def origin_summary(scene: Scene, origin: NewHero) -> str:
    sheet = origin.sheet()
    race = f"**{sheet.people.name}{' trainee' * sheet.trainee}**" * bool(origin.race)
    powers = dotted(POWERS[key].name for key in sheet.all_powers)
    karate, money = karate_roll(origin), money_roll(origin)
    return lines(
        [
            race,
            *map(small, race_rolls(origin)),
            lines([_scores(sheet), small(score_rolls(origin))]) * bool(origin.scores),
            _powers(sheet, powers),
            f"🥋 {sheet.style}\n{small(karate)}" * bool(karate),
            lines([_gear(sheet), small(money), _attacks(sheet)]) * bool(money),
        ]
    )
