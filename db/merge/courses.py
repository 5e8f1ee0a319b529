"""Each course as its records together describe it."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from db.ingest.harvard import conventions as harvard
from db.merge.conventions import USUAL, Conventions, conventions_of
from db.schema.campus import Alias, Course, CourseId, Department, Level
from db.schema.keys import code_key, fold, split_code
from db.schema.meetings import COMPANIONS
from db.schema.records import AboutCourse, Listing
from db.schema.terms import WHOLE_YEAR, season_of, years_later

_CONVENTIONS = {"": USUAL, harvard.NAME: harvard.Harvard()}


class CourseRecord(NamedTuple):
    """What one record says of its course, in one shape whatever its kind."""

    course_id: str
    own_id: str  # Before cross-listings are merged.
    codes: Sequence[str]
    term: int = 0
    source: AboutCourse | None = None

    @property
    def is_listed(self) -> bool:
        return isinstance(self.source, Listing)

    @property
    def conventions(self) -> Conventions:
        return _CONVENTIONS[self.says("conventions") or ""]

    def says(self, name: str) -> Any:
        """A field of the record, or None if its kind has no such field."""
        return getattr(self.source, name, None)


def first_given(seen: Iterable[CourseRecord], name: str) -> Any:
    """A field, from the first record that has it."""
    values = (record.says(name) for record in seen)
    return next((value for value in values if value not in (None, "", (), [])), None)


class Departments:
    """A department is a subject code, unless a campus's own tables name another for it."""

    def __init__(self, records: Sequence[CourseRecord], configured: Mapping[str, str]) -> None:
        self._configured = {fold(name): division for name, division in configured.items()}
        self._departments, self._names, self._divisions = _Votes(), _Votes(), _Votes()
        self._conventions: dict[str, Conventions] = {}
        for record in records:
            if subject := split_code(record.codes[0])[0]:
                self._departments.add(subject, record.says("department"))
        for record in records:
            if department := self.of(record.codes[0], [record]):
                self._names.add(department, record.says("subject_name"))
                self._divisions.add((department, record.conventions), record.says("division"))
            if record.conventions is not USUAL:
                for code in record.codes:
                    self._conventions[split_code(code)[0]] = record.conventions

    def of(self, code: str, seen: list[CourseRecord]) -> str:
        subject = split_code(code)[0]
        return first_given(seen, "department") or self._departments.winner(subject) or subject

    def division(self, department: str) -> str:
        """The config's word comes first, then a plain table's, then the campus's conventions."""
        conventions = self._conventions.get(department, USUAL)
        return (
            self._configured.get(fold(department))
            or self._divisions.winner((department, USUAL))
            or conventions.division(department, self._divisions.winner((department, conventions)))
        )

    def row(self, department: str) -> Department:
        return Department(department, self._names.winner(department), self.division(department))


class _Votes:
    def __init__(self) -> None:
        self._counts: dict[Hashable, Counter[str]] = defaultdict(Counter)

    def add(self, about: Hashable, answer: str | None) -> None:
        if answer:
            self._counts[about][answer] += 1

    def winner(self, about: Hashable) -> str:
        return self._counts[about].most_common(1)[0][0] if about in self._counts else ""


_ARRANGED = re.compile(
    r"""\b(?: thes[ie]s | dissertat\w* | internships? | supervision$
        | (?: indep(?:\w*t)? | individual | directed | supervised | guided )
          \W+ (?:\w+\W+)? (?: stud\w* | stdy | res\w*rch | readings? | projects? | work | topics )
        | special \W+ (?: studies | study | reading )
        | (?: undergrad\w* | graduate | doctoral | honors | senior | laboratory | lab ) \W+ research
          (?! \s+ (?!in\b|for\b|or\b|and\b)\w )
        | readings? \W+ (?:and\W+)? research | graduate \W+ reading | reading \W+ course
        | (?: apprentice | graduate ) \W+ teaching
        | teaching \W+ (?: apprentice | assistant | fellow )\w*
        | senior \W+ tutorial | tutorial \W+ senior
        )\b
        | ^ (?: research | teaching ) $""",
    re.IGNORECASE | re.VERBOSE,
)
# "Thesis Writing Seminar" meets as any class does.
_TAUGHT = re.compile(r"(?i)\b(?:(?:pro)?seminar|workshop|colloquium|methods|intro\w*|prep\w*)\b")


