"""/reload and /sources: changing the data, and rebuilding the answers from it."""

import dataclasses
import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from db.errors import UserError
from db.ingest.addition import check_encoding
from db.ingest.hints import Hints
from db.ingest.inspection import AddOptions
from db.ingest.review import Proposal
from db.output import counted
from handlers.core.command import Option, command
from handlers.core.context import Built, Context
from handlers.core.held_uploads import WAIT_MINUTES, HeldUpload
from handlers.core.options import PAGE
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import Role, Upload, call
from handlers.views.paging import page_buttons, page_of
from handlers.views.phrases import joined
from handlers.views.proposal import columns_reply, fields_reply, proposal_reply

PAGE_SIZE = 10

FILE = Option("file", "A data file or archive to add first", is_file=True)
REPLACE = Option("replace", "The source that the file corrects, as /sources names it")
ENCODING = Option(
    "encoding", "The file's, such as windows-1250", lambda _, text: check_encoding(text)
)
TERM = Option("term", "The file's term, if it does not say, such as Fall 2024")
SCALE = Option("scale", "The worst and the best evaluation score, such as 1-6")
COLUMN = Option(
    "column", "What columns mean, such as RECC=recommend; RESP=responded", holds_equals=True
)
GRADES = Option("grades", "Each grade's points, such as A=10, B=8, F=0; or marks, such as 0-100")
COURSE = Option("course", "The course of a file that names none, such as CS 135")
QUERY = Option(
    "query",
    "A SQLite SELECT from the table `file`, to be read in the file's place",
    holds_equals=True,
)
REVIEW = Option("review", "Confirm even headers that were accepted before", choices=("yes", "no"))
DRY_RUN = Option("dry_run", "Show what is understood, and keep nothing", choices=("yes", "no"))
SOURCE = Option("source", "A source's name", required=True, hidden=True)

_ACTIONS = ("accept", "answer", "fields", "columns", "correct", "skip", "show", "cancel")
_NOT_WAITING = (
    "That file is no longer waiting. Unless it was accepted, send it again: a file is deleted "
    f"after {WAIT_MINUTES} minutes, or when the bot restarts."
)


def _place(_: Context, text: str) -> int:
    if not text.isdecimal():
        raise ValueError("expected a number")
    return int(text)


@command(
    "reload",
    "Re-read the config and data, and rebuild the answers",
    FILE,
    REPLACE,
    ENCODING,
    TERM,
    SCALE,
    COLUMN,
    GRADES,
    COURSE,
    QUERY,
    REVIEW,
    DRY_RUN,
    role=Role.ADMIN,
)
def reload(
    context: Context,
    file: Upload | None = None,
    replace: str = "",
    encoding: str = "",
    column: str = "",
    review: str = "",
    dry_run: str = "",
    **said: str,
) -> Reply:
    hints = Hints.of(column.split(";"), **said)
    options = AddOptions("", encoding, replace, hints, dry_run == "yes", review == "yes")
    if file:
        changed = _reload_config_as_admin(context)
        with context.jobs.reloading(), ExitStack() as saved:
            path = saved.enter_context(file.saved(context.campus.folder))
            outcome = _build_with(context, file.name, path, options)
            if isinstance(outcome, Built):
                return _built_reply(file.name, options, outcome, changed)
            held = HeldUpload(file.name, path, saved.pop_all().close, options, outcome)
            return _hold(context, held, changed)
    if options == AddOptions():
        changed = context.campus.host.reload_config()
        with context.jobs.reloading():
            return Reply("Reloaded", joined([_rebuild(context), changed], "\n"))
    waiting = context.jobs.uploads.of(context.asker)
    if not waiting or options != AddOptions(hints=hints):
        raise UserError("Attach the file that this is about.")
    return _carry_on(context, waiting, waiting.options.with_typed(waiting.proposal, hints))


@command(
    "reload-confirm",
    "Accept or correct how a file is read",
    Option("upload", "The file that waits", required=True, hidden=True),
    Option("action", "The button", required=True, choices=_ACTIONS, hidden=True),
    Option("item", "A question's place, or a field's", _place, hidden=True),
    Option("choice", "An answer's place, or a column's", _place, hidden=True),
    role=Role.ADMIN,
    hidden=True,
)
def confirm(
    context: Context, upload: str, action: str, item: int = 0, choice: int | None = None
) -> Reply:
    if not (held := context.jobs.uploads.of(context.asker)):
        raise UserError(_NOT_WAITING)
    proposal, command = held.proposal, context.spelled("reload")
    if upload != held.token:
        return proposal_reply(held, command, "That button is out of date. This is what waits now.")
    match action:
        case "show":
            return proposal_reply(held, command)
        case "fields":
            return fields_reply(held, command)
        case "columns":
            _at(proposal.fields, item)
            return columns_reply(held, item, command)
        case "cancel":
            if not context.jobs.uploads.delete(context.asker, held):
                raise UserError(_NOT_WAITING)
            return Reply(text=f"{held.name} was deleted, and nothing was added.", replaces=True)
        case "answer":
            doubt = _at(proposal.doubts, item)
            decisions = proposal.answer(
                Hints().given(doubt.option, _at(doubt.choices, choice or 0))
            )
        case "correct":
            name = _at(proposal.fields, item)
            title = None if choice is None else _at(proposal.choices_for(name), choice)
            decisions = proposal.answer(proposal.correction(name, title))
        case "skip":
            decisions = proposal.skip()
        case _:
            decisions = proposal.accept()
    return _carry_on(context, held, dataclasses.replace(held.options, decisions=decisions))


