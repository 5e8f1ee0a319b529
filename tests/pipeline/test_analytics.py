"""The build's stages on campuses with parts missing, and `eval` on the demo and the real data."""

import io
from functools import partial

import numpy as np
import pandas as pd
import pytest

from bot.pipeline.stage import Build, Job, perform, stages
from bot.pipeline.stages import analytics
from db.folder import Folder
from db.settings import Settings
from models.analytics import sampling
from tests.support import run_cli, table_of

TIDY = ["courses", "offerings", "teaching", "comments", "reviews", "grades", "ratings"]
TIDY += ["teams", "team_members"]
FIGURES = ["hours", "rating", "recommend", "instructor_rating", "lowest_instructor_rating"]
PASSED = "max_rhat <= 1.01 and min_ess >= 400 and divergences == 0"


@pytest.fixture
def tables(demo_folder):
    return {name: table_of(demo_folder, name) for name in TIDY}


def built(tables, root):
    for stage in stages():
        if stage.run.__module__ == analytics.__name__:
            job = Job(
                Build(Folder(root), Settings()),
                {row: tables[row.table.name] for row in stage.reads},
                print,
            )
            made = perform(stage.run, stage.writes, job).tables
            tables |= {row.table.name: table for row, table in made.items()}
    return tables


def keep(tables, classes):
    tables["offerings"] = classes
    for name in ["teaching", "comments"]:
        tables[name] = tables[name][tables[name]["offering_id"].isin(classes["offering_id"])]
    for name in ["reviews", "grades"]:
        tables[name] = tables[name][:0]


def assert_sound(tables):
    assert tables["polarity"].notna().all(axis=None)
    assert tables["workload"].notna().all(axis=None)
    for name in ["team_hours", "team_gpas", "course_gpas"]:
        assert tables[name].eval("0 <= low <= median <= high").all()
    assert tables["instructor_workload"].notna().all(axis=None)
    assert tables["gems"]["gem"].between(0, 100).all()
    assert set(tables["offerings"]["course_id"]) <= set(tables["gems"]["course_id"])
    assert set(tables["offerings"]["offering_id"]) <= set(tables["class_gems"]["offering_id"])


@pytest.mark.parametrize(
    "empty",
    [TIDY, TIDY[1:], TIDY[1:4], TIDY[1:3], ["teaching"], ["comments"], ["comments", "reviews"]],
    ids=" ".join,
)
def test_any_tables_may_be_empty(tables, tmp_path, unsampled, empty):
    tables |= {name: tables[name][:0] for name in empty}
    if "offerings" in empty:
        tables["comments"]["offering_id"] = np.nan
    assert_sound(built(tables, tmp_path))


@pytest.mark.parametrize(
    "unknown",
    [
        {"hours": np.nan},
        {"recommend": np.nan},
        {"responded": np.nan, "enrolled": np.nan},
        {"responded": 0.0, "enrolled": 0.0},
        {"term": 0, "year": 0},
        {"short": True},
        dict.fromkeys(FIGURES, np.nan),
    ],
    ids=" ".join,
)
def test_any_figures_may_be_unknown(tables, tmp_path, unsampled, unknown):
    tables["offerings"] = tables["offerings"].assign(**unknown)
    assert_sound(built(tables, tmp_path))


@pytest.mark.parametrize("shared", ["department", "term", "course_id", "offering_id"])
def test_a_campus_with_only_one_converges(tables, tmp_path, shared):
    classes = tables["offerings"].query("comments > 0")
    keep(tables, classes[classes[shared] == classes[shared].iloc[0]])
    assert_sound(built(tables, tmp_path))
    assert tables["fits_polarity"].eval(PASSED).item()
    assert tables["fits_workload"].eval(PASSED).item()


def test_identical_figures_converge(tables, tmp_path):
    keep(tables, tables["offerings"].assign(**dict.fromkeys(FIGURES, 4.0)))
    tables["comments"] = tables["comments"].assign(text="Fine.")
    assert_sound(built(tables, tmp_path))
    assert tables["workload"]["hours_next"].to_numpy() == pytest.approx(4, rel=0.01)


def test_a_fit_that_does_not_converge_is_served_with_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(sampling, "DRAWS_PER_ROUND", 10)
    monkeypatch.setattr(sampling, "MAX_ROUNDS", 2)
    folder, table = Folder(tmp_path / "data"), tmp_path / "evaluations.csv"
    table.write_text("course,term,hours\nART 1,Fall 2024,4.5\nART 2,Fall 2024,8\n")
    run_cli(folder, "add", table)

    said = run_cli(folder, "build").stderr

    assert "Fitting workload: sampling, round 2 of at most 2" in said
    assert said.count("The workload model did not converge") == 1
    assert len(table_of(folder, "workload")) == 2
    assert table_of(folder, "fits_workload")["min_ess"].item() < 400


@pytest.mark.parametrize("model", ["polarity", "workload"])
def test_eval_prints_ours_beside_the_classic_method(demo_folder, unsampled, model):
    found = pd.read_csv(io.StringIO(run_cli(demo_folder, "eval", model).stdout))
    assert {"coursebot", "classic"} < set(found.query("test == 'next term'")["method"])
    assert found["value"].notna().all()


def test_eval_says_what_is_missing(tmp_path):
    folder, table = Folder(tmp_path / "data"), tmp_path / "evaluations.csv"
    assert "coursebot build" in run_cli(folder, "eval", "gem", ok=False).stderr
    table.write_text("course,term,recommend\nART 1,Fall 2024,4.5\n")
    run_cli(folder, "add", table)
    run_cli(folder, "build")
    for model in ["polarity", "workload", "grades", "gem"]:
        assert "too little to test on" in run_cli(folder, "eval", model, ok=False).stderr


@pytest.mark.real_data
def test_the_real_fits_converge_and_find_compsci_124_below_its_department(harvard_folder):
    table = partial(table_of, harvard_folder)
    assert pd.concat([table("fits_polarity"), table("fits_workload")]).eval(PASSED).sum() == 2
    assert table("polarity").query("level == 'course' and key == '115384'")["shift_high"].item() < 0
