"""From the entries of sources/ to the tidy tables that every model reads."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeVar

import pandas as pd

from db.campus.classes import merge_reports
from db.campus.comments import with_loose_comments
from db.campus.courses import course_tables
from db.campus.identity import Identities
from db.campus.offerings import FIGURES, class_tables
from db.campus.sightings import Rows, Sighting
from db.sources.entries import Entry
from db.sources.records import Comment, Listing, Post, Rating, Report

# Columns are text unless marked: # a whole number, % a number that may be missing.
SCHEMA = {
    "courses": "course_id code title department division description prerequisites %level "
    "#running seasons",
    "aliases": "key course_id code department #last_term",
    "course_ids": "any_id course_id",
    "departments": "department name division",
    "offerings": "#offering_id course_id code title #term #year section department division "
    "%instructor_rating %lowest_instructor_rating #comments %" + " %".join(FIGURES),
    "instructors": "instructor_id name #identified",
    "teaching": "instructor_id #offering_id %rating %responses",
    "comments": "#comment_id course_id %offering_id #term text",
    "schedule": "course_id #term section days %start %end instructors",
    "ratings": "user course_id course %rating comment date",
    "posts": "tagger tag content role",
}
_TYPES = {"#": "int64", "%": "float64"}

R = TypeVar("R", Report, Listing, Comment, Rating, Post)


def tidy_tables(entries: Sequence[Entry], divisions: Mapping[str, str]) -> dict[str, pd.DataFrame]:
    entries = sorted(entries, key=lambda entry: entry.added)
    reports, comments = _of_kind(Report, entries), _of_kind(Comment, entries)
    listings = [listing for found in reversed(_of_kind(Listing, entries)) for listing in found]
    loose = [comment for found in comments for comment in found]
    identities = Identities([*listings, *(r for found in reports for r in found), *loose])
    classes, unplaced = with_loose_comments(
        merge_reports(reports, identities), comments, identities
    )
    ratings, rated = _ratings(_of_kind(Rating, entries), identities)

    described: list[tuple[str, Report | Listing]] = [
        *((identities.of(listing), listing) for listing in listings),
        *(pair for found in classes for pair in zip(found.ids, found.reports, strict=True)),
    ]
    sightings = [Sighting(identities.course(i), i, r.codes, r.term, r) for i, r in described]
    known = {sighting.course_id for sighting in sightings}
    tables = course_tables([*sightings, *(s for s in rated if s.course_id not in known)], divisions)
    courses = {course["course_id"]: course for course in tables["courses"]}
    tables |= class_tables(classes, listings, identities, courses)
    tables["comments"] += unplaced
    _count_comments(tables["offerings"], tables["comments"])
    tables |= {
        "schedule": _schedule(_of_kind(Listing, entries), identities),
        "posts": _posts(entries),
    }
    return {name: _frame(name, rows) for name, rows in {**tables, "ratings": ratings}.items()}


def _of_kind(kind: type[R], entries: Sequence[Entry]) -> list[list[R]]:
    return [[record for record in entry.records if isinstance(record, kind)] for entry in entries]


def _frame(name: str, rows: Rows | pd.DataFrame) -> pd.DataFrame:
    types = {column.lstrip("#%"): _TYPES.get(column[0], "str") for column in SCHEMA[name].split()}
    return pd.DataFrame(rows, columns=list(types)).astype(types).reset_index(drop=True)


def _count_comments(offerings: Rows, comments: Rows) -> None:
    for comment_id, comment in enumerate(comments, 1):
        comment["comment_id"] = comment_id
    counts = Counter(comment.get("offering_id") for comment in comments)
    for offering in offerings:
        offering["comments"] = counts[offering["offering_id"]]


def _schedule(entries: list[list[Listing]], identities: Identities) -> Rows:
    """Each distinct meeting, from the latest catalog that has that course in that term."""
    meetings: dict[tuple[str, int], dict[tuple, dict]] = {}
    for listings in entries:
        own = defaultdict[tuple[str, int], dict[tuple, dict]](dict)
        for listing in filter(lambda listing: listing.term, listings):
            course_id = identities.course(identities.of(listing))
            row = listing._asdict() | {
                "course_id": course_id,
                "instructors": ", ".join(listing.instructors),
            }
            # A cross-listed course is listed under each of its codes.
            own[course_id, listing.term][
                listing.days, listing.start, listing.end, row["instructors"]
            ] = row
        meetings |= own
    return [row for rows in meetings.values() for row in rows.values()]


def _ratings(
    entries: list[list[Rating]], identities: Identities
) -> tuple[pd.DataFrame, list[Sighting]]:
    """A user's latest word on each course, and the courses that they name."""
    ratings = pd.DataFrame([row for rows in entries for row in rows], columns=Rating._fields)
    own_ids = {course: identities.of_code(course) for course in ratings["course"].unique()}
    course_ids = {course: identities.course(own) for course, own in own_ids.items()}
    ratings["course_id"] = ratings["course"].map(course_ids)
    # An enrolment without stars does not take back an earlier rating.
    says_something = ratings["rating"].notna() | (ratings["comment"] != "")
    ranked = ratings.assign(says=says_something).sort_values(["says", "date"], kind="stable")
    latest = ranked.drop_duplicates(["user", "course_id"], keep="last").sort_index()
    return latest, [Sighting(course_ids[c], own, [c]) for c, own in own_ids.items()]


def _posts(entries: Sequence[Entry]) -> Rows:
    """In file order. A post that an earlier entry gave the same tagger is not counted again."""
    rows: Rows = []
    earlier: set[tuple[str, Post]] = set()
    for entry, posts in zip(entries, _of_kind(Post, entries), strict=True):
        keys = [(entry.tagger, post) for post in posts]
        rows += [
            {"tagger": name, **post._asdict()} for name, post in keys if (name, post) not in earlier
        ]
        earlier.update(keys)
    return rows
