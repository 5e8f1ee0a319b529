"""Each course as its records together describe it."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from db.ingest.harvard import conventions as harvard
from db.merge.conventions import USUAL, Conventions, conventions_of
from db.schema.campus import Alias, Course, CourseId, Department
from db.schema.keys import code_key, fold, split_code
from db.schema.levels import Level
from db.schema.records import AboutCourse, Listing
from db.schema.terms import SEASONS, season_of, term_of, year_of

_CONVENTIONS = {"": USUAL, harvard.NAME: harvard.Harvard()}


class Sighting(NamedTuple):
    """One record's word on a course."""

    course_id: str
    own_id: str  # Before cross-listings are merged.
    codes: Sequence[str]
    term: int = 0
    record: AboutCourse | None = None

    @property
    def is_listed(self) -> bool:
        return isinstance(self.record, Listing)

    @property
    def conventions(self) -> Conventions:
        return _CONVENTIONS[self.says("conventions") or ""]

    def says(self, name: str) -> Any:
        """A field of the record, or None if its kind has no such field."""
        return getattr(self.record, name, None)


def first(seen: Iterable[Sighting], name: str) -> Any:
    """A field, from the first sighting that has it."""
    values = (sighting.says(name) for sighting in seen)
    return next((value for value in values if value not in (None, "", (), [])), None)


class Departments:
    """A department is a subject code, unless a campus's own tables name another for it."""

    def __init__(self, sightings: Sequence[Sighting], configured: Mapping[str, str]) -> None:
        self._configured = {fold(name): division for name, division in configured.items()}
        self._departments, self._names, self._divisions = _Votes(), _Votes(), _Votes()
        self._conventions: dict[str, Conventions] = {}
        for sighting in sightings:
            if subject := split_code(sighting.codes[0])[0]:
                self._departments.add(subject, sighting.says("department"))
        for sighting in sightings:
            if department := self.of(sighting.codes[0], [sighting]):
                self._names.add(department, sighting.says("subject_name"))
                self._divisions.add((department, sighting.conventions), sighting.says("division"))
            if sighting.conventions is not USUAL:
                for code in sighting.codes:
                    self._conventions[split_code(code)[0]] = sighting.conventions

    def of(self, code: str, seen: list[Sighting]) -> str:
        subject = split_code(code)[0]
        return first(seen, "department") or self._departments.winner(subject) or subject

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


# Theses, independent study and the like: an arrangement with a supervisor, not a class.
#
# One person is often named on all of a department's, so their figures say nothing of that person.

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
    """`kinds` are those of its meetings in the catalogs, if nothing else is known of it."""
    if kinds and all(map(_ARRANGED.search, kinds)):
        return True
    return bool(_ARRANGED.search(title)) and not _TAUGHT.search(title)


# A winter quarter has about as many courses as a fall. A January session has a few.
_SMALLEST_FULL_WINTER = 0.3


def short_seasons(runs: Iterable[tuple[str, int]]) -> set[str]:
    """From each course's id and term."""
    largest: Counter[str] = Counter()
    for term, courses in Counter(term for _, term in set(runs)).items():
        largest[season_of(term)] = max(largest[season_of(term)], courses)
    is_january = largest["winter"] < _SMALLEST_FULL_WINTER * max(largest["fall"], largest["spring"])
    return {"summer", "winter"} if is_january else {"summer"}


# A file holds a few strays from other terms, or a mistyped one. They must not retire the campus.
_SMALLEST_TERM_SHARE = 0.1
_YEARS_UNTIL_RETIRED = 2


class Courses(NamedTuple):
    by_id: dict[str, Course]
    aliases: list[Alias]
    ids: list[CourseId]
    departments: list[Department]


def describe_courses(sightings: Sequence[Sighting], divisions: Mapping[str, str]) -> Courses:
    departments = Departments(sightings, divisions)
    running = _still_running(sightings)
    codes = {sighting.codes[0] for sighting in sightings if sighting.conventions is USUAL}
    usual = conventions_of([split_code(code)[1] for code in codes])
    by_course = defaultdict(list)
    for sighting in sorted(sightings, key=lambda each: _most_telling_first(each, usual)):
        by_course[sighting.course_id].append(sighting)

    aliases = [alias for seen in by_course.values() for alias in _aliases(seen, departments)]
    return Courses(
        {
            key: _course(by_course[key], departments, usual, key in running)
            for key in sorted(by_course)
        },
        aliases,
        [CourseId(*ids) for ids in sorted({(s.own_id, s.course_id) for s in sightings})],
        [departments.row(name) for name in sorted({alias.department for alias in aliases} - {""})],
    )


