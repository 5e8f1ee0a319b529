"""From the tidy tables and the forecasts to the Catalog."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import count

import numpy as np
import pandas as pd
from scipy.special import ndtri

from db.schema.analytics import CourseGpa, Gem, Workload
from db.schema.campus import Alias, Class, ClassComment, Course, Department, Meeting, Team
from db.schema.keys import code_key, split_code
from db.schema.quotes import Absence
from db.schema.row import Row
from db.schema.standings import CourseTerm
from db.schema.terms import Calendar, as_years, season_of
from models.catalog.attributes import GENERAL_EDUCATION, Catalog
from models.catalog.eligibility import open_to
from models.catalog.prerequisites import Find, course_finder, read_prerequisites
from models.text.terms import stems

Table = Callable[[type[Row]], pd.DataFrame]

_GEN_ED = r"(?i)^(?:gen(?:eral)?\W?ed(?:ucation)?|GE|core)\b"
_RECENT_YEARS = 2
_INTRODUCTION = r"(?i)\b(?:intro\w*|elementary|beginning|principles|fundamentals|basics?)\b"
_CODE = r"\b([A-Za-z]{2,8}) ?(\d{1,4}[A-Za-z]{0,2})\b"
# A course follows another if this many of its comments, and this share of them, name the other.
_FEWEST_MENTIONS, _LEAST_SHARE = 2, 0.02


def compile_catalog(table: Table, shorthand: Mapping[str, str]) -> Catalog:
    courses = table(Course).sort_values("course_id", ignore_index=True)
    ids, meetings, gems = pd.Index(courses["course_id"]), table(Meeting), table(Gem)

    def in_order(rows: pd.DataFrame, column: str) -> np.ndarray:
        return rows.set_index("course_id")[column].reindex(ids).to_numpy(float, na_value=np.nan)

    names = table(Department).set_index("department")["name"]
    courses["subject"] = courses["department"].map(names).astype("str").fillna("")
    courses["number"] = np.array([_number(code) for code in courses["code"]], float)
    rules = courses[["restrictions", "prerequisites", "title", "subject"]]
    terms = np.unique(meetings["term"].to_numpy(int))
    listed = np.zeros((len(ids), len(terms)), bool)
    listed[
        ids.get_indexer(pd.Index(meetings["course_id"])), terms.searchsorted(meetings["term"])
    ] = True
    # A summer week is not comparable with the others.
    hours = in_order(table(Workload).query("not short"), "hours_next")
    reports = table(CourseTerm).query("not short").dropna(subset="hours").sort_values("term")
    short = pd.concat([table(Team), table(Class)]).query("short")["term"]
    return Catalog(
        departments=np.array(courses["department"].tolist(), str),
        **_labels(table, courses, ids),
        level=courses["level"].to_numpy(float),
        number=courses["number"].to_numpy(),
        is_introduction=courses["title"].str.contains(_INTRODUCTION).to_numpy(bool),
        running=courses["running"].to_numpy(bool),
        individual=courses["individual"].to_numpy(bool),
        open_to=np.array([open_to(*row) for row in rules.itertuples(index=False)], int),
        **_course_order(courses, table(ClassComment), _finder(table, ids, shorthand)),
        terms=terms,
        is_short=np.isin(terms, short),
        has_times=bool((meetings["days"] != "").any()),
        last_reported=int(table(Class)["term"].to_numpy().max(initial=0)),
        listed=listed,
        **_seasons(table(Class), meetings, ids),
        hours=hours,
        hours_reported=in_order(reports.drop_duplicates("course_id", keep="last"), "hours"),
        gpa=in_order(table(CourseGpa), "median"),
        gem=in_order(gems, "gem"),
        gem_score=normal_scores(in_order(gems, "gem")),
        hours_score=normal_scores(hours),
        praise_score=normal_scores(in_order(gems, "recommend")),
    )


def _number(code: str) -> float:
    """To three figures, so that 1240 is beside 124."""
    digits = re.search(r"[0-9]{1,3}", split_code(code)[1])
    return int(digits[0]) if digits else np.nan


def normal_scores(figures: np.ndarray) -> np.ndarray:
    ranks = pd.Series(figures).rank()
    return ndtri((ranks - 0.5) / ranks.count()).to_numpy()


def _labels(table: Table, courses: pd.DataFrame, ids: pd.Index) -> dict[str, np.ndarray]:
    """A cross-listed course is in each of its departments, and in their divisions."""
    places = table(Alias)[["course_id", "department"]].merge(table(Department))
    met = courses[["course_id"]].assign(requirement=courses["requirements"].str.split("; "))
    met = met.explode("requirement")
    sources = [(places, "department"), (places, "division"), (courses, "division")]
    # Students ask by a code's subject too, and one department may have many: BILD is in BIOL.
    subjects = table(Alias)["code"].map(lambda code: split_code(code)[0])
    sources.append((table(Alias).assign(department=subjects), "department"))
    sources.append((table(Absence).rename(columns={"chore": "without"}), "without"))
    labels = pd.concat(
        rows[["course_id"]].assign(kind=kind, name=rows[kind].astype(str))
        for rows, kind in [*sources, (met, "requirement")]
    ).query("name != ''")
    # Gen Eds are those that are called so. Where none is, they are all that meet a requirement.
    gen_eds = labels[labels["name"].str.contains(_GEN_ED) & (labels["kind"] != "department")]
    gen_eds = labels.query("kind == 'requirement'") if gen_eds.empty else gen_eds
    labels = pd.concat([labels, gen_eds.assign(kind="requirement", name=GENERAL_EDUCATION)])
    label, names = pd.factorize(labels["kind"] + ":" + labels["name"], sort=True)
    pairs = np.column_stack([label, ids.get_indexer(pd.Index(labels["course_id"]))])
    return {"labels": np.array(names.tolist(), str), "labelled": np.unique(pairs, axis=0)}


def _finder(table: Table, ids: pd.Index, shorthand: Mapping[str, str]) -> Find:
    aliases = table(Alias).sort_values("last_term", kind="stable")
    names = table(Department).set_index("department")["name"]
    subjects = dict(shorthand)
    for department, code in aliases.groupby("department")["code"].last().items():
        subjects[names.get(department, "")] = subjects[str(department)] = split_code(code)[0]
    return course_finder(
        dict(
            zip(
                aliases["key"],
                ids.get_indexer(pd.Index(aliases["course_id"])).tolist(),
                strict=True,
            )
        ),
        {code_key(name): subject for name, subject in subjects.items() if name},
    )


def _seasons(classes: pd.DataFrame, meetings: pd.DataFrame, ids: pd.Index) -> dict[str, np.ndarray]:
    """Those of the coming catalogs that list it, and, as catalogs are partial, of its last years.

    But a course has moved if a season's catalog lacks it, and another's has it for the first time.
    """
    seen = pd.concat([classes, meetings], ignore_index=True)[["course_id", "term"]]
    seen = seen.drop_duplicates().query("term > 0")
    names = Calendar(set(seen["term"])).seasons

    def marked(rows: pd.DataFrame) -> np.ndarray:
        marks = np.zeros((len(ids), len(names)), bool)
        seasons = pd.Index(names).get_indexer(pd.Index(rows["term"].map(season_of)))
        marks[ids.get_indexer(pd.Index(rows["course_id"])), seasons] = True
        return marks

    is_coming = seen["term"] > classes["term"].to_numpy().max(initial=0)
    past = seen[~is_coming].assign(years=lambda rows: rows["term"].map(as_years).astype(float))
    age = past.groupby("course_id")["years"].transform("max") - past["years"]
    listed, ran = marked(seen[is_coming]), marked(past[age < _RECENT_YEARS])
    has_moved = (listed & ~ran).any(axis=1, keepdims=True) & listed.any(axis=0)
    return {"season_names": np.array(names, str), "seasons": listed | (ran & ~has_moved)}


def _course_order(
    courses: pd.DataFrame, comments: pd.DataFrame, find: Find
) -> dict[str, np.ndarray]:
    """Which courses come before which: by the catalog, by their titles, and by comments."""
    needs, bars, group_ids = list[tuple[int, ...]](), list(_introductions(courses)), count()
    for course, text in enumerate(courses["prerequisites"]):
        found = read_prerequisites(text, find)
        bars += [(course, other) for other in found.bars]
        for group, group_id in zip(found.groups, group_ids, strict=False):
            needs += [(course, group_id, each) for each in dict.fromkeys(group) if each != course]
    follows = [
        *((course, needed) for course, _, needed in needs),
        *_named_in_comments(courses, comments, find),
    ]
    return {
        "needs": np.array(needs, int).reshape(-1, 3),
        "bars": np.array(bars, int).reshape(-1, 2),
        "follows": np.array(follows, int).reshape(-1, 2),
    }


def _introductions(courses: pd.DataFrame) -> Iterator[tuple[int, int]]:
    """Each "Introduction to X", with its department's later courses that have X in their titles."""
    topics = [
        [*{*stems(title)} - {*stems(f"{subject} introduction principles")}]
        for title, subject in zip(courses["title"], courses["subject"], strict=True)
    ]
    titled = courses[["department", "level", "number", "title"]].assign(
        topic=pd.Series(topics, courses.index, object)
    )
    titled = titled.query("department != ''").explode("topic").dropna(subset="topic").reset_index()
    pairs = titled[titled["title"].str.contains(_INTRODUCTION)].merge(
        titled[~titled["title"].str.contains(_INTRODUCTION)], on=["department", "topic"]
    )
    pairs = pairs.query("level_x <= level_y and number_x < number_y")
    yield from sorted(set(zip(pairs["index_x"], pairs["index_y"], strict=True)))


def _named_in_comments(
    courses: pd.DataFrame, comments: pd.DataFrame, find: Find
) -> Iterator[tuple[int, int]]:
    """Each course, with the earlier ones that its comments name, as in "take STAT 110 first"."""
    about = pd.Index(courses["course_id"]).get_indexer(pd.Index(comments["course_id"])).tolist()
    mentions = Counter(
        (course, named)
        for course, codes in zip(about, comments["text"].str.findall(_CODE), strict=True)
        for named in {find(*code) for code in codes}
        if named is not None
    )
    totals, order = Counter(about), courses[["level", "number"]].to_numpy(float).tolist()
    departments = courses["department"].tolist()
    is_introduction = courses["title"].str.contains(_INTRODUCTION).tolist()
    for (course, named), times in mentions.items():
        # One department's introduction names another's as an alternative, not as a prerequisite.
        if is_introduction[course] and departments[course] != departments[named]:
            continue
        is_often = times >= max(_FEWEST_MENTIONS, _LEAST_SHARE * totals[course])
        if is_often and order[named] < order[course]:
            yield course, named
