"""The language model's line for an answer. It runs in a worker, which starts with the first."""

import logging
import threading
from collections.abc import Callable

from bot.pipeline.language_model import ask_model, find_model
from bot.runtime.worker import Worker
from db.folder import Folder
from db.settings import Settings
from models.comments.llama import Chat
from models.errors import ModelError

log = logging.getLogger(__name__)

MOST_WAITING = 3  # A line takes seconds, and its answer is whole without it.
PATIENCE_SECONDS = 120


class Writer:
    def __init__(self, folder: Folder, settings: Callable[[], Settings]) -> None:
        self._folder, self._settings = folder, settings
        self._worker: Worker | None = None
        self._places = threading.Semaphore(MOST_WAITING)
        self._turn = threading.Lock()

    def write(self, chat: Chat) -> str | None:
        """None if too many are waiting, or the model fails."""
        if not self._places.acquire(blocking=False):
            return None
        try:
            with self._turn:
                return self._write(chat)
        finally:
            self._places.release()

    def stop(self) -> None:
        if worker := self._worker:
            worker.stop()

    def _write(self, chat: Chat) -> str | None:
        deadline = threading.Timer(PATIENCE_SECONDS, self.stop)
        deadline.start()
        try:
            model = find_model(self._settings().llm_model, self._folder)
            self._worker = self._worker or Worker("llama.cpp")
            return ask_model(self._worker, model, chat)
        except ModelError as error:
            log.warning("Language model: %s.", error)
            if self._worker:
                self._worker.close()
            self._worker = None
            return None
        finally:
            deadline.cancel()
