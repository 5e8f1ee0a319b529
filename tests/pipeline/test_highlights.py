"""The stages that read comments and sum them up: with no model, a scripted one, and a real one."""

import json
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing, nullcontext
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pandas as pd
import pytest

from bot.pipeline import language_model
from bot.pipeline.stage import Build, Job, stages
from bot.pipeline.stages import highlights
from bot.pipeline.stages.highlights import find_points, sum_up
from bot.runtime.jobs import LanguageModel
from db.folder import Folder
from db.frames import frame
from db.schema.quotes import CourseSummary, Highlight
from db.settings import Settings
from models.comments.wording import answer_chat
from models.errors import ModelError

READING, SUMMING = ({each.run: each for each in stages()}[run] for run in (find_points, sum_up))
FILLER = ["Attendance is mandatory.", *["Take it."] * 3]
LABS = "The labs were long and often ran past dinner."
EXAMS = "I found that the exams were hard and covered every chapter we had seen."
SUMMARIES = {
    LABS: "The labs were long and often ran past dinner. Attendance is mandatory.",
    EXAMS: "The exams were hard and graded by owls.",
}
needs_llama = pytest.mark.skipif(
    find_spec("llama_cpp") is None, reason="needs llama-cpp-python: run scripts/install-llm.sh"
)


def campus(large=LABS, small=EXAMS):
    ids = ["a-small", "b-large"]
    comments = [
        (c, 20254, t) for c, own in zip(ids, [small, large], strict=True) for t in [own, *FILLER]
    ]
    return {
        "comments": pd.DataFrame(comments, columns=["course_id", "term", "text"]),
        "reviews": pd.DataFrame(columns=["course_id", "text"]),
        "courses": pd.DataFrame({"course_id": ids, "title": "", "description": "", "last_term": 0}),
        "classes": pd.DataFrame({"offering_id": [1, 2], "course_id": ids, "enrolled": [9, 90]}),
        "teaching": pd.DataFrame({"offering_id": [2], "instructor_id": ["finch"]}),
        "instructors": pd.DataFrame({"instructor_id": ["finch"], "name": ["Ada Finch"]}),
    }


def build(root, tables=None, **settings):
    tables = tables or campus()
    for stage in (READING, SUMMING):
        inputs = {row: tables[row.table.name] for row in stage.reads}
        job = Job(Build(Folder(root), Settings(**settings)), inputs, lambda step: None)
        tables |= {row.table.name: frame(row, made) for row, made in stage.run(job).items()}
    points = tables[Highlight.table.name]
    return SimpleNamespace(
        cons=points.query("kind == 'con'"),
        summaries=tables[CourseSummary.table.name]["text"].tolist(),
        notes=" ".join(job.notes),
        unfinished=not job.is_finished,
    )


def cached(root):
    with closing(sqlite3.connect(Folder(root).results)) as cache:
        sql = "SELECT input, model, CAST(result AS TEXT) FROM results WHERE kind = 'summaries'"
        return cache.execute(sql).fetchall()


@pytest.fixture
def asked(monkeypatch, tmp_path):
    """Stands in for model.gguf, which takes ten seconds a course. Lists the cons that it saw."""
    quotes = []

    def answer(model, chat):
        if not (found := [quote for quote in SUMMARIES if quote in chat.messages[-1]["content"]]):
            raise ModelError("out of memory")
        quotes.extend(found)
        return SUMMARIES[found[0]]

    (tmp_path / "model.gguf").write_text("weights")
    here = SimpleNamespace(call=lambda _, *arguments: answer(*arguments))
    monkeypatch.setattr(language_model, "Worker", lambda name: nullcontext(here))
    monkeypatch.setattr(language_model, "find_spec", lambda name: name)
    monkeypatch.setattr(language_model, "time", SimpleNamespace(monotonic=lambda: 10 * len(quotes)))
    return quotes


def test_with_no_model_points_are_found_and_the_stage_is_finished(tmp_path):
    built = build(tmp_path)
    assert built.cons["text"].tolist() == [EXAMS, LABS]
    assert not (built.summaries or built.notes or built.unfinished)


