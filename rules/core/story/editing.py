"""Changing a post afterwards. Its rolls are events of their own, and are never touched."""

from typing import Any, ClassVar

from pydantic import Field

from rules.core.marks import UserText
from rules.core.play import Move, Play, Rewrite
from rules.core.story import addressees
from rules.core.story.posts import PostChanged, Said, post_in
from rules.refusal import Refusal
from rules.text import long_text

GONE = "That post has been deleted or undone."


def require_writer(said: Said, user: int) -> None:
    if user != said.writer:
        raise Refusal("Only its writer can edit a post. Who said this? shows who that is.")


class Changing(Move, stored=None):
    follows_once: ClassVar[bool] = False

    entry: int

    @property
    def recalls(self) -> int:
        return self.entry

    def changed(self, play: Play[Any], said: Said) -> Said:
        raise NotImplementedError

    def apply(self, play: Play[Any]) -> None:
        entry = play.recalled
        said = post_in(entry.events, entry.private_events) if entry else None
        if said is None or said.is_deleted:
            raise Refusal(GONE)
        play.rewrite = Rewrite(self.entry, now := self.changed(play, said))
        play.tell(PostChanged(entry=self.entry, deleted=now.is_deleted))


def reworded(play: Play[Any], said: Said, text: str) -> Said:
    if (text := long_text(text, "A post")) == said.text:
        raise Refusal("That is what it says already.")
    pings = addressees.mentioned(play.table, text)
    return said.model_copy(update={"text": text, "pings": pings, "edited": True, "in_full": ""})


class EditPost(Changing, stored="core.EditPost"):
    text: UserText = Field(exclude=True)

    def changed(self, play: Play[Any], said: Said) -> Said:
        require_writer(said, play.actor.user)
        if (now := reworded(play, said, self.text)).is_deleted:
            raise Refusal("That would leave it empty. Use Delete post instead.")
        return now


class DeletePost(Changing, stored="core.DeletePost"):
    def changed(self, play: Play[Any], said: Said) -> Said:
        writer = said.writer or (play.recalled and play.recalled.user)
        if not (play.by_gm or play.actor.user == writer):
            raise Refusal("Only its writer or the GM can delete a post.")
        return said.deleted()
