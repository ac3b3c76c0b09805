"""Pools and their rolls in words: the result first, then every die."""

from collections.abc import Sequence

from bot.ui.kit.text import dotted, escape, number, signed
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Faces, Wording, Working, buttons, lines_of, words
from rules.heavy_ordnance.rolling.experience import Growth
from rules.heavy_ordnance.rolling.rolls import ChainGiven, Rolled, movable_chain
from rules.heavy_ordnance.state.pool import Part, Pool, PoolRoll, Reroll
from rules.heavy_ordnance.state.stats import dice_for

_GRADES = ("failure", "marginal", "average", "good", "excellent")


def sum_words(parts: Sequence[Part], unit: str = "") -> str:
    terms = (
        f"{'−' if part.amount < 0 else '+'} {escape(part.label)} {abs(part.amount)}{unit}"
        for part in parts
    )
    return " ".join(" ".join(terms).split())


def pool_words(pool: Pool) -> str:
    """`Dexterity 3d + Drive 1d vs 7`, with the working of a changed difficulty in brackets."""
    working = f" ({pool.base_difficulty} {sum_words(pool.shifts)})" if pool.shifts else ""
    return f"{sum_words(pool.parts, 'd').removeprefix('+ ')} vs {pool.difficulty}{working}"


def brief_pool(pool: Pool) -> str:
    return f"{pool.size}d vs {pool.difficulty}"


def successes_words(successes: int) -> str:
    return f"{number(successes)} {'success' if successes == 1 else 'successes'}"


def face_words(face: int, difficulty: int) -> str:
    return f"{face}{'✓' * (face >= difficulty)}"


def _reroll(reroll: Reroll) -> str:
    swing = f" ({signed(reroll.swing)})" if reroll.swing else ""
    return f"{face_words(reroll.face, reroll.difficulty)} vs {reroll.difficulty}{swing}"


def result_words(roll: PoolRoll) -> Wording:
    successes = roll.successes
    grade = "disaster! The GM says what goes wrong" if successes < 0 else _GRADES[min(successes, 4)]
    result = f"**{successes_words(successes)}** ({grade})"
    if not roll.faces:
        return f"{result}\nNo dice to roll."
    faces = [face_words(face, roll.pool.difficulty) for face in roll.faces]
    fortune = f"Fortune {faces.pop(0)}" if roll.has_fortune_die else ""
    chain = Faces(f"Fortune again: {', '.join(map(_reroll, roll.chain))}") if roll.chain else ""
    luck = f"+ {roll.swing} luck" if roll.swing > 0 else f"− {-roll.swing} bad luck"
    total = f"{roll.hits}✓ {luck} = {number(successes)}"
    return [
        result,
        Faces(dotted([fortune, " ".join(faces)])),
        chain,
        Working(total) if roll.swing else "",
    ]


def in_small_print(roll: PoolRoll) -> Wording:
    """For a fight, where the story matters more than the dice."""
    result, faces, *luck = lines_of(result_words(roll))
    dice = [f"{pool_words(roll.pool)}: {faces.text}", *(each.text for each in luck)]
    return [result, *map(Working, dice)]


def growth_words(growth: Growth) -> str:
    dice = dice_for(growth.after)
    news = f", **now {dice}d**" if dice > dice_for(growth.before) else ""
    return f"{escape(growth.stat)} {growth.before} → {growth.after}{news}"


def pip_words(pip: Growth, name: str = "") -> str:
    return f"⭐ +1 pip{name and f' for {escape(name)}'}: {growth_words(pip)}"


@words.register
def _rolled(event: Rolled) -> Wording:
    who, note = escape(event.name), escape(event.note)
    if len(event.rolls) == 1:
        (roll,) = event.rolls
        rows = [f"🎲 {dotted([who, pool_words(roll.pool), note])}", result_words(roll)]
    else:
        total = sum(roll.pool.size for roll in event.rolls)
        rows = [f"🎲 {dotted([who, f'{total}d split {len(event.rolls)} ways', note])}"]
        for index, roll in enumerate(event.rolls, start=1):
            rows += [f"({index}) {pool_words(roll.pool)}", result_words(roll)]
    waiting = Aside("The pip awaits the GM's approval.") if event.pip_request else ""
    waiting = Aside("A secret roll earns no pip.") if event.pip_forgone else waiting
    hint = Aside(escape(event.hint)) if event.hint else ""
    return [*rows, pip_words(event.pip) if event.pip else waiting, hint]


@buttons.register
def _chain_buttons(event: Rolled, entry: int) -> list[Button]:
    if not movable_chain(event):
        return []
    swing = signed(event.rolls[0].swing)
    return [
        Button(f"Give the {swing} to action {index + 1}", ("chain", entry, index))
        for index in range(1, len(event.rolls))
    ]


@words.register
def _chain_given(event: ChainGiven) -> Wording:
    return ["The Fortune chain moves. This replaces the roll above:", words(event.result)]
