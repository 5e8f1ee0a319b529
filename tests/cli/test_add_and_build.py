import gzip
import json
import os
import pty
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from db.ingest.inventory import source_paths
from tests.q_pages import SUMMARY_HEADER, page, summary_row
from tests.support import asker_of, exported, run_cli

FALL = "course,title,term,rating\nART 1,Clay,Fall 2025,4.5\n"
SPRING = "course,title,term,rating\nART 2,Ink,Spring 2026,3.5\n"


def steps(result):
    return [line for line in result.stderr.splitlines() if line.startswith("…")]


def test_add_says_what_it_found_and_names_the_rest(empty, saved):
    saved("notes.txt", "Remember the milk")
    said = run_cli(empty, "add", saved("fall.csv", FALL).parent).stderr
    assert "files/fall.csv is evaluations: 1 row, 1 course code, Fall 2025." in said
    assert "Read: course, title, term, rating (1 to 5)" in said
    assert "ART 1: Clay, Fall 2025 — overall 4.50 out of 5" in said
    assert "Skipped files/notes.txt: not a Q report" in said
    assert "Fall 2025" in said


@pytest.mark.parametrize(
    ("text", "message"), [("hello", "not a Q report"), ("tag,content\na,b\n", "--tagger NAME")]
)
def test_add_fails_if_it_found_nothing(empty, saved, text, message):
    assert message in run_cli(empty, "add", saved("a.csv", text), ok=False).stderr
    assert not source_paths(empty)


def test_the_same_file_added_twice_changes_nothing(empty, saved):
    run_cli(empty, "add", saved("fall.csv", FALL))
    run_cli(empty, "build")
    assert "already added" in run_cli(empty, "add", saved("copy.csv", FALL)).stderr
    assert run_cli(empty, "build").stderr.endswith("\nNothing changed.\n")


def test_two_files_of_one_name_are_both_kept(empty, saved):
    run_cli(empty, "add", saved("a/terms.csv", FALL), saved("b/terms.csv", SPRING))
    assert len(source_paths(empty)) == 2


def test_no_token_or_report_key_reaches_the_data_folder(empty, saved):
    saved("s.csv", SUMMARY_HEADER + summary_row("ROPE 10", "FAS-100-2222-1-1-001"))
    run_cli(empty, "add", saved("a.html", page()).parent)
    (entry,) = (path for path in empty.root.rglob("*") if path.is_file())
    kept = gzip.decompress(entry.read_bytes()).decode()
    assert "well-run class" in kept
    assert not any(secret in kept for secret in ["SIGNINTOKEN", "REPORTKEY", "very best comment"])


def test_a_build_follows_the_sources_and_says_what_changed(empty, saved):
    run_cli(empty, "add", saved("fall.csv", FALL))
    run_cli(empty, "build")
    (dropped := empty.sources / "spring.csv").write_text(SPRING)
    assert "+1 courses, +1 classes, Spring 2026 added" in run_cli(empty, "build").stderr
    dropped.unlink()
    assert "Spring 2026 dropped" in run_cli(empty, "build").stderr
    assert [row["code"] for row in exported(empty, "courses")] == ["ART 1"]


def test_a_chat_rating_redoes_only_the_recommender(folder):
    assert not asker_of(folder)("/rate CS124 4").failed
    assert not [
        step for step in steps(run_cli(folder, "build")) if "sources" in step or "polarity" in step
    ]


def test_a_damaged_entry_fails_the_build_and_the_old_answers_stay(empty, saved):
    run_cli(empty, "add", saved("fall.csv", FALL))
    run_cli(empty, "build")
    source_paths(empty)[0].write_bytes(b"oops")
    assert "is damaged" in run_cli(empty, "build", ok=False).stderr
    assert len(exported(empty, "offerings")) == 1


