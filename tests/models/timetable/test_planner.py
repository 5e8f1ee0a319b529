"""The planner, against trying every combination on a real calendar."""

from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from itertools import chain, combinations, product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from db.schema.campus import Meeting
from db.schema.meetings import DAYS
from models.errors import ModelError
from models.timetable import backtracking, relaxation
from models.timetable.planner import Planner
from models.timetable.sections import choices
from models.timetable.term import TermSchedule
from models.timetable.window import Span, TimeWindow, within_all

FIRST = date(2030, 9, 2)
# The halves share a Thursday and a Friday, and no other day.
SPANS = [(0, 27), (0, 11), (10, 27), (14, 27)]
WEEKS = {"": {1, 2, 3, 4}, "odd": {1, 3}, "even": {2, 4}, "1-2": {1, 2}, "1, 4": {1, 4}}


def meeting(section, days, start, end, kind="lecture", span=None, part="", who="", once=False):
    first, last = (str(FIRST + timedelta(day)) for day in span) if span else ("", "")
    return Meeting("c", "C", 1, section, kind, days, start, end, part, first, last, once, who, who)


@st.composite
def courses(draw, weeks=("",)):
    rows, is_linked = [], draw(st.booleans())
    for kind in draw(st.sampled_from([["lecture"], ["lecture"], ["lecture", "lab"]])):
        for number in range(draw(st.integers(1, 3))):
            span = draw(st.none() | st.sampled_from(SPANS)) if len(weeks) == 1 else None
            link = draw(st.sampled_from(["x", "y"])) if is_linked else ""
            more = {"linked": link, "weeks": draw(st.sampled_from(weeks))}
            for _ in range(draw(st.integers(1, 2))):
                days = draw(st.sampled_from(["Mon", "Thu", "Mon Thu", "Tue"]))
                start = 540 + 30 * draw(st.integers(0, 4))
                length = draw(st.sampled_from([30, 60, 90]))
                row = meeting(f"{kind}{number}", days, start, start + length, kind, span)
                rows.append(replace(row, **more))
    return choices(rows)


def half_hours(section):
    calendar = [FIRST + timedelta(day) for day in range(28)]
    return {
        (day, minute)
        for row in section.meetings
        for day in calendar
        if DAYS[day.weekday()] in row.days
        and (day - FIRST).days // 7 + 1 in WEEKS[row.weeks]
        and (not row.first_day or row.first_day <= str(day) <= row.last_day)
        for minute in range(row.start, row.end, 30)
    }


def are_apart(times):
    return all(one.isdisjoint(other) for one, other in combinations(times, 2))


def go_together(course, taken):
    """A lab is for the lectures with its label, if there are any. A lecture with none takes any."""
    if len(course) < 2:
        return True
    (lecture, lab), labels = taken, {section.link for section in course[0]}
    its_own = [each for each in course[1] if each.link == lecture.link or each.link not in labels]
    return lab in its_own or not its_own


def some_combination_fits(plan, allows=lambda section: True):
    options = [
        [
            [half_hours(section) for section in taken]
            for taken in product(*course)
            if all(map(allows, taken)) and go_together(course, taken)
        ]
        for course in plan
    ]
    return any(are_apart(chain(*each)) for each in product(*options))


def best(planner, cost=lambda _: 0):
    return planner.best(cost, 10)


def plans(least, most):
    """Dates and numbered weeks are not mixed, as no catalog says how they line up."""
    return st.one_of(
        st.lists(courses(weeks), min_size=least, max_size=most) for weeks in [("",), tuple(WEEKS)]
    )


WINDOWS = [
    *(TimeWindow(), TimeWindow(("Mon", "Tue")), TimeWindow(after=570)),
    *(TimeWindow(before=660), TimeWindow(busy=(Span(("Mon",), 600, 630),))),
]


def is_within(hours, section):
    return all(
        {*row.days.split()} <= {*hours.days}
        and hours.after <= row.start < row.end <= hours.before
        and not any(
            {*days} & {*row.days.split()} and row.start < end and start < row.end
            for days, start, end in hours.busy
        )
        for row in section.meetings
    )


def outside(hours, plan):
    every = ((key, section) for key, own in enumerate(plan) for section in chain(*own))
    return [(key, section) for key, section in every if hours.minutes_lost(section)]


@settings(max_examples=200)
@given(plans(1, 4), st.sampled_from(WINDOWS))
def test_the_verdict_and_the_blame_agree_with_trying_every_combination(plan, hours):
    planner = Planner(dict(enumerate(plan)), outside(hours, plan))
    timetables = best(planner)
    blamed = planner.smallest_conflict(planner.set_of(outside(hours, plan)))
    fits = partial(some_combination_fits, allows=partial(is_within, hours))

    assert bool(timetables) == (not blamed) == fits(plan)
    for timetable in timetables:
        taken = list(timetable.sections.values())
        assert [len(own) for own in taken] == [len(own) for own in plan]
        assert are_apart(map(half_hours, chain(*taken)))
        assert all(map(go_together, plan, taken, strict=True))
        assert all(is_within(hours, section) for section in chain(*taken))
    assert len({repr(timetable) for timetable in timetables}) == len(timetables)
    if blamed:
        assert not fits([plan[course] for course in blamed])
        assert all(map(fits, combinations(plan, len(blamed) - 1)))


