"""/plan as a student registers with it: pins, busy times, sections, totals and the calendar."""

import re
import shutil
from datetime import UTC, date, datetime
from unittest import mock
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from icalendar import Calendar

from db.folder import Folder
from db.schema.state import PlannedCourse, PlanTimes, Profile
from db.state.store import State
from handlers.choosing import default_term
from handlers.core.request import TERMINAL
from handlers.views.charts.drawing import render
from tests.handlers import registrar
from tests.handlers.registration import listed, press
from tests.support import text_of

DENVER = ZoneInfo("America/Denver")


@pytest.fixture
def folder(built_once, tmp_path):
    built = built_once("registrar", registrar.fill)
    for path in (built.answers, built.config):
        shutil.copyfile(path, tmp_path / path.name)
    return Folder(tmp_path)


def taken(reply):
    assert not reply.failed, reply.text
    return [re.sub(r" \(.*", "", field.name) for field in reply.fields]


def labels(reply):
    return [button.label for button in reply.buttons]


DAY, MARLOW = "BIO 120 section 02 + 12", "BIO 120 section 01 + 11"


@pytest.mark.parametrize(
    ("line", "sections"),
    [
        ("BIO 120 with Marlow", [MARLOW]),
        ("bio120 with day", [DAY]),
        ("bio120 w/ prof. Ines Marlow", [MARLOW]),
        ("bio120 (marlow)", [MARLOW]),
        ("tide pools with ines", [MARLOW]),
        ("tide with Hugo Day", [DAY]),
        ("bio120 not with Marlow", [DAY]),
        ("bio120, anyone but Hugo Day", [MARLOW]),
        ("bio120 section 1", [MARLOW]),
        ("bio120 02", [DAY]),
        ("BIO 120-01", [MARLOW]),
        ("bio120 lab 12", [DAY]),
        ("bio120 not section 2", [MARLOW]),
        ("51001", [MARLOW]),
        ("crn 51002, #51012", [DAY]),
        ("bio120 51011", [MARLOW]),
        ("bio120 no 8ams", [DAY]),
        ("bio120, i work tuesday afternoons", [MARLOW]),
        ("bio120 with no fridays", [DAY]),
        ("bio120 i really don't want marlow", [DAY]),
        ("bio120 any section except 02", [MARLOW]),
        ("bio120 no fridays with day", [DAY]),
        ("bio120 discussion 11, start at 8am or later", [MARLOW]),
        ("bio120 class #51002, keep fridays free", [DAY]),
        ("class numbers 51002 and 51012", [DAY]),
        ("bio120 w/marlow", [MARLOW]),
        ("fall 2025, 51001, no saturdays", [MARLOW]),
        ("bio120, tuesdays i work 1-5", [MARLOW]),
        ("i want bio120 w marlow please", [MARLOW]),
        ("bio120 eco101 with Bo Chen, Hugo Day", [DAY, "ECO 101 section 02"]),
        ("quist for eco101, bio120 with Day", ["ECO 101 section 03", DAY]),
        ("eco101 with Ada or Bo", ["ECO 101 section 02"]),
        ("eco101 not with Quist or Bo", ["ECO 101 section 01"]),
        ("geo150 at Harbour", ["GEO 150 section 09"]),
        ("geo150 with his130", ["GEO 150 section 09", "HIS 130"]),
    ],
)
def test_pins_and_times_as_students_type_them(ask, line, sections):
    reply = ask(f"/plan {line}")
    assert taken(reply) == sections
    assert reply.text.startswith("Everything fits") and "Not applied" not in reply.text


def test_a_teacher_is_never_guessed(ask):
    for line, name in [("eco101 with Chen", "Bo Chen"), ("eco101 Quisst", "Rolf Quist")]:
        asked = ask(f"/plan {line}, pol160 with Stone, no tuesday evenings")
        assert asked.failed
        chosen = press(ask, asked, name)
        assert name in chosen.fields[0].text and "Tue" in chosen.title


def test_a_choice_of_course_loses_no_pin(ask):
    asked = ask("/plan bio120 with Marlow, bench, no thursdays")
    chosen = press(ask, asked, "ENG 211: Bench B")
    assert taken(chosen) == [MARLOW, "ENG 211"] and "no Thu" in chosen.title


