"""/path, "can I take it?" and a plan's warnings, which all read one graph."""

import io
import shutil

import pytest
from PIL import Image

from bot.runtime.service import Service
from db.folder import Folder
from handlers.core.context import Context
from handlers.core.request import TERMINAL, Asker, Call, Request, Role
from handlers.language.course_names import find_courses
from handlers.views.charts.drawing import WIDTH, render
from handlers.views.charts.layers import layered
from handlers.views.requirements import plan_warnings
from tests.handlers import sequences
from tests.handlers.registration import press
from tests.support import asker_of, built_from, text_of


@pytest.fixture
def own_folder(built_once, tmp_path):
    shutil.copyfile(built_once("sequences", sequences.FILL).answers, tmp_path / "answers.db")
    return Folder(tmp_path)


@pytest.fixture
def ask(own_folder):
    return asker_of(own_folder)


@pytest.fixture
def warnings(own_folder):
    def warnings(codes, shared=False):
        asker = Asker(TERMINAL, TERMINAL, "student", Role.STUDENT)
        request = Request(asker, Call("plan", shared=shared))
        context = Context(Service(own_folder).campus, request, lambda _: None)
        return plan_warnings(context, find_courses(context, codes))

    return warnings


def terms(reply):
    """Each stage of its chart, which the text must have too."""
    stages = {s.label: {box.label for box in s.boxes} for s in reply.chart.panels[0].stages}
    steps = {label: codes for label, codes in stages.items() if label[0].isdigit()}
    assert all(code in dict(reply.fields)[label] for label in steps for code in steps[label])
    return stages


def test_the_way_from_nothing(ask):
    reply = ask("/path bot150 from fall")
    assert reply.text.startswith(
        "3 terms at the fewest, counting BOT 150 itself, if you start in fall."
    )
    assert terms(reply) == {
        "1. Fall": {"BOT 10", "SUM 9"},
        "2. Winter": {"BOT 20"},
        "3. Spring": {"BOT 150"},
        "Opens": {"BOT 160"},
    }
    said = dict(reply.fields)
    assert said["BOT 150 needs"] == "• BOT 20\n• SUM 9 or SUM 3"
    assert said["2. Winter"].endswith("needs BOT 10 or “consent of instructor”")
    assert said["In the catalog's words"].splitlines() == [
        "SUM 9: “AP score of 5”",
        "BOT 150: “junior standing”",
        "BOT 150: “SUM 1 recommended”",
    ]
    longer = press(ask, reply, "Without SUM 9: 4 terms")
    assert terms(longer)["3. Spring"] == {"SUM 3"}
    assert text_of(ask("/path bot150 without sum9 from fall")) == text_of(longer)
    assert terms(press(ask, reply, "From winter: 5 terms"))["2. Spring"] <= {"SUM 2"}
    assert "BOT 20 and SUM 3 or SUM 9; junior standing" in text_of(press(ask, reply, "Rules"))


def test_what_is_taken_is_marked_and_not_shared(ask):
    ask("/rate bot20 sum2 taken")
    reply = ask("/path bot150 start:winter")
    assert terms(reply)["Taken"] == {"BOT 20", "SUM 2"}
    assert reply.text.startswith("2 terms")
    assert "✓ BOT 20" in text_of(reply)
    assert "✓" not in text_of(press(ask, reply, "Share"))
    assert ask("/path bot20").text == "You have recorded BOT 20 as taken."


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/path egg11", "by the catalog, EGG 11 needs EGG 12, which needs EGG 11."),
        ("/path bot170", "That leaves out BOT 5, which is not in my data"),
        ("/path bot190 from fall", "4. Summer BOT 180"),
        ("/path lab11 from spring", "1 term at the fewest"),
        ("/path sum3", "• SUM 2"),
        ("/path bot10", "The catalog lists no prerequisites for BOT 10."),
        ("/path eco140", "ECO 140: “algebra at the level of SUM 2”"),
        ("/path eco140", "I can't count the terms"),
        ("/path bot160 without bot20", "There is no way to BOT 160 without BOT 20."),
        ("/path bot160 start:noon", "expected a part of this campus's year"),
        ("/ask how do i get to bot160", "terms at the fewest"),
        (
            "/ask what are the prereqs of bot150",
            "BOT 20; and SUM 3 or SUM 9; and “junior standing”",
        ),
        ("/ask do i need sum3 for bot150", "prerequisite of BOT 150, unless you have SUM 9."),
        ("/ask i took bot20, can i take bot150 now", "you would still need SUM 3 or SUM 9."),
        ("/course sum3", "Needs SUM 2"),
    ],
)
def test_what_is_said(ask, line, expected):
    assert expected in text_of(ask(line))


