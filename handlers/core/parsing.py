"""A typed line to a call: `gems CS fall max_hours:5`. Slack and the terminal send lines."""

import re

from db.errors import UserError
from handlers.core.command import Command, Option, commands
from handlers.core.context import Context
from handlers.core.request import Call, Role
from handlers.language.typos import Speller

_LONGEST_VALUE = 8  # In words.
_QUOTES = {'"': '"', "“": "”"}


def parse_line(context: Context, line: str) -> Call:
    command, rest = find_command(context, line)
    unnamed, named = _named_options(context, command, rest)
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


def _named_options(context: Context, command: Command, text: str) -> tuple[str, dict[str, str]]:
    """Split off each `name:value` or `name=value`. A value runs up to the next name."""
    if not command.options:
        return text, {}
    names = "|".join(option.name.replace("_", "[_-]") for option in command.options)
    marks = re.finditer(rf'"[^"]*"|“[^“”]*”|(?<!\S)({names})[:=]', text, re.IGNORECASE)
    with_equals = {option.name for option in command.options if option.holds_equals}
    starts: list[re.Match[str]] = []
    for mark in marks:
        is_within = starts and _name(starts[-1]) in with_equals and mark[0].endswith("=")
        if mark[1] and not is_within:
            starts.append(mark)
    starts = _outside_prose(context, command, text, starts)
    unnamed, *values = _pieces(text, starts)
    return unnamed, dict(zip(map(_name, starts), map(_unquoted, values), strict=True))


def _name(mark: re.Match[str]) -> str:
    return mark[1].casefold().replace("-", "_")


def _pieces(text: str, marks: list[re.Match[str]]) -> list[str]:
    """The text before the marks, and after each. A comma before a mark only separates."""
    edges = [0, *(mark.end() for mark in marks)]
    before = [text[edge : mark.start()] for edge, mark in zip(edges, marks, strict=False)]
    return [*(piece.strip().removesuffix(",") for piece in before), text[edges[-1] :].strip()]


def _outside_prose(
    context: Context, command: Command, text: str, marks: list[re.Match[str]]
) -> list[re.Match[str]]:
    """The marks that are options, and not words of a comment such as "office hours: 3".

    Once unquoted prose has begun, an option must be one not given yet, have no space after its
    colon, and have a valid value that runs to the next such option or the end.
    """
    options = {option.name: option for option in command.options}
    prose = {option.name for option in command.options if option.is_prose}
    if not (prose and marks):
        return marks
    unnamed, *values = _pieces(text, marks)
    given = set(_unnamed_options(context, command, unnamed, {}))
    count = 0
    is_in_prose = not prose.isdisjoint(given)
    while count < len(marks) and not is_in_prose:
        name, value = _name(marks[count]), values[count]
        given.add(name)
        is_in_prose = name in prose and _unquoted(value) == value
        count += 1

    after, end = list[re.Match[str]](), len(text)
    for mark in reversed(marks[count:]):
        name, value = _name(mark), text[mark.end() : end].rstrip(", ")
        is_new = name not in given and not options[name].hidden
        if is_new and value[:1].strip() and _parses(context, options[name], _unquoted(value)):
            given.add(name)
            after, end = [mark, *after], mark.start()
    return marks[:count] + after


def _parses(context: Context, option: Option, value: str) -> bool:
    if option.choices and value.casefold() not in option.choices:
        return False
    try:
        option.parse(context, value)
    except UserError, ValueError:
        return False
    return True


def _value_and_rest(context: Context, option: Option, text: str) -> tuple[str, str]:
    """The longest opening that parses as the option, and the rest. If none does, all of it."""
    typed = text.split()
    for size in range(min(len(typed), _LONGEST_VALUE), 0, -1) if len(typed) > 1 else ():
        value = " ".join(typed[:size]).rstrip(",")
        if _parses(context, option, value):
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
