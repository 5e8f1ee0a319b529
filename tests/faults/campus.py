"""A campus that builds in a moment, and whose every row shows which edition it came from."""

import sqlite3
import subprocess
import sys
from contextlib import closing

COURSES = 300


def put_edition(folder, edition):
    rows = (f"ART {n},Edition {edition},FA26,{1 + edition % 4}\n" for n in range(1, COURSES + 1))
    folder.sources.mkdir(parents=True, exist_ok=True)
    (folder.sources / "art.csv").write_text("course,title,term,rating\n" + "".join(rows))


def edition_served(folder):
    """Fails unless the tables of the first stage and the last are whole and of one edition."""
    with closing(sqlite3.connect(folder.answers)) as answers:
        assert answers.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        ((title, words, rating, count),) = answers.execute(
            """SELECT title, words, rating, count(*) FROM courses JOIN titles USING (course_id)
               JOIN course_terms USING (course_id) GROUP BY 1, 2, 3"""
        )
    edition = int(title.split()[1])
    assert (words, rating, count) == (f"edition {edition}", 1 + edition % 4, COURSES)
    return edition


def start_build(folder, **options):
    command = [sys.executable, "-m", "bot", "--data", folder.root, "build"]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)
