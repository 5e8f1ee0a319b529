import numpy as np
import pandas as pd

from models.recommend.similarity import text_links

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


def links(*comments):
    table = pd.DataFrame(comments, columns=["course_id", "text"], dtype=str)
    return text_links(COURSES, table)


def test_links_lead_to_running_courses_the_most_alike_first():
    first = links()[0]
    assert first["course"][np.argsort(-first["strength"])].tolist() == [1, 2]


def test_codes_in_comments_count_for_nothing():
    named, unnamed = (
        links(("a", "Hike ART 1"), ("c", "Hike art1")),
        links(("a", "Hike"), ("c", "Hike")),
    )
    assert all(map(np.array_equal, named, unnamed, strict=False))
    assert not np.array_equal(named[0], links()[0])
