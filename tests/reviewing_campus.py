"""A campus with only a catalog, and students whose reviews scatter around a known truth."""

import random
from statistics import fmean
from typing import NamedTuple

from bot.demo.campus import SCRIPT
from tests.support import built_from

SUBJECTS = {"CS": "Computing", "ECON": "Economics", "HIST": "History"}
TOPICS = ["Foundations", "Methods", "Systems", "Theory", "Practice"]
TOPICS += ["Origins", "Frontiers", "Models", "Debates", "Projects"]
TEACHERS = ["Ada Rook", "Ben Oyelaran", "Cleo Marsh", "Dev Anand", "Eva Lindqvist", "Femi Adler"]
TERMS = ["Fall 2024", "Spring 2025", "Fall 2025"]
RATING_SD, LOG_HOURS_SD = 0.9, 0.35  # Among one class's students.


class Truth(NamedTuple):
    code: str
    title: str
    liked: dict[str, float]  # By teacher, before a student's own taste and rounding.
    hours: float  # The median student's.

    def review(self, rng, comments=True):
        """The options of one student's /review. Some skip a question."""
        teacher = rng.choice(sorted(self.liked))
        rating = min(5, max(1, round(rng.gauss(self.liked[teacher], RATING_SD))))
        hours = round(self.hours * rng.lognormvariate(0, LOG_HOURS_SD))
        phrases = SCRIPT["comments"]
        feeling = "liked" if rating + rng.gauss(0, 0.5) > 3.5 else "disliked"
        said = [
            rng.choice(phrases[feeling]),
            rng.choice(phrases["heavy" if hours > 6 else "light"]),
        ]
        options = {"course": self.code, "term": rng.choice(TERMS), "rating": str(rating)}
        optional = {"instructor": (teacher, 0.95), "hours": (str(hours), 0.9)}
        optional["comment"] = (" ".join(said), 0.6 if comments else 0)
        return options | {name: v for name, (v, share) in optional.items() if rng.random() < share}

    def mean(self, name):
        """What endless reviews would average."""
        rng = random.Random(self.code)
        reviews = (self.review(rng) for _ in range(4000))
        return fmean(float(review[name]) for review in reviews if name in review)


def courses(count, seed=0):
    """Every third has two teachers."""
    rng, found = random.Random(seed), []
    for number in range(count):
        subject, place = list(SUBJECTS)[number % 3], number // 3
        liked = rng.uniform(2.5, 4.7)
        teachers = [TEACHERS[(number + turn) % 6] for turn in range(1 if place % 3 else 2)]
        found.append(
            Truth(
                f"{subject} {101 + place}",
                f"{TOPICS[place]} of {SUBJECTS[subject]}",
                {name: liked + rng.gauss(0, 0.4) for name in teachers},
                6 * rng.lognormvariate(0, 0.45),
            )
        )
    return found


def catalog_only(truths):
    """For `built_once`."""
    rows = [
        f"{course.code},{course.title},Spring 2027,{section},Mon Wed,{9 + section}:00,"
        f"{9 + section}:50,{teacher}"
        for course in truths
        for section, teacher in enumerate(course.liked, 1)
    ]
    header = "course,title,term,section,days,start,end,instructors"
    return built_from({"catalog.csv": "\n".join([header, *rows])})
