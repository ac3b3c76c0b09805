"""Users' commands and presses in one channel."""

from dataclasses import dataclass, field, replace
from typing import Any

from tests.loopback import commands
from tests.loopback.files import File
from tests.loopback.gateway import APPLICATION, BOT, Json
from tests.loopback.members import EVERYDAY, Member, member_payload
from tests.loopback.messages import Interaction, Said
from tests.loopback.server import Loopback

GUILD, CHANNEL = 1 << 50, 902
_COMMAND, _PRESS, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5
_BUTTON, _MENU, _BOX, _LABEL = 2, 3, 4, 18
_PRIVATE_THREAD = 12
_EVERY_PERMISSION = (1 << 47) - 1
_THREAD = {
    "type": 11,
    "name": "aside",
    "owner_id": str(APPLICATION),
    "message_count": 0,
    "member_count": 1,
    "thread_metadata": {
        "archived": False,
        "locked": False,
        "auto_archive_duration": 1440,
        "archive_timestamp": "2026-01-01T00:00:00+00:00",
    },
}

Who = Member | int


@dataclass
class Channel:
    discord: Loopback = field(repr=False)
    id: int = CHANNEL
    guild: int = GUILD
    bot_permissions: int = _EVERY_PERMISSION
    # Only a thread has one.
    parent: int | None = None
    is_private: bool = False

    def new_channel(self) -> "Channel":
        return replace(self, id=next(self.discord.ids), parent=None, is_private=False)

    def new_thread(self, private: bool = False) -> "Channel":
        return replace(self, id=next(self.discord.ids), parent=self.id, is_private=private)

    @property
    def payload(self) -> Json:
        if self.parent:
            kind = {"type": _PRIVATE_THREAD} if self.is_private else {}
            return _THREAD | kind | {"id": str(self.id), "parent_id": str(self.parent)}
        return {"id": str(self.id), "type": 0, "name": "school", "position": 0}

    @property
    def shown(self) -> list[Said]:
        return list(self.discord.shown[self.id])

    def showing(self, text: str) -> list[Said]:
        return [said for said in self.shown if text in said.text]

    async def until_showing(self, text: str) -> Said:
        await self.discord.until(lambda: self.showing(text))
        return self.showing(text)[-1]

    def message_saying(self, text: str) -> Json:
        """The newest, whoever sent it."""
        typed = (e for e in self.discord.typed.values() if e["channel_id"] == str(self.id))
        every = [*typed, *(each.message for each in self.shown)]
        found = [each for each in every if text in each["content"]]
        assert found, f"No message here says {text!r}"
        return max(found, key=lambda each: int(each["id"]))

    async def announce_server(self) -> None:
        """With this channel alone. Interactions need no server in the cache, but messages do."""
        role = {"name": "role", "position": 0, "colors": {"primary_color": 0}}
        roles = [
            role | {"id": str(self.guild), "permissions": str(EVERYDAY)},
            role | {"id": str(APPLICATION), "permissions": str(self.bot_permissions)},
        ]
        me = {"user": BOT, "roles": [str(APPLICATION)], "flags": 0}
        server = {"id": str(self.guild), "name": "Server", "owner_id": "1", "member_count": 1}
        held = {"roles": roles, "members": [me], "channels": [self.payload]}
        self.discord.guild_of[self.id] = self.guild
        await self.discord.gateway.send(self.guild, "GUILD_CREATE", server | held)

    def holding(self, user: Who, text: str) -> Json:
        """An ordinary message that the bot is not told of."""
        member = member_payload(user)
        written = {"author": member.pop("user"), "member": member, "content": text}
        message = self.discord.message(self.id) | written
        self.discord.typed[message["id"]] = message
        return message

    async def _tell(self, event: str, message: Json) -> None:
        await self.discord.gateway.send_about_a_message(self.guild, event, message)

    async def write(self, user: Who, text: str) -> Json:
        await self._tell("MESSAGE_CREATE", message := self.holding(user, text))
        return message

    async def rewrite(self, message: Json, text: str) -> None:
        message["content"] = text
        await self._tell("MESSAGE_UPDATE", message)

    async def delete(self, message: Json) -> None:
        del self.discord.typed[message["id"]]
        await self._tell("MESSAGE_DELETE", {"id": message["id"], "channel_id": str(self.id)})

    async def deliver(self, interaction: Interaction) -> Interaction:
        await self.discord.gateway.send(self.guild, "INTERACTION_CREATE", interaction.payload)
        return interaction

    def _resolve(self, user: Who, value: "Member | Channel | File") -> tuple[int, str, Json]:
        """An option's type and value, and what each part of `resolved` says about it."""
        if isinstance(value, Member):
            return commands.USER, str(value.id), {"users": value.user, "members": value.membership}
        if isinstance(value, Channel):
            rights = {"permissions": member_payload(user)["permissions"]}
            return commands.CHANNEL, str(value.id), {"channels": value.payload | rights}
        attachment = self.discord.files.attach(value)
        return commands.ATTACHMENT, attachment["id"], {"attachments": attachment}

    def _command(self, user: Who, command: str, options: Json, focused: str = "") -> Json:
        name, *subcommand = command.split()
        data: Json = {"id": "1", "name": name, "type": 1}
        given: list[Json] = []
        for key, value in options.items():
            if not (kind := commands.PLAIN_TYPES.get(type(value))):
                kind, value, described = self._resolve(user, value)
                for part, description in described.items():
                    data.setdefault("resolved", {}).setdefault(part, {})[value] = description
            given.append({"name": key, "type": kind, "value": value, "focused": key == focused})
        if subcommand:
            given = [{"name": subcommand[0], "type": commands.SUBCOMMAND, "options": given}]
        data["options"] = given
        return data

    async def _send(self, user: Who, kind: int, data: Json, **extra: Json) -> Interaction:
        id_ = str(next(self.discord.ids))
        payload = {
            "id": id_,
            "token": id_,
            "application_id": str(APPLICATION),
            "type": kind,
            "version": 1,
            "guild_id": str(self.guild),
            "channel": self.payload,
            "member": member_payload(user),
            "app_permissions": str(self.bot_permissions),
            "attachment_size_limit": 10 << 20,
            "data": data,
        }
        self.discord.guild_of[self.id] = self.guild
        self.discord.interactions[id_] = Interaction(id_, self.id, payload | extra)
        return await self.deliver(self.discord.interactions[id_])

    async def send(self, user: Who, command: str, /, **options: Any) -> Interaction:
        """An option may also be a `Member`, a `Channel` or a `File`."""
        return await self._send(user, _COMMAND, self._command(user, command, options))

    async def use_menu(self, user: Who, name: str, message: Json) -> Interaction:
        """One of a message's context menus."""
        here = message | {"channel_id": str(self.id)}
        target = {"target_id": message["id"], "resolved": {"messages": {message["id"]: here}}}
        data = {"id": "1", "name": name, "type": commands.MESSAGE_MENU} | target
        return await self._send(user, _COMMAND, data)

    async def press(self, user: Who, custom_id: str, on: Json | None = None) -> Interaction:
        data = {"custom_id": custom_id, "component_type": _BUTTON}
        return await self._send(user, _PRESS, data, message=on or self.discord.message(self.id))

    async def pick(self, user: Who, custom_id: str, *values: str) -> Interaction:
        data = {"custom_id": custom_id, "component_type": _MENU, "values": values}
        return await self._send(user, _PRESS, data, message=self.discord.message(self.id))

    async def submit(self, user: Who, custom_id: str, boxes: dict[str, str]) -> Interaction:
        filled = [{"type": _BOX, "custom_id": key, "value": text} for key, text in boxes.items()]
        labelled = [{"type": _LABEL, "component": box} for box in filled]
        return await self._send(user, _FORM, {"custom_id": custom_id, "components": labelled})

    async def type_in(
        self, user: Who, command: str, option: str, typed: str, /, **filled: Any
    ) -> Interaction:
        data = self._command(user, command, filled | {option: typed}, option)
        return await self._send(user, _AUTOCOMPLETE, data)

    async def run(self, user: Who, command: str, /, **options: Any) -> Said:
        return await (await self.send(user, command, **options)).answered()
