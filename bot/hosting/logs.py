"""The log on standard error, with no secret in it."""

import logging
import re
from collections.abc import Sequence

import discord

# An address with a webhook's or an interaction's token in it is as good as a password.
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")
_HIDDEN = "[hidden]"
# Hiding a shorter one would garble the log, and show the secret by the gaps that it left.
_SHORTEST_HIDDEN = 9


def without(secrets: Sequence[str], text: str) -> str:
    for secret in secrets:
        if len(secret) >= _SHORTEST_HIDDEN:
            text = text.replace(secret, _HIDDEN)
    return _TOKEN_IN_URL.sub(rf"\1{_HIDDEN}", text)


class _Discreet(logging.Formatter):
    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        return without(self._secrets, super().format(record))


def set_up(level: int, secrets: Sequence[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(secrets))
    logging.basicConfig(level=level, handlers=[handler])
    for chatty in ("alembic", "discord.client"):
        logging.getLogger(chatty).setLevel(max(level, logging.WARNING))
    # Heropool has no use for voice, so its missing libraries are no news.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
