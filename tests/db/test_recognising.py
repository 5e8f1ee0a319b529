"""Tables whose headers say little: what their values show, and what is asked."""

import random

import pytest

from db.schema.meetings import when

TITLES = ["Introduction to Clay", "History of Ink", "Topics in Glass", "Theory of Knots"]
TEACHERS = ["Maria Rook", "David Wen", "Susan Ek", "James Quill"]
PATTERNS = [
    ("MW", "9:00 AM", "9:50 AM"),
    ("TTh", "1:30 PM", "2:45 PM"),
    ("F", "10:00 AM", "11:50 AM"),
]


def sections():
    """Subject, number, title, term, teacher, days, start, end, kind and room."""
    return [
        [
            *(["ART", "BIO"][n % 2], str(101 + n % 4 * 10), TITLES[n % 4], "Fall 2026"),
            *(TEACHERS[n % 4], *PATTERNS[n % 3], ["Lecture", "Lab"][n // 8], f"ELM {200 + n % 5}"),
        ]
        for n in range(16)
    ]


def saved(rows):
    return "".join(",".join(row) + "\n" for row in rows)


def meetings(found):
    assert found.problems == []
    return [
        (
            *each.codes,
            each.title,
            each.term,
            *each.instructors,
            each.kind,
            when(each.days, each.start, each.end),
        )
        for each in found.records
    ]


def choices(found):
    assert found.records == []
    return [(q.option, *q.choices[:1]) for reading in found.readings for q in reading.questions]


NAMED = "subject,number,title,term,instructors,days,start,end,kind,room\n"


@pytest.mark.parametrize("header", ["", "Xa,Xb,Xc,Xd,Xe,Pat,Xg,Xh,Xi,Xj\n"])
def test_a_schedule_is_known_by_its_values(read, header):
    expected = meetings(read("a.csv", NAMED + saved(sections())))
    assert expected[0] == (
        "ART 101",
        TITLES[0],
        20264,
        "Maria Rook",
        "lecture",
        "Mon Wed 9:00am–9:50am",
    )
    assert meetings(read("a.csv", header + saved(sections()))) == expected


@pytest.mark.parametrize("seed", range(8))
def test_the_order_of_unnamed_columns_changes_nothing(read, seed):
    rows = [[f"{row[0]} {row[1]}", *row[2:6], f"{row[6]}-{row[7]}", *row[8:]] for row in sections()]
    order = random.Random(seed).sample(range(8), 8)
    shuffled = [[row[index] for index in order] for row in rows]
    assert meetings(read("a.csv", saved(shuffled))) == meetings(
        read("a.csv", NAMED + saved(sections()))
    )


def test_values_overrule_a_header(read):
    rows = [[row[0], row[1], row[2]] for row in sections()[:4]]
    listing = read("a.csv", "Name,Number,Full_Name\n" + saved(rows)).records[0]
    assert (listing.codes, listing.title) == (("ART 101",), TITLES[0])


def test_a_term_inside_another_column_is_found(read):
    rows = "".join(f"A 10{n},Clay,Clay (202730: Spring 2026),9,4.5\n" for n in range(3))
    assert {r.term for r in read("a.csv", "code,title,name,responses,rating\n" + rows).records} == {
        20262
    }


def test_students_names_are_not_taken_for_teachers(read):
    rows = "".join(f"ART 101,{TEACHERS[n % 4]},{'ABCF'[n % 4]}\n" for n in range(24))
    found = read("a.csv", "course,Student Name,grade\n" + rows)
    assert [(report.graded, report.instructors) for report in found.records] == [(24, ())]


@pytest.mark.parametrize(
    "text",
    [
        "ART 101,my landlord evicted me\nART 102,the lab was dull\nART 103,a fine class\n",
        "Qa,Qb,Qc,Qd\nART 101,my landlord,SU,No\nART 102,dull,SP17,Yes\nART 103,ok,SP17,Yes\n",
        "exam,my landlord evicted me\nlab,it was dull\n",
        "Report,,\n,,\nCourse: ART 101,my landlord,\n"
        "Grade: A,Count: 3,Pct: 50\nGrade: B,Count: 3,Pct: 50\n",
    ],
)
def test_a_row_of_data_is_never_quoted_as_the_headers(read, text):
    found = read("a.csv", text)
    assert found.records == []
    assert found.problems
    assert "landlord" not in repr(found)


@pytest.mark.parametrize(
    ("header", "row", "asked"),
    [
        # A count of respondents is left out. It is the one that is part of the other.
        ("course,TOTAL,SAMPLE,rating", "A {n},{m}9,{m}{d},4.5", "SAMPLE=responded"),
        ("course,students,rating", "A {n},{m},4.5", "students=responded"),
        ("course,enrolled,responses,rating", "A {n},{m},{m}0,4.5", "enrolled=ignore"),
        ("course,RATE,C1SD,C1AVG,responses", "A {n},{m}5.5,0.{m},4.{m},9", "C1AVG=rating"),
        ("course,Intake,A,B,C", "A {n},20251{d},9,9,9", "Intake=term"),
        ("course,title,X", "A {n},Clay,from {m}:30 on", "X=meetings"),
        ("course id,title,term,rating", "9000{n}0{m},Clay {m},FA25,4.5", "course id=course"),
    ],
)
def test_a_doubt_is_asked_about_with_the_likeliest_answer_first(read, header, row, asked):
    rows = [row.format(n=10 + n, m=2 + n % 7, d=n % 2) for n in range(14)]
    text = "\n".join([header, *rows])
    assert choices(read("a.csv", text))[0] == ("column", asked)


def test_over_a_tenth_of_rows_are_not_skipped_without_the_admins_word(read):
    text = "course,hours\n" + "".join(f"A {n},{'lots' if n % 4 == 0 else 5}\n" for n in range(40))
    assert choices(read("a.csv", text)) == [("column", "hours=hours")]
    assert len(read("a.csv", text, column=["hours=hours"]).records) == 30


def test_all_questions_come_at_once_and_their_answers_settle_them(read):
    text = "course,instructor,QTY,Q7,Q8\n" + "".join(
        f"A {n},Ana Rook,{9 + n * 7 % 10},{4 + n / 10:.1f},{3 + n / 10:.1f}\n" for n in range(20)
    )
    asked = choices(read("a.csv", text))
    assert sorted(asked) == [("column", "Q7=rating"), ("column", "QTY=responded"), ("scale", "1-6")]
    found = read("a.csv", text, column=["Q7=rating", "QTY=responded"], scale="1-6")
    assert (found.problems, len(found.records)) == ([], 20)


def test_credit_hours_are_no_workload(read):
    rows = "".join(f"A {n},9,{3 + n % 2},{3.01 + n / 25:.2f}\n" for n in range(45))
    assert {r.hours for r in read("a.csv", "course,n,Hours,rating\n" + rows).records} == {None}


def test_a_reading_shows_samples_but_no_students_words(read):
    text = "Class,Stars,Review\n" + "ART 101,4,the kiln was cold\n" * 5
    (reading,) = read("a.csv", text).readings
    assert {m.field: list(m.samples) for m in reading.meanings} == {
        "course": ["ART 101"],
        "rating": ["4"],
        "comment": [],
    }
    assert not reading.is_plain
