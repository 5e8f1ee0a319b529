"""Catalogs and schedules: sections, their meetings, and what a course is offered on."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.ingest.fields.meetings import MeetingReader
from db.schema.meetings import DAYS, clock, when


def meetings(found):
    assert found.problems == []
    return [
        f"{each.kind} {when(each.days, each.start, each.end)}".strip() for each in found.records
    ]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("days,start,end", "MW,1:00 PM,2:15 PM"),
        ("Days of Week,Begin Time,End Time", "M W,1300,1415"),
        ("days,start,end", "Mon/Wed,13:00:00,14:15:00"),
        ("days,start,end", "MW,1:00,2:15"),
        ("days,time", "MoWe,1:00-2:15pm"),
        ("Days", "MoWe 1:00pm - 2:15pm"),
        ("Days & Times", '"Mon, Wed 1-2:15 p.m. Elm Hall 101"'),
        ("schedule", "1:00PM-2:15PM MW"),
        ("Meeting Patterns", "M-W | 1:00 PM - 2:15 PM | Elm 210"),
        ("days,MEETING_TIME_START,MEETING_TIME_END", "MW,13.00.00.000000,14.15.00.000000"),
        ("Mon,Tue,Wed,Thu,Fri,start,end", "Y,N,Y,N,N,1:00pm,2:15pm"),
        ("M,T,W,R,F,Time", "M,,W,,,1300-1415"),
    ],
)
def test_one_meeting_is_the_same_however_it_is_written(read, header, cells):
    found = read("a.csv", f"course,{header}\nA 1,{cells}\n")
    assert meetings(found) == ["Mon Wed 1:00pm–2:15pm"]


@pytest.mark.parametrize(
    ("start", "end", "times"),
    [
        ("8:00", "9:50pm", "8:00pm–9:50pm"),
        ("11:00", "12:15pm", "11:00am–12:15pm"),
        ("11:00", "1:15", "11:00am–1:15pm"),
        ("6:30pm", "9:20", "6:30pm–9:20pm"),
        ("8:00", "9:50", "8:00am–9:50am"),
    ],
)
def test_a_time_without_am_or_pm_takes_it_from_the_other_end(read, start, end, times):
    assert meetings(read("a.csv", f"course,days,start,end\nA 1,F,{start},{end}\n")) == [
        f"Fri {times}"
    ]


def test_an_end_before_its_start_is_a_bad_row(read):
    found = read("a.csv", "course,days,start,end\nA 1,F,11:00am,12:15am\nA 2,F,9am,10am\n")
    assert [listing.codes for listing in found.records] == [("A 2",)]
    assert "row 2" in found.remarks[-1]
    assert "after its start" in found.remarks[-1]


@pytest.mark.parametrize("cells", ["TBD,TBD,TBD", ",ARRANGED,", "Online,,", "ARR,,", ",0:00,0:00"])
def test_a_time_to_be_arranged_is_unknown(read, cells):
    found = read("a.csv", f"course,days,start,end\nA 1,{cells}\nA 2,F,9am,10am\n")
    assert meetings(found)[0] == "time unknown"


def test_one_cell_may_hold_a_lecture_a_discussion_and_exams(tidy):
    cell = "LE,TuTh,16:00 - 17:20,ELM 1|TU,F,9:00 - 9:50,ELM 2|FI,2024-12-09,8:00 - 10:59,ELM 1"
    rows = f"A 1\tA01\t{cell}\nA 1\tA02\t{cell.replace(',F,', ',M,')}\n"
    schedule = tidy({"FA24.tsv": "subj_course_id\tsec_code\tmeetings\n" + rows})["schedule"]
    assert schedule.kind.tolist() == ["lecture", "tutorial", "final"] * 2
    assert schedule.days.tolist() == ["Tue Thu", "Fri", "", "Tue Thu", "Mon", ""]
    assert schedule.room.tolist() == ["ELM 1", "ELM 2", "ELM 1"] * 2
    assert schedule[schedule.once].first_day.tolist() == ["2024-12-09"] * 2


def test_several_meetings_may_stand_on_lines_of_their_cells(read):
    found = read("a.csv", 'course,days,time\nA 1,"MW\nF","9:00-9:50am\n2:00-4:00pm"\n')
    assert meetings(found) == ["Mon Wed 9:00am–9:50am", "Fri 2:00pm–4:00pm"]


def test_summer_sessions_in_two_files_are_both_kept(tidy):
    text = "course,section,days,time\nA 1,1,{},9:00-9:50\n"
    schedule = tidy({"S124.csv": text.format("M"), "S224.csv": text.format("F")})["schedule"]
    assert schedule[["part", "days"]].to_numpy().tolist() == [["I", "Mon"], ["II", "Fri"]]


def test_cancelled_sections_are_left_out(read):
    found = read("a.csv", "course,days,status\nA 1,M,Open\nA 1,F,Cancelled\n")
    assert meetings(found) == ["Mon, time unknown"]


def test_credits_requirements_and_who_may_enrol_are_kept(tidy):
    text = (
        "course,title,Credit Hours,Degree Attributes,description\n"
        'A 1,Art &amp; Ink,1 TO 4 hours.,"Arts, and Writing course.",'
        "Same as B 1. Restricted to seniors.\n"
    )
    tables = tidy({"a.csv": text})
    (course,) = tables["courses"].itertuples()
    assert (course.title, course.credits) == ("Art & Ink", "1 to 4")
    assert (course.requirements, course.restrictions) == ("Arts; Writing", "Restricted to seniors")
    assert tables["aliases"].code.tolist() == ["A 1", "B 1"]


@pytest.mark.parametrize(
    ("cell", "numbers"),
    [
        ("186A-B-C", "186A 186B 186C"),
        ("128 A-B", "128A 128B"),
        ("129A–D", "129A 129B 129C 129D"),
        ("21-22-23", "21 22 23"),
        ("9 or 9A", "9 9A"),
        ("211-1", "211-1"),
    ],
)
def test_a_sequence_is_several_courses(tidy, cell, numbers):
    courses = tidy({"a.tsv": f"course\ttitle\nLIT {cell}\tReadings\nLIT 5A-B-C\tInk\nLIT 6\tArt"})[
        "courses"
    ]
    assert set(courses.code) == {f"LIT {n}" for n in [*numbers.split(), "5A", "5B", "5C", 6]}


@given(
    st.sets(st.sampled_from(DAYS), min_size=1), st.integers(7 * 60, 20 * 60), st.integers(5, 200)
)
def test_a_meeting_survives_being_written_out(days, start, minutes):
    named = " ".join(day for day in DAYS if day in days)
    for text in (
        when(named, start, start + minutes),
        f"{named} {clock(start)[:-2]}-{clock(start + minutes)}",
    ):
        (slot,) = MeetingReader(is_24_hour=False, opens_with_kind=False, day_first=False).slots(
            "", "", "", text
        )
        assert (slot.days, slot.start, slot.end) == (named, start, start + minutes)


def test_only_a_restricted_status_restricts(tidy):
    text = "course,title,description,Enrollment Status\n"
    text += "A 1,Ink,All of it.,Open (Restricted)\nA 2,Clay,All of it.,Unrestricted\n"
    assert tidy({"a.csv": text})["courses"].restrictions.tolist() == ["Restricted", ""]


def test_a_table_gives_every_kind_that_it_holds(tidy):
    text = "course,term,days,time,Hours,responded,Prerequisites\nA 1,FA25,MW,9-10am,12.5,20,B 1\n"
    tables = tidy({"a.csv": text})
    assert tables["offerings"].hours.tolist() == [12.5]
    assert tables["schedule"].days.tolist() == ["Mon Wed"]
    assert tables["courses"][["prerequisites", "credits"]].to_numpy().tolist() == [["B 1", ""]]


def test_a_second_kind_that_cannot_be_read_is_named_and_loses_nothing(read):
    found = read("a.csv", "course,start,end,A,B,C\nA 1,3pm,1pm,9,9,9\nA 2,4pm,1pm,9,9,9\n")
    assert [record.graded for record in found.records] == [27, 27]
    assert any("Not read as a catalog too" in remark for remark in found.remarks)


def test_a_title_or_a_teacher_alone_makes_no_catalog_of_grades(read):
    found = read("a.csv", "course,title,instructor,A,B,C\nA 1,Art,Ana Rook,9,9,9\n")
    assert list(found.files) == ["grades"]


def test_a_row_with_only_a_time_is_another_meeting_of_the_section_above(read):
    rows = "7001,ART,101,Clay,MW,9-10am\n,,,,F,2-4pm\n7002,ART,102,Ink,T,9-10am\n"
    found = read("a.csv", "CRN,Subj,Crse,Title,Days,Time\n" + rows)
    assert [(each.class_number, each.days) for each in found.records] == [
        *[("7001", "Mon Wed"), ("7001", "Fri"), ("7002", "Tue")]
    ]


def test_an_f_under_friday_is_a_tick(read):
    found = read("a.csv", "course,M,T,W,R,F,Time\nA 1,M,,W,,F,9-10am\nA 2,,T,,R,,9-10am\n")
    assert [listing.days for listing in found.records] == ["Mon Wed Fri", "Tue Thu"]


@pytest.mark.parametrize(
    ("written", "weeks"),
    [
        *[("Weeks 2 to 4", "2-4"), ("2-8 (even)", "2, 4, 6, 8"), ("Odd weeks", "odd")],
        *[("B", "even"), ("Every other week", "alternate"), ("All", ""), ("1 - 6,8", "1-6, 8")],
    ],
)
def test_weeks_as_they_are_written(read, written, weeks):
    text = f'course,days,time,weeks\nCS 1,T,2-4pm,"{written}"\nCS 2,T,2-4pm,odd\n'
    assert read("a.csv", text).records[0].weeks == weeks


def test_weeks_count_from_the_terms_start_and_not_each_classs(tidy):
    pattern = "{} - 2025-12-02 | Tue (Alternate weeks) | 2:00 PM - 5:00 PM | Elm 10"
    rows = [f"CS {n},Fall 2025,{pattern.format(f'2025-09-0{day}')}" for n, day in [(1, 2), (2, 9)]]
    schedule = tidy({"a.csv": "course,term,meeting patterns\n" + "\n".join(rows)})["schedule"]
    assert schedule[["weeks", "week_one", "first_day", "room"]].to_numpy().tolist() == [
        ["odd", "2025-09-01", "2025-09-02", "Elm 10"],
        ["even", "2025-09-01", "2025-09-09", "Elm 10"],
    ]


@pytest.mark.parametrize(
    ("dates", "exam", "days"),
    [
        ("25/01/2026 - 07/05/2026", "02/06/2026", ("2026-01-25", "2026-05-07", "2026-06-02")),
        ("01/02/2026 - 07/05/2026", "24/05/2026", ("2026-02-01", "2026-05-07", "2026-05-24")),
        ("01/19-05/07", '"May 10, 2026"', ("2026-01-19", "2026-05-07", "2026-05-10")),
    ],
)
def test_every_date_in_a_table_is_read_one_way(read, dates, exam, days):
    header = "course,term,days,time,Date (MM/DD),exam date,exam time"
    text = f"{header}\nCS 1,Spring 2026,T,2-4pm,{dates},{exam},9:00am-11:00am\n"
    weekly, final = read("a.csv", text).records
    assert (weekly.first_day, weekly.last_day, final.first_day) == days
    assert (final.start, final.end) == (540, 660)


def test_a_second_status_a_range_of_units_and_links_under_other_headers(read):
    text = """\
