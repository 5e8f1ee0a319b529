import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.ingest import cells, week
from db.ingest.term_names import parse_term
from db.schema.records import Comment, Listing, Post, Rating
from db.schema.terms import academic_year, term_name

ROWS = [
    ["course", "title", "term", "instructors", "responded", "hours", "rating", "recommend"],
    ["FREN 101", "Café French, Part I", "Fall 2026", "Zoë Brière", "1204", "4.5", "4.25", "4"],
    ["MATH 20", "Calculus", "Spring 2027", "Ana Rook; Li Wen", "31", "9.75", "3.5", ""],
]


def saved(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def workbook(rows, merged=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([float(c) if c.replace(".", "").isdigit() else c for c in row])
    if merged:
        book.active.merge_cells(merged)
    book.save(file)
    return file.getvalue()


def with_header(*titles):
    return saved([titles, *ROWS[1:]])


CLEAN = saved()
VARIANTS = {
    "tabs": saved(delimiter="\t"),
    "semicolons and decimal commas": saved(delimiter=";").replace(".", ","),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows": saved(lineterminator="\r\n").encode("cp1252"),
    "unicode text": saved(delimiter="\t").encode("utf-16"),
    "old mac line ends": saved(lineterminator="\r"),
    "title above": saved([["Course evaluations, 2026"], [], *ROWS]),
    "separator hint": "sep=,\n" + CLEAN,
    "empty rows": saved([ROWS[0], [], ROWS[1], [""] * 8, ROWS[2], []]),
    "total row": saved([*ROWS, ["Total", "", "", "", "1235"]]),
    "footnote": CLEAN + "Exported from the registrar on 3 May\n",
    "unseen characters": CLEAN.replace("é F", "é\xa0F").replace("9.75", "9.75\u200b"),
    "header repeated": saved([*ROWS[:2], ROWS[0], ROWS[2]]),
    "header case": with_header(*(f" {title.upper()} " for title in ROWS[0])),
    "synonyms": with_header(
        *["Course Code", "Course Name", "Semester", "Professor"],
        *["Responses", "Hours per week", "Overall", "Would Recommend"],
    ),
    "short terms": CLEAN.replace("Fall 2026", "FA26").replace("Spring 2027", "2027 spring"),
    "thousands": CLEAN.replace("1204", '"1,204"'),
    "not available": CLEAN.replace("3.5,", "3.5,N/A"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "workbook": workbook([["Evaluations"], *ROWS]),
}


def test_a_clean_table_is_read(read):
    french, calculus = read("clean.csv", CLEAN).records
    assert (french.codes, french.term, french.responded) == (("FREN 101",), 20264, 1204)
    assert (french.hours, french.rating, french.instructors) == (4.5, 4.25, ("Zoë Brière",))
    assert (calculus.instructors, calculus.recommend) == (("Ana Rook", "Li Wen"), None)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_table_as_people_save_it_reads_as_the_clean_one(read, variant):
    found = read("sheet.xlsx" if variant == "workbook" else "sheet.csv", VARIANTS[variant])
    assert found.problems == []
    assert found.records == read("clean.csv", CLEAN).records


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("9.75", "lots", 'fall.csv row 3: hours is "lots"; expected a number'),
        ("9.75", "-2", "row 3: hours is"),
        ("9.75", "9,75", "row 3"),
        ("4.25", "45", 'rating is "45"; expected 1 to 5; for another scale, give --scale'),
        ("Fall 2026", "S26", 'row 2: term is "S26"'),
        ("31", "31.5", "expected a whole number"),
        ("MATH 20", "", "row 3: course is empty"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_read(read, good, bad, message):
    found = read("fall.csv", CLEAN.replace(good, bad).replace("3.5,", "3.5,4"))
    assert (len(found.records), found.bad_rows, found.problems) == (1, 1, [])
    assert message in found.remarks[-1]


def test_bad_rows_are_counted_past_those_that_are_named(read):
    rows = "".join(f"A {n},{'lots' if n % 12 == 0 else 5}\n" for n in range(300))
    found = read("a.csv", "course,hours\n" + rows)
    assert len(found.records) == 275
    assert found.remarks[-1] == "Skipped 25 rows of a.csv in all."


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        (",4.", ",about 4.", "Most of that column is unreadable"),
        ("Calculus", '"Calculus', "row 3: a quotation mark"),
        ("recommend", "rating", "could both be rating"),
    ],
)
def test_a_table_that_cannot_be_trusted_is_refused(read, good, bad, message):
    found = read(
        "fall.csv", CLEAN.replace("9.75", "4.75").replace(good, bad).replace("3.5,", "3.5,4")
    )
    assert found.records == []
    assert message in found.problems[0]


def test_a_cell_merged_over_rows_belongs_to_each(read):
    assert [r.term for r in read("a.xlsx", workbook(ROWS, "C2:C3")).records] == [20264, 20264]


def test_an_empty_workbook_is_named(read):
    assert read("a.xlsx", workbook([])).problems == ["a.xlsx: the workbook is empty"]


def test_the_config_maps_headers_and_gives_the_scale(read):
    settings = {"columns": {"Q7": "rating", "Score": "ignore"}, "rating_scale": (1, 7)}
    found = read("q.csv", "course,Q7,score\nA 1,7,x\nA 2,4,y\n", **settings)
    assert [report.rating for report in found.records] == [5, 3]
    assert found.remarks[1:3] == ["  Read: course, rating (“Q7”, 1 to 7)", "  Left out: “score”"]


def test_a_code_or_term_split_over_two_columns_is_joined(read):
    (report,) = read("q.csv", "Subject,Number,Year,Term,Hours\nCS,124,2026,Fall,9\n").records
    assert (report.codes, report.term) == (("CS 124",), 20264)


def test_rows_of_single_responses_are_pooled(read):
    text = "course,term,rating,comment\nA 1,FA26,5,Good\nA 1,FA26,5,\nA 1,FA26,2,Dull\n"
    (report,) = read("responses.csv", text).records
    assert (report.responded, report.rating, report.comments) == (3, 4, ["Good", "Dull"])


@pytest.mark.parametrize(
    ("text", "record"),
    [
        ("course,term,comment\nA 1,FA26,N/A\n", Comment(("A 1",), "N/A", term=20264)),
        ("course,title\nml-101,Learning\n", Listing(("ml-101",), title="Learning")),
        ("user,course,name\nu1,77,Ana Rook\n", Rating("u1", "77")),
        (
            "user,course,rating,date\nu1,77,4.5,30/01/2024\n",
            Rating("u1", "77", 4.5, "", "2024-01-30"),
        ),
        ("n,tag,content\n1,exam,when is it\n", Post("exam", "when is it")),
    ],
)
def test_each_kind_of_table_is_recognised(read, text, record):
    assert read("table.csv", text).records == [record]


def test_dates_that_could_be_read_either_way_are_refused(read):
    assert "day or month" in read("r.csv", "user,course,date\nu,1,01/02/2024\n").problems[0]


def test_terms_sort_through_the_academic_year():
    terms = [
        parse_term(t) for t in ("Autumn Quarter 2025", "WI26", "Spring 2025-26", "Summer II '26")
    ]
    assert terms == sorted(set(terms))
    assert {academic_year(term) for term in terms} == {2025}


@given(st.integers(1970, 2069), st.integers(1, 4))
def test_a_term_survives_being_written_out(year, season):
    name = term_name(year * 10 + season)
    for spelling in (name, " ".join(name.split()[::-1]).upper(), name[:2] + name[-2:]):
        assert parse_term(spelling) == year * 10 + season


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ana Rook, Li Wen and Bo Ek", ("Ana Rook", "Li Wen", "Bo Ek")),
        ("Rook, Ana; Wen, Li", ("Rook, Ana", "Wen, Li")),
        ("Ana Rook (she/her), Bo Ek, Jr.", ("Ana Rook", "Bo Ek Jr.")),
        ("Staff", ()),
    ],
)
def test_instructors_are_split(text, names):
    assert cells.people(text) == names


