from dataclasses import replace

from rules.battleforce import attacks, editing, rolls
from rules.battleforce.adventure_rules import ADVENTURES
from rules.battleforce.sheet import TEMPLATES, HouseRules, Person, Sheet
from rules.battleforce.turn_rules import TURNS
from rules.core.game import Game, RollRules
from rules.core.hooks.care_rules import CareRules
from rules.core.hooks.file_rules import FileRules
from rules.core.hooks.sheet_rules import SheetRules
from rules.core.turns.fight_rules import MAPS_BY_TURNS, fight_rules

BATTLEFORCE = Game(
    key="battleforce",
    title="Battleforce Chronicles",
    author="Battleworlds Gaming Studio",
    commands="/battleforce",
    settings=HouseRules,
    care=CareRules(
        is_badly_hurt=lambda table, each: 0 < each.sheet.health <= 2 * each.sheet.damage
    ),
    adventures=ADVENTURES,
    sheets=SheetRules(
        sheet=Sheet,
        character=Person,
        heroes=TEMPLATES.heroes,
        foes=TEMPLATES.foes,
        read_stat_block=editing.read_stat_block,
        unhurt=lambda table, sheet: editing.unhurt(sheet),
        fields=lambda table: editing.FIELDS,
        files=FileRules(maximums=("Health",)),
        builder=editing.BUILDER,
    ),
    rolls=RollRules(
        roll=rolls.roll,
        check=rolls.read,
        suggest=rolls.suggest,
        odds=rolls.odds,
        claims=rolls.claims,
        hint=rolls.hint,
        pools=False,
    ),
    fights=fight_rules(TURNS, is_down=lambda table, each: each.sheet.is_down, hurt=attacks.hurt),
    # B18.
    maps=replace(MAPS_BY_TURNS, moves_freely=True),
)
