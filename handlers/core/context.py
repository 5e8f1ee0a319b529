"""All that a handler may use."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from db.answers.store import Answers
from db.errors import UserError
from db.folder import Folder
from db.ingest.inspection import AddOptions
from db.ingest.inventory import Listed
from db.ingest.review import Proposal
from db.settings import Settings
from db.state.store import State
from db.state.taggers import Posts
from db.state.turns import Scope
from db.tagger_files import Origin
from handlers.core.forms import HeldForms
from handlers.core.held_uploads import HeldUploads
from handlers.core.last_requests import LastRequest, LastRequests
from handlers.core.replaced_reviews import ReplacedReviews
from handlers.core.request import Asker, Call, Request, Role
from handlers.tagging.live import LiveTaggers
from models.comments.llama import Chat
from models.tagger.weights import Weights

Progress = Callable[[str], None]


class Built(NamedTuple):
    report: str  # What changed.
    namesakes: list[str]  # Earlier sources with the name of the file that was added.


class Jobs(Protocol):
    """Slow work, which the host does in child processes. A failure is raised as a UserError."""

    uploads: HeldUploads

    def reloading(self) -> AbstractContextManager[None]:
        """Held around a build or a change of sources. It refuses a second at once."""

    def build(self, progress: Progress) -> str:
        """Returns what changed."""

    def build_with(self, path: Path, options: AddOptions, progress: Progress) -> Built | Proposal:
        """Keep the file if it builds. If a table must first be confirmed, nothing is done."""

    def list_sources(self) -> list[Listed]: ...

    def remove_source(self, name: str) -> str: ...

    def read_posts(self, path: Path) -> tuple[Posts, list[str]]:
        """A file's labelled posts, and remarks on it."""

    def fit_tagger(self, base: str, examples: Posts) -> tuple[Weights, Origin]:
        """Nothing is stored."""

    def fetch_encoder_soon(self) -> None:
        """Download the sentence encoder in the background, once."""

    def write(self, chat: Chat) -> str | None:
        """The language model's answer, if it gives one."""

    def retrain_soon(self) -> None:
        """Bring the weights of chat's taggers up to their examples, in the background."""

    def refit_soon(self) -> None:
        """Bring the models up to chat's ratings and reviews, in the background."""


class Host(Protocol):
    """The process around the handlers."""

    started: float
    platforms: dict[str, str]  # How each connection is doing, in words.

    @property
    def campus(self) -> Campus:
        """As it is now."""

    def serves(self, community: str) -> bool:
        """Whether the config lists it, and it has not removed the bot."""

    def serving_since(self, community: str) -> float:
        """When the process started, or when that community last added the bot again."""

    def reload_config(self) -> str:
        """Read config.yaml again and apply it. Returns what changed."""

    def spelled(self, community: str, command: str) -> str:
        """A command as this community types it, slash included."""

    def has_custom_emoji(self, community: str) -> bool:
        """Whether its platform knows emoji names that the bot does not."""


@dataclass(frozen=True)
class Campus:
    """The installation at one moment. A reload makes a new one; work under way keeps the old."""

    folder: Folder
    settings: Settings
    answers: Answers
    state: State
    taggers: LiveTaggers
    host: Host
    jobs: Jobs
    disk_lasts: bool
    last_requests: LastRequests = field(default_factory=LastRequests)
    forms: HeldForms = field(default_factory=HeldForms)
    replaced_reviews: ReplacedReviews = field(default_factory=ReplacedReviews)

    def role(self, asker: Asker) -> Role:
        if asker.user in self.settings.admins:
            return Role.ADMIN
        return max(
            asker.role, Role.STAFF if self.lists(asker.user, asker.channel) else Role.STUDENT
        )

    def lists(self, user: str, channel: str) -> bool:
        """Whether the config names this person as that channel's staff."""
        return channel in self.settings.channels and user in self.settings.channels[channel].staff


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
    def jobs(self) -> Jobs:
        return self.campus.jobs

    @property
    def asker(self) -> Asker:
        return self.request.asker

    @property
    def call(self) -> Call:
        """A typed line has been parsed by the time that a handler runs."""
        return self.request.call if isinstance(self.request.call, Call) else Call("")

    @property
    def is_personal(self) -> bool:
        """Whether the reply may rest on what is stored about the asker."""
        return self.campus.disk_lasts and not self.call.shared

    @property
    def role(self) -> Role:
        return self.campus.role(self.asker)

    @property
    def is_moderator(self) -> bool:
        return self.role == Role.ADMIN or self.asker.user in self.campus.settings.moderators

    @property
    def last_request(self) -> LastRequest | None:
        """A public reply follows only a public request, so that it gives no private one away."""
        return self.campus.last_requests.of(self.asker, self.call.shared)

    def remember(self, request: LastRequest) -> None:
        self.campus.last_requests.hold(self.asker, self.call.shared, request)

    def spelled(self, command: str) -> str:
        return self.campus.host.spelled(self.asker.community, command)

    def turn(self, scope: Scope) -> AbstractContextManager[None]:
        """Held from reading the asker's rows, or their community's, until they are written."""
        owner = self.asker.user if scope == "user" else self.asker.community
        return self.state.turns.taken(scope, owner)

    def require_lasting_disk(self) -> None:
        if not self.campus.disk_lasts:
            raise UserError(
                "That is turned off here: this host wipes its disk at every restart, so the bot "
                "would lose it. Look-ups and tags still work. An admin can turn it on by giving "
                "the bot a volume."
            )
