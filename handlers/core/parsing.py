"""A typed line to a call: `gems CS fall max_hours:5`. Slack and the terminal send lines."""

import re
from contextlib import suppress

from db.errors import UserError
from handlers.core.command import Command, Option, commands
from handlers.core.context import Context
from handlers.core.request import Call, Role
from handlers.language.typos import Speller

_LONGEST_VALUE = 8  # In words.
_QUOTES = {'"': '"', "“": "”"}


def parse_line(context: Context, line: str) -> Call:
    command, rest = find_command(context, line)
    unnamed, named = _named_options(command, rest)
    for option in command.options:
        if option.is_brief and option.name in named:
            named[option.name], after = _value_and_rest(context, option, named[option.name])
            unnamed = ", ".join(filter(None, [unnamed, after]))
    return Call(command.name, _unnamed_options(context, command, unnamed, named) | named)


def find_command(context: Context, line: str) -> tuple[Command, str]:
    """The command that a line starts with, and the rest of the line."""
    first, rest = _first_word(line.strip().removeprefix("/"))
    second, after_second = _first_word(rest)
    if subcommand := commands().get(f"{first} {second}"):
        return subcommand, after_second
    if first in commands():
        return commands()[first], rest
    if first == "help" or (first == "coursebot" and not second):
        return commands()["coursebot help"], rest
    family = [c for c in commands().values() if c.name.startswith(f"{first} ") and not c.hidden]
    if family:
        names = ", ".join(member.name.split()[1] for member in family)
        raise UserError(f"{context.spelled(first)} needs one of these after it: {names}.")
    near = Speller({c.name.split()[0] for c in commands().values() if not c.hidden}).near(first)
    # A typo never starts a staff command, or a subcommand such as `forget`.
    if len(near) == 1 and near[0] in commands() and commands()[near[0]].role == Role.STUDENT:
        return commands()[near[0]], rest
    hints = " or ".join(map(context.spelled, sorted(near) or ["coursebot help"]))
    raise UserError(f"There is no command /{first}. Try {hints}.")


def _first_word(text: str) -> tuple[str, str]:
    first, rest, *_ = [*text.split(maxsplit=1), "", ""]
    return first.casefold(), rest


def _named_options(command: Command, text: str) -> tuple[str, dict[str, str]]:
    """Split off each `name:value` or `name=value`. A value runs up to the next name."""
    if not command.options:
        return text, {}
    names = "|".join(option.name.replace("_", "[_-]") for option in command.options)
    marks = re.finditer(rf'"[^"]*"|“[^“”]*”|(?<!\S)({names})[:=]', text, re.IGNORECASE)
    with_equals = {option.name for option in command.options if option.holds_equals}
    starts: list[re.Match[str]] = []
    for mark in marks:
        is_within = starts and starts[-1][1].casefold() in with_equals and mark[0].endswith("=")
        if mark[1] and not is_within:
            starts.append(mark)
    ends = [mark.start() for mark in starts] + [len(text)]
    named = {
        mark[1].casefold().replace("-", "_"): _unquoted(text[mark.end() : end])
        for mark, end in zip(starts, ends[1:], strict=True)
    }
    return text[: ends[0]].strip(), named


def _value_and_rest(context: Context, option: Option, text: str) -> tuple[str, str]:
    """The longest opening that parses as the option, and the rest. If none does, all of it."""
    typed = text.split()
    for size in range(min(len(typed), _LONGEST_VALUE), 0, -1) if len(typed) > 1 else ():
        value = " ".join(typed[:size]).rstrip(",")
        with suppress(UserError, ValueError):
            if not option.choices or value.casefold() in option.choices:
                option.parse(context, value)
                return value, " ".join(typed[size:])
    return text, ""


def _unnamed_options(
    context: Context, command: Command, text: str, named: dict[str, str]
) -> dict[str, str]:
    if not text:
        return {}
    if command.split:
        return command.split(context, text)
    found: dict[str, str] = {}
    waiting = [option for option in command.visible_options if option.name not in named]
    while tail := _trailing_option(text, [o for o in waiting if o.name not in found]):
        name, value, text = tail
        found[name] = value
    if not text:
        return found
    for option in waiting:
        if option.name not in found:
            return found | {option.name: _unquoted(text)}
    usage = f"{context.spelled(command.name)} {command.usage}".strip()
    raise UserError(f"“{text}” is more than this command takes. Type: {usage}")


def _trailing_option(text: str, options: list[Option]) -> tuple[str, str, str] | None:
    """The name and value of an option that ends the text, and the text before it."""
    for option in options:
        pattern = option.pattern or "|".join(map(re.escape, option.choices))
        if pattern and (match := re.search(rf"(?<!\S)(?:{pattern})$", text, re.IGNORECASE)):
            return option.name, match[0], text[: match.start()].rstrip(" ,")
    return None


def _unquoted(text: str) -> str:
    text = text.strip()
    is_quoted = len(text) > 1 and _QUOTES.get(text[0]) == text[-1] and text[-1] not in text[1:-1]
    return text[1:-1] if is_quoted else text
