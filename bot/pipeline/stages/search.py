"""The indexes that courses and people are found by."""

from collections import Counter

from bot.pipeline.stage import Job, Tables, stage
from db.schema.campus import (
    AddedRating,
    Course,
    CourseId,
    Instructor,
    Offering,
    SmallClass,
    Teaching,
)
from db.schema.search import CourseHandle, Person, Title, TitleWord
from db.schema.spelling import handle, name_parts
from db.schema.text import words


@stage(
    "Indexing courses",
    reads=[Course, CourseId, Offering, AddedRating],
    writes=[CourseHandle, Title, TitleWord],
)
def index_courses(job: Job) -> Tables:
    courses, ids = job.table(Course), job.table(CourseId)
    audience = job.table(Offering).groupby("course_id")["responded"].sum()
    audience = audience.add(job.table(AddedRating)["course_id"].value_counts(), fill_value=0)
    courses["audience"] = courses["course_id"].map(audience).fillna(0)
    ranked = courses.sort_values(["running", "audience"], ascending=False, kind="stable")
    titles = ranked["title"].where(ranked["title"] != "", ranked["code"]).map(words)
    vocabulary = Counter(word for title in titles for word in title if word.isalpha())
    return {
        CourseHandle: ids.assign(handle=ids["any_id"].map(handle)),
        Title: ranked.assign(words=titles.map(" ".join)),
        TitleWord: [TitleWord(word) for word, _ in vocabulary.most_common()],
    }


@stage("Indexing instructors", reads=[Instructor, Teaching, Offering, SmallClass], writes=[Person])
def index_people(job: Job) -> Tables:
    import pandas as pd

    classes = pd.concat([job.table(Offering), job.table(SmallClass)])
    taught = job.table(Teaching).merge(classes, on="offering_id").sort_values("term", kind="stable")
    latest = taught.drop_duplicates("instructor_id", keep="last")[["instructor_id", "code"]]
    people = job.table(Instructor).merge(latest)
    people = people.sort_values("identified", ascending=False, kind="stable")
    # A surname alone needs its course to tell it from the others.
    label = people["name"].where(people["identified"], people["name"] + " (" + people["code"] + ")")
    repeat = label.groupby(label).cumcount()
    return {
        Person: people.assign(
            label=label.where(repeat == 0, label + " #" + (repeat + 1).astype(str)),
            words=people["name"].map(lambda name: " ".join(name_parts(name))),
            handle=people["instructor_id"].map(handle),
        )
    }
