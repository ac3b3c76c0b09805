"""The GM's moves on a fight, and answering its prompts."""

from typing import Any, ClassVar, Literal

from rules.core import prompts, roster
from rules.core.character import Character
from rules.core.combat import drafts, lineup, pace
from rules.core.fight import Fight, Prompt
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.model import Event
from rules.core.play import Move, Play
from rules.core.visibility import is_public
from rules.refusal import Refusal
from rules.text import listed, within

MOST_DAMAGE = 999


class FightStarted(Event, stored="core.FightStarted"):
    names: tuple[CharacterName, ...]
    surprised: tuple[CharacterName, ...]


class Joined(Event, stored="core.Joined"):
    names: tuple[CharacterName, ...]
    surprised: bool


class Left(Event, stored="core.Left"):
    names: tuple[CharacterName, ...]


class MovedPast(Event, stored="core.MovedPast"):
    waiting_for: MixedText


class DraftLeftOut(Event, stored="core.DraftLeftOut"):
    pass


class WouldReveal(Refusal):
    pass


class UnsentDraft(Refusal):
    def __init__(self, prompt: int) -> None:
        super().__init__(
            "You have changed your own draft and not submitted it, so nothing has moved on yet."
        )
        self.prompt = prompt


def _names(characters: list[Character[Any]]) -> tuple[str, ...]:
    return tuple(each.name for each in characters)


def _joiners(play: Play[Any], who: str | int) -> list[Character[Any]]:
    """A group's name means those of it who are free to join, if any are."""
    named = roster.find_controlled(play.table, play.actor.user, who)
    free = {each.id for each in lineup.could_join(play.table)}
    return [each for each in named if each.id in free] or named


def start_fight(
    play: Play[Any], taking_part: list[Character[Any]], surprised: list[Character[Any]]
) -> Fight:
    table = play.table
    fight = table.put(table.game.fights.fight(id=table.new_id(), channel=play.actor.channel))
    lineup.reveal(play, taking_part)
    for character in taking_part:
        lineup.enlist(play, fight, character, character in surprised)
    play.tell(FightStarted(names=_names(taking_part), surprised=_names(surprised)))
    return fight


class StartFight(Move, stored="core.StartFight"):
    gm_only: ClassVar[str] = "start a fight"

    who: CharacterName = ""
    surprised: CharacterName = ""
    # From a button, which is easily pressed with the hidden ones forgotten.
    asks_first: bool = False

    def apply(self, play: Play[Any]) -> None:
        table, channel = play.table, play.actor.channel
        if lineup.fight_in(table, channel):
            raise Refusal("A fight is already on here. /combat end stops it, or use a thread.")
        taking_part = _joiners(play, self.who) if self.who else lineup.starters(table, channel)
        if not taking_part:
            raise Refusal("Nobody is free to fight. Use /npc add or /character create first.")
        if self.asks_first and (hidden := [e.name for e in taking_part if not is_public(e)]):
            raise WouldReveal(
                f"That would take in and reveal {listed(hidden)}. To leave them hidden, use "
                "/combat start with its who option."
            )
        surprised = roster.find_several(self.surprised, taking_part) if self.surprised else []
        start_fight(play, taking_part, surprised)


class AddToFight(Move, stored="core.AddToFight"):
    gm_only: ClassVar[str] = "add someone to a fight"

    who: CharacterName | int
    surprised: bool = False

    def apply(self, play: Play[Any]) -> None:
        fight = lineup.require_fight(play.table, play.actor.channel)
        joining = _joiners(play, self.who)
        lineup.reveal(play, joining)
        for character in joining:
            lineup.enlist(play, fight, character, self.surprised)
        play.tell(Joined(names=_names(joining), surprised=self.surprised))


class RemoveFromFight(Move, stored="core.RemoveFromFight"):
    gm_only: ClassVar[str] = "take someone out of a fight"

    who: CharacterName | int

    def apply(self, play: Play[Any]) -> None:
        fight = lineup.require_fight(play.table, play.actor.channel)
        leaving = lineup.acting_for(play, fight, self.who)
        for character in leaving:
            lineup.withdraw(play.table, fight, character)
        play.tell(Left(names=_names(leaving)))


