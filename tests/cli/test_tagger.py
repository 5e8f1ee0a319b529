import csv
import io
import json

import pytest

from db.folder import Folder
from tests import forum
from tests.support import run_cli, weights_of


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data").mkdir()
    return Folder(tmp_path / "data")


def table(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def tag(folder, name, texts, *options):
    path = forum.write(folder.root.parent / "texts.csv", [[text] for text in texts], ["content"])
    return [(r["tag"], r["applied"]) for r in table(run_cli(folder, "tag", name, path, *options))]


def test_add_build_and_tag(folder, tmp_path):
    for name, seed in (("phys", 0), ("other", 1)):
        path = forum.write(tmp_path / f"{name}.csv", forum.posts(seed=seed))
        run_cli(folder, "add", path, "--tagger", name)
    assert "Tagger phys" in run_cli(folder, "build").stderr
    rows = tag(folder, "phys", [forum.OPTICS, "", forum.CHATTER])
    assert rows[0] == ("optics", "1")
    assert [applied for _, applied in rows] == ["1", "0", "0"]
    assert "Nothing changed" in run_cli(folder, "build").stderr

    run_cli(
        folder, "add", forum.write(tmp_path / "b.csv", forum.posts(5, seed=2)), "--tagger", "other"
    )
    report = run_cli(folder, "build").stderr
    assert "Tagger other" in report
    assert "Tagger phys" not in report

    next(folder.sources.glob("*.phys.*")).unlink()
    run_cli(folder, "build")
    assert [path.stem for path in folder.taggers.glob("*.npz")] == ["other"]


def test_an_export_trains_the_author_model_on_roles(folder, tmp_path):
    threads = [
        {"title": "", "text": text, "category": tag, "user": {"role": role}}
        for (tag, text), role in zip(forum.posts(4), ["admin", "student"] * 6, strict=True)
    ]
    (tmp_path / "ed.json").write_text(json.dumps(threads))
    run_cli(folder, "add", tmp_path / "ed.json", "--tagger", "author")
    run_cli(folder, "build")
    assert weights_of(folder.taggers / "author.npz").tags == ["instructor", "student"]


def test_keywords_in_the_config_need_no_build(folder):
    folder.config.write_text("taggers: {phys: {keywords: {circuits: [ohm], optics: [lens]}}}")
    texts = [forum.OPTICS, forum.OPTICS, "and what about the next part"]
    assert tag(folder, "phys", texts)[2] == ("circuits", "0")
    assert tag(folder, "phys", texts, "--in-order") == [("optics", "1")] * 2 + [("optics", "0")]


def test_a_tagger_made_in_chat(folder):
    for line in ("/tags watch mine", "/tags add optics lens, prism"):
        run_cli(folder, "ask", line, "--role", "staff")
    assert tag(folder, "mine", [forum.OPTICS]) == [("optics", "1")]


def test_an_unknown_tagger(folder, tmp_path):
    path = forum.write(tmp_path / "a.csv", forum.posts(1))
    assert "no tagger nope" in run_cli(folder, "tag", "nope", path, ok=False).stderr


@pytest.mark.parametrize("method", ["default", "baseline"])
def test_eval(folder, tmp_path, method):
    train = forum.write(tmp_path / "train.csv", forum.posts())
    rows = [("optics", forum.OPTICS), ("optics", forum.CIRCUITS), ("circuits", forum.CIRCUITS)]
    test = forum.write(tmp_path / "test.csv", rows)
    result = run_cli(folder, "eval", "tagger", train, test, "--method", method)
    circuits, optics, everything = table(result)
    assert (circuits["accuracy"], optics["accuracy"]) == ("1", "0.5")
    assert (everything["correct"], everything["coverage"]) == ("2", "1")
    assert float(everything["precision"]) == pytest.approx(2 / 3, abs=1e-4)


@pytest.mark.real_data
@pytest.mark.parametrize(
    ("train", "test", "expected"),
    [
        ("train_small", "test_small", "test_small"),
        ("w16_projects_exam", "sp16_projects_exam", "projects_exam"),
        ("w14-f15_instructor_student", "w16_instructor_student", "instructor_student"),
    ],
)
def test_the_classic_line_for_line(folder, shared_data, train, test, expected):
    files = [shared_data / "piazza" / f"{name}.csv" for name in (train, test)]
    result = run_cli(folder, "eval", "tagger", *files, "--method", "classic", "--posts")
    correct = (shared_data / "piazza" / f"{expected}.out.correct").read_text(encoding="utf-8")
    assert result.stdout.splitlines() == correct.splitlines()


@pytest.mark.encoder
def test_hints_lists_earlier_rows(tmp_path, real_encoder):
    folder = Folder(tmp_path)
    folder.config.write_text(f"encoder: {real_encoder}")
    texts = ["when is the midterm?", "", "how do I install gcc", "When is the midterm"]
    file = forum.write(
        tmp_path / "asked.csv", [(n, text) for n, text in enumerate(texts)], ("n", "content")
    )
    assert run_cli(folder, "hints", file).stdout.splitlines() == [
        "earlier,shown",
        ",",
        ",",
        "1,",
        "1 3,1",
    ]
