"""Rankings and distributions, worked out ahead so that no reply scans the campus."""

from bot.pipeline.stage import Job, Tables, stage
from db.schema.analytics import ClassGem, Gem
from db.schema.campus import Alias, Course, Department, Offering
from db.schema.standings import CourseTerm, Peers, Ranking, ScopeYear


@stage(
    "Ranking courses",
    reads=[Course, Alias, Department, Offering, Gem, ClassGem],
    writes=[CourseTerm, Peers, Ranking, ScopeYear],
)
def rank_courses(job: Job) -> Tables:
    from models.standings.tables import standings

    memberships = job.table(Alias)[["course_id", "department"]].merge(job.table(Department))
    classes = job.table(Offering).merge(job.table(ClassGem), on="offering_id", how="left")
    return standings(job.table(Course), memberships, classes, job.table(Gem))
