"""The planner, against trying every combination on a real calendar."""

from datetime import date, timedelta
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from db.schema.campus import Meeting
from db.schema.meetings import DAYS
from models.errors import ModelError
from models.timetable import backtracking
from models.timetable.planner import Planner
from models.timetable.sections import choices
from models.timetable.term import TermSchedule
from models.timetable.window import Span, TimeWindow

FIRST = date(2030, 9, 2)
# The halves share a Thursday and a Friday, and no other day.
SPANS = [(0, 27), (0, 11), (10, 27), (14, 27)]


def meeting(section, days, start, end, kind="lecture", span=None, part="", who="", once=False):
    first, last = (str(FIRST + timedelta(day)) for day in span) if span else ("", "")
    return Meeting("c", "C", 1, section, kind, days, start, end, part, first, last, once, who, who)


@st.composite
def courses(draw):
    rows = []
    for kind in draw(st.sampled_from([["lecture"], ["lecture"], ["lecture", "lab"]])):
        for number in range(draw(st.integers(1, 3))):
            span = draw(st.none() | st.sampled_from(SPANS))
            for _ in range(draw(st.integers(1, 2))):
                days = draw(st.sampled_from(["Mon", "Thu", "Mon Thu", "Tue"]))
                start = 540 + 30 * draw(st.integers(0, 4))
                length = draw(st.sampled_from([30, 60, 90]))
                rows.append(meeting(f"{kind}{number}", days, start, start + length, kind, span))
    return choices(rows)


def half_hours(section):
    calendar = [FIRST + timedelta(day) for day in range(28)]
    return {
        (day, minute)
        for row in section.meetings
        for day in calendar
        if DAYS[day.weekday()] in row.days
        and (not row.first_day or row.first_day <= str(day) <= row.last_day)
        for minute in range(row.start, row.end, 30)
    }


def are_apart(times):
    return all(one.isdisjoint(other) for one, other in combinations(times, 2))


def some_combination_fits(own_choices):
    options = [[half_hours(s) for s in choice] for own in own_choices for choice in own]
    return any(map(are_apart, product(*options)))


def best(planner, rating=lambda _: 0):
    return planner.best(rating, 10)


@settings(max_examples=150)
@given(st.lists(courses(), min_size=1, max_size=4))
def test_the_verdict_and_the_blame_agree_with_trying_every_combination(plan):
    planner = Planner(dict(enumerate(plan)))
    timetables, blamed = best(planner), planner.smallest_conflict()

    assert bool(timetables) == (not blamed) == some_combination_fits(plan)
    for timetable in timetables:
        assert [len(own) for own in timetable.sections.values()] == [len(own) for own in plan]
        assert are_apart(half_hours(s) for own in timetable.sections.values() for s in own)
    assert len({repr(timetable) for timetable in timetables}) == len(timetables)
    if blamed:
        assert not some_combination_fits(plan[course] for course in blamed)
        assert all(map(some_combination_fits, combinations(plan, len(blamed) - 1)))


@given(
    st.lists(courses(), max_size=2),
    st.lists(courses(), min_size=1, max_size=4),
    st.sampled_from(
        [
            *(TimeWindow(), TimeWindow(("Mon", "Tue")), TimeWindow(after=570)),
            *(TimeWindow(before=660), TimeWindow(busy=(Span(("Mon",), 600, 630),))),
        ]
    ),
)
def test_a_course_fits_a_plan_just_when_some_combination_does(plan, catalog, hours):
    def is_within(section):
        return all(
            {*row.days.split()} <= {*hours.days}
            and hours.after <= row.start < row.end <= hours.before
            and not any(
                {*days} & {*row.days.split()} and row.start < end and start < row.end
                for days, start, end in hours.busy
            )
            for row in section.meetings
        )

    schedule = TermSchedule.of_courses(dict(enumerate(catalog)))
    ways = schedule.fitting(hours, Planner(dict(enumerate(plan))))

    for course, own in enumerate(catalog):
        within = [[*filter(is_within, choice)] for choice in own]
        assert within == [*map(hours.possible, own)]
        assert (course in ways) == some_combination_fits([*plan, within])
    for course, way in ways.items():
        shown = [[choice[at]] for choice, at in zip(catalog[course], way, strict=True)]
        assert some_combination_fits([*plan, shown])


def names(timetable):
    return [section.name for own in timetable.sections.values() for section in own]


