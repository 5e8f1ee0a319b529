"""Chat ratings through the whole build: how far they move others' predictions, and erasing them."""

import csv
import io
import shutil

import pytest

from db.folder import Folder
from db.schema.state import ChatRating
from db.state.store import State
from tests.support import asker_of, run_cli, table_of

RATERS = 30


def predictions(folder):
    asked = folder.root.parent / "asked.csv"
    asked.write_text("user,course\nsomeone,ART 1\nsomeone,ART 2\n")
    return [
        float(row["stars"])
        for row in csv.DictReader(io.StringIO(run_cli(folder, "stars", asked).stdout))
    ]


def fitted(folder):
    return table_of(folder, "recommender").to_dict(), table_of(folder, "crowd_links").to_dict()


def rate(folder, raters):
    State(folder.state).put(
        *(ChatRating("1", f"u{n}", "ART 1", "ART 1", 0.5) for n in range(raters))
    )
    run_cli(folder, "build")


@pytest.fixture
def campus(built_once, tmp_path):
    def fill(folder):
        folder.sources.mkdir(parents=True)
        (folder.sources / "a.csv").write_text(
            "course,responded,rating\nART 1,20,4.2\nART 2,20,4.4\n"
        )
        run_cli(folder, "build")

    shutil.copytree(built_once("two courses", fill).root, tmp_path / "data")
    return Folder(tmp_path / "data")


def test_five_accounts_move_nothing_and_thirty_only_their_own_course(campus):
    before = predictions(campus)
    rate(campus, 5)
    assert predictions(campus) == before
    rate(campus, RATERS)
    own, other = predictions(campus)
    assert (own < before[0] - 1, other) == (True, before[1])


@pytest.mark.parametrize("line", ["/coursebot forget", "/rate ART1 remove"])
def test_a_rating_that_is_taken_back_leaves_the_models_with_no_build(campus, line):
    rate(campus, 4)
    without = fitted(campus)
    rate(campus, 5)
    assert fitted(campus) != without
    (campus.sources / "bad.source.gz").write_bytes(b"Builds fail.")
    asker_of(campus)(line, user="u4")
    assert fitted(campus) == without
    assert not campus.refit_due.exists()


def test_erase_refits_in_a_real_worker_and_publishes_no_waiting_source(campus):
    before = predictions(campus)
    rate(campus, RATERS)
    (campus.sources / "new.csv").write_text("course,rating\nART 9,3\n")
    run_cli(campus, "erase", "1", "--yes")
    assert predictions(campus) == before
    assert len(table_of(campus, "courses")) == 2