def test_answers_of_another_format_are_rebuilt(empty, saved):
    run_cli(empty, "add", saved("fall.csv", FALL))
    run_cli(empty, "build")
    with closing(sqlite3.connect(empty.answers)) as database:
        database.execute("PRAGMA user_version = 0")
    assert "another version" in run_cli(empty, "ask", "/course art1").stdout
    run_cli(empty, "build")
    assert "Clay" in run_cli(empty, "ask", "/course art1").stdout


def test_an_entry_of_the_first_format_opens(empty):
    head = {"format": 1, "tagger": "", "added": 0}
    body = {"Report": {"fields": ["origin", "codes", "rating"], "rows": [["table", ["ART 1"], 4]]}}
    empty.sources.mkdir(parents=True)
    stored = f"{json.dumps(head)}\n{json.dumps(body)}".encode()
    (empty.sources / "a.0.source.gz").write_bytes(gzip.compress(stored))
    run_cli(empty, "build")
    assert exported(empty, "offerings")[0]["rating"] == "4"


def test_formulas_and_control_codes_stay_text(empty, saved):
    run_cli(empty, "add", saved("a.csv", "course,title,rating\nART 1,=1+1\x1b]0;x\x07,4\n"))
    run_cli(empty, "build")
    assert exported(empty, "courses")[0]["title"] == "'=1+1]0;x"


def test_serving_imports_no_heavy_library(demo_folder):
    script = """
import sys
from pathlib import Path
from bot.cli.main import main
main.list_commands(None)
from db.folder import Folder
from tests.support import asker_of
ask = asker_of(Folder(Path(sys.argv[1])))
for line in ["/course CS124", "/recommend jazz", "/overview", "/tags test when is the exam"]:
    assert not ask(line, role=2).failed, line
print(*{"pandas", "pymc", "scipy", "sklearn", "surprise", "llama_cpp"} & set(sys.modules))
"""
    command = [sys.executable, "-c", script, demo_folder.root]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "\n"


OPAQUE = "course,RESP,Q7\nART 1,20,5.5\nART 2,30,3.5\n"


def test_a_dry_run_shows_the_classes_and_keeps_nothing(empty, saved):
    said = run_cli(empty, "add", saved("fall.csv", FALL), "--dry-run").stderr
    assert "ART 1: Clay, Fall 2025" in said
    assert not source_paths(empty)


def test_each_refusal_names_the_option_that_settles_it(empty, saved):
    options = [saved("a.csv", OPAQUE)]
    for option in (["--column", "Q7=rating"], ["--scale", "1-6"]):
        said = run_cli(empty, "add", *options, ok=False).stderr
        assert " ".join(option) in said.replace('"', "")
        options += option
    said = run_cli(empty, "add", *options, "--term", "FA24").stderr
    assert "ART 1, Fall 2024 — 20 responses, overall 5.50 out of 6" in said


@pytest.mark.parametrize(
    ("option", "message"),
    [
        (["--scale", "six"], "such as 1-6"),
        (["--term", "soon"], "a season and a year"),
        (["--column", "Q7"], "RECC=recommend"),
        (["--column", "Q8=rating"], "has no header “Q8”"),
    ],
)
def test_an_option_that_makes_no_sense_adds_nothing(empty, saved, option, message):
    assert message in run_cli(empty, "add", saved("a.csv", FALL), *option, ok=False).stderr
    assert not source_paths(empty)


def test_in_a_terminal_the_admin_is_asked(empty, saved):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"Q7=recommend\nsix\n1-6\n\n")
    command = [sys.executable, "-m", "bot", "--data", empty.root, "add", saved("a.csv", OPAQUE)]
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert "That will not do" in done.stderr
    assert "recommend 5.50 out of 6" in done.stderr
    assert len(source_paths(empty)) == 1


def test_add_imports_nothing_of_chat_or_the_models(empty, saved):
    script = """
import sys
from bot.cli.main import main
main(sys.argv[1:], standalone_mode=False)
print(*{"handlers", "numpy", "asyncio"} & set(sys.modules))
"""
    command = [sys.executable, "-c", script, "--data", empty.root, "add", saved("fall.csv", FALL)]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "\n"
