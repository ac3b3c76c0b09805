from rules.chain_reaction import editing, rolls
from rules.chain_reaction.combat import harm
from rules.chain_reaction.gear import GEAR, WEAPONS
from rules.chain_reaction.sheet import TEMPLATES, HouseRules, Person, Sheet
from rules.chain_reaction.turn_rules import TURNS
from rules.core.game import Game, RollRules
from rules.core.hooks.adventure_rules import AdventureRules
from rules.core.hooks.care_rules import CareRules
from rules.core.hooks.map_rules import MapRules
from rules.core.hooks.sheet_rules import SheetRules
from rules.core.scenes.listed_gear import ListedGear
from rules.core.turns.fight_rules import fight_rules

_GEAR = ListedGear({"Weapons": WEAPONS, "Armour": GEAR.armour, "Shield": GEAR.shields})

CHAIN_REACTION = Game(
    key="chain-reaction",
    title="Chain Reaction",
    author="Two Hour Wargames, with a scenario by Dawgie",
    commands="/skirmish",
    settings=HouseRules,
    care=CareRules(is_dead=lambda figure: figure.sheet.state == "obviously dead"),
    fights=fight_rules(TURNS, lambda table, figure: figure.sheet.is_down, harm.hurt),
    maps=MapRules(
        refusal="Chain Reaction is played on its own table of nine sections. /map show draws it "
        "in a fight, and the GM changes it with /skirmish terrain and /skirmish place."
    ),
    rolls=RollRules(
        roll=rolls.roll,
        check=rolls.read,
        suggest=rolls.suggest,
        odds=rolls.odds,
        dice=rolls.dice_in,
        pools=False,
    ),
    adventures=AdventureRules(
        successes=rolls.successes, equip=_GEAR.equip, wants=_GEAR.wants, example_roll="rep"
    ),
    sheets=SheetRules(
        sheet=Sheet,
        character=Person,
        heroes=TEMPLATES.heroes,
        foes=TEMPLATES.foes,
        builder=editing.BUILDER,
        fields=lambda table: editing.FIELDS,
        read_stat_block=editing.read_stat_block,
        unhurt=lambda table, sheet: editing.unhurt(sheet),
    ),
)
