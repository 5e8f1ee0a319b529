"""The grammar of conditions, with no campus."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from db.errors import UserError
from db.schema.meetings import DAYS
from handlers.language.conditions import normalized, read_conditions, window_of
from handlers.views.meeting_times import describe_window
from models.timetable.window import Span, TimeWindow, minutes_of

SEEDED = settings(derandomize=True, max_examples=200, deadline=None)


def fields_of(text):
    return read_conditions(normalized(text)).fields


TIMES = {
    "free friday": "no Fri",
    "i'm free friday": "Fri only",
    "i work wed 2-6": "nothing Wed 2:00pm–6:00pm",
    "busy Mon 8am-12pm, Thu 1-5pm": "nothing Mon 8:00am–12:00pm, nothing Thu 1:00pm–5:00pm",
    "i have soccer practice tuesdays and thursdays 4-6": "nothing Tue Thu 4:00pm–6:00pm",
    "i work sunday 10pm-2am": "nothing Mon before 2:00am, nothing Sun after 10:00pm",
    "no 8ams and fridays off": "no Fri, from 9:00am",
    "not before 10 except tuesday": "nothing before 10:00am except Tue",
    "no mornings but tuesday is fine": "nothing before 12:00pm except Tue",
    "no classes except tue/thu": "Tue Thu only",
    "weekdays except friday": "Mon Tue Wed Thu only",
    "that dont meet tues or thurs afternoon": "nothing Tue Thu 12:00pm–5:00pm",
    "no mondays or friday mornings": "no Mon, nothing Fri before 12:00pm",
    "no fridays, mornings only": "no Fri, ending by 12:00pm",
    "no fridays and after 11": "no Fri, from 11:00am",
    "no classes before 10 and after 5": "from 10:00am, ending by 5:00pm",
    "done by 3 on fridays": "nothing Fri after 3:00pm",
    "fridays don't work": "no Fri",
    "long weekends": "Mon Tue Wed Thu only",
    "free speech on fridays": "Fri only",
    "social work on tuesdays": "Tue only",
    "need mondays completely free": "no Mon",
    "thursday is my day off": "no Thu",
    "swim practice every morning until 10": "from 10:00am",
    "at work until noon every day": "from 12:00pm",
    "5pm at the latest": "ending by 5:00pm",
    "poetry classes that meet on fridays": "Fri only",
    "non-friday": "no Fri",
    "sun worship": "",
}


@pytest.mark.parametrize(("text", "meant"), TIMES.items())
def test_days_and_times(text, meant):
    fields = fields_of(text)
    assert (describe_window(window_of(fields)), fields.get("unapplied")) == (meant, None)


@pytest.mark.parametrize(
    "text",
    [
        "i don't work fridays",
        "i babysit on fridays",
        "fridays are terrible",
        "no poetry on fridays",
        "i work at 9am",
        "nothing that starts after 3",
        "3 days a week",
        "chess club wed 7-9pm",
        "fewer friday classes",
        "keep mondays blissfully free",
        "won't be living here in the fall",
        "get me out of friday classes",
        "mondays would be tough",
        "free after 2",
        "lunch free",
        "won't eat more than 10 hours a week",
        "not taking hard classes",
        "not at the crack of dawn",
        "i work 20 hours a week",
        "i was sick last fall",
        "i commute on tuesdays only",
        "hard classes are awful",
        "spring doesn't suit me",
        "soccer every afternoon except friday",
        "doesn't clash with my job on wed 1-4",
        "easy or poetry",
        "not",
    ],
)
def test_what_is_in_doubt_is_named_and_filters_nothing(text):
    assert [*fields_of(text)] == ["unapplied"]


def test_doubt_ends_with_its_clause():
    assert fields_of("i work 20 hours a week, where can i find easy classes") == {
        "unapplied": ("i work 20 hours a week",),
        "easy": True,
    }


def test_conditions_that_leave_no_time_are_refused():
    with pytest.raises(UserError, match="no time of the week"):
        fields_of("mornings only, nothing before 1")


days = st.sampled_from(["monday", "fridays", "tue/thu", "mwf", "wed or thurs", "weekends"])
hours = st.sampled_from(
    ["mornings", "afternoons", "evenings", "before 10", "after 3pm", "2-6", "between 9 and 11:30"]
)
traits = st.sampled_from(
    [
        *("easy", "hard", "summer classes", "fall", "semester 1", "spring 2025", "intro", "grad"),
        *("under 5 hours", "over 10 hours", "5 hours", "highly rated", "300-level", "4 units"),
    ]
)
times = (
    days | hours | st.tuples(days, hours).map(" ".join) | st.tuples(hours, days).map(" on ".join)
)
negations = st.sampled_from(
    [
        *("no {}", "not {}", "never {}", "avoid {}", "without {}", "anything but {}", "except {}"),
        *("i don't want {}", "i can't do {}", "i hate {}", "nothing that is {}", "{}: no"),
        "non-{}",
    ]
)
busy = st.sampled_from(["{} off", "keep {} free", "i work {}", "i'm busy {}", "{} doesn't work"])


@SEEDED
@given(st.tuples(times | traits, negations) | st.tuples(times, busy))
def test_a_condition_and_its_negation_never_give_the_same_filter(pair):
    condition, negation = pair
    wanted, unwanted = fields_of(condition), fields_of(negation.format(condition))
    assert wanted and unwanted and "unapplied" not in wanted
    assert not wanted.items() <= unwanted.items()


@SEEDED
@given(times, negations | busy)
def test_a_time_that_is_ruled_out_is_never_all_that_is_left(time, negation):
    wanted, unwanted = (~window_of(fields_of(t)).closed for t in (time, negation.format(time)))
    assert not unwanted.all() and (unwanted & ~wanted).any()


@SEEDED
@given(
    st.lists(st.sampled_from(["poetry", "i", "my", "and", "but", "to", "is", ",", "of"])),
    st.sampled_from(["no", "not", "can't", "without", "friday", "evenings", "9:30", "4pm", "mwf"]),
    st.lists(st.sampled_from(["dance", "or", "so", "are", "only", "work", "i", ","])),
)
def test_no_word_of_negation_day_or_time_is_passed_over(before, word, after):
    fields, rest = read_conditions(" ".join([*before[:5], word, *after[:5]]))
    assert fields and word not in rest.split()


half_hours = st.integers(0, 48).map(lambda count: 30 * count)
spans = st.tuples(st.sets(st.sampled_from(DAYS)).map(tuple), half_hours, half_hours)


@SEEDED
@given(st.lists(spans.map(lambda each: Span(*each)), max_size=3))
def test_a_window_is_exact_and_is_read_back_from_its_words(busy_spans):
    closed = minutes_of(busy_spans)
    assume(not closed.all())
    window = TimeWindow.avoiding(closed)
    assert (window.closed == closed).all()
    assert window_of(fields_of(describe_window(window))) == window
