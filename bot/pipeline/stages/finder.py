"""The stages behind the filters of /gems and /recommend."""

import json
from collections import defaultdict

from bot.pipeline.stage import Job, Tables, stage
from db.harvard.conventions import SHORTHAND
from db.schema.analytics import CourseGpa, Gem, Workload
from db.schema.campus import Alias, Class, ClassComment, Course, Department, Meeting, Team
from db.schema.finder import StoredCatalog, StoredTerm
from db.schema.highlights import Absence
from db.schema.standings import CourseTerm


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
    from models.arrays import packed
    from models.finder.tables import catalog_of

    catalog = catalog_of(job.table, SHORTHAND | job.build.settings.shorthand)
    ids = sorted(job.table(Course)["course_id"])
    return {StoredCatalog: [StoredCatalog(json.dumps(ids), packed(vars(catalog)))]}


@stage("Laying out each term's sections", reads=[Course, Meeting], writes=[StoredTerm])
def lay_out_terms(job: Job) -> Tables:
    from db.frames import rows_of
    from models.arrays import packed
    from models.timetable.sections import choices
    from models.timetable.term import TermSchedule

    positions = {key: at for at, key in enumerate(sorted(job.table(Course)["course_id"]))}
    meetings: dict[int, dict[int, list[Meeting]]] = defaultdict(lambda: defaultdict(list))
    for row in rows_of(Meeting, job.table(Meeting)):
        meetings[row.term][positions[row.course_id]].append(row)
    schedules = {
        term: TermSchedule.of_courses({course: choices(own) for course, own in by_course.items()})
        for term, by_course in meetings.items()
    }
    return {StoredTerm: [StoredTerm(term, packed(vars(each))) for term, each in schedules.items()]}
