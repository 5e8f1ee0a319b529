"""The taggers that a running process holds in memory."""

from db.folder import Folder


class LiveTaggers:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
