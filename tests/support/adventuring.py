"""Simple players, who play an adventure that the bot runs, against the pure rules."""

import random
from dataclasses import dataclass, field
from typing import Any

from rules.core import prompts, roster
from rules.core.campaign.settings import ChangeSetting
from rules.core.combat.drafts import SubmitDraft
from rules.core.combat.moves import Answer
from rules.core.game import Game
from rules.core.model import Event
from rules.core.play import NOBODY, Move, Outcome
from rules.core.scenes import bot_gm, flow
from rules.core.scenes.moves import Choose
from rules.core.scenes.running import Running, running_in
from rules.core.scenes.succession import HandToBot
from rules.core.scenes.trials import RollForScene, trial_in
from rules.core.scenes.votes import vote_in
from rules.heavy_ordnance.round.bid_move import Bid
from tests.support.random_play import set_ups
from tests.support.tabletop import CHANNEL, GM, Tabletop

MOST_MOVES = 5000


@dataclass
class Run:
    # None if it came to no ending.
    won: bool | None = None
    visited: list[str] = field(default_factory=list)
    # Of the whole party. Opening a draft is no move, so it is not counted.
    presses: int = 0
    deaths: int = 0


class Adventure(Tabletop):
    """The bot's own moves follow each one, as they do in the pipeline."""

    def __init__(self, game: Game[Any], players: int, seed: int = 0, pace: str = "live") -> None:
        super().__init__(game)
        self.dice.seed(seed)
        self.rng, self.events = random.Random(seed), list[Event]()
        for move in next(iter(set_ups(game).values())):
            self.play(GM, move)
        self.play(GM, ChangeSetting(setting="pace", value=pace))
        self.play(GM, HandToBot())
        heroes = list(game.sheets.heroes)
        self.rng.shuffle(heroes)
        for number in range(players):
            self.create(GM + number, f"Hero {number + 1}", heroes[number % len(heroes)])

    def play(self, user: int, move: Move, *faces: int, channel: int = CHANNEL) -> Outcome:
        first = super().play(user, move, *faces, channel=channel)
        self.events += first.events
        for _ in range(MOST_MOVES):
            if (own := bot_gm.next_move(self.table, channel)) is None:
                return first
            self.events += super().play(NOBODY, own[1], channel=own[0]).events
        raise AssertionError("The bot never stopped")

    @property
    def scene(self) -> Running | None:
        return running_in(self.table, CHANNEL)

    def simple_move(self) -> tuple[int, Move]:
        """They take the draft as it comes, never bid, rest when they may, and choose at random."""
        table = self.table
        for fight in table.fights:
            prompt = fight.prompt
            assert prompt
            user = prompts.awaited_users(table, prompt)[0]
            if prompt.choices:
                return user, Answer(prompt=prompt.id, choice=prompt.choices[0])
            if prompt.kind == "bid":
                return user, Bid(dice=0, prompt=prompt.id)
            return user, SubmitDraft(prompt=prompt.id)
        if trial := trial_in(table, CHANNEL):
            way = self.rng.randrange(len(trial.ways))
            return trial.users(table)[0], RollForScene(trial=trial.id, way=way)
        vote, scene = vote_in(table, CHANNEL), self.scene
        assert vote
        assert scene
        option = 0 if scene.stage == "breather" else self.rng.randrange(len(vote.options))
        return vote.users(table)[0], Choose(vote=vote.id, option=option)


def play_through(game: Game[Any], players: int, seed: int, pace: str = "live") -> Run:
    top, run = Adventure(game, players, seed, pace), Run()
    top.play(GM, bot_gm.Begin())
    while (scene := top.scene) and scene.stage != "over" and run.presses < MOST_MOVES:
        top.play(*top.simple_move())
        run.presses += 1
    assert scene
    ends = [each for each in top.events if isinstance(each, flow.TheEnd)]
    assert not any(isinstance(each, flow.Stuck) for each in top.events)
    run.won, run.visited = ends[-1].won if ends else None, scene.trail.visited
    run.deaths = sum(map(game.care.is_dead, roster.party(top.table)))
    return run
