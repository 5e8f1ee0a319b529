"""The shapes that campuses' files have: JSON, lists, wrappers, and surveys of each form."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db import limits
from db.errors import SourceError
from db.ingest import levels
from db.ingest.nested import flattened
from db.schema.meetings import when
from db.schema.terms import term_name

LECTURE = {"days": "MW", "start": "09:00", "end": "09:50"}
LAB = {"days": "F", "start": "14:00", "end": "16:00"}
TEACHERS = [
    {"name": "Ana Rook", "email": "a@example.edu"},
    {"name": "Li Wen", "email": "l@example.edu"},
]
SECTION = {"section": "1", "instructors": TEACHERS, "meetings": [LECTURE, LAB]}
COURSE = {"title": "Clay", "sections": [SECTION]}
FLAT = {"code": "ART 101", "title": "Clay", "section": "1", "instructors": ["Ana Rook", "Li Wen"]}


def ticked(meeting, *days):
    ticks = {day: day in days for day in ("monday", "tuesday", "wednesday", "thursday", "friday")}
    begin, end = (meeting[name].replace(":", "") for name in ("start", "end"))
    return {"meetingTime": {"beginTime": begin, "endTime": end, **ticks}}


SCHEDULES = {
    "nested.json": json.dumps([{"code": "ART 101", **COURSE}]),
    "keyed.json": json.dumps({"ART 101": COURSE}),
    "keyed twice.json": json.dumps({"ART": {"101": COURSE}}),
    "lines.jsonl": "\n".join(json.dumps(FLAT | meeting) for meeting in (LECTURE, LAB)),
    "a day each.json": json.dumps(
        [FLAT | {"times": [LECTURE | {"days": "Monday"}, LECTURE | {"days": "Wednesday"}, LAB]}]
    ),
    "a list for each kind.json": json.dumps([FLAT | {"lectures": [LECTURE], "labs": [LAB]}]),
    "banner.json": json.dumps(
        {
            "success": True,
            "data": [
                {
                    **{"subject": "ART", "courseNumber": "101", "courseTitle": "Clay"},
                    "faculty": [{"displayName": each["name"]} for each in TEACHERS],
                    "meetingsFaculty": [
                        ticked(LECTURE, "monday", "wednesday"),
                        ticked(LAB, "friday"),
                    ],
                }
            ],
        }
    ),
    "indexed.csv": "code,title,instructor[0],instructor[1],days[0][0],days[0][1],days[1][0],"
    "start[0],start[1],end[0],end[1]\n"
    "ART 101,Clay,Ana Rook,Li Wen,Mon,Wed,Fri,9:00,14:00,9:50,16:00",
    "numbered.csv": "code,title,instructors,Days 1,Time 1,Days 2,Time 2\n"
    "ART 101,Clay,Ana Rook; Li Wen,MW,9:00-9:50,F,14:00-16:00",
    "printed.csv": f'code,title,instructors,meetings\n"=""ART 101""",<b>Clay</b>,'
    f'"{FLAT["instructors"]}","{[LECTURE, LAB]}"',
    "weekdays.csv": "code,title,instructors,Monday,Tuesday,Wednesday,Thursday,Friday\n"
    "ART 101,Clay,Ana Rook; Li Wen,9:00-9:50,,9:00-9:50,,14:00-16:00\n"
    "B 2,Ink,,,9:00-9:50,,9:00-9:50,",
    "minutes.csv": "code,title,instructors,days,start,end\n"
    "ART 101,Clay,Ana Rook; Li Wen,MW,540,590\nART 101,Clay,Ana Rook; Li Wen,F,840,960",
}


@pytest.mark.parametrize("name", SCHEDULES)
def test_every_shape_gives_the_same_meetings(read, name):
    found = read(name, SCHEDULES[name])
    assert found.problems == []
    assert [
        (each.title, each.instructors, when(each.days, each.start, each.end))
        for each in found.records
        if each.codes == ("ART 101",)
    ] == [
        ("Clay", ("Ana Rook", "Li Wen"), "Mon Wed 9:00am–9:50am"),
        ("Clay", ("Ana Rook", "Li Wen"), "Fri 2:00pm–4:00pm"),
    ]


