"""How a report tells a round: each attack with the reactions that it set off."""

from collections.abc import Sequence

from bot.ui.games.chain_reaction.words.fights import POSTURES, RALLIES
from bot.ui.games.chain_reaction.words.table import pef_words
from bot.ui.kit.text import bold, escape, names_in_bold
from bot.ui.kit.wording import (
    Fate,
    Trivia,
    actor,
    as_following_on,
    ends_a_round,
    fates,
    follows_on,
    gear_words,
    in_paragraph,
    in_short,
    joins,
    result_of,
    sentences,
    trivia,
)
from rules.chain_reaction import scenario
from rules.chain_reaction.arms import ReloadTested
from rules.chain_reaction.combat import acting, activation, enemy, pefs
from rules.chain_reaction.combat.harm import Wounded
from rules.chain_reaction.combat.melee import Clashed
from rules.chain_reaction.combat.reactions import ChainStopped, Reacted
from rules.chain_reaction.combat.shooting import Fired
from rules.chain_reaction.rolls import Tried
from rules.chain_reaction.stand_ins import Reading
from rules.core.model import Event
from rules.text import listed

Events = Sequence[Event]

_MISHAPS = {"empty": "That empties the gun", "misfired": "", None: ""}
_GONE_TO_GROUND = {
    "prone": "dropped flat",
    "ducked back": "ducked out of sight",
    "hunkered down": "is **hunkered down**",
    "fled": "has **fled**",
}
_OUT = ("out of the fight", "obviously dead")

as_following_on(Wounded, Reacted, ReloadTested, ChainStopped)


@follows_on.register
def _is_a_reaction(event: Fired) -> bool:
    return event.reaction is not None


def _is_on_sight(test: Reading | None) -> bool:
    return test is not None and test.title == "In Sight"


def _shoots_back(event: Event) -> bool:
    return isinstance(event, Fired) and bool(event.reaction) and not _is_on_sight(event.reaction)


@actor.register
def _whose_turn(event: acting.Reloaded | acting.Gathered | acting.TookCover) -> str:
    return event.name


@actor.register
def _who_fires(event: Fired) -> str:
    return "" if _shoots_back(event) else event.name


@actor.register
def _who_charges(event: Clashed) -> str:
    return event.attacker.name


@joins.register
def _rolled_for_a_deed(event: Tried, paragraph: Events) -> bool:
    return event.name == actor(paragraph[0]) != ""


@in_short.register
def _tried(event: Tried) -> str:
    _, outcome = result_of(event)
    who = f"{escape(event.name)} rolls" if event.name else "The roll"
    note = f" ({escape(event.note)})" * bool(event.note)
    return sentences([f"🎲 {who}{note}: {outcome.replace(' · ', '. ')}"])


@ends_a_round.register
def _won(event: scenario.Won) -> bool:
    return True


@in_short.register
def _routine(event: ReloadTested | enemy.EnemyDecided | acting.Ran) -> str:
    """What comes of them is told, and the tracker card shows any weapon that is not ready."""
    return ""


@in_short.register
def _activation(event: activation.ActivationRolled) -> str:
    return f"🚦 The {event.first} goes first."


def _they(names: Sequence[str], one: str, several: str) -> str:
    return f"{names_in_bold(names)} {one if len(names) == 1 else several}"


@in_short.register
def _not_activated(event: activation.NotActivated) -> str:
    return f"💤 {_they(event.names, 'is', 'are')} not active this round."


@in_short.register
def _shook_it_off(event: activation.ShookItOff) -> str:
    return f"💫 {bold(event.name)} gets back up."


@in_short.register
def _rallied(event: activation.Rallied) -> str:
    return f"📯 {bold(event.name)} {RALLIES[event.reading.result]}."


@in_short.register
def _held(event: acting.Held) -> str:
    return f"✋ {_they(event.names, 'holds', 'hold')} their ground."


@in_short.register
def _moved(event: acting.Moved) -> str:
    way = ("moves to", "move to") if event.start else ("enters by", "enter by")
    where = f"section {event.section}" + f" ({event.terrain})" * (event.terrain != "clear")
    return f"👣 {_they(event.names, *way)} {where}."


@in_short.register
def _took_cover(event: acting.TookCover) -> str:
    return f"🙈 {bold(event.name)} {POSTURES[event.posture]}."


@in_short.register
def _pef_moved(event: pefs.PefMoved) -> str:
    moves = f"{pef_words(event.colour)} moves to section {event.section}."
    return moves * (event.start != event.section)


