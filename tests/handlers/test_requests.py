"""/ask by words alone: the fact first, names, follow-ups, and what gets one line."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from db.folder import Folder
from db.state.erasures import work_begins
from handlers.answering.question import intents
from handlers.answering.reading import FOLLOW_UP
from handlers.commands.students import ask as ask_command
from handlers.core.last_requests import HELD_MINUTES, MOST_HELD, LastRequest, LastRequests
from handlers.core.request import Asker, call
from models.intents.training import examples
from tests.handlers.registration import listed, press
from tests.support import asker_of, built_from, text_of

FILES = {
    "reports.csv": """course,term,instructors,enrolled,responded,hours,\
recommend,instructor_rating,gpa
ROCK 101,Fall 2022,Gil Stonebridge,120,60,4,4.6,4.8,3.2
ROCK 101,Fall 2023,Ola Flint,140,70,4,4.4,4.1,3.7
ROCK 102,Spring 2023,Ola Flint,30,20,12,3.5,4.0,2.8
ROCK 102,Spring 2024,Ada Petersen,35,20,12,3.5,3.1,2.9
ROCK 201,Fall 2023,Ben Flint,20,10,9,4.0,4.3,3.3
""",
    "catalog.csv": """course,title,term,instructors,credits,days,start,end,\
final exam,prerequisites,restrictions,description
ROCK 101,Reading the Strata,Fall 2024,Ola Flint,4,MW,9:00,9:50,2024-12-10 14:00-17:00,\
,,Sediments and fossils.
ROCK 102,Mapping II,Spring 2025,Ada Petersen,2,TR,13:00,14:15,,ROCK 101,\
Instructor consent,Drawing the lie of the land.
ROCK 201,Volcanoes,Fall 2024,Ben Flint,4,MW,9:30,10:45,,ROCK 102 and STAR 110,\
Open to seniors only,"Magma, eruptions and ash."
STAR 110,Cosmology,Fall 2024,,3,F,10:00,11:50,,,,The origin of the universe.
""",
}


@pytest.fixture(scope="module")
def campus(built_once):
    return built_once("requests", built_from(FILES))


@pytest.fixture
def ask(campus, tmp_path):
    (tmp_path / "answers.db").write_bytes(campus.answers.read_bytes())
    with closing(sqlite3.connect(tmp_path / "answers.db")) as answers, answers:
        answers.execute("UPDATE schedule SET room = 'Elm 12' WHERE code = 'ROCK 101'")
        answers.execute("UPDATE courses SET requirements = 'Sciences' WHERE code = 'ROCK 101'")
    return asker_of(Folder(tmp_path))


def test_every_intent_has_its_examples_and_its_answer():
    texts, labels = examples()
    assert set(labels) == {*intents(), FOLLOW_UP}
    assert min(map(labels.count, set(labels))) >= 30
    assert len(set(texts)) == len(texts)


@pytest.mark.parametrize(
    ("request_", "opening"),
    [
        ("how many hours a week does rock102 take", "About 1"),
        ("whats the mean grade in ROCK 102", "GPA 2.8"),
        ("rock 101 rating", "Ratings: recommend 4.40"),
        ("how many take rock101", "140 students in Fall 2023."),
        ("how many units is rock102", "2 units"),
        ("does rock101 run in the fall", "Yes: it is listed for Fall 2024, with Ola Flint."),
        ("is rock101 offered in spring", "No: it has run only in fall"),
        ("what time does rock102 meet", "Spring 2025: Tue Thu 1:00pm–2:15pm."),
        ("which room is rock101 in", "Fall 2024: Elm 12"),
        ("when is the rock101 final", "Fall 2024, exam: Tue 10 Dec 2024, 2:00pm–5:00pm"),
        ("do i need permission for rock102", "The catalog says: Instructor consent."),
        ("can a freshman take rock201", "No: it is not open to a first-year."),
        ("what does rock101 count toward", "It counts for Sciences"),
        ("what do i need before rock102", "ROCK 102 needs: ROCK 101."),
        ("can i take rock201 if i only did rock102", "No: you would still need STAR 110."),
        ("do i need rock101 for rock102", "ROCK 101 is a prerequisite of ROCK 102."),
        ("what does rock101 unlock", "It is a prerequisite of ROCK 102."),
        ("what is star110 about", "The origin of the universe."),
        ("whos teaching rock101", "Taught by Ola Flint in Fall 2024."),
        ("who taught rock101 in fall 2022", "Taught by Gil Stonebridge in Fall 2022."),
        ("best prof for rock101", "Gil Stonebridge is rated highest in ROCK 101: 4.80"),
        ("who grades easiest in rock101", "Ola Flint gives the best grades in ROCK 101: GPA 3.70"),
        ("best rock professors", "Gil Stonebridge is rated highest in ROCK"),
        ("which is less work, rock102 or rock101", "ROCK 101 is lighter"),
        ("is rock101 more work than 102", "ROCK 102 is heavier"),
        ("is ola flint good", "Ola Flint, over all their courses: rated 4.08"),
        ("is flint good for rock101", "Ola Flint, in ROCK 101: rated 4.10"),
        ("what does stone teach", "Gil Stonebridge has taught ROCK 101"),
        ("how many credits is mapping 2", "2 credits"),
        ("how many credits is volcanoes", "4 credits"),
        ("wat days n time is rock102 lol", "Spring 2025: Tue Thu"),
        ("my roommate says i should do rock102 but i have a job, how many units is it", "2 units"),
        ("how many units is starlight 110", "3 units"),
        ("rock102: how many units is it", "2 units"),
    ],
)
def test_the_fact_comes_first(ask, request_, opening):
    assert ask(f"/ask {request_}").text.startswith(opening)


@pytest.mark.parametrize(
    "request_",
    [
        "how many hours is star110",
        "where does rock201 meet",
        "when is the star110 final",
        "are there seats left in rock101",
        "who teaches star110",
    ],
)
def test_what_the_data_lacks_is_said(ask, request_):
    assert ask(f"/ask {request_}").text.startswith("I don't have")


def test_the_card_is_behind_a_button_and_what_is_shared_is_the_same_answer(ask):
    ask("/ask how hard is rock101")
    reply = ask("/ask who teaches it")
    assert reply.title == "ROCK 101: Reading the Strata"
    assert text_of(press(ask, reply, "Card")) == text_of(ask("/course rock101"))
    ask("/ask how hard is rock102")
    shared = press(ask, reply, "Share")
    assert (shared.text, shared.private) == (reply.text, False)


@pytest.mark.parametrize(
    ("request_", "command"),
    [
        ("rock101", "/course rock101"),
        ("rock 101 vs 102", "/compare rock101 rock102"),
        ("do rock101 and rock201 clash", "/timetable rock101 rock201"),
        ("something like rock101", "/recommend like:rock101"),
        ("what are some easy rock classes?", "/recommend easy rock"),
        ("tell me about professor Petersen", "/instructor petersen"),
    ],
)
def test_other_requests_go_to_the_command_that_answers_them(ask, request_, command):
    assert ask(command).title
    assert text_of(ask(f"/ask {request_}")).startswith(text_of(ask(command)))


@pytest.mark.parametrize("name", ["flint", "peters", "Joe Stonebridge"])
def test_nobody_is_guessed(ask, name):
    reply = ask(f"/ask is {name} a good professor")
    assert reply.failed and "4." not in reply.text
    assert "out of 5" in ask(reply.buttons[0].call).text


def test_a_wrong_code_keeps_the_question_behind_each_choice(ask):
    unclear = ask("/ask how many credits is rock109")
    assert press(ask, unclear, "ROCK 102: Mapping II").text.startswith("2 credits")


def test_when_unsure_the_likeliest_readings_are_buttons(ask, monkeypatch):
    monkeypatch.setattr(ask_command, "SURE", 2)
    monkeypatch.setattr(ask_command, "PLAUSIBLE", 2)
    reply = ask("/ask rock101 hours gpa")
    assert reply.text.startswith("I'm not sure")
    assert press(ask, reply, "Its grades").text.startswith("GPA")
    assert press(ask, reply, "Its workload").text.startswith("About")


@pytest.mark.parametrize(
    ("request_", "opening"),
    [
        ("ok cool ty", "Any time."),
        ("what's the weather like tomorrow", "I only know about courses"),
        ("when is the deadline to add a class", "I only know about courses"),
    ],
)
def test_thanks_and_other_subjects_get_one_line(ask, request_, opening):
    reply = ask(f"/ask {request_}")
    assert reply.text.startswith(opening)
    assert text_of(reply).strip() == reply.text and not reply.buttons


@pytest.mark.parametrize(
    ("before", "request_", "opening"),
    [
        ("/ask how hard is rock102", "who teaches it", "Taught by Ada Petersen"),
        ("/course rock102", "how many credits is it", "2 credits"),
        ("/ask who teaches rock101", "what about rock102", "Taught by Ada Petersen"),
        ("/ask who teaches rock101", "what about 102", "Taught by Ada Petersen"),
        ("/ask is rock101 offered in fall", "what about spring", "No:"),
        ("/ask rock101 workload", "is it more work than rock102", "ROCK 102 is heavier"),
        ("/ask what does petersen teach", "is she good", "Ada Petersen, over all"),
    ],
)
def test_a_follow_up_uses_that_persons_last_request(ask, before, request_, opening):
    ask(before)
    ask("/ask thanks")
    assert not ask(f"/ask {request_}", user="another").text.startswith(opening)
    assert ask(f"/ask {request_}").text.startswith(opening)


def test_bare_conditions_narrow_the_last_search(ask):
    assert "ROCK 101" in listed(ask("/ask rock classes"))
    assert listed(ask("/ask cant do mondays")) == ["ROCK 102"]


@pytest.mark.parametrize(
    "request_",
    [
        "i work at the bookshop every day until noon, what rock classes can i take",
        "my campus job is 8 to 12 every weekday, any rock classes left for me",
        "which rock classes work tuesdays and thursdays",
        "rock classes nothing before noon i will not wake up",
        "rock classes, no mornings, zzz traffic",
        "rock classes but not on mondays, thats when my choir is",
        "i get out of the gym at 12:30pm so i need a rock class after then",
    ],
)
def test_a_students_story_is_no_topic(ask, request_):
    assert listed(ask(f"/ask {request_}")) == ["ROCK 102"]


def test_a_name_that_is_not_known_is_not_taken_for_the_last_course(ask):
    ask("/ask how hard is rock101")
    assert "ROCK 101" not in text_of(ask("/ask how hard is basketweaving"))


def test_the_last_request_is_never_stored_or_made_public_and_forget_drops_it(ask, tmp_path):
    ask("/ask how many hours is rock102 for a xylophonist")
    assert not any(b"xylophon" in path.read_bytes() for path in tmp_path.glob("*.db*"))
    in_public = ask(replace(call("ask", text="who teaches it"), shared=True))
    assert in_public.text.startswith("Which course?")
    assert ask("/ask who teaches it").text.startswith("Taught by Ada Petersen")
    ask("/coursebot forget")
    assert ask("/ask who teaches it").text.startswith("Which course?")


def test_last_requests_are_held_for_minutes_and_only_so_many():
    now = 0
    held, askers = (
        LastRequests(lambda: now),
        [Asker("c", "c", str(n)) for n in range(MOST_HELD + 1)],
    )
    for asker in askers:
        held.hold(asker, False, LastRequest())
    assert held.of(askers[0], False) is None
    assert held.of(askers[-1], False)
    now = HELD_MINUTES * 60
    assert held.of(askers[-1], False) is None


def test_a_request_under_way_does_not_outlive_forget():
    held, asker = LastRequests(), Asker("c", "c", "user")
    with work_begins():
        held.erase("user", "user")
        held.hold(asker, False, LastRequest())
    assert held.of(asker, False) is None


def test_a_timetable_takes_the_requests_conditions_or_names_them(ask):
    assert "Everything fits" in ask("/ask can i take rock101 and star110 together").text
    reply = ask("/ask schedule rock101 and star110 with fridays off and no exams")
    assert "No timetable fits" in reply.text and "Not applied: “no exams”" in reply.text


def test_a_plan_is_changed_in_words(ask):
    assert "Saved as your plan" in ask("/ask put rock101 in my schedule").text
    assert "ROCK 101" in text_of(ask("/ask show my plan"))
    assert "Dropped ROCK 101" in ask("/ask remove rock101 from my plan").text


@pytest.mark.parametrize("request_", ["delete my data", "remove everything", "get rid of stuff"])
def test_a_request_that_points_at_no_course_leaves_the_plan_alone(ask, request_):
    ask("/plan rock101")
    ask("/course rock101")
    assert "Dropped" not in ask(f"/ask {request_}").text
    assert "ROCK 101" in text_of(ask("/plan"))


def test_a_question_about_ones_data_points_to_forget(ask):
    reply = ask("/ask how do i erase my account")
    assert "/coursebot forget" in reply.text
    assert not any(ask(button.call).failed for button in reply.buttons)


@pytest.mark.parametrize("link", ["but", "because", "though"])
def test_a_plans_courses_end_at_a_conjunction(ask, link):
    assert ask(f"/plan rock101, star110 {link} i work tuesdays").text.startswith("Everything fits")


def test_a_choice_between_a_course_and_something_else_says_so(ask):
    assert "only one course" in ask("/ask which is less work, stats or rock101").text
