"""All that a handler may use."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from db.answers.store import Answers
from db.errors import UserError
from db.folder import Folder
from db.settings import Settings
from db.state.store import State
from handlers.request import Asker, Request, Role
from handlers.tagging.live import LiveTaggers

Progress = Callable[[str], None]


class Host(Protocol):
    """The process around the handlers."""

    started: float
    platforms: dict[str, str]  # How each connection is doing, in words.

    def reload(self, progress: Progress) -> str:
        """Re-read the config, rebuild and swap. Returns what changed."""

    def run(self, *arguments: str, progress: Progress | None = None) -> str:
        """Run a coursebot command in a child process. Returns its report or raises its error."""

    def spelled(self, community: str, command: str) -> str:
        """A command as this community types it, slash included."""


@dataclass(frozen=True)
class Campus:
    """The installation at one moment. A reload makes a new one; work under way keeps the old."""

    folder: Folder
    settings: Settings
    answers: Answers
    state: State
    taggers: LiveTaggers
    host: Host
    disk_lasts: bool

    def role(self, asker: Asker) -> Role:
        if asker.user in self.settings.admins:
            return Role.ADMIN
        channel = self.settings.channels.get(asker.channel)
        listed = channel is not None and asker.user in channel.staff
        return max(asker.role, Role.STAFF if listed else Role.STUDENT)


@dataclass(frozen=True)
class Context:
    campus: Campus
    request: Request
    progress: Progress

    @property
    def answers(self) -> Answers:
        return self.campus.answers

    @property
    def state(self) -> State:
        return self.campus.state

    @property
    def asker(self) -> Asker:
        return self.request.asker

    @property
    def role(self) -> Role:
        return self.campus.role(self.asker)

    def spelled(self, command: str) -> str:
        return self.campus.host.spelled(self.asker.community, command)

    def require_lasting_disk(self) -> None:
        if not self.campus.disk_lasts:
            raise UserError(
                "That is turned off here: this host wipes its disk at every restart, so the bot "
                "would lose it. Look-ups and tags still work. An admin can turn it on by giving "
                "the bot a volume."
            )
