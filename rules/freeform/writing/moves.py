"""The GM's changes to the rules. None takes anything off a sheet."""

from typing import Any, ClassVar

from pydantic import Field

from rules.core.characters.fields import items
from rules.core.characters.npcs import MOST_TEMPLATES, SavedTemplate
from rules.core.marks import GameText, UserText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.freeform.bands import typed_bands
from rules.freeform.definition import (
    MOST_ACTIONS,
    MOST_FIELDS,
    MOST_HEROES,
    MOST_ROLLS,
    ActionRule,
    Definition,
    FieldRule,
    FightRule,
    HouseRules,
    R,
    RollRule,
    Rule,
    by_name,
    called,
    definition_of,
)
from rules.freeform.sheet import Sheet
from rules.freeform.sheets import making
from rules.freeform.starts import EMPTY, FULL
from rules.freeform.writing import checking, files, typed
from rules.freeform.writing.carrying import carry_over
from rules.freeform.writing.files import Ruleset
from rules.names import find, find_word, fold
from rules.refusal import Refusal
from rules.text import within

_MOST = {"fields": MOST_FIELDS, "rolls": MOST_ROLLS, "actions": MOST_ACTIONS, "heroes": MOST_HEROES}
MAY_WRITE = "change the rules"


class RuleSaved(Event, stored="freeform.RuleSaved"):
    """One of these is given."""

    fields: tuple[FieldRule, ...] = ()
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


def _enact(table: Table[Sheet], rules: Definition, changed: str = "") -> None:
    checking.check(rules, changed)
    settings = table.settings(HouseRules)
    before, rules = settings.rules, rules.model_copy(deep=True)
    if (before.fields, before.fight.track) != (rules.fields, rules.fight.track):
        for each in table.characters:
            carry_over(before, rules, each.sheet, is_npc=each.is_npc, in_play=True)
        for hero in (each for each in rules.heroes if each in before.heroes):
            carry_over(before, rules, hero.sheet, is_npc=False, in_play=False)
        for saved in table.all(SavedTemplate):
            sheet = Sheet.model_validate(saved.sheet)
            carry_over(before, rules, sheet, is_npc=True, in_play=False)
            saved.sheet = sheet.model_dump(mode="json")
    settings.rules = rules
    table.put(settings)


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
    """`name` may be several with commas between, for fields that are alike."""

    start: GameText = ""
    formula: GameText = ""
    # With commas between. The command gives none, and leaves them as they are.
    also: GameText | None = None

    def _amended(self, old: FieldRule) -> FieldRule:
        """By the command, which can't show what is there."""
        start, formula = self.start, self.formula
        if not (start or formula):
            raise Refusal(f"{old.name} is a field already. To change it, give start or formula.")
        if old.kind == "track" and not start:
            start = EMPTY if old.begins.fills else FULL
        if fold(start) in (FULL, EMPTY):
            formula = formula or old.formula
        return typed.field_rule(old.name, start, formula, old.also)

    def _rule(self, name: str, old: FieldRule | None) -> FieldRule:
        also = items(self.also or "")
        if old and self.also is None:
            return self._amended(old)
        if old and not self.was:
            raise Refusal(f"{old.name} is a field already. Pick it in Change a field.")
        if old and fold(old.name) not in map(fold, (name, *also)):
            # Formulas and sheets go on using the old name.
            also.append(old.name)
        return typed.field_rule(name, self.start, self.formula, also)

    def apply(self, play: Play[Sheet]) -> None:
        rules, saved, is_changed = definition_of(play.table), list[FieldRule](), False
        for name in [self.name] if self.was else items(self.name) or [self.name]:
            rule = self._rule(name, old := called(self.was or name, rules.fields))
            rules, saved = _with(rules, "fields", rule, old), [*saved, rule]
            is_changed |= old is not None and old.begins != rule.begins and not rule.formula
        _enact(play.table, rules, saved[0].name)
        play.tell(
            RuleSaved(fields=tuple(saved), sheets_keep=is_changed and bool(play.table.characters))
        )


class SaveRoll(_Saving, stored="freeform.SaveRoll"):
    roll: GameText
    # One to a line.
    bands: UserText = ""
    # Yes or no, as typed.
    usual: GameText = ""

    def apply(self, play: Play[Sheet]) -> None:
        rules, is_usual = definition_of(play.table), typed.is_yes(self.usual)
        rule = typed.roll_rule(self.name, self.roll, typed_bands(self.bands), is_usual)
        if is_usual and (former := rules.usual_roll):
            rules = _with(rules, "rolls", former.model_copy(update={"usual": False}), former)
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
        hero = typed.hero(rules, self.name, self.blurb, making.typed_stats(rules, self.stats))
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
                play.tell(RuleSaved(fields=(new,)))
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
