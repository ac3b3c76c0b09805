"""An attack, from the two rolls through any Epic Story Points to the GM's damage."""

from rules.battleforce import rolls, story
from rules.battleforce.fight import Attack, Battle, Blow
from rules.battleforce.rolls import Side, Total
from rules.battleforce.sheet import MOST_DAMAGE, Sheet, Weapon
from rules.core.character import Character
from rules.core.combat import lineup
from rules.core.fight import Prompt
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.prompts import Question
from rules.core.sums import Part
from rules.core.table import Table
from rules.names import Named, find

EPIC_HIT, EPIC_DEFENCE, DAMAGE = "epic-hit", "epic-defence", "damage"
KEEP, SPEND = "keep", "spend"
LATER, DOWN = "later", "down"
AMOUNTS_OFFERED = range(21)
# With the bot as GM (B19): a hit's die, and what takes out someone who has no Health.
DAMAGE_DIE, USUAL_HEALTH = 6, 10


class Attacked(Event, stored="battleforce.Attacked"):
    name: CharacterName
    target: CharacterName
    weapon: GameText
    attack: Total
    defence: Total
    # Whether the target is one.
    npc: bool = True


class EpicHit(Event, stored="battleforce.EpicHit"):
    name: CharacterName
    target: CharacterName
    left: int
    npc: bool = True
    # Whether the point was spent to undo a miss.
    after_a_miss: bool = False


class EpicDefence(Event, stored="battleforce.EpicDefence"):
    name: CharacterName
    left: int


class Damaged(Event, stored="battleforce.Damaged"):
    name: CharacterName
    amount: int
    total: int


def weapon_of(person: Character[Sheet], typed: str) -> Weapon:
    arms = [Named(each.name, each) for each in person.sheet.arms]
    return find(typed, arms, f"weapon of {person.name}'s") if typed else arms[0].value


def sides(table: Table[Sheet], attacker: Character[Sheet], attack: Attack) -> tuple[Side, Side]:
    target = table.character(attack.target or 0)
    value = attacker.sheet.attack_value(weapon_of(attacker, attack.weapon))
    defence = [Part(label="DV", amount=target.sheet.defence_value)]
    return (
        rolls.side_of(attacker, [Part(label="AV", amount=value)], attack.modifier),
        rolls.side_of(target, defence) if rolls.defence_is_rolled(table) else Side(defence, False),
    )


def _hit_epically(play: Play[Sheet], blow: Blow, after_a_miss: bool = False) -> None:
    attacker, target = map(play.table.character, (blow.attacker, blow.target))
    blow.hits = blow.epic = True
    play.tell(
        EpicHit(
            name=attacker.name,
            target=target.name,
            left=story.spend_a_point(attacker),
            npc=target.is_npc,
            after_a_miss=after_a_miss,
        )
    )


def perform(play: Play[Sheet], battle: Battle, attacker: Character[Sheet], attack: Attack) -> None:
    target = play.table.character(attack.target or 0)
    blow = Blow(attacker=attacker.id, attacker_name=attacker.name, target=target.id, hits=False)
    battle.blow = blow
    if attack.epic:
        _hit_epically(play, blow)
        return
    own, other = (side.roll(play.dice) for side in sides(play.table, attacker, attack))
    blow.hits = own.value > other.value
    weapon = weapon_of(attacker, attack.weapon).name
    play.tell(
        Attacked(
            name=attacker.name,
            target=target.name,
            weapon=weapon,
            attack=own,
            defence=other,
            npc=target.is_npc,
        )
    )


def _land(battle: Battle, blow: Blow) -> None:
    battle.blow = None
    battle.hits += [blow] * blow.hits


def _roll_damage(play: Play[Sheet], hit: Blow) -> None:
    """B19."""
    target = play.table.character(hit.target)
    _damage(play, target, sum(play.dice.roll(DAMAGE_DIE) for _ in range(1 + hit.epic)))
    sheet = target.sheet
    sheet.down = sheet.down or (not sheet.health and sheet.damage >= USUAL_HEALTH)


def pending(play: Play[Sheet], battle: Battle) -> Question | None:
    """Whoever lost the roll may spend a point (B12), and then the GM enters damage (B10)."""
    if blow := battle.blow:
        loser = blow.target if blow.hits else blow.attacker
        if loser in battle.members and play.table.character(loser).sheet.epic_points:
            kind = EPIC_DEFENCE if blow.hits else EPIC_HIT
            return Question(kind, (loser,), (KEEP, SPEND), blow.attacker)
        _land(battle, blow)
    while battle.hits and play.table.is_bot_run:
        _roll_damage(play, battle.hits.pop(0))
    hit = next((each for each in battle.hits if not each.put_off), None)
    if hit is None or battle.resolving:
        return None
    return Question(DAMAGE, (), (LATER, DOWN, *map(str, AMOUNTS_OFFERED)), hit.target)


def _enter_damage(play: Play[Sheet], battle: Battle, choice: str) -> None:
    hit = next(each for each in battle.hits if not each.put_off)
    target = play.table.character(hit.target)
    hit.put_off = True
    if choice == DOWN:
        target.sheet.down = True
    elif choice != LATER:
        battle.hits.remove(hit)
        _damage(play, target, int(choice))


def answer(play: Play[Sheet], battle: Battle, prompt: Prompt, choice: str) -> None:
    if (blow := battle.blow) is None:
        _enter_damage(play, battle, choice)
    elif choice == KEEP:
        _land(battle, blow)
    elif prompt.kind == EPIC_HIT:
        _hit_epically(play, blow, after_a_miss=True)
    else:
        target, battle.blow = play.table.character(blow.target), None
        play.tell(EpicDefence(name=target.name, left=story.spend_a_point(target)))


def _damage(play: Play[Sheet], target: Character[Sheet], amount: int) -> None:
    sheet = target.sheet
    sheet.damage = max(min(sheet.damage + amount, MOST_DAMAGE), 0)
    sheet.down = sheet.down and amount >= 0
    play.tell(Damaged(name=target.name, amount=amount, total=sheet.damage))


def hurt(play: Play[Sheet], target: Character[Sheet], amount: int, location: str) -> None:
    """Damage typed by the GM is for the oldest hit that awaits it."""
    battle = lineup.fight_of(play.table, target)
    if isinstance(battle, Battle) and amount > 0:
        for hit in [each for each in battle.hits if each.target == target.id][:1]:
            battle.hits.remove(hit)
    _damage(play, target, amount)