@pytest.mark.parametrize("text", ["TR", "TuTh", "Tue/Thu", "Tuesday and Thursday", "tth"])
def test_days_are_read_however_written(text):
    assert week.days(text) == "Tue Thu"


@given(st.text(max_size=30) | st.text("0123456789.,:/-eE+ apm", max_size=14))
def test_a_cell_parser_gives_a_value_or_says_what_it_expected(text):
    parsers = [cells.number, cells.count, cells.hours, week.days, week.clock_face, cells.codes]
    for parse in [*parsers, cells.people, parse_term, lambda text: cells.date(text, True)]:
        try:
            parse(text)
        except ValueError as error:
            assert str(error).startswith("expected")


def test_rows_keep_their_numbers_through_a_long_table_with_a_repeated_header(read):
    header = "course,term,responded,hours\n"
    rows = [f"ART {number},Fall 2025,9,4.5\n" for number in range(100, 16_100)]
    bad = "ART 1,Fall 2025,9,lots\n"
    found = read("long.csv", "".join([header, *rows, bad, header, *rows[:5], bad]))
    assert len(found.records) == 16_005
    skipped = [line.split(":")[0] for line in found.remarks if "lots" in line]
    assert skipped == ["Skipped long.csv row 16002", "Skipped long.csv row 16009"]