def test_compact_days_come_first_unless_an_instructor_is_much_better():
    fixed = choices([meeting("fixed", "Mon Wed", 540, 600)])
    free = choices(
        [
            meeting("other days", "Tue Thu", 600, 660, who="star"),
            meeting("late", "Mon Wed", 840, 900),
            meeting("next", "Mon Wed", 600, 660),
        ]
    )
    planner = Planner({"a": fixed, "b": free})
    assert [names(each)[1] for each in best(planner)] == ["next", "late", "other days"]
    rated = best(planner, lambda section: 1.5 * (section.meetings[0].instructors == "star"))
    assert names(rated[0])[1] == "other days"


@pytest.mark.parametrize(
    ("one", "other", "verdict"),
    [
        *[("Fall 1", "Fall 2", "fits"), ("A", "B", "fits"), ("1st half", "2nd half", "fits")],
        *[("A", "A", "no"), ("", "B", "no"), ("Full Term", "Fall 2", "no")],
        *[("1", "2", "doubt"), ("S2", "S2A", "doubt"), ("January", "Spring 1", "doubt")],
    ],
)
def test_parts_of_a_term_without_dates(one, other, verdict):
    parts = {"a": one, "b": other}
    plan = {key: choices([meeting("1", "Mon", 540, 600, part=p)]) for key, p in parts.items()}
    found = best(Planner(plan))
    assert ("no" if not found else "doubt" if found[0].possible_clashes else "fits") == verdict


def test_a_section_of_unknown_time_is_only_a_last_resort():
    either = choices([meeting("known", "Mon", 540, 600), meeting("unknown", "", None, None)])
    apart, clashing = (choices([meeting("1", day, 540, 600)]) for day in ("Tue", "Mon"))
    assert [names(t)[0] for t in best(Planner({"a": either, "b": apart}))] == ["known"]
    assert [names(t)[0] for t in best(Planner({"a": either, "b": clashing}))] == ["unknown"]


def test_clashing_exams_are_avoided_but_rule_nothing_out():
    def section(name, start, exam_day):
        exam = meeting(name, "", 480, 660, "final", (exam_day, exam_day), once=True)
        return [meeting(name, "Mon", start, start + 60), exam]

    plan = {"a": choices(section("1", 540, 30))}
    plan["b"] = choices([*section("same day", 600, 30), *section("next day", 780, 31)])
    first, second = best(Planner(plan))
    assert (names(first)[1], first.exam_clashes) == ("next day", [])
    assert second.exam_clashes == [("a", "b")]


@pytest.mark.parametrize(
    ("rows", "sizes"),
    [
        ([("1", "lecture"), ("L1", "lab"), ("L2", "lab"), ("T1", "tutorial")], [1, 2, 1]),
        ([("A1", "lecture"), ("A1", "discussion"), ("A2", "lecture"), ("A2", "discussion")], [2]),
        ([("1", "lecture"), ("1", "lab"), ("2", "lab")], [1, 2]),
        ([("1", "lecture"), ("2", "online")], [2]),
    ],
)
def test_what_has_to_be_chosen(rows, sizes):
    meetings = [meeting(n, "Mon", 60 * i, 60 * i + 50, kind) for i, (n, kind) in enumerate(rows)]
    assert [len(choice) for choice in choices(meetings)] == sizes


def test_a_search_that_would_take_too_long_is_refused(monkeypatch):
    hours = choices([meeting(f"{hour}", "Mon", 60 * hour, 60 * hour + 60) for hour in range(7)])
    plan = dict.fromkeys("abcdefgh", hours)
    assert Planner(plan).smallest_conflict() == list("abcdefgh")
    monkeypatch.setattr(backtracking, "MOST_STEPS", 100)
    with pytest.raises(ModelError, match="over 100 tries"):
        Planner(plan)


def test_a_lab_stays_with_the_lecture_that_it_is_numbered_for():
    rows = [meeting("A00", "Mon", 540, 600), meeting("B00", "Tue", 540, 600)]
    rows += [meeting("A01", "Tue", 600, 660, "lab"), meeting("B01", "Mon", 600, 660, "lab")]
    found = best(Planner({"a": choices(rows)}))
    assert [timetable.mismatched for timetable in found] == [[], [], ["a"], ["a"]]
    assert names(found[0]) == ["A00", "A01"]
