"""Users' commands and presses in one channel."""

from dataclasses import dataclass
from typing import Any

from tests.loopback.gateway import APPLICATION, BOT, Json
from tests.loopback.messages import Interaction, Said
from tests.loopback.server import Loopback

GUILD, CHANNEL = 1 << 50, 902
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_COMMAND, _PRESS, _AUTOCOMPLETE = 2, 3, 4
_EVERY_PERMISSION = (1 << 47) - 1


def _command(command: str, options: dict[str, Any], focused: str = "") -> Json:
    name, *subcommand = command.split()
    given: list[Json] = [
        {"name": key, "type": _OPTION_TYPES[type(value)], "value": value, "focused": key == focused}
        for key, value in options.items()
    ]
    if subcommand:
        given = [{"name": subcommand[0], "type": 1, "options": given}]
    return {"id": "1", "name": name, "type": 1, "options": given}


@dataclass
class Channel:
    discord: Loopback
    id: int = CHANNEL
    guild: int = GUILD
    bot_permissions: int = _EVERY_PERMISSION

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

    async def _send(self, user: int, kind: int, data: Json, **extra: Json) -> Interaction:
        id_ = str(next(self.discord.ids))
        payload = {
            "id": id_,
            "token": id_,
            "application_id": str(APPLICATION),
            "type": kind,
            "version": 1,
            "guild_id": str(self.guild),
            "channel": {"id": str(self.id), "type": 0, "name": "school", "position": 0},
            "member": {
                "user": BOT | {"id": str(user)},
                "roles": [],
                "flags": 0,
                "permissions": "0",
            },
            "app_permissions": str(self.bot_permissions),
            "attachment_size_limit": 10 << 20,
            "data": data,
        }
        self.discord.guild_of[self.id] = self.guild
        self.discord.interactions[id_] = Interaction(id_, self.id, payload | extra)
        return await self.deliver(self.discord.interactions[id_])

    async def send(self, user: int, command: str, /, **options: Any) -> Interaction:
        return await self._send(user, _COMMAND, _command(command, options))

    async def press(self, user: int, custom_id: str) -> Interaction:
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._send(user, _PRESS, data, message=self.discord.message(self.id))

    async def type_in(self, user: int, command: str, option: str, typed: str) -> Interaction:
        return await self._send(user, _AUTOCOMPLETE, _command(command, {option: typed}, option))

    async def run(self, user: int, command: str, /, **options: Any) -> Said:
        return await (await self.send(user, command, **options)).answered()
