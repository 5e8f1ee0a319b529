"""What people type, drawn at random from a campus's own data."""

import random

from db.answers.store import Answers
from db.folder import Folder
from db.schema.campus import Course, LabelledPost
from db.schema.indexes import Person

Options = dict[str, object]

_QUESTIONS = [
    "Can we bring a cheat sheet to the midterm, and how long can it be?",
    "Why does the autograder report a segfault when my own tests pass?",
]
_ABOUT_A_COURSE = [
    "does {} have a curve?",
    "what are the exams like in {}?",
    "is attendance required in {}?",
    "do I need to be good at math for {}?",
    "are the readings in {} worth doing?",
]
_FOR_A_FIGURE = ["how much work is {}?", "is {} hard?", "who teaches {}?", "can i take {}?"]
_CONDITIONS = ["nothing before 11", "no fridays", "easy", "under 6 hours", "tue thu only"]


class Script:
    def __init__(self, folder: Folder) -> None:
        answers = Answers(folder.answers)
        self.chance = random.Random(0)

        def courses_in(table: str) -> list[Course]:
            where = f"WHERE NOT individual AND course_id IN (SELECT course_id FROM {table})"
            return answers.select(Course, f"{where} AND course_id IN (SELECT course_id FROM gems)")

        self._courses = courses_in("gems")
        self._graded, self._discussed = courses_in("grades"), courses_in("sentences")
        self._with_rules = courses_in("(SELECT course_id FROM courses WHERE prerequisites != '')")
        latest = """(SELECT course_id FROM schedule WHERE start NOT NULL AND term = (
            SELECT term FROM schedule GROUP BY term ORDER BY count(start) DESC))"""
        self._scheduled = courses_in(latest) or self._courses
        self._people = answers.select(
            Person, "WHERE identified AND instructor_id IN (SELECT instructor_id FROM teaching)"
        )
        self._years = answers.column("SELECT DISTINCT year FROM scopes WHERE year")
        posts = answers.select(LabelledPost, "WHERE tagger != 'author' AND content != ''")
        self.has_tagger = bool(posts)
        self.tagger = posts[0].tagger if posts else "benchmark"
        self.posts = [p.content[:2000] for p in posts if p.tagger == self.tagger] or _QUESTIONS

    def post(self) -> str:
        return self.chance.choice(self.posts)

    def look_ups(self) -> dict[str, Options]:
        """Options for each of the students' commands. Words after its name tell two uses apart."""
        choice, sample = self.chance.choice, self.chance.sample
        course, other = sample(self._courses, 2)
        one = {"course": course.code}
        question = choice(_ABOUT_A_COURSE).format(choice(self._discussed or self._courses).code)
        planned = ", ".join(each.code for each in sample(self._scheduled, 4))
        return {
            "course": one,
            "course (a near miss)": {"course": f"zq {course.title}"},
            "polarity": one,
            "instructors": one,
            "grades": {"course": choice(self._graded or self._courses).code},
            "instructor": {"name": choice(self._people).label},
            "compare": {"courses": f"{course.code}, {other.code}"},
            "compare (people)": {"courses": "; ".join(p.label for p in sample(self._people, 2))},
            "department": {"department": course.department},
            "overview": {"year": choice(self._years)},
            "gems": {"department": course.department},
            "gems (in words)": {"interests": ", ".join(sample(_CONDITIONS, 2))},
            "plan (with wishes)": {"courses": f"{planned}, no fridays, nothing before 9"},
            "plan": {"courses": planned},
            "sections": {"course": choice(self._scheduled).code},
            "path": {"course": choice(self._with_rules or self._courses).code},
            "gems (fits my plan)": {"fits": "yes"},
            "rate": one | {"stars": self.chance.randint(1, 5)},
            "review": one | {"rating": self.chance.randint(1, 5), "hours": 6},
            "recommend": {},
            "recommend (a search)": {"interests": max(course.title.split(), key=len, default="")},
            "ask": {"text": question},
            "ask (a figure)": {"text": choice(_FOR_A_FIGURE).format(course.code)},
        }

    def upkeep(self) -> dict[str, Options]:
        """The staff's commands that take options, in an order in which each can succeed."""
        return {
            "tags add": {"tag": "extra", "keywords": "bonus"},
            "tags emoji": {"tag": "extra", "emoji": "⭐"},
            "tags manual": {"tag": "extra"},
            "tags rename": {"tag": "extra", "name": "spare"},
            "tags add (another)": {"tag": "odd"},
            "tags merge": {"tag": "odd", "into": "spare"},
            "tags remove": {"tag": "spare"},
            "tags dry-run": {"mode": "off"},
            "tags hints": {"mode": "on"},
            "tags style": {"style": "reaction"},
            "tags faq": {"question": self.post()[:200], "answer": "See the syllabus."},
            "tags test": {"text": self.post()[:500]},
        }


def command_of(use: str) -> str:
    return use.partition(" (")[0]


def typed(use: str, options: Options) -> str:
    return " ".join([f"/{command_of(use)}", *(f"{key}:{text}" for key, text in options.items())])
