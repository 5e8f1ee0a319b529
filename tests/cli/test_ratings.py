import io

import pandas as pd
import pytest

from db.folder import Folder
from tests.learners import IDS, tidy_ratings
from tests.support import asker_of, at_the_mode, run_cli

RATINGS = tidy_ratings(users=80).drop(columns="course_id")


def built(root, ratings, *more):
    root.mkdir(exist_ok=True)
    ratings.to_csv(root / "ratings.csv", index=False)
    folder = Folder(root / "data")
    run_cli(folder, "add", root / "ratings.csv", *more)
    with at_the_mode():
        run_cli(folder, "build")
    return folder


def printed(folder, *arguments):
    return pd.read_csv(io.StringIO(run_cli(folder, *arguments).stdout), dtype={"course": str})


def stars(folder, rows):
    path = folder.root.parent / "asked.csv"
    pd.DataFrame(rows).to_csv(path, index=False)
    return printed(folder, "stars", path)["stars"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return built(tmp_path_factory.mktemp("site"), RATINGS)


def test_export_gives_each_user_ten_courses_that_they_have_not_taken(site):
    top = printed(site, "export", "recommendations")
    assert top.groupby("user")["rank"].agg(list).tolist() == [list(range(1, 11))] * 80
    assert top.merge(RATINGS, on=["user", "course"]).empty
    assert set(top["course"]) <= set(IDS)


def test_stars_answers_every_row_in_order(site):
    users, courses = ["u0", "u4", "nobody", "u0", ""], [IDS[39], IDS[0], IDS[0], "nothing", ""]
    predicted = stars(site, {"user": users, "course": courses})
    assert predicted.between(0.5, 5).tolist() == [True] * 5
    assert predicted[0] > predicted[2] > predicted[1]


def test_stars_from_comments_alone(site):
    loved, blank, dull = stars(site, {"comment": ["loved it", "", "rather dull"]})
    assert loved > blank > dull


def test_stars_needs_a_column_that_it_knows(site, tmp_path):
    (tmp_path / "odd.csv").write_text("colour\nred\n")
    assert "no column" in run_cli(site, "stars", tmp_path / "odd.csv", ok=False).stderr


def test_a_comment_without_stars_is_read_but_not_shown_as_a_rating(tmp_path):
    unstarred = [(f"v{n}", "panned-x", None, "rather dull", "") for n in range(8)]
    folder = built(tmp_path, pd.concat([RATINGS, pd.DataFrame(unstarred, columns=RATINGS.columns)]))
    panned, unknown = stars(folder, {"user": "new", "course": ["panned-x", "unknown"]})
    assert panned < unknown - 0.3
    assert "stars from" not in asker_of(folder)("/course panned-x").text


@pytest.mark.parametrize("columns", [["user", "course"], ["user", "course", "rating"]])
def test_one_row_is_enough_to_build(tmp_path, columns):
    folder = built(tmp_path, RATINGS.head(1)[columns])
    assert printed(folder, "export", "recommendations").empty
    assert "too little" in run_cli(folder, "eval", "ratings", ok=False).stderr


def test_eval_reports_every_comparison(site):
    table = printed(site, "eval", "ratings")
    value = table.set_index(["test", "method", "measure"])["value"]
    assert value["ranking", "coursebot", "NDCG@10"] > 2 * value["ranking", "popularity", "NDCG@10"]
    assert value["stars", "coursebot", "RMSE"] < value["stars", "the mean", "RMSE"]
    for test in ("cross-validated", "new user", "true stars over", "SVR grid", "an easier test"):
        assert table["test"].str.contains(test).any()
    assert table["test"].str.contains("classic regressors").sum() == 12
