import pytest

from models.highlights.faithful import is_faithful

QUOTES = [
    "The exams are hard and cover 12 chapters.",
    "Exams were brutal, and the labs do not prepare you for them.",
    "The exams are hard as the marks are not always returned.",
]


def accepts(wording):
    return is_faithful(wording, "Exams are hard", "con", "exams", QUOTES)


@pytest.mark.parametrize(
    "wording",
    ["Exams are brutal and cover 12 chapters.", "Exams are hard, and labs do not prepare you."],
)
def test_wording_drawn_from_the_quotes_passes(wording):
    assert accepts(wording)


@pytest.mark.parametrize(
    "wording",
    [
        "Exams are hard and cover 20 chapters.",
        "Exams are hard and unfair.",
        "Exams are not hard.",
        "Exams are hard as the marks are not returned.",
        "Exams are hard and 12 chapters.",
        "Exams are hard, and the labs prepare you.",
        "Exams are hard, and the labs cover 12 chapters.",
        "Exams are hard, and the labs are brutal.",
        "Exams are hard, says Priyanka.",
        "The exams cover 12 chapters.",
        "Exams are hard and cover",
        "Exams are hard and hard and hard.",
        "",
    ],
)
def test_anything_added_reversed_spliced_or_cut_off_fails(wording):
    assert not accepts(wording)
