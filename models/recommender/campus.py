"""From the tidy tables to what the models take. A course is known by its position in id order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import ndtri

from models.recommender.catalog import Catalog
from models.recommender.ranker import LINK
from models.recommender.wishes import SEASONS

READ_TRUST = 0.5  # Stars read from a comment count for this much of stars that were given.
FEWEST_SHOWN = 3  # No figure is shown that rests on fewer people.


@dataclass(frozen=True)
class Campus:
    table: Callable[[str], pd.DataFrame]

    @cached_property
    def courses(self) -> pd.DataFrame:
        return self.table("courses").sort_values("course_id", ignore_index=True)

    @cached_property
    def ids(self) -> pd.Index:
        return pd.Index(self.courses["course_id"])

    @cached_property
    def reported(self) -> np.ndarray:
        """Each course's score in its class reports, recent terms first, shrunk to the campus's."""
        classes = self.table("offerings").astype({"rating": float, "responded": float})
        classes = classes.dropna(subset="rating")
        age = classes.groupby("course_id")["term"].rank(method="dense", ascending=False) - 1
        weight = classes["responded"].fillna(10) * 0.7**age
        sums = pd.DataFrame({"weight": weight, "score": weight * classes["rating"]})
        sums = sums.groupby(classes["course_id"]).sum().query(f"weight >= {FEWEST_SHOWN}")
        return self._in_order((sums["score"] + 3 * classes["rating"].mean()) / (sums["weight"] + 3))

    @cached_property
    def responded(self) -> np.ndarray:
        counts = self.table("offerings").groupby("course_id")["responded"].sum()
        return np.nan_to_num(self._in_order(counts))

    @cached_property
    def gem_share(self) -> np.ndarray:
        """The share of courses with a lower GEM, or NaN."""
        gems = self.table("gems").set_index("course_id")["gem"].dropna()
        return self._in_order((gems.rank() - 0.5) / len(gems))

    @cached_property
    def quality(self) -> np.ndarray:
        """GEM as a normal score, raised for a course that many take: few can join a tiny one."""
        if np.isnan(self.gem_share).all():
            return np.zeros(len(self.ids))
        gem = np.nan_to_num(ndtri(self.gem_share), nan=-1)
        return gem + 0.3 * np.log1p(self.responded) - 1

    def text_links(self) -> list[np.ndarray]:
        blobs = self.table("text_links").sort_values("position")["links"]
        return [np.frombuffer(blob, LINK) for blob in blobs]

    def described(self) -> pd.DataFrame:
        """The courses, with their `subject` in words and how many ever `responded`."""
        names = self.table("departments").set_index("department")["name"].to_dict()
        return self.courses.assign(
            subject=[f"{code} {names.get(code, '')}" for code in self.courses["department"]],
            responded=self.responded,
        )

    def class_comments(self) -> pd.DataFrame:
        """Each comment with its polarity and its class's rating."""
        return (
            self.table("comments")
            .merge(self.table("comment_scores")[["comment_id", "polarity"]], on="comment_id")
            .merge(self.table("offerings")[["offering_id", "rating"]], on="offering_id")
        )

    def ratings(self) -> pd.DataFrame:
        """The added ratings, with stars filled in where there was only a comment."""
        ratings = self.table("ratings").astype({"rating": float})
        read = self.table("read_stars").set_index("row")["stars"].reindex(range(len(ratings)))
        stars = read.to_numpy(float)
        return ratings.assign(
            rating=np.where(np.isnan(stars), ratings["rating"], stars),
            trust=np.where(np.isnan(stars), 1, READ_TRUST),
            private=False,
        )

    def catalog(self, ratings: pd.DataFrame) -> Catalog:
        courses = self.courses
        hours = self.table("workload").set_index("course_id")["hours_next"]
        raters = np.bincount(ratings.dropna(subset="stars")["course"], minlength=len(courses))
        return Catalog(
            departments=np.array(courses["department"].tolist(), str),
            seasons=np.column_stack([courses["seasons"].str.contains(s) for s in SEASONS]).astype(
                bool
            ),
            hours=self._in_order(hours),
            gem_share=self.gem_share,
            level=courses["level"].to_numpy(float),
            running=courses["running"].to_numpy(bool),
            grounded=(raters >= FEWEST_SHOWN) | ~np.isnan(self.reported),
        )

    def _in_order(self, by_course: pd.Series) -> np.ndarray:
        return by_course.reindex(self.ids).to_numpy(float, na_value=np.nan)
