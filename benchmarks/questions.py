"""Search and /ask on the labelled questions: python -m benchmarks.questions HARVARD_FOLDER

Search was tuned on the even requests, and /ask on all the questions.
The labels are model-labelled, and cover only the courses that the catalogs describe.
"""

import csv
import hashlib
import re
import sys
from functools import partial
from pathlib import Path
from statistics import mean, median

import numpy as np
import psutil

from benchmarks.timing import SHARED_DATA, duration, seconds
from db.answers.recommendations import ids_by_code
from db.answers.store import Answers
from db.folder import Folder
from db.schema.keys import code_key
from handlers.choosing.recommender import catalog_of, course_ids
from handlers.core.reply import Reply
from tests.support import asker_of, text_of

DISCOUNTS = 1 / np.log2(np.arange(2, 12))


def labelled(name: str) -> list[dict[str, str]]:
    with (SHARED_DATA / "questions" / f"{name}.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def ndcg(ask, answers: Answers, row: dict[str, str], only_open: bool) -> float:
    """With `only_open`, against the answers that a student with no profile may be shown."""
    ids, positions = ids_by_code(answers), course_ids(answers).positions
    right = {ids[code_key(code)] for code in row["courses"].split("; ")}
    if only_open:
        right = {key for key in right if catalog_of(answers).open_to_all[positions[key]]}
    reply = ask(f"/recommend {row['request']}{'' if only_open else ' level:any'}")
    shown = [re.match(r"\d+\. ([^:]+)", field.name)[1] for field in reply.fields]
    gains = [ids[code_key(code)] in right for code in shown]
    return DISCOUNTS[: len(gains)] @ gains / DISCOUNTS[: len(right)].sum() if right else np.nan


def has_right_quote(reply: Reply, answers: Answers, row: dict[str, str]) -> bool:
    course_id = ids_by_code(answers)[code_key(row["course"])]
    texts = answers.column("SELECT text FROM comments WHERE course_id = ?", course_id)
    right = [text for text in texts if _comment_id(text) in row["comments"].split()]
    quotes = re.findall("“(.*?)”", text_of(reply))  # Some stand under a fact that answers first.
    return any(quote in text for quote in quotes for text in right)


def measure_comments(ask, answers: Answers, questions: list[dict[str, str]]) -> None:
    replies = [(ask(f"/ask {row['course']} {row['question']}"), row) for row in questions]
    answerable = [(reply, row) for reply, row in replies if row["comments"]]
    denials = [(reply.text.startswith("I found no comment"), row) for reply, row in replies]
    results = {
        "a right quote among three": [has_right_quote(r, answers, row) for r, row in answerable],
        "wrongly denied": [is_denied for is_denied, row in denials if row["comments"]],
        "rightly denied": [is_denied for is_denied, row in denials if not row["comments"]],
    }
    for name, own in results.items():
        print(f"{name}: {sum(own)} of {len(own)} ({mean(own):.0%})")


def _comment_id(text: str) -> str:
    return hashlib.sha256(re.sub(r"\W+", "", text.lower()).encode()).hexdigest()[:10]


def measure(folder: Folder, halves: tuple[str, ...] = ("tuning", "test")) -> None:
    ask, answers = asker_of(folder), Answers(folder.answers)
    requests, questions = labelled("search"), labelled("about-courses")
    for half in halves:
        searches = requests[::2] if half == "tuning" else requests[1::2]
        for only_open, name in ((True, "open courses"), (False, "any level")):
            found = np.nanmean([ndcg(ask, answers, row, only_open) for row in searches])
            print(f"{half}: search, NDCG@10, {name}: {found:.2f} on {len(searches)}")
    measure_comments(ask, answers, questions)

    (largest,) = answers.column(
        """SELECT code FROM sentences JOIN courses USING (course_id)
           GROUP BY course_id ORDER BY count(*) DESC LIMIT 1"""
    )
    lines = {
        "search": [f"/recommend {row['request']}" for row in requests],
        f"/ask on {largest}": [f"/ask {largest} {row['question']}" for row in questions],
    }
    for name, own in lines.items():
        times = [seconds(partial(ask, line)) for line in own]
        print(f"{name}: median {duration(median(times))}, slowest {duration(max(times))}")
    print(f"this process: {psutil.Process().memory_info().rss / 2**20:.0f} MB")


if __name__ == "__main__":
    measure(Folder(Path(sys.argv[1])), tuple(sys.argv[2:]) or ("tuning", "test"))
