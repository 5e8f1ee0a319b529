"""A form as one prompt after another."""

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.validation import Validator

from bot.platforms.terminal.render import described
from db.output import printable
from handlers.core.reply import Form, Input


async def fill_in(form: Form) -> dict[str, str] | None:
    """None if the person gives up, with Ctrl-C or Ctrl-D."""
    click.secho(printable(form.title), bold=True, fg="cyan", err=True)
    click.echo(printable(f"{form.text}\nCtrl-C cancels.\n".lstrip()), err=True)
    try:
        return {each.name: await _ask(each) for each in form.inputs}
    except EOFError, KeyboardInterrupt:
        click.echo("Nothing was sent.\n", err=True)
        return None


async def _ask(asked: Input) -> str:
    if about := described(asked):
        click.secho(printable(about), dim=True, err=True)
    if asked.choices:
        rule = "Type one of the choices, or the start of one of its words."
    else:
        rule = f"Type {'1' if asked.required else 'up'} to {asked.most:,} characters."
    prompt: PromptSession[str] = PromptSession(
        f"{printable(asked.prompt)} ",
        completer=WordCompleter(
            list(asked.choices),
            ignore_case=True,
            sentence=True,
            match_middle=True,
        ),
        validator=Validator.from_callable(
            lambda text: _value(asked, text) is not None,
            rule,
            move_cursor_to_end=True,
        ),
        validate_while_typing=False,
    )
    return _value(asked, await prompt.prompt_async(default=asked.value)) or ""


def _value(asked: Input, typed: str) -> str | None:
    """None if the input does not take it."""
    if not (typed := typed.strip()):
        return None if asked.required else ""
    if typed == asked.value:
        return typed
    if not asked.choices:
        return typed if len(typed) <= asked.most else None
    begun = [c for c in asked.choices if f" {typed.casefold()}" in f" {c.casefold()}"]
    meant = [choice for choice in begun if len(choice) == len(typed)] or begun
    return meant[0] if len(meant) == 1 else None
