"""Who may enrol and what must come first, as catalogs put them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.schema.campus import Standing
from db.schema.keys import code_key
from models.catalog.eligibility import EVERYONE, open_to
from models.catalog.prerequisites import course_finder, read_prerequisites

CODES = ["ALG 1", "ALG 2A", "ALG 2B", "ALG 30", "GEO 4", "GEO 50", "15-122"]
FIND = course_finder(
    {code_key(code): at for at, code in enumerate(CODES)}, {"abstractalgebra": "ALG"}
)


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
        ("", "GEO 4. Not open to students with credit for GEO 50", "?1234G"),
        ("", "One year of junior high algebra", "?1234G"),
    ],
)
def test_who_may_enrol(restrictions, prerequisites, expected):
    assert who(open_to(restrictions, prerequisites)) == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [("First-Year Seminar: Owls", "1"), ("Ethics Fellowship", ""), ("First-Year Greek", "?1234G")],
)
def test_a_title_may_say_whom_it_is_for(title, expected):
    assert who(open_to("", "", title)) == expected


@pytest.mark.parametrize(
    ("text", "groups", "bars"),
    [
        ("ALG 1 and GEO 4", ["ALG 1", "GEO 4"], []),
        ("alg1 or 30; Geo 4 or equivalent", ["ALG 1|ALG 30", "GEO 4"], []),
        ("ALG 1, ALG 30, or GEO 4", ["ALG 1|ALG 30|GEO 4"], []),
        ("ALG 1, 30 and GEO 4/50", ["ALG 1", "ALG 30", "GEO 4|GEO 50"], []),
        ("Abstract Algebra 2A-B", ["ALG 2A", "ALG 2B"], []),
        ("(ALG 1 and GEO 4) or (ALG 30 and GEO 50)", ["ALG 1|GEO 4|ALG 30|GEO 50"], []),
        ("15-122 and 4 hours of work", ["15-122"], []),
        ("ALG 1. Recommended: GEO 4; ALG 30 may be taken concurrently", ["ALG 1"], []),
        ("ALG 1. Cannot be taken for credit if ALG 30 or GEO 50 is done", ["ALG 1"], [3, 5]),
    ],
)
def test_what_must_come_first(text, groups, bars):
    found = read_prerequisites(text, FIND)
    assert ["|".join(CODES[at] for at in group) for group in found.groups] == groups
    assert found.bars == bars


PIECES = ["ALG", "1", "2A-B", "or", "and", "(", ")", ",", ";", ".", "only", "not", "seniors", "-"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_any_text_is_read(text):
    assert 0 <= open_to(text, text, text) <= EVERYONE
    assert all(read_prerequisites(text, FIND).groups)
