"""A form as a modal, and the values of a submitted one."""

import re
import textwrap
from itertools import zip_longest
from typing import Any

import discord

from bot.platforms.discord.rendering import component_id, escape
from bot.platforms.layout import choices_of, pages, truncate
from handlers.core.reply import Form, Input

_MOST_COMPONENTS = 5
_NOTE_CHARACTERS = 100  # Of a label's description, and of a placeholder.
_VALUE_CHARACTERS = 4000


def modal(form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=truncate(form.title, 45), custom_id=component_id(form.call))
    notes: list[str] = []
    if len(form.inputs) == _MOST_COMPONENTS:
        notes = _as_notes(form.text)[:_MOST_COMPONENTS]
    elif form.text:
        shown.add_item(discord.ui.TextDisplay(truncate(form.text, _VALUE_CHARACTERS, escape)))
    for each, note in zip_longest(form.inputs, notes):
        hint = truncate(each.hint, _NOTE_CHARACTERS) or None
        component = _component(each, placeholder=hint if note else None)
        label = truncate(each.label, 45)
        shown.add_item(discord.ui.Label(text=label, description=note or hint, component=component))
    shown.stop()  # A submission is read from its ids, so discord.py need not remember the modal.
    return shown


def filled(data: Any) -> dict[str, str] | None:
    """None unless the interaction is a submission."""
    if "components" not in data:
        return None
    parts = [each["component"] for each in data["components"] if "component" in each]
    return {
        part["custom_id"]: part.get("value") or "".join(part.get("values") or ()) for part in parts
    }


def _as_notes(text: str) -> list[str]:
    """Five inputs leave the text no component of its own, so it goes under their labels."""
    sentences = re.split(r"(?<=[.!?])\s+", text)
    lines = [line for sentence in sentences for line in textwrap.wrap(sentence, _NOTE_CHARACTERS)]
    return [page.replace("\n", " ") for page in pages(lines, _NOTE_CHARACTERS)]


def _component(asked: Input, placeholder: str | None) -> discord.ui.Item[Any]:
    if choices := choices_of(asked, most=25, characters=100):
        return discord.ui.Select(
            custom_id=asked.name,
            placeholder=placeholder,
            options=[discord.SelectOption(label=c, default=c == asked.value) for c in choices],
            required=asked.required,
            min_values=int(asked.required),
        )
    return discord.ui.TextInput(
        custom_id=asked.name,
        style=discord.TextStyle.paragraph if asked.long else discord.TextStyle.short,
        placeholder=placeholder,
        default=asked.value[:_VALUE_CHARACTERS] or None,
        required=asked.required,
        max_length=min(max(asked.most, len(asked.value)), _VALUE_CHARACTERS),
    )
