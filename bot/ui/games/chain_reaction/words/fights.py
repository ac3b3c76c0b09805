"""The wording of moves, shots, reactions, melee and rolls."""

from bot.ui.games.chain_reaction.words import workings
from bot.ui.games.chain_reaction.words.summaries import summarised, without_workings
from bot.ui.games.chain_reaction.words.workings import (
    MARK,
    faces,
    hit_or_miss,
    reading,
    result,
    table_name,
)
from bot.ui.kit.text import bold, dotted, escape, names_in_bold
from bot.ui.kit.wording import Wording, Working, words
from rules.chain_reaction import arms
from rules.chain_reaction.combat import acting, activation, enemy, harm, melee, reactions, shooting
from rules.chain_reaction.rolls import Tried
from rules.chain_reaction.stand_ins import Passing, Reading
from rules.text import counted, listed

POSTURES = {
    "prone": "drops flat",
    "ducked back": "ducks out of sight",
    "hunkered down": "hunkers down",
    "fled": "flees the table",
    None: "does not fire",
}
_MISHAPS = {"empty": "Click! It is **empty**.", "misfired": "Fizzle! A **misfire**.", None: ""}
RALLIES = {
    "act": "rallies",
    "recover": "rallies, which takes the activation",
    "stay down": "stays hunkered down",
    "flee": "flees the table",
}
_LOADING = {
    None: "is ready again",
    "reloading": "will be ready when next active",
    "not loaded": "is not loaded: another try when next active",
}


@words.register
def _activation(event: activation.ActivationRolled) -> Wording:
    *doubles, (company, foe) = event.rolls
    first = result(f"The {event.first} goes first", event.stand_in)
    again = f", after doubles ({', '.join(map(faces, doubles))})" * bool(doubles)
    dice = f"{table_name('Activation', event.stand_in)}: company {company}, enemy {foe}{again}"
    return [f"🚦 {first}", Working(dice)]


@words.register
def _not_activated(event: activation.NotActivated) -> str:
    return f"💤 Not active on a {event.die}: {escape(listed(event.names, most=8))}"


@words.register
def _shook_it_off(event: activation.ShookItOff) -> str:
    return f"💫 {bold(event.name)} spends the activation getting up."


@summarised
def _rallied(event: activation.Rallied) -> Wording:
    news = (
        f"📯 {escape(event.name)} {result(RALLIES[event.reading.result], event.reading.stand_in)}"
    )
    return [news, Working(reading(event.reading))]


@summarised
def _decided(event: enemy.EnemyDecided) -> Wording:
    flank = f", with {escape(listed(event.flanking))} round the flank" * bool(event.flanking)
    plan = result(event.reading.result, event.reading.stand_in)
    news = f"🤖 {escape(listed(event.names, most=8))}: {plan}{flank}"
    return [news, Working(reading(event.reading))]


@words.register
def _moved(event: acting.Moved) -> str:
    way = f"{event.start} → **{event.section}**" if event.start else f"in by **{event.section}**"
    return f"👣 {escape(listed(event.names, most=8))}: {way} ({event.terrain})"


@words.register
def _ran(event: acting.Ran) -> Wording:
    news = f"🏃 {escape(event.name)} runs {result(event.reading.result, event.reading.stand_in)}"
    return [news, Working(reading(event.reading))]


@words.register
def _held(event: acting.Held) -> str:
    return f"✋ Holding: {names_in_bold(event.names)}"


@words.register
def _took_cover(event: acting.TookCover) -> str:
    return f"🙈 {escape(event.name)} **{POSTURES[event.posture]}**."


@words.register
def _gathered(event: acting.Gathered) -> str:
    return f"🤲 {bold(event.name)} picks up: {listed(event.weapons) or 'nothing'}."


@words.register
def _reloaded(event: acting.Reloaded) -> str:
    return f"🔄 {bold(event.name)} {'clears' if event.cleared else 'reloads'} the {event.weapon}."


