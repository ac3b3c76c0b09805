"""Finding fights, and moving characters in and out of them."""

from typing import Any

from pydantic import Field

from rules.core import hiding, roster
from rules.core.character import Character, SheetT
from rules.core.combat import aftermath
from rules.core.fight import Fight
from rules.core.marks import CharacterName, GameText
from rules.core.model import Event
from rules.core.play import Play
from rules.core.sides import is_bystander
from rules.core.table import Table
from rules.refusal import Refusal
from rules.text import listed

MOST_COMBATANTS = 100


class Fell(Event, stored="core.Fell"):
    name: CharacterName
    npc: bool
    dead: bool = False


class FightEnded(Event, stored="core.FightEnded"):
    rounds: int
    fallen: tuple[CharacterName, ...]
    # Those of the fallen who are.
    dead: tuple[CharacterName, ...] = ()
    # On the party's side, or on nobody's.
    casualties: tuple[aftermath.Casualty, ...] = ()
    # Whose rest and awards to offer.
    game: GameText = ""
    by_bot: bool = Field(default=False, exclude_if=lambda by_bot: not by_bot)


def fight_in(table: Table[Any], channel: int) -> Fight | None:
    return next((f for f in table.fights if f.channel == channel and not f.brief), None)


def require_fight(table: Table[Any], channel: int) -> Fight:
    if fight := fight_in(table, channel):
        return fight
    raise Refusal("There is no fight in this channel. The GM starts one with /combat start.")


def fight_of(table: Table[Any], character: Character[Any]) -> Fight | None:
    return next((f for f in table.fights if character.id in f.members and not f.brief), None)


def members(table: Table[SheetT], fight: Fight) -> list[Character[SheetT]]:
    return [table.character(each) for each in fight.members]


def require_not_elsewhere(play: Play[Any], character: Character[Any]) -> None:
    fight = fight_of(play.table, character)
    if fight and fight.channel != play.actor.channel:
        raise Refusal(
            f"{character.name} is in another fight. If its channel is gone, GM tools can bring "
            "it here, or /combat end with everywhere ends it. Otherwise go to",
            channel=fight.channel,
        )


def require_no_attack_elsewhere(play: Play[Any], character: Character[Any]) -> None:
    """A move plays on only the fights in its own channel."""
    for fight in play.table.fights:
        if fight.brief and character.id in fight.members and fight.channel != play.actor.channel:
            raise Refusal(
                f"{character.name} is in the middle of an attack. Answer its buttons first, in",
                channel=fight.channel,
            )


def down_or_dead(table: Table[Any], character: Character[Any]) -> str:
    return "dead" if table.game.care.is_dead(character) else "down"


def dead_of(table: Table[Any], fight: Fight) -> list[str]:
    """Those of its fallen who are dead."""
    fallen = set(fight.fallen)
    here = roster.public(table) if fallen else []
    return [each.name for each in here if each.name in fallen and table.game.care.is_dead(each)]


def is_able(table: Table[Any], character: Character[Any]) -> bool:
    """Neither down, nor out of it as someone who is asleep may be."""
    game = table.game
    return not (game.fights.is_down(table, character) or game.maps.is_out(character))


def require_standing(table: Table[Any], character: Character[Any]) -> None:
    if table.game.care.is_dead(character):
        raise Refusal(f"{character.name} is dead. Only the GM can overrule that.")
    if table.game.fights.is_down(table, character):
        raise Refusal(f"{character.name} is down. The GM can heal them with /combat damage.")


def require_member(table: Table[Any], fight: Fight, character: Character[Any]) -> None:
    if character.id not in fight.members:
        present = listed(each.name for each in members(table, fight)) or "nobody"
        if table.game.fights.is_down(table, character):
            state = down_or_dead(table, character)
            raise Refusal(f"{character.name} is {state}. Still in the fight: {present}.")
        raise Refusal(
            f"{character.name} is not in this fight, which has {present}. "
            "The GM can bring them in with /combat add."
        )


def could_join(table: Table[SheetT]) -> list[Character[SheetT]]:
    busy = {member for fight in table.fights if not fight.brief for member in fight.members}
    is_down = table.game.fights.is_down
    return [each for each in table.characters if each.id not in busy and not is_down(table, each)]


def starters(table: Table[SheetT], channel: int) -> list[Character[SheetT]]:
    """Whom a new fight takes in: the active characters, and the NPCs added in its channel."""
    return [each for each in could_join(table) if each.in_party or each.channel == channel]


