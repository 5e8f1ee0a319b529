"""Files sent to /reload that wait for their senders to confirm them."""

import atexit
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from db.folder import Folder, sweep
from db.ingest.inspection import AddOptions
from db.ingest.review import Proposal
from handlers.core.request import Asker

WAIT_MINUTES = 10


@dataclass(frozen=True)
class HeldUpload:
    name: str
    path: Path  # In a scratch directory, which only the bot's account can open.
    delete: Callable[[], None]
    options: AddOptions
    proposal: Proposal
    # In each of the proposal's buttons, so that those of an earlier one do nothing.
    token: str = field(default_factory=lambda: secrets.token_hex(4))


class HeldUploads:
    """One for each admin at most. They are known only to this process, and go when it does."""

    def __init__(self, folder: Folder) -> None:
        self.can_wait = True  # False in a process that ends with its first reply.
        self._held: dict[tuple[str, str], tuple[HeldUpload, threading.Timer]] = {}
        self._lock = threading.Lock()
        sweep(folder.root)  # What a killed process left.
        atexit.register(self.delete_all)

    def hold(self, asker: Asker, upload: HeldUpload) -> None:
        timer = threading.Timer(WAIT_MINUTES * 60, self.delete, [asker, upload])
        timer.daemon = True
        with self._lock:
            earlier = self._held.get(_key(asker))
            self._held[_key(asker)] = upload, timer
            timer.start()
        if earlier:
            earlier[1].cancel()
            earlier[0].delete()

    def of(self, asker: Asker) -> HeldUpload | None:
        held = self._held.get(_key(asker))
        return held[0] if held else None

    def take(self, asker: Asker, upload: HeldUpload) -> bool:
        """Stop its clock. If it was still waiting, the caller must now hold it or delete it."""
        with self._lock:
            if self.of(asker) is not upload:
                return False
            self._held.pop(_key(asker))[1].cancel()
        return True

    def delete(self, asker: Asker, upload: HeldUpload) -> bool:
        if is_taken := self.take(asker, upload):
            upload.delete()
        return is_taken

    def delete_all(self) -> None:
        with self._lock:
            held, self._held = self._held, {}
        for upload, timer in held.values():
            timer.cancel()
            upload.delete()


def _key(asker: Asker) -> tuple[str, str]:
    return asker.community, asker.user
