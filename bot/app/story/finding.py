"""The post behind a message or a button."""

from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.app.scene import Origin, Scene, load_scene
from bot.app.story import kept_pictures
from bot.store.queries import campaigns, documents, log
from bot.store.queries.log import Entry
from bot.store.queries.story import messages, pictures
from bot.store.queries.story.messages import THE_WRITER, Message
from bot.store.queries.story.pictures import Picture
from rules.core import roster
from rules.core.play import Move
from rules.core.story import editing
from rules.core.story.editing import DeletePost
from rules.core.story.posts import Said, post_in
from rules.core.story.saying import Say
from rules.core.story.typed import RollPost, StoryChannel, TakeIn
from rules.core.visibility import may_read_whisper
from rules.refusal import Refusal

_NO_POST = (
    "That message is no post of this campaign's story. Add to story takes in an ordinary one."
)


@dataclass(frozen=True)
class Post:
    entry: Entry
    said: Said
    messages: list[Message]
    picture: bytes = b""

    @property
    def campaign_id(self) -> int:
        return self.entry.campaign_id

    @property
    def stands(self) -> bool:
        return not (self.entry.undone or self.said.is_deleted)

    @property
    def own_message(self) -> Message | None:
        """Its writer's ordinary message, which only they can change."""
        return next((each for each in self.messages if each.sender == THE_WRITER), None)


async def by_entry(db: AsyncConnection, campaign: int, entry_id: int) -> Post | None:
    entry = await log.by_id(db, campaign, entry_id)
    said = post_in(entry.events, entry.private_events) if entry else None
    return Post(entry, said, await messages.of_post(db, entry_id)) if entry and said else None


async def with_picture(db: AsyncConnection, post: Post) -> Post:
    return replace(post, picture=await pictures.data(db, post.campaign_id, post.said.picture))


async def _by_message(db: AsyncConnection, scene: Scene, message: int) -> Post | None:
    found = await messages.by_id(db, message)
    return await by_entry(db, scene.campaign_id, found.entry_id) if found else None


async def shown_in(message: int, db: AsyncConnection, origin: Origin) -> Post:
    post = await _by_message(db, await load_scene(db, origin), message)
    if not (post and post.stands):
        raise Refusal(_NO_POST)
    return post


async def deletion(message: int, db: AsyncConnection, origin: Origin) -> Move:
    return DeletePost(entry=(await shown_in(message, db, origin)).entry.id)


async def to_edit(message: int, db: AsyncConnection, origin: Origin) -> Post:
    post = await shown_in(message, db, origin)
    editing.require_writer(post.said, origin.user)
    return post


async def whisper(entry: int, db: AsyncConnection, origin: Origin) -> Post:
    scene = await load_scene(db, origin)
    post = await by_entry(db, scene.campaign_id, entry)
    if not (post and post.stands and post.said.to):
        raise Refusal(editing.GONE)
    if not may_read_whisper(scene.table, scene.user, post.said.between):
        raise Refusal("That whisper is not for you. Only those it names and the GM can read it.")
    return await with_picture(db, post)


async def whispering_back(entry: int, say: Say, db: AsyncConnection, origin: Origin) -> Move:
    """To all who were in on it."""
    post = await whisper(entry, db, origin)
    present = roster.members((await load_scene(db, origin)).table)
    others = [f"<@{user}>" for user in post.said.between if user in present]
    return say.model_copy(update={"to": " ".join(others) or "GM"})


async def taking_in(
    move: TakeIn, picture: Picture | None, db: AsyncConnection, origin: Origin
) -> Move:
    """A message has its rolls once, however often it leaves the story and joins it again."""
    scene = await load_scene(db, origin)
    post = await _by_message(db, scene, move.message)
    if post and post.stands:
        return RollPost(entry=post.entry.id, text=post.said.text)
    if post and not post.entry.undone:
        if not (scene.is_gm or origin.user == move.writer):
            raise Refusal("That was taken out of the story. Its writer or the GM can add it again.")
        spent = bool(post.said.rolls) or await log.is_followed_up(db, post.entry)
        move = move.model_copy(update={"spent": spent})
    return await kept_pictures.save_for(picture, move, db, origin) if picture else move


async def listens(db: AsyncConnection, origin: Origin) -> bool:
    """To this user here. It is asked of every message, so most must be settled by an index."""
    campaign = await campaigns.played_in(db, origin.channel, origin.parent)
    address = (StoryChannel.kind, str(origin.channel))
    if not (campaign and await documents.exists(db, campaign.id, *address)):
        return False
    return origin.user in roster.members((await load_scene(db, origin)).table)
