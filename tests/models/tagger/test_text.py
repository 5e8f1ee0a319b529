import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.tagger import features


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Why DOESN’T it link?", "why doesnt it link"),
        ("<@123> <#4> <:cat:56> @U77 see :smile::wave: this 🎉", "see this"),
        ("read https://example.edu/a?b=c now", "read now"),
        ("<https://example.edu/spec|the spec>", "the spec"),
        ("std::list::end and Matrix_init", "std list end and matrix init"),
        ("```cpp\nint x;\n``` fails", "int x fails"),
        ("ＧＤＢ调试bug", "gdb 调 试 bug"),
        ("हिन्दी में", "हिन्दी में"),
    ],
)
def test_words(message, expected):
    assert features.words(message) == expected.split()


def test_a_pasted_file_does_not_crowd_out_the_question():
    words = features.words("```\n" + "value = 1\n" * 500 + "```\nwhy does this overflow")
    assert len(words) < 100
    assert words[-1] == "overflow"


def test_two_signs_of_an_unspaced_script_count_as_a_word():
    words = features.words("指针怎么初始化呢")
    assert features.length(words) == 4
    assert features.truncate(words, 2) == list("指针怎么")


@given(st.text() | st.text("ab :`<@>'指", max_size=80))
def test_features_are_two_unit_vectors_over_sorted_hashes(message):
    words = features.words(message)
    hashes, values = features.features(words)
    assert (np.diff(hashes.astype(np.int64)) > 0).all()
    assert values @ values == pytest.approx(2 if words else 0, abs=1e-4)
