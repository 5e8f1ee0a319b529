"""Which instructor, what grade, and how many hours next time."""

import re

import pytest

from handlers.views.charts.specs import Bars, Trend
from tests.support import asker_of, built_from, exported, text_of

TERMS = ["Fall 2021", "Spring 2022", "Fall 2022", "Spring 2023", "Fall 2023", "Spring 2024"]


def evaluations():
    yield "course,title,term,instructors,responded,hours,rating,instructor_rating"
    for at, term in enumerate(TERMS):
        for n in range(16):
            hours, rating = 3 + n / 2 + (n + at) % 3 / 5, 3.6 + (n * 7 + at) % 10 / 10
            yield f"GEO {200 + n},Strata {n},{term},Gil Stone{'s' * n},40,{hours},{rating},4.2"
        yield f"NET 210,Routers,{term},Ida Marsh,50,{6 + at % 2 / 5},4.5,4.8"
        yield f"NET 210,Routers,{term},Oto Brandt,50,{10 - at % 2 / 5},3.5,3.2"
        yield f"NET 220,Cables,{term},Oto Brandt,40,{12 if at > 3 else 3},4.4,4.0"
        yield f"NET 230,Signals,{term},Una Pike,40,{3 if at > 3 else 12},4.4,4.0"
        yield f"NET 240,Relays,{term},Una Pike,40,20,4.4,4.0"
        yield f"NET 250,Masts,{term},Eli Sand,40,10,4.4,4.0"
        yield f"NET 499,Senior Thesis,{term},Ida Marsh,9,25,2.0,2.0"
    yield "NET 250,Masts,Summer 2024,Eli Sand,30,24,4.4,4.0"


def grades():
    yield "course,term,instructor,A,A-,B,C,F,W"
    for term in TERMS:
        yield f"NET 210,{term},Ida Marsh,30,10,10,0,0,0"
        yield f"NET 210,{term},Oto Brandt,10,0,20,15,5,10"
    yield "NET 210,Fall 2023,Rex Tiny,0,0,0,0,3,0"


FILES = {
    "evaluations.csv": "\n".join(evaluations()),
    "grades.csv": "\n".join(grades()),
    "responses.csv": "course,term,hours\n"
    + "".join(f"ART 9,Fall 2023,{hours}\n" for hours in [8, 9, 10, 10, 11, 12, 9, 10, 100]),
    "catalog.csv": "course,title,term,instructors,days,start,end\n"
    "NET 210,Routers,Fall 2024,Oto Brandt,MW,9:00,10:00\n"
    "NET 210,Routers,Spring 2025,Ida Marsh,MW,9:00,10:00\n",
}


@pytest.fixture(scope="module")
def campus(built_once):
    return built_once("instructors", built_from(FILES))


@pytest.fixture
def ask(campus):
    return asker_of(campus)


@pytest.fixture
def courses(campus):
    return {row["code"]: row for row in exported(campus, "courses")}


def test_grades_are_shown_whole_by_instructor_and_over_time(ask):
    reply = ask("/grades net210")
    assert reply.text.startswith("GPA 3.17, 50% A's, 9% withdrew")
    assert reply.table.rows == [
        ("Oto Brandt*", "2.60", "20%", "17%", "300"),
        ("Ida Marsh*", "3.73", "80%", "0%", "300"),
    ]
    distribution, trend = reply.chart.panels
    assert (type(distribution), type(trend)) == (Bars, Trend)
    assert sum(bar.value for bar in distribution.bars) == pytest.approx(100)


@pytest.mark.parametrize(
    "line",
    ["net 210 marsh fall 2022", "NET210 with Ida in FA22", "net210 term:FA22 instructor:marsh"],
)
def test_grades_are_narrowed_to_a_person_and_a_term(ask, line):
    assert ask(f"/grades {line}").text.startswith("GPA 3.73, 80% A's, 0% withdrew (Fall 2022, 50")


def test_a_small_classs_grades_are_neither_shown_nor_counted(ask):
    assert ask("/grades net210 tiny").failed
    assert "100 grades" in ask("/grades net210 fall 2023").text


def test_instructors_stand_side_by_side_with_the_coming_one_first(ask):
    assert ask("/instructors net210").table.rows == [
        ("Oto Brandt*", "Sp 24", "3.20", "9.9", "2.60", "300"),
        ("Ida Marsh*", "Sp 24", "4.80", "6.1", "3.73", "300"),
    ]


@pytest.mark.parametrize("line", ["marsh brandt", "Ida Marsh vs Oto Brandt", "marsh, brandt"])
def test_people_are_compared_without_the_theses_that_they_supervise(ask, line):
    reply = ask(f"/compare {line}")
    assert reply.table.rows[0][:4] == ("Ida Marsh", "Sp 24", "4.80", "6.1")
    assert "NET 499" not in text_of(reply) + text_of(ask("/instructor marsh"))


def test_each_coming_class_is_forecast_for_whoever_teaches_it(campus):
    brandt, marsh = exported(campus, "forecasts")
    assert [brandt["instructors"], brandt["term"]] == ["Oto Brandt", "Fall 2024"]
    for row, hours, gpa in [(brandt, 9.9, 2.6), (marsh, 6.1, 3.73)]:
        assert float(row["hours_low"]) < hours < float(row["hours_high"])
        assert float(row["gpa_low"]) < gpa < float(row["gpa_high"])
    assert float(marsh["hours_high"]) < float(brandt["hours"])


def test_a_course_that_has_changed_is_judged_as_it_is_now(courses):
    heavier, lighter = courses["NET 220"], courses["NET 230"]
    assert float(heavier["hours_next"]) == pytest.approx(12, rel=0.15)
    assert float(lighter["hours_next"]) == pytest.approx(3, rel=0.15)
    assert float(lighter["gem"]) > 2 * float(heavier["gem"])


def test_twenty_hours_cost_more_gem_than_ten(courses):
    assert float(courses["NET 240"]["gem"]) < 0.75 * float(courses["NET 250"]["gem"])


def test_a_summer_is_shown_apart(ask):
    card = ask("/course net250")
    assert float(re.match(r"About (\S+) h", card.text)[1]) == pytest.approx(10, rel=0.1)
    assert "Summer 2024, a short term: 24.0" in text_of(card)


def test_one_wild_answer_does_not_double_a_mean(ask):
    assert "10.1 reported" in text_of(ask("/course art9"))
