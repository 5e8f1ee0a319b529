"""The stages that make what courses and people are found, filtered and ranked by."""

import json
from collections import Counter, defaultdict

from bot.pipeline.stage import Job, Tables, stage
from db.frames import rows_of
from db.ingest.harvard.conventions import SHORTHAND
from db.schema.analytics import ClassGem, CourseGpa, Gem, Workload
from db.schema.campus import (
    AddedRating,
    Alias,
    Class,
    ClassComment,
    Course,
    CourseId,
    Department,
    Grades,
    Instructor,
    Meeting,
    Offering,
    Teaching,
    Team,
)
from db.schema.indexes import (
    CourseHandle,
    Nickname,
    Person,
    StoredCatalog,
    StoredTerm,
    Title,
    TitleWord,
)
from db.schema.keys import handle, name_parts, short_keys, words
from db.schema.quotes import Absence
from db.schema.standings import CourseTerm, CourseTotal, Peers, Ranking, ScopeYear
from models.analytics.standings import standings
from models.arrays import packed
from models.catalog.compile import compile_catalog
from models.text.english import LINKING_WORDS
from models.timetable.sections import choices
from models.timetable.term import TermSchedule

_LEFT_OUT_OF_INITIALS = LINKING_WORDS | {"a", "an", "to", "intro", "introduction"}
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
    taught["courses"] = taught.groupby("instructor_id")["course_id"].transform("nunique")
    latest = taught.drop_duplicates("instructor_id", keep="last")
    people = job.table(Instructor).merge(latest[["instructor_id", "code", "department", "courses"]])
    people = people.sort_values("identified", ascending=False, kind="stable")
    # Part of a name needs its course, or with several its department, to tell it from the others.
    is_one_course = (people["courses"] == 1) | (people["department"] == "")
    place = people["code"].where(is_one_course, people["department"])
    label = people["name"].where(people["identified"], people["name"] + " (" + place + ")")
    repeat = label.groupby(label).cumcount()
    return {
        Person: people.assign(
            label=label.where(repeat == 0, label + " #" + (repeat + 1).astype(str)),
            words=people["name"].map(lambda name: " ".join(name_parts(name))),
            handle=people["instructor_id"].map(handle),
        )
    }


@stage(
    "Working out who may take each course",
    reads=[
        Absence,
        Course,
        Alias,
        Department,
        Class,
        ClassComment,
        Meeting,
        Team,
        CourseTerm,
        Gem,
        Workload,
        CourseGpa,
    ],
    writes=[StoredCatalog],
    key=lambda build: build.settings.shorthand,
)
def describe_catalog(job: Job) -> Tables:
    catalog = compile_catalog(job.table, SHORTHAND | job.build.settings.shorthand)
    ids = sorted(job.table(Course)["course_id"])
    return {StoredCatalog: [StoredCatalog(json.dumps(ids), packed(vars(catalog)))]}


@stage("Laying out each term's sections", reads=[Course, Meeting], writes=[StoredTerm])
def lay_out_terms(job: Job) -> Tables:
    positions = {key: at for at, key in enumerate(sorted(job.table(Course)["course_id"]))}
    meetings: dict[int, dict[int, list[Meeting]]] = defaultdict(lambda: defaultdict(list))
    for row in rows_of(Meeting, job.table(Meeting)):
        meetings[row.term][positions[row.course_id]].append(row)
    schedules = {
        term: TermSchedule.of_courses({course: choices(own) for course, own in by_course.items()})
        for term, by_course in meetings.items()
    }
    return {StoredTerm: [StoredTerm(term, packed(vars(each))) for term, each in schedules.items()]}


@stage(
    "Ranking courses",
    reads=[Course, Alias, Department, Class, Offering, Grades, Gem, ClassGem, Workload],
    writes=[CourseTerm, CourseTotal, Peers, Ranking, ScopeYear],
)
def rank_courses(job: Job) -> Tables:
    memberships = job.table(Alias)[["course_id", "department"]].merge(job.table(Department))
    classes = job.table(Class)
    for figures in map(job.table, [Offering, Grades, ClassGem]):
        new = figures.columns.difference(classes.columns)
        classes = classes.join(figures.set_index("offering_id")[new], on="offering_id")
    classes["is_evaluated"] = classes["offering_id"].isin(job.table(Offering)["offering_id"])
    classes = classes[classes["is_evaluated"] | classes["gpa"].notna()]
    classes["responded"] = classes["responded"].where(classes["is_evaluated"])
    # Grades on another scale than the campus's are in no mean over courses.
    classes.loc[classes["comparable"].eq(False), ["gpa", "graded"]] = None
    return standings(job.table(Course), memberships, classes, job.table(Gem), job.table(Workload))
