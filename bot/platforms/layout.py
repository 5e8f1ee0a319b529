"""Laying commands and replies out within a platform's shapes and limits."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence

from db.output import padded
from handlers.core.command import Command, commands
from handlers.core.reply import Button, Input, Reply, Table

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
    return escape(text[: _longest_start(text, limit - 1, escape)]) + "…"


def wrapped(text: str, limit: int, escape: Callable[[str], str] = str) -> Iterator[str]:
    """Escaped lines within the limit. A longer one is broken, after a space if it has one."""
    for line in text.split("\n"):
        while len(escape(line[: limit + 1])) > limit:
            end = _longest_start(line, limit, escape)
            end = line.rfind(" ", 0, end) + 1 or end
            yield escape(line[:end])
            line = line[end:]
        yield escape(line)


def _longest_start(text: str, limit: int, escape: Callable[[str], str]) -> int:
    """How many of its characters are within the limit once escaped."""
    return bisect_right(range(1, limit + 1), limit, key=lambda end: len(escape(text[:end])))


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
    return padded([table.header, *table.rows])


def code_blocks(table: Table, limit: int, escape: Callable[[str], str] = str) -> list[str]:
    """The table as Markdown code blocks, each within the limit."""
    room = limit - len("```\n\n```")
    # Nothing escapes a backtick inside a code block, so a lookalike stands in for it.
    rows = [truncate(row.replace("`", "ˋ"), room, escape) for row in table_lines(table)]
    return [f"```\n{page}\n```" for page in pages(rows, room)]


def added_by(sequel: Reply, reply: Reply) -> Reply:
    """What a sequel puts before its reply, for where the reply cannot be edited."""
    text = sequel.text.removesuffix(reply.text).strip()
    return Reply(text=text, footer=sequel.footer.removesuffix(reply.footer).strip())


def choices_of(asked: Input, most: int, characters: int) -> list[str]:
    """An input's menu, its opening value included. If that does not fit, the value is typed."""
    choices = list(dict.fromkeys(filter(None, [*asked.choices, asked.value])))
    fits = len(choices) <= most and all(len(choice) <= characters for choice in choices)
    return choices if asked.choices and fits else []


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
