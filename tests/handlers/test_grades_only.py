"""A campus that publishes grades and nothing else is never told of hours or comments."""

import pytest

from tests.support import asker_of, built_from, text_of

GRADES = "course,term,instructor,A,B,C\n" + "".join(
    f"NET {number},{term},Ida Marsh,{number // 10},20,5\n"
    for number in (110, 210, 310)
    for term in ("Fall 2018", "Fall 2019")
)
CATALOG = """course,title,term,section,kind,days,start,end,prerequisites
NET 110,Wires,Fall 2020,1,Lecture,Mon,9:00,10:00,
NET 210,Routers,Fall 2020,1,Lecture,Tue,9:00,10:00,NET 110
NET 250,Radio,Fall 2020,1,Online,,,,
"""


@pytest.fixture
def ask(built_once):
    return asker_of(built_once("grades-only", built_from({"g.csv": GRADES, "c.csv": CATALOG})))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("/course net110", "of 100. Higher means higher grades."),
        ("/course net250", "No grades yet."),
        ("/course net250", "Fall 2020: online"),
        ("/ask does net110 have a curve?", "this campus's data has no comments"),
        ("/polarity net110", "this campus's data has none"),
        ("/ask what is GEM?", "from 0 to 100. Higher means higher grades."),
        ("/recommend online elective", "Not applied: “online”"),
        ("/plan net110 net310", "The Fall 2020 catalog does not list NET 310."),
        ("/plan net110 term:spring 2020", "No catalog for Spring 2020 has been added."),
        ("/plan net110", "It is too late to choose courses for Fall 2020."),
        ("/plan net110 net210", "Warning: NET 210 needs NET 110 first"),
    ],
)
def test_a_reply_says_what_the_campus_lacks(ask, line, said):
    assert said in text_of(ask(line))


def test_a_plan_does_not_speak_of_outside_hours(ask):
    assert "outside" not in text_of(ask("/plan net110 net210")).lower()