def _most_telling_first(sighting: Sighting, usual: Conventions) -> tuple:
    """The latest term; then a code that stands alone, and of those the one for undergraduates."""
    is_graduate = _code_level(sighting.codes[0], sighting, usual) is Level.GRADUATE
    is_other = sighting.own_id != sighting.course_id
    return -sighting.term, len(sighting.codes), is_graduate, is_other, not sighting.is_listed


def _course(
    seen: list[Sighting], departments: Departments, usual: Conventions, running: bool
) -> Course:
    code = seen[0].codes[0]
    department = departments.of(code, seen)
    listed = [sighting for sighting in seen if sighting.is_listed]
    description = first(listed, "description") or ""
    seasons = {season_of(sighting.term) for sighting in seen}
    own_division = first([s for s in seen if s.conventions is USUAL], "division")
    # A catalog with no term is taken to be current, and it does not cut titles short.
    title = first([s for s in listed if not s.term], "title") or first(seen, "title") or ""
    return Course(
        course_id=seen[0].course_id,
        code=code,
        title=title,
        department=department,
        division=departments.division(department) or own_division or "",
        description=description,
        prerequisites=first(listed, "prerequisites") or _stated_prerequisites(description),
        level=_level(seen, usual),
        running=running,
        last_term=seen[0].term,
        seasons=" ".join(season for season in reversed(SEASONS) if season in seasons),
        credits=first(listed, "credits") or "",
        requirements="; ".join(first(listed, "requirements") or ()),
        restrictions=_restrictions(listed) or seen[0].conventions.restriction(department),
        individual=is_individual(title, _bare_kinds(seen)),
    )


def _bare_kinds(seen: list[Sighting]) -> list[str]:
    """Catalogs call some real classes "reading and research". Those have reports or times."""
    is_bare = all(sighting.is_listed and not sighting.says("days") for sighting in seen)
    return list({sighting.says("kind") for sighting in seen} - {""}) if is_bare else []


def _restrictions(listed: list[Sighting]) -> str:
    """Only if no section of its latest term is open to all."""
    latest = [
        sighting.says("restrictions") for sighting in listed if sighting.term == listed[0].term
    ]
    return Counter(latest).most_common(1)[0][0] if latest and all(latest) else ""


def _stated_prerequisites(description: str) -> str:
    """Where a catalog has no such column, its description often ends with them."""
    stated = re.search(r"(?im)\bpre-?requisites?:\s*(.{3,300}?)(?:\.\s|\.?$)", description)
    return stated[1] if stated else ""


def _level(seen: list[Sighting], usual: Conventions) -> Level | None:
    """The lowest among its present codes: a course also listed for undergraduates is theirs."""
    present = [sighting for sighting in seen if sighting.term == seen[0].term]
    levels = [_code_level(code, sighting, usual) for sighting in present for code in sighting.codes]
    return min((level for level in levels if level is not None), default=None)


def _code_level(code: str, sighting: Sighting, usual: Conventions) -> Level | None:
    graduate = sighting.says("graduate")
    subject, number = split_code(code)
    if graduate:
        return Level.GRADUATE
    conventions = usual if sighting.conventions is USUAL else sighting.conventions
    return conventions.level(subject, number, graduate is False) if subject else None


def _aliases(seen: list[Sighting], departments: Departments) -> list[Alias]:
    latest: dict[str, Alias] = {}
    for sighting in seen:
        for code in sighting.codes:
            if (key := code_key(code)) not in latest:
                # A row's department is that of its first code, not of those it is listed with.
                department = departments.of(code, [s for s in seen if code == s.codes[0]])
                latest[key] = Alias(key, sighting.course_id, code, department, sighting.term)
    return list(latest.values())


def _still_running(sightings: Sequence[Sighting]) -> set[str]:
    """Catalogs are partial, so it takes two years of reports without a course to show it gone."""
    last = max(_main_terms(s.term for s in sightings if not s.is_listed), default=0)
    since = term_of(year_of(last) - _YEARS_UNTIL_RETIRED, season_of(last)) + 1 if last else 0
    dated = {s.course_id for s in sightings if s.term}
    return {
        s.course_id
        for s in sightings
        if s.term >= since or (not s.term and (s.is_listed or s.course_id not in dated))
    }


def _main_terms(terms: Iterable[int]) -> set[int]:
    sizes = Counter(filter(None, terms))
    largest = max(sizes.values(), default=0)
    least = max(_SMALLEST_TERM_SHARE * largest, min(2, largest))
    return {term for term, size in sizes.items() if size >= least}