@given(plans(1, 2), st.permutations(WINDOWS[1:]))
def test_no_condition_is_given_up_or_blamed_needlessly(plan, windows):
    def fits(chosen):
        return some_combination_fits(
            plan, lambda s: all(is_within(windows[at], s) for at in chosen)
        )

    planner, every = Planner(dict(enumerate(plan))), set(range(len(windows)))
    sets = [planner.set_of(outside(hours, plan)) for hours in windows]
    assume(fits([]) and not fits(every))
    kept = every - set(relaxation.to_give_up(sets, planner.would_have_room))
    assert fits(kept)
    assert not any(fits({at for at in kept if at < lost} | {lost}) for lost in every - kept)
    blamed = set(relaxation.at_odds(sets, planner.would_have_room))
    assert not fits(blamed)
    assert all(fits(blamed - {at}) for at in blamed)


@given(plans(1, 5), st.integers(0, 2), st.sampled_from(WINDOWS))
def test_a_course_fits_a_plan_just_when_some_combination_does(every, planned, hours):
    plan, catalog = every[1 : planned + 1], [every[0], *every[planned + 1 :]]
    schedule = TermSchedule.of_courses(dict(enumerate(catalog)))
    ways = schedule.fitting(hours, Planner(dict(enumerate(plan))))

    def fits_as(own, allows):
        own_sections = set(map(id, chain(*own)))
        return some_combination_fits([*plan, own], lambda s: id(s) not in own_sections or allows(s))

    for course, own in enumerate(catalog):
        assert (course in ways) == fits_as(own, partial(is_within, hours))
    for course, way in ways.items():
        shown = [choice[at] for choice, at in zip(catalog[course], way, strict=True)]
        assert fits_as(catalog[course], shown.__contains__)


@given(st.sampled_from(WINDOWS), st.sampled_from(WINDOWS))
def test_a_window_is_the_sum_of_its_parts_and_is_stored_whole(one, other):
    both = within_all([one, other])
    assert (both.closed == one.closed | other.closed).all()
    assert within_all(both.parts) == both == TimeWindow.decode(both.encode())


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
    rated = best(planner, lambda section: -6 * (section.meetings[0].instructors == "star"))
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


def test_numbered_weeks_beside_half_a_term_may_or_may_not_clash():
    early = choices([replace(meeting("1", "Mon", 540, 600), weeks="1-6")])
    half, whole = (choices([meeting("1", "Mon", 540, 600, span=(0, n))]) for n in (40, 100))
    assert best(Planner({"a": early, "b": half}))[0].possible_clashes == [("a", "b")]
    assert not best(Planner({"a": early, "b": whole}))


@pytest.mark.parametrize(
    ("lectures", "labs", "is_certain"),
    [
        (["1", "2"], ["1", "2"], True),
        (["", ""], ["001", "2"], True),
        (["A", "B"], ["", ""], True),
        (["A1 B1", "A2 B2"], ["B1 A1", "B2 A2"], True),
        (["L1", "L2"], ["B1", "B2"], False),
    ],
)
def test_each_way_of_linking_a_lab_to_its_lecture(lectures, labs, is_certain):
    rows = [meeting("001", "Mon", 540, 600), meeting("002", "Tue", 540, 600)]
    rows += [meeting("A", "Tue", 600, 660, "lab"), meeting("B", "Mon", 600, 660, "lab")]
    linked = [replace(row, linked=link) for row, link in zip(rows, [*lectures, *labs], strict=True)]
    found = best(Planner({"a": choices(linked)}))
    assert sorted(map(names, found[:2])) == [["001", "A"], ["002", "B"]]
    assert [each.mismatched for each in found[2:]] == ([] if is_certain else [["a"], ["a"]])


def test_of_two_like_sections_only_the_open_one_is_offered():
    full, free = (
        replace(meeting(n, "Mon", 540, 600), seats=seats) for n, seats in [("1", 0), ("2", 3)]
    )
    assert list(map(names, best(Planner({"a": choices([full, free])})))) == [["2"]]


def test_weeks_that_are_unknown_clash_surely_only_with_every_week():
    one, other, weekly = (
        choices([replace(meeting(name, "Mon", 540, 600), weeks=weeks)])
        for name, weeks in [("1", "alternate"), ("2", "alternate"), ("3", "")]
    )
    assert best(Planner({"a": one, "b": other}))[0].possible_clashes == [("a", "b")]
    assert not best(Planner({"a": one, "b": weekly}))
