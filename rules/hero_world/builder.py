"""The builder's pages. A roll's button is there only until it has been rolled."""

from rules.core.blanks import Blank, Choice, several
from rules.core.game import BuilderRules, Page
from rules.core.play import Play
from rules.core.table import Table
from rules.hero_world import origin as origins
from rules.hero_world.book import KARATE_CHANCE, POWERS, RACES, SHOP, dollars, on_shelf
from rules.hero_world.labels import item_hint, item_label, power_hint
from rules.hero_world.origin import Origin
from rules.hero_world.sheet import HIGH, Sheet
from rules.refusal import Refusal
from rules.text import counted

# A menu holds 25, so the powers take three.
_POWER_MENUS = {
    "attacks": ("Attacks and increases", ("attack", "increase")),
    "elements": ("Transform, shape, control", ("transformation", "shaping", "control")),
    "others": ("Other powers", ("other",)),
}
_SHOP_MENUS = {
    "weapons": ("Weapons", on_shelf("weapon")),
    "gear": ("Gear", on_shelf("gear")),
    "vehicles": ("Vehicles", on_shelf("vehicle")),
}


def _ticks(key: str, title: str, choices: list[Choice], ticked: list[str]) -> Blank:
    value = ",".join(each.value for each in choices if each.value in ticked)
    return Blank(key, title, choices, value, most=max(len(choices), 2))


def _race_page(origin: Origin) -> Page:
    races = [
        Choice(key, race.name, race.blurb) for key, race in RACES.items() if origin.may_be(key)
    ]
    tries = [
        Choice(key, f"Try for {race.name} ({race.chance}%)")
        for key, race in RACES.items()
        if race.chance and key not in origin.race_rolls
    ]
    return Page(
        "Race",
        [Blank("race", "Race", races, origin.race)],
        tries,
        "Every roll here is kept, even if you go back or close this.",
        "Pick a race first." * (not origin.race),
    )


def _scores_page(origin: Origin) -> Page:
    if not origin.scores:
        roll = [Choice("scores", "Roll scores")]
        return Page("Scores", (), roll, "Each is 3d6.", "Roll your scores first.")
    if origin.may_reroll:
        either = [Choice("scores", "Reroll them all"), Choice("trainee", "Play a trainee")]
        why = f"No ability is {HIGH} or more: reroll, or play a trainee."
        return Page("Scores", (), either, why, why)
    return Page("Scores", hint="To pass a check, roll under the score on a d20.")


def _powers_page(table: Table[Sheet], origin: Origin) -> Page:
    menus = [
        _ticks(
            menu,
            title,
            [
                Choice(key, power.name, power_hint(power))
                for key, power in POWERS.items()
                if power.family in families and key not in origin.natural_powers
            ],
            origin.powers,
        )
        for menu, (title, families) in _POWER_MENUS.items()
    ]
    owed = origins.powers_owed(table, origin)
    todo = f"{'Tick' if owed > 0 else 'Untick'} {counted(abs(owed), 'more power')}." * bool(owed)
    roll = [Choice("powers", "Roll the rest" if origin.powers else "Roll my powers")]
    number = counted(owed + len(origin.powers), "power")
    hint = f"{todo} The GM allows {number} besides your race's; the book gives no number.".strip()
    return Page("Powers", menus, roll * (owed > 0 and not origin.rolled_powers), hint, todo)


def _style_page(origin: Origin) -> Page:
    hint = f"Karate does 1d8. Street fighting does 1d4-1, or 1d6 at Strength {HIGH}."
    styles = [Choice("karate", "Karate"), Choice("street", "Street fighting")]
    chosen = Blank("style", "Fighting style", styles, "karate" if origin.wants_karate else "street")
    attempt = [Choice("karate", f"Try for Karate ({KARATE_CHANCE}%)")]
    return Page(
        "Fighting style",
        [chosen] * origin.has_mastered_karate,
        attempt * (origin.karate_roll is None),
        hint,
    )


def _money_page(origin: Origin) -> Page:
    if not origin.money_roll:
        roll = [Choice("money", "Roll money")]
        return Page("Money", (), roll, "From $10 to $100,000.", "Roll your money first.")
    menus = []
    for menu, (title, items) in _SHOP_MENUS.items():
        choices = [
            Choice(key, item_label(item), item_hint(item))
            for key, item in items.items()
            if item.price and item.price <= origin.money and not item.rare
        ]
        menus += [_ticks(menu, title, choices, origin.basket)] * bool(choices)
    return Page("Money", menus, hint="Buy now, or later from the Shop button on your sheet.")


def _pages(table: Table[Sheet], origin: Origin) -> list[Page]:
    return [
        _race_page(origin),
        _scores_page(origin),
        _powers_page(table, origin),
        _style_page(origin),
        _money_page(origin),
    ]


def _roll(play: Play[Sheet], origin: Origin, key: str) -> None:
    if key == "scores":
        origins.roll_scores(play.dice, origin)
    elif key == "powers":
        origins.roll_powers(play, origin)
    elif key == "money":
        origin.money_roll = (play.dice.roll(4), play.dice.roll(10))
    elif key == "karate":
        origin.karate_roll = play.dice.roll(100)
        origin.wants_karate = origin.has_mastered_karate
    else:
        origin.race_rolls[key] = play.dice.roll(100)
        origin.race = key if origin.may_be(key) else origin.race


def _shop(origin: Origin, menu: str, ticked: tuple[str, ...]) -> None:
    origin.basket = [*(key for key in origin.basket if key not in _SHOP_MENUS[menu][1]), *ticked]
    if origin.spent > origin.money:
        dearest = max((SHOP[key] for key in origin.basket), key=lambda item: item.price or 0)
        raise Refusal(
            f"That comes to {dollars(origin.spent)}, and you have {dollars(origin.money)}. "
            f"Untick something, such as the {dearest.name}."
        )


def _fill(play: Play[Sheet], origin: Origin, key: str, value: str) -> None:
    if key == "race":
        origin.race = value
    elif key == "trainee":
        origin.trainee = True
    elif key == "style":
        origin.wants_karate = value == "karate"
    elif key in _POWER_MENUS:
        kept = [each for each in origin.powers if POWERS[each].family not in _POWER_MENUS[key][1]]
        origin.picked = [*kept, *several(value)]
    elif key in _SHOP_MENUS:
        _shop(origin, key, several(value))
    else:
        _roll(play, origin, key)


BUILDER = BuilderRules[Sheet, Origin](
    work=Origin, begin=lambda play: Origin(), pages=_pages, fill=_fill, finish=origins.finish
)
