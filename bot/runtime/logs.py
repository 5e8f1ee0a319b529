"""The serving process's log: no tokens in it, and no flood of one warning."""

import logging
import re

from cachetools import TTLCache

from bot.config import TOKENS
from bot.platforms.platform import token

# Besides the bot's own tokens, the platforms hand out addresses that work as passwords.
_SECRET_SHAPES = (
    r"\b(?:xox[a-z]|xapp)-[\w.-]+",
    r"hooks\.slack\.com/[^\s'\"]+",
    r"/(?:webhooks|interactions)/\d+/[^\s'\"/]+",
    r"\bticket=[\w-]+",
)


def redacted(text: str) -> str:
    own = [re.escape(secret) for secret in map(token, TOKENS) if secret]
    return re.sub("|".join([*own, *_SECRET_SHAPES]), "[secret]", text)


class _Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))


class _OnceAMinute(logging.Filter):
    def __init__(self) -> None:
        self._recent: TTLCache[str, bool] = TTLCache(1000, ttl=60)

    def filter(self, record: logging.LogRecord) -> bool:
        line = record.getMessage()
        if record.levelno != logging.WARNING:
            return True
        if line in self._recent:
            return False
        self._recent[line] = True
        return True


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting("%(asctime)s %(levelname)s %(message)s"))
    handler.addFilter(_OnceAMinute())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for package in ("bot", "handlers"):
        logging.getLogger(package).setLevel(logging.INFO)