def test_what_the_catalog_cannot_tell_is_named(ask):
    assert "Not applied: “with friends”" in ask("/plan his130 with friends").text
    assert "Not applied: “with Stone”" in ask("/plan phy200 with Stone").text
    assert "Not applied: “fridays free after 1”" in ask("/plan his130, fridays free after 1").text
    assert "Not applied: “no talks given by day”" in ask("/plan bio120 no talks given by day").text
    assert "class number 99999" in ask("/plan crn 99999").text


def test_a_teacher_who_is_not_listed_is_said_to_be(ask):
    reply = ask("/plan geo150 with Ned Gone")
    assert (
        "No timetable fits. The Fall 2025 catalog does not list GEO 150 with Ned Gone."
        in reply.text
    )
    assert "It has Una Frost." in reply.text and taken(reply) == ["GEO 150 section 01"]


def test_the_condition_that_fails_is_named_and_the_nearest_can_be_taken(ask):
    reply = ask("/plan bio120 with Marlow, his130, fridays off, nothing after 6pm")
    assert "With “BIO 120 with Ines Marlow” and “no Fri”, BIO 120 cannot fit." in reply.text
    assert "It gives up “no Fri”." in reply.text and taken(reply) == [MARLOW, "HIS 130"]
    settled = press(ask, reply, "Take the nearest")
    assert settled.text.startswith("Everything fits.") and taken(settled) == taken(reply)
    assert settled.title == "Plan, Fall 2025: ending by 6:00pm"


def test_the_nearest_loses_the_fewest_minutes(ask):
    assert taken(ask("/plan geo150, afternoons only")) == ["GEO 150 section 01"]
    assert taken(ask("/plan geo150, nothing before 11:30")) == ["GEO 150 section 01"]
    assert taken(ask("/plan bio120, nothing before 1:30pm")) == [DAY]


def test_pins_and_times_last_until_the_plan_is_replaced(ask):
    ask("/plan bio120 with Marlow, nothing after 6pm")
    added = ask("/plan add his130, no saturdays")
    assert taken(added) == [MARLOW, "HIS 130"] and "no Sat, ending by 6:00pm" in added.title
    assert taken(ask("/plan with Hugo Day")) == [DAY, "HIS 130"]
    assert press(ask, ask("/plan"), "Any time").title == "Plan, Fall 2025"
    before, fresh = ask("/plan no sundays"), ask("/plan bio120 his130")
    assert fresh.title == "Plan, Fall 2025" and "Next timetable" in labels(fresh)
    undone = press(ask, fresh, "Undo")
    assert (undone.title, undone.fields) == (before.title, before.fields)


def test_an_unsaved_timetable_carries_its_pins_in_its_buttons(ask):
    tried = ask("/ask can I take bio120 with Marlow and phy200 at the same time")
    assert taken(tried)[0] == MARLOW
    assert taken(press(ask, press(ask, tried, "Next timetable"), "Save as my plan"))[0] == MARLOW


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("busy:Mon 8am-12pm, Thu 1-5pm", "Mon 8:00am–12:00pm, Thu 1:00pm–5:00pm"),
        ("busy:work tue/thu 1-5 and choir fri 6-8pm", "Tue Thu 1:00pm–5:00pm, Fri 6:00pm–8:00pm"),
        ("busy Mon, Wed 2-4", "Mon Wed 2:00pm–4:00pm"),
        ("busy:tue 2-4, all day fri, wed 1-2", "Tue 2:00pm–4:00pm, Wed 1:00pm–2:00pm, all day Fri"),
        ("junior, i work fridays", "all day Fri"),
        ("busy:mornings except wednesday", "Mon Tue Thu Fri Sat Sun before 12:00pm"),
    ],
)
def test_busy_times_are_said_back(ask, typed, said):
    assert f"You are busy {said}." in ask(f"/coursebot profile {typed}").text


@pytest.mark.parametrize("typed", ["every other tuesday", "at 3", "Oct 4", "soccer", "all week"])
def test_busy_times_that_are_unclear_change_nothing(ask, typed):
    ask("/coursebot profile busy:fridays")
    assert ask(f"/coursebot profile busy:{typed}").failed
    assert "all day Fri" in ask("/coursebot profile").text


