from rules.core.game import Game, RollRules
from rules.core.hooks.file_rules import FileRules
from rules.core.hooks.sheet_rules import SheetRules
from rules.core.turns.fight_rules import fight_rules
from rules.one_bullet import care, editing, rolls, supplies
from rules.one_bullet.adventure_rules import ADVENTURES
from rules.one_bullet.builder import BUILDER
from rules.one_bullet.combat import wounds
from rules.one_bullet.gear import BODY_PARTS
from rules.one_bullet.map_rules import MAPS
from rules.one_bullet.sheet import TEMPLATES, HouseRules, Person, Sheet
from rules.one_bullet.turn_rules import TURNS

ONE_BULLET = Game(
    key="one-bullet",
    title="One Bullet",
    author="an unnamed forum author",
    commands="/onebullet",
    settings=HouseRules,
    care=care.CARE,
    adventures=ADVENTURES,
    sheets=SheetRules(
        sheet=Sheet,
        character=Person,
        heroes=TEMPLATES.heroes,
        foes=TEMPLATES.foes,
        read_stat_block=editing.read_stat_block,
        unhurt=lambda table, sheet: supplies.rested(sheet),
        fields=lambda table: editing.FIELDS,
        edit=editing.edit,
        builder=BUILDER,
        files=FileRules(gm_only=editing.beyond_a_player),
    ),
    rolls=RollRules(
        roll=rolls.roll,
        check=rolls.read,
        suggest=rolls.suggest,
        odds=rolls.odds,
        bare_pool="3d vs 2",
        dice=rolls.dice_in,
    ),
    fights=fight_rules(TURNS, lambda table, each: each.sheet.is_down, wounds.hurt, BODY_PARTS),
    maps=MAPS,
)
