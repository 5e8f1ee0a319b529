"""/reload: re-read the config and the sources, rebuild, and swap."""

from handlers.command import Option, command
from handlers.context import Context
from handlers.phrases import joined
from handlers.reply import Reply
from handlers.request import Role, Upload

FILE = Option("file", "A data file or archive to add first", is_file=True)


@command("reload", "Re-read the config and data, and rebuild the answers", FILE, role=Role.ADMIN)
def reload(context: Context, file: Upload | None = None) -> Reply:
    host, added = context.campus.host, ""
    if file:
        context.require_lasting_disk()
        with file.saved() as path:
            added = host.run("add", str(path), progress=context.progress)
    return Reply("Reloaded", joined([added, host.reload(context.progress)], "\n"))