def test_busy_times_hold_for_every_plan_and_for_what_fits(ask, folder):
    ask("/coursebot profile sophomore busy:Wed 1-5pm")
    assert "POL 160" not in listed(ask("/recommend pol that fits my plan"))
    assert taken(ask("/plan bio120, no saturdays")) == [MARLOW]
    assert taken(ask("/ask does his130 clash with bio120")) == ["HIS 130", MARLOW]
    ask("/plan his130, no saturdays")
    assert listed(ask("/recommend pol that fits my plan")) == ["POL 161"]
    assert "sophomore" in ask("/coursebot profile").text

    stuck = ask("/plan add pol160")
    assert "With your busy times (nothing Wed 1:00pm–5:00pm), POL 160 cannot fit" in stuck.text
    assert "Take the nearest" not in labels(stuck)
    assert "busy" not in text_of(press(ask, stuck, "Share"))

    ask("/coursebot forget")
    state = State(folder.state)
    assert not state.select(Profile) and not state.select(PlanTimes)


def test_clearing_the_year_or_the_busy_times_leaves_the_other(ask):
    both = ask("/coursebot profile junior busy:fridays")
    assert "all day Fri" in press(ask, both, "Clear").text
    ask("/coursebot profile junior")
    cleared = press(ask, both, "Clear busy times")
    assert "junior" in cleared.text and "No busy times" in cleared.text


@pytest.mark.parametrize(
    ("courses", "verdict"),
    [
        ("eng210 eng211", "Everything fits."),
        ("eng211 eng212", "No timetable fits. ENG 211 and ENG 212 clash on Tue."),
        ("bio120 pol160 pol161", "Each lab of BIO 120 goes only with its own lecture."),
        ("mus140 his130", "Everything fits so far, but MUS 140's lab has no time yet."),
        ("mus199 his130", "can't be known. Times are unknown for MUS 199."),
        (
            "geo150 his130",
            "on different campuses, with no time allowed to travel: GEO 150 at Harbour",
        ),
        ("bio120 01 geo150 01", "Warning: BIO 120 and GEO 150 clash at the time of an exam."),
        ("52001", "Warning: ECO 101 section 01 is closed."),
        ("phy210", "PHY 210's 00A may be a lab or the like"),
    ],
)
def test_sections_as_registrars_mean_them(ask, courses, verdict):
    assert verdict in ask(f"/plan {courses}").text.splitlines()[0]


def test_a_lab_and_a_discussion_are_known_by_name_and_an_honours_lecture_is_not_one(ask):
    first = ask("/plan phy200")
    assert taken(first) == ["PHY 200 section 01 + 01D + 01L"]
    assert taken(press(ask, first, "Next timetable")) == ["PHY 200 section 02H + 01D + 01L"]
    assert taken(ask("/plan phy210")) == ["PHY 210 section 001"]


def test_sections_kept_before_their_kind_was_known_are_still_kept(ask, folder):
    row = PlannedCourse(TERMINAL, "student", 20254, "", "PHY 200", ":02H\n:01L\n:gone")
    ask("/plan phy200")
    state = State(folder.state)
    state.put(PlannedCourse(**vars(row) | {"course_id": state.select(PlannedCourse)[0].course_id}))
    reply = ask("/plan")
    assert taken(reply) == ["PHY 200 section 02H + 01D + 01L"]
    assert "a section of PHY 200 that you kept is no longer listed" in reply.text


def test_closed_and_restricted_sections_come_last_and_are_marked(ask):
    reply, names = ask("/plan eco101"), []
    assert "4 of 40 seats free" in reply.fields[0].text and "of 17 Apr 2025" in reply.footer
    for _ in range(2):
        reply = press(ask, reply, "Next timetable")
        names.append(reply.fields[0].name)
    assert names == ["ECO 101 section 02 (restricted)", "ECO 101 section 01 (closed)"]


def test_it_has_all_that_is_needed_to_register(ask):
    reply = ask("/plan bio120 with Marlow, his130, eng210")
    assert "Class numbers: 51001, 51011, 55001, 53001." in reply.text
    assert "8 to 10 credits." in reply.text
    assert reply.fields[0].text.splitlines() == [
        "Ines Marlow · class number 51001 · 12 of 90 seats free",
        "Mon Wed 8:00am–8:50am, Kelp 4",
        "Exam Wed 10 Dec 2025, 9:00am–11:00am",
        "Class number 51011 · 2 of 20 seats free",
        "Lab Fri 9:00am–11:50am, Wet Lab 1",
    ]
    assert "4 credits." in ask("/course bio120").text


