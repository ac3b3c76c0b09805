"""Random players, one for each game, who try legal and illegal moves alike."""

from rules.core import fight_moves
from rules.core.character_moves import EditCharacter
from rules.core.game import RollRequest
from rules.core.npc_moves import AddNpcs, RemoveNpcs
from rules.core.roll_moves import Roll
from rules.heavy_ordnance import bidding, plans
from rules.heavy_ordnance.battle import Sealed, Step
from rules.heavy_ordnance.declaring import Declare
from rules.heavy_ordnance.gear import CARRIED
from rules.heavy_ordnance.gear_moves import DropGear, GiveGear
from rules.heavy_ordnance.hero_points import Award, Improve
from rules.heavy_ordnance.hero_pool import Claim
from tests.support.tabletop import GM


def _maybe(rng, *values):
    return rng.choice([None, None, None, *values])


class HeavyOrdnancePlayer:
    secret_roll = "5d"

    def answer(self, rng, table, fight, character):
        """A move for a prompt that has no list of choices."""
        if fight.prompt.kind == "bid":
            offers = [*bidding.raises(fight.now(character.id))[:4], *[bidding.Offer(dice=0)] * 3]
            offer = rng.choice(offers)
            return bidding.Bid(**offer.model_dump(), up_to=_maybe(rng, 3), character=character.id)
        return rng.choice(
            [
                self._declaration(rng, table, character),
                self._declaration(rng, table, character),
                plans.SubmitPlan(prompt=fight.prompt.id),
                plans.RepeatLastRound(prompt=fight.prompt.id),
                plans.EditPlan(prompt=fight.prompt.id, step=self._step(rng), spread=True),
            ]
        )

    def _step(self, rng):
        kind = rng.choice(["shoot", "shoot", "strike", "strike", "dodge", "other", "wait"])
        what = rng.choice(["hide", "agility+climb", "2d vs 9"]) if kind == "other" else ""
        return Step(kind=kind, what=what, yards=_maybe(rng, 2, 30, 400))

    def _declaration(self, rng, table, character):
        sealed = Sealed(bid=_maybe(rng, 0, 1), block=_maybe(rng, 1), claim=_maybe(rng, None, 1))
        step = self._step(rng)
        target = rng.choice(table.characters).name if step.kind in ("shoot", "strike") else ""
        return Declare(step=step, target=target, character=character.name, answers=sealed)

    def meddle(self, rng, table, character):
        """A move that nobody is waiting for."""
        name = character.name
        return rng.choice(
            [
                self._declaration(rng, table, character),
                Claim(character=name),
                Claim(character=name),
                Improve(into="well being", character=name),
                Award(character=name),
                GiveGear(item=rng.choice(CARRIED), character=name),
                DropGear(item=rng.choice(CARRIED), character=name),
                EditCharacter(field="dex", value=str(rng.randint(0, 150)), character=name),
                Roll(request=RollRequest(what="rifle & dodge"), character=name),
            ]
        )


PLAYERS = {"heavy-ordnance": HeavyOrdnancePlayer()}


def _gm_meddling(rng, table, name):
    return rng.choice(
        [
            fight_moves.AddToFight(who=name, surprised=rng.random() < 0.3),
            fight_moves.AddToFight(who=name),
            fight_moves.RemoveFromFight(who=name),
            fight_moves.MovePast(),
            fight_moves.Damage(who=name, amount=rng.choice([-3, 2, 9])),
            AddNpcs(template=rng.choice(list(table.game.sheets.foes)), hidden=rng.random() < 0.3),
            RemoveNpcs(who=name),
        ]
    )


def random_move(rng, table):
    """A user and their move: usually an answer to the open prompt."""
    player, anyone = PLAYERS[table.game.key], rng.choice(table.characters)
    luck = rng.random()
    if luck < 0.06:
        return GM, _gm_meddling(rng, table, anyone.name)
    if luck < 0.2:
        return rng.choice([GM, table.controller(anyone)]), player.meddle(rng, table, anyone)
    if not table.fights:
        return GM, rng.choice([fight_moves.StartFight(), _gm_meddling(rng, table, anyone.name)])
    fight = rng.choice(table.fights)
    prompt = fight.prompt
    asked = table.character(rng.choice(prompt.who)) if prompt.who else None
    user = table.controller(asked) if asked else GM
    if prompt.choices:
        choice = rng.choice([prompt.choices[0], rng.choice(prompt.choices)])
        return user, fight_moves.Answer(prompt=prompt.id, choice=choice)
    return user, player.answer(rng, table, fight, asked)
