"""A move is a pure function: state, actor, input and dice give changes and events, or a refusal."""

from typing import Any

from rules.core import approvals
from rules.core.campaign import joining
from rules.core.combat import pace
from rules.core.combat.moves import FightStarted
from rules.core.fight import Fight
from rules.core.maps import figures
from rules.core.maps.field import field_in
from rules.core.play import Actor, Move, Outcome, Play, Recalled, only_the_gm
from rules.core.prompts import new_waits
from rules.core.scenes import bot_gm, flow
from rules.core.story import cues
from rules.core.table import State, Table
from rules.dice import Dice, RecordedDice


def _has_moved(table: Table[Any]) -> bool:
    """A fight that has had its answer needn't be written out to see that it has changed."""
    answered = (isinstance(each, Fight) and not each.prompt for each in table.opened.values())
    return any(answered) or table.is_changed


def _play_on(play: Play[Any], last_id: int) -> None:
    """Any change, even to a sheet, may settle the question that a fight has stopped on."""
    table, channel = play.table, play.actor.channel
    figures.take_stock(table, channel, newer_than=last_id)
    for fight in table.fights:
        if fight.channel == channel:
            pace.play_on(play, fight)
    if flow.go_on(play):
        # It may have begun a fight.
        _play_on(play, table.last_id)
    if field := field_in(table, channel):
        figures.remember(field, field.in_sight())


def run(
    move: Move, state: State, actor: Actor, dice: Dice, recalled: Recalled | None = None
) -> Outcome:
    recorded = RecordedDice(dice, actor.user)
    table: Table[Any] = Table(state)
    play = Play(table, actor, recorded, recalled)
    if move.gm_only and not (table.manages(actor.user) if move.manages else play.by_gm):
        raise only_the_gm(table, move.gm_only)
    if move.joins:
        joining.require_admitted(table, actor.user)
    if isinstance(move, approvals.Approvable) and approvals.needed(play):
        approvals.announce(play, move)
    else:
        move.apply(play)
    if move.answers_cue:
        cues.answer(play, actor.user)
    elif any(isinstance(each, FightStarted) for each in play.events):
        cues.close(play)
    if plays_on := not (move.edits_draft or move.aside) and _has_moved(table):
        _play_on(play, state.last_id)
    if not move.aside:
        bot_gm.after_a_move(play)
    changes = table.changes()
    if plays_on:
        always = bool(play.events)
        play.events += new_waits(state, table.asked, table, changes, actor, always)
    return Outcome(
        last_id=table.last_id,
        changes=changes,
        events=tuple(play.events),
        private_events=tuple(play.private_events),
        dice=tuple(recorded.rolled),
        rollers=tuple(recorded.rollers),
        revealed=play.revealed,
        sealed=play.sealed or move.sealed or move.edits_draft,
        rewrite=play.rewrite,
        is_undoable=play.is_undoable,
        opened=table.opened,
    )