@pytest.mark.parametrize("dates", ["2027/01/25,2027/05/03", "46412,46510", "1/25/2027,5/3/2027"])
def test_dates_are_read_however_they_are_saved(read, dates):
    (listing,) = read("a.csv", f"course,days,start date,end date\nA 1,M,{dates}").records
    assert (listing.first_day, listing.last_day) == ("2027-01-25", "2027-05-03")


def test_what_a_timetable_needs_is_kept(read):
    text = (
        "course,crn,days,time,building,room,campus,capacity,enrolled,status,weeks,associated class,"
        "exam date,exam start,exam end,corequisites,antirequisites\n"
        "A 1,48213,M,9-10am,Elm Hall,214,Main,30,12,Open,Odd,2,2027-05-10,9:00am,11:00am,A 2,A 3"
    )
    weekly, exam = read("a.csv", text).records
    assert (weekly.class_number, weekly.room, weekly.campus) == ("48213", "Elm Hall 214", "Main")
    assert (weekly.capacity, weekly.seats, weekly.status) == (30, 18, "Open")
    assert (weekly.weeks, weekly.linked) == ("odd", "2")
    assert (weekly.corequisites, weekly.antirequisites) == ("A 2", "A 3")
    assert (exam.kind, exam.first_day, exam.start, exam.end) == ("exam", "2027-05-10", 540, 660)


ASKED = "The course overall"
# Of ten students, five gave a 5, three a 4 and two a 2.
ANSWERS = {"Strongly agree": 5, "Agree": 3, "Neutral": 0, "Disagree": 2, "Strongly disagree": 0}
QUALITIES = {"Poor": 0, "Fair": 2, "Good": 0, "Very good": 3, "Excellent": 5}
SURVEYS = {
    "question.csv": f"course,question,n,mean,sd\nART 101,{ASKED},10,4.1,1\nART 101,The pace,30,2,1",
    "answers.csv": f"course,{','.join(f'{ASKED}: {a}' for a in ANSWERS)}\nART 101,5,3,0,2,0",
    "answers.json": json.dumps({"ART 101": {"overall_quality": QUALITIES, "title": "Clay"}}),
    "both.csv": f"course,question,{','.join(ANSWERS)}\nART 101,{ASKED},5,3,0,2,0\n"
    "ART 101,The pace,0,0,9,0,0",
    "long.csv": "course,question,answer,count\n"
    + "".join(f"ART 101,{q},{a},{n}\n" for q in (ASKED, "The pace") for a, n in ANSWERS.items()),
    "words.csv": f"course,{ASKED}\n" + "".join(f"ART 101,{a}\n" * n for a, n in ANSWERS.items()),
    "ART 101.csv": f"question,responses,mean\n{ASKED},10,4.1\nThe pace,10,2",
    "own count.csv": "course,responses,overall mean,overall n\nART 101,12,4.1,10",
}


@pytest.mark.parametrize("name", SURVEYS)
def test_every_survey_gives_the_same_rating_and_its_own_count(read, name):
    found = read(name, SURVEYS[name])
    (report,) = found.records
    assert (report.codes, report.rating_count) == (("ART 101",), 10)
    assert report.rating == pytest.approx(4.1)


def test_a_question_that_few_answered_is_withheld(tidy):
    text = f"course,question,n,mean\nA 1,{ASKED},2,4.5\nA 1,The pace,30,2\n"
    assert tidy({"a.csv": text}, min_responses=5)["offerings"].rating.isna().all()


@pytest.mark.parametrize(
    "text",
    [
        "course,hours 0-2,hours 3-5,hours 6-8,hours 9+\nA 1,0,2,2,1",
        "course,hours per week\n" + "A 1,3-5 hours\nA 1,6 to 8\n" * 2 + "A 1,9 or more",
    ],
)
def test_hours_in_bands_count_by_their_middles(read, text):
    (report,) = read("a.csv", text).records
    assert (report.hours, report.responded) == (pytest.approx(6.4), 5)


def test_a_file_that_names_no_course_is_given_one(read):
    text = "grade,count\nA,1 200\nB,300\nF,100\n"
    assert "--course" in read("a.csv", text).problems[0]
    (report,) = read("a.csv", text, course="ART 101").records
    assert (report.codes, report.graded) == (("ART 101",), 1600)


