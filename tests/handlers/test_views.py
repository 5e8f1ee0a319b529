"""The look-ups, on the demo campus."""

import io
import re

import pytest
from PIL import Image

from db.folder import Folder
from handlers.core.request import Call, Role
from handlers.views.charts.drawing import render
from tests.handlers.registration import listed, press
from tests.support import asker_of, exported, run_cli, text_of


@pytest.fixture(scope="module")
def ask(demo_folder):
    return asker_of(demo_folder)


def field(reply, name):
    return dict(reply.fields)[name]


def test_the_card_gives_the_latest_terms_figures_and_what_they_rest_on(ask, demo_folder):
    latest = [row for row in exported(demo_folder, "offerings") if row["code"] == "CS 124"][-1]
    card = ask("/course CS124")
    assert field(card, "Hours").startswith(
        f"{float(latest['hours']):.1f} reported (Spring 2026, {latest['responded']} responses)"
    )
    assert field(card, "Next").startswith("Spring 2027: ")
    assert "Con (" in field(card, "Students say")
    assert "Fictional" in card.footer
    assert field(press(ask, card, "Details"), "Prerequisites") == "CS 101"


def test_every_card_fits_a_phone_and_its_verdict_is_the_forecast(ask, demo_folder):
    for course in exported(demo_folder, "courses"):
        card = ask(f"/course {course['code']}")
        assert (
            len([*text_of(card).split(), *(w for b in card.buttons for w in b.label.split())])
            <= 150
        )
        assert len(card.buttons) in (5, 6)
        if course["code"] != "HIST 199":
            assert card.text.startswith(f"About {float(course['hours_next']):.1f} h a week")


def test_the_card_shows_the_term_asked_for_or_says_that_it_has_none(ask):
    assert "Spring 2024" in field(ask("/course CS124 spring 2024"), "Hours")
    assert "no report for Fall 2024" in ask("/course cs 124 FA24").text


@pytest.mark.parametrize(
    "line",
    [
        *["/polarity CS124", "/polarity CS", "/department CS", "/overview 2024-25"],
        *["/instructor Quillfeather", "/compare cs124 cs101", "/timetable cs124 music101"],
        *["/history cs124", "/breakdown cs124", "/cloud cs124", "/grades cs124"],
    ],
)
def test_a_view_has_text_a_chart_and_the_same_answer_when_shared(ask, line):
    reply = ask(line)
    assert reply.private
    assert Image.open(io.BytesIO(render(reply.chart))).width == 640
    shared = press(ask, reply, "Share")
    assert not shared.private
    assert text_of(shared) == text_of(reply)


def test_only_a_look_up_can_be_made_public(ask):
    assert ask(Call("coursebot status", shared=True)).private


def test_gems_come_in_order_in_pages_each_course_once(ask):
    pages = [ask("/gems")]
    while "Next" in [button.label for button in pages[-1].buttons]:
        pages.append(press(ask, pages[-1], "Next"))
    codes = [code for page in pages for code in listed(page)]
    gems = [int(gem) for page in pages for gem in re.findall(r"GEM (\d+)", page.text)]
    assert len(set(codes)) == len(gems) == 22
    assert gems == sorted(gems, reverse=True)


@pytest.mark.parametrize(
    ("filters", "codes"),
    [
        ("stat spring", {"STAT 100", "STAT 211", "CS 281"}),
        ("hist", {"HIST 105", "HIST 150", "HIST 290"}),
        ("hist fall 2023 retired:yes", {"HIST 105", "HIST 199", "HIST 290"}),
        ("engineering max_hours:5", {"CS 110"}),
        ("CS 5", {"CS 110"}),
        ("music 2023-24", {"MUSIC 101", "MUSIC 120"}),
        ("music spring 2024", {"MUSIC 101", "MUSIC 120"}),
    ],
)
def test_gems_are_filtered(ask, filters, codes):
    assert set(listed(ask(f"/gems {filters}"))) == codes


def test_an_effect_is_stated_only_where_its_interval_excludes_zero(ask, demo_folder):
    stated = 0
    for person in exported(demo_folder, "instructors"):
        low, high = float(person["workload_effect_low"]), float(person["workload_effect_high"])
        verdict = field(ask(f"/instructor {person['name']}"), "Workload")
        assert verdict.startswith("No detectable difference") == (low <= 0 <= high)
        stated += "more work than these courses usually take" in verdict
    assert stated


