"""/plan: timetables, and the saved plan."""

import re
from dataclasses import replace
from datetime import datetime
from functools import partial

import pytest
from dateutil.rrule import rrulestr
from icalendar import Calendar

from db.schema.state import PlannedCourse
from db.state.store import State
from handlers.views.charts.drawing import render
from tests.handlers.registration import listed, press
from tests.interleaving import Pause, overlapped
from tests.support import asker_of, built_from, run_cli, text_of


@pytest.fixture
def ask(registration_folder):
    return asker_of(registration_folder)


def courses_in(reply):
    return [row[0] for row in reply.table.rows]


@pytest.mark.parametrize(
    ("courses", "verdict"),
    [
        ("chem110 arts110", "Everything fits."),
        ("data100 data103", "Everything fits."),
        (
            "chem110 arts120 phil105",
            "No timetable fits. CHEM 110 and ARTS 120 clash on Mon, Wed and Fri.",
        ),
        (
            "arts110 stat101 math101 math202",
            "No timetable fits. STAT 101, MATH 101 and MATH 202 cannot all fit, though any 2 can.",
        ),
        ("arts110 arts140", "can't be known. Times are unknown for ARTS 140."),
        ("arts110 arts160", "can't be known. Times are unknown for ARTS 160."),
        ("arts110 writ100", "can't be known. The catalog has only a few of WRIT 100's sections"),
    ],
)
def test_the_verdict(ask, courses, verdict):
    assert verdict in ask(f"/plan {courses}").text.splitlines()[0]


def test_it_picks_a_section_of_each_kind_and_draws_the_week(ask):
    reply = ask("/plan chem110 arts110")
    assert reply.fields[0].name == "CHEM 110 section 1 + L2"
    (week,) = reply.chart.panels
    assert sorted(block.day for block in week.blocks) == [0, 1, 2, 3, 4, 4]
    assert render(reply.chart)
    assert "7.8 h a week in class. About 12 h a week outside class" in reply.text


def test_the_better_rated_instructor_comes_first_and_buttons_step_on(ask):
    first = ask("/plan stat101")
    assert "Bea Bright" in text_of(first)
    second = press(ask, first, "Next timetable")
    assert "Dov Dull" in text_of(second) and second.replaces
    assert press(ask, second, "Previous").fields == first.fields


def test_half_terms_do_not_add_up(ask):
    reply = ask("/plan data100 data103")
    assert "(Sep 3 to Oct 18)" in reply.fields[0].text
    assert (
        "2.0 h a week in class. About 10 h a week outside class in the busiest week" in reply.text
    )


def test_the_total_is_surer_than_its_parts(ask):
    reply = ask("/plan stat201 math101 chem110")
    low, high = map(float, re.search(r"between (\d+) and (\d+)", reply.text).groups())
    ranges = [[*map(float, row[-1].split("–"))] for row in reply.table.rows]
    assert sum(own[0] for own in ranges) < low < 34 < high < sum(own[1] for own in ranges)


def test_the_calendar_has_each_meeting_on_its_dates(ask):
    reply = ask("/plan chem110 arts110 math101")
    lecture, lab, opera = Calendar.from_ical(reply.file.content).events
    dates = list(rrulestr(lecture["rrule"].to_ical().decode(), dtstart=lecture.start))
    assert (dates[0], dates[-1], len(dates)) == (
        datetime(2024, 9, 4, 9),
        datetime(2024, 12, 6, 9),
        41,
    )
    assert (lab.start, lab.end) == (datetime(2024, 9, 6, 14), datetime(2024, 9, 6, 16, 50))
    assert opera["summary"] == "ARTS 110: Listening to Opera (lecture)"
    assert "lacks dates or times for MATH 101" in reply.footer
    assert ask("/plan math101").file is None


def test_a_plan_is_saved_for_its_owner_alone(ask, registration_folder):
    ask("/plan chem110 arts110")
    run_cli(registration_folder, "build")
    later = asker_of(registration_folder)
    assert courses_in(later("/plan")) == ["CHEM 110", "ARTS 110"]
    assert later("/plan").private
    assert "You have no plan" in later("/plan", user="other").text
    later("/coursebot forget")
    assert "You have no plan" in later("/plan").text
    assert b"CHEM 110" not in b"".join(
        p.read_bytes() for p in registration_folder.root.glob("state.db*")
    )


def test_cards_and_lists_add_to_it_and_it_can_be_undone(ask):
    press(ask, ask("/course chem110"), "Add to plan")
    gaps = press(ask, ask("/plan"), "Fill a gap")
    assert not {"CHEM 110", "ARTS 120", "ARTS 130", "PHIL 106"} & set(listed(gaps))
    plan = press(ask, press(ask, gaps, "Add to plan"), "Add ARTS 110")
    assert courses_in(plan) == ["CHEM 110", "ARTS 110"]

    assert courses_in(press(ask, ask("/plan math101"), "Undo")) == courses_in(plan)
    dropped = press(ask, plan, "Drop CHEM 110")
    assert courses_in(dropped) == ["ARTS 110"]
    assert courses_in(press(ask, dropped, "Undo")) == ["CHEM 110", "ARTS 110"]


