"""Days, and the kinds of meeting."""

from functools import lru_cache

DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
MINUTES_A_DAY = 24 * 60
EXAMS = ("final", "midterm", "exam")
# A student takes one section of each of these that a course has, beside its main one.
COMPANIONS = ("lab", "discussion")
# The same goes for these, unless the course has no other kind.
SMALL_GROUPS = ("tutorial", "practicum", "seminar", "studio", "workshop", "activity", "clinical")
# A section that may be a lab or may be another lecture, for all that its catalog says.
PERHAPS_BESIDE = "kind unknown"
ALTERNATE_WEEKS = "alternate"


def clock(minutes: float) -> str:
    hour, minute = divmod(int(minutes) % MINUTES_A_DAY, 60)
    return f"{(hour - 1) % 12 + 1}:{minute:02}{'am' if hour < 12 else 'pm'}"


@lru_cache(2**12)
def when(days: str, start: int | None, end: int | None) -> str:
    times = "–".join(clock(time) for time in (start, end) if time is not None)
    return f"{days} {times}".strip() if times else f"{days}, time unknown".lstrip(", ")