class EndFight(Move, stored="core.EndFight"):
    gm_only: ClassVar[str] = "end a fight"

    everywhere: bool = False
    # From a button, which must not end a later fight.
    fight: int | None = None

    def apply(self, play: Play[Any]) -> None:
        ending = [fight for fight in play.table.fights if not fight.brief]
        if not (self.everywhere and ending):
            ending = [lineup.require_fight(play.table, play.actor.channel)]
        if self.fight not in (None, ending[0].id):
            raise Refusal("That fight is over already. /combat end ends the one that is on now.")
        for fight in ending:
            lineup.finish(play, fight)


def still_open(play: Play[Any], fight: Fight, prompt: Prompt) -> Prompt | None:
    """A sheet or a setting may have been changed from another channel since it was put."""
    play.table.game.fights.advance(play, fight)
    return fight.prompt if fight.prompt and fight.prompt.id == prompt.id else None


class Answer(Move, stored="core.Answer"):
    prompt: int
    choice: GameText

    def apply(self, play: Play[Any]) -> None:
        fight, prompt = prompts.open_prompt(play.table, play.actor.channel, self.prompt)
        asked_of = map(play.table.character, prompt.who)
        if not (play.by_gm or any(play.table.plays(play.actor.user, each) for each in asked_of)):
            waiting_for = prompts.waiting_for(play.table, prompt)
            raise Refusal(f"That is not yours to press: the fight is waiting for {waiting_for}.")
        if self.choice not in prompt.choices:
            now = prompts.now_awaited(play.table, play.actor.channel)
            raise Refusal(f"That is no longer one of the choices. {now}")
        if (asked := still_open(play, fight, prompt)) and self.choice in asked.choices:
            pace.answer(play, fight, asked, self.choice)


class MovePast(Move, stored="core.MovePast"):
    """Give the standing order or the default for whoever is awaited, or resolve a round."""

    gm_only: ClassVar[str] = "move a fight on"

    prompt: int | None = None
    # What to do about changes to the GM's own draft that are not submitted.
    draft: Literal["mention", "ask", "submit", "ignore"] = "mention"

    def apply(self, play: Play[Any]) -> None:
        table, channel = play.table, play.actor.channel
        here = sorted((f for f in table.fights if f.channel == channel), key=lambda f: f.brief)
        current = (here[0] if here else lineup.require_fight(table, channel)).prompt
        fight, prompt = prompts.open_prompt(
            table, channel, self.prompt or (current.id if current else 0)
        )
        if not fight.members:
            raise Refusal("Nobody is left in this fight. Use /combat add or /combat end.")
        if self.draft != "ignore" and drafts.has_unsent_draft(play, prompt.id):
            if self.draft == "ask":
                raise UnsentDraft(prompt.id)
            if self.draft == "mention":
                play.whisper(DraftLeftOut())
            else:
                drafts.open_draft(table, play.actor.user, channel, prompt.id).submit(play)
            # That may have been all that was awaited.
            if (left := still_open(play, fight, prompt)) is None:
                return
            prompt = left
        if not pace.can_resolve(table, fight):
            play.tell(MovedPast(waiting_for=prompts.waiting_for(table, prompt)))
        if still_open(play, fight, prompt):
            pace.answer_for_them(play, fight)


class Damage(Move, stored="core.Damage"):
    gm_only: ClassVar[str] = "deal or heal damage by hand"

    who: CharacterName
    amount: int
    location: GameText = ""

    def apply(self, play: Play[Any]) -> None:
        if not within(self.amount, -MOST_DAMAGE, MOST_DAMAGE, "Damage"):
            raise Refusal("0 changes nothing. Give 3 to hurt, or -3 to heal.")
        if self.location and not play.table.game.fights.locations:
            raise Refusal("This game has no hit locations. Leave out location.")
        for character in roster.find_in_the_open(play.table, self.who):
            lineup.require_not_elsewhere(play, character)
            play.table.game.fights.hurt(play, character, self.amount, self.location)
