"""Held-out scores on Coursera, the time of a top ten beside SVD's, and a huge catalog's build."""

import io
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from surprise import SVD, Dataset, Reader

from benchmarks.command_line import coursebot, first_build
from benchmarks.timing import SHARED_DATA, report, seconds
from db.answers.recommendations import added_histories
from db.answers.store import Answers
from db.folder import Folder
from handlers.choosing.recommender import fitted_models
from handlers.choosing.recommender import top_ten as best_for
from models.recommend.backtests import ndcg
from models.recommend.ratings import HISTORY, LIKED, published_folds, rmse
from tests.support import run_cli

STUDENTS = 100
COURSES, RATINGS, USERS, TOPICS = 50_000, 1_000_000, 100_000, 200
MOST_COMMENT_RMSE, LEAST_NDCG = 0.6, 0.11


def held_out_scores(scratch: Path) -> None:
    """Through the command line, from a build that never saw the held-out fold."""
    ratings = pd.read_csv(SHARED_DATA / "ratings" / "coursera.csv")
    is_held_out = published_folds(ratings) == 0
    held_out, folder = ratings[is_held_out], Folder(scratch / "held-out")
    training, comments = scratch / "training.csv", scratch / "comments.csv"
    ratings[~is_held_out].to_csv(training, index=False)
    held_out[["comment"]].to_csv(comments, index=False)
    coursebot(folder, "add", training, SHARED_DATA / "ratings" / "coursera-courses.csv")
    coursebot(folder, "build")

    def printed(*arguments: object) -> pd.DataFrame:
        return pd.read_csv(io.StringIO(run_cli(folder, *arguments).stdout))

    error = rmse(printed("stars", comments)["stars"], held_out["rating"])
    top = printed("export", "recommendations").groupby("user")["course"].agg(list).to_dict()
    hits = held_out[(held_out["rating"] >= LIKED) & held_out["user"].isin(top)].groupby("user")
    gain = np.mean([ndcg(np.array(top[user]), np.array(own["course"])) for user, own in hits])
    print(f"Coursera, held out: comment to stars, RMSE {error:.3f}; NDCG@10 {gain:.3f}")
    if error > MOST_COMMENT_RMSE or gain < LEAST_NDCG:
        raise SystemExit(f"Expected RMSE under {MOST_COMMENT_RMSE} and NDCG over {LEAST_NDCG}.")


def top_ten(folder: Folder, name: str) -> None:
    coursebot(folder, "add", *SHARED_DATA.glob(f"ratings/{name}*.csv"))
    coursebot(folder, "build")
    ratings = pd.read_csv(SHARED_DATA / "ratings" / f"{name}.csv")
    # SVD takes as long on enrolments, which have no stars, as on anything else.
    triples = ratings.reindex(columns=["user", "course", "rating"]).fillna(5)
    svd = SVD(random_state=0).fit(Dataset.load_from_df(triples, Reader()).build_full_trainset())
    catalog = ratings["course"].unique().tolist()
    answers = Answers(folder.answers)
    models, histories = fitted_models(answers), added_histories(answers)

    def ours(user: str) -> None:
        history = np.frombuffer(histories[user], HISTORY)
        models.stars.predict(history, best_for(answers, histories[user]))

    def theirs(user: str) -> None:
        stars = svd.bi + svd.qi @ svd.pu[svd.trainset.to_inner_uid(user)]
        best = np.argpartition(-stars, 10)[:10]
        best[np.argsort(-stars[best])]

    users = ratings["user"].drop_duplicates().sample(STUDENTS, random_state=0).tolist()
    rounds = [
        [seconds(lambda method=method: list(map(method, users))) for method in (ours, theirs)]
        for _ in range(3)
    ]
    title = f"Top ten of {len(catalog):,} {name} courses, beside SVD"
    report(title, *np.median(rounds, axis=0) / STUDENTS)


def large_catalog(scratch: Path) -> None:
    """Each course has a topic with words of its own, and each user keeps mostly to one topic."""
    random = np.random.default_rng(0)
    words = np.array(["".join(w) for w in random.choice(list("bcdfgklmnprtaeiou"), (20_000, 7))])
    topics = np.arange(COURSES)[:, None] % TOPICS
    drawn = np.hstack(
        [topics * 100 + random.integers(100, size=(COURSES, 20)), random.zipf(1.2, (COURSES, 40))]
    )
    texts = words[drawn % len(words)]
    courses = {
        "course": [f"course-{number}-x" for number in range(COURSES)],
        "title": map(" ".join, texts[:, :4]),
        "description": map(" ".join, texts[:, 4:]),
    }
    user = random.integers(USERS, size=RATINGS)
    topic = np.where(random.random(RATINGS) < 0.7, user, random.permutation(user)) % TOPICS
    course = topic + TOPICS * (random.random(RATINGS) ** 2 * COURSES / TOPICS).astype(int)
    stars = 4 + random.normal(0, 0.5, USERS)[user] + random.normal(0, 0.4, COURSES)[course]
    ratings = {
        "user": user,
        "course": np.array(courses["course"])[course],
        "rating": random.normal(stars, 0.8).round().clip(1, 5),
        "date": np.datetime64("2020-01-01") + random.integers(2_000, size=RATINGS),
    }
    sources = scratch / "courses.csv", scratch / "ratings.csv"
    for path, columns in zip(sources, (courses, ratings), strict=True):
        pd.DataFrame(columns).to_csv(path, index=False)
    coursebot(folder := Folder(scratch / "large"), "add", *sources)
    print(f"{COURSES:,} courses and {RATINGS:,} ratings, ", end="")
    first_build(folder)


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        held_out_scores(Path(temporary))
        for data_set in ("coursera", "coco", "udemy"):
            top_ten(Folder(Path(temporary, data_set)), data_set)
        large_catalog(Path(temporary))


if __name__ == "__main__":
    main()
