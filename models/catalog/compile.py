"""From the tidy tables and the forecasts to the Catalog."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import ndtri

from db.schema.analytics import CourseGpa, Gem, Workload
from db.schema.campus import Alias, Class, ClassComment, Course, Department, Meeting, Team
from db.schema.keys import code_key, split_code
from db.schema.quotes import Absence
from db.schema.row import Row
from db.schema.standings import CourseTerm
from db.schema.terms import Calendar, academic_year, as_years, is_whole_year, season_of, unpack
from models.catalog import graph
from models.catalog.attributes import GENERAL_EDUCATION, Catalog
from models.catalog.eligibility import open_to
from models.catalog.mentions import Codes
from models.catalog.prerequisites import Entry, Requisites, conditions, former_code, read_requisites
from models.catalog.rules import takes
from models.text.terms import stems

Table = Callable[[type[Row]], pd.DataFrame]

_GEN_ED = r"(?i)^(?:gen(?:eral)?\W?ed(?:ucation)?|GE|core)\b"
_RECENT_YEARS = 2
_STRAY_SHARE = 0.05  # Of the largest term. A season with fewer courses is not one of the usual.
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
    codes = _codes(table, courses, shorthand)
    entries = [Entry(*row) for row in courses[list(Entry._fields)].itertuples(index=False)]
    renumbered, codes = _renumbered(courses, codes)
    requisites = [read_requisites(course, entry, codes) for course, entry in enumerate(entries)]
    courses["conditions"] = list(map(conditions, requisites, entries, strict=True))
    rules = courses[["restrictions", "conditions", "title", "subject"]]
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
        requisites=graph.stored(requisites),
        renumbered=_pairs(renumbered),
        lacks_entry=_lacks_entry(courses),
        **_course_order(courses, requisites, table(ClassComment), codes),
        terms=terms,
        is_short=np.isin(terms, short),
        has_times=bool((meetings["days"] != "").any()),
        last_reported=int(table(Class)["term"].to_numpy().max(initial=0)),
        listed=listed,
        **_seasons(table(Class), meetings, ids, short),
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


def _codes(table: Table, courses: pd.DataFrame, shorthand: Mapping[str, str]) -> Codes:
    aliases = table(Alias).sort_values("last_term", kind="stable")
    names = table(Department).set_index("department")["name"]
    subjects = dict(shorthand)
    for department, code in aliases.groupby("department")["code"].last().items():
        subjects[names.get(department, "")] = subjects[str(department)] = split_code(code)[0]
    places = pd.Index(courses["course_id"]).get_indexer(pd.Index(aliases["course_id"]))
    return Codes(
        dict(zip(aliases["key"], places.tolist(), strict=True)),
        courses["code"].tolist(),
        courses["title"].tolist(),
        {code_key(name): subject for name, subject in subjects.items() if name},
    )


def _renumbered(courses: pd.DataFrame, codes: Codes) -> tuple[list[tuple[int, int]], Codes]:
    """Each course with the one it was, and codes in which an old number means the new course."""
    claims = defaultdict(list)
    for course, description in enumerate(courses["description"]):
        if former := former_code(description, codes):
            claims[former].append(course)
    is_current = (courses["running"] & (courses["description"] != "")).tolist()
    pairs, moved = [], {}
    for former, (course, *others) in claims.items():
        # It may have been split in two, or its number given to another course.
        if not others and (former.course is None or not is_current[former.course]):
            moved[code_key(former.code)] = course
            pairs += [] if former.course is None else [(course, former.course)]
    return pairs, replace(codes, positions={**codes.positions, **moved})


def _lacks_entry(courses: pd.DataFrame) -> np.ndarray:
    is_blank = (courses[list(Entry._fields)] == "").all(axis=1).to_numpy(bool)
    descriptions = courses["description"][courses["running"].astype(bool)]
    return is_blank & (2 * (descriptions != "").sum() > len(descriptions))


def _pairs(rows: Iterable[tuple[int, int]]) -> np.ndarray:
    return np.array(list(dict.fromkeys(rows)), int).reshape(-1, 2)


def _seasons(
    classes: pd.DataFrame, meetings: pd.DataFrame, ids: pd.Index, short: pd.Series
) -> dict[str, np.ndarray]:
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
    return {
        "season_names": np.array(names, str),
        "seasons": listed | (ran & ~has_moved),
        **_year(seen["term"], short),
    }


def _year(terms: pd.Series, short: pd.Series) -> dict[str, np.ndarray]:
    """`terms` has a row for each course in each term."""
    sizes = Counter(term for term in terms.tolist() if not is_whole_year(term))
    largest = {season_of(term): term for term, _ in reversed(sizes.most_common())}
    usual = max(sizes, key=sizes.__getitem__, default=0)
    shortened = {"summer", *map(season_of, short.unique())}
    minor = [
        season
        for season, term in largest.items()
        if season in shortened
        or sizes[term] < _STRAY_SHARE * sizes[usual]
        or (unpack(term).kind != unpack(usual).kind and season_of(usual) not in shortened)
    ]
    months = {name: unpack(t).months - 12 * academic_year(t) for name, t in largest.items()}
    year = sorted(months, key=months.__getitem__)
    return {"year": np.array(year, str), "minor_seasons": np.array(minor, str)}


def _course_order(
    courses: pd.DataFrame, requisites: list[Requisites], comments: pd.DataFrame, codes: Codes
) -> dict[str, np.ndarray]:
    """Which courses come before which: by the catalog, by their titles, and by comments."""
    named = [(course, take) for course, each in enumerate(requisites) for take in takes(each.rule)]
    needs = [(course, take.course) for course, take in named if take.course is not None]
    earlier = [
        (c, take.course) for c, take in named if not (take.course is None or take.concurrent)
    ]
    return {
        "has_prerequisites": np.array([each.has_prerequisites for each in requisites], bool),
        "needs": _pairs(needs),
        "bars": _pairs(pair for each in requisites for pair in each.bars),
        "introductions": _pairs(_introductions(courses)),
        "follows": _pairs([*earlier, *_named_in_comments(courses, comments, codes)]),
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
    courses: pd.DataFrame, comments: pd.DataFrame, codes: Codes
) -> Iterator[tuple[int, int]]:
    """Each course, with the earlier ones that its comments name, as in "take STAT 110 first"."""
    about = pd.Index(courses["course_id"]).get_indexer(pd.Index(comments["course_id"])).tolist()
    mentions = Counter(
        (course, named)
        for course, found in zip(about, comments["text"].str.findall(_CODE), strict=True)
        for named in {codes.find(*code) for code in found}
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
