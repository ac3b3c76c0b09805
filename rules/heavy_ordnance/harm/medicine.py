"""First aid, rest and waking up (II.XIII, R43, R44)."""

from typing import ClassVar

from rules.core import roster
from rules.core.combat import aftermath, effects, lineup
from rules.core.marks import CharacterName
from rules.core.model import Event, Value
from rules.core.play import Move, Play
from rules.core.visibility import is_public
from rules.heavy_ordnance.harm import bleeding
from rules.heavy_ordnance.harm.wounds import Wound, add_damage, is_down
from rules.heavy_ordnance.rolling.terms import stat_pool
from rules.heavy_ordnance.state.body import LEVELS, VITALS, Level, at_least, damage_for
from rules.heavy_ordnance.state.pool import Pool
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.refusal import Refusal
from rules.text import within

MOST_DAYS, MOST_ROUNDS, FASTEST = 3650, 200, 1000

_MEDIC_DIFFICULTY: dict[Level, int] = {"Injured": 6, "Serious": 7, "Critical": 8, "Destroyed": 9}
# In hundredths of a day; a month is 30 days.
_REST_PER_POINT: dict[Level, int] = {
    "Scratch": 100,
    "Flesh wound": 350,
    "Injured": 700,
    "Serious": 1500,
    "Critical": 3000,
}


class Treated(Event, stored="heavy_ordnance.Treated"):
    name: CharacterName
    worked: bool


class DoctorCame(Event, stored="heavy_ordnance.DoctorCame"):
    names: tuple[CharacterName, ...]


class Woke(Event, stored="heavy_ordnance.Woke"):
    name: CharacterName


class Time(Value):
    days: int = 0
    rounds: int = 0
    # The speed of healing, as a percentage.
    rate: int = 100


class TimePassed(Event, stored="heavy_ordnance.TimePassed"):
    time: Time


class WouldDie(Event, stored="heavy_ordnance.WouldDie"):
    names: tuple[CharacterName, ...]
    time: Time
    character: CharacterName


class Healed(Event, stored="heavy_ordnance.Healed"):
    wounds: tuple[Wound, ...]


def treatment_pool(medic: Person, patient: Person) -> Pool | None:
    """Against the worst untreated wound. Below Injured there is no roll."""
    tends_a_scratch = medic.id == patient.id and patient.sheet.is_only_scratched
    if not (tends_a_scratch or medic.sheet.dice("First Aid")):
        pips = medic.sheet.pips("First Aid")
        raise aftermath.NoMedic(
            f"Treating needs 1d of First Aid: 10 pips, and {medic.name} has {pips}. "
            "If nobody has it, the GM can call a doctor."
        )
    if patient.sheet.dead:
        raise Refusal(f"{patient.name} is past first aid.")
    if not patient.sheet.untreated:
        raise Refusal(f"{patient.name} has no untreated wound. Time does the rest: /heal rest.")
    difficulty = _MEDIC_DIFFICULTY.get(max(patient.sheet.untreated.values(), key=LEVELS.index))
    return stat_pool(medic, "IQ", "First Aid", difficulty=difficulty) if difficulty else None


def is_treatable(person: Person) -> bool:
    return bool(person.sheet.untreated) and not person.sheet.dead


def stabilise(sheet: Sheet) -> None:
    for injury in sheet.injuries.values():
        injury.treated, injury.bleeding_for, injury.dying_for = True, 0, 0


def _revive(sheet: Sheet) -> None:
    stabilise(sheet)
    sheet.died = False
    for location in set(VITALS) & set(sheet.injuries):
        injury = sheet.injuries[location]
        injury.damage = min(injury.damage, damage_for("Destroyed", sheet.hit_points) - 1)


def treat(play: Play[Sheet], patient: Person, worked: bool) -> None:
    if worked:
        stabilise(patient.sheet)
    play.tell(Treated(name=patient.name, worked=worked))


class CallDoctor(Move, stored="heavy_ordnance.CallDoctor"):
    """R45: first aid with no roll, for the party and its friends."""

    gm_only: ClassVar[str] = "call a doctor"

    def apply(self, play: Play[Sheet]) -> None:
        hurt = list(filter(is_treatable, aftermath.friends(play.table)))
        if not hurt:
            raise Refusal("Nobody has an untreated wound. Time does the rest: /heal rest.")
        if not (patients := [each for each in hurt if not lineup.fight_of(play.table, each)]):
            raise Refusal("No doctor will come into a fight. End it first, with /combat end.")
        for patient in patients:
            stabilise(patient.sheet)
        play.tell(DoctorCame(names=tuple(each.name for each in patients)))


