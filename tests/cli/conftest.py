import pytest

from db.folder import Folder


@pytest.fixture(autouse=True)
def never_sampled(unsampled):
    """No test of the command line is about a fit's intervals."""


@pytest.fixture
def empty(tmp_path):
    return Folder(tmp_path / "new")


@pytest.fixture
def saved(tmp_path):
    def saved(name, text):
        path = tmp_path / "files" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return saved
