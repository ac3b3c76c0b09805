"""The tables. Any change here needs a migration."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Index, Table
from sqlmodel import Field, SQLModel

from migrations import WHOLE

METADATA = SQLModel.metadata


def _campaign_key(**options: Any) -> Any:
    return Field(sa_type=WHOLE, foreign_key="campaign.id", ondelete="CASCADE", **options)


def _entry_key(**options: Any) -> Any:
    return Field(sa_type=WHOLE, foreign_key="entry.id", ondelete="CASCADE", **options)


def _number(**options: Any) -> Any:
    return Field(sa_type=WHOLE, **options)


def _discord_id(**options: Any) -> Any:
    return Field(sa_type=BigInteger, sa_column_kwargs={"autoincrement": False}, **options)


class CampaignRow(SQLModel, table=True):
    __tablename__ = "campaign"
    # Buttons name their campaign, so an id must never come round again.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = _number(primary_key=True)
    guild_id: int = _discord_id(index=True)
    channel_id: int = _discord_id(index=True)
    name: str
    game: str
    gm_id: int = _discord_id(index=True)
    # Counters that undo never turns back.
    last_id: int = _number()
    last_step: int = _number()
    # The application whose bot was last seen in the server. Only its removal counts.
    application_id: int | None = _discord_id()
    # When Discord said that the bot was no longer there, in Unix seconds.
    removed_at: int | None = Field(sa_type=BigInteger)


class SeatRow(SQLModel, table=True):
    """A channel in which a campaign is played. An ended campaign has none."""

    __tablename__ = "seat"

    channel_id: int = _discord_id(primary_key=True)
    campaign_id: int = _campaign_key(index=True)


class DocumentRow(SQLModel, table=True):
    __tablename__ = "document"
    __table_args__ = (
        Index("ix_document_dormant", "campaign_id", "dormant_name", "dormant_for", "kind", "key"),
    )

    campaign_id: int = _campaign_key(primary_key=True)
    kind: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    # The log entry that wrote this body.
    revision: int = _number()
    body: str
    # Worked out from the body, by `rules.core.characters.dormant`.
    dormant_for: int = Field(sa_type=BigInteger, sa_column_kwargs={"server_default": "0"})
    dormant_name: str = Field(sa_column_kwargs={"server_default": ""})


class EntryRow(SQLModel, table=True):
    """The log: one row for every move, undo and change to a campaign."""

    __tablename__ = "entry"
    __table_args__ = (
        Index("ix_entry_campaign", "campaign_id", "id"),
        {"sqlite_autoincrement": True},
    )

    id: int = _number(primary_key=True)
    campaign_id: int = _campaign_key()
    interaction_id: int | None = _discord_id(unique=True)
    channel_id: int = _discord_id()
    user_id: int = _discord_id()
    # Unix seconds.
    at: int = Field(sa_type=BigInteger)
    move: str
    input: dict[str, Any] = Field(sa_type=JSON)
    # Each die's sides and face, and its roller if that is not the entry's user.
    dice: list[list[int]] = Field(sa_type=JSON)
    events: list[dict[str, Any]] = Field(sa_type=JSON)
    private_events: list[dict[str, Any]] = Field(sa_type=JSON)
    # Who may see the input, dice and private events: "everyone", "gm" (and the user) or "user".
    audience: str
    # Whether it has any public events.
    public: bool
    follows: int | None = _number(index=True)
    undone: bool
    undelivered: bool = Field(index=True)


class UndoStepRow(SQLModel, table=True):
    __tablename__ = "undo_step"

    campaign_id: int = _campaign_key(primary_key=True)
    step: int = _number(primary_key=True)
    entry_id: int = _number()
    channel_id: int = _discord_id()
    user_id: int = _discord_id()
    can_take_back: bool
    earlier: list[list[Any]] = Field(sa_type=JSON)


class PostRow(SQLModel, table=True):
    """What a search reads. It is worked out from each log entry whose post still stands."""

    __tablename__ = "post"
    __table_args__ = (Index("ix_post_campaign", "campaign_id", "entry_id"),)

    entry_id: int = _entry_key(primary_key=True, sa_column_kwargs={"autoincrement": False})
    campaign_id: int = _number()
    channel_id: int = _discord_id()
    writer_id: int = _discord_id()
    # For a whisper, the ids of those in on it, each between spaces.
    readers: str
    # The key of its picture, and the link of its portrait.
    picture: str
    portrait: str
    # These two are without case or accents.
    speaker: str
    words: str


class NoteWordsRow(SQLModel, table=True):
    """What a search reads of a note, which is a document."""

    __tablename__ = "note_words"

    campaign_id: int = _campaign_key(primary_key=True)
    key: str = Field(primary_key=True)
    words: str


class MessageRow(SQLModel, table=True):
    """A message in Discord that shows a post, or a part of a long one."""

    __tablename__ = "message"

    message_id: int = _discord_id(primary_key=True)
    campaign_id: int = _number()
    entry_id: int = _entry_key(index=True)
    # A webhook's id, or as in `queries.story.messages`.
    sender: int = _discord_id()


class PlaceRow(SQLModel, table=True):
    """A channel or thread in which a campaign has been played, as it was when last seen."""

    __tablename__ = "place"

    campaign_id: int = _campaign_key(primary_key=True)
    channel_id: int = _discord_id(primary_key=True)
    parent_id: int | None = _discord_id()
    name: str
    private: bool
    # The log entry of its newest post.
    last_post: int = _number()


class PictureRow(SQLModel, table=True):
    __tablename__ = "picture"

    campaign_id: int = _campaign_key(primary_key=True)
    key: str = Field(primary_key=True)
    user_id: int = _discord_id(index=True)
    # Unix seconds.
    at: int = Field(sa_type=BigInteger)
    size: int = _number()
    data: bytes


class SeenRow(SQLModel, table=True):
    """The last log entry of a channel that a user has been shown."""

    __tablename__ = "seen"

    user_id: int = _discord_id(primary_key=True)
    campaign_id: int = _campaign_key(primary_key=True, index=True)
    channel_id: int = _discord_id(primary_key=True)
    entry_id: int = _number()


class MemberRow(SQLModel, table=True):
    """A campaign in which a user has had a part. Its documents say whether they still do."""

    __tablename__ = "member"

    user_id: int = _discord_id(primary_key=True)
    campaign_id: int = _campaign_key(primary_key=True, index=True)


class SetAsideRow(SQLModel, table=True):
    """A damaged record as it was found, kept when a repair took it out."""

    __tablename__ = "set_aside"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = _number(primary_key=True)
    campaign_id: int = _campaign_key(index=True)
    # Unix seconds.
    at: int = Field(sa_type=BigInteger)
    # Whose character or move it was, as far as that is known.
    user_id: int | None = _discord_id()
    kind: str
    key: str
    body: str


class CardRow(SQLModel, table=True):
    """The message that shows a channel's live prompt."""

    __tablename__ = "card"

    campaign_id: int = _campaign_key(primary_key=True)
    channel_id: int = _discord_id(primary_key=True)
    message_id: int = _discord_id()
    # The log entries whose results it shows above the prompt.
    entries: list[int] = Field(sa_type=JSON)


