import pytest
from hypothesis import given
from hypothesis import strategies as st

from db.schema.keys import fold, tokens, words


def test_fold_removes_case_accents_and_width():
    assert fold("Ｓøren’s CAFÉ") == "soren’s cafe"


def test_tokens_keep_case_clitics_and_punctuation():
    assert tokens("Zoë’s C++ lab, wow!🎉") == ["Zoë", "'s", "C++", "lab", ",", "wow", "!", "🎉"]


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


@given(st.text())
def test_tokens_lose_nothing_but_spaces(text):
    assert "".join(tokens(text)) == "".join(text.replace("’", "'").split())
