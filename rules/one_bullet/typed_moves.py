"""A turn given as a command, and the deeds that need no turn."""

from typing import Any, Literal

from rules.core import fights, roster
from rules.core.play import Move, Play
from rules.core.turns.acting import Act, find_combatant
from rules.names import Named, find, fold, matches
from rules.one_bullet import blasts, offers, wounds
from rules.one_bullet.field_moves import find_square, firefight_here
from rules.one_bullet.firefight import MOST_MODIFIER, WEAVE, Firefight, Order, firefight_of
from rules.one_bullet.gear import BodyPart
from rules.one_bullet.sheet import MOST_POINTS, Sheet, Soldier
from rules.one_bullet.shots import BLASTS
from rules.refusal import Refusal
from rules.text import within


class _Turn(Act):
    target: str = ""
    move: str = ""
    stance: Literal["", "crouch", "stand"] = ""
    power: int = 0

    def _order(self, play: Play[Sheet], fight: Firefight, base: Order, *ticks: str) -> Order:
        move = self.move
        if move:
            move = WEAVE if fold(move) == WEAVE else find_square(play.table, fight, move)
        return base.model_copy(
            update={
                "move": move,
                "power": within(self.power, 0, MOST_POINTS, "Power"),
                "extras": tuple(filter(None, [self.stance, "dash" * self.anyway, *ticks])),
            }
        )


class Shoot(_Turn):
    part: BodyPart = "torso"
    pistol: bool = False
    through: bool = False
    modifier: int = 0

    def action_for(self, play: Play[Any], fight: Firefight, person: Soldier) -> Order:
        order = Order(
            kind="shoot",
            target=find_combatant(play, fight, self.target).id,
            gun="pistol" if self.pistol or not person.sheet.loadout.weapon else "main",
            part=self.part,
            modifier=within(self.modifier, -MOST_MODIFIER, MOST_MODIFIER, "A modifier"),
        )
        return self._order(play, fight, order, "through" * self.through)


class TakeAction(_Turn):
    """Any line of the draft's Action menu."""

    action: str

    def action_for(self, play: Play[Any], fight: Firefight, person: Soldier) -> Order:
        able = offers.offers(play.table, fight, person)
        named = [Named(each.label, each.action) for each in able]
        order = self._order(play, fight, find(self.action, named, f"action for {person.name} now"))
        if not offers.takes_a_target(order):
            return order
        if not self.target:
            if order.kind == "douse":
                return order.at(person.id)
            raise Refusal("Say at whom, with the target option.")
        people = roster.by_name(fights.members(play.table, fight))
        if order.kind in BLASTS and not matches(self.target, people):
            square = find_square(play.table, fight, self.target)
            return order.model_copy(update={"target": person.id, "square": square})
        return order.at(find_combatant(play, fight, self.target).id)


class FirstAid(Act):
    """In a fight it takes the medic's turn."""

    target: str

    def action_for(self, play: Play[Any], fight: Firefight, person: Soldier) -> Order:
        wounds.check_first_aid(person, patient := self._patient(play))
        return Order(kind="aid", target=patient.id)

    def _patient(self, play: Play[Sheet]) -> Soldier:
        in_sight = [each for each in play.table.characters if not each.hidden]
        return find(self.target, roster.by_name(in_sight), "character")

    def apply(self, play: Play[Any]) -> None:
        medic = roster.find_own(play.table, play.actor.user, self.character)
        roster.find_in_the_open(play.table, medic.name)
        if firefight_of(play.table, medic):
            super().apply(play)
            return
        patient = self._patient(play)
        fights.require_standing(play.table, medic)
        if firefight_of(play.table, patient):
            raise Refusal(f"{patient.name} is in a fight. The GM can /combat add {medic.name}.")
        wounds.check_first_aid(medic, patient)
        wounds.give_first_aid(play, medic, patient, Order())


class Detonate(Move):
    """At any time, so it takes no turn."""

    # With none, all that the user's characters have planted.
    at: str = ""

    def apply(self, play: Play[Sheet]) -> None:
        table = play.table
        fight = firefight_here(table, play.actor.channel)
        own = fights.own_members(table, fight, play.actor.user)
        square = self.at and find_square(table, fight, self.at)
        charges = [
            charge
            for person in own
            for charge in blasts.c4_of(fight, person)
            if square in ("", charge.square) and not fight.position(person).gassed
        ]
        if not charges:
            raise Refusal("You have no C4 there to set off. Planting some takes a turn.")
        blasts.detonate(play, fight, charges)