@in_short.register
def _resolved(event: pefs.PefResolved) -> str:
    found = names_in_bold(event.names) if event.names else "a false alarm"
    return f"{pef_words(event.colour)} in section {event.section} turns out to be {found}."


def _is_a_plain_miss(event: Event) -> bool:
    return isinstance(event, Fired) and not (any(event.volley.hits) or event.volley.mishap)


def _misses_traded(events: Events) -> int:
    """How many they begin with."""
    shots = [each for each in events if not isinstance(each, ReloadTested)]
    others = (n for n, e in enumerate(shots) if not (_shoots_back(e) and _is_a_plain_miss(e)))
    return next(others, len(shots))


@in_paragraph.register
def _fired(event: Fired, before: Events, after: Events) -> str:
    volley = event.volley
    if _misses_traded([event]) and _misses_traded(before[::-1]):
        return ""
    if _misses_traded([event, *after]) > 1:
        return "🎯 Shots fly back and forth, and all miss."
    targets = [aim.target for aim, _ in volley.aims]
    struck = [name for name, hits in zip(targets, volley.hits, strict=True) if hits]
    outcome = f"and hits{f' {escape(listed(struck))}' * (len(targets) > 1)}"
    if not struck:
        outcome = "but it misfires" if volley.mishap == "misfired" else "and misses"
    whom, weapon = escape(listed(targets)), gear_words(volley.weapon.partition(",")[0])
    deed = f"{bold(event.name)} shoots at {whom} with the {weapon}"
    if _is_on_sight(event.reaction):
        deed = (
            f"{bold(event.name)} spots {whom}{' and' if volley.mishap == 'misfired' else ','} fires"
        )
    elif event.reaction:
        deed = f"{escape(event.name)} shoots back{f' at {whom}' * (not before)}"
    elif volley.weapon.endswith("thrown"):
        deed = f"{bold(event.name)} throws the {weapon} at {whom}"
    comma = "," * (not event.reaction or outcome.startswith("but"))
    return sentences([f"🎯 {deed}{comma} {outcome}", _MISHAPS[volley.mishap]])


@trivia.register
def _missed(event: Fired, after: Events) -> Trivia | None:
    more = any(in_paragraph(each, [event], ()) for each in after)
    plain = _is_a_plain_miss(event) and not more
    return Trivia(event.name, missed=event.volley.aims[0][0].target) if plain else None


@in_paragraph.register
def _reacted(event: Reacted, before: Events, after: Events) -> str:
    if event.posture == "fled":
        return f"👀 **{escape(event.name)} flees the table.**"
    return f"👀 {escape(event.name)} {POSTURES[event.posture]}." * bool(event.posture)


@in_short.register
def _clashed(event: Clashed) -> str:
    own, other = event.attacker, event.defender
    outcome = "and wins" if own.successes > other.successes else "and loses"
    if own.successes == other.successes:
        outcome = "and neither gives way"
    return f"⚔️ {bold(own.name)} fights {escape(other.name)} hand to hand, {outcome}."


@in_short.register
def _wounded(event: Wounded) -> str:
    name = escape(event.name)
    if event.state in _OUT:
        return f"💥 **{name} is {event.state}.**"
    return f"💥 {name} is {'**stunned**' if event.state == 'stunned' else 'unhurt'}."


@fates.register
def _left_as(event: Wounded) -> list[Fate]:
    state = "was hit, but is unhurt" if event.state == "unhurt" else f"is **{event.state}**"
    return [Fate(event.name, not event.npc, state=state, topic="harm", is_out=event.state in _OUT)]


@fates.register
def _back_up(event: activation.ShookItOff) -> list[Fate]:
    return [Fate(event.name, state="was stunned, but is back up", topic="harm")]


@fates.register
def _driven_to(event: Reacted) -> list[Fate]:
    state, fled = _GONE_TO_GROUND.get(event.posture or "", ""), event.posture == "fled"
    return [Fate(event.name, not event.npc, state=state, topic="nerve", is_out=fled)] * bool(state)


@fates.register
def _nerve(event: activation.Rallied) -> list[Fate]:
    result = event.reading.result
    states = {"flee": _GONE_TO_GROUND["fled"], "stay down": _GONE_TO_GROUND["hunkered down"]}
    state = states.get(result, "has rallied")
    return [Fate(event.name, not event.npc, state=state, topic="nerve", is_out=result == "flee")]
