"""Tells events as a story, without their dice: a paragraph for each action."""

import re
from collections.abc import Collection, Iterator, Sequence
from string import digits

import bot.ui.words  # noqa: F401 (registers words)
from bot.ui.kit.text import bold, escape, lines, names_in_bold
from bot.ui.kit.wording import (
    Fate,
    Trivia,
    actor,
    ends_a_round,
    fates,
    in_paragraph,
    in_short,
    is_a_plan,
    is_bookkeeping,
    joins,
    mark_and_text,
    sentences,
    trivia,
)
from rules.core.combat.pace import Resolved
from rules.core.model import Event
from rules.core.story.posts import Said
from rules.text import counted, listed

AFTERMATH = "📋 **What happened to you**"
# A name in bold that opens a sentence.
_SUBJECT = re.compile(r"\*\*(?:\\.|[^*\\])+\*\* ")

Paragraph = list[Event]


def _rounds(events: Sequence[Event]) -> list[list[Paragraph]]:
    """Each but the first opens with whatever ended the last."""
    rounds: list[list[Paragraph]] = [[]]
    for event in events:
        if ends_a_round(event):
            rounds.append([[event]])
        elif rounds[-1] and joins(event, rounds[-1][-1]):
            rounds[-1][-1].append(event)
        elif not is_a_plan(event):
            rounds[-1].append([event])
    return rounds


def _run_on(first: str, second: str) -> str:
    """As one sentence, if the same person does both."""
    subject = _SUBJECT.match(second)
    if not (subject and first.startswith(subject[0]) and first.endswith(".")) or ". " in first:
        return ""
    return f"{first[:-1]}, then {second[subject.end() :]}"


def _told(paragraph: Paragraph) -> str:
    """It takes the mark of the deed, rather than of a step that led up to it."""
    mark, texts = "", list[str]()
    for at, event in enumerate(paragraph):
        own, text = mark_and_text(in_paragraph(event, paragraph[:at], paragraph[at + 1 :]))
        if text and (actor(event) or not mark):
            mark = own or mark
        if texts and (both := _run_on(texts[-1], text)):
            texts[-1] = both
        elif text:
            texts.append(text)
    return mark + " ".join(texts)


def _by_number(name: str) -> tuple[str, int, str]:
    return name.rstrip(digits), len(name), name


def _is_worth_gathering(alike: Collection[Trivia]) -> bool:
    """Two who miss different people are clearer told apart."""
    return len({each.name for each in alike}) > min(len({each.missed for each in alike}), 2)


def _gathered(alike: Sequence[Trivia]) -> str:
    names = names_in_bold(sorted({each.name for each in alike}, key=_by_number))
    if together := alike[0].together:
        return together.replace("{}", names, 1)
    targets = escape(listed(dict.fromkeys(each.missed for each in alike), most=6))
    return f"💨 {names} attack {targets}, and {'both' if len(alike) == 2 else 'all'} miss."


def _round(paragraphs: Sequence[Paragraph]) -> list[str]:
    """Trivia is told where the last of its kind came. Only copies of an NPC miss together."""
    kinds: dict[tuple[str, str], dict[int, Trivia]] = {}
    for at, (first, *rest) in enumerate(paragraphs):
        if found := trivia(first, rest):
            copies_of = found.name.rstrip(digits) if found.missed else ""
            kinds.setdefault((found.together, copies_of), {})[at] = found
    gathered: dict[int, str] = {}
    for alike in kinds.values():
        if _is_worth_gathering(alike.values()):
            gathered |= dict.fromkeys(alike, "") | {max(alike): _gathered([*alike.values()])}
    rows = (gathered[at] if at in gathered else _told(each) for at, each in enumerate(paragraphs))
    return [row for row in rows if row]


def _fate_words(own: Sequence[Fate]) -> str:
    damage, hits = sum(each.damage for each in own), sum(each.hits for each in own)
    states = [each.state for each in own if each.is_out][:1]
    # Wounds come before what they lead to.
    topics = dict.fromkeys((each.topic for each in own if each.damage and each.topic), "")
    states = states or [*(topics | {e.topic: e.state for e in own if e.topic}).values()]
    took = [
        f"took **{damage} damage**" * (damage > 0),
        f"took **{counted(hits, 'hit')}**" * (hits > 0),
    ]
    return listed(filter(None, [*took, *states, *(each.gain for each in own)]))


def _aftermath(events: Sequence[Event]) -> Iterator[str]:
    everyone: dict[str, list[Fate]] = {}
    for fate in (each for event in events for each in fates(event)):
        everyone.setdefault(fate.name, []).append(fate)
    for name, own in everyone.items():
        if any(each.is_player for each in own) and (news := _fate_words(own)):
            yield f"{bold(name)} {news}."


def _is_a_round(events: Sequence[Event]) -> bool:
    return any(isinstance(event, Resolved) for event in events)


def report(events: Sequence[Event]) -> list[str]:
    """A paragraph for each action. A whole round also tells the players how they came out."""
    rounds = _rounds(events)
    told = [_round(each) for each in rounds]
    for rows in told:
        if rows and rows[-1].startswith("#"):
            rows.append("Nobody makes a move.")
    if _is_a_round(events) and (news := list(_aftermath(events))):
        # Before the bell for the next round.
        harmed = (
            at
            for at, each in enumerate(rounds)
            if any(fates(e) and not ends_a_round(e) for p in each for e in p)
        )
        told[max(harmed, default=0)].append(lines([AFTERMATH, *news]))
    return [row for rows in told for row in rows]


def in_a_line(events: Sequence[Event]) -> str:
    return sentences(map(in_short, events))


def _is_story(event: Event) -> bool:
    return not (isinstance(event, Said) or is_bookkeeping(event))


def story(events: Sequence[Event]) -> list[str]:
    """The lines that a catch-up tells, besides any post."""
    events = list(filter(_is_story, events))
    return round_report(events).split("\n") if _is_a_round(events) else report(events)


def round_report(events: Sequence[Event]) -> str:
    """The Markdown that the channel gets for a round played in one go."""
    spaced = (row + "\n" * (1 if row.startswith("#") else 2) for row in report(events))
    return "".join(spaced).rstrip("\n")
