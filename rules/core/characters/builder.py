"""The guided character builder. Each game describes its pages."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from pydantic import Field

from rules.core import roster
from rules.core.character import SheetT
from rules.core.characters.moves import welcome
from rules.core.choices import blank_called
from rules.core.hooks.sheet_rules import Page, SheetDraft, WorkT
from rules.core.marks import CharacterName, GameText, MixedText
from rules.core.play import Move, Play
from rules.core.table import Table
from rules.refusal import Refusal

# The key of a blank that renames the character. The builder fills it in itself.
NAME = "name"


def one_by_one(
    fill: Callable[[Play[SheetT], WorkT, str, str], None],
) -> Callable[[Play[SheetT], WorkT, Mapping[str, str]], None]:
    """For a game in which no answer depends on another in the same form."""

    def fill_each(play: Play[SheetT], work: WorkT, answers: Mapping[str, str]) -> None:
        for key, value in answers.items():
            fill(play, work, key, value)

    return fill_each


@dataclass
class Building:
    """A stored draft, with its work read as the game's own model."""

    table: Table[Any]
    draft: SheetDraft
    work: Any

    @property
    def pages(self) -> dict[int, Page]:
        """Those that apply now, by their numbers."""
        every = enumerate(self.table.game.sheets.builder.pages(self.table, self.work))
        return {number: page for number, page in every if not page.skipped}

    def page(self, number: int | None = None) -> tuple[int, Page]:
        """By default the open one. A house rule or an answer may have taken it away since."""
        pages, wanted = self.pages, self.draft.page if number is None else number
        found = max((each for each in pages if each <= wanted), default=min(pages))
        blanks = [
            replace(each, value=self.draft.name) if each.key == NAME else each
            for each in pages[found].blanks
        ]
        return found, replace(pages[found], blanks=blanks)

    def require_done(self, before: float = float("inf")) -> None:
        for number, page in self.pages.items():
            if page.missing and number < before:
                raise Refusal(page.missing)

    def keep(self) -> None:
        self.draft.work = self.work.model_dump(mode="json")
        self.draft.page, _ = self.page()


def building(table: Table[Any], user: int) -> Building:
    rules = table.game.sheets.builder
    if (draft := table.get(rules.draft, user)) is None:
        raise Refusal("You are not building a character now. Start one with /character create.")
    return Building(table, draft, rules.work.model_validate(draft.work))


class StartDraft(Move, stored="core.StartDraft"):
    """Opens the builder, or takes up a draft that was left, under the new name."""

    edits_draft: ClassVar[bool] = True
    joins: ClassVar[bool] = True

    name: CharacterName

    def apply(self, play: Play[Any]) -> None:
        table, rules = play.table, play.table.game.sheets.builder
        name = roster.free_name(table, self.name)
        if draft := table.get(rules.draft, play.actor.user):
            draft.name = name
        else:
            draft = table.put(rules.draft(user=play.actor.user, name=name))
            Building(table, draft, rules.begin(play)).keep()


class FillIn(Move, stored="core.FillIn"):
    """Answer blanks of a page, or press one of its buttons."""

    edits_draft: ClassVar[bool] = True

    answers: dict[GameText, MixedText] = Field(default_factory=dict)
    pressed: GameText = ""
    # By default, the one that is open.
    page: int | None = None

    def apply(self, play: Play[Any]) -> None:
        now = building(play.table, play.actor.user)
        _, page = now.page(self.page)
        answers = {k: blank_called(k, page.blanks).check(v) for k, v in self.answers.items()}
        if self.pressed:
            if self.pressed not in [button.value for button in page.buttons]:
                raise Refusal("That has been done already, or belongs to another page.")
            answers[self.pressed] = ""
        if NAME in answers:
            now.draft.name = roster.free_name(play.table, answers.pop(NAME))
        play.table.game.sheets.builder.fill(play, now.work, answers)
        now.keep()


class TurnDraftPage(Move, stored="core.TurnDraftPage"):
    edits_draft: ClassVar[bool] = True

    page: int

    def apply(self, play: Play[Any]) -> None:
        now = building(play.table, play.actor.user)
        now.require_done(before=self.page)
        now.draft.page = self.page
        now.keep()


class FinishSheet(Move, stored="core.FinishSheet"):
    joins: ClassVar[bool] = True

    def apply(self, play: Play[Any]) -> None:
        now = building(play.table, play.actor.user)
        now.require_done()
        play.table.drop(now.draft)
        welcome(play, now.draft.name, play.table.game.sheets.builder.finish(play, now.work))
