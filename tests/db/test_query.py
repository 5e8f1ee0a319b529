import pytest
from hypothesis import given
from hypothesis import strategies as st

from db import limits
from db.errors import SourceError
from db.ingest import query
from db.ingest.query import run_query

TITLES = ["Course No", "section", "n", "gpa", "status"]
ROWS = [
    ["2.1", "007", "9", "3.50", ""],
    ["2.10", "010", "1,200", "10.00", "Cancelled"],
    [],
    ["18.06", "2", "N/A", "", "Open"],
]
FOREVER = "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) "


def first_column(sql, titles=TITLES, rows=ROWS):
    return [row[0] for row in run_query(titles, rows, sql)[1:]]


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("SELECT section FROM file WHERE n > 10", ["010"]),
        ("SELECT section FROM file WHERE gpa < 4", ["007"]),
        ("SELECT section FROM file WHERE gpa = 3.5", ["007"]),
        ("SELECT section FROM file ORDER BY section", ["2", "007", "010"]),
        ("SELECT section FROM file WHERE status != 'Cancelled'", ["007", "2"]),
        ("SELECT 'ME ' || \"Course No\" FROM file GROUP BY 1", ["ME 18.06", "ME 2.1", "ME 2.10"]),
        ('SELECT DISTINCT "Course No" FROM file', ["2.1", "2.10", "18.06"]),
        ("SELECT avg(n) FROM file", ["604.5"]),
        ("SELECT max(gpa) FROM file;", ["10.00"]),
        ("SELECT 0.1 + 0.2", ["0.3"]),
        ("SELECT value FROM json_each('[1, \"a\"]')", ["1", "a"]),
    ],
)
def test_numbers_compare_as_numbers_and_codes_keep_their_spelling(sql, expected):
    assert first_column(sql) == expected


def test_a_withheld_count_stays_withheld_and_passes_no_threshold():
    rows = [["<5"], ["12"], ["*"], ["30"], ["7"]]
    assert first_column("SELECT n FROM file WHERE n >= 10", ["n"], rows) == ["12", "30"]
    assert first_column("SELECT n FROM file", ["n"], rows) == ["<5", "12", "*", "30", "7"]


@given(st.lists(st.from_regex(r"-?[0-9]{1,20}(\.[0-9]{0,6})?[AE]?", fullmatch=True), min_size=1))
def test_any_code_comes_out_as_it_went_in(codes):
    rows = [[code] for code in codes]
    found = run_query(["code"], rows, "SELECT code, code || '' FROM file")[1:]
    assert found == [[code, code] for code in codes]
    assert sorted(first_column("SELECT DISTINCT * FROM file", ["code"], rows)) == sorted(set(codes))


def test_headers_that_differ_only_in_case_are_both_kept():
    found = run_query(["F", "f", 'a"b'], [["x", "y", ""]], "SELECT * FROM file")
    assert found == [["F", "f_2", 'a"b'], ["x", "y", ""]]


def test_a_misspelt_header_is_an_error_that_names_the_columns():
    with pytest.raises(SourceError, match=r'no such column.*"Course No", "section"'):
        run_query(TITLES, ROWS, 'SELECT "Course Number" FROM file')


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM file RETURNING *",
        "ATTACH '{path}' AS other",
        "VACUUM INTO '{path}'",
        "PRAGMA hard_heap_limit = 0",
        "SELECT * FROM pragma_database_list",
        "SELECT load_extension('{path}')",
        "SELECT 1; SELECT 2",
        "-- nothing",
    ],
)
def test_only_one_select_runs(sql, tmp_path):
    with pytest.raises(SourceError, match="must be one SELECT"):
        run_query(TITLES, ROWS, sql.format(path=tmp_path / "made"))
    assert not any(tmp_path.iterdir())


def test_a_query_is_limited_in_time_and_the_next_still_runs(monkeypatch):
    monkeypatch.setattr(limits, "QUERY_SECONDS", 0.2)
    with pytest.raises(SourceError, match=r"0\.2 seconds"):
        run_query(TITLES, ROWS, FOREVER + "SELECT count(*) FROM up")
    assert first_column("SELECT count(*) FROM file") == ["3"]


def test_a_query_is_limited_in_memory(monkeypatch):
    monkeypatch.setattr(limits, "QUERY_MEMORY", 16 * limits.MEGABYTE)
    with pytest.raises(SourceError, match="16 MB of memory"):
        run_query(TITLES, ROWS, FOREVER + "SELECT randomblob(9000) FROM up ORDER BY 1")
    query._worker.close()  # SQLite never raises that limit again.


def test_a_query_is_limited_in_rows():
    with pytest.raises(SourceError, match="result is over the limit of 500,000 rows"):
        run_query(TITLES, ROWS, FOREVER + "SELECT 'a' FROM up")
