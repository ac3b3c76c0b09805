"""Claiming the hero pool (II.XIV, R19)."""

from rules.core import prompts
from rules.core.combat import lineup, pace
from rules.core.marks import CharacterName
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.heavy_ordnance.bidding.initiative import roll_off
from rules.heavy_ordnance.character.hero_points import require_a_point
from rules.heavy_ordnance.rolling.penalties import require_awake
from rules.heavy_ordnance.state.fight import Battle, require_battle
from rules.heavy_ordnance.state.sheet import Person, Sheet
from rules.refusal import Refusal
from rules.text import listed

_KEPT = "You keep your Hero Point."


class Claimed(Event, stored="heavy_ordnance.Claimed"):
    name: CharacterName
    dice: int
    points_left: int


class ClaimsContested(Event, stored="heavy_ordnance.ClaimsContested"):
    # Each claimer's name and roll-off dice, the winner first.
    rolls: tuple[tuple[CharacterName, tuple[int, ...]], ...]


class WillClaim(Event, stored="heavy_ordnance.WillClaim"):
    name: CharacterName


class ClaimSealed(Event, stored="heavy_ordnance.ClaimSealed"):
    name: CharacterName


class NothingToClaim(Event, stored="heavy_ordnance.NothingToClaim"):
    name: CharacterName


def can_claim(battle: Battle, person: Person) -> bool:
    return battle.hero_pool > 0 and person.sheet.hero_points > 0 and not person.sheet.out_cold


def claim(play: Play[Sheet], battle: Battle, person: Person) -> None:
    if battle.phase != "act":
        awaited = prompts.now_awaited(play.table, battle.channel)
        raise Refusal(f"No round is under way. {_KEPT} {awaited}")
    require_awake(person)
    if battle.claimed_by:
        raise Refusal(f"{battle.claimed_by} has already claimed this round's hero pool. {_KEPT}")
    require_a_point(person)
    if not battle.hero_pool:
        raise Refusal(f"The hero pool is empty, because nobody bid. {_KEPT}")
    person.sheet.hero_points -= 1
    dice = battle.now(person.id).hero_dice = battle.hero_pool
    battle.hero_pool, battle.claimed_by = 0, person.name
    play.tell(Claimed(name=person.name, dice=dice, points_left=person.sheet.hero_points))


def _claim_ahead(play: Play[Sheet], battle: Battle, person: Person) -> None:
    """Before bidding closes. The point is spent only when the claim is played."""
    require_awake(person)
    require_a_point(person)
    now = battle.now(person.id)
    if pace.can_resolve(play.table, battle):
        if not (now.actions or now.sits_out):
            raise Refusal("At the post pace a claim is sealed with your action. /turn has both.")
        now.sealed = now.sealed.model_copy(update={"claim": 1})
        play.sealed = True
        play.whisper(ClaimSealed(name=person.name))
        return
    for each in lineup.members(play.table, battle):
        if battle.now(each.id).will_claim:
            kept = _KEPT * (each.id != person.id)
            raise Refusal(f"{each.name} has already claimed this round's hero pool. {kept}".strip())
    now.will_claim = True
    play.tell(WillClaim(name=person.name))


def open_claims(play: Play[Sheet], battle: Battle) -> None:
    """Claims made before bidding closed. Rivals roll off, and the losers keep their points."""
    claimers = []
    for person in lineup.members(play.table, battle):
        now = battle.now(person.id)
        wants = now.will_claim or 0 < (now.sealed.claim or 0) <= battle.hero_pool
        if wants and can_claim(battle, person):
            claimers.append(person.id)
        elif now.will_claim and not battle.hero_pool:
            play.tell(NothingToClaim(name=person.name))
    if not claimers:
        return
    play.revealed = True
    rolls = roll_off(claimers, play.dice)
    if len(rolls) > 1:
        named = tuple((play.table.character(each).name, faces) for each, faces in rolls.items())
        play.tell(ClaimsContested(rolls=named))
    claim(play, battle, play.table.character(next(iter(rolls))))


class Claim(Move, stored="heavy_ordnance.Claim"):
    character: CharacterName | int = ""
    # From a button, which must not claim a later round's pool.
    fight_and_round: tuple[int, int] | None = None

    def apply(self, play: Play[Sheet]) -> None:
        battle = require_battle(play.table, play.actor.channel)
        if self.fight_and_round not in (None, (battle.id, battle.round)):
            awaited = prompts.now_awaited(play.table, battle.channel)
            raise Refusal(f"That round is over, and you keep your Hero Point. {awaited}")
        people = lineup.acting_for(play, battle, self.character)
        if self.fight_and_round:
            # A button on a prompt is for the character that the prompt asks.
            own = lineup.own_members(play.table, battle, play.actor.user)
            people = [p for p in own if battle.prompt and p.id in battle.prompt.who] or people
        if len(people) > 1 and any(each.sheet.hero_points for each in people):
            names = listed((each.name for each in people), "or")
            raise Refusal(f"One character takes the whole hero pool. Name {names}.")
        is_early = battle.phase in ("declare", "bid")
        (_claim_ahead if is_early else claim)(play, battle, people[0])
