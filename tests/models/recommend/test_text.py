import numpy as np
import pandas as pd

from models.recommend.similarity import read_text

COURSES = pd.DataFrame(
    {
        "course_id": ["a", "b", "c", "d"],
        "code": ["GEO 1", "GEO 2", "ART 1", "GEO 3"],
        "title": ["Volcanoes", "Lava and Volcanoes", "Pottery", "Old Volcanoes"],
        "description": ["", "", "Clay, and volcanoes in passing.", ""],
        "department": ["GEO", "GEO", "ART", "GEO"],
        "subject": ["GEO", "GEO", "ART", "GEO"],
        "level": 0.0,
        "running": [1, 1, 1, 0],
        "responded": 10.0,
    }
)


def read(*comments):
    table = pd.DataFrame(comments, columns=["course_id", "text"], dtype=str)
    return read_text(COURSES, table, table.head(0))


def by_weight(entries, weight):
    return entries["course"][np.argsort(-entries[weight])].tolist()


def test_links_lead_to_running_courses_the_most_alike_first():
    assert by_weight(read().links[0], "strength") == [1, 2]


def test_a_title_counts_for_more_than_a_passing_mention():
    assert by_weight(read().postings["volcano"], "weight")[-1] == 2


def test_codes_in_comments_count_for_nothing():
    named, unnamed = (
        read(("a", "Hike ART 1"), ("c", "Hike art1")),
        read(("a", "Hike"), ("c", "Hike")),
    )
    assert all(map(np.array_equal, named.links, unnamed.links, strict=False))
    assert not np.array_equal(named.links[0], read().links[0])
