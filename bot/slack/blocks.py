"""A reply as Block Kit. Its body is rich text, whose words Slack never reads as markup."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.layout import batches, menus_and_buttons, table_lines, truncate
from bot.slack.markup import escape
from handlers.command import Option
from handlers.reply import Button, Reply

Json = dict[str, Any]

UPLOAD = "upload"
_BODY_CHARACTERS = 10_000
_MOST_PARTS = 40
_CUT = "(The rest does not fit in a Slack message.)"


def message(reply: Reply) -> Json:
    blocks: list[Json] = []
    if reply.title.strip():
        blocks.append({"type": "header", "text": _plain(reply.title, 150)})
    blocks += _body(reply)
    if reply.footer.strip():
        blocks.append({"type": "context", "elements": [_plain(reply.footer, 2000)]})
    blocks += _actions(reply.buttons)
    return text_message(reply.title or reply.text or "coursebot") | {"blocks": blocks}


def text_message(text: str) -> Json:
    """With blocks, this is what notifications and screen readers get."""
    quiet = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    return {"text": truncate(text, 3000, escape), **quiet}


def pressed(action: Json) -> str:
    """The encoded call of a button or a menu's option."""
    return action.get("selected_option", action)["value"]


def upload_form(title: str, option: Option, remembered: str) -> Json:
    file_input = {"type": "file_input", "action_id": UPLOAD, "max_files": 1}
    label = _plain(option.description, 2000)
    return {
        "type": "modal",
        "callback_id": UPLOAD,
        "private_metadata": remembered,
        "title": _plain(title, 24),
        "submit": _plain("Send", 24),
        "blocks": [{"type": "input", "block_id": UPLOAD, "label": label, "element": file_input}],
    }


def _plain(text: str, limit: int) -> Json:
    return {
        "type": "plain_text",
        "text": truncate(text.strip(), limit, escape) or "…",
        "emoji": False,
    }


def _body(reply: Reply) -> Iterator[Json]:
    parts = [("section", "", reply.text), *(("section", *field) for field in reply.fields)]
    if reply.table:
        parts.append(("preformatted", "", "\n".join(table_lines(reply.table))))
    room = _BODY_CHARACTERS
    for index, (kind, name, text) in enumerate(parts):
        if room < 300 or index == _MOST_PARTS:
            yield _rich_text("section", "", _CUT)
            return
        if name or text:
            name = truncate(name, 250)
            text = truncate(text, room - len(name))
            room -= len(name + text)
            yield _rich_text(kind, name, text)


def _rich_text(kind: str, heading: str, text: str) -> Json:
    bold = [{"type": "text", "text": f"{heading}\n", "style": {"bold": True}}] if heading else []
    words = bold + ([{"type": "text", "text": text}] if text else [])
    return {"type": "rich_text", "elements": [{"type": f"rich_text_{kind}", "elements": words}]}


def _actions(offered: Sequence[Button]) -> list[Json]:
    menus, buttons = menus_and_buttons(offered)
    elements: list[Json] = []
    for prompt, listed in menus.items():
        options = []
        for button in listed:
            if len(value := button.call.encode()) <= 150:
                options.append({"text": _plain(button.label, 75), "value": value})
            else:  # Too long for an option's value, but a button's holds more.
                buttons.append(button)
        elements += [
            {"type": "static_select", "placeholder": _plain(prompt, 150), "options": batch}
            for batch in batches(options, 100)
        ]
    elements += [
        {"type": "button", "text": _plain(label, 75), "value": value}
        | ({"style": "primary"} if call.shared else {})
        for label, call, _ in buttons
        if len(value := call.encode()) <= 2000
    ]
    named = [element | {"action_id": f"call-{n}"} for n, element in enumerate(elements[:25])]
    return [{"type": "actions", "elements": named}] if named else []