def _rest(play: Play[Sheet], person: Person, time: Time) -> None:
    sheet = person.sheet
    if sheet.out_cold and not any(at_least(lv, "Flesh wound") for lv in sheet.untreated.values()):
        sheet.out_cold = False
        play.tell(Woke(name=person.name))
    healed = {}
    for location, injury in list(sheet.injuries.items()):
        injury.rested += time.days * time.rate
        while injury.damage:
            cost = _REST_PER_POINT.get(sheet.wounds[location])
            if cost is None:
                injury.rested = 0
            if cost is None or injury.rested < cost:
                break
            injury.rested -= cost
            healed[location] = add_damage(person, location, -1)
    if healed:
        play.tell(Healed(wounds=tuple(healed.values())))
        # What put them out may have healed by itself.
        if sheet.out_cold:
            _rest(play, person, Time())


class PassTime(Move, stored="heavy_ordnance.PassTime"):
    gm_only: ClassVar[str] = "pass time"

    time: Time
    character: CharacterName = ""
    # Go ahead even if somebody dies of it.
    anyway: bool = False

    def _people(self, play: Play[Sheet]) -> list[Person]:
        """Those in play and in sight, apart from any in another channel's fight."""
        table = play.table
        named = roster.find_several(self.character, table.characters) if self.character else []
        people = [p for p in named or table.characters if is_public(p) and not is_down(table, p)]
        if named and not people:
            why = lineup.down_or_dead(table, named[0]) if is_public(named[0]) else "hidden"
            raise Refusal(f"Time does nothing for {named[0].name}, who is {why}.")
        for person in people:
            fight = lineup.fight_of(table, person)
            if fight and (named or fight.channel == play.actor.channel):
                raise Refusal(
                    f"{person.name} is in a fight, where time passes round by round. "
                    "Use /combat end first, in",
                    channel=fight.channel,
                )
        return [person for person in people if not lineup.fight_of(table, person)]

    def apply(self, play: Play[Sheet]) -> None:
        time, people = self.time, self._people(play)
        within(time.days, 0, MOST_DAYS, "The number of days")
        within(time.rounds, 0, MOST_ROUNDS, "The number of rounds")
        within(time.rate, 0, FASTEST, "The rate of healing")
        if bool(time.days) == bool(time.rounds):
            raise Refusal("Give either days or rounds, such as days 1.")
        doomed = [person for person in people if time.days and bleeding.is_doomed(person.sheet)]
        if doomed and not self.anyway:
            names = tuple(person.name for person in doomed)
            play.whisper(WouldDie(names=names, time=time, character=self.character))
            return
        play.tell(TimePassed(time=time))
        for person in people:
            for _ in range(time.rounds):
                bleeding.pass_round(play, person)
            if time.days:
                effects.wear_off(play, person, effects.MOST_ROUNDS)
                if person in doomed:
                    bleeding.run_out(play, person)
                else:
                    _rest(play, person, time)


class PassTimeAnyway(Move, stored="heavy_ordnance.PassTimeAnyway"):
    """The GM's answer to the warning."""

    gm_only: ClassVar[str] = "pass time"

    entry: int

    @property
    def follows(self) -> int:
        return self.entry

    def apply(self, play: Play[Sheet]) -> None:
        warning = next(iter(play.recalled.private_events if play.recalled else ()), None)
        if not (isinstance(warning, WouldDie) and play.recalled and play.recalled.is_latest):
            raise Refusal("Things have moved on since that warning. Use /heal rest again.")
        PassTime(time=warning.time, character=warning.character, anyway=True).apply(play)


class Wake(Move, stored="heavy_ordnance.Wake"):
    """Also overrules a death, leaving them stable, and at worst Critical in head or body."""

    gm_only: ClassVar[str] = "wake someone"

    character: CharacterName | int

    def apply(self, play: Play[Sheet]) -> None:
        named = roster.find_in_the_open(play.table, self.character)
        sleepers = [each for each in named if each.sheet.out_cold or each.sheet.dead]
        if not sleepers:
            raise Refusal(f"{named[0].name} is awake already.")
        for person in sleepers:
            lineup.require_not_elsewhere(play, person)
            if person.sheet.dead:
                _revive(person.sheet)
            person.sheet.out_cold = False
            play.tell(Woke(name=person.name))
