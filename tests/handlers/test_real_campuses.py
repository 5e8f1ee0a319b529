"""Registration week on two real campuses."""

import shutil

import pytest

from db.folder import Folder
from tests.handlers.registration import listed, press
from tests.support import asker_of, exported, text_of

pytestmark = pytest.mark.real_data


def with_own_state(built, tmp_path):
    shutil.copyfile(built.answers, tmp_path / built.answers.name)
    return asker_of(Folder(tmp_path))


@pytest.fixture
def harvard(harvard_folder, tmp_path):
    return with_own_state(harvard_folder, tmp_path)


@pytest.fixture
def ucsd(ucsd_folder, tmp_path):
    return with_own_state(ucsd_folder, tmp_path)


def add_first(ask, reply):
    if any(button.label == "Add to plan" for button in reply.buttons):
        reply = press(ask, reply, "Add to plan")
    return press(ask, reply, f"Add {listed(reply)[0]}")


def test_a_first_year_at_harvard_chooses_four_courses_in_six_messages(harvard):
    harvard("/coursebot profile first-year")
    harvard("/plan ec10a ls1a fall 2025")
    general = harvard("/recommend easy gen ed that fits my plan, nothing before 11, no fridays")
    assert all(code.startswith("GENED") for code in listed(general))
    add_first(harvard, general)
    plan = add_first(harvard, harvard("/gems fysemr fits:yes"))
    assert plan.text.startswith("Everything fits.")
    assert len(plan.table.rows) == 4
    assert plan.file.name == "timetable-fall-2025.ics"


def test_a_junior_at_uc_san_diego_chooses_four_courses_in_eight_messages(ucsd):
    ucsd("/coursebot profile junior")
    ucsd("/rate cse12 5, cse20 cse21 4, cse30 5, cse15l math20c math18 taken")
    following = ucsd("/recommend upper division cse, fall 2024")
    assert {"CSE 100", "CSE 101"} <= set(listed(following))
    plan = ucsd("/plan cse100 cse101 fall 2024")
    add_first(ucsd, press(ucsd, plan, "Fill a gap"))
    plan = add_first(ucsd, ucsd("/gems afternoons, no fridays, fits my plan"))
    assert plan.text.startswith("Everything fits.")
    assert len(plan.table.rows) == 4


def test_a_student_finds_the_way_to_cse_151a_from_nothing_in_nine_messages(ucsd):
    quickest = ucsd("/ask how do i get to cse 151a")
    assert "MATH 31AH: “AP Calculus BC score of 5" in text_of(ucsd("/path cse151a from fall"))
    assert "terms at the fewest" in quickest.text
    usual = ucsd("/path cse151a from fall without math31ah")
    assert usual.text.startswith("6 terms at the fewest")
    assert {"CSE 11", "MATH 3C"} <= set(
        dict(usual.fields)["1. Fall"].replace(", ", "\n").splitlines()
    )
    ucsd("/rate cse12 cse15l math18 math20c taken")
    nearer = ucsd("/path cse151a from fall")
    assert nearer.text.startswith("2 terms at the fewest")
    assert dict(nearer.fields)["1. Fall"].startswith("MATH 183")
    assert ucsd("/ask can i take it").text.startswith("No: you would still need COGS 118D or")
    ucsd("/rate math183 taken")
    assert ucsd("/ask can i take cse 151a").text.startswith("Yes, as far as courses go")


def test_lists_hold_what_an_undergraduate_can_take(harvard, harvard_folder):
    courses = {row["code"]: row for row in exported(harvard_folder, "courses")}
    for line in ("/gems", "/gems cs", "/gems social sciences", "/recommend"):
        shown = [courses[code] for code in listed(harvard(line))]
        assert len(shown) == 10
        words = " ".join(f"{row['title']} {row['restrictions']}" for row in shown).casefold()
        assert not any(word in words for word in ("fellowship", "dissertation", "first-year"))
    assert not any("COMPSCI" in code for code in listed(harvard("/recommend something outside cs")))


def test_what_comes_after_four_courses(harvard):
    harvard("/rate cs50 cs61 cs124 stat110 5")
    picks = set(listed(harvard("/recommend")))
    assert {"COMPSCI 1610", "COMPSCI 1810", "STAT 111"} <= picks
    assert not {"STAT 100", "STAT 104", "COMPSCI 1200", "COMPSCI 32"} & picks


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/course stat 110", "STAT 110: "),
        ("/course justice", "GENED 1200: "),
        ("/course intro psych", "PSY 1: "),
        ("/course cs124", "Last listed Spring 2026: "),
        ("/instructor boaz", "Boaz Barak"),
        ("/recommend probability in the fall", "STAT 110: "),
        ("/recommend no exams", "(a comment, "),
        ("/recommend no psets", "(a comment, "),
        ("/compare math21a math55a", "MATH 21A has the highest GEM"),
        ("/plan expos20 gened1185", "can't be known"),
        ("/plan chem145", "10.0 h a week in class"),
    ],
)
def test_harvard_requests(harvard, line, expected):
    said = text_of(harvard(line))
    assert expected in said
    assert "nothing on it since" not in said
