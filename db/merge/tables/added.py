"""Ratings and labelled posts, which are of no class."""

import pandas as pd

from db.merge.tidy import Merged, Tables
from db.schema.campus import AddedRating, LabelledPost, Review
from db.schema.records import Post, Rating
from db.tagger_files import AUTHOR


def tables(merged: Merged) -> Tables:
    return {**_ratings(merged), LabelledPost: _posts(merged)}


def _ratings(merged: Merged) -> Tables:
    """A user's latest word on each course, and the reviews that may be shown."""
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


def _posts(merged: Merged) -> list[LabelledPost]:
    """In file order. One that an earlier entry gave its tagger is not counted again."""
    rows = []
    earlier: set[tuple[str, Post]] = set()
    for entry, posts in zip(merged.entries, merged.by_entry(Post), strict=True):
        rows += [_row(entry.tagger, post) for post in posts if (entry.tagger, post) not in earlier]
        earlier.update((entry.tagger, post) for post in posts)
    return rows


def _row(tagger: str, post: Post) -> LabelledPost:
    """From a forum export, the author model learns who wrote a post in place of its topic."""
    tag = post.role if tagger == AUTHOR and post.role else post.tag
    return LabelledPost(tagger, tag, post.content)
