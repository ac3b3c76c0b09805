"""Hero World's parts of the draft, the tracker card, GM tools and My turn."""

from dataclasses import replace

from bot.app.scene import Scene
from bot.ui.games.hero_world.groups import votes_owed
from bot.ui.games.hero_world.sheet import improve_menu
from bot.ui.games.hero_world.words.rolls import ALWAYS_HITS, die_words
from bot.ui.kit.text import dotted, percent, signed, small
from bot.ui.kit.widgets import Block, Button, Menu, Option
from rules.core import roster
from rules.core.combat import lineup
from rules.core.visibility import may_see_sheet
from rules.hero_world import conditions
from rules.hero_world.book import AWARDS
from rules.hero_world.combat import attacks
from rules.hero_world.fight import Attack, Battle, Fighter
from rules.hero_world.labels import tag_hint
from rules.hero_world.sheet import total


def situation(battle: Battle) -> str:
    return "📏 Long range: no fists or melee weapons" * battle.is_long


def preview(scene: Scene, battle: Battle, person: Fighter, attack: Attack) -> str:
    if attack.kind == attacks.POWER:
        gift = attacks.gift_of(attack.means)
        return small(f"No roll. {tag_hint(gift) if gift else 'The GM says what it does'}.")
    clash = attacks.clash_of(scene.table, battle, person, attack)
    target = scene.table.character(attack.target or 0)
    in_the_know = may_see_sheet(scene.table, scene.user, target)
    if not in_the_know:
        # Their passive powers are secret.
        clash = replace(clash, theirs=conditions.passing(target.effects))
    roll = f"d20 {signed(total(clash.attack))}, which must beat their dodge"
    if clash.is_helpless:
        roll = "They can't dodge"
    elif clash.always_hits:
        roll = ALWAYS_HITS
    elif in_the_know:
        roll = (
            f"d20 {signed(total(clash.attack))} against d20 {signed(total(clash.dodge))}: "
            f"{percent(clash.chance)} to hit"
        )
    die, tag = clash.means.damage, clash.means.tag
    outcome = tag_hint(tag) if tag else "the GM says what a hit does"
    facts = [
        roll,
        f"{die_words(die)} damage" if die else outcome,
        clash.resistance and f"they have {clash.resistance}",
        "a natural 20 knocks out" * clash.can_fell,
    ]
    return small(dotted(facts))


def chance(scene: Scene, battle: Battle, person: Fighter, attack: Attack) -> str:
    """It would give away a villain's Agility."""
    clash = attacks.clash_of(scene.table, battle, person, attack)
    in_the_know = may_see_sheet(scene.table, scene.user, scene.table.character(attack.target or 0))
    return f"{percent(clash.chance)} to hit" * (
        in_the_know or clash.always_hits or clash.is_helpless
    )


def gm_tools(scene: Scene) -> list[Block]:
    table, battle = scene.table, lineup.fight_in(scene.table, scene.channel)
    deeds = [Option(f"{deed}: {points} EP", deed) for deed, points in AWARDS.items()]
    sigmi = [
        Option(f"Wake {each.name}", f"{each.id}/0")
        if each.sheet.is_dormant
        else Option(f"{each.name} falls dormant", f"{each.id}/1")
        for each in table.characters
        if each.sheet.people.needs_sun
    ]
    first = [Button("Rest the party", ("hw-rest",))]
    if isinstance(battle, Battle):
        other = "long" if battle.range == "short" else "short"
        first = [Button(f"Go to {other} range", ("hw-range", other))] * (not battle.board)
    return [
        Menu("Award the party for…", ("hw-award",), deeds),
        Menu("Sunlight", ("hw-sun",), sigmi),
        [*first, Button("World", ("hw-world",)), Button("Supergroups", ("hw-groups", 0))],
    ]


def owed(scene: Scene) -> list[Block]:
    hero = roster.active(scene.table, scene.user)
    points: list[Block] = [improve_menu(hero)] if hero and hero.sheet.points_to_spend else []
    return [*votes_owed(scene), *points]
