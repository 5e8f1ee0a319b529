"""/reload and /sources: changing the data, and rebuilding the answers from it."""

import re

from db.errors import UserError
from db.ingest.addition import AddOptions, check_encoding
from db.ingest.hints import Hints
from db.output import counted
from handlers.core.command import Option, command
from handlers.core.context import Context
from handlers.core.options import PAGE
from handlers.core.reply import Button, Field, Reply
from handlers.core.request import Role, Upload, call
from handlers.views.paging import page_buttons, page_of
from handlers.views.phrases import joined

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
DRY_RUN = Option("dry_run", "Show what is understood, and keep nothing", choices=("yes", "no"))
SOURCE = Option("source", "A source's name", required=True, hidden=True)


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
    DRY_RUN,
    role=Role.ADMIN,
)
def reload(
    context: Context,
    file: Upload | None = None,
    replace: str = "",
    encoding: str = "",
    column: str = "",
    dry_run: str = "",
    **said: str,
) -> Reply:
    if file is None:
        if replace or encoding or column or said or dry_run == "yes":
            raise UserError("Attach the file that this is about.")
        changed = context.campus.host.reload_config()
        with context.jobs.reloading():
            return Reply("Reloaded", joined([_rebuild(context), changed], "\n"))

    hints = Hints.of(column.split(";"), **said)
    changed = _reload_config_as_admin(context)
    options = AddOptions(encoding=encoding, replace=replace, hints=hints, dry_run=dry_run == "yes")
    with context.jobs.reloading(), file.saved(context.campus.folder) as path:
        try:
            report, namesakes = context.jobs.build_with(path, options, context.progress)
        except UserError as error:
            raise UserError(
                f"{file.name} was not added, and the old answers stay.\n{_as_options(str(error))}"
            ) from None
    report = _as_options(report)
    if options.dry_run:
        return Reply("Nothing was kept", joined([report, changed], "\n"))
    offer = namesakes and (
        f"An earlier source is also called {file.name}. Both count. If this one corrects it, "
        "remove the earlier one."
    )
    buttons = [
        Button(f"Replace the earlier {name}", call("sources-remove", source=name))
        for name in namesakes
    ]
    return Reply("Reloaded", joined([report, changed, offer], "\n"), buttons=buttons)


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
