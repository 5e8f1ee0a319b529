"""Where a model from Hugging Face is kept in the data folder, and what its files should be."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from db.folder import replacing

# As in "owner/repo", or "owner/repo@revision".
HUB_NAME = r"\w[\w.-]*/\w[\w.-]*(?:@\w[\w.-]*)?"


class Pin(NamedTuple):
    commit: str
    checksums: dict[str, str]  # By file: its SHA-256, or its id in git, as the hub gives them.


BUILT_IN_PINS = {
    "Xenova/all-MiniLM-L6-v2": Pin(
        "751bff37182d3f1213fa05d7196b954e230abad9",
        {
            "onnx/model_quantized.onnx": (
                "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
            ),
            "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        },
    )
}


@dataclass(frozen=True)
class Download:
    parent: Path  # Holds all models of its kind.
    name: str  # A HUB_NAME.
    files: tuple[str, ...]

    @property
    def repository(self) -> str:
        return self.name.partition("@")[0]

    @property
    def revision(self) -> str:
        return self.name.partition("@")[2] or "main"

    @property
    def directory(self) -> Path:
        return self.parent / self.name

    def pin(self) -> Pin | None:
        """Ours, or else that of the first download."""
        if (ours := BUILT_IN_PINS.get(self.name)) and set(self.files) <= set(ours.checksums):
            return ours
        with suppress(FileNotFoundError, ValueError, TypeError):  # Not yet written, or damaged.
            return Pin(**json.loads(self._pin_file.read_bytes()))
        return None

    def save_pin(self, pin: Pin) -> None:
        with replacing(self._pin_file) as draft:
            draft.write_text(json.dumps(pin._asdict(), indent=2))

    def is_present(self) -> bool:
        return all((self.directory / file).is_file() for file in self.files)

    def wanting(self, pin: Pin) -> list[str]:
        """The files that are missing or damaged. Each is read in full."""
        return [f for f in self.files if not has_checksum(self.directory / f, pin.checksums[f])]

    def is_verified(self) -> bool:
        return (pin := self.pin()) is not None and not self.wanting(pin)

    @property
    def _pin_file(self) -> Path:
        return self.directory / f"{self.files[0]}.pin.json"


def has_checksum(path: Path, checksum: str) -> bool:
    if not path.is_file():
        return False
    # The hub knows a large file by its SHA-256, and a small one by git's hash of a blob.
    blob = b"blob %d\0" % path.stat().st_size
    digests = (hashlib.sha256(), hashlib.sha1(blob), hashlib.sha256(blob))
    return any(_digest(path, each) == checksum for each in digests)


def _digest(path: Path, started: hashlib._Hash) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: started).hexdigest()
