"""Columns that several models derive from a table of classes: levels, sample sizes and recency."""

import numpy as np
import pandas as pd

LEVELS = ["campus", "division", "department", "course"]
# The key of the campus level's only member.
CAMPUS = ""
ASSUMED_RESPONDENTS = 10
ASSUMED_SHARE_COMMENTING = 0.5
# Some classes report zero hours, which has no logarithm.
MIN_HOURS = 0.5


def with_levels(table: pd.DataFrame) -> pd.DataFrame:
    """The table with a column for each of LEVELS."""
    return table.assign(campus=CAMPUS, course=table["course_id"])


def with_current_department(table: pd.DataFrame, courses: pd.DataFrame) -> pd.DataFrame:
    """Each row under its course's current department and division, so that the levels nest."""
    current = courses[["course_id", "department"]].assign(
        division=courses.groupby("department")["division"].transform("first")
    )
    return table.drop(columns=["department", "division"], errors="ignore").merge(current)


def respondents(classes: pd.DataFrame) -> pd.Series:
    """The sample size of each class's averages. An unknown one is assumed to be small."""
    reported = classes["responded"].where(classes["responded"] > 0)
    assumed = classes["enrolled"].clip(1, ASSUMED_RESPONDENTS).fillna(ASSUMED_RESPONDENTS)
    return reported.fillna(assumed)


def assumed_comments(classes: pd.DataFrame) -> pd.Series:
    """A guess at how many comments each class's summary covers, as summaries give no count."""
    return (ASSUMED_SHARE_COMMENTING * respondents(classes)).clip(lower=1)


def term_range(classes: pd.DataFrame, by: str) -> pd.DataFrame:
    """The `first_term` and `last_term` of each group, or 0 where none is known."""
    terms = classes["term"].where(classes["term"] > 0).groupby(classes[by])
    return pd.DataFrame({"first_term": terms.min(), "last_term": terms.max()}).fillna(0).astype(int)


def recency_rank(classes: pd.DataFrame) -> pd.Series:
    """1 for a course's latest term, 2 for the one before, and so on."""
    return classes.groupby("course_id")["term"].rank(method="dense", ascending=False)


def log_hours(classes: pd.DataFrame) -> pd.Series:
    return np.log(classes["hours"].clip(lower=MIN_HOURS))


def class_ids(scored: pd.DataFrame) -> pd.Series:
    """Each comment's class. Those with none get a stand-in for the course and term, below zero."""
    stand_in_id = -1 - scored.groupby(["course_id", "term"]).ngroup()
    return scored["offering_id"].fillna(stand_in_id).astype(int).rename("offering_id")


def with_polarity(
    courses: pd.DataFrame, offerings: pd.DataFrame, scored: pd.DataFrame
) -> pd.DataFrame:
    """Each class with its comments' mean `polarity`, `sample_size` and `sum_of_squares`.

    A class without comments takes its summary's mean, and is marked `summarised`.
    """
    groups = scored.groupby(class_ids(scored))
    statistics = groups["polarity"].agg(polarity="mean", comments="size")
    statistics["sum_of_squares"] = groups["polarity"].var(ddof=0) * statistics["comments"]
    stand_ins = groups[["course_id", "term"]].first().query("offering_id < 0").reset_index()

    classes = pd.concat([offerings.drop(columns="comments"), stand_ins])
    classes = with_current_department(classes, courses).join(statistics, on="offering_id")
    classes = classes.fillna({"comments": 0, "sum_of_squares": 0})
    summarised = classes["polarity"].isna() & classes["summary_polarity"].notna()
    return with_levels(classes).assign(
        polarity=classes["polarity"].fillna(classes["summary_polarity"]),
        summarised=summarised.astype(int),
        sample_size=classes["comments"].mask(summarised, assumed_comments(classes)),
        **{"class": classes["offering_id"].astype(str)},
    )
