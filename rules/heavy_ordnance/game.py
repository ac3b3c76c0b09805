from rules.core.fight import AWAITS
from rules.core.game import FightRules, Game, RollRules
from rules.core.hooks.sheet_rules import SheetRules
from rules.heavy_ordnance.adventure_rules import ADVENTURES
from rules.heavy_ordnance.character import builder, editing, templates
from rules.heavy_ordnance.harm import wounds
from rules.heavy_ordnance.importing import file_rules
from rules.heavy_ordnance.rolling import odds, rolls, terms
from rules.heavy_ordnance.round import care, map_rules, phases, standing_orders
from rules.heavy_ordnance.round.drafts import Planning
from rules.heavy_ordnance.state.body import LOCATIONS
from rules.heavy_ordnance.state.fight import Battle
from rules.heavy_ordnance.state.settings import HouseRules
from rules.heavy_ordnance.state.sheet import Person, Sheet

HEAVY_ORDNANCE = Game(
    key="heavy-ordnance",
    title="Heavy Ordnance",
    author="Christopher Blankley",
    commands="/declare",
    settings=HouseRules,
    care=care.CARE,
    adventures=ADVENTURES,
    maps=map_rules.MAP_RULES,
    sheets=SheetRules(
        sheet=Sheet,
        character=Person,
        heroes=templates.HEROES,
        foes=templates.FOES,
        fields=editing.sheet_fields,
        read_stat_block=templates.read_stat_block,
        unhurt=lambda table, sheet: templates.unhurt(sheet),
        edit=editing.edit,
        builder=builder.BUILDER,
        files=file_rules.FILES,
    ),
    rolls=RollRules(
        roll=rolls.roll,
        check=rolls.read_actions,
        suggest=terms.suggest_terms,
        odds=odds.odds,
        claims=terms.claims,
        hint=terms.hint,
        dice=rolls.dice_in,
        bare_pool="5d vs 7",
    ),
    fights=FightRules(
        fight=Battle,
        awaits=AWAITS | phases.OWN_AWAITS,
        is_down=wounds.is_down,
        join=phases.join,
        leave=phases.leave,
        advance=phases.advance,
        answer=phases.answer,
        move_past=phases.move_past,
        declarers=phases.declarers,
        drafting=Planning,
        orders=standing_orders.blanks,
        by_order=standing_orders.by_order,
        askable=standing_orders.ASKABLE,
        locations=LOCATIONS,
        hurt=wounds.hurt,
    ),
)
