"""Finding the local language model, and getting its answers within a time budget."""

import re
import time
from importlib.util import find_spec
from pathlib import Path

from bot.pipeline import hub
from bot.pipeline.cache import digest, open_cache
from bot.pipeline.stage import Say
from db.downloads import HUB_NAME, Download
from db.folder import Folder
from db.settings import Settings
from db.worker import Worker, WorkerDied
from models.comments import llama
from models.comments.llama import Chat
from models.errors import ModelError


def answer_all(
    chats: list[Chat], folder: Folder, settings: Settings, step: Say = lambda _: None
) -> tuple[list[str | None], str]:
    """Each chat's answer, or None if its turn did not come; and why the model stopped, if it did.

    An answer is cached as soon as it is made.
    """
    keys = [digest(chat) for chat in chats]
    answers: dict[str, bytes] = {}
    problem = ""
    # llama.cpp aborts on some damaged files, so it runs in a worker.
    with open_cache(folder, "summaries", keys) as cache, Worker("llama.cpp") as worker:
        try:
            if download := model_download(settings.llm_model, folder):
                _require_installed()
                hub.fetch(download, step)
            model = find_model(settings.llm_model, folder)
            identity = digest([model.name, model.stat().st_size, model.stat().st_mtime_ns])
            answers = cache.load(identity)
            deadline = time.monotonic() + settings.llm_seconds
            for key, chat in zip(keys, chats, strict=True):
                if key not in answers and time.monotonic() < deadline:
                    answers[key] = ask_model(worker, model, chat).encode()
                    cache.save(identity, {key: answers[key]})
        except ModelError as error:
            problem = str(error)
    return [answers[key].decode() if key in answers else None for key in keys], problem


def model_download(name: str, folder: Folder) -> Download | None:
    """None unless the name is one on Hugging Face, like `owner/repo/file.gguf`."""
    parts = re.fullmatch(rf"({HUB_NAME})/((?:\w[^/]*/)*[^/]+\.gguf)", name)
    if not parts or (folder.root / name).parent.is_dir():
        return None
    return Download(folder.language_models, parts[1], (parts[2],))


def find_model(name: str, folder: Folder) -> Path:
    """A file that was downloaded, or one at a path from the data folder."""
    if download := model_download(name, folder):
        if not download.is_present():
            raise ModelError(f"{name} has not been downloaded; `coursebot build` does that")
        return download.directory / download.files[0]
    path = folder.root / Path(name).expanduser()
    if not path.is_file():
        raise ModelError(
            f"there is no model file at {path}; set llm_model to a GGUF file's path or to a "
            "Hugging Face name like owner/repo/file.gguf"
        )
    return path


def _require_installed() -> None:
    if find_spec("llama_cpp") is None:
        raise ModelError("llama-cpp-python is not installed; run scripts/install-llm.sh")


def ask_model(worker: Worker, model: Path, chat: Chat) -> str:
    _require_installed()
    try:
        return worker.call(llama.answer, model, chat)
    except WorkerDied, ValueError, RuntimeError:
        raise ModelError(
            f"llama.cpp could not run {model}; check that it is a whole GGUF file of a chat "
            "model, and that it fits in memory"
        ) from None
