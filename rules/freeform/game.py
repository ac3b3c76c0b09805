from rules.core.game import Game, RollRules
from rules.core.hooks.care_rules import CareRules
from rules.core.hooks.file_rules import FileRules
from rules.core.hooks.sheet_rules import SheetRules
from rules.core.turns.fight_rules import MAPS_BY_TURNS, fight_rules
from rules.freeform import rolls
from rules.freeform.definition import HouseRules, definition_of
from rules.freeform.fighting import health
from rules.freeform.fighting.turn_rules import TURNS
from rules.freeform.sheet import Person, Sheet
from rules.freeform.sheets import editing, making
from rules.freeform.sheets.builder import BUILDER
from rules.freeform.writing import checking

FREEFORM = Game(
    key="freeform",
    title="Freeform",
    author="your own table",
    commands="/freeform",
    settings=HouseRules,
    care=CareRules(is_badly_hurt=health.is_badly_hurt),
    sheets=SheetRules(
        sheet=Sheet,
        character=Person,
        heroes={"blank": making.BLANK},
        heroes_of=making.ready_heroes,
        foes={"blank": making.BLANK},
        read_stat_block=making.read_stat_block,
        unhurt=health.unhurt,
        fields=editing.sheet_fields,
        edit=editing.edit,
        builder=BUILDER,
        files=FileRules(
            check_sheet=checking.check_sheet,
            check_table=lambda table: checking.check(definition_of(table)),
        ),
    ),
    rolls=RollRules(
        roll=rolls.roll,
        check=rolls.read_request,
        odds=rolls.odds,
        suggest=rolls.suggest,
        claims=rolls.claims,
        dice=rolls.dice_in,
        pools=False,
    ),
    fights=fight_rules(TURNS, is_down=health.is_down, hurt=health.hurt),
    maps=MAPS_BY_TURNS,
)