def test_only_the_latest_term_is_called_the_last_listed(built_once):
    catalog = "course,term,days,time\nTIN 1,Fall 2021,M,9-10am\nTIN 1,Fall 2022,M,9-10am\n"
    ask = asker_of(built_once("two past terms", built_from({"catalog.csv": catalog})))
    latest = ask("/sections tin1")
    assert "last term listed" in latest.text
    assert press(ask, latest, "Fall 2021").text == "It is too late to choose for it."


def test_each_term_has_its_own_plan(ask):
    ask("/plan chem110")
    spring = press(ask, ask("/course phil106"), "Add to plan")
    assert (spring.title, courses_in(spring)) == ("Plan, Spring 2025", ["PHIL 106"])
    assert courses_in(press(ask, spring, "Fall 2024")) == ["CHEM 110"]


def test_a_prerequisite_may_be_in_an_earlier_terms_plan(ask):
    assert "STAT 201 needs MATH 101 first" in ask("/plan stat201 term:spring 2025").text
    ask("/plan math101 term:fall 2024")
    assert "needs MATH 101" not in ask("/plan term:spring 2025").text


def test_kept_sections_hold_until_they_are_freed(ask):
    press(ask, ask("/plan stat101"), "Keep these sections")
    clash = press(ask, ask("/course math202"), "Add to plan")
    assert "No timetable fits" in clash.text and "you kept" in clash.text
    assert "Everything fits" in press(ask, clash, "Free the sections").text


def test_looking_at_a_timetable_changes_nobodys_plan(ask):
    ask("/plan math101", user="other")
    shared = press(ask, ask("/plan stat101 arts110"), "Share")
    assert not shared.private and courses_in(shared) == ["STAT 101", "ARTS 110"]
    tried = press(ask, shared, "Try these courses", user="other")
    press(ask, ask("/compare chem110 arts110", user="other"), "Plan these", user="other")
    assert courses_in(ask("/plan", user="other")) == ["MATH 101"]
    assert courses_in(press(ask, tried, "Save as my plan", user="other")) == courses_in(shared)


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("/course orgo", "CHEM 110"),
        ("/course data 100", "DATA C100"),
        ("/cousre intro stat", "STAT 101"),
    ],
)
def test_look_ups_forgive_what_students_type(ask, line, title):
    assert ask(line).title.startswith(f"{title}: ")


def test_a_plan_is_changed_in_words(ask):
    ask("/plan chem110")
    assert ask("/plan chem110 arts110").text.endswith("Saved as your plan. Added ARTS 110.")
    assert courses_in(ask("/plan add math101 chem110")) == ["CHEM 110", "ARTS 110", "MATH 101"]
    assert courses_in(ask("/plan remove opera")) == ["CHEM 110", "MATH 101"]
    cleared = ask("/plan clear")
    assert "You have no plan" in cleared.text
    assert courses_in(press(ask, cleared, "Undo")) == ["CHEM 110", "MATH 101"]


def test_two_additions_at_once_are_both_saved(ask, monkeypatch):
    ask("/plan chem110")
    additions = partial(ask, "/plan add arts110"), partial(ask, "/plan add math101")
    overlapped(Pause(monkeypatch), *additions)
    assert courses_in(ask("/plan")) == ["CHEM 110", "ARTS 110", "MATH 101"]


def test_keeping_sections_loses_no_course_that_is_added_meanwhile(ask, monkeypatch):
    keep = partial(press, ask, ask("/plan stat101"), "Keep these sections")
    overlapped(Pause(monkeypatch), keep, partial(ask, "/plan add arts110"))
    plan = ask("/plan")
    assert courses_in(plan) == ["STAT 101", "ARTS 110"]
    assert "Free the sections" in [button.label for button in plan.buttons]


@pytest.fixture
def state(ask, registration_folder):
    """Holds a plan with kept sections, and with a course that has left the data."""
    press(ask, ask("/plan stat101 chem110"), "Keep these sections")
    state = State(registration_folder.state)
    state.put(replace(state.select(PlannedCourse)[0], course_id="gone", code="GONE 1"))
    return state


@pytest.mark.parametrize("change", ["clear", "drop stat101", "math101"])
def test_undo_restores_all_that_was_there(ask, state, change):
    before = state.select(PlannedCourse)
    changed = ask(f"/plan {change}")
    assert state.select(PlannedCourse) != before
    press(ask, changed, "Undo")
    assert state.select(PlannedCourse) == before


def test_a_course_that_left_the_data_stays_until_the_plan_is_replaced(ask, state):
    ask("/plan add arts110")
    assert "No longer in the data: GONE 1" in ask("/plan").footer
    assert "Dropped GONE 1" in ask("/plan stat101 chem110 arts110").text
    assert "GONE 1" not in ask("/plan").footer
