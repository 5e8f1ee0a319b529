"""Each way in which people name a course, a department or an instructor."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handlers.core.command import commands
from handlers.core.request import Role
from tests.support import asker_of, run_cli, text_of

EVALUATIONS = """course,course_id,title,term,instructors,responded,rating,instructor_rating
COMPSCI 124,1,Data Structures and Algorithms,Spring 2024,Zoë Brière,20,3.1,4
COMPSCI 1240,1,Data Structures and Algorithms,Spring 2025,Zoë Brière,20,3.2,4
ECON 10A,2,Principles of Economics,Fall 2024,Ana Rook,20,3.3,4
ECON 10B,3,Principles of Economics,Spring 2025,Bo Rook,20,3.4,4
LIFESCI 1A,4,Cells,Fall 2024,Wen,20,3.5,4
CHNSE BA,5,Elementary Chinese,Fall 2024,Wen,20,3.6,4
"COMPSCI 184, STAT 184",6,Reinforcement Learning,Fall 2024,Li Wei,20,3.7,4
MUSIC 1,7,Chant,Fall 2019,Wei Li,20,3.8,4
MUSIC 1,8,Popular Song,Fall 2024,Wei Li,20,3.9,4
"""


@pytest.fixture(scope="module")
def ask(built_once):
    def fill(folder):
        folder.sources.mkdir(parents=True)
        (folder.sources / "evaluations.csv").write_text(EVALUATIONS, encoding="utf-8")
        folder.config.write_text("shorthand: {tunes: MUSIC}")
        run_cli(folder, "build")

    return asker_of(built_once("finding", fill))


def labels(reply):
    return [button.label for button in reply.buttons]


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *((typed, "COMPSCI 1240") for typed in ["CS124", "cs 124", "COMPSCI-124", "compsci 1240"]),
        *((typed, "COMPSCI 1240") for typed in ["ＣＳ　１２４", "  Cs   124 ", "data structures"]),
        ("Ec10a", "ECON 10A"),
        ("LS 1 A", "LIFESCI 1A"),
        ("chnse ba", "CHNSE BA"),
        ("chinese BA", "CHNSE BA"),
        ("stat184", "COMPSCI 184"),
        ("tunes 1", "MUSIC 1"),
        *((typed, "COMPSCI 1240") for typed in ["comsci 124", "124", "dta structurs", "dsa"]),
        ("ls1", "LIFESCI 1A"),
    ],
)
def test_a_course_is_found(ask, typed, code):
    assert ask(f"/course {typed}").title.startswith(f"{code}: ")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("CS125", "Data Structures"),
        ("intro reinforcment learning", "Reinforcement"),
        ("ec 10", "Principles"),
        ("principles of economics", "Principles"),
    ],
)
def test_a_near_miss_is_offered_and_not_assumed(ask, typed, offered):
    reply = ask(f"/course {typed}")
    assert reply.failed
    assert offered in ask(reply.buttons[0].call).title


def test_a_reused_code_means_its_present_holder_and_mentions_the_other(ask):
    reply = ask("/course music 1")
    assert reply.title == "MUSIC 1: Popular Song"
    assert "has also meant Chant" in reply.text
    assert ask(reply.buttons[labels(reply).index("The other MUSIC 1")].call).title.endswith("Chant")


@pytest.mark.parametrize("typed", ["cs 124 ec 10a", "CS124, Ec10A", "data structures vs ec 10a"])
def test_a_list_of_courses_needs_no_commas(ask, typed):
    assert ask(f"/compare {typed}").title == "COMPSCI 1240 vs ECON 10A"


def test_one_slip_in_a_list_is_mended_by_a_button(ask):
    reply = ask("/compare cs 125 ec 10a")
    assert ask(reply.buttons[0].call).title == "COMPSCI 1240 vs ECON 10A"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("zoe briere", "Zoë Brière"),
        ("Prof. Brière", "Zoë Brière"),
        ("li wei", "Li Wei"),
        ("Zoe", "Zoë Brière"),
    ],
)
def test_a_name_that_fits_one_person_finds_them(ask, typed, name):
    assert ask(f"/instructor {typed}").title == name


@pytest.mark.parametrize(("typed", "choices"), [("Rook", 2), ("Wen", 2)])
def test_a_shared_name_offers_a_choice(ask, typed, choices):
    reply = ask(f"/instructor {typed}")
    assert reply.failed
    assert len({ask(button.call).title for button in reply.buttons}) == choices


@pytest.mark.parametrize("typed", ["Max Brière", "Briare", "Nobody"])
def test_an_unknown_name_gets_no_one_elses_figures(ask, typed):
    reply = ask(f"/instructor {typed}")
    assert reply.failed
    assert not any(map(str.isdigit, text_of(reply)))


LOOK_UPS = [name for name, c in commands().items() if c.role == Role.STUDENT and not c.stores]
SYNTAX = ['"', "'", "*", "NEAR(", " OR ", "--", ";", "%", ":", "cs", "124", " ", ",", "\0", "²"]


@given(
    st.sampled_from(LOOK_UPS), st.text(max_size=30) | st.lists(st.sampled_from(SYNTAX)).map("".join)
)
def test_whatever_is_typed_gets_an_answer_or_a_plain_refusal(ask, name, text):
    reply = ask(f"/{name} {text}")
    assert text_of(reply).strip()
    assert "went wrong" not in reply.text


def test_a_mistyped_command_runs_only_if_it_is_a_students(ask):
    assert ask("/comprae cs124 ec10a").title == "COMPSCI 1240 vs ECON 10A"
    assert ask("/relaod", role=Role.ADMIN).text == "There is no command /relaod. Try /reload."
