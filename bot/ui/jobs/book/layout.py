"""Puts the passages in scenes, and the scenes on one page."""

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from html import escape
from importlib.resources import files
from zlib import crc32

from bot.app.records import Place
from bot.app.scene import Scene
from bot.app.story import kept_pictures
from bot.ui.jobs.book.markup import rendered
from bot.ui.jobs.book.passages import Passage, Writer
from rules.core import roster
from rules.core.story import notes
from rules.core.story.posts import NARRATOR, Said
from rules.text import listed

_LULL = 2 * 86400
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


@dataclass
class Chapter:
    title: str
    passages: list[Passage]


def _span(first: int, last: int) -> str:
    """Such as 1 to 10 January 2026."""
    start, end = (
        (str(d.day), f"{d:%B}", str(d.year))
        for d in (datetime.fromtimestamp(at, UTC) for at in (first, last))
    )
    differing = next((count for count in range(3) if start[count:] == end[count:]), 3)
    return " to ".join(filter(None, [" ".join(start[:differing]), " ".join(end)]))


def chapters(passages: Sequence[Passage], places: Mapping[int, Place], home: int) -> list[Chapter]:
    """Each keeps to one channel, so that threads played side by side are read one at a time."""
    found: list[Chapter] = []
    going: dict[int, Chapter] = {}
    ends = {each.channel: each for each in passages}

    def was_left(chapter: Chapter, now: int) -> bool:
        """For another scene, which has since ended or has gone on for a while."""
        other, since = found[-1].passages, chapter.passages[-1].at
        is_over = other[-1] is ends[other[-1].channel]
        return chapter is not found[-1] and since < other[0].at and (is_over or now - since > _LULL)

    for passage in passages:
        chapter = going.get(passage.channel)
        if (
            chapter
            and passage.title
            and not any(e.said or e.title or e.folded for e in chapter.passages)
        ):
            # Nothing has happened yet but arrivals.
            chapter.title = passage.title
        elif chapter is None or passage.title or was_left(chapter, passage.at):
            name = escape(places[passage.channel].name) if passage.channel in places else ""
            untitled = "The story begins" if passage.channel == home else name or "Elsewhere"
            if chapter:
                untitled = f"{chapter.title.removesuffix(', continued')}, continued"
            found.append(chapter := Chapter(passage.title or untitled, []))
            going[passage.channel] = chapter
        chapter.passages.append(passage)
    return found


def _data(picture: bytes) -> str:
    return f"data:image/webp;base64,{b64encode(picture).decode()}"


