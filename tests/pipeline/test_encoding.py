"""Getting the encoder, and encoding: late, once, and not at all if need be."""

import shutil
import threading

import pytest

from bot.pipeline.stages import meaning
from bot.runtime.jobs import WorkerJobs
from db.answers.store import Answers
from db.folder import Folder
from db.schema.indexes import CourseVector
from models.intents.classifier import for_encoder
from models.intents.training import examples
from models.text.encoder import Encoder
from tests.support import asker_of, run_cli

CATALOG = "course,title,description\n" + "".join(
    f"ART {n},{title},All about it.\n"
    for n, title in enumerate(["Clay", "Ink", "Glass", "Wool"], 1)
)


@pytest.fixture
def campus(tmp_path):
    folder = Folder(tmp_path / "data")
    folder.sources.mkdir(parents=True)
    (folder.sources / "catalog.csv").write_text(CATALOG)
    return folder


@pytest.fixture
def encoded(monkeypatch):
    """The texts about courses that the encoder has been given."""
    texts, vector = [], Encoder.vector
    requests = set(map(for_encoder, examples()[0]))

    def spy(encoder, text):
        texts.extend([text] * (text != "course" and text not in requests))
        return vector(encoder, text)

    monkeypatch.setattr(Encoder, "vector", spy)
    return texts


def test_with_no_encoder_build_and_doctor_say_so_and_words_still_work(campus):
    assert "go by words alone" in run_cli(campus, "build").output
    again = run_cli(campus, "build").output
    assert "go by words alone" in again and "Nothing changed" in again
    campus.config.write_text("")
    assert "go by words alone" in run_cli(campus, "doctor", ok=False).output
    assert "ART 2" in asker_of(campus)("/recommend ink").fields[0].name


def test_a_folder_that_holds_no_encoder_is_named(campus):
    (broken := campus.root / "mine").mkdir()
    campus.config.write_text("encoder: mine")
    assert "lacks tokenizer.json" in run_cli(campus, "build").output
    for name in ("tokenizer.json", "model.onnx"):
        (broken / name).write_text("{}")
    assert "no sentence encoder" in run_cli(campus, "build").output


@pytest.mark.encoder
def test_only_new_texts_are_encoded_and_old_ones_leave_the_cache(campus, from_the_hub, encoded):
    run_cli(campus, "build")
    assert len(encoded) == 8
    assert "Nothing changed" in run_cli(campus, "build").output
    (campus.sources / "catalog.csv").write_text(CATALOG.replace("Wool", "Silk"))
    run_cli(campus, "build")
    assert sorted(encoded[8:]) == ["Silk", "Silk. . All about it."]
    (campus.sources / "catalog.csv").write_text(CATALOG)
    run_cli(campus, "build")
    assert "Wool" in encoded[10:]

    campus.results.write_bytes(b"damaged" * 1000)
    (campus.sources / "catalog.csv").write_text(CATALOG.replace("Ink", "Oil"))
    run_cli(campus, "build")
    assert len(Answers(campus.answers).select(CourseVector)) == 4


@pytest.mark.encoder
def test_answers_are_published_first_and_encoding_resumes(
    campus, from_the_hub, encoded, monkeypatch
):
    def die_midway(step):
        if step.endswith("4 of 8"):
            raise KeyboardInterrupt

    encode_all = meaning.encode_all
    monkeypatch.setattr(meaning, "SAVED_EVERY", 4)
    with monkeypatch.context() as patch:
        patch.setattr(meaning, "encode_all", lambda *given: encode_all(*given[:-1], die_midway))
        run_cli(campus, "build", ok=False)
    assert asker_of(campus)("/course ink").title == "ART 2: Ink"
    assert "Encoding texts for search: 0 of 4" in run_cli(campus, "build").output
    assert len(encoded) == len(set(encoded)) == 8


@pytest.mark.encoder
def test_a_bot_given_only_the_answers_fetches_the_encoder_on_first_use(
    campus, hub, from_the_hub, monkeypatch
):
    run_cli(campus, "build")
    shutil.rmtree(campus.cache)
    # The download lasts until the first reply is made, when `ask` starts to wait for it.
    replied, wait = threading.Event(), WorkerJobs.wait
    hub.in_transit = lambda content: replied.wait() and content
    monkeypatch.setattr(WorkerJobs, "wait", lambda jobs: (replied.set(), wait(jobs)))
    ask = asker_of(campus)
    assert ask("/recommend pottery").text.startswith("No course fits")
    assert "ART 1" in ask("/recommend pottery").fields[0].name