def is_individual(title: str, kinds: Sequence[str]) -> bool:
    """Whether it is a thesis or the like, whose named supervisor its figures say nothing of.

    `kinds` are those of its meetings in the catalogs, if nothing else is known of it.
    """
    if kinds and all(map(_ARRANGED.search, kinds)):
        return True
    return bool(_ARRANGED.search(title)) and not _TAUGHT.search(title)


# A winter quarter has about as many courses as a fall. A January session has a few, and so has
# the third semester that some campuses fit into their vacation.
_MAYBE_SHORT = ("winter", "semester 3", "session 3")
_SMALLEST_FULL_TERM = 0.3


def short_seasons(runs: Iterable[tuple[str, int]]) -> set[str]:
    """Those whose weeks hold much more work than a full term's. Takes each course's id and term."""
    largest: Counter[str] = Counter()
    for term, courses in Counter(term for _, term in set(runs)).items():
        largest[season_of(term)] = max(largest[season_of(term)], courses)
    sizes = (size for season, size in largest.items() if season not in ("", "summer", WHOLE_YEAR))
    least = _SMALLEST_FULL_TERM * max(sizes, default=0)
    return {"summer", *(season for season in _MAYBE_SHORT if largest[season] < least)}


# A file holds a few strays from other terms, or a mistyped one. They must not retire the campus.
_SMALLEST_TERM_SHARE = 0.1
_YEARS_UNTIL_RETIRED = 2


class Courses(NamedTuple):
    by_id: dict[str, Course]
    aliases: list[Alias]
    ids: list[CourseId]
    departments: list[Department]


def describe_courses(records: Sequence[CourseRecord], divisions: Mapping[str, str]) -> Courses:
    departments = Departments(records, divisions)
    running = _still_running(records)
    codes = {record.codes[0] for record in records if record.conventions is USUAL}
    usual = conventions_of([split_code(code)[1] for code in codes])
    by_course = defaultdict(list)
    for record in sorted(records, key=lambda each: _most_telling_first(each, usual)):
        by_course[record.course_id].append(record)

    aliases = [alias for seen in by_course.values() for alias in _aliases(seen, departments)]
    # A course may be named for a cross-listing under which it has no record.
    ids = {key: key for key in by_course} | {each.own_id: each.course_id for each in records}
    return Courses(
        {
            key: _course(by_course[key], departments, usual, key in running)
            for key in sorted(by_course)
        },
        aliases,
        [CourseId(*pair) for pair in sorted(ids.items())],
        [departments.row(name) for name in sorted({alias.department for alias in aliases} - {""})],
    )


def _most_telling_first(record: CourseRecord, usual: Conventions) -> tuple:
    """The latest term; then a code that stands alone, and of those the one for undergraduates."""
    is_graduate = _code_level(record.codes[0], record, usual) is Level.GRADUATE
    is_other = record.own_id != record.course_id
    return -record.term, len(record.codes), is_graduate, is_other, not record.is_listed


def _course(
    seen: list[CourseRecord], departments: Departments, usual: Conventions, running: bool
) -> Course:
    code = seen[0].codes[0]
    department = departments.of(code, seen)
    listed = [record for record in seen if record.is_listed]
    description = first_given(listed, "description") or ""
    own_division = first_given([s for s in seen if s.conventions is USUAL], "division")
    # A catalog with no term is taken to be current, and it does not cut titles short.
    title = (
        first_given([s for s in listed if not s.term], "title") or first_given(seen, "title") or ""
    )
    return Course(
        course_id=seen[0].course_id,
        code=code,
        title=title,
        department=department,
        division=departments.division(department) or own_division or "",
        description=description,
        prerequisites=first_given(listed, "prerequisites") or stated_prerequisites(description),
        level=_level(seen, usual),
        running=running,
        last_term=seen[0].term,
        credits=_credits(listed),
        requirements="; ".join(first_given(listed, "requirements") or ()),
        restrictions=_restrictions(listed) or seen[0].conventions.restriction(department),
        individual=is_individual(title, _bare_kinds(seen)),
        corequisites=first_given(listed, "corequisites") or "",
        antirequisites=first_given(listed, "antirequisites") or "",
    )


