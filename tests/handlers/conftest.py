import shutil

import pytest

from db.folder import Folder
from tests.handlers import registration


@pytest.fixture
def registration_folder(built_once, tmp_path):
    """A test's own copy, with no chat state."""
    shutil.copytree(built_once("registration", registration.FILL).root, tmp_path / "data")
    return Folder(tmp_path / "data")
