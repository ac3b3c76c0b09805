"""Users' commands and presses in one channel."""

from dataclasses import dataclass, field, replace
from typing import Any

from tests.loopback import commands
from tests.loopback.files import File
from tests.loopback.gateway import APPLICATION, Json
from tests.loopback.members import Member, member_payload
from tests.loopback.messages import Interaction, Said
from tests.loopback.server import Loopback

GUILD, CHANNEL = 1 << 50, 902
_COMMAND, _PRESS, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5
_BUTTON, _MENU, _BOX, _LABEL = 2, 3, 4, 18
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

    def new_channel(self) -> "Channel":
        return replace(self, id=next(self.discord.ids), parent=None)

    def new_thread(self) -> "Channel":
        return replace(self, id=next(self.discord.ids), parent=self.id)

    @property
    def payload(self) -> Json:
        if self.parent:
            return _THREAD | {"id": str(self.id), "parent_id": str(self.parent)}
        return {"id": str(self.id), "type": 0, "name": "school", "position": 0}

    @property
    def shown(self) -> list[Said]:
        return list(self.discord.shown[self.id])

    def showing(self, text: str) -> list[Said]:
        return [said for said in self.shown if text in said.text]

    async def until_showing(self, text: str) -> Said:
        await self.discord.until(lambda: self.showing(text))
        return self.showing(text)[-1]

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