def _at[T](listed: Sequence[T], place: int) -> T:
    """In a terminal, a button's command can be typed by hand."""
    if not 0 <= place < len(listed):
        raise UserError("There is no such choice. Use the buttons.")
    return listed[place]


def _carry_on(context: Context, held: HeldUpload, options: AddOptions) -> Reply:
    """Read the file again. It waits on if more must be confirmed, or if this fails."""
    changed = _reload_config_as_admin(context)
    with context.jobs.reloading(), ExitStack() as saved:
        if not context.jobs.uploads.take(context.asker, held):
            raise UserError(_NOT_WAITING)
        saved.callback(held.delete)
        try:
            outcome = _build_with(context, held.name, held.path, options)
        except UserError as error:
            saved.pop_all()
            return dataclasses.replace(_hold(context, held, str(error)), failed=True)
        if isinstance(outcome, Built):
            return _built_reply(held.name, options, outcome, changed)
        saved.pop_all()
        return _hold(
            context, HeldUpload(held.name, held.path, held.delete, options, outcome), changed
        )


def _hold(context: Context, held: HeldUpload, remark: str) -> Reply:
    context.jobs.uploads.hold(context.asker, held)
    return proposal_reply(held, context.spelled("reload"), remark)


def _build_with(context: Context, name: str, path: Path, options: AddOptions) -> Built | Proposal:
    try:
        return context.jobs.build_with(path, options, context.progress)
    except UserError as error:
        why = _as_options(str(error))
        raise UserError(f"{name} was not added, and the old answers stay.\n{why}") from None


def _built_reply(name: str, options: AddOptions, built: Built, changed: str) -> Reply:
    report = _as_options(built.report)
    if options.dry_run:
        return Reply("Nothing was kept", joined([report, changed], "\n"), replaces=True)
    offer = built.namesakes and (
        f"An earlier source is also called {name}. Both count. If this one corrects it, "
        "remove the earlier one."
    )
    buttons = [
        Button(f"Replace the earlier {earlier}", call("sources-remove", source=earlier))
        for earlier in built.namesakes
    ]
    return Reply("Reloaded", joined([report, changed, offer], "\n"), buttons=buttons, replaces=True)


@command("sources", "What was added, with a button to remove each", PAGE, role=Role.ADMIN)
def sources(context: Context, page: int = 1) -> Reply:
    listed = context.jobs.list_sources()
    shown, has_more = page_of(listed, page, PAGE_SIZE)
    if not shown:
        return Reply(text=f"There are no sources. Attach a file to {context.spelled('reload')}.")
    removals = [
        Button(f"Remove {source.name}", call("sources-remove", source=source.full_name))
        for source in shown
    ]
    return Reply(
        counted(len(listed), "source"),
        "Oldest first. Where two describe the same class, the later one wins.",
        [Field(source.name, f"Added {source.added}. Holds {source.holds}.") for source in shown],
        buttons=[*removals, *page_buttons(call("sources"), page, has_more)],
        replaces=page > 1,
    )


@command(
    "sources-remove",
    "Remove a source, and rebuild",
    SOURCE,
    Option("confirmed", "Set by the button", hidden=True),
    role=Role.ADMIN,
    stores=True,
    hidden=True,
)
def remove_source(context: Context, source: str, confirmed: str = "") -> Reply:
    if not confirmed:
        confirm = Button("Yes, remove it", call("sources-remove", source=source, confirmed="yes"))
        warning = f"Remove {source}? Only its file or a backup can bring its data back."
        return Reply(text=warning, buttons=[confirm])
    changed = _reload_config_as_admin(context)
    with context.jobs.reloading():
        # The removal stands even if the build fails, as more than one source may be to blame.
        removed = context.jobs.remove_source(source)
        try:
            return Reply("Reloaded", joined([removed, _rebuild(context), changed], "\n"))
        except UserError as error:
            raise UserError(f"{removed}\n{error}") from None


def _as_options(report: str) -> str:
    """The readers' advice is spelled for the command line."""
    return re.sub(
        r"--(term|scale|column|grades|course|query|encoding)\b ?(?=(\"|\d)?)", _as_option, report
    )


def _as_option(match: re.Match[str]) -> str:
    has_value, space = match[2], match[0][len(match[1]) + 2 :]
    return f"{match[1]}:" if has_value else f"the {match[1]} option{space}"


def _reload_config_as_admin(context: Context) -> str:
    """For a change to the data. The config on disk may no longer list the asker."""
    changed, campus = context.campus.host.reload_config(), context.campus.host.campus
    if campus.role(context.asker) < Role.ADMIN:
        raise UserError("The config was read again, and it no longer lists you as an admin.")
    Context(campus, context.request, context.progress).require_lasting_disk()
    return changed


def _rebuild(context: Context) -> str:
    try:
        return context.jobs.build(context.progress)
    except UserError as error:
        failed = "The config was applied, but the reload failed and the old answers stay."
        raise UserError(f"{failed}\n{error}") from None
