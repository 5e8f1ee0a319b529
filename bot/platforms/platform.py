"""What a chat platform declares: its section of config.yaml, its tokens, and where its code is."""

import os
import re
from abc import abstractmethod
from collections.abc import AsyncIterator, Mapping
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from pydantic import AfterValidator

from db.settings import ConfigSection

if TYPE_CHECKING:
    from bot.platforms.interface import Adapter
    from bot.runtime.service import Service

Shards = tuple[list[int], int]  # This process's shards, and how many there are in all.
Watched = Mapping[str, str]  # Each watched channel, with its style of label.


class Finding(NamedTuple):
    """A line of `doctor`'s report."""

    verdict: Literal["ok", "note", "FAIL"]
    text: str


def expect(holds: object, good: str, bad: str) -> Finding:
    return Finding("ok", good) if holds else Finding("FAIL", bad)


class Platform(ConfigSection):
    """A subclass imports its library only in its methods, so an unused one takes no memory."""

    name: ClassVar[str]  # As people write it. In lower case, it is its key in config.yaml.
    tokens: ClassVar[tuple[str, ...]]  # Environment variables, each ending in _TOKEN.
    communities_key: ClassVar[str]  # The field that lists where the bot answers.
    has_custom_emoji: ClassVar[bool] = False
    # A channel in the config that names no platform is this one's if its id has this form.
    unnamed_channels: ClassVar[str | None] = None

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def communities(self) -> list[str]:
        return getattr(self, self.communities_key)

    @property
    def has_token(self) -> bool:
        return any(map(token, self.tokens))

    def name_of(self, command: str) -> str:
        """What people type here for a command, without the slash."""
        return command

    @abstractmethod
    def adapter(self, service: Service, shards: Shards | None) -> Adapter: ...

    async def check(
        self, in_chat: Mapping[str, Watched], in_config: Watched
    ) -> AsyncIterator[Finding]:
        """For `doctor`. Given the channels that staff chose, by community, and the config's."""
        yield Finding("note", f"{self.name} has no checks.")

    async def check_live(self, channel: str) -> AsyncIterator[Finding]:
        """For `doctor --live`."""
        yield Finding("note", f"{self.name} has no live check.")


def token(name: str) -> str:
    return os.environ.get(name, "").strip()


def matching(pattern: str, fix: str) -> AfterValidator:
    """For an id in the config. Its error gives the fix, and never the value."""

    def check(given: str) -> str:
        if not re.fullmatch(pattern, given):
            raise ValueError(fix)
        return given

    return AfterValidator(check)
