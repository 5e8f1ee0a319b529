"""A user's latest word on each course, and the reviews that may be shown."""

import pandas as pd

from db.merge.tidy import Merged, Tables
from db.schema.campus import AddedRating, Review
from db.schema.records import Rating


def tables(merged: Merged) -> Tables:
    identities = merged.identities
    ratings = pd.DataFrame(merged.every(Rating), columns=Rating._fields)
    ids = {name: identities.course(identities.of_code(name)) for name in ratings["course"].unique()}
    ratings["course_id"] = ratings["course"].map(ids)
    # An enrolment without stars does not take back an earlier rating.
    ratings["has_opinion"] = ratings["rating"].notna() | (ratings["comment"] != "")
    ranked = ratings.sort_values(["has_opinion", "date"], kind="stable")
    latest = ranked.drop_duplicates(["user", "course_id"], keep="last").sort_index()

    commented = latest[latest["comment"] != ""]
    writers = commented.groupby("course_id")["user"].transform("size")
    reviews = commented[writers.map(merged.gate.admits).astype(bool)]
    return {AddedRating: latest, Review: reviews.rename(columns={"comment": "text"})}
