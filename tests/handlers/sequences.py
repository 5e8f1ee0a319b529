"""A campus of three quarters, whose courses need one another."""

import csv
import io

from tests.support import built_from

ALL_YEAR = "FA24 WI25 SP25"
# Code, terms, prerequisites, corequisites and what its description adds.
COURSES = [
    ("SUM 1", ALL_YEAR, "placement score of 40 or more", "", ""),
    ("SUM 2", ALL_YEAR, "SUM 1 or placement score of 70", "", "Renumbered from OLD 2."),
    ("SUM 3", ALL_YEAR, "OLD 2", "", ""),
    ("SUM 9", "FA24", "AP score of 5", "", "Credit not allowed for both SUM 9 and SUM 3."),
    ("BOT 10", ALL_YEAR, "", "", ""),
    ("BOT 20", "WI25", "BOT 10 or consent of instructor", "", ""),
    (
        "BOT 150",
        "FA24 SP25",
        "BOT 20 and SUM 3 or SUM 9; junior standing",
        "",
        "SUM 1 recommended.",
    ),
    ("BOT 160", "WI25", "BOT 150", "", ""),
    ("BOT 170", "SP25", "BOT 10 and BOT 5", "", ""),
    ("BOT 180", "SU25", "BOT 10", "", ""),
    ("BOT 190", "FA24", "BOT 180", "", ""),
    ("LAB 11", "SP25", "", "LAB 12", ""),
    ("LAB 12", "SP25", "", "", "LAB 11 must be taken concurrently."),
    ("EGG 11", ALL_YEAR, "EGG 12", "", ""),
    ("EGG 12", ALL_YEAR, "EGG 11", "", ""),
    ("ECO 10", ALL_YEAR, "", "", "No credit if taken after ECO 14."),
    ("ECO 14", ALL_YEAR, "", "", ""),
    ("ECO 130", ALL_YEAR, "ECO 14 or two other ECO courses", "", ""),
    ("ECO 140", ALL_YEAR, "algebra at the level of SUM 2", "", ""),
]


def catalog(courses):
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(["course", "title", "term", "prerequisites", "corequisites", "description"])
    for code, terms, before, beside, more in courses:
        for term in terms.split():
            rows.writerow(
                [
                    code,
                    f"Topics in {code.split()[0].title()}",
                    term.replace("_", " "),
                    before,
                    beside,
                    f"A survey. {more}",
                ]
            )
    return text.getvalue()


FILL = built_from({"catalog.csv": catalog(COURSES)})
