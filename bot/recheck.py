"""Asking after the messages that were learned from, as the bot hears nothing while it is down."""

import asyncio
import logging
from typing import Protocol

from bot.service import Service
from db.errors import UserError
from db.state.tagging import MessageKey
from handlers.tagging.messages import Message

log = logging.getLogger(__name__)

RETRY_SECONDS = 300.0
REPEAT_SECONDS = 24 * 3600.0  # A channel can be hidden from the bot without any event.


class Platform(Protocol):
    def holds(self, community: str) -> bool: ...

    async def fetch(self, key: MessageKey) -> Message | None:
        """None if it is gone or out of the bot's sight. Raises UserError if that is not known."""


async def keep_rechecking(service: Service, platform: Platform) -> None:
    """Runs until cancelled. It is started afresh with each connection."""
    while True:
        pause = REPEAT_SECONDS
        try:
            for key in await service.learned_messages():
                if platform.holds(key.community) and not await _recheck(service, platform, key):
                    pause = RETRY_SECONDS
        except UserError as error:
            log.warning("The learned messages could not be checked: %s", error)
            pause = RETRY_SECONDS
        await asyncio.sleep(pause)


async def _recheck(service: Service, platform: Platform, key: MessageKey) -> bool:
    try:
        message = await platform.fetch(key)
    except UserError as error:
        log.warning("A learned message could not be checked, and will be tried again: %s", error)
        return False
    await service.found_again(key, message)
    return True
