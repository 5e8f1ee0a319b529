import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from db.encoder_files import encoder_files
from db.folder import Folder
from db.settings import Settings
from tests.real_encoder import FOLDER
from tests.reviewing_campus import catalog_only, courses
from tests.support import asker_of, at_the_mode, run_cli

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# No test reaches Hugging Face. Those that want a model name its folder, or use the `hub` fixture.
os.environ["HF_HUB_OFFLINE"] = "1"
# The threads of llama.cpp spin while they wait for each other, which on a busy machine is for long.
os.environ["OMP_NUM_THREADS"] = "1"

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"
SLOW_BUILDS = ["harvard_folder", "ucsd_folder"]


@pytest.hookimpl(tryfirst=True)  # Before xdist reads the groups.
def pytest_collection_modifyitems(items):
    """The slow builds start first. One process takes all the tests of each, so none waits for it.

    Other tests stay with their file, whose fixtures are then set up once.
    """

    def slow_build(item):
        return next((name for name in SLOW_BUILDS if name in item.fixturenames), None)

    for item in items:
        item.add_marker(pytest.mark.xdist_group(slow_build(item) or item.path.stem))
    items.sort(key=lambda item: [*SLOW_BUILDS, None].index(slow_build(item)))


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the published data sets are not in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def real_encoder():
    """Its folder."""
    if not (files := encoder_files(FOLDER, Settings().encoder)):
        pytest.skip("the sentence encoder has not been downloaded: run `make encoder`")
    return files.tokenizer.parent


@pytest.fixture(scope="session")
def built_once(tmp_path_factory, worker_id):
    """built_once(name, fill): a data folder that `fill` sets up once for all test processes."""
    base = tmp_path_factory.getbasetemp()
    base = base if worker_id == "master" else base.parent

    def folder_for(name, fill):
        folder, done = Folder(base / name), base / f"{name}.done"
        with FileLock(base / f"{name}.lock"):
            if not done.exists():
                fill(folder)
                done.touch()
        return folder

    return folder_for


@pytest.fixture(scope="session")
def demo_folder(built_once):
    """The built demo campus. Shared, so not to be changed."""
    return built_once("demo", lambda folder: run_cli(folder, "demo", input=""))


@pytest.fixture
def catalog_folder(built_once, tmp_path):
    """A test's own copy of a built campus that has six courses and nothing but their catalog."""
    built = built_once("catalog-only", catalog_only(courses(6)))
    shutil.copytree(built.root, tmp_path / "catalog")
    return Folder(tmp_path / "catalog")


@pytest.fixture(scope="session")
def harvard_folder(built_once, shared_data):
    """All of the real Q reports, built. Shared, so not to be changed."""

    def fill(folder):
        run_cli(folder, "add", shared_data / "qguide")
        run_cli(folder, "build")

    return built_once("harvard", fill)


@pytest.fixture(scope="session")
def ucsd_folder(built_once, shared_data):
    """UC San Diego's evaluations, catalog and schedules, built. Shared, so not to be changed."""

    def fill(folder):
        files = shared_data / "campuses" / "ucsd"
        run_cli(folder, "add", *(files / n for n in ("data.csv", "courses.tsv", "schedules")))
        run_cli(folder, "build")

    return built_once("ucsd", fill)


@pytest.fixture(scope="session")
def with_encoder(built_once, real_encoder):
    """with_encoder(folder): a shared copy of a built folder, with the real encoder."""

    def copy_of(built):
        def fill(folder):
            shutil.copytree(built.root, folder.root)
            folder.config.write_text(f"encoder: {real_encoder}")
            run_cli(folder, "build")

        return built_once(f"encoded-{built.root.name}", fill)

    return copy_of


@pytest.fixture(scope="session")
def encoded_harvard_folder(with_encoder, harvard_folder):
    return with_encoder(harvard_folder)


@pytest.fixture
def folder(demo_folder, tmp_path):
    """A test's own copy of the built demo campus, with no chat state."""
    shutil.copytree(demo_folder.root, tmp_path / "data", ignore=shutil.ignore_patterns("state.db*"))
    return Folder(tmp_path / "data")


@pytest.fixture
def ask(folder):
    return asker_of(folder)


@pytest.fixture
def unsampled():
    with at_the_mode():
        yield
