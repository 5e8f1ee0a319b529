"""Reading config.yaml, with errors that name the key and the fix."""

import difflib
import os
import re
from itertools import combinations
from typing import Any, Self

import pydantic

from bot.platforms.discord import Discord
from bot.platforms.platform import Platform, Watched
from bot.platforms.slack import Slack
from db.errors import UserError
from db.folder import Folder
from db.settings import ConfigSection, Settings
from db.yaml_files import read_yaml

_NAME_FIX = "use a short name of lower-case letters, digits, - and _"


class Config(Settings):
    discord: Discord = Discord()
    slack: Slack = Slack()

    @property
    def platforms(self) -> list[Platform]:
        return [section for _, section in self if isinstance(section, Platform)]

    @property
    def communities(self) -> list[str]:
        return [community for platform in self.platforms for community in platform.communities]

    def platform_of(self, community: str) -> Platform | None:
        return next((each for each in self.platforms if community in each.communities), None)

    def platform_of_channel(self, channel: str) -> Platform | None:
        """For one that the config or the command line gives. Chat's come with their community."""
        named = self.channels[channel].platform if channel in self.channels else None
        for platform in self.platforms:
            if named == platform.key:
                return platform
            form = platform.unnamed_channels
            if not named and form and re.fullmatch(form, channel):
                return platform
        return None

    def watched_on(self, platform: str) -> Watched:
        """The channels that the config gives a tagger, on the platform of this name."""
        watched = {}
        for channel, own in self.channels.items():
            found = self.platform_of_channel(channel)
            if own.tagger and found and found.name == platform:
                watched[channel] = own.style
        return watched

    @pydantic.model_validator(mode="after")
    def platforms_are_unambiguous(self) -> Self:
        keys = [platform.key for platform in self.platforms]
        if any(own.platform not in (None, *keys) for own in self.channels.values()):
            raise ValueError(f"channels: a platform is one of {', '.join(keys)}")
        for one, other in combinations(self.platforms, 2):
            if set(one.communities) & set(other.communities):
                raise ValueError(f"{one.key} and {other.key} list the same id")
        return self


TOKENS = [name for platform in Config().platforms for name in platform.tokens]


def load_settings(folder: Folder) -> Config:
    try:
        return Config.model_validate(read_yaml(folder.config) or {})
    except pydantic.ValidationError as error:
        raise UserError("\n".join(map(_explain, error.errors()))) from None


def disk_lasts(config: Settings) -> bool:
    """Heroku, whose disks are wiped, is known by the DYNO variable; Dokku sets it too."""
    on_heroku = "DYNO" in os.environ
    return config.disk == "lasting" or (config.disk == "auto" and not on_heroku)


def _explain(problem: Any) -> str:
    # The value is never repeated: someone will paste a token here.
    path = [str(part) for part in problem["loc"] if part != "[key]"]
    if problem["type"] == "extra_forbidden":
        fix = _unknown_key(path[-1])
    elif problem["type"] == "string_pattern_mismatch":
        fix = _NAME_FIX
    elif problem["type"] in ("list_type", "tuple_type"):
        fix = "expected a list; put it in square brackets, such as [a, b]"
    elif problem["type"] in ("model_type", "dict_type"):
        fix = "expected `key: value` lines, as in config.example.yaml"
    else:
        fix = problem["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
    return ": ".join(["config.yaml", *([".".join(path)] if path else []), fix]) + "."


def _unknown_key(key: str) -> str:
    if "token" in key.casefold():
        return "tokens do not belong in the config; remove it and set it in the environment"
    sections = [*ConfigSection.__subclasses__(), *Platform.__subclasses__()]
    known = {name for section in sections for name in section.model_fields}
    known |= Config.model_fields.keys()
    close = [name for name in difflib.get_close_matches(key, known) if name != key]
    hint = f"did you mean {close[0]}" if close else "config.example.yaml lists them all"
    return f"there is no such setting here ({hint})"
