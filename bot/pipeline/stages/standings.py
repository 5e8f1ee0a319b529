"""Rankings and distributions, worked out ahead so that no reply scans the campus."""

from bot.pipeline.stage import Job, Tables, stage
from db.schema.analytics import ClassGem, Gem, Workload
from db.schema.campus import Alias, Class, Course, Department, Grades, Offering
from db.schema.standings import CourseTerm, CourseTotal, Peers, Ranking, ScopeYear


@stage(
    "Ranking courses",
    reads=[Course, Alias, Department, Class, Offering, Grades, Gem, ClassGem, Workload],
    writes=[CourseTerm, CourseTotal, Peers, Ranking, ScopeYear],
)
def rank_courses(job: Job) -> Tables:
    from models.standings.tables import standings

    memberships = job.table(Alias)[["course_id", "department"]].merge(job.table(Department))
    classes = job.table(Class)
    for figures in map(job.table, [Offering, Grades, ClassGem]):
        new = figures.columns.difference(classes.columns)
        classes = classes.join(figures.set_index("offering_id")[new], on="offering_id")
    classes["is_evaluated"] = classes["offering_id"].isin(job.table(Offering)["offering_id"])
    classes = classes[classes["is_evaluated"] | classes["gpa"].notna()]
    classes["responded"] = classes["responded"].where(classes["is_evaluated"])
    return standings(job.table(Course), memberships, classes, job.table(Gem), job.table(Workload))
