import pytest

from models.tagger import features
from models.tagger.keywords import Keywords, split, split_lists

FINDER = Keywords({"a": ["recursion", "base case"], "b": ["exam", "matrix", "指针", "p1"]})


@pytest.mark.parametrize(
    ("message", "found"),
    [
        ("recursive calls and base cases", {"a": {"recursion", "base case"}}),
        ("the case of the base", {}),
        ("an example for p10", {}),
        ("Exams use MatrixTest", {"b": {"exam", "matrix"}}),
        ("这个指针是空的", {"b": {"指针"}}),
    ],
)
def test_find(message, found):
    assert FINDER.find(features.words(message)) == found


@pytest.mark.parametrize(
    ("message", "found"),
    [
        ("stuck on part c", set()),
        ("is this valid C++?", {"c++"}),
        ("can we use c++17", {"c++"}),
        ("loops in C#", {"c#"}),
        ("why is it size+1 on exam#2", {"size", "exam"}),
    ],
)
def test_signs_that_end_a_name_are_part_of_it(message, found):
    finder = Keywords({"tag": ["c++", "c#", "size", "exam"]})
    assert finder.find(features.words(message)).get("tag", set()) == found


def test_commas_allow_phrases():
    assert split("base  case, stack,, stack") == ["base case", "stack"]
    assert split("base case") == ["base", "case"]


def test_lists_are_told_from_posts():
    posts = [("c", "why is the lens so thick"), ("d", "这个指针为什么是空的？")]
    lists = [("a", "lens prism mirror"), ("b", "ohm"), ("b", "power supply")]
    assert split_lists(lists + posts) == (
        posts,
        {"a": ["lens", "prism", "mirror"], "b": ["ohm", "power supply"]},
    )
