"""Random players, one for each game, who try legal and illegal moves alike."""

import random
from contextlib import suppress
from typing import get_args

from rules.core import fight_moves
from rules.core.approvals import Approvable, RuleOnRequests
from rules.core.character import Effect
from rules.core.character_moves import EditCharacter
from rules.core.effects import SetEffect
from rules.core.game import RollRequest
from rules.core.npc_moves import AddNpcs, RemoveNpcs
from rules.core.roll_moves import Roll
from rules.core.setting_moves import ChangeSetting
from rules.heavy_ordnance import bidding, gear_moves, plans
from rules.heavy_ordnance.battle import ATTACKS, Kind, Sealed, Step
from rules.heavy_ordnance.bid_move import Bid
from rules.heavy_ordnance.declaring import Declare
from rules.heavy_ordnance.hero_points import Award, Improve
from rules.heavy_ordnance.hero_pool import Claim
from rules.heavy_ordnance.medicine import PassTime, Time, Wake
from rules.heavy_ordnance.overrule import Overrule, Ruling
from rules.heavy_ordnance.positions import SetZone, TakeCover
from rules.heavy_ordnance.rulebook import BOOK
from rules.heavy_ordnance.task_moves import RollForTask, StartTask
from rules.refusal import Refusal
from tests.support.tabletop import ANN, BEN, CHANNEL, GM, Tabletop

ZONES = ["Gym", "Roof"]


def _maybe(rng, *values):
    return rng.choice([None, None, None, *values])


class HeavyOrdnancePlayer:
    secret_roll = "5d"

    def answer(self, rng, table, fight, character):
        """A move for a prompt that has no list of choices."""
        if fight.prompt.kind == "bid":
            offers = [*bidding.raises(fight.now(character.id))[:4], *[bidding.Offer(dice=0)] * 3]
            offer = rng.choice(offers)
            return Bid(**offer.model_dump(), up_to=_maybe(rng, 3), character=character.id)
        return rng.choice(
            [
                self._declaration(rng, table, character),
                self._declaration(rng, table, character),
                plans.SubmitPlan(prompt=fight.prompt.id),
                plans.RepeatLastRound(prompt=fight.prompt.id),
                plans.EditPlan(prompt=fight.prompt.id, step=self._step(rng), spread=True),
                plans.EditPlan(prompt=fight.prompt.id, step=self._step(rng), add=True),
            ]
        )

    def _step(self, rng):
        kind = rng.choice([*get_args(Kind), "shoot", "shoot", "shoot", "strike", "strike"])
        what = {
            "other": rng.choice(["hide", "agility+climb", "2d vs 9", "Door"]),
            "move": rng.choice([*ZONES, *ZONES, "Flee"]),
        }
        return Step(
            kind=kind,
            what=what.get(kind, ""),
            yards=_maybe(rng, 2, 30, 400),
            rounds=_maybe(rng, 2, 3, 10) if kind in ("shoot", "spray") else None,
        )

    def _declaration(self, rng, table, character):
        sealed = Sealed(bid=_maybe(rng, 0, 1), block=_maybe(rng, 1), claim=_maybe(rng, None, 1))
        step, target = self._step(rng), ""
        if step.kind in (*ATTACKS, "treat"):
            names = [each.name for each in table.characters]
            target = ", ".join(rng.choices(names, k=3 if step.kind == "spray" else 1))
        more = rng.random() < 0.2
        return Declare(
            step=step, target=target, character=character.name, answers=sealed, more=more
        )

    def equip(self, rng, name):
        """The GM's moves before a fight."""
        items = rng.sample(list(BOOK.items), 3)
        return [gear_moves.GiveGear(item=item, character=name) for item in items]

    def meddle(self, rng, table, character):
        """A move that nobody is waiting for."""
        name, other = character.name, rng.choice(table.characters).name
        carried = rng.choice([each.name for each in character.sheet.gear] or ["M16"])
        ruling = {rng.choice(list(Ruling.model_fields)): rng.randint(0, 6)}
        moves = [
            lambda: self._declaration(rng, table, character),
            lambda: Claim(character=name),
            lambda: Claim(character=name),
            lambda: Improve(into="well being", character=name),
            lambda: Award(character=name),
            lambda: rng.choice(self.equip(rng, name)),
            lambda: gear_moves.DropGear(item=carried, character=name),
            lambda: gear_moves.HandOver(
                item=carried, to=other, clips=_maybe(rng, 1), character=name
            ),
            lambda: EditCharacter(
                field=rng.choice(["dex", "first aid", "well being"]),
                value=str(rng.randint(0, 150)),
                character=name,
            ),
            lambda: Roll(request=RollRequest(what="rifle & dodge"), character=name),
            lambda: Overrule(character=name, ruling=Ruling(**ruling)),
            lambda: SetZone(
                name=rng.choice(ZONES), yards=rng.choice([0, 3, 60]), cover=2, who=name
            ),
            lambda: SetZone(name=rng.choice(ZONES), remove=True),
            lambda: TakeCover(points=3, character=name),
            lambda: Wake(character=name),
            lambda: PassTime(time=rng.choice([Time(days=9), Time(rounds=25)]), anyway=True),
            lambda: StartTask(
                name="Door", what="strength", goal=4, against=_maybe(rng, other) or ""
            ),
            lambda: RollForTask(character=name),
        ]
        return rng.choice(moves)()


PLAYERS = {"heavy-ordnance": HeavyOrdnancePlayer()}


def _gm_meddling(rng, table, name):
    setting = rng.choice(table.settings(table.game.settings).described())
    return rng.choice(
        [
            fight_moves.AddToFight(who=name, surprised=rng.random() < 0.3),
            fight_moves.AddToFight(who=name),
            fight_moves.RemoveFromFight(who=name),
            fight_moves.MovePast(),
            fight_moves.Damage(who=name, amount=rng.choice([-3, 2, 9])),
            AddNpcs(template=rng.choice(list(table.game.sheets.foes)), hidden=rng.random() < 0.3),
            RemoveNpcs(who=name),
            SetEffect(who=name, effect=Effect(name="Slimed", rounds=2, dice=-1, difficulty=1)),
            ChangeSetting(setting=setting.key, value=rng.choice(setting.choices)),
            RuleOnRequests(approve=True, first=0, last=table.last_id),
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


def seated(game, seed):
    """Two heroes with gear, and two foes, at the start of a fight."""
    top, rng = Tabletop(game), random.Random(seed)
    top.dice.seed(seed)
    for user in (ANN, BEN):
        top.create(user, f"Hero {user}", rng.choice(list(game.sheets.heroes)))
    top.play(GM, AddNpcs(template=rng.choice(list(game.sheets.foes)), count=2))
    for character in top.table.characters[:3]:
        for move in PLAYERS[game.key].equip(rng, character.name):
            with suppress(Refusal):
                top.play(GM, move)
    top.play(GM, fight_moves.StartFight())
    return top, rng


def played(game, seed, moves=150):
    """Each accepted move, with the state before it. A refusal must change nothing."""
    top, rng = seated(game, seed)
    for _ in range(moves):
        before, documents = top.state, dict(top.state.documents)
        user, move = random_move(rng, top.table)
        # Now and then a sheet is changed from another channel, behind the fight's back.
        channel = CHANNEL + (rng.random() < 0.3 and isinstance(move, Approvable))
        try:
            top.play(user, move, channel=channel)
        except Refusal:
            assert top.state.documents == documents
        else:
            assert before.documents == documents
            yield top, before, user, move
