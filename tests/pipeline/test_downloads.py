"""A model is downloaded into the data folder, once, and stays what it was."""

import shutil

import pytest

from bot.pipeline import language_model
from db.answers.store import Answers
from db.encoder_files import NETWORKS, TOKENIZER
from db.folder import Folder
from db.schema.indexes import CourseVector
from db.settings import Settings
from tests.support import run_cli

NETWORK, DEFAULT = NETWORKS[0], Settings().encoder
DAMAGE = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:-100]),
    "overwritten": lambda path: path.write_bytes(path.read_bytes()[::-1]),
    "deleted": lambda path: path.unlink(),
}


@pytest.fixture
def campus(tmp_path, monkeypatch):
    monkeypatch.setattr(language_model, "find_spec", lambda name: name)
    folder = Folder(tmp_path / "data")
    folder.sources.mkdir(parents=True)
    (folder.sources / "catalog.csv").write_text("course,title,description\nART 1,Clay,Pots.\n")
    return folder


def build(campus, **settings):
    campus.config.write_text("".join(f"{key}: {value}\n" for key, value in settings.items()))
    return run_cli(campus, "build").output


def build_with_model(campus, name="owner/repo/model.gguf"):
    return build(campus, encoder="none", llm_model=name)


def stored(campus, name):
    return [path.read_bytes() for path in campus.root.rglob(name)]


def is_encoded(campus):
    return bool(Answers(campus.answers).select(CourseVector))


def save(directory, files):
    """As an earlier release left them, with no record of their revision."""
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content)


@pytest.mark.encoder
def test_the_default_encoder_does_not_follow_its_repository(campus, hub, from_the_hub):
    hub.push({NETWORK: b"newer", TOKENIZER: b"{}"})
    build(campus)
    assert is_encoded(campus)


@pytest.mark.encoder
def test_other_bytes_under_the_default_revision_are_refused(campus, hub, from_the_hub):
    (files,) = hub.commits.values()
    files[TOKENIZER] += b"\n"
    assert "checksum" in build(campus)
    assert not is_encoded(campus) and not stored(campus, TOKENIZER)


@pytest.mark.encoder
@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", [NETWORK, TOKENIZER])
def test_the_next_build_replaces_a_damaged_encoder(
    campus, hub, from_the_hub, encoder_bytes, name, damage
):
    build(campus)
    DAMAGE[damage](path := campus.cache / "encoders" / DEFAULT / name)
    assert "`coursebot build` downloads it" in run_cli(campus, "doctor", ok=False).output
    hub.requests.clear()
    build(campus)
    assert path.read_bytes() == encoder_bytes[name] and is_encoded(campus)
    assert hub.downloads == [path.name]


@pytest.mark.encoder
@pytest.mark.parametrize("name", [DEFAULT, "owner/repo"])
def test_an_encoder_from_an_earlier_release_works_with_no_hub(campus, encoder_bytes, name):
    save(campus.cache / "encoders" / name, encoder_bytes)
    build(campus, encoder=name)
    assert is_encoded(campus)


@pytest.mark.encoder
def test_an_encoder_from_an_earlier_release_is_checked(campus, hub, encoder_bytes):
    hub.push(encoder_bytes)
    save(campus.cache / "encoders/owner/repo", encoder_bytes | {TOKENIZER: b"{"})
    build(campus, encoder="owner/repo")
    assert is_encoded(campus) and hub.downloads == [TOKENIZER]


@pytest.mark.encoder
def test_an_admin_can_pin_an_encoder(campus, hub, encoder_bytes):
    commit = hub.push(encoder_bytes)
    hub.push({NETWORK: b"newer", TOKENIZER: b"{}"})
    build(campus, encoder=f"owner/repo@{commit}")
    assert is_encoded(campus)
    assert "The encoder works" in run_cli(campus, "doctor", ok=False).output


def test_a_model_is_downloaded_once_and_the_hub_is_then_left_alone(campus, hub):
    hub.push({"model.gguf": b"first"})
    assert "Downloading owner/repo" in build_with_model(campus)
    hub.requests.clear()
    assert "Nothing changed" in build_with_model(campus)
    assert stored(campus, "*.gguf") == [b"first"] and not hub.requests
    assert language_model.find_model("owner/repo/model.gguf", campus).read_bytes() == b"first"


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_model_with_no_pin_is_repaired_to_what_was_first_downloaded(campus, hub, damage):
    hub.push({"model.gguf": b"first"})
    build_with_model(campus)
    hub.push({"model.gguf": b"second"})
    for _ in range(2):
        DAMAGE[damage](next(campus.cache.rglob("model.gguf")))
        build_with_model(campus)
        assert stored(campus, "*.gguf") == [b"first"]


def test_a_new_pin_replaces_the_old_copy_only_once_it_is_here(campus, hub):
    first = hub.push({"model.gguf": b"first"})
    hub.push({"model.gguf": b"second"})
    build_with_model(campus)
    assert "could not download" in build_with_model(campus, "owner/repo@typo/model.gguf")
    assert stored(campus, "*.gguf") == [b"second"]
    build_with_model(campus, f"owner/repo@{first}/model.gguf")
    assert stored(campus, "*.gguf") == [b"first"]


def test_a_download_that_is_damaged_on_its_way_is_not_kept(campus, hub):
    hub.push({"model.gguf": b"first"})
    hub.in_transit = bytes.upper
    assert "checksum" in build_with_model(campus)
    assert stored(campus, "*.gguf") == []
    hub.in_transit = bytes
    build_with_model(campus)
    assert stored(campus, "*.gguf") == [b"first"]


@pytest.mark.parametrize(
    "lose", [shutil.rmtree, lambda cache: next(cache.rglob("*.json")).write_text("{")]
)
def test_a_build_makes_up_for_a_lost_cache_or_record(campus, hub, lose):
    hub.push({"model.gguf": b"first"})
    build_with_model(campus)
    lose(campus.cache)
    build_with_model(campus)
    hub.requests.clear()
    build_with_model(campus)
    assert stored(campus, "*.gguf") == [b"first"] and not hub.requests
