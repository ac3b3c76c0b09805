"""A writer's scenes, where the bot or somebody else's press read them out in the log."""

from dataclasses import dataclass, field
from typing import Any

from bot.app.undo import Undone
from bot.store.queries.personal import RawEntry
from rules.core.marks import Mark, mapped
from rules.core.mending.redaction import UNSAID
from rules.core.model import StoredEvent
from rules.core.play import FORGOTTEN
from rules.core.scenes import awards, flow, staging, trials, votes
from rules.core.story.posts import Said

_Events = list[dict[str, Any]]
# Those whose `UserText` is a scene's own.
FROM_A_SCRIPT = {
    each.stored_name
    for each in (
        *(flow.SceneBegan, flow.ForTheGm, flow.TrialEnded, staging.HandedOut, staging.Arrived),
        *(trials.TrialStands, votes.VoteStands, votes.Decided, flow.Stuck),
        *(awards.AwardsOffered, awards.AwardGiven),
    )
}


@dataclass
class ReadOut:
    """Give it every entry, oldest first. Only a scene's opening says who wrote it, which still
    holds if the scene has been changed or deleted since."""

    user: int
    # By channel, whether the scene there is theirs, and whether one that was undone since was.
    standing: dict[int, bool] = field(default_factory=dict)
    undone: dict[int, bool] = field(default_factory=dict)
    # For a channel to which a scene has moved.
    latest: bool = False
    # Of their choices and ways, which the rolls made for them repeat as notes.
    labels: set[str] = field(default_factory=set)

    def _unsaid(self, mark: Mark, text: Any) -> Any:
        return UNSAID if mark is Mark.USER_TEXT and text else text

    def _unlabelled(self, mark: Mark, text: Any) -> Any:
        return self._unsaid(mark, text) if text in self.labels else text

    def _off(self, event: dict[str, Any]) -> dict[str, Any]:
        name = event.get("event")
        if name == trials.TrialStands.stored_name:
            self.labels.update(way["label"] for way in event["ways"])
            ways = [way | {"label": way["label"] and UNSAID} for way in event["ways"]]
            event = event | {"ways": ways}
        elif name == votes.VoteStands.stored_name:
            self.labels.update(label for label, _ in event["options"])
        if name in FROM_A_SCRIPT:
            event = mapped(event, StoredEvent, self._unsaid)
        is_a_post = name == Said.stored_name
        return event if is_a_post else dict(mapped(event, StoredEvent, self._unlabelled))

    def _events(self, events: _Events, channel: int, is_undone: bool) -> _Events:
        cleaned = []
        for event in events:
            if event.get("event") == flow.SceneBegan.stored_name:
                # A run that was cut short has already rubbed their id out.
                is_theirs = event.get("author") in (self.user, FORGOTTEN)
                self.undone[channel] = is_theirs and is_undone
                if not is_undone:
                    self.standing[channel] = self.latest = is_theirs
            in_theirs = self.standing.get(channel, self.latest)
            if event.get("event") == Undone.stored_name:
                cleaned.append(event | {"said": self._events(event["said"], channel, True)})
            elif in_theirs or (is_undone and self.undone.get(channel)):
                cleaned.append(self._off(event))
            else:
                cleaned.append(event)
        return cleaned

    def off(self, entry: RawEntry) -> RawEntry:
        public = self._events(entry.events, entry.channel_id, entry.undone)
        private = self._events(entry.private_events, entry.channel_id, entry.undone)
        return entry._replace(events=public, private_events=private)
