"""What every model needs to know about a table of classes: where each sits, and its weight."""

import pandas as pd

LEVELS = ["campus", "division", "department", "course"]
ASSUMED_ANSWERS = 10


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