def test_the_roster_reaches_the_screen(tmp_path):
    built = build(tmp_path, campus(large="the labs are long with finch"))
    assert built.cons["quote"].tolist() == [EXAMS]


def test_reviews_in_a_ratings_file_count_and_have_no_term(tmp_path):
    tables = {name: table[:0] for name, table in campus().items()}
    tables["reviews"] = pd.DataFrame({"course_id": "mooc", "text": [LABS, *FILLER]})
    cons = build(tmp_path, tables).cons
    assert cons[["course_id", "quote", "term"]].to_numpy().tolist() == [["mooc", LABS, 0]]


def test_an_empty_campus_gives_an_empty_table(tmp_path, asked):
    tables = {name: table[:0] for name, table in campus().items()}
    built = build(tmp_path, tables, llm_model="model.gguf")
    assert built.cons.empty and not built.unfinished


def test_only_a_faithful_summary_is_kept(tmp_path, asked):
    assert build(tmp_path, llm_model="model.gguf").summaries == [SUMMARIES[LABS]]


def test_the_budget_takes_the_largest_class_first_and_the_next_build_resumes(tmp_path, asked):
    first = build(tmp_path, llm_model="model.gguf", llm_seconds=5)
    assert asked == [LABS] and first.unfinished and "next build" in first.notes
    second = build(tmp_path, llm_model="model.gguf", llm_seconds=5)
    assert asked == [LABS, EXAMS] and not second.unfinished
    assert second.summaries == [SUMMARIES[LABS]]


def test_only_new_evidence_a_new_model_or_a_damaged_cache_is_redone(tmp_path, asked):
    build(tmp_path, campus(small="Fine."), llm_model="model.gguf")
    build(tmp_path, llm_model="model.gguf")
    assert asked == [LABS, EXAMS]
    Folder(tmp_path).results.write_bytes(b"damaged" * 1000)
    build(tmp_path, llm_model="model.gguf")
    assert asked[2:] == [LABS, EXAMS]
    key = SUMMING.key(Build(Folder(tmp_path), Settings(llm_model="model.gguf")))
    (tmp_path / "model.gguf").write_text("other weights")
    assert SUMMING.key(Build(Folder(tmp_path), Settings(llm_model="model.gguf"))) != key
    build(tmp_path, llm_model="model.gguf")
    assert asked[4:] == [LABS, EXAMS]


def test_trying_another_model_loses_nothing(tmp_path, asked):
    (tmp_path / "other.gguf").write_text("other weights")
    for model in ("model.gguf", "other.gguf", "model.gguf"):
        build(tmp_path, llm_model=model)
    assert asked == [LABS, EXAMS] * 2


def test_wording_goes_when_its_comment_does(tmp_path, asked):
    build(tmp_path, llm_model="model.gguf")
    assert b"dinner" in Folder(tmp_path).results.read_bytes()
    build(tmp_path, campus(large="Fine."), llm_model="model.gguf")
    assert b"dinner" not in Folder(tmp_path).results.read_bytes()
    assert [result for _, _, result in cached(tmp_path)] == [SUMMARIES[EXAMS]]


def test_only_new_comments_are_parsed_and_the_tables_are_the_same(tmp_path):
    later, fresh = campus(), campus()
    build(tmp_path / "fresh", fresh)
    build(tmp_path, campus(small="Fine."))
    with mock.patch.object(highlights, "parse_comment", wraps=highlights.parse_comment) as parse:
        assert len(build(tmp_path, later).cons) == 2
    parse.assert_called_once_with(EXAMS)
    for row in READING.writes:
        pd.testing.assert_frame_equal(later[row.table.name], fresh[row.table.name])


