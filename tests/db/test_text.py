import pytest

from db.schema.keys import fold, words


def test_fold_removes_case_accents_and_width():
    assert fold("Ｓøren’s CAFÉ") == "soren’s cafe"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("O’Neil DOESN'T", "oneil doesnt"),
        ("C# and snake_case, 6.006", "c# and snake case 6 006"),
        ("हिन्दी में", "हिन्दी में"),
        ("数据结构", "数据结构"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()
