"""From a request to its reply: every check that guards a handler is made here, once."""

import logging
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from db import limits
from db.errors import UserError, machine_failures_explained
from db.schema.campus import Course
from db.schema.keys import handle
from handlers.core.command import Choice, Command, Option, Unclear, commands
from handlers.core.context import Context
from handlers.core.last_requests import LastRequest
from handlers.core.parsing import find_command, parse_line
from handlers.core.reply import Button, Reply
from handlers.core.request import Call, Role
from models.errors import ModelError

log = logging.getLogger(__name__)

_WHO = {Role.STAFF: "this channel's staff", Role.ADMIN: "the admins named in the bot's config"}


def failure(text: str, buttons: Sequence[Button] = ()) -> Reply:
    return Reply(text=text, buttons=buttons, failed=True)


def dispatch(context: Context) -> Reply:
    """Never raises: whatever goes wrong ends as a private, plain error."""
    try:
        with machine_failures_explained():
            return _answer(replace(context, request=replace(context.request, call=_call(context))))
    except (UserError, ModelError) as error:
        return failure(str(error))
    except Exception:
        log.exception("A command failed")
        return failure("Something went wrong on the bot's side. An admin can find it in the log.")


def permitted(context: Context) -> Command | None:
    """The command that is asked for, if there is one and the asker may use it."""
    given = context.request.call
    try:
        command = find_command(context, given)[0] if isinstance(given, str) else _declared(given)
    except UserError:
        return None
    return command if context.role >= command.role else None


def suggestions(context: Context, command: str, option: str, typed: str) -> Sequence[Choice]:
    """What to offer while an option is being typed."""
    declared = commands()[command]
    suggest = next(o.suggest for o in declared.options if o.name == option)
    try:
        return suggest(context, typed[:100]) if suggest and context.role >= declared.role else ()
    except UserError:
        return ()


def _call(context: Context) -> Call:
    given = context.request.call
    if isinstance(given, Call) and (filled := context.request.filled):
        given = replace(given, arguments={**given.arguments, **filled})
    length = len(given) if isinstance(given, str) else sum(map(len, given.arguments.values()))
    if length > limits.COMMAND_CHARACTERS:
        raise UserError(f"That is too long. The limit is {limits.COMMAND_CHARACTERS:,} characters.")
    return parse_line(context, given) if isinstance(given, str) else given


def _declared(call: Call) -> Command:
    if call.command not in commands():
        raise UserError("That button or command is from another version of the bot.")
    return commands()[call.command]


def forward(context: Context, call: Call) -> Reply:
    """Another command's reply to the same asker. What was public stays public."""
    call = replace(call, shared=call.shared or context.call.shared)
    return _reply(replace(context, request=replace(context.request, call=call)))


def _answer(context: Context) -> Reply:
    forms, asker, call = context.campus.forms, context.asker, context.call
    held = forms.named_by(asker, call)
    reply = Reply(form=held) if held else _reply(context)
    return _shareable(forms.offered(reply, asker, call), call, context.campus.settings.notice)


def _reply(context: Context) -> Reply:
    command = _declared(context.call)
    if context.role < command.role:
        raise UserError(f"{context.spelled(command.name)} is only for {_WHO[command.role]}.")
    if command.stores:
        context.require_lasting_disk()
    with context.turn(command.turn) if command.turn else nullcontext():
        reply = _run(context, command)
    return forward(context, reply) if isinstance(reply, Call) else reply


def _run(context: Context, command: Command) -> Reply | Call:
    call = context.call
    arguments: dict[str, Any] = {}
    for option in command.options:
        try:
            arguments |= _argument(context, command, option, call.arguments.get(option.name, ""))
        except Unclear as unclear:
            return failure(str(unclear), _retries(call, option, unclear.choices))
    if isinstance(course := arguments.get("course"), Course):
        context.remember(LastRequest(courses=(handle(course.course_id),)))
    try:
        return command.handler(context, **arguments)
    except Unclear as unclear:  # Only the other options showed the first to be unclear.
        return failure(str(unclear), _retries(call, command.options[0], unclear.choices))


def _argument(context: Context, command: Command, option: Option, text: str) -> dict[str, Any]:
    given = context.request.upload if option.is_file else text.strip()
    if not given:
        if option.required:
            usage = f"{context.spelled(command.name)} {command.usage}"
            raise UserError(f"The {option.name} is missing. Type: {usage}")
        return {}
    if not isinstance(given, str):
        return {option.name: given}
    try:
        if option.choices and (given := given.casefold()) not in option.choices:
            raise ValueError(f"expected one of {', '.join(option.choices)}")
        return {option.name: option.parse(context, given)}
    except ValueError as error:
        raise UserError(f"{option.name} is “{given}”; {error}.") from None


def _retries(call: Call, option: Option, choices: Sequence[Choice]) -> list[Button]:
    return [
        Button(choice.label, Call(call.command, {**call.arguments, option.name: choice.value}))
        for choice in choices
    ]


def _shareable(reply: Reply, call: Call, notice: str) -> Reply:
    if reply.share is None:
        return reply
    share = Button("Share", replace(reply.share, shared=True))
    reply = replace(reply, footer=f"{reply.footer} {notice}".strip())
    if call.shared:
        return replace(reply, private=False, replaces=False)
    return replace(reply, buttons=[*reply.buttons, share])
