"""The GM's changes to the rules. None takes anything off a sheet."""

from typing import Any, ClassVar, TypeVar

from pydantic import Field

from rules.core.characters.fields import items
from rules.core.characters.npcs import MOST_TEMPLATES, SavedTemplate
from rules.core.marks import GameText, UserText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.freeform import editing
from rules.freeform.bands import typed_bands
from rules.freeform.definition import (
    MOST_ACTIONS,
    MOST_FIELDS,
    MOST_HEROES,
    MOST_OTHER_NAMES,
    MOST_ROLLS,
    ActionRule,
    Definition,
    FieldRule,
    FightRule,
    Hero,
    HouseRules,
    RollRule,
    Rule,
    by_name,
    called,
    definition_of,
)
from rules.freeform.sheet import Sheet
from rules.freeform.starts import EMPTY, FULL
from rules.freeform.writing import checking, files, typed
from rules.freeform.writing.files import Ruleset
from rules.names import find, find_word, fold
from rules.refusal import Refusal
from rules.text import within

R = TypeVar("R", bound=Rule)
_MOST = {"fields": MOST_FIELDS, "rolls": MOST_ROLLS, "actions": MOST_ACTIONS, "heroes": MOST_HEROES}
MAY_WRITE = "change the rules"


class RuleSaved(Event, stored="freeform.RuleSaved"):
    """One of these is given."""

    field: FieldRule | None = None
    roll: RollRule | None = None
    action: ActionRule | None = None
    fight: FightRule | None = None
    hero: GameText = ""
    # Whether sheets that are already made keep a value other than its new start.
    sheets_keep: bool = False


class RuleRemoved(Event, stored="freeform.RuleRemoved"):
    part: GameText
    name: GameText


class RulesAdopted(Event, stored="freeform.RulesAdopted"):
    # A preset's, or empty for a file.
    title: GameText
    fields: tuple[GameText, ...]
    # Those that sheets now set aside.
    dropped: tuple[GameText, ...] = ()
    # Something to try with /roll.
    example: GameText = ""


def _enact(table: Table[Sheet], rules: Definition, changed: str = "") -> bool:
    """Whether any sheet had a start written on it, which would else have changed under it."""
    checking.check(rules, changed)
    settings, kept = table.settings(HouseRules), False
    for old in settings.rules.fields:
        new = called(old.name, rules.fields)
        if new is None or new.begins != old.begins:
            for each in table.characters:
                editing.keep_start(old, each.sheet)
                kept = True
    settings.rules = rules
    table.put(settings)
    return kept


def _with(rules: Definition, part: str, rule: R, old: Rule | None) -> Definition:
    """In the place of the old one, or else last."""
    every = [rule if each is old else each for each in getattr(rules, part)] + [rule] * (not old)
    if len(every) > _MOST[part]:
        raise Refusal(f"The rules have room for {_MOST[part]} {part}. Remove one first.")
    return rules.model_copy(update={part: tuple(every)})


class _Writing(Move, stored=None):
    gm_only: ClassVar[str] = MAY_WRITE
    manages: ClassVar[bool] = True


class _Saving(_Writing, stored=None):
    name: GameText
    # From the form of a rule that is there already, whose name may be what changes.
    was: GameText = ""

    def old(self, among: tuple[R, ...]) -> R | None:
        return called(self.was or self.name, among)


class SaveField(_Saving, stored="freeform.SaveField"):
    start: GameText = ""
    formula: GameText = ""
    # With commas between. The command gives none, and leaves them as they are.
    also: GameText | None = None

    def _rule(self, old: FieldRule | None) -> FieldRule:
        name, start, also = self.name, self.start, items(self.also or "")
        if old and self.also is None:
            if not (start or self.formula):
                raise Refusal(
                    f"{old.name} is a field already. To change it, give start or formula."
                )
            name, also = old.name, list(old.also)
            if old.kind == "track" and not start:
                start = EMPTY if old.begins.fills else FULL
        elif old and fold(old.name) not in map(fold, (name, *also)):
            # Formulas and sheets go on using the old name.
            also.append(old.name)
            within(len(also), 0, MOST_OTHER_NAMES, "With its old name, the number of other names")
        return typed.field_rule(name, start, self.formula, also)

    def apply(self, play: Play[Sheet]) -> None:
        rules = definition_of(play.table)
        rule = self._rule(old := self.old(rules.fields))
        kept = _enact(play.table, _with(rules, "fields", rule, old), rule.name)
        if old:
            for each in play.table.characters:
                editing.follow_name(old, rule, each.sheet)
        play.tell(RuleSaved(field=rule, sheets_keep=kept and not rule.formula))


class SaveRoll(_Saving, stored="freeform.SaveRoll"):
    roll: GameText
    # One to a line.
    bands: UserText = ""

    def apply(self, play: Play[Sheet]) -> None:
        rules = definition_of(play.table)
        rule = typed.roll_rule(self.name, self.roll, typed_bands(self.bands))
        _enact(play.table, _with(rules, "rolls", rule, self.old(rules.rolls)), rule.name)
        play.tell(RuleSaved(roll=rule))


