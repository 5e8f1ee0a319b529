"""Correcting, removing and ordering sources."""

import csv
import io
import os
from datetime import date

import pytest
from click import testing

from db import limits
from db.folder import Folder
from db.ingest import inventory
from db.merge.tidy import tidy_tables
from db.schema.campus import ClassComment, Course, Offering
from db.settings import Settings
from tests.support import exported, run_cli

HEADER = "course,term,responded,rating\n"
A, B = HEADER + "ART 1,Fall 2025,20,2\n", HEADER + "ART 1,Fall 2025,20,4\n"
YEAR = date.today().year


def tidied(folder, row):
    entries = [inventory.load(source, Settings()) for source in inventory.sources(folder)]
    return tidy_tables(entries, Settings())[row]


def ratings(folder):
    return tidied(folder, Offering).rating.tolist()


def listed(folder):
    return list(csv.DictReader(io.StringIO(run_cli(folder, "sources").stdout)))


def names(folder):
    return [row["name"] for row in listed(folder)]


def copy_in(folder, name, text):
    """As `mv` leaves it, with the date that it had elsewhere."""
    folder.sources.mkdir(parents=True, exist_ok=True)
    (folder.sources / name).write_text(text)
    os.utime(folder.sources / name, (1e9, 1e9))


def test_sources_lists_what_each_holds_oldest_first(empty, saved):
    assert run_cli(empty, "sources").stdout == "name,added,holds\n"
    run_cli(empty, "add", saved("z.csv", A))
    copy_in(empty, "a.csv", "user,course\nu,ART 1\nv,ART 1\n")
    rows = [(row["name"], row["holds"]) for row in listed(empty)]
    assert rows == [("z.csv", "1 report, Fall 2025"), ("a.csv", "2 ratings")]
    assert listed(empty)[1]["added"].startswith(str(YEAR))


def test_adding_a_file_again_makes_it_the_latest(empty, saved):
    for name, text, wins in [("a.csv", A, 2), ("b.csv", B, 4), ("a.csv", A, 2)]:
        run_cli(empty, "add", saved(name, text))
        assert ratings(empty) == [wins]
    assert names(empty) == ["b.csv", "a.csv"]


@pytest.mark.parametrize("named_by", ["option", "file"])
def test_the_same_file_may_serve_for_two_terms(empty, saved, named_by):
    text = "course,responded,rating\nART 1,20,4\n"
    for term in ("Fall 2024", "Fall 2025", "Fall 2024"):
        given = [saved("a.csv", text), "--term", term]
        run_cli(empty, "add", *(given if named_by == "option" else [saved(f"{term}.csv", text)]))
    assert [row["holds"][-4:] for row in listed(empty)] == ["2025", "2024"]
    assert "--term" in run_cli(empty, "add", saved("b.csv", text), ok=False).stderr
    assert ratings(empty) == [4, 4]


def test_a_file_that_is_added_again_with_its_term_counts_once(empty, saved):
    path = saved("a.csv", "course,responded,rating\nART 1,20,4\n")
    run_cli(empty, "add", path)
    assert "in place of" in run_cli(empty, "add", path, "--term", "Fall 2024").stderr
    assert tidied(empty, Offering).term.tolist() == [20244]


def test_responses_that_are_split_over_a_folders_files_are_named(empty, saved):
    for name, rows in {"a": 6, "b": 2}.items():
        path = saved(
            f"all/{name}.csv", "course,term,rating\n" + "ART 1,FA25,4\nART 1,FA25,5\n" * rows
        )
    run_cli(empty, "add", path.parent)
    notes, (source,) = [], inventory.sources(empty)
    tidy_tables([inventory.load(source, Settings())], Settings(), notes.append)
    assert "different responses for 1 class, such as ART 1" in notes[0]


def test_order_survives_a_clock_that_is_set_back(empty, saved, monkeypatch):
    run_cli(empty, "add", saved("a.csv", A))
    monkeypatch.setattr(inventory.time, "time", lambda: 5.0)
    run_cli(empty, "add", saved("b.csv", B))
    assert ratings(empty) == [4]


