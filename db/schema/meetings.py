"""Days, and the kinds of meeting."""

from functools import lru_cache

from db.schema.text import words

DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
MINUTES_A_DAY = 24 * 60
EXAMS = ("final", "midterm", "exam")
# A student takes one section of each of these that a course has, beside its main one.
COMPANIONS = ("lab", "discussion")
# The same goes for these, unless the course has no other kind.
SMALL_GROUPS = ("tutorial", "practicum", "seminar", "studio")

# The first that a name holds is its kind, so a "Lecture-Discussion" is a lecture.
_SPELLINGS = {
    "final": "final fi",
    "midterm": "midterm mi",
    "exam": "exam examination exm",
    "lecture": "lecture lec le lect lcd",
    "seminar": "seminar sem se",
    "lab": "lab laboratory la lbd",
    "discussion": "discussion dis di disc dsc recitation rec rct quiz qz",
    "tutorial": "tutorial tut tu",
    "studio": "studio stu st",
    "independent study": "independent ind in",
    "practicum": "practicum practice pra prc pr",
    "online": "online onl web",
}


@lru_cache(2**12)
def known_kind(text: str) -> str:
    said = words(text)
    # Two letters are a code only when they stand alone: not the "in" of "In person".
    said = said if len(said) == 1 else [word for word in said if len(word) > 2]
    return next((kind for kind, names in _SPELLINGS.items() if {*names.split()} & {*said}), "")


def kind_of(text: str) -> str:
    return known_kind(text) or " ".join(text.casefold().split())


def clock(minutes: float) -> str:
    hour, minute = divmod(int(minutes) % MINUTES_A_DAY, 60)
    return f"{(hour - 1) % 12 + 1}:{minute:02}{'am' if hour < 12 else 'pm'}"


@lru_cache(2**12)
def when(days: str, start: int | None, end: int | None) -> str:
    times = "–".join(clock(time) for time in (start, end) if time is not None)
    return f"{days} {times}".strip() if times else f"{days}, time unknown".lstrip(", ")
