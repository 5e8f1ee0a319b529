"""Downloads the default encoder for the tests, as a build would: `python -m tests.real_encoder`."""

import sys
from pathlib import Path

from db.folder import Folder
from db.settings import Settings

FOLDER = Folder(Path(sys.prefix) / "test-data")

if __name__ == "__main__":
    from bot.pipeline.hub import fetch_encoder

    fetch_encoder(FOLDER, Settings().encoder)
