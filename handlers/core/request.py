"""What an adapter hands over: who asks, and for what."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from db import limits
from db.errors import UserError
from db.folder import Folder, scratch
from db.state.messages import MessageKey
from handlers.tagging.messages import Message

TERMINAL = "terminal"


class Role(IntEnum):
    STUDENT = 0
    STAFF = 1
    ADMIN = 2


@dataclass(frozen=True)
class Asker:
    """Ids are the platform's own. For a thread or forum post, `channel` is its parent."""

    community: str
    channel: str
    user: str
    role: Role = Role.STUDENT  # By the platform's permissions here. The config may raise it.


@dataclass(frozen=True)
class Call:
    """A command and its arguments, as text. A button holds one whole, so it never expires."""

    command: str  # "course", or with a subcommand, "tags watch"
    arguments: Mapping[str, str] = field(default_factory=dict)
    shared: bool = False

    def encode(self) -> str:
        return f"{'!' if self.shared else ''}{self.command}?{urlencode(self.arguments, safe=',:/')}"

    @classmethod
    def decode(cls, text: str) -> Call:
        command, _, query = text.partition("?")
        return cls(command.removeprefix("!"), dict(parse_qsl(query)), command.startswith("!"))


def call(command: str, /, **arguments: object) -> Call:
    return Call(command, {k: str(v) for k, v in arguments.items() if v not in (None, "")})


@dataclass(frozen=True)
class Upload:
    """A file handed to the bot. Nothing is downloaded until a permitted handler wants it."""

    name: str
    size: int
    save: Callable[[Path], object]  # Blocks; called from the handler's thread.

    @contextmanager
    def saved(self, folder: Folder) -> Iterator[Path]:
        if self.size > limits.UPLOAD_BYTES:
            most = limits.size(limits.UPLOAD_BYTES)
            raise UserError(f"{self.name} is over the limit of {most} for a file sent in chat.")
        with scratch(folder.root) as directory:
            path = directory / (PurePath(self.name).name.strip(".")[-60:] or "upload")
            self.save(path)
            yield path


class ChannelView(NamedTuple):
    """Another channel of the community, as it is now and as the asker may see it."""

    name: str
    is_staff: bool


def unseen_channel(channel: str) -> ChannelView:
    return ChannelView(f"channel {channel}", is_staff=False)


@dataclass(frozen=True)
class Request:
    asker: Asker
    call: Call | str  # Or the line as typed, where the platform does not split it.
    upload: Upload | None = None
    # A message menu's target; or, for a button with a `message` argument, that message afresh.
    message: Message | None = None
    look_up: Callable[[str], ChannelView] = unseen_channel  # May block, on a handler's thread.
    # These messages as they are now, with None for one that is gone. It may block too, and leaves
    # out those that the platform does not hand over in time.
    fetch: Callable[[Sequence[MessageKey]], Mapping[MessageKey, Message | None]] = lambda _: {}
    filled: Mapping[str, str] | None = None  # A submitted form's values, to add to its call.