def _credits(listed: list[CourseRecord]) -> str:
    """Those of a main section. A lab's row repeats them, says 0, or has a smaller share to add."""
    stating = [record for record in listed if record.says("credits")]
    latest = [record for record in stating if record.term == stating[0].term]
    of_kind: dict[str, str] = {}
    for record in sorted(latest, key=lambda each: each.says("credits") == "0"):
        kind = record.says("kind")
        of_kind.setdefault(kind if kind in COMPANIONS else "", record.says("credits"))
    main = of_kind.pop("", "")
    if main in ("", "0"):
        return max([main, *of_kind.values()])
    try:
        shares = [share for share in map(float, of_kind.values()) if share < float(main)]
        return f"{float(main) + sum(shares):g}" if any(shares) else main
    except ValueError:  # A range.
        return main


def _bare_kinds(seen: list[CourseRecord]) -> list[str]:
    """Catalogs call some real classes "reading and research". Those have reports or times."""
    is_bare = all(record.is_listed and not record.says("days") for record in seen)
    return list({record.says("kind") for record in seen} - {""}) if is_bare else []


def _restrictions(listed: list[CourseRecord]) -> str:
    """Only if no section of its latest term is open to all."""
    latest = [record.says("restrictions") for record in listed if record.term == listed[0].term]
    return Counter(latest).most_common(1)[0][0] if latest and all(latest) else ""


_STATED_PREREQUISITES = (
    r"(?im)(?<!recommended )(?<!suggested )\bpre-?requisite(?:s|\(s\))?:\s*"
    r"(.{3,}?)(?:(?<!e\.g)(?<!i\.e)\.\s|\.?$)"
)


def stated_prerequisites(description: str) -> str:
    """Where a catalog has no such column, its description often ends with them."""
    stated = re.search(_STATED_PREREQUISITES, description)
    return stated[1] if stated else ""


def _level(seen: list[CourseRecord], usual: Conventions) -> Level | None:
    """The lowest among its present codes: a course also listed for undergraduates is theirs."""
    present = [record for record in seen if record.term == seen[0].term]
    levels = [_code_level(code, record, usual) for record in present for code in record.codes]
    return min((level for level in levels if level is not None), default=None)


def _code_level(code: str, record: CourseRecord, usual: Conventions) -> Level | None:
    graduate = record.says("graduate")
    subject, number = split_code(code)
    if graduate:
        return Level.GRADUATE
    conventions = usual if record.conventions is USUAL else record.conventions
    return conventions.level(subject, number, graduate is False) if subject else None


def _aliases(seen: list[CourseRecord], departments: Departments) -> list[Alias]:
    latest: dict[str, Alias] = {}
    for record in seen:
        for code in record.codes:
            if (key := code_key(code)) not in latest:
                # A row's department is that of its first code, not of those it is listed with.
                department = departments.of(code, [s for s in seen if code == s.codes[0]])
                latest[key] = Alias(key, record.course_id, code, department, record.term)
    return list(latest.values())


def _still_running(records: Sequence[CourseRecord]) -> set[str]:
    """Catalogs are partial, so it takes two years of reports without a course to show it gone."""
    last = max(_main_terms(s.term for s in records if not s.is_listed), default=0)
    since = years_later(last, -_YEARS_UNTIL_RETIRED) + 1 if last else 0
    dated = {s.course_id for s in records if s.term}
    return {
        s.course_id
        for s in records
        if s.term >= since or (not s.term and (s.is_listed or s.course_id not in dated))
    }


def _main_terms(terms: Iterable[int]) -> set[int]:
    sizes = Counter(filter(None, terms))
    largest = max(sizes.values(), default=0)
    least = max(_SMALLEST_TERM_SHARE * largest, min(2, largest))
    return {term for term, size in sizes.items() if size >= least}
