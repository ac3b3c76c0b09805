from rules.core.game import FightRules, Game, RollRules, SheetRules
from rules.heavy_ordnance import (
    builder,
    editing,
    importing,
    odds,
    rolls,
    rounds,
    standing,
    templates,
    terms,
    wounds,
)
from rules.heavy_ordnance.battle import Battle
from rules.heavy_ordnance.body import LOCATIONS
from rules.heavy_ordnance.settings import HouseRules
from rules.heavy_ordnance.sheet import Person, Sheet

HEAVY_ORDNANCE = Game(
    key="heavy-ordnance",
    title="Heavy Ordnance",
    author="Christopher Blankley",
    commands="/declare",
    settings=HouseRules,
    sheets=SheetRules(
        sheet=Sheet,
        character=Person,
        heroes=templates.HEROES,
        foes=templates.FOES,
        fields=editing.fields,
        read_stat_block=templates.read_stat_block,
        unhurt=templates.unhurt,
        edit=editing.edit,
        start_draft=builder.start_draft,
        files=importing.FILES,
    ),
    rolls=RollRules(
        roll=rolls.roll,
        check=rolls.read_actions,
        suggest=terms.suggest_terms,
        odds=odds.odds,
        claims=terms.claims,
        hint=terms.hint,
    ),
    fights=FightRules(
        fight=Battle,
        awaits=rounds.AWAITS,
        is_down=wounds.is_down,
        join=rounds.join,
        leave=rounds.leave,
        advance=rounds.advance,
        answer=rounds.answer,
        move_past=rounds.move_past,
        declarers=rounds.declarers,
        orders=standing.blanks,
        by_order=standing.by_order,
        askable=standing.ASKABLE,
        locations=LOCATIONS,
        hurt=wounds.hurt,
    ),
)