def test_a_query_is_read_in_the_files_place(read):
    text = "unit,campus,A,B,C\nART101x1,Main,9,0,1\nART101x2,Dubai,0,0,9\n"
    query = "SELECT substr(unit, 1, 6) AS course, A, B, C FROM file WHERE campus = 'Main'"
    assert [(r.codes, r.gpa) for r in read("a.csv", text, query=query).records] == [
        (("ART101",), 3.8)
    ]


def test_reviews_keep_their_own_ratings_and_are_pooled_until_they_can_be_shown(read):
    dates = ["2022-03-01"] * 2 + ["2023-10-01"] * 4 + ["2024-03-01"] * 3 + ["2024-10-01"] * 2
    rows = "".join(f"ART 101,Ana Rook,2.1,{5 - n % 2},Fine {n},{d}\n" for n, d in enumerate(dates))
    found = read("a.csv", "class,professor,avgRating,qualityRating,comment,date\n" + rows)
    assert [(term_name(r.term), r.responded, r.rating) for r in found.records] == [
        ("Fall 2023", 6, 4.5),
        ("Fall 2024", 5, 4.6),
    ]


def test_deep_json_is_refused(read):
    deep = '{"a":' * (limits.JSON_DEPTH + 2) + "1" + "}" * (limits.JSON_DEPTH + 2)
    assert "nested deeper than the limit" in read("a.json", deep).problems[0]


KEYS = st.sampled_from(["code", "days", "instructors", "A 1", "B 2", "a.b", "a", "b", ""])
LEAVES = st.none() | st.booleans() | st.integers(0, 99) | st.sampled_from(["", "MW", "9:00"])


@given(
    st.recursive(
        LEAVES,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
        max_leaves=12,
    )
)
def test_any_json_becomes_a_rectangle_of_text(document):
    try:
        header, *rows = flattened(document)
    except SourceError:
        return
    assert all(len(row) == len(header) for row in rows)
    assert all(isinstance(cell, str) for row in rows for cell in row)


@given(st.permutations(list(QUALITIES)))
def test_worded_answers_keep_their_order_however_they_are_listed(labels):
    assert levels.worded(labels, is_whole_scale=True) == dict(
        zip(QUALITIES, range(1, 6), strict=True)
    )


def test_a_stray_comma_costs_one_row_of_a_reshaped_table(read):
    rows = "A 1,Ink,MW,9-10am,F,2-4pm\nA 2,Ink, wet,T,9-10am,R,2-4pm\n"
    found = read("a.csv", "code,title,Days 1,Time 1,Days 2,Time 2\n" + rows)
    assert ({listing.codes for listing in found.records}, found.bad_rows) == ({("A 1",)}, 1)
    assert "row 3: more cells than the header has" in found.remarks[-1]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "answers.csv",
            "course,responses,question,answer,count\n"
            + "".join(
                f"A 1,4,{question},{answer},{n}\n"
                for question in (ASKED, "The pace")
                for answer, n in [("Excellent", 3), ("Good", 1), ("Poor", 0)]
            ),
        ),
        (
            "percent.csv",
            f"course,responded,{','.join(f'Overall: {q}' for q in QUALITIES)}\nA 1,4,0,0,0,25,75",
        ),
        ("twice.csv", "course,question,mean,n\n" + f"A 1,{ASKED},4.75,4\nA 1,The pace,2.5,4\n" * 2),
        ("best first.csv", f"course,{ASKED}\n" + "A 1,1 - Excellent\n" * 3 + "A 1,2 - Very good"),
        ("anchors.csv", 'course,n,"Overall rating (1=Excellent, 5=Poor)"\nA 1,4,1.25'),
        ("own.json", json.dumps({"A 101": {"responses": [{"rating": n} for n in (5, 5, 5, 4)]}})),
    ],
)
def test_four_students_are_never_counted_as_more_nor_turned_round(read, name, text):
    (report,) = read(name, text).records
    assert (report.responded, report.rating_count or 4, report.rating) == (4, 4, 4.75)


@pytest.mark.parametrize("header", ["title", "description"])
def test_what_each_reviewer_wrote_is_not_kept_as_the_courses_own(read, header):
    rows = "".join(f"ART 101,{1 + n % 5},My Landlord Said {n}\n" for n in range(8))
    found = read("a.csv", f"course,rating,{header}\n" + rows)
    assert [record.responded for record in found.records] == [8]
    assert "Landlord" not in repr(found.records)
