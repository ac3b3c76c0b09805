from rules.core.game import Game, RollRules, SheetRules
from rules.heavy_ordnance import builder, editing, rolls, templates, terms
from rules.heavy_ordnance.settings import HouseRules
from rules.heavy_ordnance.sheet import Person

HEAVY_ORDNANCE = Game(
    key="heavy-ordnance",
    title="Heavy Ordnance",
    author="Christopher Blankley",
    settings=HouseRules,
    sheets=SheetRules(
        character=Person,
        heroes=templates.HEROES,
        foes=templates.FOES,
        fields=editing.FIELDS,
        edit=editing.edit,
        start_draft=builder.start_draft,
    ),
    rolls=RollRules(roll=rolls.roll, check=rolls.read_actions, suggest=terms.suggest_terms),
)
