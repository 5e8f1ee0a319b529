"""Stepping through a long list. Pages count from 1."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.reply import Button
from handlers.core.request import Call


def page_of[T](items: Sequence[T], page: int, size: int) -> tuple[Sequence[T], bool]:
    """The items on that page, and whether there is another."""
    return items[(page - 1) * size : page * size], len(items) > page * size


def page_buttons(here: Call, page: int, has_more: bool) -> list[Button]:
    def to(label: str, number: int) -> Button:
        return Button(label, replace(here, arguments={**here.arguments, "page": str(number)}))

    buttons = [to("Previous", page - 1)] if page > 1 else []
    return [*buttons, to("Next", page + 1)] if has_more else buttons
