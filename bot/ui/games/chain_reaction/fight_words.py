"""The wording of moves, shots, reactions, melee and rolls."""

from bot.ui.games.chain_reaction import dice_words
from bot.ui.games.chain_reaction.dice_words import faces, hit_or_miss, reading, table_name
from bot.ui.text import bold, dotted, escape, lines, names_in_bold, small
from bot.ui.wording import words
from rules.chain_reaction import acting, activation, arms, enemy, harm, melee, reactions, shooting
from rules.chain_reaction.rolls import Tried
from rules.chain_reaction.stand_ins import Passing, Reading
from rules.text import counted, listed

_POSTURES = {
    "prone": "drops flat",
    "ducked back": "ducks out of sight",
    "hunkered down": "hunkers down",
    "fled": "flees the table",
    None: "does not fire",
}
_MISHAPS = {"empty": "Click! It is **empty**.", "misfired": "Fizzle! A **misfire**.", None: ""}
_RALLIES = {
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
def _activation(event: activation.ActivationRolled) -> str:
    *doubles, (company, foe) = event.rolls
    again = f"{table_name('Activation', event.stand_in)}: doubles were rolled again"
    return lines(
        [
            f"🚦 **The {event.first} goes first** · company {company}, enemy {foe}",
            small(f"{again} ({', '.join(map(faces, doubles))})") * bool(doubles),
        ]
    )


@words.register
def _not_activated(event: activation.NotActivated) -> str:
    return f"💤 Not active on a {event.die}: {escape(listed(event.names, most=8))}"


@words.register
def _shook_it_off(event: activation.ShookItOff) -> str:
    return f"💫 {bold(event.name)} spends the activation getting up."


@words.register
def _rallied(event: activation.Rallied) -> str:
    news = f"📯 {escape(event.name)} **{_RALLIES[event.reading.result]}**."
    return lines([news, small(reading(event.reading))])


@words.register
def _decided(event: enemy.EnemyDecided) -> str:
    flank = f", with {escape(listed(event.flanking))} round the flank" * bool(event.flanking)
    news = f"🤖 {escape(listed(event.names, most=8))}: **{event.reading.result}**{flank}"
    return lines([news, small(reading(event.reading))])


@words.register
def _moved(event: acting.Moved) -> str:
    way = f"{event.start} → **{event.section}**" if event.start else f"in by **{event.section}**"
    return f"👣 {escape(listed(event.names, most=8))}: {way} ({event.terrain})"


@words.register
def _ran(event: acting.Ran) -> str:
    news = f"🏃 {escape(event.name)} runs **{event.reading.result}**."
    return lines([news, small(reading(event.reading))])


@words.register
def _held(event: acting.Held) -> str:
    return f"✋ Holding: {names_in_bold(event.names)}"


@words.register
def _took_cover(event: acting.TookCover) -> str:
    return f"🙈 {escape(event.name)} **{_POSTURES[event.posture]}**."


@words.register
def _gathered(event: acting.Gathered) -> str:
    return f"🤲 {bold(event.name)} picks up: {listed(event.weapons) or 'nothing'}."


@words.register
def _reloaded(event: acting.Reloaded) -> str:
    return f"🔄 {bold(event.name)} {'clears' if event.cleared else 'reloads'} the {event.weapon}."


@words.register
def _reload_tested(event: arms.ReloadTested) -> str:
    news = f"🔄 {escape(event.name)}'s {event.weapon} {_LOADING[event.unready or None]}."
    return lines(
        [news, small(f"Reload: {dice_words.passing(event.roll)}, pass {event.roll.passed}")]
    )


@words.register
def _fired(event: shooting.Fired) -> str:
    volley, verb = event.volley, "shoots at"
    if event.reaction:
        verb = "spots" if event.reaction.title == "In Sight" else "shoots back at"
    results = ", ".join(
        escape(aim.target) + f": {hit_or_miss(hits)}" * bool(dice)
        for (aim, dice), hits in zip(volley.aims, volley.hits, strict=True)
    )
    return lines(
        [
            dotted(
                [
                    f"🎯 {escape(event.name)} ({volley.weapon}) {verb} {results}",
                    _MISHAPS[volley.mishap],
                ]
            ),
            small(reading(event.reaction)) if event.reaction else "",
            small(dice_words.volley(volley)),
        ]
    )


@words.register
def _reacted(event: reactions.Reacted) -> str:
    news = f"👀 {escape(event.name)} **{_POSTURES[event.posture or None]}**."
    return lines([news, small(reading(event.reading))])


@words.register
def _chain_stopped(event: reactions.ChainStopped) -> str:
    return f"😮‍💨 After {event.exchanges} shots, everyone stops for breath."


@words.register
def _wounded(event: harm.Wounded) -> str:
    against = f"{'margin' if event.in_melee else 'Impact'} {event.impact}"
    damage = f"{table_name('Damage', event.stand_in)}: {faces(event.faces)} vs {against}"
    notes = " (lowered by protection)" * event.lowered + ", knocked down" * bool(event.recovery)
    return lines(
        [
            f"💥 {escape(event.name)} is **{event.state}**.",
            small(damage + notes),
            small(reading(event.recovery)) if event.recovery else "",
        ]
    )


@words.register
def _state_set(event: harm.StateSet) -> str:
    return f"{'🩹' if event.state == 'unhurt' else '💥'} {escape(event.name)} is **{event.state}**."


@words.register
def _clashed(event: melee.Clashed) -> str:
    own, other = event.attacker, event.defender
    verdict = "**locked together**"
    if own.successes != other.successes:
        verdict = f"**{escape(max(own, other, key=lambda pool: pool.successes).name)} wins**"
    return lines(
        [
            f"⚔️ {escape(own.name)} fights {escape(other.name)}: {verdict}, "
            f"{own.successes} to {other.successes}",
            small(f"{table_name('Melee', event.stand_in)}: {dice_words.pool(own)}"),
            small(f"against {dice_words.pool(other)}"),
        ]
    )


@words.register
def _tried(event: Tried) -> str:
    roll = event.roll
    if isinstance(roll, Passing):
        result, details = f"**Pass {roll.passed}d6**", dice_words.passing(roll)
    elif isinstance(roll, Reading):
        result, details = f"**Pass {roll.roll.passed}d6: {roll.result}**", reading(roll)
    elif isinstance(roll, melee.Pool):
        result = f"**{counted(roll.successes, 'success', 'successes')}**"
        details = f"{table_name('Melee', event.stand_in)}: {dice_words.pool(roll)}"
    else:
        result = dotted([f"{roll.weapon}: {hit_or_miss(roll.hits[0])}", _MISHAPS[roll.mishap]])
        details = dice_words.volley(roll)
    heading = dotted([escape(event.name), escape(event.note)]) or "2d6"
    return lines([f"🎲 {heading}", result, small(details)])
