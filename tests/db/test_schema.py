import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from db.answers.draft import Draft, read_table
from db.answers.store import Answers, answer_tables
from db.frames import DeclarationError, frame
from db.schema.campus import Meeting, Team
from db.schema.ledger import StageKey

MEETINGS = [
    Meeting("a", "A 1", 20254, "", "lab", "Mon", 540, None, "", "", "", False, "Ana", "ana"),
    Meeting("b", "B 2", 0, "1", "", "", None, 0, "II", "2026-06-01", "2026-06-01", True, "", ""),
]


def test_rows_come_back_as_they_were_declared(tmp_path):
    draft = Draft(tmp_path / "answers.db")
    draft.put({Meeting: frame(Meeting, MEETINGS)})
    draft.publish()
    answers = Answers(tmp_path / "answers.db")
    assert answers.select(Meeting) == MEETINGS
    assert type(answers.select(Meeting)[0].start) is int
    pd.testing.assert_frame_equal(read_table(answers, Meeting), frame(Meeting, MEETINGS))


def test_a_frame_without_a_declared_column_is_refused():
    with pytest.raises(DeclarationError, match="key is missing"):
        frame(StageKey, pd.DataFrame({"stage": ["a"], "kye": ["b"]}))


def test_a_build_writes_every_declared_table(demo_folder):
    written = Answers(demo_folder.answers).column("SELECT name FROM sqlite_schema")
    assert {row.table.name for row in answer_tables()} <= set(written)


def test_a_misspelt_column_in_a_handler_fails_mypy(tmp_path):
    handler = """
from db.answers.store import Answers
from db.schema.campus import Course

def titles(answers: Answers) -> list[str]:
    return [course.titel for course in answers.select(Course)]
"""
    options = ["--follow-imports=silent", "--no-site-packages", f"--cache-dir={tmp_path}"]
    command = [sys.executable, "-m", "mypy", "--config-file=", *options, "-c", handler]
    checked = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert '"Course" has no attribute "titel"' in checked.stdout


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        ({"term": 20244.5}, "term holds numbers that are not int"),
        ({"short": float("nan")}, "short has gaps"),
        ({"short": 2}, "short holds numbers that are not bool"),
        ({"course_id": 7}, "course_id holds integer values, not str"),
    ],
)
def test_a_frame_that_a_cast_would_change_is_refused(changed, fault):
    team = {"team_id": 1, "course_id": "A 1", "term": 20244, "short": False, "instructors": ""}
    assert len(frame(Team, pd.DataFrame([team]))) == 1
    with pytest.raises(DeclarationError, match=fault):
        frame(Team, pd.DataFrame([team | changed]))


def test_a_flag_comes_back_as_a_bool(demo_folder):
    assert {type(team.short) for team in Answers(demo_folder.answers).select(Team)} == {bool}
