"""Who teaches a class, or is likely to: each person with their `share` of it."""

import pandas as pd
from scipy import sparse

from models.analytics.classes import recency_rank
from models.analytics.elimination import minimum_degree_order

# The weight of a term's instructors, relative to those of the course's next term.
RECENCY_DECAY = 0.6
# Integrating out an effect costs the square of its degree: the number of effects it is tied to.
MAX_DEGREE = 20
MOST_CANDIDATES = 8


def in_equal_shares(members: pd.DataFrame, by: str) -> pd.DataFrame:
    members = members[[by, "instructor_id"]].drop_duplicates()
    return members.assign(share=1 / members.groupby(by)[by].transform("size"))


def usual_staff(classes: pd.DataFrame, staff: pd.DataFrame) -> pd.DataFrame:
    """By course_id: its past instructors, with the recent ones weighing most."""
    weight = RECENCY_DECAY ** recency_rank(classes)
    weight /= weight.groupby(classes["course_id"]).transform("sum")
    taught = staff.merge(classes[["offering_id", "course_id"]].assign(weight=weight))
    shares = taught["share"] * taught["weight"]
    return (
        shares.groupby([taught["course_id"], taught["instructor_id"]])
        .sum()
        .reset_index(name="share")
    )


def likeliest(staff: pd.DataFrame) -> pd.DataFrame:
    """Each class's few largest shares. The rest of a large staff average out to no effect."""
    shares = staff.groupby(["offering_id", "instructor_id"], as_index=False)["share"].sum()
    return shares.sort_values("share", kind="stable").groupby("offering_id").tail(MOST_CANDIDATES)


def turnover(classes: pd.DataFrame, staff: pd.DataFrame) -> float:
    """The variance that changes of instructor add to a class, in units of one instructor's."""
    taught = staff.merge(classes[["offering_id", "course_id", "term"]])
    if taught.empty:
        return 0.0
    returning = taught[taught["term"] > taught.groupby("course_id")["term"].transform("min")]
    debut = taught.groupby(["course_id", "instructor_id"])["term"].transform("min")
    is_new = (returning["term"] == debut[returning.index]).groupby(returning["offering_id"])
    # Replacing an instructor removes one effect and adds another, so it counts twice.
    added = 2 * is_new.mean() / is_new.size()
    # One pseudo-observation, of an even chance of a change, covers a campus with no repeats.
    return (added.sum() + 1) / (len(added) + 1)


def sparse_keys(staff: pd.DataFrame) -> pd.Series:
    """The key of each row's instructor effect. It is the person, wherever that is affordable.

    People who tie hundreds of courses together would make the fit take cubic time. They get an
    effect for each department instead, or, failing that, for each course.
    """
    keys = staff["instructor_id"]
    for place in ("department", "course_id"):
        is_tangled = _in_dense_core(keys, staff["course_id"])
        if not is_tangled.any():
            break
        keys = keys.mask(is_tangled, keys + "\n" + staff[place])
    return keys


def _in_dense_core(people: pd.Series, courses: pd.Series) -> pd.Series:
    """Whether the row's person or course is left once all those of low degree are eliminated."""
    person, known_people = pd.factorize(people)
    course, known_courses = pd.factorize(courses)
    course += len(known_people)
    rows = range(len(people))
    ties = sparse.csr_array(
        ([1] * 2 * len(rows), ([*rows, *rows], [*person, *course])),
        shape=(len(rows), len(known_people) + len(known_courses)),
    )
    eliminated = list(minimum_degree_order(ties, MAX_DEGREE))
    is_easy = pd.Index(person).isin(eliminated) & pd.Index(course).isin(eliminated)
    return pd.Series(~is_easy, people.index)
