"""What every model needs to know about a table of classes: where each sits, and its weight."""

import numpy as np
import pandas as pd

LEVELS = ["campus", "division", "department", "course"]
ASSUMED_ANSWERS = 10
USUAL_SHARE_COMMENTING = 0.5
# Some classes report no hours at all, which has no logarithm.
LEAST_HOURS = 0.5


def place(table: pd.DataFrame) -> pd.DataFrame:
    """The table with a column for each of LEVELS."""
    return table.assign(campus="", course=table["course_id"])


def filed(table: pd.DataFrame, courses: pd.DataFrame) -> pd.DataFrame:
    """Each row under its course's present department and division, so that the levels nest."""
    homes = courses[["course_id", "department"]].assign(
        division=courses.groupby("department")["division"].transform("first")
    )
    return table.drop(columns=["department", "division"], errors="ignore").merge(homes)


def respondents(classes: pd.DataFrame) -> pd.Series:
    """How many answers lie behind each class's averages. Unknown counts are taken as small."""
    known = classes["responded"].where(classes["responded"] > 0)
    return known.fillna(classes["enrolled"].clip(1, ASSUMED_ANSWERS)).fillna(ASSUMED_ANSWERS)


def span(classes: pd.DataFrame, by: str) -> pd.DataFrame:
    """The `first_term` and `last_term` of each group, or 0 where none is known."""
    terms = classes["term"].where(classes["term"] > 0).groupby(classes[by])
    return terms.agg(first_term="min", last_term="max").fillna(0).astype(int)


def age(classes: pd.DataFrame) -> pd.Series:
    """1 for a course's latest run, 2 for the one before, and so on."""
    return classes.groupby("course_id")["term"].rank(method="dense", ascending=False)


def log_hours(classes: pd.DataFrame) -> pd.Series:
    return np.log(classes["hours"].clip(lower=LEAST_HOURS))


def voices(classes: pd.DataFrame) -> pd.Series:
    """About how many comments lie behind each class's summary, which does not say."""
    return (USUAL_SHARE_COMMENTING * respondents(classes)).clip(lower=1)


def with_polarity(
    courses: pd.DataFrame, offerings: pd.DataFrame, scored: pd.DataFrame
) -> pd.DataFrame:
    """Each class with its mean `polarity`, and the number of `voices` behind that.

    A course's comments of one term that belong to no class make a class with a negative id.
    """
    loose = -1 - scored.groupby(["course_id", "term"]).ngroup()
    groups = scored.groupby(scored["offering_id"].fillna(loose).astype(int).rename("offering_id"))
    written = groups["polarity"].agg(polarity="mean", comments="size")
    written["squares"] = groups["polarity"].var(ddof=0) * written["comments"]
    classless = groups[["course_id", "term"]].first().query("offering_id < 0").reset_index()
    classes = filed(pd.concat([offerings.drop(columns="comments"), classless]), courses)
    classes = classes.join(written, on="offering_id").fillna({"comments": 0, "squares": 0})

    summarised = classes["polarity"].isna() & classes["summary_polarity"].notna()
    return place(classes).assign(
        polarity=classes["polarity"].fillna(classes["summary_polarity"]),
        summarised=summarised.astype(int),
        voices=classes["comments"].mask(summarised, voices(classes)),
        **{"class": classes["offering_id"].astype(str)},
    )
