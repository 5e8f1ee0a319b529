"""The stages behind /rate and /recommend. New chat ratings rerun only the last of them."""

from __future__ import annotations

import hashlib
import json
from typing import TYPE_CHECKING

from db.folder import Folder
from db.rows import Row
from db.settings import Settings
from db.state import ratings as chat_ratings
from db.state.store import State
from models.build.stage import Job, Stage, Tables

if TYPE_CHECKING:
    from numpy import ndarray
    from pandas import DataFrame


def _compare_texts(job: Job) -> Tables:
    import pandas as pd

    from models.recommender.campus import Campus
    from models.recommender.text import read_text

    reviews = job.table("ratings").rename(columns={"comment": "text"})
    text = read_text(Campus(job.table).described(), job.table("comments"), reviews)
    postings = [(term, found.tobytes()) for term, found in text.postings.items()]
    return {
        "text_links": _by_position(text.links),
        "topic_terms": pd.DataFrame(postings, columns=["term", "postings"]),
    }


def _learn_to_read(job: Job) -> Tables:
    import pandas as pd

    from models.recommender.arrays import packed
    from models.recommender.campus import Campus
    from models.stars.comments.train import train

    ratings = job.table("ratings").reset_index(drop=True)
    reading = train(ratings, Campus(job.table).class_comments())
    unstarred = ratings.loc[ratings["rating"].isna() & (ratings["comment"] != ""), "comment"]
    weights = [row.tobytes() for row in reading.weights]
    return {
        "comment_terms": pd.DataFrame({"term": reading.vocabulary, "weights": weights}),
        "comment_network": pd.DataFrame(
            {"source": [reading.source], "arrays": [packed(vars(reading.network))]}
        ),
        "read_stars": pd.DataFrame(
            {"row": unstarred.index, "stars": reading.predictor().stars(unstarred.tolist())}
        ),
    }


def _fit(job: Job) -> Tables:
    import pandas as pd

    from models.recommender.arrays import packed
    from models.recommender.campus import Campus
    from models.recommender.fit import fit_ranker
    from models.recommender.ratings import numbered
    from models.stars.contest import best_star_model

    campus = Campus(job.table)
    added = campus.ratings()
    ratings = numbered(pd.concat([added, _from_chat(job)], ignore_index=True), campus.ids)
    ranker, links = fit_ranker(ratings, campus.text_links(), campus.quality)
    job.step("Cross-validating the star models")
    stars, contest = best_star_model(ratings, campus.reported)
    for entry in contest[contest["note"] != ""].itertuples():
        job.note(f"Star model {entry.model}: {entry.note}.")
    model = {
        "course_ids": json.dumps(campus.ids.tolist()).encode(),
        "catalog": packed(vars(campus.catalog(ratings))),
        "ranker": packed({name: value for name, value in vars(ranker).items() if name != "links"}),
        "stars": packed(vars(stars)),
    }
    return {
        "recommender": pd.DataFrame([{"part": part, "data": data} for part, data in model.items()]),
        "crowd_links": _by_position(links),
        "star_contest": contest,
        "histories": _histories(ratings[~ratings["private"]]),
        "course_stars": _course_stars(added),
        "course_spellings": added[["course", "course_id"]].drop_duplicates(),
    }


def _by_position(links: list[ndarray]) -> DataFrame:
    import pandas as pd

    return pd.DataFrame({"position": range(len(links)), "links": [own.tobytes() for own in links]})


def _histories(ratings: DataFrame) -> DataFrame:
    import pandas as pd

    from models.recommender.ratings import histories

    names = dict(zip(ratings["user"].tolist(), ratings["name"].tolist(), strict=True))
    rows = [(names[user], history.tobytes()) for user, history in histories(ratings).items()]
    return pd.DataFrame(rows, columns=["user", "history"])


def _course_stars(added: DataFrame) -> DataFrame:
    from models.recommender.campus import FEWEST_SHOWN

    latest = added.sort_values("date", kind="stable").drop_duplicates(
        ["user", "course_id"], keep="last"
    )
    given = latest["rating"].where(latest["trust"] == 1).groupby(latest["course_id"])
    table = given.agg(stars="mean", ratings="count", enrolments="size").reset_index()
    return table.assign(stars=table["stars"].where(table["ratings"] >= FEWEST_SHOWN))


def _from_chat(job: Job) -> DataFrame:
    import pandas as pd

    rows = [(row.user, row.course_id, row.stars) for row in _chat_rows(job.folder)]
    ratings = pd.DataFrame(rows, columns=["user", "course_id", "rating"]).astype({"rating": float})
    current = job.table("course_ids").set_index("any_id")["course_id"].to_dict()
    ids = [current.get(course_id, course_id) for course_id in ratings["course_id"]]
    return ratings.assign(course_id=ids, comment="", date="", trust=1.0, private=True)


def _chat_rows(folder: Folder) -> list[Row]:
    return chat_ratings.everyones(State(folder.state)) if folder.state.exists() else []


def _chat_digest(folder: Folder, settings: Settings) -> str:
    return hashlib.sha256(repr(_chat_rows(folder)).encode()).hexdigest()


STAGES = [
    Stage(
        name="Comparing what is written about courses",
        reads=("courses", "departments", "offerings", "comments", "ratings"),
        run=_compare_texts,
    ),
    Stage(
        name="Learning to read stars from comments",
        reads=("ratings", "comments", "comment_scores", "offerings"),
        run=_learn_to_read,
    ),
    Stage(
        name="Fitting recommendations",
        reads=(
            *("courses", "course_ids", "offerings", "gems", "workload"),
            *("ratings", "read_stars", "text_links"),
        ),
        run=_fit,
        key=_chat_digest,
    ),
]
