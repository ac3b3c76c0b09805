"""A turn given as a command, and the deeds that need no turn."""

from typing import Any, Literal

from rules.core import roster
from rules.core.combat import lineup
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.play import Move, Play
from rules.core.sides import are_foes
from rules.core.turns.acting import Act, find_combatant
from rules.names import Named, find, fold, matches
from rules.one_bullet.combat import blasts, moving, offers, wounds
from rules.one_bullet.combat.field_moves import firefight_here
from rules.one_bullet.combat.shots import BLASTS
from rules.one_bullet.fight import MOST_MODIFIER, WEAVE, Firefight, Order, firefight_of
from rules.one_bullet.gear import BodyPart
from rules.one_bullet.sheet import MOST_POINTS, SUPPLIES, Sheet, Soldier, Supply
from rules.one_bullet.terrain import terrain_of
from rules.refusal import Refusal
from rules.text import listed, within


class _Turn(Act, stored=None):
    target: CharacterName = ""
    move: MixedText = ""
    stance: Literal["", "crouch", "stand"] = ""
    power: int = 0

    def _order(
        self, play: Play[Sheet], fight: Firefight, person: Soldier, base: Order, *ticks: str
    ) -> Order:
        terrain = terrain_of(play.table, fight)
        if fold(self.move) == WEAVE:
            base = base.model_copy(update={"move": WEAVE})
        elif self.move:
            base = terrain.heading(play.actor.user, base, self.move)
        dashes = self.anyway and moving.pinned_by(terrain, person) is not None
        ticks = (*ticks, "danger" * (self.anyway and base.kind in BLASTS))
        return base.model_copy(
            update={
                "power": within(self.power, 0, MOST_POINTS, "Power"),
                "extras": tuple(filter(None, [self.stance, "dash" * dashes, *ticks])),
            }
        )


class Shoot(_Turn, stored="one_bullet.Shoot"):
    part: BodyPart = "torso"
    pistol: bool = False
    through: bool = False
    bayonet: bool = False
    modifier: int = 0

    def action_for(self, play: Play[Any], fight: Firefight, person: Soldier) -> Order:
        order = Order(
            kind="shoot",
            target=find_combatant(play, fight, self.target).id,
            gun="pistol" if self.pistol or not person.sheet.loadout.weapon else "main",
            part=self.part,
            modifier=within(self.modifier, -MOST_MODIFIER, MOST_MODIFIER, "A modifier"),
        )
        return self._order(
            play, fight, person, order, "through" * self.through, "bayonet" * self.bayonet
        )


def _require_supplies(person: Soldier, action: str) -> None:
    """An action leaves the menu when its supplies run out, and the refusal should say so."""
    sheet = person.sheet
    grenade = blasts.name_of(sheet.loadout.grenade)
    wants: list[Named[Supply]] = [
        Named(f"Throw: {grenade}", "grenade", (f"Plant: {grenade}",)),
        Named("Launch a grenade", "launcher"),
        Named("Load a rocket", "rocket"),
    ]
    for supply in (each.value for each in matches(action, wants)):
        if sheet.issued(supply) and not sheet.left(supply):
            raise Refusal(
                f"{person.name} has no {SUPPLIES[supply]} left. "
                "The GM hands out more with /onebullet refresh."
            )


class TakeAction(_Turn, stored="one_bullet.TakeAction"):
    """Any line of the draft's Action menu."""

    action: GameText

    def action_for(self, play: Play[Any], fight: Firefight, person: Soldier) -> Order:
        able = offers.offers(play.table, fight, person)
        named = [Named(each.label, each.action) for each in able]
        if not matches(self.action, named):
            _require_supplies(person, self.action)
        order = self._order(
            play, fight, person, find(self.action, named, f"action for {person.name} now")
        )
        if not offers.takes_a_target(order):
            return order
        if not self.target:
            if order.kind == "douse":
                return order.at(person.id)
            raise Refusal("Say at whom, with the target option.")
        people = roster.by_name(lineup.members(play.table, fight))
        if order.kind in BLASTS and not matches(self.target, people):
            square = terrain_of(play.table, fight).find(play.actor.user, self.target)
            return order.model_copy(update={"target": person.id, "square": square})
        return order.at(find_combatant(play, fight, self.target).id)


class FirstAid(Act, stored="one_bullet.FirstAid"):
    """In a fight it takes the medic's turn."""

    target: CharacterName

    def action_for(self, play: Play[Any], fight: Firefight, person: Soldier) -> Order:
        wounds.check_first_aid(person, patient := self._patient(play))
        return Order(kind="aid", target=patient.id)

    def _patient(self, play: Play[Sheet]) -> Soldier:
        in_sight = roster.public(play.table)
        return find(self.target, roster.by_name(in_sight), "character")

    def apply(self, play: Play[Any]) -> None:
        medic = roster.find_own(play.table, play.actor.user, self.character)
        roster.find_in_the_open(play.table, medic.name)
        if firefight_of(play.table, medic):
            super().apply(play)
            return
        patient = self._patient(play)
        lineup.require_standing(play.table, medic)
        if firefight_of(play.table, patient):
            raise Refusal(f"{patient.name} is in a fight. The GM can /combat add {medic.name}.")
        wounds.check_first_aid(medic, patient)
        wounds.give_first_aid(play, medic, patient, Order())


class Detonate(Move, stored="one_bullet.Detonate"):
    """At any time, so it takes no turn."""

    # With none, all that the user's characters have planted.
    at: MixedText = ""
    # Even if it catches their own side, or bystanders.
    anyway: bool = False

    def apply(self, play: Play[Sheet]) -> None:
        table = play.table
        fight = firefight_here(table, play.actor.channel)
        own = lineup.own_members(table, fight, play.actor.user)
        terrain, reach = terrain_of(table, fight), blasts.reach_of("c4")
        square = self.at and terrain.find(play.actor.user, self.at)
        charges = [
            charge
            for person in own
            for charge in blasts.c4_of(fight, person)
            if square in ("", charge.square) and not fight.position(person).gassed
        ]
        if not charges:
            raise Refusal("You have no C4 there to set off. Planting some takes a turn.")
        caught = dict.fromkeys(
            each.name
            for charge in charges
            for each in terrain.around(charge.square, reach)
            + terrain.fallen_around(charge.square, reach)
            if not are_foes(each, planter := table.character(charge.planter))
            and terrain.knows_of(planter, each)
        )
        if caught and not self.anyway:
            raise Refusal(
                f"The blast would catch {listed(caught, most=4)}. "
                "Get clear, or use /onebullet detonate with the anyway option."
            )
        blasts.detonate(play, fight, charges)
