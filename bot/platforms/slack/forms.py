"""A form as a modal view, and the values of a submitted one."""

from bot.platforms.layout import choices_of
from bot.platforms.slack.blocks import Json, plain
from handlers.core.command import Option
from handlers.core.reply import Form, Input

FORM, UPLOAD = "form", "upload"
_VALUE_CHARACTERS = 3000


def view(form: Form) -> Json:
    text = [{"type": "section", "text": plain(form.text, 3000)}] if form.text.strip() else []
    return _modal(FORM, form.title, [*text, *map(_input, form.inputs)])


def upload_view(title: str, option: Option) -> Json:
    element = {"type": "file_input", "action_id": UPLOAD, "max_files": 1}
    label = plain(option.description, 2000)
    block = {"type": "input", "block_id": UPLOAD, "label": label, "element": element}
    return _modal(UPLOAD, title, [block])


def filled(submitted: Json) -> dict[str, str]:
    states = {name: block[name] for name, block in submitted["state"]["values"].items()}
    return {
        name: (state.get("selected_option") or state).get("value") or ""
        for name, state in states.items()
    }


def uploaded(submitted: Json) -> Json:
    return submitted["state"]["values"][UPLOAD][UPLOAD]["files"][0]


def _modal(kind: str, title: str, blocks: list[Json]) -> Json:
    heading = {"title": plain(title, 24), "submit": plain("Send", 24)}
    return {"type": "modal", "callback_id": kind, **heading, "blocks": blocks}


def _input(asked: Input) -> Json:
    block = {
        "type": "input",
        "block_id": asked.name,
        "label": plain(asked.label, 2000),
        "optional": not asked.required,
        "element": _element(asked) | {"action_id": asked.name},
    }
    return block | ({"hint": plain(asked.hint, 2000)} if asked.hint else {})


def _element(asked: Input) -> Json:
    if choices := choices_of(asked, most=100, characters=150):
        options = {choice: {"text": plain(choice, 75), "value": choice} for choice in choices}
        chosen = {"initial_option": options[asked.value]} if asked.value else {}
        return {"type": "static_select", "options": list(options.values()), **chosen}
    most = min(max(asked.most, len(asked.value)), _VALUE_CHARACTERS)
    typed = {"initial_value": asked.value[:most]} if asked.value else {}
    return {"type": "plain_text_input", "multiline": asked.long, "max_length": most, **typed}
