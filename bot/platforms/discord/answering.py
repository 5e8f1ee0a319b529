"""One interaction from start to end: an answer within Discord's 3 seconds, or a deferral."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from typing import Any

import discord

from bot.platforms.discord import forms, rendering
from bot.platforms.discord.events import API_ERRORS, pressed
from bot.platforms.discord.permissions import NO_INTENT, may_read_content
from bot.platforms.layout import truncate
from bot.runtime.relay import STARTED, UNDELIVERABLE, ProgressReporter, Relay
from db.errors import UserError
from handlers.core.dispatch import failure
from handlers.core.forms import typed_fields
from handlers.core.reply import Form, Reply
from handlers.core.request import Call, Request

log = logging.getLogger(__name__)

DEFER_SECONDS = 1.2
PROGRESS_SECONDS = 2.0


def start_answering(
    relay: Relay, interaction: discord.Interaction, request: Request | None = None
) -> None:
    """With no request, the interaction is the press of a button or the submission of a form."""
    relay.once(str(interaction.id), partial(_respond, relay, interaction, request))


async def _respond(relay: Relay, interaction: discord.Interaction, request: Request | None) -> None:
    pauses = chain([DEFER_SECONDS], repeat(PROGRESS_SECONDS))
    waiting = ProgressReporter(lambda step: _show_progress(interaction, step), pauses)
    reply, png = await waiting.until(_prepare(relay, interaction, request, waiting))
    if reply.form and await _open(interaction, reply.form):
        return
    without_files = [(replace(reply, file=None), None), (UNDELIVERABLE, None)]
    for attempt in [(reply, png), *without_files] if png or reply.file else without_files:
        try:
            await _send(interaction, *attempt)
            break
        except API_ERRORS as error:
            log.warning("Discord did not take a reply: %s", error)
            if isinstance(error, discord.NotFound):  # The channel or the interaction is gone.
                return
    if fuller := await relay.service.sequel(reply):
        with suppress(*API_ERRORS):
            await interaction.edit_original_response(**_as_edit(rendering.message(fuller)))


async def _prepare(
    relay: Relay,
    interaction: discord.Interaction,
    request: Request | None,
    waiting: ProgressReporter,
) -> tuple[Reply, bytes | None]:
    try:
        request = request or await pressed(interaction)
    except UserError as error:
        typed = typed_fields(forms.filled(interaction.data) or {})
        return replace(failure(str(error)), fields=typed), None

    async def name() -> str:
        return interaction.user.display_name

    reply, png = await relay.answer(request, name, waiting.progress)
    is_about_tags = isinstance(request.call, Call) and request.call.command.startswith("tags ")
    if is_about_tags and reply.private and not may_read_content(interaction.client):
        reply = replace(reply, text=f"{reply.text}\n{NO_INTENT}".strip())
    return reply, png


async def _open(interaction: discord.Interaction, form: Form) -> bool:
    """A modal must be an interaction's first response, and cannot answer another modal."""
    if interaction.response.is_done() or interaction.type is discord.InteractionType.modal_submit:
        return False
    try:
        await interaction.response.send_modal(forms.modal(form))
    except API_ERRORS as error:
        log.warning("Discord did not open a form: %s", error)
        return False
    return True


async def _show_progress(interaction: discord.Interaction, step: str) -> None:
    with suppress(*API_ERRORS):
        if not interaction.response.is_done():
            await interaction.response.defer(ephemeral=True, thinking=True)
        if not step.startswith(STARTED):  # Discord says as much by itself.
            await interaction.edit_original_response(content=truncate(step, 2000, rendering.escape))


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
