"""The game's own prompts: what it is about, and the buttons that answer it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.app.scene import Scene
from bot.ui.games.heavy_ordnance.sheet import condition
from bot.ui.games.heavy_ordnance.words.actions import action_words
from bot.ui.games.heavy_ordnance.words.rolls import brief_pool, successes_words
from bot.ui.kit.game_ui import Asked
from bot.ui.kit.questions import answer_button
from bot.ui.kit.text import bold, dotted, escape, lines, percent, signed, small
from bot.ui.kit.widgets import Button, Menu, Option, Style
from rules.core.fight import HOLD, Prompt
from rules.heavy_ordnance.attacks import defence, hits
from rules.heavy_ordnance.bidding.spending import alone, pools_to_roll
from rules.heavy_ordnance.rolling.odds import each_succeeds
from rules.heavy_ordnance.round import phases
from rules.heavy_ordnance.round.turn import SHARE, rolling, unblocked
from rules.heavy_ordnance.state.body import BUMP_COST
from rules.heavy_ordnance.state.fight import Battle, Turn
from rules.heavy_ordnance.state.sheet import Person

_TARGET_BUTTONS = 3


def _claim_button(battle: Battle) -> Button:
    """It claims for whoever presses it, so a rival can get in first."""
    label = f"Claim {battle.hero_pool} hero {'die' if battle.hero_pool == 1 else 'dice'}"
    return Button(f"{label} for a Hero Point", ("claim", battle.id, battle.round), "success")


def standing_buttons(battle: Battle) -> list[Button]:
    if battle.phase == "bid" and not battle.is_pool_spoken_for:
        return [Button("Claim the hero pool", ("claim", battle.id, battle.round))]
    offered = battle.prompt and defence.CLAIM in battle.prompt.choices
    return [_claim_button(battle)] if battle.hero_pool and not offered else []


@dataclass(frozen=True)
class _Asking:
    scene: Scene
    battle: Battle
    prompt: Prompt

    def button(self, label: str, choice: object, style: Style = "secondary") -> Button:
        return answer_button(self.prompt, label, str(choice), style)

    def menu(self, placeholder: str, options: list[Option]) -> Menu:
        return Menu(placeholder, ("answer", self.prompt.id), options)

    @property
    def numbers(self) -> list[int]:
        return [int(choice) for choice in self.prompt.choices if choice.isdecimal()]

    @property
    def claim(self) -> list[Button]:
        offered = defence.CLAIM in self.prompt.choices
        return [_claim_button(self.battle)] if offered else []

    @property
    def turn(self) -> Turn:
        return self.battle.turn or Turn(actor=0, attempts=[])

    @property
    def actor(self) -> Person:
        return self.scene.table.character(self.turn.actor)


def _bid(asking: _Asking) -> Asked:
    prompt = asking.prompt.id
    return "", [
        [Button("Bid", ("bids", prompt, 0), "primary"), Button("Pass", ("bid", prompt, 0, "0/0"))]
    ]


def _target(asking: _Asking) -> Asked:
    foes = [asking.scene.table.character(each) for each in asking.numbers]
    hold = asking.button("Skip my action", HOLD)
    text = f"🎯 {bold(asking.actor.name)} has lost their target."
    if len(foes) <= _TARGET_BUTTONS:
        return text, [[*(asking.button(foe.name, foe.id, "primary") for foe in foes), hold]]
    options = [Option(foe.name, str(foe.id), condition(foe)) for foe in foes]
    return text, [asking.menu("New target", options), [hold]]


def _block(asking: _Asking) -> Asked:
    attempt, actor = unblocked(asking.turn), asking.actor
    now, attempts = asking.battle.now(actor.id), rolling(asking.turn)
    dice = brief_pool(alone(actor, now, attempt))
    if len(attempts) > 1:
        pools = pools_to_roll(actor, now, attempts)
        shared = sum(pool.size for pool in pools)
        dice = f"A share of {shared}d vs {pools[attempts.index(attempt)].difficulty}"
    pool = alone(actor, now, attempt)
    chances = ", ".join(
        f"{n or 'none'} {percent(each_succeeds([pool.harder('block', n)])[0])}"
        for n in asking.numbers
    )
    text = lines(
        [
            f"🛡️ {bold(actor.name)}: {action_words(attempt.action)}",
            small(f"{dice}. Each die spent on a block adds 1 to the difficulty."),
            small(f"Its chance against each block: {chances}") * (len(attempts) == 1),
        ]
    )
    row = [asking.button(f"Block {n}" if n else "No block", n, "primary") for n in asking.numbers]
    return text, [[*row, *asking.claim]]


def _roll(asking: _Asking) -> Asked:
    actor, attempts = asking.actor, rolling(asking.turn)
    most, *fewer = asking.numbers
    pools = {
        n: pools_to_roll(actor, asking.battle.now(actor.id), attempts, n)
        for n in asking.numbers[:25]
    }
    sizes = {n: sum(pool.size for pool in each) for n, each in pools.items()}
    doing = " & ".join(action_words(attempt.action) for attempt in attempts)
    dice = dotted([" & ".join(map(brief_pool, pools[most])), f"{most}d of it hero" * bool(most)])
    options = [Option(f"Roll {sizes[n]}d and keep {most - n}", str(n)) for n in fewer if n in sizes]
    row = [asking.button(f"Roll {sizes[most]}d", most, "primary"), *asking.claim]
    if SHARE in asking.prompt.choices:
        row.append(asking.button("Share differently", SHARE))
    return (
        f"▶️ {bold(actor.name)}: {doing}\n{small(dice)}",
        [
            asking.menu("Keep hero dice back", options),
            [*row, asking.button("Skip my action", HOLD)],
        ],
    )


def _numbered_actions(asking: _Asking) -> str:
    attempts = enumerate(rolling(asking.turn), start=1)
    return lines(f"({n}) {action_words(attempt.action)}" for n, attempt in attempts)


def _share(asking: _Asking) -> Asked:
    options = [
        Option(" & ".join(f"{n}d" for n in way.split("/")), way) for way in asking.prompt.choices
    ]
    return _numbered_actions(asking), [asking.menu("Share the dice and roll", options)]


def _chain(asking: _Asking) -> Asked:
    swing = signed(sum(attempt.roll.swing for attempt in asking.turn.attempts if attempt.roll))
    row = [asking.button(f"{swing} to action {n + 1}", n, "primary") for n in asking.numbers]
    return f"🎲 Which action takes the Fortune chain's {swing}?\n{_numbered_actions(asking)}", [row]


def _dodge(asking: _Asking) -> Asked:
    attempt, target = asking.turn.attempts[0], asking.prompt.who[0]
    most, *fewer = asking.numbers
    text = ""
    if attempt.roll:
        coming = attempt.shares[target] if attempt.shares else attempt.roll.successes
        needed = coming - defence.dodge_successes(asking.battle, attempt, target)
        goal = f"{successes_words(needed)} vs {attempt.roll.pool.difficulty}"
        text = f"💨 Hero dice can still dodge this, with {goal}."
    options = [Option(f"Dodge with {n}d and keep {most - n}", str(n)) for n in fewer if n]
    row = [asking.button(f"Dodge with {most}d", most, "primary")] if most else asking.claim
    return text, [asking.menu("Use fewer", options), [*row, asking.button("Take the hit", 0)]]


def _bump(asking: _Asking) -> Asked:
    attempt = asking.turn.attempts[0]
    rolled, *others = options = hits.bump_options(attempt)
    doubles = attempt.action.step.kind == "shoot" and "head" in options
    head = " The head doubles what gets through." * doubles
    text = lines(
        [
            f"🎯 Location {attempt.location_die}: **{rolled}**. Keep it, or bump it?",
            small(f"Each bump costs {BUMP_COST} damage.{head}"),
        ]
    )
    bumps = [asking.button(f"{at.capitalize()} −{BUMP_COST * options[at]}", at) for at in others]
    return text, [[asking.button(f"Keep {rolled}", rolled, "primary"), *bumps]]


def _nod(asking: _Asking) -> Asked:
    who = asking.scene.table.character(asking.battle.order[0]).name if asking.battle.order else ""
    row = [asking.button("Allow", phases.ALLOW, "primary"), asking.button("Deny", phases.DENY)]
    return small(f"There is no fight here, so {escape(who)} needs the GM's nod."), [row]


def _asks(question: Callable[[_Asking], Asked]) -> Callable[[Scene, Battle, Prompt], Asked]:
    return lambda scene, battle, prompt: question(_Asking(scene, battle, prompt))


QUESTIONS = {
    "bid": _asks(_bid),
    "target": _asks(_target),
    "block": _asks(_block),
    "roll": _asks(_roll),
    "share": _asks(_share),
    "chain": _asks(_chain),
    "dodge": _asks(_dodge),
    "bump": _asks(_bump),
    "nod": _asks(_nod),
}