class SaveAction(_Saving, stored="freeform.SaveAction"):
    roll: GameText = ""
    against: GameText = ""
    damage: GameText = ""
    reach: GameText = ""

    def apply(self, play: Play[Sheet]) -> None:
        rules = definition_of(play.table)
        rule = typed.action_rule(self.name, self.roll, self.against, self.damage, self.reach)
        _enact(play.table, _with(rules, "actions", rule, self.old(rules.actions)), rule.name)
        play.tell(RuleSaved(action=rule))


class SaveHero(_Saving, stored="freeform.SaveHero"):
    blurb: UserText = ""
    # One value to a line, or a stat block.
    stats: UserText = ""

    def apply(self, play: Play[Sheet]) -> None:
        rules = definition_of(play.table)
        hero: Hero = typed.hero(
            rules, self.name, self.blurb, editing.typed_stats(rules, self.stats)
        )
        _enact(play.table, _with(rules, "heroes", hero, self.old(rules.heroes)), hero.name)
        play.tell(RuleSaved(hero=hero.name))


def _as_a_track(rule: FieldRule) -> FieldRule:
    """Hit points are often made as a plain number first."""
    if rule.kind == "derived":
        return rule.model_copy(update={"start": FULL})
    if rule.kind == "number" and int(most := rule.begins.value) > 0:
        return rule.model_copy(update={"start": f"{most}/{most}"})
    return rule


class SaveFight(_Writing, stored="freeform.SaveFight"):
    initiative: GameText = ""
    track: GameText = ""
    move: GameText = ""

    def apply(self, play: Play[Sheet]) -> None:
        rules, track = definition_of(play.table), ""
        if self.track.strip():
            old = find(self.track, by_name(rules.fields), "field")
            rules, track = _with(rules, "fields", new := _as_a_track(old), old), old.name
            if new != old:
                play.tell(RuleSaved(field=new))
        fight = typed.fight_rule(self.initiative, track, self.move)
        _enact(play.table, rules.model_copy(update={"fight": fight}))
        play.tell(RuleSaved(fight=fight))


class RemoveRule(_Writing, stored="freeform.RemoveRule"):
    part: GameText
    name: GameText

    def apply(self, play: Play[Sheet]) -> None:
        rules = definition_of(play.table)
        every: tuple[Rule, ...] = getattr(rules, self.part) if self.part in _MOST else ()
        if (rule := called(self.name, every)) is None:
            raise Refusal("That is gone already. /freeform rules shows them as they are now.")
        rest = tuple(each for each in every if each is not rule)
        _enact(play.table, rules.model_copy(update={self.part: rest}), rule.name)
        play.tell(RuleRemoved(part=self.part, name=rule.name))


def _keep_foes(table: Table[Any], foes: dict[str, Sheet]) -> None:
    saved = {fold(each.name): each for each in table.all(SavedTemplate)}
    within(len({*saved, *map(fold, foes)}), 0, MOST_TEMPLATES, "The number of saved NPC templates")
    for name, sheet in foes.items():
        template = saved.get(fold(name)) or SavedTemplate(id=table.new_id(), name=name, sheet={})
        table.put(template).sheet = sheet.model_dump(mode="json")


def _adopt(play: Play[Sheet], ruleset: Ruleset, title: str, replaces: bool) -> None:
    old, new = definition_of(play.table), ruleset.rules
    if old != Definition() and not replaces:
        raise Refusal(
            "This campaign has rules already. To put these in their place, set the replace "
            "option. /freeform export saves the old ones, and sheets keep all that is on them."
        )
    _enact(play.table, new)
    _keep_foes(play.table, ruleset.foes)
    numbers = (each.name for each in new.fields if each.kind == "number" and new.usual_roll)
    play.tell(
        RulesAdopted(
            title=title,
            fields=tuple(each.name for each in new.fields),
            dropped=tuple(each.name for each in old.fields if not called(each.name, new.fields)),
            example=next(numbers, ""),
        )
    )


class AdoptPreset(_Writing, stored="freeform.AdoptPreset"):
    preset: GameText
    replaces: bool = False

    def apply(self, play: Play[Sheet]) -> None:
        key = find_word(self.preset, files.PRESETS, "preset")
        _adopt(play, files.preset(key), files.PRESETS[key][0], self.replaces)


class ImportRules(_Writing, stored="freeform.ImportRules"):
    """Only the bot's own code makes it, from what `files.read_ruleset` has passed."""

    # Kept out of the log, as it holds the foes.
    ruleset: Ruleset = Field(exclude=True)
    replaces: bool = False

    def apply(self, play: Play[Sheet]) -> None:
        _adopt(play, self.ruleset, "", self.replaces)
