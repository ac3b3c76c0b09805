"""Settings, from the environment or a `.env` file in the working folder."""

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database_url() -> str:
    return f"sqlite+aiosqlite:///{user_data_path('heropool', False) / 'heropool.sqlite3'}"


class Config(BaseSettings):
    # Notepad can put a byte order mark on the file.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(default_factory=_default_database_url)
    discord_api_url: str = ""
    discord_gateway_url: str = ""

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()
