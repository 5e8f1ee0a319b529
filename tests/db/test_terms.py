"""Seasons, numbered terms and whole years."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.ingest.term_names import parse_term, session_of
from db.schema.terms import Calendar, academic_year, as_years, term_name, years_later

NAMES = {
    "Semester 1 2024": "Semester 1 2024",
    "2024 Sem 2": "Semester 2 2024",
    "2024 S1": "Semester 1 2024",
    "2nd semester of 2024": "Semester 2 2024",
    "T3 2023": "T3 2023",
    "23T3": "T3 2023",
    "Trimester 2, 2023": "Trimester 2 2023",
    "Term 1 2024": "Term 1 2024",
    "2023-24 Semester 2": "Semester 2 2023–24",
    "AY2023/2024 Sem 1": "Semester 1 2023–24",
    "First Semester 2023-2024": "Semester 1 2023–24",
    "Semester II 1999/00": "Semester 2 1999–00",
    "Full Year 2026-27": "2026–27",
    "2022-23": "2022–23",
    "2022": "2022",
}


@pytest.mark.parametrize(("text", "name"), NAMES.items())
def test_a_term_is_shown_as_the_campus_says_it(text, name):
    assert (term_name(parse_term(text)), session_of(text)) == (name, "")
    assert parse_term(name) == parse_term(text)


@pytest.mark.parametrize(
    ("text", "term", "session"),
    [("S122", 20223, "I"), ("Summer Term 2 2024", 20243, "II"), ("Fall Semester 2024", 20244, "")],
)
def test_a_season_keeps_its_number(text, term, session):
    assert (parse_term(text), session_of(text)) == (term, session)


@pytest.mark.parametrize(
    "text",
    ["S24", "2248", "1949", "24", "202410", "2022-24", "Semester 2024", "Semester 7 2024", "S1"],
)
def test_a_code_or_half_a_term_is_refused(text):
    with pytest.raises(ValueError, match="expected"):
        parse_term(text)


@pytest.mark.parametrize(
    "in_order",
    [
        ["Sem 2 2023", "Sem 1 2024", "Summer 2024", "Sem 2 2024", "Sem 3 2024", "Sem 1 2025"],
        ["Sem 1 2023-24", "Sem 2 2023-24", "Summer 2024", "Sem 1 2024-25"],
        ["2021-22", "2022-23", "Fall 2023", "Spring 2024", "2024-25"],
    ],
)
def test_a_campus_sorts_its_terms_however_they_are_mixed(in_order):
    stored = set(map(parse_term, in_order))
    own = sorted(map(Calendar(stored).own, stored))
    assert list(map(term_name, own)) == [term_name(parse_term(text)) for text in in_order]


@given(
    st.integers(1970, 2040),
    st.sampled_from(["Semester", "Trimester", "Term", "Quarter"]),
    st.integers(1, 2),
    st.booleans(),
)
def test_numbered_terms_follow_each_other_within_their_year(year, kind, number, spans):
    def term(year, number):
        return parse_term(f"{kind} {number} {year}" + (f"-{year + 1}" if spans else ""))

    run = [term(year, number), term(year, number + 1), term(year + 1, 1)]
    assert run == sorted(set(run)) == sorted(run, key=as_years)
    assert list(map(academic_year, run)) == [year, year, year + 1]
    assert years_later(run[0], 3) == term(year + 3, number)


def test_t3_is_whichever_the_campus_spells_out(tidy):
    head = "course,term,responded,rating\n"
    files = {"a.csv": f"{head}OAR 1,T3 2023,9,4\n", "b.csv": f"{head}OAR 2,Trimester 3 2023,9,3\n"}
    assert set(map(term_name, tidy(files)["classes"]["term"])) == {"Trimester 3 2023"}


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("course,year,term,rating,responded\nOAR 1,2023,1,4,9\nOAR 1,2024,1,4,9\n", "1=Semester 1"),
        ("course,term,rating,responded\nOAR 1,202310,4,9\nOAR 1,202410,4,9\n", "202310=S1 2023"),
    ],
)
def test_the_admin_may_name_a_code_as_a_numbered_term(read, text, codes):
    names = [term_name(record.term) for record in read("a.csv", text, term=codes).records]
    assert names == ["Semester 1 2023", "Semester 1 2024"]


@pytest.mark.parametrize(
    ("year", "other", "expected"),
    [
        ("Full Year 2024-25", "Spring 2025", ["Fall 2024", "Spring 2025"]),
        ("2024", "Semester 2 2024", ["Semester 1 2024", "Semester 2 2024"]),
        ("2024-25", "Summer 2025", ["2024–25"]),
        ("2024-25", "2024-25", ["2024–25"]),
    ],
)
def test_a_year_long_class_meets_in_each_full_term(tidy, year, other, expected):
    text = f"course,term,days,start,end\nOAR 1,{year},M,9am,10am\nOAR 2,{other},M,9am,10am\n"
    meetings = tidy({"a.csv": text})["schedule"].query("code == 'OAR 1'")
    assert list(map(term_name, meetings["term"])) == expected
