"""What students see of grades, scales, sections, topics and codes of every shape."""

import pytest

from tests.support import asker_of, built_from, exported, text_of

FILES = {
    "shares.csv": """course,title,term,instructor,evals,rcmnd_class,rcmnd_instr
SEA 30,Tides,SP19,"Osk, Bram",20,93.0 %,80.0 %
SEA 30,Tides,WI19,"Osk, Bram",25,88.0 %,90.0 %
""",
    "scores.csv": """course,title,term,instructors,responded,rating
15-213,Machine Systems,FA18,Nell Oakes,200,4.3
15-122,Imperative Style,FA18,Nell Oakes,210,4.1
03-121,Cells,FA18,Pim Rudd,110,4.1
01:198:111,Computing One,FA18,Sid Umber,400,3.8
70122,Ledgers,FA18,Sid Umber,40,3.8
ZSC148H1,Sorting,FA18,Sid Umber,41,3.8
IN4MATX 113,Human Computer Interaction,FA18,Jo Lind,30,4.0
CS 490,Topics: Kernel Hacking,FA18,Milo Strand,30,3.2
CS 490,Topics: Computing in Film,FA18,Opal Reeve,34,4.9
INFO 43,Software Teams,FA17,Uma Crane,50,4.1
SWE 43,Software Teams,FA18,Uma Crane,6,4.2
""",
    "grades.csv": """course,title,term,instructor,A,B,C,F,W
ROPE 225,Knots,FA17,"Fenn, Dario",10,10,10,0,1
ROPE 225,Knots,FA17,"Ubel, Nora",20,10,0,0,0
ROPE 225,Knots,FA16,"Fenn, Dario",0,18,2,0,0
ROPE 300,Splices,FA17,"Fenn, Dario",1,0,0,1,0
""",
    "fall-2026.csv": """course,sec,component,days,start,end,start date,end date,part of term,units
CHEM 110,1,Lecture,MWF,10:00am,10:50am,,,,4
CHEM 110,L1,Lab,T,2:00pm,4:50pm,,,,4
CHEM 110,L2,Lab,R,2:00pm,4:50pm,,,,4
MUS 105,1,Lecture,MW,10:30am,11:20am,,,,
MUS 106,1,Lecture,T,3:00pm,4:00pm,,,,
DATA 102,1,Lecture,F,1:00pm,2:00pm,2026-08-31,2026-10-16,,
DATA 103,1,Lecture,F,1:00pm,2:00pm,2026-10-26,2026-12-11,,
DATA 104,1,Lecture,M,1:00pm,2:00pm,,,A,
DATA 105,1,Lecture,M,1:00pm,2:00pm,,,B,
SKY 1,1,Lecture,Su,10:30pm,1:00am,2026-08-31,2026-12-11,,
SKY 2,1,Lecture,M,12:30am,2:00am,,,,
""",
    "passes.csv": "course,term,A,B,F,P\nSAFE 1,FA16,0,0,8,112\nSAFE 2,FA16,7,0,0,0\n",
}


@pytest.fixture(scope="module")
def campus(built_once):
    return built_once("any-campus", built_from(FILES))


@pytest.fixture
def says(campus):
    ask = asker_of(campus)
    return lambda line: text_of(ask(line))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/course sea30", "93% recommend, instructors 80% (Spring 2019, 20 responses)"),
        ("/history sea30", "Wi 19 88% 25"),
        ("/course 15-213", "Overall 4.30 out of 5"),
        ("/course rope225", "GPA 3.23, 38% A's, 1% withdrew (Fall 2016 to Fall 2017, 80 grades"),
        (
            "/course rope225 fall 2017",
            "GPA 3.33, 50% A's, 2% withdrew (Fall 2017, 60 grades, 1 withdrawal)",
        ),
        ("/course rope225 fall 2016", "GPA 2.90, 0% A's, 0% withdrew (Fall 2016, 20 grades)"),
        ("/sections course:rope225 term:FA17", "Ubel, Nora 3.67 30"),
        ("/instructor fenn", "ROPE 225 Fa 17 2.96 50"),
        ("/department rope", "ROPE 225 3.33 61 60"),
        ("/grades safe1", "No letter grades (Fall 2016, 112 of 120 passed"),
        ("/grades safe2", "No grades are known for SAFE 2. 1 class (Fall 2016) had"),
        ("/plan sky1 sky2", "No timetable fits"),
        ("/plan sky1", "Sun 10:30pm–1:00am"),
        ("/details chem110", "Credits: 4."),
        ("/course swe43", "It may be INFO 43 renumbered"),
    ],
)
def test_figures_are_shown_as_the_campus_gave_them(says, line, expected):
    assert expected in says(line)


def test_a_small_classs_grades_show_nowhere(says, campus):
    assert "GPA" not in says("/course rope300")
    assert "fewer than 5 students" in says("/course rope300")
    (row,) = (row for row in exported(campus, "offerings") if row["code"] == "ROPE 300")
    assert (row["graded"], row["gpa"], row["withdrawn"]) == ("", "", "")


def test_a_gem_may_rest_on_grades_alone_but_never_on_nothing(says):
    assert "GEM" in says("/course rope225")
    assert "GEM" not in says("/course chem110")


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *[("15213", "15-213"), ("3-121", "03-121"), ("198:111", "01:198:111"), ("70-122", "70122")],
        *[("zsc148", "ZSC148H1"), ("HCI", "IN4MATX 113"), ("in4matx113", "IN4MATX 113")],
        ("kernel hacking", "CS 490"),
    ],
)
def test_a_course_is_found_as_students_write_it(says, typed, code):
    assert says(f"/course {typed}").startswith(f"{code}: ")


def test_a_class_past_midnight_is_one_event(campus):
    calendar = asker_of(campus)("/plan sky1").file.content.decode()
    assert "DTEND:20260907T010000" in calendar
    assert "BYDAY=SU\r" in calendar


def test_a_table_of_counts_alone_builds(built_once):
    table = "course,term,enrolled,responded\nART 1,FA23,20,8\nART 1,SP24,22,9\nART 2,FA23,31,6\n"
    ask = asker_of(built_once("counts-alone", built_from({"counts.csv": table})))
    assert text_of(ask("/course art1")).startswith("ART 1")
    assert "GEM" not in text_of(ask("/course art1"))


def test_a_subject_may_have_digits(says):
    assert "2 classes" in says("/department 15")
    assert "1 class," in says("/department IN4MATX")


def test_a_code_with_two_topics_asks_which(campus):
    labels = [button.label for button in asker_of(campus)("/course CS490").buttons]
    assert sorted(labels) == ["CS 490: Topics: Computing in Film", "CS 490: Topics: Kernel Hacking"]


def test_grades_and_meetings_are_exported(campus):
    rope = [row for row in exported(campus, "offerings") if row["code"] == "ROPE 225"]
    assert sorted((row["graded"], row["gpa"][:4], row["withdrawn"]) for row in rope) == [
        *[("20", "2.9", "0"), ("30", "3", "1"), ("30", "3.66", "0")]
    ]
    lab = next(row for row in exported(campus, "meetings") if row["section"] == "L1")
    expected = ["CHEM 110", "Fall 2026", "L1", "lab", "Tue", "14:00", "16:50", ""]
    assert list(lab.values())[:8] == expected