class Page:
    def __init__(
        self, writer: Writer, places: Mapping[int, Place], pictures: Mapping[str, bytes]
    ) -> None:
        self._writer, self._places, self._pictures = writer, places, pictures
        # Each portrait is in the file once, as a class.
        self._faces: dict[str, str] = {}

    def _face(self, name: str, portrait: str) -> str:
        if (key := kept_pictures.portrait_key(portrait)) in self._pictures:
            shown = self._faces.setdefault(key, f"face{len(self._faces)}")
            return f'<span class="face {shown}" role="img" aria-label="{escape(name)}"></span>'
        hue, initial = crc32(name.encode()) % 360, escape(name[:1].upper())
        return f'<span class="face" style="--hue:{hue}" aria-hidden="true">{initial}</span>'

    def _figure(self, said: Said) -> str:
        if said.picture not in self._pictures:
            return '<p class="stage">A picture is left out here.</p>' * bool(said.picture)
        alt_text = escape(f"A picture from {said.title or said.name}")
        image = f'<img alt="{alt_text}" src="{_data(self._pictures[said.picture])}">'
        if said.picture.startswith(kept_pictures.SPOILER):
            return f"<details><summary>A picture that is a spoiler</summary>{image}</details>"
        return image

    def _post(self, passage: Passage, follows: Said | None) -> str:
        if (said := passage.said) is None:
            return passage.prose
        body = passage.prose + self._figure(said)
        if said.title:
            return f'<aside class="handout"><h3>{escape(said.title)}</h3>{body}</aside>'
        if said.name == NARRATOR and not said.to:
            return f'<div class="narration">{body}</div>' * bool(body)
        to = f" <small>whispers to {self._writer.listeners(said)}</small>" * bool(said.to)
        head = (
            f"<header>{self._face(said.name, said.portrait)}<b>{escape(said.name)}</b>{to}</header>"
        )
        goes_on = follows and (follows.name, follows.to) == (said.name, said.to)
        kind = "post whisper" if said.to else "post"
        return f'<article class="{kind}">{head * (not goes_on)}{body}</article>'

    def _passages(self, passages: Sequence[Passage]) -> Iterator[str]:
        """What comes between two pieces of prose is gathered up: who came, and then the dice."""
        between: list[Passage] = []
        last: Said | None = None
        for passage in passages:
            has_arrivals = any(each.arrivals for each in between)
            if told := self._post(passage, None if has_arrivals else last):
                yield _arrivals(between) + _folded(between) + told
                between, last = [], passage.said
            between.append(passage)
        yield _arrivals(between) + _folded(between)

    def _chapter(self, number: int, chapter: Chapter, home: int) -> str:
        first, last = chapter.passages[0], chapter.passages[-1]
        place = self._places.get(first.channel, Place(first.channel))
        where = escape(place.name) if first.channel != home else ""
        about = [
            where * (not chapter.title.startswith(where)),
            "private" * place.private,
            _span(first.at, last.at),
        ]
        return (
            f'<section id="scene{number}"><p class="number">Scene {number}</p>'
            f'<h2>{chapter.title}</h2><p class="about">{" · ".join(filter(None, about))}</p>'
            f"{chr(10).join(self._passages(chapter.passages))}</section>"
        )

    def html(self, scene: Scene, every: Sequence[Chapter], is_cut: bool) -> str:
        table, name, home = scene.table, escape(scene.campaign.name), scene.campaign.channel_id
        times = [passage.at for chapter in every for passage in chapter.passages]
        cast = "".join(
            f"<li>{self._face(each.name, each.portrait)}{escape(each.name)}</li>"
            for each in roster.party(table)
        )
        dates = _span(min(times), max(times)) if times else "Nothing has happened yet."
        summary = notes.story_so_far(table)
        contents = "".join(
            f'<li><a href="#scene{n}">{e.title}</a></li>' for n, e in enumerate(every, 1)
        )
        body = [
            f'<header class="cover"><h1>{name}</h1>',
            f'<p class="about">{dates}</p>',
            f'<ul class="cast">{cast}</ul></header>',
            f'<aside class="summary"><h3>The story so far</h3>{rendered(summary.text)}</aside>'
            if summary
            else "",
            f"<nav><h3>Scenes</h3><ol>{contents}</ol></nav>" * (len(every) > 1),
            '<p class="stage">The oldest scenes did not fit in this file.</p>' * is_cut,
            *(self._chapter(number, each, home) for number, each in enumerate(every, start=1)),
            f"<footer>Played with {table.game.title}, by {table.game.author}.</footer>",
        ]
        faces = (
            f".{c}{{background-image:url({_data(self._pictures[k])})}}"
            for k, c in self._faces.items()
        )
        style = (files(__package__) / "book.css").read_text(encoding="utf-8") + "\n".join(faces)
        return (
            '<!doctype html>\n<html><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
            f"<title>{name}</title><style>{style}</style></head>\n<body>{chr(10).join(body)}</body></html>\n"
        )


def _arrivals(passages: Sequence[Passage]) -> str:
    names = escape(listed(name for each in passages for name in each.arrivals))
    return f'<p class="stage">Enter {names}.</p>' * bool(names)


def _folded(passages: Sequence[Passage]) -> str:
    moves = [each for each in passages if each.folded]
    if sum(len(each.folded) for each in moves) < 2:
        return "".join(f'<p class="dice">{each.folded[0]}</p>' for each in moves)
    first = next((each for each in moves if each.is_fight), moves[0])
    gist = first.gist if first.is_fight or len(moves) == 1 else f"🎲 {len(moves)} rolls and moves"
    rows = "".join(f"<p>{'<br>'.join(each.folded)}</p>" for each in moves)
    return f'<details class="dice"><summary>{gist or "🎲 Dice"}</summary>{rows}</details>'
