"""A digest of the code and the libraries. An upgrade of either may change any result."""

import hashlib
import re
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

_PROJECT = Path(__file__).parents[2]
_PACKAGES = ("db", "models", "bot/pipeline")


@cache
def software_digest() -> str:
    digest = hashlib.sha256(repr(library_versions()).encode())
    for package in _PACKAGES:
        for path in sorted((_PROJECT / package).rglob("*.*")):
            if path.is_file() and path.parent.name != "__pycache__":
                digest.update(path.read_bytes())
    return digest.hexdigest()


def library_versions() -> dict[str, str]:
    versions = {}
    for requirement in metadata.requires("coursebot") or ():
        name = re.split(r"[^\w.-]", requirement)[0]
        with suppress(metadata.PackageNotFoundError):  # An extra that is not installed.
            versions[name] = metadata.version(name)
    return versions
