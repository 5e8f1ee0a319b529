"""From the tidy tables to what the models take. A course is known by its position in id order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import ndtri

from db.schema.analytics import CommentScore, Gem
from db.schema.campus import AddedRating, ClassComment, Course, CourseId, Department, Offering
from db.schema.recommender import ReadStars, TextLinks
from db.schema.row import Row
from models.recommend.chat import PRIOR_RATERS
from models.recommend.ranker import LINK
from models.recommend.ratings import PERIODS, UNDATED

READ_TRUST = 0.5  # Stars read from a comment count for this much of stars that were given.

_ASSUMED_RESPONSES = 10
_DECAY = 0.7  # The weight of a run of a course beside the run after it.
_PRIOR_RESPONSES = 3
_SIZE_WEIGHT = 0.3


@dataclass(frozen=True)
class Inputs:
    table: Callable[[type[Row]], pd.DataFrame]

    @cached_property
    def courses(self) -> pd.DataFrame:
        return self.table(Course).sort_values("course_id", ignore_index=True)

    @cached_property
    def ids(self) -> pd.Index:
        return pd.Index(self.courses["course_id"])

    @cached_property
    def reported(self) -> np.ndarray:
        """Each course's score in its class reports, recent terms first, shrunk to the campus's."""
        classes = self.table(Offering).dropna(subset="rating")
        age = classes.groupby("course_id")["term"].rank(method="dense", ascending=False) - 1
        weight = classes["responded"].fillna(_ASSUMED_RESPONSES) * _DECAY**age
        sums = pd.DataFrame({"weight": weight, "score": weight * classes["rating"]})
        sums = sums.groupby(classes["course_id"]).sum()
        prior = _PRIOR_RESPONSES * classes["rating"].mean()
        return self._in_order((sums["score"] + prior) / (sums["weight"] + _PRIOR_RESPONSES))

    @cached_property
    def responded(self) -> np.ndarray:
        counts = self.table(Offering).groupby("course_id")["responded"].sum()
        return np.nan_to_num(self._in_order(counts))

    @cached_property
    def gem_share(self) -> np.ndarray:
        """The share of courses with a lower GEM, or NaN."""
        gems = self.table(Gem).set_index("course_id")["gem"].dropna()
        return self._in_order((gems.rank() - 0.5) / len(gems))

    @cached_property
    def quality(self) -> np.ndarray:
        """GEM as a normal score, raised for a course that many take: few can join a tiny one."""
        if np.isnan(self.gem_share).all():
            return np.zeros(len(self.ids))
        gem = np.nan_to_num(ndtri(self.gem_share), nan=-1)
        return gem + _SIZE_WEIGHT * np.log1p(self.responded) - 1

    def text_links(self) -> list[np.ndarray]:
        blobs = self.table(TextLinks).sort_values("position")["links"]
        return [np.frombuffer(blob, LINK) for blob in blobs]

    def courses_with_subjects(self) -> pd.DataFrame:
        """The courses, with their `subject` in words and how many ever `responded`."""
        names = self.table(Department).set_index("department")["name"].to_dict()
        return self.courses.assign(
            subject=[f"{code} {names.get(code, '')}" for code in self.courses["department"]],
            responded=self.responded,
        )

    def class_comments(self) -> pd.DataFrame:
        """Each comment with its polarity and its class's rating."""
        return (
            self.table(ClassComment)
            .merge(self.table(CommentScore)[["comment_id", "polarity"]], on="comment_id")
            .merge(self.table(Offering)[["offering_id", "rating"]], on="offering_id")
        )

    def ratings(self, least: int) -> pd.DataFrame:
        """The added ratings, with stars filled in where there was only a comment.

        If fewer than `least` have rated a course, their stars could be read from its prediction or
        its rank, so they count only as having taken it.
        """
        ratings = self.table(AddedRating)
        read = self.table(ReadStars).set_index("row")["stars"].reindex(ratings.index)
        stars = ratings["rating"].fillna(read)
        is_hidden = stars.groupby(ratings["course_id"]).transform("count") < least
        return ratings.assign(
            rating=stars.mask(is_hidden),
            comment=ratings["comment"].mask(is_hidden, ""),
            trust=np.where(read.isna(), 1, READ_TRUST),
            private=False,
        )

    def from_chat(self, ratings: pd.DataFrame) -> pd.DataFrame:
        """ChatRating rows in the form of `ratings`, once each and under today's ids."""
        current = self.table(CourseId).set_index("any_id")["course_id"]
        chat = ratings.assign(course_id=ratings["course_id"].map(current), rating=ratings["stars"])
        chat = chat[["user", "course_id", "rating"]].dropna(subset="course_id")
        chat = chat.drop_duplicates(["user", "course_id"])
        return chat.assign(comment="", date="", trust=1.0, private=True)

    def course_stars(self, least: int) -> pd.DataFrame:
        """The mean of the stars given in added files, where at least `least` people gave them."""
        given = self.table(AddedRating).groupby("course_id")["rating"]
        table = given.agg(stars="mean", ratings="count", enrolments="size").reset_index()
        return table.assign(stars=table["stars"].where(table["ratings"] >= least))

    def is_predictable(self, added: pd.DataFrame, chat: pd.DataFrame, least: int) -> np.ndarray:
        """Whether enough is known of each course to show predicted stars."""
        raters, chat_raters = (
            self._in_order(ratings.groupby("course_id")["rating"].count())
            for ratings in (added, chat)
        )
        return (raters >= least) | (chat_raters >= PRIOR_RATERS) | ~np.isnan(self.reported)

    def _in_order(self, by_course: pd.Series) -> np.ndarray:
        return by_course.reindex(self.ids).to_numpy(float, na_value=np.nan)


def index_ratings(ratings: pd.DataFrame, course_ids: pd.Index) -> pd.DataFrame:
    """Tidy ratings (user, course_id, rating, and optionally more) in the form of ratings.py.

    Rows keep their index, and come by user, oldest first. A user's last rating of a course stands.
    """
    defaults: dict[str, str | float] = {"date": "", "comment": "", "trust": 1.0, "private": False}
    given = ratings.assign(**{k: v for k, v in defaults.items() if k not in ratings})
    dates = pd.to_datetime(given["date"], format="ISO8601", errors="coerce", utc=True)
    day = (dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
    period = pd.Series(np.ceil(day.rank(pct=True) * PERIODS) - 1)
    table = pd.DataFrame(
        {
            "user": given.groupby(["private", "user"]).ngroup(),
            "course": course_ids.get_indexer(pd.Index(given["course_id"])),
            "stars": given["rating"].astype(float),
            "trust": given["trust"].astype(float),
            "day": day,
            "period": period.fillna(UNDATED).astype(int),
            "comment": given["comment"],
            "private": given["private"].astype(bool),
        }
    )
    table = table[table["course"] >= 0].sort_values(["user", "day"], na_position="first")
    return table.drop_duplicates(["user", "course"], keep="last")