def cancel_brief_fights(table: Table[Any], character: Character[Any]) -> None:
    for fight in table.fights:
        if fight.brief and character.id in fight.members:
            if fight.prompt and fight.prompt.who:
                raise Refusal(
                    f"{character.name} is in the middle of an attack. Answer its buttons first, in",
                    channel=fight.channel,
                )
            table.drop(fight)


def reveal(play: Play[Any], characters: list[Character[Any]]) -> None:
    """Nobody fights unseen. Several go together, so that they keep their order."""
    if revealed := hiding.reveal(play.table, characters):
        play.whisper(revealed)


def enlist(play: Play[Any], fight: Fight, character: Character[Any], surprised: bool) -> None:
    if character.id in fight.members:
        raise Refusal(f"{character.name} is in this fight already.")
    require_not_elsewhere(play, character)
    require_standing(play.table, character)
    if len(fight.members) >= MOST_COMBATANTS:
        raise Refusal(f"A fight holds {MOST_COMBATANTS} combatants at most. Leave some out.")
    if not fight.brief:
        cancel_brief_fights(play.table, character)
    reveal(play, [character])
    fight.members.append(character.id)
    fight.fallen = [name for name in fight.fallen if name != character.name]
    play.table.game.fights.join(fight, character, surprised)


def withdraw(table: Table[Any], fight: Fight, character: Character[Any]) -> None:
    fight.members.remove(character.id)
    table.game.fights.leave(fight, character.id)


def drop_the_fallen(play: Play[Any], fight: Fight) -> None:
    for each, is_down in play.table.glance(fight.members, play.table.game.fights.is_down).items():
        if is_down:
            character = play.table.character(each)
            withdraw(play.table, fight, character)
            fight.fallen.append(character.name)
            dead = play.table.game.care.is_dead(character)
            play.tell(Fell(name=character.name, npc=character.is_npc, dead=dead))


def _ended(table: Table[Any], fight: Fight) -> FightEnded:
    def was_there(each: Character[Any]) -> bool:
        """Or may have fled from it hurt."""
        stands_by = each.in_party and not (fight_of(table, each) or table.game.care.is_dead(each))
        return each.id in fight.members or each.name in fight.fallen or stands_by

    there = list(filter(was_there, aftermath.friends(table)))
    return FightEnded(
        rounds=fight.rounds_played,
        fallen=tuple(fight.fallen),
        dead=tuple(dead_of(table, fight)),
        casualties=tuple(aftermath.casualties(table, there)),
        game=table.game.key,
        by_bot=table.is_bot_run,
    )


def finish(play: Play[Any], fight: Fight) -> None:
    fight.prompt = None
    play.table.drop(fight)
    if not fight.brief:
        play.ended.append(fight)
        play.tell(_ended(play.table, fight))


def own_members(table: Table[SheetT], fight: Fight, user: int) -> list[Character[SheetT]]:
    """Those a user answers for: a player's own, or the GM's NPCs."""
    own = [each for each in members(table, fight) if table.plays(user, each)]
    if not own:
        advice = "The GM can bring one in with /combat add."
        if table.is_gm(user):
            advice = "To act for a player, name them in a command's character option."
        raise Refusal(f"You have no character in this fight. {advice}")
    return own


def without_bystanders(people: list[Character[SheetT]]) -> list[Character[SheetT]]:
    """A group leaves its bystanders out, unless it has no others."""
    return [each for each in people if not is_bystander(each)] or people


def awaited_first(fight: Fight, own: list[Character[SheetT]]) -> list[Character[SheetT]]:
    """Those of them whom the fight awaits, or else all who take part."""
    awaited = [each for each in own if fight.prompt and each.id in fight.prompt.who]
    return awaited or without_bystanders(own)


def acting_for(play: Play[SheetT], fight: Fight, named: str | int) -> list[Character[SheetT]]:
    """Whom a command means: by name or id, else the active character, else the obvious ones."""
    table, user = play.table, play.actor.user
    if named:
        meant = roster.find_controlled(table, user, named)
        # A group's name means those of it who are still fighting.
        meant = [each for each in meant if each.id in fight.members] or meant
        for character in meant:
            require_member(table, fight, character)
        return meant
    own = own_members(table, fight, user)
    if active := [each for each in own if each.active and each.owner == user]:
        return active
    own = awaited_first(fight, own)
    if len({each.group or each.id for each in own}) > 1:
        names = [group.name for group in roster.groups(own) if len(group.value) > 1]
        choices = listed([*names, *(each.name for each in own)], "or")
        raise Refusal(f"Say who you mean with the character option: {choices}.")
    return own
