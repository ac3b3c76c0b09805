"""One Bullet's parts of the draft, the prompts and GM tools, and what autocomplete offers."""

from bot.app.scene import Scene
from bot.ui.games.one_bullet.field import MAP, light_switch
from bot.ui.games.one_bullet.words.rolls import difficulty_words, pool_words
from bot.ui.kit.autocomplete import Filled, combatant, on_the_map, words
from bot.ui.kit.game_ui import Asked
from bot.ui.kit.questions import answer_button
from bot.ui.kit.text import bold, escape, lines, percent, small
from bot.ui.kit.widgets import Block, Button
from rules.core import roster
from rules.core.combat import lineup
from rules.core.fight import Prompt
from rules.one_bullet import ground, pools, supplies
from rules.one_bullet.combat import carrying, deeds, legality, moving, offers, wounds
from rules.one_bullet.combat.field_moves import firefight_here
from rules.one_bullet.combat.shots import BLASTS, GUNFIRE
from rules.one_bullet.fight import CARRY, WEAVE, Firefight, Order
from rules.one_bullet.sheet import Soldier
from rules.one_bullet.terrain import terrain_of

# The task that each of the other deeds rolls for.
_TASKS = {
    **dict.fromkeys(("melee", "taser", "cuff"), "melee"),
    "douse": "reaction",
    "plant": "explosives",
    "aid": "first aid",
}


def chance(scene: Scene, fight: Firefight, person: Soldier, order: Order) -> str:
    if order.kind not in (*GUNFIRE, *BLASTS):
        return ""
    shot = legality.shot_of(scene.table, fight, person, order)
    odds = shot.chance(scene.table.character(order.target or 0))
    return f"{percent(odds)} to {'pin' if order.kind == 'suppress' else 'hit'}"


def _chances(scene: Scene, fight: Firefight, person: Soldier, order: Order) -> list[str]:
    table = scene.table
    if order.kind in (*GUNFIRE, *BLASTS):
        shot = legality.shot_of(table, fight, person, order)
        pool, mark = shot.plan(table.character(order.target or 0))
        goal = "pin" if order.kind == "suppress" else "hit"
        chance = f"**{percent(pool.chance(mark.need))}** to {goal}"
        difficulty = difficulty_words(mark.difficulty, mark.after_stab)
        return [chance, small(pool_words(pool)), small(difficulty)]
    if order.kind == "cuff" and deeds.is_helpless(fight, table.character(order.target or 0)):
        return [small("They can't resist, so there is no roll.")]
    if order.kind not in _TASKS:
        return []
    pool = pools.order_pool(table, person, _TASKS[order.kind], order)
    return [f"**{percent(pool.chance(1))}** for a star or more", small(pool_words(pool))]


def preview(scene: Scene, fight: Firefight, person: Soldier, order: Order) -> str:
    terrain = terrain_of(scene.table, fight)
    if order.kind == CARRY:
        is_lifted = carrying.load_of(terrain, person, order)
        safety = f"Safety is {carrying.where_is_safe(terrain)}."
        return small(safety if is_lifted else "First you get to them. Carrying starts next turn.")
    squares = moving.route(terrain, person, order)
    short = squares and order.move not in ("", WEAVE, squares[-1])
    stop = (
        f"That is too far for one turn: you get to {escape(terrain.place_name(squares[-1]))}."
        if short
        else ""
    )
    return lines([*_chances(scene, fight, person, order), stop])


def _defend(scene: Scene, fight: Firefight, prompt: Prompt) -> Asked:
    hit = fight.hits[0]
    name = bold(scene.table.character(hit.target).name)
    text = [
        f"🛡️ {name} is about to take **{hit.damage}** damage.",
        small("For 1 Power, each star of a reaction roll absorbs 1."),
    ]
    row = [
        answer_button(prompt, "Take it", wounds.TAKE_IT),
        answer_button(prompt, "Defend: 1 Power", wounds.DEFEND, "primary"),
    ]
    return lines(text), [row]


QUESTIONS = {wounds.DEFEND: _defend}


def standing_buttons(fight: Firefight) -> list[Button]:
    """On a map the card has a Map button of its own, and a foe's charges are secret."""
    laid = any(e.kind == "c4" and not (e.by_npc and fight.board) for e in fight.charges)
    return [
        *[MAP] * (not fight.board),
        *[Button("Set off my C4", ("ob-detonate",), "danger")] * laid,
    ]


def gm_tools(scene: Scene) -> list[Block]:
    if isinstance(fight := lineup.fight_in(scene.table, scene.channel), Firefight):
        if fight.board:
            return [[light_switch(fight), Button("Range and stances", ("ob-conditions",))]]
        return [[Button("Map, places and range", MAP.route)]]
    return [
        small("A new session restores Power and supplies. The hospital restores Life too."),
        [Button("New session", ("ob-refresh", 0)), Button("Hospital", ("ob-refresh", 1))],
    ]


def action(scene: Scene, typed: str, filled: Filled) -> list[str]:
    fight = firefight_here(scene.table, scene.channel)
    own = lineup.own_members(scene.table, fight, scene.user) if "character" not in filled else []
    named = own or roster.find_controlled(scene.table, scene.user, filled["character"])
    person = lineup.awaited_first(fight, named)[0]
    lineup.require_member(scene.table, fight, person)
    return words(typed, (each.label for each in offers.offers(scene.table, fight, person)))


def place(scene: Scene, typed: str, filled: Filled) -> list[str]:
    fight = firefight_here(scene.table, scene.channel)
    if fight.board:
        return on_the_map(scene, typed, filled)
    terrain = terrain_of(scene.table, fight)
    named = map(terrain.place_name, fight.spots)
    people = [each.name for each in (*lineup.members(scene.table, fight), *terrain.fallen())]
    square = [typed.upper()] * ground.is_square(typed.upper())
    return [*square, *words(typed, [*named, *people])]


def move(scene: Scene, typed: str, filled: Filled) -> list[str]:
    return [*place(scene, typed, filled), *words(typed, [WEAVE])]


def target(scene: Scene, typed: str, filled: Filled) -> list[str]:
    """Someone, or for a grenade somewhere."""
    return [*combatant(scene, typed, filled), *place(scene, typed, filled)]


def gear(shelf: str, scene: Scene, typed: str, filled: Filled) -> list[str]:
    """After a comma, the next of a list."""
    head, comma, tail = typed.rpartition(",")
    names = words(tail, [*(each.name for each in supplies.SHELVES[shelf].values()), "none"])
    return [f"{head}, {name}" if comma else name for name in names]
