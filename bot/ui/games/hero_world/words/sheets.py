"""The wording of new heroes, shopping and experience."""

from bot.ui.games.hero_world.words.rolls import die_words
from bot.ui.kit.text import bold, dotted, escape, fit_lines, lines
from bot.ui.kit.widgets import Button
from bot.ui.kit.wording import Aside, Wording, Working, as_bookkeeping, buttons, words
from rules.hero_world import experience, shopping
from rules.hero_world.book import CLASSES, KARATE_CHANCE, POWERS, RACES, SCORES, dollars
from rules.hero_world.new_hero import NewHero, OriginTold
from rules.text import counted


def _attempt(what: str, face: int, chance: int) -> str:
    return (
        f"{what}: **{'yes' if face <= chance else 'no'}** · d100 {face}, needing {chance} or less"
    )


def race_rolls(origin: NewHero) -> list[str]:
    tried = ((RACES[key], face) for key, face in origin.race_rolls.items())
    return [_attempt(race.name, face, race.chance or 0) for race, face in tried]


def score_rolls(origin: NewHero) -> str:
    sums = (
        f"{score} {'+'.join(map(str, faces))}"
        for score, faces in zip(SCORES, origin.scores, strict=False)
    )
    return dotted([*sums, counted(origin.rerolls, "reroll") * bool(origin.rerolls)])


def karate_roll(origin: NewHero) -> str:
    return _attempt("Karate", origin.karate_roll, KARATE_CHANCE) if origin.karate_roll else ""


def money_roll(origin: NewHero) -> str:
    if origin.money_roll is None:
        return ""
    d4, d10 = origin.money_roll
    rank = CLASSES[d4 - 1]
    return f"{rank.name}: **{dollars(origin.money)}** · d4 {d4}, then d10 {d10} × {rank.times:,}"


@words.register
def _origin(event: OriginTold) -> Wording:
    origin = event.origin
    increases = [
        f"{POWERS[key].name}: **+{die.result(face)}** · {die_words(die)}, showing {face}"
        for key, face in event.increases.items()
        if (die := POWERS[key].by)
    ]
    rolls = [*race_rolls(origin), score_rolls(origin), karate_roll(origin), money_roll(origin)]
    who = RACES[origin.race].name + " trainee" * origin.trainee
    return [f"🦸 A new {who}!", *(Working(row) for row in [*rolls, *increases] if row)]


@words.register
def _bought(event: shopping.Bought) -> Wording:
    thing = f"**{event.item}**{f' ×{event.count}' * (event.count > 1)}"
    thing += f" on the {event.vehicle}" * bool(event.vehicle)
    deal = f"is given {thing}"
    if event.price is not None:
        deal = f"buys {thing} for {dollars(event.price)}, leaving {dollars(event.money)}"
    unmet = Aside(f"They can't use it yet: it {event.unmet}.") if event.unmet else ""
    return [f"🛒 {escape(event.name)} {deal}.", unmet]


@words.register
def _dropped(event: shopping.Dropped) -> str:
    left = f": {event.left} left" * bool(event.left)
    return f"🎒 {escape(event.name)} parts with **{event.item}**{left}."


def _to_spend(points: int) -> str:
    return f"**{counted(points, 'point')} to spend**" * bool(points)


@words.register
def _awarded(event: experience.Awarded) -> str:
    deed = f"**+{event.experience:,} EP** ({event.deed}{f' ×{event.count}' * (event.count > 1)})"
    money = f"**{'−' if event.money < 0 else '+'}{dollars(abs(event.money))}**"
    rows = [
        f"{escape(hero.name)}: "
        + dotted(
            [
                f"{hero.experience:,} EP, level {hero.level}" * bool(event.deed),
                _to_spend(hero.points_to_spend) * bool(event.deed),
                dollars(hero.money) * bool(event.money),
            ]
        )
        for hero in event.heroes
    ]
    given = dotted([deed * bool(event.deed), money * bool(event.money)])
    return lines([f"🏅 {given}", fit_lines(rows, 1600)])


@buttons.register
def _spend_button(event: experience.Awarded, entry: int) -> list[Button]:
    owed = bool(event.deed) and any(hero.points_to_spend for hero in event.heroes)
    return [Button("Spend a point", ("hw-points",), "primary")] * owed


@words.register
def _improved(event: experience.Improved) -> str:
    change = f"📈 {bold(event.name)} · {event.score} {event.after - 1} → **{event.after}**"
    return dotted([change, _to_spend(event.points_to_spend)])


as_bookkeeping(shopping.Bought, shopping.Dropped, experience.Improved)
