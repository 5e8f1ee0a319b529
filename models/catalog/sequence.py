"""Which courses come before which: by the catalog, by their titles, and by students' comments."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

import numpy as np
import pandas as pd

from models.catalog.prerequisites import Find, read_prerequisites
from models.text.terms import stems

INTRODUCTION = r"(?i)\b(?:intro\w*|elementary|beginning|principles|fundamentals|basics?)\b"
_CODE = r"\b([A-Za-z]{2,8}) ?(\d{1,4}[A-Za-z]{0,2})\b"
# A course follows another if this many of its comments, and this share of them, name the other.
_FEWEST_MENTIONS, _LEAST_SHARE = 2, 0.02


def sequence(courses: pd.DataFrame, comments: pd.DataFrame, find: Find) -> dict[str, np.ndarray]:
    """Three of the Catalog's fields. `courses` are in its order, with `number` and `subject`."""
    needs, bars, group_ids = list[tuple[int, ...]](), list(_introductions(courses)), count()
    for course, text in enumerate(courses["prerequisites"]):
        found = read_prerequisites(text, find)
        bars += [(course, other) for other in found.bars]
        for group, group_id in zip(found.groups, group_ids, strict=False):
            needs += [(course, group_id, each) for each in dict.fromkeys(group) if each != course]
    follows = [*((course, needed) for course, _, needed in needs), *_named(courses, comments, find)]
    return {
        "needs": np.array(needs, int).reshape(-1, 3),
        "bars": np.array(bars, int).reshape(-1, 2),
        "follows": np.array(follows, int).reshape(-1, 2),
    }


def _introductions(courses: pd.DataFrame) -> Iterator[tuple[int, int]]:
    """Each "Introduction to X", with its department's later courses that have X in their titles."""
    topics = [
        [*{*stems(title)} - {*stems(f"{subject} introduction principles")}]
        for title, subject in zip(courses["title"], courses["subject"], strict=True)
    ]
    titled = courses[["department", "level", "number", "title"]].assign(topic=topics)
    titled = titled.query("department != ''").explode("topic").dropna(subset="topic").reset_index()
    pairs = titled[titled["title"].str.contains(INTRODUCTION)].merge(
        titled[~titled["title"].str.contains(INTRODUCTION)], on=["department", "topic"]
    )
    pairs = pairs.query("level_x <= level_y and number_x < number_y")
    yield from sorted(set(zip(pairs["index_x"], pairs["index_y"], strict=True)))


def _named(courses: pd.DataFrame, comments: pd.DataFrame, find: Find) -> Iterator[tuple[int, int]]:
    """Each course, with the earlier ones that its comments name, as in "take STAT 110 first"."""
    about = pd.Index(courses["course_id"]).get_indexer(comments["course_id"]).tolist()
    mentions = Counter(
        (course, named)
        for course, codes in zip(about, comments["text"].str.findall(_CODE), strict=True)
        for named in {find(*code) for code in codes}
        if named is not None
    )
    totals, order = Counter(about), courses[["level", "number"]].to_numpy(float).tolist()
    departments = courses["department"].tolist()
    is_introduction = courses["title"].str.contains(INTRODUCTION).tolist()
    for (course, named), times in mentions.items():
        # One department's introduction names another's as the other way in.
        if is_introduction[course] and departments[course] != departments[named]:
            continue
        is_often = times >= max(_FEWEST_MENTIONS, _LEAST_SHARE * totals[course])
        if is_often and order[named] < order[course]:
            yield course, named
