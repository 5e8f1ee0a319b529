"""The slow work that handlers ask for. Each job runs a function of the pipeline in a worker."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bot.pipeline import hub
from bot.pipeline.language_model import ask_model, find_model
from bot.pipeline.stage import Build
from db.errors import UserError, machine_failures_explained
from db.folder import Folder
from db.ingest import inventory
from db.ingest.addition import addition_from
from db.ingest.inspection import AddOptions, inspect_path
from db.ingest.inventory import Listed
from db.ingest.review import Proposal
from db.settings import Settings
from db.state.taggers import Posts, check_size
from db.tagger_files import Origin
from db.worker import Worker, report_step
from handlers.core.context import Built, Progress
from handlers.core.held_uploads import HeldUploads
from models.comments.llama import Chat
from models.errors import ModelError
from models.tagger.weights import Weights

log = logging.getLogger(__name__)

MOST_REPORT_LINES = 60
MOST_WAITING_CHATS = 3  # A line takes seconds, and its answer is whole without it.
CHAT_TIMEOUT_SECONDS = 120


class WorkerJobs:
    def __init__(self, folder: Folder, settings: Callable[[], Settings]) -> None:
        self.uploads = HeldUploads(folder)
        self._folder = folder
        self._settings = settings
        self._workers: set[Worker] = set()
        self._reloading = threading.Lock()
        self._building = threading.Lock()  # So that a reload waits out a refit, and is not refused.
        self._training = threading.Lock()  # Two at once might not fit in memory.
        self._retraining = Background("A tagger could not be retrained", self._retrain)
        self._refitting = Background("Ratings and reviews could not be refitted", self._refit)
        self._fetching = Background("The encoder could not be downloaded", self._fetch_encoder)
        self._has_fetched = False
        self._language_model = LanguageModel(folder, settings)

    @contextmanager
    def reloading(self) -> Iterator[None]:
        if not self._reloading.acquire(blocking=False):
            raise UserError("A reload is already running. Wait for it to finish.")
        try:
            yield
        finally:
            self._reloading.release()

    def build(self, progress: Progress) -> str:
        with self._building:
            return self.run(_build, self._current_build(), [], report_step, progress=progress)

    def build_with(self, path: Path, options: AddOptions, progress: Progress) -> Built | Proposal:
        with self._building:
            build, can_ask = self._current_build(), self.uploads.can_wait
            return self.run(_add, build, path, options, can_ask, report_step, progress=progress)

    def list_sources(self) -> list[Listed]:
        return self.run(inventory.listing, self._folder, self._settings())

    def remove_source(self, name: str) -> str:
        return self.run(inventory.remove_named, self._folder, name)

    def read_posts(self, path: Path) -> tuple[Posts, list[str]]:
        return self.run(_read_upload, path, self._settings())

    def fit_tagger(self, base: str, examples: Posts) -> tuple[Weights, Origin]:
        with self._training:
            return self.run(_fit_tagger, self._current_build(), base, examples)

    def retrain_soon(self) -> None:
        self._retraining.request()

    def refit_soon(self) -> None:
        self._folder.refit_due.touch()  # If this process dies first, the next one finds it.
        self._refitting.request()

    def fetch_encoder_soon(self) -> None:
        if not self._has_fetched:
            self._has_fetched = True
            self._fetching.request()

    def write(self, chat: Chat) -> str | None:
        return self._language_model.write(chat)

    def wait(self) -> None:
        """Until the background work that was asked for is done."""
        self._retraining.wait()
        self._refitting.wait()
        self._fetching.wait()

    def stop(self) -> None:
        """End the workers, so that the replies that wait on them can be sent."""
        for worker in list(self._workers):
            worker.stop()
        self._language_model.worker.stop()
        self.uploads.delete_all()

    def run[T](
        self, function: Callable[..., T], *arguments: Any, progress: Progress = lambda _: None
    ) -> T:
        with machine_failures_explained(), Worker(function.__name__) as worker:
            self._workers.add(worker)
            try:
                worker.start(function, *arguments)
                return worker.result(progress)
            except ModelError as error:
                raise UserError(str(error)) from None
            except UserError, MemoryError, OSError:
                raise
            except Exception:
                log.exception("A job failed")
                raise UserError(
                    "The job crashed. An admin can find why in the bot's log."
                ) from None
            finally:
                self._workers.discard(worker)

    def _current_build(self) -> Build:
        return Build(self._folder, self._settings())

    def _retrain(self) -> None:
        with self._training:
            self.run(_retrain_taggers, self._current_build(), report_step)

    def _fetch_encoder(self) -> None:
        self.run(_fetch_encoder, self._folder, self._settings().encoder)

    def _refit(self) -> None:
        with self._building:
            self.run(_refit_to_chat, self._current_build())


class Background:
    """Work that nobody waits for. One run serves all the requests made before it starts."""

    def __init__(self, failure: str, work: Callable[[], None]) -> None:
        self._failure = failure
        self._work = work
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "background")
        self._latest: Future[None] | None = None

    def request(self) -> None:
        with self._lock:
            if not self._latest or self._latest.running() or self._latest.done():
                self._latest = self._thread.submit(self._attempt)

    def wait(self) -> None:
        if self._latest:
            self._latest.result()

    def _attempt(self) -> None:
        try:
            self._work()
        except UserError as error:
            log.warning("%s; the next start or reload will try again. %s", self._failure, error)


class LanguageModel:
    """Its worker is kept between answers, as the model is slow to load."""

    def __init__(self, folder: Folder, settings: Callable[[], Settings]) -> None:
        self.worker = Worker("llama.cpp")
        self._folder, self._settings = folder, settings
        self._waiting = threading.Semaphore(MOST_WAITING_CHATS)
        self._lock = threading.Lock()

    def write(self, chat: Chat) -> str | None:
        """None if too many are waiting, or the model fails."""
        if not self._waiting.acquire(blocking=False):
            return None
        timeout = threading.Timer(CHAT_TIMEOUT_SECONDS, self.worker.stop)
        with self._lock:
            timeout.start()
            try:
                model = find_model(self._settings().llm_model, self._folder)
                return ask_model(self.worker, model, chat)
            except ModelError as error:
                log.warning("Language model: %s.", error)
                self.worker.close()
                return None
            finally:
                timeout.cancel()
                self._waiting.release()


# The rest runs in workers. Its imports keep pandas and scikit-learn out of the serving process.


def _add(
    build: Build, path: Path, options: AddOptions, can_ask: bool, step: Progress
) -> Built | Proposal:
    inspection = inspect_path(build.folder, build.settings, path, options, step)
    if can_ask and (waiting := inspection.waiting):
        return waiting[0]
    lines: list[str] = []
    with _failing_with(lines):
        if not (addition := addition_from(inspection, lines.append)):
            raise UserError("It holds nothing to add. docs/data.md lists what coursebot reads.")
    if options.dry_run:
        return Built("\n".join([*lines[-MOST_REPORT_LINES:], addition.if_kept]), [])
    report = _build(Build(build.folder, build.settings, addition), lines, step)
    return Built(report, [source.full_name for source in addition.namesakes])


def _build(build: Build, lines: list[str], step: Progress) -> str:
    """`lines` are the report so far."""
    from bot.pipeline import driver

    with _failing_with(lines):
        driver.update_answers(build, step, lines.append)
    return "\n".join(lines[-MOST_REPORT_LINES:])


@contextmanager
def _failing_with(lines: list[str]) -> Iterator[None]:
    """An error is told after the report up to then."""
    try:
        yield
    except UserError as error:
        raise UserError("\n".join([*lines[-MOST_REPORT_LINES:], str(error)])) from None


def _refit_to_chat(build: Build) -> None:
    from bot.pipeline import driver

    driver.refit_to_chat(build)


def _fetch_encoder(folder: Folder, setting: str) -> None:
    hub.fetch_encoder(folder, setting)  # An encoder cannot be sent back.


def _read_upload(path: Path, settings: Settings) -> tuple[Posts, list[str]]:
    from bot.pipeline import training

    posts, remarks = training.read_posts(path, settings)
    distinct = list(dict.fromkeys(posts))
    check_size(distinct)  # Here, so that too many never reach the bot's memory.
    return distinct, remarks


def _fit_tagger(build: Build, base: str, examples: Posts) -> tuple[Weights, Origin]:
    from bot.pipeline import training

    return training.fit_copy(build, base, examples)


def _retrain_taggers(build: Build, step: Progress) -> None:
    from bot.pipeline import training

    training.refresh_own(build, step)
