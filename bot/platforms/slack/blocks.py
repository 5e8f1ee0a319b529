"""A reply as Block Kit, in only those blocks that a response_url takes, and Slack's markup."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import batched
from typing import Any

from bot.platforms.layout import code_blocks, menus_and_buttons, pages, truncate
from handlers.core.reply import Button, Reply

Json = dict[str, Any]

SITE = "https://slack.com/"
_BODY_CHARACTERS, _SECTION_CHARACTERS = 10_000, 3000
_MARKUP = re.compile(r"[*_~`]|:[\w+-]*[a-z][\w+-]*:|:[+-]1:|:100:")
_SPECIAL = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")
_MOST_PARTS = 40
_CUT = "(The rest does not fit in a Slack message.)"


def message(reply: Reply, site: str = SITE) -> Json:
    """`site` is the workspace's address, for links."""
    blocks: list[Json] = []
    if reply.title.strip():
        blocks.append({"type": "header", "text": plain(reply.title, 150)})
    blocks += _body(reply, site)
    if reply.footer.strip():
        blocks.append({"type": "context", "elements": [plain(reply.footer, 2000)]})
    blocks += _actions(reply.buttons)
    return text_message(reply.title or reply.text or "coursebot") | {"blocks": blocks}


def text_message(text: str) -> Json:
    """With blocks, this is what notifications and screen readers get."""
    quiet = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    return {"text": truncate(text, 3000, escape), **quiet}


def uploads(reply: Reply, png: bytes | None) -> dict[str, Json]:
    """By what the reply calls each."""
    files: dict[str, Json] = {}
    if png and reply.chart:
        files["chart"] = {
            "file": png,
            "filename": "chart.png",
            "title": truncate(reply.title or "Chart", 200, escape),
            "alt_txt": truncate(reply.chart.alt, 1000),
        }
    if reply.file:
        files["file"] = {"file": reply.file.content, "filename": reply.file.name}
    return files


def pressed(action: Json) -> str:
    """The encoded call of a button or a menu's option."""
    return action.get("selected_option", action)["value"]


def plain(text: str, limit: int) -> Json:
    return {
        "type": "plain_text",
        "text": truncate(text.strip(), limit, escape) or "…",
        "emoji": False,
    }


def _body(reply: Reply, site: str) -> Iterator[Json]:
    room = _BODY_CHARACTERS
    for index, text in enumerate(_texts(reply, site)):
        if (room := room - len(text["text"])) < 0 or index == _MOST_PARTS:
            yield {"type": "section", "text": plain(_CUT, 100)}
            return
        yield {"type": "section", "text": text}


def _texts(reply: Reply, site: str) -> Iterator[Json]:
    for name, text in [("", reply.text), *reply.fields]:
        lines = [truncate(line, _SECTION_CHARACTERS - 1, escape) for line in text.split("\n")]
        # Slack has no escape for its markup, so text that holds any goes without a bold heading.
        yield from _paged(name, lines, is_markup=not _MARKUP.search(f"{name} {text}"))
    for name, links in reply.links:
        if is_apart := bool(_MARKUP.search(name)):
            yield from _paged(name, [], is_markup=False)
        lines = [
            f"<{site}archives/{key.channel}/p{key.message.replace('.', '')}|{escape(label)}>"
            for label, key, _ in links
        ]
        yield from _paged("" if is_apart else name, lines, is_markup=True)
    if reply.table:
        yield from map(_markup, code_blocks(reply.table, _SECTION_CHARACTERS, escape))


def _paged(name: str, lines: list[str], is_markup: bool) -> Iterator[Json]:
    if name := truncate(" ".join(name.split()), 250, escape):
        lines = [f"*{name}*" if is_markup else name, *lines]
    for page in filter(str.strip, pages(lines, _SECTION_CHARACTERS)):
        yield _markup(page) if is_markup else {"type": "plain_text", "text": page, "emoji": False}


def _markup(text: str) -> Json:
    return {"type": "mrkdwn", "text": text, "verbatim": True}  # So no bare mention is live.


def _actions(offered: Sequence[Button]) -> list[Json]:
    menus, buttons = menus_and_buttons(offered)
    elements: list[Json] = []
    for prompt, listed in menus.items():
        options = []
        for button in listed:
            if len(value := button.call.encode()) <= 150:
                options.append({"text": plain(button.label, 75), "value": value})
            else:  # Too long for an option's value, but a button's holds more.
                buttons.append(button)
        elements += [
            {"type": "static_select", "placeholder": plain(prompt, 150), "options": batch}
            for batch in map(list, batched(options, 100, strict=False))
        ]
    elements += [
        {"type": "button", "text": plain(label, 75), "value": value}
        | ({"style": "primary"} if call.shared else {})
        for label, call, _ in buttons
        if len(value := call.encode()) <= 2000
    ]
    named = [element | {"action_id": f"call-{n}"} for n, element in enumerate(elements[:25])]
    return [{"type": "actions", "elements": named}] if named else []


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def unescape(text: str) -> str:
    """Text as its author typed it: `<#C1|help> &amp; <!here>` becomes `#help & @here`."""
    typed = _SPECIAL.sub(_as_typed, text)
    return typed.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _as_typed(special: re.Match[str]) -> str:
    sigil, target, label = special.groups()
    return sigil.replace("!", "@") + (label or target).removeprefix("@")
