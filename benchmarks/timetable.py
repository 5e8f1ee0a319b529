"""/plan beside trying every combination, at UCSD: python -m benchmarks.timetable DATA_FOLDER"""

import math
import sys
import time
from functools import partial
from itertools import combinations, product
from pathlib import Path
from statistics import median

from benchmarks.timing import duration, seconds
from db.answers import courses
from db.answers.store import Answers
from db.folder import Folder
from db.schema.terms import term_name
from models.timetable.sections import Choice, choices
from models.timetable.slots import slots_of
from tests.support import asker_of

COURSES, ROUNDS, PATIENCE_SECONDS = 8, 21, 20


def every_combination(options: list[Choice]) -> tuple[int, float]:
    """How many it tries before its patience ends, and in how long. A week is a mask of minutes."""
    weeks = [
        [
            sum(
                {
                    1 << m
                    for row in s.meetings
                    for at in slots_of(row)
                    for m in range(at.start, at.end)
                }
            )
            for s in choice
        ]
        for choice in options
    ]
    start, tried, fitting = time.perf_counter(), 0, 0
    for tried, picked in enumerate(product(*weeks), 1):
        fitting += not any(one & other for one, other in combinations(picked, 2))
        if tried % 10_000 == 0 and time.perf_counter() - start > PATIENCE_SECONDS:
            break
    return tried, time.perf_counter() - start


def timed(ask, line: str) -> float:
    reply = ask(line)
    assert not reply.failed, reply.text
    return median(seconds(partial(ask, line)) for _ in range(ROUNDS))


def measure(folder: Folder) -> None:
    ask, answers = asker_of(folder), Answers(folder.answers)
    for term in answers.column("SELECT DISTINCT term FROM schedule ORDER BY term"):
        largest = answers.tuples(
            """SELECT course_id, min(code) FROM schedule JOIN (SELECT course_id FROM courses
               WHERE NOT individual) USING (course_id) WHERE term = ? AND start IS NOT NULL
               GROUP BY course_id ORDER BY count(DISTINCT section) DESC LIMIT ?""",
            *(term, COURSES),
        )
        codes, when = [code for _, code in largest], f"term:{term_name(term)}"
        options = [c for key, _ in largest for c in choices(courses.meetings(answers, key, term))]
        ours, total = timed(ask, f"/plan {', '.join(codes)} {when}"), math.prod(map(len, options))
        print(f"{term_name(term)}, {sum(map(len, options))} sections: /plan in {duration(ours)}")
        print(f"  {ask('/plan').text.splitlines()[0]}")
        tried, taken = every_combination(options)
        print(
            f"  trying every combination: {tried:,} of {total:,} in {duration(taken)}, "
            f"which is already {taken / ours:,.0f} times as long"
        )
        for size in (3, COURSES):
            if "No timetable" not in ask(f"/plan {', '.join(codes[:size])} {when}").text:
                for command in ("/gems", "/recommend"):
                    taken = timed(ask, f"{command} fits:yes {when}")
                    print(f"  {command} fits:yes, around {size} of them: {duration(taken)}")
    ask("/coursebot forget")


if __name__ == "__main__":
    measure(Folder(Path(sys.argv[1])))
