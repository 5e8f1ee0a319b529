"""Catalogs' prose as rules, and what a student's courses meet."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from db.schema.keys import code_key
from models.catalog.graph import Graph, Transcript, stored
from models.catalog.mentions import Codes
from models.catalog.prerequisites import Entry, former_code, read_requisites
from models.catalog.rules import Take, Written, decoded, encoded, leaves

NAMES = ["OWN 9", "ALG 1", "ALG 2A", "ALG 2B", "ALG 2C", "ALG 30", "GEO 1", "GEO 4", "GEO 50"]
NAMES += ["15-122", "ALG 1L"]
CODES = Codes(
    {code_key(code): at for at, code in enumerate(NAMES)},
    NAMES,
    ["Rocks and Rivers" if code == "GEO 4" else "" for code in NAMES],
    {"abstractalgebra": "ALG"},
)


def read(prerequisites="", **texts):
    return read_requisites(0, Entry(prerequisites, **texts), CODES)


def shown(rule, is_inner=False):
    """* may be taken in the same term, and ? is not in the data."""
    if isinstance(rule, Take):
        return rule.code + "*" * rule.concurrent + "?" * (rule.course is None)
    if isinstance(rule, Written):
        return f"<{rule.text}>"
    if rule is None:
        return ""
    text = (" & " if rule.is_all else " | ").join(shown(part, True) for part in rule.parts)
    if 1 < rule.count < len(rule.parts):
        return f"{rule.count} of ({text})"
    return f"({text})" if is_inner else text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("None.", ""),
        ("Prereq: ALG 1 and GEO 4", "ALG 1 & GEO 4"),
        ("alg1 or 30; Geo 4 or equivalent", "(ALG 1 | ALG 30) & (GEO 4 | <equivalent>)"),
        ("ALG 1, ALG 30, or GEO 4", "ALG 1 | ALG 30 | GEO 4"),
        ("ALG 1, 30 and GEO 4/ALG 2A", "ALG 1 & ALG 30 & (GEO 4 | ALG 2A)"),
        ("15-122 and 4 other courses", "15-122 & <4 other courses>"),
        ("GEO 1, 4 or 50", "GEO 1 | GEO 4 | GEO 50"),
        (
            "ALG 1, 2A, 2B or 30, and one of GEO 1 or 4",
            "(ALG 1 | ALG 2A | ALG 2B | ALG 30) & (GEO 1 | GEO 4)",
        ),
        ("ALG 1 or both GEO 4 and GEO 50", "ALG 1 | (GEO 4 & GEO 50)"),
        ("ALG 1; GEO 4; or consent", "(ALG 1 & GEO 4) | <consent>"),
        ("OLD or GEO 1", "OLD 1? | GEO 1"),
        ("grade of “C” or above in ALG 1", "ALG 1"),
        ("“B+”or better in ALG 1 or 30", "ALG 1 | ALG 30"),
        ("ALG 1 and credit or registration in ALG 30", "ALG 1 & ALG 30*"),
        ("credit or registration in ALG 30 or credit in ALG 1", "ALG 30* | ALG 1"),
        ("enrollment or credit in ALG 1", "ALG 1*"),
        ("ALG 1 or an ACT score of 22 or higher", "ALG 1 | <an ACT score of 22 or higher>"),
        ("ALG 1 or 30 and GEO 4 or 50", "(ALG 1 | ALG 30) & (GEO 4 | GEO 50)"),
        ("ALG 1 or 30, GEO 4 or 50, and GEO 1", "(ALG 1 | ALG 30) & (GEO 4 | GEO 50) & GEO 1"),
        ("ALG 1 and 30, or GEO 4", "(ALG 1 & ALG 30) | GEO 4"),
        ("(ALG 1 and GEO 4) or (ALG 30 and GEO 50)", "(ALG 1 & GEO 4) | (ALG 30 & GEO 50)"),
        ("ALG 1 (or GEO 1) and GEO 4", "(ALG 1 | GEO 1) & GEO 4"),
        ("ALG or GEO 1", "ALG 1 | GEO 1"),
        ("ALG 1; GEO 1; or GEO 4", "ALG 1 | GEO 1 | GEO 4"),
        ("Abstract Algebra 2A–C", "ALG 2A & ALG 2B & ALG 2C"),
        ("ALG 1 or GEO4&50 or ALG 30", "ALG 1 | (GEO 4 & GEO 50) | ALG 30"),
        ("GEO W4111 and W4112", "GEO W4111? & GEO W4112?"),
        ("Recommended but not required: ALG 1 and GEO 4", ""),
        ("Co-req or pre-req: ALG 1", "ALG 1*"),
        ("ALG 1, cannot be taken for credit after GEO 4", "ALG 1"),
        ("ALG 2A and B", "ALG 2A & ALG 2B"),
        ("(ALG210 or ALG2A&B) and GEO W4111", "(ALG 210? | (ALG 2A & ALG 2B)) & GEO W4111?"),
        ("ALG 1 or 30. May be taken concurrently.", "ALG 1* | ALG 30*"),
        ("GEO 4 Rocks and Rivers or GEO 50", "GEO 4 | GEO 50"),
        ("GEO 1 and two from ALG 1, 2A, 30", "GEO 1 & 2 of (ALG 1 | ALG 2A | ALG 30)"),
        ("One of (ALG 1, GEO 1) and GEO 4", "(ALG 1 | GEO 1) & GEO 4"),
        ("ALG 1 with a grade of C– or better or GEO 1", "ALG 1 | GEO 1"),
        ("ALG 77 or OLD 3 or OWN 9", "ALG 77? | OLD 3?"),
        ("ALG 1 and GEO 4 or consent of instructor", "(ALG 1 & GEO 4) | <consent of instructor>"),
        (
            "ALG 1 or 30, junior or senior standing",
            "(ALG 1 | ALG 30) & <junior or senior standing>",
        ),
        ("AP score of 4 or 5, or ALG 1", "<AP score of 4 or 5> | ALG 1"),
        ("ALG 1; restricted to GEO1, GEO4 majors", "ALG 1 & <restricted to GEO1, GEO4 majors>"),
        ("ALG 1. Recommended: GEO 4; ALG 30 may be taken concurrently", "ALG 1"),
        ("ALG 1; GEO 4 or 50 is strongly recommended", "ALG 1"),
        ("ALG 1; credit or concurrent registration in GEO 4 or 50", "ALG 1 & (GEO 4* | GEO 50*)"),
        ("ALG 1 and GEO 4 (may be taken concurrently)", "ALG 1 & GEO 4*"),
        ("ALG 1 and GEO 4. GEO 4 may be taken concurrently", "ALG 1 & GEO 4*"),
        ("Prereq: ALG 1 Coreq: GEO 4 Antireq: GEO 50", "ALG 1 & GEO 4*"),
    ],
)
def test_a_rule_is_read(text, expected):
    assert shown(read(text).rule) == expected


@pytest.mark.parametrize(
    "text",
    [
        "calculus at the level of ALG 1 or ALG 30",
        "ALG 1 or the like is not needed",
        "ALG 1 for geologists, or ALG 30 for others",
        "ALG 1, ALG 30, or consent of instructor",
        "ALG 1/1L",
        "GEO 4/50",
        # A join touches prose that is no known kind of condition.
        "ALG 1 or higher",
        "ALG 1 and 4 hours of work",
        "ALG 1 or any ALG course that is not ALG 30",
        "a pass or distinction in ALG 1",
        "any two GEO courses, or any GEO course and ALG 1",
        "three of ALG 1, ALG 30, GEO 1, GEO 4, REN R 201, or GEO 50",
        # The joins could be bracketed in another way.
        "ALG 1, GEO 4 or GEO 50",
        "ALG 1, GEO 4 or ALG 30",
        "ALG 1 and GEO 1, GEO 4, or GEO 50",
        "ALG 1, or ALG 30, and GEO 4",
        "GEO 1 and GEO 4 or GEO 50",
        "GEO 4 and 50 or ALG 2A-B",
        "ALG 1 and consent of instructor or GEO 4",
        "two of ALG 1, ALG 30, GEO 1, or GEO 4 or GEO 50",
        "ALG 1; or ALG 30; GEO 4",
        # It is not said which courses may be taken in the same term.
        "concurrent enrollment in ALG 1 and GEO 4",
        "ALG 1 or GEO 4 (may be taken concurrently)",
        "ALG 1, GEO 4 may be taken concurrently",
        "(ALG 1 or GEO 1) and may not be taken with GEO 4",
        "May not be taken until ALG 1 is passed",
        "ALG 207/8/9",
        "ALG 2A and GEO 1 or ALG 2B and GEO 1",
        "one of these: ALG 1; ALG 30; GEO 4",
        "one of ALG 1, ALG 30, and GEO 4",
        "twelve units of ALG 1",
        "Earth Sciences 12a",
        "(ALG 1 or ALG 30 and GEO 4",
        "(" * 50 + "ALG 1" + ")" * 50,
        "ALG 1 or " * 200 + "GEO 4",
    ],
)
def test_unclear_prose_is_kept_as_written(text):
    assert read(text).rule == Written(text, names_course=True)


@pytest.mark.parametrize(
    ("texts", "bars"),
    [
        ({"antirequisites": "ALG 1, GEO 4"}, {"OWN>ALG", "ALG>OWN", "OWN>GEO", "GEO>OWN"}),
        ({"prerequisites": "Antireq: ALG 1"}, {"OWN>ALG", "ALG>OWN"}),
        ({"prerequisites": "Cannot be taken for credit after ALG 1"}, {"OWN>ALG"}),
        ({"description": "Maps. Not open to students who have had GEO 4."}, {"OWN>GEO"}),
        ({"description": "Credit not allowed for both OWN 9 and ALG 1."}, {"OWN>ALG", "ALG>OWN"}),
        ({"description": "Those who took OWN 9 may not receive credit for ALG 1."}, {"ALG>OWN"}),
    ],
)
def test_a_bar_is_read_in_its_direction(texts, bars):
    found = read(**texts)
    assert {f"{NAMES[one][:3]}>{NAMES[other][:3]}" for one, other in found.bars} == bars
    assert found.rule is None


@pytest.mark.parametrize(
    "sentence",
    [
        "Students may not receive credit for OWN 9 and ALG 1 with the same title",
        "Students may not receive credit for both ALG 1 and GEO 4",
        "May not be taken until ALG 1 is passed",
        "No credit if both ALG 1 and GEO 4 were taken",
        "Recommended preparation: concurrent enrollment in ALG 1",
        "May be taken concurrently with ALG 1",
    ],
)
def test_what_holds_only_sometimes_is_a_note(sentence):
    found = read(description=f"Maps, as in GEO 50. {sentence}.")
    assert (found.rule, found.bars, found.notes) == (None, [], [sentence])


def test_corequisites_come_from_a_column_or_a_description():
    assert shown(read(corequisites="ALG 1").rule) == "ALG 1*"
    assert shown(read(description="Maps. ALG 1 must be taken as a corequisite.").rule) == "ALG 1*"


def test_a_former_code_is_only_the_courses_own():
    assert former_code("Maps. (Formerly known as OLD 3.)", CODES) == Take(None, "OLD 3")
    assert former_code("It follows GEO 4, formerly OLD 3.", CODES) is None


PIECES = ["ALG", "1", "2A-B", "GEO 4", "or", "and", "(", ")", ",", ";", ".", "/", "not", "one of"]
PIECES += ["consent", "concurrent enrollment in", "no credit", "after", "Coreq:", "C or better"]


@settings(derandomize=True, max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_any_text_is_read_and_no_word_is_made_up(text):
    rule = read(text, description=text).rule
    assert all(leaf.text in text for leaf in leaves(rule) if isinstance(leaf, Written))
    assert rule is None or decoded(json.loads(json.dumps(encoded(rule)))) == rule


CODE = st.sampled_from(["ALG 1", "ALG 30", "GEO 4"])
JOIN = st.sampled_from([" and ", " or ", ", ", ", and ", ", or "])


@settings(derandomize=True, max_examples=200)
@given(st.lists(CODE, min_size=1, max_size=4), st.integers(0, 4), st.data())
def test_one_unknown_phrase_keeps_its_whole_clause_as_written(parts, at, data):
    first, *others = [*parts[:at], "some juggling", *parts[at:]]
    text = first + "".join(data.draw(JOIN) + part for part in others)
    assert read(text).rule == Written(text, names_course=True)


def test_a_course_shows_that_its_own_rule_is_met_but_not_how():
    texts = {"ALG 30": "ALG 2A or ALG 2B", "ALG 2A": "ALG 1", "ALG 2B": "ALG 1 and GEO 1"}
    texts |= {"GEO 1": "GEO 4", "GEO 4": "GEO 1"}
    graph = Graph(stored(read(texts.get(code, "")) for code in NAMES))
    transcript = Transcript(graph, [NAMES.index("ALG 30")])
    asked = read("ALG 1; ALG 2A; ALG 2A or 2B or 2C; GEO 1").rule
    assert shown(transcript.remaining(asked)) == "ALG 2A & GEO 1"


def test_a_number_may_have_letters_within_it():
    assert shown(read("ALG 2F03 and GEO 1AA3").rule) == "ALG 2F03? & GEO 1AA3?"