@pytest.fixture
def sparse(tmp_path):
    """A campus with little more than a catalog."""
    folder = Folder(tmp_path)
    folder.sources.mkdir()
    (folder.sources / "catalog.csv").write_text(
        "course,title,term,days,start,end\n"
        "ART 1,Clay,FA26,MW,9am,10:15am\nART 2,Ink,FA26,W,10:00,11:00\n"
        "ART 3,Oil,FA26,MW,10:15,12:00\nART 4,Glass,FA26,MW,,\n"
    )
    (folder.sources / "scores.csv").write_text("course,rating\nART 1,4.5\n")
    (folder.sources / "stars.csv").write_text(
        "user,course,rating\nu,90210,4\nv,90210,3\nw,90210,5\nx,90210,4\ny,90210,4\nv,knots-101,\n"
    )
    run_cli(folder, "build")
    return asker_of(folder)


def test_a_plan_finds_clashes_and_admits_unknown_times(sparse):
    assert "ART 1 and ART 2 clash on Wed." in sparse("/plan art1 art2").text
    assert "Everything fits." in sparse("/plan art1 art3").text
    assert "Times are unknown for ART 4" in sparse("/plan art1 art4").text


def test_every_view_shows_only_what_is_known(sparse):
    cards = [sparse(f"/course {name}") for name in ("art 1", "art 4", "90210", "knots-101")]
    assert "Overall 4.50" in text_of(cards[0])
    assert "4.0 stars from 5 ratings" in text_of(cards[2])
    lines = ["/gems", "/overview", "/department art", "/polarity art1", "/compare art1 90210"]
    for reply in [*cards, *map(sparse, lines), *(sparse(b.call) for c in cards for b in c.buttons)]:
        assert not {"None", "nan", "wrong"} & set(text_of(reply).replace(".", " ").split())
        assert not reply.chart or render(reply.chart)


def test_help_lists_only_what_the_asker_may_do(ask):
    assert "/reload" not in text_of(ask("/coursebot help"))
    assert "/reload" in text_of(ask("/coursebot", role=Role.ADMIN))


def test_status_and_privacy(ask):
    assert "25 courses" in text_of(ask("/coursebot status"))
    assert "/coursebot forget" in field(ask("/coursebot privacy"), "Erasing")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/course", "The course is missing. Type: /course COURSE [term]"),
        ("/gems max_hours:lots", "max_hours is “lots”; expected a number."),
        ("/overview 1999", "no reports for 1999–00. They cover 2025–26"),
        ("/nonsense", "There is no command /nonsense"),
        ("/reload", "only for the admins"),
        ("/course " + "x" * 2001, "The limit is 2,000 characters"),
    ],
    ids=range(6),
)
def test_a_mistake_gets_a_private_plain_message(ask, line, message):
    reply = ask(line)
    assert reply.failed
    assert reply.private
    assert message in reply.text


@pytest.mark.real_data
def test_compsci_124_on_the_real_reports(harvard_folder):
    ask = asker_of(harvard_folder)
    spellings = ["CS124", "cs 124", "COMPSCI-124", "compsci 1240", "data structures"]
    (card,) = {text_of(ask(f"/course {typed}")) for typed in spellings}
    assert all(part in card for part in ["COMPSCI 1240", "13.3", "135 responses", "Con ("])
    assert "COMPSCI 124" in field(ask("/details CS124"), "Also known as")
    quotes = text_of(ask("/quotes CS124")).casefold()
    assert all(topic in quotes for topic in ["exams", "curve"])
    assert "clearly less positive" in ask("/polarity CS124").text
    columns = ["term", "responded", "hours", "rating", "recommend", "comments"]
    rows = [row for row in exported(harvard_folder, "offerings") if row["course_id"] == "115384"]
    assert [[row[name] for name in columns] for row in rows] == [
        ["Spring 2022", "189", "16.73", "3.34", "3.38", "111"],
        ["Spring 2023", "219", "16.7", "3.46", "3.44", "0"],
        ["Spring 2024", "163", "15.65", "3.61", "3.49", "0"],
        ["Spring 2025", "135", "13.3", "3.69", "3.62", "49"],
    ]
