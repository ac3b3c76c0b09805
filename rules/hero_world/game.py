from dataclasses import replace

from rules.core.game import Game, RollRules
from rules.core.hooks.care_rules import CareRules
from rules.core.hooks.file_rules import FileRules
from rules.core.hooks.sheet_rules import SheetRules
from rules.core.turns.fight_rules import MAPS_BY_TURNS, fight_rules
from rules.hero_world import editing, rolls
from rules.hero_world.adventure_rules import ADVENTURES
from rules.hero_world.builder import BUILDER
from rules.hero_world.combat import health
from rules.hero_world.sheet import TEMPLATES, Hero, HouseRules, Sheet
from rules.hero_world.turn_rules import TURNS

HERO_WORLD = Game[Sheet](
    key="hero-world",
    title="Hero World",
    author="Teknolog 2",
    commands="/heroworld",
    settings=HouseRules,
    care=CareRules(is_badly_hurt=lambda table, each: health.shape_of(each.sheet) == "badly hurt"),
    adventures=ADVENTURES,
    sheets=SheetRules(
        sheet=Sheet,
        character=Hero,
        heroes=TEMPLATES.heroes,
        foes=TEMPLATES.foes,
        read_stat_block=editing.read_stat_block,
        unhurt=lambda table, sheet: editing.unhurt(sheet),
        fields=lambda table: editing.FIELDS,
        files=FileRules(maximums=("Hit Points",)),
        edit=editing.edit,
        builder=BUILDER,
    ),
    rolls=RollRules(
        roll=rolls.roll, check=rolls.check, suggest=rolls.suggest, odds=rolls.odds, pools=False
    ),
    fights=fight_rules(
        TURNS,
        is_down=lambda table, each: not each.sheet.hit_points_left,
        hurt=lambda play, each, amount, location: health.harm(play, each, amount),
    ),
    maps=replace(MAPS_BY_TURNS, is_out=lambda each: each.sheet.is_dormant),
)
