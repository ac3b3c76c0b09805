"""A round: the activation dice, then each side's phase (11D, 12)."""

from collections.abc import Sequence

from rules.chain_reaction import arms
from rules.chain_reaction.combat import acting, enemy, pefs, reactions
from rules.chain_reaction.combat.battlefield import Battlefield, side_of
from rules.chain_reaction.fight import Movement, Order, Phase, Side, Skirmish
from rules.chain_reaction.sheet import Figure, Sheet, rep_of
from rules.chain_reaction.stand_ins import Reading
from rules.core.marks import CharacterName
from rules.core.model import Event
from rules.core.play import Play

# Only loaded dice could roll doubles this often. The company then goes first.
_MOST_ROLLS = 20


class ActivationRolled(Event, stored="chain_reaction.ActivationRolled"):
    # The company's die and the enemy's. All but the last were doubles.
    rolls: tuple[tuple[int, int], ...]
    first: Side
    stand_in: bool


class NotActivated(Event, stored="chain_reaction.NotActivated"):
    names: tuple[CharacterName, ...]
    die: int


class ShookItOff(Event, stored="chain_reaction.ShookItOff"):
    name: CharacterName


class Rallied(Event, stored="chain_reaction.Rallied"):
    name: CharacterName
    reading: Reading
    npc: bool = True


def begin_round(play: Play[Sheet], fight: Skirmish) -> None:
    field = Battlefield(play.table, fight)
    company, fight.active = field.side("company"), None
    if company and not any(map(field.section, company)) and not fight.entrance:
        fight.phases = [Phase(side="company")]
        return
    activation, rolls = field.chart("Activation"), []
    for _ in range(_MOST_ROLLS):
        rolls.append((play.dice.roll(6), play.dice.roll(6)))
        ours, theirs = rolls[-1]
        if ours != theirs or activation["doubles"] != "roll again":
            break
    fight.phases = [Phase(side="company", die=ours), Phase(side="enemy", die=theirs)]
    if theirs > ours or (theirs == ours and activation["doubles"] == "enemy first"):
        fight.phases.reverse()
    first, stand_in = fight.phases[0].side, activation.is_stand_in()
    play.tell(ActivationRolled(rolls=tuple(rolls), first=first, stand_in=stand_in))


def _leader_rep(field: Battlefield, figure: Figure) -> int:
    friends = field.side(side_of(figure))
    return max(rep_of(each) for each in friends if field.section(each) == field.section(figure))


def rouse(play: Play[Sheet], field: Battlefield, figure: Figure) -> bool:
    """What an activation does by itself. Returns whether the figure may then act."""
    stance = field.stance(figure)
    stance.running = False
    if figure.sheet.state == "stunned":
        figure.sheet.state = "unhurt"
        play.tell(ShookItOff(name=figure.name))
        return False
    if stance.posture == "hunkered down":
        reading = field.chart("Rally").test(play.dice, rep_of(figure))
        play.tell(Rallied(name=figure.name, reading=reading, npc=figure.is_npc))
        if reading.result != "stay down":
            stance.posture = "fled" if reading.result == "flee" else "ducked back"
        if reading.result != "act":
            return False
    arms.go_on_reloading(play, figure, stance)
    return True


def _move_pefs(play: Play[Sheet], field: Battlefield, die: int) -> None:
    """A force that walks into view has had its move, and the company may shoot at it."""
    for pef in sorted(field.fight.pefs, key=lambda each: -each.rep):
        if pef.rep >= die and pef in field.fight.pefs:
            pefs.move(play, field, pef)
            placed = pefs.resolve_those_seen(play, field)
            field.fight.done += [each.id for each in placed]
            steps = [Movement(figure=each.id, order=Order(), start=pef.section) for each in placed]
            reactions.take_in_sight(play, field, steps)


def _begin_phase(play: Play[Sheet], field: Battlefield, phase: Phase) -> list[int]:
    fight, die = field.fight, phase.die or 0
    if phase.side == "enemy":
        _move_pefs(play, field, die)
    waiting = [each for each in field.side(phase.side) if each.id not in fight.done]
    able = [each for each in waiting if _leader_rep(field, each) >= die]
    if idle := tuple(each.name for each in waiting if each not in able):
        play.tell(NotActivated(names=idle, die=die))
    active = [each.id for each in able if rouse(play, field, each)]
    fight.done += [each.id for each in waiting if each.id not in active]
    return active


def _play_the_enemy(play: Play[Sheet], field: Battlefield, up: list[Figure]) -> None:
    """One group, the highest Rep first."""
    group = max(field.groups(up), key=lambda each: _leader_rep(field, each[0]))
    for figure in group:
        field.fight.done.append(figure.id)
        field.fight.declared.pop(figure.id, None)
    enemy.play_group(play, field, group, _leader_rep(field, group[0]))


def up_next(play: Play[Sheet], fight: Skirmish) -> Sequence[int]:
    """Returns as soon as anything has happened, so that the fallen leave before play goes on."""
    field, told = Battlefield(play.table, fight), len(play.events)
    while fight.phases and len(play.events) == told:
        able = (each for each in field.figures(fight.active or ()) if each.id not in fight.done)
        # One who has changed sides since the phase began has no part in it.
        able = (each for each in able if side_of(each) == fight.phases[0].side)
        up = [each for each in able if each.sheet.state != "stunned"]
        by_bot = fight.phases[0].side == "enemy" and field.bot_plays_the_enemy
        if fight.active is None:
            fight.active = _begin_phase(play, field, fight.phases[0])
        elif fight.steps and (by_bot or not any(each.id in fight.declared for each in up)):
            acting.finish(play, field)
        elif not up:
            fight.phases, fight.active, fight.looked = fight.phases[1:], None, []
        elif by_bot:
            _play_the_enemy(play, field, up)
        else:
            return [each.id for each in up]
    return []