class CommandSyncRow(SQLModel, table=True):
    __tablename__ = "command_sync"

    application_id: int = _discord_id(primary_key=True)
    digest: str


class MacroRow(SQLModel, table=True):
    """A user's own macro. A campaign's are documents."""

    __tablename__ = "macro"

    user_id: int = _discord_id(primary_key=True)
    # The name without its case, accents and spaces.
    key: str = Field(primary_key=True)
    name: str
    text: str


class TimerRow(SQLModel, table=True):
    """A user's deadline on a prompt or call, or the end of an absence, loan or pause."""

    __tablename__ = "timer"

    campaign_id: int = _campaign_key(primary_key=True)
    kind: str = Field(primary_key=True)
    subject: int = _discord_id(primary_key=True)
    user_id: int = _discord_id(primary_key=True)
    channel_id: int = _discord_id()
    # Unix seconds.
    ends_at: int = Field(sa_type=BigInteger)
    nudged: bool
    # The nudge, then the end. Empty while others awaited with them still have time.
    due_at: int | None = Field(sa_type=BigInteger, index=True)


class PersonRow(SQLModel, table=True):
    __tablename__ = "person"

    user_id: int = _discord_id(primary_key=True)
    timezone: str
    # Hours of their own day. The same hour twice means none.
    quiet_from: int
    quiet_to: int
    direct_messages: bool


def core(row: type[SQLModel]) -> Table:
    """Queries use SQLAlchemy Core: building ORM objects would cost more than a move does."""
    return METADATA.tables[str(row.__tablename__)]
