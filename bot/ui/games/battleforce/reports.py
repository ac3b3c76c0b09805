"""How a report tells a round."""

from collections.abc import Sequence

from bot.ui.kit.text import bold, escape, number
from bot.ui.kit.wording import (
    Fate,
    Trivia,
    actor,
    as_following_on,
    fates,
    follows_on,
    gear_words,
    in_paragraph,
    in_short,
    joins,
    order_words,
    trivia,
)
from rules.battleforce.attacks import Attacked, Damaged, EpicDefence, EpicHit
from rules.battleforce.rolls import Checked
from rules.battleforce.turn_rules import InitiativeRolled
from rules.core.model import Event
from rules.text import listed

as_following_on(EpicDefence, Damaged)


@follows_on.register
def _undoes_a_miss(event: EpicHit) -> bool:
    return event.after_a_miss


@actor.register
def _whose_turn(event: Attacked | EpicHit) -> str:
    return event.name


@in_short.register
def _initiative(event: InitiativeRolled) -> str:
    return order_words(name for name, _ in event.rolls)


@joins.register
def _rolled_for_a_deed(event: Checked, paragraph: Sequence[Event]) -> bool:
    return event.name == actor(paragraph[0]) != ""


@in_short.register
def _checked(event: Checked) -> str:
    about = listed(escape(each) for each in (event.weapon, event.note) if each)
    rolls = f"🎲 {escape(event.name)} rolls{about and f' ({about})'}"
    if event.against is None:
        return f"{rolls} **{number(event.total.value)}**."
    return f"{rolls}, and **{'succeeds' if event.total.value > event.against.value else 'fails'}**."


def _hits(event: Attacked) -> bool:
    return event.attack.value > event.defence.value


@in_short.register
def _attacked(event: Attacked) -> str:
    # One word may be a make, such as Uzi.
    weapon = gear_words(event.weapon) if " " in event.weapon else escape(event.weapon)
    attack = f"attacks {escape(event.target)} with their {weapon}"
    return f"⚔️ {bold(event.name)} {attack}, and {'**hits**' if _hits(event) else 'misses'}."


@trivia.register
def _missed(event: Attacked, after: Sequence[Event]) -> Trivia | None:
    return None if _hits(event) or after else Trivia(event.name, missed=event.target)


@in_paragraph.register
def _epic_hit(event: EpicHit, before: Sequence[Event], after: Sequence[Event]) -> str:
    if event.after_a_miss and before:
        return "🌟 An Epic Story Point turns that into **a stage 4 critical**!"
    spends = f"{bold(event.name)} spends an Epic Story Point"
    return f"🌟 {spends} to hit {escape(event.target)} with **a stage 4 critical**!"


@in_short.register
def _epic_defence(event: EpicDefence) -> str:
    return f"🌟 {escape(event.name)} spends an Epic Story Point, and **escapes**!"


@fates.register
def _attacked_whom(event: Attacked) -> list[Fate]:
    return [Fate(event.target, not event.npc, hits=1)] * _hits(event)


@fates.register
def _hit_whom(event: EpicHit) -> list[Fate]:
    return [Fate(event.target, not event.npc, hits=1)]


@fates.register
def _escaped(event: EpicDefence) -> list[Fate]:
    return [Fate(event.name, hits=-1)]