def test_the_expected_gpa_follows_the_teachers_chosen(ask):
    def gpa(line):
        return float(re.search(r"Expected GPA about ([\d.]+\d)", ask(f"/plan {line}").text)[1])

    kind, stern, other = gpa("bio120 with Marlow"), gpa("bio120 with Day"), gpa("his130")
    assert kind > other > stern
    assert gpa("bio120 with Day, his130") == pytest.approx((4 * stern + 3 * other) / 7, abs=0.011)
    assert "That leaves out POL 160." in ask("/plan his130 pol160").text


def test_alternate_weeks_do_not_add_up(ask):
    assert "2.8 h a week in class" in ask("/plan eng210 eng211").text


def test_the_grid_names_what_it_could_not_draw(ask):
    chart = ask("/plan mus140 mus199 his130").chart
    assert chart.panels[0].note == "Not drawn, for want of a time: part of MUS 140 and MUS 199."
    assert chart.panels[0].note in chart.alt and render(chart)


def test_a_card_shows_the_coming_sections_and_adds_one(ask):
    sections = press(ask, ask("/course bio120"), "Sections")
    assert [field.name for field in sections.fields] == [
        *("Lecture 01", "Lecture 02", "Lab 11 (with 01)", "Lab 12 (with 02)")
    ]
    assert "51002" in sections.fields[1].text and "17 Apr 2025" in sections.footer
    assert taken(press(ask, sections, "Add lab 11")) == [MARLOW]
    assert "Fall 2024" in press(ask, sections, "Past sections").title


def test_a_term_that_has_ended_is_the_last_listed_and_not_the_next(ask, monkeypatch):
    assert "Fall 2025" in dict(ask("/course bio120").fields)["Last listed"]
    assert "last term listed" in ask("/sections bio120").text
    assert "Last listed for" in dict(ask("/instructor Marlow").fields)
    monkeypatch.setattr(default_term, "date", mock.Mock(today=lambda: date(2025, 8, 1)))
    assert "Fall 2025" in dict(ask("/course bio120").fields)["Next"]
    assert "last term listed" not in ask("/sections bio120").text


def held(event):
    every = rrulestr(event["rrule"].to_ical().decode(), dtstart=event.start)
    return [moment for moment in every if moment not in event.exdates]


def test_the_calendar_keeps_local_time_and_leaves_out_breaks(ask):
    calendar = Calendar.from_ical(ask("/plan bio120 with Marlow").file.content)
    lecture, exam, lab = calendar.events
    assert [zone.tz_name for zone in calendar.timezones] == ["America/Denver"]
    assert (lecture["location"], lab["location"]) == ("Kelp 4, North", "Wet Lab 1, North")
    days = held(lecture)
    assert (days[0], days[-1]) == tuple(
        datetime(2025, *day, 8, tzinfo=DENVER) for day in [(9, 8), (12, 3)]
    )
    assert len(days) == 24 and not any(
        date(2025, 11, 24) <= d.date() <= date(2025, 11, 28) for d in days
    )
    assert {day.astimezone(UTC).hour for day in days} == {14, 15}  # The clocks go back.
    assert exam.start == datetime(2025, 12, 10, 9, tzinfo=DENVER) and "rrule" not in exam


def test_the_calendar_has_only_the_weeks_in_which_a_class_meets(ask):
    def days(code):
        (event,) = Calendar.from_ical(ask(f"/plan {code}").file.content).events
        return [f"{day:%m-%d}" for day in held(event)]

    assert days("eng210")[:3] == ["09-02", "09-16", "09-30"]
    assert days("eng211")[:2] == ["09-09", "09-23"]
    assert days("eng212") == ["09-09", "09-23", "09-30"]


def test_a_class_that_moves_keeps_its_id(ask):
    one, other = (
        {event["summary"]: event for event in Calendar.from_ical(reply.file.content).events}
        for reply in (ask("/plan bio120 with Marlow"), ask("/plan his130, bio120 with Day"))
    )
    assert all(one[name].uid == other[name].uid for name in one)
    assert all(one[name].start != other[name].start for name in one)
    assert len({event.uid for event in other.values()}) == len(other) == 4


WORDS = "bio120 eco101 tide with not or and , Marlow Chen day section lab 01 11 51001 crn # at"
WORDS += " Harbour no fridays 8ams prof ( ) - : add drop for 's fall 2025"


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(line=st.text(max_size=30) | st.lists(st.sampled_from(WORDS.split())).map(" ".join))
def test_any_line_gets_a_plan_or_a_plain_refusal(ask, line):
    assert "went wrong" not in ask(f"/plan {line}").text
    assert "went wrong" not in ask(f"/coursebot profile busy:{line}").text