Subj,Crse,Group,Cmp,Days,Time,Enrl Stat,Class Stat,Min Units,Max Units,Link Identifier,Link Connector,Enrolled/Capacity
CHM,111,01,Main,MW,9-10am,O,A,1,3,A1,B1,48/50
CHM,111,02,Main,MW,1-2pm,C,X,1,3,A2,B2,0/50
"""  # noqa: E501
    (only,) = read("a.csv", text).records
    assert (only.section, only.campus, only.credits, only.linked) == ("01", "Main", "1-3", "A1 B1")
    assert (only.capacity, only.seats) == (50, 2)


def test_banners_links_credits_and_closings_are_read_from_its_json(read):
    def section(number, credits, most, is_open):
        return {
            "subject": "CHM",
            "courseNumber": "111",
            "sequenceNumber": number,
            "courseTitle": "Bonds",
            "creditHours": credits,
            "creditHourLow": 1,
            "creditHourHigh": most,
            "linkIdentifier": f"A{number}",
            "openSection": is_open,
            "seatsAvailable": 2,
            "meetingsFaculty": [{"meetingTime": {"beginTime": "0900", "endTime": "0950"}}],
        }

    data = [section("1", None, None, True), section("2", None, 4, False), section("3", 3, 4, True)]
    pages = {"CHM": {"data": data}, "GEO": {"data": [data[0] | {"subject": "GEO"}]}}
    found = read("a.json", json.dumps(pages)).records[:3]
    assert [(each.linked, each.credits, each.status) for each in found] == [
        ("A1", "1", ""),
        ("A2", "1-4", "Closed"),
        ("A3", "3", ""),
    ]


BANNER_ROWS = (
    "C,10621,CHM,111,01,1,MW,9-10am,5,Ana Ruiz,\nNR,10622,CHM,111,02,2,TR,9-10am,5,Li Wu,\n"
)


def test_banners_closed_mark_and_numbered_campuses_are_read(read):
    header = "Select,CRN,Subj,Crse,Sec,Cmp,Days,Time,WL Cap,Instructor,Attribute\n"
    found = read("a.csv", header + BANNER_ROWS).records
    assert [(e.status, e.campus) for e in found] == [("Closed", "campus 1"), ("", "campus 2")]


def test_a_stray_comma_in_a_header_shifts_no_column(read):
    header = "Select,CRN,Subj,Crse,Sec,Cmp,Days,Time,WL,Cap,Instructor,Attribute\n"
    found = read("a.csv", header + BANNER_ROWS)
    assert not found.records
    assert "a.csv: the header has 12 cells, but its rows have 11" in found.problems[0]


@pytest.mark.parametrize(("lab", "total"), [("0", "3"), ("3", "3"), ("1", "4")])
def test_a_labs_own_credits_are_added(tidy, lab, total):
    rows = f"CS 1,L1,Lab,F,1-4pm,{lab}\nCS 1,1,Lecture,MW,9-10am,3"
    text = f"course,section,kind,days,time,credits\n{rows}"
    assert tidy({"a.csv": text})["courses"]["credits"].tolist() == [total]


def test_class_numbers_exam_dates_and_campuses_as_a_spreadsheet_leaves_them(read):
    rows = ['CS 1,"51,001",North', "CS 2,51002.0,north.", "CS 3,05100,North"]
    text = "course,crn,campus,days,time,exam date\n" + "".join(
        f"{r},M,9-10am,46001\n" for r in rows
    )
    exams = [each for each in read("a.csv", text).records if each.kind == "exam"]
    assert [each.class_number for each in exams] == ["51001", "51002", "05100"]
    assert {(each.campus, each.first_day) for each in exams} == {("North", "2025-12-10")}
