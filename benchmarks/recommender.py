"""One student's top ten beside SVD as one matrix product, then a very large catalog's build."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from surprise import SVD, Dataset, Reader

from benchmarks.command_line import coursebot, full_build
from benchmarks.timing import SHARED_DATA, report, seconds
from db.answers.recommendations import added_histories
from db.answers.store import Answers
from db.folder import Folder
from handlers.choosing.recommender import fitted_models
from handlers.choosing.recommender import top_ten as best_for
from models.recommend.history import HISTORY

STUDENTS = 100
COURSES, RATINGS, USERS, TOPICS = 50_000, 1_000_000, 100_000, 200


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
    full_build(folder)


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        for data_set in ("coursera", "coco", "udemy"):
            top_ten(Folder(Path(temporary, data_set)), data_set)
        large_catalog(Path(temporary))


if __name__ == "__main__":
    main()
