"""One interaction from start to end: an answer within Discord's 3 seconds, or a deferral."""

import logging
from contextlib import suppress
from itertools import chain, repeat
from typing import Any

import discord

from bot.discord import rendering
from bot.discord.reading import FAULTS, asker_of, request_of
from bot.discord.tree import called
from bot.fitting import fit
from bot.relay import STARTED, UNDELIVERABLE, Relay, Waiting
from db.errors import UserError
from handlers.dispatch import failure
from handlers.reply import Reply

log = logging.getLogger(__name__)

DEFER_SECONDS = 1.2
PROGRESS_SECONDS = 2.0


async def respond(relay: Relay, interaction: discord.Interaction) -> None:
    if interaction.type is discord.InteractionType.autocomplete:
        await _suggest(relay, interaction)
        return
    pauses = chain([DEFER_SECONDS], repeat(PROGRESS_SECONDS))
    waiting = Waiting(lambda step: _show_progress(interaction, step), pauses)
    reply, png = await waiting.until(_prepare(relay, interaction, waiting))
    attempts = [(reply, png)] * bool(png) + [(reply, None), (UNDELIVERABLE, None)]
    for attempt in attempts:
        try:
            await _send(interaction, *attempt)
            return
        except FAULTS as error:
            log.warning("Discord did not take a reply: %s", error)
            if isinstance(error, discord.NotFound):  # The channel or the interaction is gone.
                return


async def _prepare(
    relay: Relay, interaction: discord.Interaction, waiting: Waiting
) -> tuple[Reply, bytes | None]:
    try:
        request = await request_of(interaction)
    except UserError as error:
        return failure(str(error)), None
    return await relay.answer(request, interaction.user.display_name, waiting.progress)


async def _show_progress(interaction: discord.Interaction, step: str) -> None:
    with suppress(*FAULTS):
        if not interaction.response.is_done():
            await interaction.response.defer(ephemeral=True, thinking=True)
        if not step.startswith(STARTED):  # Discord says as much by itself.
            await interaction.edit_original_response(content=fit(step, 2000, rendering.escape))


async def _send(interaction: discord.Interaction, reply: Reply, png: bytes | None) -> None:
    message = rendering.message(reply, png)
    source = interaction.message
    if not interaction.response.is_done():
        if reply.replaces and reply.private and source and source.flags.ephemeral:
            await interaction.response.edit_message(**_as_edit(message))
        else:
            await interaction.response.send_message(**message, ephemeral=reply.private)
    elif interaction.is_expired():  # A build can outlast an interaction's 15 minutes.
        await interaction.user.send(embed=message["embed"])
    elif reply.private:
        await interaction.edit_original_response(**_as_edit(message))
    else:  # The deferral was private, and a message keeps its visibility for life.
        await interaction.edit_original_response(content="Shared.")
        await interaction.followup.send(**message)


def _as_edit(message: dict[str, Any]) -> dict[str, Any]:
    embed, view, files = message["embed"], message["view"], message["files"]
    return {"content": None, "embed": embed, "view": view, "attachments": files}


async def _suggest(relay: Relay, interaction: discord.Interaction) -> None:
    data: Any = interaction.data
    call, options = called(data)
    typing = next(option for option in options if option.get("focused"))
    found = relay.service.suggest(
        asker_of(interaction), call.command, typing["name"], typing["value"]
    )
    choices = [
        discord.app_commands.Choice(name=fit(label, 100), value=value)
        for label, value in await found
        if label and 0 < len(value) <= 100
    ]
    with suppress(*FAULTS):  # It cannot be deferred, and the next keystroke asks again.
        await interaction.response.autocomplete(choices[:25])
