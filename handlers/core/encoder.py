"""The sentence encoder of a running process, loaded on first use."""

import logging
import threading
from functools import lru_cache

from db.encoder_files import EncoderFiles, encoder_files
from db.folder import Folder, stamp
from models.errors import ModelError
from models.text.encoder import Encoder

log = logging.getLogger(__name__)

_loading = threading.Lock()  # Or a rush of first requests would each load a copy.


def local_encoder(folder: Folder, setting: str) -> Encoder | None:
    """Nothing is downloaded."""
    if not (files := encoder_files(folder, setting)):
        return None
    with _loading:
        return _loaded(files, tuple(map(stamp, files)))


@lru_cache(1)
def _loaded(files: EncoderFiles, _stamps: object) -> Encoder | None:
    try:
        return Encoder(*files)
    except ModelError as error:
        log.warning("Encoder: %s. Words alone are used.", error)
        return None
