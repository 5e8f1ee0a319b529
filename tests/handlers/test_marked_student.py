"""What one student in a small group answered changes nothing, however the files come."""

import pytest

from db.answers.exports import QUERIES
from db.folder import Folder
from db.ingest.entries import Entry
from db.ingest.recognition import read_path
from db.merge.tidy import tidy_tables
from db.schema.campus import AddedRating, Class, ClassComment, Grades, Offering
from db.settings import Settings
from tests.marked_student import COURSES, GROUPS, HAPPY, TEACHERS, TERMS, UNHAPPY, write_files
from tests.support import asker_of, at_the_mode, run_cli

VIEWS = ["course", "details", "history", "polarity", "quotes", "cloud", "grades", "instructors"]
LINES = [
    *(f"/{view} {course}" for view in VIEWS for course in [*COURSES, "LAW 101"]),
    *(f"/sections {course} term:{term}" for course in COURSES for term in TERMS),
    *(f"/ask are the exams fair in {course}" for course in COURSES),
    *(f"/instructor {name}" for name in [*TEACHERS, "Kim Ulm", "Pat Quill"]),
    *("/department ART", "/overview", "/gems", "/recommend", f"/compare {', '.join(COURSES)}"),
]


def entries(paths):
    found = [read_path(path, Settings()) for path in paths]
    assert [problem for each in found for problem in each.problems] == []
    return [Entry(each.records) for each in found]


def tidied(read, least=5):
    return tidy_tables(read, Settings(min_responses=least))


def differences(one, other):
    # A ratings file's rows are read only by the recommender, which the second test covers.
    return [row for row in one if row is not AddedRating and not one[row].equals(other[row])]


@pytest.mark.parametrize("seed", range(8 * len(GROUPS)))
def test_no_table_that_a_model_reads_depends_on_them(tmp_path, seed):
    both = [entries(write_files(tmp_path / each.grade, seed, each)) for each in (HAPPY, UNHAPPY)]
    one, other = map(tidied, both)
    assert differences(one, other) == []
    assert len(one[Class]) <= 2 * len(COURSES) * len(TERMS) + 1
    assert min(len(one[row]) for row in (Offering, Grades, ClassComment)) >= 5
    # Without the gate they would be seen.
    assert differences(*(tidied(each, least=1) for each in both))


@pytest.mark.parametrize("seed", [0, GROUPS.index("rater")])
def test_no_reply_and_no_export_depends_on_them(tmp_path, seed):
    def everything(marked):
        folder = Folder(tmp_path / marked.grade / "data")
        run_cli(folder, "add", *write_files(folder.root.with_name("files"), seed, marked))
        with at_the_mode():
            run_cli(folder, "build")
        ask, exports = asker_of(folder), {*QUERIES, "recommendations"} - {"fits"}
        replies = {line: ask(line) for line in LINES}
        assert not any("went wrong" in reply.text for reply in replies.values())
        return replies | {name: run_cli(folder, "export", name).stdout for name in exports}

    assert everything(HAPPY) == everything(UNHAPPY)
