"""A campus of numbered semesters, with a summer school."""

from datetime import date
from unittest.mock import Mock

import pytest

from db.ingest.term_names import parse_term
from db.schema.state import PlannedCourse
from db.state import students
from db.state.store import State
from handlers.choosing import default_term
from tests.support import asker_of, built_from, exported, text_of

YEAR = date.today().year
LAST, NEXT = YEAR - 1, YEAR + 1
FILES = {
    "reports.csv": f"""course,title,term,instructor,responded,hours,rating,recommend
REEF 101,Corals,Semester 1 {LAST - 1},Ida Marsh,30,6,4.1,4.0
REEF 101,Corals,Summer {LAST - 1},Ida Marsh,12,15,4.4,4.3
REEF 101,Corals,{LAST} Sem 1,Ida Marsh,31,7,4.2,4.1
REEF 101,Corals,{LAST} S2,Bo Ek,32,8,3.9,3.8
REEF 2020,Sponges,Semester 2 {LAST - 1},Bo Ek,25,4,4.5,4.4
REEF 2020,Sponges,Semester 2 {LAST},Bo Ek,26,5,4.6,4.5
REEF 300,Kelp,Semester 2 {LAST - 2},Bo Ek,20,9,3.0,3.1
""",
    "timetable.csv": f"""course,term,instructor,days,start,end
REEF 101,Semester 1 {NEXT},Ida Marsh,MW,9:00am,9:50am
REEF 2020,Semester 2 {NEXT},Bo Ek,MW,9:00am,9:50am
REEF 110,Full Year {NEXT},Bo Ek,M,9:00am,9:50am
REEF 120,Summer {NEXT},Bo Ek,F,9:00am,9:50am
""",
}


@pytest.fixture(scope="module")
def campus(built_once):
    return built_once("numbered-terms", built_from(FILES))


@pytest.fixture
def says(campus, request):
    ask = asker_of(campus)
    return lambda line: text_of(ask(line, user=request.node.name))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/course REEF 101", f"8.0 reported (Semester 2 {LAST}"),
        ("/course REEF 101", f"Semester 1 {NEXT}: Ida Marsh"),
        (f"/course REEF 101 sem 1 {LAST}", f"7.0 reported (Semester 1 {LAST}"),
        (f"/course REEF 101 {LAST} S1", f"7.0 reported (Semester 1 {LAST}"),
        (f"/course REEF 101 term:Term 1 {LAST}", f"7.0 reported (Semester 1 {LAST}"),
        (f"/course REEF 101 summer {LAST - 1}", f"15.0 reported (Summer {LAST - 1}"),
        (f"/course REEF 101 {LAST - 5}", f"no report for {LAST - 5}."),
        (f"/gems term:{LAST}", f"Gems: {LAST}\n1. REEF 2020"),
        ("/course REEF 2020", "REEF 2020: Sponges"),
        ("/course REEF 300", f"nothing on it since Semester 2 {LAST - 2}"),
        ("/overview", f"Overview, {LAST}\n"),
        (
            "/gems fall",
            "Not applied: fall, as the terms here are summer, Semester 1 and Semester 2",
        ),
        (f"/gems semester 1 {LAST}", "1. REEF 101"),
        ("/plan REEF 110", f"Semester 1 {NEXT}"),
        ("/plan REEF 110 REEF 101", "No timetable fits"),
        (f"/plan REEF 110 REEF 2020 S2 {NEXT}", "No timetable fits"),
    ],
)
def test_replies_follow_numbered_terms(says, line, expected):
    assert expected in says(line)


def test_a_semester_without_its_year_filters_as_a_season_does(says):
    found = says("/gems semester 1")
    assert "REEF 101" in found and "REEF 2020" not in found


@pytest.mark.parametrize(
    ("name", "is_late"),
    [("Semester 1 2030", False), ("Semester 1 2029-30", True), ("Spring 2030", True)],
)
def test_it_is_too_late_for_a_term_only_if_its_name_shows_that(monkeypatch, name, is_late):
    monkeypatch.setattr(default_term, "date", Mock(today=lambda: date(2030, 8, 1)))
    assert default_term.is_over(parse_term(name)) == is_late


def test_history_puts_the_summer_among_the_semesters(campus):
    terms = [row[0] for row in asker_of(campus)("/history REEF 101").table.rows]
    last, before = (str(year)[2:] for year in (LAST, LAST - 1))
    assert terms == [f"S2 {last}", f"S1 {last}", f"Su {before}", f"S1 {before}"]


def test_coming_semesters_are_forecast(campus):
    rows = {(row["code"], row["term"]): row for row in exported(campus, "forecasts")}
    assert 4 < float(rows["REEF 101", f"Semester 1 {NEXT}"]["hours"]) < 12


def test_a_plan_saved_before_the_campus_had_numbered_terms_is_kept(campus):
    summer = NEXT * 10 + 3
    row = PlannedCourse("terminal", "early", summer, "REEF 120", "REEF 120", "")
    students.replace_plan(State(campus.state), "early", summer, [row], [])
    shown = text_of(asker_of(campus)("/plan", user="early"))
    assert f"Summer {NEXT}" in shown and "REEF 120" in shown
