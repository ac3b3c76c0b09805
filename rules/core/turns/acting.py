"""Taking a turn, or at the `post` pace declaring it."""

from collections.abc import Mapping
from typing import Any, cast

from rules.core import prompts, roster
from rules.core.character import Character, SheetT
from rules.core.combat import lineup, pace
from rules.core.fight import ACT
from rules.core.game import RollRequest
from rules.core.marks import CharacterName
from rules.core.play import Move, Play
from rules.core.rolls.moves import check_roll
from rules.core.sides import is_bystander, side_of
from rules.core.table import Table
from rules.core.turn_state import OTHER, Action, TurnFight
from rules.core.turns import choosing
from rules.core.turns.choosing import Person, Turns
from rules.core.turns.rounds import ActionDeclared, announce, declarers
from rules.names import exact_matches, find, matches
from rules.notation.notes import Noted, described_roll, inline_roll, is_surely_a_roll
from rules.refusal import Refusal
from rules.text import listed, short_text


def fight_here(table: Table[Any], channel: int) -> Turns:
    choosing.rules_of(table)
    return cast(Turns, lineup.require_fight(table, channel))


def free_to_choose(table: Table[Any], fight: Turns, among: list[Person]) -> list[Person]:
    """Those of them who may act or declare now."""
    may: list[int] = []
    if pace.can_resolve(table, fight):
        may = [person.id for person in declarers(table, fight)]
    elif fight.prompt and fight.prompt.kind == ACT:
        may = list(fight.prompt.who)
    if able := [person for person in among if person.id in may]:
        return able
    who = listed((person.name for person in among), "or", most=4)
    raise Refusal(
        f"It is not the moment for {who} to act. {prompts.now_awaited(table, fight.channel)}"
    )


def submit(play: Play[Any], fight: Turns, actions: Mapping[int, Action], anyway: bool) -> None:
    """At the `live` pace the turn is theirs, so the engine plays it at once."""
    table = play.table
    for person in map(table.character, actions):
        action = actions[person.id]
        if (warning := choosing.check_choice(table, fight, person, action)) and not anyway:
            raise Refusal(f"{warning} To go ahead, set the anyway option.")
        fight.declared[person.id] = action
    announce(play, fight, actions)


def find_combatant(play: Play[SheetT], fight: TurnFight[Any], typed: str) -> Character[SheetT]:
    """Half a name means someone in the fight if it can."""
    everyone = roster.by_name(roster.visible(play.table, play.actor.user))
    present = roster.by_name(lineup.members(play.table, fight))
    known = exact_matches(typed, everyone) or not matches(typed, present)
    found = find(typed, everyone if known else present, "target")
    lineup.require_member(play.table, fight, found)
    return found


class Act(Move, stored=None):
    """A typed command that is a combatant's action. A game says how its options make one."""

    character: CharacterName = ""
    # Go ahead despite a warning.
    anyway: bool = False

    def action_for(self, play: Play[Any], fight: Any, person: Any) -> Action:
        raise NotImplementedError

    def apply(self, play: Play[Any]) -> None:
        table = play.table
        fight = fight_here(table, play.actor.channel)
        if self.character:
            people = _named(table, fight, lineup.acting_for(play, fight, self.character))
        else:
            people = _meant(table, fight, play.actor.user)
        actions = {each.id: self.action_for(play, fight, each) for each in people}
        submit(play, fight, actions, self.anyway)
        if fight.board and side_of(first := people[0]) != "ally":
            # With a private part, the command's options stay out of the channel.
            doing = choosing.describe(table, fight, first, actions[first.id], play.actor.user)
            play.whisper(ActionDeclared(names=tuple(each.name for each in people), doing=doing))


def _named(table: Table[Any], fight: Turns, named: list[Person]) -> list[Person]:
    """No turn stops for a bystander, so the GM may give their next action at any time."""
    if not all(map(is_bystander, named)):
        return free_to_choose(table, fight, named)
    if able := [each for each in named if choosing.rules_of(table).declares(table, fight, each)]:
        return able
    raise Refusal(f"{named[0].name} is a bystander, and has no turn. /npc side changes their side.")


def _meant(table: Table[Any], fight: Turns, user: int) -> list[Person]:
    able = free_to_choose(table, fight, lineup.own_members(table, fight, user))
    people = [each for each in able if each.active and each.owner == user]
    people = people or lineup.awaited_first(fight, able)
    if len({each.group or each.id for each in people}) > 1:
        names = listed((each.name for each in people), "or")
        raise Refusal(f"Say who you mean with the character option: {names}.")
    return people


def _roll_within(table: Table[Any], person: Person, deed: str) -> Noted | None:
    """One that is not between double brackets."""
    stunt = described_roll(deed, bare=bool(table.game.rolls.bare_pool))
    is_sure = is_surely_a_roll(stunt.roll)
    try:
        check_roll(table, person, RollRequest(what=stunt.roll))
    except Refusal:
        # With a note it was meant as a roll, and the draft will say what is wrong with it.
        return stunt if is_sure and stunt.note else None
    return stunt if is_sure or stunt.note else None


def something_else(table: Table[Any], person: Person, what: str, roll: str) -> Action:
    """The roll has a box of its own, but may be typed with the words."""
    what, roll = short_text(what, "A deed"), short_text(roll, "A roll")
    if not what:
        raise Refusal("Say what you do, in a few words.")
    stunt = inline_roll(what)
    if stunt and roll and roll != stunt.roll:
        raise Refusal("That gives two rolls. Keep the one in brackets, or the one in the box.")
    if stunt := stunt or (None if roll else _roll_within(table, person, what)):
        what, roll = stunt.note or stunt.roll, stunt.roll
    return cast(Action, choosing.rules_of(table).action(kind=OTHER, what=what, roll=roll))