@summarised
def _reload_tested(event: arms.ReloadTested) -> Wording:
    news = f"🔄 {escape(event.name)}'s {event.weapon} {_LOADING[event.unready or None]}."
    return [news, Working(f"Reload: {workings.passing(event.roll)}, pass {event.roll.passed}")]


@summarised
def _fired(event: shooting.Fired) -> Wording:
    volley, verb = event.volley, "shoots at"
    if event.reaction:
        verb = "spots and shoots at" if event.reaction.title == "In Sight" else "shoots back at"
    results = ", ".join(
        escape(aim.target) + f": {hit_or_miss(hits)}{MARK * aim.stand_in}" * bool(dice)
        for (aim, dice), hits in zip(volley.aims, volley.hits, strict=True)
    )
    return [
        f"🎯 {escape(event.name)} {verb} {results}",
        _MISHAPS[volley.mishap],
        Working(reading(event.reaction)) if event.reaction else "",
        Working(f"{volley.weapon} · {workings.volley(volley)}"),
    ]


@words.register
def _shot(event: shooting.Fired) -> Wording:
    return _fired(event) if event.ordered else without_workings(_fired(event))


@summarised
def _reacted(event: reactions.Reacted) -> Wording:
    deed = result(POSTURES[event.posture or None], event.reading.stand_in)
    news = f"👀 {escape(event.name)} {deed}"
    return [news, Working(reading(event.reading))]


@words.register
def _chain_stopped(event: reactions.ChainStopped) -> str:
    return f"💨 After {event.exchanges} shots, everyone stops for breath."


@summarised
def _wounded(event: harm.Wounded) -> Wording:
    against = f"{'margin' if event.in_melee else 'Impact'} {event.impact}"
    damage = f"{table_name('Damage', event.stand_in)}: {faces(event.faces)} vs {against}"
    notes = " (lowered by protection)" * event.lowered + ", knocked down" * bool(event.recovery)
    recovery = event.recovery
    state = result(event.state, event.stand_in or bool(recovery and recovery.stand_in))
    dice = dotted([damage + notes, reading(recovery) if recovery else ""])
    return [f"💥 {escape(event.name)} is {state}", Working(dice)]


@words.register
def _state_set(event: harm.StateSet) -> str:
    return f"{'🩹' if event.state == 'unhurt' else '💥'} {escape(event.name)} is **{event.state}**."


@words.register
def _clashed(event: melee.Clashed) -> Wording:
    own, other = event.attacker, event.defender
    verdict = "**locked together**"
    if own.successes != other.successes:
        verdict = f"**{escape(max(own, other, key=lambda pool: pool.successes).name)} wins**"
    return [
        f"⚔️ {escape(own.name)} fights {escape(other.name)}: {verdict}{MARK * event.stand_in}",
        Working(f"Successes: {own.successes} to {other.successes}"),
        Working(f"{table_name('Melee', event.stand_in)}: {workings.pool(own)}"),
        Working(f"against {workings.pool(other)}"),
    ]


@words.register
def _tried(event: Tried) -> Wording:
    roll = event.roll
    if isinstance(roll, Passing):
        outcome, details = f"**Pass {roll.passed}d6**", workings.passing(roll)
    elif isinstance(roll, Reading):
        outcome, details = f"**Pass {roll.roll.passed}d6: {roll.result}**", reading(roll)
    elif isinstance(roll, melee.Pool):
        outcome = f"**{counted(roll.successes, 'success', 'successes')}**"
        details = f"{table_name('Melee', event.stand_in)}: {workings.pool(roll)}"
    else:
        outcome = dotted([f"{roll.weapon}: {hit_or_miss(roll.hits[0])}", _MISHAPS[roll.mishap]])
        details = workings.volley(roll)
    heading = dotted([escape(event.name), escape(event.note)]) or "2d6"
    return [f"🎲 {heading}", outcome, Working(details)]
