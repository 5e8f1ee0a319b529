"""The finder behind /gems and /recommend."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.handlers.registration import listed, press
from tests.support import asker_of, text_of

BOTH = pytest.mark.parametrize("command", ["/gems", "/recommend"])


@pytest.fixture
def ask(registration_folder):
    return asker_of(registration_folder)


def understood(reply):
    said = reply.title.partition(": ")[2] or reply.text.removeprefix("No course fits: ")
    return said.split(". ")[0]


def test_conditions_are_read_from_words_and_restated(ask):
    readings = {
        "nothing before 11, no fridays": "no Fri, from 11:00am",
        "no morning classes no friday": "no Fri, from 12:00pm",
        "no mornings or mondays": "no Mon, from 12:00pm",
        "no mon, wed or fri": "no Mon Wed Fri",
        "tue/thu only": "Tue Thu only",
        "TTh afternoons": "Tue Thu only, from 12:00pm, ending by 6:00pm",
        "monday through thursday": "Mon Tue Wed Thu only",
        "fridays off": "no Fri",
        "between 10 and 2": "from 10:00am, ending by 2:00pm",
        "10am-3:30pm": "from 10:00am, ending by 3:30pm",
        "no classes before 10:30 or after 5": "from 10:30am, ending by 5:00pm",
        "done by 3": "ending by 3:00pm",
        "no 8ams": "from 9:00am",
        "I don't want anything that starts before noon": "from 12:00pm",
        "under 5 hours": "up to 5 h a week",
        "no more than 6 hours a week": "up to 6 h a week",
        "more than 10 hours": "at least 10 h a week",
        "5-10 hrs": "at least 5 h a week, up to 10 h a week",
        "Autumn 2024 4.5h/week or less": "Fall 2024, up to 4.5 h a week",
        "not in the spring": "not in spring",
        "next semester": "Fall 2024",
        "gen ed": "Gen Ed",
        "qrd": "Quantitative Reasoning with Data",
        "ethics & civic life": "Ethics and Civic Life",
        "ethics gen ed": "Ethics and Civic Life",
        "something for my arts requirement": "Arts and Culture",
        "statistics outside the stat department": "“statistics”, outside STAT",
        "something outside stat or math": "outside STAT and MATH",
        "non-stat statistics": "“statistics”, outside STAT",
        "opera, not war": "“opera”, not “war”",
        "stat or math": "STAT or MATH",
        "stat or poetry": "“stat poetry”",
        "300-level stat with no prereqs": "STAT, 300-level, no course as a prerequisite",
        "upper division": "upper level",
        "anything but fridays": "no Fri",
        "not fri-mon": "Tue Wed Thu only",
        "gen ed that doesn't meet on firday": "Gen Ed, no Fri",
        "I'm busy tuesday and thursday": "no Tue Thu",
        "can't wake up before 10": "from 10:00am",
        "I have practice after 3": "ending by 3:00pm",
        "mw 9-12": "Mon Wed only, from 9:00am, ending by 12:00pm",
        "no stat, math or chem": "outside STAT, MATH and CHEM",
        "less than five hours a week, highly rated": "up to 5 h a week, well liked",
        "for freshmen": "for a first-year student",
        "never painted before": "“painted before”",
        "no friday mornings": "nothing Fri before 12:00pm",
        "not before 10 except tuesday": "nothing before 10:00am except Tue",
        "after stat201": "after STAT 201",
        "i took stat 201 and math202": "after STAT 201 and MATH 202",
        "not a fan of poetry": "not “poetry”",
        "history of math": "“history math”",
        "freshman seminars": "only for a first-year student",
        "highest rated stat": "STAT, best rated first",
        "no experience needed": "introductory",
        "non-fiction": "“non-fiction”",
        "arab spring": "“arab spring”",
        "level:any arts": "ARTS, any level",
        "days:MW gen ed fall": "Gen Ed, Fall 2024, Mon Wed only",
        "no graduate courses": "undergraduate",
        "beginner statistics": "“statistics”, introductory",
        "like STAT 201 on tuesdays and thursdays": "like STAT 201, Tue Thu only",
        "early film": "“early film”",
        "fall of Rome": "“fall Rome”",
        "history after 1945": "“history 1945”",
        "time series": "“time series”",
    }
    found = {words: understood(ask(f"/recommend {words}")) for words in readings}
    # A condition on times names the term that it was checked in.
    wrong = {
        w: said
        for w, said in found.items()
        if readings[w] not in (said, said.replace("Fall 2024, ", ""))
    }
    assert wrong == {}


@BOTH
def test_words_and_options_find_the_same_courses(ask, command):
    in_words = ask(f"{command} gen ed under 4 hours, nothing before 11, no fridays, fall 2024")
    options = "requirement:gened max_hours:4 after:11 days:Mon Tue Wed Thu term:FA24"
    assert (
        set(listed(in_words))
        == set(listed(ask(f"{command} {options}")))
        == {"ARTS 110", "PHIL 105"}
    )


@BOTH
def test_what_is_unknown_passes_no_filter_on_it(ask, command):
    assert {"ARTS 130", "ARTS 140", "ARTS 160"} <= set(listed(ask(f"{command} arts")))
    assert set(listed(ask(f"{command} arts days:TR"))) == {"ARTS 110", "ARTS 140"}
    assert set(listed(ask(f"{command} arts before:11pm"))) == {"ARTS 110", "ARTS 120"}


def test_every_kind_of_section_must_pass_and_the_one_that_does_is_shown(ask):
    assert listed(ask("/gems chem days:MW")) == []
    assert "lab Fri 2:00pm–4:50pm" in ask("/gems chem days:MWF").text
    assert "Mon Wed 1:00pm–2:15pm" in ask("/gems stat after:1 days:MW").text


@BOTH
@pytest.mark.parametrize(
    "condition",
    [
        "no exams",
        "online",
        "small classes",
        "pass/fail",
        "at 10:30",
        "no consent",
        "no friday labs",
        "can't draw",
    ],
)
def test_a_condition_that_cannot_be_applied_is_named_and_never_searched_for(
    ask, command, condition
):
    reply = ask(f"{command} arts, {condition}")
    assert f"Not applied: “{condition}”" in reply.text
    assert listed(reply) == listed(ask(f"{command} arts"))


@BOTH
def test_lists_hold_only_what_this_student_can_take(ask, command):
    def beyond_the_open_ones():
        open_to_all = {f"ARTS {number}" for number in (110, 120, 130, 140, 160)}
        return set(listed(ask(f"{command} arts"))) - open_to_all

    assert beyond_the_open_ones() == set()
    for year, expected in [("freshman", "150"), ("year:3", "410"), ("level:graduate", "610")]:
        ask(f"/coursebot profile {year}")
        assert beyond_the_open_ones() == {f"ARTS {expected}"}
    ask("/coursebot forget")
    assert beyond_the_open_ones() == set()
    assert {"ARTS 420", "ARTS 499"} <= set(listed(ask(f"{command} arts level:any")))


def test_a_shared_list_gives_away_no_rating_year_or_plan(ask):
    anyones = ask("/gems arts", user="other")
    ask("/coursebot profile first-year")
    ask("/rate arts110 5")
    own = ask("/gems arts")
    assert "ARTS 150" in listed(own) and "ARTS 110" not in listed(own)
    assert text_of(press(ask, own, "Share")) == text_of(anyones)
    ask("/plan math101")
    assert ask("/gems fits:yes").share is None


def test_it_recommends_what_comes_next(ask):
    ask("/rate stat201 5")
    reply = ask("/recommend")
    assert listed(reply)[0] == "STAT 301"
    assert "Builds on STAT 201" in reply.fields[0].text
    assert not {"MATH 101", "STAT 101", "STAT 201"} & set(listed(ask("/recommend stat or math")))
    assert "needs MATH 202" in text_of(ask("/recommend time series"))


def test_someone_who_loved_heavy_courses_is_not_steered_to_light_ones(ask):
    assert "ARTS" in listed(ask("/recommend"))[0] or "PHIL" in listed(ask("/recommend"))[0]
    ask("/rate stat201 5, chem110 5")
    picks = listed(ask("/recommend"))
    assert not any(code.startswith(("ARTS", "PHIL")) for code in picks[:5])


@BOTH
def test_a_course_that_a_catalog_lacks_is_not_hidden(ask, command):
    assert "ARTS 160" in listed(ask(f"{command} arts fall"))
    reply = ask(f"{command} arts fall 2024")
    assert "ARTS 160" not in listed(reply)
    assert "usually run then: ARTS 160" in reply.text
    assert listed(ask(f"{command} gen ed spring")) == ["PHIL 106"]


@BOTH
def test_fitting_a_plan_may_move_its_sections_until_they_are_kept(ask, command):
    assert "you have none" in ask(f"{command} math fits:yes").text
    plan = ask("/plan stat101 arts110")
    assert set(listed(ask(f"{command} math that fits my schedule"))) == {"MATH 101", "MATH 202"}
    press(ask, plan, "Keep these sections")
    assert listed(ask(f"{command} math fits:yes")) == ["MATH 101"]


@BOTH
def test_a_superlative_sorts(ask, command):
    assert listed(ask(f"{command} easiest stat"))[:2] == ["STAT 303", "STAT 101"]
    assert listed(ask(f"{command} hardest stat"))[-2:] == ["STAT 101", "STAT 303"]
    best_first = text_of(ask(f"{command} highest rated"))
    ratings = re.findall(r"recommend (\d\.\d\d)", best_first)
    assert len(set(ratings)) > 1 and ratings == sorted(ratings, reverse=True)


def test_a_class_years_own_courses_and_what_comes_after_one(ask):
    assert listed(ask("/recommend freshman seminars")) == ["ARTS 150"]
    after = listed(ask("/recommend after stat201"))
    assert after[0] == "STAT 301" and not {"STAT 101", "STAT 201", "MATH 101"} & set(after)


@BOTH
def test_a_season_that_is_ruled_out_is_not_listed(ask, command):
    assert listed(ask(f"{command} gen ed, no fall classes")) == ["PHIL 106"]


@BOTH
def test_a_long_list_keeps_most_buttons_behind_two(ask, command):
    reply = ask(command)
    assert len(listed(reply)) == 10 and len(reply.buttons) <= 7
    cards = press(ask, reply, "More cards")
    assert cards.replaces and {*listed(reply)} <= {button.label for button in cards.buttons}


def test_a_profile_takes_a_year_and_names_the_rest(ask):
    text = ask("/coursebot profile junior, not a freshman, no exams").text
    assert "year: junior" in text and "Not applied: “not a freshman”, “no exams”" in text
    assert "year: junior" in ask("/coursebot profile not a senior").text


def test_a_plan_keeps_to_days_and_times(ask):
    plan = ask("/plan stat101, chem110, i work tue 12-4, online")
    assert plan.text.startswith("Everything fits") and "Not applied: “online”" in plan.text
    assert "Lab Fri" in text_of(plan) and "Lab Fri" in text_of(press(ask, plan, "Next timetable"))
    early = ask("/plan stat101 done by 1 on mondays")
    assert "11:00am" in text_of(early) and early.fields == ask("/plan").fields
    ask("/plan clear")
    shut_out = ask("/plan stat101 chem110 with no 8ams and fridays off").text
    assert "No timetable fits. With “no Fri”, CHEM 110 cannot" in shut_out
    squeezed = ask("/plan stat101, math101, nothing after 1").text
    assert "With “ending by 1:00pm”, STAT 101 and MATH 101 cannot fit" in squeezed
    assert "Dov Dull" in text_of(ask("/plan stat101 with Dull"))
    assert "ARTS 120" in text_of(ask("/plan early film, intro statistics"))


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("after:soon", "“soon” is not a time"),
        ("days:someday", "expected days of the week"),
        ("requirement:swimming", "No requirement is called “swimming”"),
        ("level:hardest", "expected one of introductory"),
        ("term:soon", "expected a season and a year"),
    ],
)
def test_a_bad_option_is_named(ask, option, message):
    assert message in ask(f"/gems {option}").text


PIECES = "like not no before after between and or 5 1. 25:00 9am hours fall 2024 easy fridays"
PIECES += " mon-fri weekends mornings gen ed outside stat requirement - , ( \\1 level fits my plan"


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(words=st.text(max_size=40) | st.lists(st.sampled_from(PIECES.split())).map(" ".join))
@BOTH
def test_any_words_get_an_answer_or_a_plain_refusal(ask, command, words):
    assert "went wrong" not in ask(f"{command} {words}").text
