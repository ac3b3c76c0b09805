"""What the fights and other records of an imported campaign may hold."""

from rules.core.table import Table
from rules.core.transfer.untrusted import parts
from rules.heavy_ordnance.attacks.zones import MOST_ZONES
from rules.heavy_ordnance.bidding.bids import DICE_FOR_RUSH
from rules.heavy_ordnance.character import creation_limits
from rules.heavy_ordnance.gear import homebrew
from rules.heavy_ordnance.importing.sheet_checks import (
    check_damage,
    check_homemade,
    check_names,
    require_known,
)
from rules.heavy_ordnance.old_scenes import OLD_SCENES, Cue
from rules.heavy_ordnance.round.actions import MOST_ACTIONS
from rules.heavy_ordnance.round.overrule import LONGEST_REELING
from rules.heavy_ordnance.state.body import MOST_POINTS
from rules.heavy_ordnance.state.fight import Arm, Battle, Cover, Sealed, Step, ThisRound
from rules.heavy_ordnance.state.pool import HARDEST, MOST_DICE, Pool, PoolRoll
from rules.heavy_ordnance.state.rulebook import BOOK, Homebrew
from rules.heavy_ordnance.state.sheet import Sheet
from rules.heavy_ordnance.state.stats import ATTRIBUTES
from rules.heavy_ordnance.tasks.moves import HIGHEST_GOAL
from rules.heavy_ordnance.tasks.progress import Task
from rules.names import valid_name
from rules.refusal import Refusal
from rules.text import within

# A hundred combatants who each bid ten dice.
MOST_HERO_DICE = 10 * MOST_DICE


def _check_round(now: ThisRound) -> None:
    within(len(now.actions), 0, MOST_ACTIONS, "The number of actions")
    for dice in (now.pool, now.bid, now.up_to, now.spent_on_blocks):
        within(dice, 0, 2 * MOST_DICE, "A number of dice")
    within(now.hero_dice, 0, MOST_HERO_DICE, "The number of hero dice")
    within(now.difficulty, -MOST_DICE, MOST_DICE, "A difficulty")


def _check_part_of_battle(part: object) -> None:
    if isinstance(part, ThisRound):
        _check_round(part)
    if isinstance(part, ThisRound | Sealed):
        require_known(str(part.rush), [str(rush) for rush in DICE_FOR_RUSH], "rush")
    if isinstance(part, Sealed):
        for dice in (part.bid, part.block, part.claim):
            within(dice or 0, 0, 2 * MOST_DICE, "A sealed answer")
    elif isinstance(part, Pool):
        within(sum(abs(each.amount) for each in part.parts), 0, 3 * MOST_HERO_DICE, "A pool")
    elif isinstance(part, PoolRoll):
        within(abs(part.swing), 0, HARDEST, "A Fortune chain")
    elif isinstance(part, Arm):
        check_damage(part.damage, part.radius, "an attack")
        within(part.dazes, 0, LONGEST_REELING, "The rounds that an attack dazes for")
    elif isinstance(part, Step):
        within(part.rounds or 0, 0, 2000, "The number of rounds fired")
    elif isinstance(part, Cover):
        within(part.points, 0, MOST_POINTS, "Cover")


def _check_battle(battle: Battle) -> None:
    named = {*battle.order, *([battle.turn.actor] if battle.turn else [])}
    if set(battle.combatants) != set(battle.members) or named - set(battle.members):
        raise Refusal("A fight names someone who is not in it.")
    check_names((zone.name for zone in battle.zones), MOST_ZONES, "zones")
    within(battle.hero_pool, 0, MOST_HERO_DICE, "The hero pool")
    for attempt in battle.turn.attempts if battle.turn else ():
        within(sum(map(abs, (attempt.shares or {}).values())), 0, 2000, "The bullets of a spray")
    for part in parts(battle):
        _check_part_of_battle(part)


def _check_homebrew(own: Homebrew) -> None:
    check_names(own.skills, homebrew.MOST_SKILLS, "home-made skills")
    check_names(own.items, homebrew.MOST_ITEMS, "home-made items")
    for name, skill in own.skills.items():
        creation_limits.rollable_name(BOOK, name, [])
        require_known(skill.attribute, ATTRIBUTES, "attribute")
    for name, item in own.items.items():
        check_homemade(name, item)
    if len(own.hidden_items) != len(own.items.keys() & own.hidden_items):
        raise Refusal("Its list of hidden gear doesn't match its home-made items.")


def check_table(table: Table[Sheet]) -> None:
    _check_homebrew(table.get(Homebrew, "") or Homebrew())
    for battle in table.all(Battle):
        _check_battle(battle)
    for cue in table.all(Cue):
        require_known(cue.scene, OLD_SCENES, "scene")
    for task in table.all(Task):
        within(len(task.sides), 1, 2, f"The number of sides in {valid_name(task.name)}")
        within(1 if task.goal is None else task.goal, 1, HIGHEST_GOAL, f"The goal of {task.name}")
