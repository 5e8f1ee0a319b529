"""Checking an installation, with the fix for each failure."""

import os
import shutil
from collections.abc import AsyncIterator, Iterator

from bot.config import Config, disk_lasts, load_settings
from bot.platforms.platform import Finding, expect
from bot.runtime.server import NO_TOKENS
from db import limits
from db.answers.store import Answers
from db.encoder_files import NONE, encoder_download, encoder_files
from db.errors import UserError
from db.folder import Folder
from db.state import messages
from db.state.store import State
from models.errors import ModelError
from models.text.encoder import Encoder

NO_TIME_ZONE = (
    "Which time zone is the campus in? Set `timezone` in config.yaml, such as America/Chicago. "
    "Until then, some calendars show students' classes at the wrong hours."
)
_SPARE_BYTES = 100 * limits.MEGABYTE


async def examine(folder: Folder, live: str | None = None) -> AsyncIterator[Finding]:
    try:
        if not folder.config.exists():
            raise UserError(f"There is no {folder.config}. Write one with `coursebot init`.")
        settings = load_settings(folder)
    except UserError as error:
        yield Finding("FAIL", str(error))
        return
    for finding in (*_config(settings), *_disk(folder, settings), _answers(folder)):
        yield finding
    yield _encoder(folder, settings)
    try:
        watched = _watched_in_chat(folder, settings)
        yield Finding("ok", "state.db is sound.")
    except UserError as error:
        watched = {community: {} for community in settings.communities}
        yield Finding("FAIL", str(error))
    for platform in settings.platforms:
        if platform.has_token:
            in_chat = {community: watched[community] for community in platform.communities}
            async for finding in platform.check(in_chat, settings.watched_on(platform.name)):
                yield finding
    if live:
        async for finding in _live_check(settings, live):
            yield finding


async def _live_check(settings: Config, channel: str) -> AsyncIterator[Finding]:
    platform = settings.platform_of_channel(channel)
    if not (platform and platform.has_token):
        yield Finding("FAIL", f"{channel} is not a channel's id on a platform that has a token.")
        return
    async for finding in platform.check_live(channel):
        yield finding


def _config(settings: Config) -> Iterator[Finding]:
    yield Finding("ok", "config.yaml is valid.")
    if not settings.admins:
        yield Finding("note", "Nobody can /reload. Add your user id to `admins` in config.yaml.")
    if not settings.timezone:
        yield Finding("note", NO_TIME_ZONE)
    if not any(platform.has_token for platform in settings.platforms):
        yield Finding("FAIL", NO_TOKENS)
        return
    for platform in settings.platforms:
        key, variable = f"{platform.key}.{platform.communities_key}", platform.tokens[0]
        if platform.communities and not platform.has_token:
            yield Finding("FAIL", f"config.yaml has {key}. Set {variable} in the environment.")
        if platform.has_token and not platform.communities:
            yield Finding(
                "FAIL", f"{variable} is set. Say where to answer in {key} in config.yaml."
            )


def _disk(folder: Folder, settings: Config) -> Iterator[Finding]:
    yield expect(
        os.access(folder.root, os.W_OK),
        f"{folder.root} is writable.",
        f"{folder.root} is not writable. Give it to the user who runs the bot.",
    )
    # A build writes the new answers beside the old.
    needed = _SPARE_BYTES + 2 * (folder.answers.stat().st_size if folder.answers.exists() else 0)
    free = shutil.disk_usage(folder.root).free
    yield expect(
        free >= needed,
        f"The disk has {free // limits.MEGABYTE:,} MB free.",
        f"The disk is too full for a build. Free {(needed - free) // limits.MEGABYTE + 1:,} MB.",
    )
    if not disk_lasts(settings):
        fix = "To turn them on, mount a volume and set `disk: lasting`."
        yield Finding("note", f"This disk is wiped, so ratings and chat settings are off. {fix}")


def _answers(folder: Folder) -> Finding:
    try:
        is_sound = Answers(folder.answers).is_sound()
    except UserError as error:
        return Finding("FAIL", str(error))
    damaged = "answers.db is damaged. Delete it and run `coursebot build`."
    return expect(is_sound, "answers.db is sound.", damaged)


def _encoder(folder: Folder, settings: Config) -> Finding:
    alone = "Search, /ask and tags go by words alone, and there are no hints."
    if settings.encoder == NONE:
        return Finding("note", f"config.yaml turns the encoder off. {alone}")
    if not (files := encoder_files(folder, settings.encoder)):
        fix = "`coursebot build` downloads it, or `encoder` in config.yaml may name a folder."
        return Finding("note", f"The encoder {settings.encoder} is not here. {alone} {fix}")
    download = encoder_download(folder, settings.encoder)
    if download and (pin := download.pin()) and download.wanting(pin):
        fix = "`coursebot build` downloads it again."
        return Finding("note", f"The encoder {settings.encoder} is damaged. {fix}")
    try:
        Encoder(*files)
    except ModelError as error:
        return Finding("note", f"The encoder cannot be used: {error}. {alone}")
    return Finding("ok", "The encoder works.")


def _watched_in_chat(folder: Folder, settings: Config) -> dict[str, dict[str, str]]:
    state = State(folder.state)
    state.check()
    return {
        community: {
            binding.channel: "reply" if binding.hints else binding.style
            for binding in messages.watched(state, community)
        }
        for community in settings.communities
    }
