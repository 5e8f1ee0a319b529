"""Buttons to step through a long list."""

from dataclasses import replace

from handlers.reply import Button
from handlers.request import Call


def page_buttons(here: Call, page: int, has_more: bool) -> list[Button]:
    def to(label: str, number: int) -> Button:
        return Button(label, replace(here, arguments={**here.arguments, "page": str(number)}))

    return [to("Previous", page - 1)] * (page > 1) + [to("Next", page + 1)] * has_more
