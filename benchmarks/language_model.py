"""How often the language model's lines pass the check, and how often those are faithful.

    python -m benchmarks.language_model HARVARD_FOLDER FILE.gguf [--unlabelled]

It writes the first line for the test half of the questions, and sums up courses that played no part
in tuning. Verdicts are model-labelled, in highlights_labels.csv.
"""

import re
import sys
import time
from pathlib import Path

import pandas as pd

from benchmarks.highlights import hashed, held_out, report_labels
from benchmarks.questions import labelled
from benchmarks.timing import duration
from db.folder import Folder
from models.comments import llama, wording
from models.comments.clauses import words
from models.comments.faithful import faithful_part
from tests.support import asker_of, table_of

SUMMARIES = 50


def tasks(folder: Folder) -> list[tuple[str, list[str], llama.Chat, int]]:
    """Each one's kind, quotes, chat and most sentences."""
    ask, questions, found = asker_of(folder), labelled("about-courses"), []
    for row in questions[len(questions) // 2 :]:
        if quotes := re.findall("“(.*?)”", ask(f"/ask {row['course']} {row['question']}").text):
            found.append(("first line", quotes, wording.answer_chat(row["question"], quotes), 1))
    points = held_out(table_of(folder, "highlights"), table_of(folder, "course_ids"))
    by_course = wording.summary_quotes(points)
    chosen = [key for key in points["course_id"].unique() if key in by_course][:SUMMARIES]
    most = wording.SUMMARY_SENTENCES
    return found + [
        ("summary", by_course[k], wording.summary_chat(by_course[k]), most) for k in chosen
    ]


def measure(folder: Folder, model: Path, show_unlabelled: bool) -> None:
    rows = []
    for kind, quotes, chat, most in tasks(folder):
        start = time.perf_counter()
        text = faithful_part(llama.answer(model, chat), quotes, most)
        taken = time.perf_counter() - start
        rows.append((kind, text, " | ".join(quotes), words(text) in map(words, quotes), taken))
    lines = pd.DataFrame(rows, columns=["kind", "text", "quote", "is_a_copy", "seconds"])
    for kind, own in lines.groupby("kind"):
        passed = own[own["text"] != ""]
        print(
            f"{kind}: {len(passed)} of {len(own)} pass, of which {passed['is_a_copy'].sum()} "
            f"repeat one quote; median {duration(own['seconds'].median())}"
        )
    passed = lines[lines["text"] != ""].assign(course_id="", gist=lambda rows: rows["text"])
    report_labels("faithful", hashed(passed), show_unlabelled)


if __name__ == "__main__":
    measure(Folder(Path(sys.argv[1])), Path(sys.argv[2]), "--unlabelled" in sys.argv)
