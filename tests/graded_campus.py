"""Classes graded on a campus's own scale, as the reader reports them."""

import random
from collections import Counter
from statistics import fmean

from db.ingest import entries
from db.schema.records import Listing, Report
from db.schema.scales import Scale
from tests.support import at_the_mode, run_cli

GERMAN = {"1.0": 1, "1.3": 1.3, "2.0": 2, "2.7": 2.7, "3.3": 3.3, "4.0": 4, "5.0": 5}
AUSTRALIAN = {"HD": 7, "D": 6, "CR": 5, "P": 4, "F": 0}
DANISH = {"12": 12, "10": 10, "7": 7, "4": 4, "02": 2, "00": 0, "-3": -3}
MARKS = {str(mark): mark for mark in range(100, -1, -1)}
TERMS = (20232, 20234, 20242, 20244)
COMING = 20252


def graded(points, grades, code="GEO 101", term=TERMS[-1], **more):
    values = list(points.values())
    fields = {
        "scales": {"gpa": Scale(values[-1], values[0])},
        "gpa": fmean([points[grade] for grade in grades], list(grades.values())),
        "graded": sum(grades.values()),
        "points": points,
        "grades": grades,
    }
    return Report("table", [code], term=term, **fields | more)


def campus(points, seed=0):
    """In each of two departments, the higher a course's number the worse its grades."""
    rng, labels, records = random.Random(seed), list(points), []
    for subject, people in {"GEO": ("Ida Marsh", "Bo Flint"), "ART": ("Al Umber",)}.items():
        for step in range(5):
            code = f"{subject} {101 + step}"
            for index, term in enumerate(TERMS):
                places = (rng.gauss(0.15 + 0.12 * step, 0.2) for _ in range(60))
                grades = Counter(
                    labels[round(min(max(p, 0), 1) * (len(labels) - 1))] for p in places
                )
                teacher = [people[index % len(people)]]
                records.append(graded(points, grades, code, term, instructors=teacher))
            records.append(Listing([code], term=COMING, instructors=people[:1]))
    return records


def built_with(records):
    """For `built_once`."""

    def fill(folder):
        body, digest = entries.pack(records)
        folder.sources.mkdir(parents=True)
        head = entries.Head(entries.FORMAT, "", 0, "grades", "", digest)
        entries.save(folder.sources / f"grades{entries.SUFFIX}", head, body)
        with at_the_mode():
            run_cli(folder, "build")

    return fill
