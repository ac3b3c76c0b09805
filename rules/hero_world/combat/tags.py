"""Putting someone in a condition, and what it costs them as the rounds go by (H36)."""

from rules.core.character import Effect
from rules.core.combat import lineup
from rules.core.combat.effects import MOST_EFFECTS
from rules.core.play import Play
from rules.hero_world import conditions
from rules.hero_world.book import CONDITIONS
from rules.hero_world.combat import health
from rules.hero_world.fight import Battle, Fighter
from rules.hero_world.sheet import Sheet
from rules.names import fold


def _make_room(play: Play[Sheet], person: Fighter, tag: str) -> None:
    """A form ends any other. With too many effects, the one with the least time left ends."""
    if CONDITIONS[tag].form:
        health.end_conditions(play, person, lambda each: each.form)
    if len(person.effects) >= MOST_EFFECTS:
        health.end_effect(play, person, min(person.effects, key=lambda each: each.rounds))


def put(play: Play[Sheet], battle: Battle, person: Fighter, tag: str, is_own: bool) -> None:
    """An effect of that name keeps whatever numbers the GM gave it."""
    condition = CONDITIONS[tag]
    # Effects count rounds' ends, as tolls do. This round's is extra if it has no turn left in it.
    rounds = condition.turns + ((is_own or person.id in battle.done) and not condition.toll)
    for at, effect in enumerate(person.effects):
        if fold(effect.name) == fold(tag):
            person.effects[at] = effect.model_copy(update={"rounds": max(effect.rounds, rounds)})
            return
    _make_room(play, person, tag)
    person.effects.append(Effect(name=tag, rounds=rounds))


def take_tolls(play: Play[Sheet], battle: Battle) -> None:
    for person in lineup.members(play.table, battle):
        own = conditions.of(person)
        for name, each in own.items():
            damage = conditions.felt(own, each.element, each.toll)
            if damage and person.sheet.hit_points_left:
                health.harm(play, person, damage, cause=name)
