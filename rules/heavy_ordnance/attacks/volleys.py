"""The rest of a burst, and sprays (II.VIII, R28, R29)."""

from collections.abc import Sequence

from rules.core.marks import CharacterName
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.dice import Dice
from rules.heavy_ordnance.attacks import blasts, defence
from rules.heavy_ordnance.attacks.bullets import Hit, Landing
from rules.heavy_ordnance.harm.wounds import Harm
from rules.heavy_ordnance.state.fight import Attempt, Battle
from rules.heavy_ordnance.state.pool import HARDEST
from rules.heavy_ordnance.state.sheet import Person, Sheet

AFTER_A_MISS = 2


class Volley(Event, stored="heavy_ordnance.Volley"):
    """Several bullets at one target."""

    target: CharacterName
    landed: int
    hits: tuple[Hit, ...]
    # For a burst: a d10 for each bullet after the first.
    faces: tuple[int, ...] = ()
    difficulty: int = 0
    # For a spray:
    dodged: int = 0


def _land(landing: Landing, volley: Volley) -> None:
    play, battle, action = landing.play, landing.battle, landing.action
    if action.arm.radius:
        play.tell(volley)
        impact = blasts.impact_at(play, battle, action, landing.target, hit=True)
        blasts.explode(play, battle, [impact] * volley.landed, landing.harm)
    else:
        hits = tuple(landing.plain_hit() for _ in range(volley.landed))
        play.tell(volley.model_copy(update={"hits": hits}))


def rest_of_burst(landing: Landing, difficulty: int, first_hit: bool) -> None:
    faces = tuple(landing.play.dice.roll(10) for _ in range((landing.action.step.rounds or 1) - 1))
    if faces:
        difficulty = min(difficulty + (0 if first_hit else AFTER_A_MISS), HARDEST)
        landed = sum(face >= difficulty for face in faces)
        name = landing.target.name
        _land(
            landing, Volley(target=name, landed=landed, hits=(), faces=faces, difficulty=difficulty)
        )


def share_bullets(bullets: int, targets: Sequence[int], dice: Dice) -> dict[int, int]:
    """Evenly, with the odd ones on different targets at random."""
    shares = dict.fromkeys(targets, bullets // len(targets))
    unlucky = list(targets)
    for _ in range(bullets % len(targets)):
        shares[unlucky.pop(dice.roll(len(unlucky)) - 1)] += 1
    return shares


def resolve_spray(
    play: Play[Sheet], battle: Battle, shooter: Person, attempt: Attempt, successes: int
) -> Question | None:
    step = attempt.action.step
    if attempt.shares is None:
        # Fortune and hero dice can't make more bullets than were fired.
        bullets = min(max(successes, 0), step.rounds or 0)
        attempt.shares = share_bullets(bullets, attempt.action.in_its_way, play.dice)
    targets = [play.table.character(each) for each in attempt.shares if each in battle.members]
    for target in targets:
        in_danger = attempt.shares[target.id] > defence.dodge_successes(battle, attempt, target.id)
        if in_danger and (asked := defence.hero_dodge_question(battle, shooter, target, attempt)):
            return asked
    harm = Harm()
    for target in targets:
        share = attempt.shares[target.id]
        dodged = min(max(defence.dodge_successes(battle, attempt, target.id), 0), share)
        volley = Volley(target=target.name, landed=share - dodged, hits=(), dodged=dodged)
        _land(Landing(play, battle, shooter.id, attempt.action, target, harm), volley)
    harm.settle(play)
    return None
