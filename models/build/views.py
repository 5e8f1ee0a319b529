"""The last stages: indexes to find things by, and rankings to show."""

from collections import Counter

from db.schema.text import words
from db.spelling import handle, name_parts
from db.terms import season_of
from models.build.stage import Job, Stage, Tables


def _searchable(text: str) -> str:
    return " ".join(words(text))


def _index_courses(job: Job) -> Tables:
    import pandas as pd

    courses, offerings, ids = job.table("courses"), job.table("offerings"), job.table("course_ids")
    audience = offerings.groupby("course_id")["responded"].sum()
    audience = audience.add(job.table("ratings")["course_id"].value_counts(), fill_value=0)
    courses["audience"] = courses["course_id"].map(audience).fillna(0)
    # Stored likeliest first, so that a search can stop at its first few matches.
    ranked = courses.sort_values(["running", "audience"], ascending=False, kind="stable")
    titles = ranked["title"].where(ranked["title"] != "", ranked["code"]).map(_searchable)
    vocabulary = Counter(word for title in titles for word in title.split() if word.isalpha())
    return {
        "handles": pd.DataFrame(
            {"handle": ids["any_id"].map(handle), "course_id": ids["course_id"]}
        ),
        "titles": pd.DataFrame({"course_id": ranked["course_id"], "words": titles}),
        "title_words": pd.DataFrame(vocabulary.most_common(), columns=["word", "uses"]),
    }


def _index_people(job: Job) -> Tables:
    classes = (
        job.table("teaching")
        .merge(job.table("offerings"), on="offering_id")
        .sort_values("term", kind="stable")
    )
    latest = classes.drop_duplicates("instructor_id", keep="last")[["instructor_id", "code"]]
    people = (
        job.table("instructors")
        .merge(latest)
        .sort_values("identified", ascending=False, kind="stable")
    )
    # A surname alone needs its course to tell it from the others.
    label = people["name"].where(
        people["identified"] == 1, people["name"] + " (" + people["code"] + ")"
    )
    repeat = label.groupby(label).cumcount()
    return {
        "people": people.assign(
            label=label.where(repeat == 0, label + " #" + (repeat + 1).astype(str)),
            words=people["name"].map(lambda name: " ".join(name_parts(name))),
            handle=people["instructor_id"].map(handle),
        )
    }


def _rank(job: Job) -> Tables:
    from models.standings.tables import standings

    courses = job.table("courses")
    listed = job.table("aliases")[["course_id", "department"]].merge(job.table("departments"))
    classes = job.table("offerings").merge(job.table("class_gems"), on="offering_id", how="left")
    classes["season"] = classes["term"].map(season_of).astype(str)
    return standings(courses, listed, classes, job.table("gems"))


STAGES = [
    Stage(
        "Indexing courses",
        reads=("courses", "course_ids", "offerings", "ratings"),
        run=_index_courses,
        indexes=(("titles", "words"),),
        searchable=(("titles", "words"),),
    ),
    Stage(
        "Indexing instructors",
        reads=("instructors", "teaching", "offerings"),
        run=_index_people,
        indexes=(("people", "handle"),),
        searchable=(("people", "words"),),
    ),
    Stage(
        "Ranking courses",
        reads=("courses", "aliases", "departments", "offerings", "gems", "class_gems"),
        run=_rank,
        indexes=(
            ("ranking", "scope period gem"),
            ("ranking", "scope period hours"),
            ("scopes", "year hours"),
            ("scopes", "scope year"),
        ),
    ),
]
