import pytest

from models.comments.advice import PRIOR_KNOWLEDGE, advice
from models.comments.clauses import words
from models.comments.opinions import opinions


def said(clause):
    return {(claim.kind, claim.statement) for claim in opinions(words(clause))[0]}


@pytest.mark.parametrize(
    ("clause", "kind", "statement"),
    [
        ("The psets were really tough", "con", "Problem sets are hard"),
        ("The psets were not too long", "pro", "Problem sets are manageable"),
        ("The psets aren't that tough", "pro", "Problem sets are manageable"),
        ("Lectures for this class are hard to follow", "con", "Lectures are unclear"),
        ("The labs were never clear", "con", "Labs are unclear"),
        ("Such fascinating readings", "pro", "Readings are interesting"),
        ("There's a ton of reading", "con", "There is a lot of reading"),
        ("Homework takes forever", "con", "Assignments are time-consuming"),
        ("The lab exams are brutal", "con", "Exams are hard"),
    ],
)
def test_a_quality_is_tied_to_its_aspect(clause, kind, statement):
    assert said(clause) == {(kind, statement)}


def test_each_aspect_keeps_its_own_quality():
    assert said("Labs and quizzes are fun, and the exams are hard") == {
        ("pro", "Labs are enjoyable"),
        ("pro", "Quizzes are enjoyable"),
        ("con", "Exams are hard"),
    }


@pytest.mark.parametrize(
    "clause",
    [
        "If you want an easy class look elsewhere",
        "I heard the exams were hard",
        "I don't think the labs are useful",
        "Are the readings interesting?",
        "There is not a lot of reading",
        "The quizzes were too easy",
        "Great class",
        "This is an easy course to lose track of",
        "An easy class to be lost in",
        "It is a hard class to fail",
    ],
)
def test_what_is_not_asserted_is_no_claim(clause):
    assert said(clause) == set()


@pytest.mark.parametrize(
    ("clause", "one_sided"),
    [
        ("The labs are long", True),
        ("The labs are long and worth it", False),
        ("The labs are long but rewarding", False),
        ("Deceptively easy labs", False),
        ("The quizzes are easy and you will fall behind", False),
        ("The labs are fun if you like mud", False),
    ],
)
def test_only_a_clause_without_reservations_is_one_sided(clause, one_sided):
    assert opinions(words(clause))[1] is one_sided


@pytest.mark.parametrize(
    ("clause", "themes"),
    [
        ("Start the essays early and go to office hours", {"starting early", "office hours"}),
        ("Don't leave the lab report to the last minute", {"starting early"}),
        ("I'd recommend forming a study group", {"study groups"}),
        ("Don't be afraid to ask for help", {"asking for help"}),
        ("Study the diagrams before each quiz", {"quizzes"}),
        ("I wish there were more worked examples", {"suggestion"}),
        ("Skim the longer articles", {"skimming"}),
        ("Skim the syllabus first", set()),
        ("Don't go to office hours", set()),
        ("Do not bother going to section", set()),
        ("You don't need to do the readings", set()),
        ("I used to go to office hours", set()),
        ("Take this class if you like to participate", set()),
    ],
)
def test_advice_is_what_a_comment_urges(clause, themes):
    assert {claim.theme for claim in advice(words(clause))} == themes


def test_prior_knowledge_is_noticed():
    assert advice(words("No prior coding experience is needed")) == {PRIOR_KNOWLEDGE}
