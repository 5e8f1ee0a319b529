"""Who may enrol, as catalogs put it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.schema.campus import Standing
from models.catalog.eligibility import EVERYONE, open_to
from models.catalog.mentions import Codes
from models.catalog.prerequisites import Entry, conditions, read_requisites

CODES = Codes({"alg1": 0, "geo4": 1, "geo50": 2}, ["ALG 1", "GEO 4", "GEO 50"], [""] * 3)


def who(bits):
    """? is someone whose year is unknown."""
    return "".join(mark for mark, each in zip("?1234G", Standing, strict=True) if bits >> each & 1)


@pytest.mark.parametrize(
    ("restrictions", "prerequisites", "expected"),
    [
        ("", "", "?1234G"),
        ("Instructor consent", "ALG 1 or permission of the instructor", "?1234G"),
        ("Open to First-Year Students Only; Instructor consent", "", "1"),
        ("Juniors and seniors", "", "34"),
        ("Open to undergraduates only", "", "?1234"),
        ("Graduate students only (undergraduates may petition)", "", "G"),
        ("Not open to freshmen", "", "?234G"),
        ("Restricted to geology majors", "", ""),
        ("Restricted to seniors in the honors program", "", ""),
        ("Limited to 15 students", "", "?1234G"),
        ("", "upper-division standing or consent of instructor", "?34G"),
        ("", "ALG 1; sophomore standing", "?234G"),
        ("", "graduate standing", "G"),
        ("", "graduate standing and ALG 1, or consent of instructor", "G"),
        ("", "ALG 1 or graduate standing", "?1234G"),
        ("", "GEO 4. Not open to students with credit for GEO 50", "?1234G"),
        ("", "One year of junior high algebra", "?1234G"),
    ],
)
def test_who_may_enrol(restrictions, prerequisites, expected):
    entry = Entry(prerequisites)
    asked = conditions(read_requisites(9, entry, CODES), entry)
    assert who(open_to(restrictions, asked)) == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [("First-Year Seminar: Owls", "1"), ("Ethics Fellowship", ""), ("First-Year Greek", "?1234G")],
)
def test_a_title_may_say_whom_it_is_for(title, expected):
    assert who(open_to("", "", title)) == expected


@given(st.text())
def test_any_text_is_read(text):
    assert 0 <= open_to(text, text, text) <= EVERYONE
