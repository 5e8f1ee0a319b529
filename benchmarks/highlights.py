"""Times the highlights beside VADER on the same comments, and reports their accuracy.

    python -m benchmarks.highlights [--unlabelled]

Accuracy comes from the verdicts in highlights_labels.csv, which are model-labelled and keyed by a
hash of the point. Changing the method changes the sample; --unlabelled prints what needs judging.
"""

import sys
import tempfile
from hashlib import sha256
from pathlib import Path

import click
import pandas as pd
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.timing import SHARED_DATA, side_by_side
from bot.pipeline.stage import Build, Job, Tables
from bot.pipeline.stages.highlights import find_points
from db.folder import Folder
from db.ingest.entries import Entry
from db.ingest.recognition import read_path
from db.merge.tidy import tidy_tables
from db.schema.campus import ClassComment, CourseId
from db.schema.quotes import FurtherQuote, Highlight
from db.settings import Settings

LABELS = Path(__file__).with_name("highlights_labels.csv")
FIRST_SAMPLED_HASH = "92"  # Points with lower hashes were read to mend the rules.
SAMPLE_SIZE = 200
STOCK_STATEMENTS = 20
MAX_STOCK_SHARE = 0.2
HASH_DIGITS = 16
READ_WHILE_TUNING = {"115384", "113326", "218240"}  # COMPSCI 124, ECON 10A, GENED 1025


def build(campus: Tables) -> Tables:
    with tempfile.TemporaryDirectory() as root:
        return find_points(Job(Build(Folder(Path(root)), Settings()), campus, print))


def held_out(points: pd.DataFrame, course_ids: pd.DataFrame) -> pd.DataFrame:
    """The points of courses that played no part in tuning, shuffled by their hashes."""
    even = course_ids["any_id"].map(lambda any_id: sha256(any_id.encode()).digest()[0] % 2 == 0)
    tuned_on = READ_WHILE_TUNING | set(course_ids["course_id"][even])
    return hashed(points[~points["course_id"].isin(tuned_on)]).sort_values("hash")


def hashed(points: pd.DataFrame) -> pd.DataFrame:
    rows = points[["course_id", "kind", "text", "quote"]].to_numpy()
    return points.assign(
        hash=[sha256("\n".join(row).encode()).hexdigest()[:HASH_DIGITS] for row in rows]
    )


def stock_share(statements: pd.Series) -> float:
    commonest = statements[statements != ""].value_counts().head(STOCK_STATEMENTS)
    return commonest.sum() / len(statements)


def report_counts(found: Tables, comments: pd.DataFrame) -> None:
    texts = comments.groupby("course_id")["text"].agg(list)
    quotes = pd.concat([found[Highlight], found[FurtherQuote]])
    verbatim = sum(
        any(quote in text for text in texts[course])
        for course, quote in zip(quotes["course_id"], quotes["quote"], strict=True)
    )
    print(f"quotes found verbatim: {verbatim:,} of {len(quotes):,}")
    for column, name in (("text", "as shown"), ("gist", "by the claim that their quote makes")):
        share = stock_share(found[Highlight][column])
        print(f"points among the {STOCK_STATEMENTS} commonest, {name}: {share:.0%}")
    points = found[Highlight]["course_id"].value_counts().reindex(texts.index, fill_value=0)
    for min_comments, min_points in ((5, 1), (10, 2)):
        served = points[texts.map(len) >= min_comments] >= min_points
        print(
            f"courses with {min_comments}+ comments that get {min_points}+ points: "
            f"{served.sum():,} of {len(served):,} ({served.mean():.1%})"
        )


def report_labels(check: str, sample: pd.DataFrame, show_unlabelled: bool) -> None:
    labels = pd.read_csv(LABELS, dtype={"hash": str}, index_col="hash")[check].dropna()
    verdicts = sample["hash"].map(labels)
    print(
        f"{check}: {verdicts.sum():.0f} of {verdicts.count()} ({verdicts.mean():.1%}); "
        f"{verdicts.isna().sum()} of the sample unlabelled"
    )
    if show_unlabelled and verdicts.isna().any():
        print(
            sample[verdicts.isna()].to_csv(columns=["hash", "kind", "gist", "quote"], index=False)
        )


@click.command()
@click.option("--unlabelled", is_flag=True, help="Print the sampled points that have no verdict.")
def main(unlabelled: bool) -> None:
    sources = read_path(SHARED_DATA / "qguide", Settings())
    # The labelled sample was drawn from every class, however small.
    campus = tidy_tables([Entry(sources.records)], Settings(min_responses=1))
    # One round, since a real build also starts with a cold dictionary.
    texts, vader = campus[ClassComment]["text"], SentimentIntensityAnalyzer()
    side_by_side(
        f"highlights of {len(texts):,} comments, beside VADER",
        lambda: build(campus),
        lambda: texts.map(vader.polarity_scores),
        rounds=1,
    )
    found = build(campus)
    report_counts(found, campus[ClassComment])
    sample = held_out(found[Highlight], campus[CourseId])
    sample = sample[sample["hash"] >= FIRST_SAMPLED_HASH].head(SAMPLE_SIZE)
    for check in ("right_section", "names_nobody"):
        report_labels(check, sample, unlabelled)
    if stock_share(found[Highlight]["text"]) >= MAX_STOCK_SHARE:
        sys.exit(f"{MAX_STOCK_SHARE:.0%} or more of the points are stock statements.")


if __name__ == "__main__":
    main()
