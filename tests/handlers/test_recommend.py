import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from db.folder import Folder
from models.recommend.ratings import CROWD
from tests.handlers.registration import listed
from tests.support import asker_of, built_from, run_cli, text_of


def hours(reply):
    return [float(found) for found in re.findall(r"about ([\d.]+) h", text_of(reply))]


def test_a_newcomer_gets_ten_picks_with_stars_and_reasons(ask):
    reply = ask("/recommend")
    assert len(reply.fields) == 10
    assert all(re.fullmatch(r"Predicted \d\.\d ★.*(\n.+)+", field.text) for field in reply.fields)
    assert reply.private
    assert reply.share is None


@pytest.mark.parametrize("words", ["machine learning", "I like machines", "machnie learning"])
def test_interests_find_their_course(ask, words):
    assert listed(ask(f"/recommend {words}"))[0] == "CS 281"


def test_easy_means_light_hours(ask):
    ask("/coursebot profile junior")
    assert "MUSIC 310" in listed(ask("/recommend music"))
    assert set(listed(ask("/recommend easy music class"))) == {"MUSIC 101", "MUSIC 120"}


def test_when_nothing_is_easy_it_says_so_and_offers_the_lightest(ask):
    reply = ask("/recommend easy operating systems")
    assert "come closest" in reply.text
    assert hours(reply) == sorted(hours(reply)) != []


@pytest.mark.parametrize("line", ["CS under 10 hours", "department:CS max_hours:10"])
def test_filters_hold_in_words_or_as_options(ask, line):
    assert set(listed(ask(f"/recommend {line}"))) == {"CS 101", "CS 110"}


def test_seasons_give_different_lists(ask):
    assert listed(ask("/recommend season:fall")) == listed(ask("/recommend in the fall"))
    assert listed(ask("/recommend fall")) != listed(ask("/recommend spring"))


@pytest.mark.parametrize("line", ["like CS124", "like:CS 124", "CS124", "similar to cs 124"])
def test_a_course_to_resemble(ask, line):
    picks = listed(ask(f"/recommend {line}"))
    assert picks[0].startswith("CS")
    assert "CS 124" not in picks


def test_graduate_and_discontinued_courses_are_left_out(ask):
    assert "CS 520" not in listed(ask("/recommend algorithms"))
    assert listed(ask("/recommend graduate algorithms")) == ["CS 520"]
    assert "HIST 199" not in listed(ask("/recommend department:HIST"))


@pytest.mark.parametrize(
    "line", ["qwzx plorf", "00000", "'; DROP TABLE courses; --zz", "max_hours:0"]
)
def test_nothing_is_made_up_when_nothing_fits(ask, line):
    assert ask(f"/recommend {line}").text.startswith("No course fits")


def test_an_unknown_code_is_an_error(ask):
    assert "CS 999" in ask("/recommend like CS 999").text


def test_a_rating_counts_at_once(ask):
    before = listed(ask("/recommend"))
    ask("/rate CS124 5")
    ask(f"/rate {before[0]} taken")
    after = ask("/recommend")
    assert not {"CS 124", before[0]} & set(listed(after))
    assert "Goes with CS 124, which you liked" in text_of(after)


def test_a_bad_rating_pulls_in_nothing(ask):
    before = listed(ask("/recommend"))
    ask("/rate CS261 1")
    assert {code for code in listed(ask("/recommend")) if code.startswith("CS")} <= set(before)


@pytest.fixture
def catalog_only(tmp_path):
    titles = ["Knots", "Kites", "Bread", "Chess", "Ferns", "Tides"]
    catalog = tmp_path / "catalog.csv"
    catalog.write_text("course,title\n" + "".join(f"{t.lower()}-x,{t}\n" for t in titles))
    folder = Folder(tmp_path / "data")
    run_cli(folder, "add", catalog)
    run_cli(folder, "build")
    return folder


def test_what_is_not_known_is_not_shown_or_filtered_by(catalog_only):
    reply = asker_of(catalog_only)("/recommend easy kites in the fall")
    assert listed(reply) == ["kites-x"]
    assert "has no hours" in reply.text and "names no terms" in reply.text
    assert "★" not in text_of(reply)


@pytest.fixture(scope="module")
def searchable(built_once):
    catalog = (
        "course,title,description\n"
        "lava-x,Volcanoes,Their rocks.\n"
        'pots-x,Pottery,"Clay, glazes, wheels and kilns, with volcanoes in passing."\n'
        "c-x,C,\ncpp-x,C++,\ncs-x,C#,\n"
    )
    reviews = "user,course,rating,comment\n" + "".join(
        f"u{n},pots-x,5,Loved raku\n" for n in range(6)
    )
    return built_once("searchable", built_from({"catalog.csv": catalog, "reviews.csv": reviews}))


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("volcano", ["lava-x", "pots-x"]),  # A title counts for more than a passing mention.
        ("raku", ["pots-x"]),
        ("C++", ["cpp-x"]),
        ("C#", ["cs-x"]),
        ('glazes" NEAR( ^x*', ["pots-x"]),
    ],
)
def test_search_by_words(searchable, tmp_path, words, found):
    shutil.copytree(searchable.root, tmp_path / "data")
    assert listed(asker_of(Folder(tmp_path / "data"))(f"/recommend {words}")) == found


def test_a_course_like_no_other_has_no_similar_ones(catalog_only):
    assert asker_of(catalog_only)("/recommend like:knots-x").text.startswith("No course fits")


@pytest.mark.parametrize("raters", [2, CROWD])
def test_chat_ratings_reach_others_only_in_a_crowd_and_never_as_rows(catalog_only, raters):
    ask = asker_of(catalog_only)
    ask("/rate knots-x 5")
    before = ask("/recommend")
    for number in range(raters):
        ask("/rate knots-x 5", user=f"rater{number}")
        ask("/rate tides-x 5", user=f"rater{number}")
    run_cli(catalog_only, "build")
    after = asker_of(catalog_only)("/recommend")
    if raters < CROWD:
        assert after == before
    else:
        assert listed(after)[0] == "tides-x" != listed(before)[0]
    with closing(sqlite3.connect(catalog_only.answers)) as answers:
        assert not any("rater0" in line for line in answers.iterdump())


@pytest.mark.real_data
def test_harvard_requests(harvard_folder):
    ask = asker_of(harvard_folder)
    assert listed(ask("/recommend machine learning"))[0] == "COMPSCI 1810"
    assert max(hours(ask("/recommend easy music class"))) <= 5
    assert "STAT 111" in listed(ask("/recommend like STAT 110"))
