"""Getting the sentence encoder, and encoding many texts so that none is done twice."""

import hashlib
import os
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np

from bot.pipeline import hub
from bot.pipeline.stage import Say
from db.database import IN_LIST, as_list
from db.encoder_files import NETWORKS, TOKENIZER, directory_of, encoder_download, encoder_files
from db.folder import Folder
from models.errors import ModelError
from models.text.encoder import STORED, Encoder

SAVED_EVERY = 2_000  # Texts. A killed build loses no more than these.
MOST_THREADS = 8


def fetch_encoder(folder: Folder, setting: str, step: Say = lambda _: None) -> Encoder:
    """It is downloaded if it is missing or damaged."""
    if download := encoder_download(folder, setting):
        hub.fetch(download, step)
    if not (files := encoder_files(folder, setting)):
        raise ModelError(f"{directory_of(folder, setting)} lacks {TOKENIZER} or {NETWORKS[-1]}")
    return Encoder(*files)


def try_fetch_encoder(folder: Folder, setting: str) -> Encoder | None:
    try:
        return fetch_encoder(folder, setting)
    except ModelError:
        return None


def encode_all(encoder: Encoder, texts: Sequence[str], cache: Path, step: Say) -> np.ndarray:
    """A row for each. The cache is left with just these, so nothing outlives its source there."""
    try:
        return _encode_all(encoder, texts, cache, step)
    except sqlite3.DatabaseError:  # A damaged cache is only lost work.
        cache.unlink()
        return _encode_all(encoder, texts, cache, step)


def _encode_all(encoder: Encoder, texts: Sequence[str], cache: Path, step: Say) -> np.ndarray:
    from sqlite_utils import Database

    keys = [
        hashlib.sha256(f"{encoder.identity} {text}".encode()).hexdigest()[:24] for text in texts
    ]
    cache.parent.mkdir(parents=True, exist_ok=True)
    with closing(Database(cache)) as database, ThreadPoolExecutor(_threads()) as pool:
        database.execute("PRAGMA secure_delete = ON")
        table = database.table("vectors")
        table.create({"key": str, "vector": bytes}, pk="key", if_not_exists=True)
        with database.atomic():
            table.delete_where(f"key NOT {IN_LIST}", [as_list(keys)])
        known = dict(database.execute("SELECT key, vector FROM vectors"))
        new = list(
            {key: text for key, text in zip(keys, texts, strict=True) if key not in known}.items()
        )
        for start in range(0, len(new), SAVED_EVERY):
            step(f"Encoding texts for search: {start:,} of {len(new):,}")
            batch = dict(new[start : start + SAVED_EVERY])
            vectors = (
                each.astype(STORED).tobytes() for each in pool.map(encoder.vector, batch.values())
            )
            made = dict(zip(batch, vectors, strict=True))
            with database.atomic():
                table.insert_all({"key": key, "vector": vector} for key, vector in made.items())
            known |= made
    return encoder.unpacked(known[key] for key in keys)


def _threads() -> int:
    return min(os.cpu_count() or 1, MOST_THREADS)