@pytest.mark.parametrize("copied", ["first", "second"])
def test_a_correction_survives_a_backup_and_any_change_of_file_dates(
    empty, saved, tmp_path, copied
):
    for turn, text in {"first": A, "second": B}.items():
        if turn == copied:
            copy_in(empty, f"{turn}.csv", text)
        else:
            run_cli(empty, "add", saved(f"{turn}.csv", text))
    run_cli(empty, "backup", tmp_path / "b.zip")
    run_cli(restored := Folder(tmp_path / "restored"), "restore", tmp_path / "b.zip")
    (empty.sources / f"{copied}.csv").touch()
    assert ratings(empty) == ratings(restored) == [4]


def test_a_copied_file_that_is_edited_becomes_the_latest(empty, saved):
    copy_in(empty, "a.csv", A)
    run_cli(empty, "add", saved("b.csv", B))
    copy_in(empty, "a.csv", A.replace(",2\n", ",3\n"))
    assert ratings(empty) == [3]


def test_a_replacement_takes_back_a_row_and_a_comment_from_every_file(empty, saved):
    def comments(*said):
        return "course,term,comment\n" + "".join(f"ART 1,Fall 2025,{text}\n" for text in said)

    run_cli(empty, "add", saved("e.csv", A + "ART 9,Fall 2025,20,1\n"))
    run_cli(empty, "add", saved("c.csv", comments(*["Nice."] * 5, "A xylophone. " * 500)))
    run_cli(empty, "build")
    run_cli(empty, "add", saved("fixed.csv", A), "--replace", "e.csv")
    run_cli(empty, "add", saved("c.csv", comments(*["Nice."] * 5)), "--replace", "c.csv")
    run_cli(empty, "build")
    assert [row["code"] for row in exported(empty, "courses")] == ["ART 1"]
    assert tidied(empty, ClassComment).text.tolist() == ["Nice."] * 5
    assert b"xylophone" not in empty.answers.read_bytes()


@pytest.mark.parametrize("text", ["hello", HEADER + "ART 1,Fall 2025,20,lots\n"])
def test_a_bad_replacement_loses_nothing(empty, saved, text):
    run_cli(empty, "add", saved("a.csv", A))
    saved("new/good.csv", B)
    new = saved("new/bad.csv", text).parent
    assert "not replaced" in run_cli(empty, "add", new, "--replace", "a.csv", ok=False).stderr
    assert ratings(empty) == [2]


def test_a_file_can_replace_itself(empty, saved):
    run_cli(empty, "add", saved("a.csv", A))
    run_cli(empty, "add", saved("a.csv", A), "--replace", "a.csv")
    assert ratings(empty) == [2]


def test_a_second_file_of_one_name_is_offered_as_a_replacement_and_never_assumed(empty, saved):
    run_cli(empty, "add", saved("export.csv", A))
    said = run_cli(empty, "add", saved("export.csv", A.replace("Fall", "Spring"))).stderr
    first, second = names(empty)
    assert f"coursebot remove {first}" in said
    assert f"{first} or {second}" in run_cli(empty, "remove", "export.csv", ok=False).stderr
    run_cli(empty, "remove", first)
    assert [row["holds"] for row in listed(empty)] == ["1 report, Spring 2025"]


@pytest.mark.parametrize(("typed", "left"), [("y\n", 1), ("n\n", 2), ("\n", 2)])
def test_a_terminal_is_asked_whether_to_replace(empty, saved, monkeypatch, typed, left):
    run_cli(empty, "add", saved("export.csv", A))
    monkeypatch.setattr(testing._NamedTextIOWrapper, "isatty", lambda self: self.mode == "r")
    assert "replace" in run_cli(empty, "add", saved("export.csv", B), input=typed).stderr
    assert len(names(empty)) == left


