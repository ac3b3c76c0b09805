"""`/roll` and `/odds`: a d20 under a score, or one or both sides of an attack."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules.core import roster
from rules.core.character import Character
from rules.core.combat import lineup
from rules.core.game import RollRequest
from rules.core.marks import CharacterName, MixedText, UserText
from rules.core.model import Event, Value
from rules.core.odds import Odds
from rules.core.play import Play
from rules.core.rolls.sheet_terms import Terms, complete_terms, read_terms
from rules.core.sums import Part
from rules.core.table import Table
from rules.hero_world import arms, conditions
from rules.hero_world.book import ABILITIES, Die, Means, keys_by_name
from rules.hero_world.combat import blows, health
from rules.hero_world.combat.blows import D20, Blow, Clash, Total
from rules.hero_world.sheet import MOST_SCORE, Sheet, total
from rules.names import Named, find
from rules.refusal import Refusal
from rules.text import within

ATTACK, DODGE = "Attack", "Dodge"
_FOE = re.compile(r"(?:agility ?)?(\d{1,6})(?:[ +]*(?:with |in )?(armou?r))?", re.IGNORECASE)
_OPPOSITES = {"Success": "Failure", "Hit": "Dodged", "Dodge": "Hit"}
_ANY_ATTACK = Means(name=ATTACK)


class Check(Value):
    # The score, and whatever helps or hinders.
    parts: tuple[Part, ...]

    def passes(self, face: int) -> bool:
        """H2."""
        return face < total(self.parts)


@dataclass(frozen=True)
class Contest:
    clash: Clash
    dodging: bool
    # Whether the other side's Agility was given, so that the bot rolls for it too.
    opposed: bool


class Checked(Event, stored="hero_world.Checked"):
    name: CharacterName
    check: Check
    face: int
    note: UserText = ""


class SideRolled(Event, stored="hero_world.SideRolled"):
    """One side's d20, for the table to compare with the other's."""

    name: CharacterName
    what: MixedText
    total: Total
    # For an attack: what a hit would do.
    die: Die | None = None
    always_hits: bool = False
    fells: bool = False
    note: UserText = ""


class Contested(Event, stored="hero_world.Contested"):
    name: CharacterName
    blow: Blow
    dodging: bool
    note: UserText = ""


def _terms(sheet: Sheet) -> list[Named[str]]:
    plain = [Named(name, name) for name in (*ABILITIES, ATTACK, DODGE)]
    return [*plain, *keys_by_name(arms.arsenal(sheet))]


def _foe(against: str) -> Sheet:
    if not against:
        return Sheet()
    if not (found := _FOE.fullmatch(against)):
        raise Refusal("After vs, give the other side's Agility: vs 16, or vs 16 with armour.")
    agility = within(int(found[1]), 1, MOST_SCORE, "The other side's Agility")
    return Sheet(agility=agility, gear={"armour": 1} if found[2] else {})


def _term(sheet: Sheet, terms: Terms) -> str:
    if len(terms.names) != 1:
        raise Refusal("Name one score, attack or power, such as speed, or dodge vs 16.")
    # A score is what a few letters most likely mean, though a power begins the same.
    typed = terms.names[0]
    scores = [
        name for name in ABILITIES if len(typed) > 2 and name.lower().startswith(typed.lower())
    ]
    return scores[0] if scores else find(typed, _terms(sheet), "score, attack or power")


def _read(person: Character[Sheet], request: RollRequest) -> Check | Contest:
    sheet, terms = person.sheet, read_terms(request)
    term = _term(sheet, terms)
    if score := next((name for name in ABILITIES if name == term), None):
        if terms.against:
            raise Refusal(
                f"A check has no difficulty: it rolls under {score}. "
                f"For a harder one, try {score.lower()}-2."
            )
        extras = blows.circumstances(person.effects, terms.modifier)
        return Check(parts=(Part(label=score, amount=sheet.score(score)), *extras))
    foe = _foe(terms.against)
    if term == DODGE:
        own = blows.dodge_of(person, {}, terms.modifier)
        clash = Clash(foe, _ANY_ATTACK, blows.attack_parts(foe), own, conditions.of(person))
    else:
        means = arms.ready(person, arms.usual(person, False) if term == ATTACK else term, False)
        own = blows.attack_of(person, {}, terms.modifier)
        clash = Clash(sheet, means, own, blows.dodge_parts(foe))
    return Contest(clash, dodging=term == DODGE, opposed=bool(terms.against))


def _someone(person: Character[Sheet] | None) -> Character[Sheet]:
    if person is None:
        raise Refusal(f"That needs a sheet. {roster.NO_CHARACTER}")
    return person


def check(table: Table[Sheet], person: Character[Sheet], request: RollRequest) -> Check | Contest:
    lineup.require_standing(table, person)
    health.require_awake(person)
    return _read(person, request)


def roll(play: Play[Sheet], person: Character[Sheet] | None, request: RollRequest) -> Event:
    person = _someone(person)
    name, note, wanted = person.name, request.note, check(play.table, person, request)
    if isinstance(wanted, Check):
        return Checked(name=name, check=wanted, face=play.dice.roll(20), note=note)
    clash, dodging = wanted.clash, wanted.dodging
    if wanted.opposed:
        return Contested(name=name, blow=clash.roll(play.dice), dodging=dodging, note=note)
    own = Total(face=play.dice.roll(20), parts=tuple(clash.dodge if dodging else clash.attack))
    return SideRolled(
        name=name,
        what=DODGE if dodging else clash.means.name,
        total=own,
        die=clash.means.damage,
        always_hits=clash.always_hits,
        fells=clash.can_fell and own.face == 20,
        note=note,
    )


def _yes_or_no(title: str, outcome: str, chance: Fraction, note: str = "") -> Odds:
    return Odds(title, [(outcome, chance), (_OPPOSITES[outcome], 1 - chance)], note=note)


def odds(table: Table[Sheet], person: Character[Sheet] | None, request: RollRequest) -> Odds:
    person = _someone(person)
    wanted = _read(person, request)
    if isinstance(wanted, Check):
        title = f"{person.name} · {wanted.parts[0].label}: d20 under {total(wanted.parts)}"
        return _yes_or_no(title, "Success", Fraction(sum(map(wanted.passes, D20)), len(D20)))
    clash = wanted.clash
    attack, dodge = f"d20 {total(clash.attack):+}", f"d20 {total(clash.dodge):+}"
    note = "" if wanted.opposed else "For a nimbler foe, add their Agility: vs 17."
    if wanted.dodging:
        title = f"{person.name} · Dodge: {dodge} vs {attack}"
        return _yes_or_no(title, "Dodge", 1 - clash.chance, note)
    title = f"{person.name} · {clash.means.name}: {attack} vs {dodge}"
    if not clash.means.damage:
        return _yes_or_no(title, "Hit", clash.chance, note)
    chances = [("Hit", clash.chance), *[("Knockout blow", clash.chance_to_fell)] * clash.can_fell]
    unit = "damage" + ", knockout blows aside" * clash.can_fell
    return Odds(title, chances, clash.damage_spread(), unit, note)


def suggest(table: Table[Sheet], person: Character[Sheet] | None, typed: str) -> list[str]:
    terms = _terms(person.sheet if person else Sheet())
    return complete_terms(typed, (term.name for term in terms))


def successes(roll: Checked | Contested | SideRolled) -> int:
    if isinstance(roll, Checked):
        return int(roll.check.passes(roll.face))
    return int(not isinstance(roll, Contested) or roll.blow.hits != roll.dodging)