def test_a_parse_goes_when_its_comment_does(tmp_path):
    def parses():
        with closing(sqlite3.connect(Folder(tmp_path).results)) as cache:
            rows = cache.execute("SELECT result FROM results WHERE kind = 'parses'")
            return b"".join(zlib.decompress(result) for (result,) in rows)

    build(tmp_path)
    assert b"dinner" in parses()
    build(tmp_path, campus(large="Fine."))
    assert b"dinner" not in parses()
    build(tmp_path, campus() | {"comments": campus()["comments"][:0]})
    assert not parses()


def test_a_kept_parse_is_still_screened_for_a_new_instructors_name(tmp_path):
    assert len(build(tmp_path).cons) == 2
    renamed = pd.DataFrame({"instructor_id": ["finch"], "name": ["Ada Dinner"]})
    assert build(tmp_path, campus() | {"instructors": renamed}).cons["quote"].tolist() == [EXAMS]


def test_summaries_that_an_earlier_release_kept_as_files_are_taken_over(tmp_path, asked):
    build(tmp_path, llm_model="model.gguf")
    (old := tmp_path / "cache/wording").mkdir()
    for given, model, result in cached(tmp_path):
        (old / f"{given}.{model}").write_text(json.dumps(result))
    Folder(tmp_path).results.unlink()
    assert build(tmp_path, llm_model="model.gguf").summaries == [SUMMARIES[LABS]]
    assert asked == [LABS, EXAMS] and not old.exists()


def test_a_model_that_dies_midway_keeps_what_it_wrote(tmp_path, asked):
    built = build(
        tmp_path, campus(small="The quizzes are unfair and sudden."), llm_model="model.gguf"
    )
    assert built.summaries == [SUMMARIES[LABS]]
    assert "out of memory" in built.notes and built.unfinished


def test_a_missing_model_is_reported_and_the_quotes_remain(tmp_path):
    built = build(tmp_path, llm_model="absent.gguf")
    assert f"no model file at {tmp_path / 'absent.gguf'}" in built.notes
    assert built.cons["quote"].tolist() == [EXAMS, LABS]


def test_a_missing_extra_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(language_model, "find_spec", lambda name: None)
    assert "install-llm.sh" in build(tmp_path, llm_model="owner/repo/model.gguf").notes


def test_a_hugging_face_name_is_downloaded_and_a_failure_reported(tmp_path, asked, hub):
    hub.push({"model.gguf": b"weights"})
    assert build(tmp_path, llm_model="owner/repo/model.gguf").summaries
    assert "could not download" in build(tmp_path, llm_model="owner/repo/other.gguf").notes


@pytest.fixture(scope="module")
def small_model():
    script = Path(__file__).parents[1] / "models/comments/small_model.py"
    made = subprocess.run([sys.executable, script], text=True, capture_output=True)
    if made.returncode:
        pytest.skip(f"the small model has not been made: run python {script.name}")
    return Path(made.stdout.strip())


@pytest.mark.llm
@needs_llama
def test_a_real_model_writes_a_line_in_the_build_and_in_chat(tmp_path, small_model):
    built = build(tmp_path, llm_model=str(small_model))
    assert not (built.notes or built.unfinished)
    entries = [result for _, _, result in cached(tmp_path)]
    assert len(entries) == 2 and all(entry and "\n" not in entry for entry in entries)

    writer = LanguageModel(Folder(tmp_path), lambda: Settings(llm_model=str(small_model)))
    assert "lab" in writer.write(answer_chat("are the labs long", [LABS]))
    writer.worker.stop()
    assert writer.write(answer_chat("are the labs long", [LABS])) is None
    assert writer.write(answer_chat("are the labs long", [LABS]))
    writer.worker.stop()


@pytest.mark.llm
@needs_llama
@pytest.mark.parametrize("kept_bytes", [0, 100, 5_000_000])
def test_a_broken_model_is_reported_and_the_quotes_remain(tmp_path, small_model, kept_bytes):
    with small_model.open("rb") as whole:
        (tmp_path / "cut.gguf").write_bytes(whole.read(kept_bytes))
    built = build(tmp_path, llm_model="cut.gguf")
    assert "whole GGUF file" in built.notes
    assert built.cons["quote"].tolist() == [EXAMS, LABS]
