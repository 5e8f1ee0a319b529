"""A campus with only a catalog, and students whose reviews scatter around a known truth."""

import random
from datetime import date
from statistics import fmean
from typing import NamedTuple

from bot.demo.campus import SCRIPT
from tests.simulators.chat import open_form
from tests.support import built_from

SUBJECTS = {"CS": "Computing", "ECON": "Economics", "HIST": "History"}
TOPICS = ["Foundations", "Methods", "Systems", "Theory", "Practice"]
TOPICS += ["Origins", "Frontiers", "Models", "Debates", "Projects"]
TEACHERS = ["Ada Rook", "Ben Oyelaran", "Cleo Marsh", "Dev Anand", "Eva Lindqvist", "Femi Adler"]
TERMS = [f"{season} {date.today().year - 1}" for season in ("Spring", "Fall")]
RATING_SD, LOG_HOURS_SD = 0.9, 0.35  # Among one class's students.


class Truth(NamedTuple):
    code: str
    title: str
    liked: dict[str, float]  # By teacher, before a student's own taste and rounding.
    hours: float  # The median student's.

    def review(self, rng):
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
        optional["comment"] = (" ".join(said), 0.6)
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


async def write(chat, user, review):
    """Through the form, as most students would."""
    values = dict(review)
    opened = await open_form(chat, user, chat.ask(user, "review", course=values.pop("course")))
    saved = await chat.submit(user, opened, **values)
    assert "Saved" in saved.text, saved.text


async def enrol(chats, truths, students, rng):
    """Each student reviews three courses, the first of `truths` most often. Returns the reviews."""
    written = []
    weights = [1 / (place + 10) for place in range(len(truths))]
    for number in range(students):
        chat = chats[number % len(chats)]
        user, taken = chat.new_person(), {}
        while len(taken) < 3:
            (course,) = rng.choices(truths, weights)
            taken[course.code] = course.review(rng)
        for review in taken.values():
            await write(chat, user, review)
        written += taken.values()
    return written


async def sink(chat, code):
    """Five new accounts give a course the worst review that the form takes. Returns those."""
    review = {"course": code, "term": TERMS[0], "rating": "1", "hours": "80"}
    review["comment"] = "This is a terrible, awful, useless course."
    for _ in range(5):
        await write(chat, chat.new_person(), review)
    return [review] * 5


async def approve_all(chat):
    seen = await chat.ask(chat.admin, "reviews")
    while "Approve" in seen.buttons:
        seen = await chat.press(chat.admin, seen, "Approve")
