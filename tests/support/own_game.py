"""A Freeform table, and what must hold for any formula or file of rules."""

import re
from contextlib import suppress
from pathlib import Path

from bot.ui.games.freeform import rule_forms, rule_screens
from bot.ui.jobs.rehearsal import rehearse_campaign, scene_of
from bot.ui.jobs.rules_files import checked
from bot.ui.jobs.showing import require_worded
from bot.ui.kit.wording import markdown, words
from rules.core.characters.moves import EditCharacter
from rules.core.characters.npcs import AddNpcs
from rules.core.combat.moves import StartFight
from rules.core.game import RollRequest
from rules.core.rolls.moves import Roll, odds_of
from rules.freeform.definition import called, definition_of
from rules.freeform.game import FREEFORM
from rules.freeform.values import Values
from rules.freeform.writing import files
from rules.freeform.writing.moves import ImportRules, SaveAction, SaveField, SaveFight, SaveRoll
from rules.refusal import Refusal
from tests.support.notation import PIECES as NOTATION
from tests.support.tabletop import ANN, CHANNEL, GM, Tabletop

import bot.ui.screens.results  # isort: skip # noqa: F401 (registers words)

SAMPLE = (Path(__file__).parents[1] / "transfer" / "rules-format-1.toml").read_text("utf-8")
PIECES = (
    *NOTATION,
    *("cool", "Cool", "co", "weapon", "guard", "hp", "Hit Points", "max hp", "look", "stress"),
    *("luck", "try", "try+", "?", "(?)", "margin", "their ", "heal ", "full", "10/10", "+cool"),
)


class OwnGame(Tabletop):
    """With Ann, who has a blank sheet."""

    def __init__(self, toml="[fields]"):
        super().__init__(FREEFORM)
        self.play(GM, ImportRules(ruleset=files.read_ruleset(toml)))
        self.create(ANN, "Ann", "blank")

    def field(self, name, start="", formula="", **more):
        self.play(GM, SaveField(name=name, start=start, formula=formula, **more))

    def edit(self, name="Ann", by=GM, **values):
        for field, value in values.items():
            self.play(by, EditCharacter(character=name, field=field, value=str(value)))

    def shows(self, field, name="Ann"):
        rules = definition_of(self.table)
        return Values(rules, self.sheet(name)).shown(called(field, rules.sheet_fields))

    def roll(self, what, *faces, **options):
        (event,) = self.play(ANN, Roll(request=RollRequest(what=what, **options)), *faces).events
        return event

    def total(self, what, *faces, **options):
        return self.roll(what, *faces, **options).rolls[0].throws[0].total

    def odds(self, what, **options):
        return odds_of(self.table, ANN, "", RollRequest(what=what, **options))

    @property
    def said(self):
        return markdown([words(each) for each in self.outcome.events])


def _play_on(top):
    """Whatever rules were accepted can be shown and fought by, and come back from their file."""
    require_worded(top.outcome.events)
    rules = definition_of(top.table)
    assert files.read_ruleset(files.file_of(top.table, True)).rules.actions == rules.actions
    scene = scene_of(top.state, CHANNEL)
    for part in ("fields", "rolls", "actions", "heroes"):
        rule_screens.rules_panel(part, 0, scene)
        for rule in getattr(rules, part):
            rule_forms.rule_form(part, rule.name, scene)
    top.play(GM, AddNpcs(template="blank"))
    with suppress(Refusal):
        top.play(GM, StartFight())
    rehearse_campaign(top.state, CHANNEL)


_SET = OwnGame(SAMPLE).state


def check_any_formula(text, use):
    """As a roll, or in one of the places where a GM types one. Gives whether it was accepted."""
    top = Tabletop(FREEFORM)
    top.state = _SET
    top.dice.seed(text.encode(errors="replace"))
    moves = [
        Roll(request=RollRequest(what=text)),
        Roll(request=RollRequest(what=f"try+{text}", modifier=-2)),
        SaveField(name="Luck", formula=text),
        SaveField(name="Cool", start=text),
        SaveField(name="Hit Points", start="full", formula=text),
        SaveField(name=text),
        SaveRoll(name="Try", roll=text, bands="0-: No\n1+: Yes"),
        SaveRoll(name="Other", roll="1d6", bands=re.sub("[;,]", ": x\n", text)),
        SaveAction(name="Strike", roll=text, damage="margin"),
        SaveAction(name="Strike", roll="cool", against=text, damage=text),
        SaveFight(initiative=text, track="hp", move=text),
        *(EditCharacter(character="Ann", field=e, value=text) for e in ("weapon", "hp", "guard")),
    ]
    move = moves[use % len(moves)]
    try:
        events = top.play(ANN if isinstance(move, Roll) else GM, move).events
    except Refusal:
        return False
    require_worded(events)
    if not isinstance(move, Roll):
        _play_on(top)
        return True
    with suppress(Refusal):
        spread = odds_of(top.table, ANN, "", move.request).spread
        assert sum(spread.values()) == 1
        assert events[0].cut_off or events[0].rolls[0].throws[0].total in spread
    return True


def check_any_file(data):
    top = OwnGame()
    top.dice.seed(1)
    try:
        ruleset = checked(data)
    except Refusal:
        return False
    top.play(GM, ImportRules(ruleset=ruleset))
    _play_on(top)
    return True
