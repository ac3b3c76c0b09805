"""Settings, from the environment or a `.env` file in the working folder."""

import re
from urllib.parse import unquote

from platformdirs import user_data_path
from pydantic import Field, SecretStr, TypeAdapter
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.policy import Policy
from bot.store.shards import Shards
from rules.games import GAMES
from rules.text import listed, quoted

NO_TOKEN = "DISCORD_TOKEN is not set. Put your bot's token in .env, or try `heropool demo`."
_MOST_SHARDS = 9999
_PASSWORD = r"://[^:/]*:([^@]+)@|[?&](?:ssl)?password=([^&]+)"


class BadSetting(Exception):
    """The message is one line for whoever hosts the bot."""


def _default_database_url() -> str:
    return f"sqlite+aiosqlite:///{user_data_path('heropool', False) / 'heropool.sqlite3'}"


def _shard_ids(text: str, count: int) -> tuple[int, ...]:
    ids: set[int] = set()
    for part in text.strip("[] ").split(","):
        span = re.fullmatch(r"\s*([0-9]{1,4})(?:\s*-\s*([0-9]{1,4}))?\s*", part)
        named = range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0)
        if not named or named[-1] >= count:
            raise BadSetting(f"SHARD_IDS must be numbers from 0 to {count - 1}, as in 0,1 or 0-3.")
        ids.update(named)
    return tuple(sorted(ids))


def _games(text: str) -> tuple[str, ...]:
    named = [name for name in map(str.strip, text.lower().split(",")) if name]
    if unknown := [name for name in named if name not in GAMES]:
        raise BadSetting(f"GAMES has {quoted(unknown[0])}. The games are {listed(GAMES)}.")
    return tuple(key for key in GAMES if key in named or not named)


def _days(text: str) -> int | None:
    if text.lower() == "forever":
        return None
    if not re.fullmatch("[0-9]{1,4}", text):
        raise BadSetting("KEEP_REMOVED_DAYS must be a number from 0 to 9999, or forever.")
    return int(text)


class Config(BaseSettings):
    # Notepad can put a byte order mark on the file.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(default_factory=_default_database_url, repr=False)
    discord_api_url: str = ""
    discord_gateway_url: str = ""
    shard_count: str = ""
    shard_ids: str = ""
    games: str = ""
    keep_removed_days: str = str(Policy.keep_removed_days)
    privacy_url: str = ""
    read_messages: str = "false"
    discord_requests_a_second: str = ""

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()

    @property
    def secrets(self) -> list[str]:
        """What no log may show."""
        passwords = ["".join(found) for found in re.findall(_PASSWORD, self.database_url)]
        return [each for each in (self.token, *passwords, *map(unquote, passwords)) if each]

    def usable_token(self) -> str:
        if not self.token:
            raise BadSetting(NO_TOKEN)
        if not (self.token.isascii() and self.token.isprintable()):
            raise BadSetting("DISCORD_TOKEN has characters that no token has. Copy it again.")
        return self.token

    def shards(self) -> Shards | None:
        """None for a bot that is not sharded."""
        count = self.shard_count.strip()
        if not count and self.shard_ids:
            raise BadSetting("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes.")
        if not count:
            return None
        if not re.fullmatch("[1-9][0-9]{0,3}", count):
            raise BadSetting(f"SHARD_COUNT must be a number from 1 to {_MOST_SHARDS}.")
        return Shards(int(count), _shard_ids(self.shard_ids or f"0-{int(count) - 1}", int(count)))

    def policy(self) -> Policy:
        link = self.privacy_url.strip()
        if link and not re.fullmatch(r"https?://[^\s<>]{1,500}", link):
            raise BadSetting(
                "PRIVACY_URL must be a link that starts with https:// and has no spaces."
            )
        return Policy(_games(self.games), _days(self.keep_removed_days.strip()), link)

    def reads_messages(self) -> bool:
        try:
            return TypeAdapter(bool).validate_python(self.read_messages.strip())
        except ValueError:
            raise BadSetting("READ_MESSAGES must be true or false.") from None

    def requests_a_second(self) -> int | None:
        """None for Discord's usual limit."""
        if not (number := self.discord_requests_a_second.strip()):
            return None
        if not re.fullmatch("[1-9][0-9]{0,5}", number):
            raise BadSetting("DISCORD_REQUESTS_A_SECOND must be a whole number, such as 50.")
        return int(number)

    def check_addresses(self) -> None:
        for name, url, schemes in (
            ("DISCORD_API_URL", self.discord_api_url, ("http://", "https://")),
            ("DISCORD_GATEWAY_URL", self.discord_gateway_url, ("ws://", "wss://")),
        ):
            if url and not url.startswith(schemes):
                raise BadSetting(f"{name} must start with {' or '.join(schemes)}")