@pytest.mark.parametrize(
    ("taken", "code", "expected"),
    [
        ("", "bot20", "BOT 20 needs: BOT 10 or “consent of instructor”."),
        ("bot10", "bot20", "Yes: that covers the courses that BOT 20 asks for."),
        ("bot20 sum9", "bot150", "Yes, as far as courses go"),
        ("bot20", "bot150", "No: you would still need SUM 3 or SUM 9."),
        ("eco10", "eco130", "Not by the courses that I know you have: you would still need ECO 14"),
        ("sum2", "eco140", "I can't tell"),
        ("sum9", "sum3", "No: it gives no credit after SUM 9, which you have taken."),
        ("bot10", "lab11", "Only with LAB 12"),
    ],
)
def test_can_i_take_it(ask, taken, code, expected):
    if taken:
        ask(f"/rate {taken} taken")
    assert ask(f"/ask can i take {code}").text.startswith(expected)


def test_a_least_standing_bars_those_below_it(ask):
    ask("/coursebot profile sophomore")
    assert ask("/ask can i take bot150").text.startswith("No: it is not open to a sophomore.")


def test_a_plan_is_warned(ask, warnings):
    assert warnings("bot10, lab11, lab12") == []
    assert warnings("bot160, lab11") == [
        "BOT 160 needs BOT 150 first.",
        "LAB 11 goes with LAB 12, which is not in this plan.",
    ]
    assert warnings("bot10, bot180") == [
        "BOT 180 needs BOT 10 first, and BOT 10 in the same term does not count."
    ]
    assert warnings("sum3, sum9")[-1] == "SUM 3 and SUM 9 bar each other: only one counts."
    assert warnings("eco140") == [
        "ECO 140 asks for “algebra at the level of SUM 2”, which I can't check."
    ]
    ask("/rate bot20 eco14 lab12 taken")
    assert warnings("bot180, bot160, eco10") == [
        "BOT 160 needs BOT 150 first, which you have not recorded as taken.",
        "ECO 10 gives no credit after ECO 14, which you have taken.",
    ]
    assert warnings("lab11") == []
    assert warnings("bot180, eco10", shared=True) == ["BOT 180 needs BOT 10 first."]


def test_numbered_terms_whole_years_and_a_long_way(built_once):
    first, second = "Semester_1_2025", "Semester_2_2025"
    courses = [("LAW 100", "Full_year_2025", "", "", ""), ("LAW 200", second, "LAW 100", "", "")]
    courses += [
        (
            f"ART {100 + n}",
            f"{first} {second}",
            " and ".join(f"ART {100 + k}" for k in range(n // 5 * 5)[-7:]),
            "",
            "",
        )
        for n in range(21)
    ]
    ask = asker_of(built_once("semesters", built_from({"catalog.csv": sequences.catalog(courses)})))
    reply = ask("/path law200 from semester 2")
    assert reply.text.startswith("5 terms at the fewest")
    assert terms(reply)["2. Semester 1"] == {"LAW 100"}
    assert "LAW 100 goes on" in dict(reply.fields)["3. Semester 2"]

    chart = ask("/path art120").chart
    layout = layered(chart.panels[0])
    assert all(abs(start.row - end.row) <= 1 for start, end in layout.links)
    assert len({(node.row, x) for node, x in layout.x.items()}) == len(layout.x)
    assert Image.open(io.BytesIO(render(chart))).width == WIDTH


def test_a_button_finds_a_course_that_is_named_for_its_cross_listing(built_once):
    courses = [
        ("SUM 21", "FA24", "BOT 10", "", "(Same as EDU 21.)"),
        ("BOT 10", "FA24", "", "", ""),
    ]
    ask = asker_of(built_once("listed", built_from({"catalog.csv": sequences.catalog(courses)})))
    assert "BOT 10" in text_of(press(ask, ask("/path sum21"), "Rules"))


def test_a_course_whose_needs_are_unread_is_no_short_cut(built_once):
    catalog = """\
course,title,prerequisites
KIL 10,Clay,
KIL 20,Glazes,KIL 10
KIL 30,Firing,KIL 20
KIL 35,Fast Firing,a course at the level of KIL 20
KIL 90,Porcelain,KIL 30 or KIL 35
"""
    ask = asker_of(built_once("kilns", built_from({"catalog.csv": catalog})))
    assert ask("/path kil90").text.startswith("4 terms at the fewest")
    assert "can't follow all that KIL 35 asks for" in ask("/path kil90 without kil30").text


def test_a_campus_with_no_prerequisites_in_its_data_does_not_say_that_there_are_none(built_once):
    files = {"schedule.csv": "course,title,days,time\nNET 210,Routers,MW,9-10am\n"}
    ask = asker_of(built_once("schedule-alone", built_from(files)))
    assert "data gives no prerequisites" in ask("/path net210").text
