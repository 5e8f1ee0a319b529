"""Laying commands and replies out within a platform's shapes and limits."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from rich.cells import cell_len

from handlers.core.command import Command, commands
from handlers.core.reply import Button, Table

MOST_BUTTONS = 10
MENU_PROMPT = "Choose one…"


def families() -> dict[str, list[Command]]:
    """Each slash command's name, with the one command or the subcommands that go by it."""
    grouped: dict[str, list[Command]] = {}
    for command in commands().values():
        if not command.hidden:
            grouped.setdefault(command.name.split()[0], []).append(command)
    return grouped


def truncate(text: str, limit: int, escape: Callable[[str], str] = str) -> str:
    """Escaped text within the limit. It is cut before escaping, so no escape is cut in half."""
    if len(whole := escape(text[: limit + 1])) <= limit:
        return whole
    low, high = 0, limit
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if len(escape(text[:middle])) < limit else (low, middle - 1)
    return escape(text[:low]) + "…"


def pages(lines: Iterable[str], limit: int) -> Iterator[str]:
    """Join lines, each within the limit, into as few texts within the limit as will hold them."""
    page = ""
    for line in lines:
        if page and len(page) + len(line) > limit:
            yield page[:-1]
            page = ""
        page += line + "\n"
    if page:
        yield page[:-1]


def table_lines(table: Table) -> list[str]:
    """Rows padded for a fixed-width font."""
    rows = [[" ".join(cell.split()) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def code_blocks(table: Table, limit: int, escape: Callable[[str], str] = str) -> list[str]:
    """The table as Markdown code blocks, each within the limit."""
    room = limit - len("```\n\n```")
    # Nothing escapes a backtick inside a code block, so a lookalike stands in for it.
    rows = [truncate(row.replace("`", "ˋ"), room, escape) for row in table_lines(table)]
    return [f"```\n{page}\n```" for page in pages(rows, room)]


def menus_and_buttons(buttons: Sequence[Button]) -> tuple[dict[str, list[Button]], list[Button]]:
    """Menus by their prompts, which a long list is folded into. Platforms refuse repeats."""
    distinct: dict[str, Button] = {}
    for button in buttons:
        distinct.setdefault(button.call.encode(), button)
    offered = list(distinct.values())
    if len(offered) <= MOST_BUTTONS:
        return {}, offered
    is_crowded = sum(not button.menu for button in offered) > MOST_BUTTONS
    menus: dict[str, list[Button]] = {}
    for button in offered:
        prompt = button.menu or (MENU_PROMPT if is_crowded and not button.call.shared else "")
        menus.setdefault(prompt, []).append(button)
    loose = menus.pop("", [])
    return menus, loose
