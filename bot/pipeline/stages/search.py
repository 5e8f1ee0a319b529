"""The indexes that courses and people are found by."""

from collections import Counter

from bot.pipeline.stage import Job, Tables, stage
from db.schema.campus import (
    AddedRating,
    Alias,
    Class,
    Course,
    CourseId,
    Grades,
    Instructor,
    Offering,
    Teaching,
)
from db.schema.search import CourseHandle, Nickname, Person, Title, TitleWord
from db.schema.spelling import handle, name_parts, short_keys
from db.schema.text import words

_LEFT_OUT_OF_INITIALS = {"a", "an", "and", "for", "in", "of", "the", "to", "intro", "introduction"}
_FEWEST_INITIALS = 3


@stage(
    "Indexing courses",
    reads=[Course, CourseId, Alias, Offering, Grades, AddedRating],
    writes=[CourseHandle, Title, TitleWord, Nickname],
)
def index_courses(job: Job) -> Tables:
    courses, ids = job.table(Course), job.table(CourseId)
    audience = job.table(Offering).groupby("course_id")["responded"].sum()
    audience = audience.add(job.table(AddedRating)["course_id"].value_counts(), fill_value=0)
    audience = audience.add(job.table(Grades).groupby("course_id")["graded"].sum(), fill_value=0)
    courses["audience"] = courses["course_id"].map(audience).fillna(0)
    ranked = courses.sort_values(["running", "audience"], ascending=False, kind="stable")
    titles = ranked["title"].where(ranked["title"] != "", ranked["code"]).map(words)
    vocabulary = Counter(word for title in titles for word in title if word.isalpha())
    aliases = job.table(Alias)
    coded = zip(aliases["code"], aliases["course_id"], strict=True)
    titled = zip(ranked["title"], ranked["course_id"], strict=True)
    nicknames = [
        *(
            Nickname(key, course_id)
            for code, course_id in coded
            for key in sorted(short_keys(code))
        ),
        *(Nickname(key, course_id) for title, course_id in titled if (key := _initials(title))),
    ]
    return {
        Nickname: dict.fromkeys(nicknames),
        CourseHandle: ids.assign(handle=ids["any_id"].map(handle)),
        Title: ranked.assign(words=titles.map(" ".join)),
        TitleWord: [TitleWord(word) for word, _ in vocabulary.most_common()],
    }


def _initials(title: str) -> str:
    """ "hci" for "Introduction to Human-Computer Interaction"."""
    kept = [word for word in words(title) if word not in _LEFT_OUT_OF_INITIALS]
    return "".join(word[0] for word in kept) if len(kept) >= _FEWEST_INITIALS else ""


@stage("Indexing instructors", reads=[Instructor, Teaching, Class], writes=[Person])
def index_people(job: Job) -> Tables:
    classes = job.table(Class)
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
