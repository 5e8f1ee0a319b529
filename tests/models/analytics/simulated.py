"""A campus drawn from the models' own assumptions, with the truth kept beside it."""

from types import SimpleNamespace

import numpy as np
import pandas as pd

from db.frames import frame
from db.schema.campus import Team, TeamMember
from models.analytics.forecasts import CourseTables

TERMS = [20222, 20224, 20232, 20234, 20242]
UNREPORTED = ["hours_count", "hours_sd", "summary_polarity", "summary_gem"]


def simulate(seed=0, departments=8, courses_each=8, terms=4, roaming=False):
    """With `roaming`, anyone may teach anything; otherwise people keep to their department."""
    random = np.random.default_rng(seed)
    count = departments * courses_each
    department = np.arange(count) // courses_each
    division = department % 3
    courses = pd.DataFrame(
        {
            "course_id": [f"c{number}" for number in range(count)],
            "department": [f"D{number}" for number in department],
            "division": [f"V{number}" for number in division],
            "level": random.integers(0, 3, count).astype(float),
            "prerequisites": "",
            "title": [f"T{number}" for number in range(count)],
            "individual": False,
        }
    )

    def nested(centre, *scales):
        levels = zip(scales, [division, department, np.arange(count)], strict=True)
        return centre + sum(random.normal(0, scale, count)[member] for scale, member in levels)

    polarity, log_hours = nested(0.3, 0.05, 0.08, 0.1), nested(1.6, 0.2, 0.25, 0.3)
    course_recommend, effect = nested(4.2, 0.05, 0.1, 0.25), random.normal(0, 0.15, count)

    course, term = np.divmod(np.arange(count * terms), terms)
    size = len(course)
    responded = random.integers(5, 50, size)
    pool = count if roaming else courses_each
    first = 0 if roaming else department[course] * courses_each
    teams = np.stack([first + random.integers(0, pool, size) for _ in range(2)], axis=1)
    alone = random.random(size) < 0.75
    teams[alone, 1] = teams[alone, 0]
    noise = random.normal(0, np.sqrt(0.06**2 + 0.5**2 / responded))
    term_effect = random.normal(0, 0.03, terms)[term]
    recommend = (course_recommend[course] + random.normal(0, 0.8 / np.sqrt(responded))).clip(1, 5)
    rating = (recommend + random.normal(0.1, 0.15, size)).clip(1, 5)
    classes = courses.iloc[course, :3].reset_index(drop=True)
    offerings = classes.assign(
        offering_id=np.arange(size) + 1,
        term=np.array(TERMS)[term],
        short=False,
        year=(np.array(TERMS)[term] - 4) // 10,
        enrolled=responded * 1.25,
        responded=responded.astype(float),
        comments=responded // 2,
        hours=np.exp(log_hours[course] + effect[teams].mean(axis=1) + term_effect + noise),
        recommend=recommend,
        rating=rating,
        instructor_rating=rating,
        lowest_instructor_rating=rating,
        **dict.fromkeys(UNREPORTED, np.nan),
    )
    teaching = pd.DataFrame(
        {
            "offering_id": offerings["offering_id"].to_numpy().repeat(2),
            "instructor_id": [f"i{number}" for number in teams.ravel()],
            "rating": rating.repeat(2),
            "responses": np.nan,
        }
    ).drop_duplicates()

    class_polarity = polarity[course] + random.normal(0, 0.06, size)
    of_comment = np.arange(size).repeat(offerings["comments"])
    scored = offerings.loc[of_comment, ["course_id", "offering_id", "term"]].reset_index(drop=True)
    scored = scored.assign(
        polarity=random.normal(class_polarity[of_comment], 0.35), gem=0, gem_letters=0
    )
    lenience = random.normal(0, 0.15, count)
    gap = nested(-0.2, 0.1, 0.2, 0.2)[course] - lenience[teams].mean(axis=1)
    gap += random.normal(0, np.sqrt(0.08**2 + 0.6**2 / responded))
    grades = offerings[["offering_id", "course_id", "term", "short"]].assign(
        gpa=(4.2 - np.exp(gap)).clip(0, 4), graded=responded.astype(float), weight=responded
    )
    return SimpleNamespace(
        grades=grades.assign(worst=0.0, best=4.0, comparable=True),
        teams=frame(Team),
        team_members=frame(TeamMember),
        courses=courses,
        offerings=offerings,
        teaching=teaching,
        scored=scored,
        course_polarity=pd.Series(polarity, courses["course_id"]),
        class_polarity=pd.Series(class_polarity, offerings["offering_id"].astype(str)),
        effect=pd.Series(np.expm1(effect), [f"i{number}" for number in range(count)]),
    )


def tables_of(campus):
    return CourseTables(campus.courses, campus.teaching, campus.teams, campus.team_members)


def catalogue(campus, term):
    """Turn a term's classes into the catalog's teams. Returns them, with their hours and GPA."""
    later = campus.offerings[campus.offerings["term"] == term]
    as_team = {"offering_id": "team_id"}
    campus.teams = later.rename(columns=as_team)
    campus.team_members = campus.teaching.rename(columns=as_team)
    truth = later.assign(gpa=campus.grades["gpa"]).rename(columns=as_team)
    campus.offerings, campus.grades = (
        t.drop(later.index) for t in (campus.offerings, campus.grades)
    )
    return truth
