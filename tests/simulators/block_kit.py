"""Slack's documented limits on messages and forms, as JSON Schema."""

from jsonschema import Draft202012Validator

from tests.simulators.specs import faults


def _string(most):
    return {"type": "string", "minLength": 1, "maxLength": most}


def _list(item, most):
    return {"type": "array", "items": item, "minItems": 1, "maxItems": most}


def _object(required, **optional):
    return {
        "type": "object",
        "properties": required | optional,
        "required": list(required),
        "additionalProperties": False,
    }


def _typed(kind, required, **optional):
    return _object({"type": {"const": kind}} | required, **optional)


def _escaped(most):
    """Slack reads a bare <, > or & in a text object as markup."""
    return _string(most) | {"not": {"pattern": "[<>]|&(?!amp;|lt;|gt;)"}}


def _plain(most):
    return _typed("plain_text", {"text": _escaped(most)}, emoji=_FLAG)


_FLAG = {"type": "boolean"}
_ID = _string(255)
# A link to a message is the only markup in angle brackets that the bot means to send.
_LINK = r"<https://[\w.]+/archives/\w+/p\d+\|[^<>]*>"
_MARKUP = _typed(
    "mrkdwn",
    {
        "text": _string(3000) | {"pattern": f"^(?:[^<>&]|&(?:amp|lt|gt);|{_LINK})*$"},
        "verbatim": {"const": True},
    },
)
_BUTTON = _typed(
    "button",
    {"text": _plain(75), "value": _string(2000), "action_id": _ID},
    style={"enum": ["primary", "danger"]},
)
_OPTION = _object({"text": _plain(75), "value": _string(150)})
_MENU = _typed(
    "static_select",
    {"options": _list(_OPTION, 100), "action_id": _ID},
    placeholder=_plain(150),
    initial_option=_OPTION,
)
_FILE = _typed("file_input", {"action_id": _ID}, max_files={"minimum": 1, "maximum": 10})
_TEXT = _typed(
    "plain_text_input",
    {"action_id": _ID},
    initial_value=_string(3000),
    multiline=_FLAG,
    max_length={"minimum": 1, "maximum": 3000},
)
_INPUT = _typed(
    "input",
    {"label": _plain(2000), "element": {"anyOf": [_FILE, _TEXT, _MENU]}},
    block_id=_ID,
    hint=_plain(2000),
    optional=_FLAG,
)
_BLOCKS = [
    _typed("header", {"text": _plain(150)}),
    _typed("section", {"text": {"anyOf": [_plain(3000), _MARKUP]}}),
    _typed("context", {"elements": _list(_plain(3000), 10)}),
    _typed("actions", {"elements": _list({"anyOf": [_BUTTON, _MENU]}, 25)}),
]
_MESSAGE = Draft202012Validator(
    {
        "required": ["text"],
        "properties": {"text": _escaped(40_000), "blocks": _list({"anyOf": _BLOCKS}, 50)},
    }
)
_FORM = Draft202012Validator(
    _typed(
        "modal",
        {
            "title": _plain(24),
            "submit": _plain(24),
            "blocks": _list({"anyOf": [_INPUT, *_BLOCKS]}, 100),
        },
        callback_id=_ID,
        private_metadata=_string(3000),
    )
)


def message_faults(message):
    blocks = message.get("blocks", [])
    ids = [e["action_id"] for b in blocks if b["type"] == "actions" for e in b["elements"]]
    repeated = ["repeated action_id"] if len(set(ids)) < len(ids) else []
    return faults(_MESSAGE, message) + repeated


def form_faults(view):
    return faults(_FORM, view)
