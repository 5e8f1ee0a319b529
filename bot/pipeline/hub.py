"""Downloading a model from Hugging Face. Nothing is sent but the names of its files.

`bot/__init__.py` turns off the client's telemetry, which no argument can.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

import huggingface_hub

from bot import HUB_TIMEOUT_SECONDS
from bot.pipeline.stage import Say
from db.downloads import Download, Pin, has_checksum
from db.encoder_files import NETWORKS, TOKENIZER, directory_of, encoder_download, encoder_files
from db.folder import Folder, replacing, scratch
from models.errors import ModelError
from models.text.encoder import Encoder

_HEADERS = {"user-agent": "coursebot"}  # The client's own describes the machine's software.


def fetch(model: Download, step: Say = lambda _: None) -> None:
    """Download whichever of its files are missing or damaged, at the commit it is pinned to."""
    known = model.pin()
    try:
        pin = known or _look_up(model, model.revision)
    except ModelError:
        if model.is_present():  # An earlier release saved no pin, and there may be no internet.
            return
        raise
    if wanting := model.wanting(pin):
        for file in wanting:  # So that the bot does not go on loading a damaged one.
            (model.directory / file).unlink(missing_ok=True)
        if known:  # A download would go on trying for half a minute, and this gives up at once.
            _look_up(model, pin.commit)
        for file in wanting:
            step(f"Downloading {model.repository}/{file}")
            _download(model, file, pin)
        _delete_other_revisions(model)
    if not known:
        model.save_pin(pin)


def fetch_encoder(folder: Folder, setting: str, step: Say = lambda _: None) -> Encoder:
    """It is downloaded if it is missing or damaged."""
    if download := encoder_download(folder, setting):
        fetch(download, step)
    if not (files := encoder_files(folder, setting)):
        raise ModelError(f"{directory_of(folder, setting)} lacks {TOKENIZER} or {NETWORKS[-1]}")
    return Encoder(*files)


def try_fetch_encoder(folder: Folder, setting: str) -> Encoder | None:
    try:
        return fetch_encoder(folder, setting)
    except ModelError:
        return None


def _look_up(model: Download, revision: str) -> Pin:
    checksums = {}
    for file in model.files:
        with _failure_explained(model, file):
            url = huggingface_hub.hf_hub_url(model.repository, file, revision=revision)
            found = huggingface_hub.get_hf_file_metadata(
                url, token=False, headers=_HEADERS, timeout=HUB_TIMEOUT_SECONDS
            )
        if not (found.commit_hash and found.etag):
            raise ModelError(f"{url} was not answered by Hugging Face; check any proxy")
        # The branch may move before the next file is asked for.
        revision, checksums[file] = found.commit_hash, found.etag
    return Pin(revision, checksums)


def _download(model: Download, file: str, pin: Pin) -> None:
    with scratch(model.parent) as directory:
        with _failure_explained(model, file):
            huggingface_hub.hf_hub_download(
                model.repository,
                file,
                revision=pin.commit,
                local_dir=directory,
                cache_dir=directory,  # Or it would copy from the one in the home folder.
                token=False,
                headers=_HEADERS,
            )
        if not has_checksum(directory / file, pin.checksums[file]):
            raise ModelError(f"{model.repository}/{file} arrived with the wrong checksum")
        with replacing(model.directory / file) as draft:
            (directory / file).rename(draft)


def _delete_other_revisions(model: Download) -> None:
    for pattern in (model.repository, f"{model.repository}@*"):
        for directory in set(model.parent.glob(pattern)) - {model.directory}:
            shutil.rmtree(directory)


@contextmanager
def _failure_explained(model: Download, file: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The hub's client raises its own, HTTP and OS errors.
        raise ModelError(
            f"could not download {model.name}/{file} from Hugging Face ({type(error).__name__})"
        ) from error
