"""Each kind of rule in a line or a few, for the Rules screen and for telling of a change."""

from bot.ui.kit.text import bold, escape, lines, small
from bot.ui.kit.widgets import Button
from rules.freeform.bands import ranges
from rules.freeform.definition import ActionRule, FieldRule, FightRule, RollRule
from rules.freeform.fighting.turn_rules import USUAL_MOVE, gist
from rules.text import listed

RULES = Button("Rules", ("ff-rules", "fields", 0))


def field_gist(rule: FieldRule) -> str:
    begins = rule.begins
    if rule.kind == "track":
        way = "fills up to" if begins.fills else "runs down from"
        start = f", starting at {int(begins.value) - begins.used}" if begins.used else ""
        return f"a track that {way} {rule.formula or begins.value}{start}"
    if rule.formula:
        return f"worked out as {rule.formula}"
    kind = {"number": "a number"}.get(rule.kind, rule.kind)
    return kind + f", starting at {begins.value}" * bool(begins.value)


def field_words(*alike: FieldRule) -> str:
    rule = alike[0]
    also = f" (or {escape(listed(rule.also, 'or'))})" * bool(rule.also and not alike[1:])
    return f"{bold(listed(each.name for each in alike))}{also}: {escape(field_gist(rule))}"


def roll_words(rule: RollRule) -> str:
    bands = (
        small(f"{escape(words)}: {escape(band.label)}" + " (a failure)" * (band.least is None))
        for words, band in ranges(rule.bands)
    )
    usual = ". A field alone rolls this" * rule.usual
    return lines([f"{bold(rule.name)}: {escape(rule.roll)}{usual}", *bands])


def action_words(rule: ActionRule) -> str:
    return lines([bold(rule.name), small(escape(gist(rule)) or "No roll")])


def fight_words(rule: FightRule) -> str:
    return lines(
        [
            f"Initiative: {bold(rule.initiative) if rule.initiative else 'the party goes first'}",
            f"Damage comes off {bold(rule.track)}" if rule.track else "Damage is only counted",
            f"Yards a turn, on a map: {bold(rule.move or str(USUAL_MOVE))}",
        ]
    )
