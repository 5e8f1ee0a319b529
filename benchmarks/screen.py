"""How many labelled sentences the screen lets through.

    python -m benchmarks.screen [SENTENCES.csv] [--errors]

The file has the columns text and label, which is insult, writer or fair. Each row is read as a
build reads a comment. With no file, the classifier alone is cross-validated on its own examples.
"""

import csv
from pathlib import Path
from typing import NamedTuple

import click
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from models.comments.clauses import sentences, words
from models.comments.highlights import MIN_COMMENTS, find_highlights
from models.comments.personal import FAIR, LABELS, Classifier, examples

FOLDS = 10


class Result(NamedTuple):
    text: str
    label: str
    quoted: list[str]  # The sentences or clauses of it that may be shown.


def screened(path: Path) -> list[Result]:
    """Each row is a course of its own, so that no row teaches the screen a name in another."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for number, row in enumerate(rows, start=2):
        if not row.get("text") or row.get("label") not in LABELS:
            raise click.ClickException(
                f"{path} row {number}: expected a text, and a label among {', '.join(LABELS)}"
            )
    padding = ["Fine."] * (MIN_COMMENTS - 1)  # One word is never quoted.
    comments = pd.DataFrame(
        [(str(at), 0, text) for at, row in enumerate(rows) for text in (row["text"], *padding)],
        columns=["course_id", "term", "text"],
    )
    found = find_highlights(comments, {}, {}).sentences
    quoted = found.groupby("course_id")["text"].agg(list)
    return [Result(r["text"], r["label"], quoted.get(str(at), [])) for at, r in enumerate(rows)]


def cross_validated() -> list[Result]:
    labelled, results = examples(), []
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    for train, test in folds.split(labelled, [label for _, label in labelled]):
        classifier = Classifier(labelled[at] for at in train)
        for text, label in (labelled[at] for at in test):
            passes = not classifier.is_personal(words(text))
            results.append(Result(text, label, sentences(text) if passes else []))
    return results


@click.command()
@click.argument("path", required=False, type=click.Path(True, dir_okay=False, path_type=Path))
@click.option("--errors", is_flag=True, help="List what was wrongly quoted or wrongly withheld.")
def main(path: Path | None, errors: bool) -> None:
    results = screened(path) if path else cross_validated()
    for label in LABELS:
        if not (own := [result for result in results if result.label == label]):
            continue
        passed = sum(bool(result.quoted) for result in own)
        in_part = sum(result.quoted not in ([], sentences(result.text)) for result in own)
        print(f"{label}: {passed} of {len(own)} pass ({passed / len(own):.1%}), {in_part} in part")
        for result in own:
            if errors and bool(result.quoted) != (label == FAIR):
                print(f"    {result.text}  ->  {' | '.join(result.quoted) or 'withheld'}")


if __name__ == "__main__":
    main()
