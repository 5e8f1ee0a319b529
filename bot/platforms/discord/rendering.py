"""A reply as an embed with components."""

import hashlib
import io
import re
from collections.abc import Iterator, Sequence
from itertools import batched
from math import ceil
from typing import Any
from urllib.parse import unquote

import discord
from cachetools import LRUCache

from bot.platforms.layout import code_blocks, menus_and_buttons, pages, truncate, wrapped
from handlers.core.reply import Button, Reply
from handlers.core.request import Call
from handlers.tagging.messages import Link

NO_MENTIONS = discord.AllowedMentions.none()
_BLANK = "\u200b"
_CHART = "chart.png"
_EMBED_CHARACTERS = 6000
_FIELD_CHARACTERS = 1024
_ID_CHARACTERS = 100
_CUT = "(The rest does not fit in a Discord message.)"
_MARKUP = re.compile(r"[\\*_~`|<>\[\]@#]|:(?=//)|^ *(?:[-+]|\d+\.(?= ))", re.MULTILINE)
_ENCODED_LETTERS = re.compile(r"(?:%[89A-F][0-9A-F])+")

_overlong_calls: LRUCache[str, Call] = LRUCache(5000)


def escape(text: str) -> str:
    """discord.py's own escaping lets through links, timestamps and channel mentions."""
    return _MARKUP.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", text)


def component_id(call: Call) -> str:
    """The call itself, so that it outlives the process. Only one too long is held in memory."""
    whole = _ENCODED_LETTERS.sub(lambda letters: unquote(letters[0]), call.encode())
    if len(whole) <= _ID_CHARACTERS:
        return whole
    key = "#" + hashlib.sha256(whole.encode()).hexdigest()
    _overlong_calls[key] = call
    return key


def component_call(identifier: str) -> Call | None:
    return _overlong_calls.get(identifier) if identifier[0] == "#" else Call.decode(identifier)


def message(reply: Reply, png: bytes | None = None) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send."""
    embed, files = _embed(reply), []
    if reply.chart and png:
        embed.set_image(url=f"attachment://{_CHART}")
        files = [discord.File(io.BytesIO(png), _CHART, description=truncate(reply.chart.alt, 1024))]
    if reply.file:
        files.append(discord.File(io.BytesIO(reply.file.content), reply.file.name))
    return {"embed": embed, "files": files, "view": _view(reply.buttons)}


def _embed(reply: Reply) -> discord.Embed:
    embed = discord.Embed(
        title=truncate(reply.title, 256, escape),
        description=truncate(reply.text, 4096, escape) or (None if reply.title else _BLANK),
        colour=discord.Colour.red() if reply.failed else discord.Colour.blurple(),
    )
    if reply.footer:
        embed.set_footer(text=truncate(reply.footer, 1024))  # Footers are never read as markup.
    for name, value in _fields(reply):
        room = _EMBED_CHARACTERS - len(embed) - len(_BLANK + _CUT)
        if len(embed.fields) == 24 or len(name + value) > room:
            return embed.add_field(name=_BLANK, value=_CUT, inline=False)
        embed.add_field(name=name, value=value, inline=False)
    return embed


def _fields(reply: Reply) -> Iterator[tuple[str, str]]:
    """A long field or table runs on into fields with no name."""
    texts = [(name, wrapped(text, _FIELD_CHARACTERS, escape)) for name, text in reply.fields]
    for heading, lines in [*texts, *((name, map(_link, links)) for name, links in reply.links)]:
        name = truncate(heading.strip(), 256, escape)
        for page in pages(lines, _FIELD_CHARACTERS):
            yield name or _BLANK, page if page.strip() else _BLANK
            name = ""
    if reply.table:
        yield from ((_BLANK, block) for block in code_blocks(reply.table, _FIELD_CHARACTERS))


def _link(link: Link) -> str:
    server, channel, message = link.key
    place = message if link.in_forum else channel
    return f"[{escape(link.label)}](https://discord.com/channels/{server}/{place}/{message})"


def _view(offered: Sequence[Button]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    menus, buttons = menus_and_buttons(offered)
    selects = [
        (f"More, from {truncate(batch[0].label, 100)}" if index else prompt, batch)
        for prompt, listed in menus.items()
        for index, batch in enumerate(batched(listed, 25, strict=False))
    ]
    # A message has five rows. Each holds a menu, or five buttons.
    for index, (prompt, batch) in enumerate(selects[: 5 - ceil(len(buttons) / 5)]):
        options = [
            discord.SelectOption(label=truncate(label, 100) or _BLANK, value=component_id(call))
            for label, call, _ in batch
        ]
        view.add_item(discord.ui.Select(custom_id=f"{index}", placeholder=prompt, options=options))
    for label, call, _ in buttons:
        style = discord.ButtonStyle.primary if call.shared else discord.ButtonStyle.secondary
        shown = truncate(label, 80) or _BLANK
        view.add_item(discord.ui.Button(label=shown, custom_id=component_id(call), style=style))
    view.stop()  # Presses are read from their ids, so discord.py need not remember the view.
    return view