def test_anything_in_sources_can_be_removed_and_nothing_else(empty, saved):
    run_cli(empty, "add", saved("a.csv", A))
    inventory.source_paths(empty)[0].write_bytes(b"damaged")
    (empty.sources / "folder").mkdir()
    copy_in(empty, "folder/b.csv", B)
    empty.config.write_text("notice: Hello")
    assert "No source" in run_cli(empty, "remove", "../config.yaml", ok=False).stderr
    assert "damaged" in listed(empty)[0]["holds"]
    for name in names(empty):
        run_cli(empty, "remove", name)
    assert not inventory.source_paths(empty)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("user,course,date\nu,ART 1,2025-01-01\nv,ART 1,3026-01-01\n", 'row 3: date is "3026'),
        (f"user,course,date\nu,ART 1,30/01/{YEAR + 1}\n", "future"),
        ("user,course,date\nu,ART 1,1026-01-01\n", "expected a date"),
        (A + "ART 2,Fall 2062,20,4\n", 'row 3: term is "Fall 2062"'),
        (HEADER + "ART 2,FA62,20,4\n", "not Fall 2062"),
        (HEADER + "ART 2,Fall 1925,20,4\n", "not Fall 1925"),
        (f"course,term,comment\nART 1,Fall {YEAR + 2},Fine\n", "expected a term"),
        (f"course,title,term\nART 1,Clay,Fall {YEAR + 4}\n", "expected a term"),
    ],
)
def test_impossible_dates_and_terms_are_refused(empty, saved, text, named):
    has_a_good_row = text.count("\n") > 2
    assert named in run_cli(empty, "add", saved("a.csv", text), ok=has_a_good_row).stderr
    kept = [inventory.load(source, Settings()).records for source in inventory.sources(empty)]
    assert list(map(len, kept)) == [1] * has_a_good_row


def test_next_years_catalog_is_possible(empty, saved):
    run_cli(empty, "add", saved("a.csv", f"course,title,term\nART 1,Clay,Fall {YEAR + 1}\n"))
    assert len(tidied(empty, Course)) == 1


def test_one_mistyped_term_that_is_possible_retires_nothing(empty, saved):
    rows = "".join(f"ART {n},Fall 2020,20,4\n" for n in range(5)) + "ART 9,Fall 2026,20,4\n"
    run_cli(empty, "add", saved("a.csv", HEADER + rows))
    assert tidied(empty, Course).running.all()


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1250", "Wstęp do równań różniczkowych"),
        ("cp1250", "Úvod do účetnictví a daní"),
        ("cp1251", "Линейная алгебра"),
        ("cp1252", "Introducción a la programación"),
        ("cp1252", "Writer’s Café"),
        ("gbk", "数据结构与算法"),
        ("utf-16", "数据结构 Écriture"),
        ("utf-8-sig", "Линейная algèbre"),
    ],
)
def test_a_short_file_is_read_in_its_encoding(empty, tmp_path, encoding, title):
    (path := tmp_path / "a.csv").write_bytes(f'"course",title\nART 1,{title}\n'.encode(encoding))
    said = run_cli(empty, "add", path).stderr
    assert tidied(empty, Course).title.tolist() == [title]
    assert ("--encoding" in said) == (not encoding.startswith("utf"))


def test_a_stated_encoding_wins_and_mends_the_earlier_reading(empty, tmp_path):
    (path := tmp_path / "a.csv").write_bytes("course,title\nART 1,Café\n".encode("mac_roman"))
    run_cli(empty, "add", path)
    run_cli(empty, "add", path, "--encoding", "mac_roman")
    assert (tidied(empty, Course).title.tolist(), len(names(empty))) == (["Café"], 1)
    assert (
        "not text in utf-8" in run_cli(empty, "add", path, "--encoding", "utf-8", ok=False).stderr
    )
    assert "an encoding" in run_cli(empty, "add", path, "--encoding", "zlib", ok=False).stderr


def test_the_limit_on_rows_holds_for_all_of_a_path_together(empty, saved):
    half = HEADER + "ART 1,Fall 2025,20,4\n" * (limits.TABLE_ROWS // 2 + 1)
    saved("a.csv", half)
    said = run_cli(empty, "add", saved("b.csv", half).parent, ok=False).stderr
    assert "over the limit of 500,000 rows" in said


def test_an_endless_line_is_refused(empty, saved):
    path = saved("a.csv", A + "," * limits.LINE_CHARACTERS)
    assert "a line is over the limit" in run_cli(empty, "add", path, ok=False).stderr
