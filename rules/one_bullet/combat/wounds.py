"""Damage, defence and healing."""

from rules.core.fight import Prompt
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.core.sides import are_foes
from rules.core.visibility import has_public_sheet
from rules.names import find_word
from rules.one_bullet import pools
from rules.one_bullet.fight import Firefight, Hit, Order, firefight_of, tell
from rules.one_bullet.gear import BODY_PARTS, GEAR, BodyPart
from rules.one_bullet.sheet import HouseRules, Out, Sheet, Soldier
from rules.refusal import Refusal

DEFEND, TAKE_IT = "defend", "take"
BULLET: dict[BodyPart, int] = {"torso": 3, "arm": 1, "leg": 1, "head": 0}


class LifeChanged(Event, stored="one_bullet.LifeChanged"):
    name: CharacterName
    # Below zero for healing. None when they are taken out whatever their Life.
    damage: int | None
    state: GameText
    # Now and at most; an NPC's are the GM's.
    life: tuple[int, int] | None


def state_of(person: Soldier) -> str:
    sheet = person.sheet
    if sheet.is_down:
        return sheet.out or ("defeated" if person.is_npc else "critical")
    return ("unhurt", "wounded", "badly wounded")[sheet.injury]


def _report(play: Play[Sheet], person: Soldier, damage: int | None) -> None:
    life = (person.sheet.life, person.sheet.most_life) if has_public_sheet(person) else None
    play.tell(LifeChanged(name=person.name, damage=damage, state=state_of(person), life=life))


def take_out(play: Play[Sheet], person: Soldier, out: Out = "") -> None:
    """To 0 Life, unless they are only knocked out."""
    if person.sheet.out != "dead":
        person.sheet.out = out
    if out != "knocked out":
        person.sheet.life = 0
    _report(play, person, None)


def _disarm(play: Play[Sheet], fight: Firefight, person: Soldier) -> None:
    position, kit = fight.position(person), person.sheet.loadout
    position.aimed, position.bipod, position.pinning = False, None, []
    if position.rocket_loaded:
        position.rocket_loaded = False
        tell(play, person, "drops", GEAR.items["rocket"].name)
        return
    shielded = kit.has("shield") and not position.shield_slung
    has_main = bool(kit.weapon) and "main" not in position.dropped and not shielded
    if has_main and position.holding == "main":
        position.dropped.append("main")
        tell(play, person, "drops", kit.gun.name)
    elif position.dropped.count("pistol") <= kit.has("spare"):
        position.dropped.append("pistol")
        position.holding = "main"
        tell(play, person, "drops", GEAR.pistol.name)


def land(play: Play[Sheet], hit: Hit) -> None:
    person = play.table.character(hit.target)
    sheet = person.sheet
    if hit.part == "head":
        take_out(play, person, "dead" if person.is_npc else "")
    elif hit.taser and hit.damage >= sheet.life:
        sheet.life = 1
        take_out(play, person, "knocked out")
    else:
        sheet.life = max(sheet.life - hit.damage, 0)
        _report(play, person, hit.damage)
    fight = firefight_of(play.table, person)
    if fight and not sheet.is_down and hit.part == "arm":
        _disarm(play, fight, person)
    elif fight and not sheet.is_down and hit.part == "leg":
        fight.position(person).stance, fight.position(person).motion = "prone", "still"
        tell(play, person, "falls prone")


def bullet(target: Soldier, part: BodyPart) -> Hit:
    return Hit(target=target.id, damage=BULLET[part], part=part)


def _may_defend(play: Play[Sheet], fight: Firefight, hit: Hit) -> bool:
    """O17."""
    person, rule = play.table.character(hit.target), play.table.settings(HouseRules).defence
    allowed = rule == "melee and bullets" if hit.part else rule != "off"
    return allowed and bool(hit.damage and person.sheet.power) and not fight.position(person).gassed


def strike(play: Play[Sheet], fight: Firefight, hit: Hit) -> None:
    if _may_defend(play, fight, hit):
        fight.hits.append(hit)
    else:
        land(play, hit)


def ask_defence(play: Play[Sheet], fight: Firefight) -> Question | None:
    while fight.hits:
        hit = fight.hits[0]
        is_up = hit.target in fight.members and not play.table.character(hit.target).sheet.is_down
        if is_up and _may_defend(play, fight, hit):
            return Question(DEFEND, (hit.target,), (TAKE_IT, DEFEND), hit.target)
        del fight.hits[0]
        if is_up:
            land(play, hit)
    return None


def defend(play: Play[Sheet], fight: Firefight, prompt: Prompt, choice: str) -> None:
    hit = fight.hits.pop(0)
    person, damage = play.table.character(hit.target), hit.damage
    if choice == DEFEND:
        person.sheet.power -= 1
        damage -= pools.attempt(play, person, "reaction", need=None)
    if damage > 0:
        land(play, hit.model_copy(update={"damage": damage}))
    else:
        tell(play, person, "escapes")


def heal(play: Play[Sheet], person: Soldier, amount: int) -> None:
    sheet = person.sheet
    healed = min(amount, sheet.most_life - sheet.life)
    sheet.life += healed
    _report(play, person, -healed)


def hurt(play: Play[Sheet], person: Soldier, amount: int, location: str) -> None:
    """The GM's damage. A body part brings its side effect, and healing ends every ailment."""
    typed = location and find_word(location, BODY_PARTS, "body part")
    if amount > 0:
        land(
            play, Hit.model_validate({"target": person.id, "damage": amount, "part": typed or None})
        )
        return
    person.sheet.out = ""
    if fight := firefight_of(play.table, person):
        position = fight.position(person)
        position.stunned, position.burning, position.gassed = False, 0, False
    heal(play, person, -amount)


def check_first_aid(medic: Soldier, patient: Soldier) -> None:
    """O23."""
    if not medic.sheet.loadout.has("aid"):
        raise Refusal(f"{medic.name} has no first aid kit. /onebullet loadout can pack one.")
    if patient is medic or are_foes(patient, medic):
        raise Refusal("First aid is for someone else on your own side. Pick a comrade.")
    if not patient.sheet.life:
        raise Refusal(f"{patient.name} is past first aid. Only a hospital can help.")
    if patient.sheet.life >= patient.sheet.most_life - 1:
        raise Refusal(f"First aid stops 1 short of full Life, so it can't help {patient.name}.")
    pools.require_power(medic, 1)


def give_first_aid(play: Play[Sheet], medic: Soldier, patient: Soldier, order: Order) -> None:
    medic.sheet.power -= 1
    stars = pools.attempt(play, medic, "first aid", None, order.model_copy(update={"power": 0}))
    if stars:
        heal(play, patient, min(stars, patient.sheet.most_life - 1 - patient.sheet.life))
